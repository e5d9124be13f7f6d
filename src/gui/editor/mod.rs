//! The window's edit mode: what is in the GM's hand, and what has been picked on the map.
//! Like the rest of the window, it changes the game only by commands.

mod additions;
mod new_map;
mod strokes;
mod tool;

use std::collections::BTreeMap;

use bevy::prelude::World;
pub(crate) use new_map::MapJob;
pub(super) use strokes::Stroke;
pub(super) use tool::EditTool;

use super::WindowState;
use crate::{
    game::Viewer,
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
    pub(super) tool: EditTool,
    /// The terrain or zone that was last chosen for each tool, overland or not.
    choices: BTreeMap<(EditTool, bool), Ident>,
    pub(super) radius: u32,
    pub(super) erases: bool,
    /// A new token is a player's.
    pub(super) adds_adventurer: bool,
    pub(super) stroke: Option<Stroke>,
    pub(super) picked: Option<Hex>,
    pub(super) page: Page,
    /// The field that belongs to the tool should take the keyboard.
    pub(super) wants_typing: bool,
    /// A map that a queued command will add, to be shown once it is there.
    pub(super) awaited_map: Option<Ident>,
}

/// What the panel beside the map is about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Page {
    Hex,
    Token,
    #[default]
    Map,
}

impl WindowState {
    pub(super) fn toggle_editing(&mut self, world: &World) {
        self.editor.is_on = !self.editor.is_on && self.is_gm();
        (self.editor.stroke, self.pointer.walk_plan) = (None, None);
        self.interrupt_play();
        if self.editor.is_on && !self.viewer().is_gm() {
            self.view_as(world, Viewer::Gm);
        }
    }

    /// The true map that is on screen.
    pub(super) fn edited_map<'w>(&self, world: &'w World) -> &'w HexMap {
        world.resource::<Maps>().get(self.display.map)
    }

    /// Adds `on MAP` to a command, for the map that is on screen.
    pub(super) fn on_map(&self, world: &World, command: Command) -> Command {
        command.with("on").with(&self.edited_map(world).id)
    }

    /// The tool in hand, unless it is of no use on this map.
    pub(super) fn edit_tool(&self) -> EditTool {
        Some(self.editor.tool).filter(|it| it.suits(self.grid().scale)).unwrap_or_default()
    }

    /// The terrain that a tool can lay on this map.
    pub(super) fn palette<'r>(&self, tool: EditTool, rules: &'r Ruleset) -> Vec<&'r Terrain> {
        let is_overland = self.grid().scale.is_overland();
        let suits = |it: &&Terrain| rules.land_called(it).is_some() == is_overland && tool.lays(it);
        rules.terrain.iter().filter(suits).collect()
    }

    pub(super) fn chosen_terrain<'r>(
        &self,
        tool: EditTool,
        rules: &'r Ruleset,
    ) -> Option<&'r Terrain> {
        let (palette, choice) = (self.palette(tool, rules), self.choice(tool));
        let chosen = palette.iter().find(|terrain| Some(&terrain.id) == choice);
        let usual = || palette.iter().find(|terrain| tool.prefers(terrain));
        chosen.or_else(usual).or(palette.first()).copied()
    }

    pub(super) fn chosen_zone<'r>(&self, rules: &'r Ruleset) -> Option<&'r Zone> {
        let choice = self.choice(EditTool::Zone);
        rules.zones.iter().find(|zone| Some(&zone.id) == choice).or(rules.zones.first())
    }

    fn choice(&self, tool: EditTool) -> Option<&Ident> {
        self.editor.choices.get(&(tool.shares_choice_with(), self.grid().scale.is_overland()))
    }

    pub(super) fn choose(&mut self, tool: EditTool, choice: Ident) {
        let key = (tool.shares_choice_with(), self.grid().scale.is_overland());
        self.editor.choices.insert(key, choice);
    }

    /// Goes to the awaited map, if it has come.
    pub(super) fn show_awaited_map(&mut self, world: &World) {
        let Some(name) = self.editor.awaited_map.take() else { return };
        if let Some(id) = world.resource::<Maps>().id_of(&name) {
            (self.display.map, self.editor.page) = (id, Page::Map);
        }
    }
}

/// The first of "Token 1", "Token 2" and so on that is not taken.
pub(super) fn numbered(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    (1..).map(|number| format!("{stem} {number}")).find(|name| !is_taken(name)).unwrap_or_default()
}
