//! Carries out the host's commands, one at a time.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{
    game::{self, Viewer},
    sim::{
        clock::{Perceive, React, Tick, TickSystems, is_striding, settle},
        command::{AnyCommand, Command, Refusal, Reply, Verbs},
        ecs::announce,
        travel::montage::RollMontage,
    },
};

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

pub(super) fn is_busy(world: &World) -> bool {
    world.get_resource::<Waiting>().is_some_and(|waiting| {
        let idle = world.resource::<Schedules>();
        waiting.is_one_under_way
            || is_striding(world)
            || !idle.contains(Perceive)
            || !idle.contains(React)
    })
}

pub(super) fn give(world: &mut World, command: Command) {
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

pub(super) fn carry_out(world: &mut World, command: &Command) -> Result<Reply, Refusal> {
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
    let plugin = match command.verb.as_str() {
        "start" | "cancel" | "stop" | "resume" | "answer" => "ActivityPlugin",
        "party" | "travel" | "route" | "halt" | "camp" => "TravelPlugin",
        _ => {
            return Refusal::Malformed(format!(
                "no plugin of this app has the command \"{}\"; HexwatchPlugins has them all",
                command.verb
            ));
        }
    };
    Refusal::Malformed(format!("the command {} needs the {plugin}", command.verb))
}

pub(super) fn report(world: &mut World, command: Command, result: Result<Reply, Refusal>) {
    if let Err(refusal) = &result {
        warn!("`{command}` is refused: {refusal}");
    }
    announce(world, CommandOutcome { command, result });
}
