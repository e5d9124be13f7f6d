//! The command line: a file for each subcommand.

mod check;
#[cfg(all(feature = "gui", any(windows, target_os = "macos")))]
mod double_click;
mod forecast;
mod generate;
mod help;
mod import;
mod journal;
mod montage;
mod new;
mod prelude;
mod replay;
mod run;
#[cfg(feature = "serve")]
mod serve;
mod sight;
mod terminal;
mod window;

use std::process::ExitCode;

use clap::{FromArgMatches, Parser, Subcommand};
use prelude::*;

use crate::game::Campaign;

/// A wilderness hexcrawl in which every token has its own sight and fog.
///
/// With no subcommand, it opens the window on its title screen. Wherever a scene is asked for, the
/// name of a built-in one will do: expedition, sandbox, ruin or overland.
#[derive(Parser)]
#[command(name = "hexwatch", version)]
struct Cli {
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(Subcommand)]
enum Task {
    /// Write a small, commented campaign to start from
    New(new::NewArgs),
    /// Open the window on a scene or a save
    Play(window::PlayArgs),
    /// Serve a game to the players' phones, with no window
    #[cfg(feature = "serve")]
    Serve(serve::ServeArgs),
    /// Draw a scene into a PNG file, with no window
    Render(window::RenderArgs),
    /// Say who perceives whom, and why
    Sight(sight::SightArgs),
    /// Validate a scene, a save or a ruleset, and print every problem with its line
    Check(check::CheckArgs),
    /// Turn another tool's map, creatures or encounter tables into a scene or a ruleset
    Import(import::ImportArgs),
    /// Write a new scene from a seed
    Generate(generate::GenerateArgs),
    /// Play a script of commands, and print a line of JSON for each
    Run(run::RunArgs),
    /// Play a saved game's commands again, and name the first that turns out differently
    Replay(replay::ReplayArgs),
    /// Write a saved game's day-by-day account, as Markdown or as a page with the map
    Journal(journal::JournalArgs),
    /// Roll days of travel with no map, until the players must decide
    Montage(montage::MontageArgs),
    /// Say how long a route will take at each pace, and what it will cost
    Forecast(forecast::ForecastArgs),
    /// Print a script that completes these subcommands in a shell
    Completions(help::CompletionsArgs),
}

/// Runs the `hexwatch` program on the process's arguments.
pub fn main() -> ExitCode {
    let out = &mut io::stdout();
    let cli = Cli::from_arg_matches(&help::command().get_matches()).unwrap_or_else(|it| it.exit());
    #[cfg(all(feature = "gui", any(windows, target_os = "macos")))]
    if cli.task.is_none() {
        return double_click::play();
    }
    let outcome = match cli.task.unwrap_or_else(|| Task::Play(window::PlayArgs::default())) {
        Task::New(args) => new::run(&args, out),
        Task::Play(args) => window::play(args),
        #[cfg(feature = "serve")]
        Task::Serve(args) => serve::run(args, out),
        Task::Render(args) => window::render(args),
        Task::Sight(args) => sight::run(&args),
        Task::Check(args) => check::run(&args, out),
        Task::Import(args) => import::run(&args, out),
        Task::Generate(args) => generate::run(&args, out),
        Task::Run(args) => run::run(&args, out),
        Task::Forecast(args) => forecast::run(&args, out),
        Task::Journal(args) => journal::run(&args),
        Task::Replay(args) => replay::run(&args, out),
        Task::Montage(args) => montage::run(&args, out),
        Task::Completions(args) => help::completions(&args, out),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// Reads a scene, and passes its warnings on.
fn open_scene(path: &Path) -> Result<Scene, Failure> {
    let scene = terminal::during("Reading", |_| Scene::open(path))?;
    scene.warnings().iter().for_each(complain);
    Ok(scene)
}

fn start(scene: &Scene, seed: u64) -> Game {
    terminal::during("Working out sight", |_| Game::new(scene, seed))
}

/// The viewer that `--as` names, or else whoever saved the game, or else the GM.
fn viewer(game: &Game, name: Option<&str>) -> Result<Viewer, Failure> {
    let name = name.or(game.world().resource::<Campaign>().seat.as_deref());
    name.map_or(Ok(Viewer::Gm), |name| Viewer::named(game.world(), name).map_err(Failure::Failed))
}
