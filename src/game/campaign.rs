//! Opening a scene or a save and saving the game, with the commands that do so.

mod loss;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use loss::is_last_snapshot;
pub(crate) use loss::{is_played, lost_by_saving, lost_by_writing};

use super::{History, SavedGame, history};
use crate::format::import::key::export;
use crate::format::save::{Past, PictureStore, Record, ShortDigest};
use crate::format::{Folder, Hint, Scene, SceneText, disk, save, text};
use crate::rules::names::Ident;
use crate::rules::viewer::{TvView, Viewer};
use crate::sim::command::syntax::Syntax;
use crate::sim::command::{Planned, Refusal, Warnings, commands, manage};
use crate::sim::dice::Dice;
use crate::sim::log::Log;
use crate::sim::maps::Maps;
use crate::sim::ruleset::add_registered;
use crate::sim::snapshot::State;
use crate::sim::travel::key::keyed_map;

/// Which game this is.
#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct Campaign {
    /// The digest that it began with.
    pub(crate) id: ShortDigest,
    pub(crate) name: String,
    pub(crate) folder: Folder,
    /// Those of its scene. A save has none.
    pub(crate) hints: Vec<Hint>,
    /// The token or player at the keyboard, so that going on with a save shows them no secret.
    pub(crate) seat: Option<String>,
    /// The file that it was last saved to or loaded from.
    pub(crate) file: Option<PathBuf>,
    /// The scene that it began as, or was last written as.
    pub(crate) origin: Option<SceneText>,
    /// The scenes that hold its start: the one it began as, and those written before any play.
    starts: Vec<SceneText>,
    /// Whether it was opened from a save.
    is_resumed: bool,
    /// Its digest when it was last saved, loaded or started.
    pub(crate) saved: Option<ShortDigest>,
}

pub(super) fn open(world: &mut World, scene: Scene, seed: u64) {
    world.insert_resource(History::default());
    open_as_step(world, scene, seed, None);
}

fn open_as_step(world: &mut World, scene: Scene, seed: u64, label: Option<String>) {
    let Scene { name, hints, folder, mut state, past, origin, .. } = scene;
    add_registered(world, &mut state.rules);
    let (starts, is_resumed) = (Vec::from_iter(origin.clone()), past.is_some());
    world.insert_resource(past.as_ref().map(|it| it.tv.clone()).unwrap_or_default());
    let (id, seat) = if let Some(Past { id, seat, log, record, .. }) = past {
        let log = Log { entries: log, ..default() };
        history::replace_game(world, (state, log), |_| record, label);
        (Some(id), seat)
    } else {
        state.dice = Dice::new(seed);
        let opening = state.clone();
        let record = |from| Record::starting(from, opening);
        history::replace_game(world, (state, Log::default()), record, label);
        (None, None)
    };
    let digest = world.resource::<History>().digest();
    let (id, saved) = (id.unwrap_or(digest), Some(digest));
    let campaign =
        Campaign { id, name, hints, folder, seat, file: None, origin, starts, is_resumed, saved };
    world.insert_resource(campaign);
}

/// A copy of the game as it is, with its past.
pub(crate) fn as_save(world: &mut World) -> Scene {
    let record = history::with(world, |_, history| history.record().clone());
    let Campaign { id, seat, .. } = world.resource::<Campaign>().clone();
    let log = world.resource::<Log>().entries.clone();
    let past = Some(Past { id, seat, tv: world.resource::<TvView>().clone(), log, record });
    Scene { past, ..as_scene(world) }
}

/// The scene that starts where the game stands.
pub(crate) fn as_scene(world: &World) -> Scene {
    let Campaign { name, hints, folder, origin, .. } = world.resource::<Campaign>().clone();
    Scene { origin, hints, ..Scene::of(name, State::of(world), folder) }
}

/// Writes the game as a scene, whatever is there, and keeps that as its backup. Returns a warning
/// if the scene is not the game's start.
pub(crate) fn write_scene(world: &mut World, path: &Path) -> Result<Option<String>, String> {
    let origin = as_scene(world).write_to(path)?;
    let is_all = !is_played(world);
    let digest = world.resource::<History>().digest();
    let mut campaign = world.resource_mut::<Campaign>();
    let replaced = campaign.starts.extract_if(.., |start| start.is_at(path)).count();
    if is_all || replaced > 0 {
        campaign.starts.push(origin.clone());
    }
    campaign.origin = Some(origin);
    campaign.saved = is_all.then_some(digest).or(campaign.saved);
    Ok((!is_all).then(|| format!("{} starts {}", path.display(), loss::present(world))))
}

/// Saves the game, whatever is there, and keeps that as its backup.
pub(crate) fn save(world: &mut World, path: &Path) -> Result<(), String> {
    let (id, is_forced) = (world.resource::<Campaign>().id, lost_by_saving(world, path).is_some());
    // The backup of another game's save goes the way of that save.
    let backup = disk::next_backup(path, |backup| {
        SavedGame::at(backup.to_owned()).is_some_and(|game| game.id == id || is_forced)
    });
    let text = save::write(as_save(world), PictureStore::Inside);
    text.and_then(|text| disk::replace(path, text.as_bytes(), Some(&backup))).map_err(|error| {
        let comfort = if path.is_file() { "; the file that was there is unchanged" } else { "" };
        format!("{} cannot be saved: {error}{comfort}", path.display())
    })?;
    let digest = world.resource::<History>().digest();
    let mut campaign = world.resource_mut::<Campaign>();
    (campaign.file, campaign.saved) = (Some(path.to_owned()), Some(digest));
    Ok(())
}

fn load(world: &mut World, path: &Path) -> Result<Warnings, Refusal> {
    let mut scene = Scene::open(path).map_err(|problems| Refusal::File(problems.to_string()))?;
    let Some(past) = &scene.past else {
        return Err(Refusal::File(format!("{} is a scene, not a save", path.display())));
    };
    let warnings: Vec<String> = scene.warnings.iter().map(ToString::to_string).collect();
    // Undo goes back across a load within one game, but never into another game.
    let Campaign { id, seat, origin, starts, folder, hints, .. } =
        world.resource::<Campaign>().clone();
    let is_same_game = past.id == id;
    if is_same_game {
        // Undo can bring back a picture that the save lacks, and `write` still keeps the comments.
        folder.take_in(&scene.folder);
        (scene.folder, scene.origin, scene.hints) = (folder, origin, hints);
    }
    open_as_step(world, scene, 0, is_same_game.then(|| format!("load {}", path.display())));
    let mut campaign = world.resource_mut::<Campaign>();
    (campaign.file, campaign.seat) = (Some(path.to_owned()), seat);
    if is_same_game {
        campaign.starts = starts;
    }
    Ok(Warnings { warnings })
}

commands! {
    /// Saves the game. It replaces only a save of this game unless forced, and the file that was
    /// there becomes FILE.bak.
    Save: Gm, "save FILE [--force]" => plan_save { file: String = file(), force: bool = flag(FORCE) }
    /// Writes a scene that starts where the game stands. Unless forced, it replaces only this
    /// game's own scene, and not its start after play. The file that was there becomes FILE.bak.
    WriteScene: Gm, "write FILE [--force]" => plan_write { file: String = file(), force: bool = flag(FORCE) }
        /// Writes a map's key as Markdown. Unless forced, it replaces only a key that was written so.
    WriteKey: Gm, "writekey [on MAP] FILE [--force]" => plan_write_key { map: Option<Ident> = on_map(), file: String = file(), force: bool = flag(FORCE) }
/// Renames the scene. The title is no part of the game, so this is not an undo step.
    SetTitle: Gm, "title TEXT" => plan_title { title: String = text() }
    /// Replaces the scene's hints with this list of them. Like the title, they are no part of the game.
    SetHints: Gm, "hints LIST" => plan_hints { hints: String = word("the list") }
    /// Goes on with a saved game, in place of this one.
    Load: Gm, "load FILE" => plan_load { file: String = file() }
}

const FORCE: &str = "--force";

fn file() -> Syntax<String> {
    Syntax::displayed(|words| match words.take("the file")? {
        "" => Err(words.malformed("the file is missing")),
        FORCE => Err(words.malformed("the file must come first")),
        path => Ok(path.into()),
    })
}

fn check_nothing_is(lost: Option<String>, file: &str) -> Result<(), Refusal> {
    let why =
        |lost| format!("{file} holds {lost}. Name another file, or add {FORCE} to replace it");
    lost.map_or(Ok(()), |lost| Err(Refusal::File(why(lost))))
}

fn plan_save(Save { file, force }: Save, _: &World, _: &Viewer) -> Planned {
    manage(move |world| {
        check_nothing_is((!force).then(|| lost_by_saving(world, file.as_ref())).flatten(), &file)?;
        save(world, file.as_ref()).map_err(Refusal::File)
    })
}

fn plan_write(WriteScene { file, force }: WriteScene, _: &World, _: &Viewer) -> Planned {
    manage(move |world| {
        let (path, is_free) = (Path::new(&file), force || is_last_snapshot(world, file.as_ref()));
        check_nothing_is((!is_free).then(|| lost_by_writing(world, path)).flatten(), &file)?;
        Ok(Warnings { warnings: Vec::from_iter(write_scene(world, path).map_err(Refusal::File)?) })
    })
}

fn plan_write_key(WriteKey { map, file, force }: WriteKey, world: &World, _: &Viewer) -> Planned {
    let (id, _) = keyed_map(world, map)?;
    manage(move |world| {
        let path = Path::new(&file);
        let text = export::to_markdown(
            &world.resource::<Campaign>().name,
            world.resource::<Maps>().get(id),
        );
        let is_free = force
            || !disk::is_taken(path)
            || text::opening(path, 1 << 16).is_some_and(|it| export::is_export(&it));
        check_nothing_is(
            (!is_free).then(|| "something that is not an exported key".into()),
            &file,
        )?;
        // The GM may have gone on writing in the last one.
        disk::replace(path, text.as_bytes(), Some(&disk::next_backup(path, |_| true)))
            .map_err(|error| Refusal::File(format!("{file} cannot be written: {error}")))
    })
}

fn plan_title(SetTitle { title }: SetTitle, _: &World, _: &Viewer) -> Planned {
    manage(|world| {
        let mut campaign = world.resource_mut::<Campaign>();
        (campaign.name, campaign.saved) = (title, None);
        Ok(())
    })
}

fn plan_hints(SetHints { hints }: SetHints, _: &World, _: &Viewer) -> Planned {
    let hints = Hint::read_list(&hints)?;
    manage(|world| {
        let mut campaign = world.resource_mut::<Campaign>();
        (campaign.hints, campaign.saved) = (hints, None);
        Ok(())
    })
}

fn plan_load(Load { file }: Load, _: &World, _: &Viewer) -> Planned {
    manage(move |world| load(world, file.as_ref()))
}
