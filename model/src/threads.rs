//! The threads that a caller lends to a large world. The model starts none itself.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

/// Starting a thread is worth it for so many processor cycles of work.
const LEAST_CYCLES_A_THREAD: f64 = 1e6;
/// Several threads take slices so many times as long as one does, since each slice has to start them.
const LONGER_SLICES: f64 = 8.0;

/// Calls some work once on each of so many threads at the same time, and returns when all those calls have.
pub type Broadcast = fn(usize, &(dyn Fn() + Sync));

/// A way to do work on several threads. How many there are changes no result.
#[derive(Clone, Copy, Debug)]
pub struct Threads {
    count: usize,
    broadcast: Broadcast,
}

impl Threads {
    /// Only the caller's thread.
    pub const ONE: Self = Self { count: 1, broadcast: |_, work| work() };

    /// Up to `count` threads. If `broadcast` cannot get them all, it may use fewer, down to one.
    pub fn new(count: NonZeroUsize, broadcast: Broadcast) -> Self {
        Self { count: count.get(), broadcast }
    }

    pub(crate) fn count(self) -> usize {
        self.count
    }

    /// How many items of so many processor `cycles` each they should take, where one thread alone has this `budget`.
    pub(crate) fn items_in_a_slice(self, budget: f64, cycles: f64) -> usize {
        let budget = if self.count > 1 { LONGER_SLICES * budget } else { budget };
        ((budget / cycles + 1.0) as usize).saturating_mul(self.count)
    }

    /// As many of them as work of so many processor `cycles` is worth.
    pub(crate) fn for_work(self, cycles: f64) -> Self {
        Self { count: self.count.min((cycles / LEAST_CYCLES_A_THREAD) as usize).max(1), ..self }
    }

    /// Applies `work` to each of `items`, and gives the results in their order. Each thread has one of `workspaces` to itself,
    /// and `new_workspace` makes those that are lacking.
    pub(crate) fn map<Workspace: Send, Item: Send, T: Send>(
        self,
        items: impl ExactSizeIterator<Item = Item> + Send,
        workspaces: &mut Vec<Workspace>,
        new_workspace: impl FnMut() -> Workspace,
        work: impl Fn(&mut Workspace, Item) -> T + Sync,
    ) -> Vec<T> {
        let count = self.count.min(items.len()).max(1);
        workspaces.resize_with(count.max(workspaces.len()), new_workspace);
        if count == 1 {
            return items.map(|item| work(&mut workspaces[0], item)).collect();
        }
        let mut results = Vec::from_iter((0..items.len()).map(|_| None));
        let workspaces = Mutex::new(workspaces.iter_mut());
        let tasks = Mutex::new(items.zip(&mut results));
        (self.broadcast)(count, &|| {
            let Some(workspace) = next(&workspaces) else { return };
            while let Some((item, result)) = next(&tasks) {
                *result = Some(work(workspace, item));
            }
        });
        drop(tasks);
        results
            .into_iter()
            .map(|result| result.unwrap_or_else(|| unreachable!("a broadcast calls its work")))
            .collect()
    }
}

fn next<I: Iterator>(shared: &Mutex<I>) -> Option<I::Item> {
    shared.lock().unwrap_or_else(PoisonError::into_inner).next()
}
