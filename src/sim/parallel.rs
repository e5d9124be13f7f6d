//! Shares a long list of independent jobs among Bevy's compute threads.

use bevy::tasks::{ComputeTaskPool, ParallelSlice, TaskPool};

/// Fewer jobs than this are over before another thread has woken.
const WORTH_SHARING: usize = 256;

/// The result of each job, in order, however many threads there are.
pub(crate) fn map<T: Sync, R: Send + 'static>(jobs: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    map_with(jobs, || (), |(), job| work(job))
}

/// Like [`map`], with room to work in that is made once for many jobs.
pub(crate) fn map_with<T: Sync, S, R: Send + 'static>(
    jobs: &[T],
    room: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &T) -> R + Sync,
) -> Vec<R> {
    let batch = |jobs: &[T]| {
        let mut room = room();
        jobs.iter().map(|job| work(&mut room, job)).collect::<Vec<R>>()
    };
    match jobs.len() {
        0 => Vec::new(),
        1..WORTH_SHARING => batch(jobs),
        _ => {
            let pool = ComputeTaskPool::get_or_init(TaskPool::default);
            let batches = jobs.par_chunk_map(pool, WORTH_SHARING / 4, |_, jobs| batch(jobs));
            let mut results = Vec::with_capacity(jobs.len());
            batches.into_iter().for_each(|batch| results.extend(batch));
            results
        }
    }
}
