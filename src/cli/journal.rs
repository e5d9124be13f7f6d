//! `hexwatch journal`

use std::path::PathBuf;

use super::{Failure, open_scene, output::is_same_file, progress, start, viewer};
use crate::game::journal;

#[derive(clap::Args)]
pub(super) struct JournalArgs {
    /// The saved game
    file: PathBuf,
    /// Write only what this token or player knows [default: whoever saved the game]
    #[arg(long = "as", value_name = "NAME")]
    viewer: Option<String>,
    /// The file to write: Markdown, or a page with the map
    #[arg(short, long, value_name = "OUT.md|OUT.html")]
    output: PathBuf,
}

pub(super) fn run(args: &JournalArgs) -> Result<(), Failure> {
    journal::Format::of(&args.output).map_err(Failure::Usage)?;
    if is_same_file(&args.file, &args.output) {
        let output = args.output.display();
        return Err(Failure::Usage(format!("{output}: the journal would replace its own game")));
    }
    let game = start(&open_scene(&args.file)?, 0);
    let viewer = viewer(&game, args.viewer.as_deref())?;
    progress::during("Writing", |_| journal::export(game.world(), &viewer, &args.output))
        .map_err(Failure::Failed)
}
