//! Giving the game's commands from the host's systems, and carrying them out one at a time.

use std::collections::VecDeque;
use std::fmt::Display;

use bevy::prelude::*;

use crate::game;
use crate::rules::sight::Explanation;
use crate::sim::activity::Answer;
use crate::sim::activity::commands::{Cancel, Resume, Start, Stop};
use crate::sim::activity::questions::GiveAnswer;
use crate::sim::clock::{PassTime, Perceive, React, Tick, TickSystems, is_striding, settle};
use crate::sim::command::{Command, ListEntry, Reply, TypedCommand};
use crate::sim::ecs::announce;
use crate::sim::effects::{GrantEffect, RemoveEffect};
use crate::sim::prelude::*;
use crate::sim::sight::explain;
use crate::sim::travel::commands::SetOut;
use crate::sim::travel::members::{PartyField, SetParty};
use crate::sim::travel::montage::RollMontage;

/// Keeps others from implementing the traits here, so that they can gain methods.
pub trait Sealed {}

impl Sealed for Commands<'_, '_> {}
impl Sealed for EntityCommands<'_> {}
impl Sealed for World {}

/// Queues commands for the game as a whole, as its GM. Each is answered by a
/// [`CommandOutcome`].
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
/// [`CommandOutcome`].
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
        let activity = id.into();
        let words = Vec::from_iter(parameters.into_iter().map(|it| it.to_string()));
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
            return not_now(why);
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

/// A command that was queued has been carried out or refused. A refusal is logged as a warning too.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CommandOutcome {
    /// The command, in the game's language.
    pub command: Command,
    /// Its reply, or why nothing changed.
    pub result: Result<Reply, Refusal>,
}

/// Bevy may apply a queued command in the middle of one of ours, and it must then wait.
#[derive(Resource, Default)]
struct Waiting {
    commands: VecDeque<Command>,
    is_one_under_way: bool,
}

/// No table waits on a host's own command, so a long wait is not handed back until it has had this many.
const MAX_SLICES: usize = 30;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Waiting>().add_message::<CommandOutcome>();
    app.add_systems(Tick, give_waiting.after(TickSystems::Custom).before(TickSystems::Expire));
}

fn is_busy(world: &World) -> bool {
    world.get_resource::<Waiting>().is_some_and(|waiting| {
        let idle = world.resource::<Schedules>();
        waiting.is_one_under_way
            || is_striding(world)
            || !idle.contains(Perceive)
            || !idle.contains(React)
    })
}

fn give(world: &mut World, command: Command) {
    if is_busy(world) {
        return world.resource_mut::<Waiting>().commands.push_back(command);
    }
    let result = carry_out(world, &command);
    report(world, command, result);
    give_waiting(world);
}

/// What these queue in turn waits for the next call, so that two handlers cannot go on for ever.
pub(super) fn give_waiting(world: &mut World) {
    let Some(mut waiting) = world.get_resource_mut::<Waiting>() else { return };
    for command in std::mem::take(&mut waiting.commands) {
        let result = carry_out(world, &command);
        report(world, command, result);
    }
}

fn carry_out(world: &mut World, command: &Command) -> Result<Reply, Refusal> {
    let Some(mut waiting) = world.get_resource_mut::<Waiting>() else {
        return game::apply(world, command, &Viewer::Gm);
    };
    let was_under_way = std::mem::replace(&mut waiting.is_one_under_way, true);
    // The host may have moved something in this very frame.
    if !is_striding(world) {
        settle(world);
    }
    let result =
        game::parse(world, command, &Viewer::Gm).and_then(|it| perform_in_slices(world, &it));
    world.resource_mut::<Waiting>().is_one_under_way = was_under_way;
    result.map_err(|refusal| name_missing_plugin(world, command, refusal))
}

fn perform_in_slices(world: &mut World, command: &AnyCommand) -> Result<Reply, Refusal> {
    let mut reply = game::perform(world, command, &Viewer::Gm, None)?;
    // A montage's reply has the days of its first slice, so it is left to the host to go on.
    for _ in (1..MAX_SLICES).take_while(|_| command.get::<RollMontage>().is_none()) {
        let Some(rest) = game::sequel(command, &reply) else { break };
        reply = game::perform(world, &rest, &Viewer::Gm, None)?;
    }
    Ok(reply)
}

fn name_missing_plugin(world: &World, command: &Command, refusal: Refusal) -> Refusal {
    let is_known = world.resource::<Verbs>().find(&command.verb).is_ok();
    if is_known || world.contains_resource::<game::Revision>() {
        return refusal;
    }
    let needs = |plugin| format!("the command {} needs the {plugin}", command.verb);
    Refusal::Malformed(match command.verb.as_str() {
        "start" | "cancel" | "stop" | "resume" | "answer" => needs("ActivityPlugin"),
        "party" | "travel" | "route" | "halt" | "camp" => needs("TravelPlugin"),
        verb => format!(
            "no plugin of this app has the command \"{verb}\"; HexwatchPlugins has them all"
        ),
    })
}

fn report(world: &mut World, command: Command, result: Result<Reply, Refusal>) {
    if let Err(refusal) = &result {
        warn!("`{command}` is refused: {refusal}");
    }
    announce(world, CommandOutcome { command, result });
}
