//! Clicks, drags and the wheel on the map.

use bevy::prelude::World;
use bevy_egui::egui::Pos2;
use leafwing_input_manager::prelude::ActionState;

use super::Action;
use crate::{
    gui::{WindowState, play::WalkPlan},
    rules::hex::Hex,
};

/// The pointer, as far as it is the map's.
#[derive(Default)]
pub(crate) struct Pointer {
    /// None while a panel is under it.
    pub(crate) at: Option<Pos2>,
    /// The walk that a click would start.
    pub(crate) walk_plan: Option<WalkPlan>,
    /// The key is down that makes a click add a waypoint to the route.
    pub(crate) adds_waypoint: bool,
    pub(crate) menu: Option<HexMenu>,
    press: Option<Press>,
}

/// The open menu of a hex.
#[derive(Clone, Copy)]
pub(crate) struct HexMenu {
    pub(crate) hex: Hex,
    pub(crate) at: Pos2,
}

/// What the main button is doing in this frame.
#[derive(Clone, Copy)]
pub(crate) struct MainButton {
    /// It has just gone down.
    pub(crate) is_pressed: bool,
    pub(crate) is_held: bool,
}

/// A press that began on the map. One that began on a panel is never recorded.
#[derive(Clone, Copy)]
struct Press {
    last: Pos2,
    is_drag: bool,
}

/// How far the pointer may wander in a click.
const SLACK: f32 = 6.0;

impl WindowState {
    /// The hex of the map that the pointer is on.
    pub(crate) fn hovered_hex(&self) -> Option<Hex> {
        let hex = self.display.camera.hex_at(self.pointer.at?);
        self.grid().contains(hex).then_some(hex)
    }
}

pub(super) fn respond(world: &World, state: &mut WindowState, actions: &ActionState<Action>) {
    state.pointer.adds_waypoint = actions.pressed(&Action::Waypoint);
    let button = MainButton {
        is_pressed: actions.just_pressed(&Action::Point),
        is_held: actions.pressed(&Action::Point),
    };
    let is_taken = state.brush_fog(world, button)
        || state.creature_in_hand().is_none() && state.edit(world, button);
    let released = follow_press(&mut state.pointer, actions, is_taken);
    let Some(at) = state.pointer.at else { return };
    steer_camera(state, at, actions.value(&Action::Wheel));

    let Some(hex) = state.hovered_hex() else {
        state.pointer.walk_plan = None;
        return;
    };
    if actions.just_pressed(&Action::Menu) {
        state.pointer.menu = Some(HexMenu { hex, at });
    }
    if state.editor.is_on && state.creature_in_hand().is_none() {
        return;
    }
    let is_current = |plan: &WalkPlan| plan.goal == hex && Some(plan.walker) == state.selected;
    if !state.pointer.walk_plan.as_ref().is_some_and(is_current) {
        state.pointer.walk_plan = WalkPlan::quick(world, state, hex);
        state.wants_frames |= state.pointer.walk_plan.is_some();
    }
    if released.is_some_and(|press| !press.is_drag && press.last.distance(at) <= SLACK) {
        click(world, state, hex);
    }
}

/// Notes a new press, unless a tool has taken the main button, and gives one that has ended.
fn follow_press(
    pointer: &mut Pointer,
    actions: &ActionState<Action>,
    is_taken: bool,
) -> Option<Press> {
    let buttons = [Action::Point, Action::Drag];
    if buttons.iter().any(|button| actions.just_pressed(button)) {
        // A click beside an open menu only closes it.
        let closes_menu = pointer.at.is_some() && pointer.menu.take().is_some();
        let is_drag = actions.pressed(&Action::Drag);
        let start = pointer.at.filter(|_| !closes_menu && (is_drag || !is_taken));
        pointer.press = start.map(|last| Press { last, is_drag });
    }
    pointer.press.take_if(|_| !buttons.iter().any(|button| actions.pressed(button)))
}

fn steer_camera(state: &mut WindowState, at: Pos2, wheel: f32) {
    if let Some(press) = state.pointer.press.filter(|it| it.is_drag || it.last.distance(at) > SLACK)
    {
        state.display.camera.pan(at - press.last);
        state.pointer.press = Some(Press { last: at, is_drag: true });
    }
    if wheel != 0.0 {
        state.display.camera.zoom(1.15_f32.powf(wheel.clamp(-2.0, 2.0)), at);
    }
}

fn click(world: &World, state: &mut WindowState, hex: Hex) {
    if state.place_creature(world, hex) || state.order_at(world, hex) {
        return;
    }
    let here: Vec<_> = state.display.view.seen_at(hex).map(|token| token.id).collect();
    if !here.is_empty() {
        // Clicking again goes through the tokens on the hex, and then to none.
        let next = here.iter().position(|id| Some(*id) == state.selected).map_or(0, |at| at + 1);
        state.select(world, here.get(next).copied());
    } else if let Some(plan) = state.pointer.walk_plan.take() {
        let sure = if plan.is_sure { Some(plan) } else { WalkPlan::new(world, state, hex) };
        sure.inspect(|plan| plan.issue(world, state));
    } else if state.display.view.journey_here().is_some() {
        state.plot_to(world, hex);
    } else {
        state.select(world, None);
    }
}
