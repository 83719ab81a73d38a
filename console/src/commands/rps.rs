//! The five arguments on the command line.

use std::ffi::OsString;
use std::process::ExitCode;

use biotope_controller::Error;
use biotope_controller::arguments::Field;
use biotope_controller::lattice::five_arguments::{self, fields};
use biotope_model::{SettingError, quoted};
use clap::Parser;

use super::lattice;
use crate::args::{Command, FieldArgs, HasFields, KEYS, RunArgs, ThreadArgs, example};
use crate::measuring::MeasureArgs;
use crate::remarks::{decimal_comma, decimal_commas};

/// Run the Rock-Paper-Scissors ecosystem. This is the default
#[derive(Parser)]
#[command(
    name = "rps",
    override_usage = "biotope [rps] XDIM YDIM SWAP REPR SELC [OPTIONS]\n       biotope [rps] XDIM YDIM --mobility M [OPTIONS]",
    after_help = format!("{}\nA turn has XDIM·YDIM/3 · 10^exponent events of each kind, on average.\n\n{KEYS}\n\n{}", five_arguments::values_help(), example("100 40 -0.02 0.75 0.00"))
)]
pub(crate) struct Rps {
    /// XDIM YDIM SWAP REPR SELC, as below
    values: Vec<String>,
    #[command(flatten)]
    flags: FieldArgs<Rps>,
    /// The cells of the last turn, as .npy, .csv or .asc; takes {turn} as --png does
    #[arg(long, value_name = "FILE")]
    state: Option<OsString>,
    #[command(flatten)]
    options: RunArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    measuring: MeasureArgs,
}

impl HasFields for Rps {
    const FIELDS: &[Field] = fields::OPTIONS;
}

impl Command for Rps {
    fn run(&self) -> Result<ExitCode, Error> {
        if let [word] = &self.values[..]
            && word.starts_with(char::is_alphabetic)
        {
            return Err(SettingError::new(format!(
                "{} is neither a command nor XDIM: see biotope --help",
                quoted(word)
            ))
            .into());
        }
        let flags = &self.flags.0;
        let run = five_arguments::parse(&self.values, flags)?;
        let mut options = self.options.parse(&self.state)?;
        self.measuring.add_to(&mut options.outputs)?;
        options.remarks.extend(remarks(self));
        lattice::simulate(&run, flags, flags.path(fields::DOMINANCE), &self.threads, options)
    }
}

fn remarks(command: &Rps) -> Vec<String> {
    let flags = &command.flags.0;
    let exponents = ["SWAP", "REPR", "SELC"].into_iter().zip(command.values.iter().skip(2));
    let mut remarks: Vec<_> = exponents.filter_map(|(name, typed)| decimal_comma(name, typed)).collect();
    remarks.extend(decimal_commas(flags));
    remarks
}
