//! The window's edit mode: what is in the GM's hand, and what has been picked on the map.
//! Like the rest of the window, it changes the game only by commands.

mod implement;
mod scene_file;
mod strokes;

use std::collections::BTreeMap;

use bevy::prelude::World;
pub(super) use implement::Implement;
pub(super) use scene_file::FileWatch;
pub(super) use strokes::Stroke;

use super::Table;
use crate::{
    game::{Blueprint, Viewer},
    rules::{
        Ruleset,
        hex::Hex,
        map::{HexMap, Terrain, Zone},
        names::Ident,
    },
    sim::{command::Command, maps::Maps},
};

#[derive(Default)]
pub(super) struct Editor {
    pub(super) is_on: bool,
    pub(super) implement: Implement,
    /// The terrain or zone that was last chosen for each implement, overland or not.
    choices: BTreeMap<(Implement, bool), Ident>,
    pub(super) radius: u32,
    pub(super) erases: bool,
    /// A new token is a player's.
    pub(super) adds_adventurer: bool,
    pub(super) stroke: Option<Stroke>,
    pub(super) picked: Option<Hex>,
    pub(super) page: Page,
    /// The field that belongs to the implement should take the keyboard.
    pub(super) wants_typing: bool,
    /// The dialog for a new map, while it is open.
    pub(super) blueprint: Option<Blueprint>,
    /// A map that a queued command will add, to be shown once it is there.
    pub(super) awaited_map: Option<Ident>,
    pub(super) watch: FileWatch,
}

/// What the panel beside the map is about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Page {
    Hex,
    Token,
    #[default]
    Map,
}

impl Table {
    pub(super) fn toggle_editing(&mut self, world: &World) {
        self.editor.is_on = !self.editor.is_on && self.is_gm();
        (self.editor.stroke, self.playback, self.walk_plan, self.menu) = Default::default();
        if self.editor.is_on && !self.viewer().is_gm() {
            self.view_as(world, Viewer::Gm);
        }
        self.is_stirred = true;
    }

    /// The true map that is on screen.
    pub(super) fn edited_map<'w>(&self, world: &'w World) -> &'w HexMap {
        world.resource::<Maps>().get(self.map)
    }

    /// Adds `on MAP` to a command, for the map that is on screen.
    pub(super) fn on_map(&self, world: &World, command: Command) -> Command {
        command.with("on").with(&self.edited_map(world).id)
    }

    /// The implement in hand, unless it is of no use on this map.
    pub(super) fn implement(&self) -> Implement {
        Some(self.editor.implement).filter(|it| it.suits(self.view.grid.scale)).unwrap_or_default()
    }

    /// The terrain that an implement can lay on this map.
    pub(super) fn palette<'r>(&self, implement: Implement, rules: &'r Ruleset) -> Vec<&'r Terrain> {
        let is_overland = self.view.grid.scale.is_overland();
        let suits =
            |it: &&Terrain| rules.land_called(it).is_some() == is_overland && implement.lays(it);
        rules.terrain.iter().filter(suits).collect()
    }

    pub(super) fn chosen_terrain<'r>(
        &self,
        implement: Implement,
        rules: &'r Ruleset,
    ) -> Option<&'r Terrain> {
        let (palette, choice) = (self.palette(implement, rules), self.choice(implement));
        let chosen = palette.iter().find(|terrain| Some(&terrain.id) == choice);
        let usual = || palette.iter().find(|terrain| implement.prefers(terrain));
        chosen.or_else(usual).or(palette.first()).copied()
    }

    pub(super) fn chosen_zone<'r>(&self, rules: &'r Ruleset) -> Option<&'r Zone> {
        let choice = self.choice(Implement::Zone);
        rules.zones.iter().find(|zone| Some(&zone.id) == choice).or(rules.zones.first())
    }

    fn choice(&self, implement: Implement) -> Option<&Ident> {
        self.editor
            .choices
            .get(&(implement.shares_choice_with(), self.view.grid.scale.is_overland()))
    }

    pub(super) fn choose(&mut self, implement: Implement, choice: Ident) {
        let key = (implement.shares_choice_with(), self.view.grid.scale.is_overland());
        self.editor.choices.insert(key, choice);
    }

    /// Keeps the table on a map that exists, as maps come and go by commands and by undo.
    pub(super) fn follow_maps(&mut self, world: &World) {
        let maps = world.resource::<Maps>();
        let awaited = self.editor.awaited_map.take();
        if let Some((id, _)) = awaited.and_then(|name| maps.iter().find(|(_, map)| map.id == name))
        {
            (self.map, self.editor.page) = (id, Page::Map);
        } else if usize::from(self.map.0) >= maps.0.len() {
            self.map = Default::default();
        }
        self.editor
            .picked
            .take_if(|_| (self.map, maps.get(self.map).grid) != (self.view.map, self.view.grid));
    }
}

/// The first of "Token 1", "Token 2" and so on that is not taken.
pub(super) fn numbered(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    (1..).map(|number| format!("{stem} {number}")).find(|name| !is_taken(name)).unwrap_or_default()
}
