//! How fast a party is, with all that it carries and all that carries it.

use super::PartyRef;
use crate::rules::journey::load::{Bearer, Burden, Going};
use crate::rules::montage::Speed;
use crate::sim::prelude::*;

impl<'w> TokenRef<'w> {
    fn as_bearer(self) -> Bearer<'w> {
        let path = &self.rules().conflict.movement;
        let own = self.get::<Stats>().get(path).or(self.rules().conflict.usual.get(path));
        let feet = own
            .unwrap_or(Speed::USUAL_FEET.into())
            .saturating_add(self.get::<ActiveEffects>().bonus(path));
        Bearer {
            feet: feet.clamp(0, u16::MAX.into()) as u32,
            inventory: self.get(),
            is_hireling: !self.is_owned(),
        }
    }

    /// The percentage of its speed that exhaustion and the like leave it.
    pub(crate) fn fitness(self) -> u32 {
        self.stat(&StatPath::speed_percent()).saturating_add(100).clamp(0, 1_000) as u32
    }

    /// The percentage of a speed's ground that it covers by itself.
    pub(crate) fn percent_alone(self, speed: &Speed) -> u32 {
        let burden =
            Burden::of(&[self.as_bearer()], PartyRef::of(self.world).going(speed), self.rules());
        burden.gaits[0].percent(speed, self.fitness())
    }
}

impl PartyRef<'_> {
    pub(crate) fn counts_load(self) -> bool {
        self.switches.load.unwrap_or(self.rules.journey.counts_load)
    }

    fn going(self, speed: &Speed) -> Going {
        Going {
            is_afloat: speed.afloat,
            counts_load: self.counts_load(),
            are_beasts_fed: !self.are_beasts_unfed,
        }
    }

    /// That of the standing members, in order.
    pub(crate) fn burden(self, speed: &Speed) -> Burden {
        Burden::of(
            &Vec::from_iter(self.standing().map(TokenRef::as_bearer)),
            self.going(speed),
            self.rules,
        )
    }

    /// The percentage of a speed's ground that its slowest member covers, before the pace.
    pub(crate) fn percent_at(self, speed: &Speed) -> u32 {
        let gaits = self.burden(speed).gaits.into_iter().zip(self.standing());
        gaits.map(|(gait, member)| gait.percent(speed, member.fitness())).min().unwrap_or(0)
    }

    /// The daylight that it takes to cross the hex that it is in.
    pub(crate) fn time_to_cross(self) -> Option<Turns> {
        let speed = self.speed().ok()?;
        let needed = i64::from(self.land()?.cost)
            * i64::from(speed.ground_a_hex(self.overland().grid.scale));
        let a_day = i64::from(speed.ground(speed.hexes)) * i64::from(self.percent_at(speed));
        (needed * self.timetable().daylight.0).checked_div(a_day).map(|turns| Turns(turns.max(1)))
    }
}
