//! Reads what tables say about dice: `01-07`, `96–00`, `d12 + d8`.

/// The first and the last face of a range. A 0 is the die's top face.
pub(super) type FaceRange = (u32, u32);

pub(super) const DASHES: [char; 7] = ['-', '‐', '‑', '‒', '–', '—', '−'];

/// The largest face that a table can name.
pub(super) const HIGHEST: u32 = 10_000;

/// Whether a cell says "not here".
pub(super) fn is_blank(cell: &str) -> bool {
    cell.chars().all(|c| DASHES.contains(&c)) || cell.eq_ignore_ascii_case("n/a")
}

/// Reads `7`, `1–7`, `1 to 7`, `19+` or `1, 3-4`.
pub(super) fn parse(cell: &str) -> Option<Vec<FaceRange>> {
    let face = |text: &str| {
        let text = text.trim();
        let text = [".0", ".00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(text);
        text.parse().ok().filter(|face| *face <= HIGHEST && !text.starts_with('+'))
    };
    let span = |text: &str| {
        if let Some(first) = text.trim().strip_suffix('+') {
            return Some((face(first)?, 0));
        }
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Some((face(first)?, face(last.trim_start_matches('-'))?)).filter(|(a, b)| a <= b || *b == 0)
    };
    // Spreadsheets guard text from becoming a date with '1-7 or ="1-7".
    let cell = cell.trim_matches(['\'', '=', '"', '.', ' ']).to_lowercase();
    cell.replace(DASHES, "-").replace("to", "-").replace("or", ",").split(',').map(span).collect()
}

/// Whether a cell is what a spreadsheet makes of a range: `7-Jan`, `1/7/2025`, or the day's number.
pub(super) fn is_date(cell: &str) -> bool {
    const MONTHS: &str = "january february march april may june july august september october \
        november december mrz mär mai okt dez janv févr avr juin juil août déc ene abr ago dic";
    const DAY_NUMBERS: std::ops::Range<u32> = 10_001..80_000;
    let cell = cell.to_lowercase();
    let date = cell
        .split_once(':')
        .map_or(&*cell, |(it, _)| it.rsplit_once([' ', 't']).map_or("", |it| it.0));
    let parts: Vec<&str> =
        date.split(['-', '/', '.', ' ', ',']).filter(|it| !it.is_empty()).collect();
    let is_month = |part: &str| part.len() >= 3 && MONTHS.split(' ').any(|it| it.starts_with(part));
    let numbers = parts.iter().filter(|part| part.parse::<u16>().is_ok()).count();
    match (numbers, parts.len() - numbers) {
        (1 | 2, 1) => parts.iter().any(|part| is_month(part)),
        (3, 0) => !date.contains(','),
        // A challenge rating is no date.
        (2, 0) => date.contains('/') && !["1/2", "1/4", "1/8"].contains(&date),
        _ => date.parse().is_ok_and(|day| DAY_NUMBERS.contains(&day)),
    }
}

/// The dice that a heading such as `dice: 1d%` or `Roll (d12 + d8)` names.
pub(super) fn dice_in(heading: &str) -> Option<String> {
    let mut text = heading.to_lowercase();
    for spaced in [" +", "+ "] {
        text = text.replace(spaced, "+");
    }
    let is_dice =
        |word: &&str| word.contains('d') && word.split('+').all(|term| self::term(term).is_some());
    text.split(|c: char| !c.is_alphanumeric() && !"%+".contains(c)).find(is_dice).map(String::from)
}

/// The count and the sides of `2d6`. A plain number is so many dice of one side.
pub(super) fn term(text: &str) -> Option<(u32, u32)> {
    let (count, sides) = text.split_once('d').unwrap_or((text, "1"));
    let count = if count.is_empty() && !text.is_empty() { 1 } else { count.parse().ok()? };
    let sides = if ["%", "00"].contains(&sides) { 100 } else { sides.parse().ok()? };
    (count <= HIGHEST && (1..=HIGHEST).contains(&sides)).then_some((count, sides))
}
