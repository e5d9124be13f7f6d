//! Says what an import took, for a person or for a program.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::creature::{SENSES, sense_stat};
use super::map::RawMap;
use super::{Batch, Content, Import};
use crate::format::prelude::*;

impl Batch {
    /// What `--json` prints: the reports of all its files, added up.
    pub(crate) fn report(&self) -> Value {
        fn add(sum: &mut Value, more: Value) {
            match (sum, more) {
                (Value::Object(sum), Value::Object(more)) => {
                    for (key, more) in more {
                        add(sum.entry(key).or_insert(Value::Null), more);
                    }
                }
                (Value::Array(sum), Value::Array(more)) => sum.extend(more),
                (sum, more) => {
                    *sum = sum.as_u64().zip(more.as_u64()).map_or(more, |(a, b)| (a + b).into());
                }
            }
        }
        let mut sum = Value::Null;
        self.imports().for_each(|import| add(&mut sum, import.report()));
        sum
    }
}

impl Import {
    fn report(&self) -> Value {
        let mut report = match &self.content {
            Content::Maps(maps) => {
                let [hexes, labels, paths] = map_counts(maps);
                let layers = maps.iter().flat_map(|map| &map.layers);
                let layers: Value =
                    layers.map(|(name, tiles)| json!({"name": name, "tiles": tiles})).collect();
                json!({"hexes": hexes, "labels": labels, "paths": paths, "layers": layers})
            }
            Content::Key(key) => json!({"keyed": key.keyed}),
            Content::Creatures(creatures, heroes) => {
                json!({"creatures": creatures.len(), "senses": sense_counts(creatures), "characters": heroes.len()})
            }
            Content::Tables(tables) => {
                let sizes = tables.iter().map(|it| json!({"name": it.name, "entries": it.rows}));
                let assigned = tables.iter().filter_map(|it| Some((&it.name, it.purpose()?)));
                let assigned = BTreeMap::from_iter(assigned);
                json!({"tables": sizes.collect::<Value>(), "assigned": assigned})
            }
        };
        report["unknown"] = json!(self.remarks.unknown);
        report["warnings"] = json!(self.remarks.for_terminal().collect::<Vec<_>>());
        report
    }

    /// What was taken, in a few lines. The warnings are not among them.
    pub(crate) fn summary(&self) -> String {
        let mut lines = Vec::new();
        match &self.content {
            Content::Maps(maps) => {
                let [hexes, labels, paths] = map_counts(maps);
                let (labels, paths) =
                    (counted(labels, "label", "labels"), counted(paths, "path", "paths"));
                lines.push(format!("{}, {labels}, {paths}", counted(hexes, "hex", "hexes")));
                for (name, tiles) in maps.iter().flat_map(|map| &map.layers) {
                    lines.push(format!("{name}: {}", counted(*tiles, "tile", "tiles")));
                }
            }
            Content::Key(key) => {
                lines.push(counted(key.keyed, "keyed hex", "keyed hexes"));
                let told = key.entries.iter().filter(|entry| !entry.text.is_empty()).count();
                lines.push(format!("{told} with text for the players"));
            }
            Content::Creatures(creatures, heroes) => {
                lines.push(counted(creatures.len(), "creature", "creatures"));
                if !heroes.is_empty() {
                    lines.push(format!(
                        "for the party: {}",
                        some_of(heroes.iter().map(|it| &it.creature.id))
                    ));
                }
                let senses = sense_counts(creatures).into_iter();
                lines.extend(senses.map(|(sense, count)| format!("{count} with {sense}")));
            }
            Content::Tables(tables) => {
                lines.push(counted(tables.len(), "table", "tables"));
                for table in tables {
                    let land = table.purpose().unwrap_or("no terrain".into());
                    let entries = counted(table.rows, "entry", "entries");
                    let link = if land.starts_with("on ") || land.starts_with("by ") {
                        ""
                    } else {
                        "for "
                    };
                    lines.push(format!("{}: {entries}, {link}{land}", table.name));
                }
                if !self.remarks.unknown.is_empty() {
                    let names = some_of(self.remarks.unknown.keys());
                    lines.push(format!("not among the ruleset's creatures: {names}"));
                }
            }
        }
        lines.join("\n  ")
    }
}

/// Hexes, labels and paths.
fn map_counts(maps: &[RawMap]) -> [usize; 3] {
    let total = |count: fn(&RawMap) -> usize| -> usize { maps.iter().map(count).sum() };
    [
        total(|map| map.hexes.len() - map.hexes_added),
        total(|map| map.labels_read),
        total(|map| map.paths_read),
    ]
}

fn sense_counts(creatures: &[Creature]) -> BTreeMap<&'static str, usize> {
    let counts = SENSES.into_iter().filter_map(|sense| {
        let stat = sense_stat(sense).parse().ok()?;
        Some((sense, creatures.iter().filter(|it| it.stats.get(&stat).is_some()).count()))
    });
    counts.filter(|(_, count)| *count > 0).collect()
}
