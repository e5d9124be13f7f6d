// The party: its goals, members and supplies, how it travels, and who does what at night.

/** @import { MemberView, Options, PartyData } from "../protocol" */
import { ask, give, word } from "../actions.js";
import { icon } from "../art.js";
import { h, listed, sentence } from "../dom.js";
import { party, view } from "../state.js";
import { rumours, town } from "./town.js";
import { choice, empty, figures, section, select } from "./widgets.js";

export function goals() {
  const quest = party()?.quest;
  if (!quest?.goals.length) return undefined;
  /** @param {string} goal @param {number} at */
  const line = (goal, at) =>
    at < quest.goals_met
      ? h("li.faint", {}, icon("check-circle"), `${goal} (done)`)
      : h("li", {}, icon("target"), goal);
  return section("Goals", h("ul.lines", {}, quest.goals.map(line)));
}

export function partyPanel() {
  const journey = party();
  if (!journey) return [empty("users-three", "You are not with a party.")];
  const { supplies, members, paces, pace, navigator, fire, visit } = journey;
  const guides = members.filter((it) => it.is_standing);
  const stores =
    supplies &&
    figures([
      [supplies.food, "rations"],
      [supplies.food_days, "days of food"],
      [supplies.water_days, "days of water"],
    ]);
  return [
    town(),
    rumours(),
    goals(),
    section("Members", h("ul.lines", {}, members.map(memberLine))),
    stores && !visit && section("Supplies", stores),
    section(
      "On the way",
      choice(
        paces.map(({ id }) => [id, sentence(id)]),
        pace,
        (id) => give(`party pace ${word(id)}`),
      ),
      h("small", {}, paces.find((it) => it.id === pace)?.about),
      !visit &&
        select(
          "Navigator",
          guides.map(({ name, navigation }) => [name, `${name} (${navigation < 0 ? "" : "+"}${navigation})`]),
          navigator ?? undefined,
          (name) => give(`party navigator ${word(name)}`),
        ),
    ),
    section(
      "At night",
      choice(
        [
          ["true", "Light a fire"],
          ["false", "No fire"],
        ],
        fire ? "true" : "false",
        (isLit) => give(`party fire ${isLit}`),
      ),
      h("small", {}, "By a fire the watch sees what comes near, and whatever is out there sees the camp."),
      guides.map((member) => duties(journey, member)),
    ),
  ];
}

/** @param {MemberView} member */
function memberLine({ name, is_standing, hit_points, exhaustion }) {
  const facts = [
    !is_standing && "fallen",
    hit_points && `${hit_points.left}/${hit_points.most} hp`,
    exhaustion && `exhaustion ${exhaustion}`,
  ];
  return h(
    "li",
    {},
    icon(is_standing ? "user" : "skull"),
    h("span.grow", {}, name),
    h("small", {}, facts.filter(Boolean).join(", ")),
  );
}

/** @param {PartyData} journey @param {MemberView} member */
function duties({ shifts }, { name, duties }) {
  const isOwn = view().sheets.some((it) => it.name === name);
  // The duties that there are do not change with play.
  const offered =
    isOwn && /** @type {Partial<Options> | undefined} */ (ask(`options ${word(name)}`, view().day))?.duties;
  if (!offered)
    return h(
      "p",
      {},
      h("b", {}, name),
      h("span.faint", {}, `: ${listed(duties.map((it) => it ?? "nothing"))}`),
    );
  const lists = offered.map((offers, shift) =>
    select(
      `From ${shifts[shift]}`,
      offers.map((it) => [it.command, it.label]),
      offers.find((it) => it.activity === duties[shift])?.command,
      give,
    ),
  );
  return h(
    "div",
    { role: "group", "aria-label": `Duties of ${name}` },
    h("b", {}, name),
    h("div.stack.shifts", {}, lists),
  );
}
