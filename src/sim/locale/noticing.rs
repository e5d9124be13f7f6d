//! Who noticed whom as an encounter opens, in words.

use std::cmp::Reverse;

use bevy::prelude::*;

use crate::{
    rules::{
        journey::{Encounter, Notice},
        montage::Meeting,
        names::sentence,
        sight::{Senses, Sight},
    },
    sim::{
        sight::explain,
        tokens::{TokenHandle, TokenRef},
        travel::PartyRef,
    },
};

const UNKNOWN: &str = "Something";

/// The two sides of an encounter.
pub(super) struct Sides<'w> {
    members: Vec<TokenRef<'w>>,
    pub(super) creatures: Vec<TokenRef<'w>>,
}

impl<'w> Sides<'w> {
    pub(super) fn of(world: &'w World, creatures: &[TokenHandle]) -> Self {
        Self {
            members: PartyRef::of(world).standing().collect(),
            creatures: creatures.iter().filter_map(|it| TokenRef::of(world, it.id)).collect(),
        }
    }

    /// The creatures that some member perceives at least this well.
    pub(super) fn perceived(&self, at_least: Sight) -> impl Iterator<Item = TokenRef<'w>> {
        let is_known =
            move |it: &TokenRef| self.members.iter().any(|by| by.sight_of(*it) >= at_least);
        self.creatures.iter().copied().filter(is_known)
    }

    pub(super) fn notices(&self) -> Encounter {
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
            (by.sight_of(it), is_named(by) && is_named(it), keenness, Reverse((by.id, it.id)))
        });
        let Some((by, it)) = keenest else { return Notice::default() };
        let verb = match by.sight_of(it) {
            Sight::Seen => "sees",
            Sight::Sensed => "senses",
            Sight::Unseen => "misses",
        };
        let mut why = format!("{} {verb} {}. {}", by.name, it.name, explain(by, it).gist());
        for stranger in [by, it].into_iter().filter(|token| !is_named(*token)) {
            why = why.replace(stranger.name.as_str(), &UNKNOWN.to_lowercase());
        }
        let why = why.split_inclusive(". ").map(sentence).collect();
        Notice { has_noticed: by.sight_of(it) != Sight::Unseen, why }
    }

    /// What the party would call the creatures, and its first news of them.
    pub(super) fn describe(&self, meeting: &Meeting, encounter: &Encounter) -> (String, String) {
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
