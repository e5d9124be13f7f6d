//! Lets time pass at a pace that people can follow, by issuing one small command after another.

use bevy::prelude::{Mut, Real, Time, World};

use super::Table;
use crate::{
    game::{Gesture, TokenView, View},
    rules::{
        creature::{Mood, Order},
        journey::Mode,
        time::{Turn, Turns},
        token::Disposition,
    },
    sim::{clock::Upkeep, command::Command, ruleset::Rules},
};

/// A run of the clock. It waits while a question is open, and is undone as one step.
pub(super) struct Playback {
    kind: Kind,
    gesture: Gesture,
    /// Once the party is back on its overland map, it sets out again.
    travels_on: bool,
    /// Seconds until the next command.
    wait: f32,
}

enum Kind {
    /// Towards the end of some work, so many turns at a time.
    Clock(Option<(Turn, Turns)>),
    /// A turn at a time, until no order is left or something needs a decision.
    Orders { before: Option<Standing>, waits: bool },
    /// A day at a time, until the party halts or this turn comes.
    Journey { until: Turn, has_set_out: bool },
}

/// What a run of orders keeps an eye on.
#[derive(Clone, Copy)]
struct Standing {
    /// A foe that is giving chase counts twice.
    threats: usize,
    on_their_feet: usize,
    health: u32,
}

impl Standing {
    fn of(view: &View) -> Self {
        let members = view.journey.iter().flat_map(|journey| &journey.party.members);
        let health = members.filter_map(|it| view.token(it.id)?.1.health).map(u32::from);
        let is_threat = |token: &&TokenView| {
            token
                .identity
                .as_ref()
                .is_none_or(|it| it.disposition == Disposition::Hostile && !it.is_down)
        };
        Self {
            threats: view.tokens.iter().filter(is_threat).count()
                + view.seen().filter(|(_, it)| it.mood == Mood::Chasing && !it.is_down).count(),
            on_their_feet: view
                .seen()
                .filter(|(_, it)| {
                    it.is_own && it.disposition != Disposition::Hostile && !it.is_down
                })
                .count(),
            health: health.sum(),
        }
    }
}

const SECONDS_AN_ORDERED_TURN: f32 = 0.45;
const SECONDS_A_BEAT: f32 = 0.1;
/// Work of any length is seen to finish in about this many beats.
const BEATS: i64 = 30;
const SECONDS_AN_IDLE_TURN: f32 = 0.4;
const SECONDS_A_DAY: f32 = 0.7;

impl Table {
    pub(super) fn play_or_pause(&mut self) {
        let is_bound = self.view.journey.as_ref().is_some_and(|journey| !journey.route.is_empty());
        match self.playback.take() {
            Some(_) => {}
            None if is_bound && self.view.grid.scale.is_overland() => self.play_journey(),
            None if self.view.is_timed
                && self.view.agenda.0.iter().all(|it| it.progress.is_none()) =>
            {
                let waits = self.view.seen().all(|(_, it)| it.order.is_none());
                self.play(Kind::Orders { before: None, waits });
            }
            None => self.play(Kind::Clock(None)),
        }
    }

    /// Gives an order, and lets the clock run until it has been carried out.
    pub(super) fn give_order(&mut self, command: Command) {
        self.play(Kind::Orders { before: None, waits: false });
        self.issue_in(Gesture::of(("play", self.view_count)), command);
    }

    pub(super) fn then_travel_on(&mut self) {
        self.playback.iter_mut().for_each(|playback| playback.travels_on = true);
    }

    /// Where walking takes time, so does everything: work that has been taken up is played at once.
    pub(super) fn play_new_work(&mut self) {
        if self.view.is_timed {
            self.play(Kind::Clock(None));
        }
    }

    pub(super) fn start_and_play(&mut self, start: Command) {
        self.play(Kind::Clock(None));
        self.issue_in(Gesture::of(("play", self.view_count)), start);
    }

    pub(super) fn play_journey(&mut self) {
        let days = Turns(Turns::DAY.0 * self.travel_days.unwrap_or(Self::USUAL_TRAVEL_DAYS));
        self.play(Kind::Journey { until: self.view.clock.now().plus(days), has_set_out: false });
    }

    pub(super) const USUAL_TRAVEL_DAYS: i64 = 21;

    fn play(&mut self, kind: Kind) {
        self.playback = Some(Playback {
            kind,
            gesture: Gesture::of(("play", self.view_count)),
            travels_on: false,
            wait: 0.0,
        });
    }

    pub(super) fn step_turn(&mut self) {
        self.playback = None;
        self.issue(Command::new("tick").with(1));
    }

    /// The next thing that this view knows will happen, and how long until it does.
    pub(super) fn next_event(&self, world: &World) -> (String, Turns) {
        match self.view.agenda.next(self.view.clock.now()) {
            Some((entry, wait)) => (format!("the end of {}'s {}", entry.who, entry.what), wait),
            None => {
                let daylight = world.resource::<Rules>().daylight;
                (
                    "the next change of daylight".into(),
                    daylight.next_change(self.view.clock.time_of_day()),
                )
            }
        }
    }

    pub(super) fn skip(&mut self, world: &World) {
        self.playback = None;
        self.issue(Command::new("tick").with(self.next_event(world).1.0));
    }
}

pub(super) fn beat(world: &mut World) {
    world.resource_scope(|world, mut table: Mut<Table>| {
        let is_halted = world.resource::<Upkeep>().halted.is_some();
        // An encounter or the end of the game is not something to play on through.
        let has_left_the_road = table.view.journey_here().is_none() || table.ending().is_some();
        table.playback.take_if(|it| matches!(it.kind, Kind::Journey { .. }) && has_left_the_road);
        let Some(mut playback) = table.playback.take_if(|_| !is_halted) else { return };
        table.is_stirred = true;
        playback.wait -= world.resource::<Time<Real>>().delta_secs();
        if playback.wait <= 0.0 && table.queued() == 0 {
            let is_unscathed =
                table.view.seen().all(|(_, it)| it.health.is_none_or(|health| health == 100));
            if playback.travels_on
                && is_unscathed
                && table.view.journey_here().is_some_and(|it| !it.route.is_empty())
            {
                return table.play_journey();
            }
            let Some((command, wait)) = playback.kind.next(&mut table) else { return };
            playback.wait = wait;
            table.issue_in(playback.gesture, command);
        }
        table.playback = Some(playback);
    });
}

impl Kind {
    /// The next command and the seconds that follow it, unless the run is over.
    fn next(&mut self, table: &mut Table) -> Option<(Command, f32)> {
        let (now, tick) = (table.view.clock.now(), |turns: i64| Command::new("tick").with(turns));
        match self {
            Self::Journey { until, has_set_out } => {
                let is_going = table.view.journey.as_ref()?.mode == Mode::Travelling;
                let is_first = !std::mem::replace(has_set_out, true);
                let goes_on = now < *until && (is_going || is_first);
                goes_on.then(|| (Command::new("travel").with("for").with(1), SECONDS_A_DAY))
            }
            Self::Orders { before, waits } => {
                let orders: Vec<Order> = table.view.seen().filter_map(|(_, it)| it.order).collect();
                let is_committed = orders.iter().any(|order| !matches!(order, Order::Go(_)));
                let now = Standing::of(&table.view);
                let is_fighting = orders.iter().any(|order| matches!(order, Order::Attack(_)));
                let news = before.replace(now).and_then(|before| {
                    [
                        (now.on_their_feet < before.on_their_feet, "someone has fallen"),
                        (!is_fighting && now.health < before.health, "someone is hurt"),
                        (!is_committed && now.threats > before.threats, "there is a new danger"),
                    ]
                    .into_iter()
                    .find_map(|(holds, news)| holds.then_some(news))
                });
                let goes_on = table.view.is_timed && (*waits || !orders.is_empty());
                if let Some(news) = news.filter(|_| goes_on) {
                    table.tell(format!("Paused: {news}. Give a new order, or press Play to go on"));
                    return None;
                }
                goes_on.then(|| (tick(1), SECONDS_AN_ORDERED_TURN))
            }
            Self::Clock(goal) => {
                let work = table.view.agenda.0.iter().filter(|entry| entry.progress.is_some());
                let Some(end) = work.filter_map(|entry| entry.until).min() else {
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
