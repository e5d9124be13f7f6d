//! Says in a sentence why a machine cannot open the window.

use std::panic::{self, AssertUnwindSafe};

use bevy::prelude::*;

/// Bevy panics when it finds no display or no adapter, and offers no way to ask beforehand.
pub(super) fn explain_failure(run: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if cause(panic.payload()).is_none() {
            usual(panic);
        }
    }));
    panic::catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| match cause(panic.as_ref()) {
        Some(cause) => Err(format!(
            "Hexwatch {cause}; the subcommands sight, check, run and montage work anyway."
        )),
        None => panic::resume_unwind(panic),
    })
}

fn cause(panic: &(dyn std::any::Any + Send)) -> Option<&'static str> {
    let message = panic
        .downcast_ref::<String>()
        .map(String::as_str)
        .or_else(|| panic.downcast_ref::<&str>().copied())?;
    let known = [
        ("event loop", "found no display to open a window on"),
        (
            "Unable to find a GPU",
            "found no graphics adapter (on Linux, install a Vulkan driver such as mesa-vulkan-drivers)",
        ),
        ("libxkbcommon", "needs the library libxkbcommon-x11 to open a window"),
    ];
    known.into_iter().find_map(|(sign, cause)| message.contains(sign).then_some(cause))
}
