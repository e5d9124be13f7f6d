//! Small pieces that several panels use.

pub(super) mod pickers;
pub(super) mod thumbnail;

use std::{hash::Hash, sync::Arc};

use bevy_egui::egui::{
    self, CollapsingHeader, Response, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType,
};

pub(super) use crate::rules::names::sentence;
use crate::{
    game::TokenView,
    gui::{context::UiContext, map::overlay::Disc, theme},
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

/// A value that is worked out again only when what it is `made_from` has changed.
pub(crate) fn cached<T: Send + Sync + 'static>(
    ctx: &egui::Context,
    key: impl Hash,
    made_from: impl Hash,
    work_out: impl FnOnce() -> T,
) -> Arc<T> {
    let (id, stamp) = (egui::Id::new(key), egui::Id::new(made_from));
    let kept = ctx.data(|data| data.get_temp::<(egui::Id, Arc<T>)>(id));
    kept.filter(|(known, _)| *known == stamp).map(|(_, value)| value).unwrap_or_else(|| {
        let value = Arc::new(work_out());
        ctx.data_mut(|data| data.insert_temp(id, (stamp, value.clone())));
        value
    })
}

/// Of a list of one-line rows inside a scroll area, lays out only those in sight.
pub(super) fn visible_rows<T>(ui: &mut Ui, rows: &[T], mut show: impl FnMut(&mut Ui, &T)) {
    let gap = ui.spacing().item_spacing.y;
    let text = ui.text_style_height(&egui::TextStyle::Button) + 2.0 * ui.spacing().button_padding.y;
    let height = text.max(ui.spacing().interact_size.y) + gap;
    let in_sight = ui.clip_rect().intersect(ui.ctx().content_rect());
    let first = (((in_sight.top() - ui.cursor().top()) / height) as usize).min(rows.len());
    let last = (first + (ui.ctx().content_rect().height() / height) as usize + 2).min(rows.len());
    ui.add_space(first as f32 * height);
    for (at, row) in rows.iter().enumerate().take(last).skip(first) {
        ui.push_id(at, |ui| show(ui, row));
    }
    ui.add_space((rows.len() - last) as f32 * height);
}

/// What has been typed, one value a line.
pub(super) fn parse_lines<T: std::str::FromStr>(text: &str) -> Result<Vec<T>, T::Err> {
    text.lines().filter(|line| !line.trim().is_empty()).map(str::parse).collect()
}

pub(super) fn caption(text: &str) -> RichText {
    RichText::new(text).size(13.0).color(theme::GOLD).extra_letter_spacing(0.6)
}

/// A part of a panel that can be folded away.
pub(super) fn section(ui: &mut Ui, title: &str, show: impl FnOnce(&mut Ui)) {
    ui.add_space(2.0);
    CollapsingHeader::new(caption(title)).default_open(true).show_unindented(ui, show);
}

/// A [`section`] that is folded away at first.
pub(super) fn closed_section(ui: &mut Ui, title: &str, show: impl FnOnce(&mut Ui)) {
    ui.add_space(2.0);
    CollapsingHeader::new(caption(title)).show_unindented(ui, show);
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

/// Goes back to the left end, for what fills the rest of a row that [`at_right`] began.
pub(super) fn at_left<R>(ui: &mut Ui, show: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), show).inner
}

/// Names a widget that shows only an icon, in a tooltip and to screen readers.
pub(super) fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), name));
    response.on_hover_text(name)
}

pub(super) fn disc(ui: &mut Ui, cx: &UiContext, token: &TokenView, size: f32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    Disc { token, folder: &cx.display.folder }.paint(ui.painter(), rect.center(), size * 0.42);
}

/// Buttons of equal width across a panel, each of which chooses a page.
pub(super) fn tabs<T: PartialEq, const N: usize>(
    ui: &mut Ui,
    chosen: &mut T,
    pages: [(T, &str); N],
) {
    ui.columns_const::<N, _>(|columns| {
        for (ui, (page, name)) in columns.iter_mut().zip(pages) {
            ui.vertical_centered_justified(|ui| ui.selectable_value(chosen, page, name));
        }
    });
}

/// The gold button for what a panel or a dialog is mainly for.
pub(super) fn main_button<'a>(label: impl Into<RichText>) -> egui::Button<'a> {
    egui::Button::new(label.into().color(theme::VOID)).fill(theme::GOLD)
}

/// A window over the map, which leaves the rest usable.
pub(super) fn floating<'a>(glyph: &str, title: &str, is_open: &'a mut bool) -> egui::Window<'a> {
    let title = RichText::new(format!("{glyph}  {title}")).size(16.0);
    egui::Window::new(title).open(is_open).collapsible(false)
}
