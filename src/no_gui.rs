//! Stands in for the window in a build without the feature `gui`.

use crate::launch::{Opening, Shot};

const NO_GUI: &str = "this hexwatch was built without its window (the feature \"gui\"), \
    which only play and render need";

pub(crate) fn play(_: Opening) -> Result<(), String> {
    Err(NO_GUI.into())
}

pub(crate) fn render(_: Opening, _: Shot) -> Result<(), String> {
    Err(NO_GUI.into())
}
