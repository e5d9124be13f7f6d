// What has happened: the log, the day cards and the journal.

/** @import { DayData, JournalDay, JournalPages } from "../protocol" */
import { ask } from "../actions.js";
import { icon } from "../art.js";
import { h, sentence } from "../dom.js";
import { hexName, isSame } from "../map/hex.js";
import { party, update, view } from "../state.js";
import { button, buttons, choice, empty, prose } from "./widgets.js";

/** How much of it a TV has room for. */
const [DAYS_ON_TV, LINES_ON_TV] = [3, 12];
const JOURNAL_DAYS = 10;
const RECENT_LINES = 3;

/** @type {"log" | "days" | "places" | "journal"} */
let page = "log";
/** @type {number | null} The last day of the journal's page, unless that is today. */
let lastDay = null;

export function storyPanel() {
  /** @type {[typeof page, string][]} */
  const pages = [
    ["log", "Log"],
    ["days", "Days"],
    ["places", "Places"],
    ["journal", "Journal"],
  ];
  const turnTo = (/** @type {typeof page} */ chosen) => {
    [page, lastDay] = [chosen, null];
    update();
  };
  const parts = { log, days, places, journal }[page]();
  return [
    choice(
      pages.filter(([own]) => (own === "days" ? party() : own !== "places" || knownPlaces().length > 0)),
      page,
      turnTo,
    ),
    ...(parts.length > 0 ? parts : [empty("scroll", "Nothing has happened yet.")]),
  ];
}

export const storySoFar = () => (party()?.visit || !party() ? log(LINES_ON_TV) : days().slice(0, DAYS_ON_TV));

/** The last lines of the log, if they are of this turn or the one before. */
export const recentLines = (/** @type {string[]} */ except = []) =>
  view()
    .log.filter((it) => it.turn >= view().turn - 1 && !except.some((text) => it.text.endsWith(text)))
    .slice(-RECENT_LINES)
    .map((it) => h("p", {}, it.text));

/** @param {{ time: string, text: string, figures?: string | null }[]} lines */
const timed = (lines) =>
  h(
    "ul.log",
    {},
    lines.map(({ time, text, figures }, at) =>
      h(
        "li",
        {},
        h("time", {}, time !== lines[at - 1]?.time && time),
        figures
          ? h("details", {}, h("summary", { title: figures }, text), h("small", {}, figures))
          : h("p", {}, text),
      ),
    ),
  );

/** The latest first. */
function log(most = Infinity) {
  const lines = view().log.slice(-most).reverse();
  const days = [...new Set(lines.map((it) => it.day))];
  return days.map((day) =>
    h("div.card", {}, h("h3", {}, `Day ${day}`), timed(lines.filter((it) => it.day === day))),
  );
}

function days() {
  /** @param {DayData} card */
  const card = ({ day, weather, narration, lost }) =>
    h(
      "div.card.day",
      {},
      h(
        "div.row",
        {},
        h("h2.grow", {}, `Day ${day}`, lost && ", lost"),
        weather.map((it) =>
          h("span", { role: "img", "aria-label": it.label, title: it.label }, icon(it.icon)),
        ),
      ),
      h("p", {}, sentence(narration.replace(/^Day \d+: /, ""))),
    );
  return (party()?.days ?? []).map(card).reverse();
}

/** Those with a text come first, the latest on top. */
function knownPlaces() {
  const { maps } = view();
  const told = maps.flatMap((map) => map.found.map((it) => ({ ...it, map })));
  const marked = maps.flatMap((map) =>
    map.marks
      .filter(({ at, name, icon }) => icon && !map.found.some((it) => it.title === name && isSame(it.at, at)))
      .map(({ at, name }) => ({ at, title: name, text: [], map })),
  );
  return [...told.reverse(), ...marked];
}

const places = () =>
  knownPlaces().map(({ map, at, title, text }) => {
    const show = button("Show", "map-pin", () =>
      update({ tab: "map", otherMap: map.name, target: { at, via: [] } }),
    );
    const heading = h("div.grow", {}, h("h2", {}, title), h("small", {}, hexName(map, at)));
    return h("div.card", {}, h("div.row", {}, heading, show), text.length > 0 && h("div", {}, prose(text)));
  });

function journal() {
  const pages = /** @type {Partial<JournalPages> | undefined} */ (
    ask(`journal ${lastDay ?? ""}`, view().log)
  );
  const { days, from } = pages ?? {};
  if (!days || !from) return [h("p.empty", {}, "Opening the journal…")];
  const turnTo = (/** @type {number} */ day) => () => {
    lastDay = day < view().day ? day : null;
    update();
  };
  /** @param {[number, JournalDay]} entry */
  const entry = ([day, { date, summary, weather, lines }]) =>
    h(
      "div.card.journal",
      {},
      h("div.row", {}, h("h2.grow", {}, `Day ${day}`), date && h("small", {}, date)),
      summary && h("p", {}, summary),
      weather.length > 0 && h("small", {}, `Weather: ${weather.join(", then ")}`),
      timed(lines),
    );
  const earlier = from > 1 && button("Earlier days", "caret-left", turnTo(from - 1));
  const later = lastDay !== null && button("Later days", "caret-right", turnTo(lastDay + JOURNAL_DAYS));
  return [...(earlier || later ? [buttons(earlier, later)] : []), ...days.map(entry)];
}
