//! What the commands' arguments share. Values stay text here: the controller's parsers, which the window
//! uses too, read them later.

use std::ffi::OsString;
use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use biotope_controller::arguments::{self, Field, FieldKind, TURNS, Values};
use biotope_controller::lattice::five_arguments::fields::RULE_OPTIONS;
use biotope_controller::lattice::threads_for_a_world;
use biotope_controller::picture::{SCALE, Scheme};
use biotope_controller::sweep::THREADS;
use biotope_controller::{Destination, Error};
use biotope_model::{SettingError, Threads};
use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches, Parser};

pub(crate) const KEYS: &str = "Keys: Space pauses, n steps, + and - set the speed, p saves a PNG, Esc quits.";

/// A command's arguments, and what it does with them.
pub(crate) trait Command: Parser {
    fn run(&self) -> Result<ExitCode, Error>;
}

/// The end of a command's help.
pub(crate) fn example(arguments: &str) -> String {
    format!("Example:\n  biotope {arguments}")
}

#[derive(Args)]
#[command(next_help_heading = "Running and recording")]
pub(crate) struct RunArgs {
    /// No view, full speed; needs an end. Implied when data goes to standard output, or that is no terminal
    #[arg(long)]
    pub(crate) headless: bool,
    #[arg(long, value_name = "N", help = TURNS.help)]
    pub(crate) turns: Option<String>,
    /// Turns a second in the view, or max for no limit
    #[arg(long, value_name = "N")]
    pub(crate) speed: Option<String>,
    /// The counts of the turns that --every picks; - is standard output
    #[arg(long, value_name = "FILE")]
    pub(crate) csv: Option<OsString>,
    /// Picks the first turn, every K-th and the last; 1 unless told. log:COUNT picks so many on a logarithmic scale,
    /// and at:TURN,TURN picks those
    #[arg(long, value_name = "K")]
    pub(crate) every: Option<String>,
    /// A picture of the last turn; {turn} in the name gives one for each picked turn, and {turn:04} pads it to four digits
    #[arg(long, value_name = "FILE")]
    pub(crate) png: Option<OsString>,
    #[arg(long, value_name = "K", help = SCALE.help)]
    pub(crate) scale: Option<String>,
    /// An animated GIF of the picked turns
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<OsString>,
    /// A checkpoint when the run ends, by Esc or a signal too; takes {turn} too
    #[arg(long, value_name = "FILE")]
    pub(crate) save: Option<OsString>,
    /// Renews --save this often, such as 10min, in case the run is killed
    #[arg(long, value_name = "TIME")]
    pub(crate) save_every: Option<String>,
    #[command(flatten)]
    pub(crate) scheme: SchemeArg,
}

#[derive(Args)]
pub(crate) struct SchemeArg {
    /// Colours that do not rely on red against green
    #[arg(long, alias = "color-blind")]
    colour_blind: bool,
}

impl SchemeArg {
    pub(crate) fn get(&self) -> Scheme {
        if self.colour_blind { Scheme::ColourBlind } else { Scheme::Standard }
    }
}

/// A command that has some of the controller's fields as its flags.
pub(crate) trait HasFields {
    const FIELDS: &[Field];
}

/// The values that were given for the fields of the command `C`.
pub(crate) struct FieldArgs<C>(pub(crate) Values, PhantomData<C>);

fn argument(field: &Field) -> Arg {
    let argument = Arg::new(field.name).long(field.name).short(field.short).value_name(field.value);
    let argument = match field.kind {
        FieldKind::Switch => argument.action(ArgAction::Set).num_args(0).default_missing_value(""),
        FieldKind::Repeated => argument.action(ArgAction::Append),
        FieldKind::List => argument.action(ArgAction::Append).num_args(1..),
        FieldKind::Text
        | FieldKind::Optional(_)
        | FieldKind::Choice(_)
        | FieldKind::Size
        | FieldKind::Seed => argument,
    };
    let argument = argument.help(field.help).value_parser(clap::value_parser!(OsString));
    if RULE_OPTIONS.contains(field) { argument.help_heading("Other rules") } else { argument }
}

impl<C: HasFields> Args for FieldArgs<C> {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(C::FIELDS.iter().map(argument))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl<C: HasFields> FromArgMatches for FieldArgs<C> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |&field: &Field| {
            let values = matches.get_many::<OsString>(field.name).into_iter().flatten();
            values.map(move |value| (field, value.clone()))
        };
        Ok(Self(C::FIELDS.iter().flat_map(given).collect(), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// The file or stream that an option names.
pub(crate) fn destination(argument: Option<&OsString>) -> Option<Destination> {
    argument.map(|argument| arguments::path(argument).into())
}

/// How many threads one lattice may use.
#[derive(Args)]
#[group(skip)]
pub(crate) struct ThreadArgs {
    /// Threads for a large world; all cores unless told. They change no result
    #[arg(long, value_name = "N")]
    threads: Option<String>,
}

impl ThreadArgs {
    pub(crate) fn is_given(&self) -> bool {
        self.threads.is_some()
    }

    pub(crate) fn parse(&self) -> Result<Threads, SettingError> {
        let count = self.threads.as_deref().map(|text| THREADS.parse(text)).transpose()?;
        Ok(threads_for_a_world(count.and_then(|count| NonZeroUsize::new(count as usize))))
    }
}
