//! What a screen that all the players look at shows.

use bevy::prelude::*;
use itertools::Itertools;

use super::builder::last_lines;
use super::tokens::Places;
use super::{LogLine, TokenView, View, shown_maps};
use crate::game::JourneyView;
use crate::game::own_token::outward_badges;
use crate::rules::acquaintance::{Handle, without_number};
use crate::rules::hex::Chunks;
pub(crate) use crate::rules::viewer::TvView;
use crate::sim::activity::questions::Question;
use crate::sim::log::Log;
use crate::sim::prelude::*;

impl TvView {
    /// None for what is common, which is no viewer's.
    pub(crate) fn viewer(&self, world: &World) -> Option<Viewer> {
        let players = Viewer::players(world);
        match (self, &players[..]) {
            (_, [only]) => Some(only.clone()),
            (Self::Common, [_, ..]) => None,
            (Self::Player(name), all) if all.contains(&Viewer::Player(name.clone())) => {
                Some(Viewer::Player(name.clone()))
            }
            _ => Some(Viewer::Everyone),
        }
    }

    pub(crate) fn label(&self, world: &World) -> String {
        match self.viewer(world) {
            None => "Only what every player knows".into(),
            Some(Viewer::Player(name)) if Viewer::players(world).len() > 1 => {
                format!("What {name} knows")
            }
            Some(_) => "What the party knows".into(),
        }
    }

    pub(crate) fn maps(&self, world: &World) -> Vec<MapId> {
        self.viewer(world).map_or_else(|| Audience::of(world).maps(), |it| shown_maps(world, &it))
    }

    pub(crate) fn view(&self, world: &World, map: MapId) -> View {
        let mut view = self
            .viewer(world)
            .map_or_else(|| Audience::of(world).view(map), |it| View::new(world, &it, map));
        view.pins.retain(|pin| pin.is_shared);
        view
    }

    pub(crate) fn views(&self, world: &World) -> Vec<View> {
        self.maps(world).into_iter().map(|map| self.view(world, map)).collect()
    }
}

/// The players who count. One whose tokens have all fallen would leave the screen dark.
pub(super) struct Audience<'w> {
    world: &'w World,
    players: Vec<Viewer>,
}

impl<'w> Audience<'w> {
    pub(super) fn of(world: &'w World) -> Self {
        let (standing, fallen): (Vec<_>, Vec<_>) = Viewer::players(world)
            .into_iter()
            .partition(|player| player.tokens(world).any(|token| !token.is_down()));
        Self { world, players: if standing.is_empty() { fallen } else { standing } }
    }

    /// What is left of the first player's when each of the others has had their turn at it.
    fn fold<T>(&self, of: impl Fn(&Viewer) -> T, keep: impl Fn(&mut T, T)) -> Option<T> {
        self.players.iter().map(of).reduce(|mut kept, other| {
            keep(&mut kept, other);
            kept
        })
    }

    fn maps(&self) -> Vec<MapId> {
        self.fold(|player| shown_maps(self.world, player), keep_common).unwrap_or_default()
    }

    fn view(&self, map: MapId) -> View {
        let mut view =
            self.fold(|it| View::new(self.world, it, map), View::keep_common).unwrap_or_default();
        view.make_impersonal(self.world);
        View {
            journey: self.journey(),
            questions: self.questions(),
            log: self.log(),
            agenda: default(),
            ..view
        }
    }

    pub(super) fn journey(&self) -> Option<JourneyView> {
        let keep = |kept: &mut Option<JourneyView>, other: Option<JourneyView>| {
            *kept = kept
                .take()
                .zip(other)
                .filter(|(kept, other)| kept.id == other.id)
                .map(|(kept, other)| kept.in_common_with(other));
        };
        let mut journey = self.fold(|player| JourneyView::new(self.world, player), keep)??;
        journey.party.members.iter_mut().for_each(|it| (it.hit_points, it.exhaustion) = default());
        Some(journey)
    }

    pub(super) fn questions(&self) -> Vec<Question> {
        self.fold(|player| Question::open_for(self.world, player), keep_common).unwrap_or_default()
    }

    pub(super) fn log(&self) -> Vec<LogLine> {
        let names = Vec::from_iter(self.players.iter().filter_map(|it| it.player(self.world)));
        last_lines(self.world.resource::<Log>().entries.iter().filter(|entry| {
            !names.is_empty() && names.iter().all(|name| entry.readers.players.contains(name))
        }))
    }
}

fn keep_common<T: PartialEq>(kept: &mut Vec<T>, other: Vec<T>) {
    kept.retain(|it| other.contains(it));
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(". ").map(str::trim)
}

impl JourneyView {
    fn in_common_with(mut self, other: Self) -> Self {
        self.days.retain_mut(|card| {
            let Some(theirs) = other.days.iter().find(|it| it.index == card.index) else {
                return false;
            };

            let told = Vec::from_iter(sentences(&theirs.narration));
            let common = sentences(&card.narration).filter(|it| told.contains(it)).join(" ");
            card.narration = common;
            true
        });
        if let Some(visit) = self.visit.as_mut().filter(|it| Some(&**it) != other.visit.as_ref()) {
            (visit.name, visit.encounter) = ("An encounter".into(), None);
        }
        keep_common(&mut self.others, other.others);
        let (ours, theirs) = (&mut self.party, other.party);
        ours.is_beset &= theirs.is_beset;
        // Off the road, each player has word of only their own members.
        if self.visit.is_some() || (ours.food, ours.water) != (theirs.food, theirs.water) {
            ours.switches.supplies = false;
            ours.members.clear();
        }
        self
    }
}

impl View {
    fn keep_common(&mut self, other: Self) {
        let (mut tiles, mut glow) = (Chunks::default(), Chunks::default());
        for (hex, tile) in self.tiles.iter().filter(|(hex, tile)| other.tiles.get(*hex) == *tile) {
            tiles.set(hex, tile);
            glow.set(hex, self.glow.get(hex).min(other.glow.get(hex)));
        }
        (self.tiles, self.glow) = (tiles, glow);
        let both = |ours: &HexSet, theirs: &HexSet| ours.without(&ours.without(theirs));
        self.in_view = self.in_view.as_ref().zip(other.in_view.as_ref()).map(|(a, b)| both(a, b));
        self.murk = both(&self.murk, &other.murk);
        self.background.take_if(|_| self.misplaced != other.misplaced);
        self.tokens.retain_mut(|token| {
            let theirs = token.identity.as_ref().and_then(|it| other.token(it.id));
            if !theirs.is_some_and(|(it, _)| (it.hex, &it.image) == (token.hex, &token.image)) {
                (token.identity, token.image) = default();
            }
            if let Some((ours, (_, theirs))) =
                token.identity.as_mut().zip(theirs).filter(|(ours, it)| ours.name != it.1.name)
            {
                ours.name = without_number(&theirs.name);
            }
            other.tokens_at(token.hex).next().is_some()
        });
        keep_common(&mut self.lamps, other.lamps);
        keep_common(&mut self.marks, other.marks);
        keep_common(&mut self.pins, other.pins);
        keep_common(&mut self.found, other.found);
    }

    /// Drops what the first player knows as an owner, and the handles that count what they saw.
    fn make_impersonal(&mut self, world: &World) {
        self.tokens.sort_by_key(|it| (it.hex.y, it.hex.x, it.identity.is_none()));
        // A second token in a hex may be one that not everyone perceives.
        self.tokens.dedup_by(|later, first| later.hex == first.hex && later.identity.is_none());
        for (number, TokenView { identity, .. }) in (0..).zip(&mut self.tokens) {
            let Some(it) = identity else { continue };
            let Some(token) = TokenRef::of(world, it.id) else { continue };

            (it.handle, it.is_own, it.order) = (Handle(number), false, None);
            it.badges = outward_badges(token);
        }
        self.places = Places::of(&self.tokens);
    }
}
