//! The entries of its ruleset that a scene does without.

use crate::format::prelude::*;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Without {
    /// Senses and conditions. The scene may then define its own of those names.
    catalog: Vec<Ident>,
    effects: Vec<Ident>,
    activities: Vec<Ident>,
    behaviours: Vec<Ident>,
    creatures: Vec<Ident>,
    tables: Vec<Ident>,
    checks: Vec<Ident>,
    items: Vec<Ident>,
    weather_chains: Vec<Ident>,
}

impl Without {
    /// What `base` has that `rules` has not.
    pub(super) fn between(base: &Ruleset, rules: &Ruleset) -> Self {
        // A scene cannot replace a sense, so one that has changed is taken out first.
        let stale = base.catalog.iter().filter(|old| rules.catalog.iter().all(|new| new != *old));
        let dropped = base.travel.tables.iter().filter(|it| rules.travel.table(&it.id).is_err());
        Self {
            catalog: stale.map(|(_, entry)| entry.id.clone()).collect(),
            effects: lacking(&base.effects, &rules.effects),
            activities: lacking(&base.activities, &rules.activities),
            behaviours: lacking(&base.behaviours, &rules.behaviours),
            creatures: lacking(&base.creatures, &rules.creatures),
            items: lacking(&base.items, &rules.items),
            weather_chains: lacking(&base.weather_chains, &rules.weather_chains),
            checks: base
                .travel
                .checks
                .iter()
                .filter(|it| rules.travel.check_called(&it.id).is_none())
                .map(|it| it.id.as_str().into())
                .collect(),
            tables: dropped.map(|table| table.id.as_str().into()).collect(),
        }
    }

    /// A name that the ruleset lacks is no fault: the scene does without it all the same.
    pub(super) fn take_from(&self, rules: &mut Ruleset) {
        for name in &self.catalog {
            if let Some((kind, _)) = rules.catalog.find(name) {
                rules.catalog.unregister(kind, name).ok();
            }
        }
        drop_named(&mut rules.effects, &self.effects);
        drop_named(&mut rules.activities, &self.activities);
        drop_named(&mut rules.behaviours, &self.behaviours);
        drop_named(&mut rules.creatures, &self.creatures);
        drop_named(&mut rules.items, &self.items);
        drop_named(&mut rules.weather_chains, &self.weather_chains);
        rules.travel.checks.retain(|check| !self.checks.contains(&check.id.as_str().into()));
        rules.travel.tables.retain(|table| !self.tables.contains(&table.id.as_str().into()));
    }

    /// Finds what the finished rules cannot do without.
    pub(super) fn check(&self, rules: &Ruleset, findings: &mut Findings) {
        let mut needed = |field, name: &Ident, why: &str| {
            let fault = format!("\"{name}\" is needed: {why}");
            findings.error(FieldPath::top("without").at(field), fault);
        };
        if !self.catalog.is_empty() && rules.catalog.find(&rules.sight.innate).is_none() {
            needed("catalog", &rules.sight.innate, "every token has it");
        }
        for land in &rules.travel.terrain {
            let table = land.table.as_str().into();
            if rules.travel.table(&land.table).is_err() && self.tables.contains(&table) {
                let why = format!("it is the table of the terrain \"{}\"", land.id);
                needed("tables", &table, &why);
            }
        }
    }
}

fn drop_named<T: Named>(entries: &mut Vec<T>, names: &[Ident]) {
    entries.retain(|entry| !names.contains(entry.id()));
}

fn lacking<T: Named>(base: &[T], own: &[T]) -> Vec<Ident> {
    base.iter().map(T::id).filter(|id| names::position(own, id).is_none()).cloned().collect()
}
