// Brief messages, and the alert when the player's own tokens notice something.
// The page cannot say that nobody else has noticed it: that would tell what the others perceive.

/** @import { SeatView, TokenData } from "./protocol" */
import { listed } from "./dom.js";
import { rollKey, shownMap, state, update } from "./state.js";

const SHOWN_MS = 4500;
const MAX_TOASTS = 2;
const MAX_NAMED = 3;

/**
 * @param {string} text
 * @param {string} [alert] The icon of an alert, which takes the place of the last of its kind.
 */
export function toast(text, alert) {
  const own = { text, alert };
  const others = state.toasts.filter((it) => it.text !== text && (!alert || it.alert !== alert));
  update({ toasts: [...others, own].slice(-MAX_TOASTS) });
  setTimeout(() => update({ toasts: state.toasts.filter((it) => it !== own) }), SHOWN_MS);
  if (alert) buzz();
}

/** A browser allows it only once the page has been touched, and an iPhone never does. */
function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
}

/** @param {SeatView} view Those that stand, and are neither the player's nor the party's. */
function strangers(view) {
  const members = view.parties.flatMap((party) => party.members.map((it) => it.name));
  const isStranger = (/** @type {TokenData} */ { seen }) =>
    !seen || !(seen.own || seen.down || seen.disposition === "Friendly" || members.includes(seen.name));
  return view.maps.flatMap((map) => map.tokens).filter(isStranger);
}

/** @param {SeatView} before @param {SeatView} now */
export function alertTo(before, now) {
  if (now.seat === null) return;
  const wasStanding = (/** @type {string} */ name) =>
    before.sheets.some((it) => it.name === name && !it.down);
  const fallen = now.sheets.filter((it) => it.down && wasStanding(it.name)).map((it) => it.name);
  if (fallen.length > 0) toast(`${listed(fallen)} ${fallen.length > 1 ? "have" : "has"} fallen.`, "skull");

  const [earlier, present] = [strangers(before), strangers(now)];
  const seen = present.filter(({ seen }) => seen && !earlier.some((it) => it.seen?.handle === seen.handle));
  const sensed = present.length > earlier.length ? present.filter((it) => !it.seen) : [];
  const names = seen.map((it) => it.seen?.name ?? "");
  const more = names.length > MAX_NAMED ? [`${names.length - MAX_NAMED} more`] : [];
  const first = seen.at(0) ?? sensed.at(0);
  if (first && shownMap()?.tokens.includes(first)) update({ noticed: first.at });
  if (now.roll && rollKey(now) !== rollKey(before)) buzz();
  // A question says it in its own words.
  if (now.questions.length > before.questions.length) buzz();
  else if (names.length > 0) toast(`You see ${listed([...names.slice(0, MAX_NAMED), ...more])}.`, "eye");
  else if (first) toast("You sense something.", "eye");
}
