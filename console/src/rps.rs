//! Rock-Paper-Scissors on the command line and in the status line.

use std::process::ExitCode;

use biotope_controller::Error;
use biotope_controller::picture::Raster;
use biotope_controller::rps::{self, Scene, Start};
use biotope_model::rps::Ecosystem;

use crate::terminal::{Shown, Status};
use crate::{cli, simulate};

pub(crate) fn run(command: &cli::Rps) -> Result<ExitCode, Error> {
    let start = Start::parse(&command.values, &command.flags.0)?;
    let options = command.options.parse()?;
    options.check_end()?;
    simulate::run(start.world()?, &options)
}

impl Shown for Ecosystem {
    fn introduction(&self) -> Vec<String> {
        let advice = self.settings().faster_size().map(|advice| format!("Note: {advice}"));
        [rps::identity(self.settings(), self.seed(), self.run())].into_iter().chain(advice).collect()
    }

    fn raster(scene: &Scene) -> &Raster {
        &scene.raster
    }

    fn status(scene: &Scene) -> Status {
        let engine = scene.settings.engine();
        let caveat = if engine.is_approximate() { " (approx.)" } else { "" };
        let run = scene.run.map_or(String::new(), |run| format!(" run {run}"));
        let advice = scene.settings.faster_size().map(|advice| advice.to_string());
        Status {
            counts: scene
                .settings
                .rules()
                .community
                .state_names()
                .into_iter()
                .zip(scene.counts.iter().copied())
                .collect(),
            origin: format!("{engine}{caveat} seed {}{run}", scene.seed),
            advice,
            news: scene.extinction_notices().collect(),
        }
    }
}
