//! The settings of the brush, which is in hand for as long as they are open.

use crate::gui::panels::prelude::*;
use crate::gui::play::brush_target;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    let Some(target) = brush_target(cx) else {
        ui.label("No token has an owner. View the map as a token to paint for that one.");
        return;
    };
    let (players, is_previewing) = (cx.session.players().to_vec(), !cx.viewer().is_gm());
    let is_overland = cx.grid().scale.is_overland();
    let brush = &mut cx.tools.brush;
    let (reveal, conceal) =
        (format!("{} Reveal", icon::EYE), format!("{} Conceal", icon::EYE_SLASH));
    either(ui, &mut brush.conceals, [(false, &reveal), (true, &conceal)]);
    ui.add(Slider::new(&mut brush.radius, 0..=8).text("Radius"));
    if is_overland && !brush.conceals {
        ui.checkbox(&mut brush.charts_sites, "Chart the sites too");
    }
    if players.len() > 1 && !is_previewing {
        ui.horizontal_wrapped(|ui| {
            for player in players {
                if ui.selectable_label(player == target, player.label(cx.world)).clicked() {
                    brush.player = Some(player);
                }
            }
        });
    }
    let key = if is_previewing { "" } else { " What they do not know is shaded." };
    ui.weak(format!("Drag on the map to paint for {}.{key}", target.label(cx.world)));
}
