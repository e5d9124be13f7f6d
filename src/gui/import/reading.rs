//! Reads the files of an import on another thread, afresh after each choice.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread::{self, JoinHandle},
};

use bevy::prelude::World;

use crate::{
    format::{
        Scene,
        import::{Base, Batch, Import, Source, Staging},
    },
    game::as_scene,
};

/// Where an import goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    New,
    /// A new scene with the creatures, tables and other rules of the open one.
    NewWithOpenRules,
    Open,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Request {
    pub(crate) sources: Vec<Source>,
    pub(crate) target: Target,
    pub(crate) staging: Staging,
}

pub(crate) struct Preview {
    pub(crate) request: Request,
    pub(crate) batch: Batch,
    /// The game as it would be, and the piece that makes it so.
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
    thread: JoinHandle<Read>,
}

type Read = (Batch, Result<(Scene, String), String>);

impl Reading {
    pub(super) fn begin(request: Request, world: &World) -> Self {
        let (open, at) = (as_scene(world), Arc::new(AtomicUsize::new(0)));
        let maps_before = if request.target == Target::Open { open.state.maps.0.len() } else { 0 };
        let (Request { sources, target, staging }, progress) = (request.clone(), at.clone());
        let thread = thread::spawn(move || {
            let base = match target {
                Target::New => Base::usual(),
                Target::NewWithOpenRules => Base::of_rules(open.state.rules, open.folder),
                Target::Open => Base::of_scene(open),
            };
            let begin = |file| progress.store(file, Ordering::Relaxed);
            let batch = Batch::read(&sources, &base.game().rules, begin);
            begin(sources.len());
            let outcome = batch.scene(&base, staging).map_err(|problems| {
                problems.iter().next().map(|it| it.message.clone()).unwrap_or_default()
            });
            (batch, outcome)
        });
        Self { request, maps_before, at, thread }
    }

    pub(super) fn is_done(&self) -> bool {
        self.thread.is_finished()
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

    pub(super) fn finish(self, earlier: Option<Preview>) -> Preview {
        let Self { request, maps_before, thread, .. } = self;
        let failed = |_| (Batch::default(), Err("the files could not be read".into()));
        let (batch, outcome) = thread.join().unwrap_or_else(failed);
        let unknowns_of = |(source, file): (&Source, &Result<Import, _>)| {
            let known = earlier.as_ref().and_then(|it| it.unknowns.get(it.place_of(source)?));
            let mut unknowns = known.cloned().unwrap_or_default();
            let is_answered = |word: &String| source.meanings.iter().any(|(own, _)| own == word);
            unknowns.words.retain(|word, _| is_answered(word));
            unknowns.ways.retain(|word, _| is_answered(word));
            if let Ok(Import { remarks, .. }) = file {
                unknowns.words.extend(remarks.unknown.clone());
                unknowns.ways.extend(remarks.unknown_ways.clone());
            }
            unknowns
        };
        let unknowns = request.sources.iter().zip(&batch.files).map(unknowns_of).collect();
        Preview { request, batch, outcome, maps_before, unknowns }
    }
}

impl Preview {
    /// Which of its files this is. Files may have come and gone since it was read.
    pub(crate) fn place_of(&self, source: &Source) -> Option<usize> {
        let place = self.request.sources.iter().position(|own| own.path == source.path);
        place.filter(|at| *at < self.batch.files.len())
    }
}
