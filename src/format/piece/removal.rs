//! Takes an entry out of the rules, unless something still uses it.

use crate::{
    format::{
        Severity,
        ruleset::{Clash, Layer},
    },
    rules::{
        Ruleset,
        findings::{Finding, Findings},
        montage::TravelRules,
        names::{self, Ident, Named},
        sight::Kind,
    },
    sim::snapshot::{State, TokenState},
};

/// A list of the rules that an entry can leave. Hexes know terrain and zones by their places in
/// theirs, so those stay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    #[default]
    Creature,
    Table,
    Behaviour,
    Sense,
    Condition,
    Activity,
    Effect,
}

impl Subject {
    pub(crate) const ALL: [Self; 7] = [
        Self::Creature,
        Self::Table,
        Self::Behaviour,
        Self::Sense,
        Self::Condition,
        Self::Activity,
        Self::Effect,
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
        }
    }
}

/// The game's rules without one entry.
pub(crate) fn without(game: &State, subject: Subject, name: &Ident) -> Result<Ruleset, String> {
    fn remove<T: Named>(list: &mut Vec<T>, subject: Subject, name: &Ident) -> Result<(), String> {
        names::find(list, subject.name(), name)?;
        list.retain(|entry| entry.id() != name);
        Ok(())
    }
    let mut rules = Ruleset::clone(&game.rules);
    match subject {
        Subject::Creature => remove(&mut rules.creatures, subject, name)?,
        Subject::Behaviour => remove(&mut rules.behaviours, subject, name)?,
        Subject::Activity => remove(&mut rules.activities, subject, name)?,
        Subject::Effect => remove(&mut rules.effects, subject, name)?,
        Subject::Table => {
            let id = &game.rules.travel.table(name.as_str()).map_err(|why| why.to_string())?.id;
            rules.travel.tables.retain(|table| table.id != *id);
        }
        Subject::Sense | Subject::Condition => {
            let kind = if subject == Subject::Sense { Kind::Sense } else { Kind::Condition };
            rules.catalog.unregister(kind, name).map_err(|why| why.to_string())?;
        }
    }
    let in_rules = || new_faults(&game.rules, &rules, Severity::Warning).into_iter().next();
    match user_in_play(game, subject, name).or_else(|| in_rules().map(|(user, _)| user)) {
        Some(user) => Err(format!("\"{name}\" is still used by {user}")),
        None => Ok(rules),
    }
}

/// The uses that are no fault of the rules when their entry is missing.
fn user_in_play(game: &State, subject: Subject, name: &Ident) -> Option<String> {
    let token = |uses: &dyn Fn(&TokenState) -> bool| {
        game.tokens.iter().find(|it| uses(it)).map(|it| it.token.name.to_string())
    };
    match subject {
        Subject::Creature => {
            let is_it = |creature: &str| names::matches(creature, name.as_str());
            let mut tables = game.rules.travel.tables.iter();
            let table = tables.find(|it| it.entries.iter().any(|entry| is_it(&entry.creature)));
            table.map(|table| format!("the table \"{}\"", table.id))
        }
        Subject::Behaviour => token(&|it| it.mind.iter().any(|mind| mind.behaviour == *name)),
        Subject::Activity => token(&|it| {
            let duties = game.party.duties.get(&it.token.id).into_iter().flatten().flatten();
            it.has_work(name) || duties.into_iter().any(|duty| duty.activity == *name)
        }),
        Subject::Sense | Subject::Condition => token(&|it| {
            let id = game.rules.catalog.find(name).map(|(_, entry)| &entry.id);
            let grants = |granted| game.rules.catalog.find(granted).map(|(_, it)| &it.id) == id;
            it.effects.0.iter().flat_map(|effect| effect.granted()).any(grants)
        }),
        Subject::Table | Subject::Effect => None,
    }
}

/// What is at least this wrong with `after` and was not with `before`: the entry, and its fault.
pub(super) fn new_faults(
    before: &Ruleset,
    after: &Ruleset,
    least: Severity,
) -> Vec<(String, String)> {
    let mut found = faults(after, least);
    if !found.is_empty() {
        let known = faults(before, least);
        found.retain(|fault| !known.contains(fault));
    }
    found
}

fn faults(rules: &Ruleset, least: Severity) -> Vec<(String, String)> {
    let mut findings = Findings::default();
    whole(rules).lay_over(&mut Ruleset::default(), Clash::Replace, &mut findings);
    let serious = findings.0.into_iter().filter(|finding| finding.severity <= least);
    serious.map(|finding| (holder(&finding, rules), finding.message)).collect()
}

/// All of the rules as one file would state them.
fn whole(rules: &Ruleset) -> Layer {
    let catalog = |kind| {
        let entries = rules.catalog.iter().filter(|(own, _)| *own == kind);
        entries.map(|(_, entry)| entry.clone()).collect()
    };
    let Ruleset { terrain, zones, effects, items, recipes, activities, .. } = rules.clone();
    Layer {
        sight: Some(rules.sight.clone()),
        daylight: Some(rules.daylight),
        senses: catalog(Kind::Sense),
        conditions: catalog(Kind::Condition),
        terrain,
        zones,
        effects,
        items,
        recipes,
        activities,
        travel: Some(rules.travel.clone()).filter(|it| *it != TravelRules::default()),
        journey: Some(rules.journey.clone()).filter(|it| !it.is_absent()),
        conflict: Some(rules.conflict.clone()).filter(|it| !it.is_absent()),
        behaviours: rules.behaviours.clone(),
        creatures: rules.creatures.clone(),
        scenery: rules.scenery.clone(),
        ..Layer::default()
    }
}

/// The entry that a finding is in, in words.
fn holder(finding: &Finding, rules: &Ruleset) -> String {
    fn id<T: Named>(list: &[T], at: usize) -> Option<&str> {
        list.get(at).map(|entry| entry.id().as_str())
    }
    let field = finding.spot.0.first().map_or("", String::as_str);
    let at = finding.spot.0.iter().find_map(|step| step.parse().ok()).unwrap_or(usize::MAX);
    let in_catalog = |kind| {
        let mut entries = rules.catalog.iter().filter(|(own, _)| *own == kind);
        entries.nth(at).map(|(_, entry)| entry.label().as_str())
    };
    let (what, name) = match field {
        "senses" => ("sense", in_catalog(Kind::Sense)),
        "conditions" => ("condition", in_catalog(Kind::Condition)),
        "terrain" => ("terrain", id(&rules.terrain, at)),
        "zones" => ("zone", id(&rules.zones, at)),
        "effects" => ("effect", id(&rules.effects, at)),
        "items" => ("item", id(&rules.items, at)),
        "activities" => ("activity", id(&rules.activities, at)),
        "creatures" => ("creature", id(&rules.creatures, at)),
        "scenery" => ("scenery", id(&rules.scenery, at)),
        "travel" => ("terrain", rules.travel.terrain.get(at).map(|land| land.id.as_str())),
        _ => ("", None),
    };
    name.map_or_else(|| format!("the rules for {field}"), |name| format!("the {what} \"{name}\""))
}
