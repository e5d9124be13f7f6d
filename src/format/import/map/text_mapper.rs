//! Text Mapper: a line for each hex and each path.

use std::collections::{BTreeMap, HashMap};

use super::{At, RawMap, Site};
use crate::format::import::{DATA, Remarks, Vocabulary};
use crate::format::prelude::*;
use crate::format::problem;

const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// A hex if it has one point, and otherwise a path.
struct Line<'a> {
    /// The coordinates, as they were written.
    number: &'a str,
    points: Vec<At>,
    level: i32,
    words: Vec<&'a str>,
    label: String,
    /// Further texts in quotes, with or without a tag.
    asides: Vec<String>,
}

/// Whether most of the lines that start with a number are hexes or paths.
pub(in crate::format::import) fn recognises(text: &str) -> bool {
    let is_numbered =
        |line: &&str| line.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    let numbered: Vec<_> = map_lines(text).map(|(_, line)| line).filter(is_numbered).collect();
    let parsed: Vec<_> = numbered.iter().copied().filter_map(parse_line).collect();
    2 * parsed.len() > numbered.len() && parsed.iter().any(|line| line.points.len() == 1)
}

fn opens_map(line: &str) -> bool {
    is_fence(line) && essence(line) == "textmapper"
}

fn is_fence(line: &str) -> bool {
    ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence))
}

/// The numbered lines of the first `text-mapper` code fence, or else of the whole text.
fn map_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let fence = text.lines().position(opens_map);
    let lines = (1..).zip(text.lines().map(str::trim)).skip(fence.map_or(0, |at| at + 1));
    lines.take_while(move |(_, line)| fence.is_none() || !is_fence(line))
}

/// A map for each level.
pub(in crate::format::import) fn read(
    text: &str,
    words: &Vocabulary,
    remarks: &mut Remarks,
) -> Vec<RawMap> {
    let mut levels = BTreeMap::<i32, RawMap>::new();
    let mut hexes = BTreeMap::<(i32, At), Line>::new();
    let mut skipped = Vec::new();
    // Obsidian's plugin has options that change which hexes touch.
    let options = map_lines(text).filter(|(_, line)| line.starts_with(['o', 'O']));
    let options = Vec::from_iter(options.map(|(_, line)| essence(line)));
    let has = |option| options.contains(&format!("option{option}"));
    let orientation = if has("horizontal") { Orientation::Pointy } else { Orientation::Flat };
    let shifts_even = !has("swapevenodd");
    let level = || RawMap {
        orientation,
        shifts_even,
        steps_greedily: true,
        numbered_from: Some(Cell::default()),
        ..RawMap::default()
    };
    let is_content =
        |line: &str| !line.is_empty() && !line.starts_with('#') && !line.starts_with("option ");
    for (number, text) in map_lines(text).filter(|(_, line)| is_content(line)) {
        match parse_line(text) {
            None => skipped.push(number),
            Some(line) if line.points.len() > 1 => {
                let map = levels.entry(line.level).or_insert_with(level);
                if let Err(kind) = add_path(map, line, words) {
                    remarks.advice.push(format!(
                        "line {number}: the \"{kind}\" is not drawn; --map {kind}=road or \
                         {kind}=river would draw it"
                    ));
                    *remarks.unknown_ways.entry(kind.to_lowercase()).or_default() += 1;
                }
            }
            // A hex that is written twice is drawn twice.
            Some(line) => match hexes.get_mut(&(line.level, line.points[0])) {
                Some(earlier) => {
                    earlier.words.extend(line.words);
                    earlier.asides.extend(line.asides);
                    earlier.label = one_line(&format!("{} {}", earlier.label, line.label));
                }
                None => drop(hexes.insert((line.level, line.points[0]), line)),
            },
        }
    }
    // A large map has the same few words over and over.
    let mut meanings = HashMap::new();
    for line in hexes.into_values() {
        let meaning =
            meanings.entry(line.words.clone()).or_insert_with(|| Meaning::of(&line.words, words));
        add_hex(levels.entry(line.level).or_insert_with(level), line, meaning);
    }
    if !skipped.is_empty() {
        remarks.warn(format!("{}: skipped, as neither a hex nor a path", problem::lines(&skipped)));
    }
    if text.lines().filter(|line| opens_map(line)).count() > 1 {
        remarks.warn("only the first text-mapper block was read");
    }
    levels.into_values().collect()
}

/// What the words of a hex come to.
struct Meaning<'a> {
    terrain: Option<String>,
    /// A word and its icon.
    building: Option<(&'a str, &'static str)>,
    unknown: Vec<&'a str>,
    /// Those of them that may tell the GM something.
    note: String,
}

impl<'a> Meaning<'a> {
    fn of(own: &[&'a str], words: &Vocabulary) -> Self {
        let is_unknown = |word: &&str| words.ground(word).is_none() && words.icon(word).is_none();
        let unknown = Vec::from_iter(own.iter().copied().filter(is_unknown));
        let only_draws = |word: &str| {
            let is_drawing = |part| DATA.drawings.iter().any(|it| names::matches(it, part));
            word.ends_with(|c: char| c.is_ascii_digit()) || word.split(['-', '_']).any(is_drawing)
        };
        Self {
            terrain: words.ground_of(own.iter().copied()).map(|ground| ground.terrain.clone()),
            building: own.iter().find_map(|word| Some((*word, words.icon(word)?))),
            note: unknown.iter().filter(|word| !only_draws(word)).join(" "),
            unknown,
        }
    }
}

fn add_hex(map: &mut RawMap, line: Line, meaning: &Meaning) {
    let at = line.points[0];
    map.hexes.insert(at, meaning.terrain.clone());
    for word in &meaning.unknown {
        map.strangers.entry(word.to_lowercase()).or_default().push(at);
    }
    let mut note = line.asides.iter().chain(Some(&meaning.note).filter(|it| !it.is_empty()));
    map.notes.extend(Some((at, note.join("; "))).filter(|(_, note)| !note.is_empty()));

    map.labels_read += usize::from(!line.label.is_empty());
    if let Some((word, icon)) = meaning.building {
        let name = if essence(&line.label).is_empty() {
            format!("{} {}", sentence(&word.to_lowercase().replace(['-', '_'], " ")), line.number)
        } else {
            line.label
        };
        map.sites.push(Site { name, at, icon: Some(icon), ..Site::default() });
    } else if !line.label.is_empty() {
        map.labels.push((at, line.label));
    }
}

/// Gives the kind of a path that is neither a road nor a river.
fn add_path(map: &mut RawMap, line: Line, words: &Vocabulary) -> Result<(), String> {
    map.paths_read += 1;
    if !line.label.is_empty() {
        map.labels.push((line.points[line.points.len() / 2], line.label));
    }
    let way = line.words.iter().find_map(|word| words.way(word));
    let way = way.ok_or_else(|| line.words.first().copied().unwrap_or_default())?;
    map.ways.push((way, line.points));
    Ok(())
}

/// Every hex of a path on our grid. Each step is to the neighbour that is nearest the next point in
/// squared columns and rows, and of equals the first, clockwise from the north-west.
pub(super) fn steps(points: &[At], staggered: usize) -> Vec<At> {
    let mut steps = Vec::from_iter(points.first().copied());
    for &goal in points {
        while let Some(&at) = steps.last().filter(|at| **at != goal) {
            let up = at[staggered].rem_euclid(2) - 1;
            let around = [[-1, up], [0, -1], [1, up], [1, up + 1], [0, 1], [-1, up + 1]];
            let around = around.map(|by| [at[0] + by[staggered], at[1] + by[1 - staggered]]);
            let distance =
                |at: &At| [0, 1].map(|i| i64::from(at[i] - goal[i]).pow(2)).iter().sum::<i64>();
            steps.extend(around.into_iter().min_by_key(distance));
        }
    }
    steps
}

fn parse_line(line: &str) -> Option<Line<'_>> {
    let (number, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (mut points, mut level, mut unread) = (Vec::new(), None, number);
    loop {
        let (at, own_level) = take_point(&mut unread, number.contains('.'))?;
        points.push(at);
        level = level.or(own_level);
        if unread.is_empty() {
            break;
        }
        unread = unread.strip_prefix('-')?;
    }
    let (mut words, mut label, mut asides) = (Vec::new(), String::new(), Vec::new());
    let mut parts = rest.split(QUOTES);
    while let Some(plain) = parts.next() {
        let (plain, comment) = plain.split_once('#').map_or((plain, None), |it| (it.0, Some(it.1)));
        // After a label come its size and its place, and sometimes more words.
        let is_first = words.is_empty() && label.is_empty() && asides.is_empty();
        let is_word = |word: &&str| {
            let is_plain = word.starts_with(char::is_alphabetic) && !word.contains('(');
            !word.contains('=') && (is_first || is_plain && points.len() == 1)
        };
        words.extend(plain.split_whitespace().filter(is_word));
        let Some(text) = parts.next().filter(|_| comment.is_none()) else { break };
        // A link is `page|text`.
        let text = one_line(&text.rsplit('|').next().unwrap_or(text).replace("&#45;", "-"));
        match plain.strip_suffix('=').and_then(|before| before.split_whitespace().next_back()) {
            Some("name") | None if label.is_empty() => label = text,
            Some("name") | None => asides.push(text),
            Some(tag) => asides.push(format!("{tag}: {text}")),
        }
    }
    Some(Line { number, points, level: level.unwrap_or(0), words, label, asides })
}

/// Takes `XXYY[ZZ]` or `X.Y[.Z]` off the start of the text.
fn take_point(text: &mut &str, is_dotted: bool) -> Option<(At, Option<i32>)> {
    let longest = if is_dotted { 5 } else { 2 };
    let take_number = |text: &mut &str| {
        let sign = usize::from(text.starts_with('-'));
        let digits = text[sign..].bytes().take(longest).take_while(u8::is_ascii_digit).count();
        let (number, rest) = text.split_at(sign + digits);
        *text = rest;
        number.parse::<i32>().ok().filter(|_| digits >= 2)
    };
    let dot = if is_dotted { "." } else { "" };
    let col = take_number(text)?;
    *text = text.strip_prefix(dot)?;
    let row = take_number(text)?;
    if text.is_empty() || text.starts_with('-') {
        return Some(([col, row], None));
    }
    *text = text.strip_prefix(dot)?;
    Some(([col, row], Some(take_number(text)?)))
}
