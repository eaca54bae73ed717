// 200 moving sprites with bodies, which all collide with each other. After 500 timed frames it throws the seconds
// that one took, which is how a page's words reach the recorder's standard error. With ?plain the probe is kept out.
const WARM_UP = 200;
const FRAMES = 500;

function create() {
    const sheet = this.textures.createCanvas('sheet', 64, 16);
    sheet.context.fillRect(0, 0, 64, 16);
    const frames = [0, 1, 2, 3].map((i) => ({ key: 'sheet', frame: sheet.add(`f${i}`, 0, i * 16, 0, 16, 16).name }));
    this.anims.create({ key: 'walk', frames, frameRate: 10, repeat: -1 });
    const crowd = this.physics.add.group({ collideWorldBounds: true, bounceX: 1, bounceY: 1 });
    for (let i = 0; i < 200; ++i) {
        const sprite = crowd.create((i * 97) % 800, (i * 53) % 600, 'sheet', 'f0').play('walk');
        sprite.setVelocity(60 + (i % 7) * 10, 40 + (i % 5) * 10).body.setSize(16, 16);
    }
    this.physics.add.collider(crowd, crowd);
}

function play(game) {
    game.loop.stop();
    let frame = 0;
    let spent = 0;
    setInterval(() => {
        const start = performance.now();
        game.step(++frame * 16.667, 16.667);
        spent += frame > WARM_UP ? performance.now() - start : 0;
        if (frame === WARM_UP + FRAMES) {
            throw `${spent / 1000 / FRAMES} seconds`;
        }
    });
}

if (location.search === '?plain') {
    delete Object.prototype.domContainer;
}
const callbacks = { postBoot: (game) => setTimeout(play, 0, game) };
new Phaser.Game({
    type: Phaser.CANVAS,
    audio: { noAudio: true },
    physics: { default: 'arcade' },
    scene: { create },
    callbacks,
});
