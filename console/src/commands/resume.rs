//! The `resume` command.

use std::ffi::OsString;
use std::process::ExitCode;

use biotope_controller::{Error, Saved, arguments, lattice};
use biotope_model::SettingError;
use biotope_model::lattice::Until;
use clap::Parser;

use crate::args::{Command, RunArgs, ThreadArgs, destination, example};
use crate::measuring::MeasureArgs;
use crate::simulate;

/// Go on from a checkpoint, exactly as the unbroken run would have
#[derive(Parser)]
#[command(name = "resume", after_help = example("resume world.biotope --turns 1000 --save world.biotope"))]
pub(crate) struct Resume {
    /// A checkpoint from --save or from the window
    file: OsString,
    /// The cells of the last turn, in a format of that world's
    #[arg(long, visible_alias = "export", value_name = "FILE")]
    state: Option<OsString>,
    /// Life's log of each generation
    #[arg(long, value_name = "FILE")]
    log: Option<OsString>,
    /// A row for each vehicle born after the saved turn
    #[arg(long, value_name = "FILE")]
    births: Option<OsString>,
    #[arg(long, value_name = "EVENT", help = lattice::fields::UNTIL.help)]
    until: Option<String>,
    #[command(flatten)]
    options: RunArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    measuring: MeasureArgs,
}

impl Command for Resume {
    fn run(&self) -> Result<ExitCode, Error> {
        let mut options = self.options.parse(&self.state)?;
        self.measuring.add_to(&mut options.outputs)?;
        options.outputs.log = destination(self.log.as_ref().or(self.births.as_ref()));
        let until = self.until.as_deref().map(str::parse::<Until>).transpose()?;
        let threads = self.threads.parse()?;
        options.check_end(until)?;
        let path = arguments::path(&self.file);
        options.outputs.spare(&path, options.outputs.save.as_ref())?;
        match Saved::open(&path)? {
            Saved::TwoLattices(_) => Err(Error::Refused(format!(
                "{} holds two worlds side by side: open it with biotope-gui",
                biotope_controller::text::path(&path)
            ))),
            Saved::Lattice(_) | Saved::Vehicles(_) if self.log.is_some() => {
                Err(SettingError::new("only Life keeps a --log: use --csv").into())
            }
            Saved::Lattice(_) | Saved::Life(_) if self.births.is_some() => {
                Err(SettingError::new("only vehicles have --births").into())
            }
            Saved::Life(_) | Saved::Vehicles(_) if until.is_some() => {
                Err(SettingError::new("only a lattice has --until: use --turns").into())
            }
            Saved::Life(_) | Saved::Vehicles(_) if self.threads.is_given() => {
                Err(SettingError::new("only a lattice has --threads").into())
            }
            Saved::Vehicles(world) => simulate::run(*world, &options, &[]),
            Saved::Lattice(mut world) => {
                world.stop_at(until);
                world.use_threads(threads);
                simulate::run(*world, &options, &[])
            }
            Saved::Life(world) => simulate::run(*world, &options, &[]),
        }
    }
}
