//! `hexwatch play` and `hexwatch render`

use super::prelude::*;
use crate::format::picture;
use crate::gui;
use crate::launch::{Framing, Opening, Shot, fresh_seed};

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
    /// Replace the output even if Hexwatch did not draw it
    #[arg(long)]
    force: bool,
    /// The picture's width in pixels [default: 1280, or with --print what suits the map]
    #[arg(long, value_parser = clap::value_parser!(u32).range(64..=8192))]
    width: Option<u32>,
    /// The picture's height in pixels
    #[arg(long, default_value_t = 720, value_parser = clap::value_parser!(u32).range(64..=8192))]
    height: u32,
    /// Draw the window's panels too
    #[arg(long)]
    panels: bool,
    /// Draw the whole map for print: large, on white, with a title and a scale
    #[arg(long, conflicts_with_all = ["panels", "height"])]
    print: bool,
    /// Leave the tokens and the party's trail off the print
    #[arg(long, requires = "print")]
    no_tokens: bool,
    /// Number the hexes, as 0412
    #[arg(long)]
    numbers: bool,
    /// The map to print [default: the one that the viewer's first token is on]
    #[arg(long, value_name = "ID", requires = "print")]
    map: Option<String>,
}

fn check_viewer(scene: &Scene, name: Option<&str>) -> Result<(), Failure> {
    name.map_or(Ok(()), |name| viewer(&Game::new(scene, 0), Some(name)).map(drop))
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
    Ok(gui::play(Opening { file: args.file, scene, seat: args.viewer, seed, echo: args.echo })?)
}

pub(super) fn render(args: RenderArgs) -> Result<(), Failure> {
    if !args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        let output = args.output.display();
        return Err(Failure::Usage(format!("{output}: the picture's name must end in .png")));
    }
    let scene = open_scene(&args.file)?;
    check_apart(&args.output, scene.parts().iter().chain([&args.file]))?;
    if !args.force && disk::is_taken(&args.output) && !picture::is_in(&args.output) {
        let why = "is not marked as a picture that Hexwatch drew; --force replaces it";
        return Err(Failure::Failed(format!("{} {why}", args.output.display())));
    }
    check_viewer(&scene, args.viewer.as_deref())?;
    let (file, seat) = (Some(args.file), args.viewer);
    let opening = Opening { file, scene: Ok(scene), seat, seed: 0, echo: false };
    let framing = if args.print {
        Framing::Print { width: args.width, has_tokens: !args.no_tokens }
    } else {
        Framing::Window { size: (args.width.unwrap_or(1280), args.height), panels: args.panels }
    };
    let shot = Shot { output: args.output, map: args.map, has_numbers: args.numbers, framing };
    terminal::during("Drawing", |_| gui::render(opening, shot)).map_err(Failure::Failed)
}
