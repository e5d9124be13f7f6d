//! Long work and the clock.

use bevy::prelude::{KeyCode, MouseButton};

use super::rig::Rig;
use crate::rules::activity::{Activity, Backlog};
use crate::rules::time::Turn;
use crate::session::Session;

/// Mole starts to be heard on turn 20.
const VAULT: &str = r#"(
    maps: [(id: "vault", legend: {'.': "floor", '#': "wall", 'L': "locked door"},
            rows: [". . . . # .", ". . . . L .", ". . . . # ."])],
    tokens: [
        (name: "Thief", at: (0, 1), owner: "red", ready: ["Hearing"], inventory: [("lockpicks", 1), ("torch", 1)]),
        (name: "Mole", at: (1, 0), disposition: Hostile,
         effects: [(name: "Still", changes: ["ATCV.hidden = -1"], duration: 20), (name: "Invisible")]),
    ],
)"#;

fn picking() -> Rig {
    let mut rig = Rig::seated(VAULT, Some("red"));
    rig.click_hex((0, 1));
    rig.click_at(rig.centre((4, 1)), MouseButton::Right);
    rig.click("Pick the lock");
    rig.wait_until(|rig| rig.token("Thief").try_get::<Activity>().is_some());
    rig
}

#[test]
fn far_work_is_walked_to_and_shows_its_time() {
    let mut rig = picking();
    assert_eq!(rig.place_of("Thief").0, 3);
    rig.press(KeyCode::Period);
    rig.assert_shows("5 min 54 s left");
    rig.press(KeyCode::KeyL);
    rig.assert_shows("until 06:06");
}

#[test]
fn a_question_stops_the_skip_and_its_keys_answer_it() {
    let mut rig = picking();
    rig.press(KeyCode::Slash);
    assert_eq!(rig.display().view.clock.now(), Turn(20));
    rig.assert_shows("Stop picking the lock?");
    rig.assert_shows("senses something");
    rig.assert_hides("Mole");

    rig.press(KeyCode::Digit1);
    assert_eq!(rig.token("Thief").get::<Backlog>().iter().count(), 1);
    rig.click("Resume");
    rig.press(KeyCode::Slash);
    assert_eq!(rig.display().view.clock.now(), Turn(60));
    rig.assert_shows("unlocks the locked door");
}

#[test]
fn play_waits_for_the_answer_and_ends_with_the_work() {
    let mut rig = picking();
    rig.press(KeyCode::Space);
    rig.wait_until(|rig| !rig.display().view.questions.is_empty());
    rig.press(KeyCode::Digit2);
    rig.wait_until(|rig| !rig.get::<Session>().is_playing());
    assert_eq!(rig.display().view.clock.now(), Turn(60));
}

#[test]
fn work_that_is_not_possible_is_disabled() {
    let mut rig = Rig::seated(VAULT, Some("red"));
    rig.click_at(rig.centre((0, 1)), MouseButton::Right);
    rig.click("Craft arrows");
    assert!(rig.token("Thief").try_get::<Activity>().is_none());
    rig.click("Wait an hour");
    assert_eq!(rig.token("Thief").get::<Activity>().moves_left.0, 60_000);
}

#[test]
fn where_walking_takes_time_a_click_on_a_lock_offers_it_to_whoever_has_the_picks() {
    let scene = VAULT.replace(r#"id: "vault","#, r#"id: "vault", timed: true,"#);
    let mut rig = Rig::seated(&scene, Some("red"));
    for line in ["remove Mole", "add Lout 3,1", "set Lout owner red"] {
        rig.run(line);
    }
    rig.click_hex((3, 1));
    rig.click_hex((4, 1));
    rig.click("Pick the lock");
    rig.wait_until(|rig| rig.text().contains("Thief unlocks the locked door"));
}

#[test]
fn an_answer_shows_the_key_that_it_has_been_given() {
    let mut rig = picking();
    rig.chord(KeyCode::Comma);
    rig.answer("usually 1");
    rig.press(KeyCode::F9);
    rig.answer("Done");
    rig.press(KeyCode::Slash);
    rig.assert_shows("\nF9\n");
}
