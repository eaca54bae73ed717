// The art of the test games, and a clock that makes each run the same.
/* exported drawArt, startGame, asks */

const asks = (word) => new URLSearchParams(location.search).has(word);

function drawArt(scene) {
    const draw = (key, width, height, paint) => {
        const texture = scene.textures.createCanvas(key, width, height);
        texture.context.fillStyle = '#e0a040';
        paint(texture.context);
        texture.refresh();
    };
    draw('hero', 32, 32, (art) => art.fillRect(7, 8, 18, 24));
    draw('runner', 32, 32, (art) => art.fillRect(2, 4, 14, 28));
    draw('block', 32, 32, (art) => art.fillRect(0, 0, 32, 32));
    draw('plank', 6, 40, (art) => art.fillRect(0, 0, 6, 40));
    draw('shot', 6, 4, (art) => art.fillRect(0, 0, 6, 4));
    draw('ball', 40, 40, (art) => {
        art.arc(20, 20, 20, 0, 2 * Math.PI);
        art.fill();
    });
    // A whole tile, and a ledge along the top of its cell.
    draw('tiles', 64, 32, (art) => {
        art.fillRect(0, 0, 32, 32);
        art.fillRect(32, 0, 32, 8);
    });
}

function startGame(scene, physics = { default: 'arcade' }) {
    let time = 0;
    const postBoot = (game) =>
        setTimeout(() => {
            game.loop.stop();
            // A hair over a sixtieth of a second, so that rounding never skips a step.
            setInterval(() => game.step((time += 16.667), 16.667));
        });
    const canvas = { type: Phaser.CANVAS, width: 800, height: 600, audio: { noAudio: true }, banner: false };
    return new Phaser.Game({ ...canvas, physics, scene, callbacks: { postBoot } });
}
