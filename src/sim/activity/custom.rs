//! Work that a Rust plugin defines, with handlers of its own.

use std::sync::Arc;

use bevy::prelude::*;

use crate::rules::activity::ActivityDef;
use crate::rules::activity::problems::flaw;
use crate::rules::names::Ident;
use crate::sim::ecs::HasWorld;
use crate::sim::ruleset;

/// What a turn's handler wants done with the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// It goes on until its moves run out.
    Continue,
    /// It finishes now, with its result.
    Finish,
    /// It ends now, with no result and no backlog.
    Stop,
}

type Handler<R> = Arc<dyn Fn(&mut World, Entity) -> R + Send + Sync>;

/// A definition with handlers. Each is given the worker's entity, which has the
/// [`Activity`](crate::rules::activity::Activity), and runs after the definition's own steps.
/// Only what a handler keeps in the token's components is saved and undone.
///
/// ```
/// use hexwatch::prelude::*;
///
/// let mut app = App::new();
/// let fish = ActivityDef::new("fish", "fishing", Moves(0), Basis::Neither);
/// app.register_activity(CustomActivity::new(fish).on_turn(|world, angler| {
///     let waited = world.get::<Activity>(angler).unwrap().worked;
///     if waited < Turns::MINUTE { Flow::Continue } else { Flow::Finish }
/// }))?;
/// # use bevy::prelude::App;
/// # Ok::<(), hexwatch::sim::activity::ActivityError>(())
/// ```
#[derive(Clone)]
pub struct CustomActivity {
    def: ActivityDef,
    on_turn: Option<Handler<Flow>>,
    on_finish: Option<Handler<()>>,
}

impl CustomActivity {
    /// The definition, with no handler yet.
    pub fn new(def: ActivityDef) -> Self {
        Self { def, on_turn: None, on_finish: None }
    }

    /// Runs on every turn of the work, so the clock cannot jump while it lasts.
    #[must_use]
    pub fn on_turn(
        self,
        handler: impl Fn(&mut World, Entity) -> Flow + Send + Sync + 'static,
    ) -> Self {
        Self { on_turn: Some(Arc::new(handler)), ..self }
    }

    /// Runs exactly once, as the work finishes.
    #[must_use]
    pub fn on_finish(self, handler: impl Fn(&mut World, Entity) + Send + Sync + 'static) -> Self {
        Self { on_finish: Some(Arc::new(handler)), ..self }
    }
}

impl From<ActivityDef> for CustomActivity {
    fn from(def: ActivityDef) -> Self {
        Self::new(def)
    }
}

/// Why an activity was not registered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("activity \"{id}\": {cause}")]
pub struct ActivityError {
    id: Ident,
    cause: String,
}

/// Adds activities from Rust.
pub trait ActivityExt: HasWorld {
    /// Adds an activity to this game and to every later one. Where a scene or its ruleset has a
    /// definition with the same id, that one is used, with these handlers.
    fn register_activity(
        &mut self,
        activity: impl Into<CustomActivity>,
    ) -> Result<(), ActivityError> {
        register(self.the_world(), activity.into())
    }
}

impl<T: HasWorld> ActivityExt for T {}

fn register(world: &mut World, activity: CustomActivity) -> Result<(), ActivityError> {
    let id = activity.def.id.clone();
    let mut customs = world.get_resource_or_init::<Customs>();
    let cause = match flaw(&activity.def, activity.on_turn.is_some()) {
        Some((_, cause)) => cause,
        None if id.is_empty() => "its id needs a letter or a digit".into(),
        None if customs.find(&id).is_some() => "it is registered already".into(),
        None => {
            customs.0.push(activity.clone());
            ruleset::register_activity(world, activity.def);
            return Ok(());
        }
    };
    Err(ActivityError { id, cause })
}

#[derive(Resource, Default)]
pub(super) struct Customs(Vec<CustomActivity>);

impl Customs {
    fn find(&self, id: &Ident) -> Option<&CustomActivity> {
        self.0.iter().find(|custom| custom.def.id == *id)
    }

    pub(super) fn on_turn(&self, id: &Ident) -> Option<Handler<Flow>> {
        self.find(id)?.on_turn.clone()
    }

    pub(super) fn on_finish(&self, id: &Ident) -> Option<Handler<()>> {
        self.find(id)?.on_finish.clone()
    }
}
