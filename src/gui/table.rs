//! The window's own state: who is looking, what is selected, and the commands waiting their turn.
//! None of it is part of the game.

mod onlooker;

use std::{
    collections::BTreeSet,
    io::Write,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_egui::egui::Pos2;

use super::{
    brush::FogBrush,
    files::Files,
    lens::Lens,
    panels::{Settings, Tool},
    playback::Playback,
    preferences::Preferences,
    screen::Screen,
    title::Title,
    walk::{Errand, Stroll, WalkPlan},
};
use crate::{
    format::{Folder, Hint, Problems, Scene},
    game::{self, Campaign, Gesture, Revision, Sheet, View, Viewer},
    launch::Opening,
    rules::{
        MapId,
        hex::Hex,
        quest::{Ending, Quest},
        token::TokenId,
    },
    sim::{
        command::{Command, Refusal, Reply},
        tokens::TokenRef,
        travel::PartyRef,
    },
};

#[derive(Resource, Default)]
pub(super) struct Table {
    pub(super) source: Source,
    pub(super) files: Files,
    pub(super) preferences: Preferences,
    /// Each of these is there while it is open.
    pub(super) title: Option<Box<Title>>,
    pub(super) settings: Option<Settings>,
    pub(super) screen: Option<Box<Screen>>,
    pub(super) brush: FogBrush,
    /// Who is at the keyboard. Only the GM has the GM's tools.
    pub(super) seat: Viewer,
    /// Whose view is on screen: the seat's, or a narrower one.
    viewer: Viewer,
    pub(super) map: MapId,
    party_map: Option<MapId>,
    pub(super) view: View,
    built_for: Option<(Revision, Viewer, MapId)>,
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
    pub(super) errand: Option<Errand>,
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
}

/// How a command was given.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Panel,
    Console,
    Gesture(Gesture),
}

/// The scene or save that the game came from.
#[derive(Default)]
pub(super) struct Source {
    pub(super) title: String,
    pub(super) folder: Folder,
    pub(super) hints: Vec<Hint>,
    pub(super) hints_read: usize,
    pub(super) problems: Problems,
    pub(super) wants_reload: bool,
    pub(super) file: Option<PathBuf>,
    /// The backup of a file that did not open.
    pub(super) backup: Option<PathBuf>,
    is_save: bool,
    seat: Option<String>,
    seed: u64,
    echo: bool,
}

impl Source {
    /// The file, if it is a save.
    pub(super) fn save(&self) -> Option<&Path> {
        self.file.as_deref().filter(|_| self.is_save)
    }
}

impl Table {
    pub(super) fn open(
        world: &mut World,
        Opening { file, scene, seat, seed, echo }: Opening,
    ) -> Self {
        let mut table = Self {
            source: Source { file, seat, seed, echo, ..default() },
            is_stirred: true,
            ..default()
        };
        let opened = scene.and_then(|scene| {
            game::start(world, &scene, seed);
            // A player's save opens in the player's seat, so that it gives nothing away.
            let mut campaign = world.resource_mut::<Campaign>();
            let name = table.source.seat.clone().or(campaign.seat.take());
            let seat = name.as_ref().map_or(Ok(Viewer::Gm), |name| Viewer::named(world, name));
            world.resource_mut::<Campaign>().seat = name.filter(|_| seat != Ok(Viewer::Gm));
            table.source.is_save = scene.is_save();
            Ok((seat.map_err(|why| Problems::of_file("--as", why))?, scene))
        });
        match opened {
            Err(problems) => {
                let backup = table.source.file.as_deref().and_then(super::files::whole_backup);
                (table.source.problems, table.source.backup) = (problems, backup.map(|it| it.path));
            }
            Ok((seat, scene)) => {
                // Warnings and hints name tokens that a player may not have met.
                if seat == Viewer::Gm {
                    table.source.problems = scene.warnings().clone();
                }
                table.source.hints = scene.hints;
                table.source.hints.retain(|hint| hint.for_players || seat == Viewer::Gm);
                (table.source.title, table.source.folder) = (scene.name, scene.folder);
                table.seat = seat.clone();
                table.view_as(world, seat);
            }
        }
        table.refresh_view(world);
        table
    }

    /// Leaves the game for another. `--as` goes on holding, if the other has such a seat.
    pub(super) fn switch_to(
        &mut self,
        world: &mut World,
        file: PathBuf,
        scene: Result<Scene, Problems>,
    ) {
        let is_retry = self.source.problems.has_errors();
        let seed = if is_retry { self.source.seed } else { rand::random() };
        let has_seat = |name: &String| {
            let tokens = scene.iter().flat_map(|scene| &scene.state.tokens);
            let mut names = tokens.flat_map(|it| it.side.owner.iter().chain([&it.token.name]));
            is_retry || names.any(|own| *own == name.as_str().into())
        };
        let seat = self.source.seat.take().filter(has_seat);
        self.reopen(world, Opening { file: Some(file), scene, seat, seed, echo: self.source.echo });
    }

    /// Leaves the game for a new one, whose seat holds for that game alone.
    pub(super) fn start(
        &mut self,
        world: &mut World,
        scene: Scene,
        seat: Option<String>,
        seed: u64,
    ) {
        self.reopen(
            world,
            Opening { file: None, scene: Ok(scene), seat, seed, echo: self.source.echo },
        );
        self.source.seat = None;
    }

    fn reopen(&mut self, world: &mut World, opening: Opening) {
        self.files.keeper.close(world).ok();
        let keeper = std::mem::take(&mut self.files.keeper);
        let (preferences, screen) = (std::mem::take(&mut self.preferences), self.screen.take());
        let (view_count, cut_count) = (self.view_count + 1, self.cut_count + 1);
        *self = Self { view_count, cut_count, preferences, screen, ..Self::open(world, opening) };
        self.restore_tools();
        self.files.keeper = keeper;
        self.files.keeper.opened(world, self.source.save());
    }

    /// Forgets what belonged to the last game, once the command `load` has brought another.
    fn follow_load(&mut self, world: &World) {
        let Campaign { name, folder, .. } = world.resource::<Campaign>().clone();
        (self.source.title, self.source.folder, self.source.hints) = (name, folder, Vec::new());
        (self.built_for, self.selected, self.stroll, self.why) = default();
        self.view_as(world, self.seat.clone());
    }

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
        (self.selected, self.shows_token, self.is_stirred) =
            (id, id.is_some() && (self.is_gm() || !self.view.is_timed), true);
    }

    /// The selected token, if it is one that the view on screen may command.
    pub(super) fn actor<'w>(&self, world: &'w World) -> Option<Sheet<'w>> {
        Sheet::open(world, &self.viewer, self.selected?)
            .filter(|token| token.position().map == self.map)
    }

    /// The command is carried out at the start of the next frame.
    pub(super) fn issue(&mut self, command: Command) {
        self.queue.push((command, Origin::Panel));
        self.is_stirred = true;
    }

    /// Like [`Self::issue`]. Commands that follow each other in one gesture are undone together.
    pub(super) fn issue_in(&mut self, gesture: Gesture, command: Command) {
        self.queue.push((command, Origin::Gesture(gesture)));
        self.is_stirred = true;
    }

    pub(super) fn queued(&self) -> usize {
        self.queue.len()
    }

    pub(super) fn issue_typed(&mut self, line: &str) {
        match Command::parse(line) {
            Ok(command) => self.queue.extend(command.map(|command| (command, Origin::Console))),
            Err(refusal) => self.transcript.push((line.to_owned(), Err(refusal))),
        }
        self.is_stirred = true;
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

    fn echo(&self, line: impl std::fmt::Display) {
        if self.source.echo {
            writeln!(std::io::stdout(), "{line}").ok();
        }
    }

    fn carry_out(&mut self, world: &mut World, command: &Command, origin: Origin) {
        let is_typed = origin == Origin::Console;
        let gesture = if let Origin::Gesture(gesture) = origin { Some(gesture) } else { None };
        let played = world.resource::<Campaign>().id;
        let start = self.actor(world).map(|actor| (actor.id, actor.position().hex));
        let outcome = game::apply_in(gesture, world, command, &self.seat);
        self.autosave(world);
        if world.resource::<Campaign>().id != played {
            self.follow_load(world);
        }
        // Going on is the only thing, besides the run itself, that leaves the clock playing.
        let goes_on =
            command.verb == "answer" && command.words.first().is_some_and(|it| it != "stop");
        if outcome.is_err() || !(goes_on || gesture.is_some()) {
            self.playback = None;
        }
        match &outcome {
            Ok(reply) => {
                self.echo(command);
                if let Some(step) =
                    reply.get("steps").and_then(|it| it.as_array()?.last()?.as_str())
                {
                    self.stroll = None;
                    self.reassure(format!("{}: {step}", command.verb));
                }
                if let Some(stroll) =
                    start.and_then(|(id, from)| Stroll::after(world, id, from, reply))
                {
                    self.stroll = Some(stroll);
                }
                if let Some(warning) =
                    reply.get("warnings").and_then(|warnings| warnings[0].as_str())
                {
                    self.tell(warning);
                }
            }
            Err(refusal) if !is_typed => self.tell(refusal),
            Err(_) => {}
        }
        if is_typed {
            self.transcript.push((command.to_string(), outcome));
        }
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
            self.selected = self.selected.filter(|_| matches!(self.viewer, Viewer::Token(_)));
        }
    }

    fn refresh_view(&mut self, world: &World) {
        self.follow_party(world);
        if self.viewer != Viewer::Gm
            && self.party_map != Some(self.map)
            && self.viewer.tokens(world).all(|token| token.position().map != self.map)
        {
            self.map = self.viewer.home(world);
        }
        let wanted = (*world.resource::<Revision>(), self.viewer.clone(), self.map);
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
        if self.built_for.as_ref().is_none_or(|(_, _, map)| *map != wanted.2) {
            self.lens.refit();
        }
        self.view = View::new(world, &self.viewer, self.map);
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
        for (command, origin) in std::mem::take(&mut table.queue) {
            table.carry_out(world, &command, origin);
        }
        table.run_errands(world);
        table.refresh_view(world);
        table.lens.settle(table.view.grid);
    });
}
