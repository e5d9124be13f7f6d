// What the game or another player is waiting on: dice, questions, proposals, and the end of the game.

/** @import { Cause, DiceRequest, Forecast, PartyData, ProposalData, QuestionData, VisitReport } from "../protocol" */
import { ask, followTracks, forParty, give, isBusy, order, wholeParty, word } from "../actions.js";
import { icon } from "../art.js";
import { h, listed, sentence } from "../dom.js";
import {
  band,
  game,
  isFoe,
  isOneOfSeveral,
  isTv,
  party,
  partyNamed,
  rollKey,
  shownMap,
  state,
  update,
  view,
} from "../state.js";
import { showPartyPanel } from "./frame.js";
import { recentLines } from "./story.js";
import { canGetLost, daysOf } from "./route.js";
import { button, buttons, figures, mainButton } from "./widgets.js";

/** @type {Record<Cause, string>} */
const CAUSES = {
  hurt: "drop",
  foe_noticed: "eye",
  foe_near: "warning",
  alarm: "bell-ringing",
  weather: "cloud-lightning",
  encounter: "paw-print",
  found: "compass",
  discovery: "map-pin",
  supplies: "bread",
  obstacle: "prohibit",
  signs: "binoculars",
  event: "calendar-star",
};
/** @type {Cause[]} */
const NO_DANGER = ["found", "discovery", "signs", "event"];

/** @type {Record<string, string | undefined>} By the word after `parley`. */
const APPROACHES = { talk: "chat-circle-dots", way: "signpost", pass: "person-simple-walk", fight: "sword" };

/** A player who has agreed to something has had their say. */
const mayAnswer = () => !isTv() && !game().table.proposals.some((it) => it.agreed);

/** A die with more sides has its face typed. */
const MAX_FACE_BUTTONS = 20;

/** @param {number[]} dice Such as `2d6` or `d12 + d8`. */
const diceInWords = (dice) =>
  [...new Set(dice)]
    .map((sides) => {
      const count = dice.filter((it) => it === sides).length;
      return `${count > 1 ? count : ""}d${sides}`;
    })
    .join(" + ");

/**
 * Nothing is sent until the player says so, as they cannot take a roll back.
 * @param {DiceRequest} request
 */
export function rollCard({ purpose, about, dice }) {
  const { faces, at } = state.dice;
  const isComplete = dice.every((_, die) => faces[die] !== undefined);
  const withFace = (/** @type {number | undefined} */ face) =>
    dice.map((_, die) => (die === at ? face : state.dice.faces[die]));
  const pick = (/** @type {number} */ face) => {
    const faces = withFace(face);
    update({ dice: { faces, at: faces.includes(undefined) ? faces.indexOf(undefined) : at } });
  };
  const send = async (/** @type {typeof faces} */ given) => {
    const sent = state.dice;
    // The next roll may look just like this one.
    if ((await give(["roll", word(purpose), ...given].join(" "))) && state.dice === sent)
      update({ dice: { faces: [], at: 0 } });
  };
  /** @param {number} sides @param {number} die */
  const slot = (sides, die) =>
    h(
      "button.die",
      {
        type: "button",
        "aria-label": `Die ${die + 1}, a d${sides}: ${faces[die] ?? "no face yet"}`,
        "aria-pressed": die === at,
        onclick: () => update({ dice: { faces, at: die } }),
      },
      h("b", {}, String(faces[die] ?? "?")),
      h("small", {}, `d${sides}`),
    );
  const hint = isComplete ? "Tap a die to change it." : `What does die ${at + 1} show?`;
  return h(
    "div.card.question.roll",
    { "data-key": `roll ${rollKey(view())}`, role: "group", "aria-label": "A roll" },
    h("h2", {}, icon("dice-five"), ` Roll ${diceInWords(dice)}`),
    h("p", {}, sentence(about)),
    dice.length > 1 && [h("div.dice", {}, dice.map(slot)), h("small", {}, hint)],
    dice[at] > MAX_FACE_BUTTONS
      ? faceField(dice[at], at, faces[at], (face) => update({ dice: { faces: withFace(face), at } }), pick)
      : faceButtons(dice[at], faces[at], pick),
    buttons(
      button("Roll for me", null, () => send([])),
      mainButton(
        isComplete && dice.length <= 3 ? `Send ${listed(faces.map(String))}` : "Send",
        "check",
        () => send(faces),
        {
          disabled: !isComplete,
        },
      ),
    ),
  );
}

/** @param {number} sides @param {number | undefined} chosen @param {(face: number) => void} pick */
function faceButtons(sides, chosen, pick) {
  const columns = sides <= 6 && sides !== 4 ? "" : sides % 5 === 0 ? "fives" : "fours";
  return h(
    `div.faces.${columns}`,
    {},
    Array.from({ length: sides }, (_, at) =>
      button(String(at + 1), null, () => pick(at + 1), { "aria-pressed": at + 1 === chosen }),
    ),
  );
}

/**
 * @param {number} sides @param {number} die @param {number | undefined} value
 * @param {(face: number | undefined) => void} note At each key, so that sending needs no Enter first.
 * @param {(face: number) => void} pick
 */
function faceField(sides, die, value, note, pick) {
  const read = (/** @type {Event} */ event) => {
    const field = /** @type {HTMLInputElement} */ (event.currentTarget);
    return field.validity.valid && field.value ? field.valueAsNumber : undefined;
  };
  const oninput = (/** @type {Event} */ event) => note(read(event));
  const onchange = (/** @type {Event} */ event) => {
    const face = read(event);
    if (face !== undefined) pick(face);
  };
  return h(
    "label.field",
    { "data-key": `die ${die}` },
    `The face, from 1 to ${sides}`,
    h("input", { type: "number", inputmode: "numeric", min: 1, max: sides, value, oninput, onchange }),
  );
}

/** @param {QuestionData} question */
export function questionCard({ token, party: asker, phrase, reasons, ignored }) {
  const journey = partyNamed(asker);
  const visit = reasons.some((it) => it.cause === "encounter") && journey?.visit;
  const isParley = journey !== undefined && journey.parley.length > 0;
  const answer = (/** @type {string} */ how) => () => give(`answer ${how} ${word(token ?? asker ?? "")}`);
  const image = (/** @type {Cause} */ cause) =>
    isParley && cause === "encounter" ? "chats-circle" : CAUSES[cause];
  const answers = [
    journey?.tracks && buttons(button("Follow the tracks", "footprints", followTracks)),
    buttons(
      button(token === null ? "Halt here" : "Set aside", null, answer("stop")),
      mainButton("Continue", null, answer("continue")),
    ),
    ignored && buttons(button(`Go on, and no longer stop for ${ignored}`, null, answer("ignore"))),
  ];
  return h(
    "div.card.question",
    { "data-key": `question ${token ?? asker} ${view().turn}`, role: "group", "aria-label": "A question" },
    journey && isOneOfSeveral(journey) && h("h3.clip", {}, journey.name),
    !visit && h("h2", {}, token === null ? phrase : `${token}: ${phrase}`),
    reasons.map(({ cause, text }) =>
      h(
        visit ? "h2" : "p.reason",
        {},
        !visit && h(isParley || NO_DANGER.includes(cause) ? "span.gold" : "span.bad", {}, icon(image(cause))),
        text,
      ),
    ),
    visit && notices(visit),
    visit && [h("div.recent", {}, recentLines(reasons.map((it) => it.text))), wounds()],
    (mayAnswer() || (token !== null && !isTv())) &&
      (visit ? encounterChoices(visit, answer("continue")) : isParley ? parleyChoices(journey) : answers),
  );
}

/** @param {PartyData} journey */
function parleyChoices({ parley, town }) {
  const choices = parley.map(([how, label]) =>
    (how === "talk" ? mainButton : button)(label, APPROACHES[how] ?? null, () =>
      give(forParty(`parley ${how}`)),
    ),
  );
  const ends = parley.map(([how]) => how === "pass" || how === "fight");
  const trade = town && !town.is_settlement && button("Trade", "coins", showPartyPanel);
  const dealings = [...choices.filter((_, at) => !ends[at]), trade].filter(Boolean);
  return [dealings.length > 0 && buttons(dealings), buttons(choices.filter((_, at) => ends[at]))];
}

function wounds() {
  const hurt = view().sheets.flatMap(({ name, hit_points }) =>
    hit_points && hit_points.left < hit_points.most
      ? [`${name} has ${hit_points.left} of ${hit_points.most}`]
      : [],
  );
  return hurt.length > 0 && h("p.recent.bad", {}, icon("drop"), ` ${listed(hurt)} hit points.`);
}

/** @param {VisitReport} visit */
function notices({ noticed, was_noticed, why }) {
  if (noticed === null) return [];
  const theirs =
    was_noticed === null
      ? "You cannot tell whether it has noticed you."
      : was_noticed
        ? "It has noticed you."
        : "It has not noticed you.";
  return [
    h(
      noticed ? "p.good" : "p.bad",
      {},
      icon(noticed ? "eye" : "eye-slash"),
      noticed ? " You noticed it." : " You did not notice it.",
    ),
    h(was_noticed ? "p.bad" : "p", {}, icon(was_noticed ? "eye" : "eye-slash"), ` ${theirs}`),
    h("small", {}, why.join(" ")),
  ];
}

/** @param {VisitReport} visit @param {() => unknown} stay */
function encounterChoices({ beset, was_noticed }, stay) {
  const attack = () => {
    update({ together: true });
    order(`attack ${wholeParty()}`);
  };
  return buttons(
    button(beset ? "Flee" : "Slip away", "sign-out", () => give(forParty("play leave"))),
    button(was_noticed ? "Stand" : "Watch", "binoculars", stay),
    shownMap()?.tokens.some(isFoe) && button(was_noticed ? "Fight" : "Ambush", "sword", attack),
  );
}

/** @param {ProposalData} proposal */
export function proposalCard({ number, by, text, agreed, waiting_for, forecast, pace }) {
  const isOwn = by === view().seat;
  const isInDanger = !agreed && text.startsWith("let ") && shownMap()?.tokens.some(isFoe);
  const idle = isInDanger
    ? band()
        .filter((it) => !isBusy(it))
        .map((it) => it.name)
    : [];
  const waits = `Waiting for ${waiting_for.length > 0 ? listed(waiting_for) : "the GM"}.`;
  const decline = button(isOwn ? "Take back" : "No", null, () => give(`decline ${number}`));
  const words = h(
    "div.grow",
    {},
    h("p", {}, h("b", {}, isOwn ? "You" : by), isOwn ? " propose to " : " proposes to ", `${text}.`),
    (agreed || isTv()) && h("small", {}, waits),
    idle.length > 0 &&
      h("small.gold", {}, `${listed(idle)} ${idle.length > 1 ? "have" : "has"} no orders yet.`),
  );
  const accept = !agreed && mainButton("Agree", "check", () => give(`accept ${number}`));
  const odds = forecast && !agreed && !isTv() && oddsOf(forecast, pace, number);
  return h(
    "div.card.proposal",
    { "data-key": `proposal ${number}`, role: "group", "aria-label": "A proposal" },
    odds ? [words, odds, buttons(decline, accept)] : h("div.row", {}, words, !isTv() && [decline, accept]),
  );
}

/** @param {string} command @param {string | null} pace @param {number} number */
function oddsOf(command, pace, number) {
  const forecast = /** @type {Partial<Forecast> | undefined} */ (ask(command, number));
  const odds = forecast?.paces?.find((it) => it.pace === (pace ?? party()?.pace));
  if (!odds) return h("p.faint", {}, "Working out the odds…");
  return figures([
    [daysOf(odds), daysOf(odds) === "1" ? "day" : "days"],
    canGetLost(forecast) && [`${Math.round(odds.lost_chance * 100)}%`, "to get lost"],
    [odds.encounters.toFixed(1), "encounters"],
  ]);
}

export function endingCard() {
  const journey = party();
  const ending = journey?.quest.ending;
  if (!ending || ending.is_read || !journey.totals) return undefined;
  const { days, hexes, days_lost, encounters } = journey.totals;
  return h(
    "div.card.question.ending",
    { "data-key": "ending" },
    h("h2", {}, ending.is_won ? "Victory" : "Defeat"),
    h("p", {}, ending.text),
    figures([
      [days, "days"],
      [hexes, "hexes"],
      (journey.navigates || days_lost > 0) && [days_lost, "days lost"],
      [encounters, "encounters"],
    ]),
    mayAnswer() &&
      buttons(
        button("Read the story", "scroll", () => update({ tab: "story" })),
        button("Play on", "play", () => give("epilogue")),
      ),
  );
}
