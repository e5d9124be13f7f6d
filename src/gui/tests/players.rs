//! What a player's seat shows and allows.

use bevy::prelude::{KeyCode, MouseButton};

use super::YARD;
use super::rig::Rig;
use crate::gui::tools::{Tool, Tools};

fn player() -> Rig {
    Rig::seated(YARD, Some("red"))
}

#[test]
fn a_player_has_none_of_the_gms_tools() {
    let mut rig = player();
    rig.click_hex((1, 2));
    for tool in Tool::ALL.iter().filter(|tool| tool.is_gm_only()) {
        rig.press(tool.about().key);
    }
    rig.press(KeyCode::KeyO);
    assert!(rig.get::<Tools>().open.is_empty() && !rig.get::<Tools>().outlines_sight);
    rig.click_at(rig.centre((4, 2)), MouseButton::Right);
    rig.assert_shows("Keen ears");
    for words in ["Matrix", "Why", "Catalog", "Console", "Write one", "Disable", "Add a token"] {
        rig.assert_hides(words);
    }
}

#[test]
fn a_players_help_leaves_out_the_gms_keys() {
    let mut rig = player();
    rig.press(KeyCode::F1);
    rig.assert_shows("Quick save");
    for words in ["For the GM", "Who sees whom", "Redo"] {
        rig.assert_hides(words);
    }
}

#[test]
fn a_previewing_gm_keeps_the_tools() {
    let mut rig = Rig::gm(YARD);
    rig.click("View as Scout");
    assert!(rig.display().view.token(rig.token("Bandit").id).is_none());
    rig.assert_shows("Write one");
    rig.press(KeyCode::KeyM);
    rig.assert_shows("Scout to Bandit: unseen");
}

#[test]
fn no_list_or_tooltip_names_a_token_that_is_not_seen() {
    let mut rig = player();
    rig.run("move Bandit 8,4");
    rig.click_hex((1, 2));
    rig.assert_shows("Guard");
    rig.assert_shows("Something at 2,4");
    for cell in [(2, 4), (8, 4), (8, 2), (3, 0)] {
        rig.click_at(rig.centre(cell), MouseButton::Right);
        rig.frames(5);
        rig.assert_shows(&format!("{},{}  ·", cell.0, cell.1));
        for secret in ["Sneak", "Cloak", "Bandit"] {
            rig.assert_hides(secret);
        }
        rig.press(KeyCode::Escape);
    }
    rig.click("View as");
    rig.assert_hides("Sneak");
    rig.assert_hides("Bandit");
}

#[test]
fn a_player_cycles_through_their_own_views_only() {
    let mut rig = player();
    let views = [(); 3].map(|()| {
        rig.press(KeyCode::KeyV);
        rig.display().viewer().label(rig.world())
    });
    assert_eq!(views, ["Scout", "Player red", "Scout"]);
}

#[test]
fn a_player_cannot_walk_or_read_a_token_that_is_not_theirs() {
    let mut rig = player();
    rig.run("stat Guard hp 17");
    rig.click_hex((3, 0));
    rig.assert_shows("Neutral");
    rig.assert_hides("17");
    rig.press(KeyCode::KeyS);
    rig.click_hex((4, 1));
    assert_eq!(rig.place_of("Guard"), (3, 0));
}

#[test]
fn magical_darkness_shows_from_beside_it_but_not_through_a_wall() {
    let scene = YARD.replace(
        "legend:",
        r#"zones: [(kind: "magical darkness", hexes: [(0, 0), (7, 2)])], legend:"#,
    );
    let mut rig = Rig::seated(&scene, Some("red"));
    rig.point_at(rig.centre((0, 0)));
    rig.assert_shows("impenetrable darkness");
    rig.point_at(rig.centre((7, 2)));
    rig.assert_shows("7,2  ·  unexplored");
}
