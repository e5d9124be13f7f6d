//! The text that is left of HTML, Markdown, and Foundry's and Obsidian's links and rolls.

use regex::Captures;

use super::pattern;
use crate::format::prelude::*;

pub(super) fn without_markup(text: &str) -> String {
    if !text.contains(['<', '[', '*', '_', '`', '&', ':']) {
        return one_line(text);
    }
    let text = pattern!(r"</?[A-Za-z][^<>]*>").replace_all(text, " ");
    let text =
        pattern!(r"\[\[([^\[\]]*)\]\](?:\{([^{}]*)\})?").replace_all(&text, |link: &Captures| {
            let shown = link[1].rsplit('|').next().unwrap_or_default();
            // A roll's dice say more than its label does.
            let roll = pattern!(r"^(?:/[a-z]+ )?([0-9d][-+*0-9d ]*)(?:#.*)?$").captures(shown);
            roll.and_then(|it| it.get(1))
                .or(link.get(2))
                .map_or(shown, |it| it.as_str())
                .trim()
                .to_owned()
        });
    let links = pattern!(r"(?:@|&|&amp;)[A-Za-z]+\[([^\[\]]*)\](?:\{([^{}]*)\})?");
    let text = links.replace_all(&text, |link: &Captures| {
        link.get(2)
            .map_or(link[1].rsplit('.').next().unwrap_or_default(), |it| it.as_str())
            .to_owned()
    });
    let text = pattern!(r"\[([^\[\]]*)\]\([^()]*\)").replace_all(&text, "$1");
    let text = text.replace("**", "").replace('`', "").replace("dice: ", "");
    // The star of `2d4*10` is no emphasis.
    let text = pattern!(r"(^|[\s(])[*_]+([^\s*_][^*_]*)[*_]+").replace_all(&text, "${1}${2}");
    one_line(&html_escape::decode_html_entities(&text)).replace(" ,", ",").replace(" .", ".")
}

/// The paragraphs of some HTML, with a blank line between them.
pub(super) fn paragraphs(html: &str) -> String {
    let html = pattern!(r"(?is)<head>.*?</head>|<style.*?</style>").replace_all(html, "");
    let blocks = pattern!(r"(?i)<br\s*/?>|</(?:p|div|li|tr|h[1-6])>").split(&html);
    let plain = |block| {
        one_line(&html_escape::decode_html_entities(&pattern!("<[^<>]*>").replace_all(block, "")))
    };
    blocks.map(plain).filter(|it| !it.is_empty()).join("\n\n")
}
