//! What an encounter check brings, and how the party comes to know of it.

use bevy::prelude::*;

use super::JourneyChange;
use super::navigation::way_of_travel;
use crate::rules::dice::{Die, FaceSource};
use crate::rules::journey::{Parley, Reaction, Rolled};
use crate::rules::montage::procedure::{ENCOUNTER, When};
use crate::rules::montage::{Circumstance, EncounterTable, Happening, Hour, Meeting, TravelRules};
use crate::rules::names::{self, listed};
use crate::rules::sight::Senses;
use crate::rules::viewer::everyone;
use crate::rules::wording::News;
use crate::sim::dice::TypedFaces;
use crate::sim::dice::purpose::{DAMAGE, REACTION, SAVE, TABLE};
use crate::sim::party::news::{ask, hold_for_gm, note, reworded};
use crate::sim::party::{PartyRef, party_dice, party_mut};
use crate::sim::prelude::*;
use crate::sim::tokens::handle::{Call, roll_d20};
use crate::sim::tokens::players::Players;

/// What came of playing an encounter out on a map of its own.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum EncounterStart {
    /// The party knows of the creatures, and is on their map.
    Opened,
    /// They went by, and the party never knew.
    Passed,
    /// No map could be made, so the encounter is left to the GM.
    Impossible,
}

/// How encounters are played out. The text is any that the GM has for the players.
/// An app that has no local maps for the party lacks it.
#[derive(Resource, Clone, Copy)]
pub(crate) struct EncounterOpener(pub(crate) fn(&mut World, &Meeting, &str) -> EncounterStart);

/// Makes one of today's encounter checks. The table is that of the hex that the party is in by then.
pub(super) fn make_check(world: &mut World, check: usize) {
    if PartyRef::of(world).settlement().is_none() {
        judge(world, check);
        follow_up(world, check);
    }
}

/// Judges a check anew if its die has been typed in, or if it stands for more than one watch and so
/// goes by where the party is when it falls.
pub(super) fn judge(world: &mut World, check: usize) {
    let (party, rules) = (PartyRef::of(world), world.resource::<Rules>().clone());
    let made =
        party.today.as_ref().and_then(|day| day.encounters.get(check)).map(|(_, it)| it.clone());
    let Some((made, mut travel)) = made.zip(way_of_travel(party, &rules)) else { return };
    let is_of_a_watch = rules.travel.own_check(ENCOUNTER).when == When::EachWatch;
    let about = format!("{}: whether anything is met", party.label());
    let typed =
        TypedFaces::take(world, ENCOUNTER, None, &[travel.plan.encounter], |_| about).0.pop();
    if is_of_a_watch {
        travel.set_encounter_dc(made.encounter_roll.options.versus);
    }
    if typed.is_some() || !is_of_a_watch {
        let faces = [typed.unwrap_or(made.encounter_roll.roll)].into_iter().chain(made.encounter);
        let judged = travel.encounter_check(
            &mut TypedFaces(faces.collect()).over(party_dice(world, "travel anew")),
        );
        party_mut(world).today.iter_mut().for_each(|day| day.encounters[check].1 = judged.clone());
    }
}

/// Plays out whatever one of today's checks has brought.
pub(super) fn follow_up(world: &mut World, check: usize) {
    let party = PartyRef::of(world);
    let face = party.today.as_ref().and_then(|day| day.encounters.get(check)?.1.encounter);
    let face = face.filter(|_| party.settlement().is_none());
    let Some(meeting) = face.and_then(|face| look_up(world, face, "meeting")) else { return };
    if !hold_for_gm(world, Rolled::Encounter(meeting.clone(), Some(check))) {
        meet(world, &meeting, Some(check), Staging::Usual, "");
    }
}

impl<'w> PartyRef<'w> {
    /// The encounter table of its hex.
    pub(crate) fn table(self) -> Option<&'w EncounterTable> {
        let (map, day) = (self.overland(), self.clock().day_in(&self.rules.daylight));
        let region = map.region_at(self.hex);
        let now = Circumstance {
            terrain: Vec::from_iter(self.land().map(|land| land.id.as_str().into())),
            region: region.map(|(site, _)| site.clone()),
            road: !map.tiles.get(self.hex).road.is_empty(),
            season: self.rules.calendar.season_on(day).map(|season| season.name.clone()),
            hour: Some(if self.is_daytime() { Hour::Day } else { Hour::Night }),
        };
        self.rules.travel.table_for(
            &now,
            region.map(|(_, table)| table),
            self.land().map(|it| it.table.as_str()),
        )
    }
}

/// What a face of the d100 brings in the party's hex. The rest of its dice are from that stream.
pub(super) fn look_up(world: &mut World, face: u32, stream: &str) -> Option<Meeting> {
    let party = PartyRef::of(world);
    party.standing().next()?;
    let (table, land, rules) =
        (party.table()?.id.clone(), party.land()?.clone(), party.rules.clone());
    let (reacts, mut table, mut face) =
        (party.switches.reactions, rules.travel.table(&table).ok()?, face);
    for _ in 0..TravelRules::MAX_DEPTH {
        let (dice, about) = (table.own_dice(), |_: &World| format!("The table \"{}\"", table.id));
        let entry = match TypedFaces::take(world, TABLE, None, &dice.dice(), about) {
            faces if faces.0.is_empty() => table.entry(face)?,
            faces => {
                table.row_on(dice.roll(&mut faces.over(party_dice(world, "travel anew"))) as u32)?
            }
        };
        if let Some(next) = entry.next_table() {
            (table, face) =
                (rules.travel.table(next).ok()?, party_dice(world, stream).face(Die::D100));
            continue;
        }
        let mut meeting = Meeting::of(entry, &land, party_dice(world, stream)).covered(&rules);
        if reacts && meeting.happening.is_none() {
            meeting.reaction = Some(meeting.roll_reaction(world, entry.speaks, stream));
        }
        return Some(meeting);
    }
    None
}

/// Where a meeting with creatures is played.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Staging {
    /// In words if they are peaceful, and otherwise as the party's switch says.
    Usual,
    OnAMap,
    AtTheTable,
}

/// Plays a meeting out, or else only announces it. `words` are the GM's own, if any.
pub(super) fn meet(
    world: &mut World,
    meeting: &Meeting,
    check: Option<usize>,
    staging: Staging,
    words: &str,
) -> EncounterStart {
    JourneyChange::Met(meeting.clone()).announce(world);
    let party = PartyRef::of(world);
    let can_talk =
        party.visit.is_none() && party.witnesses().any(|it| !it.get::<Senses>().is_blinded());
    let is_peaceful = meeting.peaceful().is_some() && staging != Staging::OnAMap;
    let on_a_map =
        staging == Staging::OnAMap || staging == Staging::Usual && party.switches.play_encounters;
    // With a member on a map of its own, there is no one place to play it out.
    let is_played = on_a_map
        && !is_peaceful
        && meeting.happening.is_none()
        && (party.visit.is_some() || party.check_present().is_ok());
    let opener = world.get_resource::<EncounterOpener>().copied().filter(|_| is_played);
    let opening = opener
        .map_or(EncounterStart::Impossible, |EncounterOpener(open)| open(world, meeting, words));
    let check = check.filter(|_| opening != EncounterStart::Passed);
    if let Some((day, check)) = party_mut(world).today.as_mut().zip(check)
        && let Some((_, made)) = day.encounters.get_mut(check)
    {
        made.meeting = Some(meeting.clone());
    }
    if opening == EncounterStart::Impossible {
        let news = reworded(announcement(PartyRef::of(world), meeting), words);
        note(world, news.clone());
        meeting.happening.iter().for_each(|it| befall(world, it));
        ask(world, Cause::Encounter, news);
        let party = &mut *party_mut(world);
        if is_peaceful && can_talk && !party.muted.contains(&Cause::Encounter) {
            party.parley = Some(Parley {
                meeting: meeting.clone(),
                has_talked: false,
                has_asked_the_way: false,
            });
        }
    }
    opening
}

/// What a hazard or a find does to the party.
fn befall(world: &mut World, happening: &Happening) {
    let (rules, members) =
        (world.resource::<Rules>().clone(), PartyRef::of(world).standing_handles());
    match happening {
        Happening::Hazard { dc, damage, .. } => {
            for member in members {
                let total = roll_d20(
                    world,
                    member,
                    &rules.journey.weather_save,
                    &rules.journey.save_disadvantage,
                    Call(SAVE, "a save"),
                );
                let figures = format!("{total} against DC {dc}");
                let Some(hp) = member.read(world).hp().filter(|_| total < (*dc).into()) else {
                    member.log_roll(world, "is unharmed", figures);
                    continue;
                };
                let lost = member
                    .roll(world, damage, "hazard", Call(DAMAGE, "for the harm done"))
                    .clamp(0, hp.max(0));
                member.set_hp(world, hp - lost);
                member.log_roll(world, format_args!("loses {lost} hp"), figures);
            }
        }
        Happening::Find { loot, .. }
            if !loot.is_empty()
                && let Some(finder) = members.first() =>
        {
            loot.iter()
                .for_each(|stack| finder.edit::<Inventory>(world).add(&stack.item, stack.count));
            let things = Vec::from_iter(loot.iter().map(|it| rules.amount(&it.item, it.count)));
            note(world, format!("{} takes {}.", finder.read(world).name, listed(&things)));
        }
        _ => {}
    }
}

impl Meeting {
    /// With the name that the bestiary has for those who do not know its creature.
    pub(crate) fn covered(self, rules: &Ruleset) -> Self {
        let kind = names::get(&rules.creatures, &self.creature.as_str().into());
        Self { unknown_as: kind.map(|it| it.unknown_as.clone()).unwrap_or_default(), ..self }
    }

    /// They speak if the bestiary says so, or the caller.
    pub(super) fn roll_reaction(&self, world: &mut World, speaks: bool, stream: &str) -> Reaction {
        let rules = world.resource::<Rules>().clone();
        let about = |_: &World| format!("The reaction of {self}");
        let faces =
            TypedFaces::take(world, REACTION, None, &rules.journey.reactions.dice.dice(), about);
        let dice = &mut faces.over(party_dice(world, stream));
        let kind = names::get(
            &rules.creatures,
            &self.like.as_ref().unwrap_or(&self.creature).as_str().into(),
        );
        let stance = rules.journey.reactions.roll(kind.map_or(0, |it| it.reaction), dice);
        Reaction { stance, speaks: speaks || kind.is_some_and(|it| it.speaks) }
    }

    /// What a player takes its creatures for.
    pub(crate) fn kind_for(&self, world: &World, player: Option<&Ident>) -> String {
        let name = Ident::from(self.creature.as_str());
        world.resource::<Players>().name_for(player, &name, &self.unknown_as).to_string()
    }
}

pub(super) fn announcement(party: PartyRef, meeting: &Meeting) -> News {
    let line = |creature: String, doing: &str| {
        let meeting = Meeting { creature, ..meeting.clone() };
        let is_beast = meeting.number == 1 && !meeting.reaction.is_some_and(|it| it.speaks);
        let seems = if is_beast { "It seems" } else { "They seem" };
        let mood =
            meeting.reaction.map(|it| format!(" {seems} {}.", it.stance)).unwrap_or_default();
        if doing.is_empty() {
            format!("{meeting}.{mood}")
        } else {
            format!("{meeting}, {doing}.{mood}")
        }
    };
    if meeting.happening.is_some() {
        let told = if meeting.creature.ends_with(['.', '!', '?']) {
            meeting.creature.clone()
        } else {
            format!("{meeting}.")
        };
        return News::new(told.clone(), format!("{told} {}", meeting.doing).trim_end().into());
    }
    let band = meeting.band.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
    let truth = band + &line(meeting.creature.clone(), &meeting.doing);
    if party.witnesses().all(|it| it.get::<Senses>().is_blinded()) {
        return News::new("Something is near.".into(), truth);
    }
    let told = |player| line(meeting.kind_for(party.world, player), &meeting.seen);
    let mut news = News::new(told(None), truth);
    let own =
        party.players().into_iter().chain([everyone()]).map(|it| (it.clone(), told(Some(it))));
    news.others.by_player = own.filter(|(_, text)| *text != news.told).collect();
    news
}
