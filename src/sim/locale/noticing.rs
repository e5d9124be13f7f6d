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

const UNKNOWN: &str = "something";

/// Who the words are for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reader {
    Players,
    Gm,
}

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

    /// Who has noticed whom, and why.
    pub(super) fn notices(&self, reader: Reader) -> Encounter {
        Encounter {
            ours: self.notice(&self.members, &self.creatures, reader),
            theirs: self.notice(&self.creatures, &self.members, reader),
            truth: None,
        }
    }

    /// The best that any observer makes of any target, with the ladder's own words for why. It is
    /// about a creature that the party sees if it can be, and the players are named no other.
    fn notice(&self, observers: &[TokenRef], targets: &[TokenRef], reader: Reader) -> Notice {
        let is_known =
            |token: TokenRef| self.members.iter().any(|it| it.id == token.id || it.sees(token));
        let pairs = observers.iter().flat_map(|by| targets.iter().map(move |it| (*by, *it)));
        let keenest = pairs.max_by_key(|&(by, it)| {
            let senses = by.get::<Senses>();
            let keenness = (!senses.is_blinded(), senses.passive_perception);
            (by.sight_of(it), is_known(by) && is_known(it), keenness, Reverse((by.id, it.id)))
        });
        let Some((by, it)) = keenest else { return Notice::default() };
        let verb = match by.sight_of(it) {
            Sight::Seen => "sees",
            Sight::Sensed => "senses",
            Sight::Unseen => "misses",
        };
        let mut why = format!("{} {verb} {}. {}", by.name, it.name, explain(by, it).gist());
        for stranger in
            [by, it].into_iter().filter(|it| reader == Reader::Players && !is_known(*it))
        {
            why = why.replace(stranger.name.as_str(), UNKNOWN);
        }
        let why = why.split_inclusive(". ").map(sentence).collect();
        Notice { has_noticed: by.perceives(it), why }
    }

    /// How many of the creatures the reader can count.
    fn count(&self, reader: Reader) -> usize {
        match reader {
            Reader::Players => self.perceived(Sight::Seen).count(),
            Reader::Gm => self.creatures.len(),
        }
    }

    /// What the reader would call the creatures.
    pub(super) fn name(&self, meeting: &Meeting, reader: Reader) -> String {
        match self.count(reader) {
            0 => UNKNOWN.to_owned(),
            1 => meeting.creature.clone(),
            count => format!("{} ×{count}", meeting.creature),
        }
    }

    /// The first news of the creatures. `noticed` is how things stood before any blow was struck.
    pub(super) fn news(&self, meeting: &Meeting, noticed: &Encounter, reader: Reader) -> String {
        let (name, count) = (self.name(meeting, reader), self.count(reader));
        let distances = self.perceived(Sight::Sensed).flat_map(|it| {
            self.members.iter().map(move |member| {
                let hexes = member.position().hex.unsigned_distance_to(it.position().hex);
                it.map().grid.scale.length(hexes)
            })
        });
        let is_at_ease = count > 0 && !noticed.theirs.has_noticed && !meeting.doing.is_empty();
        let news = match distances.min().filter(|_| noticed.ours.has_noticed) {
            Some(away) if is_at_ease => format!("{name} at {away}, {}.", meeting.doing),
            Some(away) => format!("{name} at {away}."),
            None => format!("Ambushed by {name}."),
        };
        sentence(&match self.count(Reader::Players) {
            seen if seen == count => news,
            0 => format!("{news} The party cannot see what it is."),
            seen => format!("{news} The party sees {seen} of them."),
        })
    }
}
