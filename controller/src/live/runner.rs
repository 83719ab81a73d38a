//! The simulation thread's loop.
//!
//! Each pass takes the commands that have come, does what needs a whole turn if the world is at
//! one, and then runs one slice or sleeps. So a command waits for one slice at most.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use biotope_model::Turn;

use super::jobs::Jobs;
use super::pace::{Pacer, Speed};
use super::report::{Frame, Report, Reporter, RunState};
use crate::game::JOB_GAP;
use crate::picture::Viewport;
use crate::{Background, Error, Run, World};

/// Frames come sixty times a second if they are cheap, and just over thirty times if not.
const FRAME_GAPS: [Duration; 2] = [Duration::from_micros(16_667), Duration::from_millis(30)];
/// Within those gaps, frames are this many times their own cost apart.
const USUAL_COSTS_APART: u32 = 10;
/// The frames of a huge world come rarer still, so that most of the time is left to the run.
const LEAST_COSTS_APART: u32 = 3;
/// After Pause or Stop, the turn in progress gets this long to end. A longer one rests until
/// somebody needs it.
const GRACE: Duration = Duration::from_millis(250);

type Make<W> = Box<dyn FnOnce() -> Result<Run<W>, Error> + Send>;
type Apply<W> = Box<dyn FnOnce(&mut Run<W>, &mut Jobs<<W as World>::Scene>) + Send>;

pub(super) enum Command<W: World> {
    Start(RunState, Make<W>),
    State(RunState),
    Step,
    Speed(Speed),
    Look(Viewport),
    Chore(Chore<W>),
    Quit,
}

/// Work that keeps its order, and may have to wait for a whole turn.
pub(super) enum Chore<W: World> {
    Input(W::Input),
    Apply(Apply<W>),
    Close,
    Replace(Make<W>),
}

enum Wait {
    No,
    Until(Instant),
    ForCommand,
}

pub(super) struct Runner<W: World> {
    run: Option<Run<W>>,
    state: RunState,
    pacer: Pacer,
    steps_owed: u64,
    inputs_taken: u64,
    grace_ends: Instant,
    chores: VecDeque<Chore<W>>,
    jobs: Jobs<W::Scene>,
    /// The one that the view last asked for.
    viewport: Option<Viewport>,
    is_frame_ordered: bool,
    /// What the last frame showed, unless more than the turn has changed since.
    shown: Option<(Viewport, Turn)>,
    next_frame: Instant,
    quitting: bool,
}

impl<W: World> Runner<W> {
    pub(super) fn new(reporter: Reporter<W::Scene>) -> Self {
        let now = Instant::now();
        Self {
            run: None,
            state: RunState::Stopped,
            pacer: Pacer::new(now),
            steps_owed: 0,
            inputs_taken: 0,
            grace_ends: now,
            chores: VecDeque::new(),
            jobs: Jobs::new(reporter),
            viewport: None,
            is_frame_ordered: false,
            shown: None,
            next_frame: now,
            quitting: false,
        }
    }

    pub(super) fn serve(mut self, inbox: &Receiver<Command<W>>) {
        loop {
            self.do_chores();
            if self.quitting && self.chores.is_empty() {
                break;
            }
            let job_due = self.attend();
            let frame_due = self.publish().into_iter().chain(job_due).min();
            let command = match (self.work(), frame_due) {
                (Wait::No, _) => inbox.try_recv().ok(),
                (Wait::Until(due), _) => receive_by(inbox, frame_due.map_or(due, |frame| frame.min(due))),
                (Wait::ForCommand, Some(due)) => receive_by(inbox, due),
                (Wait::ForCommand, None) => Some(inbox.recv().unwrap_or(Command::Quit)),
            };
            // One at a time, so that a step or an export is done before the command after it.
            command.into_iter().for_each(|command| self.obey(command));
        }
        self.send_last_frame();
        self.jobs.wait();
    }

    fn obey(&mut self, command: Command<W>) {
        match command {
            Command::Start(state, make) => {
                self.chores.extend([Chore::Close, Chore::Replace(make)]);
                self.enter(state);
            }
            Command::State(_) | Command::Step if self.state == RunState::Stopped => {}
            Command::State(RunState::Stopped) => self.stop(),
            Command::State(state) => self.enter(state),
            Command::Step => {
                let owed = self.steps_owed + 1;
                self.enter(RunState::Paused);
                self.steps_owed = owed;
            }
            Command::Speed(speed) => self.pacer.set_speed(speed, Instant::now()),
            Command::Look(viewport) => (self.viewport, self.is_frame_ordered) = (Some(viewport), true),
            Command::Chore(chore) => self.chores.push_back(chore),
            Command::Quit => {
                self.stop();
                self.quitting = true;
            }
        }
    }

    fn enter(&mut self, state: RunState) {
        let now = Instant::now();
        (self.state, self.steps_owed, self.grace_ends) = (state, 0, now + GRACE);
        self.pacer.restart(now);
        self.jobs.reporter.send(Report::State(state));
    }

    fn stop(&mut self) {
        self.chores.push_back(Chore::Close);
        self.enter(RunState::Stopped);
    }

    fn do_chores(&mut self) {
        while let Some(chore) = self.chores.pop_front() {
            match (chore, &mut self.run) {
                (Chore::Replace(make), _) => self.replace(make),
                (_, None) => continue,
                (Chore::Close, Some(run)) if !run.is_recording() => continue,
                (chore, Some(run)) if !run.is_whole() => return self.chores.push_front(chore),
                (Chore::Close, Some(run)) => {
                    run.close().for_each(|closed| self.jobs.reporter.send_saved(closed))
                }
                (Chore::Input(input), Some(run)) => {
                    if run.world().is_waiting() {
                        self.pacer.restart(Instant::now());
                    }
                    run.take(input);
                    self.inputs_taken += 1;
                }
                (Chore::Apply(apply), Some(run)) => apply(run, &mut self.jobs),
            }
            self.shown = None;
        }
    }

    fn replace(&mut self, make: Make<W>) {
        // The old world goes first: there may be room for only one.
        (self.run, self.inputs_taken) = (None, 0);
        match make() {
            Ok(run) => self.run = Some(run),
            Err(error) => {
                self.jobs.reporter.send(Report::Failed(error));
                self.enter(RunState::Stopped);
            }
        }
        self.pacer.restart(Instant::now());
    }

    /// Lets the world hear from its jobs, and says when to ask again.
    fn attend(&mut self) -> Option<Instant> {
        match self.run.as_mut()?.attend() {
            Background::Idle => None,
            Background::Busy => Some(Instant::now() + JOB_GAP),
            Background::Changed => {
                self.shown = None;
                Some(Instant::now())
            }
        }
    }

    /// Sends the frame on order if it can, or says when it could.
    fn publish(&mut self) -> Option<Instant> {
        let (run, viewport) = (self.run.as_ref().filter(|run| run.is_whole())?, self.viewport?);
        if !self.is_frame_ordered || self.shown == Some((viewport, run.world().turn())) {
            return None;
        }
        let start = Instant::now();
        if start < self.next_frame {
            return Some(self.next_frame);
        }
        self.send_frame(viewport);
        let cost = start.elapsed();
        let gap = (USUAL_COSTS_APART * cost).clamp(FRAME_GAPS[0], FRAME_GAPS[1]);
        self.next_frame = start + gap.max(LEAST_COSTS_APART * cost);
        None
    }

    /// So that a view can say at which turn the run ended.
    fn send_last_frame(&mut self) {
        if let Some(viewport) = self.viewport {
            self.send_frame(viewport);
        }
    }

    fn send_frame(&mut self, viewport: Viewport) {
        let Some(run) = self.run.as_ref().filter(|run| run.is_whole()) else { return };
        let (turn, scene) = (run.world().turn(), run.world().scene(viewport));
        let frame = Frame {
            turn,
            scene,
            inputs: self.inputs_taken,
            is_last: run.has_ended(),
            history: run.history(),
            recording: run.is_recording(),
        };
        (self.is_frame_ordered, self.shown) = (false, Some((viewport, turn)));
        self.jobs.reporter.send(Report::Frame(Box::new(frame)));
    }

    /// Runs one slice if any turn is wanted.
    fn work(&mut self) -> Wait {
        let now = Instant::now();
        let turns = self.turns_wanted(now);
        let Some(run) = &mut self.run else { return Wait::ForCommand };
        if run.has_ended() && self.state != RunState::Stopped {
            self.stop();
            return Wait::No;
        }
        if run.world().is_waiting() {
            return Wait::ForCommand;
        }
        if turns == 0 {
            return if self.state == RunState::Playing {
                Wait::Until(self.pacer.due())
            } else {
                Wait::ForCommand
            };
        }
        let before = run.world().turn();
        let errors = run.advance(Turn(before.0.saturating_add(turns)));
        let done = run.world().turn().0 - before.0;
        self.steps_owed = self.steps_owed.saturating_sub(done);
        self.pacer.spend(done, now);
        errors.into_iter().for_each(|error| self.jobs.reporter.send(Report::Failed(error)));
        Wait::No
    }

    fn turns_wanted(&self, now: Instant) -> u64 {
        let playing = self.state == RunState::Playing;
        if self.run.as_ref().is_some_and(Run::is_whole) {
            return if playing { self.pacer.owed(now) } else { self.steps_owed };
        }
        let is_awaited = self.steps_owed > 0 || !self.chores.is_empty();
        if playing {
            let frame_is_due = self.is_frame_ordered && now >= self.next_frame;
            return if is_awaited || frame_is_due { 1 } else { self.pacer.owed(now).max(1) };
        }
        let view_moved = self.is_frame_ordered && self.viewport != self.shown.map(|(viewport, _)| viewport);
        u64::from(is_awaited || now < self.grace_ends || view_moved)
    }
}

fn receive_by<W: World>(inbox: &Receiver<Command<W>>, due: Instant) -> Option<Command<W>> {
    match inbox.recv_timeout(due.saturating_duration_since(Instant::now())) {
        Ok(command) => Some(command),
        Err(RecvTimeoutError::Timeout) => None,
        Err(RecvTimeoutError::Disconnected) => Some(Command::Quit),
    }
}
