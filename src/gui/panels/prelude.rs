//! What nearly every panel needs. It includes the prelude of `sim`.

pub(super) use bevy_egui::egui::{
    self, Align2, Button, Color32, ComboBox, DragValue, Label, Pos2, Rect, Response, RichText,
    ScrollArea, Stroke, TextEdit, Ui, Vec2, pos2, vec2,
};
pub(super) use egui_phosphor::regular as icon;

pub(super) use super::widgets::{
    at_right, cached, caption, card, closed_section, main_button, named, remembered, section,
};
pub(super) use crate::gui::context::UiContext;
pub(super) use crate::gui::theme;
pub(super) use crate::rules::names::sentence;
pub(super) use crate::sim::prelude::*;
