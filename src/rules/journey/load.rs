//! What a party carries, what carries it, and how fast that leaves each of its members.

use std::cmp::Reverse;
use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::rules::inventory::{Inventory, Item};
use crate::rules::is_default;
use crate::rules::montage::Speed;
use crate::rules::prelude::*;

/// A weight. It is written in pounds, and kept in hundredths so that sums are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub(crate) struct Pounds(u64);

impl TryFrom<f64> for Pounds {
    type Error = String;

    fn try_from(pounds: f64) -> Result<Self, String> {
        let is_sound = (0.0..=1e6).contains(&pounds);
        let weight = is_sound.then(|| Self((pounds * 100.0).round() as u64));
        weight.ok_or_else(|| format!("a weight is from 0 to 1000000 pounds, not {pounds}"))
    }
}

impl From<Pounds> for f64 {
    fn from(weight: Pounds) -> Self {
        weight.0 as f64 / 100.0
    }
}

impl fmt::Display for Pounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} lb", self.0.div_ceil(100))
    }
}

/// What an item does that goes along by itself, and is not carried.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Carrier {
    pub(crate) kind: CarrierKind,
    /// Goods, besides its riders.
    pub(crate) carries: Pounds,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) riders: u16,
    /// Its speed a round, on land.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) feet: u32,
    /// Rations a day.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) eats: u16,
    /// The terrain that it enters only by road.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) shuns: Vec<Ident>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum CarrierKind {
    #[default]
    Beast,
    /// It takes a beast to draw it, which then carries nothing of its own.
    Cart,
    Boat,
}

/// One member, as far as load goes.
#[derive(Clone, Copy)]
pub(crate) struct Bearer<'a> {
    pub(crate) feet: u32,
    pub(crate) inventory: &'a Inventory,
    /// It takes on what it can of the others' load.
    pub(crate) is_hireling: bool,
}

/// How a party goes.
#[derive(Clone, Copy)]
pub(crate) struct Going {
    pub(crate) is_afloat: bool,
    pub(crate) counts_load: bool,
    /// Otherwise they carry and draw nothing.
    pub(crate) are_beasts_fed: bool,
}

/// How fast one member gets on, in feet a round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gait {
    pub(crate) unladen: u32,
    pub(crate) feet: u32,
    pub(crate) rides: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Burden {
    /// One for each bearer.
    pub(crate) gaits: Vec<Gait>,
    pub(crate) load: Pounds,
    /// How much the carriers take, and the hirelings beside their own.
    pub(crate) room: Pounds,
    /// Each terrain that a carrier keeps the party out of, with that carrier.
    pub(crate) shunned: Vec<(Ident, Ident)>,
    /// The carrier that everyone waits for, if they do.
    pub(crate) laggard: Option<Ident>,
    /// A cart has no beast to draw it.
    pub(crate) is_undrawn: bool,
    /// The beasts' rations a day.
    pub(crate) fodder: u64,
}

/// So many of one kind of carrier.
#[derive(Clone, Copy)]
struct Team<'r> {
    item: &'r Item,
    carrier: &'r Carrier,
    count: u64,
}

/// The carriers that are at work: the boats if afloat, and otherwise the drawn carts and the other beasts.
fn at_work<'r>(owned: &[Team<'r>], going: Going) -> Vec<Team<'r>> {
    let of = |kind| owned.iter().copied().filter(move |team| team.carrier.kind == kind);
    if going.is_afloat {
        return of(CarrierKind::Boat).collect();
    }
    let beasts = of(CarrierKind::Beast).filter(|_| going.are_beasts_fed);
    let (mut beasts, mut carts) =
        (Vec::from_iter(beasts.sorted_by_key(|it| it.carrier.feet)), Vec::new());
    for cart in of(CarrierKind::Cart) {
        let mut undrawn = cart.count;
        for team in &mut beasts {
            let hitched = undrawn.min(team.count);
            (team.count, undrawn) = (team.count - hitched, undrawn - hitched);
        }
        carts.push(Team { count: cart.count - undrawn, ..cart });
    }
    beasts.into_iter().chain(carts).filter(|team| team.count > 0).collect()
}

/// The most that is left on any back, when so much is taken off the heaviest packs.
fn levelled(packs: &[u64], room: u64) -> u64 {
    let heaviest = packs.iter().copied().sorted_by_key(|pack| Reverse(*pack));
    let totals = heaviest.scan(0, |sum: &mut u64, pack| {
        *sum = sum.saturating_add(pack);
        Some(*sum)
    });
    totals
        .zip(1..)
        .map(|(total, backs)| total.saturating_sub(room).div_ceil(backs))
        .max()
        .unwrap_or(0)
}

impl Burden {
    pub(crate) fn of(bearers: &[Bearer], going: Going, rules: &Ruleset) -> Self {
        let count =
            |item: &Item| bearers.iter().map(|it| u64::from(it.inventory.count(&item.id))).sum();
        let teams = rules.items.iter().filter_map(|item| {
            Some(Team { item, carrier: item.carrier.as_ref()?, count: count(item) })
        });
        let owned = Vec::from_iter(teams.filter(|team| team.count > 0));
        let working = at_work(&owned, going);
        let on_land =
            owned.iter().filter(|it| !going.is_afloat && it.carrier.kind != CarrierKind::Boat);
        let sum = |teams: &[Team], of: fn(&Carrier) -> u64| {
            teams
                .iter()
                .fold(0, |sum: u64, it| sum.saturating_add(of(it.carrier).saturating_mul(it.count)))
        };

        // A boat on land is dead weight.
        let is_carried = |item: &&Item| {
            item.carrier.as_ref().is_none_or(|it| it.kind == CarrierKind::Boat && !going.is_afloat)
        };
        let weighed = rules.items.iter().filter(|_| going.counts_load).filter(is_carried);
        let pack = |it: &Bearer| {
            weighed.clone().fold(0, |sum: u64, item| {
                sum.saturating_add(item.weight.0 * u64::from(it.inventory.count(&item.id)))
            })
        };
        let packs = Vec::from_iter(bearers.iter().map(pack));
        let light = rules.journey.load.first().map_or(0, |(most, _)| most.0);
        let spare = bearers.iter().zip(&packs).filter(|(it, _)| it.is_hireling && !going.is_afloat);
        let room = sum(&working, |it| it.carries.0)
            .saturating_add(spare.map(|(_, pack)| light.saturating_sub(*pack)).sum());
        let (most, seats) = (levelled(&packs, room), sum(&working, |it| it.riders.into()));

        let limit = |pack: u64| match rules
            .journey
            .load
            .iter()
            .find(|(up_to, _)| pack.min(most) <= up_to.0)
        {
            Some((_, feet)) if going.counts_load => *feet,
            None if going.counts_load && !rules.journey.load.is_empty() => 0,
            _ => u32::MAX,
        };
        let is_swamped =
            going.counts_load && !working.is_empty() && (most > 0 || seats < bearers.len() as u64);
        let walk = |(it, pack): (&Bearer, &u64)| match going.is_afloat {
            true => {
                Gait { unladen: it.feet, feet: if is_swamped { 0 } else { it.feet }, rides: false }
            }
            false => Gait { unladen: it.feet, feet: it.feet.min(limit(*pack)), rides: false },
        };
        let mut gaits = Vec::from_iter(bearers.iter().zip(&packs).map(walk));

        // The slowest ride, on the quickest mounts, and everyone waits for the slowest carrier.
        let mounts = working
            .iter()
            .filter(|_| !going.is_afloat)
            .sorted_by_key(|it| Reverse(it.carrier.feet));
        let saddles = mounts
            .flat_map(|it| (0..it.count * u64::from(it.carrier.riders)).map(|_| it.carrier.feet));
        let riders = gaits.iter_mut().zip(&packs).filter(|(_, pack)| limit(**pack) > 0);
        for ((gait, _), feet) in riders.sorted_by_key(|(gait, _)| gait.feet).zip(saddles) {
            (gait.feet, gait.rides) = (gait.feet.max(feet), feet >= gait.feet);
        }
        let slowest =
            on_land.clone().filter(|it| it.carrier.feet > 0).min_by_key(|it| it.carrier.feet);
        let laggard = slowest.filter(|it| gaits.iter().all(|gait| gait.feet > it.carrier.feet));
        gaits.iter_mut().for_each(|gait| {
            gait.feet = slowest.map_or(gait.feet, |it| gait.feet.min(it.carrier.feet))
        });
        let carts = |teams: &[Team]| sum(teams, |it| (it.kind == CarrierKind::Cart).into());

        let shunned = on_land
            .flat_map(|it| it.carrier.shuns.iter().map(|land| (land.clone(), it.item.id.clone())));
        let load = Pounds(packs.iter().fold(0, |sum, pack| pack.saturating_add(sum)));
        Self {
            gaits,
            load,
            room: Pounds(room),
            laggard: laggard.map(|it| it.item.id.clone()),
            is_undrawn: !going.is_afloat && carts(&working) < carts(&owned),
            shunned: shunned.collect(),
            fodder: sum(&owned, |it| it.eats.into()),
        }
    }
}

impl Gait {
    /// The percentage of a speed's ground that it covers, when it is this fit, in percent too.
    pub(crate) fn percent(self, speed: &Speed, fitness: u32) -> u32 {
        let fitness = if self.rides && fitness > 0 { fitness.max(100) } else { fitness };
        let scaled = |figure: u32, by: u32, of: u32| {
            (u64::from(figure) * u64::from(by)).div_ceil(of.into()).min(100_000) as u32
        };
        match speed.by_speed {
            Some(_) => speed.percent_at(scaled(self.feet, fitness, 100)),
            None if self.feet >= self.unladen => fitness,
            // Such a speed is that of anyone unladen, so only what slows them counts.
            None => scaled(
                fitness,
                self.feet.min(Speed::USUAL_FEET),
                self.unladen.min(Speed::USUAL_FEET),
            ),
        }
    }
}
