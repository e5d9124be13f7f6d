//! What nearly every panel needs. It includes the prelude of `sim`.

pub(super) use bevy::prelude::World;
pub(super) use bevy_egui::egui;
pub(super) use bevy_egui::egui::{
    Align2, Button, Color32, ComboBox, DragValue, FontId, Frame, Key, Label, Margin, Painter,
    Panel, Pos2, ProgressBar, Rect, Response, RichText, ScrollArea, Sense, Shape, Slider, Stroke,
    TextEdit, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};
pub(super) use egui_phosphor::regular as icon;

pub(super) use super::widgets::*;
pub(super) use crate::game::View;
pub(super) use crate::game::own_token::OwnToken;
pub(super) use crate::gui::context::UiContext;
pub(super) use crate::gui::files::{FileAction, Purpose};
pub(super) use crate::gui::keys::Action;
pub(super) use crate::gui::redraw::{redraw, redraw_if};
pub(super) use crate::gui::tools::Tool;
pub(super) use crate::gui::{icons, theme};
pub(super) use crate::rules::names;
pub(super) use crate::rules::names::{essence, sentence};
pub(super) use crate::sim::prelude::*;
