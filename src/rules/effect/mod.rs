//! Active effects: named lists of changes that grant senses and conditions and add to stats.

mod change;

use bevy::prelude::{Component, Reflect, ReflectComponent};
pub use change::Change;
use change::SETTING_KEYS;
pub(crate) use change::{Amount, Meaning, switch};
use serde::{Deserialize, Serialize};

use super::names::{did_you_mean, matches, nearest};
use super::prelude::*;
use super::sight::{Catalog, Grant, Kind};

/// An effect on a token.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct ActiveEffect {
    /// If no change names a sense or a condition, the catalog entry of this name is granted.
    pub name: Ident,
    /// What it does.
    pub changes: Vec<Change>,
    /// A disabled effect does nothing, though its time still runs.
    pub disabled: bool,
    /// It is removed as the clock reaches this turn.
    pub ends: Option<Turn>,
    /// The light that its bearer carries.
    pub light: Option<Radiance>,
    /// Its badge: the name of an icon, or a picture beside the scene.
    pub img: Option<String>,
    /// It belongs to the bearer's work, and ends with it.
    pub(crate) held: bool,
    /// It came of work that needs cover, and ends when its bearer has none.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) needs_cover: bool,
}

impl ActiveEffect {
    /// An enabled effect that does not run out.
    pub fn new(name: &str, changes: Vec<Change>) -> Self {
        Self { name: name.into(), changes, ..Self::default() }
    }

    /// An effect with changes as a scene writes them: `["ATCV.hidden = 15", "speed += 20"]`.
    pub fn parse<'a>(
        name: &str,
        changes: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, String> {
        Ok(Self::new(name, changes.into_iter().map(str::parse).collect::<Result<_, _>>()?))
    }

    /// The changes that count: of those that share a key, or that each name an id, the first.
    pub(crate) fn meanings(&self) -> impl Iterator<Item = &Meaning> {
        let counting = self.changes.iter().enumerate().filter(|(at, it)| !self.overrules(*at, it));
        counting.map(|(_, change)| change.meaning())
    }

    /// The senses and conditions that its changes name.
    pub(crate) fn granted(&self) -> impl Iterator<Item = &Ident> {
        self.meanings()
            .filter_map(|it| if let Meaning::Grant(id, _) = it { Some(id) } else { None })
    }

    fn overrules(&self, before: usize, change: &Change) -> bool {
        self.changes[..before].iter().any(|earlier| earlier.meaning().has_key_of(change.meaning()))
    }
}

/// All of a token's effects, oldest first.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[serde(transparent)]
pub struct ActiveEffects(pub Vec<ActiveEffect>);

impl ActiveEffects {
    pub(crate) fn enabled(&self) -> impl Iterator<Item = &ActiveEffect> {
        self.0.iter().filter(|effect| !effect.disabled)
    }

    fn bonuses(&self) -> impl Iterator<Item = (&StatPath, i64)> {
        self.enabled().flat_map(ActiveEffect::meanings).filter_map(|meaning| match meaning {
            Meaning::Bonus(path, amount) => Some((path, *amount)),
            _ => None,
        })
    }

    /// The stats that give the effects their levels.
    pub(crate) fn stats_read(&self) -> impl Iterator<Item = &StatPath> {
        self.enabled().flat_map(ActiveEffect::meanings).filter_map(|meaning| match meaning {
            Meaning::Grant(_, Amount::Stat(path)) => Some(path),
            _ => None,
        })
    }

    /// What the effects add to one stat.
    pub(crate) fn bonus(&self, stat: &StatPath) -> i64 {
        let own = self.bonuses().filter(|(path, _)| *path == stat);
        own.fold(0, |sum, (_, amount)| sum.saturating_add(amount))
    }

    /// The stats with the effects added; a stat that the token lacks starts from `lacking`.
    pub(crate) fn applied_to(&self, own: &Stats, lacking: impl Fn(&StatPath) -> i64) -> Stats {
        let mut stats = own.clone();
        for (path, amount) in self.bonuses() {
            let value = stats.get(path).unwrap_or_else(|| lacking(path));
            stats.set(path.clone(), value.saturating_add(amount));
        }
        stats
    }
}

/// An effect as scenes and rulesets write it, with a duration in place of an end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct EffectDef {
    pub(crate) name: Ident,
    pub(crate) changes: Vec<Change>,
    pub(crate) disabled: bool,
    pub(crate) duration: Option<Turns>,
    pub(crate) light: Option<Radiance>,
    pub(crate) img: Option<String>,
}

impl EffectDef {
    pub(crate) fn starting(&self, now: Turn) -> ActiveEffect {
        ActiveEffect {
            name: self.name.clone(),
            changes: self.changes.clone(),
            disabled: self.disabled,
            ends: self.duration.map(|duration| now.plus(duration)),
            light: self.light,
            img: self.img.clone(),
            ..ActiveEffect::default()
        }
    }
}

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
        let mut warn = |text: String| warnings.push((Some(at), format!("\"{change}\" {text}")));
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
                    let hint = did_you_mean(path.as_str(), stats.iter().map(|it| it.0.as_str()));
                    warn(format!("reads 0: the token has no stat \"{path}\"{hint}"));
                }
            }
            Meaning::Targets(names) | Meaning::Sources(names) => {
                for name in names.iter().filter(|name| catalog.find(name).is_none()) {
                    let hint = did_you_mean(name.as_str(), catalog.names());
                    if !hint.is_empty() {
                        warn(format!("lists \"{name}\", which is not in the catalog{hint}"));
                    }
                }
            }
            Meaning::Inert if change.text.contains("+=") => {
                warn("does nothing: += needs a stat path and a whole number".into());
            }
            Meaning::Inert if lacks_prefix(change, catalog) => {
                warn("does nothing: the keys of sight start with \"ATCV.\"".into());
            }
            _ => {}
        }
    }
    let name = &effect.name;
    let condition = grant.as_ref().filter(|grant| grant.kind == Kind::Condition);
    if condition.is_some_and(|it| it.entry.falls_to_any_sense()) {
        warnings.push((None, format!("\"{name}\" {DEFENCELESS}")));
    }
    if grant.is_none()
        && effect.changes.is_empty()
        && effect.light.is_none()
        && !catalog.stops_a_sense(name)
        && let Some(meant) = nearest(name.as_str(), catalog.names())
    {
        warnings.push((None, format!("\"{name}\" does nothing; did you mean \"{meant}\"?")));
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
    let key = change.text.split('=').next().unwrap_or_default();
    match key.split_once('.') {
        Some((prefix, _)) => nearest(prefix, ["ATCV"]).is_some(),
        None => {
            catalog.find(&key.into()).is_some()
                || SETTING_KEYS.iter().any(|setting| matches(setting, key))
        }
    }
}
