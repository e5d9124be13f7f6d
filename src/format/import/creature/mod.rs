//! Creatures: each record of a file, read by the reader of its format.

mod statblock;
mod attack;
mod database;
mod effects;
mod foundry;
mod gear;

use serde_json::Value;

pub(super) use statblock::SENSES;
pub(super) use statblock::sense_stat;
use super::{Content, Remarks, json::Loose, namer::Namer};
use crate::{
    format::wording::one_line,
    rules::{Ruleset, names},
};

const MAX_CREATURES: usize = 10_000;

pub(super) fn recognises(record: &Value) -> bool {
    database::recognises(record) || foundry::recognises(record)
}

pub(super) fn read(
    records: &[&Value],
    rules: &Ruleset,
    remarks: &mut Remarks,
) -> Result<Content, String> {
    if records.len() > MAX_CREATURES {
        return Err(format!("the file has more than {MAX_CREATURES} creatures"));
    }
    let (mut creatures, mut namer) = (Vec::new(), Namer::default());
    for (number, record) in (1..).zip(records) {
        let name = one_line(record["name"].text());
        if !recognises(record) || names::essence(&name).is_empty() {
            remarks.warn(format!("record {number} was skipped: it is not a creature with a name"));
            continue;
        }
        let statblock = if foundry::recognises(record) {
            foundry::read(record, rules)
        } else {
            database::read(record)
        };
        statblock.warnings.iter().for_each(|warning| remarks.warn(format!("{name}: {warning}")));
        let id = namer.unique(&name);
        if id != name {
            remarks.warn(format!("a second \"{name}\" is called \"{id}\""));
        }
        creatures.push(statblock.into_creature(id.into(), rules));
    }
    if creatures.is_empty() {
        return Err("no creature in it has a name".into());
    }
    Ok(Content::Creatures(creatures))
}
