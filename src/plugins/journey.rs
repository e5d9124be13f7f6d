//! Reading the party.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::rules::activity::Interruption;
use crate::rules::journey::Mode;
use crate::rules::montage::Weather;
use crate::sim::prelude::*;

/// The party and where its journey stands. Until a token joins, it has no members and is nowhere.
#[derive(SystemParam)]
pub struct Journey<'w> {
    parties: Option<Res<'w, Parties>>,
    roster: Res<'w, Roster>,
    rules: Res<'w, Rules>,
    maps: Res<'w, Maps>,
    clock: Res<'w, Clock>,
}

/// One of a game's parties, as [`Journey::parties`] gives it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PartyReport<'a> {
    /// What commands call it after `with`. The first party's is empty, unless it has been given one.
    pub name: &'a Ident,
    /// Its tokens.
    pub members: Vec<Entity>,
    /// Where it truly is.
    pub position: Position,
    /// Where it thinks it is.
    pub believed_position: Position,
    /// Whether it has lost its way.
    pub is_lost: bool,
    /// The steps that it believes are ahead, the next one first.
    pub route: &'a [Hex],
}

/// A group that moves about an overland map by itself, as [`Journey::bands`] gives it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BandReport<'a> {
    /// The GM's name for it.
    pub name: &'a Ident,
    /// What it is made of.
    pub creature: &'a Ident,
    /// How many are left.
    pub number: u32,
    /// Where it truly is.
    pub position: Position,
}

impl Journey<'_> {
    fn party(&self) -> Option<&Party> {
        self.parties.as_ref()?.iter().next().map(|(_, party)| party)
    }

    /// Every party of the game. The methods that say "it" are about the first of these.
    pub fn parties(&self) -> impl Iterator<Item = PartyReport<'_>> {
        self.parties.iter().flat_map(|it| it.iter()).map(|(_, party)| PartyReport {
            name: &party.name,
            members: party.members.iter().filter_map(|id| self.roster.entity(*id)).collect(),
            position: Position::new(party.map, party.hex),
            believed_position: Position::new(party.map, party.believed()),
            is_lost: party.astray.is_some(),
            route: &party.route,
        })
    }

    /// Every band of every overland map.
    pub fn bands(&self) -> impl Iterator<Item = BandReport<'_>> {
        let all = self
            .maps
            .iter()
            .flat_map(|(id, map)| map.bands.iter().map(move |band| (id, map.grid, band)));
        all.map(|(map, grid, band)| BandReport {
            name: &band.name,
            creature: &band.creature,
            number: band.number,
            position: Position::new(map, band.hex(grid)),
        })
    }

    /// Today in the game's calendar, such as `Marketday, 12 Thaw 412`, or nothing if there is none.
    pub fn date(&self) -> String {
        self.rules.calendar.name_of(self.clock.day_in(&self.rules.daylight))
    }

    /// Its tokens, in the order in which they joined.
    pub fn members(&self) -> impl Iterator<Item = Entity> {
        let ids = self.party().into_iter().flat_map(|party| &party.members);
        ids.filter_map(|id| self.roster.entity(*id))
    }

    /// Where it truly is, which is where its members' [`Position`]s are.
    pub fn position(&self) -> Option<Position> {
        self.party().map(|party| Position::new(party.map, party.hex))
    }

    /// Where it thinks it is, and so where to draw it for its players.
    pub fn believed_position(&self) -> Option<Position> {
        self.party().map(|party| Position::new(party.map, party.believed()))
    }

    /// Whether its navigator has failed, and not yet found the way again.
    pub fn is_lost(&self) -> bool {
        self.party().is_some_and(|party| party.astray.is_some())
    }

    /// Whether it marches on as the clock runs, camping by night.
    pub fn is_travelling(&self) -> bool {
        self.party().is_some_and(|party| party.mode == Mode::Travelling)
    }

    /// The steps that it believes are ahead, the next one first.
    pub fn route(&self) -> &[Hex] {
        self.party().map_or(&[], |party| &party.route)
    }

    /// The weather of this watch, once the day has been rolled.
    pub fn weather(&self) -> Option<&Weather> {
        let check = self.party()?.today.as_ref()?.current_weather()?;
        self.rules.travel.weather_on(check.weather_roll.roll)
    }

    /// The reasons of its open question. The clock waits until that is answered.
    pub fn interruptions(&self) -> &[Interruption] {
        self.party().map_or(&[], |party| &party.asking)
    }
}
