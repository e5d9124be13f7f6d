// The party: its goals, members and supplies, parting and meeting, how it travels, and its nights.

/** @import { MemberView, Options, PartyData } from "../protocol" */
import { ask, forParty, give, word } from "../actions.js";
import { icon } from "../art.js";
import { h, listed, sentence, typedIn } from "../dom.js";
import { party, turnToParty, update, view } from "../state.js";
import { rumours, town } from "./town.js";
import { button, buttons, choice, empty, figures, mainButton, section, select } from "./widgets.js";

/** @type {string[]} Those who have been picked to go off by themselves. */
let picked = [];

/** @param {string} setting What follows `party` in the command. */
const set = (setting) => give(forParty(`party ${setting}`));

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
  const { supplies, members, paces, pace, daily, load, navigator, navigates, fire, visit } = journey;
  const guides = members.filter((it) => it.is_standing);
  const stores =
    supplies &&
    figures([
      [supplies.food, "rations"],
      [supplies.food_days, "days of food"],
      [supplies.water_days, "days of water"],
    ]);
  const onTheWay = [
    daily && h("p.reason", {}, icon("path"), h("span", {}, h("b", {}, sentence(daily)), " in open country")),
    load.length > 0 &&
      h(
        "div.reason",
        {},
        icon("backpack"),
        h(
          "div.stack.recent",
          {},
          load.map((it) => h("p", {}, it)),
        ),
      ),
    paces.length > 1 && [
      choice(
        paces.map(({ id }) => [id, sentence(id)]),
        pace,
        (id) => set(`pace ${word(id)}`),
      ),
      h("small", {}, paces.find((it) => it.id === pace)?.about),
    ],
    navigates &&
      !visit &&
      select(
        "Navigator",
        guides.map(({ name, navigation }) => [name, `${name} (${navigation < 0 ? "" : "+"}${navigation})`]),
        navigator ?? undefined,
        (name) => set(`navigator ${word(name)}`),
      ),
  ];
  return [
    view().parties.length > 1 &&
      choice(
        view().parties.map(({ name }) => [name, name]),
        journey.name,
        turnToParty,
      ),
    journey.company.length > 0 && section("Also here", journey.company.map(meeting)),
    town(),
    rumours(),
    goals(),
    section("Members", h("ul.lines", {}, members.map(memberLine)), splitForm(journey)),
    stores && !visit && section("Supplies", stores),
    onTheWay.some(Boolean) && section("On the way", ...onTheWay),
    section(
      "At night",
      choice(
        [
          ["true", "Light a fire"],
          ["false", "No fire"],
        ],
        fire ? "true" : "false",
        (isLit) => set(`fire ${isLit}`),
      ),
      h("small", {}, "By a fire the watch sees what comes near, and whatever is out there sees the camp."),
      guides.map((member) => duties(journey, member)),
    ),
  ];
}

/** @param {string} name Of another party in the same hex. */
const meeting = (name) =>
  h(
    "div.stack",
    { "data-key": name, role: "group", "aria-label": name },
    h("h2", {}, name),
    buttons(
      button("Share our map", "map-trifold", () => set(`share ${word(name)}`)),
      button("Join up", "handshake", () => set(`merge ${word(name)}`)),
    ),
  );

/** @param {PartyData} journey */
function splitForm({ name, members, company, visit }) {
  const own = members.filter((it) => it.is_standing && view().sheets.some((sheet) => sheet.name === it.name));
  if (visit || members.length < 2 || own.length === 0) return undefined;
  const leavers = own.map((it) => it.name).filter((it) => picked.includes(it));
  /** @param {MemberView} member */
  const toggle = ({ name }) => {
    const isPicked = leavers.includes(name);
    const onclick = () => {
      picked = isPicked ? leavers.filter((it) => it !== name) : [...leavers, name];
      update();
    };
    return button(name, isPicked ? "check-square" : "square", onclick, { "aria-pressed": isPicked });
  };
  const sendOff = async () => {
    if (await set(`split ${[typedIn("party-name") || unused, ...leavers].map(word).join(" ")}`)) picked = [];
  };
  const taken = [...view().parties.map((it) => it.name), ...company];
  let unused = "Scouts";
  for (let number = 2; taken.includes(unused); number++) unused = `Scouts ${number}`;
  const isEveryone = leavers.length === members.length;
  return h(
    "details",
    { "data-key": `split ${name} ${members.length}` },
    h("summary", {}, icon("arrows-split"), h("span.grow", {}, "Split the party"), icon("caret-down")),
    h(
      "div.stack",
      {},
      h(isEveryone ? "small.bad" : "small", {}, isEveryone ? "Someone must stay." : "Who goes?"),
      buttons(own.map(toggle)),
      h(
        "label.field",
        {},
        "Their party's name",
        h("input", { id: "party-name", placeholder: unused, maxlength: 40 }),
      ),
      mainButton("Send them off", "path", sendOff, { disabled: leavers.length === 0 || isEveryone }),
    ),
  );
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
