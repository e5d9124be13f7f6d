// The cards over the foot of the map: what must be decided, or else what can be done now.

/** @import { MapData, Options, PartyData, SheetData } from "../protocol" */
import { ask, give, isBusy, order, ordered, play, word } from "../actions.js";
import { icon } from "../art.js";
import { h, sentence } from "../dom.js";
import {
  game,
  hero,
  isFoe,
  isTv,
  party,
  shownMap,
  state,
  tokenOf,
  travelsOn,
  update,
  view,
} from "../state.js";
import { endingCard, proposalCard, questionCard } from "./decisions.js";
import { isMapShown } from "./frame.js";
import { hexCard } from "./hex.js";
import { button, buttons, mainButton } from "./widgets.js";

const RECENT_LINES = 2;

export function dock() {
  const [{ questions }, { proposals }, map, own] = [view(), game().table, shownMap(), hero()];
  const [decision, agreed] = [
    endingCard() ?? (questions.length > 0 && questionCard(questions[0])),
    proposals.map(proposalCard),
  ];
  state.way = [];
  if (isTv()) return [...agreed, decision];
  if (!isMapShown()) return [...agreed, game().table.running && h("div.card", {}, stopButton())];
  if (map && state.target) return [...agreed, hexCard(map, state.target)];
  if (decision) return [...agreed, decision];
  if (!map || !own) return [h("p.card", {}, "You have no character just now. The GM can give you one.")];
  const journey = party();
  if (own.map !== map.name)
    return [
      ...agreed,
      h(
        "div.card",
        {},
        button("Back to where you are", "arrow-u-up-left", () => update({ otherMap: null })),
      ),
    ];
  return [...agreed, journey && travelsOn(map) ? journeyCard(journey) : localCard(map, own)];
}

const stopButton = () => mainButton("Stop the clock", "pause", () => give("wait"));

/** Whether this player has said that they are ready, and waits for the others. */
const hasProposed = () => game().table.proposals.some((it) => it.agreed);

/** @param {PartyData} journey */
function journeyCard({ mode, marching, lost, believed, route, sites, days, quest }) {
  const { running } = game().table;
  const site = shownMap()?.marks.find((it) => it.icon && String(it.at) === String(believed));
  const doing = mode === "halted" ? "Halted" : marching ? "On the way" : "In camp";
  const isWorking = mode === "halted" && view().sheets.some(isBusy);
  const goal = quest.goals.at(quest.goals_met);
  const canGo = route.length > 0 && !isWorking;
  const actions = [
    isWorking && mainButton("Run the clock", "play", play),
    ...sites.map((name) =>
      (canGo || isWorking ? button : mainButton)(`Enter ${name}`, "door-open", () =>
        give(`enter ${word(name)}`),
      ),
    ),
    canGo && mainButton("Travel on", "path", () => give("setout")),
    button("Camp", "tent", () => give("camp")),
    mode === "halted"
      ? button("Work", "hammer", () => update({ tab: "hero" }))
      : button("Halt", "hand-palm", () => give("halt")),
  ];
  return h(
    "div.card",
    { "data-key": "journey" },
    lost
      ? h("h2.bad", {}, icon("compass"), ` Lost. Last known to be at ${believed}`)
      : h("h2", {}, `${doing} at ${site?.name ?? believed}`),
    mode !== "halted" || route.length > 0
      ? h("p.recent", {}, days.at(-1)?.narration)
      : h("p.recent.faint", {}, goal && `${goal}. `, "Tap a hex to plan a route."),
    running ? stopButton() : !hasProposed() && buttons(actions),
  );
}

/** @param {SheetData} sheet */
function doing(sheet) {
  const order = tokenOf(sheet)?.seen?.order;
  const orders = { go: "walking", attack: "attacking", leave: "leaving" };
  return sheet.down
    ? "has fallen"
    : order
      ? `is ${orders[order.kind]}`
      : sheet.work && `is ${sheet.work.text}`;
}

/** @param {MapData} map @param {SheetData} own */
function localCard(map, own) {
  const [{ sheets, log }, visit, { running }] = [view(), party()?.visit, game().table];
  const options =
    running || own.down
      ? undefined
      : /** @type {Partial<Options> | undefined} */ (ask(`options ${word(own.name)}`));
  const hide = options?.offers?.find((it) => it.activity === "hide" && !it.refusal);
  const hasOrder = sheets.some((it) => tokenOf(it)?.seen?.order);
  const leaving = visit?.beset ? "Run" : visit?.noticed === null ? "Leave" : "Move on";
  const lines = log
    .filter((it) => it.turn >= view().turn - 1)
    .slice(-RECENT_LINES)
    .map((it) => h("p", {}, it.text));
  const status = doing(own) ? `${own.name} ${doing(own)}.` : "Tap a hex to see the way, and again to go.";
  const actions = [
    sheets.some(isBusy) && !hasProposed() && mainButton("Run the clock", "play", play),
    !own.down && map.tokens.some(isFoe) && button("Attack", "sword", () => order(`attack ${ordered()}`)),
    hide && !own.work && button("Hide", hide.image, () => order(hide.command)),
    hasOrder && button("Hold", "hand-palm", () => give(`hold ${ordered()}`)),
    button("One turn", "caret-line-right", () => give("tick 1")),
    visit && button(leaving, "sign-out", () => give("play leave")),
  ];
  return h(
    "div.card",
    { "data-key": "local" },
    visit && h("h2.clip", {}, sentence(visit.name)),
    h("div.recent", {}, lines.length > 0 ? lines : h("p.faint", {}, status)),
    running ? stopButton() : buttons(actions),
  );
}
