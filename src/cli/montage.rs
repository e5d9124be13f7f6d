//! `hexwatch montage`: days of travel with no map.

use std::fs::File;
use std::io::IsTerminal;

use clap::{ArgAction, ValueEnum};
use itertools::Itertools;
use serde::Serialize;

use super::prelude::*;
use crate::format::{read_ruleset, ruleset_files};
use crate::rules::dice::{Die, Scripted, Seeded};
use crate::rules::montage::{
    Day, EncounterCheck, Land, Montage, MontageError, NavigationCheck, Navigator, Speed, Stretch,
    Travel, TravelRules,
};

// The flags and their defaults are those of toa-montage-generator, which this replaces.
#[derive(Debug, clap::Args)]
pub(super) struct MontageArgs {
    /// Added to the navigator's d20
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    modifier: i32,

    /// The navigator keeps the higher of two dice
    #[arg(long, action = ArgAction::Set, num_args = 0..=1, default_missing_value = "true")]
    #[arg(value_name = "true|false", hide_possible_values = true)]
    advantage: Option<bool>,

    /// The navigator keeps the lower of two dice
    #[arg(long, action = ArgAction::Set, num_args = 0..=1, default_missing_value = "true")]
    #[arg(value_name = "true|false", hide_possible_values = true)]
    disadvantage: Option<bool>,

    /// slow, normal or fast, or a pace of the ruleset's own
    #[arg(long, value_name = "NAME", default_value = Travel::DEFAULT_PACE)]
    pace: String,

    /// walk or boat, or a speed of the ruleset's own
    #[arg(long, value_name = "NAME", default_value = Travel::DEFAULT_SPEED)]
    speed: String,

    /// The feet a round of the slowest traveller, under rules in which that sets the distance
    #[arg(long, value_name = "N", default_value_t = Speed::USUAL_FEET)]
    feet: u32,
    /// Take both DCs and the encounter table from this terrain, such as jungle
    #[arg(long, value_name = "NAME")]
    terrain: Option<String>,

    /// The DC of navigation, before the pace changes it [default: the terrain's, or 10]
    #[arg(long = "navigationDC", visible_alias = "navigation-dc")]
    #[arg(value_name = "DC", allow_negative_numbers = true)]
    navigation_dc: Option<i32>,

    /// The lowest d20 that brings an encounter; 21 is never [default: the terrain's, or 10]
    #[arg(long = "encounterDC", visible_alias = "encounter-dc")]
    #[arg(value_name = "DC", allow_negative_numbers = true)]
    encounter_dc: Option<i32>,

    /// The most days to roll
    #[arg(long = "numdays", visible_alias = "num-days", value_name = "N")]
    #[arg(default_value_t = Stretch::DEFAULT_DAYS, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Stretch::MAX_DAYS)))]
    days: u32,

    /// Number the days from N + 1
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=i64::from(Stretch::MAX_OFFSET)))]
    offset: u32,

    /// The party begins lost
    #[arg(long, action = ArgAction::Set, num_args = 0..=1, default_missing_value = "true")]
    #[arg(value_name = "true|false", hide_possible_values = true)]
    lost: Option<bool>,

    /// Roll the same dice every time [default: a random seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The faces that a die will show, looping, such as d20=16,12,3; may be repeated
    #[arg(long, value_name = "DIE=FACES")]
    dice: Vec<String>,

    /// How to print the result [default: table on a terminal, otherwise json]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,

    /// Append the result to this file, creating it if need be, instead of printing it
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Append to the output even if it is not a log of montages
    #[arg(long, requires = "output")]
    force: bool,

    /// A built-in ruleset or a ruleset file
    #[arg(long, value_name = "NAME|FILE", default_value = "dnd5e")]
    ruleset: String,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    /// A row for each day
    Table,
    /// Every roll
    Json,
    /// The totals and the last day, as JSON
    Readout,
    /// A line of prose
    Narrate,
}

pub(super) fn run(args: &MontageArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let (ruleset, warnings) = read_ruleset(&args.ruleset)?;
    warnings.iter().for_each(complain);
    let rules = &ruleset.travel;
    let usage = |error: MontageError| Failure::Usage(error.to_string());
    let land = args.terrain.as_deref().map(|name| rules.land(name));
    let land = land.transpose().map_err(usage)?;
    let travel = args.travel(rules, land).map_err(usage)?;
    let stretch = Stretch::new(args.days).and_then(|days| days.after(args.offset));
    let stretch = stretch.map_err(usage)?.lost(args.lost.unwrap_or(false));
    let mut dice = args.scripted_dice()?;

    let mut montage = travel.montage(stretch, &mut dice);
    if let Some(land) = land {
        montage.meet_creatures(rules, land, &mut dice);
    }

    let narration = || montage.readout().narrate(Some(travel.pace), Some(travel.speed));
    let text = match args.format() {
        Format::Table => table(&montage, &narration()),
        Format::Json => args.json(&montage)?,
        Format::Readout => args.json(&montage.readout())?,
        Format::Narrate => narration(),
    } + "\n";

    match &args.output {
        Some(path) => {
            check_apart(path, ruleset_files(Path::new(&args.ruleset)))?;
            append(path, &text, args.force).map_err(Failure::Failed)
        }
        None => Ok(out.write_all(text.as_bytes())?),
    }
}

impl MontageArgs {
    fn travel<'r>(
        &self,
        rules: &'r TravelRules,
        land: Option<&Land>,
    ) -> Result<Travel<'r>, MontageError> {
        let travel = Travel::at(rules, rules.pace(&self.pace)?, rules.speed(&self.speed)?);
        let mut travel = land.map_or(travel, |land| travel.through(land));
        travel.navigation_dc = self.navigation_dc.unwrap_or(travel.navigation_dc);
        travel.encounter_dc = self.encounter_dc.unwrap_or(travel.encounter_dc);
        travel.feet = self.feet;
        travel.navigator = Navigator {
            modifier: self.modifier,
            advantage: self.advantage.unwrap_or(false),
            disadvantage: self.disadvantage.unwrap_or(false),
        };
        Ok(travel)
    }

    fn scripted_dice(&self) -> Result<Scripted, Failure> {
        let unscripted = Scripted::new(Seeded::new(self.seed.unwrap_or_else(rand::random)));
        self.dice.iter().try_fold(unscripted, |dice, script| {
            add_script(dice, script)
                .map_err(|why| Failure::Usage(format!("--dice {script}: {why}")))
        })
    }

    fn format(&self) -> Format {
        let on_terminal = self.output.is_none() && io::stdout().is_terminal();
        self.format.unwrap_or(if on_terminal { Format::Table } else { Format::Json })
    }

    /// A file gets one line a run, so that it can still be read after many runs have appended to it.
    fn json(&self, value: &impl Serialize) -> io::Result<String> {
        Ok(match self.output {
            Some(_) => serde_json::to_string(value)?,
            None => serde_json::to_string_pretty(value)?,
        })
    }
}

fn add_script(dice: Scripted, script: &str) -> Result<Scripted, Box<dyn std::error::Error>> {
    let (die, faces) =
        script.split_once('=').ok_or("write a die and its faces, like d20=16,12,3")?;
    let die: Die = die.parse()?;
    let face =
        |face: &str| face.trim().parse().map_err(|_| format!("{face:?} is not a face of a {die}"));
    let faces: Vec<u32> = faces.split_terminator(',').map(face).collect::<Result<_, _>>()?;
    Ok(dice.with(die, faces)?)
}

/// Appends to a new or empty file or to a log of montages, and to any other only if forced.
fn append(path: &Path, text: &str, force: bool) -> Result<(), String> {
    let file = path.display();
    if !force && disk::is_taken(path) && !is_log(path) {
        return Err(format!("{file} is not a log of montages; --force appends to it anyway"));
    }
    let log = File::options().create(true).append(true).open(path);
    log.and_then(|mut log| log.write_all(text.as_bytes()))
        .map_err(|error| format!("cannot write {file}: {error}"))
}

/// Whether it begins as a montage does in any format. In UTF-16 it does not: UTF-8 would spoil it.
fn is_log(path: &Path) -> bool {
    let start = text::first_bytes(path, 4096).unwrap_or_default();
    let start = String::from_utf8_lossy(&start);
    let Some(line) = start.trim_start_matches('\u{feff}').trim_start().lines().next() else {
        return true;
    };
    let has_key = |key| line.starts_with('{') && line.contains(&format!("\"{key}\":"));
    let words: Vec<_> = line.split_whitespace().collect();
    let is_narration = matches!(words[..], ["Day" | "Days", days, hexes, unit, ..]
        if days.ends_with(':') && hexes.parse::<u64>().is_ok() && unit.starts_with("hex"));
    has_key("startedLost") || has_key("dayNum") || words == HEADINGS || is_narration
}

const HEADINGS: [&str; 6] = ["Day", "Navigation", "Course", "Hexes", "Encounters", "Weather"];

type Row = [String; HEADINGS.len()];

/// A row for each day, then the narration, then what the GM needs to play the last day.
fn table(montage: &Montage, narration: &str) -> String {
    let mut rows = vec![HEADINGS.map(String::from)];
    rows.extend(montage.days.iter().map(row));
    let mut lines = aligned(rows);
    lines.extend([String::new(), narration.to_owned()]);
    lines.extend(
        montage
            .days
            .iter()
            .flat_map(|day| day.notes().map(|note| format!("  Day {}, {note}", day.index))),
    );
    lines.extend(montage.days.last().into_iter().flat_map(notes));
    lines.join("\n")
}

fn aligned(mut rows: Vec<Row>) -> Vec<String> {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: [usize; HEADINGS.len()] = std::array::from_fn(width);
    rows.insert(1, widths.map(|width| "─".repeat(width)));
    let line = |row: Row| {
        let padded = |(cell, width): (&String, usize)| {
            cell.clone() + &" ".repeat(width - cell.chars().count())
        };
        row.iter().zip(widths).map(padded).join("  ").trim_end().to_owned()
    };
    rows.into_iter().map(line).collect()
}

fn row(day: &Day) -> Row {
    [
        day.index.to_string(),
        navigation(&day.navigation),
        course(&day.navigation),
        day.navigation.distance.to_string(),
        day.encounters.iter().map(encounter).join(" "),
        day.weather.iter().map(|check| check.name.as_str()).join(", "),
    ]
}

/// Such as `17+3 vs 15`.
fn navigation(check: &NavigationCheck) -> String {
    let Some(d20) = check.check_roll() else { return String::new() };
    if d20.sides != Die::D20.sides() {
        return d20.figures();
    }
    let modifier = match d20.options.modifier {
        0 => String::new(),
        modifier => format!("{modifier:+}"),
    };
    format!("{:>2}{modifier} vs {}", d20.roll, d20.options.versus.unwrap_or(0))
}

fn course(check: &NavigationCheck) -> String {
    match &check.direction {
        Some(direction) => format!("lost, {direction}"),
        None if check.became_found => "found".to_owned(),
        None => "on course".to_owned(),
    }
}

/// The d20, and the d100 of a hit: `19→85`.
fn encounter(check: &EncounterCheck) -> String {
    let d20 = check.encounter_roll.roll;
    match check.encounter {
        Some(d100) => format!("{d20:>2}→{d100}"),
        None => format!("{d20:>2}"),
    }
}

/// What each creature is doing, and what each kind of the day's weather does.
fn notes(day: &Day) -> Vec<String> {
    let meetings = day.encounters.iter().filter_map(|check| check.meeting.as_ref());
    let busy = meetings.filter(|meeting| !meeting.doing.is_empty());
    let mut notes = busy.map(|it| format!("  {}: {}.", it.creature, it.doing)).collect_vec();
    for check in day.weather.iter().filter(|check| !check.effect.effects.is_empty()) {
        let note = format!("  Weather, {}: {}", check.name, check.effect.effects);
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    notes
}
