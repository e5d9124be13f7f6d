//! What an entry's title may have in it besides the words that the players are to see.

use crate::format::prelude::*;
use crate::rules::map::Found;

/// What may part a title from a number or from prose.
pub(super) const MARKS: [char; 11] = [':', '.', ',', '-', '–', '—', '|', '\\', ' ', '\t', '\u{a0}'];

pub(super) fn trimmed(title: &str) -> &str {
    title.trim_matches(|c| MARKS.contains(&c) || "*_#".contains(c))
}

/// Takes out each part that stands between two marks, and gives what was inside them.
pub(super) fn cut(text: &mut String, opening: &str, closing: &str) -> Vec<String> {
    let (mut kept, mut parts, mut rest) = (String::new(), Vec::new(), text.as_str());
    while let Some((before, inside)) = rest.split_once(opening) {
        let (inside, after) = inside.split_once(closing).unwrap_or((inside, ""));
        (kept, rest) = (kept + before.trim_end_matches(' '), after);
        parts.push(inside.trim().to_owned());
    }
    *text = (kept + rest).trim().to_owned();
    parts
}

/// Takes out what Obsidian and HTML hide from a reader.
pub(super) fn cut_comments(text: &mut String) -> Vec<String> {
    [cut(text, "%%", "%%"), cut(text, "<!--", "-->")].concat()
}

/// How a remark such as `(hidden, DC 15)` says that an entry is found, with that remark.
pub(super) fn marking(text: &str) -> Option<(Found, &str)> {
    text.match_indices(['(', '[']).take(9).find_map(|(at, _)| {
        let remark = &text[at..=at + text[at..].find([')', ']'])?];
        let found = match names::letters(remark.split([',', ';', ':']).next()?).as_str() {
            "gmonly" | "dmonly" => Found::Secret,
            word => Found::named(word.trim_end_matches(char::is_numeric).trim_end_matches("dc"))?,
        };
        Some((found, remark))
    })
}

/// The title's words, how it says that the entry is found, and what of it is for the GM.
pub(super) fn read(written: &str) -> (String, Option<Found>, Vec<String>) {
    let mut title = written.replace('\\', "");
    let mut asides = cut_comments(&mut title);
    cut(&mut title, "{#", "}");
    let marked = marking(&title).map(|(found, remark)| (found, remark.to_owned()));
    if let Some((_, remark)) = &marked {
        title = title.replacen(remark, " ", 1);
        asides.extend(
            remark.contains(|c: char| c.is_numeric() || ",;:".contains(c)).then(|| remark.clone()),
        );
    }
    // A link is `[[page|words]]`.
    let title = title.split("[[").map(|part| match part.split_once("]]") {
        Some((link, rest)) => format!("{}{rest}", link.rsplit('|').next().unwrap_or(link)),
        None => part.to_owned(),
    });
    let title = String::from_iter(title).replace('*', "");
    let is_tag = |word: &&str| {
        word.strip_prefix('#').is_some_and(|tag| tag.starts_with(char::is_alphabetic))
    };
    let (tags, words): (Vec<_>, Vec<_>) = title.split_whitespace().partition(is_tag);
    let found = marked.map(|it| it.0).or(tags.iter().find_map(|tag| Found::named(&tag[1..])));
    asides.extend((!tags.is_empty()).then(|| tags.join(" ")));
    (trimmed(&words.join(" ")).to_owned(), found, asides)
}
