//! Writes a map's key as Markdown that imports back unchanged.

use super::prose;
use crate::format::document::{dialect, to_line};
use crate::format::prelude::*;

/// A comment under each heading holds what is not prose.
const OPENING: &str = "<!-- hexwatch: ";
const CLOSING: &str = " -->";
const NOTE: &str = "note";

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(OPENING)
}

/// The site that a comment describes, or None if it marks a note on a bare hex.
pub(super) fn read_comment(line: &str) -> Result<Option<SiteDef>, String> {
    let inside = line.trim().trim_start_matches(OPENING).trim_end_matches(CLOSING);
    let read = || {
        dialect()
            .from_str(inside)
            .map_err(|error| format!("its comment cannot be read: {}", error.code))
    };
    (inside != NOTE).then(read).transpose()
}

/// Whether a text is an exported key.
pub(crate) fn is_export(text: &str) -> bool {
    text.lines().find(|line| line.starts_with("<!--")).is_some_and(is_comment)
}

pub(crate) fn to_markdown(title: &str, map: &HexMap) -> String {
    let number = |hex| map.numbers().of(map.grid.cell(hex));
    let sites = map.search_key("").into_iter().map(|at| &map.sites[at]).map(|site| {
        let rest =
            SiteDef { text: String::new(), note: String::new(), ..SiteDef::of(site, map.grid) };
        section(&number(site.hex), site.title(), &to_line(&rest), &site.text, &site.note)
    });
    let notes = map.notes.iter().map(|note| section(&number(note.hex), "", NOTE, "", &note.text));
    [format!("# Key: {}\n", one_line(title))].into_iter().chain(sites).chain(notes).join("\n")
}

fn section(number: &str, title: &str, comment: &str, text: &str, secret: &str) -> String {
    let callout = |kind: &str, prose: &str| {
        let lines = prose
            .lines()
            .map(|line| if line.is_empty() { ">".into() } else { format!("> {line}") });
        format!("\n> [!{kind}]\n{}\n", lines.format("\n"))
    };
    let heading = format!("## Hex {number} {}", one_line(title));
    let comment = comment.replace("-->", "--\\u{3e}");
    let mut head = format!("{}\n{OPENING}{comment}{CLOSING}\n", heading.trim_end());
    if !text.is_empty() {
        head += &callout("read-aloud", text);
    }
    if secret.is_empty() {
        return head;
    }
    // A secret with a heading or a label of its own would not read back as it is.
    let plain = format!("{head}\n{secret}\n");
    match &prose::read(&format!("{plain}\n## 0101\n")).0[..] {
        [read, _] if read.text == text && read.secret == secret => plain,
        _ => head + &callout("secret", secret),
    }
}
