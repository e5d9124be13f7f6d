//! Bringing other tools' files into the window: what has been chosen, reading it on another thread
//! afresh after each choice, and what is then done with it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};

use bevy::prelude::{World, *};

use super::context::{UiContext, run};
use super::map::MapDisplay;
use super::notice::Notice;
use super::opening::GameSource;
use super::redraw::redraw_if;
use super::title::{Title, start_unsaved};
use crate::format::Scene;
use crate::format::import::{Base, Batch, Import, ImportSource, Staging};
use crate::game::campaign::as_scene;
use crate::game::define::Define;
use crate::session::Session;
use crate::sim::prelude::*;
use crate::sim::travel::members::{PartyField, SetParty};

/// The import dialog, while it is open.
#[derive(Resource)]
pub(crate) struct Importer {
    pub(crate) request: Request,
    /// The GM has a game open that can be added to.
    pub(crate) can_add: bool,
    /// Until the user has said where the import goes, a map makes a new scene.
    pub(crate) has_chosen_target: bool,
    /// For a new scene, if not that of its map.
    pub(crate) name: String,
    /// The file whose preview shows.
    pub(crate) shown: usize,
    /// The latest that has been read, which may be of an earlier request.
    pub(crate) preview: Option<ImportPreview>,
    pub(crate) reading: Option<Reading>,
}

impl Importer {
    /// Whether the preview is of what is asked for now.
    pub(crate) fn is_current(&self) -> bool {
        self.preview.as_ref().is_some_and(|preview| preview.request == self.request)
    }

    /// Says whether there is work under way, or a result that has yet to be drawn.
    fn keep_reading(&mut self, world: &World) -> bool {
        let was_reading = self.reading.is_some();
        if let Some(reading) = self.reading.take_if(|reading| reading.thread.is_finished()) {
            let preview = reading.finish(self.preview.take());
            if self.can_add && !self.has_chosen_target {
                let has_map = preview.batch.map_title().is_some();
                self.request.target = if has_map { ImportTarget::New } else { ImportTarget::Open };
            }
            self.preview = Some(preview);
        }
        if self.reading.is_none() && !self.is_current() {
            self.reading = Some(Reading::begin(self.request.clone(), world));
        }
        was_reading || self.reading.is_some()
    }
}

impl ImportSource {
    pub(crate) fn meaning(&self, word: &str) -> Option<&str> {
        self.meanings.iter().find(|(own, _)| own == word).map(|(_, meaning)| meaning.as_str())
    }

    pub(crate) fn define(&mut self, word: &str, meaning: Option<&str>) {
        self.meanings.retain(|(own, _)| own != word);
        self.meanings.extend(meaning.map(|meaning| (word.to_owned(), meaning.to_owned())));
    }
}

/// Where an import goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ImportTarget {
    New,
    /// A new scene with the creatures, tables and other rules of the open one.
    NewWithOpenRules,
    Open,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Request {
    pub(crate) sources: Vec<ImportSource>,
    pub(crate) target: ImportTarget,
    pub(crate) staging: Staging,
}

pub(crate) struct ImportPreview {
    pub(crate) request: Request,
    pub(crate) batch: Batch,
    /// The game as it would be, and the patch that makes it so.
    pub(crate) outcome: Result<(Scene, String), String>,
    /// The number of maps that were there before.
    pub(crate) maps_before: usize,
    /// What was unknown in each file. A word that has been given a meaning stays, to be given
    /// another.
    pub(crate) unknowns: Vec<Unknowns>,
}

#[derive(Clone, Default)]
pub(crate) struct Unknowns {
    /// Words of a map or names in a table, each with how often it comes up.
    pub(crate) words: BTreeMap<String, usize>,
    pub(crate) ways: BTreeMap<String, usize>,
}

pub(crate) struct Reading {
    request: Request,
    maps_before: usize,
    /// The number of the file that is being read, or one more than the last.
    at: Arc<AtomicUsize>,
    thread: JoinHandle<FileRead>,
}

type FileRead = (Batch, Result<(Scene, String), String>);

impl Reading {
    fn begin(request: Request, world: &World) -> Self {
        let (open, at) = (as_scene(world), Arc::new(AtomicUsize::new(0)));
        let maps_before =
            if request.target == ImportTarget::Open { open.state.maps.0.len() } else { 0 };
        let (Request { sources, target, staging }, progress) = (request.clone(), at.clone());
        let thread = thread::spawn(move || {
            let base = match target {
                ImportTarget::New => Base::usual(),
                ImportTarget::NewWithOpenRules => Base::of_rules(open.state.rules, open.folder),
                ImportTarget::Open => Base::of_scene(open),
            };
            let begin = |file| progress.store(file, Ordering::Relaxed);
            let batch = Batch::read(&sources, base.game(), begin);
            begin(sources.len());
            let outcome = batch.scene(&base, staging).map_err(|problems| {
                problems.iter().next().map(|it| it.message.clone()).unwrap_or_default()
            });
            (batch, outcome)
        });
        Self { request, maps_before, at, thread }
    }

    /// The share that is done, and what is under way.
    pub(crate) fn progress(&self) -> (f32, String) {
        let (at, sources) = (self.at.load(Ordering::Relaxed), &self.request.sources);
        let words = match sources.get(at).and_then(|source| source.path.file_name()) {
            Some(name) => format!("Reading {}…", name.display()),
            None => "Checking…".into(),
        };
        ((at as f32 + 0.5) / (sources.len() + 1) as f32, words)
    }

    fn finish(self, earlier: Option<ImportPreview>) -> ImportPreview {
        let Self { request, maps_before, thread, .. } = self;
        let failed = |_| (Batch::default(), Err("the files could not be read".into()));
        let (batch, outcome) = thread.join().unwrap_or_else(failed);
        let unknowns_of = |(source, file): (&ImportSource, &Result<Import, _>)| {
            let known = earlier.as_ref().and_then(|it| it.unknowns.get(it.place_of(source)?));
            let mut unknowns = known.cloned().unwrap_or_default();
            let is_answered = |word: &String| source.meaning(word).is_some();
            unknowns.words.retain(|word, _| is_answered(word));
            unknowns.ways.retain(|word, _| is_answered(word));
            if let Ok(Import { remarks, .. }) = file {
                unknowns.words.extend(remarks.unknown.clone());
                unknowns.ways.extend(remarks.unknown_ways.clone());
            }
            unknowns
        };
        let unknowns = request.sources.iter().zip(&batch.files).map(unknowns_of).collect();
        ImportPreview { request, batch, outcome, maps_before, unknowns }
    }
}

impl ImportPreview {
    /// Which of its files this is. Files may have come and gone since it was read.
    pub(crate) fn place_of(&self, source: &ImportSource) -> Option<usize> {
        let place = self.request.sources.iter().position(|own| own.path == source.path);
        place.filter(|at| *at < self.batch.files.len())
    }
}

/// Opens the dialog, if it is not open.
pub(crate) fn open_import(world: &mut World) -> Mut<'_, Importer> {
    let is_playing = world.get_resource::<Title>().is_none_or(|title| title.can_resume);
    let is_sound = !world.resource::<GameSource>().problems.has_errors();
    let can_add = is_playing && is_sound && world.resource::<Session>().seat().is_gm();
    run(world, |cx: &mut UiContext| cx.interrupt_play());
    let target = if can_add { ImportTarget::Open } else { ImportTarget::New };
    world.get_resource_or_insert_with(|| Importer {
        request: Request { sources: Vec::new(), target, staging: Staging::default() },
        can_add,
        has_chosen_target: false,
        name: String::new(),
        shown: 0,
        preview: None,
        reading: None,
    })
}

pub(super) fn keep_reading(cx: &mut UiContext, importer: &mut Importer) {
    redraw_if(cx.world, importer.keep_reading(cx.world));
}

/// Carries the import out, as a new game or as one step of the open one.
pub(crate) fn finish_import(world: &mut World) {
    let is_current = world.get_resource().is_some_and(Importer::is_current);
    let taken = is_current.then(|| world.remove_resource::<Importer>()).flatten();
    let Some(Importer { preview: Some(preview), name, .. }) = taken else { return };
    let (Ok((mut scene, patch)), request) = (preview.outcome, preview.request) else { return };
    if request.target != ImportTarget::Open {
        if !name.trim().is_empty() {
            name.trim().clone_into(&mut scene.name);
        }
        start_unsaved(world, scene);
        let advice = "click a hex to plot the party's route, and then press Go";
        return world.insert_resource(Notice::success(advice));
    }
    let names = request.sources.iter().filter_map(|source| source.path.file_name());
    let names = names.map(|name| name.to_string_lossy()).collect::<Vec<_>>().join(", ");
    let (maps, define) = (world.resource::<Maps>().0.len(), Define::titled(&names, &patch).into());
    let open = as_scene(world).state;
    // The characters of the import join a party that is there, in the same step of undo.
    let joining =
        scene.state.tokens.iter().skip(open.tokens.len()).filter(|_| open.first_party().is_some());
    let joins =
        joining.map(|it| SetParty { field: PartyField::Join(it.token.name.clone()) }.into());
    let commands: Vec<_> = [define].into_iter().chain(joins).collect();
    let outcome = Session::scope(world, |session, world| {
        let gesture = Some(session.new_gesture("import"));
        commands.iter().try_for_each(|command| session.perform(world, command, gesture).map(drop))
    });
    let done = Notice::success(format!("imported {names}"));
    world.insert_resource(outcome.map_or_else(Notice::warning, |_| done));
    world.remove_resource::<Title>();
    if world.resource::<Maps>().0.len() > maps {
        world.resource_mut::<MapDisplay>().map = MapId(maps as u16);
    }
}
