//! What the keys do, and binding those that the user chooses in the settings.

use bevy::prelude::{ButtonInput, KeyCode, Real, Time, default, *};
use bevy_egui::egui::Vec2;
use leafwing_input_manager::prelude::{ActionState, InputMap};

use crate::game::history::{Redo, Undo};
use crate::gui::context::UiContext;
use crate::gui::editor::Editor;
use crate::gui::files::FileAction;
use crate::gui::keys::{Action, COMMAND_KEYS, Input, Keys, input_map};
use crate::gui::map::MapCamera;
use crate::gui::panels::answer_first;
use crate::gui::panels::dialogs::settings::SettingsDialog;
use crate::gui::panels::layout::Panels;
use crate::gui::pictures::alignment::Alignment;
use crate::gui::pictures::print::PrintOptions;
use crate::gui::play::walk::WalkPlan;
use crate::gui::players_screen::{PlayersScreen, toggle_players_screen};
use crate::gui::preferences::Preferences;
use crate::gui::redraw::Redraw;
use crate::gui::timings::Timings;
use crate::rules::prelude::*;

const PAN_POINTS_A_SECOND: f32 = 700.0;

pub(super) fn respond(actions: &ActionState<Action>, cx: &mut UiContext, editor: &mut Editor) {
    let seconds = cx.world.resource::<Time<Real>>().delta_secs().clamp(0.005, 0.1);
    for action in actions.get_pressed() {
        if let Action::Pan(degrees) = action {
            steer(cx, move |camera| camera.pan(-heading(degrees) * PAN_POINTS_A_SECOND * seconds));
        }
    }
    // Letting go of Ctrl before S would otherwise count as a press of S.
    let buttons = cx.world.resource::<ButtonInput<KeyCode>>();
    if buttons.get_just_pressed().len() == 0 {
        return;
    }
    let is_chord = buttons.any_pressed(COMMAND_KEYS);
    for action in actions.get_just_pressed() {
        match action {
            Action::ZoomIn => steer(cx, |camera| camera.zoom(1.3, camera.frame.center())),
            Action::ZoomOut => steer(cx, |camera| camera.zoom(1.0 / 1.3, camera.frame.center())),
            // Ctrl+C or Cmd+W, out of habit, must not step a token.
            _ if is_chord && !cx.preferences().keys.has_chord(action) => {}
            Action::Fit => steer(cx, MapCamera::refit),
            // There a step is an order, which takes the clock.
            Action::Step(_) if editor.is_on && cx.display.view.is_timed => {}
            Action::Step(degrees) => step(cx, heading(degrees)),
            Action::NextToken => select_next(cx),
            Action::Dismiss => dismiss(cx, editor),
            Action::NextView => cycle_view(cx, 1),
            Action::PreviousView => cycle_view(cx, -1),
            Action::WidestView => cx.view_as(cx.session.seat().clone()),
            Action::Outline => cx.tools.outlines_sight ^= cx.is_gm(),
            Action::Edit => editor.toggle(cx),
            Action::HexNumbers => cx.edit(|it: &mut Preferences| it.hex_numbers ^= true),
            Action::HidePanels => cx.edit(|it: &mut Panels| it.are_hidden ^= true),
            Action::PlayersScreen => toggle_players_screen(cx),
            Action::Timings => cx.edit(Timings::toggle),
            Action::Settings => cx.open(SettingsDialog::default()),
            Action::Open(tool) => cx.tools.toggle(tool, cx.session.seat()),
            Action::Play | Action::StepTurn | Action::Skip if editor.is_on => {}
            Action::Play => cx.session.play_or_pause(&cx.display.view),
            Action::StepTurn => cx.session.step(Turns::ONE),
            Action::Skip => cx.skip(),
            Action::Answer(number) => answer_first(cx, number),
            Action::Save => cx.request(FileAction::Save),
            Action::SaveAs => cx.request(FileAction::SaveAs),
            Action::QuickSave => cx.request(FileAction::QuickSave),
            Action::Browse => cx.request(FileAction::Browse),
            Action::Undo => cx.issue(Undo { steps: None }),
            Action::Redo => cx.issue(Redo { steps: None }),
            Action::Waypoint
            | Action::FullScreen
            | Action::Point
            | Action::Menu
            | Action::Drag
            | Action::Pan(_) => {}
        }
    }
}

pub(super) fn save_while_typing(actions: &ActionState<Action>, cx: &mut UiContext) {
    // The user may have bound it to a letter.
    let is_letter = |action| cx.preferences().keys.label(action).chars().count() == 1;
    let saves = [
        (Action::Save, FileAction::Save),
        (Action::SaveAs, FileAction::SaveAs),
        (Action::QuickSave, FileAction::QuickSave),
    ];
    let pressed = saves.into_iter().find(|(key, _)| actions.just_pressed(key) && !is_letter(*key));
    if let Some((_, save)) = pressed.filter(|_| cx.commit_typing()) {
        cx.request(save);
    }
}

/// Closes or puts down the foremost thing that is open or in hand.
fn dismiss(cx: &mut UiContext, editor: &mut Editor) {
    if cx.world.contains_resource::<Alignment>() {
        cx.close::<Alignment>();
    } else if cx.world.contains_resource::<PrintOptions>() {
        cx.close::<PrintOptions>();
    } else if cx.selection.menu.is_some() {
        cx.selection.menu = None;
    } else if editor.is_on && editor.tool(cx) != default() {
        editor.tool = default();
    } else if !cx.tools.open.is_empty() {
        cx.tools.open.clear();
    } else {
        cx.select(None);
    }
}

/// Moves the camera of the window that has the keyboard.
fn steer(cx: &mut UiContext, change: impl FnOnce(&mut MapCamera) + Send + 'static) {
    if cx.world.get_resource::<PlayersScreen>().is_some_and(|screen| screen.has_keyboard) {
        cx.edit(|screen: &mut PlayersScreen| change(&mut screen.display.camera));
    } else {
        change(&mut cx.display.camera);
    }
}

fn heading(degrees: u16) -> Vec2 {
    Vec2::angled((f32::from(degrees) - 90.0).to_radians())
}

fn step(cx: &mut UiContext, heading: Vec2) {
    let Some(walker) = cx.actor() else {
        return cx.warn("Select one of your tokens first");
    };
    let goal = walker.position().hex + cx.display.camera.layout.step_towards(heading);
    if cx.grid().contains(goal) && cx.order_at(goal) {
        cx.display.camera.reveal(goal);
    } else if let Some(plan) = WalkPlan::new(cx, goal) {
        plan.issue(cx);
        cx.display.camera.reveal(goal);
    }
}

fn select_next(cx: &mut UiContext) {
    let own = cx.display.view.seen().filter(|(_, token)| token.is_own);
    let own = Vec::from_iter(own.map(|(token, it)| (it.id, token.hex)));
    let next = own.iter().find(|(id, _)| Some(*id) > cx.selection.token);
    if let Some((id, hex)) = next.or(own.first()) {
        cx.select(Some(*id));
        cx.display.camera.reveal(*hex);
    }
}

fn cycle_view(cx: &mut UiContext, by: isize) {
    let choices = cx.session.seat().choices(cx.world);
    let at = choices.iter().position(|choice| choice == cx.viewer()).unwrap_or(0);
    let next = (at as isize + by).rem_euclid(choices.len() as isize);
    cx.view_as(choices[next as usize].clone());
}

/// Gives the next key to the action that is waiting for one in the settings.
pub(super) fn capture(
    buttons: Res<ButtonInput<KeyCode>>,
    mut settings: If<ResMut<SettingsDialog>>,
    (mut preferences, redraw): (ResMut<Preferences>, Res<Redraw>),
) {
    use KeyCode::*;
    const SHIFT: [KeyCode; 2] = [ShiftLeft, ShiftRight];

    let Some(action) = settings.rebinding else { return };
    // It is held during a click, so it may well be a modifier by itself.
    let is_held = action == Action::Waypoint;
    let is_modifier = |key: &KeyCode| SHIFT.contains(key) || COMMAND_KEYS.contains(key);
    let mut pressed = buttons.get_just_pressed().filter(|key| !matches!(key, Unidentified(_)));
    let Some(&key) = pressed.find(|it| is_held || !is_modifier(it)) else { return };
    let input = match (buttons.any_pressed(COMMAND_KEYS) && !is_held, buttons.any_pressed(SHIFT)) {
        (false, _) => Input::Key(key),
        (true, false) => Input::Chord(key),
        (true, true) => Input::ShiftChord(key),
    };
    if key != Escape || action == Action::Dismiss {
        preferences.keys.bind(action, input);
    }
    settings.rebinding = None;
    redraw.request_if(true);
}

pub(super) fn apply(
    preferences: Res<Preferences>,
    mut map: Single<&mut InputMap<Action>>,
    mut applied: Local<Keys>,
) {
    if *applied != preferences.keys {
        *applied = preferences.keys.clone();
        **map = input_map(applied.bindings());
    }
}
