//! Opens an encounter: the creatures come on, until the party knows of them or they have gone by.

use bevy::prelude::*;

use super::{
    leaving::depart,
    noticing::{Reader, Sides},
    stage,
};
use crate::{
    rules::{
        activity::{Cause, Interruption},
        creature::{Aim, Mood},
        journey::{Encounter, TrueOpening},
        montage::Meeting,
        names::sentence,
        sight::Sight,
    },
    sim::{
        clock::Perceive,
        conflict::{Allowed, act},
        log::{Audience, record},
        ruleset::Rules,
        tokens::{Roster, TokenHandle, TokenRef},
        travel::{
            Opening, PartyRef, apply_pace,
            news::{News, insist, note, tell},
            party_mut, road,
        },
    },
};

/// What comes of the creatures' approach.
#[derive(PartialEq)]
enum Approach {
    Noticed,
    Ambush,
    Passed,
}

/// Creatures that pass leave no trace.
pub(super) fn open(world: &mut World, meeting: &Meeting) -> Opening {
    let next_id = world.resource::<Roster>().next_id;
    let Some(creatures) = stage::set(world, meeting) else { return Opening::Impossible };
    let approach = approach(world, &creatures);
    if approach == Approach::Passed {
        depart(world);
        // A gap in the numbers of later tokens would be a trace.
        world.resource_mut::<Roster>().next_id = next_id;
        record(world, Audience::Gm, format!("The party never knows of {meeting}."));
        return Opening::Passed;
    }
    let noticed = [Reader::Players, Reader::Gm].map(|it| Sides::of(world, &creatures).notices(it));
    if approach == Approach::Ambush {
        tell(world, "The party is taken by surprise.");
        creatures.iter().for_each(|creature| act(world, *creature, Allowed::MoveAndStrike));
    }
    let news = put_into_words(world, &creatures, meeting, noticed);
    creatures.into_iter().for_each(|creature| make_up_its_mind(world, creature));

    let was_marching = PartyRef::of(world).is_marching;
    road::halt_and_wake(world);
    if was_marching {
        apply_pace(world);
    }
    insist(world, Interruption::new(Cause::Encounter, &news.told));
    note(world, news);
    Opening::Opened
}

/// Names the party's locale and says who noticed whom there, for the players and for the GM.
fn put_into_words(
    world: &mut World,
    creatures: &[TokenHandle],
    meeting: &Meeting,
    [told, whole]: [Encounter; 2],
) -> News {
    let sides = Sides::of(world, creatures);
    let [name, true_name] =
        [Reader::Players, Reader::Gm].map(|it| sentence(&sides.name(meeting, it)));
    let [news, true_news] = [Reader::Players, Reader::Gm].map(|it| sides.news(meeting, &told, it));
    let true_news = Some(true_news).filter(|it| *it != news);
    let truth = (true_news.is_some() || whole != told).then(|| TrueOpening {
        name: true_name,
        news: true_news.clone().unwrap_or_else(|| news.clone()),
        our_why: whole.ours.why,
        their_why: whole.theirs.why,
    });
    if let Some(locale) = &mut party_mut(world).locale {
        (locale.name, locale.encounter) = (name, Some(Encounter { truth, ..told }));
    }
    News { told: news, truth: true_news }
}

/// Moves the creatures, off the clock, until they are noticed, can strike, or have gone.
fn approach(world: &mut World, creatures: &[TokenHandle]) -> Approach {
    world.run_schedule(Perceive);
    for _ in 0..world.resource::<Rules>().conflict.tuning.approach_moves {
        let sides = Sides::of(world, creatures);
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
        matches!(self.thought(), Some((_, Aim::Attack(_, at))) if self.can_reach(self.position().hex, at))
    }
}
