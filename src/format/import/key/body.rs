//! Parts an entry's lines into the players' text and the GM's secret. Whatever is not plainly
//! labelled for the players is secret.

use crate::format::prelude::*;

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
    Section,
}

/// The players' text, and the secret. In an exported entry, a callout is taken as it stands.
pub(super) fn split(lines: &[&str], is_exported: bool) -> [String; 2] {
    let (mut parts, mut scope) = ([Vec::new(), Vec::new()], None::<(Reader, Reach)>);
    for &line in lines {
        let (bare, before) = (line.trim(), scope);
        let quoted =
            line.trim_start().strip_prefix('>').map(|it| it.strip_prefix(' ').unwrap_or(it));
        if let (Some((reader, Reach::Quote)), Some(quoted), true) = (scope, quoted, is_exported) {
            parts[reader as usize].push(quoted);
            continue;
        }
        let own_label = label(item(bare).unwrap_or(bare));
        scope.take_if(|(_, reach)| match reach {
            Reach::NextParagraph => own_label.is_some() && bare.starts_with(['*', '_']),
            Reach::Paragraph => bare.is_empty() || own_label.is_some(),
            Reach::Item => {
                bare.is_empty() || item(bare).is_some() || !line.starts_with([' ', '\t'])
            }
            Reach::Quote => quoted.is_none(),
            Reach::Section => is_rule(bare),
        });
        let mut kept = line;
        if let Some((_, words)) = heading(bare) {
            scope = Reader::labelled(words).map(|reader| (reader, Reach::Section));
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
            if *reach == Reach::NextParagraph {
                *reach = if quoted.is_some() { Reach::Quote } else { Reach::Paragraph };
            }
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
