//! Foundry's RollTables.

use std::collections::HashMap;

use serde_json::Value;

use super::odds::HIGHEST;
use super::{RawTable, TableRow};
use crate::format::import::markup::without_markup;
use crate::format::import::{Loose, Remarks, pattern};
use crate::format::prelude::*;

pub(in crate::format::import) fn recognises(record: &Value) -> bool {
    let is_result = |result: &Value| !result.either(&["range", "weight"]).is_null();
    record["results"].list().iter().any(is_result)
}

pub(in crate::format::import) fn read(tables: &[&Value], remarks: &mut Remarks) -> Vec<RawTable> {
    let mut names =
        HashMap::from_iter(tables.iter().map(|it| (it["_id"].text(), it["name"].text())));
    names.remove("");
    tables.iter().map(|table| read_one(table, &names, remarks)).collect()
}

fn read_one(table: &Value, names: &HashMap<&str, &str>, remarks: &mut Remarks) -> RawTable {
    let (name, mut rows, mut last) = (table["name"].text().to_owned(), Vec::new(), 0);
    for (number, result) in (1..).zip(table["results"].list()) {
        let weight = result["weight"].whole().unwrap_or(1);
        let first = result["range"][0].whole().unwrap_or(last + 1);
        last = result["range"][1].whole().unwrap_or(first + weight - 1);
        let text = text_of(result, names);
        if text.is_empty() || first < 0 || first > last || last > HIGHEST.into() {
            let why = "it has no text or no range";
            remarks.warn(format!("table \"{name}\": result {number} was skipped: {why}"));
        } else {
            rows.push(TableRow {
                faces: vec![(first as u32, last as u32)],
                text,
                ..TableRow::default()
            });
        }
    }
    let dice = table["formula"].text().to_lowercase().replace(' ', "");
    RawTable { name, dice: Some(dice).filter(|dice| !dice.is_empty()), rows }
}

/// Since Foundry 13 a result has a name and a description, where it had a text.
fn text_of(result: &Value, names: &HashMap<&str, &str>) -> String {
    let written = result.either(&["description", "text"]).text();
    let parts = [result["name"].text(), written].map(without_markup);
    let text = parts.iter().filter(|it| !it.is_empty()).dedup().join(": ");

    let link = pattern!(
        r"^(?:<p>)?@(?:UUID\[[^\]]*RollTable\.|RollTable\[)([^\]]*)\](?:\{[^}]*\})?(?:</p>)?$"
    )
    .captures(written);
    let kind = result.either(&["documentUuid", "documentCollection", "collection"]).text();
    let id = result.either(&["documentUuid", "documentId", "resultId"]).text();
    let id = link.as_ref().map_or(id.rsplit('.').next().unwrap_or(id), |link| &link[1]);
    match names.get(id) {
        Some(name) => format!("Roll on {name}"),
        None if link.is_some() || kind.contains("RollTable") => format!("Roll on {text}"),
        None => text,
    }
}
