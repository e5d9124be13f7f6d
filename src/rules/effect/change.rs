//! One `KEY = VALUE` line of an effect, read once into what it means.

use std::fmt;
use std::mem::discriminant;
use std::str::FromStr;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::rules::names::{did_you_mean, essence};
use crate::rules::prelude::*;
use crate::rules::sight::Kind;

/// The keys under `ATCV.` that are not the id of a sense or a condition.
pub(super) const SETTING_KEYS: [&str; 9] = [
    "conditionType",
    "conditionTargets",
    "conditionSources",
    "conditionDistance",
    "conditionElevation",
    "conditionBlinded",
    "conditionBlindedOverride",
    "conditionTargetImage",
    "conditionSourceImage",
];

/// One change of an effect, made by parsing its text.
///
/// ```
/// use hexwatch::rules::effect::Change;
///
/// assert!("ATCV.hidden = @skills.ste.passive".parse::<Change>().is_ok());
/// assert!("ATCV.hidden = 1d20 + 4".parse::<Change>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Change {
    pub(super) text: String,
    #[reflect(ignore)]
    meaning: Meaning,
}

/// A level, given outright or read live from a stat.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Amount {
    Number(i64),
    Stat(StatPath),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Meaning {
    Grant(Ident, Amount),
    Kind(Kind),
    Targets(Vec<Ident>),
    Sources(Vec<Ident>),
    Distance(Feet),
    Elevation(bool),
    Blinded(bool),
    OverridesBlindness(bool),
    TargetImage(String),
    SourceImage(String),
    Bonus(StatPath, i64),
    /// Kept for whoever wrote it.
    #[default]
    Inert,
}

impl Meaning {
    pub(super) fn has_key_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bonus(a, _), Self::Bonus(b, _)) => a == b,
            (Self::Inert, _) => false,
            _ => discriminant(self) == discriminant(other),
        }
    }
}

impl Change {
    pub(crate) fn meaning(&self) -> &Meaning {
        &self.meaning
    }
}

impl FromStr for Change {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let meaning = read(text).map_err(|cause| format!("in the change \"{text}\", {cause}"))?;
        Ok(Self { text: text.to_owned(), meaning })
    }
}

fn read(text: &str) -> Result<Meaning, String> {
    let (key, value) = text.split_once('=').ok_or("the = is missing: write KEY = VALUE")?;
    let (key, value) = (key.trim(), value.trim());
    let added_to = key.strip_suffix('+');
    let essence = essence(key);
    let Some(name) = essence.strip_prefix("atcv") else {
        let bonus = added_to
            .and_then(|path| Some(Meaning::Bonus(path.parse().ok()?, whole_number(value)?)));
        return Ok(bonus.unwrap_or_default());
    };
    if key.ends_with(['+', '-', '*']) {
        return Err("an ATCV key takes a plain =".into());
    }
    Ok(match name {
        "" => return Err("ATCV. needs the name of a sense, a condition or a setting".into()),
        "conditiontype" => Meaning::Kind(value.parse()?),
        "conditiontargets" => Meaning::Targets(list(value)),
        "conditionsources" => Meaning::Sources(list(value)),
        "conditiondistance" => Meaning::Distance(feet(value)?),
        "conditionelevation" => Meaning::Elevation(switch(value)?),
        "conditionblinded" => Meaning::Blinded(switch(value)?),
        "conditionblindedoverride" => Meaning::OverridesBlindness(switch(value)?),
        "conditiontargetimage" => Meaning::TargetImage(value.to_owned()),
        "conditionsourceimage" => Meaning::SourceImage(value.to_owned()),
        _ => {
            let spelled = key.split_once('.').map(|(_, id)| Ident::from(id));
            let id = spelled.filter(|id| *id == name.into()).unwrap_or_else(|| name.into());
            let amount = amount(value).map_err(|why| why + &did_you_mean(name, SETTING_KEYS))?;
            Meaning::Grant(id, amount)
        }
    })
}

/// Reads `13`, `+13` and, as other tools export it, `13.0`.
fn whole_number(value: &str) -> Option<i64> {
    let (whole, fraction) = value.split_once('.').unwrap_or((value, ""));
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

fn amount(value: &str) -> Result<Amount, String> {
    if let Some(number) = whole_number(value) {
        return Ok(Amount::Number(number));
    }
    let path = value.parse().ok().filter(|_| value.chars().any(char::is_alphabetic));
    path.map(Amount::Stat).ok_or_else(|| {
        format!("\"{value}\" is neither a whole number nor a stat path such as skills.ste.passive")
    })
}

fn feet(value: &str) -> Result<Feet, String> {
    let number = value.parse::<f64>().ok().filter(|number| number.is_finite());
    let number = number.ok_or_else(|| format!("\"{value}\" is not a number of feet"))?;
    // Distances are whole feet, so 7.5 reaches what 7 does; but 0.5 must not become "unlimited".
    Ok(Feet(if number > 0.0 { (number as i64).max(1) } else { 0 }))
}

/// Reads a yes or a no, as people write it.
pub(crate) fn switch(value: &str) -> Result<bool, String> {
    match value.to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(format!("\"{value}\" is neither true nor false")),
    }
}

fn list(value: &str) -> Vec<Ident> {
    value.split([',', ';']).map(Ident::from).filter(|name| !name.is_empty()).collect()
}

impl TryFrom<String> for Change {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Change> for String {
    fn from(change: Change) -> Self {
        change.text
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
