//! The settings: the scale, scrolling, the keys, and forgetting the layout and the guides.

use bevy::prelude::Resource;

use super::modal;
use crate::gui::keys::{Binding, Keys};
use crate::gui::panels::layout;
use crate::gui::panels::prelude::*;
use crate::gui::preferences::{Preferences, Scrolling};

const SCALES: [u16; 6] = [80, 100, 115, 130, 150, 200];

#[derive(Resource, Default)]
pub(crate) struct SettingsDialog {
    /// The action that the next key is for.
    pub(crate) rebinding: Option<Action>,
}

pub(super) fn show(
    ctx: &egui::Context,
    cx: &mut UiContext,
    settings: &mut SettingsDialog,
    preferences: &mut Preferences,
) {
    let before = preferences.clone();
    let escapes = settings.rebinding.is_none() && ctx.input(|it| it.key_pressed(Key::Escape));
    let shown = modal(ctx, "Settings", 640.0, |ui| {
        scale(ui, preferences);
        scrolling(ui, &mut preferences.scrolling);
        ui.add_space(6.0);
        keys(ui, &preferences.keys, &mut settings.rebinding);
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            resets(ui, preferences);
            at_right(ui, |ui| ui.add(Button::new("Done").selected(true)).clicked())
        })
        .inner
    });
    redraw_if(cx.world, *preferences != before);
    if shown.inner || escapes {
        cx.close::<SettingsDialog>();
    }
}

fn scale(ui: &mut Ui, preferences: &mut Preferences) {
    ui.horizontal(|ui| {
        ui.label(caption("Size of text and panels"));
        for percent in SCALES {
            ui.selectable_value(&mut preferences.scale_percent, percent, format!("{percent}%"));
        }
    });
    let shown = (ui.ctx().zoom_factor() * 100.0).round();
    if shown + 1.0 < f32::from(preferences.scale_percent) {
        ui.weak(format!("This window has room for {shown}%. It grows with the window."));
    }
}

fn scrolling(ui: &mut Ui, scrolling: &mut Scrolling) {
    ui.horizontal(|ui| {
        ui.label(caption("Scrolling on the map"));
        ui.selectable_value(scrolling, Scrolling::ByDevice, "A wheel zooms, fingers pan");
        ui.selectable_value(scrolling, Scrolling::Zooms, "Always zooms");
        ui.selectable_value(scrolling, Scrolling::Pans, "Always pans");
    });
}

fn keys(ui: &mut Ui, keys: &Keys, rebinding: &mut Option<Action>) {
    let mut bindings = keys.bindings();
    bindings.retain(|binding| binding.inputs.iter().all(|(_, input)| input.is_key()));
    ui.horizontal(|ui| {
        ui.label(caption("Keys"));
        ui.weak(match rebinding {
            Some(_) => "Press the new key, or Escape to keep the old one.",
            None => "Click a key to change it.",
        });
    });
    let height = (ui.ctx().content_rect().height() - 270.0).min(420.0);
    let area = ScrollArea::vertical().min_scrolled_height(height).max_height(height);
    area.auto_shrink(false).show(ui, |ui| {
        egui::Grid::new("keys").striped(true).min_col_width(310.0).show(ui, |ui| {
            for binding in &bindings {
                ui.label(binding.does);
                ui.horizontal(|ui| row(ui, binding, &bindings, rebinding));
                ui.end_row();
            }
        });
    });
    let mut inputs = bindings.iter().flat_map(|binding| &binding.inputs);
    let clash = inputs.find_map(|&(action, input)| {
        let uses: Vec<_> = Binding::uses_of(&bindings, input).collect();
        let is_shared = uses.iter().any(|(other, _)| *other != action);
        let uses: Vec<_> = uses.into_iter().map(|(_, does)| does).collect();
        is_shared.then(|| format!("{} is used twice: {}", input.label(), uses.join("; ")))
    });
    let warning = clash.map(|clash| format!("{}  {clash}", icon::WARNING)).unwrap_or_default();
    truncated(ui, RichText::new(warning).color(theme::BAD));
}

fn row(ui: &mut Ui, binding: &Binding, all: &[Binding], rebinding: &mut Option<Action>) {
    for &(action, input) in &binding.inputs {
        let rival = Binding::uses_of(all, input).find(|(other, _)| *other != action);
        let is_waiting = *rebinding == Some(action);
        let text = RichText::new(if is_waiting { "…".into() } else { input.label() });
        let text = text.color(if rival.is_some() { theme::BAD } else { theme::SKY });
        let button = ui.add(Button::new(text).selected(is_waiting).min_size([28.0, 0.0].into()));
        let also = rival.map(|(_, does)| format!(". It is also: {does}")).unwrap_or_default();
        let usual = Keys::default().label(action);
        let button = named(button, &format!("{}: usually {usual}{also}", binding.does));
        if button.clicked() {
            button.surrender_focus();
            *rebinding = (!is_waiting).then_some(action);
        }
    }
}

fn resets(ui: &mut Ui, preferences: &mut Preferences) {
    let has_own_keys = preferences.keys != Keys::default();
    if ui.add_enabled(has_own_keys, Button::new("Reset the keys")).clicked() {
        preferences.keys = Keys::default();
    }
    if ui.button("Reset the panels").clicked() {
        layout::forget(ui.ctx(), &mut preferences.layout);
    }
    let has_done_guides = !preferences.guides_done.is_empty();
    if ui.add_enabled(has_done_guides, Button::new("Show the guides again")).clicked() {
        preferences.guides_done.clear();
    }
}
