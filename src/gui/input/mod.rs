//! Turns keys, clicks, drags and the wheel into changes of the window's resources and into
//! commands.

mod keys;
mod layout;

use std::collections::HashSet;
use std::hash::Hash;
use std::time::Instant;

use bevy::ecs::schedule::ScheduleCleanupPolicy;
use bevy::input::InputSystems;
use bevy::input::keyboard::KeyboardFocusLost;
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::{Resource, World, *};
use bevy_egui::EguiPostUpdateSet;
use bevy_egui::egui::Pos2;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::{ActionState, *};
use leafwing_input_manager::systems::update_action_state;

use super::context::{UiContext, run, show, system};
use super::editor::Editor;
use super::keys::{Action, bindings, input_map};
use super::map::MapCamera;
use super::map::scroll::{self, Scroll};
use super::opening::GameSource;
use super::panels::layout::Panels;
use super::play::FogBrush;
use super::play::walk::{WalkPlan, Walking};
use super::redraw::redraw_if;
use super::selection::{HexMenu, Pointer};
use super::timings::{Part, Timings};
use super::title::Title;
use crate::rules::hex::Hex;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Action>::default());
    // leafwing compares every binding with every other, twice a frame. Once for each press will do.
    let fixed = (update_action_state::<Action>, ScheduleCleanupPolicy::RemoveSystemsOnly);
    app.remove_systems_in_set(RunFixedMainLoop, fixed.0, fixed.1).ok();
    app.configure_sets(PreUpdate, InputManagerSystem::Update.run_if(have_buttons_changed));
    app.world_mut().spawn((Name::new("Bindings"), input_map(bindings())));
    app.init_resource::<Pressing>().init_resource::<Scroll>();
    let rewriting = (layout::rename_keys, scroll::in_points);
    app.add_systems(PreUpdate, (rewriting.before(InputSystems), scroll::read.after(InputSystems)));
    if cfg!(target_os = "macos") {
        app.add_systems(PreUpdate, control_click.before(InputSystems));
    }
    // From another program or the Dock, the system can end this one without another frame.
    let commit = system(|cx: &mut UiContext| _ = cx.commit_typing());
    app.add_systems(PreUpdate, commit.run_if(on_message::<KeyboardFocusLost>));
    let systems = (respond, keys::capture, keys::apply);
    app.add_systems(PostUpdate, systems.chain().after(EguiPostUpdateSet::EndPass));
    let holding = ((hold_modifiers, hold_taps::<KeyCode>).chain(), hold_taps::<MouseButton>);
    app.add_systems(PreUpdate, holding.after(InputSystems).before(InputManagerSystem::Unify));
}

fn have_buttons_changed(
    (keys, mouse): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    rebound: Query<(), Changed<InputMap<Action>>>,
    mut last: Local<(HashSet<KeyCode>, HashSet<MouseButton>)>,
) -> bool {
    let now = (keys.get_pressed().copied().collect(), mouse.get_pressed().copied().collect());
    std::mem::replace(&mut *last, now) != *last || !rebound.is_empty()
}

/// On a Mac, a click with Ctrl is one of the right button, which winit leaves to the program.
pub(super) fn control_click(
    mut clicks: MessageMutator<MouseButtonInput>,
    keys: Res<ButtonInput<KeyCode>>,
    mut is_right: Local<bool>,
) {
    for click in clicks.read().filter(|click| click.button == MouseButton::Left) {
        if click.state.is_pressed() {
            *is_right = keys.any_pressed([KeyCode::ControlLeft, KeyCode::ControlRight]);
        }
        if *is_right {
            click.button = MouseButton::Right;
        }
    }
}

/// Holds for one frame a button that went down and up within it, as a tap on a touchpad does.
/// leafwing looks only at what is down, and would miss it.
fn hold_taps<B: Copy + Eq + Hash + Send + Sync + 'static>(
    mut buttons: ResMut<ButtonInput<B>>,
    mut held: Local<Vec<B>>,
) {
    for button in held.drain(..) {
        buttons.release(button);
    }
    let is_tap = |button: &&B| buttons.just_pressed(**button) && !buttons.pressed(**button);
    held.extend(buttons.get_just_released().filter(is_tap));
    for &button in held.iter() {
        buttons.press(button);
        buttons.clear_just_released(button);
    }
}

/// In a slow frame Ctrl may come up as soon as its letter went down, and must still count.
fn hold_modifiers(mut keys: ResMut<ButtonInput<KeyCode>>) {
    use KeyCode::{ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};
    for key in [ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight] {
        if keys.just_released(key) && !keys.pressed(key) && keys.get_just_pressed().len() > 0 {
            // It is now a tap like any other.
            keys.press(key);
            keys.release(key);
        }
    }
}

fn respond(world: &mut World, actions: &mut QueryState<&ActionState<Action>>) {
    let Ok(actions) = actions.single(world).cloned() else { return };
    if world.resource::<GameSource>().problems.has_errors() || world.contains_resource::<Title>() {
        return;
    }
    redraw_if(world, !actions.get_pressed().is_empty() || world.resource::<Scroll>().is_moving());
    let start = Instant::now();
    respond_to_pointer(world, &actions);
    if !world.resource::<Panels>().have_keyboard {
        show(&actions, world, keys::respond);
    } else {
        show(&actions, world, keys::save_while_typing);
    }
    world.resource_mut::<Timings>().add(Part::Input, start);
}

#[derive(Resource, Default)]
struct Pressing(Option<Press>);

/// A press that began on the map. One that began on a panel is never recorded.
#[derive(Clone, Copy)]
struct Press {
    last: Pos2,
    is_drag: bool,
}

/// How far the pointer may wander in a click.
const SLACK: f32 = 6.0;

fn respond_to_pointer(world: &mut World, actions: &ActionState<Action>) {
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
    drag(&mut cx.display.camera, pressing, at);
    cx.world.resource::<Scroll>().steer(&mut cx.display.camera, at);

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

fn drag(camera: &mut MapCamera, Pressing(press): &mut Pressing, at: Pos2) {
    let drag = press.filter(|it| it.is_drag || it.last.distance(at) > SLACK);
    if let Some(Press { last, .. }) = drag {
        camera.pan(at - last);
        *press = Some(Press { last: at, is_drag: true });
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
