//! The journal as one page that needs no other file.

use super::{Journal, JournalDay, map};

const STYLE: &str = include_str!("page.css");

pub(super) fn page(account: &Journal) -> String {
    let (title, byline) = (escape(&account.title), escape(&account.byline));
    let maps: String = account.maps.iter().map(|view| map::figure(view, &account.rules)).collect();
    let mut days: String = account.days.iter().map(|(number, it)| day(*number, it)).collect();
    if days.is_empty() {
        days = "<p>Nothing has happened yet.</p>\n".into();
    }
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<header><h1>{title}</h1><p>{byline}</p></header>
{maps}<main>
{days}</main>
</body>
</html>
"#
    )
}

fn day(number: i64, day: &JournalDay) -> String {
    let mut html =
        format!("<section>\n<h2>Day {number} <small>{}</small></h2>\n", escape(&day.sky()));
    if !day.summary.is_empty() {
        html += &format!("<p>{}</p>\n", escape(&day.summary));
    }
    html += "<ul>\n";
    for line in &day.lines {
        let class = if line.is_secret { r#" class="secret""# } else { "" };
        html += &format!("<li{class}><time>{}</time>{}</li>\n", line.time, escape(&line.text));
    }
    html + "</ul>\n</section>\n"
}

pub(super) fn escape(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&text.replace(char::is_control, " ")).into_owned()
}
