//! Works out a token's senses and conditions from its effects, its stats and the zones it is in.

use super::{
    Catalog, CatalogEntry, Condition, Conditions, Kind, Level, Origin, PassiveStealth, Sense,
    Senses,
};
use crate::rules::effect::{Amount, Meaning};
use crate::rules::map::{Zone, ZoneSet};
use crate::rules::prelude::*;

/// Everything that a token's senses and conditions follow from.
pub(crate) struct Bearer<'a> {
    pub(crate) rules: &'a Ruleset,
    pub(crate) effects: &'a ActiveEffects,
    pub(crate) stats: &'a Stats,
    pub(crate) zones: ZoneSet,
    pub(crate) passive_stealth_is_on: bool,
}

/// An entry that the token has, at a level.
struct Held {
    kind: Kind,
    entry: CatalogEntry,
    level: Level,
    origin: Origin,
}

impl Held {
    fn of((kind, entry): (Kind, &CatalogEntry), level: Level, origin: Origin) -> Self {
        Self { kind, entry: entry.clone(), level, origin }
    }
}

impl Bearer<'_> {
    pub(crate) fn derive(&self) -> (Senses, Conditions) {
        let rules = self.rules;
        let stats = rules.live_stats(self.stats, self.effects);
        let passive = |path| stats.get(path).unwrap_or(rules.sight.passive_default);
        let all = self.by_effects(&stats).chain(self.by_stats(&stats)).chain(self.by_zones());
        let (blinding, held): (Vec<Held>, _) =
            all.filter(|held| !held.entry.inert).partition(|held| held.entry.blinded);
        let (senses, conditions): (Vec<Held>, _) =
            held.into_iter().partition(|held| held.kind == Kind::Sense);

        let is_stopped = |entry: &CatalogEntry| {
            let names = |name: &Ident| entry.stopped_by.contains(name);
            let mut effects = self.effects.enabled().filter(|_| !entry.stopped_by.is_empty());
            effects.any(|effect| names(&effect.name) || effect.granted().any(names))
        };
        let innate =
            rules.catalog.find(&rules.sight.innate).filter(|(_, entry)| !is_stopped(entry));
        let innate = innate.map(|(_, entry)| sense(rules, entry, None, Origin::Innate));
        // `ATCV.deafened` is in no catalog, and would otherwise be taken for a new sense.
        let works =
            |held: &Held| !is_stopped(&held.entry) && !rules.catalog.stops_a_sense(&held.entry.id);
        let granted = senses.into_iter().filter(works);
        let granted = granted.map(|held| sense(rules, &held.entry, Some(held.level), held.origin));
        let senses = Senses {
            all: innate.into_iter().chain(granted).collect(),
            blinded_by: blinding.into_iter().next().map(|held| match held.origin {
                Origin::Effect(name) => name,
                _ => held.entry.label().clone(),
            }),
            passive_perception: passive(&rules.sight.passive_perception),
            is_down: self.stats.is_down(),
        };
        let stealth = Level::Rank(passive(&rules.sight.passive_stealth));
        (senses, self.collect_conditions(conditions, stealth))
    }

    fn by_effects(&self, stats: &Stats) -> impl Iterator<Item = Held> {
        self.effects.enabled().filter_map(|effect| {
            let Grant { kind, mut entry, amount } = Grant::of(effect, &self.rules.catalog)?;
            let number = match amount {
                Amount::Number(number) => number,
                Amount::Stat(path) => stats.get(&path)?,
            };
            let level = match number {
                0 => return None,
                ..0 => Level::Unbeatable,
                rank => Level::Rank(rank),
            };
            entry.img = effect.img.clone().or(entry.img);
            Some(Held { kind, entry, level, origin: Origin::Effect(effect.name.clone()) })
        })
    }

    fn by_stats(&self, stats: &Stats) -> impl Iterator<Item = Held> {
        let above_zero = |path: &Option<StatPath>| {
            let path = path.as_ref()?;
            let value = stats.get(path).filter(|value| *value > 0)?;
            Some((value, Origin::Stat(path.clone())))
        };
        self.rules.catalog.iter().flat_map(move |(kind, entry)| {
            let ranked = above_zero(&entry.path)
                .map(|(rank, origin)| Held::of((kind, entry), Level::Rank(rank), origin));
            let range = above_zero(&entry.range_path).filter(|_| kind == Kind::Sense);
            let ranged = range.map(|(feet, origin)| {
                let entry = CatalogEntry { distance: Feet(feet), ..entry.clone() };
                Held { kind, entry, level: Level::Unbeatable, origin }
            });
            ranked.into_iter().chain(ranged)
        })
    }

    fn by_zones(&self) -> impl Iterator<Item = Held> {
        self.zones.of(&self.rules.zones).filter_map(|zone| lent_by(self.rules, zone))
    }

    /// Step 6 of the ladder, which depends on the target alone.
    fn collect_conditions(&self, held: Vec<Held>, stealth: Level) -> Conditions {
        let catalog = &self.rules.catalog;
        let voided: Vec<_> =
            held.iter().flat_map(|held| catalog.ids_of(&held.entry.voids)).collect();
        let passive_stealth_is_on = self.passive_stealth_is_on;
        let (mut all, mut void) = (Vec::new(), Vec::new());
        for held in held {
            let has_floor = held.entry.passive_stealth == Some(PassiveStealth::Floor);
            let mut condition = condition(self.rules, held);
            if passive_stealth_is_on && has_floor && condition.level < stealth {
                condition.raised_from = Some(std::mem::replace(&mut condition.level, stealth));
            }
            if voided.contains(&condition.id) { &mut void } else { &mut all }.push(condition);
        }
        if passive_stealth_is_on && all.is_empty() {
            let fallback =
                catalog.iter().find(|(_, it)| it.passive_stealth == Some(PassiveStealth::Fallback));
            let fallback = fallback.map(|it| Held::of(it, stealth, Origin::PassiveStealth));
            all.extend(fallback.map(|held| condition(self.rules, held)));
        }
        Conditions { all, void, passive_stealth_is_on }
    }
}

fn lent_by(rules: &Ruleset, zone: &Zone) -> Option<Held> {
    let lent = rules.catalog.find(zone.lends.as_ref()?)?;
    Some(Held::of(lent, Level::Rank(1), Origin::Zone(zone.id.clone())))
}

fn sense(rules: &Ruleset, entry: &CatalogEntry, level: Option<Level>, origin: Origin) -> Sense {
    let innate = rules.catalog.find(&rules.sight.innate).map(|(_, innate)| innate);
    let light = |field: fn(&CatalogEntry) -> Option<Light>| {
        let unblinded = entry.overrides_blindness.then_some(Light::MagicalDark);
        field(entry).or(unblinded).or(innate.and_then(field)).unwrap_or_default()
    };
    let mut sense = Sense {
        id: entry.id.clone(),
        name: entry.label().clone(),
        level,
        range: entry.distance.as_limit(),
        origin,
        img: entry.img.clone(),
        targets: rules.catalog.ids_of(&entry.targets),
        index: entry.index,
        same_elevation: entry.elevation,
        overrides_blindness: entry.overrides_blindness,
        works_in: light(|entry| entry.works_in),
        clear_in: light(|entry| entry.clear_in),
        through_walls: entry.through_walls,
        imprecise: entry.imprecise,
        vague: entry.vague,
        target_image: entry.target_image.clone(),
        cut_by: ZoneSet::NONE,
    };
    let pierces =
        |zone: &Zone| lent_by(rules, zone).is_some_and(|lent| sense.beats(&condition(rules, lent)));
    sense.cut_by = ZoneSet::select(&rules.zones, |zone| zone.cuts_line && !pierces(zone));
    sense
}

fn condition(rules: &Ruleset, Held { entry, level, origin, .. }: Held) -> Condition {
    Condition {
        name: entry.label().clone(),
        id: entry.id,
        level,
        origin,
        img: entry.img,
        sources: rules.catalog.ids_of(&entry.sources),
        index: entry.index,
        within: entry.distance.as_limit(),
        same_elevation: entry.elevation,
        passive_perception: entry.passive_perception,
        source_image: entry.source_image,
        raised_from: None,
    }
}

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
