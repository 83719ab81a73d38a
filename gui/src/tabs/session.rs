//! The window's end of a controller: its state and its latest frame.

use std::io::Cursor;
use std::time::Duration;

use biotope_controller::arguments::TURNS_FIELD;
use biotope_controller::picture::{Scheme, Viewport};
use biotope_controller::{
    Autosave, Controller, Destination, Error, Export, Frame, Game, KEPT_MEGABYTES, Outputs, RateMeter,
    Report, Run, RunState, Saved, Simulation, Speed, World,
};
use biotope_model::Size;
use eframe::egui::Context;
use web_time::Instant;

use crate::tabs::link::{self, Link};
use crate::tabs::memory::Memory;
use crate::tabs::unsaved::Unsaved;
use crate::widgets::file_dialog::FileTask;
use crate::widgets::notices::Notices;
use crate::widgets::repaint::repainter;
use crate::widgets::world_view::WorldView;

/// How long the window waits for a world that the user has asked to copy.
pub(crate) const PATIENCE: Duration = Duration::from_secs(1);
/// How long it waits for one that it copies unasked.
const SHORT_PATIENCE: Duration = Duration::from_millis(100);
/// The name of a checkpoint, in a link and among the parts of kept work.
pub(crate) const WORLD_FILE: &str = "world.biotope";

/// Why there is no copy of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoCopy {
    /// It is in the middle of a long turn.
    Busy,
    TooLarge,
}

/// What a hand has done to a run since the window started or opened it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HandWork {
    None,
    Unsaved,
    /// It is in a file, or the user has agreed to lose it.
    Released,
}

pub(crate) struct Session<W: World> {
    pub(crate) controller: Controller<W>,
    pub(crate) frame: Option<Box<Frame<W::Scene>>>,
    pub(crate) view: WorldView,
    /// The scheme that a page last painted `frame` in, if it has.
    painted: Option<Scheme>,
    turn_meter: RateMeter,
    state: RunState,
    speed: Speed,
    /// How many inputs the run has been sent.
    inputs_sent: u64,
    hand_work: HandWork,
    /// The turn at which the run stops, if it has an end.
    last_turn: Option<u64>,
}

/// A checkpoint of `world`, unless that takes more than so many `megabytes`.
pub(crate) fn checkpoint(world: &impl Simulation, megabytes: usize) -> Result<Vec<u8>, NoCopy> {
    let mut bytes = vec![0; megabytes << 20];
    let mut file = Cursor::new(&mut bytes[..]);
    Saved::write(world, &mut file).map_err(|_| NoCopy::TooLarge)?;
    let length = file.position() as usize;
    bytes.truncate(length);
    Ok(bytes)
}

/// The checkpoint that `work` has as its part called `name`, if any.
pub(crate) fn kept_world(work: &Autosave, name: &str) -> Result<Option<Saved>, Error> {
    let read =
        |bytes: Vec<u8>| Saved::read(&bytes[..]).map_err(|error| Error::Read("that work".into(), error));
    work.part(name)?.map(read).transpose()
}

impl<S: Simulation> Session<S> {
    pub(crate) fn new(context: &Context, view: WorldView) -> Self {
        Self::at_speed(context, S::USUAL_SPEED, view)
    }

    /// Starts the world that `make` builds on the controller's thread, to stop at `last_turn`.
    ///
    /// This is the one place where a world is replaced, and it does nothing while that would drop unsaved
    /// work. It tells whether it has started.
    #[must_use]
    pub(crate) fn start(
        &mut self,
        state: RunState,
        last_turn: Option<u64>,
        make: impl FnOnce() -> Result<S, Error> + Send + 'static,
    ) -> bool {
        if self.hand_work == HandWork::Unsaved {
            return false;
        }
        self.controller.start(state, move || {
            let world = make()?;
            let turns = last_turn.map(|last| last.saturating_sub(world.turn().0));
            Run::new(world, turns, &Outputs::default())?.with_history()
        });
        self.state = state;
        self.inputs_sent = 0;
        self.hand_work = HandWork::None;
        self.last_turn = last_turn;
        true
    }

    /// Takes up a stopped run again, paused. One that is not stopped goes on as it is.
    pub(crate) fn resume(&mut self) {
        if self.state == RunState::Stopped {
            self.controller.resume();
            self.state = RunState::Paused;
        }
    }

    /// Gives the run an input that its seed and settings do not repeat. A stopped run is taken up again, paused,
    /// so that Play goes on from the change.
    pub(crate) fn change_by_hand(&mut self, input: S::Input) {
        self.send(input);
        self.resume();
        self.mark_unsaved();
    }

    pub(crate) fn mark_unsaved(&mut self) {
        self.hand_work = HandWork::Unsaved;
    }

    /// Whether a hand has changed the run since it started, even if that is undone or saved.
    pub(crate) fn was_changed_by_hand(&self) -> bool {
        self.hand_work != HandWork::None
    }

    /// Whether the settings and the seed of the world on show give that very world.
    pub(crate) fn is_repeatable(&self) -> bool {
        let has_change_on_its_way = self.was_changed_by_hand() && self.backlog() > 0;
        !has_change_on_its_way && self.frame.as_ref().is_none_or(|frame| frame.provenance.is_repeatable())
    }

    /// Has `link` hold the world as it is now, for a run that no seed repeats.
    pub(crate) fn attach_world(&self, link: &mut Link) -> Result<(), Error> {
        let copy = self
            .controller
            .inspect(PATIENCE, |world| Ok((checkpoint(world, link::MOST_MEGABYTES)?, world.turn())));
        let (bytes, turn) = copy.unwrap_or(Err(NoCopy::Busy)).map_err(|why| {
            Error::Refused(match why {
                NoCopy::Busy => "this turn is still under way. Pause, and wait for it".into(),
                NoCopy::TooLarge => {
                    "this world is too large for one. Save a file, and hand that out instead".into()
                }
            })
        })?;
        link.add(WORLD_FILE);
        link.attach(WORLD_FILE, bytes);
        if let Some(last) = self.last_turn.filter(|&last| last > turn.0) {
            link.add_option(TURNS_FIELD, last - turn.0);
        }
        link.remark =
            Some(format!("No seed repeats this world, so the link holds it as it is at turn {turn}."));
        Ok(())
    }

    /// Adds the world to `work`, if it has unsaved changes.
    pub(crate) fn keep_world(&self, work: &mut Autosave) -> Result<(), NoCopy> {
        if self.hand_work == HandWork::Unsaved {
            let copy = self.controller.inspect(SHORT_PATIENCE, |world| checkpoint(world, KEPT_MEGABYTES));
            work.add(WORLD_FILE, &copy.ok_or(NoCopy::Busy)??);
        }
        Ok(())
    }
}

impl<G: Game> Session<G> {
    /// A session that plays `game`, from now until the window closes.
    pub(crate) fn of_game(context: &Context, game: G) -> Self {
        let session = Self::at_speed(context, G::USUAL_SPEED, WorldView::default());
        session.controller.start(RunState::Playing, || Ok(Run::of_game(game)));
        session
    }

    pub(crate) fn make_move(&mut self, input: G::Input) {
        self.send(input);
    }

    /// Whether a move was sent that the scene does not show yet.
    pub(crate) fn is_behind(&self) -> bool {
        self.backlog() > 0
    }

    /// Takes the controller's reports, and orders the next frame.
    pub(crate) fn follow(&mut self, notices: &mut Notices) {
        self.poll(notices);
        self.controller.look(Viewport::whole(Size::ONE));
    }
}

impl<W: World> Session<W> {
    fn at_speed(context: &Context, speed: Speed, view: WorldView) -> Self {
        let controller = Controller::spawn(repainter(context));
        controller.set_speed(speed);
        Self {
            controller,
            frame: None,
            view,
            painted: None,
            turn_meter: RateMeter::default(),
            state: RunState::Stopped,
            speed,
            inputs_sent: 0,
            hand_work: HandWork::None,
            last_turn: None,
        }
    }

    pub(crate) fn send(&mut self, input: W::Input) {
        self.controller.input(input);
        self.inputs_sent += 1;
    }

    /// How many inputs were sent that the scene does not show yet.
    pub(crate) fn backlog(&self) -> u64 {
        self.inputs_sent.saturating_sub(self.frame.as_ref().map_or(0, |frame| frame.inputs))
    }

    /// Completes every file, and gives the errors of that.
    pub(crate) fn close(&mut self) -> Vec<Error> {
        let reports = std::mem::replace(&mut self.controller, Controller::with_runner(|| {}).0).shut_down();
        let error = |report| if let Report::Failed(error) = report { Some(error) } else { None };
        reports.into_iter().filter_map(error).collect()
    }

    pub(crate) fn scene(&self) -> Option<&W::Scene> {
        self.frame.as_ref().map(|frame| &frame.scene)
    }

    /// The latest scene and the view to paint it in, unless it has been painted in `scheme` already.
    pub(crate) fn scene_to_paint(&mut self, scheme: Scheme) -> Option<(&W::Scene, &mut WorldView)> {
        let frame = self.frame.as_ref().filter(|_| self.painted != Some(scheme))?;
        self.painted = Some(scheme);
        Some((&frame.scene, &mut self.view))
    }

    pub(crate) fn turns_a_second(&self) -> Option<f64> {
        self.turn_meter.rate().filter(|_| self.state == RunState::Playing)
    }

    /// Takes the controller's reports, and tells whether a frame was among them.
    pub(crate) fn poll(&mut self, notices: &mut Notices) -> bool {
        let mut has_frame = false;
        while let Some(report) = self.controller.report() {
            match report {
                Report::State(state) => {
                    self.state = state;
                    self.turn_meter = RateMeter::default();
                }
                Report::Frame(frame) => {
                    self.turn_meter.read(Instant::now(), frame.turn.0);
                    self.frame = Some(frame);
                    self.painted = None;
                    has_frame = true;
                }
                Report::Saved(name) => notices.saved(Ok(name)),
                Report::Failed(error) => notices.fail(error),
            }
        }
        has_frame
    }
}

/// What the window does with any simulation's session.
pub(crate) trait Controls {
    fn state(&self) -> RunState;

    /// Does nothing while the run is stopped.
    fn set_state(&mut self, state: RunState);

    fn step(&self);

    fn speed(&self) -> Speed;

    fn set_speed(&mut self, speed: Speed);

    /// Whether the run is over or has come to the event that it pauses at, and that turn is on show.
    fn has_ended(&self) -> bool;

    fn is_recording(&self) -> bool;

    fn export(&self, what: Export, destination: Destination);

    fn end_recording(&self);

    fn view(&mut self) -> &mut WorldView;

    fn has_frame(&self) -> bool;

    fn unsaved(&self) -> Option<Unsaved>;

    /// Lets another run replace this one: its changes are in a file, or the user has agreed to lose them.
    fn release_work(&mut self);

    fn store_or_load(&mut self, memory: &mut Memory<'_>);

    fn take_reports(&mut self, notices: &mut Notices);

    fn shut_down(&mut self) -> Vec<Error>;
}

impl<S: Simulation> Controls for Session<S> {
    fn state(&self) -> RunState {
        self.state
    }

    fn set_state(&mut self, state: RunState) {
        if self.state != RunState::Stopped {
            self.controller.set_state(state);
            self.state = state;
        }
    }

    fn step(&self) {
        self.controller.step();
    }

    fn speed(&self) -> Speed {
        self.speed
    }

    fn set_speed(&mut self, speed: Speed) {
        self.controller.set_speed(speed);
        self.speed = speed;
    }

    fn has_ended(&self) -> bool {
        let is_stopped = self.state == RunState::Stopped;
        self.frame.as_ref().is_some_and(|frame| (is_stopped && frame.is_last) || frame.has_paused_itself)
    }

    fn is_recording(&self) -> bool {
        self.frame.as_ref().is_some_and(|frame| frame.recording)
    }

    fn export(&self, what: Export, destination: Destination) {
        self.controller.export(what, destination);
    }

    fn end_recording(&self) {
        self.controller.end_recording();
    }

    fn view(&mut self) -> &mut WorldView {
        &mut self.view
    }

    fn has_frame(&self) -> bool {
        self.frame.is_some()
    }

    fn unsaved(&self) -> Option<Unsaved> {
        let run =
            Unsaved { description: "a run that you changed by hand", saved_by: Some(FileTask::SaveWorld) };
        (self.hand_work == HandWork::Unsaved).then_some(run)
    }

    fn release_work(&mut self) {
        if self.hand_work == HandWork::Unsaved {
            self.hand_work = HandWork::Released;
        }
    }

    fn store_or_load(&mut self, memory: &mut Memory<'_>) {
        let mut speed = self.speed.to_string().replace("/s", "");
        memory.keep("speed", &mut speed);
        self.set_speed(speed.parse().unwrap_or(self.speed));
    }

    fn take_reports(&mut self, notices: &mut Notices) {
        self.poll(notices);
    }

    fn shut_down(&mut self) -> Vec<Error> {
        self.close()
    }
}
