//! `hexwatch replay`

use super::prelude::*;
use crate::format::save::{Record, RecordEntry, ShortDigest};
use crate::game::{Divergence, History, replay};

#[derive(clap::Args)]
pub(super) struct ReplayArgs {
    /// The save; with --script, the scene or save that the script starts from
    file: PathBuf,
    /// Print the save's commands as a script, each with its digest, and play nothing
    #[arg(long, conflicts_with = "script")]
    list: bool,
    /// Play these commands, as --list prints them
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Seeds the dice of a scene
    #[arg(long, value_name = "N", default_value_t = 0, requires = "script")]
    seed: u64,
}

pub(super) fn run(args: &ReplayArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let scene = open_scene(&args.file)?;
    let file = args.file.display();
    let (commands, digest) = match (&args.script, &scene.past) {
        (Some(script), _) => replay_script(&scene, args.seed, script)?,
        (None, Some(past)) if args.list => {
            let mut entries = past.record.commands.iter();
            return Ok(entries.try_for_each(|entry| writeln!(out, "{entry}"))?);
        }
        (None, Some(past)) => replay_save(&scene, &past.record)
            .map_err(|cause| Failure::in_file(&args.file, cause + excuse(&scene)))?,
        (None, None) => {
            let cause = "this is a scene, which has no commands; give a save, or add --script";
            return Err(Failure::in_file(&args.file, cause));
        }
    };
    let commands = counted(commands, "command leads", "commands lead");
    Ok(writeln!(out, "{file}: ok, {commands} to the digest {digest}")?)
}

/// Why a sound save may not replay.
fn excuse(save: &Scene) -> &'static str {
    if save.past.as_ref().is_some_and(|past| past.record.predates_these_rules()) {
        ". This game was recorded by an earlier release of Hexwatch. Some rules have been corrected \
         since, so the same commands now play out differently. The save is whole, and play can go on from it"
    } else {
        ""
    }
}

fn play(game: &mut Game, entries: &[RecordEntry]) -> Result<usize, Divergence> {
    terminal::during("Commands", |bar| {
        bar.set_length(entries.len() as u64);
        replay(game.app_mut().world_mut(), bar.wrap_iter(entries.iter()))
    })
}

fn digest_of(game: &Game) -> ShortDigest {
    game.world().resource::<History>().digest()
}

fn replay_save(save: &Scene, record: &Record) -> Result<(usize, ShortDigest), String> {
    let opening = Scene { state: record.opening.clone(), ..save.clone() };
    let mut game = start(&opening, 0);
    let commands = play(&mut game, &record.commands).map_err(|divergence| {
        let (command, count) = (&record.commands[divergence.at].command, record.commands.len());
        format!("command {} of {count}, `{command}`, {}", divergence.at + 1, divergence.cause)
    })?;
    let (reached, saved) = (digest_of(&game), save.state.digest().into());
    if reached != saved {
        return Err(format!("the commands lead to the digest {reached}, but the game has {saved}"));
    }
    Ok((commands, reached))
}

fn replay_script(scene: &Scene, seed: u64, path: &Path) -> Result<(usize, ShortDigest), Failure> {
    let script = path.display();
    let text = text::read_file(path).map_err(|error| Failure::unreadable(path, error))?;
    let entries: Vec<RecordEntry> = text.lines().map(|line| line.to_owned().into()).collect();
    let mut game = start(scene, seed);
    let commands = play(&mut game, &entries).map_err(|divergence| {
        let (line, command) = (divergence.at + 1, &entries[divergence.at].command);
        format!("{script}:{line}: error: `{command}` {}{}", divergence.cause, excuse(scene))
    })?;
    Ok((commands, digest_of(&game)))
}
