//! The window of each [`Tool`].

pub(super) mod bestiary;
mod calendar;
mod campaign;
mod catalog;
mod console;
mod fog_brush;
mod form;
mod help;
mod montage;
mod rules;
mod sight;
mod timeline;
mod world;

use super::prelude::*;

/// Where on the map a tool's window is at first.
pub(super) enum Corner {
    Top,
    TopLeft,
    TopRight,
    Bottom,
    /// For a tool that needs the map left clear.
    OverRightPanel,
}

/// What draws a tool, the width of its window, and where that opens.
pub(super) fn window_of(tool: Tool) -> (fn(&mut Ui, &mut UiContext), f32, Corner) {
    match tool {
        Tool::Timeline => (timeline::show, 480.0, Corner::Top),
        Tool::Montage => (montage::show, 400.0, Corner::Top),
        Tool::Brush => (fog_brush::show, 220.0, Corner::TopRight),
        Tool::Matrix => (sight::matrix, 388.0, Corner::TopLeft),
        Tool::Why => (sight::why, 370.0, Corner::TopRight),
        Tool::Bestiary => (bestiary::show, 290.0, Corner::OverRightPanel),
        Tool::Key => (super::key::tool, 590.0, Corner::OverRightPanel),
        Tool::Campaign => (campaign::show, 620.0, Corner::Top),
        Tool::Rules => (rules::show, 760.0, Corner::Top),
        Tool::Catalog => (catalog::show, 460.0, Corner::Top),
        Tool::World => (world::show, 460.0, Corner::Top),
        Tool::Console => (console::show, 560.0, Corner::Bottom),
        Tool::Help => (help::show, 480.0, Corner::Top),
    }
}

pub(super) fn show_open(ctx: &egui::Context, cx: &mut UiContext) {
    let frame = cx.display.camera.frame;
    for tool in cx.tools.open.clone() {
        let (about, (show, width, opens_at), mut is_open) = (tool.about(), window_of(tool), true);
        let stagger = vec2(36.0, 36.0) * (cx.tools.open.len() - 1) as f32;
        let (pivot, corner) = match opens_at {
            Corner::Top => (Align2::CENTER_TOP, frame.center_top() + vec2(0.0, 10.0) + stagger),
            Corner::TopLeft => (Align2::LEFT_TOP, frame.left_top() + vec2(4.0, 10.0)),
            Corner::TopRight => (Align2::RIGHT_TOP, frame.right_top() + vec2(-4.0, 10.0)),
            Corner::Bottom => (Align2::CENTER_BOTTOM, frame.center_bottom() - vec2(0.0, 10.0)),
            Corner::OverRightPanel => {
                (Align2::RIGHT_TOP, ctx.content_rect().with_min_y(frame.top()).right_top())
            }
        };
        let window = floating(about.icon, about.title, &mut is_open).default_size([width, 440.0]);
        window.pivot(pivot).default_pos(corner).show(ctx, |ui| show(ui, cx));
        if !is_open {
            cx.tools.open.remove(&tool);
        }
    }
}
