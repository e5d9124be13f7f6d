//! The party, and where its journey stands.

use std::collections::BTreeMap;

use bevy::prelude::{Component, Reflect, ReflectComponent, ReflectResource, Resource};
use serde::{Deserialize, Serialize};

use super::{JourneyDay, SHIFTS};
use crate::rules::{
    activity::{Cause, Interruption, Params},
    hex::{Chunks, Hex},
    map::{MapId, Mark, Tile},
    names::Ident,
    shared::Shared,
    time::Turns,
    token::TokenId,
};

/// The tokens that travel together. A game without a party has one with no members.
#[derive(Resource, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Resource)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Party {
    pub(crate) members: Vec<TokenId>,
    pub(crate) navigator: Option<TokenId>,
    pub(crate) map: MapId,
    /// Where it truly is.
    pub(crate) hex: Hex,
    pub(crate) pace: String,
    pub(crate) speed: String,
    pub(crate) switches: Switches,
    /// Until it is, no day is rolled and nothing is eaten.
    pub(crate) is_in_the_wild: bool,
    pub(crate) mode: Mode,
    /// The waypoints still ahead and the steps through them, both as the party believes them.
    pub(crate) waypoints: Vec<Hex>,
    pub(crate) route: Vec<Hex>,
    /// Towards the next hex, in points of cost times turns of daylight, so that no turn is rounded.
    pub(crate) progress: i64,
    pub(crate) astray: Option<Astray>,
    /// Bad weather gives the next navigation check disadvantage.
    pub(crate) is_hampered: bool,
    #[reflect(ignore)]
    pub(crate) today: Option<JourneyDay>,
    #[reflect(ignore)]
    pub(crate) past: Vec<Shared<JourneyDay>>,
    pub(crate) trail: Vec<Footprint>,
    /// Where they differ from the ruleset's rota.
    pub(crate) duties: BTreeMap<TokenId, [Option<Duty>; SHIFTS]>,
    /// The shift whose duties have been taken up.
    pub(crate) shift: Option<usize>,
    /// Whether the members have been put on the road today.
    pub(crate) is_marching: bool,
    pub(crate) slept: BTreeMap<TokenId, Turns>,
    /// Someone went without food yesterday.
    pub(crate) is_starving: bool,
    pub(crate) locale: Option<Locale>,
    /// The reasons of its open question.
    pub(crate) asking: Vec<Interruption>,
    pub(crate) muted: Vec<Cause>,
}

impl Party {
    pub(crate) fn believed(&self) -> Hex {
        self.astray.as_ref().map_or(self.hex, |astray| astray.believed)
    }

    /// Drops the next waypoints, as far as the party thinks that it is at them.
    pub(crate) fn pass_waypoints(&mut self) {
        let reached = self.waypoints.iter().take_while(|goal| **goal == self.believed()).count();
        self.waypoints.drain(..reached);
    }

    /// From where a thing is to where the party takes it to be.
    pub(crate) fn error(&self) -> Hex {
        self.believed() - self.hex
    }

    /// Whether the players have been told that they are lost, and not where they are.
    pub(crate) fn is_told_lost(&self) -> bool {
        self.switches.tell_lost && self.astray.is_some()
    }

    pub(crate) fn days(&self) -> impl DoubleEndedIterator<Item = &JourneyDay> {
        self.past.iter().map(|day| &**day).chain(&self.today)
    }

    /// Adds a sentence to today's card.
    pub(crate) fn note(&mut self, text: &str) {
        self.today.iter_mut().for_each(|day| day.notes.push(text.to_owned()));
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Switches {
    pub(crate) supplies: bool,
    pub(crate) exhaustion: bool,
    /// Tells the players that they are lost, where they would otherwise ink their map wrongly.
    pub(crate) tell_lost: bool,
    /// An encounter opens a local map, where it would otherwise be left to the GM.
    pub(crate) play_encounters: bool,
    /// The camp has a fire, to see and be seen by.
    pub(crate) fire: bool,
}

/// The local map that the party is on.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Locale {
    pub(crate) map: MapId,
    /// The site, or as much of the creatures as the party made out.
    pub(crate) name: String,
    pub(crate) encounter: Option<Encounter>,
}

/// Who had noticed whom when an encounter opened.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Encounter {
    pub(crate) ours: Notice,
    pub(crate) theirs: Notice,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Notice {
    pub(crate) has_noticed: bool,
    pub(crate) why: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mode {
    /// Its members do as they please. Any route is kept.
    #[default]
    Halted,
    /// On the road by day, and in camp by night.
    Travelling,
    /// In camp until dawn, and then halted.
    Camping,
}

/// What a lost party believes. Its members' own fog stays true, and takes over when it is found.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Astray {
    pub(crate) believed: Hex,
    /// Today's face of the d6, from 0.
    pub(crate) direction: usize,
    #[reflect(ignore)]
    pub(crate) tiles: Chunks<Tile>,
    pub(crate) marks: Vec<Mark>,
    /// The first so many of the marks are from before, and so in their right places.
    pub(crate) sure_marks: usize,
}

/// A hex that the party has been in, and the one that it took it for.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Footprint {
    pub(crate) hex: Hex,
    pub(crate) believed: Hex,
    /// The party has since learnt the truth.
    pub(crate) is_corrected: bool,
}

/// What a member does in one shift of the night.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Duty {
    pub(crate) activity: Ident,
    pub(crate) params: Params,
}

/// The sites and labels that a token knows of.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[serde(transparent)]
pub(crate) struct Chart(pub(crate) Vec<(MapId, Mark)>);

impl Chart {
    pub(crate) fn on(&self, map: MapId) -> impl Iterator<Item = &Mark> {
        self.0.iter().filter(move |(own, _)| *own == map).map(|(_, mark)| mark)
    }

    pub(crate) fn has(&self, map: MapId, mark: &Mark) -> bool {
        self.on(map).any(|own| own == mark)
    }

    pub(crate) fn add(&mut self, map: MapId, mark: &Mark) {
        if !self.has(map, mark) {
            self.0.push((map, mark.clone()));
        }
    }
}
