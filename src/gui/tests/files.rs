//! The Game menu, its keys and its questions.

use std::fs;
use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::vec2;
use egui_kittest::kittest::{AccessKitNode, Queryable};
use tempfile::TempDir;

use super::YARD;
use super::rig::Rig;
use crate::game::{Campaign, History};
use crate::gui::commands::issue_typed;
use crate::gui::files::{FileAction, use_data_folder};
use crate::gui::title::Title;
use crate::gui::tools::Tools;
use crate::session::{DataFolder, SaveManager, Session};

impl Rig {
    pub(super) fn keeping_games_in(mut self, data: &Path) -> Self {
        use_data_folder(self.world_mut(), Some(DataFolder::at(data)));
        self.frames(4);
        self
    }

    pub(super) fn run_file_action(&mut self, action: FileAction) {
        self.act(|cx| cx.request(action));
    }

    fn type_command(&mut self, line: &str) {
        self.act(|cx| issue_typed(cx, line));
    }

    pub(super) fn answer(&mut self, label: &str) {
        self.click(label);
        self.frames(4);
    }
}

#[test]
fn the_keys_undo_and_redo_and_do_not_also_step() {
    let mut rig = Rig::gm(YARD);
    rig.click_hex((1, 2));
    rig.run("place Scout 3,2");
    rig.chord(KeyCode::KeyZ);
    assert_eq!(rig.place_of("Scout"), (1, 2));
    rig.chord(KeyCode::KeyY);
    assert_eq!(rig.place_of("Scout"), (3, 2));
    assert!(rig.get::<Tools>().open.is_empty());
}

#[test]
fn a_click_in_the_history_goes_to_that_moment() {
    let mut rig = Rig::gm(YARD);
    for cell in ["2,2", "3,2", "4,2"] {
        rig.run(&format!("place Scout {cell}"));
    }
    for label in ["Game", "History", "Moved Scout 2,2"] {
        rig.answer(label);
    }
    assert_eq!(rig.place_of("Scout"), (2, 2));
}

#[test]
fn a_drag_of_a_number_is_one_step() {
    let mut rig = Rig::gm(YARD);
    rig.click_hex((1, 2));
    rig.answer("Stats");
    let is_hp = |node: &AccessKitNode| node.numeric_value() == Some(9.0);
    for steps in 1..=2 {
        rig.run("stat Scout hp 9");
        rig.harness.get_by(is_hp).scroll_to_me();
        rig.frames(4);
        let start = rig.harness.get_by(is_hp).rect().center();
        rig.point_at(start);
        rig.button(start, MouseButton::Left, true);
        (1..=4).for_each(|part| rig.point_at(start - vec2(10.0 * part as f32, 0.0)));
        rig.button(start - vec2(40.0, 0.0), MouseButton::Left, false);
        rig.frames(5);
        let history = rig.get::<History>();
        assert!(history.record().commands.len() > 2 * steps);
        assert_eq!(history.done().len(), 2 * steps);
    }
}

#[test]
fn unsaved_play_and_another_games_file_are_asked_about() {
    let data = TempDir::new().unwrap();
    let (mine, theirs) = (data.path().join("mine.ron"), data.path().join("theirs.ron"));
    Rig::gm(&YARD.replace("The yard", "Theirs").replace("Guard", "Sentry"))
        .run_file_action(FileAction::SaveTo(theirs.clone()));
    let before = fs::read(&theirs).unwrap();

    let mut rig = Rig::gm(YARD);
    rig.run_file_action(FileAction::SaveTo(theirs.clone()));
    rig.assert_shows("another game, \"Theirs\"");
    rig.answer("Cancel");
    assert_eq!(fs::read(&theirs).unwrap(), before);

    rig.run_file_action(FileAction::SaveTo(mine.clone()));
    rig.run("place Scout 3,2");
    rig.run_file_action(FileAction::Open(theirs.clone()));
    rig.assert_shows("Save first?");
    rig.answer("Save");
    assert_eq!(rig.get::<Campaign>().name, "Theirs");
    rig.run_file_action(FileAction::Open(mine));
    assert_eq!(rig.place_of("Scout"), (3, 2));
}

#[test]
fn a_damaged_save_leaves_the_game_and_offers_its_backup() {
    let data = TempDir::new().unwrap();
    let file = data.path().join("game.ron");
    let mut rig = Rig::gm(YARD);
    rig.run_file_action(FileAction::SaveTo(file.clone()));
    rig.run("place Scout 3,2");
    rig.chord(KeyCode::KeyS);
    fs::write(&file, &fs::read(&file).unwrap()[..900]).unwrap();
    rig.run_file_action(FileAction::Open(file));
    rig.assert_shows("cannot be opened");
    assert_eq!(rig.place_of("Scout"), (3, 2));
    rig.answer("Open the backup");
    assert_eq!(rig.place_of("Scout"), (1, 2));
    assert!(SaveManager::is_unsaved(rig.world()));
}

#[test]
fn the_next_start_offers_a_crashed_game_or_else_the_last_save() {
    let data = TempDir::new().unwrap();
    let mut crashing = Rig::gm(YARD).keeping_games_in(data.path());
    crashing.type_command("place Scout 2,2");
    crashing.type_command("place Scout 3,2");
    drop(crashing);

    let mut rig = Rig::gm(YARD).keeping_games_in(data.path());
    rig.answer("Continue it");
    assert_eq!(rig.place_of("Scout"), (3, 2));
    rig.type_command("place Scout 4,2");
    rig.press(KeyCode::F5);
    rig.run_file_action(FileAction::Quit);
    drop(rig);

    let mut rig = Rig::gm(YARD).keeping_games_in(data.path());
    rig.act(|cx| cx.open(Title::new(cx.session, 1)));
    rig.assert_shows("Continue  The yard");
    rig.answer("Continue");
    assert_eq!(rig.place_of("Scout"), (4, 2));
}

#[test]
fn a_player_cannot_undo_and_their_save_opens_in_their_seat() {
    let data = TempDir::new().unwrap();
    let file = data.path().join("solo.ron");
    let mut rig = Rig::seated(YARD, Some("red"));
    rig.type_command("move Scout 2,2");
    rig.chord(KeyCode::KeyZ);
    assert_eq!(rig.place_of("Scout"), (2, 2));
    rig.run_file_action(FileAction::SaveTo(file.clone()));

    let rig = Rig::on_file(file);
    assert!(!rig.get::<Session>().seat().is_gm());
    rig.assert_hides("Bandit");
}

#[test]
fn a_scene_is_listed_as_recent_and_open_starts_beside_it() {
    let (data, scenes) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let file = scenes.path().join("old-mill.ron");
    fs::write(&file, YARD.replace("The yard", "The mill")).unwrap();
    fs::write(scenes.path().join("neighbour.ron"), YARD).unwrap();
    drop(Rig::on_file(file).keeping_games_in(data.path()));

    let mut rig = Rig::gm(YARD).keeping_games_in(data.path());
    rig.run_file_action(FileAction::Browse);
    rig.assert_shows("neighbour.ron");
    for label in ["Cancel", "Game", "Recent", "old-mill"] {
        rig.answer(label);
    }
    assert_eq!(rig.get::<Campaign>().name, "The mill");
}

#[test]
fn a_name_typed_in_the_file_dialog_gets_its_ending_and_the_save_goes_on() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::gm(YARD).keeping_games_in(data.path());
    rig.run("place Scout 3,2");
    rig.run_file_action(FileAction::Start { scene: 0, seed: 1, seat: None });
    rig.answer("Save");
    rig.type_text("evening");
    rig.press(KeyCode::Enter);
    rig.frames(3);
    assert!(data.path().join("saves/evening.ron").is_file());
    assert_ne!(rig.get::<Campaign>().name, "The yard");
}
