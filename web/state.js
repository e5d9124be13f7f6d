// What the page has been sent, what the player has chosen, and what follows from the two.

/** @import { Cell, MapData, PartyData, PingData, SeatView, SheetData, TableView, TokenData } from "./protocol" */

/**
 * @typedef {"map" | "hero" | "party" | "story" | "notes"} Tab
 * @typedef {{ view: SeatView, table: TableView }} Game
 * @typedef {object} Target The hex that has been tapped, and what has been chosen about it.
 * @property {Cell} at
 * @property {Cell[]} via
 * @property {boolean} [addsWaypoint]
 * @property {boolean} [isWritingNote]
 * @property {string} [speed]
 * @property {string} [pace]
 */

export const state = {
  /** @type {Game | null} */
  game: null,
  /** @type {{ reason: string, isFinal: boolean } | null} */
  lost: null,
  /** @type {Tab} */
  tab: "map",
  hero: "",
  /** Orders go to all of the player's members. */
  together: true,
  /** @type {string | null} A map that is looked at in place of the hero's own. */
  otherMap: null,
  /** @type {Target | null} */
  target: null,
  /** @type {Cell[]} The way to the target, once it is known. */
  way: [],
  /** @type {{ token: string, near: Cell, command: string } | null} What to do on arriving. */
  errand: null,
  /** @type {{ faces: (number | undefined)[], at: number }} Of the roll that is asked for, and the die in hand. */
  dice: { faces: [], at: 0 },
  /** @type {Cell | null} Where something has just been noticed. */
  noticed: null,
  /** @type {(PingData & { since: number })[]} */
  pings: [],
  /** @type {{ text: string, alert?: string }[]} */
  toasts: [],
};

/** @type {() => void} */
let render = () => {};
let isDue = false;

/** @param {() => void} draw */
export function renderWith(draw) {
  render = draw;
}

/**
 * Changes the state, and has the page drawn again.
 * @param {Partial<typeof state>} [changes]
 */
export function update(changes) {
  Object.assign(state, changes);
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    render();
  });
}

/** Nothing but the cover is drawn until there is a game. */
export const game = () => /** @type {Game} */ (state.game);
export const view = () => game().view;
export const isTv = () => view().seat === null;

/** The token that the player has chosen, or else their first that is standing. */
export function hero() {
  const { sheets } = view();
  return sheets.find((it) => it.name === state.hero) ?? sheets.find((it) => !it.down) ?? sheets.at(0);
}

/** @param {string | undefined} name Of one of the player's tokens. */
export const partyOf = (name) => view().parties.find(({ members }) => members.some((it) => it.name === name));

/** The party that is shown and steered: the hero's, or else the player's first. */
export const party = () => partyOf(hero()?.name) ?? view().parties.at(0);

/** @param {string | null} name */
export const partyNamed = (name) => view().parties.find((it) => it.name === name);

/** @param {PartyData} journey Whether its name is needed to tell it from another. */
export const isOneOfSeveral = (journey) => view().parties.length > 1 || journey.company.length > 0;

/** @param {string | null} name A party, of which a hero is then chosen. */
export function turnToParty(name) {
  const own = view().sheets.filter((it) => partyOf(it.name)?.name === name);
  const chosen = own.find((it) => !it.down) ?? own.at(0);
  if (chosen && name !== party()?.name)
    update({ hero: chosen.name, together: true, otherMap: null, target: null });
}

/** The shown party's question comes before any other. */
export const openQuestion = () =>
  view().questions.find((it) => it.party === party()?.name) ?? view().questions.at(0);

/** @param {SeatView} view Tells one roll that is asked for from the next. */
export const rollKey = ({ roll, turn }) => roll && `${turn} ${roll.purpose} ${roll.dice} ${roll.about}`;

/** @param {string | null | undefined} name */
export const mapNamed = (name) => view().maps.find((it) => it.name === name);

/** The map that is on screen. */
export const shownMap = () => mapNamed(state.otherMap) ?? mapNamed(hero()?.map) ?? view().maps.at(-1);

/** @param {SheetData} sheet */
export const tokenOf = (sheet) =>
  mapNamed(sheet.map)?.tokens.find((it) => it.seen?.own && it.seen.name === sheet.name);

/** @param {string} name */
export const isMember = (name) => party()?.members.some((it) => it.name === name) ?? false;

/** @param {MapData} map Whether the hero crosses it with the party, by days. */
export const travelsOn = (map) => party()?.map === map.name && isMember(hero()?.name ?? "");

/** The player's standing members on the hero's map, if walking takes time there. */
export function band() {
  const here = mapNamed(hero()?.map);
  const members = view().sheets.filter((it) => it.map === here?.name && !it.down && isMember(it.name));
  return here?.timed ? members : [];
}

export const ordersAll = () => state.together && band().length > 1;

/** @param {TokenData} token What is only sensed may be one. */
export const isFoe = ({ seen }) => !seen || (seen.disposition === "Hostile" && !seen.own && !seen.down);
