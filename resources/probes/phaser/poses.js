// Two-dimensional transforms.
/* exported STILL, composed, poseInParent, worldPoseOf, shifted, boxInPose */

/** @typedef {number[]} Pose [a, b, c, d, x, y] takes the point (u, v) to (x + a u + c v, y + b u + d v). */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** @type {Pose} */
const STILL = [1, 0, 0, 1, 0, 0];

/**
 * @param {Pose} outer
 * @param {Pose} inner
 * @returns {Pose}
 */
function composed(outer, inner) {
    if (outer === STILL) {
        return inner;
    }
    const [a, b, c, d, x, y] = outer;
    return [
        a * inner[0] + c * inner[1],
        b * inner[0] + d * inner[1],
        a * inner[2] + c * inner[3],
        b * inner[2] + d * inner[3],
        a * inner[4] + c * inner[5] + x,
        b * inner[4] + d * inner[5] + y,
    ];
}

/**
 * The pose whose origin is the point (u, v) of this one.
 * @param {Pose} pose
 * @param {number} u
 * @param {number} v
 * @returns {Pose}
 */
function shifted([a, b, c, d, x, y], u, v) {
    return [a, b, c, d, x + a * u + c * v, y + b * u + d * v];
}

/**
 * @param {Partial<Phaser.GameObjects.Components.Transform>} object
 * @returns {Pose}
 */
function poseInParent({ x = 0, y = 0, rotation = 0, scaleX = 1, scaleY = 1 }) {
    const cos = rotation === 0 ? 1 : Math.cos(rotation);
    const sin = rotation === 0 ? 0 : Math.sin(rotation);
    return [cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY, x, y];
}

/**
 * @param {Phaser.GameObjects.Sprite | Phaser.GameObjects.Container} object
 * @returns {Pose}
 */
function worldPoseOf(object) {
    return composed(object.parentContainer ? worldPoseOf(object.parentContainer) : STILL, poseInParent(object));
}

/**
 * The upright box around a box that is in this pose.
 * @param {Box} box
 * @param {Pose} pose
 * @returns {Box}
 */
function boxInPose({ x, y, width, height }, pose) {
    const [a, b, c, d, middleX, middleY] = shifted(pose, x + width / 2, y + height / 2);
    const across = Math.abs(a * width) + Math.abs(c * height);
    const down = Math.abs(b * width) + Math.abs(d * height);
    return { x: middleX - across / 2, y: middleY - down / 2, width: across, height: down };
}
