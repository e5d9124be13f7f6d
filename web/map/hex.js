// Hexes in map units: y runs down, and a hex's corners are 1 from its centre. Odd columns of flat
// hexes sit half a hex lower, and odd rows of pointy ones half a hex to the right.

/** @import { Cell, MapData } from "../protocol" */

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {{ pointy: boolean, columns: number, rows: number }} Grid
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Box
 */

export const ROOT_3 = Math.sqrt(3);
export const SIDES = [0, 1, 2, 3, 4, 5];

/**
 * A pointy grid is a flat one with x and y exchanged.
 * @param {Grid} grid @param {Point} pair @returns {Point}
 */
const turned = (grid, [a, b]) => (grid.pointy ? [b, a] : [a, b]);

/** @param {Grid} grid From one column to the next, and from one row to the next. */
export const steps = (grid) => turned(grid, [1.5, ROOT_3]);

/** @param {Grid} grid @param {Cell} cell */
export function centre(grid, cell) {
  const [across, along] = turned(grid, cell);
  return turned(grid, [1.5 * across, ROOT_3 * (along + (across & 1) / 2)]);
}

/** @param {Grid} grid @param {Point} point @returns {Cell} */
export function cellAt(grid, point) {
  const [x, y] = turned(grid, point);
  const nearestIn = (/** @type {number} */ across) =>
    turned(grid, [across, Math.round(y / ROOT_3 - (across & 1) / 2)]);
  const [a, b] = [nearestIn(Math.floor(x / 1.5)), nearestIn(Math.floor(x / 1.5) + 1)];
  return gap(centre(grid, a), point) <= gap(centre(grid, b), point) ? a : b;
}

/** @param {Point} a @param {Point} b */
export const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Point} a @param {Point} b @returns {Point} */
export const between = (a, b, share = 0.5) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

/**
 * A point out from a hex's centre. Sides count clockwise from 0 in the north or the north-east, and
 * the corners are at the halves between them.
 * @param {Grid} grid @param {Point} from @param {number} side @param {number} length @returns {Point}
 */
export function towards(grid, [x, y], side, length) {
  const angle = ((side - (grid.pointy ? 1 : 1.5)) * Math.PI) / 3;
  return [x + Math.cos(angle) * length, y + Math.sin(angle) * length];
}

/** @param {Grid} grid @param {Cell} cell @param {number} side */
export const neighbour = (grid, cell, side) => cellAt(grid, towards(grid, centre(grid, cell), side, ROOT_3));

/** @param {Grid} grid @param {Cell} a @param {Cell} b In hexes. */
export function distance(grid, a, b) {
  const [[q, r], [s, t]] = [a, b]
    .map((it) => turned(grid, it))
    .map(([across, along]) => [across, along - (across >> 1)]);
  return (Math.abs(q - s) + Math.abs(r - t) + Math.abs(q + r - s - t)) / 2;
}

/** @param {Cell | undefined} a @param {Cell} b */
export const isSame = (a, b) => a?.[0] === b[0] && a[1] === b[1];

/** @param {Grid} grid @param {Cell} cell */
export const holds = (grid, [col, row]) => col >= 0 && row >= 0 && col < grid.columns && row < grid.rows;

/** @param {CanvasPath} path @param {Grid} grid @param {Point} middle */
export function addHexagon(path, grid, middle, radius = 1) {
  path.moveTo(...towards(grid, middle, -0.5, radius));
  SIDES.forEach((side) => path.lineTo(...towards(grid, middle, side + 0.5, radius)));
}

/** @param {Point[]} points @returns {Box} */
export function boxAround(points, margin = 0) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    [box.left, box.right] = [Math.min(box.left, x - margin), Math.max(box.right, x + margin)];
    [box.top, box.bottom] = [Math.min(box.top, y - margin), Math.max(box.bottom, y + margin)];
  }
  return box;
}

/** @param {Grid} grid The box that every hex's centre is well inside. */
export const boxOf = (grid) =>
  boxAround(
    [
      [0, 0],
      [steps(grid)[0] * (grid.columns - 0.6), steps(grid)[1] * (grid.rows - 0.6)],
    ],
    0.8,
  );

/** @param {Grid} grid @param {Box} box The hexes that it touches, row by row, to `beyond` off the map. */
export function cellsIn(grid, box, beyond = 0) {
  const [across, down] = steps(grid);
  const span = (/** @type {number} */ from, /** @type {number} */ to, /** @type {number} */ count) => {
    const [first, last] = [
      Math.max(Math.floor(from) - 1, -beyond),
      Math.min(Math.ceil(to) + 1, count - 1 + beyond),
    ];
    return Array.from({ length: Math.max(last - first + 1, 0) }, (_, at) => first + at);
  };
  const columns = span(box.left / across, box.right / across, grid.columns);
  return span(box.top / down, box.bottom / down, grid.rows).flatMap((row) =>
    columns.map((col) => /** @type {Cell} */ ([col, row])),
  );
}

/** @param {number} a @param {number} b A number from 0 to 1 that looks random, and is always the same for them. */
export function noise(a, b) {
  const wave = Math.sin(a * 127.1 + b * 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}

/**
 * What the GM's key calls a hex, such as 0412.
 * @param {Pick<MapData, "numbers"> | undefined} map @param {Cell} cell
 */
export function hexName(map, cell) {
  if (!map?.numbers) return String(cell);
  const [first, digits] = map.numbers;
  const halves = [cell[0] + first[0], cell[1] + first[1]];
  const padded = halves.map((it) => (it < 0 ? "-" : "") + String(Math.abs(it)).padStart(digits, "0"));
  return padded.join(Math.min(...halves) < 0 ? "." : "");
}
