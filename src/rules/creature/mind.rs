//! What a creature believes and means to do. Its only input is what it has perceived.

use bevy::prelude::{Component, Reflect, ReflectComponent};
use serde::{Deserialize, Serialize};

use super::{Aim, Behaviour, Response, Tuning};
use crate::rules::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Mood {
    /// At its post, or on its patrol.
    #[default]
    Calm,
    Investigating,
    Chasing,
    Searching,
    GivingUp,
    Fleeing,
}

/// A foe, as and when it was perceived.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Percept {
    pub(crate) foe: TokenId,
    pub(crate) hex: Hex,
    pub(crate) is_seen: bool,
    pub(crate) turn: Turn,
}

/// All that a creature knows as it takes its turn.
#[derive(Clone, Copy)]
pub(crate) struct Situation {
    pub(crate) here: Hex,
    /// The nearest foe that it perceives.
    pub(crate) percept: Option<Percept>,
    pub(crate) hp: Option<i64>,
    pub(crate) max_hp: Option<i64>,
}

/// Makes a token act by itself.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Mind {
    pub(crate) behaviour: Ident,
    pub(crate) mood: Mood,
    /// Where it last perceived a foe, which is not where the foe is.
    pub(crate) belief: Option<Percept>,
    pub(crate) post: Hex,
    /// The next hex to make for is the first.
    pub(crate) patrol: Vec<Hex>,
    /// It is only passing, and is gone once it reaches the edge of the map.
    pub(crate) is_passing: bool,
    pub(crate) turns_left: u32,
    /// The fewest hit points that it knows it has had.
    pub(crate) hp: Option<i64>,
    pub(crate) is_provoked: bool,
    /// The GM gives it orders instead.
    pub(crate) is_taken_over: bool,
}

impl Mind {
    /// It knows its hit points from the start, so that it feels a blow struck before its first turn.
    pub(crate) fn new(behaviour: Ident, post: Hex, patrol: Vec<Hex>, stats: &Stats) -> Self {
        Self { behaviour, post, patrol, hp: stats.get(&StatPath::hp()), ..Self::default() }
    }

    /// Makes a hex of another map its post, and forgets the last map.
    pub(crate) fn settle_at(&mut self, post: Hex) {
        (self.post, self.patrol, self.mood, self.belief) = (post, Vec::new(), Mood::Calm, None);
    }

    /// Takes in one turn's situation, and decides what to do.
    pub(crate) fn think(&mut self, behaviour: &Behaviour, tuning: Tuning, known: Situation) -> Aim {
        let Situation { here, percept, hp, max_hp } = known;
        if self.is_passing && self.mood == Mood::Calm {
            self.post = here;
        }
        let is_hurt = hp.zip(self.hp).is_some_and(|(now, before)| now < before);
        (self.hp, self.is_provoked) = (hp, self.is_provoked || is_hurt);
        let is_beaten = hp.zip(max_hp).is_some_and(|(hp, most)| {
            i128::from(hp) * 100 < i128::from(most) * i128::from(behaviour.flees_below)
        });
        if let Some(percept) = percept
            && let response = self.respond(behaviour, here, percept, is_beaten)
            && response != Response::Ignore
        {
            return self.react(response, percept, behaviour);
        }
        if is_hurt {
            self.mood = if is_beaten { Mood::Fleeing } else { Mood::Searching };
            self.turns_left = behaviour.patience;
        }
        self.carry_on(here, tuning)
    }

    fn respond(&self, behaviour: &Behaviour, here: Hex, foe: Percept, is_beaten: bool) -> Response {
        let is_too_far = |limit: Option<u32>, from: Hex| {
            !self.is_provoked && limit.is_some_and(|it| from.unsigned_distance_to(foe.hex) > it)
        };
        let is_at_hand = here.distance_to(foe.hex) <= 1;
        match if foe.is_seen { behaviour.on_seen } else { behaviour.on_sensed } {
            _ if is_beaten => Response::Flee,
            _ if is_too_far(behaviour.leash, self.post) && !is_at_hand => Response::Ignore,
            _ if is_too_far(behaviour.within, here) && self.mood != Mood::Chasing => {
                Response::Ignore
            }
            Response::Ignore if self.is_provoked => Response::Chase,
            Response::Investigate if is_at_hand => Response::Chase,
            response => response,
        }
    }

    fn react(&mut self, response: Response, percept: Percept, behaviour: &Behaviour) -> Aim {
        (self.belief, self.turns_left) = (Some(percept), behaviour.patience);
        let (mood, aim) = match response {
            Response::Flee if self.is_passing => (Mood::Fleeing, Aim::Leave),
            Response::Flee => (Mood::Fleeing, Aim::Avoid(percept.hex)),
            Response::Chase => (Mood::Chasing, Aim::Attack(percept.foe, percept.hex)),
            Response::Investigate | Response::Ignore => (Mood::Investigating, Aim::Go(percept.hex)),
        };
        self.mood = mood;
        aim
    }

    /// A turn on which it perceives nothing that matters to it.
    fn carry_on(&mut self, here: Hex, tuning: Tuning) -> Aim {
        let last_known = self.belief.map_or(here, |belief| belief.hex);
        match self.mood {
            Mood::Calm => self.patrol.first().map_or(Aim::Stay, |hex| Aim::Go(*hex)),
            Mood::Investigating | Mood::Chasing => Aim::Go(last_known),
            Mood::Fleeing if self.is_passing => Aim::Leave,
            Mood::Searching | Mood::Fleeing if self.turns_left == 0 => {
                (self.mood, self.belief, self.is_provoked) = (Mood::GivingUp, None, false);
                self.carry_on(here, tuning)
            }
            Mood::Fleeing => {
                self.turns_left -= 1;
                Aim::Avoid(last_known)
            }
            Mood::Searching => {
                self.turns_left -= 1;
                // Every other side, so that it crosses the spot again and again.
                let side = Hex::NEIGHBORS_COORDS[self.turns_left as usize % 3 * 2];
                Aim::Go(last_known + side * i32::from(tuning.search_radius))
            }
            Mood::GivingUp => Aim::Go(self.patrol.first().copied().unwrap_or(self.post)),
        }
    }

    /// Whether it has had the time to search, and to walk home, since it last perceived a foe.
    pub(crate) fn has_cooled(&self, behaviour: &Behaviour, here: Hex, now: Turn) -> bool {
        let needed = i64::from(behaviour.patience) + i64::from(here.distance_to(self.post));
        self.mood != Mood::Calm && self.belief.is_none_or(|it| now.since(it.turn).0 > needed)
    }

    /// It has got as near as it can to where it was going.
    pub(crate) fn arrive(&mut self, now: Turn) {
        let is_fresh = self.belief.is_some_and(|belief| belief.turn == now);
        match self.mood {
            Mood::Calm if !self.patrol.is_empty() => self.patrol.rotate_left(1),
            Mood::Investigating | Mood::Chasing if !is_fresh => self.mood = Mood::Searching,
            Mood::GivingUp => self.mood = Mood::Calm,
            _ => {}
        }
    }
}
