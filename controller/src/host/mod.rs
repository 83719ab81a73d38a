//! What differs between a native program and a page in a browser: files, jobs and time.
//!
//! `native/` and `browser/` have the same items. Time is the crate `web_time`, which natively is `std::time`.

#[cfg(target_arch = "wasm32")]
mod browser {
    pub(crate) mod files;
    pub(crate) mod jobs;
}
#[cfg(not(target_arch = "wasm32"))]
mod native {
    pub(crate) mod files;
    pub(crate) mod jobs;
}
mod next_tick;

#[cfg(target_arch = "wasm32")]
pub(crate) use browser::{files, jobs};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use native::{files, jobs};
pub use next_tick::NextTick;
