//! Dropping a saves without closing it is what a crash does.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::Instant;

use tempfile::TempDir;

use super::SaveManager;
use super::autosave::{self, INTERVAL, MAX_AUTOSAVES, MAX_SITTINGS};
use super::storage::DataFolder;
use crate::format::Scene;
use crate::game::{Campaign, Game, Gesture, History, Viewer, parse, perform};
use crate::sim::command::Command;

const YARD: &str = r#"(name: "The Yard!", maps: [(id: "yard", rows: ["........"])],
    tokens: [(name: "Scout", at: (0, 0), img: "scout.png", stats: {"hp": 500})])"#;

struct Player {
    game: Game,
    saves: SaveManager,
    now: Instant,
}

impl Player {
    fn new(data: &Path, seed: u64) -> Self {
        fs::write(data.join("yard.ron"), YARD).unwrap();
        fs::write(data.join("scout.png"), "a picture").unwrap();
        let game = Game::new(&Scene::open(data.join("yard.ron")).unwrap(), seed);
        Self { game, saves: SaveManager::new(Some(DataFolder::at(data))), now: Instant::now() }
    }

    fn play(&mut self, lines: &str) -> String {
        for line in lines.lines() {
            self.game.run(line).unwrap();
            self.saves.keep(self.game.app_mut().world_mut(), self.now).unwrap();
        }
        self.game.digest()
    }

    fn close(mut self) {
        self.saves.close(self.game.app_mut().world_mut()).unwrap();
    }
}

fn digest_of(path: &Path) -> String {
    Game::new(&Scene::open(path).unwrap(), 0).digest()
}

fn recovered(data: &TempDir) -> Option<String> {
    DataFolder::at(data.path()).recover().map(|game| digest_of(&game.path))
}

fn only_sitting(data: &TempDir) -> std::path::PathBuf {
    let [sitting] = autosave::sittings(&data.path().join("autosaves")).try_into().unwrap();
    sitting
}

#[test]
fn a_crash_loses_no_command_and_is_reported_once() {
    for script in [
        "hurt Scout 1",
        "hurt Scout 1\nplace Scout 3,0\ntick 5",
        "hurt Scout 1\ntick 5\nundo\nundo",
        "hurt Scout 1\ntick 5\nundo\nplace Scout 2,0\nundo\nredo\ntick 1",
    ] {
        let data = TempDir::new().unwrap();
        let digest = Player::new(data.path(), 1).play(script);
        assert_eq!(recovered(&data), Some(digest), "{script}");
        assert_eq!(recovered(&data), None);
    }
}

#[test]
fn a_command_that_was_half_written_is_the_only_one_lost() {
    let data = TempDir::new().unwrap();
    let digest = Player::new(data.path(), 1).play("tick 1\ntick 2");
    let commands = only_sitting(&data).join("commands.txt");
    write!(fs::File::options().append(true).open(commands).unwrap(), "hurt Scout 1").unwrap();
    assert_eq!(recovered(&data), Some(digest));
}

#[test]
fn a_game_that_was_closed_or_is_still_running_is_not_a_crash() {
    let data = TempDir::new().unwrap();
    let (mut first, mut second) = (Player::new(data.path(), 1), Player::new(data.path(), 1));
    let digests = [first.play("tick 1\ntick 2"), second.play("hurt Scout 1\ntick 9")];
    assert_eq!(recovered(&data), None);
    first.close();
    second.close();
    assert_eq!(recovered(&data), None);
    let kept: Vec<_> =
        DataFolder::at(data.path()).autosaves().iter().map(|game| digest_of(&game.path)).collect();
    assert!(kept.len() == 2 && digests.iter().all(|digest| kept.contains(digest)));
}

#[test]
fn autosaves_rotate_and_share_their_pictures() {
    let data = TempDir::new().unwrap();
    let mut player = Player::new(data.path(), 1);
    for _ in 0..MAX_AUTOSAVES + 3 {
        player.play("tick 1\ntick 1\nundo");
        player.now += INTERVAL;
    }
    let sitting = only_sitting(&data);
    let numbers: Vec<_> = autosave::files_in(&sitting).iter().map(|(number, _)| *number).collect();
    assert_eq!(numbers, [8, 7, 6, 5, 4]);
    assert_eq!(fs::read_dir(sitting.join("pictures")).unwrap().count(), 1);
    fs::remove_file(data.path().join("scout.png")).unwrap();
    let autosave = Scene::open(sitting.join("autosave-8.ron")).unwrap();
    assert_eq!(*autosave.folder.picture("scout.png").unwrap(), *b"a picture");
}

#[test]
fn only_the_latest_sittings_are_kept() {
    let data = TempDir::new().unwrap();
    for _ in 0..MAX_SITTINGS + 2 {
        let mut player = Player::new(data.path(), 1);
        player.play("tick 1");
        player.close();
    }
    assert_eq!(DataFolder::at(data.path()).autosaves().len(), MAX_SITTINGS);
}

#[test]
fn a_game_knows_when_it_is_unsaved_and_which_files_are_its_own() {
    let data = TempDir::new().unwrap();
    let (mut player, other) = (Player::new(data.path(), 1), Player::new(data.path(), 2));
    let (file, data_folder) = (data.path().join("mine.ron"), DataFolder::at(data.path()));
    assert!(!SaveManager::is_unsaved(player.game.world()) && data_folder.latest().is_none());
    player.play("tick 1");
    assert!(SaveManager::is_unsaved(player.game.world()));
    player.saves.save(player.game.app_mut().world_mut(), &file).unwrap();
    assert!(!SaveManager::is_unsaved(player.game.world()));
    assert_eq!(crate::game::campaign::lost_by_saving(player.game.world(), &file), None);
    assert!(
        crate::game::campaign::lost_by_saving(other.game.world(), &file)
            .unwrap()
            .contains("The Yard!")
    );
    assert!(
        crate::game::campaign::lost_by_saving(player.game.world(), &data.path().join("yard.ron"))
            .is_some()
    );

    let digest = player.play("tick 1");
    player.saves.quick_save(player.game.app_mut().world_mut()).unwrap();
    player.play("tick 1");
    assert_eq!(data_folder.recent().len(), 2);
    assert_eq!(digest_of(&data_folder.latest().unwrap().path), digest);
    assert!(
        player.game.world().resource::<Campaign>().file.as_ref().unwrap().ends_with("mine.ron")
    );
}

#[test]
fn loading_another_game_ends_the_sitting_with_nothing_lost() {
    let data = TempDir::new().unwrap();
    let file = data.path().join("other.ron");
    Player::new(data.path(), 2).play(&Command::new("save").with(file.display()).to_string());
    let mut player = Player::new(data.path(), 1);
    let digest = player.play("tick 1\ntick 2");
    player.play(&Command::new("load").with(file.display()).to_string());
    drop(player);
    assert_eq!(recovered(&data), None);
    assert_eq!(digest_of(&autosave::files_in(&only_sitting(&data))[0].1), digest);
}

#[test]
fn a_gesture_is_one_step_until_another_command_comes_between() {
    let data = TempDir::new().unwrap();
    let mut game = Player::new(data.path(), 1).game;
    let start = game.snapshot();
    let [drag, next] = [1, 2].map(|key| Some(Gesture::of(key)));
    let lines = ["hurt Scout 1", "add Imp 1,0", "hurt Scout 2", "tick 1", "tick 2", "tick 3"];
    for (gesture, line) in [drag, drag, drag, None, drag, next].into_iter().zip(lines) {
        let (words, world) = (Command::parse(line).unwrap().unwrap(), game.app_mut().world_mut());
        let command = parse(world, &words, &Viewer::Gm).unwrap();
        perform(world, &command, &Viewer::Gm, gesture).unwrap();
    }
    let end = game.snapshot();
    let steps: Vec<_> = game.world().resource::<History>().done().map(|it| &*it.label).collect();
    assert_eq!(steps, ["hurt Scout 2 (and 2 before it)", "tick 1", "tick 2", "tick 3"]);
    game.run("undo 4").unwrap();
    assert!(game.snapshot() == start && game.view(&Viewer::Gm, Default::default()).log.is_empty());
    game.run("redo 4").unwrap();
    assert!(game.snapshot() == end);
    assert_eq!(game.world().resource::<History>().record().commands.len(), lines.len());
}

#[test]
fn a_large_game_is_autosaved_while_play_goes_on_and_catches_up() {
    let data = TempDir::new().unwrap();
    let mut player = Player::new(data.path(), 1);
    let digest = player.play("newmap plain 200 160 floor\nhurt Scout 1\nhurt Scout 2");
    while player.saves.is_writing() {
        std::thread::sleep(std::time::Duration::from_millis(5));
        player.saves.keep(player.game.app_mut().world_mut(), player.now).unwrap();
    }
    drop(player);
    let recovered = DataFolder::at(data.path()).recover().unwrap();
    assert_eq!(Game::new(&Scene::open(recovered.path).unwrap(), 0).digest(), digest);
}

#[test]
fn a_large_game_that_is_dropped_while_it_is_written_loses_no_command() {
    let data = TempDir::new().unwrap();
    let script = "newmap plain 200 160 floor\nhurt Scout 1\nhurt Scout 2\nundo\nhurt Scout 3";
    let digest = Player::new(data.path(), 1).play(script);
    assert_eq!(recovered(&data), Some(digest));
}

#[test]
fn a_game_with_the_name_of_a_device_gets_another_for_its_file() {
    let data = TempDir::new().unwrap();
    let mut player = Player::new(data.path(), 1);
    let stems = ["Con.", "COM1", "Act 1: Who?*", "..."].map(|name| {
        player.game.app_mut().world_mut().resource_mut::<Campaign>().name = name.into();
        SaveManager::file_stem(player.game.world())
    });
    assert_eq!(stems, ["con-game", "com1-game", "act-1-who", "game"]);
}
