//! The kinds of run that the clock can be on: the next command of each, and when it is over.

use crate::{
    game::{TokenView, View},
    gui::WindowState,
    rules::{
        creature::{Mood, Order},
        journey::Mode,
        time::{Turn, Turns},
        token::Disposition,
    },
    sim::command::Command,
};

const SECONDS_AN_ORDERED_TURN: f32 = 0.45;
const SECONDS_A_BEAT: f32 = 0.1;
/// Work of any length is seen to finish in about this many beats.
const BEATS: i64 = 30;
const SECONDS_AN_IDLE_TURN: f32 = 0.4;
const SECONDS_A_DAY: f32 = 0.7;

pub(super) enum Kind {
    /// Towards the end of some work, so many turns at a time.
    Clock(Option<(Turn, Turns)>),
    /// A turn at a time, until no order is left or something needs a decision.
    Orders { before: Option<Vitals>, waits: bool },
    /// The next slice of a long wait.
    Sequel(Option<Command>),
    /// A day at a time, until the party halts or this turn comes.
    Journey { until: Turn, has_set_out: bool },
}

/// What a run of orders keeps an eye on.
#[derive(Clone, Copy)]
pub(super) struct Vitals {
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

impl Kind {
    /// The next command and the seconds that follow it, unless the run is over.
    pub(super) fn next(&mut self, state: &mut WindowState) -> Option<(Command, f32)> {
        let view = &state.display.view;
        match self {
            Self::Sequel(command) => command.take().map(|command| (command, 0.0)),
            Self::Journey { until, has_set_out } => {
                let is_going = view.journey.as_ref()?.mode == Mode::Travelling;
                let is_first = !std::mem::replace(has_set_out, true);
                let goes_on = view.clock.now() < *until && (is_going || is_first);
                goes_on.then(|| (Command::new("travel").with("for").with(1), SECONDS_A_DAY))
            }
            Self::Orders { before, waits } => {
                let orders: Vec<Order> = view.seen().filter_map(|(_, it)| it.order).collect();
                let now = Vitals::of(view);
                let news = before.replace(now).and_then(|before| now.news_since(before, &orders));
                if !view.is_timed || !*waits && orders.is_empty() {
                    return None;
                }
                if let Some(news) = news {
                    state.warn(format!("Paused: {news}. Give a new order, or press Play to go on"));
                    return None;
                }
                Some((tick(1), SECONDS_AN_ORDERED_TURN))
            }
            Self::Clock(goal) => {
                let work = view.agenda.0.iter().filter(|entry| entry.progress.is_some());
                let Some(end) = work.filter_map(|entry| entry.until).min() else {
                    return goal.is_none().then(|| (tick(1), SECONDS_AN_IDLE_TURN));
                };
                let left = end.since(view.clock.now()).0;
                let stride = goal.filter(|(known, _)| *known == end).map(|(_, stride)| stride);
                let (_, stride) = goal.insert((end, stride.unwrap_or(Turns(left / BEATS + 1))));
                Some((tick(stride.0.min(left)), SECONDS_A_BEAT))
            }
        }
    }
}

pub(super) fn tick(turns: i64) -> Command {
    Command::new("tick").with(turns)
}
