//! Edit mode: its tools, its forms and the scene's file.

use std::fs;

use bevy::prelude::*;

use super::YARD;
use super::rig::Rig;
use crate::format::Scene;
use crate::game::{Blueprint, History};
use crate::gui::editor::Editor;
use crate::gui::files::FileAction;
use crate::gui::new_map::NewMap;
use crate::rules::creature::Mind;
use crate::rules::sight::Sight;
use crate::session::SaveManager;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;

impl Rig {
    pub(super) fn editing(mut self) -> Self {
        self.press(KeyCode::F3);
        self
    }

    pub(super) fn drag(&mut self, cells: &[(i32, i32)]) {
        let points: Vec<_> = cells.iter().map(|cell| self.centre(*cell)).collect();
        self.point_at(points[0]);
        self.button(points[0], MouseButton::Left, true);
        points.iter().for_each(|point| self.point_at(*point));
        self.button(points[points.len() - 1], MouseButton::Left, false);
        self.frames(3);
    }

    pub(super) fn map(&self) -> &HexMap {
        self.get::<Maps>().get(self.display().map)
    }

    /// The first letter of each terrain in a row.
    fn row(&self, row: i32) -> String {
        let (map, rules) = (self.map(), self.get::<Rules>());
        let hexes = map.grid.hexes().filter(|hex| map.grid.cell(*hex).row == row);
        hexes.map(|hex| &rules.terrain_of(map.tiles.get(hex)).unwrap().id.as_str()[..1]).collect()
    }

    fn steps(&self) -> usize {
        self.get::<History>().done().len()
    }

    pub(super) fn enter(&mut self, text: &str) {
        self.type_text(text);
        self.press(KeyCode::Enter);
    }
}

#[test]
fn a_stroke_paints_every_hex_that_it_crosses_and_is_one_undo_step() {
    let mut rig = Rig::gm(YARD).editing();
    rig.click("Paint");
    rig.click("Grass");
    rig.drag(&[(0, 0), (0, 4)]);
    rig.drag(&[(7, 1), (7, 2)]);
    assert_eq!([rig.row(0), rig.row(2), rig.row(4)], ["gfffffwff", "gfffffdgf", "gfffffwff"]);
    assert_eq!((rig.steps(), rig.place_of("Scout")), (2, (1, 2)));
    rig.chord(KeyCode::KeyZ);
    assert_eq!(rig.row(2), "gfffffdff");
}

#[test]
fn a_room_shuts_sight_out_and_play_goes_on_at_once() {
    let mut rig = Rig::gm(YARD).editing();
    rig.click("Room");
    rig.drag(&[(0, 1), (2, 3)]);
    assert_eq!([rig.row(1), rig.row(2)], ["wwwfffwff", "wfwfffdff"]);
    assert_eq!(rig.sight("Scout", "Guard"), Sight::Unseen);
    rig.click("Door");
    rig.click("Open door");
    rig.click_hex((2, 2));
    rig.press(KeyCode::F3);
    rig.click_hex((1, 2));
    rig.click_hex((4, 2));
    rig.frames(3);
    assert_eq!(rig.place_of("Scout"), (4, 2));
}

#[test]
fn a_label_and_a_site_are_typed_straight_after_the_click_and_can_be_dragged() {
    let mut rig = Rig::gm(YARD).editing();
    for (tool, cell, name) in [("Label", (4, 1), "Muddy corner"), ("Site", (4, 3), "Old well")] {
        rig.click(tool);
        rig.drag(&[cell]);
        rig.enter(name);
    }
    assert_eq!(rig.map().labels[0].text, "Muddy corner");
    rig.click("Select");
    rig.drag(&[(4, 3), (5, 4)]);
    rig.drag(&[(3, 0), (5, 0)]);
    let site = &rig.map().sites[0];
    assert_eq!((site.name.as_str(), rig.map().grid.cell(site.hex).into()), ("Old well", (5, 4)));
    assert_eq!(rig.place_of("Guard"), (5, 0));
}

#[test]
fn a_note_shows_to_the_gm_in_play_and_to_no_player() {
    let mut rig = Rig::gm(YARD).editing();
    rig.click("Note");
    rig.drag(&[(2, 2)]);
    rig.enter("A pit trap");
    rig.press(KeyCode::F3);
    rig.point_at(rig.centre((2, 2)));
    rig.assert_shows("A pit trap");
    rig.press(KeyCode::KeyV);
    rig.point_at(rig.centre((2, 2)));
    rig.assert_hides("A pit trap");
}

#[test]
fn a_patrol_is_clicked_out_hex_by_hex() {
    let mut rig = Rig::gm(YARD).editing();
    rig.run("behave Guard guard");
    rig.click("Patrol");
    for cell in [(3, 0), (4, 1), (5, 3), (0, 0), (5, 3)] {
        rig.drag(&[cell]);
    }
    let round = rig.token("Guard").get::<Mind>().patrol.iter();
    let round: Vec<(i32, i32)> = round.map(|hex| rig.map().grid.cell(*hex).into()).collect();
    assert_eq!(round, [(4, 1), (0, 0)]);
}

#[test]
fn a_player_cannot_edit() {
    let rig = Rig::seated(YARD, Some("red")).editing();
    assert!(!rig.get::<Editor>().is_on);
    rig.assert_hides("Paint");
}

#[test]
fn a_new_wilderness_has_a_party_and_its_sites_can_be_given_maps() {
    let mut rig = Rig::gm(YARD).editing();
    rig.click("New map…");
    rig.answer("Start a new scene");
    assert!(rig.map().grid.scale.is_overland() && PartyRef::find(rig.world()).is_some());
    assert!(rig.get::<Editor>().is_on && SaveManager::is_unsaved(rig.world()));
    let site = rig.map().sites.last().unwrap().clone();
    rig.drag(&[rig.map().grid.cell(site.hex).into()]);
    rig.click("The local map that the party enters here");
    rig.answer("A new map");
    assert_eq!((&rig.map().id, rig.map().is_timed), (&site.name, true));
    rig.chord(KeyCode::KeyZ);
    assert!(rig.map().grid.scale.is_overland());
}

#[test]
fn saving_writes_the_scene_and_an_edit_by_hand_is_offered_and_never_overwritten_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("yard.ron");
    fs::write(&path, YARD).unwrap();
    let mut rig = Rig::on_file(&path).editing();
    rig.drag(&[(3, 0), (4, 0)]);
    rig.chord(KeyCode::KeyS);
    assert_eq!(fs::read_to_string(&path).unwrap(), YARD.replace("(3, 0)", "(4, 0)"));
    rig.frames(12);
    rig.assert_hides("has changed");
    assert!(!SaveManager::is_unsaved(rig.world()));

    let by_hand = YARD.replace("Guard", "Watchman");
    fs::write(&path, &by_hand).unwrap();
    rig.frames(12);
    rig.assert_shows("yard.ron has changed");
    rig.run_file_action(FileAction::Save);
    rig.assert_shows("another program");
    rig.answer("Cancel");
    assert_eq!(fs::read_to_string(&path).unwrap(), by_hand);
    rig.answer("Reload");
    assert_eq!((rig.place_of("Watchman"), rig.get::<Editor>().is_on), ((3, 0), true));
}

#[test]
fn saving_a_game_in_progress_in_edit_mode_saves_the_game_and_a_scene_is_an_export() {
    let folder = tempfile::tempdir().unwrap();
    let [scene, save] = ["yard.ron", "save.ron"].map(|name| folder.path().join(name));
    fs::write(&scene, YARD).unwrap();
    let mut rig = Rig::on_file(&scene);
    rig.run("tick 5");
    rig.run_file_action(FileAction::SaveTo(save.clone()));
    let mut rig = Rig::on_file(&save).editing();
    rig.act(|cx| cx.defer(crate::gui::opening::note_opened));
    rig.run("site Well at 3,3");
    rig.run("add Imp 2,1");
    rig.chord(KeyCode::KeyS);
    let saved = Scene::open(&save).unwrap();
    assert_eq!(
        (saved.is_save(), saved.state.clock.now().0, saved.state.maps.0[0].sites.len()),
        (true, 5, 1)
    );
    assert!(rig.display().view.log.is_empty() && fs::read_to_string(&scene).unwrap() == YARD);

    rig.run_file_action(FileAction::ExportScene);
    rig.assert_shows("1 map, 1 site and 5 tokens, with the positions");
    rig.answer("Cancel");
    rig.run_file_action(FileAction::WriteScene(scene.clone()));
    assert_eq!(fs::read_to_string(&scene).unwrap(), YARD);
    rig.answer("Replace it");
    assert!(fs::read_to_string(&scene).unwrap().contains("Well"));
}

#[test]
fn a_light_that_is_dragged_still_burns_out() {
    let mut rig = Rig::gm(YARD).editing();
    rig.run("light Candle 4,2 5 10 for 30");
    rig.drag(&[(4, 2), (5, 1)]);
    assert_eq!(rig.map().grid.cell(rig.map().lamps[0].hex), (5, 1).into());
    rig.run("tick 30");
    assert!(rig.map().lamps.is_empty());
}

#[test]
fn a_large_map_says_that_it_is_being_made() {
    for button in ["Start a new scene", "Add to this scene"] {
        let mut rig = Rig::gm(YARD).editing();
        rig.act(|cx| {
            let mut plan = Blueprint::local();
            (plan.grid.width, plan.grid.height) = (300, 300);
            cx.open(NewMap(plan));
        });
        rig.click(button);
        rig.frames(1);
        rig.assert_shows("300 by 300 hexes");
        rig.wait_until(|rig| rig.display().view.grid.width == 300);
        rig.assert_hides("Making the map");
    }
}

#[test]
fn a_note_is_kept_when_a_click_takes_its_field_away() {
    for button in ["Map", "Play"] {
        let mut rig = Rig::gm(YARD).editing();
        rig.click("Note");
        rig.drag(&[(2, 2)]);
        rig.type_text("A pit trap");
        rig.click(button);
        rig.frames(2);
        let notes: Vec<_> = rig.map().notes.iter().map(|note| note.text.as_str()).collect();
        assert_eq!((notes, rig.steps()), (vec!["A pit trap"], 1), "{button}");
    }
}

#[test]
fn one_click_goes_from_a_sites_name_to_its_note_and_saving_takes_what_is_typed() {
    let folder = tempfile::tempdir().unwrap();
    let scene = folder.path().join("yard.ron");
    fs::write(&scene, YARD).unwrap();
    let mut rig = Rig::on_file(&scene).editing();
    rig.click("Site");
    rig.drag(&[(4, 3)]);
    rig.type_text("Old well");
    let note = rig.widget("Your note").rect().center();
    rig.click_at(note, MouseButton::Left);
    rig.frames(3);
    rig.type_text("Poisoned");
    rig.chord(KeyCode::KeyS);
    rig.frames(3);
    let site = Scene::open(&scene).unwrap().state.maps.0[0].sites[0].clone();
    assert_eq!((site.name.as_str(), site.note.as_str()), ("Old well", "Poisoned"));
}
