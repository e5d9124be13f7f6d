//! A game as a whole: applying commands to it, and the view that one viewer may have of it.

mod commands;
mod headless;
mod sheet;
mod view;
mod viewer;

use bevy::prelude::*;
pub use headless::{Game, Snapshot};
pub(crate) use sheet::{Badge, Sheet};
pub use view::{Identity, LogLine, TokenView, View};
pub use viewer::Viewer;

use crate::{
    format::Scene,
    sim::{
        clock::settle,
        command::{Access, Args, Command, Plan, Refusal, Reply, Verbs},
        dice::Dice,
        log::Log,
        require,
        ruleset::add_registered,
        sight::SightPlugin,
        tokens::TokenRef,
    },
};

/// Every subject's plugin, and the commands that concern the game as a whole.
#[derive(Default)]
pub struct GamePlugin;

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        require::<SightPlugin>(app);
        app.init_resource::<Revision>().register_type::<Revision>();
        Verbs::add(app, commands::VERBS);
    }
}

/// Counts changes to the game, so that whatever shows it knows when to look again.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Resource)]
pub(crate) struct Revision(u64);

/// Starts a scene in a world that has the [`GamePlugin`], in place of any game that is there.
pub fn start(world: &mut World, scene: &Scene, seed: u64) {
    let mut state = scene.state.clone();
    state.dice = Dice::new(seed);
    add_registered(world, &mut state.rules);
    world.insert_resource(Log::default());
    state.restore(world);
    world.resource_mut::<Revision>().0 += 1;
}

/// Says whether [`apply`] would accept a command, and changes nothing.
pub fn check(world: &World, command: &Command, issuer: &Viewer) -> Result<(), Refusal> {
    plan(world, command, issuer).map(drop)
}

/// Carries out a command. If it is refused, nothing has changed.
pub fn apply(world: &mut World, command: &Command, issuer: &Viewer) -> Result<Reply, Refusal> {
    Ok(match plan(world, command, issuer)? {
        Plan::Answer(reply) => reply,
        Plan::Change(execute) => {
            let reply = execute(world);
            settle(world);
            world.resource_mut::<Revision>().0 += 1;
            reply
        }
    })
}

fn plan(world: &World, command: &Command, issuer: &Viewer) -> Result<Plan, Refusal> {
    let verb = world.resource::<Verbs>().find(&command.verb)?;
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
    let mut args = Args::new(command, verb);
    let plan = (verb.plan)(world, &mut args)?;
    args.finish()?;
    Ok(plan)
}
