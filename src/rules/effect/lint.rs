//! Warnings about effects that are valid but probably not what their author meant.

use super::{ActiveEffect, Amount, Change, Meaning, change::SETTING_KEYS};
use crate::rules::{
    names::{Ident, did_you_mean, matches, nearest},
    sight::{Catalog, Grant, Kind},
    stats::Stats,
};

/// Each warning, with the position of the change at fault where there is one. `stats` are the
/// bearer's, if it is known.
pub(crate) fn warnings(
    effect: &ActiveEffect,
    catalog: &Catalog,
    stats: Option<&Stats>,
) -> Vec<(Option<usize>, String)> {
    let mut warnings = Vec::new();
    let grant = Grant::of(effect, catalog);
    let has_kind = effect.meanings().any(|meaning| matches!(meaning, Meaning::Kind(_)));
    for (at, change) in effect.changes.iter().enumerate() {
        let mut warn =
            |message: String| warnings.push((Some(at), format!("\"{change}\" {message}")));
        match change.meaning() {
            Meaning::Grant(id, _) if let Some(key) = misspelt_setting(id, catalog) => {
                warn(format!("is read as the id of a sense; did you mean \"ATCV.{key}\"?"));
            }
            Meaning::Grant(..) if effect.overrules(at, change) => {
                warn("is ignored: an effect grants only the first id that it names".into());
            }
            _ if effect.overrules(at, change) => {
                warn("is ignored: the first value of a key counts".into())
            }
            Meaning::Grant(id, amount) => {
                if !has_kind && catalog.find(id).is_none() && !catalog.stops_a_sense(id) {
                    let hint = did_you_mean(id.as_str(), catalog.names());
                    warn(format!("names nothing in the catalog, so it grants a new sense{hint}"));
                }
                if let (Amount::Stat(path), Some(stats)) = (amount, stats)
                    && stats.get(path).is_none()
                {
                    let hint =
                        did_you_mean(path.as_str(), stats.iter().map(|(path, _)| path.as_str()));
                    warn(format!("reads 0: the token has no stat \"{path}\"{hint}"));
                }
            }
            Meaning::Targets(names) | Meaning::Sources(names) => {
                for name in names.iter().filter(|name| catalog.find(name).is_none()) {
                    if let Some(meant) = nearest(name.as_str(), catalog.names()) {
                        warn(format!(
                            "lists \"{name}\", which is not in the catalog; did you mean \"{meant}\"?"
                        ));
                    }
                }
            }
            Meaning::Inert if change.to_string().contains("+=") => {
                warn("does nothing: += needs a stat path and a whole number".into());
            }
            Meaning::Inert if lacks_prefix(change, catalog) => {
                warn("does nothing: the keys of sight start with \"ATCV.\"".into());
            }
            _ => {}
        }
    }
    let is_defenceless =
        |grant: &Grant| grant.kind == Kind::Condition && grant.entry.falls_to_any_sense();
    if grant.as_ref().is_some_and(is_defenceless) {
        warnings.push((None, format!("\"{}\" {DEFENCELESS}", effect.name)));
    }
    if grant.is_none()
        && effect.changes.is_empty()
        && effect.light.is_none()
        && !catalog.stops_a_sense(&effect.name)
    {
        let meant = nearest(effect.name.as_str(), catalog.names());
        warnings.extend(meant.map(|meant| {
            (None, format!("\"{}\" does nothing; did you mean \"{meant}\"?", effect.name))
        }));
    }
    warnings
}

pub(crate) const DEFENCELESS: &str =
    "is a condition with no sources and no index, so any sense of enough level beats it";

fn misspelt_setting(id: &Ident, catalog: &Catalog) -> Option<&'static str> {
    nearest(id.as_str(), SETTING_KEYS).filter(|_| catalog.find(id).is_none())
}

/// Whether a key is `hidden` or `ATVC.hidden`, where `ATCV.hidden` was meant.
fn lacks_prefix(change: &Change, catalog: &Catalog) -> bool {
    let text = change.to_string();
    let key = text.split('=').next().unwrap_or_default();
    match key.split_once('.') {
        Some((prefix, _)) => nearest(prefix, ["ATCV"]).is_some(),
        None => {
            catalog.find(&key.into()).is_some()
                || SETTING_KEYS.iter().any(|setting| matches(setting, key))
        }
    }
}
