//! Gives egui the remembered scale and panel sizes, and notes the sizes as they are dragged.

use bevy_egui::egui::{Context, Pos2, Rect, Vec2, containers::panel::PanelState};

use crate::gui::preferences::{Arrangement, MIN_WINDOW, Preferences};

/// The id of each panel that can be resized, and the axis along which it can.
const PANELS: [(&str, usize); 3] = [("lists", 0), ("inspector", 0), ("log", 1)];

/// Says whether the scale has changed.
pub(super) fn keep(ctx: &Context, preferences: &mut Preferences) -> bool {
    for (name, axis) in PANELS {
        let sizes = &mut preferences.layout.panels;
        if let Some(state) = PanelState::load(ctx, name.into()) {
            sizes.insert(name.into(), state.size()[axis].round() as u16);
        } else if let Some(size) = sizes.get(name) {
            let rect = Rect::from_min_size(Pos2::ZERO, Vec2::splat(f32::from(*size)));
            ctx.data_mut(|data| data.insert_persisted(name.into(), PanelState { rect }));
        }
    }
    let window = ctx.content_rect().size() * ctx.zoom_factor();
    let room = (window.x / MIN_WINDOW.x).min(window.y / MIN_WINDOW.y).max(1.0);
    let scale = (f32::from(preferences.scale_percent) / 100.0).clamp(0.5, room);
    let has_changed = (scale - ctx.zoom_factor()).abs() > 0.005;
    if has_changed {
        ctx.set_zoom_factor(scale);
    }
    has_changed
}

pub(super) fn forget(ctx: &Context, layout: &mut Arrangement) {
    layout.panels.clear();
    for (name, _) in PANELS {
        ctx.data_mut(|data| data.remove::<PanelState>(name.into()));
    }
}
