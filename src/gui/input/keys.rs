//! What the keys do.

use bevy::prelude::{ButtonInput, KeyCode, Real, Time, World, default};
use bevy_egui::egui::Vec2;
use leafwing_input_manager::prelude::ActionState;

use super::Action;
use crate::{
    gui::{WindowState, files::FileAction, map::MapCamera, panels::answer_first, play::WalkPlan},
    rules::hex::Hex,
    sim::command::Command,
};

const PAN_POINTS_A_SECOND: f32 = 700.0;

pub(super) fn respond(world: &World, state: &mut WindowState, actions: &ActionState<Action>) {
    let seconds = world.resource::<Time<Real>>().delta_secs().clamp(0.005, 0.1);
    for action in actions.get_pressed() {
        if let Action::Pan(degrees) = action {
            camera(state).pan(-heading(degrees) * PAN_POINTS_A_SECOND * seconds);
        }
    }
    // Letting go of Ctrl before S would otherwise count as a press of S.
    if world.resource::<ButtonInput<KeyCode>>().get_just_pressed().len() == 0 {
        return;
    }
    for action in actions.get_just_pressed() {
        match action {
            Action::ZoomIn => zoom(camera(state), 1.3),
            Action::ZoomOut => zoom(camera(state), 1.0 / 1.3),
            Action::Fit => camera(state).refit(),
            // There a step is an order, which takes the clock.
            Action::Step(_) if state.editor.is_on && state.display.view.is_timed => {}
            Action::Step(degrees) => step(world, state, heading(degrees)),
            Action::NextToken => select_next(world, state),
            Action::Dismiss => dismiss(world, state),
            Action::NextView => cycle_view(world, state, 1),
            Action::PreviousView => cycle_view(world, state, -1),
            Action::WidestView => state.view_as(world, state.seat.clone()),
            Action::Outline => state.tools.outlines_sight ^= state.is_gm(),
            Action::Edit => state.toggle_editing(world),
            Action::HexNumbers => state.preferences.hex_numbers ^= true,
            Action::HidePanels => state.panels.are_hidden ^= true,
            Action::PlayersScreen => state.toggle_players_screen(),
            Action::Timings => state.timings.toggle(),
            Action::Settings => state.dialogs.settings = Some(Default::default()),
            Action::Open(tool) => state.toggle(tool),
            Action::Play | Action::StepTurn | Action::Skip if state.editor.is_on => {}
            Action::Play => state.play_or_pause(),
            Action::StepTurn => state.step_turn(),
            Action::Skip => state.skip(world),
            Action::Answer(number) => answer_first(world, state, number),
            Action::Save => state.request(FileAction::Save),
            Action::SaveAs => state.request(FileAction::SaveAs),
            Action::QuickSave => state.request(FileAction::QuickSave),
            Action::Browse => state.request(FileAction::Browse),
            Action::Undo => state.issue(Command::new("undo")),
            Action::Redo => state.issue(Command::new("redo")),
            Action::Waypoint
            | Action::FullScreen
            | Action::Point
            | Action::Menu
            | Action::Drag
            | Action::Wheel
            | Action::Pan(_) => {}
        }
    }
}

/// Closes or puts down the foremost thing that is open or in hand.
fn dismiss(world: &World, state: &mut WindowState) {
    if state.dialogs.alignment.is_some() {
        state.dialogs.alignment = None;
    } else if state.dialogs.export.is_some() {
        state.dialogs.export = None;
    } else if state.pointer.menu.is_some() {
        state.pointer.menu = None;
    } else if state.editor.is_on && state.edit_tool() != default() {
        state.editor.tool = default();
    } else if !state.tools.open.is_empty() {
        state.tools.open.clear();
    } else {
        state.select(world, None);
    }
}

/// Of the window that has the keyboard.
fn camera(state: &mut WindowState) -> &mut MapCamera {
    match &mut state.players_screen {
        Some(screen) if screen.has_keyboard => &mut screen.display.camera,
        _ => &mut state.display.camera,
    }
}

fn zoom(camera: &mut MapCamera, factor: f32) {
    camera.zoom(factor, camera.frame.center());
}

fn heading(degrees: u16) -> Vec2 {
    Vec2::angled((f32::from(degrees) - 90.0).to_radians())
}

fn step(world: &World, state: &mut WindowState, heading: Vec2) {
    let Some(walker) = state.actor(world) else {
        return state.warn("Select one of your tokens first");
    };
    let alignment = |step: &Hex| state.display.camera.layout.centre(*step).dot(heading);
    let best =
        Hex::NEIGHBORS_COORDS.into_iter().max_by(|a, b| alignment(a).total_cmp(&alignment(b)));
    let goal = walker.position().hex + best.unwrap_or_default();
    if state.grid().contains(goal) && state.order_at(world, goal) {
        state.display.camera.reveal(goal);
    } else if let Some(plan) = WalkPlan::new(world, state, goal) {
        plan.issue(world, state);
        state.display.camera.reveal(goal);
    }
}

fn select_next(world: &World, state: &mut WindowState) {
    let own: Vec<_> = state
        .display
        .view
        .seen()
        .filter(|(_, token)| token.is_own)
        .map(|(token, it)| (it.id, token.hex))
        .collect();
    if let Some((id, hex)) = own.iter().find(|(id, _)| Some(*id) > state.selected).or(own.first()) {
        state.select(world, Some(*id));
        state.display.camera.reveal(*hex);
    }
}

fn cycle_view(world: &World, state: &mut WindowState, by: isize) {
    let choices = state.seat.choices(world);
    let at = choices.iter().position(|choice| choice == state.viewer()).unwrap_or(0);
    let next = (at as isize + by).rem_euclid(choices.len() as isize);
    state.view_as(world, choices[next as usize].clone());
}
