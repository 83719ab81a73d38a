//! The laboratory itself: its inputs, and its worlds run in step.

use std::io::{self, Write};

use biotope_model::lattice::{Lattice, Measure, Settings, Until};
use biotope_model::{Grid, GridFormat, OutOfMemory, Progress, Provenance, SettingError, Size, Turn};

use super::brush::Dab;
use super::measurer::{self, Measurer};
use super::plot::{Plot, Subject};
use super::scene::{Past, Scene};
use super::thinned::Thinned;
use super::timeline::{TIMELINE_MEGABYTES, Timeline};
use crate::jobs::threads_for_a_world;
use crate::picture::{Palette, Raster, Scheme, Viewport, network};
use crate::run::world::{Background, Simulation, World};
use crate::store::checkpoint;
use crate::worlds::lattice::{self, Picture, Plane, View};

/// A plot of the shares has up to so many turns.
const MOST_PLOTTED_TURNS: u64 = 2048;

/// What a user does to a [`Laboratory`]. All of it goes to both of two worlds.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// Begins a stroke: all paint from here to the next one is undone together.
    BeginStroke,
    /// Paints.
    Paint(Dab),
    /// Paints these nodes of a network with this state.
    PaintNodes(u8, Vec<u32>),
    /// Has the scenes and the pictures show this. A dab paints the layer on show.
    View(View),
    /// Paints every cell with this state.
    Fill(u8),
    /// Goes back to the moment before the last stroke.
    Undo,
    /// Returns to the moment of the last undoing, unless the worlds have gone on since.
    Redo,
    /// Goes to the nearest of the [kept turns](Past::turns). Later ones stay until the worlds go on from there.
    GoTo(Turn),
    /// For each world, values for its parameters. They hold from the next turn, after going back too.
    Values(Vec<Vec<f64>>),
    /// Pauses the run at the turn in which this event comes to a world.
    PauseAt(Option<Until>),
    /// Has the scenes hold this plot.
    Plot(Option<Subject>),
}

/// One world, or two of the same model in step. Its picture and its cells are those of the first.
pub struct Laboratory {
    worlds: Vec<Lattice>,
    /// The turn that all worlds have completed.
    turn: Turn,
    progress: Progress,
    /// Each world's counts at that turn.
    counts: Vec<Vec<u64>>,
    plotted_counts: Thinned<Vec<Vec<u64>>>,
    timeline: Option<Timeline>,
    values: Vec<Vec<f64>>,
    pause_at: Option<Until>,
    /// How many worlds had come to that event when the last turn began.
    arrivals: usize,
    wants_pause: bool,
    subject: Option<Subject>,
    view: View,
    measurer: Measurer,
}

/// The turns and the values of a [`Plot`].
type Lines = (Vec<Turn>, Vec<Vec<Vec<f64>>>);

impl Laboratory {
    /// What a checkpoint calls two worlds.
    pub(crate) const NAME_OF_TWO: &str = "two lattices";

    /// A laboratory of one `world`.
    pub fn new(world: Lattice) -> Self {
        Self::with_memory(vec![world], TIMELINE_MEGABYTES << 20)
    }

    /// A laboratory of two worlds, which must have the same states and be at the same turn.
    pub fn of_two(left: Lattice, right: Lattice) -> Result<Self, SettingError> {
        let [first, second] = [&left, &right].map(|world| world.settings().model().states());
        if first != second || left.turn() != right.turn() {
            return Err(SettingError::new("two worlds must have the same states and be at the same turn"));
        }
        Ok(Self::with_memory(vec![left, right], TIMELINE_MEGABYTES << 20))
    }

    /// Its one world, or the left and the right.
    pub fn worlds(&self) -> &[Lattice] {
        &self.worlds
    }

    pub(super) fn with_memory(worlds: Vec<Lattice>, bytes: usize) -> Self {
        let mut laboratory = Self {
            turn: worlds[0].turn(),
            progress: Progress::WholeTurn,
            counts: Vec::new(),
            plotted_counts: Thinned::new(MOST_PLOTTED_TURNS),
            timeline: Timeline::of(&worlds, bytes),
            worlds,
            values: Vec::new(),
            pause_at: None,
            arrivals: 0,
            wants_pause: false,
            subject: None,
            view: View::default(),
            measurer: Measurer::default(),
        };
        laboratory.count();
        laboratory.plot_counts();
        laboratory
    }

    fn count(&mut self) {
        self.turn = self.worlds[0].turn();
        self.counts = self.worlds.iter().map(Lattice::counts).collect();
    }

    /// Makes the present counts the last that are plotted.
    fn plot_counts(&mut self) {
        self.plotted_counts.forget_from(self.turn);
        self.plotted_counts.offer(self.turn, || self.counts.clone());
    }

    /// Keeps the worlds, which have just been run or painted, as the end of their past.
    fn record(&mut self) {
        // Once memory has run out, the run is worth more than its past.
        if let Some(timeline) = &mut self.timeline
            && timeline.record(&self.worlds).is_err()
        {
            self.timeline = None;
        }
    }

    /// Whether the worlds have run on from the time line's last moment.
    fn is_unrecorded(&self) -> bool {
        self.timeline.as_ref().is_some_and(|timeline| timeline.present().turn != self.turn)
    }

    /// Lets `change` act on the time line, whose present is then that of the worlds.
    fn change_timeline(&mut self, change: impl FnOnce(&mut Timeline)) {
        if self.is_unrecorded() {
            self.record();
        }
        if let Some(timeline) = &mut self.timeline {
            change(timeline);
        }
    }

    fn picture(&self) -> Picture<'_> {
        Picture::of(&self.worlds[0], self.view)
    }

    fn paint<Cells: Iterator<Item = [u32; 3]>>(&mut self, state: u8, cells: impl Fn(&Settings) -> Cells) {
        for world in &mut self.worlds {
            // A state that the model lacks paints nothing.
            let _ = world.paint(state, cells(world.settings()));
        }
        if let Some(timeline) = &mut self.timeline {
            timeline.forget_future();
        }
        self.count();
        self.plot_counts();
        self.record();
    }

    /// Lets `step` choose another present on the time line, and makes the worlds those of that moment.
    fn travel(&mut self, step: impl FnOnce(&mut Timeline)) {
        self.change_timeline(step);
        let Some(timeline) = &self.timeline else { return };
        match timeline.present().worlds() {
            Ok(worlds) => self.worlds = worlds,
            Err(_) => self.timeline = None,
        }
        self.give_values();
        self.count();
    }

    fn give_values(&mut self) {
        for (world, values) in self.worlds.iter_mut().zip(&self.values) {
            // Values that do not suit a world leave it as it is, which its next scene shows.
            let _ = world.set_values(values.clone());
        }
    }

    fn count_arrivals(&self) -> usize {
        self.worlds.iter().filter_map(|lattice| lattice.turn_of(self.pause_at?)).count()
    }

    fn plot(&self, subject: Subject) -> Result<Plot, SettingError> {
        let states = subject.states(self.worlds[0].settings().model())?;
        let (turns, values) = match subject {
            Subject::Measure(measure) => self.measure_lines(measure)?,
            Subject::Shares | Subject::Ternary => self.share_lines(&states),
        };
        Ok(Plot { subject, states, turns, values })
    }

    /// Whether a plot shows what was kept of `turn`. It leaves out a run that has been undone.
    fn is_plotted(&self, turn: Turn) -> bool {
        turn <= self.turn || self.has_future()
    }

    fn share_lines(&self, states: &[usize]) -> Lines {
        let kept = self.plotted_counts.kept().iter().map(|(turn, counts)| (*turn, counts));
        let mut rows: Vec<_> = kept.filter(|&(turn, _)| turn != self.turn && self.is_plotted(turn)).collect();
        rows.insert(rows.partition_point(|&(turn, _)| turn < self.turn), (self.turn, &self.counts));
        let lines = |(world, lattice): (usize, &Lattice)| {
            let cells = lattice.settings().cells() as f64;
            let counts = Vec::from_iter(
                rows.iter().map(|(_, all)| lattice.settings().model().with_groups(&all[world])),
            );
            let line = |&place: &usize| counts.iter().map(|counts| counts[place] as f64 / cells).collect();
            states.iter().map(line).collect()
        };
        (rows.iter().map(|&(turn, _)| turn).collect(), self.worlds.iter().enumerate().map(lines).collect())
    }

    fn measure_lines(&self, measure: Measure) -> Result<Lines, SettingError> {
        let timeline = self.measurable(measure)?;
        // After an undoing, the present takes the place of the painted moment of its turn.
        let moments = timeline.moments().filter(|moment| self.is_plotted(moment.turn));
        let moments = moments
            .map(|moment| if moment.turn == timeline.present().turn { timeline.present() } else { moment });
        let rows: Vec<_> =
            moments.filter_map(|moment| Some((moment.turn, moment.measured(measure)?))).collect();
        let counts_events = self.worlds[0].settings().model().counts_events(measure);
        let line = |world: usize| {
            let values = rows.iter().map(|&(turn, values)| (turn, values[world].unwrap_or(f64::NAN)));
            vec![if counts_events { between_turns(values) } else { values.map(|(_, value)| value).collect() }]
        };
        Ok((rows.iter().map(|&(turn, _)| turn).collect(), (0..self.worlds.len()).map(line).collect()))
    }

    /// The time line whose moments can be given `measure`, or why there is none.
    fn measurable(&self, measure: Measure) -> Result<&Timeline, SettingError> {
        measurer::check(measure, &self.worlds)?;
        let too_large =
            || SettingError::new("this world is too large to keep the turns that would be measured");
        self.timeline.as_ref().ok_or_else(too_large)
    }
}

/// Makes `means` of events a turn since turn 0 into such means since the turn before each.
fn between_turns(means: impl Iterator<Item = (Turn, f64)>) -> Vec<f64> {
    let mut before = [0.0; 2];
    let since_before = means.map(|(turn, mean)| {
        let now = [turn.0 as f64, if turn == Turn(0) { 0.0 } else { (mean * turn.0 as f64).round() }];
        let [turns, events] = std::mem::replace(&mut before, now);
        (now[1] - events) / (now[0] - turns)
    });
    since_before.collect()
}

impl World for Laboratory {
    type Input = Input;
    type Scene = Scene;

    fn take(&mut self, input: Input) {
        match input {
            Input::BeginStroke => self.change_timeline(Timeline::begin_stroke),
            Input::Paint(dab) => {
                let layer = self.view.layer;
                self.paint(dab.state, |settings| {
                    let plane = Plane::of(settings, layer);
                    dab.cells(plane.size(), settings.is_hexagonal()).filter_map(move |cell| plane.place(cell))
                });
            }
            Input::PaintNodes(state, nodes) => self.paint(state, |_| nodes.iter().map(|&node| [node, 0, 0])),
            Input::View(view) => self.view = view,
            Input::Fill(state) => {
                self.paint(state, |settings| {
                    let size = settings.size();
                    (0..size.cells() as u32).map(move |index| size.place(index))
                });
            }
            Input::Undo => self.travel(Timeline::undo_stroke),
            Input::Redo => self.travel(Timeline::redo_stroke),
            Input::GoTo(turn) => self.travel(|timeline| timeline.go_to(turn)),
            Input::Values(values) => {
                self.values = values;
                self.give_values();
            }
            Input::PauseAt(event) => self.pause_at = event,
            Input::Plot(subject) => {
                self.subject = subject;
                self.measurer = Measurer::default();
            }
        }
    }

    /// It runs one turn at most, since each may be kept.
    fn advance(&mut self, next_look: Turn) -> Progress {
        if self.progress == Progress::WholeTurn {
            if self.turn >= next_look {
                return Progress::WholeTurn;
            }
            if let Some(timeline) = &mut self.timeline {
                timeline.forget_future();
            }
            self.plot_counts();
            self.arrivals = self.count_arrivals();
        }
        let next = self.turn.next();
        if let Some(behind) = self.worlds.iter_mut().find(|world| world.turn() < next) {
            behind.use_threads(threads_for_a_world(None));
            behind.advance(next);
        }
        if self.impasse().is_some() {
            self.progress = Progress::WholeTurn;
            self.counts = self.worlds.iter().map(Lattice::counts).collect();
            return self.progress;
        }
        self.progress = Progress::MidTurn;
        if self.worlds.iter().all(|world| world.turn() == next) {
            self.progress = Progress::WholeTurn;
            self.count();
            self.plot_counts();
            if self.timeline.as_ref().is_some_and(|timeline| timeline.wants(next)) {
                self.record();
            }
            self.wants_pause = self.count_arrivals() > self.arrivals;
        }
        self.progress
    }

    fn turn(&self) -> Turn {
        self.turn
    }

    /// `viewport` is in the first world's cells, and the second shows the same part of its own.
    fn scene(&self, viewport: Viewport) -> Scene {
        let side = |world: &Lattice| {
            let size = Picture::of(world, self.view).size();
            // A view draws the links itself, and needs every node for that.
            let is_drawn = world.settings().network().is_some_and(|network| network::is_drawn(network));
            let viewport =
                if is_drawn { Viewport::whole(size) } else { viewport.scaled(self.picture().size(), size) };
            lattice::Scene::of(world, self.view, viewport)
        };
        let unrecorded = self.is_unrecorded().then_some(self.turn);
        let past = |timeline: &Timeline| Past {
            turns: timeline.moments().map(|moment| moment.turn).chain(unrecorded).collect(),
            can_undo: timeline.undo().can_undo(),
            can_redo: timeline.undo().can_redo(),
        };
        Scene {
            sides: self.worlds.iter().map(side).collect(),
            past: self.timeline.as_ref().map(past),
            plot: self.subject.map(|subject| self.plot(subject)),
            standard: self.palette(Scheme::Standard),
            colour_blind: self.palette(Scheme::ColourBlind),
        }
    }

    fn provenance(&self) -> Provenance {
        let all = || self.worlds.iter().map(Lattice::provenance);
        Provenance {
            is_painted: all().any(|provenance| provenance.is_painted),
            is_adjusted: all().any(|provenance| provenance.is_adjusted),
            is_unknown: all().any(|provenance| provenance.is_unknown),
        }
    }

    fn impasse(&self) -> Option<String> {
        self.worlds.iter().find_map(World::impasse)
    }

    fn has_future(&self) -> bool {
        self.timeline.as_ref().is_some_and(|timeline| {
            !timeline.undo().can_redo()
                && timeline.moments().next_back().is_some_and(|last| last.turn > self.turn)
        })
    }

    fn attend(&mut self) -> Background {
        let Some(Subject::Measure(measure)) = self.subject else { return Background::Idle };
        match (self.measurable(measure).is_ok(), &self.timeline) {
            (true, Some(timeline)) => self.measurer.attend(measure, timeline, &self.worlds),
            _ => Background::Idle,
        }
    }

    fn take_pause(&mut self) -> bool {
        std::mem::take(&mut self.wants_pause)
    }
}

impl Simulation for Laboratory {
    const NAME: &str = Lattice::NAME;
    const CELL_FORMATS: &[(&str, GridFormat)] = Lattice::CELL_FORMATS;

    type CellFormat = GridFormat;

    fn columns(&self) -> Vec<String> {
        let mut columns = self.worlds[0].columns();
        let groups = columns.split_off(1 + self.counts[0].len());
        for state in self.worlds[1..].iter().flat_map(|right| right.settings().model().states()) {
            let mut column = format!("{state}_right");
            while columns.contains(&column) {
                column.push('_');
            }
            columns.push(column);
        }
        [columns, groups].concat()
    }

    /// The first world's counts, then the second's, and then those of the first's groups.
    fn counts(&self) -> Vec<f64> {
        let groups =
            self.worlds[0].settings().model().with_groups(&self.counts[0]).split_off(self.counts[0].len());
        self.counts.iter().flatten().chain(&groups).map(|&count| count as f64).collect()
    }

    fn as_lattice(&self) -> Option<&Lattice> {
        Some(&self.worlds[0])
    }

    fn palette(&self, scheme: Scheme) -> Palette {
        self.worlds[0].palette(scheme)
    }

    fn picture_palette(&self, scheme: Scheme) -> Palette {
        self.picture().palette(self.palette(scheme))
    }

    fn picture_size(&self) -> Size {
        self.picture().pixels()
    }

    fn write_png(&self, palette: &Palette, scale: u32, out: &mut impl Write) -> io::Result<()> {
        self.picture().write_png(palette, scale, out)
    }

    fn staged(&self, viewport: Viewport) -> Raster {
        self.picture().raster(viewport)
    }

    fn check_cells(&self, format: GridFormat) -> Result<(), SettingError> {
        self.worlds[0].check_format(format)
    }

    fn write_cells(&self, format: GridFormat, out: &mut impl Write) -> io::Result<()> {
        self.worlds[0].write_cells(format, out)
    }

    /// The copy has no past.
    fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let worlds = self.worlds.iter().map(Lattice::try_clone).collect::<Result<_, _>>()?;
        Ok(Self { view: self.view, ..Self::with_memory(worlds, 0) })
    }

    fn checkpoint_kind(&self) -> (&'static str, u16) {
        match self.worlds.len() {
            1 => self.worlds[0].checkpoint_kind(),
            _ => (Self::NAME_OF_TWO, checkpoint::HAND_MADE_VERSION),
        }
    }

    fn write_checkpoint(&self, out: &mut impl Write) -> io::Result<()> {
        self.worlds.iter().try_for_each(|world| world.write_checkpoint(out))
    }
}
