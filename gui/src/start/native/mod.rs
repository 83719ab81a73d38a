//! The native program: it reads its command line, and opens a window.

mod command_line;

use std::process::ExitCode;
use std::sync::mpsc;

use biotope_controller::{DataFolder, Error, arguments};
use eframe::egui::ViewportBuilder;

use crate::app::App;
use crate::app::launch::{LEAST_SIZE, Launch, USUAL_SIZE};

const LIBRARIES: &str = "libgl1 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0";

pub(crate) fn main() -> ExitCode {
    let errors = Launch::parse(std::env::args_os()).map_or_else(|error| vec![error], open_window);
    for error in &errors {
        eprintln!("error: {}", arguments::worded(error));
    }
    errors.first().map_or(ExitCode::SUCCESS, |error| error.exit_code().into())
}

/// Returns the errors that came too late to be shown in the window.
fn open_window(launch: Launch) -> Vec<Error> {
    let viewport = ViewportBuilder::default()
        .with_app_id("biotope")
        .with_inner_size(launch.window.unwrap_or(USUAL_SIZE))
        .with_min_inner_size(LEAST_SIZE);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    explain_missing_library();
    let (late_errors, errors) = mpsc::channel();
    let ending = eframe::run_native(
        "Biotope",
        options,
        Box::new(|context| {
            Ok(Box::new(App::new(&context.egui_ctx, launch, DataFolder::of_user(), late_errors)))
        }),
    );
    // eframe's own message holds a path of the machine that built it.
    let reason = |error| match error {
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
            "there is no display, or no library for it"
        }
        _ => "OpenGL is not available",
    };
    errors.try_iter().chain(ending.err().map(reason).map(no_window)).collect()
}

fn no_window(reason: &str) -> Error {
    let libraries = format!("On Debian and Ubuntu it needs these packages: {LIBRARIES}\n");
    Error::Refused(format!(
        "cannot open a window: {reason}.\n{}The console program runs in a terminal: biotope 100 40 -0.02 0.75 0.00",
        if cfg!(target_os = "linux") { &libraries } else { "" }
    ))
}

/// The keyboard's library is loaded as the window opens, by code that panics if it is not there.
fn explain_missing_library() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match panic.payload_as_str() {
        Some(words) if words.starts_with("Library libxkbcommon") => {
            eprintln!("error: {}", no_window("the keyboard's library is missing"));
            std::process::exit(1);
        }
        _ => report(panic),
    }));
}
