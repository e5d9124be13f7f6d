//! The maps that encounters are played on.

use std::collections::HashSet;

use hexwatch::prelude::*;
use proptest::prelude::*;
use proptest::sample::select;

use super::{CREATURES, PLAYER};
use crate::support::{Play, Stage, seeded};

const LANDS: &[&str] = &[
    "coast",
    "grassland",
    "forest",
    "jungle",
    "swamp",
    "hills",
    "mountains",
    "desert",
    "arctic",
    "sea",
    "lake",
];
const SOLID: [&str; 3] = ["water", "tree", "rubble"];

#[derive(Clone, Copy, Debug)]
struct Place {
    land: &'static str,
    is_raining: bool,
    has_river: bool,
}

/// A party of eight, one of whom sees through anything but solid cover, that has just met something.
fn meet(Place { land, is_raining, has_river }: Place, creatures: &str, seed: u64) -> Game {
    let haze = if is_raining { "sight_feet: 150" } else { "" };
    let mut stage = Stage::default()
        .map(&format!(
            r#"scale: Miles(6), light: Daylight, legend: {{'.': "{land}"}}, rows: ["..."]"#
        ))
        .map(if has_river { "rivers: [[(0, 0), (2, 0)]]" } else { "rivers: []" })
        .with(&format!(
            r#"travel: (weather: [(range: (1, 20), name: "sky", icon: "sun", {haze})])"#
        ))
        .with(CREATURES)
        .with("party: ()");
    for at in 0..8 {
        stage =
            stage.token(&format!("Hero {at}"), (1, 0), &format!("{PLAYER}, vision: {}", at > 0));
    }
    let mut game = Game::new(&stage.scene(), seed);
    game.ok("tick 1");
    game.run("answer continue").ok();
    assert_eq!(game.ok(&format!("encounter {creatures}"))["opened"], true);
    game
}

fn hexes_of(game: &Game, is_wanted: impl Fn(&str) -> bool) -> HashSet<Hex> {
    let (view, rules) = (game.view(&Viewer::Gm, MapId(1)), game.world().resource::<Rules>());
    view.grid.hexes().filter(|hex| is_wanted(view.terrain(*hex, rules).unwrap().as_str())).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_map_is_connected_with_everyone_on_open_ground_at_the_rolled_distance(
        (land, is_raining, has_river) in (select(LANDS), any::<bool>(), any::<bool>()),
        feet in prop_oneof![0..30_i64, 30..400_i64, 400..5_000_i64],
        (number, seed) in (1..=12_usize, any::<u64>()),
    ) {
        let game = meet(Place { land, is_raining, has_river }, &format!("Lout {number} {feet}"), seed);
        let view = game.view(&Viewer::Gm, MapId(1));
        let mut open = hexes_of(&game, |terrain| !SOLID.contains(&terrain));
        let places: HashSet<Hex> = view.tokens.iter().map(|token| token.hex).collect();
        prop_assert_eq!(places.len(), 8 + number, "nobody shares a hex");
        prop_assert!(places.is_subset(&open));

        let leader = view.tokens[0].hex;
        let nearest = view.tokens[8..].iter().map(|it| it.hex.unsigned_distance_to(leader)).min();
        let [apart, hex] = [nearest.unwrap(), 1].map(|hexes| view.grid.scale.length(hexes).0);
        prop_assert!((apart - feet.max(2 * hex)).abs() < hex, "{} feet apart", apart);

        let mut frontier = vec![leader];
        while let Some(hex) = frontier.pop() {
            frontier.extend(hex.all_neighbors().into_iter().filter(|next| open.remove(next)));
        }
        prop_assert!(open.is_empty(), "{} hexes are cut off", open.len());
    }
}

#[test]
fn the_land_the_rain_and_a_river_all_show() {
    let count = |land, is_raining, has_river, terrain: &str| {
        let game = meet(Place { land, is_raining, has_river }, "Lout 1 60", 1);
        hexes_of(&game, |it| it == terrain).len()
    };
    assert!(count("jungle", false, false, "tree") > 3 * count("grassland", false, false, "tree"));
    assert_eq!(count("jungle", false, false, "shallows"), 0);
    assert!(count("jungle", true, false, "shallows") > 0);
    assert!(count("jungle", false, true, "shallows") > 50);
}
