//! Does the work of a stride. Its last turn is played step by step; the turns before that are
//! alike, and are multiplied out.

use bevy::prelude::*;

use super::custom::Customs;
use super::steps::{StepTrial, flow_of, ledger_of, write_ledger};
use super::{Flow, Job, Workers, lifecycle, raise, workers};
use crate::rules::activity::{Account, Basis, Ending, Interruption, Rates, Step, Until};
use crate::sim::clock::Stride;
use crate::sim::prelude::*;

pub(super) fn plan(world: &mut World, query: &mut Workers) {
    let now = world.resource::<Clock>().now();
    let jobs = workers(world, query).into_iter().filter_map(|worker| Job::of(world, worker));
    if let Some(soonest) = jobs.map(Job::next_event).min() {
        let mut stride = world.resource_mut::<Stride>();
        stride.stop_at(now.plus(soonest));
        stride.watch_daylight();
    }
}

impl Job<'_> {
    /// How long until a turn on which the work does more than its ordinary arithmetic.
    fn next_event(self) -> Turns {
        let (def, effects) = (self.def, self.token.get::<ActiveEffects>());
        let has_consequences = |account: &Account| match account {
            Account::Stat(path) => {
                *path == StatPath::speed_percent() || self.rules().sight_reads(path, effects)
            }
            Account::Item(_) => false,
        };
        let is_handled = self.token.world.resource::<Customs>().on_turn(&def.id).is_some();
        let rates = Rates::of(&def.on_turn, &self.work.params);
        let Some(rates) = rates.filter(|rates| !rates.accounts().any(has_consequences)) else {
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

pub(super) fn work(world: &mut World, query: &mut Workers) {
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
    let (mut ledger, rate) = (ledger_of(job.token), job.rate());
    let rates = Rates::of(&job.def.on_turn, &job.work.params).unwrap_or_default();
    if rates.post(&mut ledger, turns.0).is_ok() {
        write_ledger(world, worker, ledger);
        count_down(world, worker, rate, turns);
    }
}

fn count_down(world: &mut World, worker: TokenHandle, rate: Moves, turns: Turns) {
    let Some(mut work) = world.get_mut::<Activity>(worker.entity) else { return };
    work.moves_left = work.moves_left.less(rate.over(turns));
    work.worked = Turns(work.worked.0.saturating_add(turns.0));
}

fn play_turn(world: &mut World, worker: TokenHandle) {
    let Some(job) = Job::of(world, worker) else { return };
    if let Some(ending) = job.due_ending() {
        return end_early(world, worker, flow_of(ending));
    }
    let (handler, rate) = (world.resource::<Customs>().on_turn(&job.def.id), job.rate());
    // Another worker may have done this very job earlier in the turn.
    let outcome = match job.check_needs().and_then(|()| StepTrial::next_turn(job)) {
        Ok(outcome) => outcome,
        Err(lack) => return obstruct(world, worker, lack),
    };
    outcome.carry_out(world, worker);
    let asked = handler.map_or(Flow::Continue, |handler| handler(world, worker.entity));
    world.flush();
    count_down(world, worker, rate, Turns::ONE);
    let Some(job) = Job::of(world, worker) else { return };
    let is_done = job.def.based_on != Basis::Neither && job.work.moves_left.0 <= 0;
    let told = [outcome.flow, asked].into_iter().find(|flow| *flow != Flow::Continue);
    if let Some(flow) = told.or(is_done.then_some(Flow::Finish)).or(job.due_ending().map(flow_of)) {
        end_early(world, worker, flow);
    }
}

fn obstruct(world: &mut World, worker: TokenHandle, lack: String) {
    raise(world, worker, vec![Interruption::new(Cause::Obstacle, lack)]);
}

/// Finishes or stops the work, however many moves are left.
pub(super) fn end_early(world: &mut World, worker: TokenHandle, flow: Flow) {
    let Some(job) = Job::of(world, worker).filter(|_| flow == Flow::Finish) else {
        return lifecycle::stop(world, worker);
    };
    let handler = world.resource::<Customs>().on_finish(&job.def.id);
    let outcome = match StepTrial::finish(job) {
        Ok(outcome) => outcome,
        Err(lack) => return obstruct(world, worker, lack),
    };
    outcome.carry_out(world, worker);
    if let Some(handler) = handler {
        handler(world, worker.entity);
        world.flush();
    }
    lifecycle::finish(world, worker, outcome.follow_up);
}
