//! A 5etools bestiary: figures in lists and strings, attacks in tagged prose, and copies.

use std::borrow::Cow;
use std::collections::HashMap;

use regex::Captures;
use serde_json::{Map, Value};

use super::statblock::{ABILITIES, MOVEMENTS, SKILLS, Statblock, fraction_in};
use crate::format::import::{Loose, pattern};
use crate::format::prelude::*;

pub(super) fn recognises(record: &Value) -> bool {
    record["_copy"].is_object()
        || record["hp"].is_object() && (!record["ac"].is_null() || !record["source"].is_null())
        || record["ac"].is_array()
}

/// The records that a `_copy` can name, by name.
pub(super) struct Originals<'a>(HashMap<String, Vec<&'a Value>>);

impl<'a> Originals<'a> {
    pub(super) fn among(records: &[&'a Value]) -> Self {
        Self(records.iter().copied().into_group_map_by(|it| essence(it["name"].text())))
    }

    /// The record, and then each that the one before it is a copy of.
    fn lineage(&self, record: &'a Value) -> Result<Vec<&'a Value>, String> {
        const DEEPEST: usize = 16;
        let mut lineage = vec![record];
        while let Some(&last) = lineage.last().filter(|it| it["_copy"].is_object()) {
            let (name, source) = (last["_copy"]["name"].text(), last["_copy"]["source"].text());
            let is_base = |it: &&&Value| {
                !std::ptr::eq(**it, last)
                    && (source.is_empty() || it["source"].text().eq_ignore_ascii_case(source))
            };
            let base =
                self.0.get(&essence(name)).and_then(|namesakes| namesakes.iter().find(is_base));
            lineage.push(
                base.ok_or_else(|| {
                    format!("it is a copy of \"{name}\", which is not in the file")
                })?,
            );
            if lineage.len() > DEEPEST {
                return Err(format!("its copies go round, or more than {DEEPEST} deep"));
            }
        }
        Ok(lineage)
    }
}

pub(super) fn read<'a>(record: &'a Value, originals: &Originals<'a>) -> Result<Statblock, String> {
    let lineage = originals.lineage(record)?;
    let field = |key: &str| lineage.iter().find_map(|it| it.get(key)).unwrap_or(&Value::Null);
    // Many a field is a value, or an object with that value and a remark.
    let inner = |value: &'a Value, key: &str| value.get(key).unwrap_or(value);
    let is_evil = field("alignment").list().iter().any(|it| it == "E");
    let challenge = inner(field("cr"), "cr");
    let mut statblock = Statblock {
        kind: inner(field("type"), "type").text().into(),
        alignment: if is_evil { "evil" } else { "" }.into(),
        challenge: challenge.number().or_else(|| fraction_in(challenge.text())),
        scores: ABILITIES.map(|ability| field(&ability[..3]).whole()),
        ..Statblock::default()
    };
    statblock.set_hit_points(inner(inner(field("hp"), "average"), "special").figure());
    let armours = field("ac").list();
    let usual = armours.iter().find(|it| it["condition"].is_null()).or(armours.first());
    statblock.set("ac", inner(inner(usual.unwrap_or(field("ac")), "ac"), "special").figure());
    let speed = field("speed");
    statblock.set_movement("walk", speed.figure());
    for movement in MOVEMENTS {
        // `true` is as fast as it walks.
        let own = if speed[movement] == true { &speed["walk"] } else { &speed[movement] };
        statblock.set_movement(movement, inner(own, "number").whole());
    }
    statblock.read_senses(&prose(field("senses"), ", "));
    statblock.set_passive_perception(field("passive").figure());
    SKILLS
        .iter()
        .for_each(|(_, skill, _)| statblock.set_skill(skill, field("skill")[skill].figure()));
    statblock.set_save("con", field("save")["con"].figure());
    statblock.read_trait(&prose(field("trait"), " "));
    for action in actions(&lineage, &mut statblock) {
        statblock.read_action(&prose(&action["name"], ""), &prose(&action["entries"], " "));
    }
    Ok(statblock)
}

/// The base's actions, as each copy changes them.
fn actions<'a>(lineage: &[&'a Value], statblock: &mut Statblock) -> Vec<&'a Value> {
    let listed =
        |value: &'a Value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let (mut actions, mut unread) = (Vec::<&Value>::new(), Vec::new());
    for record in lineage.iter().rev() {
        if let Some(own) = record.get("action") {
            actions = own.list().iter().collect();
        }
        let copy = &record["_copy"];
        unread.extend((!copy.either(&["_templates", "_trait"]).is_null()).then_some("templates"));
        let changes = copy["_mod"].as_object().into_iter().flat_map(Map::iter);
        for (key, change) in
            changes.flat_map(|(key, all)| listed(all).iter().map(move |it| (key, it))).take(100)
        {
            let is_among = |names: &'a Value, it: &Value| listed(names).contains(&it["name"]);
            match (key.as_str(), change["mode"].as_str().unwrap_or(change.text())) {
                // These change wording, or what the game does not read.
                (_, "replaceTxt")
                | ("trait" | "reaction" | "bonus" | "legendary" | "languages", _) => {}
                ("action", "remove") => actions.clear(),
                ("action", "removeArr") => actions.retain(|it| !is_among(&change["names"], it)),
                (
                    "action",
                    "replaceArr" | "replaceOrAppendArr" | "appendArr" | "prependArr" | "insertArr",
                ) => {
                    actions.retain(|it| !is_among(&change["replace"], it));
                    actions.extend(listed(&change["items"]));
                }
                (_, mode) => unread.push(mode),
            }
        }
    }
    if !unread.is_empty() {
        statblock.warn(format!(
            "these changes to its base were not made: {}",
            some_of(unread.iter().unique())
        ));
    }
    actions
}

/// The strings of an entry, however it is nested, with their tags as a reader sees them.
fn prose(entry: &Value, separator: &str) -> String {
    match entry {
        Value::Array(entries) => entries.iter().map(|it| prose(it, separator)).join(separator),
        Value::Object(_) => prose(entry.either(&["entries", "entry", "items"]), separator),
        _ => untagged(entry.text()).into_owned(),
    }
}

fn untagged(text: &str) -> Cow<'_, str> {
    pattern!(r"\{@([A-Za-z]+) ?([^|{}]*)[^{}]*\}").replace_all(text, |tag: &Captures| {
        match (&tag[1], &tag[2]) {
            ("atk" | "atkr", _) => "Attack:".into(),
            ("hit", bonus) if bonus.starts_with(|c: char| c.is_ascii_digit()) => {
                format!("+{bonus}")
            }
            ("h", _) => "Hit: ".into(),
            ("dc", number) => format!("DC {number}"),
            ("recharge", _) => "(Recharge)".into(),
            ("actSave", _) => "Saving throw:".into(),
            (_, shown) => shown.to_owned(),
        }
    })
}
