//! Who noticed whom as an encounter opens, in words.

use std::cmp::Reverse;

use bevy::prelude::*;

use crate::rules::journey::Noticed;
use crate::rules::montage::Meeting;
use crate::rules::names::Ident;
use crate::rules::names::sentence;
use crate::rules::sight::Senses;
use crate::rules::sight::Sight;
use crate::sim::party::PartyRef;
use crate::sim::sight::explain;
use crate::sim::tokens::TokenHandle;
use crate::sim::tokens::TokenRef;

pub(super) const UNKNOWN: &str = "something";

/// Whose eyes the words are through.
#[derive(Clone, PartialEq)]
pub(super) enum Witness {
    /// All the members together.
    Party,
    /// One player's members, in a party of several players.
    Player(Ident),
    Gm,
}

impl Witness {
    /// Each who is told of an encounter, the GM last.
    pub(super) fn all(party: PartyRef) -> Vec<Self> {
        let players = party.players().into_iter().cloned().map(Self::Player);
        let told = if party.has_several_players() { players.collect() } else { vec![Self::Party] };
        told.into_iter().chain([Self::Gm]).collect()
    }
}

/// The two sides of an encounter.
pub(super) struct Sides<'w> {
    /// Those whose eyes count.
    members: Vec<TokenRef<'w>>,
    pub(super) creatures: Vec<TokenRef<'w>>,
    is_gm: bool,
}

impl<'w> Sides<'w> {
    pub(super) fn of(world: &'w World, creatures: &[TokenHandle], witness: &Witness) -> Self {
        let counts = |it: &TokenRef| {
            if let Witness::Player(player) = witness { it.owner() == Some(player) } else { true }
        };
        Self {
            members: PartyRef::of(world).standing().filter(counts).collect(),
            creatures: creatures.iter().filter_map(|it| TokenRef::of(world, it.id)).collect(),
            is_gm: *witness == Witness::Gm,
        }
    }

    /// The creatures that some member perceives at least this well.
    pub(super) fn perceived(&self, at_least: Sight) -> impl Iterator<Item = TokenRef<'w>> {
        let is_known =
            move |it: &TokenRef| self.members.iter().any(|by| by.sight_of(*it) >= at_least);
        self.creatures.iter().copied().filter(is_known)
    }

    /// Whether the members have noticed the creatures, and the creatures the members, and why.
    /// A creature's senses, scores and conditions are the GM's to read.
    pub(super) fn notices(&self, meeting: &Meeting, is_ambush: bool) -> [Noticed; 2] {
        if self.is_gm {
            return [
                explained(&self.members, &self.creatures),
                explained(&self.creatures, &self.members),
            ];
        }
        let (kind, seen) = (&meeting.creature, Vec::from_iter(self.perceived(Sight::Seen)));
        let notice = |has_noticed, why: String| Noticed { has_noticed, why: sentence(&why) };
        let ours = match keenest(&self.members, &self.creatures) {
            Some((by, it)) if by.sees(it) => notice(true, format!("{} sees {kind}.", by.name)),
            Some((by, it)) if by.perceives(it) => {
                notice(true, format!("{} senses something, and cannot see what.", by.name))
            }
            _ => notice(false, "None of you saw or sensed it coming.".into()),
        };
        let found = self.members.iter().find(|member| seen.iter().any(|it| it.perceives(**member)));
        let theirs = match found {
            Some(member) => notice(true, format!("{kind} has turned towards {}.", member.name)),
            None if !seen.is_empty() => notice(false, format!("{kind} shows no sign of it.")),
            None if is_ambush => notice(true, "It struck first.".into()),
            None => Noticed::default(),
        };
        [ours, theirs]
    }

    /// What the witness would call the creatures.
    pub(super) fn name(&self, meeting: &Meeting) -> String {
        match if self.is_gm { self.creatures.len() } else { self.perceived(Sight::Seen).count() } {
            0 => UNKNOWN.to_owned(),
            1 => meeting.creature.clone(),
            count => format!("{} ×{count}", meeting.creature),
        }
    }

    /// The first news of the creatures. The notices are from before any blow was struck.
    pub(super) fn news(
        &self,
        meeting: &Meeting,
        ours: &Noticed,
        theirs: &Noticed,
        is_ambush: bool,
    ) -> String {
        let (name, seen) = (self.name(meeting), self.perceived(Sight::Seen).count());
        let distances = self.perceived(Sight::Sensed).flat_map(|it| {
            self.members.iter().map(move |member| {
                let hexes = member.position().hex.unsigned_distance_to(it.position().hex);
                it.map().grid.scale.length(hexes)
            })
        });
        let doing = if self.is_gm { &meeting.doing } else { &meeting.seen };
        let is_at_ease = (self.is_gm || seen > 0) && !theirs.has_noticed && !doing.is_empty();
        let news = match distances.min().filter(|_| ours.has_noticed) {
            Some(away) if is_at_ease => format!("{name} at {away}, {doing}."),
            Some(away) => format!("{name} at {away}."),
            None if is_ambush => format!("Ambushed by {name}."),
            None => "A companion has noticed something.".into(),
        };
        sentence(&match seen {
            _ if !self.is_gm || seen == self.creatures.len() => news,
            0 => format!("{news} The party cannot see what it is."),
            _ => format!("{news} The party sees {seen} of them."),
        })
    }
}

/// The pair in which an observer makes the most of a target.
fn keenest<'w>(
    observers: &[TokenRef<'w>],
    targets: &[TokenRef<'w>],
) -> Option<(TokenRef<'w>, TokenRef<'w>)> {
    let pairs = observers.iter().flat_map(|by| targets.iter().map(move |it| (*by, *it)));
    pairs.max_by_key(|&(by, it)| {
        let senses = by.get::<Senses>();
        (by.sight_of(it), !senses.is_blinded(), senses.passive_perception, Reverse((by.id, it.id)))
    })
}

/// With the ladder's own words for why.
fn explained(observers: &[TokenRef], targets: &[TokenRef]) -> Noticed {
    let Some((by, it)) = keenest(observers, targets) else { return Noticed::default() };
    let verb = match by.sight_of(it) {
        Sight::Seen => "sees",
        Sight::Sensed => "senses",
        Sight::Unseen => "misses",
    };
    let why = format!("{} {verb} {}. {}", by.name, it.name, explain(by, it).gist());
    Noticed { has_noticed: by.perceives(it), why: sentence(&why) }
}
