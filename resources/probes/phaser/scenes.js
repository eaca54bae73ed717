// Walks the running scenes after each frame is drawn.
/* global outbox, thingOf, knownId, placeThing, showThing, lookOf, poseOfPicture, describeBody, describeHitArea, setParts */
/* global describeTiles, isTileLayer, composed, poseInParent, boxInPose, STILL, UNSEEN */
/* exported describeScenes, stagesOfScenes */

/** @type {WeakMap<Phaser.Scene, Pose>} From a scene's world to the recording's, which is that of the game's main scene. */
const stagesOfScenes = new WeakMap();

/**
 * The bodies of a scene, which Phaser 3 keeps in a set of its own.
 * @param {Phaser.Scene} scene
 * @returns {ArcadeBody[]}
 */
function bodiesOf(scene) {
    const world = /** @type {{arcadePhysics?: Phaser.Physics.Arcade.ArcadePhysics}} */ (scene.sys).arcadePhysics?.world;
    /** @type {any[]} */
    const sets = world ? [world.bodies, world.staticBodies] : [];
    return sets.flatMap((set) => (Array.isArray(set.entries) ? set.entries : [...set]));
}

/**
 * The pictures that are the art of an object's body or hit area.
 * @param {Phaser.GameObjects.GameObject} object
 * @param {boolean} isForBody A child with a body of its own is no part of its container's.
 * @returns {number[]}
 */
function partsOf(object, isForBody) {
    if (object.type !== 'Container') {
        const id = knownId(object);
        return id !== 0 ? [id] : [];
    }
    const { list } = /** @type {Phaser.GameObjects.Container} */ (object);
    return list.flatMap((child) => (isForBody && child.body ? [] : partsOf(child, isForBody)));
}

/**
 * @param {Phaser.GameObjects.GameObject} object
 * @param {Pose} parent
 * @param {number} depth
 * @param {Phaser.Cameras.Scene2D.Camera} camera
 */
function describeObject(object, parent, depth, camera) {
    const sprite = /** @type {Phaser.GameObjects.Sprite} */ (object);
    const isShown = sprite.visible && sprite.alpha > 0;
    const isLayer = isTileLayer(object);
    if (!isShown && !isLayer) {
        return;
    }
    const pose = composed(parent, poseInParent(sprite));
    // What does not scroll with the camera lies elsewhere in the world. Arcade takes no notice of that.
    if (!object.body && (sprite.scrollFactorX !== 1 || sprite.scrollFactorY !== 1) && !object.parentContainer) {
        pose[4] += camera.scrollX * (1 - (sprite.scrollFactorX ?? 1)) * parent[0];
        pose[5] += camera.scrollY * (1 - (sprite.scrollFactorY ?? 1)) * parent[3];
    }
    if (isLayer) {
        const thing = thingOf(object, object);
        placeThing(thing, pose, depth);
        const view = boxInPose(camera.worldView, [
            1 / pose[0],
            0,
            0,
            1 / pose[3],
            -pose[4] / pose[0],
            -pose[5] / pose[3],
        ]);
        describeTiles(/** @type {Phaser.Tilemaps.TilemapLayer} */ (object), thing, view);
        showThing(thing, isShown ? 1 : UNSEEN);
    } else if ('list' in object && Array.isArray(object.list)) {
        for (const child of object.list) {
            describeObject(child, pose, depth, camera);
        }
    } else {
        const look = lookOf(object);
        if (look !== 0) {
            const thing = thingOf(object, object);
            placeThing(thing, poseOfPicture(sprite, pose), depth);
            showThing(thing, look);
        }
    }
    const area = object.input?.enabled && describeHitArea(sprite, pose);
    if (area) {
        setParts(area, partsOf(object, false));
    }
}

/**
 * @param {Phaser.Cameras.Scene2D.Camera} camera
 * @param {Phaser.Cameras.Scene2D.Camera} main
 * @returns {Pose} From the first camera's world, over the screen, to the other's.
 */
function stageBetween(camera, main) {
    const scale = camera.zoom / main.zoom;
    const x = main.worldView.x + (camera.x - main.x) / main.zoom - camera.worldView.x * scale;
    const y = main.worldView.y + (camera.y - main.y) / main.zoom - camera.worldView.y * scale;
    return [scale, 0, 0, scale, x, y];
}

/** @param {Phaser.Game} game */
function describeScenes(game) {
    const DEPTHS_IN_A_SCENE = 1e6;
    const shown = game.scene.scenes.filter(
        ({ sys }) => sys.settings.visible && (sys.isActive() || sys.isPaused()) && sys.cameras?.main,
    );
    const bodies = shown.map(bodiesOf);
    const counts = bodies.map((list) => list.length);
    const main = shown[counts.indexOf(Math.max(...counts))]?.sys.cameras.main;
    shown.forEach((scene, index) => {
        const camera = scene.sys.cameras.main;
        const stage = camera === main || counts[index] > 0 ? STILL : stageBetween(camera, main);
        stagesOfScenes.set(scene, stage);
        for (const object of scene.sys.displayList.list) {
            const { depth = 0 } = /** @type {{depth?: number}} */ (object);
            describeObject(object, stage, index * DEPTHS_IN_A_SCENE + depth, camera);
        }
        for (const body of bodies[index]) {
            if (body.enable && !body.checkCollision.none) {
                setParts(describeBody(body), body.gameObject ? partsOf(body.gameObject, true) : []);
            }
        }
    });
    if (main) {
        const { x, y, width, height } = main.worldView;
        outbox.view = [x, y, width, height];
    }
}
