//! A day-by-day account of a game, written from what one viewer may know of it.

mod html;
mod map;
mod markdown;

use std::{collections::BTreeMap, path::Path};

use bevy::prelude::World;

use super::{
    Campaign, SavedGame, View, Viewer,
    journey::{latest_cards, party_of},
    view::readable,
};
use crate::{
    format::{disk, text},
    rules::{names::sentence, time::TimeOfDay},
    sim::{clock::Clock, maps::Maps, ruleset::Rules},
};

/// The kinds of file that a journal is written as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum JournalFormat {
    Html,
    Markdown,
}

impl JournalFormat {
    /// The one that a file's name asks for.
    pub(crate) fn of(path: &Path) -> Result<Self, String> {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "html" | "htm" => Ok(Self::Html),
            "md" | "markdown" => Ok(Self::Markdown),
            _ => Err(format!("{}: the journal's name must end in .md or .html", path.display())),
        }
    }

    pub(crate) fn ending(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Markdown => "md",
        }
    }
}

struct Journal {
    title: String,
    /// Whose edition it is, and how far it goes.
    byline: String,
    days: BTreeMap<i64, JournalDay>,
    /// The party's map, and the one that the viewer is on if that is another.
    maps: Vec<View>,
    rules: Rules,
}

#[derive(Default)]
struct JournalDay {
    /// What its card says; empty on a day that was not part of a journey.
    summary: String,
    weather: Vec<String>,
    lines: Vec<JournalLine>,
}

/// What happened at one moment.
struct JournalLine {
    time: TimeOfDay,
    text: String,
    /// No player has read it.
    is_secret: bool,
}

/// Writes the viewer's journal, in the format that the file's name asks for. Unless it is
/// forced, it replaces only an earlier journal.
pub(crate) fn export(
    world: &World,
    viewer: &Viewer,
    path: &Path,
    force: bool,
) -> Result<(), String> {
    let (format, file) = (JournalFormat::of(path)?, path.display());
    if SavedGame::at(path.to_owned()).is_some() {
        return Err(format!("{file}: this is a saved game, which a journal never replaces"));
    }
    if !force && disk::is_taken(path) && !is_journal(path) {
        return Err(format!("{file} holds something that is not a journal; --force replaces it"));
    }
    let account = Journal::new(world, viewer);
    let text = match format {
        JournalFormat::Html => html::page(&account),
        JournalFormat::Markdown => markdown::page(&account),
    };
    disk::replace(path, text.as_bytes(), None)
        .map_err(|error| format!("{file}: cannot be written: {error}"))
}

/// A journal of any release opens on its title and then its byline.
fn is_journal(path: &Path) -> bool {
    let start = text::opening(path, 1 << 20).unwrap_or_default();
    let mut lines = start.lines();
    let byline = match lines.next() {
        Some("<!DOCTYPE html>") => lines
            .find_map(|line| line.strip_prefix("<header><h1>"))
            .and_then(|header| Some(header.split_once("</h1><p>")?.1)),
        Some(title) if title.starts_with("# ") => lines.nth(1).and_then(|it| it.strip_prefix('*')),
        _ => None,
    };
    byline.is_some_and(|it| it.starts_with("The journal of ") && it.contains(", to day "))
}

impl Journal {
    fn new(world: &World, viewer: &Viewer) -> Self {
        let (clock, name) = (world.resource::<Clock>(), world.resource::<Campaign>().name.trim());
        let owner = match viewer {
            Viewer::Gm => "the GM".into(),
            Viewer::Player(player) => format!("player {player}"),
            _ => viewer.label(world),
        };
        let party = party_of(world, viewer);
        let here = party.and_then(|it| it.standing().find(|member| viewer.plays(*member)));
        let here = here.map_or_else(|| viewer.home(world), |member| member.position().map);
        let mut maps: Vec<_> = party.map(|party| party.map).into_iter().chain([here]).collect();
        maps.dedup();
        maps.retain(|map| usize::from(map.0) < world.resource::<Maps>().0.len());
        Self {
            title: if name.is_empty() { "A journal" } else { name }.to_owned(),
            byline: format!(
                "The journal of {owner}, to day {}, {}",
                clock.day_in(&world.resource::<Rules>().daylight),
                clock.time_of_day()
            ),
            days: days(world, viewer),
            maps: maps.into_iter().map(|map| View::new(world, viewer, map)).collect(),
            rules: world.resource::<Rules>().clone(),
        }
    }
}

fn days(world: &World, viewer: &Viewer) -> BTreeMap<i64, JournalDay> {
    let (clock, daylight) = (*world.resource::<Clock>(), &world.resource::<Rules>().daylight);
    let mut days = BTreeMap::<i64, JournalDay>::new();
    for entry in readable(world, viewer) {
        let lines = &mut days.entry(clock.at(entry.turn).day_in(daylight)).or_default().lines;
        let (time, is_secret) =
            (clock.at(entry.turn).time_of_day(), entry.readers.tokens.is_empty());
        match lines.last_mut().filter(|last| (last.time, last.is_secret) == (time, is_secret)) {
            Some(last) => last.text.extend([" ", &entry.text]),
            None => lines.push(JournalLine { time, text: entry.text.clone(), is_secret }),
        }
    }
    for card in latest_cards(world, viewer, usize::MAX) {
        let day = days.entry(card.index).or_default();
        let (_, summary) = card.narration.split_once(": ").unwrap_or_default();
        day.summary = format!("{} {}", day.summary, sentence(summary)).trim().to_owned();
        day.weather.extend(card.weather.into_iter().map(|check| check.name));
        day.weather.dedup();
    }
    days
}

impl JournalDay {
    /// Such as `Weather: light, then heavy`, if the day had any.
    fn sky(&self) -> String {
        let kinds = self.weather.join(", then ");
        if kinds.is_empty() { kinds } else { format!("Weather: {kinds}") }
    }
}
