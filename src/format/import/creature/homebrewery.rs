//! Statblocks in Markdown, as the Homebrewery writes them in its new style and its old.

use super::check_count;
use super::statblock::{ABILITIES, Statblock, fraction_in, number_in};
use crate::format::import::pattern;
use crate::format::prelude::*;

/// A statblock's hit points come within so many lines of its armour, and its name as few before.
const NEAR: usize = 8;

struct Line {
    /// Without its quote marks, bullet and emphasis.
    text: String,
    is_heading: bool,
    is_emphatic: bool,
}

impl Line {
    fn of(raw: &str) -> Self {
        let raw = raw.trim_start_matches(['>', ' ', '\t']);
        let raw =
            ["- ", "* ", "+ "].iter().find_map(|bullet| raw.strip_prefix(bullet)).unwrap_or(raw);
        let text = raw.trim_start_matches('#').replace(['*', '_'], "").replace("::", " ");
        Self {
            text: one_line(&html_escape::decode_html_entities(&text)),
            is_heading: raw.starts_with('#'),
            is_emphatic: raw.starts_with(['*', '_']),
        }
    }

    /// What follows one of these labels.
    fn field(&self, labels: &[&str]) -> Option<&str> {
        labels.iter().find_map(|label| {
            let (own, rest) = self.text.split_at_checked(label.len())?;
            let is_labelled = own.eq_ignore_ascii_case(label) && rest.starts_with([' ', ':', '.']);
            is_labelled.then(|| rest.trim_start_matches([' ', ':', '.']))
        })
    }

    fn figure(&self, labels: &[&str]) -> Option<i64> {
        number_in(self.field(labels).filter(|it| it.starts_with(|c: char| c.is_ascii_digit()))?)
    }
}

const ARMOUR: &[&str] = &["armor class", "armour class", "ac"];
const HIT_POINTS: &[&str] = &["hit points", "hp"];

pub(super) fn read(text: &str) -> Result<Vec<Statblock>, String> {
    let armour = pattern!(r"(?im)^[-> \t*_+]*(?:armou?r class|ac)[*_:.\s]+[0-9]");
    let count = armour.find_iter(text).count();
    if count == 0 {
        return Ok(Vec::new());
    }
    check_count(count)?;
    let is_layout = |it: &Line| {
        !it.text.contains(char::is_alphanumeric) && it.text != "}}" || it.text.starts_with("{{")
    };
    let lines = Vec::from_iter(text.lines().map(Line::of).filter(|it| !is_layout(it)));
    let is_armour = |at: &usize| {
        lines[*at].figure(ARMOUR).is_some()
            && lines[*at..].iter().take(NEAR).any(|it| it.figure(HIT_POINTS).is_some())
    };
    let starts = (0..lines.len()).filter(is_armour).map(|at| title_above(&lines, at)).dedup();
    let bounds = starts.chain([lines.len()]).tuple_windows().filter(|(start, end)| start < end);
    Ok(bounds.map(|(start, end)| statblock(&lines[start..end])).collect())
}

/// The heading above, or else the line above the one with its size and type.
fn title_above(lines: &[Line], armour: usize) -> usize {
    let sized = pattern!(r"(?i)^(?:tiny|small|medium|large|huge|gargantuan) [^,]+,");
    let mut above = (armour.saturating_sub(NEAR)..armour).rev();
    let is_title = |at: &usize| lines[*at].is_heading || sized.is_match(&lines[at + 1].text);
    above.find(is_title).unwrap_or(armour.saturating_sub(1))
}

fn statblock(lines: &[Line]) -> Statblock {
    let lines = &lines
        [..lines.iter().skip(1).position(|it| it.text == "}}").map_or(lines.len(), |at| at + 1)];
    let field =
        |labels: &[&str]| lines[1..].iter().find_map(|it| it.field(labels)).unwrap_or_default();
    let figure = |labels: &[&str]| lines.iter().find_map(|it| it.figure(labels));
    let about = lines.get(1).map_or("", |it| &it.text);
    let mut statblock = Statblock {
        name: if lines[0].figure(ARMOUR).is_some() { String::new() } else { lines[0].text.clone() },
        kind: about.into(),
        alignment: about.into(),
        challenge: fraction_in(field(&["challenge", "cr"])),
        ..Statblock::default()
    };
    statblock.set("ac", figure(ARMOUR));
    statblock.set_hit_points(figure(HIT_POINTS));
    statblock.read_speeds(field(&["speed"]));
    read_abilities(lines, &mut statblock);
    statblock.read_bonuses(field(&["skills"]));
    statblock.read_bonuses(field(&["saving throws", "saves"]));
    statblock.read_senses(field(&["senses"]));
    lines.iter().for_each(|line| statblock.read_trait(&line.text));
    for (name, text) in actions(&lines[1..]) {
        statblock.read_action(name, &text);
    }
    statblock
}

/// Six scores under their names, or since 2024 each name with its score, modifier and save.
fn read_abilities(lines: &[Line], statblock: &mut Statblock) {
    let beside = pattern!(
        r"(?i)\b(str|dex|con|int|wis|cha)[ |]+([0-9]+)(?:[ |]+[-+−–][0-9]+[ |]+([-+−–][0-9]+))?"
    );
    for found in lines.iter().flat_map(|line| beside.captures_iter(&line.text)) {
        if let Some(at) = ABILITIES.iter().position(|it| it[..3].eq_ignore_ascii_case(&found[1])) {
            statblock.scores[at] = statblock.scores[at].or(number_in(&found[2]));
        }
        statblock.set_save(&found[1], found.get(3).and_then(|save| number_in(save.as_str())));
    }
    let header = lines.iter().position(|it| essence(&it.text) == "strdexconintwischa");
    if let Some(row) = header.and_then(|at| lines.get(at + 1)) {
        let mut scores = pattern!(r"[0-9]+ ?(?:\([^)]*\))?").find_iter(&row.text);
        statblock.scores = ABILITIES.map(|_| number_in(scores.next()?.as_str()));
    }
}

/// The name and the text of each paragraph under `Actions`, or of any if there is no such heading.
fn actions(lines: &[Line]) -> Vec<(&str, String)> {
    let start = lines.iter().position(|it| essence(&it.text) == "actions").map_or(0, |at| at + 1);
    let is_end =
        |it: &Line| it.is_heading || it.text.len() < 30 && essence(&it.text).ends_with("actions");
    let mut actions = Vec::<(&str, String)>::new();
    for line in lines[start..].iter().take_while(|it| !is_end(it)) {
        let follows_stop = actions.last().is_none_or(|(_, text)| text.ends_with('.'));
        let titled = line.text.split_once(['.', ':']).filter(|(name, _)| {
            let is_prose =
                *name == "Hit" || name.contains(" Attack") || name.split(' ').count() > 8;
            name.starts_with(char::is_uppercase) && !is_prose && (line.is_emphatic || follows_stop)
        });
        match (titled, actions.last_mut()) {
            (Some((name, text)), _) => actions.push((name, text.into())),
            (None, Some((_, text))) => *text += &format!(" {}", line.text),
            (None, None) => {}
        }
    }
    actions
}
