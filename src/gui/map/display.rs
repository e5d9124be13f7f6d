//! One map as one viewer knows it, and where it is on screen.

use bevy::prelude::{Resource, World, default};
use bevy_egui::egui::{Rect, Vec2};

use super::{Layout, MapCamera};
use crate::format::Folder;
use crate::game::view::TvView;
use crate::game::view::builder::ViewBuilder;
use crate::game::{Revision, View};
use crate::rules::creature::Mood;
use crate::rules::quest::Quest;
use crate::sim::movement::Walked;
use crate::sim::party::{PartyRef, parties_of};
use crate::sim::prelude::*;

/// The resource is the window's own, and others belong to the players' screen, the title and a
/// print. Terrain and tokens are drawn from it alone, so none can show more than its viewer knows.
#[derive(Resource)]
pub(crate) struct MapDisplay {
    viewer: Viewer,
    /// The view catches up with it at the next refresh.
    pub(crate) map: MapId,
    /// A map that a queued command will add, to be shown once it is there.
    pub(crate) awaited_map: Option<Ident>,
    pub(crate) view: View,
    pub(crate) camera: MapCamera,
    /// Where its background and its tokens' pictures are.
    pub(crate) folder: Folder,
    pub(crate) shows_numbers: bool,
    pub(crate) walk: Option<WalkAnimation>,
    /// Counts new views, so that what is made from one can be kept until the next.
    pub(crate) view_count: u64,
    /// Counts the views that must not fade in from the last, being of another viewer, map or game.
    pub(crate) reset_count: u64,
    /// It has the [`TvView`], whose viewer says only which map to be on.
    is_tv: bool,
    party_map: Option<MapId>,
    builder: ViewBuilder,
    built_for: Option<ViewKey>,
}

/// All that a view depends on.
#[derive(PartialEq)]
struct ViewKey {
    revision: Revision,
    viewer: Viewer,
    map: MapId,
    party: Option<PartyId>,
}

impl MapDisplay {
    /// It shows nothing until it is refreshed.
    pub(crate) fn new(viewer: Viewer) -> Self {
        Self {
            viewer,
            map: default(),
            awaited_map: None,
            view: default(),
            camera: default(),
            folder: default(),
            shows_numbers: false,
            walk: None,
            view_count: 0,
            reset_count: 0,
            is_tv: false,
            party_map: None,
            builder: default(),
            built_for: None,
        }
    }

    pub(crate) fn for_tv() -> Self {
        Self { is_tv: true, ..Self::new(Viewer::Everyone) }
    }

    /// One map as it is now, wherever the viewer's tokens are.
    pub(crate) fn of(world: &World, viewer: Viewer, map: MapId) -> Self {
        let mut display = Self { view: View::new(world, &viewer, map), map, ..Self::new(viewer) };
        display.camera.settle(display.view.grid);
        display
    }

    pub(crate) fn viewer(&self) -> &Viewer {
        &self.viewer
    }

    /// Changes the viewer, and stays on the map if they have a token there.
    pub(crate) fn set_viewer(&mut self, viewer: Viewer) {
        self.viewer = viewer;
    }

    /// Changes the viewer, and goes to their own map. The GM stays on the one that is shown.
    pub(crate) fn view_as(&mut self, world: &World, viewer: Viewer) {
        if viewer != Viewer::Gm || self.built_for.is_none() {
            self.map = viewer.home(world);
        }
        self.viewer = viewer;
    }

    /// Has the next view made afresh, as it is of another game.
    pub(crate) fn start_over(&mut self) {
        (self.built_for, self.walk) = (None, None);
    }

    /// Forgets its game. It counts on, so that nothing made from its views is taken for the next's.
    pub(crate) fn reset(&mut self) {
        let (view_count, reset_count) = (self.view_count + 1, self.reset_count + 1);
        *self = Self { view_count, reset_count, ..Self::new(self.viewer.clone()) };
    }

    /// Shows this one of the viewer's parties from here on.
    pub(crate) fn choose_party(&mut self, party: PartyId) {
        self.builder.party = Some(party);
    }

    /// The party that has been chosen, unless another of the viewer's waits for a decision.
    fn party<'w>(&mut self, world: &'w World) -> Option<PartyRef<'w>> {
        let waits = |party: &PartyRef| {
            !party.asking.is_empty() || self.viewer.is_gm() && !party.rulings.is_empty()
        };
        let party = parties_of(world, &self.viewer)
            .min_by_key(|it| (!waits(it), Some(it.id) != self.builder.party));
        self.builder.party = party.map(|party| party.id);
        party
    }

    /// Goes to the party's map, and says so, if the party has gone to another. The game ends on the
    /// overland one.
    pub(crate) fn follow_party(&mut self, world: &World) -> bool {
        let is_over = world.resource::<Quest>().ending.as_ref().is_some_and(|it| !it.is_read);
        let party = self.party(world);
        let map = party
            .map(|party| party.visit.as_ref().filter(|_| !is_over).map_or(party.map, |it| it.map));
        let has_moved = std::mem::replace(&mut self.party_map, map) != map;
        let Some(map) = map.filter(|_| has_moved) else { return false };
        (self.map, self.walk) = (map, None);
        true
    }

    /// Brings the view and the camera up to date, and says whether the view is a new one.
    pub(crate) fn refresh(&mut self, world: &World) -> bool {
        // Maps come and go by commands and by undo.
        if usize::from(self.map.0) >= world.resource::<Maps>().0.len() {
            self.map = MapId::default();
        }
        if self.is_stale(world) && !self.may_show_map(world) {
            self.map = self.viewer.home(world);
        }
        let is_stale = self.is_stale(world);
        if is_stale {
            self.rebuild(world);
        }
        self.camera.settle(self.view.grid);
        is_stale
    }

    fn key(&self, world: &World) -> ViewKey {
        ViewKey {
            revision: *world.resource(),
            viewer: self.viewer.clone(),
            map: self.map,
            party: self.builder.party,
        }
    }

    fn is_stale(&self, world: &World) -> bool {
        self.built_for != Some(self.key(world))
    }

    fn may_show_map(&self, world: &World) -> bool {
        self.viewer == Viewer::Gm
            || self.party_map == Some(self.map)
            || self.viewer.tokens(world).any(|token| token.position().map == self.map)
    }

    /// An encounter opens close on those who are in it, and the picture widens as they spread out.
    fn frame_the_fight(&mut self, is_opening: bool) {
        let visit = self.view.journey.as_ref().and_then(|journey| journey.visit.as_ref());
        let is_encounter = visit.is_some_and(|it| it.map == self.map && it.encounter.is_some());
        if is_encounter && (is_opening || self.camera.focus.is_some()) {
            let layout = Layout(self.view.grid.orientation);
            let fighters = self
                .view
                .tokens
                .iter()
                .filter(|it| it.identity.as_ref().is_none_or(|it| it.mood != Mood::Fleeing));
            let points = Vec::from_iter(fighters.map(|token| layout.centre(token.hex).to_pos2()));
            let bounds =
                Rect::from_points(&points).union(self.camera.focus.unwrap_or(Rect::NOTHING));
            self.camera.focus = Some(bounds).filter(Rect::is_finite);
        } else {
            self.camera.focus = None;
        }
    }

    fn rebuild(&mut self, world: &World) {
        let on_same_map = self.built_for.take().filter(|last| last.map == self.map);
        let is_another_map = on_same_map.is_none();
        if is_another_map {
            self.camera.refit();
        }
        let is_resized = world.resource::<Maps>().get(self.map).grid != self.view.grid;
        if is_resized || on_same_map.is_none_or(|last| last.viewer != self.viewer) {
            self.reset_count += 1;
        }
        if self.is_tv {
            self.view = world.resource::<TvView>().view(world, self.map);
        } else {
            self.builder.look(&mut self.view, world, &self.viewer, self.map);
        }
        self.frame_the_fight(is_another_map);
        self.view_count += 1;
        self.built_for = Some(self.key(world));
    }
}

/// A token sliding along the hexes that it has just walked.
#[derive(Clone)]
pub(crate) struct WalkAnimation {
    pub(crate) walker: TokenId,
    hexes: Vec<Hex>,
    /// From 0 to 1.
    done: f32,
}

impl WalkAnimation {
    /// The walk that a command's reply tells of, if it moved this token.
    pub(crate) fn after(
        world: &World,
        walker: TokenId,
        from: Hex,
        walked: &Walked,
    ) -> Option<Self> {
        let token = TokenRef::of(world, walker).filter(|token| token.position().hex != from)?;
        let steps = walked.path.iter().filter_map(|cell| token.map().grid.hex(*cell));
        Some(Self { walker, hexes: [from].into_iter().chain(steps).collect(), done: 0.0 })
    }

    pub(crate) fn advanced(mut self, seconds: f32) -> Option<Self> {
        self.done += seconds / (self.hexes.len() as f32 * 0.07).min(0.8);
        (self.done < 1.0).then_some(self)
    }

    /// Where the token is drawn now, in map units.
    pub(crate) fn place(&self, camera: &MapCamera) -> Vec2 {
        let last = self.hexes.len() - 1;
        let along = self.done * last as f32;
        let [from, to] = [along as usize, along as usize + 1]
            .map(|step| camera.layout.centre(self.hexes[step.min(last)]));
        from + (to - from) * along.fract()
    }
}
