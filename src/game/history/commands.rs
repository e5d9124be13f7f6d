//! `undo` and `redo`

use bevy::prelude::*;
use serde::Serialize;

use super::{History, Direction, with};
use crate::{
    game::Revision,
    rules::viewer::Viewer,
    sim::command::{Planned, Refusal, commands, manage},
};

commands! {
    /// Takes back the last command that changed the game, or the last N.
    Undo: Gm, "undo [N]" => undo { steps: Option<i64> = count("the number of steps").optional() }
    /// Does again what was undone, with the same dice.
    Redo: Gm, "redo [N]" => redo { steps: Option<i64> = count("the number of steps").optional() }
}

/// The labels of the steps that were undone or redone.
#[derive(Serialize)]
pub(crate) struct Retraced {
    pub(crate) steps: Vec<String>,
}

fn undo(Undo { steps }: Undo, world: &World, _: &Viewer) -> Planned {
    plan_travel(world, steps.unwrap_or(1), Direction::Undo)
}

fn redo(Redo { steps }: Redo, world: &World, _: &Viewer) -> Planned {
    plan_travel(world, steps.unwrap_or(1), Direction::Redo)
}

fn plan_travel(world: &World, count: i64, way: Direction) -> Planned {
    // It is out of the world while a command is being carried out.
    let busy = || Refusal::NotNow("another command is under way".into());
    let history = world.get_resource::<History>().ok_or_else(busy)?;
    let (verb, available) = match way {
        Direction::Undo => ("undo", history.done.len()),
        Direction::Redo => ("redo", history.undone.len()),
    };

    let nothing = move || Refusal::NotNow(format!("there is nothing to {verb}"));
    if available == 0 {
        return Err(nothing());
    }
    if !(1..=available as i64).contains(&count) {
        return Err(format!("{verb} can go from 1 to {available} steps now, not {count}").into());
    }
    manage(move |world| {
        let steps: Option<Vec<String>> =
            with(world, |world, history| (0..count).map(|_| history.travel(world, way)).collect());
        world.resource_mut::<Revision>().0 += 1;
        Ok(Retraced { steps: steps.ok_or_else(nothing)? })
    })
}
