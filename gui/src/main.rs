//! Biotope in a window.

mod action;
mod app;
mod background;
mod experiment;
mod file_dialog;
mod flood;
mod launch;
mod life;
mod memory;
mod notices;
mod opening;
mod page;
mod rps;
mod screenshot;
mod session;
mod tab;
mod theme;
mod toolbar;
mod widgets;

use std::process::ExitCode;
use std::sync::mpsc;

use app::App;
use biotope_controller::{DataFolder, Error};
use eframe::egui::ViewportBuilder;
use launch::Launch;

const USUAL_SIZE: [f32; 2] = [1280.0, 800.0];
const LEAST_SIZE: [f32; 2] = [1020.0, 560.0];

fn main() -> ExitCode {
    let errors = Launch::from_command_line().map_or_else(|error| vec![error], open_window);
    errors.iter().for_each(|error| eprintln!("error: {error}"));
    errors.first().map_or(ExitCode::SUCCESS, |error| error.exit_code().into())
}

/// Returns the errors that came too late to be shown in the window.
fn open_window(launch: Launch) -> Vec<Error> {
    let viewport = ViewportBuilder::default()
        .with_app_id("biotope")
        .with_inner_size(launch.window.unwrap_or(USUAL_SIZE))
        .with_min_inner_size(LEAST_SIZE);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let (last_words, errors) = mpsc::channel();
    let ending = eframe::run_native(
        "Biotope",
        options,
        Box::new(|context| {
            Ok(Box::new(App::new(&context.egui_ctx, launch, DataFolder::of_user(), last_words)))
        }),
    );
    // eframe's own message holds a path of the machine that built it.
    let reason = |error| match error {
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => "there is no display",
        _ => "OpenGL is not available",
    };
    let advice = "The console program runs in a terminal: biotope 100 40 -0.02 0.75 0.00";
    let failure = ending
        .err()
        .map(|error| Error::Refused(format!("cannot open a window: {}. {advice}", reason(error))));
    errors.try_iter().chain(failure).collect()
}
