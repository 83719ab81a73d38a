//! The figure of a single run of a lattice.

use biotope_model::lattice::{EventWindow, Lattice, Measure, Measuring, Model};
use biotope_model::{Grid, OutOfMemory, SettingError, Size, parse_choice};

use super::function;
use crate::arguments::named::{PLOT_KIND, PLOT_Y};
use crate::error::Error;
use crate::figure::chart::{Chart, Line, Mark, Scale, Style, line_colour};
use crate::figure::file::{Format, Titles, on_white};
use crate::figure::space_time::SpaceTime;
use crate::figure::ternary::{self, Path, Ternary};
use crate::figure::{Axis, LogAxes, PlotKind, PlotOptions};
use crate::picks::Every;
use crate::picture::Palette;
use crate::run::observer::Recorder;
use crate::run::world::Simulation;
use crate::store::Destination;
use crate::worlds::lattice::measures::{self, Function};
use crate::worlds::lattice::{RunStatus, caption};

/// When so many turns are kept, every second one is dropped, and half as many are kept from then on.
const MOST_TURNS: usize = 4096;
/// A longer row of cells is sampled.
const MOST_CELLS_ACROSS: usize = 2048;

/// What a run's figure shows.
#[derive(Clone, Debug)]
pub(super) enum Subject {
    /// The shares of these states, against the turn.
    Shares(Vec<usize>),
    Measure(Measure),
    Ternary([usize; 3]),
    SpaceTime,
    Function(Function),
}

impl Subject {
    /// The first of the run's `measures` is shown, unless `options` name something else.
    pub(super) fn of(
        options: PlotOptions,
        measures: &[Measure],
        lattice: &Lattice,
    ) -> Result<Self, SettingError> {
        let model = lattice.settings().model();
        let y = options.y;
        match (options.kind, Function::named(y)) {
            (None | Some(PlotKind::Curve), Some(function)) => Ok(Self::Function(function)),
            (None | Some(PlotKind::Series), _) => match (y, measures.first()) {
                (Some(name), _) => Self::named(name, model),
                (None, Some(&measure)) => Ok(Self::Measure(measure)),
                (None, None) => Ok(Self::Shares((0..model.states().len()).collect())),
            },
            (Some(PlotKind::Ternary), _) => {
                ternary::corner_states(&model.species_places(), model.states().len()).map(Self::Ternary)
            }
            (Some(PlotKind::SpaceTime), _) => Ok(Self::SpaceTime),
            (Some(PlotKind::Curve), _) => Err(SettingError::about(
                "the curve of a single run needs {} correlation or spectrum",
                [PLOT_Y],
            )),
            (Some(PlotKind::Times), _) => {
                Err(SettingError::about("{} times needs the many runs of a sweep", [PLOT_KIND]))
            }
        }
    }

    fn named(name: &str, model: &Model) -> Result<Self, SettingError> {
        let states = model.counted_names();
        let measures = [Measure::ALL, &model.measures()].concat();
        let names: Vec<String> =
            states.iter().cloned().chain(measures.iter().map(Measure::to_string)).collect();
        // Two names may differ in letter case alone, so the very spelling comes first.
        match names.iter().position(|known| known == name) {
            Some(state) if state < states.len() => Ok(Self::Shares(vec![state])),
            Some(place) => Ok(Self::Measure(measures[place - states.len()])),
            None => {
                let names: Vec<&str> = names.iter().map(String::as_str).collect();
                Self::named(parse_choice("the quantity to plot", &names, name)?, model)
            }
        }
    }

    /// Adds what it measures.
    pub(super) fn add_to(&self, measuring: &mut Measuring) {
        match self {
            Self::Measure(measure) => measuring.measures.push(*measure),
            Self::Function(function) => function.add_to(measuring),
            Self::Shares(_) | Self::Ternary(_) | Self::SpaceTime => {}
        }
    }
}

/// What is kept of one turn.
#[derive(Clone, Default)]
struct Sample {
    turn: f64,
    /// The shares or the measure. NaN stands for no value.
    values: Vec<f64>,
    /// The middle row.
    cells: Vec<u8>,
}

pub(super) struct RunPlot {
    subject: Subject,
    destination: Destination,
    log: Option<LogAxes>,
    has_logarithmic_turns: bool,
    identity: String,
    /// The row that a figure of space and time shows, as a grid of all layers has it.
    middle_row: u32,
    size: Size,
    /// The names of the states and the groups, and the colour of each.
    states: Vec<String>,
    palette: Palette,
    window: EventWindow,
    /// The last is always that of the latest turn, even if it is not to be kept.
    samples: Vec<Sample>,
    turns_seen: u64,
    /// One in so many turns is kept.
    stride: u64,
    /// The values of a [`Subject::Function`].
    function: Vec<(f64, f64)>,
}

impl RunPlot {
    pub(super) fn new(
        destination: &Destination,
        options: PlotOptions,
        measures: &[Measure],
        every: Every,
        lattice: &Lattice,
        palette: Palette,
        model_name: Option<&str>,
    ) -> Result<Self, SettingError> {
        Format::of(destination)?;
        let model = lattice.settings().model();
        let (states, size) = (model.counted_names(), lattice.settings().size());
        Ok(Self {
            subject: Subject::of(options, measures, lattice)?,
            destination: destination.clone(),
            log: options.log,
            has_logarithmic_turns: every.is_logarithmic(),
            identity: caption::of_run(&RunStatus::of(lattice), model_name),
            middle_row: size.depth / 2 * size.height + size.height / 2,
            size: lattice.size(),
            palette: Palette((0..states.len()).map(|place| palette.0[model.state_at(place)]).collect()),
            states,
            window: EventWindow::default(),
            samples: Vec::new(),
            turns_seen: 0,
            stride: 1,
            function: Vec::new(),
        })
    }

    /// Whether it shows more than the last turn.
    pub(super) fn is_over_time(&self) -> bool {
        !matches!(self.subject, Subject::Function(_))
    }

    fn sample(&mut self, lattice: &Lattice) -> Result<Sample, OutOfMemory> {
        let mut sample = Sample { turn: lattice.turn().0 as f64, ..Sample::default() };
        match self.subject {
            Subject::Shares(_) | Subject::Ternary(_) => {
                sample.values = lattice
                    .settings()
                    .model()
                    .with_groups(&lattice.counts())
                    .into_iter()
                    .map(|count| count as f64 / lattice.settings().cells() as f64)
                    .collect();
            }
            Subject::Measure(measure) => sample.values.push(
                lattice.measure_since(&Measuring::of(&[measure]), &mut self.window)?.values[0]
                    .unwrap_or(f64::NAN),
            ),
            Subject::SpaceTime => {
                let mut row = vec![0; self.size.width as usize];
                lattice.read_row(self.middle_row, &mut row);
                let columns = row.len().min(MOST_CELLS_ACROSS);
                sample.cells = (0..columns).map(|column| row[column * row.len() / columns]).collect();
            }
            Subject::Function(_) => {}
        }
        Ok(sample)
    }

    fn keep(&mut self, sample: Sample) {
        let last_was_to_keep = self.turns_seen.saturating_sub(1).is_multiple_of(self.stride);
        if !last_was_to_keep {
            self.samples.pop();
        }
        if self.samples.len() == MOST_TURNS {
            self.samples = std::mem::take(&mut self.samples).into_iter().step_by(2).collect();
            self.stride *= 2;
        }
        self.samples.push(sample);
        self.turns_seen += 1;
    }

    fn marks(&self, place: usize) -> Vec<Mark> {
        let marks = self.samples.iter().map(|sample| Mark::exactly(sample.turn, sample.values[place]));
        marks.filter(|mark| !mark.y.is_nan()).collect()
    }

    fn series(&self, lines: Vec<Line>, y_title: &str) -> Chart {
        let turns: Vec<f64> = self.samples.iter().map(|sample| sample.turn).collect();
        Chart::new(
            lines,
            Axis::of_turns(&turns, self.has_logarithmic_turns),
            (y_title, Scale::Amount),
            Style::Band,
            self.log,
        )
    }

    fn save(&self) -> Result<(), Error> {
        let titles = |title: &str, remark: &str| Titles {
            title: title.into(),
            subtitle: self.identity.clone() + remark,
            caution: String::new(),
        };
        let plain = |marks| vec![Line { name: String::new(), colour: line_colour(0, 1), marks }];
        let last_turn = self.samples.last().map_or(0.0, |sample| sample.turn);
        let destination = &self.destination;
        match &self.subject {
            Subject::Shares(states) => {
                let line = |&state: &usize| Line {
                    name: self.states[state].clone(),
                    colour: on_white(self.palette.0[state]),
                    marks: self.marks(state),
                };
                titles("Shares of the cells", "")
                    .save(&self.series(states.iter().map(line).collect(), "share of the cells"), destination)
            }
            Subject::Measure(measure) => titles(&measures::heading(*measure), "")
                .save(&self.series(plain(self.marks(0)), &measures::title(*measure)), destination),
            Subject::Ternary(states) => {
                let amounts =
                    self.samples.iter().map(|sample| states.map(|state| sample.values[state])).collect();
                let paths = vec![Path { name: String::new(), colour: line_colour(0, 1), amounts }];
                let ternary = Ternary { corners: states.map(|state| self.states[state].clone()), paths };
                titles(
                    "Shares, as a ternary diagram",
                    &format!("; from the open circle to the dot at turn {last_turn}"),
                )
                .save(&ternary, destination)
            }
            Subject::SpaceTime => {
                let drawing = SpaceTime {
                    width: self.size.width,
                    rows: self.samples.iter().map(|sample| (sample.turn, &sample.cells[..])).collect(),
                    is_logarithmic: self.log.map_or(self.has_logarithmic_turns, |log| log.y),
                    states: &self.states,
                    palette: &self.palette,
                };
                titles("Space against time", if self.size.height > 1 { "; the middle row" } else { "" })
                    .save(&drawing, destination)
            }
            Subject::Function(function) => {
                let marks =
                    self.function.iter().map(|&(argument, value)| Mark::exactly(argument, value)).collect();
                titles(function.title(), &format!("; turn {last_turn}"))
                    .save(&function.chart(plain(marks), self.log), destination)
            }
        }
    }
}

impl<S: Simulation> Recorder<S> for RunPlot {
    fn record(&mut self, world: &S) -> Result<(), Error> {
        if let Some(lattice) = world.as_lattice() {
            let sample = self.sample(lattice);
            let unmeasured = |error: OutOfMemory| self.destination.error(error.into());
            let sample = sample.map_err(unmeasured)?;
            if let Subject::Function(function) = self.subject {
                self.function = function::values(function, lattice).map_err(unmeasured)?;
            }
            self.keep(sample);
        }
        Ok(())
    }

    fn close(self: Box<Self>) -> Result<String, Error> {
        self.save().map(|()| self.destination.to_string())
    }
}
