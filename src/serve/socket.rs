//! One device's WebSocket, and the limits that keep it from harming the others.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde_json::Value;
use tokio::sync::{Mutex, mpsc, oneshot};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, interval_at, sleep, sleep_until, timeout};

use super::MAX_DEVICES;
use super::protocol::{ClientMessage, Closing, Greeting, ServerMessage, reply_of};
use super::seat::Device;
use super::server::{DeviceId, Request, Shared};
use crate::sim::command::{invalid, not_now};

const MAX_MESSAGE: usize = 16 << 10;
/// A longer message than the limit is still read, up to this, so that its sender can read why not.
const MAX_READ: usize = 1 << 20;
const COMMANDS_A_SECOND: usize = 20;
/// Messages that a device may be behind by.
const OUTBOX: usize = 1_024;
const TIME_FOR_KEY: Duration = Duration::from_secs(5);
const TIME_TO_SEND: Duration = Duration::from_secs(5);
const TIME_TO_CLOSE: Duration = Duration::from_secs(1);
const PING_EVERY: Duration = Duration::from_secs(5);
/// A sleeping phone answers no ping, and the table should not wait for it. A small client may never
/// answer one, and is given longer.
const SILENCE: Duration = Duration::from_secs(12);
const SILENCE_WITHOUT_PONGS: Duration = Duration::from_secs(300);
/// A command that takes longer is followed by as long a rest, which leaves the game to the others.
const SLOW_COMMAND: Duration = Duration::from_millis(50);

const FORMS: &str = r#"a message is JSON text, such as {"id": 1, "command": "view"}"#;

/// The sockets that have yet to show a key. The oldest makes way, so that they keep no player out.
#[derive(Default)]
pub(super) struct Lobby(Mutex<VecDeque<oneshot::Sender<()>>>);

impl Lobby {
    /// What it returns is ready once the socket has had to make way.
    async fn enter(&self) -> oneshot::Receiver<()> {
        let (mut waiting, (place, lost)) = (self.0.lock().await, oneshot::channel());
        waiting.retain(|place| !place.is_closed());
        waiting.push_front(place);
        waiting.truncate(MAX_DEVICES);
        lost
    }
}

/// Lets a seat's commands through one at a time, whichever of its devices they come from.
#[derive(Clone, Default)]
pub(super) struct Turnstile(Arc<Mutex<Passage>>);

#[derive(Default)]
struct Passage {
    /// When each command of the last second came.
    recent: VecDeque<Instant>,
    rests_until: Option<Instant>,
}

impl Passage {
    fn admits(&mut self, now: Instant) -> bool {
        self.recent.retain(|then| now.duration_since(*then) < Duration::from_secs(1));
        let has_room = self.recent.len() < COMMANDS_A_SECOND;
        self.recent.extend(has_room.then_some(now));
        has_room
    }
}

pub(super) async fn upgrade(
    State(shared): State<Arc<Shared>>,
    request: WebSocketUpgrade,
) -> Response {
    let request =
        request.max_message_size(MAX_READ).max_frame_size(MAX_READ).read_buffer_size(4 << 10);
    request.on_upgrade(|socket| async move {
        let mut link = Link { socket, shared: &shared, id: DeviceId(rand::random()) };
        let why = link.talk().await.err().flatten();
        link.close(why).await;
    })
}

struct Link<'a> {
    socket: WebSocket,
    shared: &'a Shared,
    id: DeviceId,
}

/// Why the talk is over. None if the device has gone.
type Over = Option<Closing>;

impl Link<'_> {
    async fn talk(&mut self) -> Result<(), Over> {
        let place = self.shared.lobby.enter().await;
        let key = tokio::select! {
            key = timeout(TIME_FOR_KEY, self.key()) => key.map_err(|_| Closing::NoKeyInTime)??,
            _ = place => return Err(Some(Closing::Full)),
        };
        let ((outbox, mut inbox), (closing, mut closed)) =
            (mpsc::channel(OUTBOX), oneshot::channel());
        let device = Device { id: self.id, outbox, closing, has_view: false };
        let admitted = self.shared.ask(|admitted| Request::Join { key, device, admitted }).await;
        let turnstile = admitted.unwrap_or(Err(Closing::Ended))?;

        let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
        let (mut heard, mut patience) = (Instant::now(), SILENCE_WITHOUT_PONGS);
        let over = loop {
            let outcome = tokio::select! {
                biased;
                why = &mut closed => Err(why.ok()),
                Some(text) = inbox.recv() => self.send(Message::Text(text)).await,
                message = self.socket.recv() => {
                    if let Some(Ok(Message::Pong(_) )) = message {
                        patience = SILENCE;
                    }
                    let outcome = self.hear(message, &turnstile, &mut inbox).await;
                    heard = Instant::now();
                    outcome
                }
                _ = pings.tick() => match heard.elapsed() > patience {
                    true => Err(Some(Closing::NotReading)),
                    false => self.send(Message::Ping(Default::default())).await,
                },
            };
            if outcome.is_err() {
                break outcome;
            }
        };
        self.shared.tell(Request::Leave(self.id));
        over
    }

    async fn key(&mut self) -> Result<String, Over> {
        loop {
            if let Some(text) = text_of(self.socket.recv().await)? {
                let greeting = serde_json::from_str::<Greeting>(&text);
                return Ok(greeting.map_err(|_| Closing::WrongKey)?.key);
            }
        }
    }

    async fn hear(
        &mut self,
        message: Heard,
        turnstile: &Turnstile,
        inbox: &mut Inbox,
    ) -> Result<(), Over> {
        let Some(text) = text_of(message)? else { return Ok(()) };
        let refused = |id, refusal| ServerMessage::Reply { id, reply: reply_of(refusal) };
        let answer = match serde_json::from_str(&text) {
            Ok(ClientMessage::Command { id, command }) => {
                let mut passage = turnstile.0.lock().await;
                if passage.admits(Instant::now()) {
                    let reply = self.pass(id, command, &mut passage, inbox).await?;
                    drop(passage);
                    return self.send_all(reply).await;
                }
                refused(
                    id,
                    not_now(format!(
                        "too many commands: a seat may give {COMMANDS_A_SECOND} a second"
                    )),
                )
            }
            Ok(ClientMessage::Beat { beat }) => ServerMessage::Beat { beat },
            Ok(ClientMessage::Unclear { id }) => refused(id, invalid(FORMS)),
            Err(_) => ServerMessage::Garbled { error: FORMS },
        };
        self.send(Message::Text(answer.text())).await?;
        // A flood is answered at a pace that leaves this thread to the other sockets.
        sleep(Duration::from_millis(1)).await;
        Ok(())
    }

    /// Has the game answer a command. The reply comes after the changes that it has made to the view.
    async fn pass(
        &mut self,
        id: Value,
        line: String,
        passage: &mut Passage,
        inbox: &mut Inbox,
    ) -> Result<Vec<Utf8Bytes>, Over> {
        if let Some(end) = passage.rests_until.take() {
            sleep_until(end).await;
        }
        let device = self.id;
        let asked = self.shared.ask(|done| Request::Command { device, id: id.clone(), line, done });
        // The game has sent the device away, and the socket is about to be told why.
        let Some((reply, took)) = asked.await else { return Ok(Vec::new()) };
        let mut texts = Vec::from_iter(std::iter::from_fn(|| inbox.try_recv().ok()));
        let written = spawn_blocking(|| ServerMessage::Reply { id, reply: reply_of(reply) }.text());
        texts.push(written.await.map_err(|_| None)?);
        passage.rests_until = (took > SLOW_COMMAND).then(|| Instant::now() + took);
        Ok(texts)
    }

    async fn send_all(&mut self, texts: Vec<Utf8Bytes>) -> Result<(), Over> {
        for text in texts {
            self.send(Message::Text(text)).await?;
        }
        Ok(())
    }

    async fn send(&mut self, message: Message) -> Result<(), Over> {
        let sent = timeout(TIME_TO_SEND, self.socket.send(message)).await;
        sent.map_err(|_| Closing::NotReading)?.map_err(|_| None)
    }

    /// Goes on reading for a moment, as a socket that is dropped with bytes unread loses the reason.
    async fn close(mut self, why: Over) {
        let farewell = async {
            self.socket.send(Message::Close(why.map(Into::into))).await.ok();
            while let Some(Ok(_)) = self.socket.recv().await {}
            if matches!(why, Some(Closing::TooLong | Closing::Broken)) {
                sleep(TIME_TO_CLOSE).await;
            }
        };
        timeout(TIME_TO_CLOSE, farewell).await.ok();
    }
}

type Inbox = mpsc::Receiver<Utf8Bytes>;
type Heard = Option<Result<Message, axum::Error>>;

/// None for a ping or a pong. Binary data is passed on as a text that means nothing.
fn text_of(message: Heard) -> Result<Option<Utf8Bytes>, Over> {
    match message {
        Some(Ok(Message::Text(text))) if text.len() <= MAX_MESSAGE => Ok(Some(text)),
        Some(Ok(Message::Binary(data))) if data.len() <= MAX_MESSAGE => {
            Ok(Some(Utf8Bytes::default()))
        }
        Some(Ok(Message::Text(_) | Message::Binary(_))) => Err(Some(Closing::TooLong)),
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(None),
        // `axum` does not show the kind of an error.
        Some(Err(error)) if error.to_string().contains("too long") => Err(Some(Closing::TooLong)),
        Some(Err(_)) => Err(Some(Closing::Broken)),
        Some(Ok(Message::Close(_))) | None => Err(None),
    }
}
