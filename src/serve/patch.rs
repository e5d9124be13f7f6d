//! The change from one JSON value to the next, as a device is sent it. `web/patch.js` applies it.
//!
//! `[value]` replaces and `[]` removes. An object patches the members of an object, or the items of
//! a list by their places, once `skip` items are off its front and it has its new `length`. JSON
//! Patch would send a whole log again for one new line, and a path for every hex.

use serde_json::{Map, Value, json};

/// None if they are the same.
pub(super) fn between(old: &Value, new: &Value) -> Option<Value> {
    let mut patch = Map::new();
    match (old, new) {
        _ if old == new => return None,
        (Value::Object(old), Value::Object(new)) => {
            let gone = old.keys().filter(|key| !new.contains_key(*key));
            patch.extend(gone.map(|key| (key.clone(), json!([]))));
            patch.extend(
                new.iter().filter_map(|(key, it)| Some((key.clone(), of(old.get(key), it)?))),
            );
        }
        (Value::Array(old), Value::Array(new)) if new.iter().any(|it| !it.is_number()) => {
            let goes_on = |skip: &usize| old[*skip..].iter().zip(new).all(|(old, new)| old == new);
            let skip = (0..old.len()).find(goes_on).unwrap_or(0);
            patch.extend((skip > 0).then(|| ("skip".into(), skip.into())));
            patch.extend(
                (old.len() - skip != new.len()).then(|| ("length".into(), new.len().into())),
            );
            let items = new.iter().enumerate();
            patch.extend(
                items.filter_map(|(at, it)| Some((at.to_string(), of(old.get(skip + at), it)?))),
            );
        }
        _ => return Some(json!([new])),
    }
    Some(patch.into())
}

fn of(old: Option<&Value>, new: &Value) -> Option<Value> {
    old.map_or_else(|| Some(json!([new])), |old| between(old, new))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_that_moves_on_costs_its_new_line() {
        let (old, new) =
            (json!({"log": ["a", "b", "c"], "n": 1}), json!({"log": ["b", "c", "d"], "n": 1}));
        assert_eq!(between(&old, &new), Some(json!({"log": {"skip": 1, "length": 3, "2": ["d"]}})));
    }

    #[test]
    fn members_come_and_go_and_a_position_is_replaced_whole() {
        let (old, new) = (json!({"a": 1, "at": [1, 2]}), json!({"b": null, "at": [1, 3]}));
        assert_eq!(between(&old, &new), Some(json!({"a": [], "b": [null], "at": [[1, 3]]})));
        assert_eq!(between(&old, &old), None);
    }
}
