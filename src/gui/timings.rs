//! How long each part of a frame takes.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::{Render, RenderApp, RenderSystems};

const MAX_FRAMES: usize = 120;
/// The fonts take one frame and the panels' layout another. The next has the map fitted to them.
pub(crate) const FRAMES_TO_LAY_OUT: u32 = 2;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Commands,
    View,
    Terrain,
    Overlay,
    Panels,
    Input,
}

impl Part {
    pub(crate) const ALL: [(Self, &str); 6] = [
        (Self::Commands, "Commands and sight"),
        (Self::View, "The view"),
        (Self::Terrain, "Terrain"),
        (Self::Overlay, "Tokens and marks"),
        (Self::Panels, "Panels"),
        (Self::Input, "Input and paths"),
    ];
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Frame {
    /// On the main thread, from the first system to the last.
    pub(crate) whole: Duration,
    /// In the order of [`Part::ALL`].
    pub(crate) parts: [Duration; Part::ALL.len()],
    /// On the render thread, for the frame before. It includes any wait for the display.
    pub(crate) drawing: Duration,
}

#[derive(Resource, Default)]
pub(crate) struct Timings {
    pub(crate) is_shown: bool,
    /// The latest is last.
    pub(crate) frames: VecDeque<Frame>,
    /// Since the panel was opened.
    pub(crate) count: u64,
    /// From the moment that the graphics device was ready.
    pub(crate) first_frame: Option<Duration>,
    now: Frame,
}

impl Timings {
    /// Counts the time since `start` towards a part of this frame.
    pub(crate) fn add(&mut self, part: Part, start: Instant) {
        self.now.parts[part as usize] += start.elapsed();
    }

    pub(crate) fn toggle(&mut self) {
        (self.is_shown, self.count) = (!self.is_shown, 0);
        self.frames.clear();
    }
}

/// Makes a system of some work, which counts towards a part of the frame.
pub(crate) fn timed(part: Part, mut work: impl FnMut(&mut World)) -> impl FnMut(&mut World) {
    move |world| {
        let start = Instant::now();
        work(world);
        world.resource_mut::<Timings>().add(part, start);
    }
}

/// What the two threads tell each other.
#[derive(Resource, Clone)]
struct Stopwatch(Arc<Mutex<Readings>>);

struct Readings {
    device_ready: Instant,
    frame_began: Instant,
    drawing_began: Instant,
    drawing: Duration,
    frames_drawn: u32,
    first_frame: Option<Duration>,
}

impl Stopwatch {
    fn with(&self, act: impl FnOnce(&mut Readings)) {
        if let Ok(mut readings) = self.0.lock() {
            act(&mut readings);
        }
    }
}

/// To be added right after the renderer, which waits for its device as it is added.
pub(crate) struct TimingsPlugin;

impl Plugin for TimingsPlugin {
    fn build(&self, app: &mut App) {
        let now = Instant::now();
        let watch = Stopwatch(Arc::new(Mutex::new(Readings {
            device_ready: now,
            frame_began: now,
            drawing_began: now,
            drawing: Duration::ZERO,
            frames_drawn: 0,
            first_frame: None,
        })));
        if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
            let begin = |watch: Res<Stopwatch>| watch.with(|it| it.drawing_began = Instant::now());
            renderer.insert_resource(watch.clone());
            renderer.add_systems(Render, begin.in_set(RenderSystems::ExtractCommands));
            renderer.add_systems(Render, end_drawing.in_set(RenderSystems::Cleanup));
        }
        let begin = |watch: Res<Stopwatch>| watch.with(|it| it.frame_began = Instant::now());
        app.insert_resource(watch).add_systems(First, begin).add_systems(Last, end_frame);
    }
}

fn end_drawing(watch: Res<Stopwatch>, pipelines: Res<PipelineCache>) {
    watch.with(|it| {
        (it.drawing, it.frames_drawn) =
            (it.drawing_began.elapsed(), it.frames_drawn.saturating_add(1));
        let is_whole =
            it.frames_drawn > FRAMES_TO_LAY_OUT && pipelines.waiting_pipelines().next().is_none();
        if it.first_frame.is_none() && is_whole {
            let time = *it.first_frame.insert(it.device_ready.elapsed());
            let seconds = time.as_secs_f32();
            debug!("first frame: {seconds:.2} s after the graphics device was ready");
        }
    });
}

fn end_frame(watch: Res<Stopwatch>, mut timings: ResMut<Timings>) {
    let mut frame = std::mem::take(&mut timings.now);
    watch.with(|it| {
        (frame.whole, frame.drawing) = (it.frame_began.elapsed(), it.drawing);
        timings.first_frame = it.first_frame;
    });
    // The overlay is drawn in the midst of the panels.
    let overlay = frame.parts[Part::Overlay as usize];
    frame.parts[Part::Panels as usize] = frame.parts[Part::Panels as usize].saturating_sub(overlay);
    // The benchmark reads this.
    trace!("frame: {} µs, of which {:?}", frame.whole.as_micros(), frame.parts);
    timings.count += 1;
    timings.frames.push_back(frame);
    if timings.frames.len() > MAX_FRAMES {
        timings.frames.pop_front();
    }
}
