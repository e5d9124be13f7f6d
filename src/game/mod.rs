//! A game as a whole: applying commands to it, and the view that one viewer may have of it.

mod agenda;
mod blueprint;
mod campaign;
mod commands;
mod define;
mod headless;
mod history;
pub(crate) mod journal;
mod journey;
mod library;
mod replay;
mod sheet;
mod view;

pub(crate) use agenda::{Agenda, Engagement};
use bevy::prelude::*;
pub(crate) use blueprint::Blueprint;
pub(crate) use campaign::{Campaign, as_scene, write_scene};
pub use headless::{Game, Snapshot};
pub(crate) use history::{Gesture, History};
pub(crate) use journey::{DayCard, JourneyView, MemberView, PartyView, Route};
pub(crate) use library::{Keeper, Library, ListedFile, SavedGame};
pub(crate) use replay::{Divergence, replay};
pub(crate) use sheet::{Badge, Sheet};
pub(crate) use view::{Block, Look, Watch};
pub use view::{Identity, LogLine, TokenView, View};

pub use crate::sim::viewer::Viewer;
use crate::{
    format::Scene,
    sim::{
        clock::{is_striding, settle},
        command::{Access, Args, Command, Plan, Refusal, Reply, Verbs},
        editing::EditingPlugin,
        locale::LocalePlugin,
        quest::QuestPlugin,
        require,
        tokens::TokenRef,
    },
};

/// The whole game: every subject, creatures that act, quests, undo and saves.
///
/// It has no rules and no map until [`start`] opens a scene. To build a world in Rust, add
/// [`HexwatchPlugins`](crate::plugins::HexwatchPlugins), which includes it.
#[derive(Default)]
pub struct GamePlugin;

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        if app.world().contains_resource::<History>() {
            return;
        }
        require::<LocalePlugin>(app);
        require::<QuestPlugin>(app);
        require::<EditingPlugin>(app);
        app.init_resource::<Revision>().register_type::<Revision>();
        app.init_resource::<Campaign>().init_resource::<History>();
        history::plugin(app);
        Verbs::add(app, commands::VERBS);
        Verbs::add(app, define::VERBS);
        Verbs::add(app, journey::VERBS);
        Verbs::add(app, history::VERBS);
        Verbs::add(app, campaign::VERBS);
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// Counts changes to the game, so that whatever shows it knows when to look again.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Resource)]
pub(crate) struct Revision(u64);

impl Revision {
    /// For a change that no command made.
    pub(crate) fn advance(&mut self) {
        self.0 += 1;
    }
}

/// Starts a scene in a world that has the [`GamePlugin`], in place of any game that is there.
/// A save goes on where it left off, with its own dice.
pub fn start(world: &mut World, scene: &Scene, seed: u64) {
    if !world.contains_resource::<Revision>() {
        return error!("\"{}\" is not opened: a scene needs HexwatchPlugins", scene.name);
    }
    world.insert_resource(History::default());
    campaign::open(world, scene.clone(), seed);
}

/// Says whether [`apply`] would accept a command, and changes nothing.
pub fn check(world: &World, command: &Command, issuer: &Viewer) -> Result<(), Refusal> {
    plan(world, command, issuer).map(drop)
}

/// Carries out a command. If it is refused, nothing has changed.
pub fn apply(world: &mut World, command: &Command, issuer: &Viewer) -> Result<Reply, Refusal> {
    apply_in(None, world, command, issuer)
}

/// Like [`apply`]. Commands that follow each other in one gesture are undone together.
pub(crate) fn apply_in(
    gesture: Option<Gesture>,
    world: &mut World,
    command: &Command,
    issuer: &Viewer,
) -> Result<Reply, Refusal> {
    match plan(world, command, issuer)? {
        Plan::Answer(reply) => Ok(reply),
        Plan::Manage(_) if is_striding(world) => {
            Err(Refusal::NotNow(format!("{} must wait until the clock stands", command.verb)))
        }
        Plan::Manage(execute) => execute(world),
        // It is part of the stride, which settles at its end and is undone as a whole.
        Plan::Change(execute) if is_striding(world) => Ok(execute(world)),
        Plan::Change(execute) if !world.contains_resource::<History>() => {
            let reply = execute(world);
            settle(world);
            Ok(reply)
        }
        Plan::Change(execute) => Ok(history::record(world, command, gesture, |world| {
            let reply = execute(world);
            settle(world);
            reply
        })),
    }
}

fn plan(world: &World, command: &Command, issuer: &Viewer) -> Result<Plan, Refusal> {
    let no_plugin = || Refusal::NotNow("the app has none of Hexwatch's plugins".into());
    let verb = world.get_resource::<Verbs>().ok_or_else(no_plugin)?.find(&command.verb)?;
    let names_own_token = || {
        command
            .words
            .first()
            .is_some_and(|name| TokenRef::named(world, name).is_ok_and(|token| issuer.plays(token)))
    };
    match verb.access {
        _ if *issuer == Viewer::Gm => {}
        Access::Gm => return Err(Refusal::Forbidden(format!("only the GM can {}", verb.name()))),
        // The same words whether or not the token exists, so that trying names reveals nothing.
        Access::Owner if !names_own_token() => {
            return Err(Refusal::Forbidden("that is not one of your tokens".into()));
        }
        Access::Owner | Access::Anyone => {}
    }
    let mut args = Args::new(command, verb, issuer);
    let plan = (verb.plan)(world, &mut args)?;
    args.finish()?;
    Ok(plan)
}
