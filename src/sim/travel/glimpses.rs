//! What a party makes out of bands that it has not met: figures, fires and tracks.

use bevy::prelude::*;
use itertools::Itertools;

use super::bands;
use super::route::{PlannedRoute, set_course};
use crate::rules::journey::compass;
use crate::rules::journey::country::Visibility;
use crate::rules::map::Mark;
use crate::rules::map::band::{Band, BandSign, Glimpse, Track};
use crate::rules::wording::News;
use crate::sim::party::news::{ask, note};
use crate::sim::party::{PartyRef, own_party, party_mut};
use crate::sim::prelude::*;

commands! {
    /// Plots a route along the freshest tracks in the party's hex, which goes on for as long as they do.
    Follow: Anyone, "follow [with PARTY]" => follow(with) {}
}

impl<'w> PartyRef<'w> {
    /// A band's tracks in the party's hex, if its navigator can find them.
    fn tracks_of(self, band: &'w Band) -> Option<&'w Track> {
        let track = band.underway.tracks.iter().rfind(|track| track.hex == self.hex)?;
        let (rules, days) =
            (self.rules.journey.bands, self.clock().now().since(track.made).0 / Turns::DAY.0);
        let guide = self
            .guide()
            .filter(|it| !it.visibility().is_blinded && it.visibility().sky < Light::Dark)?;
        let passive = guide
            .stat(&self.rules.journey.navigation)
            .saturating_add(self.rules.sight.passive_default);
        (passive
            >= i64::from(rules.tracking_dc)
                .saturating_add(days.saturating_mul(rules.dc_a_day.into())))
        .then_some(track)
    }

    fn glimpses_of(self, band: &'w Band) -> [Option<Glimpse>; 2] {
        let (map, rules) = (self.overland(), self.rules.journey.bands);
        let (hex, glimpse) = (band.hex(map.grid), |sign, to: Hex| Glimpse {
            band: band.name.clone(),
            sign,
            towards: to - self.hex,
        });
        let is_near = band.number > 0
            && (1..=rules.sight.max(rules.fire_shows))
                .contains(&hex.unsigned_distance_to(self.hex));
        let shows = |range, sky: Option<Light>| {
            let mut eyes = self.present().filter(|it| !it.is_down()).map(TokenRef::visibility);
            eyes.any(|it| {
                Visibility { sky: sky.unwrap_or(it.sky), ..it }
                    .reaches(map, self.rules, self.hex, hex, range)
            })
        };
        let sign = match self.is_daytime() || !band.fire || band.by_night {
            _ if !is_near => None,
            true => shows(rules.sight, None).then_some(BandSign::Figures),
            false => shows(rules.fire_shows, Some(Light::Bright)).then_some(BandSign::Fire),
        };
        [
            sign.map(|sign| glimpse(sign, hex)),
            self.tracks_of(band).map(|track| glimpse(BandSign::Tracks, track.to)),
        ]
    }

    /// Where it takes what it has glimpsed to be.
    pub(crate) fn glimpsed(self) -> impl Iterator<Item = Mark> {
        let marks = self.state.glimpses.iter().map(move |it| it.mark(self.believed()));
        marks.filter(move |mark| !self.is_told_lost() && self.overland().grid.contains(mark.hex))
    }

    fn bearing(self, towards: Hex) -> &'w str {
        let (orientation, rules) = (self.overland().grid.orientation, self.rules);
        let names = if orientation == Orientation::Pointy {
            &rules.journey.pointy_directions
        } else {
            &rules.travel.directions
        };
        let nearness =
            |step: &Hex| step.x * towards.x + step.y * towards.y + step.z() * towards.z();
        compass(orientation)
            .iter()
            .zip(names)
            .max_by_key(|(step, _)| nearness(step))
            .map_or("", |(_, name)| name)
    }

    fn news_of_glimpse(self, glimpse: &Glimpse) -> Option<News> {
        let (band, bearing) = (self.overland().band(&glimpse.band)?, self.bearing(glimpse.towards));
        let away = self.overland().grid.scale.length(glimpse.towards.ulength());
        let told = match glimpse.sign {
            BandSign::Figures => format!("The party sights figures, {away} to the {bearing}."),
            BandSign::Fire => format!("The party sights a camp fire, {away} to the {bearing}."),
            BandSign::Tracks => {
                let age =
                    match self.clock().now().since(self.tracks_of(band)?.made).0 / Turns::DAY.0 {
                        0 => "fresh".into(),
                        1 => "a day old".into(),
                        days => format!("{days} days old"),
                    };
                let makers = match band.number {
                    0 | 1 => "one creature".into(),
                    number => format!("{number} creatures"),
                };
                format!("The party finds the tracks of {makers}, {age}, leading {bearing}.")
            }
        };
        Some(News::new(told.clone(), format!("{told} It is {}.", band.name)))
    }
}

/// Has the party in hand look for bands. It does so on entering a hex and whenever they have moved,
/// and not after every command, so that it sees nothing that the GM is still placing.
pub(super) fn look_out(world: &mut World) {
    let party = PartyRef::of(world);
    let bands = party.overland().bands.iter().take_while(|_| party.visit.is_none());
    let now = Vec::from_iter(bands.flat_map(|band| party.glimpses_of(band)).flatten());
    if now != party.glimpses {
        let (turn, span) = (party.clock().now(), party.rules.journey.bands.familiar);
        let lately = party.familiar.iter().filter(|(_, last)| turn.since(*last) < span).cloned();
        let familiar = party.glimpses.iter().map(|it| (it.clone(), turn)).chain(lately);
        let familiar = Vec::from_iter(familiar.unique_by(|(it, _)| (it.band.key(), it.sign)));
        let is_known = |new: &&Glimpse| {
            familiar.iter().any(|(old, _)| (&old.band, old.sign) == (&new.band, new.sign))
        };
        let news = now.iter().filter(|it| !is_known(it));
        let news = Vec::from_iter(news.filter_map(|it| party.news_of_glimpse(it)));
        let party = &mut *party_mut(world);
        (party.glimpses, party.familiar) = (now, familiar);
        for news in news {
            note(world, news.clone());
            if PartyRef::of(world).is_marching {
                ask(world, Cause::Signs, news);
            }
        }
    }
    bands::meet_any(world);
}

fn follow(_: Follow, world: &World, issuer: &Viewer, with: Option<&Ident>) -> Planned {
    let party = own_party(world, issuer, with)?;
    let Some((band, next)) = party.freshest_tracks() else {
        return not_now("the party knows of no tracks here");
    };
    let band = band.clone();
    party.change(move |world| {
        set_course(world, PlannedRoute { waypoints: vec![next], route: vec![next] });
        let party = &mut *party_mut(world);
        party.following = Some(band);
        party.asking.retain(|reason| reason.cause != Cause::Signs);
    })
}

impl<'w> PartyRef<'w> {
    /// Whose they are, and the hex that the party takes them to lead to.
    pub(crate) fn freshest_tracks(self) -> Option<(&'w Ident, Hex)> {
        let known = self
            .state
            .glimpses
            .iter()
            .filter(|it| it.sign == BandSign::Tracks && self.visit.is_none());
        let made = |it: &&Glimpse| {
            self.overland().band(&it.band).and_then(|band| Some(self.tracks_of(band)?.made))
        };
        let freshest = known.max_by_key(made).map(|it| (&it.band, self.believed() + it.towards));
        freshest.filter(|(_, next)| self.overland().grid.contains(*next))
    }
}

/// Adds the next hex to the route of a party that is following tracks, if they go on.
pub(super) fn keep_to_tracks(world: &mut World) {
    let party = PartyRef::of(world);
    let Some(name) = party.following.as_ref().filter(|_| party.route.is_empty()) else { return };
    let (grid, band) = (party.overland().grid, party.overland().band(name));
    let next = band.and_then(|band| party.tracks_of(band)).map(|track| track.to + party.error());
    if let Some(next) = next.filter(|next| grid.contains(*next)) {
        let party = &mut *party_mut(world);
        (party.waypoints, party.route) = (vec![next], vec![next]);
    } else if !band.is_some_and(|it| {
        it.hex(grid) == party.hex && it.number > 0 && it.underway.truce_until <= party.clock().now()
    }) {
        note(world, "The tracks are lost.");
    }
}
