//! Takes the markup out of an entry.

use crate::format::wording::one_line;

/// The text that is left of HTML, Markdown, and Foundry's and Obsidian's links and rolls.
pub(super) fn without_markup(text: &str) -> String {
    let mut text = replace_between(text, "<", ">", |tag| {
        if tag.starts_with(|c: char| c == '/' || c.is_ascii_alphabetic()) {
            " ".into()
        } else {
            format!("<{tag}>")
        }
    });
    text = replace_between(&text, "[[", "]]", |inside| {
        let shown = inside.rsplit('|').next().unwrap_or(inside);
        shown
            .strip_prefix('/')
            .and_then(|roll| roll.split_once(' '))
            .map_or(shown, |it| it.1)
            .into()
    });
    text = replace_between(&text, "@", "}", |link| {
        link.split_once("]{").map_or_else(|| format!("@{link}}}"), |(_, label)| label.into())
    });
    text = replace_between(&text, "[", ")", |link| {
        link.split_once("](").map_or_else(|| format!("[{link})"), |(label, _)| label.into())
    });
    for markup in ["**", "`", "dice: "] {
        text = text.replace(markup, "");
    }
    one_line(&html_escape::decode_html_entities(&text))
}

fn replace_between(mut text: &str, open: &str, close: &str, by: impl Fn(&str) -> String) -> String {
    let mut result = String::new();
    while let Some((before, rest)) = text.split_once(open)
        && let Some((inside, after)) = rest.split_once(close)
    {
        result += before;
        result += &by(inside);
        text = after;
    }
    result + text
}
