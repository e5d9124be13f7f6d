//! `hexwatch journal`

use super::prelude::*;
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
    /// Replace the output even if it is not an earlier journal
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &JournalArgs) -> Result<(), Failure> {
    journal::JournalFormat::of(&args.output).map_err(Failure::Usage)?;
    let scene = open_scene(&args.file)?;
    check_apart(&args.output, scene.parts().iter().chain([&args.file]))?;
    let game = start(&scene, 0);
    let viewer = viewer(&game, args.viewer.as_deref())?;
    let JournalArgs { output, force, .. } = args;
    Ok(terminal::during("Writing", |_| journal::export(game.world(), &viewer, output, *force))?)
}
