//! Giving the game's commands from the host's systems.

use std::fmt::Display;

use bevy::prelude::*;

use super::queue::{carry_out, give, give_waiting, is_busy, report};
use crate::{
    rules::{hex::Cell, sight::Explanation, time::Turns},
    sim::{
        activity::{
            Answer,
            commands::{Cancel, Resume, Start, Stop},
            questions::GiveAnswer,
        },
        clock::PassTime,
        command::{Command, ListEntry, Refusal, Reply, TypedCommand},
        effects::{GrantEffect, RemoveEffect},
        sight::explain,
        tokens::{Roster, Token, TokenRef},
        travel::{
            commands::SetOut,
            settings::{PartyField, SetParty},
        },
    },
};

/// Keeps others from implementing the traits here, so that they can gain methods.
pub trait Sealed {}

impl Sealed for Commands<'_, '_> {}
impl Sealed for EntityCommands<'_> {}
impl Sealed for World {}

/// Queues commands for the game as a whole, as its GM. Each is answered by a
/// [`CommandOutcome`](super::CommandOutcome).
///
/// One that is queued while the clock moves, by a handler or a system in
/// [`Tick`](crate::sim::clock::Tick), is carried out on that turn, before effects run out. It
/// cannot move the clock itself.
pub trait GameCommandsExt: Sealed {
    /// Queues any command of the language: a line such as `"open Guard 5,1"`, or a [`Command`].
    fn game_command(&mut self, command: impl Display) -> &mut Self;

    /// Moves the clock on, until that much time has passed or a question opens.
    fn advance_clock(&mut self, turns: Turns) -> &mut Self {
        self.game_command(PassTime { turns }.words())
    }

    /// Answers every open question, the party's included.
    fn answer_all(&mut self, answer: Answer) -> &mut Self {
        self.game_command(GiveAnswer::to_all(answer).words())
    }

    /// Has the party make for these waypoints, and moves the clock until it arrives or must decide.
    fn travel(&mut self, waypoints: impl IntoIterator<Item = impl Into<Cell>>) -> &mut Self {
        self.game_command(travel(waypoints, None))
    }

    /// Has the party make for these waypoints as you [advance the clock](Self::advance_clock).
    fn set_out(&mut self, waypoints: impl IntoIterator<Item = impl Into<Cell>>) -> &mut Self {
        self.game_command(travel(waypoints, Some(0)))
    }
}

fn travel(waypoints: impl IntoIterator<Item = impl Into<Cell>>, days: Option<i64>) -> Command {
    SetOut { waypoints: waypoints.into_iter().map(Into::into).collect(), days }.words()
}

impl GameCommandsExt for Commands<'_, '_> {
    fn game_command(&mut self, command: impl Display) -> &mut Self {
        let line = command.to_string();
        self.queue(move |world: &mut World| match Command::parse(&line) {
            Ok(command) => command.into_iter().for_each(|command| give(world, command)),
            Err(refusal) => report(world, Command::new(&line), Err(refusal)),
        });
        self
    }
}

/// Queues commands for one token, as the GM. Each is answered by a
/// [`CommandOutcome`](super::CommandOutcome).
pub trait TokenCommandsExt: Sealed {
    /// Queues the command that `build` makes of the token's name.
    fn token_command(&mut self, build: impl FnOnce(&str) -> Command + Send + 'static) -> &mut Self;

    /// Starts work, or resumes the same work from the backlog. Any other is set aside.
    fn start_activity(&mut self, id: &str) -> &mut Self {
        self.start_activity_with(id, [""; 0])
    }

    /// Starts work with the parameters that the command `start` takes: `["at", "5,1"]`.
    fn start_activity_with(
        &mut self,
        id: &str,
        parameters: impl IntoIterator<Item = impl Display>,
    ) -> &mut Self {
        let (activity, words) =
            (id.into(), Vec::from_iter(parameters.into_iter().map(|it| it.to_string())));
        self.token_command(|name| {
            Start { token: name.into(), activity, parameters: Vec::new() }.words().with_all(words)
        })
    }

    /// Sets the work aside with its progress, or drops it if it is not suspendable.
    fn cancel_activity(&mut self) -> &mut Self {
        self.token_command(|name| Cancel { token: name.into() }.words())
    }

    /// Ends the work at once, with no result and no backlog.
    fn stop_activity(&mut self) -> &mut Self {
        self.token_command(|name| Stop { token: name.into() }.words())
    }

    /// Takes up the work that was last set aside.
    fn resume_activity(&mut self) -> &mut Self {
        self.token_command(|name| Resume { token: name.into(), entry: None }.words())
    }

    /// Answers the token's open question.
    fn answer(&mut self, answer: Answer) -> &mut Self {
        self.token_command(move |name| GiveAnswer { answer, whose: Some(name.into()) }.words())
    }

    /// Gives it one of the ruleset's ready effects, such as `"Torch"` or `"Darkvision"`.
    fn grant_effect(&mut self, name: &str) -> &mut Self {
        let effect = name.into();
        self.token_command(|name| GrantEffect { token: name.into(), effect, lasts: None }.words())
    }

    /// Takes away its oldest effect of that name.
    fn remove_effect(&mut self, name: &str) -> &mut Self {
        let effect = ListEntry::Named(name.into());
        self.token_command(|name| RemoveEffect { token: name.into(), effect }.words())
    }

    /// Puts it in the party. The first to join must be on an overland map, and the rest come to it.
    fn join_party(&mut self) -> &mut Self {
        self.token_command(|name| SetParty { field: PartyField::Join(name.into()) }.words())
    }
}

impl TokenCommandsExt for EntityCommands<'_> {
    fn token_command(&mut self, build: impl FnOnce(&str) -> Command + Send + 'static) -> &mut Self {
        let entity = self.id();
        self.commands().queue(move |world: &mut World| {
            if let Some(name) = world.get::<Token>(entity).map(|token| token.name.clone()) {
                return give(world, build(name.as_str()));
            }
            let refusal = Refusal::Invalid(format!("{entity} has no Token, or has been despawned"));
            report(world, build(&entity.to_string()), Err(refusal));
        });
        self
    }
}

/// What needs the whole world, for exclusive systems and tests.
pub trait GameWorldExt: Sealed {
    /// Carries out a line of the command language at once, as the GM: `"tick 600"`.
    ///
    /// It is refused inside another command, such as in an activity's handler: queue it there.
    fn run_command(&mut self, line: &str) -> Result<Reply, Refusal>;

    /// Why one token does or does not perceive another, step by step, as of the latest frame or
    /// command. `None` unless both are tokens.
    fn explain_sight(&self, observer: Entity, target: Entity) -> Option<Explanation>;
}

impl GameWorldExt for World {
    fn run_command(&mut self, line: &str) -> Result<Reply, Refusal> {
        let Some(command) = Command::parse(line)? else { return Ok(Reply::default()) };
        if is_busy(self) {
            let why = "another command is under way; queue this one with world.commands()";
            return Err(Refusal::NotNow(why.into()));
        }
        let result = carry_out(self, &command);
        give_waiting(self);
        result
    }

    fn explain_sight(&self, observer: Entity, target: Entity) -> Option<Explanation> {
        self.get_resource::<Roster>()?;
        let token = |entity| TokenRef::of(self, self.get::<Token>(entity)?.id);
        Some(explain(token(observer)?, token(target)?))
    }
}
