// Numbers the game's objects and source lines, and sends one message for each frame.
// core/io/probe/phaser/phaser_stream.cpp reads them. The recorder joins this folder's files into one scope.
/* exported outbox, things, sendMessage, sendFrame, nameBlindSpot, Thing, thingOf, knownId, placeThing, showThing, Trace, traceOf, siteOf */
/* exported hasFailed, reportFault, unlessFailed */

/** What the next message will say. */
class Outbox {
    /** @type {object[]} */ sites = [];
    /** @type {object[]} */ facts = [];
    /** @type {number[]} Eight for each thing: its number, its pose and its depth. */ poses = [];
    /** @type {number[]} Two for each thing: its number and its look. */ looks = [];
    /** @type {number[]} Seven for each: the site, and for both sides a thing and a place. */ hits = [];
    /** @type {object[]} */ scans = [];
    /** @type {object[]} */ points = [];
    /** @type {number[]} */ view = [];
}

/** A picture, a body or a layer of tiles, and what was last said of it. */
class Thing {
    id = ++lastThingId;
    seenIn = frameNumber;
    pose = [NaN, NaN, NaN, NaN, NaN, NaN, NaN];
    look = 0;
    /** @type {unknown[]} What its look or its body was made from. */ madeFrom = [];
    /** @type {number[]} */ parts = [];
}

/** The calls that led to a call of the probe. */
class Trace {
    /** @param {CallSite[]} calls */
    constructor(calls) {
        this.calls = calls;
        this.key = calls.map((call) => `${call.getScriptNameOrSourceURL()}:${call.getPosition()}`).join();
    }
}

/**
 * One call of a stack, as V8 gives it.
 * @typedef {object} CallSite
 * @property {() => string | undefined} getScriptNameOrSourceURL
 * @property {() => number} getPosition
 * @property {() => number} getLineNumber
 * @property {() => number} getColumnNumber
 * @property {() => string | null} getFunctionName
 */

const probeWindow = /** @type {{hitscopeProbe?: (message: string) => void}} */ (globalThis);
const sendText = probeWindow.hitscopeProbe;
delete probeWindow.hitscopeProbe;

let outbox = new Outbox();
let isStopped = false;
let frameNumber = 0;
let lastThingId = 0;
/** @type {Map<object, Thing>} By the game's object. */
const things = new Map();
/** @type {Map<string, number>} */
const siteNumbers = new Map();
/** @type {Set<string>} */
const blindSpots = new Set();
/** @type {WeakMap<Function, string>} */
const classNames = new WeakMap();

/** @param {object} message */
function sendMessage(message) {
    sendText?.(JSON.stringify(message));
}

function hasFailed() {
    return isStopped;
}

/**
 * A fault in the probe ends the recording, and the game goes on.
 * @param {unknown} error
 */
function reportFault(error) {
    isStopped = true;
    sendMessage({ fault: error instanceof Error ? `${error.message} ${error.stack?.split('\n')[1]}` : String(error) });
}

/** @param {() => void} work */
function unlessFailed(work) {
    try {
        if (!isStopped) {
            work();
        }
    } catch (error) {
        reportFault(error);
    }
}

/** A thing that was not asked for in this frame is gone, and gets a new number if it comes back. */
function sendFrame() {
    const gone = [];
    for (const [object, thing] of things) {
        if (thing.seenIn !== frameNumber) {
            gone.push(thing.id);
            things.delete(object);
        }
    }
    if (gone.length > 0) {
        outbox.facts.push({ gone });
    }
    sendMessage({ ...outbox, view: outbox.view.length > 0 ? outbox.view : undefined });
    outbox = new Outbox();
    ++frameNumber;
}

/** @param {string} sentence */
function nameBlindSpot(sentence) {
    if (!blindSpots.has(sentence)) {
        blindSpots.add(sentence);
        outbox.facts.push({ blind: sentence });
    }
}

/**
 * Empty for Phaser's own classes, which are plain functions, and for a name that has been minified.
 * @param {Function} maker
 */
function nameOfClass(maker) {
    let name = classNames.get(maker);
    if (name === undefined) {
        name = maker.name.length > 2 && String(maker).startsWith('class') ? maker.name.replace(/^_/, '') : '';
        classNames.set(maker, name);
    }
    return name;
}

/** @param {Phaser.GameObjects.GameObject | undefined} object */
function nameOf(object) {
    const sprite = /** @type {Partial<Phaser.GameObjects.Sprite & Phaser.Tilemaps.TilemapLayer>} */ (object ?? {});
    const hasOwnTexture = sprite.type === 'Text' || sprite.type === 'TileSprite';
    const texture = !hasOwnTexture && sprite.texture?.key;
    return String(
        sprite.name || sprite.layer?.name || nameOfClass(sprite.constructor) || texture || sprite.type || 'body',
    );
}

/**
 * @param {object} key The object itself, or its body or its input.
 * @param {Phaser.GameObjects.GameObject | undefined} owner
 * @returns {Thing}
 */
function thingOf(key, owner) {
    let thing = things.get(key);
    if (!thing) {
        thing = new Thing();
        things.set(key, thing);
        outbox.facts.push({ thing: thing.id, name: nameOf(owner) });
    }
    thing.seenIn = frameNumber;
    return thing;
}

/**
 * 0 for an object that is not recorded.
 * @param {object | null | undefined} key
 */
function knownId(key) {
    return (key && things.get(key)?.id) || 0;
}

/**
 * @param {Thing} thing
 * @param {Pose} pose
 * @param {number} depth
 */
function placeThing(thing, [a, b, c, d, x, y], depth) {
    const was = thing.pose;
    if (
        x !== was[4] ||
        y !== was[5] ||
        a !== was[0] ||
        b !== was[1] ||
        c !== was[2] ||
        d !== was[3] ||
        depth !== was[6]
    ) {
        thing.pose = [a, b, c, d, x, y, depth];
        // Further digits would only make the message longer.
        const fine = (/** @type {number} */ number) => Math.round(number * 1e5) / 1e5;
        const coarse = (/** @type {number} */ number) => Math.round(number * 1e3) / 1e3;
        outbox.poses.push(thing.id, fine(a), fine(b), fine(c), fine(d), coarse(x), coarse(y), coarse(depth));
    }
}

/**
 * @param {Thing} thing
 * @param {number} look
 */
function showThing(thing, look) {
    if (thing.look !== look) {
        thing.look = look;
        outbox.looks.push(thing.id, look);
    }
}

/**
 * The callers of a function that is running.
 * @param {Function} running
 * @param {number} depth
 */
function traceOf(running, depth) {
    const v8 = /** @type {{stackTraceLimit: number, prepareStackTrace: unknown, captureStackTrace: Function}} */ (
        /** @type {unknown} */ (Error)
    );
    const { stackTraceLimit, prepareStackTrace } = v8;
    const holder = { stack: /** @type {CallSite[]} */ ([]) };
    v8.stackTraceLimit = depth;
    v8.prepareStackTrace = (/** @type {Error} */ _, /** @type {CallSite[]} */ calls) => calls;
    v8.captureStackTrace(holder, running);
    const calls = holder.stack;
    v8.stackTraceLimit = stackTraceLimit;
    v8.prepareStackTrace = prepareStackTrace;
    return new Trace(Array.isArray(calls) ? calls : []);
}

/**
 * The number of a place in the game. The recorder picks the game's own line from the trace.
 * @param {Trace | undefined} trace
 * @param {string} call
 * @param {Phaser.GameObjects.GameObject | string | undefined} subject One line can make things of many kinds.
 * @param {{remedies?: Record<string, string>, deepest?: number}} [facts]
 */
function siteOf(trace, call, subject, facts) {
    const name = typeof subject === 'string' ? subject : nameOf(subject);
    const key = `${call} ${name} ${trace?.key} ${facts?.remedies?.box} ${facts?.deepest}`;
    let site = siteNumbers.get(key);
    if (!site) {
        site = siteNumbers.size + 1;
        siteNumbers.set(key, site);
        const stack = (trace?.calls ?? []).map((one) => ({
            address: one.getScriptNameOrSourceURL() ?? '',
            line: one.getLineNumber() ?? 0,
            column: one.getColumnNumber() ?? 0,
            function: one.getFunctionName() ?? '',
        }));
        outbox.sites.push({ site, call, name, stack, ...facts });
    }
    return site;
}
