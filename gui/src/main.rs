//! Biotope in a window, or in a browser.

mod app;
mod host;
#[cfg_attr(target_arch = "wasm32", path = "start/browser/mod.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "start/native/mod.rs")]
mod start;
mod tabs;
mod widgets;

fn main() -> impl std::process::Termination {
    start::main()
}
