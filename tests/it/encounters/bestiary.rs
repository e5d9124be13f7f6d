//! The built-in creatures.

use std::collections::BTreeSet;

use hexwatch::prelude::*;

use super::PLAYER;
use crate::support::{Play, ReadTokens, Stage, built_in, saved};

/// The strings that follow `field` in a RON text, whether alone or in a list.
fn values<'t>(text: &'t str, field: &str) -> impl Iterator<Item = &'t str> {
    text.split(field).skip(1).flat_map(|rest| {
        let end = if rest.starts_with('[') { ']' } else { ',' };
        rest.split(end).next().unwrap().split('"').skip(1).step_by(2)
    })
}

/// `identify` refuses a name that neither a creature of the rules nor a token has.
#[track_caller]
fn assert_known(game: &mut Game, creature: &str) {
    game.ok(&format!("identify {creature:?}"));
}

#[test]
fn no_built_in_table_falls_back_on_the_stand_in() {
    for mut game in [built_in("expedition", 1), built_in("overland", 1), built_in("sandbox", 1)] {
        let save = saved(&mut game);
        let rows = save.split("(range: (").skip(1).filter_map(|row| {
            let row = row.lines().next()?;
            values(row, "like: ").chain(values(row, "creature: ")).next()
        });
        let creatures = BTreeSet::from_iter(rows);
        assert!(creatures.len() > 80, "{creatures:?}");
        creatures.iter().for_each(|creature| assert_known(&mut game, creature));
    }
}

#[test]
fn the_stocking_names_only_creatures_of_the_bestiary() {
    let stocking = include_str!("../../../assets/stocking.ron");
    let mut game = Stage::corridor("..").token("Hero", (0, 0), PLAYER).start();
    for field in ["creature: ", "guards: "] {
        assert!(values(stocking, field).count() > 5);
        values(stocking, field).for_each(|creature| assert_known(&mut game, creature));
    }
}

#[test]
fn creatures_have_the_figures_of_the_srd() {
    let paths = ["hp", "ac", "attack.bonus", "attack.dice", "attack.sides", "attack.damage"];
    // A stat that is left out has the usual figure.
    let usual = [0, 10, 0, 1, 4, 0];
    for (creature, expected) in [
        ("Ogre", [59, 11, 6, 2, 8, 4]),
        ("Troll", [84, 15, 7, 5, 6, 12]),
        ("Ghoul", [22, 12, 2, 2, 6, 2]),
        ("Guard", [11, 16, 3, 1, 6, 1]),
        ("Mule", [11, 10, 2, 1, 4, 2]),
    ] {
        let mut game = Stage::corridor("..").start();
        game.ok(&format!("spawn {creature} 0,0"));
        let stats = game.show(creature)["stats"].take();
        let figures =
            paths.iter().zip(usual).map(|(path, usual)| stats[path].as_i64().unwrap_or(usual));
        assert_eq!(Vec::from_iter(figures), expected, "{creature}");
    }
}
