//! The commands that name the game, and read and write its files.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{
    Campaign, load, loss::is_last_snapshot, lost_by_saving, lost_by_writing, save, write_scene,
};
use crate::sim::command::{Access, Args, Plan, Planned, Refusal, Reply, Verb};

pub(in crate::game) const VERBS: &[Verb] = &[
    Verb {
        usage: "save FILE [--force]",
        summary: "Saves the game. It replaces only a save of this game unless forced, and the file that was there becomes FILE.bak.",
        access: Access::Gm,
        plan: |_, args| {
            replacing(args, lost_by_saving, |world, path| save(world, path).map(Reply::from))
        },
    },
    Verb {
        usage: "write FILE [--force]",
        summary: "Writes a scene that starts where the game stands. Unless forced, it replaces only this game's own scene, and not its start after play. The file that was there becomes FILE.bak.",
        access: Access::Gm,
        plan: |_, args| {
            replacing(
                args,
                |world, path| {
                    lost_by_writing(world, path).filter(|_| !is_last_snapshot(world, path))
                },
                |world, path| Ok(Reply::of_warnings(Vec::from_iter(write_scene(world, path)?))),
            )
        },
    },
    Verb {
        usage: "title TEXT",
        summary: "Renames the scene. The title is no part of the game, so this is not an undo step.",
        access: Access::Gm,
        plan: |_, args| {
            let title = args.text();
            Ok(Plan::Manage(Box::new(|world| {
                let mut campaign = world.resource_mut::<Campaign>();
                (campaign.name, campaign.saved) = (title, None);
                Ok(Reply::default())
            })))
        },
    },
    Verb {
        usage: "load FILE",
        summary: "Goes on with a saved game, in place of this one.",
        access: Access::Gm,
        plan: |_, args| {
            let path = file(args)?;
            Ok(Plan::Manage(Box::new(move |world| load(world, &path))))
        },
    },
];

const FORCE: &str = "--force";

fn file(args: &mut Args) -> Result<PathBuf, Refusal> {
    match args.word("the file")? {
        "" => Err(args.malformed("the file is missing")),
        FORCE => Err(args.malformed("the file must come first")),
        path => Ok(path.into()),
    }
}

/// Plans to `write` the file that is named, if nothing is `lost` by that or it is forced.
fn replacing(
    args: &mut Args,
    lost: fn(&World, &Path) -> Option<String>,
    write: fn(&mut World, &Path) -> Result<Reply, String>,
) -> Planned {
    let (path, is_forced) = (file(args)?, args.keyword(FORCE));
    Ok(Plan::Manage(Box::new(move |world| {
        if !is_forced && let Some(lost) = lost(world, &path) {
            let file = path.display();
            let why =
                format!("{file} holds {lost}. Name another file, or add {FORCE} to replace it");
            return Err(Refusal::File(why));
        }
        write(world, &path).map_err(Refusal::File)
    })))
}
