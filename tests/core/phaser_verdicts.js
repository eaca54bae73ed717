// Asks real Phaser whether the bodies of "a" and "b" overlap, for cases in the format of tests/data/engines/README.md.
//
//   node phaser_verdicts.js PHASER_FOLDER OUT approaches COUNT SEED
//   node phaser_verdicts.js PHASER_FOLDER OUT ask CASES
"use strict";

const fs = require("node:fs");
const path = require("node:path");

const [folder, out, task, ...rest] = process.argv.slice(2);
/** B is moved on a grid of this many steps to the pixel. */
const STEPS = 64;

/** Gives Phaser the little of a browser that a headless game touches. Nothing is drawn. */
function imitateBrowser() {
    const nothing = () => undefined;
    const pixels = () => ({ data: new Uint8ClampedArray(4) });
    const context = new Proxy(
        {},
        { get: (own, key) => own[key] ?? (String(key).endsWith("ImageData") ? pixels : nothing) },
    );
    const listener = { addEventListener: nothing, removeEventListener: nothing };
    const element = () => ({
        ...listener,
        style: {},
        width: 1,
        height: 1,
        appendChild: nothing,
        getContext: (kind) => (kind === "2d" ? context : null),
        getBoundingClientRect: () => ({ left: 0, top: 0, width: 1, height: 1 }),
    });
    class Image {
        width = 32;
        height = 32;
        set src(_address) {
            setImmediate(() => this.onload?.());
        }
    }
    const document = {
        ...element(),
        readyState: "complete",
        createElement: element,
        body: element(),
        documentElement: element(),
    };
    Object.defineProperty(globalThis, "navigator", { value: { userAgent: "", appVersion: "" }, configurable: true });
    Object.assign(globalThis, listener, {
        window: globalThis,
        self: globalThis,
        document,
        Image,
        screen: {},
        focus: nothing,
    });
    Object.assign(globalThis, {
        HTMLCanvasElement: class {},
        HTMLVideoElement: class {},
        requestAnimationFrame: nothing,
    });
}

imitateBrowser();
const Phaser = require(path.resolve(folder, "dist/phaser.js"));

function textureOf(scene, width, height) {
    const key = `${width}x${height}`;
    if (!scene.textures.exists(key)) {
        scene.textures.addImage(key, { width, height });
    }
    return key;
}

function makeTiles(scene, { size, rows, x, y, scale }) {
    const map = scene.make.tilemap({ data: rows, tileWidth: size, tileHeight: size });
    const tileset = map.addTilesetImage("tiles", textureOf(scene, 2 * size, size));
    return map.createLayer(0, tileset, x, y).setScale(scale).setCollision(1);
}

function shapeBody(sprite, node) {
    const collider = node.colliders?.[0];
    const { body } = sprite;
    if (!collider) {
        return;
    }
    const isStatic = node.body?.kind === "static";
    const [unitX, unitY] = isStatic ? [Math.abs(sprite.scaleX), Math.abs(sprite.scaleY)] : [1, 1];
    const offset = [(collider.x ?? 0) * unitX, (collider.y ?? 0) * unitY];
    if (collider.type === "ellipse") {
        body.setCircle((collider.width / 2) * unitX, ...offset);
    } else {
        body.setSize(collider.width * unitX, collider.height * unitY).setOffset(...offset);
    }
    if (isStatic) {
        body.reset();
    }
    body.setCollisionCategory(collider.layer ?? -1).setCollidesWith(collider.collidesWith ?? -1);
    if (collider.visible === false) {
        sprite.disableBody();
    }
}

/** The sprite that is drawn where the node is. A flip mirrors the picture inside its frame. */
function makeSprite(scene, node, options) {
    const { x = 0, y = 0, scaleX = 1, scaleY = 1, pivotX = 0, pivotY = 0, width, height } = node;
    const isStatic = node.body?.kind === "static";
    const sprite = scene.physics.add[isStatic ? "staticImage" : "image"](x, y, textureOf(scene, width, height));
    const [flipX, flipY] = [scaleX, scaleY].map((scale) => scale < 0 && options.mirror !== "scale");
    sprite.setFlip(flipX, flipY).setDisplayOrigin(flipX ? width - pivotX : pivotX, flipY ? height - pivotY : pivotY);
    sprite.body.setCollisionCategory(-1).setCollidesWith(-1);
    const pose = () => sprite.setScale(flipX ? -scaleX : scaleX, flipY ? -scaleY : scaleY).setAngle(node.rotation ?? 0);
    const steps = [pose, () => sprite.refreshBody(), () => shapeBody(sprite, node)];
    const staysBehind = isStatic && options.refreshed === false;
    (staysBehind ? [steps[1], steps[2], steps[0]] : steps).forEach((step) => step());
    return sprite;
}

/** Makes the case's objects anew with B at (x, y), runs any code, lets the bodies follow as in a step, and tests. */
function overlapsAt(scene, { nodes, tiles, options = {}, code }, x, y) {
    const made = tiles ? { a: makeTiles(scene, tiles) } : {};
    const make = (node) => {
        if (node.type !== "group") {
            return (made[node.name] = makeSprite(scene, node.name === "b" ? { ...node, x, y } : node, options));
        }
        const container = scene.add.container(node.x, node.y, node.children.map(make));
        return (made[node.name] = container.setScale(node.scaleX, node.scaleY).setAngle(node.rotation));
    };
    nodes.forEach(make);
    if (code) {
        new Function("a", "b", code).call(scene, made.a, made.b);
    }
    [made.a.body, made.b.body].filter((body) => body?.preUpdate).forEach((body) => body.preUpdate(false, 0));
    const hit = scene.physics.overlap(made.a, made.b, null, (_, other) => !tiles || other.collides);
    made.a.tilemap?.destroy();
    Object.values(made).forEach((object) => object.destroy());
    scene.physics.world.postUpdate();
    return hit;
}

function randomCases(count, seed) {
    const random = new Phaser.Math.RandomDataGenerator([seed]);
    const sometimes = (chance, values) => (random.frac() < chance ? values : {});
    const randomCollider = (width, height) => {
        const size = random.between(5, width);
        const shape = random.pick([
            { type: "rect", width: size, height: random.between(5, height) },
            { type: "ellipse", width: size, height: size },
        ]);
        const switches = random.pick([
            { visible: false },
            { layer: 2, collidesWith: 5 },
            { layer: 1, collidesWith: 1 },
        ]);
        return { ...shape, x: random.between(0, width - size), y: random.between(0, 6), ...sometimes(0.08, switches) };
    };
    const randomSprite = (name) => {
        const [width, height] = [random.between(12, 48), random.between(12, 48)];
        const scale = random.pick([1, 1, 0.5, 1.25, 1.5, 2]);
        const [originX, originY] = random.pick([
            [0.5, 0.5],
            [0.5, 0.5],
            [0, 0],
            [0.5, 1],
            [0.25, 0.75],
        ]);
        return {
            ...{ name, type: "rect", width, height, x: 0, y: 0, pivotX: originX * width, pivotY: originY * height },
            scaleX: scale * random.pick([1, 1, -1]),
            scaleY: scale * random.pick([1, 1, 1, 1, -1, 1.5]),
            ...sometimes(0.3, { rotation: random.between(-179, 179) }),
            ...sometimes(0.3, { body: { kind: "static" } }),
            ...sometimes(0.75, { colliders: [randomCollider(width, height)] }),
        };
    };
    const inContainer = (node) => ({
        ...{ name: "container", type: "group", x: random.between(-9, 9), y: random.between(-9, 9), children: [node] },
        ...{ scaleX: random.pick([1, 2, -1]), scaleY: random.pick([1, 2]), rotation: random.pick([0, 0, 90, 33]) },
    });
    return Array.from({ length: count }, (_, i) => {
        const family = ["sprites", "sprites", "containers", "tiles"][i % 4];
        const options = { ...sometimes(0.3, { mirror: "scale" }), ...sometimes(0.3, { refreshed: false }) };
        const [a, b] = [randomSprite("a"), randomSprite("b")];
        const angle = random.frac() < 0.5 ? (random.between(0, 3) * Math.PI) / 2 : random.rotation();
        const far = [Math.cos(angle), Math.sin(angle)].map((part) => Math.round(512 * part));
        if (family !== "tiles") {
            return { family, options, far, nodes: [a, family === "containers" ? inContainer(b) : b] };
        }
        const rows = Array.from({ length: 4 }, () => Array.from({ length: 4 }, () => random.pick([-1, 0, 1, 1])));
        b.colliders?.forEach((collider) => Object.assign(collider, { layer: 1, collidesWith: 1 }));
        delete b.body;
        return {
            family,
            options,
            far,
            nodes: [b],
            tiles: { size: 16, rows, x: -30, y: -28, scale: random.pick([1, 1.5]) },
        };
    });
}

/** Moves B out of A along a line, and keeps a hit and the miss one step further. */
function approach(scene, { far, ...pair }) {
    const starts = [0, 12, -12, 30, -30].flatMap((x) => [0, 12, -12, 30, -30].map((y) => [x, y]));
    let inner = starts.find((start) => overlapsAt(scene, pair, ...start));
    if (!inner) {
        return { ...pair, answers: [[0, 0]] };
    }
    let outer = inner.map((part, axis) => part + far[axis]);
    for (let halving = 0; halving < 16; ++halving) {
        const middle = inner.map((part, axis) => Math.floor(((part + outer[axis]) / 2) * STEPS) / STEPS);
        [inner, outer] = overlapsAt(scene, pair, ...middle) ? [middle, outer] : [inner, middle];
    }
    return { ...pair, answers: [inner, outer] };
}

function answerCases() {
    const cases =
        task === "ask"
            ? JSON.parse(fs.readFileSync(rest[0], "utf8"))
            : randomCases(Number(rest[0]), rest[1]).map((pair) => approach(this, pair));
    for (const pair of cases) {
        pair.answers = pair.answers.map(([x, y]) => [x, y, overlapsAt(this, pair, x, y)]);
    }
    const lines = cases.map((pair) => JSON.stringify(pair)).join(",\n");
    fs.writeFileSync(out, `{"source": "Phaser ${Phaser.VERSION}", "cases": [\n${lines}\n]}\n`);
    process.exit(0);
}

const game = new Phaser.Game({
    type: Phaser.HEADLESS,
    banner: false,
    audio: { noAudio: true },
    physics: { default: "arcade" },
    scene: { create: answerCases },
});
process.on("beforeExit", () => {
    throw new Error(`The game did not start its scene (booted: ${game.isBooted}).`);
});
