//! Generated maps.

use hexwatch::prelude::*;

use super::{country, initials, reopened, written};
use crate::support::{Play, assert_says};

fn generated(words: &str) -> Game {
    let mut game = country().start();
    game.ok(&format!("resize 0 0 22 16\ngenerate {words}"));
    game
}

fn share(game: &Game, initial: char) -> usize {
    let letters = initials(game).concat();
    letters.matches(initial).count() * 100 / letters.len()
}

#[test]
fn a_seed_gives_one_wilderness_and_another_seed_another() {
    assert_eq!(generated("7").digest(), generated("7").digest());
    assert_ne!(initials(&generated("7")), initials(&generated("8")));
}

#[test]
fn climate_and_sea_are_as_asked() {
    assert!(share(&generated("3 arid sea 0"), 'd') > 25);
    assert!(share(&generated("3 tropical"), 'j') > 25);
    let wet = generated("3 arid sea 60");
    assert_eq!((share(&wet, 's') + share(&wet, 'l')).div_ceil(2), 30);
    assert_says(country().start().refused("generate 1 sea 99"), "80%");
}

#[test]
fn terrain_lies_in_stretches_and_the_party_can_walk_to_every_site() {
    for seed in 0..4 {
        let mut game = generated(&seed.to_string());
        let rows = initials(&game);
        let pairs = rows.iter().flat_map(|row| row.as_bytes().windows(2));
        assert!(pairs.filter(|pair| pair[0] == pair[1]).count() > 29 * 20 / 2, "{rows:#?}");
        let text = written(&mut game);
        assert!(text.contains("rivers") && text.contains("roads"), "{text}");
        let sites = text.split("sites:").nth(1).unwrap().split("labels:").next().unwrap();
        let places = sites.split("at: ").skip(1).map(|rest| rest.split(')').next().unwrap());
        assert!(places.clone().count() > 4, "{text}");
        for place in places {
            game.ok(&format!("route {place})"));
        }
    }
}

#[test]
fn the_smallest_maps_can_be_generated_too() {
    let mut game = country().start();
    for (name, size) in [("a", "1 1"), ("b", "1 9"), ("c", "3 2")] {
        game.ok(&format!("newmap {name} {size} forest miles 6 pointy"));
        game.ok(&format!("generate on {name} 5 cold sea 80\ngenerate on {name} 5 sea 0"));
    }
    reopened(&written(&mut game));
}
