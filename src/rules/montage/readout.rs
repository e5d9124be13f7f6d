//! A montage condensed to its totals and its last day, and that in the fewest words.

use serde::{Deserialize, Serialize};

use super::procedure::Outcome;
use super::{Day, Meeting, Montage, Pace, Speed, StopReason, TravelRules};
use crate::rules::dice::Roll;
use crate::rules::names::sentence;

/// The totals of a montage, and the dice of its last day.
///
/// Some keys hold spaces, so it can be written as JSON but not as RON: keep the [`Montage`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Readout {
    /// Whether every day passed with no need for the players.
    pub completed: bool,
    /// Whether the party ends lost.
    pub lost: bool,
    /// How many days were rolled.
    pub days: u32,
    /// The last day's number.
    #[serde(rename = "dayNum")]
    pub day_num: u32,
    /// The hexes travelled. Written as `"3 Hexes"`, whatever the number.
    #[serde(with = "hexes")]
    pub distance: u64,
    /// Why the last day needs the players.
    #[serde(rename = "reason for stopping")]
    pub reasons_for_stopping: Vec<StopReason>,
    /// Each navigation roll: its face, `+` for advantage, `-` for disadvantage, and its name.
    #[serde(rename = "nav rolls")]
    pub nav_rolls: Vec<String>,
    /// The face of each encounter check.
    #[serde(rename = "encounter rolls")]
    pub encounter_rolls: Vec<u32>,
    /// The d100 of each encounter.
    pub encounters: Vec<u32>,
    /// The face of each weather check.
    #[serde(rename = "weather rolls")]
    pub weather_rolls: Vec<u32>,
    /// What each encounter is, where they were looked up in a terrain's table.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub meetings: Vec<Meeting>,
}

impl Montage {
    /// The totals and the last day.
    pub fn readout(&self) -> Readout {
        Readout {
            completed: self.completed,
            lost: self.lost,
            days: self.days.len().try_into().unwrap_or(u32::MAX),
            distance: self.distance,
            reasons_for_stopping: self.reasons_for_stopping.clone(),
            ..self.days.last().map(dice_of).unwrap_or_default()
        }
    }
}

impl Day {
    /// The readout of a montage of this day alone.
    pub fn readout(&self, rules: &TravelRules) -> Readout {
        let reasons_for_stopping = self.reasons_for_stopping(rules);
        Readout {
            completed: reasons_for_stopping.is_empty(),
            lost: self.navigation.lost,
            days: 1,
            distance: self.navigation.distance.into(),
            reasons_for_stopping,
            ..dice_of(self)
        }
    }

    /// This day alone as prose, with the pace and speed that it was rolled at.
    pub fn narrate(&self, rules: &TravelRules) -> String {
        let pace = rules.pace(&self.navigation.pace).ok();
        let speed = rules.speed(&self.navigation.speed).ok();
        let notes = self.notes().map(|note| format!(" {note}"));
        self.readout(rules).narrate(pace, speed) + &String::from_iter(notes)
    }

    /// A sentence for each check with rows that has brought something.
    pub(crate) fn notes(&self) -> impl Iterator<Item = String> {
        let telling = self.checks.iter().filter(|it| it.brought != Outcome::Nothing.to_string());
        telling.map(|it| format!("{} {}: {}.", sentence(&it.check), it.total, it.brought))
    }
}

/// The part of a readout that comes from the last day.
fn dice_of(day: &Day) -> Readout {
    let encounters = || day.encounters.iter();
    Readout {
        day_num: day.index,
        nav_rolls: day.navigation.rolls.iter().map(nav_roll).collect(),
        encounter_rolls: encounters().map(|check| check.encounter_roll.roll).collect(),
        encounters: encounters().filter_map(|check| check.encounter).collect(),
        weather_rolls: day.weather.iter().map(|check| check.weather_roll.roll).collect(),
        meetings: encounters().filter_map(|check| check.meeting.clone()).collect(),
        ..Readout::default()
    }
}

fn nav_roll(roll: &Roll) -> String {
    let plus = if roll.options.advantage { "+" } else { "" };
    let minus = if roll.options.disadvantage { "-" } else { "" };
    let name = roll.options.name.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
    format!("{}{plus}{minus}{name}", roll.roll)
}

mod hexes {
    use serde::de::{Error, Unexpected};
    use serde::{Deserialize, Deserializer, Serializer};

    const UNIT: &str = " Hexes";

    pub(super) fn serialize<S: Serializer>(hexes: &u64, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&format_args!("{hexes}{UNIT}"))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
        let text = String::deserialize(from)?;
        let hexes = text.strip_suffix(UNIT).and_then(|number| number.parse().ok());
        hexes.ok_or_else(|| Error::invalid_value(Unexpected::Str(&text), &"text like \"3 Hexes\""))
    }
}

impl Readout {
    /// The readout as prose, such as "Days 31–33: 3 hexes on foot at a slow pace. Stopped by an
    /// encounter (85). Lost." A pace or speed that is not given is not mentioned.
    pub fn narrate(&self, pace: Option<&Pace>, speed: Option<&Speed>) -> String {
        let unit = if self.distance == 1 { "hex" } else { "hexes" };
        let mut text = format!("{}: {} {unit}", self.dates(), self.distance);
        let phrases = [speed.map(|speed| &speed.phrase), pace.map(|pace| &pace.phrase)];
        for phrase in phrases.into_iter().flatten().filter(|phrase| !phrase.is_empty()) {
            text += &format!(" {phrase}");
        }
        let stopped_by = |reason| self.reasons_for_stopping.contains(&reason);
        text += &match (stopped_by(StopReason::Encounters), stopped_by(StopReason::Weather)) {
            (true, true) => format!(". Stopped by {} and the weather.", self.what_was_met()),
            (true, false) => format!(". Stopped by {}.", self.what_was_met()),
            (false, true) => ". Stopped by the weather.".into(),
            (false, false) => ".".into(),
        };
        if self.lost {
            text.push_str(" Lost.");
        } else if stopped_by(StopReason::BecameFound) {
            text.push_str(" Found the way again.");
        }
        text
    }

    fn dates(&self) -> String {
        let last = self.day_num;
        match self.days {
            0 | 1 => format!("Day {last}"),
            days => format!("Days {}–{last}", last.saturating_sub(days - 1)),
        }
    }

    fn what_was_met(&self) -> String {
        let details: Vec<String> = if self.meetings.len() == self.encounters.len() {
            let pairs = self.encounters.iter().zip(&self.meetings);
            pairs.map(|(face, meeting)| format!("{face}: {meeting}")).collect()
        } else {
            self.encounters.iter().map(u32::to_string).collect()
        };
        match details.as_slice() {
            [] => "an encounter".to_owned(),
            [only] => format!("an encounter ({only})"),
            several => format!("encounters ({})", several.join(", ")),
        }
    }
}
