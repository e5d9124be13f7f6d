//! `undo` and `redo`

use bevy::prelude::*;

use super::{History, Way, with};
use crate::{
    game::Revision,
    sim::command::{Access, Args, Plan, Planned, Refusal, Reply, Verb},
};

pub(in crate::game) const VERBS: &[Verb] = &[
    Verb {
        usage: "undo [N]",
        summary: "Takes back the last command that changed the game, or the last N.",
        access: Access::Gm,
        plan: |world, args| plan_travel(world, args, Way::Undo),
    },
    Verb {
        usage: "redo [N]",
        summary: "Does again what was undone, with the same dice.",
        access: Access::Gm,
        plan: |world, args| plan_travel(world, args, Way::Redo),
    },
];

fn plan_travel(world: &World, args: &mut Args, way: Way) -> Planned {
    // It is out of the world while a command is being carried out.
    let busy = || Refusal::NotNow("another command is under way".into());
    let history = world.get_resource::<History>().ok_or_else(busy)?;
    let (verb, available) = match way {
        Way::Undo => ("undo", history.done.len()),
        Way::Redo => ("redo", history.undone.len()),
    };
    let count = if args.is_empty() { 1 } else { args.count("the number of steps")? };
    let nothing = move || Refusal::NotNow(format!("there is nothing to {verb}"));
    if available == 0 {
        return Err(nothing());
    }
    if !(1..=available as i64).contains(&count) {
        return Err(format!("{verb} can go from 1 to {available} steps now, not {count}").into());
    }
    Ok(Plan::Manage(Box::new(move |world| {
        let steps: Option<Vec<String>> =
            with(world, |world, history| (0..count).map(|_| history.travel(world, way)).collect());
        world.resource_mut::<Revision>().0 += 1;
        Ok(Reply::default().with("steps", steps.ok_or_else(nothing)?))
    })))
}
