//! Small things that Bevy's ECS lacks, for every subject.

use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, ParallelSlice, ParallelSliceMut, TaskPool};

/// Fewer jobs than this are over before another thread has woken.
const WORTH_SHARING: usize = 128;
/// How many jobs a thread takes at a time.
const BATCH: usize = 64;

fn pool() -> &'static TaskPool {
    ComputeTaskPool::get_or_init(TaskPool::default)
}

/// Shares independent jobs among Bevy's compute threads. Gives the result of each, in order, however many threads there are.
pub(crate) fn map_in_parallel<T: Sync, R: Send + 'static>(
    jobs: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let batch = |_, jobs: &[T]| Vec::from_iter(jobs.iter().map(&work));
    if jobs.len() < WORTH_SHARING {
        return batch(0, jobs);
    }
    let mut results = Vec::with_capacity(jobs.len());
    jobs.par_chunk_map(pool(), BATCH, batch).into_iter().for_each(|batch| results.extend(batch));
    results
}

/// Does the jobs in place, in batches of any size, so that a batch can reuse what it has set up.
pub(crate) fn batches_in_parallel<T: Send>(mut jobs: &mut [T], work: impl Fn(&mut [T]) + Sync) {
    match jobs.len() {
        0 => {}
        1..WORTH_SHARING => work(jobs),
        _ => drop(jobs.par_chunk_map_mut(pool(), BATCH, |_, jobs| work(jobs))),
    }
}

/// Has another thread do something that nothing waits for.
pub(crate) fn in_background(work: impl FnOnce() + Send + 'static) {
    pool().spawn(async move { work() }).detach();
}

/// Does two things at once.
pub(crate) fn both<A: Send, B>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    std::thread::scope(|scope| {
        let (first, second) = (scope.spawn(first), second());
        (first.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), second)
    })
}

/// Lets one extension trait serve both `App` and `World`, and keeps others from implementing it.
pub trait HasWorld {
    fn the_world(&mut self) -> &mut World;
}

impl HasWorld for World {
    fn the_world(&mut self) -> &mut World {
        self
    }
}

impl HasWorld for App {
    fn the_world(&mut self) -> &mut World {
        self.world_mut()
    }
}

/// Adds a plugin that another one needs, unless it is there already.
pub(crate) fn require<P: Plugin + Default>(app: &mut App) -> &mut App {
    if app.is_plugin_added::<P>() { app } else { app.add_plugins(P::default()) }
}

/// Writes a message, if the app has asked for that kind. A game that runs no frames has not.
pub(crate) fn announce(world: &mut World, message: impl Message) {
    if let Some(mut messages) = world.get_resource_mut::<Messages<_>>() {
        messages.write(message);
    }
}
