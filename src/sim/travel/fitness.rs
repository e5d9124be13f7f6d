//! How well the party navigates and how fast it goes, and what its pace does to each member.

use std::cmp::Reverse;

use bevy::prelude::*;
use itertools::Itertools;

use crate::rules::activity::{ActivityDef, Step};
use crate::rules::journey::load::Gait;
use crate::rules::journey::{Company, Fitness, SHIFTS, Traveller};
use crate::rules::montage::{Navigator, Pace, Speed};
use crate::rules::names::sentence;
use crate::sim::clock::unsettle;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;

/// A modifier or a percentage beyond this is taken to be this.
const MAX: i64 = 1_000;

impl<'w> PartyRef<'w> {
    /// The weather is left aside.
    pub(super) fn navigator_today(self) -> Navigator {
        self.guide().map(|guide| self.navigator_by(|path| guide.stat(path))).unwrap_or_default()
    }

    fn navigator_by(self, stat: impl Fn(&StatPath) -> i64) -> Navigator {
        Navigator {
            modifier: stat(&self.rules.journey.navigation).clamp(-MAX, MAX) as i32,
            advantage: stat(&self.rules.journey.navigation_advantage) > 0,
            disadvantage: stat(&self.rules.work.check_disadvantage) > 0,
        }
    }

    /// All that a forecast needs to know of the members.
    pub(crate) fn company(self, speed: &Speed) -> Company {
        let (journey, burden) = (&self.rules.journey, self.burden(speed));
        let walkers = self
            .standing()
            .zip(burden.gaits)
            .sorted_by_key(|(it, _)| Reverse(self.merit_as_guide(*it)));
        let (members, gaits): (Vec<_>, Vec<_>) = walkers.unzip();
        let shelters = |step: &Step| {
            let Step::Grant(effect) = step else { return false };
            let effect = self.rules.ready_effect(effect).map(|it| it.starting(Turn(0)));
            ActiveEffects(effect.into_iter().collect()).bonus(&journey.shelter) > 0
        };
        let mut work = members.iter().flat_map(|it| self.nightly_work(it.id));
        let makes_camp = work.any(|def| def.on_finish.iter().any(shelters));
        let stock = |item| self.stock(item).try_into().unwrap_or(i64::MAX);
        Company {
            travellers: members
                .iter()
                .zip(gaits)
                .map(|(member, gait)| self.traveller(*member, gait, speed))
                .collect(),
            shunned: burden.shunned,
            fodder: burden.fodder.min(u32::MAX.into()) as i64,
            days_marched: self.days_marched,
            switches: self.switches,
            food: stock(&journey.food),
            water: stock(&journey.water),
            is_sheltered: makes_camp
                || members.iter().any(|it| it.get::<Stats>().get(&journey.shelter) > Some(0)),
        }
    }

    fn nightly_work(self, member: TokenId) -> impl Iterator<Item = &'w ActivityDef> + Clone {
        let duties = (0..SHIFTS).filter_map(move |shift| self.duty(member, shift));
        duties.filter_map(move |duty| self.rules.activity(&duty.activity).ok())
    }

    fn traveller(self, member: TokenRef, gait: Gait, speed: &Speed) -> Traveller {
        let (journey, work) = (&self.rules.journey, self.nightly_work(member.id));
        let shift = self.timetable().shift_start(1).since(self.timetable().shift_start(0));
        let length =
            |def: &ActivityDef| def.moves.turns_at(Moves::PER_TURN).filter(|_| def.lasts.is_none());
        let sleep = work.clone().filter(|def| def.asleep);
        let sleep = sleep.map(|def| length(def).map_or(shift, |it| it.min(shift)).0);
        let finished = work.filter(|def| length(def) <= Some(shift)).flat_map(|def| &def.on_finish);
        let foraging = finished.filter_map(|step| match step {
            Step::Forage(stat, haul) => Some((stat, haul.clone())),
            _ => None,
        });
        let (modifiers, hauls): (Vec<_>, _) = foraging.unzip();
        let at_level = |level: usize| {
            let mut effects = member.get::<ActiveEffects>().clone();
            effects.0.retain(|effect| journey.exhaustion.iter().all(|it| it.name != effect.name));
            effects.0.extend(journey.exhaustion[..level].iter().map(|it| it.starting(Turn(0))));
            let stat = |path: &StatPath| {
                member.get::<Stats>().get(path).unwrap_or(0).saturating_add(effects.bonus(path))
            };
            Fitness {
                navigator: self.navigator_by(stat),
                speed_percent: gait.percent(speed, speed_by(stat)),
                save: stat(&journey.weather_save),
                has_save_disadvantage: stat(&journey.save_disadvantage) > 0,
                foraging: modifiers.iter().map(|path| stat(path)).collect(),
            }
        };
        Traveller {
            exhaustion: self.levels_of(member).len(),
            fitness: (0..=journey.exhaustion.len()).map(at_level).collect(),
            sleeps: Turns(sleep.sum()) >= journey.sleep,
            hauls,
        }
    }
}

fn speed_by(stat: impl Fn(&StatPath) -> i64) -> u32 {
    stat(&StatPath::speed_percent()).saturating_add(100).clamp(0, MAX) as u32
}

/// Gives each member the effect of the pace, in place of the last one's. On the road it is held by
/// the work of travelling; on a local map it lasts until its bearer strikes a blow, or leaves.
pub(crate) fn apply_pace(world: &mut World) {
    let party = PartyRef::of(world);
    let Ok(pace) = party.pace() else { return };
    let effects: Vec<_> =
        party.members().map(|it| (it.handle(), effect_of(pace, party, it))).collect();

    for (member, effect) in effects {
        remove_pace(world, member);
        member.edit::<ActiveEffects>(world).0.extend(effect);
    }
    unsettle(world);
}

pub(super) fn remove_pace(world: &mut World, token: TokenHandle) {
    let paces = world.resource::<Rules>().travel.paces.iter();
    let names: Vec<Ident> = paces.map(|pace| effect_name(pace).into()).collect();
    token.edit::<ActiveEffects>(world).0.retain(|effect| !names.contains(&effect.name));
}

fn effect_name(pace: &Pace) -> String {
    sentence(&format!("{} pace", pace.id))
}

fn effect_of(pace: &Pace, party: PartyRef, member: TokenRef) -> Option<ActiveEffect> {
    let (rules, is_local) = (party.rules, party.visit.is_some());
    if member.is_down() || !(party.is_marching || is_local) {
        return None;
    }
    let mut changes = Vec::new();
    if pace.passive_perception != 0 {
        changes.push(format!("{} += {}", rules.sight.passive_perception, pace.passive_perception));
    }
    if let Some(id) = rules.catalog.passive_stealth_condition().filter(|_| pace.passive_stealth) {
        let stealth = member.live_stats().get(&rules.sight.passive_stealth);
        let level = stealth.unwrap_or(rules.sight.passive_default).max(1);
        changes.push(format!("ATCV.{id} = {level}"));
        if is_local {
            changes.push(format!("{} += {}", rules.conflict.movement, rules.conflict.sneaking.0));
        }
    }
    let changes: Vec<_> = changes.iter().filter_map(|change| change.parse().ok()).collect();
    (!changes.is_empty()).then(|| ActiveEffect {
        held: party.is_marching,
        img: Some("person-simple-walk".into()),
        ..ActiveEffect::new(&effect_name(pace), changes)
    })
}
