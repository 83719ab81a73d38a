//! The files that a command line asks of a run.

use std::num::NonZeroU64;
use std::path::Path;
use std::time::Duration;

use biotope_model::lattice::{Lattice, Measure, Measuring, Model};
use biotope_model::{Setting, SettingError, Turn};

use super::counts::{Counts, log_kind};
use super::function::{FunctionTable, PatchTable};
use super::movie::Movie;
use super::plot::RunPlot;
use super::plotted::Subject;
use super::snapshot::{Snapshot, Snapshots};
use crate::arguments::{TURNS_FIELD, named};
use crate::error::Error;
use crate::figure::{PlotKind, PlotOptions, font};
use crate::picks::{Every, PickedTurns};
use crate::picture::{SCALE, Scheme};
use crate::run::observer::Observer;
use crate::run::world::{Simulation, World};
use crate::store::overwrite::{self, Names, Output};
use crate::store::{self, Destination, Kind, Series};
use crate::worlds::Saved;
use crate::worlds::lattice::functions::Function;
use crate::worlds::lattice::measures;

/// A larger recording is shrunk to this.
const LONGEST_GIF_SIDE: u16 = 4096;

/// The files that a run writes. The default is none.
///
/// `{turn}` in the name of `png`, `state` or `save` gives a file for each turn that `every` picks.
/// `{turn:04}` pads that turn with zeros to four digits.
///
/// Start from the default and set the fields that are wanted, since more may be added.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outputs {
    /// Picks the first turn, each turn that is a multiple of this, and the last.
    pub every: NonZeroU64,
    /// Pixels a cell in `png` and `record`.
    pub scale: u32,
    /// The colours of `png` and `record`.
    pub scheme: Scheme,
    /// The counts of the picked turns.
    pub csv: Option<Destination>,
    /// A picture of the last turn.
    pub png: Option<Destination>,
    /// The cells of the last turn.
    pub state: Option<Destination>,
    /// An animated GIF of the picked turns.
    pub record: Option<Destination>,
    /// A checkpoint of the last turn.
    pub save: Option<Destination>,
    /// The world's own log, of every turn.
    pub log: Option<Destination>,
    /// Picks the turns in the place of `every`.
    pub picks: Option<Every>,
    /// Renews `save` this often, in case the run is killed.
    pub save_every: Option<Duration>,
    /// More columns in `csv`. This and all below are for lattices only.
    pub measures: Vec<Measure>,
    /// C(r) of the last turn.
    pub correlation: Option<Destination>,
    /// S(k) of the last turn.
    pub spectrum: Option<Destination>,
    /// The sizes of the patches of the last turn.
    pub patches: Option<Destination>,
    /// A figure, as PNG or SVG by the file's name.
    pub plot: Option<Destination>,
    /// What it shows, and how. Unless told, it is a series of the first of `measures`, or else of all the states.
    pub figure: PlotOptions,
    /// What its caption calls a model that is not built in.
    pub model_name: Option<String>,
}

impl Default for Outputs {
    fn default() -> Self {
        let every = NonZeroU64::MIN;
        let scheme = Scheme::default();
        Self {
            every,
            scale: 1,
            scheme,
            csv: None,
            png: None,
            state: None,
            record: None,
            save: None,
            log: None,
            picks: None,
            save_every: None,
            measures: Vec::new(),
            correlation: None,
            spectrum: None,
            plot: None,
            patches: None,
            figure: PlotOptions::default(),
            model_name: None,
        }
    }
}

impl Outputs {
    /// Whether one of them goes to standard output, which leaves no room for a view.
    pub fn use_stdout(&self) -> bool {
        self.given(Kind::Log).any(|(_, _, destination)| *destination == Destination::Stdout)
    }

    /// Refuses to write over a file that the run reads. Call it for each such file.
    ///
    /// The one of them that is `of_its_kind` may renew `input` under the very name it was read from,
    /// as a checkpoint does that is saved where it was resumed from.
    pub fn spare(&self, input: &Path, of_its_kind: Option<&Destination>) -> Result<(), SettingError> {
        let mut outputs = self.listed(Kind::Log, &PickedTurns::ANY)?;
        let own = self.given(Kind::Log).position(|(_, kind, destination)| {
            matches!(kind, Kind::Checkpoint | Kind::Cells) && Some(destination) == of_its_kind
        });
        if let Some(own) = own.filter(|&own| renews(&outputs[own], input)) {
            outputs.remove(own);
        }
        overwrite::protect_input("the file to read", input, &outputs)
    }

    /// For a run of no turns at all, not even the first: leaves an empty log, and no other file.
    pub fn write_nothing(&self) -> Result<(), Error> {
        self.log.iter().try_for_each(|log| log.write(Kind::Log, |_| Ok(())))
    }

    /// A warning, if the figure's font lacks letters of the names in `model`.
    pub fn font_warning(&self, model: &Model) -> Option<String> {
        let parameters = model.parameters().iter().map(|parameter| &parameter.name);
        font::warning(
            self.plot.as_ref()?,
            model.states().iter().chain(parameters).chain(&self.model_name).chain(self.figure.words()),
        )
    }

    /// A run that writes its patches draws them too, unless it is told to draw something else.
    fn plot_options(&self, model: &Model) -> PlotOptions {
        let own_names =
            model.counted_names().into_iter().chain(model.measures().into_iter().map(|it| it.to_string()));
        let mut options = self.figure.clone().for_model(own_names);
        if self.patches.is_some() && options.y.is_empty() {
            options.kind.get_or_insert(PlotKind::Patches);
        }
        options
    }

    fn picked(&self) -> Every {
        self.picks.clone().unwrap_or(Every::Multiple(self.every))
    }

    fn functions(&self) -> impl Iterator<Item = FunctionTable> {
        let tables = Function::ALL.into_iter().zip([&self.correlation, &self.spectrum]);
        tables.filter_map(|(function, destination)| {
            Some(FunctionTable { function, destination: destination.clone()? })
        })
    }

    /// All that they measure of `lattice`.
    fn measuring(&self, lattice: &Lattice) -> Result<Measuring, SettingError> {
        let mut measuring = Measuring { patches: self.patches.is_some(), ..Measuring::of(&self.measures) };
        for table in self.functions() {
            table.function.add_to(&mut measuring);
        }
        if self.plot.is_some() {
            Subject::of(&self.plot_options(lattice.settings().model()), &self.measures, lattice)?
                .add_to(&mut measuring);
        }
        Ok(measuring)
    }

    fn check_measuring(&self, lattice: Option<&Lattice>) -> Result<(), SettingError> {
        match lattice {
            Some(lattice) => {
                measures::check_measure_names(&self.measures, lattice.settings().model().states())?;
                self.measuring(lattice)?.check(lattice.settings())
            }
            None if self.measures.is_empty()
                && self.plot.is_none()
                && self.patches.is_none()
                && self.functions().next().is_none() =>
            {
                Ok(())
            }
            None => Err(SettingError::new("only a lattice can be measured or plotted")),
        }
    }

    fn check_saving(&self) -> Result<(), SettingError> {
        match &self.save {
            _ if self.save_every.is_none() => Ok(()),
            Some(file) if !file.is_stream() && Series::parse(file)?.is_none() => Ok(()),
            _ => Err(SettingError::about(
                "{} renews one file: name that with {}, and with no turn in its name",
                [named::SAVE_EVERY, named::SAVE],
            )),
        }
    }

    fn given(&self, log_kind: Kind) -> impl Iterator<Item = (Setting, Kind, &Destination)> {
        let all = [
            (named::CSV, Kind::Counts, &self.csv),
            (named::PNG, Kind::Picture, &self.png),
            (Setting::named("the cells' file"), Kind::Cells, &self.state),
            (named::RECORD, Kind::Movie, &self.record),
            (named::SAVE, Kind::Checkpoint, &self.save),
            (Setting::named("the log"), log_kind, &self.log),
            (named::CORRELATION, Kind::Correlation, &self.correlation),
            (named::SPECTRUM, Kind::Spectrum, &self.spectrum),
            (named::PATCHES, Kind::Patches, &self.patches),
            (named::PLOT, Kind::Picture, &self.plot),
        ];
        all.into_iter()
            .filter_map(|(setting, kind, destination)| Some((setting, kind, destination.as_ref()?)))
    }

    /// Finding it out tries several readers, which a short run with no log would notice.
    fn kind_of_log<S: Simulation>(&self) -> Kind {
        if self.log.is_some() { log_kind::<S>() } else { Kind::Log }
    }

    /// All that a run writes if it picks these `turns`.
    fn listed(&self, log_kind: Kind, turns: &PickedTurns) -> Result<Vec<Output>, SettingError> {
        let mut outputs = Vec::new();
        for (role, kind, name) in self.given(log_kind) {
            let names = match Series::parse(name)? {
                None => Names::One(name.clone()),
                Some(series)
                    if role != named::PLOT
                        && matches!(kind, Kind::Picture | Kind::Cells | Kind::Checkpoint) =>
                {
                    Names::Series(series, turns.clone())
                }
                Some(_) => {
                    let refusal =
                        format!("{name} is one file for the whole run, so its name cannot have {{turn}}");
                    return Err(SettingError::new(refusal));
                }
            };
            outputs.push(Output { role, kind, names });
        }
        Ok(outputs)
    }

    /// The checkpoint comes first: it is the one that cannot be made again from the others.
    fn snapshots(&self) -> Result<Vec<Snapshots>, SettingError> {
        let picture = Snapshot::Picture(self.scheme, self.scale);
        let all = [(Snapshot::Checkpoint, &self.save), (picture, &self.png), (Snapshot::Cells, &self.state)];
        let given = all.into_iter().filter_map(|(kind, pattern)| Some((kind, pattern.clone()?)));
        given
            .map(|(kind, pattern)| {
                Ok(Snapshots { kind, series: Series::parse(&pattern)?, pattern, shrinkage: None })
            })
            .collect()
    }

    fn check<S: Simulation>(&self, world: &S, turns: &PickedTurns) -> Result<(), Error> {
        SCALE.check(self.scale.into())?;
        turns.every.check_within(Turn(0), turns.last)?;
        if matches!(turns.every, Every::Logarithmic(_)) && turns.last == Turn::NEVER {
            return Err(SettingError::about(
                "log:COUNT spreads its turns up to the last, so it needs {}",
                [TURNS_FIELD],
            )
            .into());
        }
        self.check_measuring(world.as_lattice())?;
        self.check_saving()?;
        let outputs = self.listed(self.kind_of_log::<S>(), turns)?;
        for (setting, kind, destination) in self.given(Kind::Log) {
            if setting != named::PLOT && matches!(kind, Kind::Picture | Kind::Movie | Kind::Checkpoint) {
                destination.refuse_terminal(setting)?;
            }
        }
        self.snapshots()?.iter().try_for_each(|snapshots| snapshots.kind.check(world, &snapshots.pattern))?;
        overwrite::check(&outputs)
    }

    /// Whatever could be known to fail fails here, before the run and before any file is touched.
    pub(crate) fn open<S: Simulation>(&self, world: &S, end: Turn) -> Result<Vec<Observer<S>>, Error> {
        let picks = PickedTurns { first: world.turn(), last: end, every: self.picked() };
        self.check(world, &picks)?;
        let plot = self.plot.as_ref().zip(world.as_lattice());
        let plot = plot
            .map(|(destination, lattice)| {
                let palette = world.palette(self.scheme);
                RunPlot::new(
                    destination,
                    self.plot_options(lattice.settings().model()),
                    &self.measures,
                    &picks.every,
                    lattice,
                    palette,
                    self.model_name.as_deref(),
                )
            })
            .transpose()?;
        let mut observers = Vec::new();
        for snapshots in self.snapshots()? {
            observers.push(match (&snapshots.series, self.save_every) {
                (Some(_), _) => Observer::every(picks.clone(), snapshots, world)?,
                (None, Some(gap)) if snapshots.kind == Snapshot::Checkpoint => {
                    Observer::timed(gap, snapshots)
                }
                (None, _) => Observer::at_the_end(snapshots),
            });
        }
        if let Some(destination) = &self.csv {
            observers.push(Observer::every(
                picks.clone(),
                Counts::csv(destination, world, &self.measures)?,
                world,
            )?);
        }
        if let Some(destination) = &self.log {
            observers.push(Observer::every(PickedTurns::ANY, Counts::log(destination)?, world)?);
        }
        if let Some(destination) = &self.record {
            let movie = Movie::open(destination, world, self.scheme, |_| self.scale, LONGEST_GIF_SIDE)?;
            observers.push(Observer::every(picks.clone(), movie, world)?);
        }
        observers.extend(self.functions().map(Observer::at_the_end));
        observers.extend(self.patches.clone().map(PatchTable).map(Observer::at_the_end));
        if let Some(plot) = plot {
            observers.push(if plot.is_over_time() {
                Observer::every(picks.clone(), plot, world)?
            } else {
                Observer::at_the_end(plot)
            });
        }
        Ok(observers)
    }
}

/// Whether `output`, a file of the same kind as `input`, replaces it on purpose and loses nothing.
fn renews(output: &Output, input: &Path) -> bool {
    let is_input = |name: &Path| store::entry(name) == store::entry(input);
    match &output.names {
        // What comes through standard input has no name to compare.
        Names::One(Destination::File(name)) => {
            is_input(name) || Destination::from(input.to_owned()).is_stream()
        }
        Names::One(Destination::Stdout) => false,
        // A series of checkpoints that goes on from one of its own files saves that very turn again.
        Names::Series(series, _) => {
            let named_turn = store::turns_in(input).into_iter().find(|&turn| is_input(&series.name(turn)));
            output.kind == Kind::Checkpoint && named_turn.is_some_and(|named| !is_saved_before(input, named))
        }
    }
}

/// A checkpoint that does not open is at no risk, since no run starts from it.
fn is_saved_before(checkpoint: &Path, turn: Turn) -> bool {
    Saved::open(checkpoint).is_ok_and(|saved| match saved {
        Saved::Lattice(world) => world.turn() < turn,
        Saved::TwoLattices(worlds) => worlds[0].turn() < turn,
        Saved::Life(world) => world.turn() < turn,
        Saved::Vehicles(world) => world.turn() < turn,
    })
}
