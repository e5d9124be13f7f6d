//! Creatures: which reader a file or a record is for, and the bestiary that their statblocks make.

mod attack;
mod database;
mod fantasy;
mod five_tools;
mod formula;
mod foundry;
mod hero;
mod homebrewery;
mod multiattack;
pub(super) mod one_line;
mod open5e;
mod pf2e;
mod statblock;

use std::collections::BTreeMap;

pub(super) use foundry::system_id;
pub(super) use hero::{Hero, outfit};
use serde_json::Value;
pub(super) use statblock::{SENSES, Statblock, number_in, sense_stat};

use super::{Content, Loose, Namer, Reading, Remarks};
use crate::format::prelude::*;

const MAX_CREATURES: usize = 10_000;

fn check_count(count: usize) -> Result<(), String> {
    if count > MAX_CREATURES {
        return Err(format!("the file has more than {MAX_CREATURES} creatures"));
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Kind {
    Pf2e,
    Foundry,
    FiveTools,
    Open5e,
    Database,
}

fn kind_of(record: &Value) -> Option<Kind> {
    type Test = fn(&Value) -> bool;
    let tests: [(Test, _); 5] = [
        (pf2e::recognises, Kind::Pf2e),
        (foundry::recognises, Kind::Foundry),
        (five_tools::recognises, Kind::FiveTools),
        (open5e::recognises, Kind::Open5e),
        (database::recognises, Kind::Database),
    ];
    tests.into_iter().find(|(recognises, _)| recognises(record)).map(|(_, kind)| kind)
}

pub(super) fn recognises(record: &Value) -> bool {
    kind_of(record).is_some()
}

pub(super) fn read_records(records: &[&Value], rules: &Ruleset, remarks: &mut Remarks) -> Reading {
    check_count(records.len())?;
    let (mut statblocks, originals) = (Vec::new(), five_tools::Originals::among(records));
    for (number, record) in (1..).zip(records) {
        let name = one_line(record["name"].text());
        let read = match kind_of(record).filter(|_| !essence(&name).is_empty()) {
            Some(Kind::Pf2e) => pf2e::read(record),
            Some(Kind::Foundry) => foundry::read(record, rules),
            Some(Kind::FiveTools) => five_tools::read(record, &originals),
            Some(Kind::Open5e) => Ok(open5e::read(record)),
            Some(Kind::Database) => Ok(database::read(record)),
            None => Err("it is not a creature with a name".into()),
        };
        match read {
            Ok(statblock) => statblocks.push(Statblock { name, ..statblock }),
            Err(why) if name.is_empty() => {
                remarks.warn(format!("record {number} was skipped: {why}"))
            }
            Err(why) => remarks.warn(format!("record {number}, \"{name}\", was skipped: {why}")),
        }
    }
    finish(statblocks, rules, remarks)
}

/// The statblocks of a Markdown note or a brew, if it has any.
pub(super) fn in_markdown(text: &str, rules: &Ruleset) -> Result<Vec<Statblock>, String> {
    let (mut statblocks, rest) = fantasy::read(text, rules)?;
    statblocks.extend(homebrewery::read(&rest)?);
    Ok(statblocks)
}

pub(super) fn finish(
    statblocks: Vec<Statblock>,
    rules: &Ruleset,
    remarks: &mut Remarks,
) -> Reading {
    check_count(statblocks.len())?;
    let (mut creatures, mut heroes, mut namer) = (Vec::new(), Vec::new(), Namer::default());
    // A large bestiary has the same thing to say of many creatures.
    let mut warned = BTreeMap::<String, Vec<String>>::new();
    for mut statblock in statblocks {
        let name = one_line(&statblock.name);
        if essence(&name).is_empty() || Limit::NAME.check(name.len() + 10).is_err() {
            remarks.warn("a statblock was skipped: it has no name");
            continue;
        }
        let id = namer.unique(&name);
        if id != name {
            remarks.warn(format!("a second \"{name}\" is called \"{id}\""));
        }
        statblock.complete();
        for warning in std::mem::take(&mut statblock.warnings) {
            warned.entry(warning).or_default().push(id.clone());
        }
        let hero = statblock.hero.take();
        let creature = statblock.into_creature(id.into(), rules);
        heroes.extend(hero.map(|hero| Hero { creature: creature.clone(), ..hero }));
        creatures.push(creature);
    }
    for (warning, names) in warned {
        remarks.warn(format!("{}: {warning}", some_of(names)));
    }
    if creatures.is_empty() {
        return Err(format!("no creature in it can be read: {}", some_of(&remarks.warnings)));
    }
    Ok(Content::Creatures(creatures, heroes))
}
