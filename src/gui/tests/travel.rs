//! The journey, its encounters and its end.

use bevy::prelude::KeyCode;

use super::rig::Rig;
use crate::session::Session;
use crate::sim::party::PartyRef;
use crate::sim::travel::montage::PaperMontage;

/// Nothing is met, it never storms, and Guide cannot get lost.
pub(super) const VALE: &str = r#"(
    travel: (
        weather: [(range: (1, 20), name: "fair", icon: "sun")],
        terrain: [(id: "grassland", navigation_dc: 5, foraging_dc: 15, encounter_dc: 21, table: "grassland",
                   encounter_distance: "60", speeds: ["walk"], sight: 3)],
    ),
    maps: [(id: "vale", scale: Miles(10), light: Daylight, legend: {',': "grassland", '~': "sea"},
            rows: [", , , , ,", ", , , , ,", "~ ~ ~ ~ ~"], sites: [(name: "Home", at: (4, 1), known: true)])],
    tokens: [(name: "Guide", at: (0, 1), owner: "red", disposition: Friendly, inventory: [("canoe", 1)],
              stats: {"hp": 40, "max_hp": 40, "ac": 30, "attack.bonus": 30, "attack.damage": 30, "skills.sur.mod": 20})],
    party: (supplies: false, play_encounters: true),
    hints: [(text: "Set out."), (text: "Keep calm.", on_map: "encounter")],
    quest: (goals: [(text: "Get home", when: At("Home"))], victory: "The kettle is on."),
)"#;

#[test]
fn a_click_plots_a_route_and_go_plays_it_to_the_end() {
    let mut rig = Rig::seated(VALE, Some("red"));
    rig.click_hex((4, 1));
    rig.wait_until(|rig| rig.text().contains("Chance to be there by each day"));
    rig.press(KeyCode::Space);
    rig.wait_until(|rig| rig.display().view.ending().is_some());
    assert_eq!(rig.place_of("Guide"), (4, 1));
    rig.assert_shows("Day 4");
    rig.assert_shows("The kettle is on.");
    rig.click("Play on");
    rig.assert_shows("Navigator");
}

#[test]
fn a_hex_that_only_a_boat_can_reach_changes_the_speed() {
    let mut rig = Rig::seated(VALE, Some("red"));
    rig.click_hex((2, 2));
    let party = PartyRef::of(rig.world());
    assert_eq!((party.state.speed.as_str(), party.route.is_empty()), ("boat", false));
}

#[test]
fn an_encounter_shows_its_map_and_who_noticed_whom() {
    let mut rig = Rig::gm(VALE);
    rig.run("encounter Wolf 1 60");
    assert!(rig.display().view.is_timed);
    rig.assert_shows("It has noticed you.");
    rig.assert_shows("Wolf sees Guide");

    rig.press(KeyCode::Digit3);
    rig.wait_until(|rig| !rig.get::<Session>().is_playing());
    rig.assert_shows("Wolf falls.");
    rig.click("Move on");
    assert!(rig.display().view.journey_here().is_some());
}

#[test]
fn the_gm_dismisses_an_encounter_with_a_click() {
    let mut rig = Rig::gm(VALE);
    rig.assert_shows("Set out.");
    rig.run("encounter Wolf 3 60");
    rig.assert_shows("Keep calm.");
    rig.click("End it here");
    assert_eq!(rig.display().view.tokens.len(), 1);
    rig.assert_hides("It has noticed you.");
}

#[test]
fn the_montage_needs_no_overland_map() {
    let mut rig = Rig::gm(super::YARD);
    rig.press(KeyCode::KeyR);
    rig.click("Roll");
    let days = rig.world().resource::<PaperMontage>().days.len() as i64;
    assert_eq!(rig.display().view.clock.day(), 1 + days);
    rig.assert_shows(&format!("Copy day {days}"));
}

#[test]
fn the_gm_is_not_shown_a_route_that_the_click_would_refuse() {
    // The party has not seen the far end, and takes it to be open.
    let mut rig = Rig::gm(
        r#"(maps: [(scale: Miles(10), legend: {',': "grassland", '~': "sea"}, rows: [",,,,,,,,~,"])],
            tokens: [(name: "Guide", at: (0, 0), owner: "red", stats: {"hp": 9})], party: ())"#,
    );
    rig.point_at(rig.centre((7, 0)));
    rig.assert_shows("7 hexes");
    rig.point_at(rig.centre((9, 0)));
    rig.assert_shows("9,0 is cut off");
    rig.assert_hides("9 hexes");
}

#[test]
fn the_forecast_says_how_many_never_arrive() {
    let mut rig = Rig::gm(&VALE.replace(r#""skills.sur.mod": 20"#, r#""skills.sur.mod": -100"#));
    rig.click_hex((4, 1));
    rig.wait_until(|rig| rig.text().contains("Chance to be there by each day"));
    rig.assert_shows("% never arrive");
    rig.assert_shows("–never)");
}

#[test]
fn the_party_is_asked_whether_to_halt_and_keeps_its_route() {
    let mut rig = Rig::gm(&VALE.replace(r#"icon: "sun""#, r#"icon: "sun", stops_montage: true"#));
    rig.run("travel 4,1");
    rig.assert_hides("Set aside");
    rig.answer("Halt here");
    rig.assert_shows("Halted at");
    assert!(!PartyRef::of(rig.world()).route.is_empty());
}

#[test]
fn a_player_reads_the_wounds_of_their_own_members_only() {
    let other =
        r#"tokens: [(name: "Porter", at: (0, 1), owner: "blue", stats: {"hp": 7, "max_hp": 23}),"#;
    let mut rig = Rig::seated(&VALE.replace("tokens: [", other), Some("red"));
    rig.run("hurt Guide 5");
    assert_eq!(PartyRef::of(rig.world()).members().count(), 2);
    rig.assert_shows("35/40 hp");
    rig.assert_hides("7/23");
}
