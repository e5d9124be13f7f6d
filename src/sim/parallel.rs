//! Shares a long list of independent jobs among Bevy's compute threads.

use bevy::tasks::{ComputeTaskPool, ParallelSlice, ParallelSliceMut, TaskPool};

/// Fewer jobs than this are over before another thread has woken.
const WORTH_SHARING: usize = 128;
/// How many jobs a thread takes at a time.
const BATCH: usize = 64;

fn pool() -> &'static TaskPool {
    ComputeTaskPool::get_or_init(TaskPool::default)
}

/// The result of each job, in order, however many threads there are.
pub(crate) fn map<T: Sync, R: Send + 'static>(jobs: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let batch = |_, jobs: &[T]| Vec::from_iter(jobs.iter().map(&work));
    if jobs.len() < WORTH_SHARING {
        return batch(0, jobs);
    }
    let mut results = Vec::with_capacity(jobs.len());
    jobs.par_chunk_map(pool(), BATCH, batch).into_iter().for_each(|batch| results.extend(batch));
    results
}

/// Does each job in place.
pub(crate) fn for_each<T: Send>(jobs: &mut [T], work: impl Fn(&mut T) + Sync) {
    for_batches(jobs, |jobs| jobs.iter_mut().for_each(&work));
}

/// Does the jobs in place, in batches of any size, so that a batch can reuse what it has set up.
pub(crate) fn for_batches<T: Send>(mut jobs: &mut [T], work: impl Fn(&mut [T]) + Sync) {
    match jobs.len() {
        0 => {}
        1..WORTH_SHARING => work(jobs),
        _ => drop(jobs.par_chunk_map_mut(pool(), BATCH, |_, jobs| work(jobs))),
    }
}
