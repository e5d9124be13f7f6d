//! What a token means to do with its turn: by its own mind, or by an order.

use crate::{
    rules::{
        activity::Activity,
        creature::{Aim, Mind, Order, Percept, Situation},
        hex::Hex,
        sight::Sight,
    },
    sim::{clock::Clock, party::PartyRef, tokens::TokenRef},
};

impl<'w> TokenRef<'w> {
    pub(super) fn can_act(self) -> bool {
        !self.is_down() && self.try_get::<Activity>().is_none() && !self.map().is_overland()
    }

    /// Its mind after one more turn's thought, and what it then means to do.
    pub(crate) fn thought(self) -> Option<(Mind, Aim)> {
        let mut mind = self
            .try_get::<Mind>()
            .filter(|it| !it.is_taken_over && self.can_act() && !self.is_gm_hidden())?
            .clone();
        let (here, turn) = (self.position().hex, self.world.resource::<Clock>().now());
        let percepts = self.perceived_foes().map(|(foe, sight)| Percept {
            foe: foe.id,
            hex: foe.position().hex,
            is_seen: sight == Sight::Seen,
            turn,
        });
        let percept = percepts.min_by_key(|it| (here.distance_to(it.hex), !it.is_seen, it.foe));
        let situation = Situation { here, percept, hp: self.hp(), max_hp: self.max_hp() };
        let aim = mind.think(self.behaviour()?, self.rules().conflict.tuning, situation);
        Some((mind, aim))
    }

    /// Where a fallen member lies, if this one is to bring it round before the party leaves a site.
    pub(crate) fn fallen_to_fetch(self) -> Option<Hex> {
        let party = PartyRef::find(self.world).filter(|it| it.visit.is_some())?;
        let is_here = |it: &TokenRef| it.position().map == self.position().map;
        let leavers = party
            .standing()
            .filter(is_here)
            .filter(|it| it.try_get() == Some(&Order::Leave) && it.hexes_a_turn() > 0);
        let mut fallen = party
            .fallen()
            .filter(is_here)
            .filter(|_| !party.is_beset())
            .map(|it| it.position().hex);
        fallen.find(|hex| {
            let nearest = leavers.clone().min_by_key(|it| it.position().hex.distance_to(*hex));
            nearest.is_some_and(|it| it.id == self.id) && self.knows_way_to(*hex)
        })
    }

    /// What its order comes to on this turn, unless nothing is left of it.
    pub(super) fn ordered_aim(self, order: Order) -> Option<Aim> {
        let target = match order {
            Order::Go(hex) => return Some(Aim::Go(hex)),
            Order::Leave => return Some(self.fallen_to_fetch().map_or(Aim::Leave, Aim::Go)),
            Order::Attack(target) => target,
        };
        let is_known = |other: &TokenRef| self.companions().any(|it| it.perceives(*other));
        let chosen = target.and_then(|id| TokenRef::of(self.world, id)).filter(|it| !it.is_down());
        let nearest = || {
            let foes = self.companions().flat_map(TokenRef::perceived_foes).map(|(foe, _)| foe);
            foes.filter(|foe| self.reaches_height_of(*foe))
                .min_by_key(|foe| (self.position().hex.distance_to(foe.position().hex), foe.id))
        };
        let foe = if target.is_some() {
            chosen.filter(|it| is_known(it) && self.reaches_height_of(*it))
        } else {
            nearest()
        }?;
        Some(Aim::Attack(foe.id, foe.position().hex))
    }
}
