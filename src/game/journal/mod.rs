//! A day-by-day account of a game as Markdown or as one HTML page, written from what one viewer may
//! know of it.

mod map;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;

use bevy::prelude::World;
use serde::Serialize;

use super::journey::latest_cards;
use super::view::{FoundPlace, readable};
use super::{Campaign, SavedGame, View};
use crate::format::{disk, text};
use crate::rules::map::Mark;
use crate::rules::montage::WeatherCheck;
use crate::rules::names::sentence;
use crate::rules::prose::{Paragraph, Span, paragraphs};
use crate::rules::time::TimeOfDay;
use crate::sim::party::party_of;
use crate::sim::prelude::*;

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

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct JournalDay {
    /// Empty if the game has no calendar.
    date: String,
    /// What its card says; empty on a day that was not part of a journey.
    summary: String,
    weather: Vec<String>,
    lines: Vec<JournalLine>,
}

/// What happened at one moment.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct JournalLine {
    time: TimeOfDay,
    text: String,
    /// No player has read it.
    #[serde(skip)]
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
        JournalFormat::Html => html_page(&account),
        JournalFormat::Markdown => markdown_page(&account),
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
            Viewer::Everyone => "the players".into(),
            Viewer::Player(player) => format!("player {player}"),
            _ => viewer.label(world),
        };
        let party = party_of(world, viewer);
        let here = party.and_then(|it| it.standing().find(|member| viewer.plays(*member)));
        let here = here.map_or_else(|| viewer.home(world), |member| member.map_id());
        let mut maps: Vec<_> = party.map(|party| party.map).into_iter().chain([here]).collect();
        maps.dedup();
        maps.retain(|map| usize::from(map.0) < world.resource::<Maps>().0.len());
        let (day, time) = (clock.day_in(&world.resource::<Rules>().daylight), clock.time_of_day());
        Self {
            title: if name.is_empty() { "A journal" } else { name }.to_owned(),
            byline: format!("The journal of {owner}, to day {day}, {time}"),
            days: days(world, viewer, i64::MIN..=i64::MAX),
            maps: maps.into_iter().map(|map| View::new(world, viewer, map)).collect(),
            rules: world.resource::<Rules>().clone(),
        }
    }
}

commands! {
    /// Replies with ten days of the journal, which end with this one or with today.
    AskJournal: Anyone, "journal [DAY]" => journal { last: Option<i64> = count("the day").optional() }
}

const DAYS_A_REPLY: i64 = 10;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct JournalPages {
    /// The first day that was looked at. Those on which nothing happened are left out.
    from: i64,
    days: Vec<(i64, JournalDay)>,
}

fn journal(AskJournal { last }: AskJournal, world: &World, issuer: &Viewer) -> Planned {
    let today = world.resource::<Clock>().day_in(&world.resource::<Rules>().daylight);
    let last = last.unwrap_or(today).min(today);
    let from = (last - DAYS_A_REPLY + 1).max(1);
    answer(JournalPages { from, days: days(world, issuer, from..=last).into_iter().collect() })
}

fn days(world: &World, viewer: &Viewer, span: RangeInclusive<i64>) -> BTreeMap<i64, JournalDay> {
    let (clock, daylight) = (*world.resource::<Clock>(), &world.resource::<Rules>().daylight);
    let mut days = BTreeMap::<i64, JournalDay>::new();
    let is_wanted = |turn| span.contains(&clock.at(turn).day_in(daylight));
    for entry in readable(world, viewer).filter(|entry| is_wanted(entry.turn)) {
        let then = clock.at(entry.turn);
        let lines = &mut days.entry(then.day_in(daylight)).or_default().lines;
        let (time, is_secret) =
            (then.time_of_day(), entry.readers.tokens.is_empty() && viewer.is_gm());
        let text = match entry.figures.as_str() {
            "" => entry.text.clone(),
            figures => format!("{} ({figures}).", entry.text.trim_end_matches('.')),
        };
        match lines.last_mut().filter(|last| (last.time, last.is_secret) == (time, is_secret)) {
            Some(last) => last.text.extend([" ", &text]),
            None => lines.push(JournalLine { time, text, is_secret }),
        }
    }
    let cards = latest_cards(world, viewer, None, usize::MAX);
    for card in cards.into_iter().filter(|card| span.contains(&card.index)) {
        let day = days.entry(card.index).or_default();
        let (_, summary) = card.narration.split_once(": ").unwrap_or_default();
        day.summary = format!("{} {}", day.summary, sentence(summary)).trim().to_owned();
        let rules = &world.resource::<Rules>().travel;
        let label = |check: WeatherCheck| {
            rules
                .weather_on(check.weather_roll.roll)
                .map_or(check.name, |it| it.label().to_lowercase())
        };
        // Several parties have one sky.
        if day.weather.is_empty() {
            day.weather.extend(card.weather.into_iter().map(label));
        }
        day.weather.dedup();
    }
    days.iter_mut()
        .for_each(|(number, day)| day.date = world.resource::<Rules>().calendar.name_of(*number));
    days
}

impl JournalDay {
    /// Such as `12 Thaw · Weather: light, then heavy`, as far as the day has either.
    fn sky(&self) -> String {
        let kinds = self.weather.join(", then ");
        let weather = if kinds.is_empty() { kinds } else { format!("Weather: {kinds}") };
        Vec::from_iter([self.date.clone(), weather].into_iter().filter(|it| !it.is_empty()))
            .join(" · ")
    }
}

const STYLE: &str = include_str!("page.css");

fn html_page(account: &Journal) -> String {
    let (title, byline) = (escape_html(&account.title), escape_html(&account.byline));
    let maps: String = account.maps.iter().map(|view| map::figure(view, &account.rules)).collect();
    let mut days: String = account.days.iter().map(|(number, it)| day(*number, it)).collect();
    if days.is_empty() {
        days = "<p>Nothing has happened yet.</p>\n".into();
    }
    let found = account.maps.iter().flat_map(|view| view.found.iter().map(|it| place(it, view)));
    let places: String = found.collect();
    if !places.is_empty() {
        days += &format!("<section>\n<h2>Places</h2>\n{places}</section>\n");
    }
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<header><h1>{title}</h1><p>{byline}</p></header>
{maps}<main>
{days}</main>
</body>
</html>
"#
    )
}

fn day(number: i64, day: &JournalDay) -> String {
    let mut html =
        format!("<section>\n<h2>Day {number} <small>{}</small></h2>\n", escape_html(&day.sky()));
    if !day.summary.is_empty() {
        html += &format!("<p>{}</p>\n", escape_html(&day.summary));
    }
    html += "<ul>\n";
    for line in &day.lines {
        let class = if line.is_secret { r#" class="secret""# } else { "" };
        html += &format!("<li{class}><time>{}</time>{}</li>\n", line.time, escape_html(&line.text));
    }
    html + "</ul>\n</section>\n"
}

fn place(found: &FoundPlace, view: &View) -> String {
    let mut html =
        format!("<h3>{} ({})</h3>\n", escape_html(&found.title), view.hex_name(found.hex));
    for Paragraph { bullet, spans } in paragraphs(&found.text) {
        html += &format!("<p>{}", bullet.map(|it| it + " ").unwrap_or_default());
        for Span { text, bold, italic } in spans {
            let tags = [(bold, "b"), (italic, "i")].into_iter().filter(|(is_on, _)| *is_on);
            html +=
                &tags.fold(escape_html(&text), |text, (_, tag)| format!("<{tag}>{text}</{tag}>"));
        }
        html += "</p>\n";
    }
    html
}

fn escape_html(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&text.replace(char::is_control, " ")).into_owned()
}

fn markdown_page(account: &Journal) -> String {
    let mut blocks = vec![
        format!("# {}", escape_markdown(&account.title)),
        format!("*{}*", escape_markdown(&account.byline)),
    ];
    if account.days.is_empty() {
        blocks.push("Nothing has happened yet.".into());
    }
    for (number, day) in &account.days {
        blocks.push(format!("## Day {number}"));
        let sky = escape_markdown(&day.sky());
        blocks.extend((!sky.is_empty()).then(|| format!("*{sky}*")));
        blocks.extend((!day.summary.is_empty()).then(|| escape_markdown(&day.summary)));
        let lines = day.lines.iter().map(|line| {
            let secret = if line.is_secret { " *(GM)*" } else { "" };
            format!("- **{}** {}{secret}", line.time, escape_markdown(&line.text))
        });
        blocks.extend((!day.lines.is_empty()).then(|| lines.collect::<Vec<_>>().join("\n")));
    }
    for view in &account.maps {
        let sites = view.marks.iter().filter(|mark| mark.icon.is_some());
        let line = |it: &Mark| {
            let found =
                view.found.iter().filter(|found| (found.hex, &found.title) == (it.hex, &it.name));
            let text = found.flat_map(|found| paragraphs(&found.text));
            let text = text.map(|it| format!("\n\n  {}", escape_markdown(it.plain().trim())));
            format!(
                "- At {}: {}{}",
                view.hex_name(it.hex),
                escape_markdown(&it.name),
                String::from_iter(text)
            )
        };
        let sites = Vec::from_iter(sites.map(line));
        if !sites.is_empty() {
            blocks.extend(["## Places".into(), sites.join("\n")]);
        }
    }
    blocks.join("\n\n") + "\n"
}

/// Keeps text on one line, and from turning into markup, HTML or a link.
fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c }).peekable();
    while let Some(c) = chars.next() {
        let next = chars.peek().copied().unwrap_or(' ');
        let makes_link = c == ':' && !next.is_whitespace() && !next.is_numeric()
            || c == '.' && next.is_alphabetic();
        if makes_link || "\\`*_[]<>&#|~$@{}".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
