//! The tools that open in windows over the map. A new one needs a variant and an entry here.

pub(super) mod bestiary;
mod catalog;
mod console;
mod fog_brush;
mod help;
mod matrix;
mod montage;
mod rules;
mod timeline;
mod why;
mod world;

use bevy::prelude::{KeyCode, Reflect};
use bevy_egui::egui::{self, Align2, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{Desk, widgets::floating};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
pub(crate) enum Tool {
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

pub(crate) struct About {
    pub(crate) title: &'static str,
    pub(crate) icon: &'static str,
    pub(crate) key: KeyCode,
    /// Its line in the help.
    pub(crate) help: &'static str,
    is_gm_only: bool,
    width: f32,
    opens_at: Spot,
    pub(crate) show: fn(&mut Ui, &mut Desk),
}

/// Where on the map a tool's window is at first.
enum Spot {
    Top,
    TopLeft,
    TopRight,
    Bottom,
    /// For a tool that needs the map left clear.
    OverRightPanel,
}

impl Tool {
    pub(crate) const ALL: [Self; 11] = [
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

    pub(crate) fn about(self) -> About {
        match self {
            Self::Timeline => About {
                title: "Timeline",
                icon: icon::CHART_BAR_HORIZONTAL,
                key: KeyCode::KeyL,
                help: "Who does what until when",
                is_gm_only: false,
                width: 480.0,
                opens_at: Spot::Top,
                show: timeline::show,
            },
            Self::Montage => About {
                title: "Montage",
                icon: icon::DICE_SIX,
                key: KeyCode::KeyR,
                help: "Roll days of travel with no map",
                is_gm_only: true,
                width: 400.0,
                opens_at: Spot::Top,
                show: montage::show,
            },
            Self::Brush => About {
                title: "Brush",
                icon: icon::PAINT_BRUSH,
                key: KeyCode::KeyX,
                help: "Reveal and conceal hexes",
                is_gm_only: true,
                width: 220.0,
                opens_at: Spot::TopRight,
                show: fog_brush::show,
            },
            Self::Matrix => About {
                title: "Matrix",
                icon: icon::GRID_NINE,
                key: KeyCode::KeyM,
                help: "Who sees whom",
                is_gm_only: true,
                width: 388.0,
                opens_at: Spot::TopLeft,
                show: matrix::show,
            },
            Self::Why => About {
                title: "Why?",
                icon: icon::SEAL_QUESTION,
                key: KeyCode::KeyY,
                help: "Why one token sees or misses another",
                is_gm_only: true,
                width: 370.0,
                opens_at: Spot::TopRight,
                show: why::show,
            },
            Self::Bestiary => About {
                title: "Bestiary",
                icon: icon::PAW_PRINT,
                key: KeyCode::KeyJ,
                help: "Find creatures, and place them",
                is_gm_only: true,
                width: 290.0,
                opens_at: Spot::OverRightPanel,
                show: bestiary::show,
            },
            Self::Rules => About {
                title: "Rules",
                icon: icon::SCALES,
                key: KeyCode::KeyU,
                help: "Edit creatures, tables, senses and work",
                is_gm_only: true,
                width: 760.0,
                opens_at: Spot::Top,
                show: rules::show,
            },
            Self::Catalog => About {
                title: "Catalog",
                icon: icon::BOOK_OPEN,
                key: KeyCode::KeyK,
                help: "Settings, senses and conditions",
                is_gm_only: true,
                width: 460.0,
                opens_at: Spot::Top,
                show: catalog::show,
            },
            Self::World => About {
                title: "World",
                icon: icon::TREE_STRUCTURE,
                key: KeyCode::KeyI,
                help: "Every entity, component and resource",
                is_gm_only: true,
                width: 460.0,
                opens_at: Spot::Top,
                show: world::show,
            },
            Self::Console => About {
                title: "Console",
                icon: icon::TERMINAL,
                key: KeyCode::KeyT,
                help: "Type commands",
                is_gm_only: true,
                width: 560.0,
                opens_at: Spot::Bottom,
                show: console::show,
            },
            Self::Help => About {
                title: "Help",
                icon: icon::KEYBOARD,
                key: KeyCode::F1,
                help: "These keys, and what the marks mean",
                is_gm_only: false,
                width: 480.0,
                opens_at: Spot::Top,
                show: help::show,
            },
        }
    }

    pub(crate) fn is_gm_only(self) -> bool {
        self.about().is_gm_only
    }
}

pub(super) fn show_open(ctx: &egui::Context, desk: &mut Desk) {
    let frame = desk.state.display.camera.frame;
    for tool in desk.state.tools.open.clone() {
        let (about, mut is_open) = (tool.about(), true);
        let stagger = vec2(36.0, 36.0) * (desk.state.tools.open.len() - 1) as f32;
        let (pivot, corner) = match about.opens_at {
            Spot::Top => (Align2::CENTER_TOP, frame.center_top() + vec2(0.0, 10.0) + stagger),
            Spot::TopLeft => (Align2::LEFT_TOP, frame.left_top() + vec2(4.0, 10.0)),
            Spot::TopRight => (Align2::RIGHT_TOP, frame.right_top() + vec2(-4.0, 10.0)),
            Spot::Bottom => (Align2::CENTER_BOTTOM, frame.center_bottom() - vec2(0.0, 10.0)),
            Spot::OverRightPanel => {
                (Align2::RIGHT_TOP, ctx.content_rect().with_min_y(frame.top()).right_top())
            }
        };
        floating(about.icon, about.title, &mut is_open)
            .pivot(pivot)
            .default_pos(corner)
            .default_size([about.width, 440.0])
            .show(ctx, |ui| (about.show)(ui, desk));
        if !is_open {
            desk.state.tools.open.remove(&tool);
        }
    }
}
