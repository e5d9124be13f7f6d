//! Foundry's RollTables.

use serde_json::Value;

use super::{RawTable, TableRow, faces::HIGHEST};
use crate::format::import::{Remarks, json::Loose};

pub(in crate::format::import) fn recognises(record: &Value) -> bool {
    let is_result = |result: &Value| !result.either(&["range", "weight"]).is_null();
    record["results"].list().iter().any(is_result)
}

pub(in crate::format::import) fn read(records: &[&Value], remarks: &mut Remarks) -> Vec<RawTable> {
    records.iter().map(|table| read_table(table, remarks)).collect()
}

fn read_table(table: &Value, remarks: &mut Remarks) -> RawTable {
    let (name, mut rows, mut last) = (table["name"].text().to_owned(), Vec::new(), 0);
    for (number, result) in (1..).zip(table["results"].list()) {
        let weight = result["weight"].whole().unwrap_or(1);
        let first = result["range"][0].whole().unwrap_or(last + 1);
        last = result["range"][1].whole().unwrap_or(first + weight - 1);
        let text = result.either(&["text", "name", "description"]).text().to_owned();
        if text.is_empty() || first < 0 || first > last || last > HIGHEST.into() {
            remarks.warn(format!(
                "table \"{name}\": result {number} was skipped: it has no text or no range"
            ));
        } else {
            rows.push(TableRow { faces: vec![(first as u32, last as u32)], text });
        }
    }
    let dice = table["formula"].text().to_lowercase().replace(' ', "");
    RawTable { name, dice: Some(dice).filter(|dice| !dice.is_empty()), rows }
}
