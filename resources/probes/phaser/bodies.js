// Describes Arcade bodies and hit areas, in the space in which setSize and setOffset count.
/* global outbox, thingOf, placeThing, siteOf, worldPoseOf, poseInParent, composed, shifted, boxInPose, STILL */
/* exported bodyTraces, resizedBodies, describeBody, describeHitArea, originOfBody, setParts */

/** @typedef {Phaser.Physics.Arcade.Body & {_sx?: number, _sy?: number}} ArcadeBody A static one has fewer fields. */
/** @typedef {{cause: string, reason: string, remedy: string, code: string, colliders: object[]}} Suspicion */

const STATIC_BODY = 1;
const BODY_CODE = {
    box: '{subject}.body.setSize({width}, {height}).setOffset({left}, {top});',
    picture: "if ({subject}.texture.key === '{name}') {\n    {code}\n}",
    pivot: '{subject}.setOrigin(0.5);',
    circle: '{subject}.body.setCircle({radius}).setOffset({left}, {top});',
    'not-flipped': 'if ({subject}.flipX) {\n    {flipped}\n} else {\n    {plain}\n}',
};

/** @type {WeakMap<object, Trace>} By a body, or by an object with a hit area: the call that last made or changed it. */
const bodyTraces = new WeakMap();
/** @type {WeakSet<object>} The bodies that have a size or an offset of the game's own. */
const resizedBodies = new WeakSet();

/** @param {number} number */
function hundredths(number) {
    return Math.round(number * 100) / 100;
}

/**
 * @param {Box} box
 * @param {boolean} [isRound]
 */
function colliderOfBox({ x, y, width, height }, isRound) {
    return {
        type: isRound ? 'ellipse' : 'rect',
        x: hundredths(x),
        y: hundredths(y),
        width: hundredths(width),
        height: hundredths(height),
    };
}

/**
 * Whether these differ from the values that the thing was last described from. They are kept.
 * @param {Thing} thing
 * @param {unknown[]} values
 */
function hasChanged(thing, values) {
    const was = thing.madeFrom;
    thing.madeFrom = values;
    return values.length !== was.length || values.some((value, i) => value !== was[i]);
}

/**
 * @param {Thing} thing
 * @param {number[]} parts
 */
function setParts(thing, parts) {
    if (parts.length !== thing.parts.length || parts.some((id, i) => id !== thing.parts[i])) {
        thing.parts = parts;
        outbox.facts.push({ partsOf: thing.id, parts });
    }
}

/**
 * Where the body's own space starts, by where Arcade now has the body.
 * @param {ArcadeBody} body
 * @param {Thing} thing
 */
function originOfBody(body, thing) {
    const [scaleX, , , scaleY, x, y] = thing.pose;
    const { position, offset } = body;
    return body.physicsType === STATIC_BODY ? [x, y] : [position.x - scaleX * offset.x, position.y - scaleY * offset.y];
}

/**
 * A moving body is put on its sprite before each step, so it is described where the next step will put it.
 * @param {ArcadeBody} body
 * @param {Phaser.GameObjects.Sprite} sprite
 * @returns {{pose: Pose, box: Box, suspicion?: Suspicion}}
 */
function placeOfMovingBody(body, sprite) {
    const { offset, sourceWidth, sourceHeight } = body;
    const world = sprite.parentContainer ? worldPoseOf(sprite) : poseInParent(sprite);
    /** @type {{scaleX?: number, scaleY?: number}} */
    const { scaleX = 1, scaleY = 1 } = (sprite.parentContainer && body.transform) || sprite;
    const [across, down] = [Math.abs(scaleX), Math.abs(scaleY)];
    const x = world[4] + scaleX * (offset.x - (sprite.displayOriginX ?? 0)) - across * offset.x;
    const y = world[5] + scaleY * (offset.y - (sprite.displayOriginY ?? 0)) - down * offset.y;
    // Arcade works a body's size out again only when its scale has changed.
    const isCurrent = body._sx === across && body._sy === down && across > 0 && down > 0;
    const box = {
        x: offset.x,
        y: offset.y,
        width: isCurrent ? body.width / across : sourceWidth,
        height: isCurrent ? body.height / down : sourceHeight,
    };
    const pose = [across, 0, 0, down, x, y];
    const parent = sprite.parentContainer ? worldPoseOf(sprite.parentContainer) : STILL;
    if (parent[0] < 0 || parent[3] < 0 || parent[1] !== 0) {
        const fromFrame = composed(
            [1 / across, 0, 0, 1 / down, -x / across, -y / down],
            shifted(world, -sprite.displayOriginX, -sprite.displayOriginY),
        );
        const meant = boxInPose(box, fromFrame);
        const suspicion = {
            cause: 'in-container',
            reason: 'Its container is flipped or turned, and an Arcade body follows neither.',
            remedy: 'Flip the sprite itself with setFlipX, and not its container. Or give the container the body.',
            code: '',
            colliders: [
                colliderOfBox(
                    {
                        x: Math.round(meant.x),
                        y: Math.round(meant.y),
                        width: Math.round(meant.width),
                        height: Math.round(meant.height),
                    },
                    body.isCircle,
                ),
            ],
        };
        return { pose, box, suspicion };
    }
    if (scaleX < 0) {
        const [flipped, plain, top] = [offset.x + box.width, offset.x, offset.y].map(hundredths);
        const suspicion = {
            cause: 'not-flipped',
            reason: 'The sprite is flipped by a negative scale, which moves an Arcade body aside by its own width.',
            remedy: 'Set the offset each time that the scale changes its sign. Or flip the sprite with setFlipX.',
            code: `{subject}.body.setOffset({subject}.scaleX < 0 ? ${flipped} : ${plain}, ${top});`,
            colliders: [colliderOfBox({ ...box, x: box.x - box.width }, body.isCircle)],
        };
        return { pose, box, suspicion };
    }
    return { pose, box };
}

/**
 * A static body stays where it was last put, and counts in the world's pixels.
 * @param {ArcadeBody} body
 * @param {Phaser.GameObjects.Sprite} sprite
 * @returns {{pose: Pose, box: Box, suspicion?: Suspicion}}
 */
function placeOfStaticBody(body, sprite) {
    const { position, offset, width, height } = body;
    const frame = {
        x: -(sprite.displayOriginX ?? 0),
        y: -(sprite.displayOriginY ?? 0),
        width: sprite.width,
        height: sprite.height,
    };
    const upright = composed(
        sprite.parentContainer ? worldPoseOf(sprite.parentContainer) : STILL,
        poseInParent({ x: sprite.x, y: sprite.y, scaleX: sprite.scaleX, scaleY: sprite.scaleY }),
    );
    const drawn = boxInPose(frame, upright);
    const isAt = (/** @type {number} */ x, /** @type {number} */ y, /** @type {Box} */ corner) =>
        Math.hypot(x - corner.x, y - corner.y) < 1;
    // Some calls set the offset without moving the body.
    const [x, y] = isAt(position.x, position.y, drawn)
        ? [position.x, position.y]
        : [position.x - offset.x, position.y - offset.y];
    const box = { x: position.x - x, y: position.y - y, width, height };
    const pose = [1, 0, 0, 1, x, y];
    const turned = shifted(poseInParent(sprite), frame.x, frame.y);
    const isResized = resizedBodies.has(body);
    const hasItsSize = isResized || Math.hypot(width - drawn.width, height - drawn.height) < 1;
    const isOnItsCorner =
        isAt(x, y, drawn) || (!sprite.parentContainer && isAt(x, y, { ...drawn, x: turned[4], y: turned[5] }));
    if ((hasItsSize && isOnItsCorner) || !(drawn.width > 0)) {
        return { pose, box };
    }
    const [dx, dy] = [Math.round(drawn.x - x), Math.round(drawn.y - y)];
    const meant = isResized
        ? { ...box, x: box.x + dx, y: box.y + dy }
        : { x: dx, y: dy, width: Math.round(drawn.width), height: Math.round(drawn.height) };
    const colliders = [colliderOfBox(meant, body.isCircle)];
    if (sprite.parentContainer) {
        const suspicion = {
            cause: 'in-container',
            reason: 'The sprite is in a container, and a static body takes no notice of where that is.',
            remedy: 'Take the sprite out of the container. Or, if that never moves, shift the body by its position.',
            code: `{subject}.body.setOffset(${hundredths(offset.x + dx)}, ${hundredths(offset.y + dy)});`,
            colliders,
        };
        return { pose, box, suspicion };
    }
    const suspicion = {
        cause: 'not-refreshed',
        reason: 'The body is static, so it stayed as it was when the sprite was moved, scaled or given another origin.',
        remedy: `Refresh the body after each such change${isResized ? ', and then give it its size again' : ''}.`,
        code: 'refreshBody' in sprite ? '{subject}.refreshBody();' : '{subject}.body.updateFromGameObject();',
        colliders,
    };
    return { pose, box, suspicion };
}

/**
 * @param {ArcadeBody} body
 * @returns {Thing}
 */
function describeBody(body) {
    const sprite = /** @type {Phaser.GameObjects.Sprite} */ (body.gameObject);
    const isStatic = body.physicsType === STATIC_BODY;
    const thing = thingOf(body, sprite);
    const { pose, box, suspicion } = !sprite?.scene
        ? {
              pose: [1, 0, 0, 1, body.x - body.offset.x, body.y - body.offset.y],
              box: { ...body.offset, width: body.width, height: body.height },
              suspicion: undefined,
          }
        : isStatic
          ? placeOfStaticBody(body, sprite)
          : placeOfMovingBody(body, sprite);
    placeThing(thing, pose, 0);
    const { up, down, left, right } = body.checkCollision;
    const oneWay = !(up && down && left && right);
    const trace = bodyTraces.get(body);
    const { collisionCategory = 1, collisionMask = 1 } = body;
    const suspected = suspicion && JSON.stringify(suspicion.colliders);
    if (
        hasChanged(thing, [
            box.x,
            box.y,
            box.width,
            box.height,
            body.isCircle,
            oneWay,
            collisionCategory,
            collisionMask,
            trace?.key,
            suspected,
        ])
    ) {
        const traits = { oneWay, layer: collisionCategory >>> 0, collidesWith: collisionMask >>> 0 };
        outbox.facts.push({
            bodyOf: thing.id,
            origin: siteOf(trace, 'body', sprite, { remedies: BODY_CODE }),
            colliders: box.width > 0 && box.height > 0 ? [{ ...colliderOfBox(box, body.isCircle), ...traits }] : [],
            body: { kind: isStatic ? 'static' : 'rigid' },
            suspicion,
        });
    }
    return thing;
}

/**
 * Nothing for a pixel-perfect hit area, or for one that is a function of the game's own.
 * @param {Phaser.GameObjects.Sprite} sprite
 * @param {Pose} pose Of the sprite's origin.
 * @returns {Thing | undefined}
 */
function describeHitArea(sprite, pose) {
    const input = /** @type {Phaser.Types.Input.InteractiveObject} */ (sprite.input);
    const { x = 0, y = 0, width, height, radius, points } = input.hitArea ?? {};
    if (!(radius > 0) && !(width > 0 && height > 0) && !(points?.length > 2)) {
        return undefined;
    }
    const thing = thingOf(input, sprite);
    placeThing(thing, shifted(pose, -(sprite.displayOriginX ?? 0), -(sprite.displayOriginY ?? 0)), 0);
    if (hasChanged(thing, [x, y, width, height, radius, points])) {
        const isEllipse = 'getMinorRadius' in input.hitArea;
        /** @type {Record<string, string>} */
        let remedies = {};
        /** @type {object} */
        let collider = colliderOfBox({ x: x - width / 2, y: y - height / 2, width, height }, true);
        if (points) {
            collider = {
                type: 'path',
                d: `M${points.map((/** @type {Box} */ point) => `${point.x} ${point.y}`).join(' ')}Z`,
            };
        } else if (radius > 0) {
            collider = colliderOfBox({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius }, true);
            remedies = { circle: '{subject}.input.hitArea.setTo({x}, {y}, {radius});' };
        } else if (!isEllipse) {
            collider = colliderOfBox({ x, y, width, height });
            remedies = { box: '{subject}.input.hitArea.setTo({left}, {top}, {width}, {height});' };
        }
        const origin = siteOf(bodyTraces.get(sprite), 'hitArea', sprite, { remedies });
        outbox.facts.push({ bodyOf: thing.id, origin, colliders: [collider], body: { kind: 'area' } });
    }
    return thing;
}
