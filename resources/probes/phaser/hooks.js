// Wraps the functions of Phaser that make bodies and test them. Each wrapper passes on what it is given and gets.
/* global outbox, things, knownId, siteOf, traceOf, bodyTraces, resizedBodies, originOfBody, nameBlindSpot */
/* global shifted, STILL, stagesOfScenes, hasFailed, reportFault, unlessFailed */
/* exported wrap, isTileLayer, hookScene, describeScans */

/** @typedef {(self: any, args: any[], proceed: () => unknown, wrapper: Function) => unknown} Around */

/** Deep enough to get from the making of a body, through a group, to the game's own line. */
const DEEP_TRACE = 12;

/** @type {WeakSet<Function>} */
const wrappers = new WeakSet();
/** @type {WeakMap<object, Trace>} */
const colliderTraces = new WeakMap();
/** The site of the test that is running; 0 outside one. */
let runningSite = 0;
/** @type {{site: number, a: unknown, b: unknown}[]} What this frame has compared with what. */
let scans = [];

/**
 * @param {any} holder
 * @param {string} name
 * @param {Around} around `proceed` calls the original with `args`, which may have been changed.
 */
function wrap(holder, name, around) {
    const original = holder?.[name];
    if (typeof original !== 'function' || wrappers.has(original)) {
        return;
    }
    /**
     * @this {unknown}
     * @param {unknown[]} args
     * @returns {unknown}
     */
    function wrapper(...args) {
        let stage = 'before';
        let result;
        const proceed = () => {
            stage = 'within';
            result = original.apply(this, args);
            stage = 'after';
            return result;
        };
        try {
            return hasFailed() ? proceed() : around(this, args, proceed, wrapper);
        } catch (error) {
            // The game's own errors go on their way. The probe's must never reach it.
            if (stage === 'within') {
                throw error;
            }
            reportFault(error);
            return stage === 'after' ? result : proceed();
        }
    }
    wrappers.add(wrapper);
    holder[name] = wrapper;
}

/**
 * @param {number} site
 * @param {unknown[]} test Its two sides, its callback, and the callback that may call it off.
 * @param {boolean} isOverlap
 * @param {() => unknown} proceed
 */
function runTest(site, [a, b, , filter], isOverlap, proceed) {
    const outer = runningSite;
    runningSite = site;
    // Tiles are overlapped whether they collide or not, and a game's own filter can have any reason.
    if (!filter && !(isOverlap && [a, b].flat().some(isTileLayer))) {
        scans.push({ site, a, b: b ?? a });
    }
    try {
        return proceed();
    } finally {
        runningSite = outer;
    }
}

/** @param {any} object */
function isTileLayer(object) {
    return Boolean(object?.tilemap && object.layer?.data);
}

/**
 * @param {Phaser.Physics.Arcade.World} world
 * @param {unknown[]} sides
 * @returns {number | undefined} Arcade lets go of a body that has sunk deeper than this into a tile.
 */
function tileBiasFor(world, sides) {
    return sides.flat().some(isTileLayer) ? world.TILE_BIAS : undefined;
}

/**
 * @param {ArcadeBody} body
 * @param {number} other
 * @param {number[]} place
 */
function noteHit(body, other, place) {
    const thing = things.get(body);
    if (thing && other !== 0 && runningSite !== 0) {
        outbox.hits.push(runningSite, thing.id, ...originOfBody(body, thing), other, ...place);
    }
}

/** @param {ArcadeBody} body */
function hookBody(body) {
    const bodies = Object.getPrototypeOf(body);
    for (const name of ['setSize', 'setOffset', 'setCircle']) {
        wrap(bodies, name, (self, _, proceed, wrapper) => {
            bodyTraces.set(self, traceOf(wrapper, 3));
            resizedBodies.add(self);
            return proceed();
        });
    }
    wrap(bodies, 'updateFromGameObject', (self, _, proceed) => {
        // A moving body's function of this name runs in each step, and keeps its size.
        if (self.physicsType !== 0) {
            resizedBodies.delete(self);
        }
        return proceed();
    });
}

/** @param {Phaser.Physics.Arcade.Collider} collider */
function hookCollider(collider) {
    wrap(Object.getPrototypeOf(collider), 'update', (self, _, proceed) => {
        const { world, object1, object2, overlapOnly } = self;
        const remedies = { tunnelling: `this.physics.world.setFPS(${world.fps} * {0});` };
        const facts = { remedies, deepest: tileBiasFor(world, [object1, object2]) };
        const site = siteOf(colliderTraces.get(self), overlapOnly ? 'overlap' : 'collider', '', facts);
        return runTest(site, [object1, object2, null, self.processCallback], overlapOnly, proceed);
    });
}

/** @param {Phaser.Physics.Arcade.World} world */
function hookWorld(world) {
    const worlds = Object.getPrototypeOf(world);
    wrap(worlds, 'add', (_, [body], proceed, wrapper) => {
        if (!bodyTraces.has(body)) {
            hookBody(body);
            bodyTraces.set(body, traceOf(wrapper, DEEP_TRACE));
        }
        return proceed();
    });
    for (const name of ['addCollider', 'addOverlap']) {
        wrap(worlds, name, (_, __, proceed, wrapper) => {
            const collider = /** @type {Phaser.Physics.Arcade.Collider} */ (proceed());
            colliderTraces.set(collider, traceOf(wrapper, 2));
            hookCollider(collider);
            return collider;
        });
    }
    wrap(worlds, 'separate', (_, [a, b], proceed) => {
        const isHit = proceed();
        const other = isHit ? things.get(b) : undefined;
        if (other) {
            noteHit(a, other.id, originOfBody(b, other));
        }
        return isHit;
    });
    wrap(worlds, 'collideSpriteVsTilesHandler', (_, args, proceed) => {
        const [sprite, , onHit, , , isOverlap] = args;
        // The game's callback may destroy the sprite, while Arcade goes on to its next tile.
        const body = sprite.isBody ? sprite : sprite.body;
        /**
         * @this {unknown}
         * @param {unknown} object
         * @param {Phaser.Tilemaps.Tile} tile
         */
        function noteTile(object, tile) {
            unlessFailed(() => {
                const layer = tile.tilemapLayer;
                if (layer) {
                    const x = layer.x + layer.scaleX * (tile.pixelX + tile.width / 2);
                    noteHit(body, knownId(layer), [x, layer.y + layer.scaleY * (tile.pixelY + tile.height / 2)]);
                }
            });
            return onHit?.call(this, object, tile);
        }
        args[2] = isOverlap ? onHit : noteTile;
        return proceed();
    });
}

/** @param {Phaser.Scene} scene */
function hookInput(scene) {
    const { input } = /** @type {{input?: Phaser.Input.InputPlugin}} */ (scene.sys);
    if (!input) {
        return;
    }
    wrap(Object.getPrototypeOf(input), 'enable', (_, [object], proceed, wrapper) => {
        bodyTraces.set(object, traceOf(wrapper, 2));
        return proceed();
    });
    wrap(Object.getPrototypeOf(input.manager), 'hitTest', (_, [pointer, objects], proceed) => {
        const hit = /** @type {Phaser.GameObjects.GameObject[]} */ (proceed());
        const idsOf = (/** @type {Phaser.GameObjects.GameObject[]} */ list) =>
            list.map((one) => knownId(one.input)).filter(Boolean);
        const tested = idsOf(objects);
        if (tested.length > 0 && outbox.points.length < 8) {
            const [, , , , x, y] = shifted(
                stagesOfScenes.get(objects[0].scene) ?? STILL,
                pointer.worldX,
                pointer.worldY,
            );
            outbox.points.push({ x, y, tested, hit: idsOf(hit) });
        }
        return hit;
    });
}

/**
 * For a scene whose plugins have started, and whose own code has yet to run.
 * @param {Phaser.Scene} scene
 */
function hookScene(scene) {
    hookInput(scene);
    const {
        arcadePhysics: physics,
        matterPhysics,
        make,
    } = /** @type {{arcadePhysics?: Phaser.Physics.Arcade.ArcadePhysics, matterPhysics?: object, make?: object}} */ (
        scene.sys
    );
    if (matterPhysics) {
        nameBlindSpot(
            'The game uses Matter physics, whose bodies and collisions are not recorded. Only those of Arcade are.',
        );
    }
    const makers = [make, scene.sys.add].filter(Boolean).map(Object.getPrototypeOf);
    for (const maker of makers) {
        wrap(maker, 'tilemap', (_, __, proceed) => {
            const map = proceed();
            for (const name of ['createLayer', 'createBlankLayer']) {
                wrap(Object.getPrototypeOf(map), name, (___, ____, makeLayer, wrapper) => {
                    const layer = makeLayer();
                    bodyTraces.set(layer ?? {}, traceOf(wrapper, 1));
                    return layer;
                });
            }
            return map;
        });
    }
    if (!physics?.world) {
        return;
    }
    hookWorld(physics.world);
    for (const holder of [physics, physics.world].map(Object.getPrototypeOf)) {
        for (const name of ['collide', 'overlap']) {
            wrap(holder, name, (self, args, proceed, wrapper) => {
                const deepest = tileBiasFor(self.world ?? self, args.slice(0, 2));
                return runTest(siteOf(traceOf(wrapper, 1), name, '', { deepest }), args, name === 'overlap', proceed);
            });
        }
    }
}

/**
 * @param {any} side An object, a body, a layer, a group, or a list of those.
 * @param {number[]} ids
 */
function addIdsOfSide(side, ids) {
    if (Array.isArray(side) || side?.isParent) {
        for (const member of Array.isArray(side) ? side : side.children ? side.getChildren() : []) {
            addIdsOfSide(member, ids);
        }
    } else {
        const id = knownId(isTileLayer(side) || side?.isBody ? side : side?.body);
        if (id !== 0) {
            ids.push(id);
        }
    }
    return ids;
}

/** For the end of a frame, once its things have their numbers. */
function describeScans() {
    /** @type {Map<number, {a: unknown, b: unknown}>} A frame of several steps runs each collider several times. */
    const last = new Map();
    for (const scan of scans) {
        const { site, a, b } = scan;
        if (last.get(site)?.a !== a || last.get(site)?.b !== b) {
            outbox.scans.push({ site, a: addIdsOfSide(a, []), b: addIdsOfSide(b, []) });
        }
        last.set(site, scan);
    }
    scans = [];
}
