//! Hex Describe's tables: `;name` starts one, and each line is a weight, a comma and a text.

use std::collections::HashMap;

use super::odds::dice_in;
use super::{RawTable, TableRow};
use crate::format::import::{Remarks, pattern};
use crate::format::prelude::*;
use crate::format::problem;

/// One line stands for so many texts at most.
const MAX_VARIANTS: usize = 24;

fn weighed(line: &str) -> Option<(f64, &str)> {
    let (weight, text) = line.split_once(',')?;
    Some((weight.trim().parse::<u32>().ok()?.into(), text.trim()))
}

/// A spreadsheet's row may start with a semicolon too, but has more of them.
fn title(line: &str) -> Option<&str> {
    line.strip_prefix(';').filter(|name| !name.is_empty() && !name.contains(';')).map(str::trim)
}

fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

pub(super) fn recognises(text: &str) -> bool {
    content(text)
        .tuple_windows()
        .any(|((_, first), (_, second))| title(first).is_some() && weighed(second).is_some())
}

type Lines<'a> = Vec<(f64, &'a str)>;

pub(super) fn read(text: &str, remarks: &mut Remarks) -> Vec<RawTable> {
    let (mut tables, mut skipped) = (Vec::<(&str, Lines)>::new(), Vec::new());
    for (number, line) in content(text) {
        match (title(line), weighed(line), tables.last_mut()) {
            (Some(name), ..) => tables.push((name, Vec::new())),
            (_, Some(line), Some((_, lines))) => lines.push(line),
            _ => skipped.push(number),
        }
    }
    if !skipped.is_empty() {
        remarks.warn(format!(
            "{}: skipped, for want of a table or a weight",
            problem::lines(&skipped)
        ));
    }
    let by_name = HashMap::from_iter(tables.iter().map(|(name, lines)| (*name, lines)));
    let raw = |(name, lines): &(&str, Lines)| {
        let rows = lines.iter().flat_map(|(weight, text)| variants(*weight, text, &by_name));
        RawTable { name: (*name).into(), dice: None, rows: rows.collect() }
    };
    tables.iter().map(raw).collect()
}

/// The first `[table]` or `[this|that]` in a text is filled in each way. Others leave their names.
fn variants(weight: f64, text: &str, tables: &HashMap<&str, &Lines>) -> Vec<TableRow> {
    let brackets = pattern!(r"\[([^\[\]]*)\]");
    let row =
        |weight, text: &str| TableRow::weighed(weight, brackets.replace_all(text, "$1").into());
    let choice = brackets.find_iter(text).find_map(|found| {
        let inside = found.as_str().trim_matches(['[', ']']);
        let options = match tables.get(inside).filter(|_| dice_in(inside).is_none()) {
            Some(_) if found.len() == text.len() => return Some((found, None)),
            Some(lines) => lines.iter().copied().take(MAX_VARIANTS + 1).collect(),
            None => Vec::from_iter(inside.split('|').map(|option| (1.0, option))),
        };
        let is_choice = options.len() > 1 || tables.contains_key(inside) && !options.is_empty();
        (is_choice && options.len() <= MAX_VARIANTS).then_some((found, Some(options)))
    });
    match choice {
        None => vec![row(weight, text)],
        Some((_, None)) => vec![row(weight, &format!("Roll on {text}"))],
        Some((found, Some(options))) => {
            let total = options.iter().map(|(share, _)| share).sum::<f64>().max(1.0);
            let (before, after) = (&text[..found.start()], &text[found.end()..]);
            options
                .iter()
                .map(|(share, it)| row(weight * share / total, &format!("{before}{it}{after}")))
                .collect()
        }
    }
}
