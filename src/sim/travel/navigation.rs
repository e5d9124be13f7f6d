//! The day's navigation check, and judging it again when the party changes its mind.

use bevy::prelude::*;

use super::lost;
use crate::{
    rules::{
        Ruleset,
        dice::{Die, FaceSource, Seeded},
        hex::Orientation,
        montage::{NavigationCheck, Travel},
    },
    sim::{
        dice::Dice,
        log::tell_gm,
        party::{PartyRef, news::tell, party_mut},
    },
};

/// The party's way of travelling from where it truly stands.
pub(super) fn way_of_travel<'r>(party: PartyRef, rules: &'r Ruleset) -> Option<Travel<'r>> {
    let (pace, speed) =
        (rules.travel.pace(&party.state.pace), rules.travel.speed(&party.state.speed));
    let mut travel = Travel::at(&rules.travel, pace.ok()?, speed.ok()?);
    let intended = party.route.first().map(|step| *step - party.error());
    travel.navigation_dc =
        party.country(&party.overland().tiles).ok()?.navigation_dc(party.hex, intended);
    travel.encounter_dc = party.land().map_or(i32::MAX, |land| land.encounter_dc);
    travel.navigator = party.navigator_today();
    travel.navigator.disadvantage |= party.is_hampered;
    Some(travel)
}

/// Throws today's check, or gives back the faces of one that waited while the party was halted.
pub(super) fn throw_check(world: &mut World, travel: &Travel) -> NavigationCheck {
    let party = PartyRef::of(world);
    let was_lost = party.astray.is_some();
    let shown =
        party.today.as_ref().and_then(|day| Some(day.faces_shown(day.waiting.as_ref()?, travel)));
    let mut dice = world.resource_mut::<Dice>();
    match shown {
        Some(faces) => travel.navigation_check(was_lost, &mut KnownFaces::new(faces, &mut dice)),
        None => travel.navigation_check(was_lost, dice.montage_stream()),
    }
}

/// Makes a check today's, so that the party is lost or found by it.
pub(super) fn abide_by(world: &mut World, check: NavigationCheck) {
    party_mut(world).is_hampered = false;
    let (direction, is_found) = (check.direction_index(), check.became_found);
    put_on_record(world, check);
    match direction {
        Some(direction) => lost::stray(world, direction as usize),
        None if is_found => lost::find(world, "The navigator finds the way again."),
        None => {}
    }
}

fn put_on_record(world: &mut World, mut check: NavigationCheck) {
    let party = PartyRef::of(world);
    if party.overland().grid.orientation == Orientation::Pointy {
        let names = &party.rules.journey.pointy_directions;
        check.direction = check.direction_index().and_then(|at| names.get(at as usize).cloned());
    }
    let has_pace_die = party.pace().is_ok_and(|pace| pace.hex_roll.is_some());
    let pace_face = check.rolls.get(1).filter(|_| has_pace_die).map(|roll| roll.roll);
    let earlier = party.today.as_ref().and_then(|day| outcome(day.navigation.as_ref()?));
    let fresh = outcome(&check).filter(|outcome| Some(outcome) != earlier.as_ref());
    if let (Some(outcome), Some(guide)) = (fresh, party.guide()) {
        let text = format!("{} navigates, {outcome}.", guide.name);
        if party.switches.tell_lost { tell(world, text) } else { tell_gm(world, text) }
    }
    if let Some(day) = &mut party_mut(world).today {
        day.pace_faces.extend(pace_face.map(|face| (check.pace.clone(), face)));
        (day.navigation, day.waiting) = (Some(check), None);
    }
}

/// Such as "8 against DC 10: lost, heading N".
fn outcome(check: &NavigationCheck) -> Option<String> {
    let roll = check.rolls.first()?;
    let course =
        check.direction.as_ref().map_or("on course".into(), |way| format!("lost, heading {way}"));
    Some(format!("{} against DC {}: {course}", roll.total(), roll.options.versus.unwrap_or(0)))
}

/// Gives the faces that are known, in order, and fresh ones for the rest.
struct KnownFaces<'a>(std::vec::IntoIter<Option<u32>>, &'a mut Seeded);

impl<'a> KnownFaces<'a> {
    fn new(faces: Vec<Option<u32>>, dice: &'a mut Dice) -> Self {
        Self(faces.into_iter(), dice.stream("travel anew"))
    }
}

impl FaceSource for KnownFaces<'_> {
    fn face(&mut self, die: Die) -> u32 {
        self.0.next().flatten().unwrap_or_else(|| self.1.face(die))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Changed {
    /// The ground that the check was made for stands.
    Pace,
    /// The next step or the speed, so perhaps the road or the river.
    Way,
}

/// Judges today's navigation again after a change of route, pace or speed. The d20 stands, and only
/// a die that the day has not yet needed is rolled. A check that has failed stays failed.
pub(super) fn reconsider(world: &mut World, changed: Changed) {
    let party = PartyRef::of(world);
    let rules = party.rules.0.clone();
    let day = party.today.as_ref().filter(|_| party.is_daytime());
    let (Some(day), Some(mut travel)) = (day, way_of_travel(party, &rules)) else { return };
    let Some((before, d20)) = day.navigation.as_ref().and_then(|it| Some((it, it.rolls.first()?)))
    else {
        return;
    };
    let options = &d20.options;
    (travel.navigator.advantage, travel.navigator.disadvantage) =
        (options.advantage, options.disadvantage);
    travel.navigator.modifier = options.modifier;
    let versus = options.versus.unwrap_or(0);
    if before.lost {
        travel.navigation_dc = versus.saturating_sub(travel.pace.dc_change);
    } else if changed == Changed::Pace {
        travel.navigation_dc = versus.saturating_sub(before.pace_mod);
    }
    let (faces, before) = (day.faces_shown(before, &travel), before.clone());

    let mut dice = world.resource_mut::<Dice>();
    let check =
        travel.navigation_check(before.started_lost, &mut KnownFaces::new(faces, &mut dice));
    let strays = check.direction_index().filter(|_| !before.lost);
    if check.rolls != before.rolls || (&check.pace, &check.speed) != (&before.pace, &before.speed) {
        put_on_record(world, check);
    }
    strays.into_iter().for_each(|direction| lost::stray(world, direction as usize));
}
