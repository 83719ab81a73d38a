//! The engines: how cells are stored, and how turns are run on them.
//!
//! An engine is a [`Recipe`](stepper::Recipe) that starts a [`Stepper`], and one line in [`Engine::recipe`].

mod bytes;
mod channels;
mod choice;
mod counted;
mod event;
mod events;
mod exact;
mod fault;
mod ledger;
mod literal;
mod process;
pub(super) mod sliced;
mod stepper;
mod turn;

pub(super) use bytes::only_state;
pub(super) use channels::{Channels, ceiling};
pub use choice::{Engine, EngineChoice};
pub(super) use choice::{cheapest, cycles, for_one_world};
pub(super) use events::{event_cycles, forecast_cycles};
pub(super) use fault::RateError;
pub(super) use process::{Process, StartKind, Swaps};
pub(super) use stepper::{Origin, Stepper, Storage, Work};
pub(super) use turn::TIMED_TURNS;
