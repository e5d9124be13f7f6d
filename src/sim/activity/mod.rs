//! Long work on the clock, interrupted only by what the worker perceives.
//!
//! In each turn, tokens work in the order of their ids; then effects and lights run out; then sight
//! is brought up to date; and last each worker looks at what has changed.

pub(crate) mod commands;
mod custom;
pub(crate) mod items;
pub(crate) mod lifecycle;
mod needs;
pub(crate) mod questions;
mod steps;
mod turn;

use bevy::prelude::*;
pub use custom::{ActivityError, ActivityExt, CustomActivity, Flow};
pub(crate) use lifecycle::announce_despawn;
pub use lifecycle::{ActivityChange, ActivityChanged};
pub use questions::Answer;
pub(crate) use questions::raise;

use super::clock::{Perceive, React, Tick, TickSystems, is_settled, planner};
use super::prelude::*;
use super::sight::Perceiving;
use crate::rules::activity::ActivityDef;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<custom::Customs>().init_resource::<needs::Hiders>();
    app.add_systems(Tick, (planner(turn::plan), turn::work.in_set(WorkSystems)));
    app.configure_sets(Tick, WorkSystems.in_set(TickSystems::Work));
    app.add_systems(Perceive, needs::list_hiders.after(Perceiving));
    let reactions =
        (needs::flush_out.run_if(is_settled), questions::look_around.run_if(is_settled));
    app.add_systems(React, reactions.chain().in_set(Interrupting));
    app.add_systems(React, questions::halt_clock.in_set(Halting).after(Interrupting));
    Verbs::add(app, &[commands::VERBS, questions::VERBS, items::VERBS].concat());
}

/// Where in the [`Tick`] schedule tokens do their work.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WorkSystems;

/// Where in the [`React`] schedule workers are interrupted.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Interrupting;

/// Where in the [`React`] schedule an open question halts the clock.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Halting;

type Workers = QueryState<(Entity, &'static Token), With<Activity>>;

/// The tokens that are working, in the order of their ids.
fn workers(world: &World, query: &mut Workers) -> Vec<TokenHandle> {
    let handle = |(entity, token): (Entity, &Token)| TokenHandle { entity, id: token.id };
    let mut workers: Vec<TokenHandle> = query.iter(world).map(handle).collect();
    workers.sort_by_key(|worker| worker.id);
    workers
}

/// A token, a piece of work that it is doing or might do, and what kind of work that is.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) token: TokenRef<'a>,
    pub(crate) work: &'a Activity,
    pub(crate) def: &'a ActivityDef,
}

impl<'a> Job<'a> {
    pub(crate) fn new(token: TokenRef<'a>, work: &'a Activity) -> Result<Self, String> {
        Ok(Self { token, work, def: token.rules().activity(&work.id)? })
    }

    pub(crate) fn current(token: TokenRef<'a>) -> Option<Self> {
        Self::new(token, token.try_get()?).ok()
    }

    /// None also if a handler has despawned the token.
    fn of(world: &'a World, worker: TokenHandle) -> Option<Self> {
        Self::current(TokenRef::of(world, worker.id)?)
    }

    fn rules(self) -> &'a Rules {
        self.token.rules()
    }
}

impl TokenRef<'_> {
    /// Whether it is at work that counts as sleep.
    pub(crate) fn is_asleep(self) -> bool {
        Job::current(self).is_some_and(|job| job.def.asleep)
    }
}
