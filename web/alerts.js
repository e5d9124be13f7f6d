// Brief messages, and the alert when the player's own tokens notice something.
// The page cannot say that nobody else has noticed it: that would tell what the others perceive.

/** @import { SeatView } from "./protocol" */
import { listed } from "./dom.js";
import { isFoe, state, update } from "./state.js";

const SHOWN_MS = 4500;
const MAX_TOASTS = 2;
const MAX_NAMED = 3;

/** @param {string} text */
export function toast(text, isAlert = false) {
  const own = { text, isAlert };
  update({ toasts: [...state.toasts.filter((it) => it.text !== text), own].slice(-MAX_TOASTS) });
  setTimeout(() => update({ toasts: state.toasts.filter((it) => it !== own) }), SHOWN_MS);
  if (isAlert) buzz();
}

/** A browser allows it only once the page has been touched, and an iPhone never does. */
function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
}

/** @param {SeatView} view */
const strangers = (view) =>
  view.maps.flatMap((map) => map.tokens).filter((it) => isFoe(it) || it.seen?.disposition === "Neutral");

/** @param {SeatView} before @param {SeatView} now */
export function alertTo(before, now) {
  if (now.seat === null) return;
  const [earlier, present] = [strangers(before), strangers(now)];
  const known = new Set(earlier.map((it) => it.seen?.handle));
  const isNew = (/** @type {{ handle: number, own: boolean, name: string }} */ it) =>
    !known.has(it.handle) &&
    !it.own &&
    !now.parties.some(({ members }) => members.some(({ name }) => name === it.name));
  const names = present.flatMap(({ seen }) => (seen && isNew(seen) ? [seen.name] : []));
  const more = names.length > MAX_NAMED ? [`${names.length - MAX_NAMED} more`] : [];
  const wasStanding = (/** @type {string} */ name) =>
    before.sheets.some((it) => it.name === name && !it.down);
  const fallen = now.sheets.filter((it) => it.down && wasStanding(it.name)).map((it) => it.name);

  if (fallen.length > 0) toast(`${listed(fallen)} ${fallen.length > 1 ? "have" : "has"} fallen.`, true);
  if (now.questions.length > before.questions.length) buzz();
  else if (names.length > 0) toast(`You see ${listed([...names.slice(0, MAX_NAMED), ...more])}.`, true);
  else if (present.length > earlier.length && present.some((it) => !it.seen))
    toast("You sense something.", true);
}
