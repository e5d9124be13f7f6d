//! The fields that the forms are made of, and how the changes in a form become a command.

use std::fmt::Display;
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::str::FromStr;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{Align, Layout};

use crate::gui::panels::prelude::*;

#[derive(Clone)]
struct FormDraft<T> {
    /// The entry as the game has it.
    base: T,
    edited: T,
    /// What was last put to the game, and why it was refused if it was.
    judged: Option<(T, Option<String>)>,
}

/// Shows a form for an entry. A change is made as soon as its field is let go; one that the game
/// refuses stays in the form, under the reason.
pub(super) fn edit<T: Clone + PartialEq + Send + Sync + 'static>(
    ui: &mut Ui,
    cx: &mut UiContext,
    key: impl Hash + Copy,
    current: &T,
    command: impl FnOnce(T) -> AnyCommand,
    form: impl FnOnce(&mut Ui, &mut T),
) {
    remembered(ui, key, |ui, draft: &mut Option<FormDraft<T>>| {
        let fresh = || FormDraft { base: current.clone(), edited: current.clone(), judged: None };
        draft.take_if(|draft| draft.base != *current);
        let draft = draft.get_or_insert_with(fresh);
        if let Some((_, Some(why))) = &draft.judged
            && complaint(ui, &format!("Not changed yet: {why}"), "Take it back")
        {
            *draft = fresh();
        }
        filling_scroll().id_salt(key).show(ui, |ui| {
            ui.set_width(ui.available_width() - 12.0);
            form(ui, &mut draft.edited);
        });
        let is_held = ui.ctx().text_edit_focused() || ui.ctx().dragged_id().is_some();
        if draft.edited == draft.base {
            draft.judged = None;
        } else if !is_held && draft.judged.as_ref().is_none_or(|(it, _)| *it != draft.edited) {
            let refusal =
                cx.check(command(draft.edited.clone())).map(|command| cx.issue(command)).err();
            draft.judged = Some((draft.edited.clone(), refusal.map(|it| it.to_string())));
            redraw(cx.world);
        }
    });
}

/// Says why something was refused, and whether its button was pressed.
pub(super) fn complaint(ui: &mut Ui, why: &str, button: &str) -> bool {
    let frame = Frame::NONE.fill(theme::BAD.gamma_multiply(0.14)).corner_radius(6).inner_margin(7);
    let row = |ui: &mut Ui| {
        let is_pressed = ui.button(button).clicked();
        let text = format!("{}  {}", icon::WARNING, sentence(why));
        at_left(ui, |ui| wrapped(ui, RichText::new(text).color(theme::BAD)));
        is_pressed
    };
    frame.show(ui, |ui| right_row(ui, row)).inner
}

const LABELS: f32 = 128.0;

pub(super) fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(caption(title));
}

/// A labelled line of a form. `show` gives the widget that the label names.
pub(super) fn row(ui: &mut Ui, label: &str, show: impl FnOnce(&mut Ui) -> Response) {
    ui.push_id(label, |ui| {
        ui.horizontal_top(|ui| {
            let size = vec2(LABELS, ui.spacing().interact_size.y);
            let name =
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                    ui.set_min_size(size);
                    truncated(ui, RichText::new(label).weak())
                });
            ui.vertical(|ui| ui.horizontal_wrapped(|ui| show(ui).labelled_by(name.inner.id)));
        });
    });
}

pub(super) fn tick(ui: &mut Ui, value: &mut bool, label: &str) {
    row(ui, "", |ui| {
        ui.push_id(label, |ui| ui.checkbox(value, label));
        ui.response()
    });
}

pub(super) fn number<N: Numeric>(
    ui: &mut Ui,
    value: &mut N,
    range: RangeInclusive<N>,
    unit: &str,
) -> Response {
    let field = DragValue::new(value).range(range).clamp_existing_to_range(false).speed(0.2);
    ui.add(field.suffix(unit).update_while_editing(false))
}

/// A checkbox, and a field for the value while it is ticked.
pub(super) fn optional<T>(
    ui: &mut Ui,
    value: &mut Option<T>,
    usual: T,
    label: &str,
    show: impl FnOnce(&mut Ui, &mut T) -> Response,
) -> Response {
    let mut is_on = value.is_some();
    let response = ui.checkbox(&mut is_on, label);
    if response.changed() {
        *value = is_on.then_some(usual);
    }
    value.as_mut().map_or(response, |value| show(ui, value))
}

/// So many turns, minutes, hours or days: the largest of these that divides it.
pub(super) fn duration(ui: &mut Ui, turns: &mut Turns) -> Response {
    let units = [
        (Turns::ONE, "turns"),
        (Turns::MINUTE, "minutes"),
        (Turns::HOUR, "hours"),
        (Turns::DAY, "days"),
    ];
    let fits = |(unit, _): &&(Turns, &str)| turns.0 != 0 && turns.0 % unit.0 == 0;
    let natural = units.iter().rfind(fits).unwrap_or(&units[0]).0;
    remembered(ui, ui.next_auto_id(), |ui, held: &mut Option<Turns>| {
        // The unit must not jump while the number is dragged past 60.
        let mut unit = held.filter(|unit| turns.0 % unit.0 == 0).unwrap_or(natural);
        let mut count = turns.0 / unit.0;
        let response = number(ui, &mut count, 0..=1_000_000, "");
        if choice(ui, &mut unit, units).changed() || response.changed() {
            *held = Some(unit);
        }
        *turns = Turns(count.saturating_mul(unit.0));
        response
    })
}

pub(super) fn paragraph(ui: &mut Ui, value: &mut String, hint: &str) -> Response {
    ui.add(
        TextEdit::multiline(value)
            .return_key(None)
            .desired_rows(1)
            .hint_text(hint)
            .desired_width(f32::INFINITY),
    )
}

/// One of these names, or none.
pub(super) fn one_or_none<'a>(
    ui: &mut Ui,
    value: &mut Option<Ident>,
    none: &str,
    names: impl IntoIterator<Item = &'a Ident>,
) -> Response {
    let names = names.into_iter().map(|name| (Some(name.clone()), name.to_string()));
    choice(ui, value, [(None, none.to_owned())].into_iter().chain(names))
}

pub(super) fn text(ui: &mut Ui, value: &mut String, hint: &str) -> Response {
    ui.add(TextEdit::singleline(value).hint_text(hint).desired_width(f32::INFINITY))
}

/// Text that stands for a value. While it stands for none it is red, and says why.
pub(super) fn typed<T, E: Display>(
    ui: &mut Ui,
    shown: String,
    hint: &str,
    width: f32,
    read: impl Fn(&str) -> Result<T, E>,
    value: &mut T,
) -> Response {
    remembered(ui, ui.next_auto_id(), |ui, typing: &mut Option<String>| {
        let mut text = typing.take().unwrap_or(shown);
        let colour = read(&text).is_err().then_some(theme::BAD);
        let field = TextEdit::singleline(&mut text).hint_text(hint).text_color_opt(colour);
        let response = ui.add(field.desired_width(width));
        match read(&text) {
            Ok(read) if response.changed() => *value = read,
            Err(why) if response.has_focus() => {
                response.show_tooltip_text(sentence(&why.to_string()))
            }
            _ => {}
        }
        *typing = response.has_focus().then_some(text);
        response
    })
}

pub(super) fn parsed<T>(ui: &mut Ui, value: &mut T, hint: &str, width: f32) -> Response
where
    T: FromStr<Err: Display> + Display,
{
    typed(ui, value.to_string(), hint, width, str::parse, value)
}

pub(super) fn name(ui: &mut Ui, value: &mut Ident, hint: &str) -> Response {
    typed(ui, value.to_string(), hint, 200.0, |text| Ok::<_, String>(text.into()), value)
}

/// One of a few values, each with its words.
pub(super) fn choice<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, impl Display)>,
) -> Response {
    let choices: Vec<_> = choices.into_iter().map(|(it, words)| (it, words.to_string())).collect();
    let current = choices.iter().find(|(it, _)| it == value).map_or("…", |(_, words)| words);
    let list = ComboBox::from_id_salt(ui.next_auto_id()).selected_text(current).width(40.0);
    let mut is_changed = false;
    let shown = list.height(320.0).show_ui(ui, |ui| {
        for (choice, words) in choices {
            is_changed |= ui.selectable_value(value, choice, words).changed();
        }
    });
    let mut response = shown.response;
    if is_changed {
        response.mark_changed();
    }
    response
}

/// One of these names.
pub(super) fn one_of<'a>(
    ui: &mut Ui,
    value: &mut Ident,
    names: impl IntoIterator<Item = &'a Ident>,
) -> Response {
    choice(ui, value, names.into_iter().map(|name| (name.clone(), name)))
}

/// Any of a few values, as buttons that stay down.
pub(super) fn any_of<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut Vec<T>,
    choices: impl IntoIterator<Item = (T, impl Display)>,
) -> Response {
    for (choice, words) in choices {
        let is_on = chosen.contains(&choice);
        if chip(ui, is_on, &words.to_string()).clicked() {
            chosen.retain(|it| *it != choice);
            chosen.extend((!is_on).then_some(choice));
        }
    }
    ui.response()
}

pub(super) fn chip(ui: &mut Ui, is_on: bool, words: &str) -> Response {
    let button = Button::new(RichText::new(sentence(words)).size(13.0));
    ui.add(button.selected(is_on).corner_radius(11))
}

/// A line for each item, with a button that takes it out.
pub(super) fn lines<T>(ui: &mut Ui, items: &mut Vec<T>, mut show: impl FnMut(&mut Ui, &mut T)) {
    let mut at = 0;
    items.retain_mut(|item| {
        at += 1;
        let line = |ui: &mut Ui| {
            let is_kept = !named(ui.button(icon::X), &format!("Remove line {at}")).clicked();
            ui.vertical(|ui| show(ui, item));
            is_kept
        };
        ui.push_id(ui.next_auto_id(), |ui| ui.horizontal_top(line).inner).inner
    });
}

/// A menu of things to add to a list.
pub(super) fn add_menu<T>(
    ui: &mut Ui,
    label: &str,
    items: &mut Vec<T>,
    offers: impl IntoIterator<Item = (&'static str, T)>,
) {
    ui.menu_button(format!("{} {label}", icon::PLUS), |ui| {
        for (words, offer) in offers {
            items.extend(ui.button(words).clicked().then_some(offer));
        }
    });
}
