//! The one way in which a game changes: a command is checked, carried out and recorded.

use bevy::prelude::*;

use super::commands::AsSeat;
use super::define::Spawn;
use super::{Gesture, History, history, real_dice};
use crate::sim::clock::{Effort, PassTime, TimePassed, is_striding};
use crate::sim::command::{Access, Command, Plan, Reply, TypedCommand, Verb};
use crate::sim::effects::{AddEffect, GrantEffect, RemoveEffect};
use crate::sim::log::quietly;
use crate::sim::prelude::*;
use crate::sim::tokens::commands::{AddToken, RemoveToken};
use crate::sim::travel::commands::{Camp, SetOut, Travelled};
use crate::sim::travel::members::SetParty;
use crate::sim::travel::montage::MontageRolled;

/// Says whether [`apply`] would accept a command, and changes nothing.
pub fn check(world: &World, command: &Command, issuer: &Viewer) -> Result<(), Refusal> {
    plan(world, &parse(world, command, issuer)?, issuer).map(drop)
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
    perform(world, &parse(world, command, issuer)?, issuer, None)
}

/// The command that some words stand for.
pub(crate) fn parse(world: &World, line: &Command, issuer: &Viewer) -> Result<AnyCommand, Refusal> {
    let no_plugin = || Refusal::NotNow("the app has none of Hexwatch's plugins".into());
    let verb = world.get_resource::<Verbs>().ok_or_else(no_plugin)?.find(&line.verb)?;
    check_access(world, verb, line.words.first().map(String::as_str), issuer)?;
    verb.parse(line)
}

/// `token` is the one that the command is about, if only its owner may give it.
fn check_access(
    world: &World,
    verb: &Verb,
    token: Option<&str>,
    issuer: &Viewer,
) -> Result<(), Refusal> {
    let is_own = |name| TokenRef::named(world, name).is_ok_and(|token| issuer.plays(token));
    match verb.access {
        _ if issuer.is_gm() => Ok(()),
        Access::Gm => forbidden(format!("only the GM can {}", verb.name())),
        // The same words whether or not the token exists, so that trying names reveals nothing.
        Access::Owner if !token.is_some_and(is_own) => forbidden("that is not one of your tokens"),
        Access::Owner | Access::Anyone => Ok(()),
    }
}

/// Like [`apply`]. Commands that follow each other in one gesture are undone together.
pub(crate) fn perform(
    world: &mut World,
    command: &AnyCommand,
    issuer: &Viewer,
    gesture: Option<Gesture>,
) -> Result<Reply, Refusal> {
    match plan(world, command, issuer)? {
        Plan::Answer(reply) => Ok(reply),
        Plan::Manage(_) if is_striding(world) => {
            not_now(format!("{} must wait until the clock stands", command.verb().name()))
        }
        Plan::Manage(execute) => execute(world),
        // It is part of the stride, which settles at its end and is undone as a whole.
        Plan::Change(execute) if is_striding(world) => Ok(execute(world)),
        Plan::Change(execute) => {
            let is_quiet = issuer.is_gm() && is_setting_up(world, command);
            let carry_out = |world: &mut World| {
                Effort::start(world);
                real_dice::attempt(world, command, issuer, |world| {
                    if is_quiet { quietly(world, execute) } else { execute(world) }
                })
            };
            if !world.contains_resource::<History>() {
                return Ok(carry_out(world));
            }
            // A change goes by what its issuer knows and owns, so the record names the seat.
            let mut words = command.words();
            if !issuer.is_gm() {
                words = AsSeat { seat: issuer.word(world), command: words }.words();
            }
            Ok(history::as_step(world, &words, gesture, carry_out))
        }
    }
}

/// It is in the world while the GM edits the game.
#[derive(Resource)]
#[cfg_attr(not(feature = "gui"), allow(dead_code))]
pub(crate) struct Preparing;

/// Making the cast, before the clock has moved or between evenings, is no part of the story.
fn is_setting_up(world: &World, command: &AnyCommand) -> bool {
    let casting = [
        AddToken::VERB,
        RemoveToken::VERB,
        Spawn::VERB,
        AddEffect::VERB,
        GrantEffect::VERB,
        RemoveEffect::VERB,
        SetParty::VERB,
    ];
    let is_unplayed = world.resource::<Clock>().now() == Turn(0);
    (is_unplayed || world.contains_resource::<Preparing>())
        && casting.iter().any(|verb| verb.usage == command.verb().usage)
}

pub(crate) fn plan(world: &World, command: &AnyCommand, issuer: &Viewer) -> Planned {
    check_access(world, command.verb(), command.owned_token().map(Ident::as_str), issuer)?;
    let plan = command.as_recorded()?.plan(world, issuer, command.party.as_ref())?;
    if matches!(plan, Plan::Change(_)) && issuer.tokens(world).next().is_none() && !issuer.is_gm() {
        return forbidden("you have no token in the game");
    }
    Ok(plan)
}

/// The command that goes on with this one, if its reply says that the clock paused on the way.
pub(crate) fn sequel(command: &AnyCommand, reply: &Reply) -> Option<AnyCommand> {
    let rest: AnyCommand = match reply.typed::<Travelled>() {
        Some(Travelled { is_camp: true, turns_left, with, .. }) => {
            AnyCommand::from(turns_left.map(|_| Camp {})?).with_party(with.as_ref())
        }
        Some(Travelled { turns_left, with, .. }) => {
            AnyCommand::from(SetOut::onward(Some(((*turns_left)?.0 - 1) / Turns::DAY.0 + 1)))
                .with_party(with.as_ref())
        }
        None => {
            let of_montage = || reply.typed::<MontageRolled>()?.turns_left;
            let turns = reply.typed::<TimePassed>().map_or_else(of_montage, |it| it.turns_left)?;
            PassTime { turns }.into()
        }
    };
    Some(match command.get::<AsSeat>() {
        Some(AsSeat { seat, .. }) => AsSeat { seat: seat.clone(), command: rest.words() }.into(),
        None => rest,
    })
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::game::GamePlugin;

    const WORDS: &str = "Scout Scout 3 3 0 -2 4,1 4,1 @2 true none on for at name pace loot inside \
        speed fire feet hostile ATCV.hearing=1 skills.prc.mod auto_passive_perception";

    /// A button's command is recorded as it prints, so this is what makes a game replay.
    #[test]
    fn each_command_prints_as_words_that_read_back_the_same() {
        let (mut app, mut rng) = (App::new(), StdRng::seed_from_u64(1));
        for verb in &app.add_plugins(GamePlugin).world().resource::<Verbs>().0 {
            let own = verb.usage.split([' ', '[', ']', '|']).filter(|it| *it != it.to_uppercase());
            let words = Vec::from_iter(own.chain(WORDS.split_whitespace()).chain(["Old Tom"]));
            let mut accepted = 0;
            let is_surplus = |line: &Command| {
                verb.parse(line).is_err_and(|it| it.to_string().contains("not expected"))
            };
            for _ in 0..150 {
                let mut line = Command::new(verb.name());
                for _ in 0..40 {
                    if let Ok(command) = verb.parse(&line) {
                        let printed = (**command).words();
                        let again = verb.parse(&printed).is_ok_and(|it| command.equals(&**it));
                        assert!(again, "`{line}` prints as `{printed}`");
                        accepted += 1;
                    }
                    // A line grows by any word that leaves it sound or merely unfinished.
                    let longer = line.clone().with(words.choose(&mut rng).unwrap());
                    if matches!(verb.parse(&longer), Ok(_) | Err(Refusal::Malformed(_)))
                        && !is_surplus(&longer)
                    {
                        line = longer;
                    }
                }
            }
            assert!(accepted > 0, "no line of `{}` was accepted", verb.usage);
        }
    }
}
