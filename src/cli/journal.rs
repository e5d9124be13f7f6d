//! `hexwatch journal`

use std::path::PathBuf;

use super::{Failure, open_scene, progress, start};
use crate::game::{Campaign, Viewer, journal};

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

pub(super) fn run(JournalArgs { file, viewer, output }: JournalArgs) -> Result<(), Failure> {
    journal::Format::of(&output).map_err(Failure::Usage)?;
    if output.canonicalize().is_ok_and(|output| file.canonicalize().is_ok_and(|it| it == output)) {
        let output = output.display();
        return Err(Failure::Usage(format!("{output}: the journal would replace its own game")));
    }
    let game = start(&open_scene(&file)?, 0);
    let world = game.world();
    let name = viewer.or_else(|| world.resource::<Campaign>().seat.clone());
    let viewer = name.map_or(Ok(Viewer::Gm), |name| Viewer::named(world, &name));
    let viewer = viewer.map_err(Failure::Failed)?;
    progress::during("Writing", |_| journal::export(world, &viewer, &output))
        .map_err(Failure::Failed)
}
