//! Reads JSON whose shape differs from one version of a tool to the next.

use serde_json::{Deserializer, Value};

/// No figure in a map or a creature is larger, and sums of such figures cannot overflow.
const LARGEST: f64 = 1e7;

/// One value, or several in a row as a list: Foundry's packs have one on each line.
pub(super) fn parse(text: &str) -> Result<Value, String> {
    let values: Result<Vec<Value>, _> = Deserializer::from_str(text).into_iter().collect();
    let values = values.map_err(|error| format!("the JSON cannot be read: {error}"))?;
    Ok(<[Value; 1]>::try_from(values).map_or_else(Value::Array, |[only]| only))
}

/// The creatures or tables of a file, out of any list or wrapper that they are in.
pub(super) fn records(value: &Value) -> Vec<&Value> {
    if let Value::Array(values) = value {
        return values.iter().flat_map(records).collect();
    }
    let wrapped = ["actor", "actors", "monsters", "tables", "entries"]
        .iter()
        .map(|key| &value[key])
        .find(|inner| inner.is_object() || !inner.list().is_empty());
    wrapped.map_or_else(|| vec![value], records)
}

/// Readings of a value that give nothing where it is missing or of another type.
pub(super) trait Loose {
    /// A number, or a string that holds one.
    fn number(&self) -> Option<f64>;
    fn text(&self) -> &str;
    fn list(&self) -> &[Value];
    /// The first of these fields that is neither null nor an empty string.
    fn either(&self, keys: &[&str]) -> &Value;

    fn whole(&self) -> Option<i64> {
        self.number().map(|number| number.round() as i64)
    }
}

impl Loose for Value {
    fn number(&self) -> Option<f64> {
        self.as_f64().or_else(|| self.text().parse().ok()).filter(|it| it.abs() <= LARGEST)
    }

    fn text(&self) -> &str {
        self.as_str().unwrap_or_default().trim()
    }

    fn list(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn either(&self, keys: &[&str]) -> &Value {
        let mut fields = keys.iter().map(|key| &self[key]);
        fields.find(|field| !field.is_null() && **field != "").unwrap_or(&Value::Null)
    }
}
