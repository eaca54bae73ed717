// Catches a game as it is made. A bundle has no global Phaser, but every game's constructor sets `domContainer`.
/* global sendMessage, sendFrame, wrap, hookScene, describeScenes, describeScans, unlessFailed */

/** @type {Phaser.Game | undefined} The one that was made last. */
let recordedGame;

/** @param {Phaser.Game} game */
function followGame(game) {
    if (!game.scene?.scenes || !game.events) {
        return;
    }
    if (!recordedGame) {
        const { Phaser: library } = /** @type {{Phaser?: {VERSION?: string}}} */ (globalThis);
        sendMessage({ version: String(library?.VERSION ?? '') });
    }
    recordedGame = game;
    wrap(game.scene, 'bootScene', (_, [scene], proceed) => {
        hookScene(scene);
        return proceed();
    });
    game.events.on('postrender', () => {
        if (recordedGame === game) {
            unlessFailed(() => {
                describeScenes(game);
                describeScans();
                sendFrame();
            });
        }
    });
}

Object.defineProperty(Object.prototype, 'domContainer', {
    configurable: true,
    /** @this {Phaser.Game} */
    set(value) {
        Object.defineProperty(this, 'domContainer', { value, writable: true, enumerable: true, configurable: true });
        // Its scenes start once its first textures have loaded, which is later than this.
        queueMicrotask(() => unlessFailed(() => followGame(this)));
    },
});
