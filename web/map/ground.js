// Reads the known ground of a map, and has the painting that overland and local maps share.

/** @import { Cell, MapData, TerrainData } from "../protocol" */
/** @import { Box, Point } from "./hex.js" */
import { groundArt } from "../art.js";
import { addHexagon, cellsIn, centre, steps } from "./hex.js";

/**
 * @typedef {object} KnownHex
 * @property {Cell} cell
 * @property {Point} middle
 * @property {TerrainData} terrain
 * @property {string} light As in a block: a dot if it is only remembered.
 * @typedef {CanvasRenderingContext2D} Pen
 */

const BLOCK_SIDE = 8;
const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+/";

/** @param {Cell} cell @returns {Cell} */
const cornerOf = ([col, row]) => [col - (col % BLOCK_SIDE), row - (row % BLOCK_SIDE)];

/** @param {MapData} map @param {Cell} cell @returns {KnownHex | undefined} */
export function knownHex(map, cell) {
  const block = cell[0] >= 0 && cell[1] >= 0 && map.ground.blocks[String(cornerOf(cell))];
  if (!block) return undefined;
  const slot = (cell[1] % BLOCK_SIDE) * BLOCK_SIDE + (cell[0] % BLOCK_SIDE);
  const name = block.terrains[DIGITS.indexOf(block.hexes[slot])];
  const terrain = map.ground.terrains.find((it) => it.name === name);
  return terrain && { cell, middle: centre(map, cell), terrain, light: block.light[slot] ?? "." };
}

/** @param {MapData} map @param {Box} box */
export const knownIn = (map, box) => cellsIn(map, box).flatMap((cell) => knownHex(map, cell) ?? []);

/** @param {Pen} pen @param {MapData} map @param {Point} middle @param {string} colour A little large, or seams would show. */
export function fillHex(pen, map, middle, colour, radius = 1.04) {
  pen.beginPath();
  addHexagon(pen, map, middle, radius);
  pen.fillStyle = colour;
  pen.fill();
}

/** @param {number} width @param {number} height */
export function newPen(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {Pen} */ (canvas.getContext("2d"));
}

/** @type {Map<string, HTMLCanvasElement>} */
const dabs = new Map();

/**
 * A round spot that fades out from `solid` of its radius.
 * @param {Pen} pen @param {Point} middle @param {number} radius @param {string} colour As `#rrggbb`.
 */
export function dab(pen, [x, y], radius, colour, solid = 0.4) {
  let canvas = dabs.get(colour + solid);
  if (!canvas) {
    const own = newPen(64, 64);
    const fade = (own.fillStyle = own.createRadialGradient(32, 32, 32 * solid, 32, 32, 32));
    fade.addColorStop(0, colour);
    fade.addColorStop(1, `${colour}00`);
    own.fillRect(0, 0, 64, 64);
    dabs.set(colour + solid, (canvas = own.canvas));
  }
  pen.drawImage(canvas, x - radius, y - radius, radius * 2, radius * 2);
}

/**
 * The GM's picture, over the hexes that it has come for. The server cuts it a step wide of a block.
 * @param {Pen} pen @param {MapData} map @param {KnownHex[]} hexes
 * @param {string} bearings Differs when the same hexes may show other ground, as for a lost party.
 */
export function paintPicture(pen, map, hexes, bearings) {
  if (!map.picture) return;
  /** @type {Map<string, { corner: Cell, clip: Path2D }>} */
  const blocks = new Map();
  for (const { cell, middle } of hexes) {
    const block = blocks.get(String(cornerOf(cell))) ?? { corner: cornerOf(cell), clip: new Path2D() };
    addHexagon(block.clip, map, middle, 1.02);
    blocks.set(String(block.corner), block);
  }
  const [across, down] = steps(map);
  for (const [key, { corner, clip }] of blocks) {
    const image = groundArt(map.picture, corner, map.ground.blocks[key]?.hexes + bearings);
    if (!image) continue;
    pen.save();
    pen.clip(clip);
    pen.drawImage(
      image,
      (corner[0] - 1) * across,
      (corner[1] - 1) * down,
      (BLOCK_SIDE + 1) * across,
      (BLOCK_SIDE + 1) * down,
    );
    pen.restore();
  }
}

/** @param {Pen} pen @param {MapData} map @param {Cell[]} cells @param {string} colour */
export function paintGrid(pen, map, cells, colour) {
  pen.beginPath();
  cells.forEach((cell) => addHexagon(pen, map, centre(map, cell)));
  Object.assign(pen, { strokeStyle: colour, lineWidth: 0.03 });
  pen.stroke();
}
