//! Work in the background: one [`Job`] that can be cancelled, or a parallel map over many items.

mod for_each;
mod job;
mod lending;
mod ordered_map;

pub(crate) use for_each::for_each_in_order;
pub use job::Job;
pub use lending::threads_for_a_world;
pub(crate) use lending::{Lender, most_threads};
pub(crate) use ordered_map::cores;
pub(crate) use ordered_map::{Event, map_in_order, threads_that_fit};
