// A local map: the ground as it is lit, dimmer where it is only remembered, and dark beyond.

/** @import { MapData } from "../protocol" */
/** @import { KnownHex, Pen } from "./ground.js" */
/** @import { Box } from "./hex.js" */
import { paintWays } from "./chart.js";
import { dab, fillHex, knownIn, newPen, paintGrid, paintPicture } from "./ground.js";
import { addHexagon, centre, noise, towards } from "./hex.js";
import { isDetailed, paintSymbol } from "./symbols.js";

export const VOID = "#0b0d14";
const MURK = "#3b1366";
const WALLS = ["Wall", "CrackedWall"];
/** What lies over a hex in each light. */
const SHADES = new Map([
  ["b", "#ffcf8014"],
  ["d", "#1a162c55"],
  ["k", "#0e183088"],
  ["m", "#1e0838cc"],
  [".", "#0c101eb8"],
]);
/** The shade is painted so coarsely and then stretched, which blurs it at no cost. */
const SHADE_PIXELS_A_UNIT = 2.5;

/** @param {Pen} pen @param {MapData} map @param {Box} box */
export function paintFloor(pen, map, box) {
  const known = knownIn(map, box);
  const isWall = (/** @type {KnownHex} */ hex) => WALLS.includes(hex.terrain.pattern);
  known.forEach((hex) => fillHex(pen, map, hex.middle, hex.terrain.colour));
  if (isDetailed(pen)) {
    const open = known.filter((hex) => !isWall(hex));
    open.forEach((hex) => fillHex(pen, map, hex.middle, `rgb(0 0 0 / ${noise(...hex.cell) * 0.09})`, 1));
    paintGrid(
      pen,
      map,
      open.map((hex) => hex.cell),
      "#00000024",
    );
    paintWays(pen, map, open);
    known
      .filter(isWall)
      .forEach(({ middle: [x, y] }) => fillHex(pen, map, [x + 0.07, y + 0.14], "#00000055"));
    known.filter(isWall).forEach((hex) => paintWall(pen, map, hex));
    known.forEach((hex) => paintSymbol(pen, hex));
  }
  paintPicture(pen, map, known, "");
  // A picture cannot show whether a door is open.
  if (map.picture)
    known.filter((hex) => hex.terrain.pattern.endsWith("Door")).forEach((hex) => paintSymbol(pen, hex));
  for (const { cell, middle } of known) {
    if (map.ground.zones[String(cell)]?.some((zone) => /fog|mist|smoke|cloud/i.test(zone))) {
      pen.globalAlpha = 0.6;
      dab(pen, middle, 1.6, "#dfe3ea");
      pen.globalAlpha = 1;
    }
  }
  paintShade(pen, map, box, known);
  map.murk.forEach((cell) => dab(pen, centre(map, cell), 1.4, MURK));
}

/** @param {Pen} pen @param {MapData} map @param {KnownHex} hex A block, lit from the top left. */
function paintWall(pen, map, { middle, terrain }) {
  fillHex(pen, map, middle, terrain.colour, 1);
  fillHex(pen, map, middle, "#14121c55", 1);
  for (const [first, strokeStyle] of /** @type {const} */ ([
    [3.5, "#ffffff38"],
    [0.5, "#00000070"],
  ])) {
    pen.beginPath();
    [0, 1, 2, 3].forEach((step) => pen.lineTo(...towards(map, middle, first + step, 0.92)));
    Object.assign(pen, { strokeStyle, lineWidth: 0.13 }).stroke();
  }
}

/** @param {Pen} pen @param {MapData} map @param {Box} box @param {KnownHex[]} known */
function paintShade(pen, map, box, known) {
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const shade = newPen(Math.ceil(width * SHADE_PIXELS_A_UNIT), Math.ceil(height * SHADE_PIXELS_A_UNIT));
  shade.scale(shade.canvas.width / width, shade.canvas.height / height);
  shade.translate(-box.left, -box.top);
  shade.fillStyle = VOID;
  shade.fillRect(box.left, box.top, width, height);
  const region = (/** @type {KnownHex[]} */ hexes, /** @type {number} */ radius) => {
    shade.beginPath();
    hexes.forEach((hex) => addHexagon(shade, map, hex.middle, radius));
    shade.fill();
  };
  shade.globalCompositeOperation = "destination-out";
  region(known, 1.12);
  shade.globalCompositeOperation = "lighter";
  for (const [light, colour] of SHADES) {
    shade.fillStyle = colour;
    region(
      known.filter((hex) => hex.light === light),
      1,
    );
  }
  pen.drawImage(shade.canvas, box.left, box.top, width, height);
}
