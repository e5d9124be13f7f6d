//! The widgets that several panels use, and that issue no commands.

pub(super) mod thumbnail;

use std::hash::Hash;
use std::sync::Arc;

use bevy_egui::egui::{CollapsingHeader, Popup, PopupCloseBehavior, Sides, WidgetText};
use egui_phosphor::regular::ICONS;

use crate::game::TokenView;
use crate::gui::map::overlay::Disc;
use crate::gui::panels::prelude::*;

/// Lends a panel the value that it left under this key last frame: a draft, a search, a tab.
pub(crate) fn remembered<T: Clone + Default + Send + Sync + 'static, R>(
    ui: &mut Ui,
    key: impl Hash,
    show: impl FnOnce(&mut Ui, &mut T) -> R,
) -> R {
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
pub(crate) fn visible_rows<T>(ui: &mut Ui, rows: &[T], mut show: impl FnMut(&mut Ui, &T)) {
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
pub(crate) fn parse_lines<T: std::str::FromStr>(text: &str) -> Result<Vec<T>, T::Err> {
    text.lines().filter(|line| !line.trim().is_empty()).map(str::parse).collect()
}

pub(crate) fn caption(text: &str) -> RichText {
    RichText::new(text).size(13.0).color(theme::GOLD).extra_letter_spacing(0.6)
}

/// Small, faint text.
pub(crate) fn footnote(text: impl Into<String>) -> RichText {
    RichText::new(text).small().weak()
}

pub(crate) fn gold(text: impl Into<String>) -> RichText {
    RichText::new(text).color(theme::GOLD)
}

/// A label that is cut short at the end of its row.
pub(crate) fn truncated(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).truncate())
}

/// A label that runs over several lines, even in a row.
pub(crate) fn wrapped(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).wrap())
}

/// What a panel says while nothing is selected.
pub(crate) fn placeholder(ui: &mut Ui, glyph: &str, advice: &str) {
    ui.add_space(24.0);
    ui.vertical_centered(|ui| {
        ui.label(RichText::new(glyph).size(34.0).weak());
        ui.weak(advice);
    });
}

/// A row of a grid, whose label names its field to screen readers.
pub(crate) fn field_row(ui: &mut Ui, label: &str, field: impl FnOnce(&mut Ui) -> Response) {
    let label = ui.label(label);
    field(ui).labelled_by(label.id);
    ui.end_row();
}

/// A row with figures at its right end, and a name in the room that they leave.
pub(crate) fn name_row<R>(ui: &mut Ui, name: RichText, figures: impl FnOnce(&mut Ui) -> R) -> R {
    Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(name), figures).1
}

/// Two buttons side by side, each of which chooses a value.
pub(crate) fn either<T: PartialEq>(ui: &mut Ui, chosen: &mut T, values: [(T, &str); 2]) {
    ui.horizontal(|ui| values.map(|(value, label)| ui.selectable_value(chosen, value, label)));
}

/// A vertical scroll area that takes all the room there is.
pub(crate) fn filling_scroll() -> ScrollArea {
    ScrollArea::vertical().auto_shrink(false)
}

/// A part of a panel that can be folded away.
pub(crate) fn section(ui: &mut Ui, title: &str, show: impl FnOnce(&mut Ui)) {
    ui.add_space(2.0);
    CollapsingHeader::new(caption(title)).default_open(true).show_unindented(ui, show);
}

/// A [`section`] that is folded away at first.
pub(crate) fn closed_section(ui: &mut Ui, title: &str, show: impl FnOnce(&mut Ui)) {
    ui.add_space(2.0);
    CollapsingHeader::new(caption(title)).show_unindented(ui, show);
}

pub(crate) fn card<R>(ui: &mut Ui, show: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::NONE.fill(theme::CARD).corner_radius(6).inner_margin(6);
    let filling = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        show(ui)
    };
    frame.show(ui, filling).inner
}

/// Lays widgets out from the right end of the current row.
pub(crate) fn at_right<R>(ui: &mut Ui, show: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), show).inner
}

/// A row of its own that runs from the right.
pub(crate) fn right_row<R>(ui: &mut Ui, show: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal(|ui| at_right(ui, show)).inner
}

/// Goes back to the left end, for what fills the rest of a row that [`at_right`] began.
pub(crate) fn at_left<R>(ui: &mut Ui, show: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), show).inner
}

/// Names a widget that shows only an icon, in a tooltip and to screen readers.
pub(crate) fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), name));
    response.on_hover_text(name)
}

pub(crate) fn disc(ui: &mut Ui, cx: &UiContext, token: &TokenView, size: f32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    Disc { token, folder: &cx.display.folder }.paint(ui.painter(), rect.center(), size * 0.42);
}

/// Buttons of equal width across a panel, each of which chooses a page.
pub(crate) fn tabs<T: PartialEq, const N: usize>(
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
pub(crate) fn main_button<'a>(label: impl Into<RichText>) -> Button<'a> {
    Button::new(label.into().color(theme::VOID)).fill(theme::GOLD)
}

/// A window over the map, which leaves the rest usable.
pub(crate) fn floating<'a>(glyph: &str, title: &str, is_open: &'a mut bool) -> egui::Window<'a> {
    let title = RichText::new(format!("{glyph}  {title}")).size(16.0);
    egui::Window::new(title).open(is_open).collapsible(false)
}

/// Whether a text has every word of a search in it.
pub(crate) fn is_found(text: &str, search: &str) -> bool {
    search.split_whitespace().all(|word| names::essence(text).contains(&names::essence(word)))
}

/// The menu of a button. `show` is given what has been typed, and closes it by giving a choice.
fn searching<T>(button: &Response, show: impl FnOnce(&mut Ui, &str) -> Option<T>) -> Option<T> {
    let menu = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = menu.show(|ui| {
        ui.set_width(260.0);
        remembered(ui, "search in a menu", |ui, search: &mut String| {
            if button.clicked() {
                search.clear();
            }
            let field = TextEdit::singleline(search).hint_text("Search");
            ui.add(field.desired_width(f32::INFINITY)).request_focus();
            show(ui, search.trim()).inspect(|_| ui.close())
        })
    });
    shown?.inner
}

/// What Enter picks: the only match.
fn entered<'a, T>(ui: &Ui, found: &'a [T]) -> Option<&'a T> {
    found.first().filter(|_| found.len() == 1 && ui.input(|input| input.key_pressed(Key::Enter)))
}

/// A button with a name that may be a creature's. Gives the one that is chosen in its place.
pub(crate) fn creature_picker(ui: &mut Ui, rules: &Ruleset, name: &str) -> Option<String> {
    let known = names::position(&rules.creatures, &name.into()).map(|at| &rules.creatures[at]);
    let label = match known {
        Some(it) => RichText::new(format!("{} {name}", icons::inline(it.img.as_deref()))),
        None => RichText::new(format!("{} {name}", icon::QUESTION)).color(theme::GOLD),
    };
    let button = Button::new(label).right_text(icon::CARET_DOWN).truncate();
    let mut button = ui.add_sized([136.0, ui.spacing().interact_size.y], button);
    if known.is_none() {
        let stand_in = &rules.conflict.stand_in;
        let tip = format!("\"{name}\" is not in the bestiary, so it has the figures of {stand_in}");
        button = button.on_hover_text(tip);
    }
    creature_menu(&button, rules)
}

/// A name that no creature has can be chosen too.
pub(crate) fn creature_menu(button: &Response, rules: &Ruleset) -> Option<String> {
    searching(button, |ui, search| {
        let matching = rules.creatures.iter().filter(|it| is_found(it.id.as_str(), search));
        let (mut found, mut choice) = (Vec::from_iter(matching), None);
        found.sort_by_cached_key(|creature| creature.id.as_str().to_lowercase());
        let height = ui.spacing().interact_size.y;
        let area = ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0);
        area.auto_shrink([false, true]).show_rows(ui, height, found.len(), |ui, rows| {
            for it in &found[rows] {
                if ui.button(format!("{}  {}", icons::inline(it.img.as_deref()), it.id)).clicked() {
                    choice = Some(it.id.to_string());
                }
            }
        });
        choice = choice.or(entered(ui, &found).map(|only| only.id.to_string()));
        let is_new = found.is_empty() && !names::essence(search).is_empty();
        if is_new && ui.button(format!("Call it \"{search}\"")).clicked() {
            choice = Some(search.to_owned());
        }
        choice
    })
}

/// A button with an icon, which opens on all the others.
pub(crate) fn icon_picker(ui: &mut Ui, img: &mut Option<String>) -> Response {
    const IN_A_ROW: usize = 7;
    let describe = |name| format!("{}  {name}", icons::inline(Some(name)));
    let label = img.as_deref().map_or_else(|| "None".into(), describe);
    let button = ui.add(Button::new(label).right_text(icon::CARET_DOWN));
    let chosen = searching(&button, |ui, search| {
        let found: Vec<_> = ICONS.iter().filter(|(name, _)| is_found(name, search)).collect();
        let spelt = |name: &str| name.to_lowercase().replace('_', "-");
        let mut choice = ui.button("None").clicked().then_some(None);
        choice = choice.or(entered(ui, &found).map(|(name, _)| Some(spelt(name))));
        let area = ScrollArea::vertical().max_height(220.0).min_scrolled_height(220.0);
        area.auto_shrink(false).show_rows(ui, 30.0, found.len().div_ceil(IN_A_ROW), |ui, rows| {
            for row in found.chunks(IN_A_ROW).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    for (name, glyph) in row {
                        let name = spelt(name);
                        let button = Button::new(RichText::new(*glyph).size(20.0));
                        if named(ui.add_sized(vec2(30.0, 30.0), button), &name).clicked() {
                            choice = Some(Some(name));
                        }
                    }
                });
            }
        });
        choice
    });
    chosen.into_iter().for_each(|chosen| *img = chosen);
    button
}
