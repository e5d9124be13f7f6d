//! The day's navigation check, and where the party thinks it is: getting lost, drawing the map
//! wrongly, and finding the way again.

use bevy::prelude::*;

use super::{JourneyChange, route};
use crate::rules::activity::Cause;
use crate::rules::dice::{Die, FaceSource, RollOptions, Seeded};
use crate::rules::journey::{Astray, JourneyDay, Rolled, Ruling};
use crate::rules::map::Mark;
use crate::rules::montage::procedure::NAVIGATION;
use crate::rules::montage::{NavigationCheck, Navigator, Travel};
use crate::rules::prelude::*;
use crate::sim::clock::unsettle;
use crate::sim::dice::purpose::{DIRECTION, PACE};
use crate::sim::dice::{Dice, TypedFaces};
use crate::sim::party::news::{ask, note, reworded};
use crate::sim::party::{PartyRef, party_dice, party_mut};
use crate::sim::sight::Fog;
use crate::sim::tokens::handle::report_roll;

pub(super) const BY_CHECK: &str = "The navigator finds the way again.";

/// The party's way of travelling from where it truly stands.
pub(super) fn way_of_travel<'r>(party: PartyRef, rules: &'r Ruleset) -> Option<Travel<'r>> {
    let pace = rules.travel.pace(&party.state.pace).ok()?;
    let mut travel = Travel::at(&rules.travel, pace, rules.travel.speed(&party.state.speed).ok()?);
    let intended = party.route.first().map(|step| *step - party.error());
    let country = party.country(&party.overland().tiles).ok()?;
    travel.navigation_dc = country.navigation_dc(party.hex, intended);
    travel.set_encounter_dc(country.encounter_dc(party.hex, intended));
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
    match shown {
        Some(faces) => travel.navigation_check(was_lost, &mut KnownFaces::new(faces, world)),
        None => travel.navigation_check(was_lost, party_dice(world, Dice::DAYS)),
    }
}

/// The same check, with any faces that have been typed in for it.
pub(super) fn as_typed(
    world: &mut World,
    travel: &Travel,
    check: NavigationCheck,
) -> NavigationCheck {
    let party = PartyRef::of(world);
    let is_open = party.switches.tell_lost || party.rules.travel.own_check(NAVIGATION).open;
    let (guide, whose) = (party.guide().map(|it| it.id), party.label().to_owned());
    let about = |what: &'static str| {
        let whose = &whose;
        move |_: &World| format!("{whose}: {what}")
    };
    let (dice, pace_die) =
        (travel.navigation_dice(), Vec::from_iter(travel.pace.hex_roll.map(|it| it.die)));
    let own = TypedFaces::take(
        world,
        NAVIGATION,
        guide.filter(|_| is_open),
        &dice,
        about("keeping to the way"),
    );
    let pace = TypedFaces::take(world, PACE, guide, &pace_die, about("the day's pace"));
    let mut faces = JourneyDay::default().faces_shown(&check, travel);
    let typed = own
        .for_both(&dice)
        .0
        .into_iter()
        .enumerate()
        .chain(pace.0.into_iter().map(|it| (dice.len(), it)));
    let mut is_typed = false;
    typed.for_each(|(at, face)| (faces[at], is_typed) = (Some(face), true));
    let again = |faces, world: &mut World| {
        travel.navigation_check(check.started_lost, &mut KnownFaces::new(faces, world))
    };
    let judged = if is_typed { again(faces.clone(), world) } else { check.clone() };
    let d6 = Vec::from_iter(judged.lost.then_some(Die::D6));
    match TypedFaces::take(world, DIRECTION, None, &d6, about("which way it strays")).0[..] {
        [face] => {
            faces.splice(faces.len() - 1.., [Some(face)]);
            again(faces, world)
        }
        _ => judged,
    }
}

/// Makes today's check again with typed faces, if the party has yet to leave its hex by it.
pub(super) fn overrule(world: &mut World) -> bool {
    let party = PartyRef::of(world);
    let rules = party.rules.0.clone();
    let day = party.today.as_ref().filter(|day| day.hexes == 0 && party.is_daytime());
    let before = day.and_then(|day| day.navigation.clone()).filter(|it| !it.became_found);
    let Some((before, mut travel)) = before.zip(way_of_travel(party, &rules)) else { return false };
    let Some(RollOptions { modifier, advantage, disadvantage, versus: Some(target), .. }) =
        before.check_roll().map(|it| it.options.clone())
    else {
        return false;
    };
    travel.navigator = Navigator { modifier, advantage, disadvantage };
    travel.set_navigation_target(target);
    let was_on_course = !before.started_lost;
    let check = as_typed(world, &travel, before);
    if was_on_course && !check.lost {
        correct(world);
    }
    abide_by(world, check, "");
    true
}

/// Makes a check today's, so that the party is lost or found by it. `words` are the GM's own, if any.
pub(super) fn abide_by(world: &mut World, check: NavigationCheck, words: &str) {
    party_mut(world).is_hampered = false;
    let (direction, is_found) =
        (check.direction_index(), check.became_found && PartyRef::of(world).astray.is_some());
    put_on_record(world, check);
    match direction {
        Some(direction) => stray(world, direction as usize),
        None if is_found => find(world, BY_CHECK, words),
        None => {}
    }
}

/// Has a lost party keep its heading, as if this check had failed.
pub(super) fn stay_lost(world: &mut World, check: &NavigationCheck) {
    let party = PartyRef::of(world);
    let (rules, heading) =
        (party.rules.clone(), party.astray.as_ref().map(|it| it.direction as u32 + 1));
    let (Some(mut travel), Some(day), Some(_)) =
        (way_of_travel(party, &rules), &party.today, heading)
    else {
        return abide_by(world, check.clone(), "");
    };
    let mut faces = day.faces_shown(check, &travel);
    faces.splice(faces.len() - 1.., [heading]);
    let beaten = check.check_roll().map_or(0, |roll| roll.total()) + 1;
    travel.set_navigation_target(i32::try_from(beaten).unwrap_or(i32::MAX));
    let failed = travel.navigation_check(true, &mut KnownFaces::new(faces, world));
    abide_by(world, failed, "");
}

fn put_on_record(world: &mut World, mut check: NavigationCheck) {
    let party = PartyRef::of(world);
    if party.overland().grid.orientation == Orientation::Pointy {
        let names = &party.rules.journey.pointy_directions;
        check.direction = check.direction_index().and_then(|at| names.get(at as usize).cloned());
    }
    let pace_face = check.pace_face();
    let earlier = party.today.as_ref().and_then(|day| outcome(day.navigation.as_ref()?));
    let fresh = outcome(&check).filter(|outcome| Some(outcome) != earlier.as_ref());
    if let (Some((course, figures)), Some(guide)) = (fresh, party.guide()) {
        let text = format!("{} {course}.", guide.name);
        let told =
            Vec::from_iter(party.witnesses().filter(|_| party.switches.tell_lost).map(|it| it.id));
        report_roll(world, &told, &text.into(), &figures.into());
    }
    if let Some(day) = &mut party_mut(world).today {
        day.pace_faces.extend(pace_face.map(|face| (check.pace.clone(), face)));
        (day.navigation, day.waiting) = (Some(check), None);
    }
}

/// Such as "loses the way, heading N", with "8 against DC 10".
fn outcome(check: &NavigationCheck) -> Option<(String, String)> {
    let (roll, verb) =
        (check.check_roll()?, if check.started_lost { "is still lost" } else { "loses the way" });
    let course = check
        .direction
        .as_ref()
        .map_or("is on course".into(), |way| format!("{verb}, heading {way}"));
    Some((course, roll.figures()))
}

/// Gives the faces that are known, in order, and fresh ones for the rest.
struct KnownFaces<'a>(std::vec::IntoIter<Option<u32>>, &'a mut Seeded);

impl<'a> KnownFaces<'a> {
    fn new(faces: Vec<Option<u32>>, world: &'a mut World) -> Self {
        Self(faces.into_iter(), party_dice(world, "travel anew"))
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
    let Some(before) = &day.navigation else { return };
    let options = before.check_roll().map(|it| it.options.clone()).unwrap_or_default();
    let RollOptions { modifier, advantage, disadvantage, .. } = options;
    travel.navigator = Navigator { modifier, advantage, disadvantage };
    let versus = options.versus.unwrap_or(0);
    if before.lost {
        travel.set_navigation_target(versus);
    } else if changed == Changed::Pace {
        travel.set_navigation_target(
            versus.saturating_sub(before.pace_mod).saturating_add(travel.pace.dc_change),
        );
    }
    let (faces, before) = (day.faces_shown(before, &travel), before.clone());

    let check = travel.navigation_check(before.started_lost, &mut KnownFaces::new(faces, world));
    let strays = check.direction_index().filter(|_| !before.lost);
    if check.rolls != before.rolls || (&check.pace, &check.speed) != (&before.pace, &before.speed) {
        put_on_record(world, check);
    }
    strays.into_iter().for_each(|direction| stray(world, direction as usize));
}

pub(super) fn stray(world: &mut World, direction: usize) {
    let party = PartyRef::of(world);
    let astray = party.astray.clone().unwrap_or_else(|| {
        let (tiles, marks) = (party.known_tiles(), party.marks());
        Astray { believed: party.hex, direction, tiles, sure_marks: marks.len(), marks }
    });
    let is_told = party.switches.tell_lost;
    if party_mut(world).astray.replace(Astray { direction, ..astray }).is_none() {
        JourneyChange::Lost.announce(world);
        if is_told {
            note(world, "The party is lost.");
        }
    }
}

/// Puts the party's belief and its map right.
pub(super) fn correct(world: &mut World) {
    // A check that would have found the way has nothing left to decide.
    let is_check = |it: &mut Ruling| matches!(it.rolled, Rolled::Navigation(_));
    let waiting = party_mut(world).rulings.extract_if(.., is_check).last();
    if let Some(Ruling { rolled: Rolled::Navigation(check), .. }) = waiting {
        put_on_record(world, check);
    }
    let party = &mut *party_mut(world);
    let unsure = party.trail.iter().rev().take_while(|print| !print.is_corrected).count();
    party.trail.edit_latest(unsure, |all| all.iter_mut().for_each(|it| it.is_corrected = true));
    if party.astray.take().is_some() {
        JourneyChange::Found.announce(world);
    }
    unsettle(world);
}

pub(super) fn news_of_finding(party: PartyRef, how: &str) -> String {
    let [truth, belief] = [party.hex, party.believed()].map(|hex| party.hex_name(hex));
    if truth == belief || party.is_told_lost() {
        format!("{how} The party is at {truth}.")
    } else {
        format!("{how} The party is at {truth}, not {belief}.")
    }
}

pub(super) fn find(world: &mut World, how: &str, words: &str) {
    let news = reworded(news_of_finding(PartyRef::of(world), how), words);
    correct(world);
    note(world, news.clone());
    ask(world, Cause::Found, news);
    route::replot(world);
}

/// A site in sight that the party had on its map before it strayed.
fn known_landmark(party: PartyRef) -> Option<String> {
    let astray = party.astray.as_ref().filter(|_| party.error() != Hex::ZERO)?;
    let mut sure = astray.marks.iter().take(astray.sure_marks).filter(|mark| mark.icon.is_some());
    let lookouts = party.standing().filter(|member| member.map_id() == party.map);
    let shows = |mark: &&Mark| {
        mark.hex == party.hex
            || lookouts.clone().any(|it| it.get::<Fog>().marks_in_view.contains(mark))
            || party.overland().sites_at(mark.hex).any(|site| {
                site.is_entry()
                    && site.mark() == **mark
                    && lookouts.clone().any(|it| it.sights(site))
            })
    };
    sure.find(shows).map(|mark| mark.name.clone())
}

/// The lost party's map with what is now in view drawn around where it thinks it is.
fn redrawn(party: PartyRef) -> Option<Astray> {
    let mut astray = party.astray.clone().filter(|_| !party.is_told_lost())?;
    let (map, error) = (party.overland(), party.error());
    for member in party.present() {
        for hex in member.get::<Fog>().in_view.iter().filter(|it| map.grid.contains(*it + error)) {
            astray.tiles.set(hex + error, party.rules.disguised(map.tiles.get(hex)));
        }
    }
    // Entries may share a title.
    let all = party.true_marks();
    for (at, mark) in all.iter().cloned().enumerate() {
        let namesakes = all[..at]
            .iter()
            .filter(|it| it.name == mark.name && it.icon.is_some() && mark.icon.is_some());
        let is_new =
            astray.marks.iter().filter(|it| it.name == mark.name).count() <= namesakes.count();
        if is_new && map.grid.contains(mark.hex + error) {
            astray.marks.push(Mark { hex: mark.hex + error, ..mark });
        }
    }
    (party.astray.as_ref() != Some(&astray)).then_some(astray)
}

/// Takes in what a lost party now sees, and says whether that has found it.
pub(super) fn look_for_landmarks(world: &mut World) -> bool {
    let party = PartyRef::of(world);
    if let Some(landmark) = known_landmark(party) {
        find(world, &format!("{landmark} comes into sight."), "");
        return true;
    }
    if let Some(astray) = redrawn(party) {
        party_mut(world).astray = Some(astray);
    }
    false
}
