//! What writing the game to a file would lose. A command refuses in these words, and the window
//! asks in them, each after "FILE holds".

use std::path::Path;

use bevy::prelude::World;

use super::{Campaign, as_scene};
use crate::format::{Folder, Scene, disk, text};
use crate::game::pins::PinNote;
use crate::game::{History, SavedGame};
use crate::rules::names;
use crate::sim::activity::commands::Start;
use crate::sim::activity::items::{Hand, UseItem};
use crate::sim::command::{Command, Verb};
use crate::sim::conflict::commands::{Attack, Go};
use crate::sim::encounter::commands::{Enter, Leave, Meet};
use crate::sim::movement::{CloseDoor, Move, OpenDoor};
use crate::sim::prelude::*;
use crate::sim::tokens::commands::Hurt;
use crate::sim::travel::commands::{Camp, SetOut};

/// The commands that are play even if no time passes.
const PLAY: &[&Verb] = &[
    Move::VERB,
    Go::VERB,
    OpenDoor::VERB,
    CloseDoor::VERB,
    Attack::VERB,
    Hurt::VERB,
    UseItem::VERB,
    Hand::VERB,
    Start::VERB,
    SetOut::VERB,
    Camp::VERB,
    Enter::VERB,
    Leave::VERB,
    Meet::VERB,
    PinNote::VERB,
];

/// Whether there has been play, which only a save would keep.
pub(crate) fn is_played(world: &World) -> bool {
    let (campaign, record) = (world.resource::<Campaign>(), world.resource::<History>().record());
    // A record that has started over no longer says what came before it.
    let has_unknown_past = campaign.is_resumed && record.from != campaign.id;
    world.resource::<Clock>().now() > Turn(0)
        || has_unknown_past
        || record.commands.iter().any(|entry| is_play(&entry.command))
}

fn is_play(line: &str) -> bool {
    let Ok(Some(Command { verb, words })) = Command::parse(line) else { return false };
    // As in `as red move Scout 2,0`.
    let verb = words.get(1).filter(|_| names::matches(&verb, "as")).unwrap_or(&verb);
    PLAY.iter().any(|play| names::matches(play.name(), verb))
}

/// Where a scene that is written now would start.
pub(super) fn present(world: &World) -> String {
    format!(
        "where the game stands on day {}, with the positions, wounds and supplies that play has \
         left. Only a save keeps the fog, the log and the work under way",
        world.resource::<Clock>().day()
    )
}

/// What a save would replace, unless that is nothing or a save of this same game.
pub(crate) fn lost_by_saving(world: &World, path: &Path) -> Option<String> {
    let id = world.resource::<Campaign>().id;
    match SavedGame::at(path.to_owned()) {
        Some(game) if game.id == id => is_further_on(world, path).then(|| {
            format!("a game of this scene that has been played further, saved {}", game.age())
        }),
        Some(game) => Some(format!("another game, \"{}\", saved {}", game.name, game.age())),
        None if Scene::is_in(path) => Some("a scene, not a save of this game".into()),
        None => disk::is_taken(path).then(|| "something that is not a save of this game".into()),
    }
}

/// Starting a scene again with the same seed must not cost the campaign that was played from it.
fn is_further_on(world: &World, save: &Path) -> bool {
    let (campaign, now) = (world.resource::<Campaign>(), world.resource::<Clock>().now());
    !campaign.file.as_ref().is_some_and(|own| disk::is_same_file(own, save))
        && Scene::open(save).is_ok_and(|there| there.state.clock.now() > now)
}

/// What the game as a scene would replace, unless that is nothing, the very same text, or the
/// game's own scene with no play since.
pub(crate) fn lost_by_writing(world: &World, path: &Path) -> Option<String> {
    if !disk::is_taken(path) {
        return None;
    }
    if let Some(game) = SavedGame::at(path.to_owned()) {
        return Some(format!("a saved game, \"{}\", not a scene", game.name));
    }
    let Campaign { origin, starts, .. } = world.resource::<Campaign>();
    let there = text::read_file(path).ok();
    let held = match origin.iter().chain(starts).find(|own| own.is_at(path)) {
        Some(own) if there.as_deref() != Some(&own.text) => "changes that another program has made",
        Some(_) if is_played(world) => "this scene's start, which would be lost",
        Some(_) => return None,
        None if Scene::is_in(path) => "a scene that this game was not opened from",
        None => return Some("something that is not a scene".into()),
    };
    if there.is_some() && there == as_scene(world).to_text(&Folder::of(path)).ok() {
        return None;
    }
    let instead = is_played(world).then(|| format!(". The new one would start {}", present(world)));
    Some(format!("{held}{}", instead.unwrap_or_default()))
}

/// Whether a file is only what this game last wrote in the middle of play, and still as it was.
pub(super) fn is_last_snapshot(world: &World, path: &Path) -> bool {
    let Campaign { origin, starts, .. } = world.resource::<Campaign>();
    let is_as_written = |text: &str| text::read_file(path).is_ok_and(|there| there == text);
    origin.as_ref().is_some_and(|own| own.is_at(path) && is_as_written(&own.text))
        && !starts.iter().any(|start| start.is_at(path))
}
