<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="absent.png">
  <SubTexture name="turned0" x="4" y="1" width="2" height="3" rotated="true" frameX="-1" frameY="-1" frameWidth="5" frameHeight="3" pivotX="2" pivotY="1"/>
  <SubTexture name="turned1" x="0" y="0" width="2" height="1" frameWidth="3" frameHeight="1" flipX="true"/>
  <SubTexture name="empty" x="0" y="0" width="0" height="0"/>
</TextureAtlas>
