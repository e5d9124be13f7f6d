// The notes that are pinned on the player's maps, and the form that writes one.

/** @import { Cell, MapData, PinData } from "../protocol" */
import { give, word } from "../actions.js";
import { icon } from "../art.js";
import { h, typedIn } from "../dom.js";
import { hexName, isSame } from "../map/hex.js";
import { update, view } from "../state.js";
import { button, buttons, empty, iconButton } from "./widgets.js";

const MAX_LENGTH = 500;

/** @param {PinData} pin */
const byline = ({ by, shared }) =>
  by !== view().seat ? `From ${by ?? "the GM"}` : shared ? "For the party" : "For you and the GM";

/** @param {PinData} pin */
export const noteLine = (pin) =>
  h(
    "p.reason",
    {},
    icon(pin.shared ? "push-pin" : "lock-simple"),
    h("span", {}, pin.text, h("small", {}, ` (${byline(pin)})`)),
  );

/** @param {MapData} map @param {Cell} at */
export function noteForm(map, at) {
  const own = map.pins.find((it) => isSame(it.at, at) && it.by === view().seat);
  const pin = (/** @type {string} */ readers) => async () => {
    if (await give(`pin ${readers} on ${word(map.name)} ${at} ${word(typedIn("note"))}`))
      update({ target: null });
  };
  return [
    h(
      "label.field",
      { "data-key": `note ${at}` },
      "Your note",
      h("textarea", { id: "note", rows: 3, maxlength: MAX_LENGTH }, own?.text),
    ),
    buttons(
      button("Keep to myself", "lock-simple", pin("private")),
      button("Tell the party", "push-pin", pin("party")),
    ),
  ];
}

export function notesPanel() {
  /** @param {MapData} map @param {PinData} pin */
  const card = (map, pin) => {
    const place = map.marks.find((it) => isSame(it.at, pin.at))?.name ?? hexName(map, pin.at);
    return h(
      "div.card",
      {},
      h(
        "div.row",
        {},
        h("div.grow", {}, h("h2.clip", {}, place), h("small", {}, byline(pin))),
        button("Show", "map-pin", () =>
          update({ tab: "map", otherMap: map.name, target: { at: pin.at, via: [] } }),
        ),
        pin.by === view().seat &&
          iconButton("Take the note off", "trash", () => give(`unpin on ${word(map.name)} ${pin.at}`)),
      ),
      h("p", {}, pin.text),
    );
  };
  const cards = view()
    .maps.flatMap((map) => map.pins.map((pin) => card(map, pin)))
    .reverse();
  return cards.length > 0
    ? cards
    : [empty("push-pin", "No notes yet. Tap a hex on the map, and then the pin.")];
}
