//! The commands that name the game, and read and write its files.

use std::path::Path;

use bevy::prelude::*;

use super::{
    Campaign, load, loss::is_last_snapshot, lost_by_saving, lost_by_writing, save, write_scene,
};
use crate::{
    rules::viewer::Viewer,
    sim::command::{Planned, Refusal, Warnings, commands, manage, syntax::Syntax},
};

commands! {
    /// Saves the game. It replaces only a save of this game unless forced, and the file that was
    /// there becomes FILE.bak.
    Save: Gm, "save FILE [--force]" => plan_save { file: String = file(), force: bool = flag(FORCE) }
    /// Writes a scene that starts where the game stands. Unless forced, it replaces only this
    /// game's own scene, and not its start after play. The file that was there becomes FILE.bak.
    WriteScene: Gm, "write FILE [--force]" => plan_write { file: String = file(), force: bool = flag(FORCE) }
    /// Renames the scene. The title is no part of the game, so this is not an undo step.
    SetTitle: Gm, "title TEXT" => plan_title { title: String = text() }
    /// Goes on with a saved game, in place of this one.
    Load: Gm, "load FILE" => plan_load { file: String = file() }
}

const FORCE: &str = "--force";

fn file() -> Syntax<String> {
    Syntax::displayed(|words| match words.take("the file")? {
        "" => Err(words.malformed("the file is missing")),
        FORCE => Err(words.malformed("the file must come first")),
        path => Ok(path.into()),
    })
}

fn check_nothing_is(lost: Option<String>, file: &str) -> Result<(), Refusal> {
    let why =
        |lost| format!("{file} holds {lost}. Name another file, or add {FORCE} to replace it");
    lost.map_or(Ok(()), |lost| Err(Refusal::File(why(lost))))
}

fn plan_save(Save { file, force }: Save, _: &World, _: &Viewer) -> Planned {
    manage(move |world| {
        check_nothing_is((!force).then(|| lost_by_saving(world, file.as_ref())).flatten(), &file)?;
        save(world, file.as_ref()).map_err(Refusal::File)
    })
}

fn plan_write(WriteScene { file, force }: WriteScene, _: &World, _: &Viewer) -> Planned {
    manage(move |world| {
        let (path, is_free) = (Path::new(&file), force || is_last_snapshot(world, file.as_ref()));
        check_nothing_is((!is_free).then(|| lost_by_writing(world, path)).flatten(), &file)?;
        Ok(Warnings { warnings: Vec::from_iter(write_scene(world, path).map_err(Refusal::File)?) })
    })
}

fn plan_title(SetTitle { title }: SetTitle, _: &World, _: &Viewer) -> Planned {
    manage(|world| {
        let mut campaign = world.resource_mut::<Campaign>();
        (campaign.name, campaign.saved) = (title, None);
        Ok(())
    })
}

fn plan_load(Load { file }: Load, _: &World, _: &Viewer) -> Planned {
    manage(move |world| load(world, file.as_ref()))
}
