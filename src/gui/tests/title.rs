//! The title screen, and the guide of a first game.

use bevy::prelude::KeyCode;

use super::YARD;
use super::rig::Rig;
use crate::format::Scene;
use crate::game::{Campaign, Game, Viewer};
use crate::gui::selection::Selection;
use crate::gui::title::Title;
use crate::session::Session;

fn at_title() -> Rig {
    let mut rig = Rig::gm(YARD);
    rig.act(|cx| cx.open(Title::new(cx.session, 7)));
    rig
}

fn digest(rig: &mut Rig) -> String {
    rig.run("digest").get("digest").unwrap().as_str().unwrap().into()
}

#[test]
fn enter_starts_the_demo_in_its_first_players_seat() {
    let mut rig = at_title();
    rig.assert_hides("Bandit");
    rig.press(KeyCode::Enter);
    assert!(!rig.has::<Title>());
    assert_eq!(rig.get::<Session>().seat().clone(), Viewer::players(rig.world())[0]);
    assert_eq!(digest(&mut rig), Game::new(&Scene::demo(), 7).digest());
}

#[test]
fn the_typed_seed_is_used_and_one_that_is_no_number_starts_nothing() {
    let mut rig = at_title();
    rig.answer("Seed");
    rig.type_text("four");
    rig.answer("Run it as GM");
    rig.answer("A seed is a whole number");
    rig.type_text(" 42");
    rig.answer("Run it as GM");
    assert!(rig.get::<Session>().seat().is_gm());
    assert_eq!(digest(&mut rig), Game::new(&Scene::demo(), 42).digest());
}

#[test]
fn the_title_keeps_the_game_behind_it_and_asks_before_dropping_it() {
    let mut rig = Rig::gm(YARD);
    rig.run("place Scout 3,2");
    rig.click_hex((3, 2));
    rig.answer("Game");
    rig.answer("Title screen");
    rig.press(KeyCode::KeyD);
    rig.press(KeyCode::Escape);
    assert!(!rig.has::<Title>() && rig.get::<Selection>().token.is_some());
    assert_eq!(rig.place_of("Scout"), (3, 2));

    for label in ["Game", "Title screen", "The Verdigris Coast as GM", "Don't save"] {
        rig.answer(label);
    }
    assert_eq!(rig.get::<Campaign>().name, "The Verdigris Coast");
}

#[test]
fn a_player_is_shown_only_the_hints_for_players_and_never_led_out_of_their_seat() {
    let hints = r#"hints: [
        (text: "Bandit waits."),
        (text: "Walk on.", for_players: true, view_as: "Guard"),
        (text: "Look around.", for_players: true, view_as: "Bandit", why: ("Scout", "Bandit")),
    ], tokens:"#;
    let mut rig = Rig::seated(&YARD.replace("tokens:", hints), Some("red"));
    rig.assert_shows("Walk on.");
    rig.answer("Next");
    rig.assert_shows("Look around.");
    rig.assert_hides("Bandit");
    assert_eq!(*rig.display().viewer(), rig.get::<Session>().seat().clone());
}
