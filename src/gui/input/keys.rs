//! What the keys do.

use bevy::prelude::{ButtonInput, KeyCode, Real, Time, World, default};
use bevy_egui::egui::Vec2;
use leafwing_input_manager::prelude::ActionState;

use super::Action;
use crate::{
    gui::{Table, files::Errand, lens::Lens, panels::answer_first, walk::WalkPlan},
    rules::hex::Hex,
    sim::command::Command,
};

const PAN_POINTS_A_SECOND: f32 = 700.0;

pub(super) fn respond(world: &World, table: &mut Table, actions: &ActionState<Action>) {
    let seconds = world.resource::<Time<Real>>().delta_secs().clamp(0.005, 0.1);
    for action in actions.get_pressed() {
        if let Action::Pan(degrees) = action {
            lens(table).pan(-heading(degrees) * PAN_POINTS_A_SECOND * seconds);
        }
    }
    // Letting go of Ctrl before S would otherwise count as a press of S.
    if world.resource::<ButtonInput<KeyCode>>().get_just_pressed().len() == 0 {
        return;
    }
    for action in actions.get_just_pressed() {
        match action {
            Action::ZoomIn => zoom(lens(table), 1.3),
            Action::ZoomOut => zoom(lens(table), 1.0 / 1.3),
            Action::Fit => lens(table).refit(),
            Action::Step(degrees) => step(world, table, heading(degrees)),
            Action::NextToken => select_next(world, table),
            Action::Dismiss if table.pictures.lining.is_some() => table.pictures.lining = None,
            Action::Dismiss if table.pictures.edition.is_some() => table.pictures.edition = None,
            Action::Dismiss if table.menu.is_some() => table.menu = None,
            Action::Dismiss if table.editor.is_on && table.implement() != default() => {
                table.editor.implement = default()
            }
            Action::Dismiss if !table.tools.is_empty() => table.tools.clear(),
            Action::Dismiss => table.select(world, None),
            Action::NextView => cycle_view(world, table, 1),
            Action::PreviousView => cycle_view(world, table, -1),
            Action::WidestView => table.view_as(world, table.seat.clone()),
            Action::Outline => table.outlines_sight ^= table.is_gm(),
            Action::Edit => table.toggle_editing(world),
            Action::HexNumbers => table.preferences.hex_numbers ^= true,
            Action::HidePanels => table.hides_panels ^= true,
            Action::PlayersScreen => table.toggle_screen(),
            Action::Timings => table.timings.toggle(),
            Action::Settings => table.settings = Some(Default::default()),
            Action::Open(tool) => table.toggle(tool),
            Action::Play | Action::StepTurn | Action::Skip if table.editor.is_on => {}
            Action::Play => table.play_or_pause(),
            Action::StepTurn => table.step_turn(),
            Action::Skip => table.skip(world),
            Action::Answer(number) => answer_first(world, table, number),
            Action::Save => table.send(Errand::Save),
            Action::SaveAs => table.send(Errand::SaveAs),
            Action::QuickSave => table.send(Errand::QuickSave),
            Action::Browse => table.send(Errand::Browse),
            Action::Undo => table.issue(Command::new("undo")),
            Action::Redo => table.issue(Command::new("redo")),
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

/// Of the window that has the keyboard.
fn lens(table: &mut Table) -> &mut Lens {
    match &mut table.screen {
        Some(screen) if screen.has_keyboard => &mut screen.table.lens,
        _ => &mut table.lens,
    }
}

fn zoom(lens: &mut Lens, factor: f32) {
    lens.zoom(factor, lens.frame.center());
}

fn heading(degrees: u16) -> Vec2 {
    Vec2::angled((f32::from(degrees) - 90.0).to_radians())
}

fn step(world: &World, table: &mut Table, heading: Vec2) {
    let Some(walker) = table.actor(world) else {
        return table.tell("Select one of your tokens first");
    };
    let alignment = |step: &Hex| table.lens.layout.centre(*step).dot(heading);
    let best =
        Hex::NEIGHBORS_COORDS.into_iter().max_by(|a, b| alignment(a).total_cmp(&alignment(b)));
    let goal = walker.position().hex + best.unwrap_or_default();
    if table.view.grid.contains(goal) && table.order_at(world, goal) {
        table.lens.reveal(goal);
    } else if let Some(plan) = WalkPlan::new(world, table, goal) {
        plan.issue(world, table);
        table.lens.reveal(goal);
    }
}

fn select_next(world: &World, table: &mut Table) {
    let own: Vec<_> = table
        .view
        .seen()
        .filter(|(_, token)| token.is_own)
        .map(|(token, it)| (it.id, token.hex))
        .collect();
    if let Some((id, hex)) = own.iter().find(|(id, _)| Some(*id) > table.selected()).or(own.first())
    {
        table.select(world, Some(*id));
        table.lens.reveal(*hex);
    }
}

fn cycle_view(world: &World, table: &mut Table, by: isize) {
    let choices = table.seat.choices(world);
    let at = choices.iter().position(|choice| choice == table.viewer()).unwrap_or(0);
    let next = (at as isize + by).rem_euclid(choices.len() as isize);
    table.view_as(world, choices[next as usize].clone());
}
