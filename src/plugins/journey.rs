//! Reading the party.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::rules::activity::Interruption;
use crate::rules::journey::{Mode, Party};
use crate::rules::montage::Weather;
use crate::sim::prelude::*;

/// The party and where its journey stands. Until a token joins, it has no members and is nowhere.
#[derive(SystemParam)]
pub struct Journey<'w> {
    party: Option<Res<'w, Party>>,
    roster: Res<'w, Roster>,
    rules: Res<'w, Rules>,
}

impl Journey<'_> {
    fn party(&self) -> Option<&Party> {
        self.party.as_deref().filter(|party| !party.members.is_empty())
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
