//! One day of a journey: its hours, its dice, and how much of it has been played.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::light::Daylight;
use crate::rules::montage::procedure::{CheckMade, When};
use crate::rules::montage::{EncounterCheck, NavigationCheck, Travel, WeatherCheck};
use crate::rules::names::Ident;
use crate::rules::time::{TimeOfDay, Turn, Turns};
use crate::rules::wording::{News, Reader, own_of};

/// The night is kept in this many shifts.
pub(crate) const SHIFTS: usize = 3;

/// The hours of one day, from dawn to dawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timetable {
    pub(crate) dawn: Turn,
    pub(crate) daylight: Turns,
}

impl Timetable {
    /// Of the day that `now` is in.
    pub(crate) fn at(now: Turn, time: TimeOfDay, daylight: &Daylight) -> Self {
        let since_dawn = Turns::DAY.0 - time.until(daylight.dawn).0;
        Self { dawn: Turn(now.0 - since_dawn), daylight: daylight.dawn.until(daylight.dusk) }
    }

    pub(crate) fn dusk(self) -> Turn {
        self.dawn.plus(self.daylight)
    }

    pub(crate) fn next_dawn(self) -> Turn {
        self.dawn.plus(Turns::DAY)
    }

    /// When one of a day's `count` checks takes over. Three checks fall on the three watches:
    /// morning, afternoon and night. Any other number is spread over them evenly.
    pub(crate) fn watch_start(self, watch: usize, count: usize) -> Turn {
        let edges = [0, self.daylight.0 / 2, self.daylight.0, Turns::DAY.0, Turns::DAY.0];
        let (thirds, count) = (3 * watch.min(count), count.max(1));
        let (from, to) = (edges[thirds / count], edges[thirds / count + 1]);
        self.dawn.plus(Turns(from + (to - from) * (thirds % count) as i64 / count as i64))
    }

    /// For each time that a check is made, the turns between which it falls.
    pub(crate) fn spans(self, when: When, watches: u8) -> Vec<(Turn, Turn)> {
        let start = |watch: u8| self.watch_start(watch.into(), watches.into());
        match when {
            When::Dawn => vec![(self.dawn, self.dawn.plus(Turns(2)))],
            When::ByDay => vec![(self.dawn, self.dusk())],
            When::ByNight => vec![(self.dusk(), self.next_dawn())],
            When::Daily => vec![(self.dawn, self.next_dawn())],
            When::EachWatch => (0..watches).map(|watch| (start(watch), start(watch + 1))).collect(),
            When::Never => Vec::new(),
        }
    }

    pub(crate) fn shift_start(self, shift: usize) -> Turn {
        self.dusk().plus(Turns((Turns::DAY.0 - self.daylight.0) * shift as i64 / SHIFTS as i64))
    }

    /// The five moments after this dawn at which bands have moved, each with the part of a day's
    /// march that has passed since the last, in sixths, and whether that was by night.
    pub(crate) fn beats(self) -> [(Turn, u32, bool); 5] {
        let night = |shift| (self.shift_start(shift), 2, true);
        [(self.watch_start(1, 3), 3, false), (self.dusk(), 3, false), night(1), night(2), night(3)]
    }

    /// None by day.
    pub(crate) fn shift_at(self, now: Turn) -> Option<usize> {
        (0..SHIFTS).rev().find(|shift| self.shift_start(*shift) <= now)
    }
}

/// A day's dice. The engine's own are rolled at its start, so stopping and going on rerolls nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct JourneyDay {
    /// Its place among the party's days, from 1. People are told the clock's number for it.
    pub(crate) index: u32,
    pub(crate) dawn: Turn,
    /// None until the party travels on this day.
    pub(crate) navigation: Option<NavigationCheck>,
    /// What a party that was halted on its route at dawn would have rolled. Its dice wait for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) waiting: Option<NavigationCheck>,
    /// Each with the turn on which it is made.
    pub(crate) encounters: Vec<(Turn, EncounterCheck)>,
    pub(crate) weather: Vec<WeatherCheck>,
    pub(crate) checks_made: usize,
    pub(crate) watches_begun: usize,
    /// The last watch, from 1, whose weather has taken its toll of walkers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) watch_walked: Option<usize>,
    /// The most gallons given by a weather that the GM has replaced in this watch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rain_caught: Option<u32>,
    /// The face that each pace's die has shown today, so that changing back is no reroll.
    pub(crate) pace_faces: BTreeMap<String, u32>,
    /// The checks with rows that are still to come, each with its turn. The next is last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) checks_due: Vec<(Turn, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) checks: Vec<CheckMade>,
    /// It is kept only under rules that call for days of rest.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_marched: bool,
    /// How many hexes the party has entered.
    pub(crate) hexes: u32,
    /// What else the party will remember of it, a sentence each.
    pub(crate) notes: Vec<String>,
    /// What the GM reads in place of some of the notes, by their positions.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) true_notes: BTreeMap<usize, String>,
    /// The same for players who each perceived something else.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) own_notes: BTreeMap<usize, Vec<(Ident, String)>>,
}

impl JourneyDay {
    /// For each die that a navigation check by `travel` may need, the face that it has shown today.
    pub(crate) fn faces_shown(
        &self,
        before: &NavigationCheck,
        travel: &Travel,
    ) -> Vec<Option<u32>> {
        let d20s = travel.navigation_dice().len();
        let d20 = |at| before.check_roll()?.rolls.get(at).copied();
        let pace = travel.pace.hex_roll.map(|_| {
            let last = before.pace_face().filter(|_| before.pace == travel.pace.id);
            last.or(self.pace_faces.get(&travel.pace.id).copied())
        });
        (0..d20s).map(d20).chain(pace).chain([before.direction_index().map(|at| at + 1)]).collect()
    }

    pub(crate) fn add_note(&mut self, News { told, others }: News) {
        let at = self.notes.len();
        self.true_notes.extend(others.truth.map(|truth| (at, truth)));
        self.own_notes.extend(Some((at, others.by_player)).filter(|(_, own)| !own.is_empty()));
        self.notes.push(told);
    }

    /// One for each of the notes. It is empty if the reader was told nothing.
    pub(crate) fn notes_for(&self, reader: Reader) -> impl Iterator<Item = &String> {
        self.notes.iter().enumerate().map(move |(at, note)| {
            let other = match reader {
                Reader::Gm => self.true_notes.get(&at),
                Reader::Player(player) => self.own_notes.get(&at).and_then(|it| own_of(it, player)),
            };
            other.unwrap_or(note)
        })
    }

    pub(crate) fn current_weather(&self) -> Option<&WeatherCheck> {
        self.weather.get(self.watches_begun.checked_sub(1)?)
    }
}
