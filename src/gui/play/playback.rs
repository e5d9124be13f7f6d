//! Lets time pass at a pace that people can follow, by issuing one small command after another.

use bevy::prelude::{Mut, Real, Time, World};

use super::{
    AfterWalk,
    pacing::{Kind, tick},
};
use crate::{
    game::Gesture,
    gui::WindowState,
    rules::time::Turns,
    sim::{clock::Upkeep, command::Command, ruleset::Rules},
};

pub(crate) struct Playback {
    run: Option<Run>,
    /// For how many days at most the Go button travels.
    pub(crate) travel_days: i64,
    pub(super) after_walk: Option<AfterWalk>,
}

impl Default for Playback {
    fn default() -> Self {
        Self { run: None, travel_days: USUAL_TRAVEL_DAYS, after_walk: None }
    }
}

impl Playback {
    pub(crate) fn is_playing(&self) -> bool {
        self.run.is_some()
    }

    pub(crate) fn pause(&mut self) {
        self.run = None;
    }
}

/// A run of the clock. It waits while a question is open, and is undone as one step.
struct Run {
    kind: Kind,
    gesture: Gesture,
    /// Once the party is back on its overland map, it sets out again.
    travels_on: bool,
    /// Seconds until the next command.
    wait: f32,
}

const USUAL_TRAVEL_DAYS: i64 = 21;

impl WindowState {
    pub(crate) fn play_or_pause(&mut self) {
        let is_bound =
            self.display.view.journey.as_ref().is_some_and(|journey| !journey.route.is_empty());
        match self.playback.run.take() {
            Some(_) => {}
            None if is_bound && self.grid().scale.is_overland() => self.play_journey(),
            None if self.display.view.is_timed
                && self.display.view.agenda.0.iter().all(|it| it.progress.is_none()) =>
            {
                let waits = self.display.view.seen().all(|(_, it)| it.order.is_none());
                self.play(Kind::Orders { before: None, waits });
            }
            None => self.play(Kind::Clock(None)),
        }
    }

    /// Gives an order, and lets the clock run until it has been carried out.
    pub(crate) fn give_order(&mut self, command: Command) {
        self.play(Kind::Orders { before: None, waits: false });
        self.issue_in(self.new_gesture("play"), command);
    }

    pub(crate) fn then_travel_on(&mut self) {
        self.playback.run.iter_mut().for_each(|run| run.travels_on = true);
    }

    /// Where walking takes time, so does everything: work that has been taken up is played at once.
    pub(crate) fn play_new_work(&mut self) {
        if self.display.view.is_timed {
            self.play(Kind::Clock(None));
        }
    }

    pub(crate) fn start_and_play(&mut self, start: Command) {
        self.play(Kind::Clock(None));
        self.issue_in(self.new_gesture("play"), start);
    }

    pub(super) fn play_journey(&mut self) {
        let days = Turns(Turns::DAY.0 * self.playback.travel_days);
        self.play(Kind::Journey {
            until: self.display.view.clock.now().plus(days),
            has_set_out: false,
        });
    }

    /// Goes on with a long wait that has paused, until the player pauses it too. Other runs go on by themselves.
    pub(crate) fn play_sequel(&mut self, command: Command) {
        match &mut self.playback.run {
            Some(Run { kind: Kind::Sequel(next), .. }) => *next = Some(command),
            Some(_) => {}
            None => self.play(Kind::Sequel(Some(command))),
        }
    }

    fn play(&mut self, kind: Kind) {
        self.playback.run =
            Some(Run { kind, gesture: self.new_gesture("play"), travels_on: false, wait: 0.0 });
    }

    pub(crate) fn step_turn(&mut self) {
        self.playback.pause();
        self.issue(tick(1));
    }

    /// The next thing that this view knows will happen, and how long until it does.
    pub(crate) fn next_event(&self, world: &World) -> (String, Turns) {
        match self.display.view.agenda.next(self.display.view.clock.now()) {
            Some((entry, wait)) => (format!("the end of {}'s {}", entry.who, entry.what), wait),
            None => {
                let daylight = world.resource::<Rules>().daylight;
                (
                    "the next change of daylight".into(),
                    daylight.next_change(self.display.view.clock.time_of_day()),
                )
            }
        }
    }

    pub(crate) fn skip(&mut self, world: &World) {
        self.playback.pause();
        self.issue(tick(self.next_event(world).1.0));
    }
}

/// Issues the next command of the run, when it is due.
pub(crate) fn advance(world: &mut World) {
    world.resource_scope(|world, mut state: Mut<WindowState>| {
        let is_halted = world.resource::<Upkeep>().halted.is_some();
        // An encounter or the end of the game is not something to play on through.
        let has_left_the_road =
            state.display.view.journey_here().is_none() || state.display.ending().is_some();
        state
            .playback
            .run
            .take_if(|it| matches!(it.kind, Kind::Journey { .. }) && has_left_the_road);
        if state.editor.is_on {
            state.playback.pause();
        }
        let Some(mut run) = state.playback.run.take_if(|_| !is_halted) else { return };
        state.wants_frames = true;
        run.wait -= world.resource::<Time<Real>>().delta_secs();
        if run.wait <= 0.0 && state.queued() == 0 {
            let is_unscathed = state
                .display
                .view
                .seen()
                .all(|(_, it)| it.health.is_none_or(|health| health == 100));
            if run.travels_on
                && is_unscathed
                && state.display.view.journey_here().is_some_and(|it| !it.route.is_empty())
            {
                return state.play_journey();
            }
            let Some((command, wait)) = run.kind.next(&mut state) else { return };
            run.wait = wait;
            state.issue_in(run.gesture, command);
        }
        state.playback.run = Some(run);
    });
}
