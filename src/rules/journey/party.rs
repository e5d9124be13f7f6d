//! The party: where its journey stands, the local map that it visits, and what its members have
//! charted.

use std::collections::BTreeMap;
use std::mem::take;

use bevy::prelude::{Component, Reflect, ReflectComponent};
use serde::{Deserialize, Serialize};

use super::{JourneyDay, Parley, Ruling, SHIFTS};
use crate::rules::activity::{Cause, Interruption, Params};
use crate::rules::hex::Chunks;
use crate::rules::is_default;
use crate::rules::map::band::Glimpse;
use crate::rules::map::settlement::HeardRumour;
use crate::rules::map::{Mark, Site};
use crate::rules::montage::Travel;
use crate::rules::prelude::*;
use crate::rules::shared::{Shared, SharedList};
use crate::rules::wording::{Reader, own_of};

/// The tokens that travel together. A game without a party has one with no members.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Party {
    /// The first need have none.
    #[serde(skip_serializing_if = "Ident::is_empty")]
    pub(crate) name: Ident,
    pub(crate) members: Vec<TokenId>,
    /// Those who have left it, and eat from their own packs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) apart: Vec<TokenId>,
    /// The steps that tokens have begun without the party.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) lone_steps: BTreeMap<TokenId, LoneStep>,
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
    /// At a speed in miles, it is also times the miles of a hex.
    pub(crate) progress: i64,
    pub(crate) astray: Option<Astray>,
    /// Bad weather gives the next navigation check disadvantage.
    pub(crate) is_hampered: bool,
    #[reflect(ignore)]
    pub(crate) today: Option<JourneyDay>,
    #[reflect(ignore)]
    pub(crate) past: SharedList<Shared<JourneyDay>>,
    #[reflect(ignore)]
    pub(crate) trail: SharedList<Footprint>,
    /// Where they differ from the ruleset's rota.
    pub(crate) duties: BTreeMap<TokenId, [Option<Duty>; SHIFTS]>,
    /// The shift whose duties have been taken up.
    pub(crate) shift: Option<usize>,
    /// Whether the members have been put on the road today.
    pub(crate) is_marching: bool,
    pub(crate) slept: BTreeMap<TokenId, Turns>,
    /// Those whose own sleep outlasts the camp that another player has called.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) sleeping_in: Vec<TokenId>,
    /// The fallen whose own player, or the GM, has told the party to leave.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) given_up: Vec<TokenId>,
    /// Someone went without food yesterday.
    pub(crate) is_starving: bool,
    /// So did its beasts.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) are_beasts_unfed: bool,
    /// Since it last rested, under rules that count them.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) days_marched: u32,
    #[serde(rename = "locale")]
    pub(crate) visit: Option<Visit>,
    /// The reasons of its open question.
    pub(crate) asking: Vec<Interruption>,
    pub(crate) muted: Vec<Cause>,
    /// What is rolled for it waits for the GM. That depends on who is at the table, so no scene says.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) gm_first: bool,
    /// Oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[reflect(ignore)]
    pub(crate) rulings: Vec<Ruling>,
    /// The landmarks that the GM has had it overlook from this hex.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) missed: Vec<Ident>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) heard: Vec<HeardRumour>,
    /// The dawn of the last day on which it listened for rumours.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) gossiped: Option<Turn>,
    /// The peaceful meeting that its question is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[reflect(ignore)]
    pub(crate) parley: Option<Parley>,
    /// What it made out of the bands when it last looked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[reflect(ignore)]
    pub(crate) glimpses: Vec<Glimpse>,
    /// What it has made out lately, and so is no news, with when it last did.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[reflect(ignore)]
    pub(crate) familiar: Vec<(Glimpse, Turn)>,
    /// The band whose tracks it keeps to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) following: Option<Ident>,
    /// The band that is on its local map, with its tokens there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) facing: Option<(Ident, Vec<TokenId>)>,
}

/// A step to the next hex that was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LoneStep {
    pub(crate) from: Hex,
    pub(crate) to: Hex,
    /// In the units of the party's.
    pub(crate) progress: i64,
}

impl Party {
    const UNNAMED: &str = "The party";

    pub(crate) fn label(&self) -> &str {
        if self.name.is_empty() { Self::UNNAMED } else { self.name.as_str() }
    }

    pub(crate) fn is_called(&self, name: &Ident) -> bool {
        name.is(self.label()) || self.name.is_empty() && name.is("party")
    }

    /// Refuses a name that commands would take for something else.
    pub(crate) fn check_name(name: &Ident) -> Result<(), String> {
        match [Self::UNNAMED, "party", "all"].iter().any(|it| name.is(it)) {
            true => Err(format!("a party cannot be called \"{name}\"")),
            false => Ok(()),
        }
    }

    /// Keeps only its name, its days and its trail.
    pub(crate) fn disband(&mut self) {
        *self = Self { name: take(&mut self.name), ..Self::default() }.after(take(self));
    }

    /// A party of one, halted where that token stands.
    pub(crate) fn around(first: TokenId, Position { map, hex, .. }: Position) -> Self {
        Self {
            members: vec![first],
            map,
            hex,
            pace: Travel::DEFAULT_PACE.into(),
            speed: Travel::DEFAULT_SPEED.into(),
            switches: Switches { exhaustion: true, ..Switches::default() },
            trail: [Footprint { hex, believed: hex, is_corrected: true }].into_iter().collect(),
            ..Self::default()
        }
    }

    /// This party in the place of an earlier one, whose days and trail are not to be lost.
    pub(crate) fn after(mut self, earlier: Self) -> Self {
        let Self { mut past, today, mut trail, map, apart, .. } = earlier;
        past.extend(today.map(Shared::new));
        if self.members.is_empty() || self.map == map {
            trail.extend(self.trail.iter().copied());
            (self.map, self.trail) = (map, trail);
        }
        Self { past, apart, ..self }
    }

    pub(crate) fn has(&self, token: TokenId) -> bool {
        self.members.contains(&token)
    }

    /// Takes a token out of the party, with all that is kept for it.
    pub(crate) fn remove(&mut self, member: TokenId) {
        self.members.retain(|id| *id != member);
        self.navigator.take_if(|id| *id == member);
        self.duties.remove(&member);
        self.slept.remove(&member);
    }

    /// Whether it is on the map that was made for an encounter.
    pub(crate) fn is_in_encounter(&self) -> bool {
        self.visit.as_ref().is_some_and(|visit| visit.encounter.is_some())
    }

    /// Whether a member on this map is where the party is.
    pub(crate) fn is_on(&self, map: MapId) -> bool {
        map == self.visit.as_ref().map_or(self.map, |visit| visit.map)
    }

    pub(crate) fn clear_route(&mut self) {
        (self.waypoints, self.route, self.progress, self.following) = Default::default();
    }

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

    /// How far its day cards have been written.
    pub(crate) fn card_position(&self) -> CardPosition {
        CardPosition(self.past.len(), self.today.as_ref().map_or(0, |day| day.notes.len()))
    }

    pub(crate) fn days(&self) -> impl DoubleEndedIterator<Item = &JourneyDay> {
        self.past.iter().map(|day| &**day).chain(&self.today)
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
    /// Creatures that are met may be peaceful, where they would otherwise act by their nature.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) reactions: bool,
    /// What its members carry slows them. With none, the rules say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) load: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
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

/// A place in the party's day cards: a day and a note of that day, both from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct CardPosition(pub(crate) usize, pub(crate) usize);

/// The local map that the party is on.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Visit {
    pub(crate) map: MapId,
    /// The site, or as much of the creatures as the party made out.
    pub(crate) name: String,
    pub(crate) encounter: Option<Encounter>,
}

impl Visit {
    /// With one reader's words, and no others.
    pub(crate) fn as_read_by(&self, reader: Reader) -> Self {
        let mut own = self.clone();
        let Some(encounter) = &mut own.encounter else { return own };
        let (truth, by_player) = (encounter.truth.take(), take(&mut encounter.by_player));
        let sighting = match reader {
            Reader::Gm => own_of_gm(truth, encounter),
            Reader::Player(player) => own_of(&by_player, player).cloned(),
        };
        if let Some(FirstSight { name, ours, theirs }) = sighting {
            (own.name, encounter.ours, encounter.theirs) = (name, ours, theirs);
        }
        own
    }
}

fn own_of_gm(truth: Option<TrueOpening>, told: &Encounter) -> Option<FirstSight> {
    let TrueOpening { name, our_why, their_why, was_noticed, .. } = truth?;
    let ours = Noticed { why: our_why, ..told.ours };
    let theirs = Noticed { has_noticed: was_noticed || told.theirs.has_noticed, why: their_why };
    Some(FirstSight { name, ours, theirs })
}

/// What one reader is told of how an encounter opened.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct FirstSight {
    pub(crate) name: String,
    pub(crate) ours: Noticed,
    pub(crate) theirs: Noticed,
}

/// Who had noticed whom when an encounter opened.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Encounter {
    pub(crate) ours: Noticed,
    pub(crate) theirs: Noticed,
    /// None if the party saw all that there was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) truth: Option<TrueOpening>,
    /// In a party of several players, what each made out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) by_player: Vec<(Ident, FirstSight)>,
}

/// The words of an encounter's opening as the GM is given them, with every creature named.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct TrueOpening {
    pub(crate) name: String,
    /// The first news of them.
    pub(crate) news: String,
    pub(crate) our_why: String,
    pub(crate) their_why: String,
    /// Whether any creature noticed the party, seen or not.
    #[serde(default)]
    pub(crate) was_noticed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Noticed {
    pub(crate) has_noticed: bool,
    /// Empty if the reader cannot tell whether it has.
    pub(crate) why: String,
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

    /// Adds the sites that every traveller has heard of.
    pub(crate) fn add_known(&mut self, id: MapId, map: &HexMap) {
        map.sites.iter().filter(|site| site.known).map(Site::mark).for_each(|it| self.add(id, &it));
    }

    pub(crate) fn remove(&mut self, map: MapId, mark: &Mark) {
        self.0.retain(|(own, known)| (*own, known) != (map, mark));
    }

    pub(crate) fn forget_map(&mut self, map: MapId) {
        self.0.retain(|(own, _)| *own != map);
    }
}
