//! A key in Markdown or plain text, with all its hexes in one file or with a file for each.

use super::body::{self, Reader, heading, item};
use super::number::Number;
use super::title::{self, MARKS, trimmed};
use super::{Entry, export};
use crate::format::prelude::*;
use crate::rules::map::Found;

/// How an entry's number is set.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    Heading(usize),
    Bold,
    BoldBullet,
    Bullet,
    Plain,
}

/// The first line of an entry.
struct Start<'a> {
    style: Style,
    number: Number,
    title: &'a str,
    prose: &'a str,
}

/// What a text has in bold at its start, and the rest.
fn bold(text: &str) -> Option<(&str, &str)> {
    ["**", "__"].iter().find_map(|mark| text.strip_prefix(mark)?.split_once(mark))
}

fn start(line: &str) -> Option<Start<'_>> {
    if let Some((level, words)) = heading(line) {
        let words = words.trim_start_matches(['*', '_']);
        let (number, rest) = Number::starting(words).or_else(|| Number::ending(words))?;
        return Some(Start {
            style: Style::Heading(level),
            number,
            title: trimmed(rest),
            prose: "",
        });
    }
    let (words, is_item) = (item(line).unwrap_or(line), item(line).is_some());
    let words = ["[ ] ", "[x] "].iter().find_map(|tick| words.strip_prefix(tick)).unwrap_or(words);
    let (number, title, prose) = match bold(words) {
        Some((inside, rest)) => {
            Number::starting(inside).map(|(number, title)| (number, trimmed(title), rest))?
        }
        None => Number::starting(words).map(|(number, rest)| (number, "", rest))?,
    };
    let (prose, is_bold) = (prose.trim_start_matches(MARKS), bold(words).is_some());
    let named = bold(prose).or_else(|| plain_title(prose).filter(|_| !is_bold));
    let named = named.filter(|(name, _)| title.is_empty() && Reader::labelled(name).is_none());
    let (title, prose) = named
        .map_or((title, prose), |(name, rest)| (trimmed(name), rest.trim_start_matches(MARKS)));
    let style = [[Style::Plain, Style::Bullet], [Style::Bold, Style::BoldBullet]]
        [usize::from(is_bold)][usize::from(is_item)];
    Some(Start { style, number, title, prose })
}

/// A few words before a colon or a dash, or alone with each in capitals.
fn plain_title(text: &str) -> Option<(&str, &str)> {
    const MOST_WORDS: usize = 6;
    let parted = [": ", " - ", " – ", " — "].iter().filter_map(|mark| text.split_once(mark));
    let is_name = |text: &str| {
        text.split(' ').all(|word| word.len() <= 3 || !word.starts_with(char::is_lowercase))
    };
    let (title, rest) =
        parted.min_by_key(|(title, _)| title.len()).or(is_name(text).then_some((text, "")))?;
    // The players see a title, so it must not be a sentence.
    let words = Vec::from_iter(title.split_whitespace());
    let is_short = words.len() <= if is_name(title) { MOST_WORDS } else { MOST_WORDS / 2 };
    let is_sentence = title.contains(['.', ',', '!', '?'])
        || words.iter().any(|it| ["is", "are", "has", "was"].contains(it));
    (is_short && !is_sentence && title.starts_with(char::is_uppercase)).then_some((title, rest))
}

impl Start<'_> {
    fn is_lowercase(&self) -> bool {
        self.title.is_empty() && self.prose.starts_with(char::is_lowercase)
    }

    /// Whether it begins an entry, and is not part of the `open` one, whose last line was `previous`.
    fn is_new(&self, open: Option<&Self>, previous: &str) -> bool {
        const DANGLING: [&str; 16] = [
            "to", "in", "at", "of", "from", "on", "see", "hex", "and", "or", "the", "with", "near",
            "by", "for", "towards",
        ];
        let last_word = previous.split_whitespace().next_back().unwrap_or_default();
        let wraps = DANGLING.contains(&last_word.to_lowercase().trim_start_matches('('))
            || last_word.ends_with(',');
        let is_amount =
            !self.number.is_sure && self.is_lowercase() && !open.is_some_and(Self::is_lowercase);
        match (self.style, open.map(|open| open.style)) {
            (Style::Heading(level), Some(Style::Heading(own))) => {
                level <= own || self.number.is_sure
            }
            (Style::Heading(_), _) => true,
            (_, Some(Style::Heading(_))) => false,
            (Style::Plain | Style::Bold, _) if wraps => false,
            (Style::Plain | Style::Bullet, _) if is_amount => false,
            (_, None) => true,
            (Style::Bullet | Style::BoldBullet, Some(own)) => {
                matches!(own, Style::Bullet | Style::BoldBullet)
            }
            (style, Some(own)) => {
                style == own || self.number.is_sure && (previous.is_empty() || style == Style::Bold)
            }
        }
    }

    fn finish(self, lines: &[&str]) -> Entry {
        let end = lines.iter().rposition(|line| !line.is_empty() && heading(line).is_none());
        let lines = &lines[..end.map_or(0, |at| at + 1)];
        let indent = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let indent = lines.iter().filter(|line| !line.is_empty()).map(indent).min().unwrap_or(0);
        let rest = lines.iter().map(|line| line.get(indent..).unwrap_or_default());
        entry(self.number, self.title, [self.prose].into_iter().chain(rest).collect())
    }
}

fn entry(number: Number, title: &str, mut lines: Vec<&str>) -> Entry {
    let comment =
        lines.iter().position(|line| !line.is_empty()).filter(|at| export::is_comment(lines[*at]));
    let comment = comment.map(|at| lines.remove(at).to_owned());
    let [text, secret] = body::split(&lines, comment.is_some());
    match comment {
        Some(_) => Entry {
            comment,
            text,
            secret,
            ..Entry::new(number, title, String::new(), String::new())
        },
        None => Entry::new(number, title, text, secret),
    }
}

/// The lines of a text's front matter, and how many lines it takes in all.
fn front_matter(text: &str) -> (Vec<&str>, usize) {
    let mut lines = text.lines().map(str::trim_end);
    let inside =
        (lines.next() == Some("---")).then(|| lines.clone().position(|line| line == "---"));
    let inside = Vec::from_iter(lines.take(inside.flatten().unwrap_or(0)));
    // A key may as well have a rule above each entry.
    let is_yaml = inside.first().is_some_and(|line| line.contains(':') && start(line).is_none());
    if is_yaml { (inside.clone(), inside.len() + 2) } else { (Vec::new(), 0) }
}

/// The entries of a key, and the numbers of the lines of prose that are in none.
pub(super) fn read(text: &str) -> (Vec<Entry>, Vec<usize>) {
    let (mut entries, mut strays, mut lines) = (Vec::new(), Vec::new(), Vec::new());
    let (mut open, mut section, mut previous, mut is_fenced) =
        (None::<Start>, usize::MAX, "", false);
    for (number, line) in (1..).zip(text.lines()).skip(front_matter(text).1) {
        let line = if line.trim().is_empty() { "" } else { line };
        is_fenced ^= line.starts_with("```");
        let next = start(line).filter(|it| !is_fenced && it.is_new(open.as_ref(), previous));
        let title =
            heading(line).filter(|(_, words)| !is_fenced && Reader::labelled(words).is_none());
        let own_level = open
            .as_ref()
            .map(|it| if let Style::Heading(level) = it.style { level } else { section });
        if next.is_some()
            || title.is_some_and(|(level, _)| own_level.is_none_or(|own| level <= own))
        {
            entries.extend(open.take().map(|open| open.finish(&std::mem::take(&mut lines))));
            section = title.map_or(section, |(level, _)| level.max(2));
            open = next;
        } else if open.is_some() {
            lines.push(line);
        } else if line.contains(char::is_alphanumeric) {
            strays.push(number);
        }
        previous = if title.is_some() { "" } else { line };
    }
    entries.extend(open.map(|open| open.finish(&lines)));
    (entries, strays)
}

/// The entry of a file that is about one hex. None if it has no title and no prose.
pub(super) fn read_one(number: Number, stem: &str, text: &str) -> Option<Entry> {
    let (fields, skipped) = front_matter(text);
    let field = |name| {
        fields
            .iter()
            .find_map(|line| Some(line.strip_prefix(name)?.trim().trim_matches(['"', '\''])))
    };
    let lines = text.lines().skip(skipped).skip_while(|line| line.trim().is_empty());
    let mut lines = Vec::from_iter(lines);
    let first = lines.first().and_then(|line| heading(line));
    let first = first.filter(|(level, words)| {
        Reader::labelled(words).is_none() && (*level == 1 || Number::starting(words).is_some())
    });
    let headed = first.map(|(_, words)| words);
    let mut titles = [field("title:"), field("alt:"), headed].map(|title| {
        title.map(|it| {
            trimmed(
                Number::starting(it)
                    .filter(|(own, _)| own.at == number.at)
                    .map_or(it, |(_, rest)| rest),
            )
        })
    });
    titles.iter_mut().for_each(|title| _ = title.take_if(|it| it.is_empty()));
    let title = titles.into_iter().flatten().next().unwrap_or_default();
    if headed.is_some() && titles[2].is_none_or(|headed| headed == title) {
        lines.remove(0);
    }
    // In Obsidian a file's name is its title. One in lower case is only a slug.
    let is_word =
        |word: &&str| word.contains(char::is_alphabetic) && !word.eq_ignore_ascii_case("hex");
    let name = stem.replace(&number.written, " ");
    let (name, marked, _) = title::read(&name.split([' ', '_']).filter(is_word).join(" "));
    let flagged = |name, found| field(name).filter(|it| body::is_yes(it)).map(|_| found);
    let stated = field("found:")
        .and_then(Found::named)
        .or(flagged("secret:", Found::Secret))
        .or(flagged("hidden:", Found::Hidden));
    let mut entry = Some(entry(number, title, lines)).filter(|entry| !entry.is_blank())?;
    if entry.title.is_empty() && name.starts_with(char::is_uppercase) {
        entry.title = name;
    }
    Some(Entry { found: entry.found.or(stated).or(marked), ..entry })
}

/// Whether more of a text's numbered lines are sentences, or are set as headings or in bold, than
/// are the few bare words of a Text Mapper map.
pub(super) fn is_more_prose_than_map(text: &str) -> bool {
    const MOST_WORDS: usize = 6;
    let verdicts = text.lines().filter_map(|line| match start(line)?.style {
        Style::Plain => {
            let unquoted = line.split(['"', '“', '”', '„']).step_by(2).join(" ");
            let words = unquoted.split('#').next().unwrap_or_default().split_whitespace();
            let mut words = words.filter(|word| !word.contains(['=', '(', ')']));
            let capitals = Vec::from_iter(
                words.clone().skip(1).map(|word| word.starts_with(char::is_uppercase)),
            );
            let is_phrase = unquoted == line && capitals.starts_with(&[true, false]);
            Some(
                is_phrase
                    || words.clone().count() > MOST_WORDS + 1
                    || words.any(|word| {
                        word.ends_with(['.', ',', ':', '!', '?', '–', '—']) || word == "-"
                    }),
            )
        }
        // There it is a comment.
        Style::Heading(1) => None,
        _ => Some(true),
    });
    let (prose, bare): (Vec<_>, Vec<_>) = verdicts.partition(|is_prose| *is_prose);
    prose.len() >= bare.len().max(1)
        || bare.is_empty() && text.lines().any(|line| start(line).is_some())
}
