//! Tells the kind of a file from its content, and hands it to the reader of that kind.

use serde_json::Value;

use super::{Content, ImportOptions, Remarks, creature, json, map, table, vocabulary::Vocabulary};

pub(super) const KNOWN_KINDS: &str = "These kinds of file can be imported:
  maps: Text Mapper, and Tiled's hexagonal maps (.tmx, .tmj, .json)
  creatures: 5e-database JSON, and Foundry dnd5e actor exports
  encounter tables: CSV, Markdown tables, numbered lists, and Foundry RollTable JSON";

pub(super) fn read_text(
    text: &str,
    options: &ImportOptions,
    remarks: &mut Remarks,
) -> Result<Content, String> {
    if text.trim().is_empty() {
        return Err(format!("it is empty. {KNOWN_KINDS}"));
    }
    let text = unfenced(text).unwrap_or(text);
    let words = Vocabulary::new(options);
    // JSON allows no comment, and its own reader says so best.
    let is_comment = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with("//");
    let comments: usize = text.split_inclusive('\n').take_while(is_comment).map(str::len).sum();
    let start = text[comments..].trim_start();
    let after_bracket = start.strip_prefix('[').map(str::trim_start);
    if start.starts_with('{') || after_bracket.is_some_and(|rest| rest.starts_with(['{', ']'])) {
        return read_json(&json::parse(text)?, options, &words, remarks);
    }
    if start.starts_with('<') && text.contains("<map") {
        return read_json(&map::tiled::xml::parse(text)?, options, &words, remarks);
    }
    if map::text_mapper::recognises(text) {
        return map::finish(map::text_mapper::read(text, &words, remarks), &words, remarks);
    }
    let drafts = table::read_text(text, &words, remarks)?;
    if drafts.is_empty() {
        return Err(format!(
            "no map, creature or row with a range and a text was found. {KNOWN_KINDS}"
        ));
    }
    table::finish(drafts, options, &words, remarks)
}

/// The inside of a file that is all one code fence, with its lines where they were.
fn unfenced(text: &str) -> Option<&str> {
    let inside = text.trim_end().strip_prefix("```")?.strip_suffix("```")?;
    inside.get(inside.find('\n')?..).filter(|inside| !inside.contains("```"))
}

fn read_json(
    value: &Value,
    options: &ImportOptions,
    words: &Vocabulary,
    remarks: &mut Remarks,
) -> Result<Content, String> {
    if map::tiled::recognises(value) {
        let sketch = map::tiled::read(value, options.file, words, remarks)?;
        return map::finish(vec![sketch], words, remarks);
    }
    let records = json::records(value);
    if records.iter().copied().any(creature::recognises) {
        creature::read(&records, options.rules, remarks)
    } else if records.iter().copied().any(table::foundry::recognises) {
        table::finish(table::foundry::read(&records, remarks), options, words, remarks)
    } else {
        Err(format!("it holds no map, creature or table. {KNOWN_KINDS}"))
    }
}
