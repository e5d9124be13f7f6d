//! Makes up an entry of the key, from the tables in `assets/improvised.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Found, Site};
use crate::rules::dice::{Die, FaceSource};
use crate::rules::prelude::*;
use crate::rules::ruleset::read_built_in;

static TABLES: LazyLock<Tables> =
    LazyLock::new(|| read_built_in(include_str!("../../../assets/improvised.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tables {
    places: Vec<Place>,
    /// Each with the truth behind it.
    signs: Vec<(String, String)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Place {
    title: String,
    icon: String,
    text: String,
    #[serde(default)]
    is_afloat: bool,
}

fn pick<'a, T>(all: &'a [T], dice: &mut impl FaceSource) -> &'a T {
    &all[Die::new(all.len() as u32).map_or(0, |die| dice.face(die) as usize - 1)]
}

/// A landmark for a hex, with a title that the map does not have yet if there is one.
pub(crate) fn entry(map: &HexMap, rules: &Ruleset, hex: Hex, dice: &mut impl FaceSource) -> Site {
    let is_water = rules.terrain_of(map.tiles.get(hex)).is_some_and(|it| it.pattern.is_water());
    let fitting = Vec::from_iter(TABLES.places.iter().filter(|place| place.is_afloat == is_water));
    let mut fresh = fitting.clone();
    fresh.retain(|place| map.site(&place.title.as_str().into()).is_none());
    let place = pick(if fresh.is_empty() { &fitting } else { &fresh }, dice);
    let (sign, truth) = pick(&TABLES.signs, dice);
    let numbered = (2..).map(|number| format!("{} {number}", place.title));
    let mut names = [place.title.clone()].into_iter().chain(numbered).map(Ident::from);
    let name = names.find(|name| map.site(name).is_none()).unwrap_or_default();
    Site {
        title: Some(place.title.clone()).filter(|title| title != name.as_str()),
        icon: place.icon.clone(),
        text: format!("{} {sign}", place.text),
        note: truth.clone(),
        found: Some(Found::Landmark),
        seen_from: None,
        ..Site::new(name, hex)
    }
}
