//! The window's own state: who is looking, what is selected, and the commands waiting their turn.
//! None of it is part of the game.

mod onlooker;
mod queue;
mod source;

use std::{collections::BTreeSet, time::Instant};

use bevy::prelude::*;
use bevy_egui::egui::Pos2;
use queue::Origin;
use source::Source;

use super::{
    brush::FogBrush,
    editor::{Editor, Page},
    files::Files,
    hand::Hand,
    lens::Lens,
    panels::{Settings, Tool},
    pictures::Pictures,
    playback::Playback,
    preferences::Preferences,
    screen::Screen,
    timings::{Part, Timings},
    title::Title,
    walk::{Purpose, Stroll, WalkPlan},
};
use crate::{
    format::{Problems, Scene},
    game::{Revision, Sheet, View, Viewer, Watch},
    rules::{
        MapId,
        hex::Hex,
        quest::{Ending, Quest},
        token::TokenId,
    },
    sim::{
        command::{Command, Refusal, Reply},
        maps::Maps,
        tokens::TokenRef,
        travel::PartyRef,
    },
};

#[derive(Resource, Default)]
pub(super) struct Table {
    pub(super) source: Source,
    pub(super) files: Files,
    pub(super) pictures: Pictures,
    pub(super) preferences: Preferences,
    /// Each of these is there while it is open.
    pub(super) title: Option<Box<Title>>,
    pub(super) settings: Option<Settings>,
    pub(super) screen: Option<Box<Screen>>,
    pub(super) brush: FogBrush,
    pub(super) editor: Editor,
    pub(super) hand: Hand,
    /// Who is at the keyboard. Only the GM has the GM's tools.
    pub(super) seat: Viewer,
    /// Whose view is on screen: the seat's, or a narrower one.
    viewer: Viewer,
    pub(super) map: MapId,
    party_map: Option<MapId>,
    pub(super) view: View,
    watch: Watch,
    /// As they were when the view was built.
    pub(super) all_players: Vec<Viewer>,
    built_for: Option<(Revision, Viewer, MapId)>,
    /// What an onlooker was last asked to show.
    asked_for: Option<(Revision, Viewer, MapId)>,
    /// Counts new views, and apart from them the ones that must not fade in from the last.
    pub(super) view_count: u64,
    pub(super) cut_count: u64,
    selected: Option<TokenId>,
    pub(super) lens: Lens,
    /// Where the pointer is, unless a panel is under it.
    pub(super) pointer: Option<Pos2>,
    pub(super) panels_have_keyboard: bool,
    pub(super) walk_plan: Option<WalkPlan>,
    pub(super) stroll: Option<Stroll>,
    pub(super) purpose: Option<Purpose>,
    pub(super) playback: Option<Playback>,
    /// For how many days the Go button travels, if not the usual number.
    pub(super) travel_days: Option<i64>,
    /// The key is down that makes a click add a waypoint to the route.
    pub(super) adds_waypoint: bool,
    /// On the overland map, the right panel has the selected token and not the journey.
    pub(super) shows_token: bool,
    /// The hex that was right-clicked, and where its menu is.
    pub(super) menu: Option<(Hex, Pos2)>,
    pub(super) tools: BTreeSet<Tool>,
    pub(super) why: (Option<TokenId>, Option<TokenId>),
    pub(super) outlines_sight: bool,
    pub(super) hides_panels: bool,
    queue: Vec<(Command, Origin)>,
    /// What was typed in the console, with each answer.
    pub(super) transcript: Vec<(String, Result<Reply, Refusal>)>,
    /// A refusal or a warning, and for how many more seconds it shows.
    pub(super) notice: Option<(String, f32)>,
    pub(super) notice_is_good: bool,
    /// Something is moving or has just changed, so more frames are wanted.
    pub(super) is_stirred: bool,
    pub(super) timings: Timings,
}

impl Table {
    pub(super) fn pose_for_picture(&mut self, with_panels: bool) {
        self.hides_panels = !with_panels;
        self.source.hints.clear();
        self.source.problems = Problems::default();
        let first_seen =
            self.view.seen().find(|(_, token)| token.is_own).map(|(_, token)| token.id);
        self.selected = first_seen.filter(|_| with_panels);
    }

    pub(super) fn is_gm(&self) -> bool {
        self.seat == Viewer::Gm
    }

    /// Whether a dialog has the keyboard and the pointer.
    pub(super) fn is_covered(&self) -> bool {
        self.files.is_asking()
            || self.settings.is_some()
            || self.editor.blueprint.is_some()
            || self.pictures.browsing.is_some()
    }

    pub(super) fn viewer(&self) -> &Viewer {
        &self.viewer
    }

    pub(super) fn view_as(&mut self, world: &World, viewer: Viewer) {
        self.echo(format_args!("# viewing as {}", viewer.label(world)));
        if let Viewer::Token(id) = viewer {
            self.selected = Some(id);
        }
        if viewer != Viewer::Gm || self.built_for.is_none() {
            self.map = viewer.home(world);
        }
        (self.viewer, self.menu, self.is_stirred) = (viewer, None, true);
    }

    pub(super) fn selected(&self) -> Option<TokenId> {
        self.selected
    }

    pub(super) fn select(&mut self, world: &World, id: Option<TokenId>) {
        if let Some(token) = id.and_then(|id| TokenRef::of(world, id)) {
            self.echo(format_args!("# selected {}", token.name));
        }
        self.editor.page = id.map_or(self.editor.page, |_| Page::Token);
        (self.selected, self.shows_token, self.is_stirred) =
            (id, id.is_some() && (self.is_gm() || !self.view.is_timed), true);
    }

    /// The selected token, if it is one that the view on screen may command.
    pub(super) fn actor<'w>(&self, world: &'w World) -> Option<Sheet<'w>> {
        Sheet::open(world, &self.viewer, self.selected?)
            .filter(|token| token.position().map == self.map)
    }

    pub(super) fn toggle(&mut self, tool: Tool) {
        if !self.tools.remove(&tool) && (self.is_gm() || !tool.is_gm_only()) {
            self.tools.insert(tool);
        }
    }

    pub(super) fn ask_why(&mut self, observer: TokenId, target: TokenId) {
        self.why = (Some(observer), Some(target));
        self.tools.insert(Tool::Why);
    }

    pub(super) fn tell(&mut self, text: impl ToString) {
        (self.notice, self.notice_is_good) = (Some((text.to_string(), 4.0)), false);
    }

    pub(super) fn reassure(&mut self, text: impl ToString) {
        (self.notice, self.notice_is_good) = (Some((text.to_string(), 2.5)), true);
    }

    /// The end of the game, until the players have read it.
    pub(super) fn ending(&self) -> Option<&Ending> {
        self.view.journey.as_ref()?.quest.ending.as_ref().filter(|ending| !ending.is_read)
    }

    /// Shows the party's map whenever the party has gone to another. The game ends on the overland one.
    fn follow_party(&mut self, world: &World) {
        let is_over =
            world.resource::<Quest>().ending.as_ref().is_some_and(|ending| !ending.is_read);
        let party =
            PartyRef::find(world).filter(|party| party.members().any(|it| self.viewer.plays(it)));
        let map = party
            .map(|party| party.locale.as_ref().filter(|_| !is_over).map_or(party.map, |it| it.map));
        if let Some(map) = map.filter(|_| std::mem::replace(&mut self.party_map, map) != map) {
            (self.map, self.shows_token, self.menu, self.stroll) = (map, false, None, None);
            let id = &world.resource::<Maps>().get(map).id;
            let due = self.source.hints.iter().position(|hint| hint.on_map.as_ref() == Some(id));
            self.source.hints_read = self.source.hints_read.max(due.unwrap_or(0));
            self.selected = self.selected.filter(|_| matches!(self.viewer, Viewer::Token(_)));
        }
    }

    fn refresh_view(&mut self, world: &World) {
        self.follow_party(world);
        self.follow_maps(world);
        let revision = *world.resource::<Revision>();
        if self.built_for == Some((revision, self.viewer.clone(), self.map)) {
            return;
        }
        if self.viewer != Viewer::Gm
            && self.party_map != Some(self.map)
            && self.viewer.tokens(world).all(|token| token.position().map != self.map)
        {
            self.map = self.viewer.home(world);
        }
        let wanted = (revision, self.viewer.clone(), self.map);
        if self.built_for.as_ref() == Some(&wanted) {
            return;
        }
        if self
            .built_for
            .as_ref()
            .is_none_or(|(_, viewer, map)| (viewer, map) != (&wanted.1, &wanted.2))
        {
            self.cut_count += 1;
        }
        let grid = world.resource::<Maps>().get(self.map).grid;
        self.cut_count += u64::from(grid != self.view.grid);
        if self.built_for.as_ref().is_none_or(|(_, _, map)| *map != wanted.2) {
            self.lens.refit();
        }
        self.watch.look(&mut self.view, world, &self.viewer, self.map);
        self.all_players =
            if self.is_gm() { Viewer::players(world) } else { vec![self.seat.clone()] };
        self.selected = self.selected.filter(|id| self.view.token(*id).is_some());
        self.view_count += 1;
        (self.built_for, self.walk_plan, self.is_stirred) = (Some(wanted), None, true);
    }
}

/// Carries out the queued commands, and brings the view and what is in motion up to date.
pub(super) fn update(world: &mut World) {
    world.resource_scope(|world, mut table: Mut<Table>| {
        let table = &mut *table;
        if let Source { wants_reload: true, file: Some(file), .. } = &table.source {
            table.switch_to(world, file.clone(), Scene::open(file));
        }
        // The first frame after a rest would otherwise swallow a whole animation.
        let seconds = world.resource::<Time<Real>>().delta_secs().min(0.15);
        table.stroll = table.stroll.take().and_then(|stroll| stroll.advanced(seconds));
        table.notice = table
            .notice
            .take()
            .map(|(text, left)| (text, left - seconds))
            .filter(|(_, left)| *left > 0.0);
        table.is_stirred |= table.stroll.is_some() || table.notice.is_some();
        let start = Instant::now();
        for (command, origin) in std::mem::take(&mut table.queue) {
            table.carry_out(world, &command, origin);
        }
        if table.files.keeper.is_writing() {
            table.autosave(world);
            table.is_stirred = true;
        }
        table.run_errands(world);
        table.watch_scene_file(world);
        table.timings.add(Part::Commands, start);
        let start = Instant::now();
        table.refresh_view(world);
        table.timings.add(Part::View, start);
        table.lens.settle(table.view.grid);
    });
}
