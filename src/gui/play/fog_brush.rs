//! The GM's brush, which reveals hexes to a player or conceals them.

use bevy::prelude::*;

use crate::game::Gesture;
use crate::game::View;
use crate::game::Viewer;
use crate::game::view::builder::ViewBuilder;
use crate::gui::context::UiContext;
use crate::gui::redraw::redraw;
use crate::gui::tools::BrushSettings;
use crate::gui::tools::Tool;
use crate::rules::hex::Hex;
use crate::sim::travel::reveal::Conceal;
use crate::sim::travel::reveal::Reveal;

/// It is blank unless the brush is in hand.
#[derive(Resource, Default)]
pub(crate) struct FogBrush {
    /// What is known to whoever it paints for.
    pub(crate) known: Option<View>,
    /// The count of the window's view when that was made, and whose it is.
    known_for: Option<(u64, Viewer)>,
    builder: ViewBuilder,
    /// The drag that is under way, and the last hex of it.
    stroke: Option<(Gesture, Option<Hex>)>,
}

/// Whom the brush paints for, while it is in hand: whoever is being previewed, or else a player.
pub(crate) fn brush_target(cx: &UiContext) -> Option<Viewer> {
    let previewed = Some(cx.viewer()).filter(|viewer| !viewer.is_gm());
    let target = previewed.or(cx.session.player_or_first(cx.tools.brush.player.as_ref()));
    target.filter(|_| cx.tools.open.contains(&Tool::Brush)).cloned()
}

impl FogBrush {
    /// Takes the main button, and says so, if the brush is in hand.
    pub(crate) fn paint(&mut self, cx: &mut UiContext) -> bool {
        let Some(target) = brush_target(cx) else {
            (self.stroke, self.known) = (None, None);
            return false;
        };
        self.learn_what_is_known(cx, &target);
        let (pointer, grid) = (cx.pointer(), cx.grid());
        if pointer.is_pressed && pointer.at.is_some() && cx.selection.menu.is_none() {
            self.stroke = Some((cx.session.new_gesture("brush"), None));
        }
        let Some((gesture, last)) = self.stroke.take().filter(|_| pointer.is_held) else {
            return true;
        };
        let hex = pointer.at.map(|at| cx.display.camera.hex_at(at));
        self.stroke = Some((gesture, hex));
        // The pointer may have crossed several hexes since the last frame.
        let crossed = hex.into_iter().flat_map(|hex| last.unwrap_or(hex).line_to(hex));
        let fresh = crossed.filter(|hex| Some(*hex) != last && grid.contains(*hex));
        let cells: Vec<_> = fresh.map(|hex| grid.cell(hex)).collect();
        let BrushSettings { conceals, radius, charts_sites: with_sites, .. } = cx.tools.brush;
        let (viewer, map, radius) = (target.word(cx.world), cx.on_map(), Some(radius.into()));
        match conceals {
            _ if cells.is_empty() => {}
            true => cx.issue_in(gesture, Conceal { viewer, map, cells, radius }),
            false => cx.issue_in(gesture, Reveal { viewer, map, cells, radius, with_sites }),
        }
        true
    }

    fn learn_what_is_known(&mut self, cx: &UiContext, target: &Viewer) {
        let wanted = Some((cx.display.view_count, target.clone()));
        if self.known.is_none() || self.known_for != wanted {
            self.builder.look(
                self.known.get_or_insert_default(),
                cx.world,
                target,
                cx.display.view.map,
            );
            self.known_for = wanted;
            redraw(cx.world);
        }
    }
}
