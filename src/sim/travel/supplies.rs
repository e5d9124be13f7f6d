//! Food and water, and the exhaustion that comes of lacking them or sleep.

use std::cmp::Reverse;

use bevy::prelude::*;
use itertools::Itertools;

use crate::rules::journey::JourneyRules;
use crate::rules::names::listed;
use crate::sim::clock::{Stride, unsettle};
use crate::sim::party::news::{ask, note, tell};
use crate::sim::party::{PartyRef, party_mut};
use crate::sim::prelude::*;

/// Takes one from the token's own pack, or else, for a member, from the fullest.
fn consume(world: &mut World, member: TokenHandle, item: &Ident) -> bool {
    let count = |token: &TokenRef| token.carries(item);
    let party = PartyRef::of(world);
    let shares =
        |token: &TokenRef| token.id == member.id || party.has(token.id) && party.has(member.id);
    let stocked = party.travellers().filter(|token| shares(token) && count(token) > 0);
    let source = stocked.max_by_key(|token| (token.id == member.id, count(token)));
    let source = source.map(|token| (token.handle(), count(&token)));
    source.inspect(|(token, had)| token.edit::<Inventory>(world).set(item, had - 1)).is_some()
}

/// Charges the day that has just ended. It runs at dawn and at no other time.
pub(super) fn charge_day(world: &mut World) {
    let slept = std::mem::take(&mut party_mut(world).slept);
    let (rules, party) = (world.resource::<Rules>().clone(), PartyRef::of(world));
    let had = days_of_supplies(party);
    let eaters = handles(party.travellers().filter(|it| !it.is_down()));
    let meals = Vec::from_iter(eaters.into_iter().map(|eater| feed(world, eater, &rules.journey)));
    let (meals, apart): (Vec<Meal>, Vec<Meal>) =
        meals.into_iter().partition(|it| PartyRef::of(world).has(it.member.id));
    for meal in &apart {
        if let Some(text) = complaint(world, std::slice::from_ref(meal)) {
            meal.member.tell(world, text);
        }
    }
    party_mut(world).is_starving =
        meals.iter().any(|meal| meal.lacking.contains(&rules.journey.food));
    if let Some(text) = complaint(world, &meals) {
        note(world, &text);
        ask(world, Cause::Supplies, &text);
    }
    feed_beasts(world);
    warn_of_shortage(world, had, &meals);
    let is_overdue = count_the_march(world);
    for Meal { member, lacking } in meals.into_iter().chain(apart) {
        let levels = i64::from(!lacking.is_empty())
            + i64::from(is_overdue && PartyRef::of(world).has(member.id));
        if levels > 0 {
            tire(world, member, levels);
        } else if slept.get(&member.id).is_some_and(|slept| *slept >= rules.journey.sleep) {
            tire(world, member, -1);
        }
    }
}

/// They eat what the members have left.
fn feed_beasts(world: &mut World) {
    let party = PartyRef::of(world);
    let (food, fodder) = (party.rules.journey.food.clone(), party.fodder());
    let is_short = party.stock(&food) < fodder;
    if !is_short {
        take_from_packs(world, &food, fodder);
    } else if !party.are_beasts_unfed {
        let text = "The beasts have had no food, and will carry nothing until they do.";
        note(world, text);
        ask(world, Cause::Supplies, text);
    }
    party_mut(world).are_beasts_unfed = is_short;
}

/// Takes up to so many of an item, from the fullest packs first, and says how many it took.
pub(super) fn take_from_packs(world: &mut World, item: &Ident, count: u64) -> u64 {
    let packs = PartyRef::of(world).members().map(|it| (it.carries(item), it.handle()));
    let mut taken = 0;
    for (has, owner) in
        packs.filter(|(has, _)| *has > 0 && count > 0).sorted_by_key(|(has, _)| Reverse(*has))
    {
        let share = u64::from(has).min(count - taken);
        owner.edit::<Inventory>(world).set(item, has - share as u32);
        taken += share;
    }
    taken
}

/// Counts a day towards the next of rest, and says whether it should have been that one.
fn count_the_march(world: &mut World) -> bool {
    let party = PartyRef::of(world);
    let (most, has_marched) =
        (party.rules.journey.rest_after, party.today.as_ref().is_some_and(|it| it.has_marched));
    let days = if has_marched { party.days_marched.saturating_add(1) } else { 0 };
    party_mut(world).days_marched = days;
    if has_marched && days >= most {
        let text =
            format!("The party has marched for {days} days. Without a day in camp, it will tire.");
        note(world, &text);
        ask(world, Cause::Supplies, &text);
    }
    days > most
}

/// For how many days the members have food, and water.
fn days_of_supplies(party: PartyRef) -> [u64; 2] {
    let (rules, mouths) = (&party.rules.journey, party.standing().count().max(1) as u64);
    [
        party.stock(&rules.food) / mouths.saturating_add(party.fodder()),
        party.stock(&rules.water) / mouths,
    ]
}

/// Asks while something can still be done: as a store gets low, and when it will not do for tomorrow.
fn warn_of_shortage(world: &mut World, had: [u64; 2], meals: &[Meal]) {
    let party = PartyRef::of(world);
    let rules = &party.rules.journey;
    let Some(low) = rules.low_supplies.map(u64::from).filter(|_| party.switches.supplies) else {
        return;
    };
    let stores = [("food", &rules.food), ("water", &rules.water)]
        .into_iter()
        .zip(had.into_iter().zip(days_of_supplies(party)));
    let warnings = stores.filter_map(|((name, item), (had, has))| match has {
        _ if has >= had || meals.iter().any(|meal| meal.lacking.contains(item)) => None,
        0 => Some(format!("There is not enough {name} for another day.")),
        1 if had > low && low > 0 => Some(format!("There is {name} for 1 more day.")),
        _ => (had > low && has <= low).then(|| format!("There is {name} for {has} more days.")),
    });
    let text = Vec::from_iter(warnings).join(" ");
    if !text.is_empty() {
        note(world, &text);
        ask(world, Cause::Supplies, &text);
    }
}

/// Gives each traveller in the open so much water, as far as a waterskin holds it.
pub(super) fn catch_rain(world: &mut World, gallons: u32) {
    let party = PartyRef::of(world);
    if gallons == 0 || !party.switches.supplies {
        return;
    }
    let (water, full) = (party.rules.journey.water.clone(), party.rules.journey.waterskin);
    let catches = |it: &TokenRef| !it.is_down() && it.is_in_the_open() && it.carries(&water) < full;
    // Topping up is routine.
    let is_news = party.standing().filter(catches).any(|it| it.carries(&water) <= full / 2);
    for traveller in handles(party.travellers().filter(catches)) {
        let mut pack = traveller.edit::<Inventory>(world);
        let filled = pack.count(&water).saturating_add(gallons).min(full);
        pack.set(&water, filled);
    }
    if is_news {
        tell(world, "Rain fills the waterskins.");
    }
}

/// What one member went without.
struct Meal {
    member: TokenHandle,
    lacking: Vec<Ident>,
}

fn feed(world: &mut World, member: TokenHandle, rules: &JourneyRules) -> Meal {
    let party = PartyRef::of(world);
    if !party.switches.supplies {
        return Meal { member, lacking: Vec::new() };
    }
    let Position { map, hex, .. } = member.read(world).position();
    let hex =
        if party.has(member.id) { Some(party.hex) } else { (map == party.map).then_some(hex) };
    let has_well = party.has(member.id) && party.settlement().is_some();
    if has_well || hex.is_some_and(|hex| party.overland().has_river(hex)) {
        let filled = member.read(world).carries(&rules.water).max(rules.waterskin);
        member.edit::<Inventory>(world).set(&rules.water, filled);
    }
    let needed = [&rules.food, &rules.water].into_iter();
    Meal { member, lacking: needed.filter(|item| !consume(world, member, item)).cloned().collect() }
}

/// Who has gone without what, with a sentence for neighbours in the list who lack the same.
fn complaint(world: &World, meals: &[Meal]) -> Option<String> {
    let hungry: Vec<&Meal> = meals.iter().filter(|meal| !meal.lacking.is_empty()).collect();
    let mut sentences = hungry.chunk_by(|a, b| a.lacking == b.lacking).map(|alike| {
        let names: Vec<&str> = alike.iter().map(|it| it.member.read(world).name.as_str()).collect();

        let have = if names.len() == 1 { "has" } else { "have" };
        format!("{} {have} had no {}.", listed(&names), alike[0].lacking.iter().join(" or "))
    });
    (!hungry.is_empty()).then(|| sentences.join(" "))
}

impl<'w> PartyRef<'w> {
    /// The effects that a member's exhaustion gives it, lowest first.
    pub(super) fn levels_of(self, member: TokenRef) -> &'w [EffectDef] {
        let levels = &self.rules.journey.exhaustion;
        &levels[..self.exhaustion(member).min(levels.len() as i64) as usize]
    }

    /// The rations that its beasts eat in a day.
    pub(crate) fn fodder(self) -> u64 {
        self.speed()
            .ok()
            .filter(|_| self.switches.supplies)
            .map_or(0, |speed| self.burden(speed).fodder)
    }

    fn is_sheltered(self) -> bool {
        self.members().any(|member| member.stat(&self.rules.journey.shelter) > 0)
    }
}

/// Runs before the work does, which may end the sleep that filled this stride.
pub(super) fn count_sleep(world: &mut World) {
    let (party, turns) = (PartyRef::of(world), world.resource::<Stride>().turns());
    let is_foul =
        party.weather().is_some_and(|weather| weather.stops_montage) && !party.is_sheltered();
    let sleepers = party.travellers().filter(|it| it.is_asleep());
    for sleeper in handles(sleepers.filter(|it| !(is_foul && it.is_in_the_open()))) {
        let party = &mut *party_mut(world);
        let slept = party.slept.entry(sleeper.id).or_default();
        *slept = Turns(slept.0.saturating_add(turns.0));
    }
}

/// Adds levels of exhaustion, or takes them off.
pub(super) fn tire(world: &mut World, member: TokenHandle, levels: i64) {
    let party = PartyRef::of(world);
    let before = party.exhaustion(member.read(world));
    let after = before.saturating_add(levels).max(0);
    if after != before && (party.switches.exhaustion || levels < 0) {
        let stat = party.rules.journey.exhaustion_stat.clone();
        member.edit::<Stats>(world).set(stat, after);
        member.log(world, format_args!("is at exhaustion {after}"));
    }
}

/// Gives each member the effects of its level of exhaustion, however it came by that level.
pub(super) fn apply_levels(world: &mut World) {
    for member in handles(PartyRef::of(world).travellers()) {
        give_effects(world, member);
        fell_the_dead(world, member);
    }
}

fn give_effects(world: &mut World, member: TokenHandle) {
    let (party, token) = (PartyRef::of(world), member.read(world));
    let (rules, due) = (party.rules.clone(), party.levels_of(token));
    let is_level = |name: &Ident| rules.journey.exhaustion.iter().any(|level| level.name == *name);
    let given = token.get::<ActiveEffects>().0.iter().map(|it| &it.name).filter(|it| is_level(it));
    if !given.eq(due.iter().map(|level| &level.name)) {
        let due: Vec<_> = due.iter().map(|level| level.starting(party.clock().now())).collect();
        let effects = &mut member.edit::<ActiveEffects>(world).0;
        effects.retain(|effect| !is_level(&effect.name));
        effects.extend(due);
        unsettle(world);
    }
}

fn fell_the_dead(world: &mut World, member: TokenHandle) {
    let (party, token) = (PartyRef::of(world), member.read(world));
    if party.is_dead(token) && !token.is_down() {
        let text = format!("{} dies of exhaustion.", token.name);
        if party.has(member.id) {
            note(world, text)
        } else {
            member.tell(world, text)
        }
        member.set_hp(world, 0);
        unsettle(world);
    }
}
