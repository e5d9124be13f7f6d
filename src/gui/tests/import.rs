//! The import dialog, on the files that the manual walks through.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::FileDragAndDrop;

use super::YARD;
use super::rig::Rig;
use crate::game::{Campaign, History};
use crate::gui::import::Importer;
use crate::gui::opening::GameSource;
use crate::rules::montage::EncounterTable;
use crate::session::SaveManager;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("scenes/import").join(name)
}

impl Rig {
    pub(super) fn drop_file(&mut self, path_buf: PathBuf) {
        let drop = FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf };
        self.world_mut().write_message(drop);
        self.frames(1);
        self.settle_import();
    }

    fn settle_import(&mut self) {
        self.wait_until(|rig| {
            rig.world().get_resource::<Importer>().is_none_or(|it| it.is_current())
        });
    }

    fn choose(&mut self, list: &str, choice: &str) {
        self.click(list);
        self.click(choice);
        self.settle_import();
    }

    pub(super) fn encounters(&self, terrain: &str) -> &EncounterTable {
        let travel = &self.get::<Rules>().travel;
        travel.table(&travel.land(terrain).unwrap().table).unwrap()
    }
}

#[test]
fn three_dropped_files_make_a_party_that_travels_and_meets_their_monsters() {
    let mut rig = Rig::gm(YARD);
    rig.drop_file(sample("vale.txt"));
    rig.choose("What sedge stands for", "Swamp");
    rig.drop_file(sample("wilds.csv"));
    rig.assert_shows("Link Mire hound");
    rig.drop_file(sample("monsters.json"));
    rig.click("Start the scene");
    rig.frames(3);

    assert_eq!(rig.get::<Campaign>().name, "Vale");
    assert!(SaveManager::is_unsaved(rig.world()));
    let party = PartyRef::of(rig.world());
    let sedge = party.overland().tiles.get(party.overland().grid.hex((1, 1).into()).unwrap());
    assert_eq!(party.rules.terrain_of(sedge).unwrap().id.as_str(), "swamp");
    assert_eq!(rig.encounters("swamp").entries[0].creature, "Mire Hound");
    rig.click_hex((1, 1));
    assert!(!PartyRef::of(rig.world()).route.is_empty());
    rig.run("encounter \"Mire Hound\" 1 30");
    assert_eq!(rig.token("Mire Hound").stat(&"max_hp".parse().unwrap()), 19);
}

fn creatures_in(rig: &Rig, terrain: &str) -> Vec<String> {
    rig.encounters(terrain).entries.iter().map(|it| it.kind().to_owned()).collect()
}

#[test]
fn adding_to_the_open_game_is_one_step() {
    let mut rig = Rig::gm(YARD);
    rig.drop_file(sample("wilds.csv"));
    rig.choose("The terrain of Swamp", "Hills");
    rig.choose("Link Lost pedlar", "Acolyte");
    rig.click("Add to the game");
    rig.frames(3);
    assert_eq!(creatures_in(&rig, "hills"), ["Mire hound", "Bog harpy", "Acolyte"]);

    rig.drop_file(sample("monsters.json"));
    rig.drop_file(sample("vale.txt"));
    rig.click("Add to The yard");
    rig.settle_import();
    rig.click("Add to the game");
    rig.frames(3);
    assert_eq!(creatures_in(&rig, "hills")[1], "Bog Harpy");
    assert_eq!(rig.get::<Maps>().get(rig.display().map).id.as_str(), "vale");
    assert_eq!(rig.get::<History>().done().len(), 2);
    rig.run("undo");
    assert_eq!(creatures_in(&rig, "hills")[1], "Bog harpy");
    assert_eq!(rig.get::<Maps>().0.len(), 1);
    assert!(rig.display().view.grid.width > 0, "the view is left on a map that is gone");
}

#[test]
fn a_later_creature_is_linked_to_an_entry_whose_singular_was_guessed_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::gm(YARD);
    let files = [
        ("swamp.csv", "1-6,2 yowies\n7-8,Boar\n", "Yowy"),
        ("monsters.json", r#"[{"name": "Yowie", "hit_points": 9}]"#, "Yowie"),
    ];
    for (name, text, creature) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
        rig.drop_file(folder.path().join(name));
        rig.click("Add to the game");
        rig.frames(3);
        assert_eq!(creatures_in(&rig, "swamp"), [creature, "Boar"]);
    }
    rig.run("undo");
    assert_eq!(creatures_in(&rig, "swamp"), ["Yowy", "Boar"]);
}

#[test]
fn a_file_of_no_known_kind_says_so_and_cannot_be_imported() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("diary.txt"), "Dear diary").unwrap();
    let mut rig = Rig::gm(YARD);
    rig.drop_file(folder.path().join("diary.txt"));
    rig.assert_shows("Text Mapper, and Tiled");
    rig.click("Add to the game");
    assert_eq!(rig.get::<History>().done().len(), 0);
    rig.press(KeyCode::Escape);
    assert!(!rig.has::<Importer>());
}

#[test]
fn a_dropped_scene_opens() {
    let mut rig = Rig::gm(YARD);
    rig.drop_file(sample("../ruin.ron"));
    assert!(rig.get::<GameSource>().file.as_ref().unwrap().ends_with("ruin.ron"));
}

#[test]
fn enter_links_a_name_to_the_only_creature_that_matches() {
    let mut rig = Rig::gm(YARD);
    rig.drop_file(sample("wilds.csv"));
    rig.click("Link Lost pedlar");
    rig.type_text("a");
    rig.press(KeyCode::Enter);
    rig.assert_hides("Unlink Lost pedlar");
    rig.type_text("strang");
    rig.press(KeyCode::Enter);
    rig.settle_import();
    rig.assert_shows("Unlink Lost pedlar");
}
