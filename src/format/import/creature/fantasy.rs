//! Notes for Obsidian's Fantasy Statblocks: YAML in a `statblock` fence, or in the front matter.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use serde_json::{Map, Value};

use super::check_count;
use super::statblock::{Statblock, fraction_in};
use crate::format::import::{Loose, pattern};
use crate::format::prelude::*;

const MAX_KILOBYTES: usize = 256;

/// With the text that is left around them.
pub(super) fn read(text: &str, rules: &Ruleset) -> Result<(Vec<Statblock>, String), String> {
    let blocks = if text.contains("statblock") { yaml_blocks(text) } else { Vec::new() };
    check_count(blocks.len())?;
    let read = |(span, yaml): &(Range<usize>, String)| {
        let fault = |lines_in: usize, cause: String| {
            let line = 1 + text[..span.start].matches('\n').count() + lines_in;
            format!("line {line}: the statblock cannot be read: {cause}")
        };
        if yaml.len() > MAX_KILOBYTES << 10 {
            return Err(fault(0, format!("it is larger than {MAX_KILOBYTES} KB")));
        }
        let fields: Map<String, Value> = serde_saphyr::from_str(yaml).map_err(|error| {
            let cause = error.without_snippet().to_string();
            // Its own line numbers count from the fence.
            let cause = pattern!(r" at line [0-9]+, column [0-9]+").replace_all(&cause, "");
            fault(error.location().map_or(0, |it| it.line() as usize), one_line(&cause))
        })?;
        Ok(statblock(
            &fields.into_iter().map(|(key, it)| (key.to_lowercase(), it)).collect(),
            rules,
        ))
    };
    let cuts = [0]
        .into_iter()
        .chain(blocks.iter().flat_map(|(span, _)| [span.start, span.end]))
        .chain([text.len()]);
    let rest = cuts.tuples().map(|(start, end)| &text[start..end]).join("\n");
    Ok((blocks.iter().map(read).try_collect()?, rest))
}

/// Each one's YAML, after its place in the text.
fn yaml_blocks(text: &str) -> Vec<(Range<usize>, String)> {
    let (mut blocks, mut open) = (Vec::new(), None);
    for (event, span) in
        Parser::new_ext(text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter()
    {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind)))
                if kind.trim() == "statblock" =>
            {
                open = Some((span, String::new()));
            }
            Event::Start(Tag::MetadataBlock(_))
                if pattern!(r"(?m)^statblock: *.?true").is_match(&text[span.clone()]) =>
            {
                open = Some((span, String::new()));
            }
            Event::Text(part) => {
                open.iter_mut().for_each(|(_, yaml)| *yaml += &part.replace('\u{a0}', " "))
            }
            Event::End(TagEnd::CodeBlock | TagEnd::MetadataBlock(_)) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

fn statblock(fields: &Value, rules: &Ruleset) -> Statblock {
    let base = fields.either(&["monster", "creature", "extends"]).text();
    let mut statblock = Statblock {
        name: fields["name"].as_str().unwrap_or(base).into(),
        kind: fields["type"].text().into(),
        alignment: fields["alignment"].text().into(),
        challenge: fields["cr"].number().or_else(|| fraction_in(fields["cr"].text())),
        scores: std::array::from_fn(|at| fields["stats"][at].figure()),
        ..Statblock::default()
    };
    // The plugin's own bestiary is the SRD's, as the ruleset's is.
    match names::get(&rules.creatures, &base.into()) {
        Some(base) => {
            (statblock.stats, statblock.effects) = (base.stats.clone(), base.effects.clone())
        }
        None if base.is_empty() => {}
        None => statblock.warn(format!("it builds on \"{base}\", which the ruleset lacks")),
    }
    statblock.set_hit_points(fields["hp"].figure());
    statblock.set("ac", fields["ac"].figure());
    statblock.read_speeds(&in_words(&fields["speed"]));
    statblock.read_senses(&in_words(&fields["senses"]));
    for bonuses in [&fields["saves"], fields.either(&["skillsaves", "skills"])] {
        statblock.read_bonuses(bonuses.text());
        let maps = bonuses.list().iter().chain([bonuses]).filter_map(Value::as_object);
        for (name, bonus) in maps.flatten() {
            statblock.set_skill(name, bonus.figure());
            statblock.set_save(name, bonus.figure());
        }
    }
    fields["traits"].list().iter().for_each(|it| statblock.read_trait(it["desc"].text()));
    for action in fields["actions"].list() {
        // Early versions wrote `[name, desc]`.
        let part = |key: &str, at: usize| action[key].as_str().unwrap_or(action[at].text());
        statblock.read_action(part("name", 0), part("desc", 1));
    }
    statblock
}

/// A field that should be a string, however it was typed.
fn in_words(value: &Value) -> String {
    match value {
        Value::Array(parts) => parts.iter().map(in_words).join(", "),
        Value::Object(parts) => {
            parts.iter().map(|(key, it)| format!("{key} {}", in_words(it))).join(", ")
        }
        Value::Number(number) => number.to_string(),
        other => other.text().into(),
    }
}
