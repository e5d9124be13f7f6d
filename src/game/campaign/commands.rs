//! The commands that name the game, and read and write its files.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{Campaign, load, save, write_scene};
use crate::sim::command::{Access, Args, Plan, Planned, Refusal, Reply, Verb};

pub(in crate::game) const VERBS: &[Verb] = &[
    Verb {
        usage: "save FILE",
        summary: "Saves the game. The file that was there becomes FILE.bak.",
        access: Access::Gm,
        plan: |_, args| {
            with_file(args, |world, path| save(world, path).map(Reply::from).map_err(Refusal::File))
        },
    },
    Verb {
        usage: "write FILE",
        summary: "Writes a scene that starts where the game stands. The file that was there becomes FILE.bak.",
        access: Access::Gm,
        plan: |_, args| {
            with_file(args, |world, path| {
                write_scene(world, path).map(Reply::from).map_err(Refusal::File)
            })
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
        plan: |_, args| with_file(args, load),
    },
];

fn with_file(args: &mut Args, act: fn(&mut World, &Path) -> Result<Reply, Refusal>) -> Planned {
    let path = PathBuf::from(args.word("the file")?);
    if path.as_os_str().is_empty() {
        return Err(args.malformed("the file is missing"));
    }
    Ok(Plan::Manage(Box::new(move |world| act(world, &path))))
}
