// Describes a layer of tiles in square chunks, and each chunk again when it has changed.
/* global outbox, siteOf, lookOfPixels, shifted, poseInParent, boxInPose, bodyTraces */
/* exported describeTiles */

const TILES_ACROSS_A_CHUNK = 16;

/** @type {WeakMap<Thing, {hashes: number[], turn: number}>} */
const chunksOfLayers = new WeakMap();
/** @type {WeakMap<Phaser.Tilemaps.Tileset, Map<string, number>>} */
const tileLooks = new WeakMap();

/** @param {Phaser.Tilemaps.Tile} tile */
function flagsOf(tile) {
    const sides = +tile.collideLeft + 2 * +tile.collideRight + 4 * +tile.collideUp + 8 * +tile.collideDown;
    return (
        sides +
        16 * +tile.flipX +
        32 * +tile.flipY +
        64 * +(tile.visible && tile.alpha > 0) +
        128 * Math.round(tile.rotation * 16)
    );
}

/**
 * From the tile's pixels to the middle of its cell.
 * @param {Phaser.Tilemaps.Tile} tile
 * @param {Phaser.Tilemaps.Tileset} tileset
 */
function placeOfTile(tile, { tileWidth, tileHeight, tileOffset }) {
    const x = (tileWidth - tile.width) / 2 - (tileOffset?.x ?? 0);
    const y = (tileHeight - tile.height) / 2 - (tileOffset?.y ?? 0);
    const pose = poseInParent({
        x,
        y,
        rotation: tile.rotation,
        scaleX: tile.flipX ? -1 : 1,
        scaleY: tile.flipY ? -1 : 1,
    });
    return shifted(pose, -tileWidth / 2, -tileHeight / 2);
}

/**
 * @param {Phaser.Tilemaps.Tile} tile
 * @param {Phaser.Tilemaps.Tileset | undefined} tileset
 */
function lookOfTile(tile, tileset) {
    const corner = /** @type {Box | null | undefined} */ (tileset?.getTileTextureCoordinates(tile.index));
    if (!tileset?.image || !corner || !tile.visible || tile.alpha === 0) {
        return 0;
    }
    const looks = tileLooks.get(tileset) ?? new Map();
    tileLooks.set(tileset, looks);
    const key = `${tile.index} ${flagsOf(tile) >> 4}`;
    if (!looks.has(key)) {
        const cut = { x: corner.x, y: corner.y, width: tileset.tileWidth, height: tileset.tileHeight };
        looks.set(
            key,
            lookOfPixels(tileset.image.getSourceImage(), cut, tileset.image.key, { place: placeOfTile(tile, tileset) }),
        );
    }
    return /** @type {number} */ (looks.get(key));
}

/**
 * A tile that is solid on all sides is its whole cell. Otherwise each solid side is a strip along that edge.
 * @param {Phaser.Tilemaps.Tile} tile
 * @returns {Box[]}
 */
function boxesOfTile({ width, height, collideLeft, collideRight, collideUp, collideDown }) {
    const cell = { x: -width / 2, y: -height / 2, width, height };
    if (collideLeft && collideRight && collideUp && collideDown) {
        return [cell];
    }
    return [
        ...(collideLeft ? [{ ...cell, width: width / 4 }] : []),
        ...(collideRight ? [{ ...cell, x: width / 4, width: width / 4 }] : []),
        ...(collideUp ? [{ ...cell, height: height / 4 }] : []),
        ...(collideDown ? [{ ...cell, y: height / 4, height: height / 4 }] : []),
    ];
}

/**
 * @param {Phaser.Tilemaps.TilemapLayer} layer
 * @param {Phaser.Tilemaps.Tile} tile
 */
function kindOfTile(layer, tile) {
    const name = `tile ${tile.index}`;
    // Arcade tests only the tiles of a plain grid.
    const boxes = layer.layer.orientation ? [] : boxesOfTile(tile);
    const oneWay = (flagsOf(tile) & 15) !== 15;
    const collidersOf = (/** @type {Box[]} */ list) => list.map((box) => ({ type: 'rect', ...box, oneWay }));
    const turn = poseInParent({ rotation: tile.rotation, scaleX: tile.flipX ? -1 : 1, scaleY: tile.flipY ? -1 : 1 });
    const suspicion = {
        cause: 'not-flipped',
        reason: 'The tile is flipped or turned, and the sides on which it collides are not.',
        remedy: 'Where the tile is flipped, call its setCollision with the sides that its art is on. Or draw a tile for that way round.',
        colliders: collidersOf(boxes.map((box) => boxInPose(box, turn))),
    };
    return {
        name,
        look: lookOfTile(tile, layer.gidMap?.[tile.index] ?? [layer.tileset].flat()[0]),
        colliders: collidersOf(boxes),
        body: { kind: 'static' },
        origin: boxes.length > 0 ? siteOf(bodyTraces.get(layer), 'body', name) : 0,
        suspicion:
            boxes.length > 0 && oneWay && (tile.flipX || tile.flipY || tile.rotation !== 0) ? suspicion : undefined,
    };
}

/**
 * @param {Phaser.Tilemaps.TilemapLayer} layer
 * @param {number} chunk
 * @param {(tile: Phaser.Tilemaps.Tile) => void} visit
 */
function forEachTile({ layer: { data, width } }, chunk, visit) {
    const across = Math.ceil(width / TILES_ACROSS_A_CHUNK);
    const left = (chunk % across) * TILES_ACROSS_A_CHUNK;
    const top = Math.floor(chunk / across) * TILES_ACROSS_A_CHUNK;
    for (let y = top; y < Math.min(top + TILES_ACROSS_A_CHUNK, data.length); ++y) {
        for (let x = left; x < Math.min(left + TILES_ACROSS_A_CHUNK, width); ++x) {
            if (data[y][x]?.index >= 0) {
                visit(data[y][x]);
            }
        }
    }
}

/**
 * @param {Phaser.Tilemaps.TilemapLayer} layer
 * @param {Thing} thing
 * @param {number} chunk
 * @param {number[]} hashes
 */
function describeChunk(layer, thing, chunk, hashes) {
    let hash = 1;
    forEachTile(
        layer,
        chunk,
        (tile) => (hash = Math.imul(hash, 31) + tile.index * 8191 + flagsOf(tile) * 127 + tile.x + tile.y * 16),
    );
    if (hash === hashes[chunk]) {
        return;
    }
    hashes[chunk] = hash;
    /** @type {Map<number, number>} */
    const numbers = new Map();
    /** @type {object[]} */
    const kinds = [];
    /** @type {number[]} */
    const cells = [];
    forEachTile(layer, chunk, (tile) => {
        const key = tile.index * 65536 + flagsOf(tile);
        const kind = numbers.get(key) ?? kinds.push(kindOfTile(layer, tile)) - 1;
        numbers.set(key, kind);
        cells.push(kind, tile.pixelX + tile.width / 2, tile.pixelY + tile.height / 2);
    });
    outbox.facts.push({ tilesOf: thing.id, chunk, kinds, cells });
}

/**
 * Nothing tells when a tile changes. So after the first frame, one chunk in view and one other are looked at in each.
 * @param {Phaser.Tilemaps.TilemapLayer} layer
 * @param {Thing} thing
 * @param {Box} view In the layer's space.
 */
function describeTiles(layer, thing, view) {
    const { width, height, tileWidth, tileHeight } = layer.layer;
    const [across, down] = [Math.ceil(width / TILES_ACROSS_A_CHUNK), Math.ceil(height / TILES_ACROSS_A_CHUNK)];
    const chunks = chunksOfLayers.get(thing);
    if (!chunks) {
        /** @type {number[]} */
        const hashes = [];
        chunksOfLayers.set(thing, { hashes, turn: 0 });
        for (let chunk = 0; chunk < across * down; ++chunk) {
            describeChunk(layer, thing, chunk, hashes);
        }
        return;
    }
    const indexAt = (/** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ count) =>
        Math.max(0, Math.min(count - 1, Math.floor(at / size / TILES_ACROSS_A_CHUNK) || 0));
    const [left, top] = [indexAt(view.x, tileWidth, across), indexAt(view.y, tileHeight, down)];
    const columns = indexAt(view.x + view.width, tileWidth, across) - left + 1;
    const rows = indexAt(view.y + view.height, tileHeight, down) - top + 1;
    const turn = chunks.turn++;
    describeChunk(
        layer,
        thing,
        (top + (Math.floor(turn / columns) % rows)) * across + left + (turn % columns),
        chunks.hashes,
    );
    describeChunk(layer, thing, turn % (across * down), chunks.hashes);
}
