// The players' page: takes in what the game sends, and draws the map and the panels from it.

/** @import { ServerMessage } from "./protocol" */
/** @import { Game } from "./state.js" */
import { forgetUnasked, runErrand } from "./actions.js";
import { alertTo, toast } from "./alerts.js";
import { outline } from "./art.js";
import { connect } from "./connection.js";
import { byId, fill } from "./dom.js";
import { drawBoard, setUpBoard } from "./map/board.js";
import { hexName } from "./map/hex.js";
import { PING_MS } from "./map/pieces.js";
import { dock } from "./panels/dock.js";
import { cover, header, heroes, panel, tabs, toasts } from "./panels/frame.js";
import { tapHex } from "./panels/hex.js";
import { patched } from "./patch.js";
import {
  hero,
  isTv,
  openQuestion,
  renderWith,
  rollKey,
  shownMap,
  state,
  turnToParty,
  update,
  view,
} from "./state.js";

/** @param {Game} game */
function takeIn(game) {
  const before = state.game && { view: view(), home: hero()?.map, chosen: hero() };
  update({ game, lost: null });
  if (!before) return;
  alertTo(before.view, game.view);
  if (hero()?.map !== before.home) update({ otherMap: null, target: null, errand: null, together: true });
  if (hero()?.down && !before.chosen?.down) update({ hero: "" });
  // What has to be decided is on the map, and a route that was being planned is out of date.
  if (game.view.questions.length > before.view.questions.length && !state.target?.isWritingNote) {
    update({ tab: "map", target: null });
  }
  if (rollKey(game.view) !== rollKey(before.view)) {
    update({ dice: { faces: [], at: 0 } });
    if (game.view.roll && !state.target?.isWritingNote) update({ target: null });
  }
  const asker = openQuestion()?.party;
  const askers = (/** @type {Game["view"]} */ { questions }) => String(questions.map((it) => it.party));
  if (asker && askers(game.view) !== askers(before.view) && !state.target?.isWritingNote) turnToParty(asker);
  runErrand();
}

/** @param {ServerMessage} message */
function onMessage(message) {
  if ("view" in message) takeIn(message);
  else if ("patch" in message && state.game) takeIn(patched(state.game, message.patch));
  else if ("notice" in message) toast(message.notice);
  else if ("ping" in message) {
    const { by, at, map } = message.ping;
    const since = performance.now();
    update({
      pings: [...state.pings.filter((it) => since - it.since < PING_MS), { ...message.ping, since }],
    });
    const place = hexName(
      view().maps.find((it) => it.name === map),
      at,
    );
    if (by !== view().seat)
      toast(`${by} points at ${place}${map === shownMap()?.name ? "" : ", on another map"}.`);
  }
}

renderWith(() => {
  fill(byId("cover"), cover());
  if (!state.game) return;
  document.title = view().title || "Hexwatch";
  document.body.dataset.tab = state.tab;
  document.body.classList.toggle("tv", isTv());
  for (const [id, part] of Object.entries({ header, heroes, panel, toasts, dock, tabs }))
    fill(byId(id), part());
  document.body.style.setProperty("--dock", `${byId("dock").offsetHeight}px`);
  forgetUnasked();
  drawBoard();
});
// It is shown only when it could no longer be fetched.
outline("wifi-slash");
setUpBoard(tapHex);
connect({
  onMessage,
  onLost: (reason, isFinal) => update({ lost: { reason, isFinal }, game: isFinal ? null : state.game }),
});
