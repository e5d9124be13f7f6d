//! The journal as Markdown.

use super::Journal;

pub(super) fn page(account: &Journal) -> String {
    let mut blocks =
        vec![format!("# {}", escape(&account.title)), format!("*{}*", escape(&account.byline))];
    if account.days.is_empty() {
        blocks.push("Nothing has happened yet.".into());
    }
    for (number, day) in &account.days {
        blocks.push(format!("## Day {number}"));
        blocks.extend((!day.weather.is_empty()).then(|| format!("*{}*", escape(&day.sky()))));
        blocks.extend((!day.summary.is_empty()).then(|| escape(&day.summary)));
        let lines = day.lines.iter().map(|line| {
            let secret = if line.is_secret { " *(GM)*" } else { "" };
            format!("- **{}** {}{secret}", line.time, escape(&line.text))
        });
        blocks.extend((!day.lines.is_empty()).then(|| lines.collect::<Vec<_>>().join("\n")));
    }
    for view in &account.maps {
        let sites = view.marks.iter().filter(|mark| mark.icon.is_some());
        let sites: Vec<_> = sites
            .map(|site| format!("- At {}: {}", view.grid.cell(site.hex), escape(&site.name)))
            .collect();
        if !sites.is_empty() {
            blocks.extend(["## Places".into(), sites.join("\n")]);
        }
    }
    blocks.join("\n\n") + "\n"
}

/// Keeps text on one line, and from turning into markup, HTML or a link.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c }).peekable();
    while let Some(c) = chars.next() {
        let next = chars.peek().copied().unwrap_or(' ');
        let makes_link = c == ':' && !next.is_whitespace() && !next.is_numeric()
            || c == '.' && next.is_alphabetic();
        if makes_link || "\\`*_[]<>&#|~$@{}".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
