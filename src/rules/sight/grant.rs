//! What one effect grants: a catalog entry with the effect's keys laid over its defaults.

use super::{Catalog, CatalogEntry, Kind};
use crate::rules::effect::{ActiveEffect, Amount, Meaning};

#[derive(Clone, Debug)]
pub(crate) struct Grant {
    pub(crate) kind: Kind,
    pub(crate) entry: CatalogEntry,
    pub(crate) amount: Amount,
}

impl Grant {
    pub(crate) fn of(effect: &ActiveEffect, catalog: &Catalog) -> Option<Self> {
        let named = effect.meanings().find_map(|meaning| match meaning {
            Meaning::Grant(id, amount) => Some((id, amount.clone())),
            _ => None,
        });
        let has_id = named.is_some();
        let (id, amount) = named.unwrap_or((&effect.name, Amount::Number(1)));
        let known = catalog.find(id).map(|(kind, entry)| (kind, entry.clone()));
        let is_known = known.is_some();
        let (kind, entry) =
            known.unwrap_or_else(|| (Kind::Sense, CatalogEntry::new(id.as_str(), "")));
        let mut grant = Self { kind, entry, amount };
        effect.meanings().for_each(|meaning| grant.apply(meaning));
        (has_id || is_known || grant.entry.blinded).then_some(grant)
    }

    pub(crate) fn apply(&mut self, meaning: &Meaning) {
        let entry = &mut self.entry;
        let picture = |name: &String| Some(name.clone()).filter(|name| !name.is_empty());
        match meaning {
            Meaning::Kind(kind) => self.kind = *kind,
            Meaning::Targets(names) => entry.targets.clone_from(names),
            Meaning::Sources(names) => entry.sources.clone_from(names),
            Meaning::Distance(feet) => entry.distance = *feet,
            Meaning::Elevation(on) => entry.elevation = *on,
            Meaning::Blinded(on) => entry.blinded = *on,
            Meaning::OverridesBlindness(on) => entry.overrides_blindness = *on,
            Meaning::TargetImage(name) => entry.target_image = picture(name),
            Meaning::SourceImage(name) => entry.source_image = picture(name),
            Meaning::Grant(..) | Meaning::Bonus(..) | Meaning::Inert => {}
        }
    }
}
