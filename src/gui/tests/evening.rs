//! A GM's evening with heroes of their own and a TV.

use bevy::prelude::{KeyCode, MouseButton};
use bevy_egui::egui::Rect;

use super::rig::Rig;
use super::travel::VALE;
use crate::game::History;
use crate::gui::editor::Editor;
use crate::gui::new_map::NewMap;
use crate::rules::sight::Senses;
use crate::session::Session;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;
use crate::sim::tokens::Portrait;

/// Every check brings something.
fn infested() -> String {
    VALE.replace("encounter_dc: 21", "encounter_dc: 1")
}

fn party(rig: &Rig) -> PartyRef<'_> {
    PartyRef::of(rig.world())
}

#[test]
fn with_a_tv_a_roll_stops_on_the_gms_card_and_the_journey_goes_on_once_it_is_dropped() {
    let mut rig = Rig::gm(&infested());
    rig.press(KeyCode::F2);
    rig.click_hex((4, 1));
    rig.press(KeyCode::Space);
    rig.wait_until(|rig| rig.text().contains("Only you know"));
    let first = party(&rig).clock().now();
    rig.click("Drop it");
    rig.wait_until(|rig| party(rig).clock().now() > first && !party(rig).rulings.is_empty());

    rig.run("ruling creature Ogre");
    assert!(!rig.watch([]).contains("Ogre"));
    rig.fill_in("They take it for", "a huge shape");
    rig.click("play it in person");
    rig.frames(3);
    let tv = rig.watch([]);
    assert!(
        tv.contains("Huge shape") && !tv.contains("Ogre") && party(&rig).visit.is_none(),
        "{tv}"
    );
    rig.assert_shows("Go on, and no longer stop for any encounter");

    // Who hears first is no step of its own, so undo goes all the way back.
    let steps = rig.get::<History>().done().count();
    rig.run(&format!("undo {steps}"));
    assert!(!party(&rig).gm_first && rig.get::<History>().undone().count() == steps);
}

#[test]
fn with_nobody_looking_on_or_in_a_players_seat_nothing_waits() {
    for seat in [None, Some("red")] {
        let mut rig = Rig::seated(&infested(), seat);
        rig.run("party gm_first true");
        rig.click_hex((4, 1));
        rig.press(KeyCode::Space);
        rig.wait_until(|rig| party(rig).visit.is_some());
        assert!(!party(&rig).gm_first);
    }
}

#[test]
fn a_camp_goes_on_to_dawn_through_rolls_that_are_dropped() {
    let mut rig = Rig::gm(&infested());
    rig.press(KeyCode::F2);
    rig.click(&format!("{} Camp", egui_phosphor::regular::TENT));
    for _ in 0..3 {
        rig.wait_until(|rig| !party(rig).rulings.is_empty());
        rig.press(KeyCode::Digit3);
    }
    rig.wait_until(|rig| party(rig).clock().now() == Turn(Turns::DAY.0));
}

#[test]
fn with_a_tv_a_fight_goes_a_round_at_a_time_and_opens_close_with_every_name() {
    let mut rig = Rig::gm(VALE);
    rig.press(KeyCode::F2);
    rig.run("stat Guide attack.damage 0");
    rig.run("encounter Bandit 4 90");
    let written = super::rig::written(&rig.harness.output().shapes);
    for name in ["Guide", "Bandit", "Bandit 2", "Bandit 3", "Bandit 4"] {
        let (token, camera) = (rig.token(name), &rig.display().camera);
        assert!(camera.frame.contains(camera.centre(token.hex())) && camera.radius > 20.0);
        // Once in the list, and once on the map.
        assert!(written.iter().filter(|it| *it == name).count() >= 2, "{name} is not on the map");
    }
    let question: Rect = rig.widget("and give orders").rect();
    assert!(!question.intersects(rig.display().camera.frame));
    rig.press(KeyCode::Digit3);
    rig.frames(30);
    assert_eq!((party(&rig).clock().now(), rig.get::<Session>().is_playing()), (Turn(1), false));
}

#[test]
fn the_tv_has_the_whole_party_and_says_whose_view_it_is() {
    let mut rig = Rig::gm(VALE);
    for line in [
        "add Cook 0,1",
        "set Cook owner blue",
        "party join Cook",
        "party supplies true",
        "item Cook ration 8",
        "start Cook wait for 9",
        "stat Cook hp 5",
        "tick 1",
        "hurt Cook 1",
    ] {
        rig.run(line);
    }
    rig.press(KeyCode::F2);
    let tv = rig.watch([]);
    for shown in ["What the party knows", "Food: 4 days", "Cook is hurt"] {
        assert!(tv.contains(shown), "{shown} is not in:\n{tv}");
    }
    for (choice, label) in [("red", "What red knows"), ("common", "Only what every player knows")] {
        rig.run(&format!("tv {choice}"));
        let tv = rig.watch([]);
        assert!(tv.contains(label) && !tv.contains("Cook is hurt"), "{tv}");
    }
}

#[test]
fn a_new_map_asks_for_the_party_and_each_hero_has_a_sheet() {
    let mut rig = Rig::gm(VALE);
    rig.act(|cx| cx.open(NewMap::default()));
    let wanted = rig.get::<NewMap>().0.wilderness;
    for (field, text) in [("Hero 1", "Mira"), ("Player 1", "red"), ("Hero 3", "Tor")] {
        rig.click(field);
        rig.type_text(text);
    }
    rig.click("Start a new scene");
    rig.wait_until(|rig| party(rig).members.len() == 2);
    assert!(party(&rig).switches.supplies && rig.display().view.log.is_empty());
    assert_eq!(rig.get::<Editor>().wilderness, wanted);
    assert_eq!(
        [rig.token("Mira").owner(), rig.token("Tor").owner()].map(|it| it.unwrap().as_str()),
        ["red", "party"]
    );
    assert_ne!(rig.token("Mira").get::<Portrait>(), rig.token("Tor").get::<Portrait>());

    rig.act(|cx| cx.select(cx.world.resource::<Roster>().id("Tor")));
    rig.frames(3);
    ["ATCV", "skills.", "attack."].into_iter().for_each(|raw| rig.assert_hides(raw));
    rig.click("Darkvision");
    for (field, value) in [
        ("Armour class", "17"),
        ("Most hit points", "44"),
        ("Survival", "6"),
        ("Range of Darkvision", "90"),
        ("Name", "Torvald"),
    ] {
        rig.fill_in(field, value);
    }
    let hero = rig.token("Torvald");
    assert_eq!(
        ["ac", "hp", "max_hp", "skills.sur.mod"].map(|it| hero.get::<Stats>().value(it).unwrap()),
        [17, 44, 44, 6]
    );
    assert!(
        hero.get::<Senses>()
            .iter()
            .any(|it| it.name.is("darkvision") && it.range == Some(Feet(90)))
    );
}

#[test]
fn a_panel_that_was_scrolled_down_comes_back_up_for_the_key_of_a_new_hex() {
    let mut rig = Rig::on_file("sandbox");
    rig.click("Rules of the road");
    rig.click("Never");
    assert!(rig.places_of("Halted at Withybridge (6,5)").is_empty());
    rig.run("party at 9,5");
    rig.frames(6);
    assert!(!rig.places_of("Halted at The Broken Cart (9,5)").is_empty(), "{}", rig.text());
}

#[test]
fn the_gm_moves_the_party_to_a_site_and_reads_its_note_and_the_history_tells_of_it() {
    let mut rig = Rig::gm(VALE);
    rig.run("site Mill at 2,0");
    rig.run("site Mill note The miller is a wererat.");
    rig.click_at(rig.centre((2, 0)), MouseButton::Right);
    rig.click("Move the party here");
    rig.frames(3);
    rig.assert_shows("The miller is a wererat.");
    rig.click_hex((3, 0));
    rig.press(KeyCode::Space);
    rig.wait_until(|rig| party(rig).route.is_empty());
    let titles = Vec::from_iter(rig.get::<History>().done().skip(2).map(|it| it.title.as_str()));
    assert_eq!(
        titles,
        ["Moved the party to 2,0", "A route to 3,0", "The party arrives at 3,0 (grassland)."]
    );
}
