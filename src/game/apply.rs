//! The one way in which a game changes: a command is checked, carried out and recorded.

use bevy::prelude::*;

use super::{Gesture, History, Viewer, history};
use crate::sim::{
    clock::{Effort, is_striding, settle},
    command::{Access, Args, Command, Plan, Refusal, Reply, Verbs},
    tokens::TokenRef,
};

/// Says whether [`apply`] would accept a command, and changes nothing.
pub fn check(world: &World, command: &Command, issuer: &Viewer) -> Result<(), Refusal> {
    plan(world, command, issuer).map(drop)
}

/// Carries out a command. If it is refused, nothing has changed.
///
/// ```
/// use hexwatch::{Command, Scene, game::apply, prelude::*};
///
/// let mut game = Game::new(&Scene::open("ruin")?, 1);
/// let world = game.app_mut().world_mut();
/// let (player, hurt) = (Viewer::named(world, "party")?, Command::new("hurt").with("Owl").with(1));
/// assert!(matches!(apply(world, &hurt, &player), Err(Refusal::Forbidden(_))));
/// assert!(apply(world, &hurt, &Viewer::Gm).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
        Plan::Change(execute) => {
            let carry_out = |world: &mut World| {
                Effort::start(world);
                let reply = execute(world);
                settle(world);
                reply
            };
            if !world.contains_resource::<History>() {
                return Ok(carry_out(world));
            }
            // A change goes by what its issuer knows and owns, so the record names the seat.
            let seat = (!issuer.is_gm()).then(|| {
                Command::new("as")
                    .with(issuer.word(world))
                    .with(&command.verb)
                    .with_all(&command.words)
            });
            Ok(history::as_step(world, seat.as_ref().unwrap_or(command), gesture, carry_out))
        }
    }
}

pub(super) fn plan(world: &World, command: &Command, issuer: &Viewer) -> Result<Plan, Refusal> {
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
    if matches!(plan, Plan::Change(_)) && issuer.tokens(world).next().is_none() && !issuer.is_gm() {
        return Err(Refusal::Forbidden("you have no token in the game".into()));
    }
    Ok(plan)
}
