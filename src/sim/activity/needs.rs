//! Whether a token has the place, the light and the materials for its work.

use super::{
    Job,
    steps::{StepTrial, NO_SUBJECT},
};
use crate::{
    rules::{
        activity::{Ending, Need, Step, Until},
        hex::{Feet, Hex},
        inventory::Inventory,
        light::Light,
        names::Ident,
        stats::Stats,
        viewer::Viewer,
    },
    sim::{
        command::Refusal,
        maps::Maps,
        party::PartyRef,
        sight::{Fog, FogState, MapOptics},
    },
};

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
        let (tiles, cell) = (
            issuer.tiles(world, place.map),
            world.resource::<Maps>().get(place.map).grid.cell(place.hex),
        );
        let is_in_view = self.token.get::<Fog>().state(place.map, place.hex) == FogState::InView;
        if !is_in_view && (place.map != here.map || here.hex.distance_to(place.hex) > 1) {
            return Err(format!("{cell} is out of reach"));
        }
        self.def.needs.iter().try_for_each(|need| match need {
            Need::HexTo(deed)
                if self.rules().terrain_after(tiles.get(place.hex), deed).is_none() =>
            {
                Err(format!("there is nothing to {deed} at {cell}"))
            }
            _ => Ok(()),
        })
    }

    fn check_place(self) -> Result<(), String> {
        let Some(place) = self.work.params.placement else { return Ok(()) };
        let (world, position) = (self.token.world, self.token.position());
        let is_in_reach = place.map == position.map
            && position.hex.unsigned_distance_to(place.hex) <= self.def.reach
            && self.token.gap_to(Feet(0))
                <= self.token.map().grid.scale.length(self.def.reach.max(1))
            && self.token.has_line(position.hex, place.hex);
        let cell = world.resource::<Maps>().get(place.map).grid.cell(place.hex);
        if is_in_reach { Ok(()) } else { Err(format!("{cell} is out of reach")) }
    }

    fn check_need(self, need: &Need) -> Result<(), String> {
        let (rules, map, position) = (self.rules(), self.token.map(), self.token.position());
        let tile = map.tiles.get(position.hex);
        let light = self.token.world.resource::<MapOptics>().get(position.map).light(position.hex);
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
                (!takes_it).then(|| format!("there is nothing to {deed} at {}", map.grid.cell(hex)))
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
        let (position, map, fog) =
            (self.token.position(), self.token.map(), self.token.get::<Fog>());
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
}
