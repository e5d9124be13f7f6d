//! Takes an entry out of the rules, unless something still uses it.

use super::{Clash, Layer};
use crate::format::prelude::*;
use crate::rules::quest::{Clause, QuestCondition};
use crate::rules::sight::Kind;

/// A list of the rules that has forms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum RuleList {
    #[default]
    Creature,
    Table,
    Behaviour,
    Sense,
    Condition,
    Activity,
    Effect,
    Item,
    Terrain,
    Weather,
    Check,
}

impl RuleList {
    pub(crate) const ALL: [Self; 11] = [
        Self::Creature,
        Self::Table,
        Self::Behaviour,
        Self::Sense,
        Self::Condition,
        Self::Activity,
        Self::Effect,
        Self::Item,
        Self::Terrain,
        Self::Weather,
        Self::Check,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Creature => "creature",
            Self::Table => "table",
            Self::Behaviour => "behaviour",
            Self::Sense => "sense",
            Self::Condition => "condition",
            Self::Activity => "activity",
            Self::Effect => "effect",
            Self::Item => "item",
            Self::Terrain => "terrain",
            Self::Weather => "weather",
            Self::Check => "check",
        }
    }
}

/// The game's rules without one entry.
pub(crate) fn without(game: &State, subject: RuleList, name: &Ident) -> Result<Ruleset, String> {
    fn remove<T: Named>(list: &mut Vec<T>, subject: RuleList, name: &Ident) -> Result<(), String> {
        names::find(list, subject.name(), name)?;
        list.retain(|entry| entry.id() != name);
        Ok(())
    }
    let mut rules = Ruleset::clone(&game.rules);
    match subject {
        RuleList::Creature => remove(&mut rules.creatures, subject, name)?,
        RuleList::Behaviour => remove(&mut rules.behaviours, subject, name)?,
        RuleList::Activity => remove(&mut rules.activities, subject, name)?,
        RuleList::Effect => remove(&mut rules.effects, subject, name)?,
        RuleList::Item => remove(&mut rules.items, subject, name)?,
        RuleList::Weather => remove(&mut rules.weather_chains, subject, name)?,
        RuleList::Check => match game.rules.travel.check_called(name.as_str()) {
            Some(check) if check.has_rows() => rules.travel.checks.retain(|it| it.id != check.id),
            Some(check) => {
                return Err(format!(
                    "every day has a place for the {} check; change it instead",
                    check.id
                ));
            }
            None => return Err(format!("there is no check \"{name}\"")),
        },
        RuleList::Terrain => {
            return Err(
                "a terrain cannot be removed, as maps may remember it; change it instead".into()
            );
        }
        RuleList::Table => {
            let id = &game.rules.travel.table(name.as_str()).map_err(|why| why.to_string())?.id;
            rules.travel.tables.retain(|table| table.id != *id);
        }
        RuleList::Sense | RuleList::Condition => {
            let kind = if subject == RuleList::Sense { Kind::Sense } else { Kind::Condition };
            rules.catalog.unregister(kind, name).map_err(|why| why.to_string())?;
        }
    }
    let in_rules = || new_faults(&game.rules, &rules, Severity::Warning).into_iter().next();
    match user_in_play(game, subject, name).or_else(|| in_rules().map(|fault| fault.entry)) {
        Some(user) => Err(format!("\"{name}\" is still used by {user}")),
        None => Ok(rules),
    }
}

/// The uses that are no fault of the rules when their entry is missing.
fn user_in_play(game: &State, subject: RuleList, name: &Ident) -> Option<String> {
    let token = |uses: &dyn Fn(&TokenState) -> bool| {
        game.tokens.iter().find(|it| uses(it)).map(|it| it.token.name.to_string())
    };
    match subject {
        RuleList::Creature => {
            let is_it = |creature: &str| names::matches(creature, name.as_str());
            let mut tables = game.rules.travel.tables.iter();
            let table = tables.find(|it| it.entries.iter().any(|entry| is_it(entry.kind())));
            table.map(|table| format!("the table \"{}\"", table.id))
        }
        RuleList::Behaviour => token(&|it| it.mind.iter().any(|mind| mind.behaviour == *name)),
        RuleList::Activity => token(&|it| {
            let duties = game.all_parties().filter_map(|party| party.duties.get(&it.token.id)).flatten().flatten();
            it.has_work(name) || duties.into_iter().any(|duty| duty.activity == *name)
        }),
        RuleList::Sense | RuleList::Condition => token(&|it| {
            let id = game.rules.catalog.find(name).map(|(_, entry)| &entry.id);
            let grants = |granted| game.rules.catalog.find(granted).map(|(_, it)| &it.id) == id;
            it.effects.0.iter().flat_map(|effect| effect.granted()).any(grants)
        }),
        RuleList::Item => token(&|it| it.inventory.count(name) > 0).or_else(|| {
            let mut sites = game.maps.0.iter().flat_map(|map| map.sites.iter());
            let site = sites.find(|site| site.loot.iter().any(|it| it.item == *name)).map(|site| site.name.to_string());
            let is_asked = |it: &Clause| matches!(&it.when, QuestCondition::Carries(own) | QuestCondition::Loses(own) if own == name);
            site.or(game.quest.goals.iter().chain(&game.quest.perils).any(is_asked).then(|| "the quest".into()))
        }),
        RuleList::Table | RuleList::Effect | RuleList::Terrain | RuleList::Weather | RuleList::Check => None,
    }
}

/// Something that is wrong with one entry of the rules.
#[derive(PartialEq)]
pub(in crate::format) struct Fault {
    /// Such as `the creature "Wolf"`.
    pub(in crate::format) entry: String,
    pub(in crate::format) cause: String,
}

/// What is at least this wrong with `after` and was not with `before`.
pub(in crate::format) fn new_faults(
    before: &Ruleset,
    after: &Ruleset,
    least: Severity,
) -> Vec<Fault> {
    let mut found = faults(after, least);
    if !found.is_empty() {
        let known = faults(before, least);
        found.retain(|fault| !known.contains(fault));
    }
    found
}

/// Checks all of the rules, as if one file stated them.
fn faults(rules: &Ruleset, least: Severity) -> Vec<Fault> {
    let (mut blank, mut findings) = (Ruleset::default(), Findings::default());
    let whole = Layer::between(&blank, rules);
    whole.lay_over(&mut blank, Clash::Replace, &mut findings);
    let fault = |Finding { spot, message, .. }| {
        let field = spot.0.first().map_or("", String::as_str);
        let at = spot.0.iter().find_map(|step| step.parse().ok());
        let entry = at.and_then(|at| whole.describe(field, at));
        Fault { entry: entry.unwrap_or_else(|| format!("the rules for {field}")), cause: message }
    };
    findings.0.into_iter().filter(|finding| finding.severity <= least).map(fault).collect()
}

impl TokenState {
    /// Whether it is doing this work, or has set it aside.
    pub(in crate::format) fn has_work(&self, id: &Ident) -> bool {
        self.activity.iter().chain(self.backlog.iter()).any(|work| work.id == *id)
    }
}
