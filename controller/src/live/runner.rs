//! Paces a run, obeys a view's commands and sends it frames, one tick at a time.
//!
//! A tick either sends a frame, or runs one slice (a few milliseconds of the world's work) and then obeys one
//! command. So the next command waits for one frame and one slice at most. A slice may hold many turns of a small
//! world, or a part of one turn of a large one. The runner reads no clock: each tick is told the time.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use biotope_model::Turn;

use super::pace::Pacer;
use super::report::{Frame, Report, RunState};
use super::saves::Saves;
use crate::error::Error;
use crate::host::NextTick;
use crate::picture::Viewport;
use crate::run::Run;
use crate::run::speed::Speed;
use crate::run::world::{Background, JOB_POLL_INTERVAL, World};

/// Frames that are cheap to make come sixty times a second.
const CHEAP_FRAME_INTERVAL: Duration = Duration::from_micros(16_667);
/// Costly ones come just over thirty times a second, unless `LEAST_INTERVAL_TO_COST_RATIO` slows them.
const COSTLY_FRAME_INTERVAL: Duration = Duration::from_millis(30);
/// Between those two limits, the interval is this many times what a frame takes to make.
const INTERVAL_TO_COST_RATIO: u32 = 10;
/// It is never less than this many times that cost, so that a huge world gets most of the time for its run.
const LEAST_INTERVAL_TO_COST_RATIO: u32 = 3;
/// After Pause or Stop, the turn in progress gets this long to finish. A longer turn stays unfinished
/// until something needs it.
const GRACE_PERIOD: Duration = Duration::from_millis(250);

type MakeRun<W> = Box<dyn FnOnce() -> Result<Run<W>, Error> + Send>;
type StartExport<W> = Box<dyn FnOnce(&mut Run<W>, &mut Saves) -> Result<(), Error> + Send>;

pub(super) enum Command<W: World> {
    Start(RunState, MakeRun<W>),
    SetState(RunState),
    /// Pauses, and runs one more *stride*. That is one turn, unless the world is set to run many turns at a time.
    Step,
    Speed(Speed),
    /// Asks for one frame.
    RequestFrame(Viewport),
    Queue(Task<W>),
    Quit,
}

/// Something to do to the run. Tasks are done in order, and may have to wait until the turn in progress has ended.
pub(super) enum Task<W: World> {
    Input(W::Input),
    Export(StartExport<W>),
    CloseFiles,
    /// Takes up a stopped run again, paused.
    Resume,
    Replace(MakeRun<W>),
}

/// Does the work that a [`Controller`](crate::Controller) asks for.
pub struct Runner<W: World> {
    commands: Receiver<Command<W>>,
    reports: Sender<Report<W::Scene>>,
    /// Wakes the view, after each report.
    wake: Box<dyn Fn() + Send>,
    /// The time of the present tick.
    now: Duration,
    run: Option<Run<W>>,
    /// Whether the last tick built `run`, which may have taken long. Its pace counts from the next tick.
    is_run_new: bool,
    state: RunState,
    /// Whether the world itself asked for the present pause.
    has_paused_itself: bool,
    pacer: Pacer,
    /// The Step commands whose strides have not been run yet.
    steps_owed: u64,
    /// How many inputs the world has taken. A frame carries this, so that a view can tell which of its inputs it shows.
    inputs_taken: u64,
    grace_ends: Duration,
    tasks: VecDeque<Task<W>>,
    saves: Saves,
    /// The viewport that the view last asked for.
    viewport: Option<Viewport>,
    is_frame_requested: bool,
    /// What the last frame showed. It is `None` if anything other than the turn has changed since.
    shown: Option<(Viewport, Turn)>,
    /// When the last tick began, if it made a frame. The next tick's time tells what that frame cost.
    frame_began: Option<Duration>,
    next_frame: Duration,
    is_quitting: bool,
}

impl<W: World> Runner<W> {
    pub(super) fn new(
        commands: Receiver<Command<W>>,
        reports: Sender<Report<W::Scene>>,
        wake: Box<dyn Fn() + Send>,
    ) -> Self {
        Self {
            commands,
            reports,
            wake,
            now: Duration::ZERO,
            run: None,
            is_run_new: false,
            state: RunState::Stopped,
            has_paused_itself: false,
            pacer: Pacer::default(),
            steps_owed: 0,
            inputs_taken: 0,
            grace_ends: Duration::ZERO,
            tasks: VecDeque::new(),
            saves: Saves::default(),
            viewport: None,
            is_frame_requested: false,
            shown: None,
            frame_began: None,
            next_frame: Duration::ZERO,
            is_quitting: false,
        }
    }

    /// Does a few milliseconds of work at most, unless it has to build or copy a world.
    /// `now` is the time since any fixed moment, and must not go backwards.
    pub fn tick(&mut self, now: Duration) -> NextTick {
        self.set_time(now);
        if self.is_quitting && self.tasks.is_empty() && self.saves.is_empty() {
            // A last frame lets a view say at which turn the run ended. There is none of an unfinished turn.
            self.send_frame();
            self.run = None;
            return NextTick::Never;
        }
        if self.is_frame_wanted() && now >= self.next_frame {
            self.send_frame();
            self.frame_began = Some(now);
            return NextTick::Now;
        }
        let mut next = self.advance();
        // A slice runs between any two commands, so a Step that fits in one slice is run before the next command.
        if let Ok(command) = self.commands.try_recv() {
            self.obey(command);
            next = NextTick::Now;
        }
        self.do_tasks();
        next = next.min(self.poll_jobs());
        if self.is_frame_wanted() { next.min(NextTick::At(self.next_frame)) } else { next }
    }

    fn set_time(&mut self, now: Duration) {
        self.now = now;
        if let Some(began) = self.frame_began.take() {
            let cost = now.saturating_sub(began);
            let interval = (INTERVAL_TO_COST_RATIO * cost).clamp(CHEAP_FRAME_INTERVAL, COSTLY_FRAME_INTERVAL);
            self.next_frame = began + interval.max(LEAST_INTERVAL_TO_COST_RATIO * cost);
        }
        if std::mem::take(&mut self.is_run_new) {
            self.pacer.restart(now);
        }
    }

    fn report(&self, report: Report<W::Scene>) {
        if self.reports.send(report).is_ok() {
            (self.wake)();
        }
    }

    fn report_saved(&self, outcomes: Vec<Result<String, Error>>) {
        for outcome in outcomes {
            self.report(outcome.map_or_else(Report::Failed, Report::Saved));
        }
    }

    fn obey(&mut self, command: Command<W>) {
        match command {
            Command::Start(state, make) => {
                self.tasks.extend([Task::CloseFiles, Task::Replace(make)]);
                self.enter(state);
            }
            Command::SetState(_) | Command::Step if self.state == RunState::Stopped => {}
            Command::SetState(RunState::Stopped) => self.stop(),
            Command::SetState(state) => self.enter(state),
            Command::Step => {
                // Entering a state forgets the earlier Steps.
                let owed = self.steps_owed + 1;
                self.enter(RunState::Paused);
                self.steps_owed = owed;
            }
            Command::Speed(speed) => self.pacer.set_speed(speed, self.now),
            Command::RequestFrame(viewport) => {
                self.viewport = Some(viewport);
                self.is_frame_requested = true;
            }
            Command::Queue(task) => self.tasks.push_back(task),
            Command::Quit => {
                self.stop();
                self.is_quitting = true;
            }
        }
    }

    fn enter(&mut self, state: RunState) {
        self.state = state;
        self.has_paused_itself = false;
        self.steps_owed = 0;
        self.grace_ends = self.now + GRACE_PERIOD;
        self.pacer.restart(self.now);
        self.report(Report::State(state));
    }

    fn stop(&mut self) {
        if let Some(run) = &mut self.run {
            run.give_up_long_turn();
        }
        self.tasks.push_back(Task::CloseFiles);
        self.enter(RunState::Stopped);
    }

    /// Does the queued tasks, up to the first that has to wait until the turn in progress has ended.
    fn do_tasks(&mut self) {
        while let Some(task) = self.tasks.pop_front() {
            match (task, &mut self.run) {
                (Task::Replace(make), _) => self.replace(make),
                (_, None) => continue,
                (Task::CloseFiles, Some(run)) if !run.is_recording() => continue,
                (task, Some(run)) if !run.is_between_turns() => return self.tasks.push_front(task),
                (Task::CloseFiles, Some(run)) => {
                    let outcomes = run.close().collect();
                    self.report_saved(outcomes);
                }
                (Task::Resume, Some(run)) => {
                    if self.state == RunState::Stopped {
                        run.lift_reached_end();
                        self.enter(RunState::Paused);
                    }
                }
                (Task::Input(input), Some(run)) => {
                    if run.world().is_waiting() {
                        self.pacer.restart(self.now);
                    }
                    run.take(input);
                    self.inputs_taken += 1;
                }
                (Task::Export(start), Some(run)) => {
                    if let Err(error) = start(run, &mut self.saves) {
                        self.report(Report::Failed(error));
                    }
                }
            }
            self.shown = None;
        }
    }

    fn replace(&mut self, make: MakeRun<W>) {
        // The old world is dropped first, since there may be memory for only one.
        self.run = None;
        self.inputs_taken = 0;
        self.is_run_new = true;
        match make() {
            Ok(run) => self.run = Some(run),
            Err(error) => {
                self.report(Report::Failed(error));
                self.enter(RunState::Stopped);
            }
        }
    }

    /// Takes the results of the saves and of the world's own jobs.
    fn poll_jobs(&mut self) -> NextTick {
        let saved = self.saves.take_finished();
        let has_saved = !saved.is_empty();
        self.report_saved(saved);
        match self.run.as_mut().map_or(Background::Idle, |run| run.world_mut().attend()) {
            Background::Changed => {
                self.shown = None;
                NextTick::Now
            }
            // A runner that is quitting may have been waiting for just that save.
            _ if has_saved => NextTick::Now,
            Background::Idle if self.saves.is_empty() => NextTick::AfterCommand,
            Background::Idle | Background::Busy => NextTick::At(self.now + JOB_POLL_INTERVAL),
        }
    }

    /// The run and the viewport, if a frame can be made of them now.
    fn visible(&self) -> Option<(&Run<W>, Viewport)> {
        self.run.as_ref().filter(|run| run.is_between_turns()).zip(self.viewport)
    }

    /// Whether a frame has been requested, and would show something new.
    fn is_frame_wanted(&self) -> bool {
        self.is_frame_requested
            && self
                .visible()
                .is_some_and(|(run, viewport)| self.shown != Some((viewport, run.world().turn())))
    }

    fn send_frame(&mut self) {
        let Some((run, viewport)) = self.visible() else { return };
        let frame = Frame {
            turn: run.world().turn(),
            scene: run.world().scene(viewport),
            provenance: run.world().provenance(),
            inputs: self.inputs_taken,
            is_last: run.has_ended(),
            has_paused_itself: self.has_paused_itself,
            history: run.history(),
            recording: run.is_recording(),
        };
        self.is_frame_requested = false;
        self.shown = Some((viewport, frame.turn));
        self.report(Report::Frame(Box::new(frame)));
    }

    /// Runs one slice of the world, if any turn is wanted. `Run::advance` returns after a few milliseconds of work.
    fn advance(&mut self) -> NextTick {
        let strides = self.strides_wanted();
        let Some(run) = &mut self.run else { return NextTick::AfterCommand };
        if run.has_ended() && self.state != RunState::Stopped {
            self.stop();
            return NextTick::Now;
        }
        if run.world().is_waiting() || (strides == 0 && self.state != RunState::Playing) {
            return NextTick::AfterCommand;
        }
        if strides == 0 {
            return NextTick::At(self.pacer.due());
        }
        // A stride of many turns is cut short for a pause, and for any task that waits.
        let is_hurried = !self.tasks.is_empty() || (self.state != RunState::Playing && self.steps_owed == 0);
        let stride = run.world().stride().max(1);
        let before = run.world().turn().0;
        let until = if is_hurried {
            // Each stride that is wanted shrinks to one turn.
            before.saturating_add(strides)
        } else {
            (before / stride).saturating_add(strides).saturating_mul(stride)
        };
        let errors = run.advance(Turn(until));
        let done = run.world().turn().0 / stride - before / stride;
        if run.world_mut().take_pause() && self.state == RunState::Playing {
            self.enter(RunState::Paused);
            self.has_paused_itself = true;
        }
        self.steps_owed = self.steps_owed.saturating_sub(done);
        self.pacer.spend(done, self.now);
        for error in errors {
            self.report(Report::Failed(error));
        }
        NextTick::Now
    }

    /// How many strides the world may complete before anything else needs it. One in progress counts.
    fn strides_wanted(&self) -> u64 {
        let is_playing = self.state == RunState::Playing;
        if self.run.as_ref().is_some_and(Run::is_between_turns) {
            return if is_playing { self.pacer.owed(self.now) } else { self.steps_owed };
        }
        // The world is in the middle of a turn. From here on, 1 finishes that turn and 0 leaves it unfinished.
        let is_awaited = self.steps_owed > 0 || !self.tasks.is_empty();
        if is_playing {
            let is_frame_due = self.is_frame_requested && self.now >= self.next_frame;
            return if is_awaited || is_frame_due { 1 } else { self.pacer.owed(self.now).max(1) };
        }
        let is_picture_stale =
            self.is_frame_requested && self.viewport != self.shown.map(|(viewport, _)| viewport);
        u64::from(is_awaited || self.now < self.grace_ends || is_picture_stale)
    }
}
