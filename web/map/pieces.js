// What stands on the ground, drawn in pixels so that it is sharp at any zoom: places, routes,
// tokens, notes and pings.

/** @import { Cell, MapData, PartyData, SeenData, TokenData } from "../protocol" */
/** @import { Camera } from "./camera.js" */
/** @import { Pen } from "./ground.js" */
/** @import { Point } from "./hex.js" */
import { isPicture, outline, tokenArt } from "../art.js";
import { band, game, hero, isTv, ordersAll, party, state, view } from "../state.js";
import { clamp } from "./camera.js";
import { PAPER, RED_INK } from "./chart.js";
import { VOID } from "./floor.js";
import { addHexagon, between, centre, distance, gap, isSame } from "./hex.js";
import { INK } from "./symbols.js";

export const PING_MS = 4000;
const STEP_MS = 300;
const [GOLD, SKY, BAD, GOOD, TEXT] = ["#f0be62", "#7abef5", "#f07868", "#78d0aa", "#e8e3d6"];
const BLUE_INK = "#1854a0";
const SERIF = getComputedStyle(document.documentElement).getPropertyValue("--serif");
/** The ring and the ground of each disposition's disc. */
const DISCS = { Friendly: [SKY, "#1d3a5a"], Neutral: ["#d6d0b4", "#3a3a36"], Hostile: [BAD, "#4d1d1c"] };

/** @type {Map<string, { from: Point, to: Point, since: number }>} Where each token is walking. */
let walks = new Map();

/** One frame's painting. */
class Painter {
  isAnimated = false;
  /** @type {typeof walks} */
  walks = new Map();
  /** @type {{ at: Point, reach: Point }[]} Where discs and names are. */
  taken = [];

  /** @param {Pen} pen @param {MapData} map @param {Camera} camera @param {number} now */
  constructor(pen, map, camera, now) {
    this.pen = Object.assign(pen, {
      lineCap: "round",
      lineJoin: "round",
      textAlign: "center",
      textBaseline: "middle",
    });
    this.map = map;
    this.camera = camera;
    this.now = now;
    this.size = camera.scale;
  }

  /** @param {Cell} cell */
  at(cell) {
    return this.camera.toScreen(centre(this.map, cell));
  }

  /** @param {string} who @param {Cell} cell Where they are on their way to it. */
  walking(who, cell) {
    const [key, to] = [`${this.map.name} ${who}`, centre(this.map, cell)];
    const placeOn = (/** @type {{ from: Point, to: Point, since: number }} */ it) =>
      between(it.from, it.to, clamp((this.now - it.since) / STEP_MS, 0, 1));
    let walk = walks.get(key) ?? { from: to, to, since: -STEP_MS };
    if (gap(walk.to, to) > 0) walk = { from: placeOn(walk), to, since: this.now };
    this.walks.set(key, walk);
    this.isAnimated ||= this.now - walk.since < STEP_MS;
    return this.camera.toScreen(placeOn(walk));
  }

  /** @param {string} strokeStyle @param {number} lineWidth @param {number[]} [dashes] */
  stroke(strokeStyle, lineWidth, dashes = []) {
    this.pen.setLineDash(dashes);
    Object.assign(this.pen, { strokeStyle, lineWidth }).stroke();
    this.pen.setLineDash([]);
  }

  /** @param {Point} at @param {number} radius @param {string | null} fillStyle */
  circle(at, radius, fillStyle) {
    this.pen.beginPath();
    this.pen.arc(...at, radius, 0, 2 * Math.PI);
    if (fillStyle) Object.assign(this.pen, { fillStyle }).fill();
  }

  /** @param {Cell[]} cells @param {string} colour @param {number} width @param {number[]} [dashes] */
  line(cells, colour, width, dashes) {
    this.pen.beginPath();
    cells.forEach((cell) => this.pen.lineTo(...this.at(cell)));
    this.stroke(this.map.overland ? `${PAPER}bb` : `${VOID}99`, width + 3, dashes);
    this.stroke(colour, width, dashes);
  }

  /** @param {Cell} cell @param {string} colour @param {number[]} [dashes] */
  ring(cell, colour, dashes) {
    this.pen.beginPath();
    addHexagon(this.pen, this.map, this.at(cell), this.size * 0.92);
    this.stroke(`${VOID}aa`, 5, dashes);
    this.stroke(colour, 2.5, dashes);
  }

  /** A picture, an icon, or failing those a letter.
   * @param {string | null} image @param {Point} at @param {number} radius @param {string} fillStyle */
  emblem(image, [x, y], radius, fillStyle, letter = "") {
    const { pen } = this;
    const [art, path] =
      image && isPicture(image) ? [tokenArt(image), ""] : [undefined, image && outline(`!${image}`)];
    pen.save();
    pen.fillStyle = fillStyle;
    if (art) {
      this.circle([x, y], radius, null);
      pen.clip();
      pen.drawImage(art, x - radius, y - radius, radius * 2, radius * 2);
    } else if (path) {
      pen.transform((radius * 1.4) / 256, 0, 0, (radius * 1.4) / 256, x - radius * 0.7, y - radius * 0.7);
      pen.fill(new Path2D(path));
    } else {
      Object.assign(pen, { font: `600 ${radius * 1.25}px system-ui` }).fillText(letter, x, y + radius * 0.08);
    }
    pen.restore();
  }

  /**
   * Writes at the first of the places where it would cover no token and no other name.
   * @param {string} text @param {Point[]} places @param {string} font @param {string} colour @param {string} halo
   */
  letter(text, places, font, colour, halo) {
    const { pen } = this;
    const reach = /** @type {Point} */ ([
      Object.assign(pen, { font }).measureText(text).width / 2,
      this.textSize / 2,
    ]);
    /** @param {Point} place */
    const isFree = (place) =>
      this.taken.every((it) =>
        [0, 1].some((axis) => Math.abs(it.at[axis] - place[axis]) >= it.reach[axis] + reach[axis]),
      );
    const at = places.find(isFree);
    if (!at) return;
    this.taken.push({ at, reach });
    Object.assign(pen, { strokeStyle: halo, lineWidth: 4 }).strokeText(text, ...at);
    Object.assign(pen, { fillStyle: colour }).fillText(text, ...at);
  }

  /** @param {Point} at @param {number} radius @returns {Point[]} For a name under a disc, and over it. */
  around([x, y], radius) {
    return [1, -1].map((side) => [x, y + side * (radius + this.textSize * 0.7)]);
  }

  /** @param {Point} at @param {number} radius No name is written over it. */
  reserve(at, radius) {
    this.taken.push({ at, reach: [radius * 0.7, radius * 0.7] });
  }

  get textSize() {
    return clamp(this.size * 0.46, 11, isTv() ? 24 : 16);
  }

  places() {
    const radius = clamp(this.size * 0.5, 7, 30);
    for (const light of this.map.lights) {
      this.circle(this.at(light.at), this.size * 0.5, "#3a281e");
      this.emblem("fire", this.at(light.at), this.size * 0.55, GOLD);
    }
    for (const { at, icon } of this.map.marks.filter((it) => it.icon)) {
      this.reserve(this.at(at), radius);
      this.circle(this.at(at), radius, PAPER);
      this.stroke(RED_INK, 2);
      this.emblem(icon, this.at(at), radius * 0.9, INK, "•");
    }
  }

  names() {
    const [ink, halo] = this.map.overland ? [RED_INK, `${PAPER}dd`] : [GOLD, `${VOID}dd`];
    for (const { at, name, icon } of [...this.map.marks].sort((a, b) => Number(!a.icon) - Number(!b.icon))) {
      const [x, y] = this.at(at);
      if (icon)
        this.letter(
          name,
          this.around([x, y], this.size * 0.58).reverse(),
          `600 ${this.textSize + 1}px ${SERIF}`,
          ink,
          halo,
        );
      else
        this.letter(
          name,
          [[x, y], ...this.around([x, y], this.size * 0.58)],
          `italic ${this.textSize + 2}px ${SERIF}`,
          this.map.overland ? INK : TEXT,
          halo,
        );
    }
  }

  /** The player's that are on this map, with the one that is shown last so that it is on top. */
  get parties() {
    const here = view().parties.filter((it) => it.map === this.map.name);
    return here.sort((a, b) => Number(a === party()) - Number(b === party()));
  }

  routes() {
    const [journey, own] = [party(), hero()];
    for (const { believed, route } of this.parties.filter((it) => it !== journey && it.route.length > 0))
      this.line([believed, ...route], `${BLUE_INK}99`, 2, [6, 8]);
    if (journey?.map === this.map.name) {
      this.line(journey.trail, INK, 3, [0, 8]);
      if (journey.truth) this.line(journey.truth.trail, RED_INK, 2);
      if (journey.route.length > 0) this.line([journey.believed, ...journey.route], BLUE_INK, 3, [10, 8]);
      for (const { route, by } of game().table.proposals.filter((it) => it.route.length > 0)) {
        const goal = route[route.length - 1];
        const start = this.parties.findLast((it) => distance(this.map, it.believed, route[0]) <= 1);
        this.line(start ? [start.believed, ...route] : route, BLUE_INK, 3.5, [1, 8]);
        this.ring(goal, SKY);
        this.letter(
          by,
          this.around(this.at(goal), this.size * 0.9),
          `600 ${this.textSize + 1}px system-ui`,
          BLUE_INK,
          PAPER,
        );
      }
    }
    for (const { at, seen } of this.map.tokens) {
      const order = seen?.order;
      const foe =
        order?.kind === "attack" && this.map.tokens.find((it) => it.seen && it.seen.handle === order.target);
      if (order?.kind === "go") this.ring(order.to, SKY, [5, 6]);
      if (foe) this.line([at, foe.at], BAD, 2, [3, 7]);
    }
    if (!state.target) return;
    const from = journey?.map === this.map.name && !journey.visit ? (own?.at ?? journey.believed) : own?.at;
    if (from && state.way.length > 0)
      this.line([from, ...state.way], this.map.overland ? BLUE_INK : GOLD, 3.5);
    [...state.target.via, state.target.at].forEach((cell) => this.ring(cell, GOLD));
  }

  tokens() {
    const { parties } = this;
    const isInParty = (/** @type {TokenData} */ it) =>
      parties.some(({ believed }) => isSame(believed, it.at)) && it.seen?.disposition === "Friendly";
    const tokens = this.map.tokens
      .filter((it) => !isInParty(it))
      .sort((a, b) => Number(!a.seen?.down) - Number(!b.seen?.down));
    const placed = tokens.map((token) => {
      const together = token.seen?.down
        ? [token]
        : tokens.filter((it) => isSame(it.at, token.at) && !it.seen?.down);
      const [x, y] =
        token.seen && !isTv() ? this.walking(String(token.seen.handle), token.at) : this.at(token.at);
      const [angle, out] = [
        (together.indexOf(token) / together.length) * 2 * Math.PI,
        together.length > 1 ? this.size * 0.4 : 0,
      ];
      const radius = Math.max(this.size * (together.length > 1 ? 0.5 : 0.72), 5);
      return {
        token,
        radius,
        at: /** @type {Point} */ ([x + Math.cos(angle) * out, y + Math.sin(angle) * out]),
      };
    });
    placed.forEach(({ token, at, radius }) =>
      token.seen ? this.disc(token, token.seen, at, radius) : this.marker(token, at, radius),
    );
    this.banners(parties);
    placed.filter((it) => !it.token.seen?.down).forEach((it) => this.reserve(it.at, it.radius));
    for (const { token, at, radius } of placed.reverse()) {
      const { seen } = token;
      const name =
        seen &&
        (!seen.down || seen.disposition === "Friendly") &&
        this.size >= 11 &&
        seen.name + (seen.elevation > 0 ? ` ↑${seen.elevation}` : "");
      if (name) this.letter(name, this.around(at, radius), `500 ${this.textSize}px system-ui`, TEXT, VOID);
    }
  }

  /** A foe's ring has spikes and a stranger's is broken, so that colour is not all that tells them apart.
   * @param {TokenData} token @param {SeenData} seen @param {Point} at @param {number} radius */
  disc({ image }, seen, [x, y], radius) {
    const { pen } = this;
    const [rim, ground] = DISCS[seen.disposition];
    pen.globalAlpha = seen.down ? 0.55 : 1;
    if (seen.own && !seen.down && (ordersAll() ? band() : [hero()]).some((it) => it?.name === seen.name)) {
      this.circle([x, y], radius + 3.5, GOLD);
    }
    if (seen.disposition === "Hostile" && !seen.down) {
      pen.beginPath();
      for (let step = 0; step < 20; step++) {
        const [angle, out] = [(step * Math.PI) / 10, radius * (step % 2 ? 1.05 : 1.3) + 1.5];
        pen.lineTo(x + Math.cos(angle) * out, y + Math.sin(angle) * out);
      }
      Object.assign(pen, { fillStyle: rim }).fill();
    }
    this.circle([x, y], radius + 1.5, VOID);
    this.circle([x, y], radius - 1, ground);
    this.stroke(rim, Math.max(radius * 0.14, 1.5), seen.disposition === "Neutral" ? [3, 5] : []);
    this.emblem(seen.down ? "skull" : image, [x, y], radius * 0.86, TEXT, [...seen.name][0]);
    pen.globalAlpha = 1;
    if (seen.down) return;
    if (seen.health !== null && seen.health < 100) {
      Object.assign(pen, { fillStyle: VOID }).fillRect(x - radius - 1, y + radius - 4, radius * 2 + 2, 6);
      pen.fillStyle = seen.health < 34 ? BAD : seen.health < 67 ? GOLD : GOOD;
      pen.fillRect(x - radius, y + radius - 3, (radius * seen.health) / 50, 4);
    }
    const badges = [...(seen.mood === "chasing" ? ["warning"] : []), ...seen.badges.map((it) => it.image)];
    badges.slice(0, 3).forEach((badge, place) => {
      const at = /** @type {Point} */ ([
        x + Math.cos(place * 0.85 - 0.9) * radius,
        y + Math.sin(place * 0.85 - 0.9) * radius,
      ]);
      this.circle(at, radius * 0.4, VOID);
      this.emblem(badge ?? "sparkle", at, radius * 0.4, GOLD);
    });
  }

  /** @param {TokenData} token Is only sensed. @param {Point} at @param {number} radius */
  marker({ image }, at, radius) {
    this.circle(at, radius, `${VOID}bb`);
    this.stroke(GOLD, 2.5, [0, 6]);
    this.emblem(image, at, radius * 0.8, GOLD, "?");
  }

  /** @param {PartyData[]} parties Those in one hex stand side by side. */
  banners(parties) {
    const isOneOfSeveral = view().parties.length > 1;
    const placed = parties.map((journey) => {
      const together = view().parties.filter(
        (it) => parties.includes(it) && isSame(it.believed, journey.believed),
      );
      const radius = clamp(this.size * (together.length > 1 ? 0.44 : 0.58), 9, 34);
      const [x, y] = this.walking(`party ${journey.name}`, journey.believed);
      const aside = (together.indexOf(journey) - (together.length - 1) / 2) * radius * 2;
      const at = /** @type {Point} */ ([x + aside, y]);
      this.banner(journey, at, radius, isOneOfSeveral && !isTv() && journey === party());
      return { name: journey.name, places: this.around(at, radius + 4) };
    });
    for (const { name, places } of isOneOfSeveral ? placed.reverse() : [])
      this.letter(name, places, `600 ${this.textSize}px system-ui`, BLUE_INK, PAPER);
  }

  /** @param {PartyData} journey @param {Point} at @param {number} radius @param {boolean} isChosen */
  banner({ lost, mode, marching }, at, radius, isChosen) {
    const isInCamp = mode !== "halted" && !marching;
    this.reserve(at, radius);
    this.circle(at, radius + (isChosen ? 5 : 3), isChosen ? GOLD : PAPER);
    if (isChosen) this.stroke(INK, 1);
    this.circle(at, radius, DISCS.Friendly[1]);
    this.stroke(lost ? BAD : SKY, 2.5, lost ? [3, 5] : []);
    this.emblem(lost ? "question-mark" : isInCamp ? "tent" : "users-three", at, radius * 0.95, TEXT);
  }

  pins() {
    const radius = clamp(this.size * 0.36, 7, 16);
    for (const { at, shared } of this.map.pins) {
      const [x, y] = this.at(at);
      const corner = /** @type {Point} */ ([x + this.size * (shared ? -0.55 : 0.55), y + this.size * 0.45]);
      this.circle(corner, radius, `${VOID}dd`);
      this.emblem(shared ? "push-pin" : "lock-simple", corner, radius, shared ? SKY : GOLD);
    }
  }

  pings() {
    for (const { at, by, since } of state.pings.filter(
      (it) => it.map === this.map.name && this.now - it.since < PING_MS,
    )) {
      const [x, y] = this.at(at);
      this.circle([x, y], Math.max(this.size, 14) * (0.5 + (Math.abs(this.now - since) % 1000) / 1000), null);
      this.stroke(`${VOID}99`, 7);
      this.stroke(GOLD, 3.5);
      this.taken = [];
      this.letter(by, [[x, y - this.size * 1.8]], `600 ${this.textSize + 2}px system-ui`, GOLD, VOID);
      this.isAnimated = true;
    }
  }
}

/** @param {Pen} pen @param {MapData} map @param {Camera} camera @param {number} now Says whether anything is moving. */
export function paintPieces(pen, map, camera, now) {
  const painter = new Painter(pen, map, camera, now);
  painter.routes();
  painter.places();
  painter.tokens();
  painter.pins();
  painter.names();
  painter.pings();
  walks = painter.walks;
  return painter.isAnimated;
}
