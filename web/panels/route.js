// Planning the party's way to a hex: by which speed, at which pace, and with what odds.

/** @import { Forecast, PaceForecast, Ways } from "../protocol" */
/** @import { Target } from "../state.js" */
import { ask, forParty, give, word } from "../actions.js";
import { icon } from "../art.js";
import { h, sentence } from "../dom.js";
import { isSame } from "../map/hex.js";
import { party, state, update, view } from "../state.js";
import { button, buttons, choice, figures, mainButton } from "./widgets.js";

/** @param {PaceForecast} odds The median, and the range of eight trips in ten. */
export function daysOf({ median_days, days_range: [least, most], endless }) {
  if (endless >= 0.5) return "never";
  return least === most ? `${median_days}` : `${median_days} (${least}–${endless >= 0.1 ? "∞" : most})`;
}

/** @param {Partial<Forecast> | undefined} forecast It tells, where getting lost is no matter of skill. */
export const canGetLost = (forecast) =>
  Boolean(party()?.navigates || forecast?.paces?.some((it) => it.lost_chance > 0));

/** @param {Target} target */
export function routePlanner(target) {
  const journey = party();
  if (!journey || (isSame(target.at, journey.believed) && target.via.length === 0))
    return [h("p.faint", {}, "The party is here.")];
  const change = (/** @type {Partial<Target>} */ changes) => update({ target: { ...target, ...changes } });
  const waypoints = [...target.via, target.at].join(" ");
  const reply = ask(forParty(`ways ${waypoints}`));
  if (!reply?.ok)
    return [h("p.faint", {}, reply ? `${sentence(reply.error ?? "")}.` : "Looking for the way…")];
  const { ways } = /** @type {Ways & typeof reply} */ (reply);
  const way = ways.find((it) => it.speed === target.speed) ?? ways[0];
  const [course, pace] = [`${waypoints} speed ${word(way.speed)}`, target.pace ?? journey.pace];
  state.way = way.route;
  if (target.addsWaypoint) return [h("p.faint", {}, "Now tap where to go from here.")];

  const forecast = /** @type {Partial<Forecast> | undefined} */ (
    ask(forParty(`forecast ${course}`), `${view().day} ${way.route}`)
  );
  const [{ supplies, paces }, hasLost] = [journey, canGetLost(forecast)];
  const oddsAt = (/** @type {string} */ id) => forecast?.paces?.find((it) => it.pace === id);
  /** @param {PaceForecast} odds */
  const lost = (odds) => `${Math.round(odds.lost_chance * 100)}%`;
  /** @param {PaceForecast} odds */
  const isShort = (odds) => supplies !== null && odds.food > supplies.food;
  /** @param {{ id: string, about: string }} own */
  const row = ({ id, about }) => {
    const odds = oddsAt(id);
    const food = odds && supplies && (isShort(odds) ? h("span.bad", {}, "short") : "ok");
    const cells = odds ? [daysOf(odds), hasLost && lost(odds), odds.encounters.toFixed(1), food] : [];
    const props = {
      type: "button",
      title: about,
      "aria-pressed": id === pace,
      onclick: () => change({ pace: id }),
    };
    return h(
      "button",
      props,
      [sentence(id), ...cells].map((it) => it && h("span", {}, it)),
    );
  };
  const setOut = () => {
    update({ target: null });
    give(forParty(`setout ${course} pace ${word(pace)}`));
  };
  const heads = ["Pace", "Days", hasLost && "Lost", "Foes", supplies && "Food"];
  const table = () =>
    h(
      "div.odds",
      {},
      h(
        "small",
        {},
        heads.map((it) => it && h("span", {}, it)),
      ),
      paces.map(row),
    );
  /** @param {PaceForecast | undefined} odds */
  const onlyPace = (odds) => [
    figures([
      [odds ? daysOf(odds) : "…", odds && daysOf(odds) === "1" ? "day" : "days"],
      hasLost && [odds ? lost(odds) : "…", "to get lost"],
      [odds?.encounters.toFixed(1) ?? "…", "encounters"],
    ]),
    odds && isShort(odds) && h("p.bad", {}, icon("bread"), " Food may run short."),
  ];
  return [
    ways.length > 1 &&
      choice(
        ways.map((it) => [it.speed, `${sentence(it.phrase)}, ${it.distance}`]),
        way.speed,
        (speed) => change({ speed }),
      ),
    ...(paces.length > 1 ? [table()] : onlyPace(oddsAt(pace))),
    buttons(
      button("Then on to…", null, () => change({ addsWaypoint: true })),
      mainButton(`Set out ${way.phrase}`, "path", setOut, { "data-second-tap": true }),
    ),
  ];
}
