//! What there is to find in a wilderness: ruins, lairs and their bands, travellers, rumours and landmarks.

use super::TABLES;
use super::settlement::Settlers;
use crate::rules::journey::Stance;
use crate::rules::map::band::Band;
use crate::rules::map::settlement::Rumour;
use crate::rules::map::stocking::{Folk, Ruin, fresh_sign, improvise, pick, pick_fresh};
use crate::rules::map::{Found, Site};
use crate::rules::names::sentence;
use crate::rules::prelude::*;

impl Settlers<'_> {
    /// The same number of a kind for the same area, up to a point.
    fn quota(land: &[Hex], hexes_for_one: usize) -> usize {
        (land.len() / hexes_for_one).min(TABLES.most_of_a_kind)
    }

    /// A hex where no road goes.
    fn claim_wild(&mut self, land: &[Hex]) -> Option<Hex> {
        self.claim(land, |settlers, hex| i64::from(settlers.map.tiles.get(hex).road.is_empty()))
    }

    pub(super) fn scatter_ruins(&mut self, land: &[Hex]) {
        for _ in 0..Self::quota(land, TABLES.hexes_per_ruin) {
            let uses = |ruin: &Ruin| count_of(self.map, &ruin.kind);
            let ruin = pick_fresh(self.rules.stocking.ruins(), uses, self.dice);
            let Some((ruin, hex)) = ruin.zip(self.claim_wild(land)) else { continue };
            let (sign, note) = fresh_sign(self.map, self.rules, self.dice);
            let text = format!("{} {sign}", pick(&ruin.looks, self.dice).map_or("", |it| it))
                .trim()
                .into();
            let site = Site::new(self.name(&format!(" {}", ruin.kind)).into(), hex);
            let icon = ruin.icon.clone().unwrap_or(site.icon);
            self.map.sites.push(Site { icon, seen_from: ruin.seen_from, text, note, ..site });
        }
    }

    fn band_of(&mut self, folk: &Folk, name: String, hex: Hex) -> Band {
        let Folk { creature, range, by_night, fire, on_sight, seen, .. } = folk.clone();
        let number = folk.number.roll(self.dice).clamp(1, Band::MAX_NUMBER.into()) as u32;
        let at = self.map.grid.cell(hex);
        Band {
            name: name.into(),
            at,
            creature,
            number,
            range,
            by_night,
            fire,
            on_sight,
            seen,
            rests: 2,
            ..Band::default()
        }
    }

    pub(super) fn dig_lairs(&mut self, land: &[Hex]) {
        for _ in 0..Self::quota(land, TABLES.hexes_per_lair) {
            let uses = |lair: &Folk| count_of(self.map, &lair.kind);
            let lair = pick_fresh(self.rules.stocking.lairs(), uses, self.dice);
            let Some((lair, hex)) = lair.zip(self.claim_wild(land)) else { continue };
            let name = self.name(&format!(" {}", lair.kind));
            let band = self.band_of(lair, format!("{name} band"), hex);
            let note = format!(
                "The {} band is at home here. It is {} strong, and ranges {} hexes.",
                band.creature.as_str().to_lowercase(),
                band.number,
                band.range
            );
            let site = Site::new(name.into(), hex);
            let icon = lair.icon.clone().unwrap_or(site.icon);
            self.map.sites.push(Site {
                icon,
                text: lair.text.clone(),
                note,
                found: Some(Found::Hidden),
                seen_from: None,
                ..site
            });
            self.map.bands.push(band);
        }
    }

    /// From each town to the nearest of those before it, as its road goes.
    pub(super) fn send_travellers(&mut self) {
        let towns = Vec::from_iter(
            self.map
                .sites
                .iter()
                .filter(|site| site.settlement.is_some())
                .map(|it| (it.name.clone(), it.hex)),
        );
        let mut kinds = self.rules.stocking.travellers().iter().cycle();
        for (at, (town, hex)) in towns
            .iter()
            .enumerate()
            .filter(|(_, (_, hex))| !self.map.tiles.get(*hex).road.is_empty())
            .collect::<Vec<_>>()
        {
            let nearest = towns[..at]
                .iter()
                .map(|(_, other)| *other)
                .min_by_key(|other| other.distance_to(*hex));
            let Some((other, folk)) = nearest.zip(kinds.next()) else { continue };
            let band = self.band_of(folk, sentence(&format!("{town} {}", folk.kind)), *hex);
            let route = self.map.grid.cells(&[other, *hex]);
            self.map.bands.push(Band {
                route,
                stance: Some(Stance::Neutral),
                speaks: true,
                ..band
            });
        }
    }

    /// One for each ruin and lair, and a few of ruins that never were. Each goes round in the nearest town.
    pub(super) fn spread_rumours(&mut self, land: &[Hex]) {
        let (towns, others): (Vec<Site>, Vec<Site>) =
            self.map.sites.iter().cloned().partition(|site| site.settlement.is_some());
        let mut places = Vec::from_iter(
            others.iter().map(|it| (it.name.clone(), it.hex, Some(it.name.clone()))),
        );
        for _ in 0..others.len().div_ceil(TABLES.places_per_lie) {
            let lie = pick(self.rules.stocking.ruins(), self.dice).zip(self.claim(land, |_, _| 0));
            places.extend(
                lie.map(|(ruin, hex)| (self.name(&format!(" {}", ruin.kind)).into(), hex, None)),
            );
        }
        let sayings = self.rules.stocking.sayings();
        let first = pick(sayings, self.dice)
            .and_then(|it| sayings.iter().position(|own| own == it))
            .unwrap_or(0);
        for ((name, hex, about), saying) in
            places.into_iter().take(Limit::RUMOURS.max).zip(sayings.iter().cycle().skip(first))
        {
            let near = Vec::from_iter(hex.ring(2).filter(|it| self.is_open(*it)));
            let is_misplaced = pick(&TABLES.misplaced, self.dice) == Some(&true);
            let hex = pick(&near, self.dice).filter(|_| is_misplaced).copied().unwrap_or(hex);
            let heard_in = towns
                .iter()
                .min_by_key(|town| town.hex.distance_to(hex))
                .map(|town| town.name.clone());
            let (text, mark) = (saying.replace("{}", name.as_str()), Some(self.map.grid.cell(hex)));
            self.map.rumours.push(Rumour {
                name,
                text,
                mark,
                about,
                heard_in,
                note: String::new(),
            });
        }
    }

    /// They are small, so they need only a hex between them and whatever else is lettered.
    pub(super) fn raise_landmarks(&mut self, land: &[Hex]) {
        let lettered = self
            .map
            .sites
            .iter()
            .map(|site| site.hex)
            .chain(self.map.labels.iter().map(|label| label.hex));
        let mut taken: HexSet = lettered.flat_map(|hex| hex.range(1)).collect();
        for _ in 0..Self::quota(land, TABLES.hexes_per_landmark) {
            let Some(hex) = (0..8)
                .filter_map(|_| pick(land, self.dice).copied())
                .find(|hex| !taken.contains(*hex))
            else {
                continue;
            };
            hex.range(1).for_each(|hex| taken.insert(hex));
            let site = improvise(self.map, self.rules, hex, self.dice);
            self.map.sites.push(site);
        }
    }
}

/// How many of a map's sites are named for a kind of place.
fn count_of(map: &HexMap, kind: &str) -> usize {
    map.sites
        .iter()
        .filter(|site| site.name.as_str().split(' ').skip(1).any(|word| word == kind))
        .count()
}
