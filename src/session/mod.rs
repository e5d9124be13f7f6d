//! One running game and those at it: their seats, the commands that wait their turn, the running
//! clock and the autosaves. It has no window: a front end drives it.

mod autosave;
pub(crate) mod playback;
mod save_manager;
mod storage;
pub(crate) mod table;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::Write;
use std::time::Instant;

use bevy::prelude::*;
pub(crate) use playback::next_event;
pub(crate) use save_manager::SaveManager;
pub(crate) use storage::{DataFolder, ListedFile};

use self::playback::Run;
use crate::format::{Problems, Scene};
use crate::game::real_dice::GiveFaces;
use crate::game::{self, Campaign, Gesture, Revision};
use crate::rules::names::Ident;
use crate::rules::viewer::Viewer;
use crate::sim::activity::Answer;
use crate::sim::activity::questions::GiveAnswer;
use crate::sim::clock::{is_halted, waits_for_dice, waits_for_ruling};
use crate::sim::command::{AnyCommand, Command, Plan, Refusal, Reply};
use crate::sim::party::PartyRef;
use crate::sim::travel::members::{PartyField, SetParty};
use crate::sim::travel::rulings::Rule;

#[derive(Resource)]
pub(crate) struct Session {
    seat: Viewer,
    /// The players whose view that seat may show or export, as of a revision of the game.
    players: (Vec<Viewer>, Option<Revision>),
    queue: VecDeque<(AnyCommand, GivenBy)>,
    /// How many commands have been tried.
    tried: u64,
    run: Option<Run>,
    /// For how many days at most a run of the journey goes on.
    pub(crate) travel_days: i64,
    /// The party that buttons give their commands to, if not the seat's first.
    pub(crate) party: Option<Ident>,
    pub(crate) saves: SaveManager,
    /// Whether rolls are to wait for the GM. With None, it is left as the game has it.
    pub(crate) gm_hears_first: Option<bool>,
    /// A fight stops after each round. With None, it does if the GM hears first.
    pub(crate) round_by_round: Option<bool>,
    is_autosave_failing: bool,
    /// What the front end has yet to tell whoever is in the seat.
    pub(crate) warning: Option<String>,
    /// Each command is printed, as `--echo` asks.
    pub(crate) echoes: bool,
}

/// How a command came to be queued.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GivenBy {
    Button,
    Console,
    /// Commands that follow each other in one gesture are undone together.
    Gesture(Gesture),
}

/// What came of a queued command.
pub(crate) struct Outcome {
    pub(crate) command: AnyCommand,
    pub(crate) given_by: GivenBy,
    pub(crate) result: Result<Reply, Refusal>,
}

const USUAL_TRAVEL_DAYS: i64 = 21;

impl Session {
    /// It keeps no autosaves until [`Self::saves`] is given a data folder.
    pub(crate) fn new(seat: Viewer) -> Self {
        Self {
            seat,
            players: default(),
            queue: default(),
            tried: 0,
            run: None,
            travel_days: USUAL_TRAVEL_DAYS,
            party: None,
            saves: default(),
            gm_hears_first: None,
            round_by_round: None,
            is_autosave_failing: false,
            warning: None,
            echoes: false,
        }
    }

    /// Lends out a world's session, for what changes the game or its files.
    pub(crate) fn scope<R>(world: &mut World, act: impl FnOnce(&mut Self, &mut World) -> R) -> R {
        world.resource_scope(|world, mut session: Mut<Self>| act(&mut session, world))
    }

    /// Ends the autosaves of the game so far, and drops what was queued or playing in it.
    pub(crate) fn close(&mut self, world: &mut World) {
        // If this fails, the next start takes it for a crash and recovers the game.
        self.saves.close(world).ok();
        let saves = std::mem::take(&mut self.saves);
        *self = Self { saves, echoes: self.echoes, ..Self::new(self.seat.clone()) };
    }

    /// Starts a scene, in the seat of this name. With none, a player's save opens in that player's
    /// seat, so that it gives nothing away.
    pub(crate) fn start(
        &mut self,
        world: &mut World,
        scene: &Scene,
        seed: u64,
        seat: Option<String>,
    ) -> Result<(), Problems> {
        game::start(world, scene, seed)?;
        let name = seat.or(world.resource_mut::<Campaign>().seat.take());
        let seat = name.as_ref().map_or(Ok(Viewer::Gm), |name| Viewer::named(world, name));
        world.resource_mut::<Campaign>().seat = name.filter(|_| seat != Ok(Viewer::Gm));
        self.seat = seat.map_err(|why| Problems::of_file("--as", why))?;
        Ok(())
    }

    /// Who gives the commands. Only the GM has the GM's tools.
    pub(crate) fn seat(&self) -> &Viewer {
        &self.seat
    }

    pub(crate) fn players(&self) -> &[Viewer] {
        &self.players.0
    }

    /// That player, if there is still such a one, or else the first.
    pub(crate) fn player_or_first(&self, choice: Option<&Viewer>) -> Option<&Viewer> {
        self.players().iter().find(|it| Some(*it) == choice).or(self.players().first())
    }

    /// Takes in the players who have come and gone.
    pub(crate) fn renew_players(&mut self, world: &World) {
        let revision = Some(*world.resource::<Revision>());
        if self.players.1 != revision {
            let own = || vec![self.seat.clone()];
            self.players =
                (if self.seat.is_gm() { Viewer::players(world) } else { own() }, revision);
        }
    }

    pub(crate) fn parse(&self, world: &World, words: &Command) -> Result<AnyCommand, Refusal> {
        game::parse(world, words, &self.seat)
    }

    /// Says why the game would refuse a command.
    pub(crate) fn check(&self, world: &World, command: &AnyCommand) -> Result<(), Refusal> {
        game::plan(world, &command.clone().with_party(self.party.as_ref()), &self.seat).map(drop)
    }

    /// Carries a command out at once. From then on a crash does not lose it.
    pub(crate) fn perform(
        &mut self,
        world: &mut World,
        command: &AnyCommand,
        gesture: Option<Gesture>,
    ) -> Result<Reply, Refusal> {
        self.perform_as(&self.seat.clone(), world, command, gesture)
    }

    fn perform_as(
        &mut self,
        seat: &Viewer,
        world: &mut World,
        command: &AnyCommand,
        gesture: Option<Gesture>,
    ) -> Result<Reply, Refusal> {
        let gesture = self.settle_who_hears(world, command, seat, gesture);
        let result = game::perform(world, command, seat, gesture);
        // What was shown has to be dealt with before any long wait goes on.
        let is_roll = command.get::<GiveFaces>().is_some();
        let is_held = waits_for_ruling(world) || waits_for_dice(world);
        if (is_roll || command.get::<Rule>().is_some()) && is_halted(world) && !is_held {
            self.drop_sequel();
        }
        if is_roll {
            self.follow_the_clock(world);
        }
        if result.is_ok() && command.get::<GiveAnswer>().is_some_and(|it| it.answer == Answer::Stop)
        {
            self.pause();
        }
        self.tried += 1;
        self.autosave(world);
        result.inspect(|_| self.echo(|| command.words()))
    }

    /// Tells the game who is at the table, in one step with the next change to it. A step of its own
    /// would be taken again as soon as it was undone.
    fn settle_who_hears(
        &self,
        world: &mut World,
        next: &AnyCommand,
        seat: &Viewer,
        gesture: Option<Gesture>,
    ) -> Option<Gesture> {
        let wanted = if self.seat.is_gm() { self.gm_hears_first } else { Some(false) };
        let news =
            wanted.filter(|wanted| PartyRef::find(world).is_some_and(|it| it.gm_first != *wanted));
        let Some(is_on) =
            news.filter(|_| matches!(game::plan(world, next, seat), Ok(Plan::Change(_))))
        else {
            return gesture;
        };
        let gesture = gesture.or(Some(self.new_gesture("who hears")));
        game::perform(
            world,
            &SetParty { field: PartyField::GmFirst(is_on) }.into(),
            &Viewer::Gm,
            gesture,
        )
        .ok();
        gesture
    }

    pub(crate) fn is_round_by_round(&self) -> bool {
        self.round_by_round.or(self.gm_hears_first) == Some(true)
    }

    /// Queues a command for [`Self::perform_next`].
    pub(crate) fn issue(&mut self, command: impl Into<AnyCommand>, given_by: GivenBy) {
        let party = self.party.as_ref().filter(|_| given_by != GivenBy::Console);
        self.queue.push_back((command.into().with_party(party), given_by));
    }

    pub(crate) fn queued(&self) -> usize {
        self.queue.len()
    }

    /// A gesture that is not the same as any before the last command.
    pub(crate) fn new_gesture(&self, kind: &str) -> Gesture {
        Gesture::of((kind, self.tried))
    }

    pub(crate) fn perform_next(&mut self, world: &mut World) -> Option<Outcome> {
        let (command, given_by) = self.queue.pop_front()?;
        let gesture = if let GivenBy::Gesture(gesture) = given_by { Some(gesture) } else { None };
        let outcome = Outcome { result: self.perform(world, &command, gesture), command, given_by };
        self.steer_playback(world, &outcome);
        Some(outcome)
    }

    /// To be called again for as long as [`SaveManager::is_writing`].
    pub(crate) fn autosave(&mut self, world: &mut World) {
        let failure = self.saves.keep(world, Instant::now()).err();
        let was_failing = std::mem::replace(&mut self.is_autosave_failing, failure.is_some());
        if let Some(error) = failure.filter(|_| !was_failing) {
            self.warning = Some(format!("autosaves are failing, so save by hand: {error}"));
        }
    }

    /// Whether there is anything left to do without being asked.
    pub(crate) fn is_busy(&self, world: &World) -> bool {
        self.queued() > 0 || self.saves.is_writing() || self.is_playing() && !is_halted(world)
    }

    pub(crate) fn echo<D: Display>(&self, line: impl FnOnce() -> D) {
        if self.echoes {
            writeln!(std::io::stdout(), "{}", line()).ok();
        }
    }
}
