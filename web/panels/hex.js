// The card of the hex that has been tapped: what is known of it, and what can be done there.

/** @import { Cell, MapData, Options, SheetData, TokenData } from "../protocol" */
/** @import { Target } from "../state.js" */
import { ask, doAt, give, order, ordered, walk, word } from "../actions.js";
import { icon } from "../art.js";
import { byId, counted, h, sentence } from "../dom.js";
import { knownHex } from "../map/ground.js";
import { distance, hexName, isSame } from "../map/hex.js";
import { hero, isFoe, isTv, ordersAll, party, state, travelsOn, update, view } from "../state.js";
import { noteForm, noteLine } from "./notes.js";
import { routePlanner } from "./route.js";
import { button, buttons, iconButton, mainButton, offerButton, prose } from "./widgets.js";

const LIGHTS = new Map([
  ["b", "bright light"],
  ["d", "dim light"],
  ["k", "dark"],
  ["m", "magical darkness"],
  [".", "remembered"],
]);

/** A second tap presses the card's main button. @param {MapData} map @param {Cell} at */
export function tapHex(map, at) {
  if (isTv()) return;
  const { target } = state;
  const own = !map.overland && map.tokens.find((it) => it.seen?.own && isSame(it.at, at))?.seen;
  if (target && isSame(target.at, at)) {
    const main = byId("dock").querySelector('[data-key="hex"] [data-second-tap]');
    if (main instanceof HTMLElement) main.click();
  } else if (own && (ordersAll() || own.name !== hero()?.name)) {
    update({ hero: own.name, together: false, target: null });
  } else {
    update({
      target: { at, via: target?.addsWaypoint ? [...target.via, target.at] : [], pace: target?.pace },
    });
  }
}

/** @param {MapData} map @param {Target} target */
export function hexCard(map, target) {
  const { at } = target;
  const [hex, own, key] = [knownHex(map, at), hero(), String(at)];
  const [marks, tokens, pins] = [
    map.marks.filter((it) => isSame(it.at, at)),
    map.tokens.filter((it) => isSame(it.at, at)),
    map.pins.filter((it) => isSame(it.at, at)),
  ];
  const ground =
    hex?.terrain.name ?? (map.murk.some((it) => isSame(it, at)) ? "impenetrable darkness" : "unexplored");
  const facts = [
    hexName(map, at),
    ...view()
      .parties.filter((it) => it !== party() && it.map === map.name && isSame(it.believed, at))
      .map((it) => it.name),
    marks.length > 0 && ground,
    map.ground.rivers[key] && "river",
    map.ground.roads[key] && "road",
    ...(map.ground.zones[key] ?? []).filter((it) => it !== ground),
    hex && !map.overland && LIGHTS.get(hex.light),
  ];
  const canAct = own?.map === map.name && (travelsOn(map) || !own.down);
  return h(
    "div.card",
    { "data-key": "hex", role: "group", "aria-label": "The chosen hex" },
    h(
      "div.row",
      {},
      h(
        "div.grow",
        {},
        h("h2", {}, sentence(marks.at(0)?.name ?? ground)),
        h("small", {}, facts.filter(Boolean).join(" · ")),
      ),
      button("Ping", "broadcast", () => give(`ping on ${word(map.name)} ${at}`), { class: "ping" }),
      iconButton("Pin a note", "push-pin", () => update({ target: { ...target, isWritingNote: true } })),
      iconButton("Close", "x", () => update({ target: null }), { class: "quiet" }),
    ),
    target.isWritingNote
      ? noteForm(map, at)
      : [
          ...(travelsOn(map) ? [] : tokens.map(tokenLine)),
          ...map.found.filter((it) => isSame(it.at, at)).map((it) => h("div.found", {}, prose(it.text))),
          ...pins.map(noteLine),
          ...(!canAct ? [] : travelsOn(map) ? routePlanner(target) : deeds(map, own, at, tokens)),
        ],
  );
}

/** @param {TokenData} token */
function tokenLine({ seen, image }) {
  if (!seen) return h("p.reason", {}, icon(image, "question"), "Something is sensed here.");
  const { health } = seen;
  const wounds = seen.down
    ? "fallen"
    : health === null || health === 100
      ? ""
      : health < 34
        ? "badly hurt"
        : "hurt";
  const facts = [
    seen.disposition.toLowerCase(),
    wounds,
    seen.mood !== "calm" && !seen.down && seen.mood.replace("_", " "),
    seen.elevation > 0 && `${seen.elevation} ft up`,
    ...seen.badges.map((it) => it.name.toLowerCase()),
  ];
  return h(
    "p.reason",
    {},
    icon(image, "user"),
    h("span", {}, h("b", {}, seen.name), h("span.faint", {}, ` ${facts.filter(Boolean).join(", ")}`)),
  );
}

/** @param {MapData} map @param {SheetData} own @param {Cell} at @param {TokenData[]} tokens */
function deeds(map, own, at, tokens) {
  const reply = ask(`options ${word(own.name)} ${at}`);
  if (!reply?.ok)
    return [h("p.faint", {}, reply ? `${sentence(reply.error ?? "")}.` : "Looking for the way…")];
  const { way, way_beside, offers } = /** @type {Options & typeof reply} */ (reply);
  const [secondTap, isTaken] = [{ "data-second-tap": true }, tokens.some((it) => !it.seen?.down)];
  const door = !way && offers.find((it) => it.activity === null && !it.refusal);
  let main;
  if (tokens.some(isFoe)) {
    main = mainButton("Attack", "sword", () => order(`attack ${ordered()} ${at}`), secondTap);
  } else if (way && way.path.length > 0 && !isTaken) {
    const cost = [way.distance, way.turns !== null && counted(way.turns, "turn")].filter(Boolean).join(", ");
    main = mainButton(`Go: ${cost}`, "footprints", () => walk(own, at, way), secondTap);
    state.way = way.path;
  } else if (door) {
    main = mainButton(door.label, door.image, () => doAt(own, at, door, way_beside), secondTap);
    state.way = door.too_far ? (way_beside?.path ?? []) : [];
  }
  return [
    main
      ? buttons(main)
      : !isTaken &&
        !way_beside &&
        distance(map, own.at, at) > 1 &&
        h("p.faint", {}, `${own.name} knows no way there.`),
    ...offers
      .filter((it) => it !== door)
      .map((offer) => offerButton(offer, () => doAt(own, at, offer, way_beside))),
  ];
}
