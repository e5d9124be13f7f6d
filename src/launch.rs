//! What the command line asks of the window.

use std::any::Any;
use std::path::PathBuf;

use crate::format::{Problems, Scene};

/// The game that the window opens on.
#[derive(Clone)]
pub(crate) struct Opening {
    pub(crate) file: Option<PathBuf>,
    pub(crate) scene: Result<Scene, Problems>,
    /// The token or player at the keyboard; the GM if none.
    pub(crate) seat: Option<String>,
    pub(crate) seed: u64,
    pub(crate) echo: bool,
}

/// A picture to draw with no window.
pub(crate) struct Shot {
    pub(crate) output: PathBuf,
    /// The map's id, if not the viewer's own map.
    pub(crate) map: Option<String>,
    pub(crate) has_numbers: bool,
    pub(crate) framing: Framing,
}

/// Sizes are in pixels.
#[derive(Clone, Copy)]
pub(crate) enum Framing {
    /// As the window shows it.
    Window { size: (u32, u32), panels: bool },
    /// The whole map on white paper, with a title and a scale.
    Print { width: Option<u32>, has_tokens: bool },
}

/// Short enough to be read out or written down.
pub(crate) fn fresh_seed() -> u64 {
    rand::random_range(100_000..1_000_000)
}

/// What a panic said.
pub(crate) fn message_of(panic: &(dyn Any + Send)) -> Option<&str> {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned.or_else(|| panic.downcast_ref::<&str>().copied())
}
