//! `hexwatch play` and `hexwatch render`

use std::path::PathBuf;

use super::{Failure, complain, open_scene, progress};
use crate::{
    format::Scene,
    game::{Game, Viewer},
    gui,
    launch::{Opening, Shot, fresh_seed},
};

#[derive(clap::Args, Default)]
pub(super) struct PlayArgs {
    /// A scene or a save, or the name of a built-in scene [default: the title screen]
    file: Option<PathBuf>,
    /// Play as this token or player, with none of the GM's tools
    #[arg(long = "as", value_name = "NAME")]
    viewer: Option<String>,
    /// Seeds the dice [default: a new seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print each command and change of view as a line on standard output
    #[arg(long)]
    echo: bool,
}

#[derive(clap::Args)]
pub(super) struct RenderArgs {
    /// A scene or a save, or the name of a built-in scene
    file: PathBuf,
    /// Show only what this token or player knows
    #[arg(long = "as", value_name = "NAME")]
    viewer: Option<String>,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// The picture's width in pixels
    #[arg(long, default_value_t = 1280, value_parser = clap::value_parser!(u32).range(64..=8192))]
    width: u32,
    /// The picture's height in pixels
    #[arg(long, default_value_t = 720, value_parser = clap::value_parser!(u32).range(64..=8192))]
    height: u32,
    /// Draw the window's panels too
    #[arg(long)]
    panels: bool,
}

fn check_viewer(scene: &Scene, name: Option<&str>) -> Result<(), Failure> {
    name.map_or(Ok(()), |name| {
        Viewer::named(Game::new(scene, 0).world(), name).map(drop).map_err(Failure::Failed)
    })
}

pub(super) fn play(args: PlayArgs) -> Result<(), Failure> {
    let scene = args.file.as_ref().map_or_else(|| Ok(Scene::demo()), Scene::open);
    // A faulty scene still gets a window, which shows the problems and offers to try again.
    match &scene {
        Ok(scene) => {
            scene.warnings().iter().for_each(complain);
            check_viewer(scene, args.viewer.as_deref())?;
        }
        Err(problems) => complain(problems),
    }
    let seed = args.seed.unwrap_or_else(fresh_seed);
    gui::play(Opening { file: args.file, scene, seat: args.viewer, seed, echo: args.echo })
        .map_err(Failure::Failed)
}

pub(super) fn render(args: RenderArgs) -> Result<(), Failure> {
    if !args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(Failure::Usage(format!(
            "{}: the picture's name must end in .png",
            args.output.display()
        )));
    }
    let scene = open_scene(&args.file)?;
    check_viewer(&scene, args.viewer.as_deref())?;
    let opening = Opening {
        file: Some(args.file),
        scene: Ok(scene),
        seat: args.viewer,
        seed: 0,
        echo: false,
    };
    let shot = Shot { output: args.output, size: (args.width, args.height), panels: args.panels };
    progress::during("Drawing", |_| gui::render(opening, shot)).map_err(Failure::Failed)
}
