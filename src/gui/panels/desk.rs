//! What a panel works with, and the widgets that issue commands.

use std::ops::RangeInclusive;

use bevy::prelude::World;
use bevy_egui::egui::{
    Button, DragValue, Key, Response, TextEdit, Ui, WidgetText,
    text::{CCursor, CCursorRange},
};

use super::widgets::sentence;
use crate::{
    game::Gesture,
    gui::{WindowState, input::Action, state::Draft},
    rules::Ruleset,
    sim::{
        command::{Command, Refusal},
        ruleset::Rules,
    },
};

/// The world to read, and the window's state to change.
pub(crate) struct Desk<'a> {
    pub(crate) world: &'a World,
    pub(crate) state: &'a mut WindowState,
}

impl<'a> Desk<'a> {
    pub(crate) fn rules(&self) -> &'a Ruleset {
        self.world.resource::<Rules>()
    }

    /// Text for a button's tooltip, with the key that does the same.
    pub(super) fn tip(&self, action: Action, text: &str) -> String {
        format!("{text} ({})", self.state.preferences.keys.label(action))
    }

    /// A button that issues a command. If the command would be refused, it is disabled and says
    /// why.
    pub(super) fn button(
        &mut self,
        ui: &mut Ui,
        label: impl Into<WidgetText>,
        command: Command,
    ) -> Response {
        self.custom_button(ui, Button::new(label), command)
    }

    pub(super) fn custom_button(
        &mut self,
        ui: &mut Ui,
        button: Button,
        command: Command,
    ) -> Response {
        let response = self.checked_button(ui, button, &command);
        if response.clicked() {
            self.state.issue(command);
        }
        response
    }

    /// Like [`Self::custom_button`], but what a click does is left to the caller.
    pub(super) fn checked_button(
        &self,
        ui: &mut Ui,
        button: Button,
        command: &Command,
    ) -> Response {
        match self.check(command) {
            Ok(()) => ui.add(button),
            Err(refusal) => {
                ui.add_enabled(false, button).on_disabled_hover_text(sentence(&refusal.to_string()))
            }
        }
    }

    /// Says why the game would refuse a command.
    pub(super) fn check(&self, command: &Command) -> Result<(), Refusal> {
        self.state.check(self.world, command)
    }

    /// A number whose new value completes `command`.
    pub(super) fn number(
        &mut self,
        ui: &mut Ui,
        mut value: i64,
        range: RangeInclusive<i64>,
        command: Command,
    ) -> Response {
        let field = DragValue::new(&mut value)
            .range(range)
            .clamp_existing_to_range(false)
            .speed(0.2)
            .update_while_editing(false);
        let response = ui.add(field);
        if response.changed() {
            self.issue_from(&response, command.with(value));
        }
        response
    }

    /// Issues what a number's field has led to. A whole drag of it is one undo step.
    pub(super) fn issue_from(&mut self, field: &Response, command: Command) {
        if field.dragged() {
            let began = field.ctx.input(|input| input.pointer.press_start_time());
            self.state.issue_in(Gesture::of(began.map(f64::to_bits)), command);
        } else {
            self.state.issue(command);
        }
    }

    /// A checkbox whose new state completes `command`.
    pub(super) fn switch(
        &mut self,
        ui: &mut Ui,
        label: impl Into<WidgetText>,
        mut is_on: bool,
        command: Command,
    ) -> Response {
        let response = ui.checkbox(&mut is_on, label);
        if response.changed() {
            self.state.issue(command.with(is_on));
        }
        response
    }

    /// A line of text that completes `command` when the field is left.
    pub(super) fn text(
        &mut self,
        ui: &mut Ui,
        value: &str,
        hint: &str,
        command: Command,
    ) -> Response {
        self.typed(ui, value, command, |text| {
            TextEdit::singleline(text).hint_text(hint.to_owned()).desired_width(140.0)
        })
    }

    /// Like [`Self::text`], as wide as the panel and so many rows high. Enter ends it.
    pub(super) fn paragraph(
        &mut self,
        ui: &mut Ui,
        value: &str,
        hint: &str,
        rows: usize,
        command: Command,
    ) -> Response {
        let response = self.typed(ui, value, command, |text| {
            let field = if rows > 1 {
                TextEdit::multiline(text).return_key(None)
            } else {
                TextEdit::singleline(text)
            };
            field.hint_text(hint.to_owned()).desired_rows(rows).desired_width(f32::INFINITY)
        });
        if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            response.surrender_focus();
        }
        response
    }

    /// Gives a text field the keyboard, so that typing replaces what is in it.
    pub(super) fn select_all(field: &Response) {
        let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(
            CCursor::new(0),
            CCursor::new(u32::MAX as usize),
        )));
        state.store(&field.ctx, field.id);
        field.request_focus();
    }

    fn typed(
        &mut self,
        ui: &mut Ui,
        value: &str,
        command: Command,
        field: impl FnOnce(&mut String) -> TextEdit<'_>,
    ) -> Response {
        let own = self.state.panels.draft.take_if(|draft| draft.command == command);
        let mut text = own.map_or_else(|| value.to_owned(), |draft| draft.text);
        let response = ui.add(field(&mut text).id_salt(command.to_string()));
        let draft = Draft { is_changed: text != value, command, text, is_drawn: true };
        let ended =
            if response.has_focus() { self.state.panels.draft.replace(draft) } else { Some(draft) };
        self.commit(ended);
        response
    }

    /// Ends a frame. What was typed counts even if its field has gone with its panel.
    pub(super) fn finish(mut self) {
        let orphan = self.state.panels.draft.take_if(|draft| !std::mem::take(&mut draft.is_drawn));
        self.commit(orphan);
    }

    fn commit(&mut self, draft: Option<Draft>) {
        if let Some(Draft { command, text, is_changed: true, .. }) = draft {
            self.state.issue(command.with(text));
        }
    }
}
