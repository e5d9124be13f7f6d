//! Several people at one game, each on their own device: who is there, what has been proposed, and
//! when that comes to pass.

pub(crate) mod commands;
mod proposal;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use bevy::prelude::*;
use commands::Play;
pub(crate) use proposal::Proposal;
use proposal::{Circumstances, is_everyones, only_party_concerned};
use serde::Serialize;

use super::Session;
use super::playback::Purpose;
use crate::game;
use crate::rules::names::sentence;
use crate::sim::activity::questions::GiveAnswer;
use crate::sim::clock::{PassTime, is_halted, waits_for_dice, waits_for_ruling};
use crate::sim::command::{Command, Plan, Reply};
use crate::sim::party::{PartyRef, chosen_party};
use crate::sim::prelude::*;

/// An open proposal waits so long for a player whose device has dropped out, as on a reload.
const GRACE: Duration = Duration::from_secs(10);
/// The clock has an end, and no device should take a campaign to it.
const LONGEST_WAIT: Turns = Turns(Turns::DAY.0 * 10_000);

/// It is in the world for as long as the game is served.
#[derive(Resource, Default)]
pub(crate) struct Table {
    /// The players who have a device connected.
    present: Vec<Ident>,
    /// A GM at a window is asked, where there is no second player to ask.
    has_window: bool,
    pub(crate) is_paused: bool,
    /// At most one from each player, oldest first.
    proposals: Vec<Proposal>,
    proposals_made: u32,
    /// What a command has asked of the session, which it cannot reach.
    clock: Option<ClockRequest>,
    /// For the front end to pass on.
    pub(crate) news: Vec<TableNews>,
}

enum ClockRequest {
    Run(Viewer, Purpose),
    Stop,
}

pub(crate) enum TableNews {
    Ping(Ping),
    /// For one player.
    Notice(Ident, String),
}

#[derive(Clone)]
pub(crate) struct Ping {
    pub(crate) by: String,
    pub(crate) map: MapId,
    pub(crate) hex: Hex,
}

/// The table as one seat is shown it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TableView {
    paused: bool,
    /// The clock is moving by itself.
    running: bool,
    /// It would be, but for a question.
    held: bool,
    /// The GM is looking at a roll.
    with_gm: bool,
    /// Someone is to roll.
    rolling: bool,
    proposals: Vec<proposal::ProposalData>,
}

pub(crate) enum DeviceReply {
    /// To a question, which has changed nothing.
    Answer(Reply),
    Done(Reply),
}

/// The reply to a command that now waits for the others.
#[derive(Serialize)]
struct Proposed {
    proposal: u32,
}

impl Table {
    pub(crate) fn open(world: &mut World, has_window: bool) {
        world.resource_mut::<Verbs>().include(commands::VERBS);
        world.insert_resource(Self { has_window, ..default() });
    }

    pub(crate) fn proposals(&self) -> &[Proposal] {
        &self.proposals
    }

    /// Whether a proposal may pass by the time alone.
    pub(crate) fn awaits_a_return(&self) -> bool {
        self.proposals.iter().any(|it| !it.absent.is_empty())
    }

    pub(crate) fn arrive(&mut self, player: &Ident) {
        self.proposals.iter_mut().for_each(|it| it.absent.retain(|(who, _)| who != player));
        self.present.push(player.clone());
    }

    pub(crate) fn depart(&mut self, player: &Ident, now: Instant) {
        self.proposals.iter_mut().for_each(|it| it.absent.push((player.clone(), now)));
        self.present.retain(|who| who != player);
    }

    /// What concerns only one party is for its own players to agree to.
    fn voters<'a>(
        &'a self,
        world: &World,
        concerned: Option<PartyId>,
        absent: &'a [(Ident, Instant)],
    ) -> Vec<&'a Ident> {
        let is_concerned = |token: TokenRef| {
            concerned.is_none_or(|id| PartyRef::with(token).is_none_or(|party| party.id == id))
        };
        let plays = |name: &&Ident| Viewer::Player((*name).clone()).tokens(world).any(is_concerned);
        self.present.iter().chain(absent.iter().map(|(who, _)| who)).filter(plays).collect()
    }

    /// The players who have yet to agree. If there are none and it is still open, it is the GM's.
    pub(crate) fn awaited(&self, world: &World, proposal: &Proposal) -> Vec<Ident> {
        let voters = self.voters(world, proposal.concerned, &proposal.absent).into_iter();
        voters.filter(|who| !proposal.agreed.contains(who)).cloned().collect()
    }

    fn is_carried(
        &self,
        world: &World,
        concerned: Option<PartyId>,
        agreed: &[Ident],
        absent: &[(Ident, Instant)],
    ) -> bool {
        let voters = self.voters(world, concerned, absent);
        let needed = if self.has_window { 2 } else { 1 };
        let is_unanimous = voters.len() >= needed && voters.iter().all(|who| agreed.contains(who));
        is_unanimous && !self.is_paused && !self.present.is_empty()
    }

    fn tell(&mut self, player: &Ident, text: String) {
        self.news.push(TableNews::Notice(player.clone(), text));
    }

    /// Puts a command to the others, or agrees with whoever has proposed the same.
    fn propose(world: &mut World, player: &Ident, command: AnyCommand) -> u32 {
        let party = chosen_party(world, &Viewer::Player(player.clone()), command.party.as_ref())
            .map(|it| it.id);
        let mut table = world.resource_mut::<Self>();
        if let Some(same) =
            table.proposals.iter_mut().find(|it| it.is_same_as(&command, player, party))
        {
            same.join(player, command);
            return same.number;
        }
        table.proposals_made += 1;
        let number = table.proposals_made;
        let mut proposal = Proposal::new(world, number, player, command);
        let mut open = std::mem::take(&mut world.resource_mut::<Self>().proposals);
        for other in open.iter_mut().filter(|it| it.by != *player) {
            proposal.go_along_with(other, world);
            other.go_along_with(&proposal, world);
        }
        let mut table = world.resource_mut::<Self>();
        table.proposals = open;
        if let Some(at) = table.proposals.iter().position(|it| it.by == *player) {
            let text = table.proposals.remove(at).text;
            table.tell(player, format!("That takes the place of your proposal to {text}."));
        }
        table.proposals.push(proposal);
        number
    }
}

impl Session {
    /// Answers a line from a player's device, carries it out, or puts it to the table.
    pub(crate) fn give_from_device(
        &mut self,
        world: &mut World,
        player: &Ident,
        line: &str,
    ) -> Result<DeviceReply, Refusal> {
        // The record has a line for each command, and a terminal may print it.
        let words = Command::parse(&line.replace(char::is_control, " "))?;
        let words = words.ok_or_else(|| Refusal::Malformed("there is no command".into()))?;
        let seat = Viewer::Player(player.clone());
        let command = game::parse(world, &words, &seat)?;
        match game::plan(world, &command, &seat) {
            Ok(Plan::Answer(reply)) => return Ok(DeviceReply::Answer(reply)),
            _ if world.resource::<Table>().is_paused => {
                return not_now("the GM has paused the game");
            }
            plan => drop(plan?),
        }
        let bounded = command.get::<Play>().map(|play| {
            AnyCommand::from(play.bounded(world, &seat)).with_party(command.party.as_ref())
        });
        self.act_for(world, player, bounded.unwrap_or(command)).map(DeviceReply::Done)
    }

    fn act_for(
        &mut self,
        world: &mut World,
        player: &Ident,
        command: AnyCommand,
    ) -> Result<Reply, Refusal> {
        let (seat, play) = (Viewer::Player(player.clone()), command.get::<Play>());
        let wait = command.get::<PassTime>().map(|it| it.turns).or(play.and_then(|it| it.at_most));
        if wait > Some(LONGEST_WAIT) {
            return invalid(format!("a player can let {LONGEST_WAIT} pass at once, at most"));
        }
        // Two who ask for the same at once must not stop what the first has started.
        if self.is_playing_for_table() && play.is_some_and(|play| !play.leaves) {
            return Ok(Reply::default());
        }
        if !is_everyones(world, &seat, &command) {
            return self.perform_as(&seat, world, &command, None);
        }
        if world.resource::<Table>().is_carried(
            world,
            only_party_concerned(world, &seat, &command),
            std::slice::from_ref(player),
            &[],
        ) {
            return self.carry_out(world, &seat, &command);
        }
        // It would lapse at once under a moving clock.
        if self.is_playing_for_table() && !is_halted(world) {
            self.pause();
        }
        Ok(Reply::of(Proposed { proposal: Table::propose(world, player, command) }))
    }

    fn carry_out(
        &mut self,
        world: &mut World,
        seat: &Viewer,
        command: &AnyCommand,
    ) -> Result<Reply, Refusal> {
        if command.get::<GiveAnswer>().is_none() {
            self.pause();
        }
        self.perform_as(seat, world, command, None)
    }

    /// Carries out what has been agreed, drops what is out of date, and lets the table's clock run
    /// for so many seconds.
    pub(crate) fn attend_table(&mut self, world: &mut World, now: Instant, seconds: f32) {
        while let Some(Proposal { by, command, text, .. }) = take_carried(world, now) {
            let seat = Viewer::Player(by.clone());
            match self.carry_out(world, &seat, &command) {
                Ok(reply) => game::sequel(&command, &reply).into_iter().for_each(|rest| {
                    self.play_for_table(world, seat.clone(), Purpose::Sequel(rest));
                }),
                Err(why) => {
                    world.resource_mut::<Table>().tell(&by, format!("You cannot {text}: {why}."))
                }
            }
        }
        let mut table = world.resource_mut::<Table>();
        let is_unattended = table.is_paused || table.present.is_empty();
        match table.clock.take() {
            Some(ClockRequest::Run(seat, purpose)) => self.play_for_table(world, seat, purpose),
            Some(ClockRequest::Stop) if self.is_playing_for_table() => self.pause(),
            _ if is_unattended && self.is_playing_for_player() => self.pause(),
            _ => {}
        }
        if let Some((Viewer::Player(player), why)) = self.advance_for_table(world, seconds) {
            world.resource_mut::<Table>().tell(&player, sentence(&why.to_string()) + ".");
        }
        drop_lapsed(world);
    }

    /// `player` is None for the screen that they all look at.
    pub(crate) fn table_view(&self, world: &World, player: Option<&Ident>) -> TableView {
        let table = world.resource::<Table>();
        let proposals = table.proposals.iter().map(|it| it.shown_to(world, player)).collect();
        TableView {
            paused: table.is_paused,
            running: self.is_playing() && !is_halted(world),
            held: self.is_playing_for_table() && is_halted(world),
            with_gm: waits_for_ruling(world),
            rolling: waits_for_dice(world),
            proposals,
        }
    }
}

fn take_carried(world: &mut World, now: Instant) -> Option<Proposal> {
    drop_lapsed(world);
    for proposal in &mut world.resource_mut::<Table>().proposals {
        proposal.absent.retain(|(_, since)| now.duration_since(*since) < GRACE);
    }
    let table = world.resource::<Table>();
    let is_carried = |it: &Proposal| {
        it.is_accepted || table.is_carried(world, it.concerned, &it.agreed, &it.absent)
    };
    let at = table.proposals.iter().position(is_carried)?;
    Some(world.resource_mut::<Table>().proposals.remove(at))
}

/// What was agreed to in one situation is not agreed to in another.
fn drop_lapsed(world: &mut World) {
    if !world.resource::<Table>().proposals.is_empty() {
        let now = Circumstances::of(world);
        let mut table = world.resource_mut::<Table>();
        let lapsed = Vec::from_iter(table.proposals.extract_if(.., |it| !it.still_holds(&now)));
        for Proposal { by, text, .. } in lapsed {
            table.tell(&by, format!("Things have moved on from your proposal to {text}."));
        }
    }
}
