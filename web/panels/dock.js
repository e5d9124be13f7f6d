// The cards over the foot of the map: what must be decided, or else what can be done now.

/** @import { MapData, Options, PartyData, SheetData } from "../protocol" */
import { ask, followTracks, forParty, give, isBusy, order, ordered, play, word } from "../actions.js";
import { icon } from "../art.js";
import { h, listed, sentence } from "../dom.js";
import {
  game,
  hero,
  isFoe,
  isOneOfSeveral,
  isTv,
  openQuestion,
  party,
  shownMap,
  state,
  tokenOf,
  travelsOn,
  turnToParty,
  update,
  view,
} from "../state.js";
import { hexName, isSame } from "../map/hex.js";
import { recentLines } from "./story.js";
import { endingCard, proposalCard, questionCard, rollCard } from "./decisions.js";
import { isMapShown, showPartyPanel } from "./frame.js";
import { hexCard } from "./hex.js";
import { button, buttons, mainButton } from "./widgets.js";

export function dock() {
  const [asked, table, map, own] = [openQuestion(), game().table, shownMap(), hero()];
  const [ending, proposals] = [endingCard(), table.proposals.map(proposalCard)];
  const isElsewhere = !isTv() && asked?.party && asked.party !== party()?.name;
  const question = !ending && asked && (isElsewhere ? h("div.card", {}, reminder()) : questionCard(asked));
  state.way = [];
  if (isTv()) return [...proposals, ending, table.rolling && h("div.card", {}, diceWait()), question];
  const { roll } = view();
  // A half-written note would be lost with its card.
  if (roll)
    return [...proposals, rollCard(roll), map && state.target?.isWritingNote && hexCard(map, state.target)];
  if (!isMapShown()) {
    const clock = (question && reminder()) || clockControl();
    return [...proposals, clock && h("div.card", {}, clock)];
  }
  if (map && state.target)
    return [...proposals, question && h("div.card", {}, reminder()), hexCard(map, state.target)];
  if (ending || question) return [...proposals, ending, question];
  if (!map || !own) return [h("p.card", {}, "You have no character just now. The GM can give you one.")];
  if (own.map !== map.name) {
    const back = button("Back to where you are", "arrow-u-up-left", () => update({ otherMap: null }));
    return [...proposals, h("div.card", {}, back)];
  }
  const journey = travelsOn(map) && party();
  if (journey) return proposals.length > 0 ? proposals : [journeyCard(journey)];
  return [...proposals, localCard(map, own)];
}

function reminder() {
  const asker = openQuestion()?.party ?? null;
  const label =
    asker && asker !== party()?.name ? `${asker}: a question is waiting` : "A question is waiting";
  return mainButton(label, "question", () => {
    turnToParty(asker);
    update({ tab: "map", target: null });
  });
}

const diceWait = () => h("p.faint", { role: "status" }, icon("dice-five"), " Waiting for the dice.");

/** Nothing, unless the clock has been set running or waits for someone. */
function clockControl() {
  const { running, held, with_gm, rolling } = game().table;
  if (rolling) return diceWait();
  if (with_gm) return h("p.gold", {}, icon("hourglass"), " Waiting for the GM.");
  if (held) return h("p.gold", {}, icon("hourglass"), " The clock waits for another player's answer.");
  return running && mainButton("Stop the clock", "pause", () => give("wait"));
}

/** @param {PartyData} journey */
function journeyCard(journey) {
  const { mode, marching, lost, believed, route, sites, town, tracks, company, days, quest } = journey;
  const site = shownMap()?.marks.find((it) => it.icon && isSame(it.at, believed));
  const doing = mode === "halted" ? "Halted" : marching ? "On the way" : "In camp";
  const isWorking = mode === "halted" && view().sheets.some(isBusy);
  const canGo = route.length > 0 && !isWorking;
  const enter = (/** @type {string} */ name) =>
    (canGo || isWorking ? button : mainButton)(`Enter ${name}`, "door-open", () =>
      give(forParty(`enter ${word(name)}`)),
    );
  const actions = [
    isWorking && mainButton("Run the clock", "play", play),
    ...sites.map(enter),
    town && button("In town", "storefront", showPartyPanel),
    company.length > 0 && button("Meet", "handshake", showPartyPanel),
    tracks && button("Follow the tracks", "footprints", followTracks),
    canGo && mainButton("Travel on", "path", () => give(forParty("setout"))),
    button("Camp", "tent", () => give(forParty("camp"))),
    mode === "halted"
      ? button("Work", "hammer", () => update({ tab: "hero" }))
      : button("Halt", "hand-palm", () => give(forParty("halt"))),
  ];
  const [news, goal] = [recentLines(), quest.goals.at(quest.goals_met)];
  const where = hexName(shownMap(), believed);
  return h(
    "div.card",
    { "data-key": "journey" },
    isOneOfSeveral(journey) &&
      h("h3.clip", {}, journey.name, company.length > 0 && ` · here too: ${listed(company)}`),
    lost
      ? h("h2.bad", {}, icon("compass"), ` Lost. Last known to be at ${where}`)
      : h("h2", {}, `${doing} at ${site?.name ?? where}`),
    h(
      "div.recent",
      {},
      mode === "halted" && news.length > 0
        ? news
        : h("p", {}, days.findLast((it) => it.hexes > 0 || it.weather.length > 0)?.narration),
      isWorking
        ? busyLines()
        : mode === "halted" && !canGo && h("p.faint", {}, goal && `${goal}. `, "Tap a hex to plan a route."),
    ),
    clockControl() || buttons(actions),
  );
}

/** What each of the player's tokens is at. */
function busyLines() {
  const orders = { go: "walking", attack: "attacking", leave: "leaving" };
  const doing = (/** @type {SheetData} */ sheet) => {
    const [order, { work }] = [tokenOf(sheet)?.seen?.order, sheet];
    return order
      ? orders[order.kind]
      : work && work.text + (work.time_left ? ` (${work.time_left} left)` : "");
  };
  const lines = view()
    .sheets.filter(isBusy)
    .map((sheet) => `${sheet.name} is ${doing(sheet)}.`);
  return lines.length > 0 && h("p.faint", {}, lines.join(" "));
}

/** @param {MapData} map @param {SheetData} own */
function localCard(map, own) {
  const [{ sheets }, visit, { running, proposals }] = [view(), party()?.visit, game().table];
  const options =
    running || own.down
      ? undefined
      : /** @type {Partial<Options> | undefined} */ (ask(`options ${word(own.name)}`));
  const hide = options?.offers?.find((it) => it.activity === "hide" && !it.refusal);
  const [hasOrder, hasFoes] = [sheets.some((it) => tokenOf(it)?.seen?.order), map.tokens.some(isFoe)];
  const isReady = proposals.some((it) => it.agreed);
  const isClear = Boolean(visit) && visit?.noticed !== null && !hasFoes && !sheets.some(isBusy);
  const leaving = visit?.beset ? "Flee" : visit?.noticed === null ? "Leave" : "Move on";
  const hint = own.down
    ? `${own.name} has fallen.`
    : isClear
      ? "No foe is in sight."
      : "Tap a hex to see the way, and again to go.";
  const actions = [
    sheets.some(isBusy) && !isReady && mainButton("Run the clock", "play", play),
    !own.down && hasFoes && button("Attack", "sword", () => order(`attack ${ordered()}`)),
    hide && !own.work && button("Hide", hide.image, () => order(hide.command)),
    hasOrder && button("Hold", "hand-palm", () => give(`hold ${ordered()}`)),
    button("One turn", "caret-line-right", () => give("tick 1")),
    visit &&
      (isClear && proposals.length === 0 ? mainButton : button)(leaving, "sign-out", () =>
        give(forParty("play leave")),
      ),
  ];
  return h(
    "div.card",
    { "data-key": "local" },
    visit && h("h2.clip", {}, sentence(visit.name)),
    h("div.recent", {}, recentLines(), busyLines() || h("p.faint", {}, hint)),
    clockControl() || buttons(actions),
  );
}
