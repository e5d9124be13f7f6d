// What is drawn on a hex for each pattern of terrain. Shapes are SVG paths in hundredths of a map unit.

/** @import { Pattern } from "../protocol" */
/** @import { KnownHex, Pen } from "./ground.js" */
import { newPen } from "./ground.js";
import { noise } from "./hex.js";

export const INK = "#2e221a";
const VARIANTS = 4;
/** A symbol reaches so far from its hex's centre. */
const REACH = 1.3;
/** In pixels of the canvas to a map unit. */
const MIN_DETAILED = 13;

/**
 * @typedef {[path: string, fill: string | null, stroke?: string, width?: number]} Shape
 * @typedef {{ shapes: Shape[], count: number, size?: number }} Motif With a count, it is strewn.
 */

const circle = (/** @type {number} */ r, x = 0, y = 0) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @type {Shape[]} */
const CANOPY = [
  ["M-24 12q-16-10-4-22q2-16 18-12q12-12 24 0q18 0 14 18q8 16-10 18q-20 10-42-2z", "#5f8f50", "#26381f", 3.5],
  ["M-18-8q4-10 12-6M4-14q8-4 12 4", null, "#b4cf84", 4],
];
/** @type {Shape[]} */
const PALM = [
  ["M0 26q6-20 2-40", null, "#3b2d1c", 5],
  [
    "M2-14q-16-14-30 4q16-8 30-4q-6-20-22-20q14 8 22 20q6-22 24-18q-16 6-24 18q20-8 28 10q-14-10-28-10z",
    "#a9c56a",
    "#26381f",
    2.5,
  ],
];
/** @type {Shape[]} */
const PINE = [
  ["M0-36l13 22h-6l13 20h-7l11 18h-48l11-18h-7l13-20h-6z", "#56804c", "#26381f", 3.5],
  ["M0 24v9", null, INK, 5],
];
/** @param {string} cap @returns {Shape[]} */
const peak = (cap) => [
  ["M-52 36l26-38l8 5l18-47l20 42l8-3l26 41z", cap],
  ["M0-44l-4 26l10 16l-6 16l10 22h44l-26-41l-8 3z", "#6d5f50aa"],
  ["M-52 36l26-38l8 5l18-47l20 42l8-3l26 41", null, INK, 4],
];
/** @param {string} stroke @returns {Shape[]} */
const tuft = (stroke) => [["M-9 4l-5-11M0 4v-15M9 4l5-11", null, stroke, 3.5]];
/** @param {string} stroke @returns {Shape[]} */
const wave = (stroke) => [["M-24 0q8 9 16 0q8 9 16 0q8 9 16 0", null, stroke, 3.5]];
/** @type {Shape[]} */
const BRICKS = [
  [
    "M-62-30h124M-74 0h148M-62 30h124M-22-58v28M24-58v28M-44-30v30M2-30v30M46-30v30M-22 0v30M24 0v30M0 30v28",
    null,
    "#0000004d",
    4,
  ],
];
/** @type {Shape[]} */
const DOOR = [
  ["M-52-56h104v112h-104z", "#8a5630", "#24160c", 7],
  ["M-18-56v112M18-56v112M-52-28h104M-52 28h104", null, "#3d2412", 4],
];
/** @type {Shape[]} */
const ROCK = [
  ["M-30 14l6-28l24-12l26 12l6 26l-24 14z", "#8d877b", "#2b2824", 4],
  ["M-24-14l22 8l28-8M-2-6l10 32", null, "#00000040", 3],
];
/** @type {Shape} */
const RIBS = ["M-44 4h88M-24-22q-10 24 0 48M-4-26q-10 28 0 56M16-22q-10 24 0 48", null, "#eee6d2", 7];

/** @type {Partial<Record<Pattern, Motif[]>>} */
const MOTIFS = {
  Beach: [{ shapes: [[circle(2), "#8a7040"]], count: 9 }],
  Meadow: [{ shapes: tuft("#5c6633"), count: 4 }],
  Forest: [{ shapes: PINE, count: 5, size: 0.95 }],
  Jungle: [
    { shapes: CANOPY, count: 4 },
    { shapes: PALM, count: 1, size: 1.1 },
  ],
  Marsh: [
    {
      shapes: [
        ["M-22 6h44M-12 14h26", null, "#4a7480", 3.5],
        ["M-8 4l-6-20M0 4v-28M8 4l6-18", null, "#3a452c", 3.5],
      ],
      count: 3,
    },
  ],
  Hills: [
    {
      shapes: [
        ["M0-18q20 4 36 30h-26q2-18-10-30z", "#8a6c3c55"],
        ["M-38 12q22-34 38-30q20 4 36 30", null, INK, 4],
      ],
      count: 3,
    },
  ],
  Mountains: [{ shapes: peak("#dccfae"), count: 2, size: 1.1 }],
  Peaks: [{ shapes: peak("#ffffff"), count: 2, size: 1.35 }],
  Dunes: [{ shapes: [["M-34 8q20-22 34-14q12 4 34 14M0-6q-6 10 6 16", null, "#96703a", 3.5]], count: 3 }],
  Snow: [{ shapes: [["M-26 4q14-12 26-4t26 0", null, "#8ea9b8", 3.5]], count: 3 }],
  Waves: [{ shapes: wave("#4c7f8c"), count: 1 }],
  Flagstones: [
    {
      shapes: [
        ["M-70-24l62-8l76 14M-8-32l6-46M-66 34l70-4l62 8M4 30l-12-62M4 30l-8 48", null, "#0000001f", 4],
      ],
      count: 0,
    },
  ],
  Grass: [
    { shapes: tuft("#ffffff26"), count: 4 },
    { shapes: tuft("#0000002b"), count: 2 },
  ],
  Dirt: [{ shapes: [[circle(4), "#00000026"]], count: 6 }],
  Water: [{ shapes: wave("#ffffff4d"), count: 2 }],
  Bushes: [
    {
      shapes: [
        [circle(26), "#355a32", "#1d331c", 4],
        [circle(8, -8, -8), "#6f9c5a"],
      ],
      count: 5,
    },
  ],
  Tree: [
    { shapes: [[circle(76, 8, 10), "#00000044"]], count: 0 },
    {
      shapes: [
        [CANOPY[0][0], "#2f5430", "#172a18", 2],
        [CANOPY[1][0], null, "#5f8f50", 2.5],
      ],
      count: 0,
      size: 2.7,
    },
  ],
  Stones: [{ shapes: ROCK, count: 5, size: 0.45 }],
  Boulders: [{ shapes: ROCK, count: 3, size: 1.45 }],
  Wall: [{ shapes: BRICKS, count: 0 }],
  CrackedWall: [{ shapes: [...BRICKS, ["M-10-66l18 36l-22 26l24 28l-12 40", null, "#0b0d14", 6]], count: 0 }],
  Pillar: [
    {
      shapes: [
        [circle(60, 8, 12), "#00000055"],
        [circle(58), "#b9b0a0", "#35302a", 6],
        [circle(40), null, "#00000033", 5],
      ],
      count: 0,
    },
  ],
  Door: [{ shapes: DOOR, count: 0 }],
  LockedDoor: [
    {
      shapes: [
        ...DOOR,
        [circle(25), "#f0be62", "#24160c", 5],
        [`${circle(8, 0, -5)}M-5 0h10v16h-10z`, "#24160c"],
      ],
      count: 0,
    },
  ],
  OpenDoor: [
    {
      shapes: [
        ["M-58-56h22v112h-22z", "#8a5630", "#24160c", 6],
        ["M-36-56a100 100 0 0 1 90 112", null, "#24160c66", 4],
      ],
      count: 0,
    },
  ],
  Carcass: [
    { shapes: [["M-54 6q10-42 58-36q52 6 50 38q-50 40-108-2z", "#7d3128", "#2b1210", 5], RIBS], count: 0 },
  ],
  Bones: [{ shapes: [RIBS], count: 0 }],
};

/** @param {Pen} pen Whether hexes are large enough for their symbols to be made out. */
export const isDetailed = (pen) => pen.getTransform().a >= MIN_DETAILED;

/** @type {Map<string, HTMLCanvasElement>} */
const stamps = new Map();
let stampSide = 0;

/**
 * @param {Pen} pen @param {KnownHex} hex
 * @param {boolean} [isCrossed] A river or a road runs through, so what is strewn keeps to the edges.
 */
export function paintSymbol(pen, { terrain, cell, middle: [x, y] }, isCrossed = false) {
  const [motifs, side] = [MOTIFS[terrain.pattern], Math.ceil(pen.getTransform().a * REACH * 2)];
  if (!motifs) return;
  if (side !== stampSide) stamps.clear();
  stampSide = side;
  const variant = Math.floor(noise(...cell) * VARIANTS);
  const key = `${terrain.pattern} ${variant} ${isCrossed}`;
  const stamp = stamps.get(key) ?? newStamp(motifs, variant, isCrossed);
  stamps.set(key, stamp);
  pen.drawImage(stamp, x - REACH, y - REACH, REACH * 2, REACH * 2);
}

/** @param {Motif[]} motifs @param {number} variant @param {boolean} isCrossed */
function newStamp(motifs, variant, isCrossed) {
  const pen = Object.assign(newPen(stampSide, stampSide), { lineCap: "round", lineJoin: "round" });
  const total = motifs.reduce((sum, it) => sum + it.count, 0);
  let strewn = 0;
  const placed = motifs.flatMap(({ shapes, count, size = 1 }) => {
    if (count === 0) return [{ shapes, size, x: 0, y: 0 }];
    return Array.from({ length: isCrossed ? Math.floor(count / 2) : count }, () => {
      const angle =
        ((strewn++ * (isCrossed ? 2 : 1) + noise(variant, strewn) * 0.5) / total + variant * 0.29) *
        2 *
        Math.PI;
      const out = isCrossed ? 68 : 30 + noise(strewn, variant) * 30;
      return {
        shapes,
        size: size * (isCrossed ? 0.8 : 1),
        x: Math.cos(angle) * out,
        y: Math.sin(angle) * out,
      };
    });
  });
  const unit = stampSide / (REACH * 200);
  for (const { shapes, size, x, y } of placed.sort((a, b) => a.y - b.y)) {
    pen.setTransform(unit * size, 0, 0, unit * size, stampSide / 2 + x * unit, stampSide / 2 + y * unit);
    for (const [path, fillStyle, strokeStyle, lineWidth] of shapes) {
      if (fillStyle) Object.assign(pen, { fillStyle }).fill(new Path2D(path));
      if (strokeStyle) Object.assign(pen, { strokeStyle, lineWidth }).stroke(new Path2D(path));
    }
  }
  return pen.canvas;
}
