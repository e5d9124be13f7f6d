// The socket to the game. A command is sent once and never again, so none can be applied twice.

/** @import { ServerMessage } from "./protocol" */

/**
 * @typedef {{ ok: boolean, error?: string, proposal?: number }} Reply
 * @typedef {object} Listener
 * @property {(message: ServerMessage) => void} onMessage
 * @property {(reason: string, isFinal: boolean) => void} onLost
 */

export const KEY = location.hash.slice(1);

const KEY_IS_NO_GOOD = 4001;
const TRY_AGAIN_LATER = 1013;
const RETRY_MS = 400;
const BEAT_MS = 2500;
const OVERLAP_MS = 2000;

/** @type {WebSocket | undefined} */
let socket;
/** @type {Map<number, (reply: Reply) => void>} */
const waiting = new Map();
// Not from 1, or the server would take the first command after a reload for a repeat.
let lastId = Date.now();

/** @param {Listener} listener */
export function connect({ onMessage, onLost }) {
  let retry = 0;
  let isFinal = false;
  let silentBeats = 0;

  function drop() {
    clearTimeout(retry);
    if (socket) socket.onopen = socket.onclose = socket.onmessage = null;
    // Not at once: until the next is in, the table would take this player for gone, and decide alone.
    const old = socket;
    setTimeout(() => old?.close(), OVERLAP_MS);
    socket = undefined;
    const error = "the connection dropped, so look whether that happened";
    waiting.forEach((resolve) => resolve({ ok: false, error }));
    waiting.clear();
  }

  function open() {
    drop();
    silentBeats = 0;
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const own = (socket = new WebSocket(address));
    own.onopen = () => own.send(JSON.stringify({ key: KEY }));
    own.onmessage = ({ data }) => {
      silentBeats = 0;
      /** @type {ServerMessage} */
      const message = JSON.parse(data);
      if (!("reply" in message)) return onMessage(message);
      waiting.get(message.id)?.(message.reply);
      waiting.delete(message.id);
    };
    own.onclose = ({ code, reason }) => {
      drop();
      isFinal = code === KEY_IS_NO_GOOD;
      onLost(reason, isFinal);
      if (!isFinal) retry = setTimeout(open, code === TRY_AGAIN_LATER ? 5000 : RETRY_MS);
    };
  }

  // After a sleep, a socket can look open and be dead. A new one settles that soonest.
  function renew() {
    if (isFinal || document.hidden) return;
    onLost("", false);
    open();
  }

  setInterval(() => {
    if (!socket || document.hidden) return;
    // A slow command holds the answer to a beat up too.
    const patience = socket.readyState !== WebSocket.OPEN ? 1 : waiting.size > 0 ? 6 : 2;
    if (silentBeats++ >= patience) return renew();
    if (socket.readyState === WebSocket.OPEN) socket.send('{"beat":true}');
  }, BEAT_MS);
  document.addEventListener("visibilitychange", renew);
  addEventListener("online", renew);
  addEventListener("offline", renew);
  addEventListener("hashchange", () => location.reload());
  open();
}

/**
 * @param {string} command
 * @returns {Promise<Reply>}
 */
export function send(command) {
  if (socket?.readyState !== WebSocket.OPEN) {
    return Promise.resolve({ ok: false, error: "there is no connection to the game" });
  }
  socket.send(JSON.stringify({ id: ++lastId, command }));
  return new Promise((resolve) => waiting.set(lastId, resolve));
}
