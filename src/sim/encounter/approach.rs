//! Opens an encounter: the creatures come on until the party knows of them, and it is told who
//! noticed whom.

use std::cmp::Reverse;

use bevy::prelude::*;

use super::leaving::depart;
use super::stage;
use crate::rules::activity::Interruption;
use crate::rules::creature::{Aim, Mood};
use crate::rules::journey::{Encounter, FirstSight, Noticed, TrueOpening};
use crate::rules::montage::Meeting;
use crate::rules::names::sentence;
use crate::rules::sight::Senses;
use crate::rules::viewer::everyone;
use crate::rules::wording::News;
use crate::sim::clock::Perceive;
use crate::sim::conflict::{Allowed, act};
use crate::sim::dice::Dice;
use crate::sim::log::tell_gm;
use crate::sim::party::news::{insist, note, reworded, tell};
use crate::sim::party::{PartyRef, party_mut};
use crate::sim::prelude::*;
use crate::sim::sight::explain;
use crate::sim::tokens::players::Players;
use crate::sim::travel::{EncounterStart, apply_pace, road};

/// What comes of the creatures' approach.
#[derive(PartialEq)]
enum Approach {
    Noticed,
    Ambush,
    Passed,
}

/// Creatures that pass leave no trace.
pub(super) fn open(world: &mut World, meeting: &Meeting, words: &str) -> EncounterStart {
    let was_local = PartyRef::of(world).visit.is_some();
    let (next_id, dice) = (world.resource::<Roster>().next_id, world.resource::<Dice>().clone());
    let players = world.resource::<Players>().clone();
    let Some(creatures) = stage::set(world, meeting) else { return EncounterStart::Impossible };
    if creatures.len() < meeting.number as usize {
        let (count, most) = (meeting.number, creatures.len());
        let text = format!("Of the {count} that were rolled, {most} are on the map");
        tell_gm(world, text + ", which is the most in one encounter.");
    }
    let approach = approach(world, &creatures, meeting);
    if approach == Approach::Passed {
        if was_local {
            let left = handles(creatures.iter().filter_map(|it| TokenRef::of(world, it.id)));
            left.into_iter().for_each(|creature| creature.retire(world));
        } else {
            depart(world);
        }
        // A gap in the numbers of later tokens, or other dice for the next map, would be a trace.
        world.resource_mut::<Roster>().next_id = next_id;
        world.insert_resource(dice);
        world.insert_resource(players);
        tell_gm(world, format!("The party never knows of {meeting}."));
        return EncounterStart::Passed;
    }
    if let Some(band) = meeting.band.as_deref().cloned() {
        party_mut(world).facing = Some((band, creatures.iter().map(|it| it.id).collect()));
    }
    let is_ambush = approach == Approach::Ambush;
    let notices = |witness: Witness| {
        (Sides::of(world, &creatures, meeting, &witness).notices(is_ambush), witness)
    };
    let noticed = Vec::from_iter(Witness::all(PartyRef::of(world)).into_iter().map(notices));
    if is_ambush {
        tell(world, "The party is taken by surprise.");
        creatures.iter().for_each(|creature| act(world, *creature, Allowed::MoveAndStrike));
    }
    let news = reworded(put_into_words(world, &creatures, meeting, noticed, is_ambush), words);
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
        let sides = Sides::of(world, creatures, meeting, &witness);
        let own_name = sentence(&sides.name());
        let own_news = sides.news(meeting, &ours, &theirs, is_ambush);
        match witness {
            Witness::Party => {
                (name, news.told) = (own_name, own_news);
                (encounter.ours, encounter.theirs) = (ours, theirs);
            }
            Witness::Player(player) => {
                news.others.by_player.push((player.clone(), own_news));
                encounter.by_player.push((player, FirstSight { name: own_name, ours, theirs }));
            }
            Witness::Gm => {
                news.others.truth = Some(own_news.clone()).filter(|truth| *truth != news.told);
                let (our_why, their_why, was_noticed) = (ours.why, theirs.why, theirs.has_noticed);
                let (name, news) = (own_name, own_news);
                encounter.truth = Some(TrueOpening { name, news, our_why, their_why, was_noticed });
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
fn approach(world: &mut World, creatures: &[TokenHandle], meeting: &Meeting) -> Approach {
    world.run_schedule(Perceive);
    for _ in 0..world.resource::<Rules>().conflict.tuning.approach_moves {
        let sides = Sides::of(world, creatures, meeting, &Witness::Party);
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

const UNKNOWN: &str = "something";

/// Whose eyes the words are through.
#[derive(Clone, PartialEq)]
enum Witness {
    /// All the members together.
    Party,
    /// One player's members, or everyone's, in a party of several players.
    Player(Ident),
    Gm,
}

impl Witness {
    /// Each who is told of an encounter, the GM last.
    fn all(party: PartyRef) -> Vec<Self> {
        let players = party.players().into_iter().chain([everyone()]).cloned().map(Self::Player);
        let told = if party.has_several_players() { players.collect() } else { vec![Self::Party] };
        told.into_iter().chain([Self::Gm]).collect()
    }
}

/// The two sides of an encounter.
struct Sides<'w> {
    /// Those whose eyes count.
    members: Vec<TokenRef<'w>>,
    creatures: Vec<TokenRef<'w>>,
    is_gm: bool,
    /// What the witness takes the creatures for.
    kind: String,
}

impl<'w> Sides<'w> {
    fn of(
        world: &'w World,
        creatures: &[TokenHandle],
        meeting: &Meeting,
        witness: &Witness,
    ) -> Self {
        let creatures =
            Vec::from_iter(creatures.iter().filter_map(|it| TokenRef::of(world, it.id)));
        let counts = |it: &TokenRef| match witness {
            Witness::Player(player) => it.is_played_by(player),
            _ => true,
        };
        Self {
            members: PartyRef::of(world).standing().filter(counts).collect(),
            creatures,
            kind: match witness {
                Witness::Gm => meeting.creature.clone(),
                Witness::Player(player) => meeting.kind_for(world, Some(player)),
                Witness::Party => {
                    meeting.kind_for(world, PartyRef::of(world).players().first().copied())
                }
            },
            is_gm: *witness == Witness::Gm,
        }
    }

    /// The creatures that some member perceives at least this well.
    fn perceived(&self, at_least: Sight) -> impl Iterator<Item = TokenRef<'w>> {
        let is_known =
            move |it: &TokenRef| self.members.iter().any(|by| by.sight_of(*it) >= at_least);
        self.creatures.iter().copied().filter(is_known)
    }

    /// Whether the members have noticed the creatures, and the creatures the members, and why.
    /// A creature's senses, scores and conditions are the GM's to read.
    fn notices(&self, is_ambush: bool) -> [Noticed; 2] {
        if self.is_gm {
            let Self { members, creatures, .. } = self;
            return [explained(members, creatures), explained(creatures, members)];
        }
        let (kind, seen) = (&self.kind, Vec::from_iter(self.perceived(Sight::Seen)));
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
    fn name(&self) -> String {
        match if self.is_gm { self.creatures.len() } else { self.perceived(Sight::Seen).count() } {
            0 => UNKNOWN.to_owned(),
            1 => self.kind.clone(),
            count => format!("{} ×{count}", self.kind),
        }
    }

    /// The first news of the creatures. The notices are from before any blow was struck.
    fn news(&self, meeting: &Meeting, ours: &Noticed, theirs: &Noticed, is_ambush: bool) -> String {
        let (name, seen) = (self.name(), self.perceived(Sight::Seen).count());
        let distances = self.perceived(Sight::Sensed).flat_map(|it| {
            let hexes = self.members.iter().map(move |by| by.hex().unsigned_distance_to(it.hex()));
            hexes.map(move |hexes| it.map().grid.scale.length(hexes))
        });
        let doing = if self.is_gm { &meeting.doing } else { &meeting.seen };
        let is_at_ease = (self.is_gm || seen > 0 && !theirs.has_noticed) && !doing.is_empty();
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
