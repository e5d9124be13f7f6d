//! Bands, parties, meetings and the campaign's forms in the window.

use bevy::prelude::KeyCode;

use super::rig::Rig;
use super::travel::VALE;
use crate::game::Campaign;
use crate::rules::quest::Quest;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;

fn click_all(rig: &mut Rig, labels: &[&str]) {
    for label in labels {
        rig.click(label);
        rig.frames(2);
    }
}

#[test]
fn a_band_is_made_without_a_command_and_is_only_the_gms_to_see() {
    let mut rig = Rig::gm(VALE);
    rig.press(KeyCode::F6);
    click_all(&mut rig, &["Bands", "Add a band"]);
    rig.fill_in("It goes round", "0501, 0301");
    rig.fill_in("How many", "4");
    let band = rig.world().resource::<Maps>().0[0].bands[0].clone();
    assert_eq!((band.number, band.route.len()), (4, 2));
    rig.press(KeyCode::F6);
    rig.point_at(rig.centre((2, 1)));
    rig.assert_shows("Band ");
    rig.press(KeyCode::KeyV);
    rig.point_at(rig.centre((2, 1)));
    rig.assert_hides("Band ");
}

#[test]
fn a_party_is_split_and_each_part_is_steered_in_turn() {
    let mut rig = Rig::gm(VALE);
    ["add Mule 0,1", "party join Mule"].into_iter().for_each(|line| drop(rig.run(line)));
    click_all(&mut rig, &["Split the party", "Mule goes", "Send them off", " Scouts"]);
    rig.click_hex((2, 0));
    rig.frames(2);
    let routes = |rig: &Rig| Vec::from_iter(PartyRef::all(rig.world()).map(|it| it.route.len()));
    assert_eq!(routes(&rig), [0, 2]);
    click_all(&mut rig, &["Join up"]);
    assert_eq!(routes(&rig).len(), 1);
}

#[test]
fn those_who_are_not_hostile_are_talked_with_and_passed() {
    let mut rig = Rig::gm(VALE);
    for line in ["encounter", "ruling creature Bandit", "ruling reaction friendly", "ruling show"] {
        rig.run(line);
    }
    rig.assert_shows("friendly");
    rig.assert_shows("Buy ration");
    click_all(&mut rig, &["Ask the way", "Pass by"]);
    assert!(PartyRef::of(rig.world()).asking.is_empty());
}

#[test]
fn the_calendar_an_event_a_goal_and_a_hint_are_made_in_their_forms() {
    let mut rig = Rig::gm(VALE);
    rig.press(KeyCode::F7);
    click_all(
        &mut rig,
        &["Calendar", "Start from a ready-made calendar", "Events", "Add an event"],
    );
    rig.assert_shows("1 Blossom 412");
    rig.assert_shows("in 7 days");
    click_all(&mut rig, &["Quest", "Add a goal", "Hints", "Add a hint"]);
    assert_eq!(rig.world().resource::<Quest>().goals.len(), 2);
    assert_eq!(rig.world().resource::<Campaign>().hints.len(), 3);
    rig.assert_shows("1/3");
}

#[test]
fn an_item_a_terrain_and_a_weather_chain_are_made_in_their_forms() {
    let mut rig = Rig::gm(VALE);
    rig.press(KeyCode::KeyU);
    for (tab, name) in [("Items", "rope"), ("Weather", "gusty"), ("Terrain", "heath")] {
        click_all(&mut rig, &[tab]);
        rig.fill_in("Name of a new", name);
        click_all(&mut rig, &[" New"]);
    }
    rig.fill_in("A hex takes", "200");
    let rules = rig.world().resource::<Rules>();
    assert_eq!((rules.travel.land("heath").unwrap().cost, rules.weather_chains.len()), (200, 1));
    rig.run("item Guide rope 1");
    rig.run("terrain 1,1 heath");
}

#[test]
fn a_journey_waits_for_real_dice_and_then_goes_on() {
    let mut rig = Rig::gm(VALE);
    rig.run("ask navigation true");
    rig.click_hex((2, 1));
    rig.press(KeyCode::Space);
    for _ in 0..2 {
        rig.wait_until(|rig| rig.text().contains("Roll d20"));
        click_all(&mut rig, &["Face 17"]);
    }
    rig.wait_until(|rig| rig.place_of("Guide") == (2, 1));
    rig.assert_shows("37≥5");
}

#[test]
fn a_house_check_is_made_in_its_form() {
    let mut rig = Rig::gm(VALE);
    rig.press(KeyCode::KeyU);
    click_all(&mut rig, &["Travel day"]);
    rig.fill_in("Name of a new", "hazard");
    click_all(&mut rig, &[" New", "What it brings", "Fatigue"]);
    let rules = rig.world().resource::<Rules>();
    let rows = &rules.travel.other_checks().next().unwrap().rows;
    assert_eq!(rows.iter().filter(|row| row.brings.to_string() == "exhaustion +1").count(), 1);
}
