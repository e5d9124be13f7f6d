//! Serves a game to the players' devices.
//!
//! The sockets are on a thread of their own, which never sees the world. All that leaves the machine
//! is made here, from a seat's [`SeatView`](crate::game::view::SeatView) and the replies to its
//! own commands.

pub(crate) mod address;
pub(crate) mod commands;
pub(crate) mod invitation;
pub(crate) mod page;
mod patch;
mod pictures;
mod protocol;
mod seat;
mod server;
mod socket;

use std::path::Path;
use std::time::Instant;
use std::{fmt, io, mem};

use address::Address;
use bevy::prelude::*;
use invitation::{Invitation, Sitting};
use protocol::{Closing, PingData, ServerMessage};
use seat::{Device, Seat};
use server::{Request, Server};

use crate::game::view::{TvView, shown_maps};
use crate::game::{Campaign, Revision};
use crate::session::Session;
use crate::session::table::{Ping, Table, TableNews};
use crate::sim::prelude::*;

const MAX_DEVICES: usize = 64;

/// Whom a link is for.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Guest {
    Player(Ident),
    /// It is shown the [`TvView`], and gives no commands.
    Tv,
}

impl Guest {
    fn player(&self) -> Option<&Ident> {
        if let Self::Player(player) = self { Some(player) } else { None }
    }
}

impl fmt::Display for Guest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.player().map_or("TV", Ident::as_str))
    }
}

/// What a front end may want to tell the GM.
pub(crate) enum Happening {
    Joined(Guest),
    Left(Guest),
    Ping(Ping),
    /// The keys could not be written down.
    Trouble(String),
}

/// The game's side of the server. It is in the world, with a [`Table`], while the game is served.
#[derive(Resource)]
pub(crate) struct Host {
    server: Server,
    invitation: Invitation,
    /// The players who have a token, and then the TV.
    guests: Vec<Guest>,
    /// Each that has had a device.
    seats: Vec<Seat>,
    /// The state of the game that the seats were last shown, and its title.
    shown: Option<(Revision, String)>,
    attended: Instant,
    happenings: Vec<Happening>,
}

/// Tells the front end, from the server's thread, that [`Host::attend`] has something to do.
pub(crate) type Waker = std::sync::Arc<dyn Fn() + Send + Sync>;

impl Host {
    /// Serves the world's game, which came from `sitting.file`, with the links that it had before.
    pub(crate) fn start(
        world: &mut World,
        sitting: Sitting,
        has_window: bool,
        wake: Waker,
    ) -> Result<(), String> {
        let folder = world.resource::<Session>().saves.data_folder();
        let id = world.resource::<Campaign>().id;
        let mut invitation = Invitation::find(folder, Some(id), sitting.file.as_deref());
        let mut happenings = Vec::new();
        if !invitation.claim() {
            invitation = Invitation::default();
            let text = "another program is serving this game, so these links last only as long as this one runs";
            happenings.push(Happening::Trouble(text.into()));
        }
        let server = Server::start(&sitting.reach, invitation.port, wake)?;
        Table::open(world, has_window);
        world.resource_mut::<Table>().is_paused = sitting.is_paused;
        invitation.begin(sitting, server.address.port());
        let (guests, seats, shown) = default();
        let mut host =
            Self { server, invitation, guests, seats, shown, attended: Instant::now(), happenings };
        world.resource_mut::<Verbs>().include(commands::VERBS);
        host.follow_game(world);
        world.insert_resource(host);
        Ok(())
    }

    /// Sends every device away. A game that is stopped so is not taken for a crashed one.
    pub(crate) fn stop(world: &mut World) {
        if world.remove_resource::<Host>().is_some() {
            world.resource_mut::<Session>().pause();
            world.remove_resource::<Table>();
        }
    }

    pub(crate) fn address(&self) -> &Address {
        &self.server.address
    }

    /// Whether these links are for the world's game, which came from `file`.
    pub(crate) fn is_for(&self, world: &World, file: Option<&Path>) -> bool {
        self.invitation.is_for(Some(world.resource::<Campaign>().id), file)
    }

    /// For each player who has a token, and then for the TV.
    pub(crate) fn links(&self) -> impl Iterator<Item = (&Guest, String)> {
        let link = |guest| Some((guest, self.address().link(self.invitation.key_of(guest)?)));
        self.guests.iter().filter_map(link)
    }

    pub(crate) fn devices_of(&self, guest: &Guest) -> usize {
        self.seats.iter().filter(|seat| seat.guest == *guest).map(|seat| seat.devices.len()).sum()
    }

    pub(crate) fn take_happenings(&mut self) -> Vec<Happening> {
        mem::take(&mut self.happenings)
    }

    /// Answers what the devices have sent, moves the table on, and sends each seat what has changed
    /// for it. To be called when woken, after any command, and while [`Self::is_busy`]. It says
    /// whether any device had asked anything.
    pub(crate) fn attend(world: &mut World) -> bool {
        let was_asked = world.try_resource_scope(|world, mut host: Mut<Self>| {
            Session::scope(world, |session, world| {
                host.catch_up(session, world);
                let requests = host.server.requests();
                let was_asked = !requests.is_empty();
                requests.into_iter().for_each(|request| host.answer(request, session, world));
                was_asked
            })
        });
        was_asked == Some(true)
    }

    pub(crate) fn is_busy(world: &World) -> bool {
        world.get_resource::<Table>().is_some_and(Table::awaits_a_return)
            || world.resource::<Session>().is_busy(world)
    }

    fn answer(&mut self, request: Request, session: &mut Session, world: &mut World) {
        match request {
            Request::Join { key, device, admitted } => {
                let joined = self.admit(&key, device);
                self.catch_up(session, world);
                admitted.send(joined).ok();
            }
            Request::Command { device, id, line, done } => {
                let start = Instant::now();
                let Some(at) = self.seats.iter().position(|seat| seat.has(device)) else { return };
                let reply = self.seats[at].give(device, &id, &line, session, world);
                // So that whoever has the reply has the view that goes with it.
                self.catch_up(session, world);
                done.send((reply, start.elapsed())).ok();
            }
            Request::Leave(device) => {
                self.seats.iter_mut().for_each(|seat| seat.devices.retain(|it| it.id != device));
                self.catch_up(session, world);
            }
            Request::Picture { key, wanted, found } => {
                let guest = self.invitation.guest_with(&key);
                found.send(guest.map(|guest| wanted.find_for(guest, world))).ok();
            }
        }
    }

    fn admit(&mut self, key: &str, device: Device) -> Result<socket::Turnstile, Closing> {
        let guest = self.invitation.guest_with(key).ok_or(Closing::WrongKey)?.clone();
        if self.seats.iter().map(|seat| seat.devices.len()).sum::<usize>() >= MAX_DEVICES {
            // One seat's many devices must not keep the other players out.
            let own = self.devices_of(&guest);
            let fullest = self.seats.iter_mut().max_by_key(|seat| seat.devices.len());
            let fullest =
                fullest.filter(|seat| seat.devices.len() > own + 1).ok_or(Closing::Full)?;
            fullest.devices.remove(0).close(Closing::Full);
        }
        let at = self.seats.iter().position(|seat| seat.guest == guest).unwrap_or_else(|| {
            self.seats.push(Seat::new(guest));
            self.seats.len() - 1
        });
        Ok(self.seats[at].admit(device))
    }

    fn catch_up(&mut self, session: &mut Session, world: &mut World) {
        let now = Instant::now();
        self.note_presence(&mut world.resource_mut(), now);
        let seconds = now.duration_since(mem::replace(&mut self.attended, now)).as_secs_f32();
        session.attend_table(world, now, seconds);
        let has_changed = self.follow_game(world);
        self.seats.iter_mut().for_each(|seat| seat.show(world, session, has_changed));
        for news in mem::take(&mut world.resource_mut::<Table>().news) {
            self.pass_on(news, world);
        }
    }

    fn note_presence(&mut self, table: &mut Table, now: Instant) {
        for seat in self.seats.iter_mut().filter(|seat| seat.is_present == seat.devices.is_empty())
        {
            seat.is_present = !seat.is_present;
            if seat.is_present {
                seat.guest.player().into_iter().for_each(|player| table.arrive(player));
                self.happenings.push(Happening::Joined(seat.guest.clone()));
            } else {
                seat.guest.player().into_iter().for_each(|player| table.depart(player, now));
                self.happenings.push(Happening::Left(seat.guest.clone()));
            }
        }
    }

    /// Gives any new player a key, and says whether the game has changed.
    fn follow_game(&mut self, world: &World) -> bool {
        let campaign = world.resource::<Campaign>();
        let now = Some((*world.resource::<Revision>(), campaign.name.clone()));
        let has_changed = mem::replace(&mut self.shown, now.clone()) != now;
        if has_changed {
            let players = Viewer::players(world);
            let names = players.iter().filter_map(|it| it.player(world)).cloned();
            self.guests = names.map(Guest::Player).chain([Guest::Tv]).collect();
        }
        let written =
            self.invitation.follow(campaign, &self.guests, world.resource::<Table>().is_paused);
        self.note_trouble(written);
        has_changed
    }

    fn note_trouble(&mut self, written: io::Result<()>) {
        let text = |error| {
            format!(
                "the links will not outlast this evening, as their keys cannot be kept: {error}"
            )
        };
        self.happenings.extend(written.err().map(text).map(Happening::Trouble));
    }

    fn pass_on(&mut self, news: TableNews, world: &World) {
        match news {
            TableNews::Notice(player, notice) => {
                let own = self.seats.iter_mut().filter(|seat| seat.guest.player() == Some(&player));
                own.for_each(|seat| seat.send(&ServerMessage::Notice { notice: notice.clone() }));
            }
            TableNews::Ping(ping) => {
                let HexMap { id, grid, .. } = world.resource::<Maps>().get(ping.map);
                let data =
                    PingData { by: ping.by.clone(), map: id.clone(), at: grid.cell(ping.hex) };
                let has_map = |seat: &&mut Seat| match seat.guest.player() {
                    Some(name) => {
                        shown_maps(world, &Viewer::Player(name.clone())).contains(&ping.map)
                    }
                    None => world.resource::<TvView>().maps(world).contains(&ping.map),
                };
                let message = ServerMessage::Ping { ping: data };
                self.seats.iter_mut().filter(has_map).for_each(|seat| seat.send(&message));
                self.happenings.push(Happening::Ping(ping));
            }
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.seats.iter_mut().for_each(|seat| seat.close(Closing::Ended));
        if !std::thread::panicking() {
            self.invitation.end().ok();
        }
    }
}
