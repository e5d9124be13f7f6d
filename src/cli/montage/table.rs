//! A montage as a table for the terminal.

use crate::rules::montage::{Day, EncounterCheck, Montage, NavigationCheck};

pub(super) const HEADINGS: [&str; 6] =
    ["Day", "Navigation", "Course", "Hexes", "Encounters", "Weather"];

type Row = [String; HEADINGS.len()];

/// A row for each day, then the narration, then what the GM needs to play the last day.
pub(super) fn render(montage: &Montage, narration: &str) -> String {
    let mut rows = vec![HEADINGS.map(String::from)];
    rows.extend(montage.days.iter().map(row));
    let mut lines = aligned(rows);
    lines.extend([String::new(), narration.to_owned()]);
    lines.extend(montage.days.last().into_iter().flat_map(notes));
    lines.join("\n")
}

fn aligned(mut rows: Vec<Row>) -> Vec<String> {
    let widths: [usize; HEADINGS.len()] = std::array::from_fn(|column| {
        let cells = rows.iter().map(|row| row[column].chars().count());
        cells.max().unwrap_or(0)
    });
    rows.insert(1, widths.map(|width| "─".repeat(width)));
    let line = |row: Row| {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(widths) {
            line.push_str(cell);
            line.push_str(&" ".repeat(width - cell.chars().count() + 2));
        }
        line.trim_end().to_owned()
    };
    rows.into_iter().map(line).collect()
}

fn row(day: &Day) -> Row {
    let encounters: Vec<String> = day.encounters.iter().map(encounter).collect();
    let weather: Vec<&str> = day.weather.iter().map(|check| check.name.as_str()).collect();
    [
        day.index.to_string(),
        navigation(&day.navigation),
        course(&day.navigation),
        day.navigation.distance.to_string(),
        encounters.join(" "),
        weather.join(", "),
    ]
}

/// Such as `17+3 vs 15`.
fn navigation(check: &NavigationCheck) -> String {
    let Some(d20) = check.rolls.first() else {
        return String::new();
    };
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
    let mut notes: Vec<String> = meetings
        .filter(|meeting| !meeting.doing.is_empty())
        .map(|meeting| format!("  {}: {}.", meeting.creature, meeting.doing))
        .collect();
    for check in day.weather.iter().filter(|check| !check.effect.effects.is_empty()) {
        let note = format!("  Weather, {}: {}", check.name, check.effect.effects);
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    notes
}
