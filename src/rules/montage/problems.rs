//! What makes travel rules unfit to play.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::procedure::{Check, ENCOUNTER, NAVIGATION, Outcome, Threshold, WEATHER, When};
use super::rules::HasId;
use super::{
    BySpeed, DIRECTION_DIE, EncounterTable, Faces, Land, Pace, Speed, TABLE_DIE, Travel,
    TravelRules, Weather,
};
use crate::rules::dice::{DiceExpr, Die};
use crate::rules::findings::{FieldPath, Findings};
use crate::rules::names;

/// These are not rules of the game: a number beyond them is taken for a slip.
type Limits = RangeInclusive<i64>;

const DC: Limits = -100..=100;
const CHANGE: Limits = -100..=100;
const HEXES_A_DAY: Limits = 1..=100;
const MILES_A_DAY: Limits = 1..=1_000;
const WATCHES: Limits = 1..=24;
const PERCENT: Limits = 0..=10_000;
/// Those that a table or a check can have rows for.
const TOTALS: Limits = 0..=1_000;
const MAX_CHECKS: usize = 32;
const COST: Limits = 1..=10_000;
const SIGHT_HEXES: Limits = 0..=50;
const FEET: Limits = 0..=1_000_000;
const CREATURES: Limits = 1..=10_000;
const EXHAUSTION: Limits = 0..=6;

impl TravelRules {
    /// Everything that is wrong with these rules, taken as complete. Each message names the entry
    /// and the value.
    pub fn problems(&self) -> Vec<String> {
        self.problems_over(&Self::default()).0.into_iter().map(|found| found.message).collect()
    }

    /// Everything that would be wrong with these changes once [merged](Self::merge) into a sound
    /// `base`. Spots lead into `self`, so they match the file that the changes came from.
    pub(crate) fn problems_over(&self, base: &Self) -> Findings {
        let mut report = Report::default();
        if !self.directions.is_empty() || base.directions.is_empty() {
            check_directions(&mut report, &self.directions);
        }
        let sky = self.checks.iter().position(|check| check.id == WEATHER);
        let die = sky.map_or(base.own_check(WEATHER).die(), |at| self.checks[at].die());
        if !self.weather.is_empty() || base.weather.is_empty() {
            check_weather(&mut report, &self.weather, die);
        } else if let Some(at) = sky.filter(|_| die != base.own_check(WEATHER).die()) {
            let place = Place::field("checks").child(at).called("check \"weather\"");
            report.add(place, format!("the weather's rows are not for a {die}; give those too"));
        }
        let root = Place::default().called("travel");
        match self.checks_per_day {
            Some(0) => report.add(
                root.child("checks_per_day"),
                "checks_per_day is 0, and a day needs one watch at least",
            ),
            Some(watches) => report.bound(&root, "checks_per_day", watches, WATCHES),
            None => {}
        }
        if let Some(miles) = self.hex_miles {
            report.bound(&root, "hex_miles", miles, MILES_A_DAY);
        }
        let is_new = |check: &&Check| base.checks.iter().all(|old| old.id != check.id);
        if base.checks.len() + self.checks.iter().filter(is_new).count() > MAX_CHECKS {
            report.add(root.child("checks"), format!("a day has {MAX_CHECKS} checks at most"));
        }
        report.entries("checks", &self.checks, &base.checks, check_check);
        for (field, missing) in [
            ("speeds", self.speeds.is_empty() && base.speeds.is_empty()),
            ("paces", self.paces.is_empty() && base.paces.is_empty()),
            ("checks_per_day", self.checks_per_day.or(base.checks_per_day).is_none()),
        ] {
            if missing {
                report.add(root.child(field), format!("{field} is missing"));
            }
        }

        report.entries("speeds", &self.speeds, &base.speeds, check_speed);
        report.entries("paces", &self.paces, &base.paces, check_pace);
        report.entries("terrain", &self.terrain, &base.terrain, |report, place, land| {
            check_land(report, place, land);
            report.reference(place.child("table"), &land.table, [&self.tables, &base.tables]);
            for (index, speed) in land.speeds.iter().enumerate() {
                let place = place.child("speeds").child(index);
                report.reference(place, speed, [&self.speeds, &base.speeds]);
            }
        });
        let depths = depths([&self.tables, &base.tables]);
        report.entries("tables", &self.tables, &base.tables, |report, place, table| {
            check_table(report, place, table);
            for (index, next) in table.entries.iter().enumerate().filter_map(|(at, it)| Some((at, it.next_table()?))) {
                let place = place.child("entries").child(index).child("brings");
                report.reference(place.clone(), next, [&self.tables, &base.tables]);
                if depths.get(next) >= Some(&(Self::MAX_DEPTH - 1)) {
                    report.add(place, format!("the roll on \"{next}\" goes round in a loop, or through more than {} tables", Self::MAX_DEPTH));
                }
            }
        });
        report.0
    }
}

/// Through how many further tables a roll on each can go, up to the most that are allowed.
fn depths([own, base]: [&[EncounterTable]; 2]) -> HashMap<&str, usize> {
    let tables: HashMap<&str, _> = base.iter().chain(own).map(|it| (it.id.as_str(), it)).collect();
    let links = tables
        .iter()
        .flat_map(|(id, it)| it.entries.iter().filter_map(|row| Some((*id, row.next_table()?))));
    let (links, mut depths) = (Vec::from_iter(links), HashMap::new());
    for (from, to) in (0..TravelRules::MAX_DEPTH).flat_map(|_| &links) {
        let deeper = depths.get(to).unwrap_or(&0) + 1;
        let depth = depths.entry(*from).or_default();
        *depth = deeper.max(*depth);
    }
    depths
}

fn check_directions(report: &mut Report, directions: &[String]) {
    let (count, sides) = (directions.len(), DIRECTION_DIE.sides());
    if count != sides as usize {
        let problem = format!("there are {count}, and a hex has {sides} sides");
        report.add(Place::field("directions"), problem);
    }
}

fn check_check(report: &mut Report, place: &Place, check: &Check) {
    let mut refuse = |field: &str, why: &str| report.add(place.child(field), why);
    let (id, when) = (check.id.as_str(), check.when);
    if let Some(own) = [NAVIGATION, ENCOUNTER, WEATHER]
        .into_iter()
        .find(|own| *own != id && names::matches(own, id))
    {
        return refuse("id", &format!("write it \"{own}\""));
    }
    match (id, when) {
        (NAVIGATION, When::Dawn | When::Never) | (WEATHER, When::Dawn | When::EachWatch) => {}
        (NAVIGATION, _) => refuse("when", "it is made at Dawn, or Never"),
        (WEATHER, _) => refuse("when", "it is made at Dawn, or in EachWatch"),
        _ => {}
    }
    if when == When::Never {
        return;
    }
    let Some(dice) = check.dice.as_ref().filter(|dice| !dice.dice().is_empty()) else {
        return refuse("dice", "it has no dice; give it some, such as dice: \"d6\"");
    };
    if check.has_rows() {
        for (at, row) in check.rows.iter().enumerate() {
            let place = place.child("rows").child(at);
            match &row.brings {
                Outcome::Fatigue(levels) => report.bound(&place, "fatigue", *levels, EXHAUSTION),
                Outcome::Gain(_, amount) | Outcome::Lose(_, amount) => {
                    check_dice(report, &place, "amount", amount, 0..=10_000)
                }
                Outcome::Sign(text) if text.trim().is_empty() => {
                    report.add(place, format!("{} has no text", row.range))
                }
                _ => {}
            }
        }
        return report.coverage(&place.child("rows"), check.rows.iter().map(|row| row.range), dice);
    }
    if dice.plain_die().is_none_or(|die| die > TABLE_DIE) {
        refuse(
            "dice",
            &format!(
                "it takes one die of up to 100 sides, not {dice}; a check of another id can have any"
            ),
        );
    }
    match (id, check.on) {
        _ if !check.rows.is_empty() => refuse("rows", "only a check of another id has rows"),
        (NAVIGATION, None | Some(Threshold::AtLeast)) => {
            refuse("on", "say when the party is lost: on: Under or AtMost")
        }
        (ENCOUNTER, None) => {
            refuse("on", "say when something is met: on: AtLeast, AtMost or Under")
        }
        _ => {}
    }
}

fn check_weather(report: &mut Report, bands: &[Weather], die: Die) {
    let list = Place::field("weather");
    report.coverage(&list, bands.iter().map(|band| band.range), &die.into());
    for (index, band) in bands.iter().enumerate() {
        let place = list.child(index).called(format!("weather {:?}", band.name));
        if band.name.trim().is_empty() {
            report.add(place.child("name"), "the name is blank");
        }
        report.bound(&place, "exhaustion", band.exhaustion, EXHAUSTION);
        if let Some(feet) = band.sight_feet {
            report.bound(&place, "sight_feet", feet, FEET);
        }
        if let Some(dc) = band.save_dc {
            report.bound(&place, "save_dc", dc, DC);
        }
    }
}

fn check_speed(report: &mut Report, place: &Place, speed: &Speed) {
    match &speed.by_speed {
        Some(BySpeed::Each(feet)) => report.bound(place, "by_speed", *feet, MILES_A_DAY),
        Some(BySpeed::Steps(steps))
            if steps.is_empty() || !steps.is_sorted_by(|a, b| a.0 < b.0) =>
        {
            report.add(place.child("by_speed"), "it needs steps, from the slowest up");
        }
        _ => {}
    }
    match speed.miles {
        Some(miles) => report.bound(place, "miles", miles, MILES_A_DAY),
        None => report.bound(place, "hexes", speed.hexes, HEXES_A_DAY),
    }
}

fn check_pace(report: &mut Report, place: &Place, pace: &Pace) {
    report.bound(place, "percent", pace.percent, PERCENT);
    if pace.percent == 0 && pace.id == Travel::DEFAULT_PACE {
        report.add(place.child("percent"), "this pace cannot be taken away");
    }
    report.bound(place, "dc_change", pace.dc_change, CHANGE);
    report.bound(place, "passive_perception", pace.passive_perception, CHANGE);
    if let Some(rule) = pace.hex_roll {
        let place = place.child("hex_roll");
        report.range(place.child("range"), rule.range, &rule.die.into());
        report.bound(&place, "hexes", rule.hexes, CHANGE);
    }
}

fn check_land(report: &mut Report, place: &Place, land: &Land) {
    report.bound(place, "navigation_dc", land.navigation_dc, DC);
    report.bound(place, "encounter_dc", land.encounter_dc, DC);
    report.bound(place, "foraging_dc", land.foraging_dc, DC);
    report.bound(place, "cost", land.cost, COST);
    report.bound(place, "height", land.height, 0..=Land::MAX_HEIGHT.into());
    report.bound(place, "sight", land.sight, SIGHT_HEXES);
    check_dice(report, place, "encounter_distance", &land.encounter_distance, FEET);
}

fn check_table(report: &mut Report, place: &Place, table: &EncounterTable) {
    let list = place.child("entries");
    report.coverage(&list, table.entries.iter().map(|entry| entry.range), &table.own_dice());
    if table.dice.is_some() && table.entries.len() > TABLE_DIE.sides() as usize {
        report.add(list.clone(), "a table has 100 entries at most");
    }
    for (index, entry) in table.entries.iter().enumerate() {
        let row = list.child(index);
        match (entry.creature.trim(), &entry.brings) {
            ("", None) => {
                report.add(row.child("creature"), format!("{} has no creature", entry.range))
            }
            (_, None) => {}
            ("", Some(other)) if other.text().trim().is_empty() => {
                report.add(row.child("brings"), format!("{} has no text", entry.range))
            }
            ("", Some(_)) => {}
            _ => report.add(
                row.child("brings"),
                format!("{} has a creature too; give it one or the other", entry.range),
            ),
        }
        check_dice(report, &row, "number", &entry.number, CREATURES);
    }
}

fn check_dice(report: &mut Report, entry: &Place, field: &str, dice: &DiceExpr, limits: Limits) {
    if let Some(value) = [dice.min(), dice.max()].iter().find(|value| !limits.contains(value)) {
        let (least, most) = limits.into_inner();
        let problem = format!("{field} {dice} can give {value}, and must give {least} to {most}");
        report.add(entry.child(field), problem);
    }
}

/// Such as `d20` or `2d6`.
fn name_of(dice: &DiceExpr) -> String {
    dice.plain_die().map_or_else(|| dice.to_string(), |die| die.to_string())
}

/// A spot in the travel rules, and words for it in a message.
#[derive(Clone, Default)]
struct Place {
    spot: FieldPath,
    /// The entry that the place is in, such as `terrain "hills"`.
    subject: String,
}

impl Place {
    fn field(name: &str) -> Self {
        Self::default().child(name).called(name)
    }

    fn child(&self, step: impl Display) -> Self {
        Self { spot: self.spot.at(step), subject: self.subject.clone() }
    }

    fn called(self, subject: impl Display) -> Self {
        Self { subject: subject.to_string(), ..self }
    }
}

#[derive(Default)]
struct Report(Findings);

impl Report {
    fn add(&mut self, place: Place, problem: impl Display) {
        self.0.error(place.spot, format!("{}: {problem}", place.subject));
    }

    /// Checks that the number in a field of `entry` is sensible.
    fn bound(&mut self, entry: &Place, field: &str, value: impl Into<i64>, limits: Limits) {
        let value = value.into();
        if !limits.contains(&value) {
            let (least, most) = limits.into_inner();
            let problem = format!("{field} is {value}, and must be from {least} to {most}");
            self.add(entry.child(field), problem);
        }
    }

    /// Checks the ids of a list that will be merged into `base`, and each entry with `check`.
    fn entries<T: HasId>(
        &mut self,
        field: &str,
        entries: &[T],
        base: &[T],
        mut check: impl FnMut(&mut Self, &Place, &T),
    ) {
        for (index, entry) in entries.iter().enumerate() {
            let id = entry.id();
            let place = Place::field(field).child(index).called(format!("{} {id:?}", T::KIND));
            // Names are looked up loosely, so two that differ only in spelling would hide each other.
            let mut rivals =
                entries[..index].iter().chain(base.iter().filter(|replaced| replaced.id() != id));
            if id.trim().is_empty() {
                self.add(place.child("id"), "the id is blank");
            } else if let Some(rival) = rivals.find(|rival| names::matches(rival.id(), id)) {
                let problem = format!("there is already a {} {:?}", T::KIND, rival.id());
                self.add(place.child("id"), problem);
            }
            check(self, &place, entry);
        }
    }

    /// Checks that `id` is exactly that of an entry in one of the lists.
    fn reference<T: HasId>(&mut self, place: Place, id: &str, lists: [&[T]; 2]) {
        let known = || lists.into_iter().flatten().map(HasId::id);
        if !known().any(|known| known == id) {
            let hint = names::did_you_mean(id, known());
            self.add(place, format!("unknown {} {id:?}{hint}", T::KIND));
        }
    }

    /// Checks that a range runs upwards and is on the die, and says whether it is.
    fn range(&mut self, place: Place, range: Faces, dice: &DiceExpr) -> bool {
        let Faces(first, last) = range;
        let (die, sound) = (
            name_of(dice),
            dice.min() <= first.into() && first <= last && i64::from(last) <= dice.max(),
        );
        if first > last {
            self.add(place, format!("the range {range} runs backwards"));
        } else if !sound {
            self.add(place, format!("the range {range} does not fit a {die}"));
        }
        sound
    }

    /// Checks that the ranges of the rows of `list` hold each face of the die exactly once.
    fn coverage(&mut self, list: &Place, ranges: impl Iterator<Item = Faces>, dice: &DiceExpr) {
        let die = name_of(dice);
        if !TOTALS.contains(&dice.min()) || !TOTALS.contains(&dice.max()) || dice.dice().len() > 20
        {
            return self.add(
                list.clone(),
                format!("the {die} must be 20 dice at most, and give 0 to {}", TOTALS.end()),
            );
        }
        let (least, possible) = (dice.min() as u32, dice.chances());
        let mut holders: Vec<Option<Faces>> = vec![None; (dice.max() - dice.min()) as usize + 1];
        for (index, range) in ranges.enumerate() {
            let row = list.child(index);
            let sound = self.range(row.clone(), range, dice);
            // An unsound range still holds what it can, so that one slip is reported once.
            let held = (least..).zip(&mut holders).filter(|(face, _)| range.contains(*face));
            let overlapped = held.fold(None, |found, (_, holder)| found.or(holder.replace(range)));
            if let Some(other) = overlapped.filter(|_| sound) {
                self.add(row, format!("the range {range} overlaps {other}"));
            }
        }
        let mut first = least;
        for run in holders.chunk_by(|a, b| a.is_some() == b.is_some()) {
            let next = first + run.len() as u32;
            if run[0].is_none() && possible.range(i64::from(first)..next.into()).next().is_some() {
                let gap = Faces(first, next - 1);
                self.add(list.clone(), format!("no range holds {gap} of the {die}"));
            }
            first = next;
        }
    }
}
