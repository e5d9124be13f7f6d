//! What becomes of a picture once its grid is lined up.

use bevy::prelude::*;

use super::{Destination, Lining};
use crate::{
    game::{self, Blueprint, Gesture},
    gui::{Table, files::Errand},
    rules::{MapId, hex::Orientation, names::Ident},
    sim::{command::Command, maps::Maps},
};

impl Lining {
    fn blueprint(&self) -> Blueprint {
        Blueprint::bare(self.name.trim(), self.grid)
    }
}

impl Table {
    /// The commands that bring the picture into the open game. A new scene needs none.
    fn commands_for(&self, world: &World, lining: &Lining) -> Vec<Command> {
        let lay = |map: &str| Blueprint::background(map, &lining.background);
        match lining.destination {
            Destination::NewScene => Vec::new(),
            Destination::NewMap => {
                lining.blueprint().commands().into_iter().chain([lay(lining.name.trim())]).collect()
            }
            Destination::OpenMap => vec![lay(world.resource::<Maps>().get(self.map).id.as_str())],
        }
    }

    /// Says why the dialog cannot be confirmed as it stands.
    pub(in crate::gui) fn check_lining(
        &self,
        world: &World,
        lining: &Lining,
    ) -> Result<(), String> {
        let own = self.view.grid.orientation;
        if lining.has_hexes && lining.pins.len() < 2 && lining.file.is_some() {
            return Err("click two hexes first, or say that the picture has none".into());
        } else if lining.destination == Destination::OpenMap && lining.grid.orientation != own {
            let own = if own == Orientation::Flat { "flat" } else { "pointy" };
            return Err(format!(
                "the open map's hexes are {own}-topped, and the picture's are not"
            ));
        } else if lining.destination != Destination::OpenMap
            && Ident::from(&*lining.name).is_empty()
        {
            return Err("the name needs a letter or a digit".into());
        }
        lining.background.check()?;
        let first = self.commands_for(world, lining).into_iter().next();
        first
            .map_or(Ok(()), |it| game::check(world, &it, &self.seat).map_err(|why| why.to_string()))
    }

    /// A new scene waits on the question whether to save the game.
    pub(in crate::gui) fn confirm_lining(&mut self) {
        let is_new = |lining: &Lining| lining.destination == Destination::NewScene;
        let leaves_game = self.pictures.lining.as_deref().is_some_and(is_new);
        self.send(if leaves_game {
            Errand::Picture
        } else {
            Errand::Confirmed(Errand::Picture.into())
        });
    }

    /// Makes a new scene, or else changes the open one in one step.
    pub(in crate::gui) fn finish_lining(&mut self, world: &mut World) {
        let Some(lining) = self.pictures.lining.take() else { return };
        if let Err(why) = self.make(world, &lining) {
            self.pictures.lining = Some(lining);
            self.tell(why);
        }
    }

    fn make(&mut self, world: &mut World, lining: &Lining) -> Result<(), String> {
        self.check_lining(world, lining)?;
        if lining.destination == Destination::NewScene {
            let scene = lining.blueprint().scene_on(&lining.background, lining.folder.clone())?;
            self.start_unsaved(world, scene);
            self.reassure("it is all open ground so far: paint its terrain under Edit");
            return Ok(());
        }
        if let Some(file) = &lining.file {
            self.adopt(world, &lining.picture, file);
        }
        let gesture = Gesture::of(("background", self.view_count));
        for command in self.commands_for(world, lining) {
            game::apply_in(Some(gesture), world, &command, &self.seat)
                .map_err(|it| it.to_string())?;
        }
        self.autosave(world);
        if lining.destination == Destination::NewMap {
            self.view_as(world, self.seat.clone());
            self.map = MapId(world.resource::<Maps>().0.len() as u16 - 1);
        }
        Ok(())
    }
}
