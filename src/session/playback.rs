//! Lets time pass at a pace that people can follow, by queueing one small command after another.
//!
//! A run is paced by the views that are being shown, so it stops only for what those have in them.

use std::slice;

use bevy::prelude::*;
use itertools::Itertools;

use super::{GivenBy, Outcome, Session, table};
use crate::game::agenda::Engagement;
use crate::game::real_dice::GiveFaces;
use crate::game::{self, Gesture, Identity, TokenView, View};
use crate::rules::creature::Mood;
use crate::rules::journey::Mode;
use crate::rules::quest::Quest;
use crate::sim::activity::Answer;
use crate::sim::activity::commands::{Start, Started};
use crate::sim::activity::questions::GiveAnswer;
use crate::sim::clock::{PassTime, is_halted};
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;
use crate::sim::travel::commands::SetOut;
use crate::sim::travel::parley::Treat;
use crate::sim::travel::rulings::Rule;

const SECONDS_AN_ORDERED_TURN: f32 = 0.45;
const SECONDS_A_BEAT: f32 = 0.1;
/// Work of any length is seen to finish in about this many beats.
const BEATS: i64 = 30;
const SECONDS_AN_IDLE_TURN: f32 = 0.4;
const SECONDS_A_DAY: f32 = 0.7;

/// A run of the clock. It waits while a question is open, and is undone as one step.
pub(super) struct Run {
    kind: RunKind,
    gesture: Gesture,
    /// Once the party is back on its overland map, it sets out again.
    travels_on: bool,
    /// Seconds until the next command.
    wait: f32,
    /// None if it is the window's own.
    shared: Option<SharedRun>,
}

/// What is kept of a run that the table has agreed to, which goes by every player's view.
struct SharedRun {
    /// Whoever asked for it.
    seat: Viewer,
    /// Where it left the clock. If anything else moves that, the run is over.
    turn: Turn,
    /// As far as was agreed, whatever work is taken up meanwhile.
    end: Turn,
}

/// What the table can set the clock running for.
pub(super) enum Purpose {
    /// The orders that have been given, or else the first work to end, or else one turn.
    WhatIsUnderWay { at_most: Option<Turns> },
    /// That of this party.
    Journey(PartyId),
    /// The rest of a long wait.
    Sequel(AnyCommand),
}

enum RunKind {
    /// Towards the end of some work, so many turns at a time.
    Clock(Option<(Turn, Turns)>),
    /// A turn at a time, until no order is left or something needs a decision.
    Orders { before: Vec<Vitals>, waits: bool },
    /// The next slice of a long wait.
    Sequel(Option<AnyCommand>),
    /// A day at a time, until the party halts or this turn comes.
    Journey { party: PartyId, until: Turn, has_set_out: bool },
}

impl Session {
    pub(crate) fn is_playing(&self) -> bool {
        self.run.is_some()
    }

    pub(crate) fn pause(&mut self) {
        self.run = None;
    }

    pub(super) fn drop_sequel(&mut self) {
        self.run.take_if(|run| matches!(run.kind, RunKind::Sequel(_)));
    }

    pub(crate) fn play_or_pause(&mut self, view: &View) {
        let is_bound = view.journey.as_ref().is_some_and(|journey| !journey.route.is_empty());
        match self.run.take() {
            Some(_) => {}
            None if is_bound && view.grid.scale.is_overland() => _ = self.play_journey(view),
            None if view.is_timed && view.agenda.0.iter().all(|it| it.progress.is_none()) => {
                let waits = view.seen().all(|(_, it)| it.order.is_none());
                _ = self.play(RunKind::Orders { before: Vec::new(), waits });
            }
            None => _ = self.play(RunKind::Clock(None)),
        }
    }

    /// Gives an order, and lets the clock run until it has been carried out.
    pub(crate) fn give_order(&mut self, order: impl Into<AnyCommand>) {
        let run = self.play(RunKind::Orders { before: Vec::new(), waits: false });
        self.issue(order, run);
    }

    /// Gives a command that plots a route, and travels along it.
    pub(crate) fn give_and_travel(&mut self, plot: AnyCommand, view: &View) {
        let run = self.play_journey(view);
        self.issue(plot, run);
    }

    pub(crate) fn then_travel_on(&mut self) {
        self.run.iter_mut().for_each(|run| run.travels_on = true);
    }

    pub(crate) fn start_and_play(&mut self, start: Start) {
        let run = self.play(RunKind::Clock(None));
        self.issue(start, run);
    }

    /// Moves the clock by so much, in place of any run.
    pub(crate) fn step(&mut self, turns: Turns) {
        self.pause();
        self.issue(PassTime { turns }, GivenBy::Button);
    }

    fn play_journey(&mut self, view: &View) -> GivenBy {
        let until = view.clock.now().plus(Turns::DAY * self.travel_days);
        let party = view.journey.as_ref().map(|it| it.id).unwrap_or_default();
        self.play(RunKind::Journey { party, until, has_set_out: false })
    }

    fn play(&mut self, kind: RunKind) -> GivenBy {
        let gesture = self.new_gesture("play");
        self.run = Some(Run { kind, gesture, travels_on: false, wait: 0.0, shared: None });
        GivenBy::Gesture(gesture)
    }

    /// Going on is the only thing, besides the run itself, that leaves the clock playing.
    pub(super) fn steer_playback(&mut self, world: &World, outcome: &Outcome) {
        if self.is_playing_for_table() || table::commands::is_table_talk(&outcome.command) {
            return;
        }
        let Outcome { command, given_by, result: Ok(reply) } = outcome else { return self.pause() };
        let goes_on = command.get::<GiveAnswer>().is_some_and(|it| it.answer != Answer::Stop)
            || command.get::<Rule>().is_some()
            || command.get::<Treat>().is_some()
            || command.get::<GiveFaces>().is_some();
        if !goes_on && !matches!(given_by, GivenBy::Gesture(_)) {
            self.pause();
        }
        // Where walking takes time, so does everything: work that is taken up is played at once.
        let worker = command.owned_token().filter(|_| reply.typed::<Started>().is_some());
        let worker = worker.and_then(|name| TokenRef::named(world, name).ok());
        if *given_by == GivenBy::Button && worker.is_some_and(|it| it.map().is_timed) {
            self.play(RunKind::Clock(None));
        }
        // A long wait goes on until it is paused. Other runs go on by themselves.
        match (game::sequel(command, reply), &mut self.run) {
            (rest @ Some(_), Some(Run { kind: RunKind::Sequel(next), .. })) => *next = rest,
            (rest @ Some(_), None) => _ = self.play(RunKind::Sequel(rest)),
            _ => {}
        }
    }

    /// Lets so many seconds go by, and queues the run's next command if it is due.
    pub(crate) fn advance(&mut self, world: &World, view: &View, seconds: f32) {
        if self.is_playing_for_table() {
            return;
        }
        // An encounter or the end of the game is not something to play on through.
        let journey = view.journey_here().filter(|_| view.ending().is_none());
        self.run.take_if(|run| matches!(run.kind, RunKind::Journey { .. }) && journey.is_none());
        let Some(mut run) = self.run.take_if(|_| !is_halted(world)) else { return };
        run.wait -= seconds;
        if run.wait <= 0.0 && self.queued() == 0 {
            let is_unscathed = view.seen().all(|(_, it)| it.health.is_none_or(|it| it == 100));
            let is_bound = view.journey_here().is_some_and(|it| !it.route.is_empty());
            if run.travels_on && is_unscathed && is_bound {
                self.play_journey(view);
                return;
            }
            if self.is_round_by_round() && run.kind.has_played_a_round(slice::from_ref(view)) {
                return;
            }
            let next = run.kind.next(world, slice::from_ref(view), &mut self.warning);
            let Some((command, wait)) = next else { return };
            run.wait = wait;
            self.issue(command, GivenBy::Gesture(run.gesture));
        }
        self.run = Some(run);
    }
}

impl Session {
    pub(super) fn is_playing_for_table(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.shared.is_some())
    }

    /// A die that is typed in moves the clock as the table's run would have.
    pub(super) fn follow_the_clock(&mut self, world: &World) {
        let shared = self.run.iter_mut().flat_map(|run| &mut run.shared);
        shared.for_each(|shared| shared.turn = world.resource::<Clock>().now());
    }

    pub(super) fn is_playing_for_player(&self) -> bool {
        self.run.iter().flat_map(|run| &run.shared).any(|shared| !shared.seat.is_gm())
    }

    pub(super) fn play_for_table(&mut self, world: &World, seat: Viewer, purpose: Purpose) {
        let (views, turn) = (players_views(world), world.resource::<Clock>().now());
        let end = match purpose {
            Purpose::WhatIsUnderWay { at_most: Some(turns) } => turn.plus(turns),
            _ => Turn(i64::MAX),
        };
        self.play(match purpose {
            Purpose::Sequel(command) => RunKind::Sequel(Some(command)),
            Purpose::Journey(party) => RunKind::Journey {
                party,
                until: turn.plus(Turns::DAY * self.travel_days),
                has_set_out: false,
            },
            _ if !orders(&views).is_empty() => RunKind::Orders { before: Vec::new(), waits: false },
            _ if work(&views).next().is_some() => RunKind::Clock(None),
            _ => RunKind::Sequel(Some(PassTime { turns: Turns::ONE }.into())),
        });
        self.run
            .iter_mut()
            .for_each(|run| run.shared = Some(SharedRun { seat: seat.clone(), turn, end }));
    }

    /// Like [`Self::advance`], for the table's run, whose command is carried out at once. A refusal
    /// ends the run, and is for the seat that asked for it.
    pub(super) fn advance_for_table(
        &mut self,
        world: &mut World,
        seconds: f32,
    ) -> Option<(Viewer, Refusal)> {
        let mut run = self.run.take_if(|run| run.shared.is_some())?;
        let now = world.resource::<Clock>().now();
        let shared = run.shared.as_mut().filter(|shared| shared.turn == now && now < shared.end)?;
        let is_on_the_road =
            |id| PartyRef::all(world).any(|party| party.id == id && party.visit.is_none());
        let is_over = world.resource::<Quest>().ending.as_ref().is_some_and(|it| !it.is_read);
        if is_over || matches!(run.kind, RunKind::Journey { party, .. } if !is_on_the_road(party)) {
            return None;
        }
        run.wait -= seconds;
        if run.wait <= 0.0 && !is_halted(world) {
            let views = players_views(world);
            // Whoever has finished must not have to sit out the work of the others.
            if let RunKind::Clock(goal) = run.kind
                && (work(&views).next().is_none() || goal.is_some_and(|(end, _)| now >= end))
            {
                return None;
            }
            if self.is_round_by_round() && run.kind.has_played_a_round(&views) {
                return None;
            }
            // Why it stops may be one player's news, so nobody is told.
            let (mut command, wait) = run.kind.next(world, &views, &mut None)?;
            if let Some(PassTime { turns }) = command.get() {
                command = PassTime { turns: shared.end.since(now).min(*turns) }.into();
            }
            let reply = match self.perform_as(&shared.seat, world, &command, Some(run.gesture)) {
                Ok(reply) => reply,
                Err(refusal) => return Some((shared.seat.clone(), refusal)),
            };
            if let RunKind::Sequel(next) = &mut run.kind {
                *next = Some(game::sequel(&command, &reply)?);
            }
            (run.wait, shared.turn) = (wait, world.resource::<Clock>().now());
        }
        self.run = Some(run);
        None
    }
}

/// Each player's view of each map that they have a token on.
fn players_views(world: &World) -> Vec<View> {
    let of = |player: Viewer| {
        let maps = player.tokens(world).map(TokenRef::map_id).unique();
        Vec::from_iter(maps.map(|map| View::new(world, &player, map)))
    };
    Viewer::players(world).into_iter().flat_map(of).collect()
}

fn orders(views: &[View]) -> Vec<Order> {
    views.iter().flat_map(View::seen).filter_map(|(_, it)| it.order).collect()
}

fn work(views: &[View]) -> impl Iterator<Item = &Engagement> {
    views.iter().flat_map(|view| &view.agenda.0).filter(|entry| entry.progress.is_some())
}

/// The next thing that a view knows will happen, and how long until it does.
pub(crate) fn next_event(view: &View, rules: &Ruleset) -> (String, Turns) {
    let of_daylight = view.clock.daylight(rules).next_change(view.clock.time_of_day());
    match view.agenda.next(view.clock.now()) {
        Some((entry, wait)) => (format!("the end of {}'s {}", entry.who, entry.what), wait),
        None => ("the next change of daylight".into(), of_daylight),
    }
}

impl RunKind {
    /// Whether a turn has passed in it, and there is a fight.
    fn has_played_a_round(&self, views: &[View]) -> bool {
        let is_attacking = orders(views).iter().any(|order| matches!(order, Order::Attack(_)));
        let is_beset = views.iter().flat_map(|view| &view.journey).any(|it| it.party.is_beset);
        matches!(self, Self::Orders { before, .. } if !before.is_empty())
            && (is_attacking || is_beset)
    }

    /// The next command and the seconds that follow it, unless the run is over.
    fn next(
        &mut self,
        world: &World,
        views: &[View],
        warning: &mut Option<String>,
    ) -> Option<(AnyCommand, f32)> {
        let now = views.first()?.clock.now();
        let tick = |turns| PassTime { turns: Turns(turns) }.into();
        match self {
            Self::Sequel(command) => command.take().map(|command| (command, 0.0)),
            Self::Journey { party, until, has_set_out } => {
                let party = PartyRef::all(world).find(|it| it.id == *party)?;
                let with = party.others().next().map(|_| Ident::from(party.label()));
                let is_going = party.mode == Mode::Travelling;
                let is_first = !std::mem::replace(has_set_out, true);
                let goes_on = now < *until && (is_going || is_first);
                goes_on.then(|| {
                    (
                        AnyCommand::from(SetOut::onward(Some(1))).with_party(with.as_ref()),
                        SECONDS_A_DAY,
                    )
                })
            }
            Self::Orders { before, waits } => {
                let (orders, vitals) =
                    (orders(views), Vec::from_iter(views.iter().map(Vitals::of)));
                let earlier = std::mem::replace(before, vitals);
                let news = before
                    .iter()
                    .zip(earlier)
                    .find_map(|(now, then)| now.news_since(then, &orders));
                let goes_on =
                    if *waits { views.iter().any(|it| it.is_timed) } else { !orders.is_empty() };
                if !goes_on {
                    return None;
                }
                if let Some(news) = news {
                    *warning =
                        Some(format!("Paused: {news}. Give a new order, or press Play to go on"));
                    return None;
                }
                Some((tick(1), SECONDS_AN_ORDERED_TURN))
            }
            Self::Clock(goal) => {
                let Some(end) = work(views).filter_map(|entry| entry.until).min() else {
                    return goal.is_none().then(|| (tick(1), SECONDS_AN_IDLE_TURN));
                };
                let left = end.since(now).0;
                let stride = goal.filter(|(known, _)| *known == end).map(|(_, stride)| stride);
                let (_, stride) = goal.insert((end, stride.unwrap_or(Turns(left / BEATS + 1))));
                Some((tick(stride.0.min(left)), SECONDS_A_BEAT))
            }
        }
    }
}

/// What a run of orders keeps an eye on.
#[derive(Clone, Copy)]
struct Vitals {
    /// A foe that is giving chase counts twice.
    threats: usize,
    on_their_feet: usize,
    health: u32,
}

impl Vitals {
    /// What has happened that those who gave these orders had not reckoned with.
    fn news_since(self, before: Self, orders: &[Order]) -> Option<&'static str> {
        let is_committed = orders.iter().any(|order| !matches!(order, Order::Go(_)));
        let is_fighting = orders.iter().any(|order| matches!(order, Order::Attack(_)));
        if self.on_their_feet < before.on_their_feet {
            Some("someone has fallen")
        } else if !is_fighting && self.health < before.health {
            Some("someone is hurt")
        } else {
            (!is_committed && self.threats > before.threats).then_some("there is a new danger")
        }
    }

    fn of(view: &View) -> Self {
        let members = view.journey.iter().flat_map(|journey| &journey.party.members);
        let health = members.filter_map(|it| view.token(it.id)?.1.health).map(u32::from);
        let is_hostile = |it: &Identity| it.disposition == Disposition::Hostile;
        let is_threat = |token: &&TokenView| {
            token.identity.as_ref().is_none_or(|it| is_hostile(it) && !it.is_down)
        };
        let standing = || view.seen().map(|(_, it)| it).filter(|it| !it.is_down);
        Self {
            threats: view.tokens.iter().filter(is_threat).count()
                + standing().filter(|it| it.mood == Mood::Chasing).count(),
            on_their_feet: standing().filter(|it| it.is_own && !is_hostile(it)).count(),
            health: health.sum(),
        }
    }
}
