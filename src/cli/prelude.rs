//! What most subcommands need. It includes the prelude of `rules`.

pub(super) use std::io::{self, Write};
pub(super) use std::path::{Path, PathBuf};

pub(super) use super::terminal::{self, Failure, check_apart, complain};
pub(super) use super::{open_scene, start, viewer};
pub(super) use crate::format::problem::counted;
pub(super) use crate::format::{Scene, disk, text};
pub(super) use crate::game::Game;
pub(super) use crate::rules::prelude::*;
