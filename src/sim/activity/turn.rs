//! Does the work of a stride. Its last turn is played step by step; the turns before that are
//! alike, and are multiplied out.

use bevy::prelude::*;

use super::{
    Flow, Job, Workers,
    custom::Customs,
    lifecycle, raise,
    steps::{Draft, Outcome, ledger_of, write_ledger},
    workers,
};
use crate::{
    rules::{
        activity::{Account, Activity, Cause, Ending, Interruption, Rates, Step, Until},
        effect::ActiveEffects,
        stats::{StatPath, Stats},
        time::Turns,
    },
    sim::{
        clock::{Clock, Stride},
        tokens::TokenHandle,
    },
};

pub(super) fn plan(world: &mut World, query: &mut Workers<'static>) {
    let now = world.resource::<Clock>().now();
    let jobs = workers(world, query).into_iter().filter_map(|worker| Job::of(world, worker));
    if let Some(soonest) = jobs.map(Job::next_event).min() {
        world.resource_mut::<Stride>().stop_at(now.plus(soonest));
    }
}

impl Job<'_> {
    /// How long until a turn on which the work does more than its ordinary arithmetic.
    fn next_event(self) -> Turns {
        let (def, effects) = (self.def, self.token.get::<ActiveEffects>());
        let bears_on_sight = |account: &Account| matches!(account, Account::Stat(path) if self.rules().sight_reads(path, effects));
        let is_handled = self.token.world.resource::<Customs>().on_turn(&def.id).is_some();
        let rates = Rates::of(&def.on_turn, &self.work.params);
        let Some(rates) = rates.filter(|rates| !rates.accounts().any(bears_on_sight)) else {
            return Turns::ONE;
        };
        if is_handled || self.due_ending().is_some() {
            return Turns::ONE;
        }
        let goal = match def.ends.as_ref().map(Ending::until) {
            Some(Until::Reaches(path, goal)) => Some((Account::Stat(path.clone()), *goal)),
            _ => None,
        };
        let periods = def.on_turn.iter().filter_map(|step| match step {
            Step::Every(period, _) => Some(self.turns_to_next(*period)),
            _ => None,
        });
        // Crafting needs more than one of an item, so it can fall short before a stack is empty.
        let may_fall_short = def.crafts() && rates.accounts().next().is_some();
        let uneventful =
            if may_fall_short { 1 } else { rates.uneventful_turns(&ledger_of(self.token), goal) };
        periods.chain(self.turns_left()).fold(Turns(uneventful), Turns::min)
    }
}

pub(super) fn work(world: &mut World, query: &mut Workers<'static>) {
    let ordinary = Turns(world.resource::<Stride>().turns().0 - 1);
    let workers = workers(world, query);
    // For everyone first, as one worker's last turn may end another's work.
    for &worker in workers.iter().filter(|_| ordinary.0 > 0) {
        multiply_out(world, worker, ordinary);
    }
    for worker in workers {
        play_turn(world, worker);
    }
}

fn multiply_out(world: &mut World, worker: TokenHandle, turns: Turns) {
    let Some(job) = Job::of(world, worker) else { return };
    let mut ledger = ledger_of(job.token);
    let rates = Rates::of(&job.def.on_turn, &job.work.params).unwrap_or_default();
    if rates.post(&mut ledger, turns.0).is_ok() {
        write_ledger(world, worker, ledger);
        count_down(world, worker, turns);
    }
}

fn count_down(world: &mut World, worker: TokenHandle, turns: Turns) {
    let Some(job) = Job::of(world, worker) else { return };
    let (done, hp) = (job.rate().over(turns), job.token.get::<Stats>().get(&StatPath::hp()));
    let mut work = worker.edit::<Activity>(world);
    work.moves_left = work.moves_left.less(done);
    work.worked = Turns(work.worked.0.saturating_add(turns.0));
    // What the work itself costs is no wound. Wounds from outside were noticed before this turn.
    if let Some(vigil) = &mut work.vigil {
        vigil.hp = hp;
    }
}

fn play_turn(world: &mut World, worker: TokenHandle) {
    let Some(job) = Job::of(world, worker) else { return };
    if let Some(ending) = job.due_ending() {
        return end_early(world, worker, flow_of(ending));
    }
    let handler = world.resource::<Customs>().on_turn(&job.def.id);
    let outcome = match Draft::next_turn(job) {
        Ok(outcome) => outcome,
        Err(lack) => return raise(world, worker, vec![Interruption::new(Cause::Obstacle, lack)]),
    };
    outcome.carry_out(world, worker);
    let asked = handler.map_or(Flow::Continue, |handler| handler(world, worker.entity));
    count_down(world, worker, Turns::ONE);
    let Some(job) = Job::of(world, worker) else { return };
    match (outcome.flow, asked) {
        (Flow::Continue, Flow::Continue) => {
            if let Some(ending) = job.due_ending() {
                end_early(world, worker, flow_of(ending));
            }
        }
        (Flow::Continue, asked) => end_early(world, worker, asked),
        (Flow::Finish, _) => finish(world, worker, outcome),
        (Flow::Stop, _) => lifecycle::stop(world, worker),
    }
}

fn flow_of(ending: &Ending) -> Flow {
    if matches!(ending, Ending::Finish(_)) { Flow::Finish } else { Flow::Stop }
}

/// Ends work whose finish has not been drafted with its last turn.
pub(super) fn end_early(world: &mut World, worker: TokenHandle, flow: Flow) {
    match Job::of(world, worker).filter(|_| flow == Flow::Finish).map(Draft::early_finish) {
        None => lifecycle::stop(world, worker),
        Some(Err(lack)) => raise(world, worker, vec![Interruption::new(Cause::Obstacle, lack)]),
        Some(Ok(outcome)) => {
            outcome.carry_out(world, worker);
            finish(world, worker, outcome);
        }
    }
}

fn finish(world: &mut World, worker: TokenHandle, outcome: Outcome) {
    let handler = Job::of(world, worker).map(|job| &job.def.id);
    if let Some(handler) = handler.and_then(|id| world.resource::<Customs>().on_finish(id)) {
        handler(world, worker.entity);
    }
    lifecycle::finish(world, worker, outcome.follow_up);
}
