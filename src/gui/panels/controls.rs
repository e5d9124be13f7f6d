//! The widgets that issue commands.

use std::ops::RangeInclusive;

use bevy_egui::egui::WidgetText;
use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::text::{CCursor, CCursorRange};

use super::prelude::*;
use crate::game::Gesture;
use crate::gui::selection::Typing;
use crate::sim::command::TypedCommand;
use crate::sim::command::syntax::with_line_ends;
use crate::sim::command::words::one_line;

/// A command, or why what has been typed does not make one.
pub(super) trait ToCommand {
    fn to_command(self) -> Result<AnyCommand, Refusal>;
}

impl ToCommand for AnyCommand {
    fn to_command(self) -> Result<AnyCommand, Refusal> {
        Ok(self)
    }
}

impl<C: TypedCommand> ToCommand for C {
    fn to_command(self) -> Result<AnyCommand, Refusal> {
        Ok(self.into())
    }
}

impl<C: ToCommand> ToCommand for Result<C, String> {
    fn to_command(self) -> Result<AnyCommand, Refusal> {
        self?.to_command()
    }
}

impl UiContext<'_> {
    /// Text for a button's tooltip, with the key that does the same.
    pub(super) fn tip(&self, action: Action, text: &str) -> String {
        format!("{text} ({})", self.preferences().keys.label(action))
    }

    /// The command, unless the game would refuse it.
    pub(super) fn check(&self, command: impl ToCommand) -> Result<AnyCommand, Refusal> {
        let command = command.to_command()?;
        self.session.check(self.world, &command).map(|()| command)
    }

    /// A button that issues a command. If that would be refused, it is disabled and says why.
    pub(super) fn button(
        &mut self,
        ui: &mut Ui,
        label: impl Into<WidgetText>,
        command: impl ToCommand,
    ) -> Response {
        self.custom_button(ui, Button::new(label), command)
    }

    pub(super) fn custom_button(
        &mut self,
        ui: &mut Ui,
        button: Button,
        command: impl ToCommand,
    ) -> Response {
        let (response, clicked) = self.checked_button(ui, button, command);
        clicked.into_iter().for_each(|command| self.issue(command));
        response
    }

    /// Like [`Self::custom_button`], but on a click the command is given back, and not issued.
    pub(super) fn checked_button(
        &self,
        ui: &mut Ui,
        button: Button,
        command: impl ToCommand,
    ) -> (Response, Option<AnyCommand>) {
        let command = self.check(command);
        let mut response = ui.add_enabled(command.is_ok(), button);
        if let Err(refusal) = &command {
            response = response.on_disabled_hover_text(sentence(&refusal.to_string()));
        }
        let clicked = command.ok().filter(|_| response.clicked());
        (response, clicked)
    }

    /// A number that issues a command for its new value.
    pub(super) fn number<N: Numeric, C: Into<AnyCommand>>(
        &mut self,
        ui: &mut Ui,
        mut value: N,
        range: RangeInclusive<N>,
        set: impl FnOnce(N) -> C,
    ) -> Response {
        let field = DragValue::new(&mut value).range(range).clamp_existing_to_range(false);
        let response = ui.add(field.speed(0.2).update_while_editing(false));
        if response.changed() && response.dragged() {
            // A whole drag is one undo step.
            let began = ui.input(|input| input.pointer.press_start_time());
            self.issue_in(Gesture::of(began.map(f64::to_bits)), set(value));
        } else if response.changed() {
            self.issue(set(value));
        }
        response
    }

    /// A checkbox that issues a command for its new state.
    pub(super) fn switch<C: Into<AnyCommand>>(
        &mut self,
        ui: &mut Ui,
        label: impl Into<WidgetText>,
        mut is_on: bool,
        set: impl FnOnce(bool) -> C,
    ) -> Response {
        let response = ui.checkbox(&mut is_on, label);
        if response.changed() {
            self.issue(set(is_on));
        }
        response
    }

    /// A line of text that issues a command when the field is left.
    pub(super) fn text<C: ToCommand>(
        &mut self,
        ui: &mut Ui,
        value: &str,
        hint: &str,
        set: impl Fn(String) -> C,
    ) -> Response {
        self.typed(
            ui,
            value,
            |text| set(one_line(&text)),
            |text| TextEdit::singleline(text).hint_text(hint.to_owned()).desired_width(140.0),
        )
    }

    /// Like [`Self::text`], as wide as the panel and so many rows high. Enter ends it.
    pub(super) fn paragraph<C: ToCommand>(
        &mut self,
        ui: &mut Ui,
        value: &str,
        hint: &str,
        rows: usize,
        set: impl Fn(String) -> C,
    ) -> Response {
        let response = self.typed(
            ui,
            value,
            |text| set(one_line(&text)),
            |text| {
                let field = match rows {
                    0 | 1 => TextEdit::singleline(text),
                    _ => TextEdit::multiline(text).return_key(None),
                };
                field.hint_text(hint.to_owned()).desired_rows(rows).desired_width(f32::INFINITY)
            },
        );
        if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            response.surrender_focus();
        }
        response
    }

    /// Like [`Self::paragraph`], for Markdown. Shift and Enter begin a new line.
    pub(super) fn prose<C: ToCommand>(
        &mut self,
        ui: &mut Ui,
        value: &str,
        hint: &str,
        rows: usize,
        set: impl Fn(String) -> C,
    ) -> Response {
        // The field's margins come on top of its width.
        let width = ui.available_width() - 8.0;
        let response = self.typed(
            ui,
            value,
            |text| set(with_line_ends(&text)),
            |text| {
                let field = TextEdit::multiline(text)
                    .return_key(egui::KeyboardShortcut::new(egui::Modifiers::SHIFT, Key::Enter));
                field.hint_text(hint.to_owned()).desired_rows(rows).desired_width(width)
            },
        );
        if response.has_focus()
            && ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift)
        {
            response.surrender_focus();
        }
        response.on_hover_text("Markdown. Shift+Enter begins a new line")
    }

    fn typed<C: ToCommand>(
        &mut self,
        ui: &mut Ui,
        value: &str,
        set: impl Fn(String) -> C,
        edit: impl FnOnce(&mut String) -> TextEdit<'_>,
    ) -> Response {
        // A field is known by what it sets, so that text never lands on the next token or hex.
        let field = format!("{:?}", set(value.into()).to_command());
        let own = self.selection.typing.take_if(|typing| typing.field == field);
        let mut text = own.map_or_else(|| value.to_owned(), |typing| typing.text);
        let response = ui.add(edit(&mut text).id_salt(&field));
        // A rename that has just been typed elsewhere makes this a new field in the same place.
        let at = response.rect.left_top();
        let was_here = |it: &Typing| !it.is_drawn && it.at == at && it.command.is_none();
        if self.selection.typing.as_ref().is_some_and(was_here)
            && !ui.input(|it| it.pointer.any_pressed())
        {
            response.request_focus();
        }
        let command = (text != value).then(|| set(text.trim().into()).to_command());
        let typing = Typing { field, at, text, command, is_drawn: true };
        let ended =
            if response.has_focus() { self.selection.typing.replace(typing) } else { Some(typing) };
        self.commit(ended);
        response
    }

    /// Issues what has been typed so far, and says whether a field has the keyboard.
    pub(crate) fn commit_typing(&mut self) -> bool {
        let typing = self.selection.typing.take();
        let is_typing = typing.is_some();
        self.commit(typing);
        is_typing
    }

    fn commit(&mut self, typing: Option<Typing>) {
        match typing.and_then(|typing| typing.command) {
            Some(Ok(command)) => self.issue(command),
            Some(Err(refusal)) => self.warn(refusal),
            None => {}
        }
    }
}

/// Ends a frame. What was typed counts even if its field has gone with its panel.
pub(super) fn finish_typing(cx: &mut UiContext) {
    let orphan = cx.selection.typing.take_if(|typing| !std::mem::take(&mut typing.is_drawn));
    cx.commit(orphan);
}

/// For a field whose text is more often replaced than corrected.
pub(super) fn selected_on_entry(field: Response) -> Response {
    if field.gained_focus() {
        select_all(&field);
    }
    field
}

/// Gives a text field the keyboard, so that typing replaces what is in it.
pub(super) fn select_all(field: &Response) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(u32::MAX as usize));
    state.cursor.set_char_range(Some(all));
    state.store(&field.ctx, field.id);
    field.request_focus();
}
