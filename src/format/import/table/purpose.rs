//! What a table's name says that it is for.

use super::{D100Table, FILLERS, odds};
use crate::format::import::Vocabulary;
use crate::format::prelude::*;
use crate::rules::montage::{Circumstance, Happening, Hour};
use crate::rules::names::{is_in_word, matches};

const DAY: [&str; 3] = ["day", "daytime", "daylight"];
const NIGHT: [&str; 3] = ["night", "nighttime", "nocturnal"];
const ROAD: [&str; 6] = ["road", "roads", "highway", "highways", "trail", "trails"];
const LINKS: [&str; 7] = ["at", "by", "on", "a", "during", "time", "only"];

/// The words of a name that say where or when.
pub(super) fn telling(name: &str) -> Vec<String> {
    let lowered = name.to_lowercase();
    let words = lowered.split(|c| !is_in_word(c) && c != '%').filter(|word| !word.is_empty());
    words
        .filter(|word| {
            !FILLERS.contains(word) && !LINKS.contains(word) && odds::dice_in(word).is_none()
        })
        .map(String::from)
        .collect()
}

pub(super) fn is_rumours(name: &str) -> bool {
    telling(name)
        .iter()
        .any(|word| ["rumour", "rumours", "rumor", "rumors", "gossip"].contains(&word.as_str()))
}

/// It asks nothing unless every word of the name is understood, as "Night Hag's Lair" is for no hour.
pub(super) fn circumstance(name: &str, words: &Vocabulary) -> Circumstance {
    let (mut when, mut rest) = (Circumstance::default(), Vec::new());
    for word in telling(name) {
        match words.rules.calendar.seasons.iter().find(|season| season.name.is(&word)) {
            Some(season) => when.season = Some(season.name.clone()),
            None if DAY.contains(&&*word) && when.hour.is_none() => when.hour = Some(Hour::Day),
            None if NIGHT.contains(&&*word) && when.hour.is_none() => when.hour = Some(Hour::Night),
            None if ROAD.contains(&&*word) => when.road = true,
            None => rest.push(word),
        }
    }
    match words.terrain_called(&rest.join(" ")).and_then(|it| words.rules.travel.land(it).ok()) {
        _ if rest.is_empty() || when == Circumstance::default() => when,
        Some(land) => Circumstance { terrain: vec![land.id.as_str().into()], ..when },
        None => Circumstance::default(),
    }
}

/// Has the entries that roll on another table name it by the id that it has been given.
pub(super) fn link_tables(tables: &mut [D100Table], rules: &TravelRules) {
    let ids = Vec::from_iter(tables.iter().map(|it| (it.name.clone(), it.table.id.clone())));
    let entries = tables.iter_mut().flat_map(|it| &mut it.table.entries);
    for brings in
        entries.filter_map(|it| it.brings.as_mut()).filter(|it| matches!(it, Happening::Table(_)))
    {
        let own = ids.iter().find(|(name, _)| matches(name, brings.text())).map(|(_, id)| id);
        *brings = match own.or(rules.table(brings.text()).ok().map(|it| &it.id)) {
            Some(id) => Happening::Table(id.clone()),
            None => Happening::Sign(format!("Roll on {}.", brings.text())),
        };
    }
}
