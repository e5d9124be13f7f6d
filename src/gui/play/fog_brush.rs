//! The GM's brush, which reveals hexes to a player or conceals them.

use bevy::prelude::World;

use crate::{
    game::{Gesture, View, Viewer, Watch},
    gui::{WindowState, input::MainButton, panels::Tool},
    rules::hex::Hex,
    sim::{command::Command, tokens::TokenRef},
};

#[derive(Default)]
pub(crate) struct FogBrush {
    pub(crate) conceals: bool,
    pub(crate) radius: u32,
    pub(crate) charts_sites: bool,
    /// Whom the GM has chosen to paint for.
    pub(crate) choice: Option<Viewer>,
    /// What they know, while the brush is in hand.
    pub(crate) known: Option<View>,
    /// The count of the window's view when that was made, and whose it is.
    known_for: Option<(u64, Viewer)>,
    watch: Watch,
    /// The drag that is under way, and the last hex of it.
    stroke: Option<(Gesture, Option<Hex>)>,
}

impl WindowState {
    /// Whom the brush paints for, while it is in hand: whoever is being previewed, or else a
    /// player.
    pub(crate) fn brush_target(&self) -> Option<Viewer> {
        if !self.tools.open.contains(&Tool::Brush) {
            return None;
        }
        let previewed = Some(self.viewer()).filter(|viewer| !viewer.is_gm());
        previewed.or(self.player_or_first(self.tools.fog_brush.choice.as_ref())).cloned()
    }

    /// Takes the main button, and says so, if the brush is in hand.
    pub(crate) fn brush_fog(&mut self, world: &World, button: MainButton) -> bool {
        let Some(target) = self.brush_target() else {
            (self.tools.fog_brush.stroke, self.tools.fog_brush.known) = (None, None);
            return false;
        };
        self.learn_what_is_known(world, &target);
        if button.is_pressed && self.pointer.at.is_some() && self.pointer.menu.is_none() {
            self.tools.fog_brush.stroke = Some((self.new_gesture("brush"), None));
        }
        let (grid, hex) = (self.grid(), self.pointer.at.map(|at| self.display.camera.hex_at(at)));
        let Some((gesture, last)) = self.tools.fog_brush.stroke.take().filter(|_| button.is_held)
        else {
            return true;
        };
        self.tools.fog_brush.stroke = Some((gesture, hex));
        // The pointer may have crossed several hexes since the last frame.
        let crossed = hex.into_iter().flat_map(|hex| last.unwrap_or(hex).line_to(hex));
        let fresh = crossed.filter(|hex| Some(*hex) != last && grid.contains(*hex));
        let cells: Vec<_> = fresh.map(|hex| grid.cell(hex)).collect();
        if !cells.is_empty() {
            let FogBrush { conceals, radius, charts_sites, .. } = self.tools.fog_brush;
            let command = Command::new(if conceals { "conceal" } else { "reveal" });
            let command = self
                .on_map(world, command.with(name_of(world, &target)))
                .with_all(cells)
                .with("radius")
                .with(radius)
                .with_all((charts_sites && !conceals).then_some("sites"));
            self.issue_in(gesture, command);
        }
        true
    }

    fn learn_what_is_known(&mut self, world: &World, target: &Viewer) {
        let wanted = Some((self.display.view_count, target.clone()));
        if self.tools.fog_brush.known.is_none() || self.tools.fog_brush.known_for != wanted {
            let mut view = self.tools.fog_brush.known.take().unwrap_or_default();
            self.tools.fog_brush.watch.look(&mut view, world, target, self.display.view.map);
            (self.tools.fog_brush.known, self.tools.fog_brush.known_for) = (Some(view), wanted);
            self.wants_frames = true;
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
