// A correct game, or with ?faulty one that has a fault at each line whose comment names a cause.
/* global drawArt, startGame, asks */

const isCorrect = !asks('faulty');

function paddedBody() {
    const wall = this.physics.add.staticImage(160, 40, 'block');
    const hero = this.physics.add.sprite(40, 40, 'hero'); // sticks-out
    if (isCorrect) hero.body.setSize(18, 24).setOffset(7, 8);
    hero.setVelocityX(180);
    this.physics.add.collider(hero, wall);
}

function scaledPlatform() {
    const platforms = this.physics.add.staticGroup();
    const platform = platforms.create(100, 180, 'block').setScale(3, 1); // not-refreshed
    if (isCorrect) platform.refreshBody();
}

function crateInContainer() {
    const crate = this.physics.add.staticImage(10, 0, 'block'); // in-container
    this.add.container(300, 180, [crate]);
    if (isCorrect) crate.body.setOffset(300, 180);
}

function roundButton() {
    const button = this.add.image(500, 60, 'ball');
    const middle = isCorrect ? 20 : 0;
    button.setInteractive(new Phaser.Geom.Circle(middle, middle, 20), Phaser.Geom.Circle.Contains); // shifted
    this.time.delayedCall(200, () => {
        const { left, top } = this.game.canvas.getBoundingClientRect();
        this.game.canvas.dispatchEvent(new MouseEvent('mousemove', { clientX: left + 510, clientY: top + 65 }));
    });
}

function fastShot() {
    const plank = this.physics.add.image(270, 260, 'plank');
    const shot = this.physics.add.image(-1000, 260, 'shot').setVelocityX(isCorrect ? 300 : 3000);
    if (isCorrect) shot.x = 100;
    this.physics.add.overlap(shot, plank, () => shot.destroy()); // tunnelling
}

function ballPastCorner() {
    const post = this.physics.add.image(160, 340, 'block');
    const ball = this.physics.add.image(80, 354, 'ball'); // loose-fit
    if (isCorrect) ball.setCircle(20);
    ball.setVelocity(60, -60);
    this.events.on('update', () => this.physics.overlap(ball, post));
}

function tileFloor() {
    const row = [0, 0, 0, 1, 1, 1];
    const map = this.make.tilemap({ data: [row], tileWidth: 32, tileHeight: 32 });
    const floor = map.createLayer(0, map.addTilesetImage('tiles'), 400, 500); // flipped tile
    floor.setCollision(0);
    for (const tile of floor.filterTiles(({ index }) => index === 1)) {
        tile.setCollision(false, false, true, false);
        tile.flipY = asks('tiles');
    }
    const walker = this.physics.add.sprite(540, 440, 'block').setGravityY(600);
    this.physics.add.collider(walker, floor);
    const diver = this.physics.add
        .sprite(440, asks('tiles') ? 24 : 440, 'block')
        .setVelocityY(asks('tiles') ? 1800 : 200);
    this.physics.add.collider(diver, floor); // sinks into tiles
}

/** Arcade goes on to the second tile after the callback for the first has destroyed the shot. */
function shotAtSeam() {
    const map = this.make.tilemap({ data: [[0], [0]], tileWidth: 32, tileHeight: 32 });
    const wall = map.createLayer(0, map.addTilesetImage('tiles'), 700, 300).setCollision(0);
    const shot = this.physics.add.image(650, 332, 'shot').setVelocityX(200);
    shot.body.customSeparateX = true;
    this.physics.add.collider(shot, wall, () => shot.destroy());
}

/** It is fast, but that is not why it gets through. */
function shotFromInsideWall() {
    const map = this.make.tilemap({ data: [Array(8).fill(0)], tileWidth: 32, tileHeight: 32 });
    const wall = map.createLayer(0, map.addTilesetImage('tiles'), 400, 400).setCollision(0);
    this.physics.add.collider(this.physics.add.image(440, 416, 'shot').setVelocityX(1500), wall);
}

function create() {
    drawArt(this);
    for (const station of [
        paddedBody,
        scaledPlatform,
        crateInContainer,
        roundButton,
        fastShot,
        ballPastCorner,
        tileFloor,
        shotAtSeam,
        shotFromInsideWall,
    ]) {
        station.call(this);
    }
    this.runner = this.physics.add.sprite(60, 110, 'runner');
    this.mirrored = this.physics.add.sprite(260, 110, 'runner');
    this.frames = 0;
}

function update() {
    const looksLeft = ++this.frames > 30;
    this.runner.setFlipX(looksLeft);
    this.runner.body.setSize(14, 28).setOffset(isCorrect && looksLeft ? 16 : 2, 4); // not-flipped
    this.mirrored.scaleX = looksLeft ? -1 : 1;
    this.mirrored.body.setSize(14, 28).setOffset(isCorrect && looksLeft ? 16 : 2, 4); // not-flipped
}

startGame({ create, update });
