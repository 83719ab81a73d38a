//! What a desktop or a browser does for the window. `native.rs` and `browser.rs` have the same items.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
mod system;

mod given_file;

pub(crate) use given_file::GivenFile;
pub(crate) use system::*;
