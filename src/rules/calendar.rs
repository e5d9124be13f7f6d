//! A world's calendar: its months, weekdays, seasons and moons, and what is to happen when.
//!
//! A `day` is the game's, counted from 1.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::findings::{FieldPath, Findings};
use super::is_default;
use super::light::Daylight;
use super::names::did_you_mean;
use super::prelude::*;

/// With nothing in it, days are only numbered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Calendar {
    /// Each with its number of days.
    pub(crate) months: Vec<(Ident, u16)>,
    /// Day 1 is the first of them.
    pub(crate) weekdays: Vec<String>,
    /// The date of day 1, if not the first of the year.
    pub(crate) starts: Option<Date>,
    pub(crate) seasons: Vec<Season>,
    pub(crate) moons: Vec<Moon>,
    pub(crate) events: Vec<Event>,
}

/// Written `12 Thaw`, `12 Thaw 1204`, or `Day 40` for that day of the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Date {
    OfGame(u32),
    OfYear { day: u32, month: Ident, year: Option<i32> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Season {
    pub(crate) name: Ident,
    pub(crate) from: Date,
    /// With none, the hours of the rules.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) daylight: Option<Daylight>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Moon {
    pub(crate) name: Ident,
    /// The days from one full moon to the next.
    pub(crate) period: u16,
    /// A day of the game on which it is full.
    pub(crate) full_on: i32,
    /// It gives dim light on so many nights around the full moon, if they are clear.
    pub(crate) bright: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Event {
    pub(crate) name: Ident,
    /// With no year, it comes every year.
    pub(crate) on: Date,
    /// What the players are told, if anything.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) text: String,
    /// For the GM alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) note: String,
}

impl Moon {
    /// The nights since it was full, or until it is if that is nearer and negative.
    fn age(&self, day: i64) -> i64 {
        let period = i64::from(self.period.max(1));
        let since = (day - i64::from(self.full_on)).rem_euclid(period);
        if since * 2 > period { since - period } else { since }
    }

    fn shines(&self, day: i64) -> bool {
        let bright = i64::from(self.bright);
        (-bright..bright).contains(&(2 * self.age(day)))
    }

    /// Such as "full" or "waning".
    pub(crate) fn phase(&self, day: i64) -> &'static str {
        match self.age(day) {
            0 => "full",
            age if (age.abs() + 1) * 2 > i64::from(self.period) => "new",
            ..0 => "waxing",
            _ => "waning",
        }
    }
}

impl Calendar {
    fn year_length(&self) -> i64 {
        self.months.iter().map(|(_, days)| i64::from(*days)).sum()
    }

    /// The days of its year that come before a date.
    fn place_in_year(&self, date: &Date) -> Result<i64, String> {
        let Date::OfYear { day, month, .. } = date else {
            return Err(format!("\"{date}\" is not a day of a month"));
        };
        let at = self.months.iter().position(|(own, _)| own == month).ok_or_else(|| {
            let hint =
                did_you_mean(month.as_str(), self.months.iter().map(|(own, _)| own.as_str()));
            format!("the calendar has no month \"{month}\"{hint}")
        })?;
        let (name, days) = &self.months[at];
        if *day > u32::from(*days) {
            return Err(format!("there is no {date}: {name} has {days} days"));
        }
        Ok(self.months[..at].iter().map(|(_, days)| i64::from(*days)).sum::<i64>()
            + i64::from(*day)
            - 1)
    }

    /// The days of the first year that come before day 1.
    fn head_start(&self) -> i64 {
        self.starts.as_ref().and_then(|date| self.place_in_year(date).ok()).unwrap_or(0)
    }

    fn first_year(&self) -> Option<i32> {
        if let Some(Date::OfYear { year, .. }) = self.starts { year } else { None }
    }

    /// The whole years since the first began, and the days of its own year that come before a day.
    fn split(&self, day: i64) -> Option<(i64, i64)> {
        let days = self.head_start() + day - 1;
        days.checked_div_euclid(self.year_length()).zip(days.checked_rem_euclid(self.year_length()))
    }

    pub(crate) fn date_of(&self, day: i64) -> Option<Date> {
        let (years, mut left) = self.split(day)?;
        let (month, _) = self.months.iter().find(|(_, days)| {
            let is_in = left < i64::from(*days);
            left -= if is_in { 0 } else { i64::from(*days) };
            is_in
        })?;
        let year = self
            .first_year()
            .map(|first| first.saturating_add(years.try_into().unwrap_or(i32::MAX)));
        Some(Date::OfYear { day: left as u32 + 1, month: month.clone(), year })
    }

    /// Such as `Moonday, 12 Thaw 1204`. Empty if days are only numbered.
    pub(crate) fn name_of(&self, day: i64) -> String {
        let weekday = (day - 1)
            .checked_rem_euclid(self.weekdays.len() as i64)
            .map(|at| self.weekdays[at as usize].clone());
        Vec::from_iter(weekday.into_iter().chain(self.date_of(day).map(String::from))).join(", ")
    }

    /// The season and the moons, such as `Spring · The moon is full`.
    pub(crate) fn almanac(&self, day: i64) -> String {
        let moons = self.moons.iter().map(|moon| format!("{} is {}", moon.name, moon.phase(day)));
        Vec::from_iter(self.season_on(day).map(|it| it.name.to_string()).into_iter().chain(moons))
            .join(" · ")
    }

    pub(crate) fn season_on(&self, day: i64) -> Option<&Season> {
        let (_, today) = self.seasons.first().and_then(|_| self.split(day))?;
        let age = |season: &&Season| {
            self.place_in_year(&season.from)
                .map_or(i64::MAX, |from| (today - from).rem_euclid(self.year_length()))
        };
        self.seasons.iter().min_by_key(age)
    }

    pub(crate) fn is_moonlit(&self, day: i64) -> bool {
        self.moons.iter().any(|moon| moon.shines(day))
    }

    /// Whether one day's light can differ from the next's.
    pub(crate) fn changes_the_light(&self) -> bool {
        self.moons.iter().any(|it| it.bright > 0)
            || self.seasons.iter().any(|it| it.daylight.is_some())
    }

    /// The first day from this one on that has a date.
    pub(crate) fn next(&self, date: &Date, from: i64) -> Option<i64> {
        let day = match date {
            Date::OfGame(day) => i64::from(*day),
            Date::OfYear { year, .. } => {
                let in_first_year = self.place_in_year(date).ok()? - self.head_start() + 1;
                match year {
                    Some(year) => {
                        in_first_year
                            + (i64::from(*year) - i64::from(self.first_year()?))
                                * self.year_length()
                    }
                    None => from + (in_first_year - from).rem_euclid(self.year_length()),
                }
            }
        };
        (day >= from).then_some(day)
    }

    pub(crate) fn check(&self, spot: &FieldPath, findings: &mut Findings) {
        let lengths =
            [self.months.len(), self.weekdays.len(), self.seasons.len(), self.moons.len()];
        let size = lengths.into_iter().try_for_each(|it| Limit::CALENDAR.check(it));
        if findings
            .accept(spot.clone(), size.and(Limit::ENTRIES.check(self.events.len())))
            .is_none()
        {
            return;
        }
        for (at, (name, days)) in self.months.iter().enumerate() {
            let first = Date::OfYear { day: 1, month: name.clone(), year: None };
            let fault = match days {
                0 => "has no days",
                _ if self.months[..at].iter().any(|(own, _)| own == name) => "is there twice",
                _ if first.to_string().parse() != Ok(first) => {
                    "could not be told from the rest of a date"
                }
                _ => continue,
            };
            findings.error(spot.at("months").at(at), format!("the month \"{name}\" {fault}"));
        }
        if let Some(date) = &self.starts {
            findings.accept(spot.at("starts"), self.place_in_year(date));
        }
        for (at, season) in self.seasons.iter().enumerate() {
            let spot = spot.at("seasons").at(at);
            findings.accept(spot.at("from"), self.place_in_year(&season.from));
            findings
                .accept(spot.at("daylight"), season.daylight.iter().try_for_each(Daylight::check));
        }
        for (at, _) in self.moons.iter().enumerate().filter(|(_, moon)| moon.period < 2) {
            findings
                .error(spot.at("moons").at(at).at("period"), "a moon's period is 2 days at least");
        }
        for (at, event) in self.events.iter().enumerate() {
            let spot = spot.at("events").at(at);
            if event.name.is_empty() || self.events[..at].iter().any(|own| own.name == event.name) {
                findings.error(
                    spot.at("name"),
                    format!("the name \"{}\" is blank, or is another event's", event.name),
                );
            }
            let is_dated = matches!(event.on, Date::OfGame(_))
                || findings.accept(spot.at("on"), self.place_in_year(&event.on)).is_some();
            if is_dated && self.next(&event.on, 1).is_none() {
                let why = if self.first_year().is_some() {
                    "it is before the game starts"
                } else {
                    "the date that the game starts on has no year"
                };
                findings.warn(spot.at("on"), format!("{} never comes: {why}", event.on));
            }
        }
    }
}

impl FromStr for Date {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let number = |word: &str| {
            word.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h', '.']).parse::<i32>().ok()
        };
        let numbers = Vec::from_iter(words.clone().filter_map(number));
        let name = Vec::from_iter(words.filter(|word| number(word).is_none())).join(" ");
        let month = Ident::from(name.strip_prefix("of ").unwrap_or(&name));
        match numbers[..] {
            [day @ 1..=i32::MAX] if month.is("day") => Ok(Self::OfGame(day as u32)),
            [day @ 1..=i32::MAX] | [day @ 1..=i32::MAX, _] if !month.is_empty() => {
                Ok(Self::OfYear { day: day as u32, month, year: numbers.get(1).copied() })
            }
            _ => Err(format!(
                "\"{text}\" is not a date such as \"12 Thaw\", \"12 Thaw 1204\" or \"Day 40\""
            )),
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OfGame(day) => write!(f, "Day {day}"),
            Self::OfYear { day, month, year: None } => write!(f, "{day} {month}"),
            Self::OfYear { day, month, year: Some(year) } => write!(f, "{day} {month} {year}"),
        }
    }
}

impl TryFrom<String> for Date {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Date> for String {
    fn from(date: Date) -> Self {
        date.to_string()
    }
}
