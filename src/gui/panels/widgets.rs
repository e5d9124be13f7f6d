//! Small pieces that several panels use.

use std::hash::Hash;

use bevy_egui::egui::{
    self, CollapsingHeader, Response, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType,
};

use super::Desk;
pub(super) use crate::rules::names::sentence;
use crate::{
    game::TokenView,
    gui::{overlay::Face, theme},
};

/// Lends a panel the value that it left under this key last frame: a draft, a search, a tab.
pub(super) fn remembered<T, R>(
    ui: &mut Ui,
    key: impl Hash,
    show: impl FnOnce(&mut Ui, &mut T) -> R,
) -> R
where
    T: Clone + Default + Send + Sync + 'static,
{
    let id = egui::Id::new(key);
    let mut value = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let result = show(ui, &mut value);
    ui.data_mut(|data| data.insert_temp(id, value));
    result
}

pub(super) fn caption(text: &str) -> RichText {
    RichText::new(text).size(13.0).color(theme::GOLD).extra_letter_spacing(0.6)
}

pub(super) fn section(ui: &mut Ui, title: &str, starts_open: bool, show: impl FnOnce(&mut Ui)) {
    ui.add_space(2.0);
    CollapsingHeader::new(caption(title)).default_open(starts_open).show_unindented(ui, show);
}

pub(super) fn card<R>(ui: &mut Ui, show: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = egui::Frame::NONE.fill(theme::CARD).corner_radius(6).inner_margin(6);
    let filling = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        show(ui)
    };
    frame.show(ui, filling).inner
}

/// Lays widgets out from the right end of the current row.
pub(super) fn at_right<R>(ui: &mut Ui, show: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), show).inner
}

/// Names a widget that shows only an icon, in a tooltip and to screen readers.
pub(super) fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), name));
    response.on_hover_text(name)
}

pub(super) fn face(ui: &mut Ui, desk: &Desk, token: &TokenView, size: f32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    Face { token, folder: &desk.table.source.folder }.paint(
        ui.painter(),
        rect.center(),
        size * 0.42,
    );
}
