//! A GM's Markdown as plain data, so that no screen has to trust markup. Links and HTML stay text.

use itertools::Itertools;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Paragraph {
    /// The bullet or number of a list's item.
    pub(crate) bullet: Option<String>,
    pub(crate) spans: Vec<Span>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Span {
    pub(crate) text: String,
    pub(crate) bold: bool,
    pub(crate) italic: bool,
}

/// A heading is a bold paragraph, and a quotation is in italics.
pub(crate) fn paragraphs(markdown: &str) -> Vec<Paragraph> {
    let (mut all, mut open) = (Vec::new(), Paragraph::default());
    let (mut bold, mut italic, mut lists) = (0, 0, Vec::new());
    let mut close = |open: &mut Paragraph| {
        all.extend((!open.spans.is_empty()).then(|| std::mem::take(open)));
    };
    for event in Parser::new(markdown) {
        let mut add = |text: &str| {
            open.spans.push(Span { text: text.into(), bold: bold > 0, italic: italic > 0 })
        };
        match event {
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                add(&text)
            }
            Event::SoftBreak => add(" "),
            Event::HardBreak => add("\n"),
            Event::Start(Tag::Strong) => bold += 1,
            Event::Start(Tag::Heading { .. }) => {
                close(&mut open);
                bold += 1;
            }
            Event::Start(Tag::Emphasis | Tag::BlockQuote(_)) => italic += 1,
            Event::End(TagEnd::Strong) => bold -= 1,
            Event::End(TagEnd::Emphasis | TagEnd::BlockQuote(_)) => italic -= 1,
            Event::Start(Tag::List(first)) => lists.push(first),
            Event::End(TagEnd::List(_)) => drop(lists.pop()),
            Event::Start(Tag::Item) => {
                close(&mut open);
                let next = lists.last_mut().and_then(Option::as_mut);
                let number = next.map(|next| std::mem::replace(next, *next + 1));
                open.bullet = Some(number.map_or("•".into(), |number| format!("{number}.")));
            }
            Event::End(TagEnd::Heading(_)) => {
                close(&mut open);
                bold -= 1;
            }
            Event::End(
                TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock | TagEnd::HtmlBlock,
            ) => {
                close(&mut open);
                open.bullet = None;
            }
            _ => {}
        }
    }
    all
}

impl Paragraph {
    pub(crate) fn plain(&self) -> String {
        let lead = self.bullet.iter().flat_map(|bullet| [bullet, " "]);
        lead.chain(self.spans.iter().map(|span| span.text.as_str())).collect()
    }
}

/// Its words on one line, with no markup.
pub(crate) fn plain(markdown: &str) -> String {
    paragraphs(markdown).iter().map(Paragraph::plain).join(" ").split_whitespace().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_becomes_data_and_html_stays_text() {
        let read =
            paragraphs("# Mill\nIt *turns*\n<b>slowly</b>.\n\n2. [Flour](http://x)\n3. **Rats**");
        let lines = Vec::from_iter(read.iter().map(Paragraph::plain));
        assert_eq!(lines, ["Mill", "It turns <b>slowly</b>.", "2. Flour", "3. Rats"]);
        assert!(read[0].spans[0].bold && read[1].spans[1].italic && !read[1].spans[0].bold);
    }
}
