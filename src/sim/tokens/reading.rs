//! Reading one token.

use bevy::prelude::*;

use super::{Roster, Token, TokenHandle};
use crate::{
    rules::{
        hex::{Feet, Hex},
        inventory::Inventory,
        map::{HexMap, ZoneSet},
        names::{Ident, did_you_mean},
        sight::Sight,
        stats::Stats,
        token::{Position, Side, SightSwitches, TokenId},
    },
    sim::{
        command::Refusal,
        maps::Maps,
        ruleset::Rules,
        sight::{MapOptics, SightFlags},
        travel::PartyRef,
    },
};

/// Read-only access to one token.
#[derive(Clone, Copy)]
pub(crate) struct TokenRef<'w> {
    pub(crate) world: &'w World,
    pub(crate) entity: Entity,
    pub(crate) id: TokenId,
    pub(crate) name: &'w Ident,
}

impl<'w> TokenRef<'w> {
    pub(crate) fn of(world: &'w World, id: TokenId) -> Option<Self> {
        let entity = world.resource::<Roster>().entity(id)?;
        Some(Self { world, entity, id, name: &world.get::<Token>(entity)?.name })
    }

    pub(crate) fn named(world: &'w World, name: &str) -> Result<Self, String> {
        world.resource::<Roster>().id(name).and_then(|id| Self::of(world, id)).ok_or_else(|| {
            let hint = did_you_mean(name, Self::all(world).map(|token| token.name.as_str()));
            format!("there is no token \"{name}\"{hint}")
        })
    }

    pub(crate) fn all(world: &'w World) -> impl Iterator<Item = Self> + Clone {
        let found = move |(id, entity)| {
            Some(Self { world, entity, id, name: &world.get::<Token>(entity)?.name })
        };
        world.resource::<Roster>().iter().filter_map(found)
    }

    /// The tokens that have a `C` which passes a test, in the order of their ids. With many tokens
    /// this is much quicker than going through them [`all`](Self::all).
    pub(crate) fn whose<C: Component>(world: &'w World, test: impl Fn(&C) -> bool) -> Vec<Self> {
        let Some(mut tokens) = world.try_query::<(&Token, &C)>() else { return Vec::new() };
        let passed = tokens.iter(world).filter(|(_, component)| test(component));
        let mut found: Vec<Self> =
            passed.filter_map(|(token, _)| Self::of(world, token.id)).collect();
        found.sort_by_key(|token| token.id);
        found
    }

    /// One of the components that [`Token`] requires.
    pub(crate) fn get<C: Component>(self) -> &'w C {
        self.try_get().expect("a token has its required components")
    }

    pub(crate) fn try_get<C: Component>(self) -> Option<&'w C> {
        self.world.get(self.entity)
    }

    pub(crate) fn position(self) -> Position {
        *self.get()
    }

    pub(crate) fn map(self) -> &'w HexMap {
        self.world.resource::<Maps>().get(self.position().map)
    }

    pub(crate) fn rules(self) -> &'w Rules {
        self.world.resource()
    }

    pub(crate) fn is_down(self) -> bool {
        self.get::<Stats>().is_down()
    }

    /// Whether it is some player's.
    pub(crate) fn is_owned(self) -> bool {
        self.get::<Side>().owner.is_some()
    }

    pub(crate) fn is_foe_of(self, other: TokenRef) -> bool {
        self.get::<Side>().is_foe_of(other.get())
    }

    /// Whether the GM has taken it off the stage, where it touches nothing and sheds no light.
    pub(crate) fn is_gm_hidden(self) -> bool {
        self.get::<SightSwitches>().gm_hidden
    }

    /// How far it is above or below a height.
    pub(crate) fn gap_to(self, elevation: Feet) -> Feet {
        Feet(self.position().elevation.0.saturating_sub(elevation.0).saturating_abs())
    }

    /// Whether it would be in the way of something at a height.
    pub(crate) fn is_level_with(self, elevation: Feet) -> bool {
        self.gap_to(elevation) < self.map().grid.scale.length(1)
    }

    /// Whether it could touch something at a height.
    pub(crate) fn is_within_touch(self, elevation: Feet) -> bool {
        self.gap_to(elevation) <= self.map().grid.scale.length(1)
    }

    pub(crate) fn is_at_edge(self) -> bool {
        self.map().is_edge(self.position().hex)
    }

    /// How many of an item it has.
    pub(crate) fn carries(self, item: &Ident) -> u32 {
        self.get::<Inventory>().count(item)
    }

    pub(crate) fn sight_of(self, other: TokenRef) -> Sight {
        self.get::<SightFlags>().sight(other.id)
    }

    pub(crate) fn sees(self, other: TokenRef) -> bool {
        self.sight_of(other) == Sight::Seen
    }

    /// Whether it sees or senses the other.
    pub(crate) fn perceives(self, other: TokenRef) -> bool {
        self.sight_of(other) != Sight::Unseen
    }

    /// Whether no wall of its map is between two hexes.
    pub(crate) fn has_line(self, from: Hex, to: Hex) -> bool {
        let optics = self.world.resource::<MapOptics>().get(self.position().map);
        optics.line_is_clear(from, to, ZoneSet::NONE)
    }

    /// Itself, and the tokens on its map that have the same owner. They tell each other what they see.
    pub(crate) fn companions(self) -> impl Iterator<Item = TokenRef<'w>> + Clone {
        let owner = self.get::<Side>().owner.as_ref();
        TokenRef::all(self.world).filter(move |other| {
            other.id == self.id
                || owner.is_some()
                    && other.get::<Side>().owner.as_ref() == owner
                    && other.position().map == self.position().map
        })
    }

    /// Refuses what is done hex by hex, for a member of the party on its overland map. The words
    /// must not depend on where it truly is, as it may be lost.
    pub(crate) fn check_local(self) -> Result<(), Refusal> {
        match PartyRef::around(self) {
            Some(_) => Err(Refusal::NotNow(format!(
                "{} is with the party, which moves by travel",
                self.name
            ))),
            None => Ok(()),
        }
    }

    /// Refuses a token that has fallen.
    pub(crate) fn check_standing(self) -> Result<(), Refusal> {
        if self.is_down() {
            return Err(Refusal::NotNow(format!("{} is at 0 hp", self.name)));
        }
        Ok(())
    }

    pub(crate) fn handle(self) -> TokenHandle {
        TokenHandle { entity: self.entity, id: self.id }
    }
}
