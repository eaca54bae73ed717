// Describes each way in which an object can look, once, and sends the pixels that it needs.
/* global outbox, nameBlindSpot, shifted, composed */
/* exported UNSEEN, lookOf, poseOfPicture, lookOfPixels */

/** A look that stands for art which the recorder cannot draw. */
const UNSEEN = -1;
/** A text or a shape that keeps changing is given up after so many looks. */
const MOST_LOOKS_OF_AN_OBJECT = 30;

let lastLook = 0;
/** @type {CanvasRenderingContext2D | null} */
let scratch = null;
/** @type {WeakMap<Phaser.Textures.Frame, number>} */
const frameLooks = new WeakMap();
/** @type {WeakMap<object, Map<string, number>>} */
const ownLooks = new WeakMap();

/**
 * @param {unknown} image
 * @param {Box & {isRotated?: boolean}} cut
 * @param {string} name
 * @param {object} facts
 */
function lookOfPixels(image, cut, name, facts) {
    const { x, y, width, height } = cut;
    if (!(width > 0 && height > 0)) {
        return 0;
    }
    scratch ??= document.createElement('canvas').getContext('2d', { willReadFrequently: true });
    try {
        const context = /** @type {CanvasRenderingContext2D} */ (scratch);
        const source = /** @type {CanvasImageSource} */ (image);
        context.canvas.width = width;
        context.canvas.height = height;
        if (cut.isRotated) {
            context.setTransform(0, -1, 1, 0, 0, height);
            context.drawImage(source, x, y, height, width, 0, 0, height, width);
        } else {
            context.drawImage(source, x, y, width, height, 0, 0, width, height);
        }
        const png = context.canvas.toDataURL().split(',')[1];
        outbox.facts.push({ texture: 0, png }, { look: ++lastLook, texture: 0, crop: [0, 0, width, height], ...facts });
        return lastLook;
    } catch (error) {
        // A canvas that has been given another server's image can never be read again.
        scratch = null;
        const isForeign = error instanceof DOMException && error.name === 'SecurityError';
        const cause = isForeign
            ? 'it comes from another server, which does not allow that (CORS)'
            : 'only the graphics card has it';
        nameBlindSpot(`The texture "${name}" cannot be read, since ${cause}. What shows it is not judged.`);
        return UNSEEN;
    }
}

/**
 * @param {Phaser.Textures.Frame} frame
 * @param {object} facts
 */
function lookOfFrame(frame, facts) {
    const cut = {
        x: frame.cutX,
        y: frame.cutY,
        width: frame.cutWidth,
        height: frame.cutHeight,
        isRotated: frame.rotated,
    };
    const scale = 1 / (frame.source.resolution || 1);
    const image = frame.source.isRenderTexture ? null : frame.source.image;
    return lookOfPixels(image, cut, frame.texture.key, { place: [scale, 0, 0, scale, frame.x, frame.y], ...facts });
}

/**
 * A look that belongs to one object, and that `key` tells from its others.
 * @param {object} object
 * @param {string} key
 * @param {() => number} describe
 */
function ownLook(object, key, describe) {
    let looks = ownLooks.get(object);
    if (!looks) {
        ownLooks.set(object, (looks = new Map()));
    }
    if (!looks.has(key) && looks.size < MOST_LOOKS_OF_AN_OBJECT) {
        looks.set(key, describe());
    }
    return looks.get(key) ?? UNSEEN;
}

/** @param {Phaser.GameObjects.Shape} shape */
function lookOfShape(shape) {
    if (!shape.isFilled || shape.fillAlpha === 0) {
        return shape.isStroked ? UNSEEN : 0;
    }
    const { width, height, pathData } = shape;
    return ownLook(shape, `${width} ${height} ${shape.fillColor} ${pathData.length}`, () => {
        const corners = shape.type === 'Rectangle' ? [0, 0, width, 0, width, height, 0, height] : pathData;
        if (corners.length < 6) {
            return UNSEEN;
        }
        const color = (shape.fillColor * 256 + Math.round(Math.min(shape.fillAlpha, 1) * 255)).toString(16);
        const d = `M${corners.map((number) => number.toFixed(2)).join(' ')}Z`;
        outbox.facts.push({ look: ++lastLook, d, fill: `#${color.padStart(8, '0')}` });
        return lastLook;
    });
}

/** @param {Phaser.GameObjects.TileSprite & {displayFrame?: Phaser.Textures.Frame}} sprite */
function lookOfTileSprite(sprite) {
    const { width, height, tileScaleX, tileScaleY } = sprite;
    const frame = sprite.displayFrame ?? sprite.frame;
    // How far its pattern has scrolled is left out, which a backdrop cannot do without.
    if (!sprite.body && (sprite.tilePositionX !== 0 || sprite.tilePositionY !== 0)) {
        return 0;
    }
    const facts = {
        crop: [0, 0, width / tileScaleX, height / tileScaleY],
        place: [tileScaleX, 0, 0, tileScaleY, 0, 0],
        repeats: true,
    };
    return ownLook(sprite, `${width} ${height} ${frame.texture.key} ${frame.name}`, () => lookOfFrame(frame, facts));
}

/**
 * 0 for an object that shows nothing.
 * @param {Phaser.GameObjects.GameObject} object
 */
function lookOf(object) {
    const sprite = /** @type {Phaser.GameObjects.Sprite} */ (object);
    if (object.type === 'Text') {
        const { text, width, height, frame } = /** @type {Phaser.GameObjects.Text} */ (object);
        return ownLook(object, `${width} ${height} ${text}`, () => lookOfFrame(frame, {}));
    }
    if (object.type === 'TileSprite') {
        return lookOfTileSprite(/** @type {Phaser.GameObjects.TileSprite} */ (object));
    }
    if ('isFilled' in object) {
        return lookOfShape(/** @type {Phaser.GameObjects.Shape} */ (object));
    }
    if (object.type === 'Zone' || object.type.startsWith('Particle')) {
        return 0;
    }
    // A game's own class may give itself another type, so a sprite or an image is known by what it has.
    if (!sprite.frame || sprite.isCropped !== false || object.type === 'Video') {
        return UNSEEN;
    }
    let look = frameLooks.get(sprite.frame);
    if (look === undefined) {
        const shown = sprite.anims?.currentFrame;
        const isAnimated = shown?.frame === sprite.frame;
        const animation = isAnimated ? sprite.anims.currentAnim?.key : sprite.texture.key;
        look = lookOfFrame(sprite.frame, { animation, frame: isAnimated ? shown.index : 0 });
        frameLooks.set(sprite.frame, look);
    }
    return look;
}

/**
 * From the untrimmed frame to the world.
 * @param {Phaser.GameObjects.Sprite} sprite
 * @param {Pose} pose Of the sprite's origin.
 */
function poseOfPicture(sprite, pose) {
    const { flipX, flipY, displayOriginX = 0, displayOriginY = 0 } = sprite;
    if (!flipX && !flipY) {
        return shifted(pose, -displayOriginX, -displayOriginY);
    }
    // A frame is flipped within its own box, or else about its pivot if the atlas gives it one.
    const hasPivot = sprite.frame?.customPivot;
    const x = !flipX ? -displayOriginX : hasPivot ? displayOriginX : sprite.width - displayOriginX;
    const y = !flipY ? -displayOriginY : hasPivot ? displayOriginY : sprite.height - displayOriginY;
    return composed(pose, [flipX ? -1 : 1, 0, 0, flipY ? -1 : 1, x, y]);
}
