//! How a party fares on a simulated trip: its food and water, its foraging and its exhaustion.

use super::{JourneyRules, Switches};
use crate::rules::dice::{DiceExpr, Die, Seeded, Throw};
use crate::rules::montage::procedure::Outcome;
use crate::rules::montage::{Land, Navigator, Weather};
use crate::rules::names::Ident;

/// The standing members as they set out, and what they have between them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Company {
    /// The navigator first, and then those who would stand in, in order.
    pub(crate) travellers: Vec<Traveller>,
    pub(crate) switches: Switches,
    pub(crate) food: i64,
    pub(crate) water: i64,
    /// Someone makes a camp each night, or they have another shelter.
    pub(crate) is_sheltered: bool,
    /// As in its [`Burden`](super::load::Burden).
    pub(crate) shunned: Vec<(Ident, Ident)>,
    pub(crate) fodder: i64,
    pub(crate) days_marched: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Traveller {
    pub(crate) exhaustion: usize,
    /// At each level of exhaustion from 0. The level after the last is death.
    pub(crate) fitness: Vec<Fitness>,
    /// Its duties leave it a night's sleep.
    pub(crate) sleeps: bool,
    /// The dice of each time that it forages in a night.
    pub(crate) hauls: Vec<DiceExpr>,
}

/// How well one member does at one level of exhaustion.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fitness {
    /// Its `disadvantage` holds for foraging too.
    pub(crate) navigator: Navigator,
    /// In hundredths.
    pub(crate) speed_percent: u32,
    pub(crate) save: i64,
    pub(crate) has_save_disadvantage: bool,
    /// One for each of the hauls.
    pub(crate) foraging: Vec<i64>,
}

/// A company part of the way through a trip.
pub(super) struct Provisions<'a> {
    company: &'a Company,
    exhaustion: Vec<usize>,
    food: i64,
    water: i64,
    /// The meals that have been due, less the food that has been found.
    deficit: i64,
    /// The rations that it would have had to set out with, for nobody to go hungry so far.
    pub(super) rations_needed: i64,
}

fn d20(disadvantage: bool, bonus: i64, dice: &mut Seeded) -> i64 {
    bonus.saturating_add(Throw::new(Die::D20, false, disadvantage, dice).kept.into())
}

impl<'a> Provisions<'a> {
    pub(super) fn of(company: &'a Company) -> Self {
        let exhaustion = company.travellers.iter().map(|it| it.exhaustion).collect();
        let Company { food, water, .. } = *company;
        Self { company, exhaustion, food, water, deficit: 0, rations_needed: 0 }
    }

    fn living(&self) -> impl Iterator<Item = (&'a Traveller, &'a Fitness)> {
        let all = self.company.travellers.iter().zip(&self.exhaustion);
        all.filter_map(|(traveller, level)| Some((traveller, traveller.fitness.get(*level)?)))
    }

    /// None once all are dead.
    pub(super) fn navigator(&self) -> Option<Navigator> {
        self.living().next().map(|(_, fitness)| fitness.navigator)
    }

    /// That of the slowest.
    pub(super) fn speed_percent(&self) -> u32 {
        self.living().map(|(_, fitness)| fitness.speed_percent).min().unwrap_or(0)
    }

    /// Tires everyone by a watch of walking in this weather.
    pub(super) fn walk_in(&mut self, weather: &Weather, dice: &mut Seeded) {
        let is_mild = weather.exhaustion == 0 && weather.save_dc.is_none();
        if !self.company.switches.exhaustion || is_mild {
            return;
        }
        for (traveller, level) in self.company.travellers.iter().zip(&mut self.exhaustion) {
            let Some(it) = traveller.fitness.get(*level) else { continue };
            let fails = |dc: i32| d20(it.has_save_disadvantage, it.save, dice) < dc.into();
            let has_failed = weather.save_dc.is_some_and(fails);
            *level += usize::from(weather.exhaustion) + usize::from(has_failed);
        }
    }

    pub(super) fn catch_rain(&mut self, weather: &Weather, rules: &JourneyRules) {
        if weather.water > 0 {
            let mouths = self.living().count() as i64;
            let caught = (self.water + mouths * i64::from(weather.water))
                .min(mouths * i64::from(rules.waterskin));
            self.water = self.water.max(caught);
        }
    }

    /// Takes what a row of a check does to the stores and to the travellers.
    pub(super) fn undergo(&mut self, outcome: &Outcome, rules: &JourneyRules, dice: &mut Seeded) {
        let (item, change) = match outcome {
            Outcome::Fatigue(levels) if self.company.switches.exhaustion => {
                return self.exhaustion.iter_mut().for_each(|level| *level += usize::from(*levels));
            }
            Outcome::Gain(item, amount) => (item, amount.roll(dice)),
            Outcome::Lose(item, amount) => (item, -amount.roll(dice)),
            _ => return,
        };
        if *item == rules.food {
            (self.food, self.deficit) = ((self.food + change).max(0), self.deficit - change);
        } else if *item == rules.water {
            self.water = (self.water + change).max(0);
        }
    }

    /// The night's foraging in a land, in as many rations and gallons as were found.
    fn forage(&self, land: &Land, dice: &mut Seeded) -> [i64; 2] {
        let mut found = [0; 2];
        for (traveller, fitness) in self.living() {
            for (haul, bonus) in traveller.hauls.iter().zip(&fitness.foraging) {
                if d20(fitness.navigator.disadvantage, *bonus, dice) >= land.foraging_dc.into() {
                    found = found.map(|so_far: i64| {
                        so_far + haul.roll(dice).saturating_add(*bonus).clamp(1, u32::MAX.into())
                    });
                }
            }
        }
        found
    }

    /// Plays a night, and the meal at its end.
    pub(super) fn camp(&mut self, night: Night, rules: &JourneyRules, dice: &mut Seeded) {
        let [food, water] = night.land.map_or([0; 2], |land| self.forage(land, dice));
        let (mouths, switches) = (self.living().count() as i64, self.company.switches);
        (self.food, self.water) = (self.food + food, self.water + water);
        if night.has_river {
            self.water = self.water.max(mouths * i64::from(rules.waterskin));
        }
        let fodder = if switches.supplies { self.company.fodder } else { 0 };
        self.deficit += mouths + fodder - food;
        self.rations_needed = self.rations_needed.max(self.deficit);
        let is_restful = !night.is_foul || self.company.is_sheltered;
        let all = self.company.travellers.iter().zip(&mut self.exhaustion);
        for (traveller, level) in all.filter(|(it, level)| **level < it.fitness.len()) {
            let is_fed = !switches.supplies || self.food > 0 && self.water > 0;
            (self.food, self.water) = ((self.food - 1).max(0), (self.water - 1).max(0));
            if !is_fed {
                *level += usize::from(switches.exhaustion);
            } else if traveller.sleeps && is_restful {
                *level = level.saturating_sub(1);
            }
        }
        self.food = (self.food - fodder).max(0);
    }
}

/// Where and in what weather the party camps.
pub(super) struct Night<'a> {
    pub(super) land: Option<&'a Land>,
    pub(super) has_river: bool,
    /// Only the sheltered sleep through it.
    pub(super) is_foul: bool,
}
