//! One batch, from its start or from where it was saved, to its last turn.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use biotope_model::Turn;
use biotope_model::lattice::{Engine, Outcome, Replicas, TimeAverages};
use borsh::{BorshDeserialize, BorshSerialize};
use futures_lite::future::yield_now;
use web_time::Instant;

use super::averaging::Averaging;
use super::progress::{Progress, Work};
use super::saving::Saving;
use super::task::{FINISHED, Finished, Task, UNDER_WAY};
use crate::error::Error;
use crate::jobs::Lender;
use crate::sweep::files::sums_migration::{FIRST_WITH_SURVIVING, places_of_surviving};
use crate::sweep::plan::checked::Plan;
use crate::sweep::plan::outline::Outline;
use crate::sweep::statistics::curves::Runs;
use crate::sweep::statistics::record::Record;
use crate::sweep::statistics::{Sums, insert_blanks};

struct UnderWay {
    replicas: Replicas,
    /// The sums of the picked turns so far.
    sums: Vec<Sums>,
    averaging: Option<Averaging>,
    /// The next turn at which it is looked at, for its series, its time averages or its rows.
    next_look: Turn,
}

impl UnderWay {
    fn write(&self, mut out: &mut dyn Write) -> io::Result<()> {
        (UNDER_WAY, &self.sums, self.next_look.0).serialize(&mut out)?;
        self.replicas.write_state(&mut out)?;
        self.averaging.iter().try_for_each(|averaging| averaging.averages.serialize(&mut out))
    }

    /// How much of its `work` is done, from 0 to 1.
    fn share_done(&self, work: Work, outline: &Outline, last: Turn) -> f64 {
        let replicas = &self.replicas;
        let turns = replicas.turn().0 as f64 + replicas.share_of_turn();
        let running = if turns < last.0 as f64 { turns / last.0 as f64 * work.running } else { work.running };
        let looks_done = match &self.averaging {
            Some(averaging) if outline.picks.is_none() => {
                work.earlier_looks.saturating_sub(averaging.averages.turns_left())
            }
            _ => work.earlier_looks.min(outline.turns_among(self.sums.len()) as u64),
        };
        let earlier_looks = looks_done as f64 * work.look;
        let this_look = if replicas.turn() < self.next_look {
            0.0
        } else {
            replicas.share_measured() * if self.next_look == last { work.last_look } else { work.look }
        };
        (running + earlier_looks + this_look) / work.total()
    }
}

enum Stage {
    UnderWay(Box<UnderWay>),
    Finished(Finished),
}

/// What all the threads of a sweep share.
pub(crate) struct Worker<'a> {
    plan: &'a Plan,
    progress: &'a Progress,
    saving: &'a Saving<'a>,
    lender: Lender,
    /// Runs that have ended, each with its point. The next run of that point takes over the memory of one.
    spare: Mutex<Vec<(usize, Replicas)>>,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(
        plan: &'a Plan,
        progress: &'a Progress,
        saving: &'a Saving<'a>,
        lender: Lender,
    ) -> Self {
        Self { plan, progress, saving, lender, spare: Mutex::default() }
    }

    fn spare(&self) -> MutexGuard<'_, Vec<(usize, Replicas)>> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Where `task` was saved, or else its turn 0.
    fn begin(&self, task: Task, outline: &Outline) -> Result<Stage, Error> {
        let Task { batch, .. } = task;
        let Plan { request, points, seed, .. } = self.plan;
        let point = &points[batch.point];
        let recording = self.plan.recording();
        let fresh = || Replicas::new(point.settings.clone(), *seed, batch.runs, &recording);
        let saved = self.saving.read(task, |version, mut file| {
            let (stage, mut sums) = <(u8, Vec<Sums>)>::deserialize_reader(&mut file)?;
            if version < FIRST_WITH_SURVIVING {
                insert_blanks(&mut sums, &places_of_surviving(outline));
            }
            if stage == FINISHED {
                return Finished::read(version, batch, sums, file)
                    .map(|finished| Some(Stage::Finished(finished)));
            }
            let next_look = Turn(u64::deserialize_reader(&mut file)?);
            let replicas = match version {
                1 => Replicas::from_version_1(
                    point.settings.clone(),
                    *seed,
                    batch.runs,
                    &recording,
                    &mut file,
                )?,
                _ => Some(fresh()?.with_state(&mut file)?),
            };
            let mut averaging = Averaging::of(self.plan, batch);
            if let Some(averaging) = &mut averaging {
                let saved = Some(TimeAverages::deserialize_reader(&mut file)?)
                    .filter(|it| it.is_like(&averaging.averages));
                averaging.averages = saved.ok_or(io::ErrorKind::InvalidData)?;
            }
            Ok(replicas
                .map(|replicas| Stage::UnderWay(Box::new(UnderWay { replicas, sums, averaging, next_look }))))
        })?;
        if let Some(stage) = saved.flatten() {
            let share =
                if let Stage::UnderWay(run) = &stage { self.share_done(task, outline, run) } else { 1.0 };
            self.progress.add_resumed(batch, share);
            return Ok(stage);
        }
        let next_look = if request.has_series() || point.burn_in.is_some() { Turn(0) } else { point.turns };
        // One of another point is dropped here, so that no thread holds two.
        let spare = self.spare().pop().filter(|&(point, _)| point == batch.point);
        let renewed = spare.map(|(_, replicas)| replicas.renewed(batch.runs)).transpose()?.flatten();
        Ok(Stage::UnderWay(Box::new(UnderWay {
            replicas: renewed.map_or_else(fresh, Ok)?,
            sums: Vec::new(),
            averaging: Averaging::of(self.plan, batch),
            next_look,
        })))
    }

    fn share_done(&self, task: Task, outline: &Outline, run: &UnderWay) -> f64 {
        let point = task.batch.point;
        run.share_done(self.progress.work(point), outline, self.plan.points[point].turns)
    }

    /// Runs `task` to its end, in slices. If it is `cancelled` first, it is saved, and gives `None`.
    pub(crate) async fn run(
        &self,
        task: Task,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Finished>, Error> {
        let borrower = self.lender.borrower();
        let outline = &self.plan.outline(task.batch.point);
        let mut run = match self.begin(task, outline)? {
            Stage::Finished(finished) => return Ok(Some(finished)),
            Stage::UnderWay(run) => run,
        };
        let mut share_done = self.share_done(task, outline, &run);
        let mut timer = self.saving.timer();
        let began = Instant::now();
        while !cancelled() {
            run.replicas.use_threads(borrower.threads());
            if let Some(finished) = self.run_slice(task, outline, &mut run)? {
                self.progress.add_run(task.batch, 1.0 - share_done);
                if self.plan.points[task.batch.point].settings.engine() != Engine::Batched {
                    self.spare().push((task.batch.point, run.replicas));
                }
                return Ok(Some(finished));
            }
            let before = std::mem::replace(&mut share_done, self.share_done(task, outline, &run));
            self.progress.add_run(task.batch, share_done - before);
            timer.if_due(|| self.saving.write(task, |out| run.write(out)));
            yield_now().await;
        }
        if began.elapsed() >= LEAST_TIME_TO_SAVE {
            self.saving.write(task, |out| run.write(out));
        }
        Ok(None)
    }

    /// Does a few milliseconds of work on `run`, and gives all its results once its last turn is measured. A small world
    /// passes many picked turns in that time, and it would notice the cost of coming back for each.
    fn run_slice(
        &self,
        task: Task,
        outline: &Outline,
        run: &mut UnderWay,
    ) -> Result<Option<Finished>, Error> {
        let began = Instant::now();
        loop {
            if run.replicas.turn() < run.next_look {
                run.replicas.advance(run.next_look);
                if let Some(fault) = run.replicas.fault() {
                    return Err(Error::Refused(fault.to_string()));
                }
            }
            if run.replicas.turn() < run.next_look {
                return Ok(None);
            }
            let finished = self.look(task, outline, run)?;
            if finished.is_some() || began.elapsed() >= LEAST_SLICE {
                return Ok(finished);
            }
        }
    }

    /// Measures some more of the turn that `run` has reached, and gives all its results once the last is measured.
    fn look(&self, task: Task, outline: &Outline, run: &mut UnderWay) -> Result<Option<Finished>, Error> {
        let Plan { request, schema, points, .. } = self.plan;
        let point = &points[task.batch.point];
        let (model, turn) = (point.settings.model(), run.next_look);
        let is_last = turn == point.turns;
        let series = outline.picks.as_ref().filter(|picks| picks.contains(turn));
        let mut outcomes = Vec::new();
        if is_last || series.is_some() {
            let Some(found) = run.replicas.look(is_last)? else { return Ok(None) };
            outcomes = found;
        }
        if let Some(averaging) = &mut run.averaging
            && !averaging.take_turn(&mut run.replicas)?
        {
            return Ok(None);
        }
        let to_sum = outcomes.get(task.summed as usize..).unwrap_or_default();
        let runs = Runs { outcomes: to_sum, survivors_only: request.survivors };
        if let Some(picks) = series {
            // Only a run that is alone in its batch has named reactions. It has no more events once it has stopped.
            match to_sum {
                [only] if only.turn < turn && picks.after(Turn(only.turn.0.saturating_sub(1))) < turn => {
                    let mut idle = only.clone();
                    model.clear_events(&schema.measures, &mut idle.measured.values);
                    run.sums.extend(Runs { outcomes: &[idle], ..runs }.sums_of_turn(model, schema));
                }
                _ => run.sums.extend(runs.sums_of_turn(model, schema)),
            }
        }
        if !is_last {
            let of_series = outline.picks.as_ref().map(|picks| picks.after(turn));
            let of_averages = run.averaging.as_ref().map(|averaging| averaging.stop_after(turn));
            run.next_look = of_series.or(of_averages).unwrap_or(point.turns);
            return Ok(None);
        }
        run.sums.extend(runs.sums_of_functions(outline));
        let patches = runs.patches();
        let cells = outcomes.iter().filter_map(|outcome| outcome.measured.cells.clone()).collect();
        let record = |(index, outcome): (usize, Outcome)| Record {
            averages: run.averaging.as_ref().map(|averaging| averaging.of_run(index)).unwrap_or_default(),
            ..Record::of(outcome, task.batch.runs.batch(), model, schema)
        };
        let records = outcomes.into_iter().enumerate().map(record).collect();
        Ok(Some(Finished { records, sums: std::mem::take(&mut run.sums), patches, cells }))
    }
}

/// A batch goes on from one picked turn to the next until it has worked this long.
const LEAST_SLICE: Duration = Duration::from_millis(1);

/// A batch that is stopped sooner than this after it began is not worth a file.
const LEAST_TIME_TO_SAVE: Duration = Duration::from_millis(20);
