//! Colour. `anstream` takes it out again for a pipe, a file, or anyone who sets `NO_COLOR`.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::rules::sight::Sight;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub(super) fn sight(sight: Sight) -> String {
    let style = match sight {
        Sight::Seen => AnsiColor::Green.on_default(),
        Sight::Sensed => AnsiColor::Yellow.on_default(),
        Sight::Unseen => Style::new().dimmed(),
    };
    paint(style, sight)
}

/// Picks out the `error` or `warning` of a line such as `yard.ron:3:7: error: …`.
pub(super) fn severity(line: &str) -> String {
    let found = [("error", ERROR), ("warning", WARNING)]
        .into_iter()
        .filter_map(|(word, style)| Some((line.split_once(&format!(": {word}: "))?, word, style)))
        .min_by_key(|((place, _), ..)| place.len());
    found.map_or_else(
        || line.to_owned(),
        |((place, cause), word, style)| format!("{place}: {}: {cause}", paint(style, word)),
    )
}
