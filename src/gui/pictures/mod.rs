//! Pictures in the window: backgrounds and their grids, token art, and maps exported for print.

pub(crate) mod alignment;
pub(crate) mod print;

use std::path::Path;

use alignment::{Alignment, Destination};
use bevy::prelude::*;

use super::context::UiContext;
use super::title::start_unsaved;
use crate::format::Picture;
use crate::game::{Blueprint, Campaign};
use crate::sim::prelude::*;
use crate::sim::tokens::commands::{SetToken, TokenField};

/// Opens the dialog that lines a grid up on a picture, and makes a scene or a map of it.
pub(crate) fn open_picture(cx: &mut UiContext, destination: Destination, path: &Path) {
    if let Some(picture) = read_picture(cx, path) {
        cx.open(Alignment::of_file(picture, path, destination, cx.grid()));
    }
}

/// Opens that dialog on the background of the open map.
pub(crate) fn adjust_background(cx: &mut UiContext) {
    let Some(background) = cx.display.view.background.clone() else { return };
    let folder = cx.display.folder.clone();
    match folder.checked(&background.picture) {
        Ok(picture) => cx.open(Alignment::new(picture, folder, background, cx.grid())),
        Err(why) => cx.warn(why),
    }
}

pub(crate) fn give_portrait(cx: &mut UiContext, token: &Ident, path: &Path) {
    if let Some(picture) = read_picture(cx, path) {
        let field = TokenField::Img(adopt(cx, &picture, path));
        cx.issue(SetToken { token: token.clone(), field });
    }
}

/// The game saves pictures from its own folder, and the window draws them from its own.
fn adopt(cx: &UiContext, picture: &Picture, original: &Path) -> String {
    cx.world.resource::<Campaign>().folder.adopt(picture, original);
    cx.display.folder.adopt(picture, original)
}

fn read_picture(cx: &mut UiContext, path: &Path) -> Option<Picture> {
    let name = path.file_name().unwrap_or_default().display();
    Picture::open(path).map_err(|why| cx.warn(format!("\"{name}\" cannot be used: {why}"))).ok()
}

impl Alignment {
    fn blueprint(&self) -> Blueprint {
        Blueprint::bare(self.name.trim(), self.grid)
    }

    /// The commands that bring the picture into the open game. A new scene needs none.
    fn commands(&self, cx: &UiContext) -> Vec<AnyCommand> {
        let lay = |map: &str| vec![Blueprint::background(map, &self.background)];
        match self.destination {
            Destination::NewScene => Vec::new(),
            Destination::NewMap => [self.blueprint().commands(), lay(self.name.trim())].concat(),
            Destination::OpenMap => lay(cx.true_map().id.as_str()),
        }
    }

    /// Says why the dialog cannot be confirmed as it stands.
    pub(crate) fn check(&self, cx: &UiContext) -> Result<(), String> {
        let (own, is_under) = (cx.grid().orientation, self.destination == Destination::OpenMap);
        if self.has_hexes && self.pins.len() < 2 && self.file.is_some() {
            return Err("click two hexes first, or say that the picture has none".into());
        } else if is_under && self.grid.orientation != own {
            let own = if own == Orientation::Flat { "flat" } else { "pointy" };
            let why = format!("the open map's hexes are {own}-topped, and the picture's are not");
            return Err(why);
        } else if !is_under && Ident::from(&*self.name).is_empty() {
            return Err("the name needs a letter or a digit".into());
        }
        self.background.check()?;
        let first = self.commands(cx).into_iter().next();
        first.map_or(Ok(()), |it| cx.session.check(cx.world, &it).map_err(|why| why.to_string()))
    }
}

/// Makes a new scene of a picture whose grid is lined up, or else changes the open one in one step.
pub(crate) fn finish_alignment(cx: &mut UiContext, alignment: &mut Alignment) {
    if let Err(why) = alignment.check(cx) {
        return cx.warn(why);
    }
    if alignment.destination == Destination::NewScene {
        match alignment.blueprint().scene_on(&alignment.background, alignment.folder.clone()) {
            Ok(scene) => cx.defer(|world| start_unsaved(world, scene)),
            Err(why) => return cx.warn(why),
        }
        return cx.inform("it is all open ground so far: paint its terrain under Edit");
    }
    if let Some(file) = &alignment.file {
        adopt(cx, &alignment.picture, file);
    }
    let gesture = cx.session.new_gesture("background");
    alignment.commands(cx).into_iter().for_each(|command| cx.issue_in(gesture, command));
    if alignment.destination == Destination::NewMap {
        cx.view_as(cx.session.seat().clone());
        cx.display.awaited_map = Some(alignment.name.as_str().into());
    }
    cx.close::<Alignment>();
}
