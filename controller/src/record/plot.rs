//! The figure of a single run of a lattice.

use biotope_model::lattice::{EventWindow, Lattice, Measure, Measuring, Patches};
use biotope_model::{Grid, OutOfMemory, SettingError, Size};

use super::function;
use super::plotted::{Plotted, Subject};
use crate::error::Error;
use crate::figure::chart::{Chart, Line, Mark, Scale, Style, line_colour};
use crate::figure::file::{Format, Titles, on_white};
use crate::figure::space_time::SpaceTime;
use crate::figure::stack::{self, Stack};
use crate::figure::ternary::{Path, Ternary};
use crate::figure::{Axis, PlotOptions};
use crate::picks::Every;
use crate::picture::Palette;
use crate::run::observer::Recorder;
use crate::run::world::Simulation;
use crate::store::Destination;
use crate::worlds::lattice::functions::{PATCHES_TITLE, patch_chart, patch_marks};
use crate::worlds::lattice::{RunStatus, caption, measures};

const SHARE_LABEL: &str = "share of the cells";
/// When so many turns are kept, every second one is dropped, and half as many are kept from then on.
const MOST_TURNS: usize = 4096;
/// A longer row of cells is sampled.
const MOST_CELLS_ACROSS: usize = 2048;

/// What is kept of one turn.
#[derive(Clone, Default)]
struct Sample {
    turn: f64,
    /// The shares, and then the measures that are plotted. NaN stands for no value.
    values: Vec<f64>,
    /// The middle row.
    cells: Vec<u8>,
}

pub(super) struct RunPlot {
    subject: Subject,
    destination: Destination,
    options: PlotOptions,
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
    /// The patches of a [`Subject::Patches`], and the place of each species among `states`.
    patches: Vec<Patches>,
    species: Vec<usize>,
}

impl RunPlot {
    pub(super) fn new(
        destination: &Destination,
        options: PlotOptions,
        measures: &[Measure],
        every: &Every,
        lattice: &Lattice,
        palette: Palette,
        model_name: Option<&str>,
    ) -> Result<Self, SettingError> {
        Format::of(destination)?;
        let model = lattice.settings().model();
        let (states, size) = (model.counted_names(), lattice.settings().size());
        Ok(Self {
            subject: Subject::of(&options, measures, lattice)?,
            destination: destination.clone(),
            options,
            species: model.species_places(),
            patches: Vec::new(),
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
        !matches!(self.subject, Subject::Function(_) | Subject::Patches(_))
    }

    fn sample(&mut self, lattice: &Lattice) -> Result<Sample, OutOfMemory> {
        let mut sample = Sample { turn: lattice.turn().0 as f64, ..Sample::default() };
        match self.subject {
            Subject::Series(_) | Subject::Ternary(_) => {
                sample.values = lattice
                    .settings()
                    .model()
                    .with_groups(&lattice.counts())
                    .into_iter()
                    .map(|count| count as f64 / lattice.settings().cells() as f64)
                    .collect();
                let measured =
                    lattice.measure_since(&Measuring::of(&self.subject.measures()), &mut self.window)?;
                sample.values.extend(measured.values.iter().map(|value| value.unwrap_or(f64::NAN)));
            }
            Subject::SpaceTime => {
                let mut row = vec![0; self.size.width as usize];
                lattice.read_row(self.middle_row, &mut row);
                let columns = row.len().min(MOST_CELLS_ACROSS);
                sample.cells = (0..columns).map(|column| row[column * row.len() / columns]).collect();
            }
            Subject::Function(function) => self.function = function::values(function, lattice)?,
            Subject::Patches(_) => self.patches = function::patches(lattice)?,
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

    /// The chart of some `lines` that share a vertical axis. A measure that `is_only_line` there needs no name.
    fn chart(&self, lines: &[Plotted], is_only_line: bool) -> Chart {
        let plotted_measures = self.subject.measures();
        let line = |plotted: &Plotted| match *plotted {
            Plotted::Share(state) => Line {
                name: self.states[state].clone(),
                colour: on_white(self.palette.0[state]),
                marks: self.marks(state),
            },
            Plotted::Measure(measure) => {
                let index = plotted_measures.iter().position(|&other| other == measure).unwrap_or(0);
                Line {
                    name: if is_only_line { String::new() } else { measures::title(measure) },
                    colour: line_colour(index, plotted_measures.len()),
                    marks: self.marks(self.states.len() + index),
                }
            }
        };
        let label = stack::joined_label(lines.iter().map(|plotted| match *plotted {
            Plotted::Share(_) => SHARE_LABEL.into(),
            Plotted::Measure(measure) => measures::title(measure),
        }));
        let turns: Vec<f64> = self.samples.iter().map(|sample| sample.turn).collect();
        let x = Axis::of_turns(&turns, self.has_logarithmic_turns);
        Chart::new(
            lines.iter().map(line).collect(),
            x,
            (&label, Scale::Amount),
            Style::Band,
            self.options.log,
        )
    }

    fn series(&self, lines: &[Plotted]) -> (String, Stack) {
        let title = match (lines, self.subject.measures().len()) {
            (_, 0) => "Shares of the cells".into(),
            (&[Plotted::Measure(measure)], _) => measures::heading(measure),
            (_, measures) if measures == lines.len() => "Measures".into(),
            _ => "Shares and measures".into(),
        };
        let by_axis = stack::by_axis(lines.into(), &self.options, |plotted| match *plotted {
            Plotted::Share(_) => SHARE_LABEL.into(),
            Plotted::Measure(measure) => measures::axis_key(measure),
        });
        (title, Stack(by_axis.iter().map(|together| self.chart(together, together.len() == 1)).collect()))
    }

    fn patch_line(&self, species: usize) -> Line {
        let state = self.species[species];
        let own = self.patches.iter().filter(|patches| usize::from(patches.species) == species);
        let marks = patch_marks(own.map(|patches| (patches.size, patches.count.into())));
        Line { name: self.states[state].clone(), colour: on_white(self.palette.0[state]), marks }
    }

    fn save(&self) -> Result<(), Error> {
        let Self { options, destination, .. } = self;
        let titles = |title: &str, remark: &str| Titles {
            title: title.into(),
            subtitle: self.identity.clone() + remark,
            caution: String::new(),
        };
        let last_turn = self.samples.last().map_or(0.0, |sample| sample.turn);
        match &self.subject {
            Subject::Series(lines) => {
                let (title, stack) = self.series(lines);
                titles(&title, "").save_as_asked(stack, options, destination)
            }
            Subject::Ternary(states) => {
                let amounts =
                    self.samples.iter().map(|sample| states.map(|state| sample.values[state])).collect();
                let paths = vec![Path { name: String::new(), colour: line_colour(0, 1), amounts }];
                let ternary = Ternary { corners: states.map(|state| self.states[state].clone()), paths };
                titles(
                    "Shares, as a ternary diagram",
                    &format!("; from the open circle to the dot at turn {last_turn}"),
                )
                .save_as_asked(ternary, options, destination)
            }
            Subject::SpaceTime => {
                let drawing = SpaceTime {
                    width: self.size.width,
                    rows: self.samples.iter().map(|sample| (sample.turn, &sample.cells[..])).collect(),
                    is_logarithmic: options.log.map_or(self.has_logarithmic_turns, |log| log.y),
                    states: &self.states,
                    palette: &self.palette,
                    labels: ["cell".into(), "turn".into()],
                };
                titles("Space against time", if self.size.height > 1 { "; the middle row" } else { "" })
                    .save_as_asked(drawing, options, destination)
            }
            Subject::Function(function) => {
                let marks =
                    self.function.iter().map(|&(argument, value)| Mark::exactly(argument, value)).collect();
                let chart = function
                    .chart(vec![Line { name: String::new(), colour: line_colour(0, 1), marks }], options.log);
                titles(function.title(), &format!("; turn {last_turn}")).save_as_asked(
                    Stack::from(chart),
                    options,
                    destination,
                )
            }
            Subject::Patches(species) => {
                let chart = patch_chart(
                    species.iter().map(|&species| self.patch_line(species)).collect(),
                    options.log,
                );
                titles(PATCHES_TITLE, &format!("; turn {last_turn}")).save_as_asked(
                    Stack::from(chart),
                    options,
                    destination,
                )
            }
        }
    }
}

impl<S: Simulation> Recorder<S> for RunPlot {
    fn record(&mut self, world: &S) -> Result<(), Error> {
        if let Some(lattice) = world.as_lattice() {
            let sample = self.sample(lattice).map_err(|error| self.destination.error(error.into()))?;
            self.keep(sample);
        }
        Ok(())
    }

    fn close(self: Box<Self>) -> Result<String, Error> {
        self.save().map(|()| self.destination.to_string())
    }
}
