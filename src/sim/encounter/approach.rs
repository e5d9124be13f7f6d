//! Opens an encounter: the creatures come on, until the party knows of them or they have gone by.

use bevy::prelude::*;

use super::leaving::depart;
use super::noticing::Sides;
use super::noticing::UNKNOWN;
use super::noticing::Witness;
use super::stage;
use crate::rules::activity::Cause;
use crate::rules::activity::Interruption;
use crate::rules::creature::Aim;
use crate::rules::creature::Mood;
use crate::rules::journey::Encounter;
use crate::rules::journey::FirstSight;
use crate::rules::journey::Noticed;
use crate::rules::journey::TrueOpening;
use crate::rules::montage::Meeting;
use crate::rules::names::sentence;
use crate::rules::sight::Sight;
use crate::rules::viewer::Viewer;
use crate::rules::wording::News;
use crate::sim::clock::Perceive;
use crate::sim::conflict::Allowed;
use crate::sim::conflict::act;
use crate::sim::dice::Dice;
use crate::sim::log::tell_gm;
use crate::sim::party::PartyRef;
use crate::sim::party::news::insist;
use crate::sim::party::news::note;
use crate::sim::party::news::tell;
use crate::sim::party::party_mut;
use crate::sim::ruleset::Rules;
use crate::sim::tokens::Roster;
use crate::sim::tokens::TokenHandle;
use crate::sim::tokens::TokenRef;
use crate::sim::tokens::players::Players;
use crate::sim::travel::EncounterStart;
use crate::sim::travel::apply_pace;
use crate::sim::travel::road;

/// What comes of the creatures' approach.
#[derive(PartialEq)]
enum Approach {
    Noticed,
    Ambush,
    Passed,
}

/// Creatures that pass leave no trace.
pub(super) fn open(world: &mut World, meeting: &Meeting) -> EncounterStart {
    let was_local = PartyRef::of(world).visit.is_some();
    let before = (
        world.resource::<Roster>().next_id,
        world.resource::<Dice>().clone(),
        world.resource::<Players>().clone(),
    );
    let Some(creatures) = stage::set(world, meeting) else { return EncounterStart::Impossible };
    if creatures.len() < meeting.number as usize {
        let (count, most) = (meeting.number, creatures.len());
        tell_gm(
            world,
            format!(
                "Of the {count} that were rolled, {most} are on the map, which is the most in one encounter."
            ),
        );
    }
    let approach = approach(world, &creatures);
    if approach == Approach::Passed {
        if was_local {
            creatures
                .iter()
                .filter_map(|it| TokenRef::of(world, it.id))
                .map(TokenRef::handle)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|it| it.retire(world));
        } else {
            depart(world);
        }
        // A gap in the numbers of later tokens, or other dice for the next map, would be a trace.
        world.resource_mut::<Roster>().next_id = before.0;
        world.insert_resource(before.1);
        world.insert_resource(before.2);
        tell_gm(world, format!("The party never knows of {meeting}."));
        return EncounterStart::Passed;
    }
    let is_ambush = approach == Approach::Ambush;
    let notices = |witness: Witness| {
        (Sides::of(world, &creatures, &witness).notices(meeting, is_ambush), witness)
    };
    let noticed = Vec::from_iter(Witness::all(PartyRef::of(world)).into_iter().map(notices));
    if is_ambush {
        tell(world, "The party is taken by surprise.");
        creatures.iter().for_each(|creature| act(world, *creature, Allowed::MoveAndStrike));
    }
    let news = put_into_words(world, &creatures, meeting, noticed, is_ambush);
    creatures.into_iter().for_each(|creature| make_up_its_mind(world, creature));

    let was_marching = PartyRef::of(world).is_marching;
    road::halt_and_wake(world, &Viewer::Gm);
    if was_marching {
        apply_pace(world);
    }
    insist(world, Interruption::new(Cause::Encounter, news.clone()));
    note(world, news);
    EncounterStart::Opened
}

/// Names the party's local map and says who noticed whom there, for each who is told of it.
fn put_into_words(
    world: &mut World,
    creatures: &[TokenHandle],
    meeting: &Meeting,
    noticed: Vec<([Noticed; 2], Witness)>,
    is_ambush: bool,
) -> News {
    // A player who joins later is told no more than this.
    let (mut news, mut name) = (News::from("The party has met something."), sentence(UNKNOWN));
    let mut encounter =
        Encounter { ours: Noticed { has_noticed: !is_ambush, ..default() }, ..default() };
    for ([ours, theirs], witness) in noticed {
        let sides = Sides::of(world, creatures, &witness);
        let (own_name, own_news) =
            (sentence(&sides.name(meeting)), sides.news(meeting, &ours, &theirs, is_ambush));
        match witness {
            Witness::Party => {
                (name, news.told, encounter.ours, encounter.theirs) =
                    (own_name, own_news, ours, theirs)
            }
            Witness::Player(player) => {
                news.others.by_player.push((player.clone(), own_news));
                encounter.by_player.push((player, FirstSight { name: own_name, ours, theirs }));
            }
            Witness::Gm => {
                news.others.truth = Some(own_news.clone()).filter(|truth| *truth != news.told);
                let (our_why, their_why, was_noticed) = (ours.why, theirs.why, theirs.has_noticed);
                encounter.truth = Some(TrueOpening {
                    name: own_name,
                    news: own_news,
                    our_why,
                    their_why,
                    was_noticed,
                });
            }
        }
    }
    // A site keeps its name, and its map is not thrown away.
    if let Some(visit) = party_mut(world).visit.as_mut().filter(|it| it.encounter.is_some()) {
        (visit.name, visit.encounter) = (name, Some(encounter));
    }
    news
}

/// Moves the creatures, off the clock, until they are noticed, can strike, or have gone.
fn approach(world: &mut World, creatures: &[TokenHandle]) -> Approach {
    world.run_schedule(Perceive);
    for _ in 0..world.resource::<Rules>().conflict.tuning.approach_moves {
        let sides = Sides::of(world, creatures, &Witness::Party);
        if sides.perceived(Sight::Sensed).next().is_some() {
            return Approach::Noticed;
        } else if sides.creatures.iter().any(|creature| creature.is_poised()) {
            return Approach::Ambush;
        } else if sides.creatures.is_empty() {
            break;
        }
        creatures.iter().for_each(|creature| act(world, *creature, Allowed::Move));
    }
    Approach::Passed
}

/// A creature that has noticed the party has its answer ready, so that there is no slipping away.
fn make_up_its_mind(world: &mut World, creature: TokenHandle) {
    let thought = TokenRef::of(world, creature.id).and_then(TokenRef::thought);
    if let Some((mind, _)) = thought.filter(|(mind, _)| mind.mood != Mood::Calm) {
        *creature.edit(world) = mind;
    }
}

impl TokenRef<'_> {
    /// Whether it could strike from where it stands, and means to.
    fn is_poised(self) -> bool {
        let Some((_, Aim::Attack(foe, _))) = self.thought() else { return false };
        TokenRef::of(self.world, foe).is_some_and(|foe| self.can_reach(foe))
    }
}
