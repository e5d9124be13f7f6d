// What the player does and asks, as commands. The game checks each, so no rule is repeated here.

/** @import { Cell, OfferData, SheetData, WayData } from "./protocol" */
/** @import { Reply } from "./connection.js" */
import { toast } from "./alerts.js";
import { send } from "./connection.js";
import { sentence } from "./dom.js";
import { distance } from "./map/hex.js";
import { game, hero, mapNamed, ordersAll, party, state, tokenOf, update, view } from "./state.js";

/** An open panel asks again no sooner, which keeps a seat within its commands a second. */
const ASK_EVERY_MS = 350;

/** @param {string} text As one word of a command, whatever is in it. */
export const word = (text) => `"${text.replaceAll('"', '""')}"`;

/** @param {string} command It is made to mean the party that is shown. */
export function forParty(command) {
  const [name, [verb, ...rest]] = [party()?.with, command.split(" ")];
  return name ? [verb, "with", word(name), ...rest].join(" ") : command;
}

/** @type {Set<string>} So that a double tap is one command. */
const underWay = new Set();

/**
 * Gives a command, and shows any refusal.
 * @param {string} command
 * @returns {Promise<boolean>} Whether it was carried out, and not just proposed.
 */
export async function give(command) {
  if (underWay.has(command)) return false;
  underWay.add(command);
  /** @type {Reply & { warnings?: string[] }} */
  const reply = await send(command);
  underWay.delete(command);
  const trouble = reply.error ?? reply.warnings?.[0];
  if (trouble) toast(`${sentence(trouble)}.`);
  return reply.ok && reply.proposal === undefined;
}

/** @type {Map<string, { reply?: Reply, stamp: unknown, isAsking: boolean }>} */
const answers = new Map();
/** @type {Set<string>} */
const asked = new Set();

/** To be called after each drawing, so that a card that opens again never shows an old answer. */
export function forgetUnasked() {
  [...answers.keys()].filter((it) => !asked.has(it)).forEach((it) => answers.delete(it));
  asked.clear();
}

/**
 * The latest answer to a question. It is asked again whenever `stamp` has changed.
 * @param {string} command
 * @param {unknown} [stamp]
 * @returns {Reply | undefined}
 */
export function ask(command, stamp = view()) {
  const known = answers.get(command) ?? { stamp: null, isAsking: false };
  asked.add(command);
  answers.set(command, known);
  if (known.stamp !== stamp && !known.isAsking && !state.lost) {
    Object.assign(known, { stamp, isAsking: true });
    send(command).then((reply) => {
      const isTurnedAway = state.lost || reply.error?.startsWith("too many commands");
      Object.assign(known, isTurnedAway ? { stamp: null } : { reply });
      update();
      setTimeout(() => {
        known.isAsking = false;
        update();
      }, ASK_EVERY_MS);
    });
  }
  return known.reply;
}

/** Who an order is for, as a word. */
export const ordered = () => (ordersAll() ? wholeParty() : word(hero()?.name ?? ""));

/** The player's members of the party that is shown, as a word. */
export const wholeParty = () => word(party()?.with ?? "party");

/** @param {SheetData} sheet */
export const isBusy = (sheet) => Boolean(sheet.work ?? tokenOf(sheet)?.seen?.order);

/** Tells the table that this player is ready for the clock to run. */
export async function play() {
  if (!game().table.running && view().questions.length === 0) await give("play");
}

/** Following only plots the way, so a party that is then at rest sets out. */
export async function followTracks() {
  const [follow, setOut] = [forParty("follow"), forParty("setout")];
  if ((await give(follow)) && !game().table.running && view().questions.length === 0) await give(setOut);
}

/**
 * Gives an order. Once none of the player's tokens there is left without one, that is their turn made.
 * @param {string} command
 */
export async function order(command) {
  update({ target: null, errand: null });
  const isReady = (/** @type {SheetData} */ it) => it.map !== hero()?.map || it.down || isBusy(it);
  if ((await give(command)) && view().sheets.every(isReady)) await play();
}

/** @param {SheetData} sheet @param {Cell} to @param {WayData} way */
export async function walk(sheet, to, way) {
  if (mapNamed(sheet.map)?.timed) return order(`go ${ordered()} ${to}`);
  update({ target: null, errand: null });
  await give(`move ${word(sheet.name)} ${way.path.join(" ")}`);
}

/**
 * Takes up an offer on a hex, walking beside that first if need be.
 * @param {SheetData} sheet @param {Cell} at @param {OfferData} offer @param {WayData | null} way
 */
export async function doAt(sheet, at, offer, way) {
  update({ target: null, errand: null });
  const stand = way?.path.at(-1);
  if (!offer.too_far) return takeUp(offer.command, sheet);
  if (!way || !stand) return toast(`${sheet.name} knows no way there.`);
  const isTimed = mapNamed(sheet.map)?.timed;
  const command = isTimed
    ? `go ${word(sheet.name)} ${stand}`
    : `move ${word(sheet.name)} ${way.path.join(" ")}`;
  if (!(await give(command))) return;
  update({ errand: { token: sheet.name, near: at, command: offer.command } });
  if (isTimed) await play();
  else runErrand();
}

/** @param {string} command @param {SheetData} sheet */
async function takeUp(command, sheet) {
  const hasWork = () => view().sheets.some((it) => it.name === sheet.name && it.work);
  if ((await give(command)) && hasWork() && mapNamed(sheet.map)?.timed) await play();
}

/** Does what a token was sent to do, once it has stopped, unless it stopped short. */
export function runErrand() {
  const { errand } = state;
  const sheet = view().sheets.find((it) => it.name === errand?.token);
  const map = mapNamed(sheet?.map);
  if (!errand || (sheet && tokenOf(sheet)?.seen?.order) || game().table.running) return;
  state.errand = null;
  if (sheet && map && distance(map, sheet.at, errand.near) <= 1) takeUp(errand.command, sheet);
}
