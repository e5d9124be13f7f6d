//! Keeps count of a fight for each who is told of it, and ends it with who fell, who fled and what
//! was lost.

use bevy::prelude::*;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::rules::acquaintance::without_number;
use crate::rules::creature::Mood;
use crate::rules::names::listed;
use crate::rules::viewer::everyone;
use crate::rules::wording::News;
use crate::sim::party::news::note_company;
use crate::sim::party::{PartyRef, each_party, party_mut};
use crate::sim::prelude::*;
use crate::sim::tokens::commands::HurtByHand;
use crate::sim::tokens::handle::report;

/// Those under way. Each reader has their own, so that it holds only what they have seen.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Fights(Vec<Fight>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fight {
    /// None for the GM.
    player: Option<Ident>,
    first_blow: Turn,
    last_blow: Turn,
    /// Whoever struck last may strike again, though nobody perceives them.
    is_pressed: bool,
    fighters: Vec<Fighter>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fighter {
    token: TokenId,
    /// A creature's kind, or the whole name of a player's token.
    name: Ident,
    /// Only that of a player's token is counted.
    damage: i64,
    has_fallen: bool,
    has_fled: bool,
}

impl Fight {
    fn fighter(&mut self, token: TokenRef) -> &mut Fighter {
        let at = self.fighters.iter().position(|it| it.token == token.id).unwrap_or_else(|| {
            let name = match &self.player {
                _ if token.is_owned() => token.name.clone(),
                None => without_number(token.name),
                Some(player) => token.kind_for(Some(player)),
            };
            self.fighters.push(Fighter { token: token.id, name, ..default() });
            self.fighters.len() - 1
        });
        &mut self.fighters[at]
    }

    /// The tokens by which its reader tells that it goes on. A party's members call to each other.
    fn lookouts<'w>(&self, world: &'w World) -> Vec<TokenRef<'w>> {
        let is_own =
            |it: &TokenRef| self.player.as_ref().is_none_or(|player| it.is_played_by(player));
        let parties = PartyRef::all(world)
            .filter(|party| party.visit.is_some() && party.members().any(|it| is_own(&it)));
        let mut owned = TokenRef::owned(world);
        owned.retain(|it| is_own(it) || parties.clone().any(|party| party.has(it.id)));
        owned
    }

    fn is_over(&self, world: &World) -> bool {
        let is_quiet = !self.is_pressed || world.resource::<Clock>().now() > self.last_blow;
        let lookouts = self.lookouts(world);
        let is_attacking = lookouts.iter().any(|it| matches!(it.try_get(), Some(Order::Attack(_))));
        let keeps_out_of_it = |(foe, sight): (TokenRef, Sight)| {
            let mood = foe.try_get::<Mind>().filter(|_| sight == Sight::Seen).map(|mind| mind.mood);
            !is_attacking && matches!(mood, Some(Mood::Calm | Mood::Fleeing | Mood::GivingUp))
        };
        is_quiet && lookouts.iter().flat_map(|it| it.perceived_foes()).all(keeps_out_of_it)
    }

    fn summary(&self) -> String {
        let those = |test: fn(&&Fighter) -> bool| {
            let names =
                Vec::from_iter(self.fighters.iter().filter(test).map(|it| it.name.as_str()));
            let counted = names.iter().unique().map(|name| {
                match names.iter().filter(|it| *it == name).count() {
                    1 => (*name).to_owned(),
                    count => format!("{name} ×{count}"),
                }
            });
            Some(listed(&Vec::from_iter(counted))).filter(|_| !names.is_empty())
        };
        let rounds = self.last_blow.since(self.first_blow).0.saturating_add(1);
        let mut sentences = vec![
            format!("The fight ends after {rounds} round{}.", if rounds == 1 { "" } else { "s" }),
            format!("{} fell.", those(|it| it.has_fallen).unwrap_or("Nobody".into())),
        ];
        sentences.extend(
            those(|it| it.has_fled && !it.has_fallen).map(|names| format!("{names} fled.")),
        );
        let hurt = self.fighters.iter().filter(|it| it.damage > 0);
        let losses = Vec::from_iter(hurt.map(|it| format!("{} lost {} hp", it.name, it.damage)));
        sentences.extend((!losses.is_empty()).then(|| listed(&losses) + "."));
        sentences.join(" ")
    }
}

impl Fights {
    /// How many rounds of the viewer's fight have been played, if there is one.
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    pub(crate) fn rounds(&self, world: &World, viewer: &Viewer) -> Option<i64> {
        let fight = self.0.iter().find(|it| it.player.as_ref() == viewer.player(world))?;
        Some(world.resource::<Clock>().now().since(fight.first_blow).0.saturating_add(1))
    }
}

/// Counts a blow for a player, or for the GM. `struck` is None if they did not see whom it was at.
pub(super) fn count_blow(
    world: &mut World,
    player: Option<&Ident>,
    struck: Option<TokenId>,
    damage: i64,
) {
    world.resource_scope(|world, mut fights: Mut<Fights>| {
        let (now, fights) = (world.resource::<Clock>().now(), &mut fights.0);
        let at = fights.iter().position(|it| it.player.as_ref() == player).unwrap_or_else(|| {
            fights.push(Fight { player: player.cloned(), first_blow: now, ..default() });
            fights.len() - 1
        });
        let (fight, struck) = (&mut fights[at], struck.and_then(|id| TokenRef::of(world, id)));
        let fells = struck.and_then(TokenRef::hp).is_some_and(|hp| damage > 0 && hp <= damage);
        (fight.last_blow, fight.is_pressed) = (now, !fells);
        if let Some(struck) = struck {
            let fighter = fight.fighter(struck);
            let lost = struck.hp().filter(|_| struck.is_owned()).map_or(0, |hp| damage.min(hp));
            (fighter.has_fallen, fighter.damage) =
                (fighter.has_fallen || fells, fighter.damage.saturating_add(lost));
        }
    });
}

/// Counts a wound that the GM gives in a fight, for those who see it.
pub(super) fn count_wound(wound: On<HurtByHand>, mut commands: Commands) {
    let HurtByHand(id, damage) = *wound;
    commands.queue(move |world: &mut World| {
        let Some(hurt) = TokenRef::of(world, id) else { return };
        let mut witnesses = TokenRef::owned(world);
        witnesses.retain(|it| it.id == id || it.sees(hurt));
        let is_met = PartyRef::all(world).any(|it| it.is_in_encounter() && it.is_on(hurt.map_id()));
        let is_beset = witnesses.iter().any(|it| it.perceived_foes().next().is_some());
        let players = witnesses.iter().filter_map(|it| it.owner()).unique_by(|it| it.key());
        let readers = players.chain([everyone()]).map(|it| Some(it.clone())).chain([None]);
        let open = &world.resource::<Fights>().0;
        let is_fighting =
            |reader: &_| is_met && is_beset || open.iter().any(|it| it.player == *reader);
        let readers = Vec::from_iter(readers.filter(|it| !witnesses.is_empty() && is_fighting(it)));
        readers.iter().for_each(|reader| count_blow(world, reader.as_ref(), Some(id), damage));
    });
}

/// Counts a creature that has turned to flee, or has turned back, for those who see it.
pub(super) fn count_flight(world: &mut World, creature: TokenHandle, flees: bool) {
    let mut news = News::from("");
    world.resource_scope(|world, mut fights: Mut<Fights>| {
        let creature = creature.read(world);
        for fight in &mut fights.0 {
            let sees = |player| {
                TokenRef::owned(world).iter().any(|it| it.is_played_by(player) && it.sees(creature))
            };
            let is_near =
                || fight.lookouts(world).iter().any(|it| it.map_id() == creature.map_id());
            if fight.player.as_ref().map_or_else(is_near, sees) {
                let had_fled = std::mem::replace(&mut fight.fighter(creature).has_fled, flees);
                let line = |name: &Ident| format!("{name} turns to flee.");
                match fight.player.clone() {
                    _ if had_fled || !flees => {}
                    Some(player) => news
                        .others
                        .by_player
                        .push((player.clone(), line(&creature.name_for(Some(&player))))),
                    None => news.others.truth = Some(line(creature.name)),
                }
            }
        }
    });
    report(world, &Vec::from_iter(TokenRef::owned(world).iter().map(|it| it.id)), &news);
}

pub(super) fn end_those_over(world: &mut World) {
    let fights = &world.resource::<Fights>().0;
    let is_over = Vec::from_iter(fights.iter().map(|fight| fight.is_over(world)));
    end(world, is_over);
}

/// Ends those of the party's players, as it leaves the map that they were on.
pub(crate) fn end_partys_fights(world: &mut World) {
    let (party, fights) = (PartyRef::of(world), &world.resource::<Fights>().0);
    let is_partys = |fight: &Fight| fight.lookouts(world).iter().any(|it| party.has(it.id));
    end(world, fights.iter().map(is_partys).collect());
}

fn end(world: &mut World, is_over: Vec<bool>) {
    if !is_over.contains(&true) {
        return;
    }
    let (mut news, mut is_over, mut fighters) = (News::from(""), is_over.into_iter(), Vec::new());
    for fight in world.resource_mut::<Fights>().0.extract_if(.., |_| is_over.next() == Some(true)) {
        fighters.extend(fight.fighters.iter().map(|it| it.token));
        match &fight.player {
            Some(player) => news.others.by_player.push((player.clone(), fight.summary())),
            None => news.others.truth = Some(fight.summary()),
        }
    }
    each_party(world, |world| {
        // Of several on local maps, it is the news of those who were in it.
        let is_theirs = |party: PartyRef| {
            party.others().all(|it| it.visit.is_none())
                || fighters.iter().any(|id| {
                    party.has(*id)
                        || TokenRef::of(world, *id).is_some_and(|it| party.is_on(it.map_id()))
                })
        };
        if PartyRef::visiting(world).is_some_and(is_theirs) {
            note_company(world);
            party_mut(world).today.iter_mut().for_each(|day| day.add_note(news.clone()));
        }
    });
    report(world, &Vec::from_iter(TokenRef::owned(world).iter().map(|it| it.id)), &news);
}
