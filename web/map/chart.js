// An overland map: washes and ink on parchment, which is blank where the party has not been.

/** @import { Cell, MapData } from "../protocol" */
/** @import { KnownHex, Pen } from "./ground.js" */
/** @import { Box, Point } from "./hex.js" */
import { dab, fillHex, knownHex, knownIn, paintGrid, paintPicture } from "./ground.js";
import { between, boxOf, cellsIn, centre, holds, neighbour, noise, ROOT_3, SIDES, towards } from "./hex.js";
import { INK, isDetailed, paintSymbol } from "./symbols.js";

export const PAPER = "#f3e8ca";
export const RED_INK = "#8c2c1e";
const RIVER = "#9cc9d2";

/** @param {KnownHex} hex */
const isWater = ({ terrain }) => terrain.pattern === "Waves" || terrain.pattern === "Water";

/** @param {Pen} pen @param {MapData} map @param {Box} box @param {string} bearings */
export function paintChart(pen, map, box, bearings) {
  const [known, edge] = [knownIn(map, box), boxOf(map)];
  paintFrame(pen, edge);
  pen.save();
  pen.beginPath();
  pen.rect(edge.left, edge.top, edge.right - edge.left, edge.bottom - edge.top);
  pen.clip();
  if (isDetailed(pen)) {
    const fringe = fringeOf(map, known);
    paintWashes(pen, map, known, fringe);
    paintWater(pen, map, [...known, ...fringe].filter(isWater));
    paintWays(pen, map, known);
    const isClear = (/** @type {KnownHex} */ { cell }) =>
      !map.ground.rivers[String(cell)] && !map.ground.roads[String(cell)];
    known.forEach((hex) => paintSymbol(pen, hex, !isClear(hex)));
    fringe.filter((it) => holds(map, it.cell)).forEach((it) => dab(pen, it.middle, 1.28, PAPER, 0.62));
  } else {
    known.forEach((hex) => fillHex(pen, map, hex.middle, hex.terrain.colour));
    paintWays(pen, map, known);
  }
  paintPicture(pen, map, known, bearings);
  if (isDetailed(pen)) paintGrid(pen, map, cellsIn(map, box), "#2e221a1c");
  pen.restore();
}

/** @param {Pen} pen @param {Box} edge */
function paintFrame(pen, { left, top, right, bottom }) {
  /** @param {number} by @returns {[number, number, number, number]} */
  const grown = (by) => [left - by, top - by, right - left + 2 * by, bottom - top + 2 * by];
  pen.fillStyle = "#e2cfa2";
  pen.fillRect(...grown(0.9));
  pen.fillStyle = PAPER;
  pen.fillRect(...grown(0.2));
  Object.assign(pen, { strokeStyle: INK, lineWidth: 0.05 });
  pen.strokeRect(...grown(0.02));
  pen.strokeRect(...grown(0.24));
  pen.setLineDash([3, 3]);
  Object.assign(pen, { lineWidth: 0.2, lineCap: "butt" });
  pen.strokeRect(...grown(0.13));
  pen.setLineDash([]);
  pen.lineCap = "round";
}

/**
 * The unknown hexes beside known ones, each like most of those. Paper fades in over them, so that
 * the known country has no coast of its own.
 * @param {MapData} map @param {KnownHex[]} known @returns {KnownHex[]}
 */
function fringeOf(map, known) {
  /** @type {Map<string, { cell: Cell, beside: KnownHex[] }>} */
  const found = new Map();
  for (const hex of known) {
    for (const cell of SIDES.map((side) => neighbour(map, hex.cell, side)).filter(
      (it) => !knownHex(map, it),
    )) {
      found.set(String(cell), { cell, beside: [...(found.get(String(cell))?.beside ?? []), hex] });
    }
  }
  return [...found.values()].map(({ cell, beside }) => {
    const isWet = beside.filter(isWater).length * 2 >= beside.length;
    return { ...(beside.find((it) => isWater(it) === isWet) ?? beside[0]), cell, middle: centre(map, cell) };
  });
}

/** @param {Pen} pen @param {MapData} map @param {KnownHex[]} known @param {KnownHex[]} fringe */
function paintWashes(pen, map, known, fringe) {
  const land = [...known, ...fringe.filter((it) => !holds(map, it.cell))].filter((it) => !isWater(it));
  land.forEach((hex) => fillHex(pen, map, hex.middle, hex.terrain.colour));
  land.forEach((hex) => dab(pen, hex.middle, 1.5, hex.terrain.colour));
}

/** @param {Pen} pen @param {MapData} map @param {KnownHex[]} water */
function paintWater(pen, map, water) {
  const wet = new Set(water.map((it) => String(it.cell)));
  const keyOf = (/** @type {Point} */ [x, y]) => `${Math.round(x * 10)},${Math.round(y * 10)}`;
  /** @type {Map<string, { to: Point, isShore: boolean }>} Each edge of the water, by where it starts. */
  const edges = new Map();
  for (const { cell, middle } of water) {
    for (const side of SIDES.filter((it) => !wet.has(String(neighbour(map, cell, it))))) {
      const isShore = Boolean(knownHex(map, cell) ?? knownHex(map, neighbour(map, cell, side)));
      edges.set(keyOf(towards(map, middle, side - 0.5, 1)), {
        to: towards(map, middle, side + 0.5, 1),
        isShore,
      });
    }
  }
  const [whole, shore] = [new Path2D(), new Path2D()];
  for (const [start] of edges) {
    const loop = [];
    for (let key = start, edge; (edge = edges.get(key)); key = keyOf(edge.to)) {
      edges.delete(key);
      loop.push({ corner: shaken(edge.to), isShore: edge.isShore });
    }
    const corners = loop.map((it) => it.corner);
    const middleBefore = (/** @type {number} */ at) =>
      between(corners[(at + corners.length - 1) % corners.length], corners[at % corners.length]);
    whole.moveTo(...middleBefore(0));
    loop.forEach(({ corner, isShore }, at) => {
      whole.quadraticCurveTo(...corner, ...middleBefore(at + 1));
      if (!isShore) return;
      shore.moveTo(...middleBefore(at));
      shore.quadraticCurveTo(...corner, ...middleBefore(at + 1));
    });
  }
  pen.save();
  pen.clip(whole);
  const inked = water.filter((it) => knownHex(map, it.cell) || !holds(map, it.cell));
  inked.forEach((hex) => fillHex(pen, map, hex.middle, hex.terrain.colour, 1.45));
  for (const [lineWidth, strokeStyle] of [
    [1.1, "#ffffff22"],
    [0.55, "#ffffff38"],
  ]) {
    Object.assign(pen, { lineWidth, strokeStyle }).stroke(shore);
  }
  pen.restore();
  Object.assign(pen, { lineWidth: 0.07, strokeStyle: INK }).stroke(shore);
}

/** @param {Point} point @returns {Point} A little off, as by a hand. */
function shaken([x, y]) {
  const [a, b] = [Math.round(x * 4), Math.round(y * 4)];
  return [x + (noise(a, b) - 0.5) * 0.4, y + (noise(b, a + 1) - 0.5) * 0.4];
}

/** @param {Pen} pen @param {MapData} map @param {KnownHex[]} known */
export function paintWays(pen, map, known) {
  const course = (/** @type {Record<string, string | undefined>} */ ways) => {
    const path = new Path2D();
    for (const { cell, middle } of known.filter((it) => !isWater(it))) {
      const ends = [...(ways[String(cell)] ?? "")].map((side) =>
        towards(map, middle, Number(side), ROOT_3 / 2),
      );
      for (const end of ends.length > 1 ? ends.slice(1) : ends.map(() => middle)) {
        path.moveTo(...ends[0]);
        path.quadraticCurveTo(...shaken(middle), ...end);
      }
    }
    return path;
  };
  const [rivers, roads] = [course(map.ground.rivers), course(map.ground.roads)];
  Object.assign(pen, { lineWidth: 0.27, strokeStyle: "#2c4a52" }).stroke(rivers);
  Object.assign(pen, { lineWidth: 0.18, strokeStyle: RIVER }).stroke(rivers);
  Object.assign(pen, { lineWidth: 0.2, strokeStyle: `${PAPER}99` }).stroke(roads);
  pen.setLineDash([0.2, 0.2]);
  Object.assign(pen, { lineWidth: 0.08, strokeStyle: RED_INK }).stroke(roads);
  pen.setLineDash([]);
}
