<?xml version="1.0" encoding="UTF-8"?>
<tileset name="sheet" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="4" columns="2">
 <image source="sheet.png" trans="ff00ff" width="36" height="36"/>
 <tile id="0">
  <objectgroup><object id="1" name="art" width="12" height="6"/></objectgroup>
 </tile>
 <tile id="1">
  <objectgroup><object id="1" template="bar.tx" x="12" y="0" rotation="90"/></objectgroup>
 </tile>
</tileset>
