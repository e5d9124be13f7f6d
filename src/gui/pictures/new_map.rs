//! What becomes of a picture once its grid is lined up.

use bevy::prelude::*;

use super::{Alignment, Destination};
use crate::{
    game::Blueprint,
    gui::{WindowState, files::FileAction},
    rules::{MapId, hex::Orientation, names::Ident},
    sim::{command::Command, maps::Maps},
};

impl Alignment {
    fn blueprint(&self) -> Blueprint {
        Blueprint::bare(self.name.trim(), self.grid)
    }
}

impl WindowState {
    /// The commands that bring the picture into the open game. A new scene needs none.
    fn commands_for(&self, world: &World, alignment: &Alignment) -> Vec<Command> {
        let lay = |map: &str| Blueprint::background(map, &alignment.background);
        match alignment.destination {
            Destination::NewScene => Vec::new(),
            Destination::NewMap => alignment
                .blueprint()
                .commands()
                .into_iter()
                .chain([lay(alignment.name.trim())])
                .collect(),
            Destination::OpenMap => {
                vec![lay(world.resource::<Maps>().get(self.display.map).id.as_str())]
            }
        }
    }

    /// Says why the dialog cannot be confirmed as it stands.
    pub(crate) fn check_alignment(
        &self,
        world: &World,
        alignment: &Alignment,
    ) -> Result<(), String> {
        let own = self.grid().orientation;
        if alignment.has_hexes && alignment.pins.len() < 2 && alignment.file.is_some() {
            return Err("click two hexes first, or say that the picture has none".into());
        } else if alignment.destination == Destination::OpenMap && alignment.grid.orientation != own
        {
            let own = if own == Orientation::Flat { "flat" } else { "pointy" };
            return Err(format!(
                "the open map's hexes are {own}-topped, and the picture's are not"
            ));
        } else if alignment.destination != Destination::OpenMap
            && Ident::from(&*alignment.name).is_empty()
        {
            return Err("the name needs a letter or a digit".into());
        }
        alignment.background.check()?;
        let first = self.commands_for(world, alignment).into_iter().next();
        first.map_or(Ok(()), |it| self.check(world, &it).map_err(|why| why.to_string()))
    }

    /// A new scene waits on the question whether to save the game.
    pub(crate) fn confirm_alignment(&mut self) {
        let is_new = |alignment: &Alignment| alignment.destination == Destination::NewScene;
        let leaves_game = self.dialogs.alignment.as_deref().is_some_and(is_new);
        self.request(if leaves_game {
            FileAction::Picture
        } else {
            FileAction::Confirmed(FileAction::Picture.into())
        });
    }

    /// Makes a new scene, or else changes the open one in one step.
    pub(crate) fn finish_alignment(&mut self, world: &mut World) {
        let Some(alignment) = self.dialogs.alignment.take() else { return };
        if let Err(why) = self.make(world, &alignment) {
            self.dialogs.alignment = Some(alignment);
            self.warn(why);
        }
    }

    fn make(&mut self, world: &mut World, alignment: &Alignment) -> Result<(), String> {
        self.check_alignment(world, alignment)?;
        if alignment.destination == Destination::NewScene {
            let scene =
                alignment.blueprint().scene_on(&alignment.background, alignment.folder.clone())?;
            self.start_unsaved(world, scene);
            self.inform("it is all open ground so far: paint its terrain under Edit");
            return Ok(());
        }
        if let Some(file) = &alignment.file {
            self.adopt(world, &alignment.picture, file);
        }
        let gesture = self.new_gesture("background");
        for command in self.commands_for(world, alignment) {
            self.apply_now(world, &command, Some(gesture)).map_err(|it| it.to_string())?;
        }
        if alignment.destination == Destination::NewMap {
            self.view_as(world, self.seat.clone());
            self.display.map = MapId(world.resource::<Maps>().0.len() as u16 - 1);
        }
        Ok(())
    }
}
