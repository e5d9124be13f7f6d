//! The tools that open in windows over the map. A new one needs a variant and a line here.

use bevy::prelude::{KeyCode, Reflect};
use bevy_egui::egui::{self, Align2, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{
    Desk, bestiary, brush, catalog, console, help, matrix, reflected, rules, travel, why, work,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
pub(in crate::gui) enum Tool {
    Timeline,
    Montage,
    Brush,
    Matrix,
    Why,
    Bestiary,
    Rules,
    Catalog,
    World,
    Console,
    Help,
}

pub(in crate::gui) struct About {
    pub(in crate::gui) title: &'static str,
    pub(super) icon: &'static str,
    pub(in crate::gui) key: KeyCode,
    /// It starts with "GM:" if players never have the tool.
    pub(in crate::gui) help: &'static str,
    width: f32,
    pub(super) show: fn(&mut Ui, &mut Desk),
}

impl Tool {
    pub(in crate::gui) const ALL: [Self; 11] = [
        Self::Timeline,
        Self::Montage,
        Self::Brush,
        Self::Matrix,
        Self::Why,
        Self::Bestiary,
        Self::Rules,
        Self::Catalog,
        Self::World,
        Self::Console,
        Self::Help,
    ];

    pub(in crate::gui) fn about(self) -> About {
        let about =
            |title, icon, key, help, width, show| About { title, icon, key, help, width, show };
        match self {
            Self::Timeline => about(
                "Timeline",
                icon::CHART_BAR_HORIZONTAL,
                KeyCode::KeyL,
                "Who does what until when",
                480.0,
                work::timeline::show,
            ),
            Self::Montage => about(
                "Montage",
                icon::DICE_SIX,
                KeyCode::KeyR,
                "GM: roll days of travel with no map",
                400.0,
                travel::montage::show,
            ),
            Self::Brush => about(
                "Brush",
                icon::PAINT_BRUSH,
                KeyCode::KeyX,
                "GM: reveal and conceal hexes",
                220.0,
                brush::show,
            ),
            Self::Matrix => about(
                "Matrix",
                icon::GRID_NINE,
                KeyCode::KeyM,
                "GM: who sees whom",
                388.0,
                matrix::show,
            ),
            Self::Why => about(
                "Why?",
                icon::SEAL_QUESTION,
                KeyCode::KeyY,
                "GM: why one token sees or misses another",
                370.0,
                why::show,
            ),
            Self::Bestiary => about(
                "Bestiary",
                icon::PAW_PRINT,
                KeyCode::KeyJ,
                "GM: find creatures, and place them",
                290.0,
                bestiary::show,
            ),
            Self::Rules => about(
                "Rules",
                icon::SCALES,
                KeyCode::KeyU,
                "GM: edit creatures, tables, senses and work",
                760.0,
                rules::show,
            ),
            Self::Catalog => about(
                "Catalog",
                icon::BOOK_OPEN,
                KeyCode::KeyK,
                "GM: settings, senses and conditions",
                460.0,
                catalog::show,
            ),
            Self::World => about(
                "World",
                icon::TREE_STRUCTURE,
                KeyCode::KeyI,
                "GM: every entity, component and resource",
                460.0,
                reflected::show,
            ),
            Self::Console => about(
                "Console",
                icon::TERMINAL,
                KeyCode::KeyT,
                "GM: type commands",
                560.0,
                console::show,
            ),
            Self::Help => about(
                "Help",
                icon::KEYBOARD,
                KeyCode::F1,
                "These keys, and what the marks mean",
                480.0,
                help::show,
            ),
        }
    }

    pub(in crate::gui) fn is_gm_only(self) -> bool {
        !matches!(self, Self::Help | Self::Timeline)
    }
}

pub(super) fn show_open(ctx: &egui::Context, desk: &mut Desk) {
    let frame = desk.table.lens.frame;
    for tool in desk.table.tools.clone() {
        let (about, mut is_open) = (tool.about(), true);
        let stagger = vec2(36.0, 36.0) * (desk.table.tools.len() - 1) as f32;
        // Matrix opens Why?, so those two start on opposite sides.
        let (pivot, corner) = match tool {
            Tool::Matrix => (Align2::LEFT_TOP, frame.left_top() + vec2(4.0, 10.0)),
            // It lies over the right panel, as the map is where its creatures go.
            Tool::Bestiary => {
                (Align2::RIGHT_TOP, ctx.content_rect().with_min_y(frame.top()).right_top())
            }
            Tool::Why | Tool::Brush => (Align2::RIGHT_TOP, frame.right_top() + vec2(-4.0, 10.0)),
            Tool::Console => (Align2::CENTER_BOTTOM, frame.center_bottom() - vec2(0.0, 10.0)),
            _ => (Align2::CENTER_TOP, frame.center_top() + vec2(0.0, 10.0) + stagger),
        };
        egui::Window::new(
            egui::RichText::new(format!("{}  {}", about.icon, about.title)).size(16.0),
        )
        .open(&mut is_open)
        .collapsible(false)
        .pivot(pivot)
        .default_pos(corner)
        .default_size([about.width, 440.0])
        .show(ctx, |ui| (about.show)(ui, desk));
        if !is_open {
            desk.table.tools.remove(&tool);
        }
    }
}
