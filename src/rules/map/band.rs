//! Bands: groups that really are somewhere on an overland map, and how they get about.

use serde::{Deserialize, Serialize};

use super::Mark;
use super::search::SearchBudget;
use crate::rules::creature::Response;
use crate::rules::dice::{Die, FaceSource};
use crate::rules::findings::{FieldPath, Findings};
use crate::rules::is_default;
use crate::rules::journey::{Country, Stance};
use crate::rules::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BandRules {
    /// From how many hexes a band and a party make each other out in clear daylight.
    pub(crate) sight: u32,
    /// From how many a camp fire shows on a clear night.
    pub(crate) fire_shows: u32,
    /// In days.
    pub(crate) tracks_last: u16,
    /// The `water` of the lightest rain that washes tracks out.
    pub(crate) washed_out_by: u32,
    /// What a navigator's passive check must reach to find fresh tracks, and how much more for each day.
    pub(crate) tracking_dc: i32,
    pub(crate) dc_a_day: i32,
    /// For how long a party remembers what it has made out, and does not stop for it again.
    pub(crate) familiar: Turns,
    /// How long a band that has been met leaves parties alone.
    pub(crate) truce: Turns,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Band {
    /// For the GM alone.
    pub(crate) name: Ident,
    pub(crate) at: Cell,
    pub(crate) creature: Ident,
    /// With none left, it does nothing.
    pub(crate) number: u32,
    /// The stops that it goes round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) route: Vec<Cell>,
    /// With no route, it wanders so many hexes from home.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) range: u32,
    /// Where it started, unless it is given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) home: Option<Cell>,
    /// The days that it stays at each stop, or at home.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) rests: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) by_night: bool,
    /// With none, it walks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) speed: Option<String>,
    /// Its camp has a fire.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) fire: bool,
    /// What it does about a party that it perceives from afar.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) on_sight: Response,
    /// With none, its reaction is rolled at each meeting.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) stance: Option<Stance>,
    /// It can be talked with, whatever the bestiary says.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) speaks: bool,
    /// What a party that meets it sees it do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) seen: String,
    /// For the GM alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) note: String,
    /// Only a save has it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) underway: Underway,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Underway {
    /// The place in its route of the stop that it is making for.
    stop: usize,
    /// The next step is last.
    way: Vec<Hex>,
    /// Towards that step, in points of cost times sixths of a day's ground.
    progress: u64,
    rests_until: Turn,
    /// Where it is making for because of a party: where it saw them, or away.
    errand: Option<Hex>,
    pub(crate) truce_until: Turn,
    /// Oldest first.
    pub(crate) tracks: Vec<Track>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Track {
    pub(crate) hex: Hex,
    pub(crate) to: Hex,
    pub(crate) made: Turn,
}

/// A stretch of a band's march.
pub(crate) struct March<'a> {
    pub(crate) country: &'a Country<'a>,
    /// The progress that it makes, and what a point of cost takes.
    pub(crate) gain: u64,
    pub(crate) a_point: u64,
    pub(crate) now: Turn,
    /// What searches for a way that is not there have cost.
    pub(crate) wasted: u64,
}

impl Band {
    const MAX_SEARCHED: u32 = 30_000;
    pub(crate) const MAX_NUMBER: u32 = 10_000;

    pub(crate) fn hex(&self, grid: Grid) -> Hex {
        grid.unbounded(self.at)
    }

    /// Has it choose its way afresh.
    pub(crate) fn rethink(&mut self) {
        (self.underway.way, self.underway.errand, self.underway.progress) = Default::default();
    }

    /// Takes in a party that it perceives in this hex.
    pub(crate) fn notice(&mut self, party: Hex, grid: Grid) {
        let here = self.hex(grid);
        let errand = match self.on_sight {
            Response::Ignore => return,
            Response::Investigate | Response::Chase => Some(party),
            Response::Flee => {
                here.ring(2).filter(|it| grid.contains(*it)).max_by_key(|it| it.distance_to(party))
            }
        };
        if errand != self.underway.errand {
            (self.underway.errand, self.underway.way, self.underway.rests_until) =
                (errand, Vec::new(), Turn(0));
        }
    }

    /// Takes the steps that a march pays for, and stops short in a hex where `meets` holds.
    pub(crate) fn march(
        &mut self,
        march: &mut March,
        dice: &mut impl FaceSource,
        meets: impl Fn(Hex) -> bool,
    ) {
        let grid = march.country.grid;
        self.underway.progress = self.underway.progress.saturating_add(march.gain);
        loop {
            let here = self.hex(grid);
            let next = self
                .next_step(march, dice)
                .and_then(|to| Some((to, march.country.cost(here, to)?)));
            let Some((to, cost)) = next else { return self.rethink() };
            let Some(left) = self.underway.progress.checked_sub(u64::from(cost) * march.a_point)
            else {
                return;
            };
            self.home = self.home.or((self.route.is_empty()).then_some(self.at));
            (self.at, self.underway.progress) = (grid.cell(to), left);
            self.underway.way.pop();
            self.underway.tracks.retain(|old| old.hex != here && old.hex != to);
            self.underway.tracks.push(Track { hex: here, to, made: march.now });
            if self.underway.errand.take_if(|goal| *goal == to).is_none() && self.is_at_a_stop() {
                self.pause(self.rests, march.now);
            }
            if meets(to) {
                return self.underway.progress = 0;
            }
        }
    }

    fn is_at_a_stop(&self) -> bool {
        self.underway.errand.is_none()
            && self.route.get(self.underway.stop).or(self.home.as_ref()) == Some(&self.at)
    }

    /// Stays for some days, and then makes for its next stop.
    fn pause(&mut self, days: u16, now: Turn) {
        self.underway.rests_until = now.plus(Turns::DAY * days.into());
        self.underway.stop = (self.underway.stop + 1) % self.route.len().max(1);
    }

    fn next_step(&mut self, march: &mut March, dice: &mut impl FaceSource) -> Option<Hex> {
        let (grid, here) = (march.country.grid, self.hex(march.country.grid));
        if march.now < self.underway.rests_until {
            return None;
        } else if let Some(next) =
            self.underway.way.last().filter(|next| next.distance_to(here) == 1)
        {
            return Some(*next);
        }
        let home = self.home.map_or(here, |home| grid.unbounded(home));
        let stops =
            self.route.iter().enumerate().cycle().skip(self.underway.stop).take(self.route.len());
        let stop =
            stops.map(|(at, cell)| (at, grid.unbounded(*cell))).find(|(_, hex)| *hex != here);
        self.underway.stop = stop.map_or(0, |(at, _)| at);
        let strayed =
            (self.route.is_empty() && here.unsigned_distance_to(home) > self.range).then_some(home);
        self.underway.way = match self.underway.errand.or(stop.map(|(_, hex)| hex)).or(strayed) {
            Some(goal) => {
                let budget = SearchBudget::of(Self::MAX_SEARCHED);
                let way = march.country.rough_way(&budget, here, goal);
                if way.is_none() {
                    march.wasted += u64::from(Self::MAX_SEARCHED / 30);
                    self.pause(1, march.now);
                }
                way?
            }
            None if self.route.is_empty() => vec![self.wander(march.country, home, dice)?],
            None => return None,
        };
        self.underway.way.last().copied()
    }

    /// A neighbouring hex in its range, other than the one that it came from if there is one.
    fn wander(&self, country: &Country, home: Hex, dice: &mut impl FaceSource) -> Option<Hex> {
        let (here, last) =
            (self.hex(country.grid), self.underway.tracks.last().map(|track| track.hex));
        let is_open = |to: &Hex| {
            to.unsigned_distance_to(home) <= self.range && country.cost(here, *to).is_some()
        };
        let (back, on): (Vec<_>, Vec<_>) =
            here.all_neighbors().into_iter().filter(is_open).partition(|to| Some(*to) == last);
        Die::new(on.len() as u32)
            .map(|die| on[dice.face(die) as usize - 1])
            .ok()
            .or(back.first().copied())
    }

    /// What it cannot be played with. A creature or a speed that the rules lack has a stand-in.
    pub(crate) fn check(&self, grid: Grid, spot: &FieldPath, findings: &mut Findings) {
        let home = self.home.iter().map(|cell| ("home", cell));
        for (field, cell) in [("at", &self.at)]
            .into_iter()
            .chain(home)
            .chain(self.route.iter().map(|cell| ("route", cell)))
        {
            findings.accept(spot.at(field), grid.locate(*cell));
        }
        findings.accept(spot.at("route"), Limit::WAYPOINTS.check(self.route.len()));
        if self.number > Self::MAX_NUMBER {
            findings.error(spot.at("number"), format!("a band has {} at most", Self::MAX_NUMBER));
        }
        if self.creature.is_empty() {
            findings.error(spot.at("creature"), "the creature needs a name");
        }
        if !grid.scale.is_overland() {
            findings.error(spot.clone(), "a band must be on an overland map");
        }
        let Underway { way, errand, tracks, stop, .. } = &self.underway;
        let mut hexes =
            way.iter().chain(errand).chain(tracks.iter().flat_map(|it| [&it.hex, &it.to]));
        if *stop > Limit::WAYPOINTS.max
            || hexes.any(|hex| hex.x.unsigned_abs().max(hex.y.unsigned_abs()) > 2 * grid.span())
        {
            findings
                .error(spot.at("underway"), "it is making for a hex that the map does not have");
        }
    }
}

/// Something that a party makes out of a band that it has not met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Glimpse {
    pub(crate) band: Ident,
    pub(crate) sign: BandSign,
    /// From the party's hex to the band, or the way that the tracks lead.
    pub(crate) towards: Hex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum BandSign {
    Figures,
    Fire,
    Tracks,
}

impl Glimpse {
    /// For a party that takes itself to be in this hex.
    pub(crate) fn mark(&self, from: Hex) -> Mark {
        let (name, icon) = match self.sign {
            BandSign::Figures => ("Figures", "users"),
            BandSign::Fire => ("A camp fire", "campfire"),
            BandSign::Tracks => ("Tracks", "footprints"),
        };
        Mark { hex: from + self.towards, name: name.into(), icon: Some(icon.into()) }
    }
}

impl HexMap {
    pub(crate) fn band(&self, name: &Ident) -> Option<&Band> {
        self.bands.iter().find(|band| band.name == *name)
    }
}
