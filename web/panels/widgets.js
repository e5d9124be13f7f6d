// The small parts that the panels are made of.

/** @import { HitPoints, OfferData, Paragraph } from "../protocol" */
/** @import { Child, Props } from "../dom.js" */
import { icon } from "../art.js";
import { h, sentence } from "../dom.js";

/** @param {Paragraph[]} paragraphs */
export const prose = (paragraphs) =>
  paragraphs.map(({ bullet, spans }) =>
    h(
      bullet ? "p.prose.item" : "p.prose",
      {},
      bullet && h("span.bullet", {}, bullet),
      spans.map(({ text, bold, italic }) => h(bold ? "b" : italic ? "i" : "span", {}, text)),
    ),
  );

/** @param {string} label @param {string | null} image @param {() => unknown} onclick @param {Props} [props] */
export const button = (label, image, onclick, props = {}) =>
  h("button", { type: "button", "data-key": label, onclick, ...props }, image && icon(image), label);

/** @param {string} label @param {string | null} image @param {() => unknown} onclick @param {Props} [props] */
export const mainButton = (label, image, onclick, props = {}) =>
  button(label, image, onclick, { class: "main", ...props });

/** @param {string} label @param {string} image @param {() => unknown} onclick @param {Props} [props] */
export const iconButton = (label, image, onclick, props = {}) =>
  h("button", { type: "button", "aria-label": label, title: label, onclick, ...props }, icon(image));

/** @param {...(Child | Child[])} children */
export const buttons = (...children) => h("div.buttons", {}, ...children);

/**
 * A row of buttons of which one is on.
 * @template {string} T
 * @param {[value: T, label: string][]} all @param {T | undefined} chosen @param {(value: T) => unknown} choose
 */
export const choice = (all, chosen, choose) =>
  buttons(
    all.map(([value, label]) =>
      button(label, null, () => choose(value), { "aria-pressed": value === chosen }),
    ),
  );

/**
 * @param {string} label @param {[value: string, label: string][]} all
 * @param {string | undefined} chosen @param {(value: string) => unknown} choose
 */
export function select(label, all, chosen, choose) {
  const onchange = (/** @type {Event} */ event) => {
    const list = /** @type {HTMLSelectElement} */ (event.currentTarget);
    choose(list.value);
    // It then shows what the game has, which may not be what was asked for.
    list.blur();
  };
  const options = all.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("label.field", {}, label, h("select", { onchange }, options));
}

/** @param {string} title @param {...(Child | Child[])} children */
export const section = (title, ...children) =>
  h("div.card", { "data-key": title }, h("h3", {}, title), ...children);

/** @param {string} image @param {string} text */
export const empty = (image, text) => h("p.empty", {}, icon(image), text);

/** @param {([figure: string | number, of: string] | false)[]} all */
export const figures = (all) =>
  h(
    "div.figures",
    {},
    all
      .filter((it) => it !== false)
      .map(([figure, of]) => h("div", {}, h("b", {}, String(figure)), h("small", {}, of))),
  );

/** @param {HitPoints} points */
export function healthBar({ left, most }) {
  const share = left / Math.max(most, 1);
  const colour = share < 0.34 ? "bad" : share < 0.67 ? "gold" : "";
  return h(`progress.${colour}`, { value: share, "aria-label": `${left} of ${most} hit points` });
}

/** @param {OfferData} offer @param {() => unknown} onclick */
export const offerButton = ({ label, image, takes, refusal }, onclick) =>
  h(
    "button.offer",
    { type: "button", "data-key": label, onclick, disabled: refusal !== null },
    icon(image),
    h("span.grow", {}, label, refusal && h("small", {}, sentence(refusal))),
    h("small", {}, takes),
  );
