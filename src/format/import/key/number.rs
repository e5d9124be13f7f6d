//! Hex numbers as people write them: `0302`, `03.02`, `Hex 0302`, or `302` from a spreadsheet.

use itertools::Itertools;

#[derive(Clone, Debug, Default)]
pub(super) struct Number {
    pub(super) written: String,
    /// The column and the row, in the key's own numbering.
    pub(super) at: [i32; 2],
    /// It could hardly be a year or a sum of coins.
    pub(super) is_sure: bool,
}

impl Number {
    /// The number that a text starts with, and what follows it.
    pub(super) fn starting(text: &str) -> Option<(Self, &str)> {
        Self::read(text, false)
    }

    /// The same where nothing else could stand, so that it may lack its leading zeroes.
    pub(super) fn expected(text: &str) -> Option<(Self, &str)> {
        Self::read(text, true)
    }

    fn read(text: &str, is_expected: bool) -> Option<(Self, &str)> {
        let text = text.trim_start_matches(['[', '(', '#', '\'']);
        let named = text.split_at_checked(3).filter(|(word, _)| word.eq_ignore_ascii_case("hex"));
        let text =
            named.map_or(text, |(_, rest)| rest.trim_start_matches([' ', '#', ':', '\u{a0}']));
        let is_expected = is_expected || named.is_some();
        let end =
            text.find(|c: char| !c.is_ascii_digit() && c != '.' && c != '-').unwrap_or(text.len());
        let written = text[..end].trim_end_matches(['.', '-']);
        let rest = &text[written.len()..];
        let halves = match (written.split_once('.'), written.split_once('-')) {
            (Some((col, row)), _) if is_expected || (col.len() > 1 && row.len() > 1) => [col, row],
            (None, Some((col, row))) if is_expected => [col, row],
            (None, None)
                if (3..=8).contains(&written.len())
                    && (is_expected || written.len().is_multiple_of(2)) =>
            {
                written.split_at(written.len() / 2).into()
            }
            _ => return None,
        };
        let [col, row] = halves.map(|half| half.parse::<i16>().ok().map(i32::from));
        let is_sure = is_expected || written.starts_with('0');
        let number = Self { written: written.into(), at: [col?, row?], is_sure };
        (!rest.starts_with(char::is_alphanumeric))
            .then(|| (number, rest.trim_start_matches([']', ')'])))
    }

    /// The one that a heading ends on, as `Mill (0302)` and `Mill - Hex 0302` do, and the rest of it.
    pub(super) fn ending(heading: &str) -> Option<(Self, &str)> {
        let named = heading.to_ascii_lowercase().rfind(" hex ").map(|at| at + 1);
        let (title, last) = heading.split_at(heading.rfind(['(', '[']).or(named)?);
        let (number, _) = Self::starting(last)
            .filter(|(it, rest)| it.is_sure && !rest.contains(char::is_alphanumeric))?;
        Some((Self { is_sure: false, ..number }, title))
    }

    /// The one in a name such as `0302-mill`, `hex_0302` or `Mill Hex 0302`.
    pub(super) fn in_file_name(stem: &str) -> Option<Self> {
        if let Some((number, _)) = stem.strip_prefix('-').and_then(Self::expected) {
            let row = if number.written.contains('-') { -number.at[1] } else { number.at[1] };
            return Some(Self {
                written: format!("-{}", number.written),
                at: [-number.at[0], row],
                ..number
            });
        }
        let is_date = |word: &str| {
            word.split('-').map(str::len).eq([4, 2, 2]) && !word.contains(char::is_alphabetic)
        };
        let spaced =
            stem.split([' ', '_']).filter(|word| !is_date(word)).join(" ").replace(['_', '-'], " ");
        let words = [0].into_iter().chain(spaced.match_indices(' ').map(|(at, _)| at + 1));
        let all = Vec::from_iter(words.filter_map(|at| Some(Self::starting(&spaced[at..])?.0)));
        all.iter().find(|number| number.is_sure).or(all.first()).cloned()
    }
}
