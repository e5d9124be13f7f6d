//! One seat's devices, what they were last sent, and what they last asked.

use std::collections::VecDeque;

use axum::extract::ws::Utf8Bytes;
use bevy::prelude::*;
use serde_json::{Map, Value, json};
use tokio::sync::{mpsc, oneshot};

use super::protocol::{Closing, ServerMessage};
use super::server::DeviceId;
use super::socket::Turnstile;
use super::{Guest, patch};

use crate::game::view::SeatView;
use crate::session::Session;
use crate::session::table::DeviceReply;
use crate::sim::command::Reply;
use crate::sim::prelude::*;

/// How many of a seat's commands are remembered, so that a repeat is answered and not applied.
const REMEMBERED: usize = 64;

pub(super) struct Seat {
    pub(super) guest: Guest,
    pub(super) devices: Vec<Device>,
    /// Whether the table has been told that it has any.
    pub(super) is_present: bool,
    turnstile: Turnstile,
    /// The `view` and the `table` that its devices have. None while it has no device.
    shown: Option<(Value, Value)>,
    /// All but its questions, oldest first.
    given: VecDeque<Given>,
}

struct Given {
    device: DeviceId,
    id: Value,
    line: String,
    reply: Reply,
}

/// The game's end of a socket.
pub(super) struct Device {
    pub(super) id: DeviceId,
    pub(super) outbox: mpsc::Sender<Utf8Bytes>,
    pub(super) closing: oneshot::Sender<Closing>,
    pub(super) has_view: bool,
}

impl Device {
    pub(super) fn close(self, why: Closing) {
        self.closing.send(why).ok();
    }
}

impl Guest {
    pub(super) fn view(&self, world: &World) -> SeatView {
        match self {
            Self::Player(player) => SeatView::new(world, &Viewer::Player(player.clone())),
            Self::Tv => SeatView::for_tv(world),
        }
    }
}

impl Seat {
    pub(super) fn new(guest: Guest) -> Self {
        let (devices, turnstile, given) = default();
        Self { guest, devices, is_present: false, turnstile, shown: None, given }
    }

    pub(super) fn has(&self, device: DeviceId) -> bool {
        self.devices.iter().any(|it| it.id == device)
    }

    pub(super) fn admit(&mut self, device: Device) -> Turnstile {
        self.devices.push(device);
        self.turnstile.clone()
    }

    pub(super) fn close(&mut self, why: Closing) {
        self.devices.drain(..).for_each(|device| device.close(why));
    }

    /// A repeat has the id and the words of an earlier command: any from the same socket, or the
    /// seat's last, which is the one that a device that has lost its socket is unsure of.
    pub(super) fn give(
        &mut self,
        device: DeviceId,
        id: &Value,
        line: &str,
        session: &mut Session,
        world: &mut World,
    ) -> Result<Reply, Refusal> {
        let Some(player) = self.guest.player() else { return forbidden("this link only watches") };
        let newest_first = self.given.iter().rev().enumerate();
        let mut earlier = newest_first.filter(|(age, it)| *age == 0 || it.device == device);
        if let Some((_, given)) = earlier.find(|(_, it)| it.id == *id && it.line == line) {
            return Ok(given.reply.clone());
        }
        Ok(match session.give_from_device(world, player, line)? {
            DeviceReply::Answer(reply) => reply,
            DeviceReply::Done(reply) => {
                self.given.drain(..self.given.len().saturating_sub(REMEMBERED - 1));
                self.given.push_back(Given {
                    device,
                    id: id.clone(),
                    line: line.into(),
                    reply: reply.clone(),
                });
                reply
            }
        })
    }

    /// Sends what has changed for this seat, if anything has, and the whole to a new device.
    pub(super) fn show(&mut self, world: &World, session: &Session, has_game_changed: bool) {
        let before = self.shown.take();
        if self.devices.is_empty() {
            return;
        }
        let table = json!(session.table_view(world, self.guest.player()));
        let mut changes = Map::new();
        let mut note = |key: &str, old, new| {
            changes.extend(patch::between(old, new).map(|it| (key.into(), it)))
        };
        let fresh = (has_game_changed || before.is_none()).then(|| json!(self.guest.view(world)));
        if let Some((old_view, old_table)) = &before {
            fresh.iter().for_each(|view| note("view", old_view, view));
            note("table", old_table, &table);
        }
        if !changes.is_empty() {
            self.send(&ServerMessage::Patch { patch: changes.into() });
        }
        let Some(view) = fresh.or(before.map(|(view, _)| view)) else { return };
        if self.devices.iter().any(|device| !device.has_view) {
            self.send_if(|it| !it.has_view, &ServerMessage::Whole { view: &view, table: &table });
            self.devices.iter_mut().for_each(|device| device.has_view = true);
        }
        self.shown = Some((view, table));
    }

    pub(super) fn send(&mut self, message: &ServerMessage) {
        self.send_if(|device| device.has_view, message);
    }

    /// The game waits for no device: one that has no room for the message is dropped.
    fn send_if(&mut self, is_meant: impl Fn(&Device) -> bool, message: &ServerMessage) {
        let text = message.text();
        let is_behind = |it: &mut Device| is_meant(it) && it.outbox.try_send(text.clone()).is_err();
        self.devices.extract_if(.., is_behind).for_each(|device| device.close(Closing::NotReading));
    }
}
