//! Whether a token has the place, the light, the cover and the materials for its work, and how long
//! it will take.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::Job;
use super::steps::{NO_SUBJECT, StepTrial};
use crate::rules::activity::{Basis, Ending, Need, Placement, Step, Until};
use crate::sim::clock::unsettle;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;
use crate::sim::tokens::changes::Changes;

impl<'a> Job<'a> {
    /// What the work lacks to go on, in words that tell only what the token can know.
    pub(super) fn check_needs(self) -> Result<(), String> {
        self.check_place()?;
        self.def.needs.iter().try_for_each(|need| self.check_need(need))?;
        if self.def.needs_name() && self.work.params.name.is_none() {
            return Err(NO_SUBJECT.into());
        }
        if self.def.crafts() {
            StepTrial::new(self).run(&Step::Craft)?;
        }
        Ok(())
    }

    pub(super) fn cannot_start(self, lack: String) -> Refusal {
        Refusal::NotNow(format!("{} cannot start {}: {lack}", self.token.name, self.def.doing()))
    }

    /// Judges the placement by a player's own map, so that trying hexes tells nothing of the true one.
    pub(super) fn check_known_to(self, issuer: &Viewer) -> Result<(), String> {
        let Some(place) = self.work.params.placement else { return Ok(()) };
        let (world, here) = (self.token.world, self.token.position());
        let (tiles, cell) = (issuer.tiles(world, place.map), self.name_of(place));
        let is_in_view = self.token.get::<Fog>().state(place.map, place.hex) == FogState::InView;
        if !is_in_view && (place.map != here.map || here.hex.distance_to(place.hex) > 1) {
            return Err(format!("{cell} is out of reach"));
        }
        let takes = |deed| self.rules().terrain_after(tiles.get(place.hex), deed).is_some();
        self.def.needs.iter().try_for_each(|need| match need {
            Need::HexTo(deed) if !takes(deed) => {
                Err(format!("there is nothing to {deed} at {cell}"))
            }
            _ => Ok(()),
        })
    }

    fn check_place(self) -> Result<(), String> {
        let Some(place) = self.work.params.placement else { return Ok(()) };
        let (token, position, reach) = (self.token, self.token.position(), self.def.reach);
        let is_in_reach = place.map == position.map
            && position.hex.unsigned_distance_to(place.hex) <= reach
            && token.gap_to(Feet(0)) <= token.map().grid.scale.length(reach.max(1))
            && token.has_line(position.hex, place.hex);
        if is_in_reach { Ok(()) } else { Err(format!("{} is out of reach", self.name_of(place))) }
    }

    fn name_of(self, place: Placement) -> String {
        self.token.world.resource::<Maps>().get(place.map).hex_name(place.hex)
    }

    fn check_need(self, need: &Need) -> Result<(), String> {
        let (rules, map, position) = (self.rules(), self.token.map(), self.token.position());
        let (tile, light) = (map.tiles.get(position.hex), self.token.optics().light(position.hex));
        let lack = match need {
            Need::Light => {
                // Its own lamp is not lit until it starts.
                let has_lamp = self.def.holds.iter().any(|effect| effect.light.is_some());
                let is_lit = light <= Light::Dim || has_lamp && rules.forced_light(tile).is_none();
                (!is_lit).then(|| "it is too dark".into())
            }
            Need::Cover => {
                (!self.token.has_cover()).then(|| "there is bright light and no cover".into())
            }
            Need::Item(item) => (self.token.carries(item) == 0)
                .then(|| format!("{} has no {item}", self.token.name)),
            Need::Hex | Need::HexTo(_) if self.work.params.placement.is_none() => {
                Some("it needs a hex: add at COL,ROW".into())
            }
            Need::Hex => None,
            Need::HexTo(deed) => {
                let hex = self.work.params.placement.map_or(position.hex, |place| place.hex);
                let takes_it = rules.terrain_after(map.tiles.get(hex), deed).is_some();
                (!takes_it).then(|| format!("there is nothing to {deed} at {}", map.hex_name(hex)))
            }
            Need::Route => PartyRef::around(self.token)
                .is_none_or(|party| party.route.is_empty())
                .then(|| "it takes a party with a route".into()),
            Need::Local => map.is_overland().then(|| "it needs a local map".into()),
            Need::Overland => (!map.is_overland()).then(|| "it needs an overland map".into()),
        };
        lack.map_or(Ok(()), Err)
    }

    /// The hexes within reach and in view whose terrain takes a deed, nearest first.
    pub(super) fn nearby(self, deed: &'a Ident) -> impl Iterator<Item = Hex> + 'a {
        let token = self.token;
        let (position, map, fog) = (token.position(), token.map(), token.get::<Fog>());
        position.hex.spiral_range(0..=self.def.reach.min(map.grid.span())).filter(move |hex| {
            let apparent = self.rules().disguised(map.tiles.get(*hex));
            fog.state(position.map, *hex) == FogState::InView
                && self.rules().terrain_after(apparent, deed).is_some()
        })
    }

    /// The work's own ending, if the time for it has come.
    pub(super) fn due_ending(self) -> Option<&'a Ending> {
        let (stats, inventory) = (self.token.get::<Stats>(), self.token.get::<Inventory>());
        self.def.ends.as_ref().filter(|ending| match ending.until() {
            Until::NoneNearby(deed) => self.nearby(deed).next().is_none(),
            Until::Reaches(path, goal) => stats.get(path).unwrap_or(0) >= *goal,
            // The journey ends it.
            Until::Arrival => false,
            Until::RunsOut(item) => inventory.count(item) == 0,
        })
    }

    /// What a turn takes off the moves that are left.
    pub(super) fn rate(self) -> Moves {
        match self.def.based_on {
            Basis::Speed => Moves(self.token.live_speed()),
            Basis::Time => Moves::PER_TURN,
            Basis::Neither => Moves(0),
        }
    }

    /// How long until the moves run out, if they will. Work of no length takes one turn.
    pub(super) fn turns_left(self) -> Option<Turns> {
        match self.def.based_on {
            Basis::Neither => None,
            _ if self.work.moves_left.0 <= 0 => Some(Turns::ONE),
            _ => self.work.moves_left.turns_at(self.rate()),
        }
    }

    /// How long until the turn that completes a period of work.
    pub(super) fn turns_to_next(self, period: Turns) -> Turns {
        let period = period.0.max(1);
        Turns(period - self.work.worked.0.rem_euclid(period))
    }

    /// How long until the work ends, as far as the worker can tell.
    pub(crate) fn time_left(self) -> Option<Turns> {
        let of_ending = || {
            let Until::NoneNearby(deed) = self.def.ends.as_ref()?.until() else { return None };
            let period = self.def.on_turn.iter().find_map(|step| match step {
                Step::DoNearby(_) => Some(Turns::ONE),
                Step::Every(period, steps) if steps.contains(&Step::DoNearby(deed.clone())) => {
                    Some(*period)
                }
                _ => None,
            })?;
            let after_the_next = self.nearby(deed).count().saturating_sub(1) as i64;
            let rest = after_the_next.saturating_mul(period.0);
            Some(Turns(rest.saturating_add(self.turns_to_next(period).0)))
        };
        self.turns_left().into_iter().chain(of_ending()).min()
    }

    /// How much is done, in hundredths.
    pub(crate) fn percent_done(self) -> Option<u8> {
        let (done, left) = match self.def.based_on {
            Basis::Neither => (self.work.worked.0, self.time_left()?.0),
            _ => (self.work.moves.0.saturating_sub(self.work.moves_left.0), self.work.moves_left.0),
        };
        let (done, whole) = (i128::from(done), i128::from(done) + i128::from(left));
        Some((done * 100 / whole.max(1)).clamp(0, 100) as u8)
    }

    /// Why the work makes no progress though the clock runs.
    pub(crate) fn stall(self) -> Option<String> {
        (self.def.based_on == Basis::Speed && self.turns_left().is_none())
            .then(|| format!("{} has a speed of 0, and makes no progress", self.token.name))
    }

    /// The verb and what it is done to: "crafting torches", "searching at 4,2".
    pub(crate) fn describe(self) -> String {
        let (params, mut words) = (&self.work.params, vec![self.def.doing()]);
        if let Some(recipe) = self.recipe() {
            words.push(recipe.id.to_string());
            words.extend((self.batches() != 1).then(|| format!("×{}", self.batches())));
        }
        words.extend(params.name.as_ref().map(ToString::to_string));
        words.extend(params.placement.map(|place| format!("at {}", self.name_of(place))));
        words.join(" ")
    }
}

impl TokenRef<'_> {
    /// Whether its hex has cover, a zone to be lost in, or poor light.
    fn has_cover(self) -> bool {
        let (rules, position) = (self.rules(), self.position());
        let tile = self.map().tiles.get(position.hex);
        rules.terrain_of(tile).is_some_and(|terrain| terrain.cover)
            || rules.zones_of(tile).of(&rules.zones).any(|zone| zone.lends.is_some())
            || self.optics().light(position.hex) != Light::Bright
    }
}

/// The few tokens that may have an effect which needs cover.
#[derive(Resource, Default)]
pub(super) struct Hiders(BTreeSet<TokenId>);

pub(super) fn list_hiders(
    tokens: Query<(&Token, &ActiveEffects)>,
    changes: Res<Changes>,
    mut hiders: ResMut<Hiders>,
) {
    for (token, effects) in tokens.iter_many(&changes.effects) {
        if effects.0.iter().any(|effect| effect.needs_cover) {
            hiders.0.insert(token.id);
        } else {
            hiders.0.remove(&token.id);
        }
    }
}

pub(super) fn flush_out(world: &mut World) {
    let hiders = world.resource::<Hiders>().0.iter().filter_map(|id| TokenRef::of(world, *id));
    for token in handles(hiders.filter(|token| !token.has_cover())) {
        let effects = &mut token.edit::<ActiveEffects>(world).0;
        for effect in Vec::from_iter(effects.extract_if(.., |effect| effect.needs_cover)) {
            token.log(world, format_args!("is in the open, and no longer {}", effect.name));
            unsettle(world);
        }
    }
}
