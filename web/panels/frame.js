// What stands around the map: the clock, the player's tokens, the tabs, and word of the connection.

/** @import { SheetData } from "../protocol" */
/** @import { Tab } from "../state.js" */
import { icon } from "../art.js";
import { h, sentence } from "../dom.js";
import { recentre } from "../map/board.js";
import {
  band,
  game,
  hero,
  isTv,
  ordersAll,
  party,
  partyOf,
  shownMap,
  state,
  update,
  view,
} from "../state.js";
import { heroPanel } from "./hero.js";
import { notesPanel } from "./notes.js";
import { goals, partyPanel } from "./party.js";
import { storyPanel, storySoFar } from "./story.js";
import { healthBar, iconButton } from "./widgets.js";

/** Supplies for fewer days than this are marked. */
const FEW_DAYS = 3;
const SKIES = { Bright: "sun", Dim: "sun-horizon", Dark: "moon-stars", MagicalDark: "moon-stars" };
const wide = matchMedia("(min-width: 820px) and (min-height: 501px)");
wide.addEventListener("change", () => update());

/** @type {[Tab, label: string, image: string][]} */
const TABS = [
  ["map", "Map", "map-trifold"],
  ["hero", "Hero", "user"],
  ["party", "Party", "users-three"],
  ["story", "Story", "scroll"],
  ["notes", "Notes", "push-pin"],
];

/** A wide screen has the map beside whichever is open. */
const openTab = () => (wide.matches && state.tab === "map" ? "hero" : state.tab);

export function cover() {
  const { lost } = state;
  if (state.game) return [];
  if (lost?.isFinal)
    return [h("h1", {}, "This link does not work"), h("p", {}, "Ask the GM to show you your code again.")];
  const trouble =
    lost &&
    h(
      "p.faint",
      {},
      lost.reason ? `${sentence(lost.reason)}.` : "It does not answer. Are you on the GM's network?",
    );
  return [h("h1", {}, "Hexwatch"), h("p", {}, "Joining the game…"), trouble];
}

export function header() {
  const [{ day, time, date, almanac, daylight, seat, whose }, journey] = [view(), party()];
  /** @param {string} image @param {string} name @param {number} days */
  const stock = (image, name, days) =>
    h(
      days < FEW_DAYS ? "span.bad" : "span",
      { role: "img", "aria-label": `${name} for ${days} days` },
      icon(image),
      ` ${days} d${days < FEW_DAYS ? "!" : ""}`,
    );
  const supplies = !journey?.visit && journey?.supplies;
  const lost = state.lost && `${sentence(state.lost.reason || "no connection")}. Trying again…`;
  const banner = lost || (game().table.paused && "The GM has paused the game.");
  return [
    h(
      "div",
      {},
      h("span.gold", {}, icon(SKIES[daylight]), ` Day ${day}, ${time}`),
      journey?.weather &&
        journey.weather.icon !== SKIES.Bright &&
        h("span", { role: "img", "aria-label": journey.weather.label }, icon(journey.weather.icon)),
      h("span.grow.clip.faint", {}, seat ?? whose),
      supplies && [stock("bread", "Food", supplies.food_days), stock("drop", "Water", supplies.water_days)],
    ),
    (date || almanac) && h("div.date", {}, h("span", {}, date), h("span.clip.faint", {}, almanac)),
    banner && h("div.banner", { role: "alert" }, icon(lost ? "wifi-slash" : "pause"), banner),
  ];
}

/** @param {SheetData} sheet */
function chip({ name, image, down, hit_points }) {
  const onclick = () => update({ hero: name, together: false, otherMap: null });
  return h(
    "button.chip",
    { type: "button", "aria-label": name, "aria-pressed": !ordersAll() && name === hero()?.name, onclick },
    icon(down ? "skull" : image, "user"),
    h("span.clip", {}, name),
    view().parties.length > 1 && h("span.clip.faint", {}, partyOf(name)?.name),
    hit_points && healthBar(hit_points),
  );
}

export function heroes() {
  if (isTv()) return [];
  const [{ sheets, maps }, map] = [view(), shownMap()];
  const everyone = { type: "button", "aria-pressed": ordersAll(), onclick: () => update({ together: true }) };
  const other = maps.length > 1 && maps[(maps.findIndex((it) => it === map) + 1) % maps.length];
  return [
    h(
      "div.row",
      {},
      band().length > 1 && h("button.chip", everyone, icon("users-three"), "All"),
      sheets.map(chip),
    ),
    h(
      "div.stack",
      {},
      iconButton("Back to where you are", "crosshair", recentre),
      other &&
        iconButton(
          other.overland ? "The overland map" : "The local map",
          other.overland ? "map-trifold" : "hexagon",
          () => update({ otherMap: other.name, target: null }),
        ),
    ),
  ];
}

export function panel() {
  if (isTv()) return [goals(), ...storySoFar()];
  const panels = { map: () => [], hero: heroPanel, party: partyPanel, story: storyPanel, notes: notesPanel };
  return [h("div.stack", { "data-key": openTab() }, panels[openTab()]())];
}

/** @param {Tab} tab */
function show(tab) {
  document.getElementById("panel")?.scrollTo(0, 0);
  update({ tab });
}

/** Whoever the party has met or is staying with is at its top. */
export const showPartyPanel = () => show("party");

export function tabs() {
  /** @param {(typeof TABS)[number]} tab */
  const tab = ([own, label, image]) => {
    const onclick = () => show(own);
    return h("button", { type: "button", "aria-current": own === openTab(), onclick }, icon(image), label);
  };
  return isTv() ? [] : TABS.filter(([own]) => own !== "party" || party()).map(tab);
}

export const isMapShown = () => wide.matches || state.tab === "map";

export const toasts = () =>
  state.toasts.map(({ text, alert }) =>
    h(alert ? "p.toast.alert.row" : "p.toast.row", { "data-key": text }, icon(alert ?? "info"), text),
  );
