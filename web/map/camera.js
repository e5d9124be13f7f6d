// Which part of the map is on the screen, and the fingers, mouse and wheel that move it.

/** @import { Box, Point } from "./hex.js" */
import { between, gap } from "./hex.js";

const [MIN_SCALE, MAX_SCALE] = [5, 90];
/** A finger that moves further than this, in pixels, is not tapping. */
const TAP_SLACK = 9;
const GLIDE_MS = 350;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  /** @type {Point} Where the map's origin is, in pixels. */
  origin = [0, 0];
  /** Pixels to a map unit. */
  scale = 24;
  /** A finger is on the map. */
  isHeld = false;
  /** @type {{ from: Point, to: Point, since: number } | null} */
  #glide = null;

  /** @param {Point} point @returns {Point} */
  toScreen([x, y]) {
    return [this.origin[0] + x * this.scale, this.origin[1] + y * this.scale];
  }

  /** @param {Point} point @returns {Point} */
  toMap([x, y]) {
    return [(x - this.origin[0]) / this.scale, (y - this.origin[1]) / this.scale];
  }

  /** @param {Point} point On the map. @param {Point} to On the screen. */
  #put([x, y], to) {
    this.origin = [to[0] - x * this.scale, to[1] - y * this.scale];
  }

  /** @param {Box} box On the map. @param {Box} frame On the screen. @param {[number, number]} scales */
  fit(box, frame, scales) {
    const fitting = Math.min(
      (frame.right - frame.left) / (box.right - box.left),
      (frame.bottom - frame.top) / (box.bottom - box.top),
    );
    [this.scale, this.#glide] = [clamp(fitting, ...scales), null];
    const middle = (/** @type {Box} */ it) => between([it.left, it.top], [it.right, it.bottom]);
    this.#put(middle(box), middle(frame));
  }

  /** @param {Point} point Is brought `margin` hexes inside the frame, if it is not there. @param {Box} frame */
  reveal(point, frame, margin = 1.5) {
    const to = this.#glide?.to ?? this.origin;
    const [x, y] = [to[0] + point[0] * this.scale, to[1] + point[1] * this.scale];
    const room = Math.min(
      margin * this.scale,
      (frame.right - frame.left) / 2,
      (frame.bottom - frame.top) / 2,
    );
    const [dx, dy] = [
      clamp(x, frame.left + room, frame.right - room) - x,
      clamp(y, frame.top + room, frame.bottom - room) - y,
    ];
    if ((dx || dy) && !this.isHeld)
      this.#glide = { from: this.origin, to: [to[0] + dx, to[1] + dy], since: performance.now() };
  }

  /** @param {number} now Says whether it has further to go. */
  advance(now) {
    if (!this.#glide) return false;
    const share = clamp((now - this.#glide.since) / GLIDE_MS, 0, 1);
    this.origin = between(this.#glide.from, this.#glide.to, 1 - (1 - share) ** 3);
    if (share === 1) this.#glide = null;
    return true;
  }

  /** @param {Box} box The map's. Some of it stays in the frame. @param {Box} frame */
  keepIn(box, frame) {
    const middle = between([frame.left, frame.top], [frame.right, frame.bottom]);
    const [x, y] = this.toMap(middle);
    this.#put([clamp(x, box.left, box.right), clamp(y, box.top, box.bottom)], middle);
  }

  /** @param {Point} from @param {Point} to @param {number} factor */
  #drag(from, to, factor) {
    const held = this.toMap(from);
    [this.scale, this.#glide] = [clamp(this.scale * factor, MIN_SCALE, MAX_SCALE), null];
    this.#put(held, to);
  }

  /** @param {HTMLElement} canvas @param {() => void} onMove @param {(point: Point) => void} onTap */
  listen(canvas, onMove, onTap) {
    /** @type {Map<number, Point>} */
    const fingers = new Map();
    /** @type {Point | null} Where the one finger came down, for as long as this may be a tap. */
    let tap = null;
    const placeOf = (/** @type {MouseEvent} */ event) =>
      /** @type {Point} */ ([event.offsetX, event.offsetY]);
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, placeOf(event));
      tap = fingers.size === 1 ? placeOf(event) : null;
      this.isHeld = true;
    });
    canvas.addEventListener("pointermove", (event) => {
      const [from, to] = [fingers.get(event.pointerId), placeOf(event)];
      if (!from || (tap && gap(tap, to) < TAP_SLACK)) return;
      const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
      if (other)
        this.#drag(between(from, other), between(to, other), gap(to, other) / Math.max(gap(from, other), 1));
      else this.#drag(from, to, 1);
      fingers.set(event.pointerId, to);
      tap = null;
      onMove();
    });
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      canvas.addEventListener(type, (event) => {
        fingers.delete(event.pointerId);
        this.isHeld = fingers.size > 0;
        onMove();
      });
    }
    // On the click, and not as the finger lifts, or the click would land on the card that has opened.
    canvas.addEventListener("click", () => tap && onTap(this.toMap(tap)));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#drag(
        placeOf(event),
        placeOf(event),
        2 ** clamp(-event.deltaY / (event.ctrlKey ? 100 : 400), -0.5, 0.5),
      );
      onMove();
    });
  }
}
