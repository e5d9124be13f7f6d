//! Opens an encounter, with the question of who noticed whom.

use std::cmp::Reverse;

use bevy::prelude::*;

use super::{leaving::depart, stage};
use crate::{
    rules::{
        activity::{Cause, Interruption},
        creature::{Aim, Mood},
        journey::{Encounter, Notice},
        montage::Meeting,
        names::sentence,
        sight::{Senses, Sight},
    },
    sim::{
        clock::Perceive,
        conflict::act,
        log::{Audience, record},
        sight::{SightFlags, explain},
        tokens::{Roster, TokenHandle, TokenRef},
        travel::{PartyRef, crew, edit, note, tell},
    },
};

/// Creatures that nobody has noticed get this many moves to come upon the party or go by.
const MOST_MOVES_UNNOTICED: usize = 40;
const UNKNOWN: &str = "Something";

/// What comes of the creatures' approach.
#[derive(PartialEq)]
enum Approach {
    Noticed,
    Ambush,
    Passed,
}

/// Whether the party came to know of the creatures. If not, they have passed, and left no trace.
/// None if the rules cannot make a map of this place.
pub(crate) fn open(world: &mut World, meeting: &Meeting) -> Option<bool> {
    let next_id = world.resource::<Roster>().next_id;
    let creatures = stage::set(world, meeting)?;
    let approach = approach(world, &creatures);
    if approach == Approach::Passed {
        depart(world);
        // A gap in the numbers of later tokens would be a trace.
        world.resource_mut::<Roster>().next_id = next_id;
        record(world, Audience::Gm, format!("{meeting}: it passes, and the party never knows."));
        return Some(false);
    }
    let encounter = Sides::of(world, &creatures).notices();
    if approach == Approach::Ambush {
        tell(world, "The party is taken by surprise.");
        creatures.iter().for_each(|creature| act(world, *creature, true));
    }
    let (name, text) = Sides::of(world, &creatures).describe(meeting, &encounter);
    creatures.into_iter().for_each(|creature| make_up_its_mind(world, creature));
    if let Some(locale) = &mut edit(world).locale {
        (locale.name, locale.encounter) = (name, Some(encounter));
    }
    let was_marching = PartyRef::of(world).is_marching;
    crew::rouse(world);
    if was_marching {
        crew::wear_pace(world);
    }
    note(world, &text);
    edit(world).asking.push(Interruption::new(Cause::Encounter, text));
    Some(true)
}

/// Moves the creatures, off the clock, until they are noticed, can strike, or have gone.
fn approach(world: &mut World, creatures: &[TokenHandle]) -> Approach {
    world.run_schedule(Perceive);
    for _ in 0..MOST_MOVES_UNNOTICED {
        let sides = Sides::of(world, creatures);
        if sides.perceived(Sight::Sensed).next().is_some() {
            return Approach::Noticed;
        } else if sides.creatures.iter().any(|creature| creature.is_poised()) {
            return Approach::Ambush;
        } else if sides.creatures.is_empty() {
            break;
        }
        creatures.iter().for_each(|creature| act(world, *creature, false));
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

struct Sides<'w> {
    members: Vec<TokenRef<'w>>,
    creatures: Vec<TokenRef<'w>>,
}

fn sight(observer: TokenRef, target: TokenRef) -> Sight {
    observer.get::<SightFlags>().sight(target.id)
}

impl<'w> Sides<'w> {
    fn of(world: &'w World, creatures: &[TokenHandle]) -> Self {
        Self {
            members: PartyRef::of(world).standing().collect(),
            creatures: creatures.iter().filter_map(|it| TokenRef::of(world, it.id)).collect(),
        }
    }

    /// The creatures that some member perceives at least this well.
    fn perceived(&self, at_least: Sight) -> impl Iterator<Item = TokenRef<'w>> {
        let is_known =
            move |it: &TokenRef| self.members.iter().any(|by| sight(*by, *it) >= at_least);
        self.creatures.iter().copied().filter(is_known)
    }

    fn notices(&self) -> Encounter {
        Encounter {
            ours: self.notice(&self.members, &self.creatures),
            theirs: self.notice(&self.creatures, &self.members),
        }
    }

    /// The best that any observer makes of any target, with the ladder's own words for why. The
    /// players read it, so it is about a creature that they see if it can be, and names no other.
    fn notice(&self, observers: &[TokenRef], targets: &[TokenRef]) -> Notice {
        let is_named = |token: TokenRef| {
            self.members
                .iter()
                .copied()
                .chain(self.perceived(Sight::Seen))
                .any(|it| it.id == token.id)
        };
        let pairs = observers.iter().flat_map(|by| targets.iter().map(move |it| (*by, *it)));
        let keenest = pairs.max_by_key(|&(by, it)| {
            let senses = by.get::<Senses>();
            let keenness = (!senses.is_blinded(), senses.passive_perception);
            (sight(by, it), is_named(by) && is_named(it), keenness, Reverse((by.id, it.id)))
        });
        let Some((by, it)) = keenest else { return Notice::default() };
        let verb = match sight(by, it) {
            Sight::Seen => "sees",
            Sight::Sensed => "senses",
            Sight::Unseen => "misses",
        };
        let mut why = format!("{} {verb} {}. {}", by.name, it.name, explain(by, it).gist());
        for stranger in [by, it].into_iter().filter(|token| !is_named(*token)) {
            why = why.replace(stranger.name.as_str(), &UNKNOWN.to_lowercase());
        }
        let why = why.split_inclusive(". ").map(sentence).collect();
        Notice { has_noticed: sight(by, it) != Sight::Unseen, why }
    }

    /// What the party would call the creatures, and its first news of them.
    fn describe(&self, meeting: &Meeting, encounter: &Encounter) -> (String, String) {
        let seen = self.perceived(Sight::Seen).count();
        let name = match seen {
            0 => UNKNOWN.to_owned(),
            1 => meeting.creature.clone(),
            count => format!("{} ×{count}", meeting.creature),
        };
        let distances = self.perceived(Sight::Sensed).flat_map(|it| {
            self.members.iter().map(move |member| {
                let hexes = member.position().hex.unsigned_distance_to(it.position().hex);
                it.map().grid.scale.length(hexes)
            })
        });
        let is_at_ease = seen > 0 && !encounter.theirs.has_noticed && !meeting.doing.is_empty();
        let text = match distances.min().filter(|_| encounter.ours.has_noticed) {
            Some(away) if is_at_ease => format!("{name} at {away}, {}.", meeting.doing),
            Some(away) => format!("{name} at {away}."),
            None => format!("{name} falls on the party."),
        };
        (name, text)
    }
}
