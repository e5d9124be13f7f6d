//! The demo, played to its end by a bot and by two recorded scripts.
//!
//! After a change to the scene or the rules, measure the balance and record the scripts again:
//!
//!     cargo test --release --no-default-features --test it -- --ignored --nocapture many_seeds
//!     cargo run --no-default-features --example record -- expeditions
//!
//! `HEXWATCH_SCENE` names a variant of the scene to play instead, and `HEXWATCH_SEEDS` how many games.

mod bot;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::{env, fs};

use bot::{Bot, Outcome, SCRIPTS, Style, play};
use hexwatch::Scene;
use hexwatch::prelude::*;

use crate::support::{Play, TestDir, in_project};

pub fn scene() -> Scene {
    let variant = env::var_os("HEXWATCH_SCENE").map(PathBuf::from);
    let path = variant.unwrap_or_else(|| in_project("scenes/expedition.ron"));
    Scene::open(path).unwrap_or_else(|problems| panic!("{problems}"))
}

/// Whether a party that arrives unhurt gets the lamp out of the temple at its first try.
fn robs_the_temple(scene: &Scene, style: Style, seed: u64) -> bool {
    let mut game = Game::new(scene, seed);
    game.ok("place Ranger 9,4");
    let mut bot = Bot::new(game, style);
    let mut journey = bot.journey();
    for _ in 0..500 {
        assert!(bot.decide(&journey), "{style:?}, seed {seed}: nothing can be done");
        journey = bot.journey();
        if journey["locale"].is_null() || !journey["ending"].is_null() {
            return journey["goals_met"] == 2 && journey["ending"].is_null();
        }
    }
    panic!("{style:?}, seed {seed}: the raid does not end")
}

#[test]
fn the_bot_plays_a_few_seeds_to_the_end_and_care_pays() {
    let scene = scene();
    let [careful, reckless] = [Style::Careful, Style::Reckless]
        .map(|style| (0..4).filter(|seed| play(&scene, style, *seed).is_won).count());
    assert!(careful > reckless, "{careful} careful wins, and {reckless} reckless ones");
}

#[test]
fn the_temple_yields_to_stealth_and_seldom_to_force() {
    let scene = scene();
    assert!(robs_the_temple(&scene, Style::Careful, 0));
    assert!((0..5).filter(|seed| robs_the_temple(&scene, Style::Reckless, *seed)).count() <= 2);
}

#[test]
fn the_temple_is_six_to_eight_hexes_from_the_landing() {
    let view = Game::new(&scene(), 0).view_as("GM");
    let [landing, temple] = ["The Landing", "Temple of the Heron"].map(|it| view.site(it).unwrap());
    assert!((6..=8).contains(&landing.distance_to(temple)));
}

#[test]
fn one_script_wins_and_another_loses() {
    let dir = TestDir::new();
    for (name, _, is_won) in SCRIPTS {
        let script = fs::read_to_string(in_project("tests/expeditions").join(name)).unwrap();
        let (seed, _) = script.strip_prefix("# Seed ").unwrap().split_once(':').unwrap();
        dir.write(name, &script);
        let ran = dir.hexwatch(&format!("run expedition --seed {seed} --script {name}"));
        assert_eq!(ran.code, 0, "{}", ran.err);
        assert_eq!(ran.replies().last().unwrap()["ending"]["won"], is_won, "{name}");
    }
}

/// Such as `median 5, 0 to 11`.
fn spread(games: &[Outcome], figure: fn(&Outcome) -> usize) -> (usize, String) {
    let mut figures: Vec<usize> = games.iter().map(figure).collect();
    figures.sort_unstable();
    let median = figures[figures.len() / 2];
    (median, format!("median {median}, {} to {}", figures[0], figures[figures.len() - 1]))
}

/// Prints a style's figures, and gives its percentage of wins and its median of encounters.
fn survey(scene: &Scene, style: Style, seeds: Range<u64>) -> (usize, usize) {
    let games: Vec<Outcome> = seeds.clone().map(|seed| play(scene, style, seed)).collect();
    let wins = games.iter().filter(|game| game.is_won).count();
    let (days, encounters) = (spread(&games, |it| it.days), spread(&games, |it| it.encounters));
    println!(
        "{style:?}: {wins} of {} won; days {}; encounters {}",
        games.len(),
        days.1,
        encounters.1
    );
    let mut endings = BTreeMap::<&str, usize>::new();
    games.iter().for_each(|game| *endings.entry(&game.ending).or_default() += 1);
    endings.iter().for_each(|(ending, count)| println!("{count:>6}  {ending}"));
    let raids = seeds.step_by(5).map(|seed| robs_the_temple(scene, style, seed));
    let raids: Vec<bool> = raids.collect();
    let robbed = raids.iter().filter(|is_robbed| **is_robbed).count();
    println!("{robbed:>6}  of {} {style:?} raids by a fresh party bring the lamp out", raids.len());
    (wins * 100 / games.len(), encounters.0)
}

#[test]
#[ignore = "takes minutes, even in a release build"]
fn many_seeds_end_and_are_balanced() {
    let (scene, seeds) =
        (scene(), env::var("HEXWATCH_SEEDS").map_or(1_000, |it| it.parse().unwrap()));
    let [(careful, encounters), (reckless, _)] = std::thread::scope(|scope| {
        let (scene, styles) = (&scene, [Style::Careful, Style::Reckless]);
        styles
            .map(|style| scope.spawn(move || survey(scene, style, 0..seeds)))
            .map(|it| it.join().unwrap())
    });
    assert!(careful > 60 && reckless < 25 && (4..=6).contains(&encounters));
}
