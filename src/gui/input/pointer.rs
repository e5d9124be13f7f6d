//! Clicks, drags and the wheel on the map.

use bevy::prelude::World;
use bevy_egui::egui::Pos2;
use leafwing_input_manager::prelude::ActionState;

use super::Action;
use crate::{
    gui::{Table, walk::WalkPlan},
    rules::hex::Hex,
};

/// A press that began on the map. One that began on a panel is never recorded.
#[derive(Default)]
pub(in crate::gui) struct Press {
    last: Option<Pos2>,
    is_drag: bool,
}

/// How far the pointer may wander in a click.
const SLACK: f32 = 6.0;

pub(super) fn respond(
    world: &World,
    table: &mut Table,
    actions: &ActionState<Action>,
    press: &mut Press,
) {
    table.adds_waypoint = actions.pressed(&Action::Waypoint);
    let (is_pressed, is_down) =
        (actions.just_pressed(&Action::Point), actions.pressed(&Action::Point));
    let is_brushing = table.paint(world, is_pressed, is_down)
        || table.creature_in_hand().is_none() && table.edit(world, is_pressed, is_down);
    let buttons = [Action::Point, Action::Drag];
    if buttons.iter().any(|button| actions.just_pressed(button)) {
        // A click beside an open menu only closes it.
        let closes_menu = table.pointer.is_some() && table.menu.take().is_some();
        *press = Press {
            last: table
                .pointer
                .filter(|_| !closes_menu && (!is_brushing || actions.pressed(&Action::Drag))),
            is_drag: actions.pressed(&Action::Drag),
        };
    }
    let is_held = buttons.iter().any(|button| actions.pressed(button));
    let released = if is_held { Press::default() } else { std::mem::take(press) };
    let Some(pointer) = table.pointer else { return };

    if let Some(last) = press.last.filter(|last| press.is_drag || last.distance(pointer) > SLACK) {
        table.lens.pan(pointer - last);
        *press = Press { last: Some(pointer), is_drag: true };
    }
    let wheel = actions.value(&Action::Wheel);
    if wheel != 0.0 {
        table.lens.zoom(1.15_f32.powf(wheel.clamp(-2.0, 2.0)), pointer);
    }
    let hex = table.lens.hex_at(pointer);
    if !table.view.grid.contains(hex) {
        table.walk_plan = None;
        return;
    }
    if actions.just_pressed(&Action::Menu) {
        table.menu = Some((hex, pointer));
    }
    if table.editor.is_on && table.creature_in_hand().is_none() {
        return;
    }
    if table
        .walk_plan
        .as_ref()
        .is_none_or(|plan| plan.goal != hex || Some(plan.walker) != table.selected())
    {
        table.walk_plan = WalkPlan::glance(world, table, hex);
        table.is_stirred |= table.walk_plan.is_some();
    }
    if released.last.is_some_and(|last| last.distance(pointer) <= SLACK) && !released.is_drag {
        click(world, table, hex);
    }
}

fn click(world: &World, table: &mut Table, hex: Hex) {
    if table.place_creature(world, hex) || table.order_at(world, hex) {
        return;
    }
    let here: Vec<_> = table.view.seen_at(hex).map(|token| token.id).collect();
    if !here.is_empty() {
        // Clicking again goes through the tokens on the hex, and then to none.
        let next = here.iter().position(|id| Some(*id) == table.selected()).map_or(0, |at| at + 1);
        table.select(world, here.get(next).copied());
    } else if let Some(plan) = table.walk_plan.take() {
        let sure = if plan.is_sure { Some(plan) } else { WalkPlan::new(world, table, hex) };
        sure.inspect(|plan| plan.issue(world, table));
    } else if table.view.journey_here().is_some() {
        table.plot_to(world, hex);
    } else {
        table.select(world, None);
    }
}
