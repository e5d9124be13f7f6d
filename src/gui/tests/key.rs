//! The key in the window.

use bevy::prelude::{KeyCode, MouseButton};

use super::rig::Rig;
use super::travel::VALE;

#[test]
fn a_dropped_key_is_previewed_searched_edited_and_shown() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("key.md");
    std::fs::write(&file, "## 0301 Mill\nPlayers: It turns.\n\nA *ghost*.\n## 0401 Weir\nEels.")
        .unwrap();
    let mut rig = Rig::gm(VALE);
    rig.drop_file(file);
    rig.assert_shows("2 keyed hexes");
    rig.click("Add to the game");
    rig.point_at(rig.centre((2, 0)));
    rig.assert_shows("A ghost.");

    rig.press(KeyCode::F6);
    rig.click("Search the key");
    rig.type_text("ghost");
    rig.assert_hides("0401");
    rig.click("0301 Mill");
    rig.click("State");
    rig.enter("burnt");
    rig.click("Show the players");
    rig.assert_shows("Found · burnt");
    rig.press(KeyCode::F6);
    rig.press(KeyCode::KeyV);
    rig.point_at(rig.centre((2, 0)));
    rig.assert_shows("It turns.");
    rig.assert_hides("ghost");
}

#[test]
fn an_entry_is_improvised_in_two_clicks() {
    let mut rig = Rig::gm(VALE);
    rig.click_at(rig.centre((2, 0)), MouseButton::Right);
    rig.click("Improvise something here");
    let entry = rig.run("key 2,0").get("key").unwrap().clone();
    rig.assert_shows(entry["secret"].as_str().unwrap());
}

#[test]
fn a_town_is_made_traded_in_and_given_a_rumour_without_a_command() {
    let mut rig = Rig::gm(VALE);
    ["party at 4,1", "epilogue", "item Guide silver 12"]
        .into_iter()
        .for_each(|line| drop(rig.run(line)));
    rig.press(KeyCode::F6);
    ["0502 Home", "It is a settlement", "Rumours", "Add a rumour", "What is said"]
        .into_iter()
        .for_each(|it| rig.click(it));
    rig.enter("Gold in the west.");
    rig.click("Marks the hex");
    rig.enter("0201");
    rig.assert_shows("False: no site is behind it.");
    rig.press(KeyCode::F6);
    rig.click("Buy ration");
    rig.assert_shows("7 silver");
    rig.click("Listen for rumours");
    rig.assert_shows("Rumour?");
}
