//! The GM's brush, which reveals hexes to a player or conceals them.

use bevy::prelude::World;

use super::{Table, panels::Tool};
use crate::{
    game::{Gesture, View, Viewer, Watch},
    rules::hex::Hex,
    sim::{command::Command, maps::Maps, tokens::TokenRef},
};

#[derive(Default)]
pub(super) struct FogBrush {
    pub(super) conceals: bool,
    pub(super) radius: u32,
    pub(super) charts_sites: bool,
    /// Whom the GM has chosen to paint for.
    pub(super) choice: Option<Viewer>,
    /// What they know, with the count of the table's view at the time.
    pub(super) known: Option<(u64, Viewer, View)>,
    watch: Watch,
    /// The drag that is under way, and the last hex of it.
    stroke: Option<(Gesture, Option<Hex>)>,
}

impl Table {
    /// Whom the brush paints for, while it is in hand: whoever is being previewed, or else a player.
    pub(super) fn brush_target(&self) -> Option<Viewer> {
        if !self.tools.contains(&Tool::Brush) {
            return None;
        }
        let players = self.players();
        let chosen = players.iter().find(|it| Some(*it) == self.brush.choice.as_ref());
        let previewed = Some(self.viewer()).filter(|viewer| !viewer.is_gm());
        previewed.or(chosen).or(players.first()).cloned()
    }

    /// Takes the main button, and says so, if the brush is in hand.
    pub(super) fn paint(&mut self, world: &World, is_pressed: bool, is_held: bool) -> bool {
        let Some(target) = self.brush_target() else {
            (self.brush.stroke, self.brush.known) = (None, None);
            return false;
        };
        self.learn_what_is_known(world, &target);
        if is_pressed && self.pointer.is_some() && self.menu.is_none() {
            self.brush.stroke = Some((Gesture::of(("brush", self.view_count)), None));
        }
        let (grid, hex) = (self.view.grid, self.pointer.map(|at| self.lens.hex_at(at)));
        let Some((gesture, last)) = self.brush.stroke.take().filter(|_| is_held) else {
            return true;
        };
        self.brush.stroke = Some((gesture, hex));
        // The pointer may have crossed several hexes since the last frame.
        let crossed = hex.into_iter().flat_map(|hex| last.unwrap_or(hex).line_to(hex));
        let fresh = crossed.filter(|hex| Some(*hex) != last && grid.contains(*hex));
        let cells: Vec<_> = fresh.map(|hex| grid.cell(hex)).collect();
        if !cells.is_empty() {
            let FogBrush { conceals, radius, charts_sites, .. } = self.brush;
            let command = Command::new(if conceals { "conceal" } else { "reveal" })
                .with(name_of(world, &target))
                .with("on")
                .with(&world.resource::<Maps>().get(self.map).id)
                .with_all(cells)
                .with("radius")
                .with(radius)
                .with_all((charts_sites && !conceals).then_some("sites"));
            self.issue_in(gesture, command);
        }
        true
    }

    fn learn_what_is_known(&mut self, world: &World, target: &Viewer) {
        let known = self.brush.known.as_ref();
        if known.is_none_or(|(count, viewer, _)| (*count, viewer) != (self.view_count, target)) {
            let mut view = self.brush.known.take().map(|(.., view)| view).unwrap_or_default();
            self.brush.watch.look(&mut view, world, target, self.view.map);
            self.brush.known = Some((self.view_count, target.clone(), view));
            self.is_stirred = true;
        }
    }
}

fn name_of(world: &World, viewer: &Viewer) -> String {
    match viewer {
        Viewer::Player(player) => player.to_string(),
        Viewer::Token(id) => {
            TokenRef::of(world, *id).map(|it| it.name.to_string()).unwrap_or_default()
        }
        Viewer::Gm => String::new(),
    }
}
