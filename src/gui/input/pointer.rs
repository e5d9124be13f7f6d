//! Clicks, drags and the wheel on the map.

use bevy::prelude::{Resource, World};
use bevy_egui::egui::Pos2;
use leafwing_input_manager::prelude::ActionState;

use crate::{
    gui::{
        context::{UiContext, run, show},
        editor::Editor,
        keys::Action,
        map::MapCamera,
        panels::layout::Panels,
        play::{
            fog_brush::FogBrush,
            walk::{WalkPlan, Walking},
        },
        redraw::redraw_if,
        selection::{HexMenu, Pointer},
    },
    rules::hex::Hex,
};

#[derive(Resource, Default)]
pub(super) struct Pressing(Option<Press>);

/// A press that began on the map. One that began on a panel is never recorded.
#[derive(Clone, Copy)]
struct Press {
    last: Pos2,
    is_drag: bool,
}

/// How far the pointer may wander in a click.
const SLACK: f32 = 6.0;

pub(super) fn respond(world: &mut World, actions: &ActionState<Action>) {
    let pointer = &mut *world.resource_mut::<Pointer>();
    pointer.adds_waypoint = actions.pressed(&Action::Waypoint);
    (pointer.is_pressed, pointer.is_held) =
        (actions.just_pressed(&Action::Point), actions.pressed(&Action::Point));
    let (is_typing, mut is_taken) = (world.resource::<Panels>().have_keyboard, false);
    run(world, |cx: &mut UiContext, brush: &mut FogBrush, editor: &mut Editor| {
        is_taken =
            brush.paint(cx) || cx.tools.creature_in_hand().is_none() && editor.edit(cx, is_typing);
    });
    show((actions, is_taken), world, use_pointer);
}

/// `is_taken` says that a tool has taken the main button.
fn use_pointer(
    (actions, is_taken): (&ActionState<Action>, bool),
    cx: &mut UiContext,
    pressing: &mut Pressing,
    walking: &mut Walking,
) {
    let released = follow_press(cx, pressing, actions, is_taken);
    let Some(at) = cx.pointer().at else { return };
    steer_camera(&mut cx.display.camera, pressing, at, actions.value(&Action::Wheel));

    let Some(hex) = cx.hovered_hex() else {
        walking.plan = None;
        return;
    };
    if actions.just_pressed(&Action::Menu) {
        cx.selection.menu = Some(HexMenu { hex, at });
    }
    if cx.world.resource::<Editor>().is_on && cx.tools.creature_in_hand().is_none() {
        return;
    }
    let is_current = |plan: &WalkPlan| plan.goal == hex && plan.is_current(cx);
    if !walking.plan.as_ref().is_some_and(is_current) {
        walking.plan = WalkPlan::quick(cx, hex);
        redraw_if(cx.world, walking.plan.is_some());
    }
    if released.is_some_and(|press| !press.is_drag && press.last.distance(at) <= SLACK) {
        click(cx, walking, hex);
    }
}

/// Notes a new press, unless a tool has taken the main button, and gives one that has ended.
fn follow_press(
    cx: &mut UiContext,
    Pressing(press): &mut Pressing,
    actions: &ActionState<Action>,
    is_taken: bool,
) -> Option<Press> {
    let buttons = [Action::Point, Action::Drag];
    if buttons.iter().any(|button| actions.just_pressed(button)) {
        // A click beside an open menu only closes it.
        let closes_menu = cx.pointer().at.is_some() && cx.selection.menu.take().is_some();
        let is_drag = actions.pressed(&Action::Drag);
        let start = cx.pointer().at.filter(|_| !closes_menu && (is_drag || !is_taken));
        *press = start.map(|last| Press { last, is_drag });
    }
    press.take_if(|_| !buttons.iter().any(|button| actions.pressed(button)))
}

fn steer_camera(camera: &mut MapCamera, Pressing(press): &mut Pressing, at: Pos2, wheel: f32) {
    if let Some(Press { last, .. }) = press.filter(|it| it.is_drag || it.last.distance(at) > SLACK)
    {
        camera.pan(at - last);
        *press = Some(Press { last: at, is_drag: true });
    }
    if wheel != 0.0 {
        camera.zoom(1.15_f32.powf(wheel.clamp(-2.0, 2.0)), at);
    }
}

fn click(cx: &mut UiContext, walking: &mut Walking, hex: Hex) {
    if cx.place_creature(hex) || cx.order_at(hex) {
        return;
    }
    let here: Vec<_> = cx.display.view.seen_at(hex).map(|token| token.id).collect();
    if !here.is_empty() {
        // Clicking again goes through the tokens on the hex, and then to none.
        let next =
            here.iter().position(|id| Some(*id) == cx.selection.token).map_or(0, |at| at + 1);
        cx.select(here.get(next).copied());
    } else if let Some(plan) = walking.plan.take() {
        let sure = if plan.is_sure { Some(plan) } else { WalkPlan::new(cx, hex) };
        sure.inspect(|plan| plan.issue(cx));
    } else if cx.display.view.journey_here().is_some() {
        cx.plot_to(hex);
    } else {
        cx.select(None);
    }
}
