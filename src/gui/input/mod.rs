//! Turns actions into changes of the window's state and into commands.

mod keys;
mod pointer;
mod rebinding;

use std::{hash::Hash, time::Instant};

use bevy::{input::InputSystems, prelude::*};
use bevy_egui::EguiPostUpdateSet;
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};

use super::{
    context::show,
    keys::{Action, bindings, input_map},
    opening::GameSource,
    panels::layout::Panels,
    redraw::redraw_if,
    timings::{Part, Timings},
    title::Title,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Action>::default());
    app.world_mut().spawn((Name::new("Bindings"), input_map(bindings())));
    app.init_resource::<pointer::Pressing>();
    let systems = (respond, rebinding::capture, rebinding::apply);
    app.add_systems(PostUpdate, systems.chain().after(EguiPostUpdateSet::EndPass));
    app.add_systems(
        PreUpdate,
        ((hold_modifiers, hold_taps::<KeyCode>).chain(), hold_taps::<MouseButton>)
            .after(InputSystems)
            .before(InputManagerSystem::Unify),
    );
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
    held.extend(
        buttons
            .get_just_released()
            .filter(|button| buttons.just_pressed(**button) && !buttons.pressed(**button)),
    );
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
    redraw_if(world, !actions.get_pressed().is_empty() || actions.value(&Action::Wheel) != 0.0);
    let start = Instant::now();
    pointer::respond(world, &actions);
    if !world.resource::<Panels>().have_keyboard {
        show(&actions, world, keys::respond);
    }
    world.resource_mut::<Timings>().add(Part::Input, start);
}
