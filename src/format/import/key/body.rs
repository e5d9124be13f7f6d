//! Parts an entry's lines into the players' text and the GM's secret. Whatever is not plainly
//! labelled for the players is secret.

use super::title::{cut_comments, marking};
use crate::format::prelude::*;
use crate::rules::map::Found;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reader {
    Players,
    Gm,
}

impl Reader {
    /// Whom a label, a heading or a column is for, if it says.
    pub(super) fn labelled(label: &str) -> Option<Self> {
        match names::letters(label).as_str() {
            "players" | "playertext" | "playerstext" | "forplayers" | "fortheplayers"
            | "readaloud" | "readaloudtext" => Some(Self::Players),
            "gm" | "dm" | "referee" | "secret" | "gmnotes" | "dmnotes" | "gmonly" | "dmonly" => {
                Some(Self::Gm)
            }
            _ => None,
        }
    }
}

/// The level and the words of a heading.
pub(super) fn heading(line: &str) -> Option<(usize, &str)> {
    let words = line.trim_start_matches('#');
    let level = line.len() - words.len();
    ((1..=6).contains(&level) && words.starts_with([' ', '\t'])).then(|| (level, words.trim()))
}

/// What follows the bullet of a list's item.
pub(super) fn item(line: &str) -> Option<&str> {
    line.strip_prefix(['-', '*', '+', '•'])
        .filter(|rest| rest.starts_with([' ', '\t']))
        .map(str::trim_start)
}

pub(super) fn is_rule(line: &str) -> bool {
    line.trim().len() >= 3 && line.trim().chars().all(|c| "-=*_".contains(c))
}

pub(super) fn is_yes(word: &str) -> bool {
    ["yes", "y", "true", "x", "1"].contains(&word.to_lowercase().as_str())
}

/// Takes out of the players' text the end of each paragraph in which a label turns to the GM.
pub(super) fn cut_asides(text: &mut String) -> Vec<String> {
    let mut asides = Vec::new();
    let kept = text.split("\n\n").map(|paragraph| {
        let turn = paragraph.match_indices([' ', '\n']).find_map(|(at, _)| {
            let after = paragraph[at + 1..].trim_start_matches(['(', '[', '*', '_']);
            let colon = after.bytes().take(12).position(|byte| byte == b':')?;
            let is_gms = after.starts_with(char::is_uppercase)
                && Reader::labelled(&after[..colon]) == Some(Reader::Gm);
            is_gms.then_some(at)
        });
        asides.extend(turn.map(|at| paragraph[at + 1..].to_owned()));
        &paragraph[..turn.unwrap_or(paragraph.len())]
    });
    *text = kept.collect_vec().join("\n\n");
    asides
}

/// The label that a line starts with, as `**Players:** …` does, and the rest of the line.
fn label(line: &str) -> Option<(&str, &str)> {
    const EMPHASIS: [char; 2] = ['*', '_'];
    let bare = line.trim_start_matches(EMPHASIS);
    let Some((label, rest)) = bare.split_once(':').or_else(|| bare.split_once(".**")) else {
        return Reader::labelled(bare).map(|_| (bare, ""));
    };
    let is_closed = label.ends_with(EMPHASIS) || bare.len() == line.len();
    let rest = if is_closed { rest } else { rest.trim_start_matches(EMPHASIS) };
    (label.split_whitespace().count() <= 3).then(|| (label, rest.trim_start()))
}

/// The reader that a block quote's first line names, and what else that line has.
fn callout(quoted: &str) -> Option<(Reader, &str)> {
    let Some((kind, title)) = quoted.strip_prefix("[!").and_then(|rest| rest.split_once(']'))
    else {
        return label(quoted).and_then(|(label, rest)| Some((Reader::labelled(label)?, rest)));
    };
    let title = title.trim_start_matches(['+', '-', ' ']);
    match (Reader::labelled(kind), Reader::labelled(title)) {
        (Some(Reader::Gm), Some(_)) => Some((Reader::Gm, "")),
        (_, Some(reader)) => Some((reader, "")),
        (reader, None) => Some((reader?, title)),
    }
}

/// How far a label holds.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// The label stood alone, so it is for the paragraph to come.
    NextParagraph,
    Paragraph,
    Item,
    Quote,
    /// If it opens on a quotation, that is all that is read aloud.
    NewSection,
    Section,
}

/// The players' text, and the secret. In an exported entry, a callout is taken as it stands.
pub(super) fn split(lines: &[&str], is_exported: bool) -> [String; 2] {
    let (mut parts, mut scope) = ([Vec::new(), Vec::new()], None::<(Reader, Reach)>);
    // The level of the heading of a hidden place within the entry, of which nothing is told.
    let (mut sealed, mut last) = (None, "");
    for &line in lines {
        let (bare, before, previous) = (line.trim(), scope, std::mem::replace(&mut last, line));
        if let Some((level, words)) = heading(bare) {
            sealed.take_if(|own| level <= *own);
            sealed = sealed
                .or(marking(words).filter(|(found, _)| *found != Found::Landmark).map(|_| level));
        }
        if sealed.is_some() {
            scope = None;
            parts[Reader::Gm as usize].push(line);
            continue;
        }
        let quoted =
            line.trim_start().strip_prefix('>').map(|it| it.strip_prefix(' ').unwrap_or(it));
        if let (Some((reader, Reach::Quote)), Some(quoted), true) = (scope, quoted, is_exported) {
            parts[reader as usize].push(quoted);
            continue;
        }
        let is_wrapped = !previous.is_empty() && bare.starts_with(char::is_lowercase);
        let own_label = label(item(bare).unwrap_or(bare)).filter(|_| !is_wrapped);
        // In plain text a sentence ends its paragraph too, on a line that no editor can have wrapped.
        let mut shown = previous.to_owned();
        cut_comments(&mut shown);
        let was_whole = !(60..=120).contains(&shown.len())
            && shown.trim_end().ends_with(['.', '!', '?'])
            && previous.starts_with(char::is_alphabetic)
            && label(previous).is_some();
        scope.take_if(|(_, reach)| match reach {
            Reach::NextParagraph => own_label.is_some() && bare.starts_with(['*', '_']),
            Reach::Paragraph => bare.is_empty() || own_label.is_some() || was_whole,
            Reach::Item => {
                bare.is_empty() || item(bare).is_some() || !line.starts_with([' ', '\t'])
            }
            Reach::Quote => quoted.is_none(),
            Reach::NewSection | Reach::Section => is_rule(bare),
        });
        let mut kept = line;
        if let Some((_, words)) = heading(bare) {
            scope = Reader::labelled(words).map(|reader| (reader, Reach::NewSection));
            kept = if scope.is_some() { "" } else { line };
        } else if let Some((reader, rest)) = quoted.and_then(callout) {
            (scope, kept) = (Some((reader, Reach::Quote)), rest);
        } else if let Some((reader, rest)) =
            own_label.and_then(|(it, rest)| Some((Reader::labelled(it)?, rest)))
        {
            let reach = if item(bare).is_some() { Reach::Item } else { Reach::Paragraph };
            (scope, kept) =
                (Some((reader, if rest.is_empty() { Reach::NextParagraph } else { reach })), rest);
        } else if let Some((reader, reach)) = scope.as_mut().filter(|_| !bare.is_empty()) {
            *reach = match (*reach, quoted) {
                (Reach::NextParagraph | Reach::NewSection, Some(_)) => Reach::Quote,
                (Reach::NextParagraph, None) => Reach::Paragraph,
                (Reach::NewSection, None) => Reach::Section,
                (reach, _) => reach,
            };
            kept = quoted
                .filter(|_| *reader == Reader::Players || *reach == Reach::Quote)
                .unwrap_or(line);
        }
        let reader = |scope: Option<(Reader, _)>| scope.map_or(Reader::Gm, |(reader, _)| reader);
        let part = &mut parts[reader(scope) as usize];
        if reader(scope) != reader(before) || kept.trim().is_empty() {
            part.extend(part.last().is_some_and(|last| !last.is_empty()).then_some(""));
        }
        part.extend((!kept.trim().is_empty()).then_some(kept));
    }
    parts.map(|part| {
        let is_trim = |line: &str| line.trim().is_empty() || !is_exported && is_rule(line);
        let first = part.iter().position(|line| !is_trim(line)).unwrap_or(part.len());
        let last = part.iter().rposition(|line| !is_trim(line)).map_or(first, |at| at + 1);
        part[first..last].join("\n").trim().to_owned()
    })
}
