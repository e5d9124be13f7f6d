//! The whole state of a game as one value. Whatever is not in it is derived from what is.

use std::sync::Arc;

use bevy::ecs::change_detection::Tick;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::clock::settle;
use super::conflict::fights::Fights;
use super::dice::Dice;
use super::prelude::*;
use super::tokens::TokenState;
use super::tokens::players::Players;
use super::travel::montage::PaperMontage;
use crate::rules::fingerprint::Fingerprint;
use crate::rules::is_default;
use crate::rules::quest::Quest;
use crate::rules::sight::Settings;

/// The whole state of a game, without its log. Maps, fog and rules are shared, not copied.
///
/// This is also the format of a save: see `format::version` before changing any type in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct State {
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) rules: Arc<Ruleset>,
    pub(crate) settings: Settings,
    pub(crate) clock: Clock,
    pub(crate) dice: Dice,
    pub(crate) maps: Maps,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) party: Party,
    /// Those after the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) parties: Vec<Party>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) montage: PaperMontage,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) quest: Quest,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) fights: Fights,
    pub(crate) tokens: Vec<TokenState>,
    pub(crate) next_token: TokenId,
    #[serde(default, skip_serializing_if = "is_default", serialize_with = "outside_digest")]
    pub(crate) players: Players,
}

fn outside_digest<S: serde::Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
    if to.is_human_readable() { value.serialize(to) } else { to.serialize_unit() }
}

impl State {
    pub(crate) fn of(world: &World) -> Self {
        let tokens = TokenRef::all(world).map(TokenState::of).collect();
        Self { tokens, ..Self::without_tokens(world) }
    }

    pub(crate) fn without_tokens(world: &World) -> Self {
        Self {
            rules: world.resource::<Rules>().0.clone(),
            settings: *world.resource(),
            clock: *world.resource(),
            dice: world.resource::<Dice>().clone(),
            maps: world.resource::<Maps>().clone(),
            party: world.resource::<Parties>().all[0].clone(),
            parties: world.resource::<Parties>().all[1..].to_vec(),
            quest: world.resource::<Quest>().clone(),
            fights: world.resource::<Fights>().clone(),
            montage: world.resource::<PaperMontage>().clone(),
            tokens: Vec::new(),
            next_token: world.resource::<Roster>().next_id,
            players: world.resource::<Players>().clone(),
        }
    }

    /// Those that have no members too.
    pub(crate) fn all_parties(&self) -> impl Iterator<Item = &Party> + Clone {
        [&self.party].into_iter().chain(&self.parties)
    }

    pub(crate) fn all_parties_mut(&mut self) -> impl Iterator<Item = &mut Party> {
        [&mut self.party].into_iter().chain(&mut self.parties)
    }

    /// The first that has members.
    pub(crate) fn first_party(&self) -> Option<&Party> {
        self.all_parties().find(|party| !party.members.is_empty())
    }

    /// Whether anything that [`Self::without_tokens`] reads has been written to since a tick.
    pub(crate) fn is_touched(world: &World, since: Tick) -> bool {
        let ticks = [
            world.get_resource_change_ticks::<Rules>(),
            world.get_resource_change_ticks::<Settings>(),
            world.get_resource_change_ticks::<Clock>(),
            world.get_resource_change_ticks::<Dice>(),
            world.get_resource_change_ticks::<Maps>(),
            world.get_resource_change_ticks::<Parties>(),
            world.get_resource_change_ticks::<Quest>(),
            world.get_resource_change_ticks::<Fights>(),
            world.get_resource_change_ticks::<PaperMontage>(),
            world.get_resource_change_ticks::<Roster>(),
            world.get_resource_change_ticks::<Players>(),
        ];
        ticks.into_iter().flatten().any(|ticks| ticks.is_changed(since, world.read_change_tick()))
    }

    /// Replaces the world's game with this one.
    pub(crate) fn restore(self, world: &mut World) {
        for (_, entity) in Vec::from_iter(world.resource::<Roster>().iter()) {
            world.despawn(entity);
        }
        world.resource_mut::<Rules>().set_changed();
        self.lay_over(world);
    }

    /// Like [`Self::restore`], but the world keeps the tokens that this state does not have.
    pub(crate) fn lay_over(self, world: &mut World) {
        // A change to either of these two has everyone's sight worked out afresh.
        if !Arc::ptr_eq(&self.rules, &world.resource::<Rules>().0) {
            world.insert_resource(Rules(self.rules));
        }
        world.resource_mut::<Settings>().set_if_neq(self.settings);
        world.insert_resource(self.clock);
        world.insert_resource(self.dice);
        world.insert_resource(self.maps);
        world.insert_resource(Parties::new(self.party, self.parties));
        world.insert_resource(self.quest);
        world.insert_resource(self.fights);
        world.insert_resource(self.montage);
        world.insert_resource(self.players);
        world.resource_mut::<Roster>().next_id = self.next_token;
        // All names are given up before any is taken, as two tokens may be swapping theirs.
        let vacate = |state: &TokenState| match world.resource::<Roster>().entity(state.token.id) {
            Some(entity) => world.entity_mut(entity).remove::<Token>().id(),
            None => world.spawn_empty().id(),
        };
        let entities: Vec<Entity> = self.tokens.iter().map(vacate).collect();
        for (token, entity) in self.tokens.into_iter().zip(entities) {
            token.insert_into(world.entity_mut(entity));
        }
        settle(world);
    }

    /// A hash of the whole state. Its three parts can be kept up to date one by one.
    pub(crate) fn digest(&self) -> Fingerprint {
        let tokens = self.tokens.iter().map(Fingerprint::of).sum();
        Fingerprint::of(&self.rules).then(Fingerprint::of(&self.rest())).then(tokens)
    }

    /// Everything but the rules and the tokens.
    pub(crate) fn rest(&self) -> Self {
        Self { rules: default(), tokens: Vec::new(), ..self.clone() }
    }
}
