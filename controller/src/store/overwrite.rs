//! The rule that keeps a mistyped name from destroying work: an output never replaces an input, another output
//! of the same command, or a Biotope file of another kind. It may replace any other file.
//!
//! A command lists its [`Output`]s. It calls [`protect_input`] for each file that it reads and [`check`] once,
//! before it does any work. Every write checks the old file's kind again, just before it replaces it.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use biotope_model::{Setting, SettingError, Turn};

use super::destination::Destination;
use super::kind::Kind;
use super::route::Route;
use super::series::{Series, turns_in};
use crate::error::Error;
use crate::host::files::{self, FileId};
use crate::picks::PickedTurns;

/// The first turn, and one with each number of digits. `a{turn}` and `a{turn:03}` first share a name at
/// turn 100, for example. Two series that share names at other turns only are not noticed.
fn examples(turns: &PickedTurns) -> impl Iterator<Item = Turn> {
    let powers = (0..).map_while(|exponent| 10u64.checked_pow(exponent));
    let picked = powers.map(move |power| turns.after(Turn(power - 1)));
    picked.filter(move |&turn| turns.is_recorded(turn)).chain([turns.first])
}

/// Something that a command writes.
pub(crate) struct Output {
    /// The setting that names it.
    pub(crate) role: Setting,
    pub(crate) kind: Kind,
    pub(crate) names: Names,
}

/// Where an [`Output`] goes.
pub(crate) enum Names {
    One(Destination),
    Series(Series, PickedTurns),
}

impl Output {
    pub(crate) fn new(role: Setting, kind: Kind, destination: &Destination) -> Self {
        Self { role, kind, names: Names::One(destination.clone()) }
    }
}

impl Names {
    fn first(&self) -> Destination {
        match self {
            Self::One(destination) => destination.clone(),
            Self::Series(series, turns) => Destination::File(series.name(turns.first)),
        }
    }

    /// The turns at which some series could have one of these names.
    fn suspect_turns(&self) -> Vec<Turn> {
        match self {
            Self::One(Destination::File(path)) => suspect_turns(path),
            Self::One(Destination::Stdout) => Vec::new(),
            Self::Series(series, turns) => {
                examples(turns).flat_map(|turn| suspect_turns(&series.name(turn))).collect()
            }
        }
    }

    /// The names to check. A series may be endless, so it gives only the names of files that exist, and
    /// those of the turns in `suspects`.
    fn at_risk(&self, suspects: &[Turn]) -> Vec<Destination> {
        match self {
            Self::One(destination) => vec![destination.clone()],
            Self::Series(series, picked) => {
                let turns: BTreeSet<Turn> = series.turns_on_disk().iter().chain(suspects).copied().collect();
                let turns = turns.into_iter().filter(|&turn| picked.is_recorded(turn));
                turns.map(|turn| Destination::File(series.name(turn))).collect()
            }
        }
    }
}

/// The turns at which a series could have this name: `out12.png` could be turn 12, 1 or 2.
fn suspect_turns(path: &Path) -> Vec<Turn> {
    match Route::of(path) {
        Ok(Route::File(target)) => turns_in(&target),
        _ => Vec::new(),
    }
}

/// Equal for all the ways to name one regular file: spellings, links, hard links and `/dev/fd/3`.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Existing(FileId),
    NotYetCreated(PathBuf),
}

impl Identity {
    /// A device or a pipe has none, since it holds nothing that could be lost.
    fn of(path: &Path) -> Option<Self> {
        if path.is_file()
            && let Some(id) = files::id(path)
        {
            return Some(Self::Existing(id));
        }
        match Route::of(path) {
            Ok(Route::File(target)) => Some(Self::NotYetCreated(target)),
            _ => None,
        }
    }

    fn of_output(destination: &Destination) -> Option<Self> {
        match destination {
            Destination::File(path) => Self::of(path),
            Destination::Stdout => Self::of(Path::new("/dev/stdout")),
        }
    }
}

/// Refuses any of `outputs` that would be written to `input`, which may be `-` for standard input.
pub(crate) fn protect_input(role: &str, input: &Path, outputs: &[Output]) -> Result<(), SettingError> {
    let input = if input == "-" { Path::new("/dev/stdin") } else { input };
    let Some(identity) = Identity::of(input) else { return Ok(()) };
    let suspects = suspect_turns(input);
    for output in outputs {
        for name in output.names.at_risk(&suspects) {
            if Identity::of_output(&name).as_ref() == Some(&identity) {
                return Err(clash(&Setting::named(role), &output.role, &name));
            }
        }
    }
    Ok(())
}

/// Refuses two of `outputs` that are one file, one that cannot be written, and one that would replace
/// a file of another kind. It removes any file that it creates as a test.
pub(crate) fn check(outputs: &[Output]) -> Result<(), Error> {
    let names = names_at_risk(outputs);
    check_names_differ(&names)?;
    outputs.iter().try_for_each(|output| output.names.first().check())?;
    names.iter().try_for_each(|(output, name)| name.check_kind(output.kind))
}

/// The first part of [`check`] alone: it refuses two of `outputs` that are one file.
pub(crate) fn check_distinct(outputs: &[Output]) -> Result<(), SettingError> {
    check_names_differ(&names_at_risk(outputs))
}

fn names_at_risk(outputs: &[Output]) -> Vec<(&Output, Destination)> {
    let suspects: Vec<Turn> = outputs.iter().flat_map(|output| output.names.suspect_turns()).collect();
    let mut names = Vec::new();
    for output in outputs {
        names.extend(output.names.at_risk(&suspects).into_iter().map(|name| (output, name)));
    }
    names
}

fn check_names_differ(names: &[(&Output, Destination)]) -> Result<(), SettingError> {
    let mut on_stdout = names.iter().filter(|(_, name)| *name == Destination::Stdout);
    if let (Some((first, _)), Some((second, name))) = (on_stdout.next(), on_stdout.next()) {
        return Err(clash(&first.role, &second.role, name));
    }
    let mut seen = HashMap::new();
    for (output, name) in names {
        let Some(identity) = Identity::of_output(name) else { continue };
        let Some((earlier_role, earlier_name)) = seen.insert(identity, (&output.role, name)) else {
            continue;
        };
        // Names such as /dev/stdout and /dev/stderr may lead to one file, which both then only add to.
        let both_add = earlier_name.is_stream() && name.is_stream();
        // A series may meet itself, if two of its old files are links to each other.
        if *earlier_role != output.role && !both_add {
            return Err(clash(earlier_role, &output.role, name));
        }
    }
    Ok(())
}

fn clash(first: &Setting, second: &Setting, name: &Destination) -> SettingError {
    SettingError::about("{} and {} are both ", [first.clone(), second.clone()])
        .suffixed(format!("{name}: give each its own file"))
}
