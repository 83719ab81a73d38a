//! One batch, from its start or from where it was saved, to its last turn.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use biotope_model::Turn;
use biotope_model::lattice::{Engine, Replicas};
use borsh::{BorshDeserialize, BorshSerialize};
use futures_lite::future::yield_now;
use web_time::Instant;

use super::progress::{Progress, Work};
use super::saving::Saving;
use super::task::{FINISHED, Finished, Task, UNDER_WAY};
use crate::error::Error;
use crate::jobs::Lender;
use crate::sweep::plan::checked::Plan;
use crate::sweep::plan::outline::Outline;
use crate::sweep::statistics::Sums;
use crate::sweep::statistics::record::Record;

struct UnderWay {
    replicas: Replicas,
    /// Those of the picked turns so far.
    sums: Vec<Sums>,
    /// The next turn at which it is looked at.
    next_look: Turn,
}

impl UnderWay {
    fn write(&self, mut out: &mut dyn Write) -> io::Result<()> {
        (UNDER_WAY, &self.sums, self.next_look.0).serialize(&mut out)?;
        self.replicas.write_state(&mut out)
    }

    /// How much of its `work` is done, from 0 to 1.
    fn share_done(&self, work: Work, outline: Outline, last: Turn) -> f64 {
        let replicas = &self.replicas;
        let turns = replicas.turn().0 as f64 + replicas.share_of_turn();
        let running = if turns < last.0 as f64 { turns / last.0 as f64 * work.running } else { work.running };
        let earlier_looks = outline.turns_among(self.sums.len()) as f64 * work.look;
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
    fn begin(&self, task: Task) -> Result<Stage, Error> {
        let Task { batch, .. } = task;
        let Plan { request, points, seed, .. } = self.plan;
        let point = &points[batch.point];
        let recording = self.plan.recording();
        let fresh = || Replicas::new(point.settings.clone(), *seed, batch.runs, &recording);
        let saved = self.saving.read(task, |version, mut file| {
            let (stage, sums) = <(u8, Vec<Sums>)>::deserialize_reader(&mut file)?;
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
            Ok(replicas.map(|replicas| Stage::UnderWay(Box::new(UnderWay { replicas, sums, next_look }))))
        })?;
        if let Some(stage) = saved.flatten() {
            let share = if let Stage::UnderWay(run) = &stage { self.share_done(task, run) } else { 1.0 };
            self.progress.add_resumed(batch, share);
            return Ok(stage);
        }
        let next_look = if request.every.is_some() { Turn(0) } else { point.turns };
        // One of another point is dropped here, so that no thread holds two.
        let spare = self.spare().pop().filter(|&(point, _)| point == batch.point);
        let renewed = spare.map(|(_, replicas)| replicas.renewed(batch.runs)).transpose()?.flatten();
        Ok(Stage::UnderWay(Box::new(UnderWay {
            replicas: renewed.map_or_else(fresh, Ok)?,
            sums: Vec::new(),
            next_look,
        })))
    }

    fn share_done(&self, task: Task, run: &UnderWay) -> f64 {
        let point = task.batch.point;
        run.share_done(self.progress.work(point), self.plan.outline(point), self.plan.points[point].turns)
    }

    /// Runs `task` to its end, in slices. If it is `cancelled` first, it is saved, and gives `None`.
    pub(crate) async fn run(
        &self,
        task: Task,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Finished>, Error> {
        let borrower = self.lender.borrower();
        let mut run = match self.begin(task)? {
            Stage::Finished(finished) => return Ok(Some(finished)),
            Stage::UnderWay(run) => run,
        };
        let mut share_done = self.share_done(task, &run);
        let mut timer = self.saving.timer();
        let began = Instant::now();
        while !cancelled() {
            if run.replicas.turn() < run.next_look {
                run.replicas.use_threads(borrower.threads());
                run.replicas.advance(run.next_look);
                if let Some(fault) = run.replicas.fault() {
                    return Err(Error::Refused(fault.to_string()));
                }
            } else if let Some(finished) = self.look(task, &mut run)? {
                self.progress.add_run(task.batch, 1.0 - share_done);
                if self.plan.points[task.batch.point].settings.engine() != Engine::Batched {
                    self.spare().push((task.batch.point, run.replicas));
                }
                return Ok(Some(finished));
            }
            let before = std::mem::replace(&mut share_done, self.share_done(task, &run));
            self.progress.add_run(task.batch, share_done - before);
            timer.if_due(|| self.saving.write(task, |out| run.write(out)));
            yield_now().await;
        }
        if began.elapsed() >= LEAST_TIME_TO_SAVE {
            self.saving.write(task, |out| run.write(out));
        }
        Ok(None)
    }

    /// Measures some more of the turn that `run` has reached, and gives all its results once the last is measured.
    fn look(&self, task: Task, run: &mut UnderWay) -> Result<Option<Finished>, Error> {
        let schema = &self.plan.schema;
        let model = self.plan.points[task.batch.point].settings.model();
        let outline = self.plan.outline(task.batch.point);
        let is_last = run.next_look == self.plan.points[task.batch.point].turns;
        let Some(outcomes) = run.replicas.look(is_last)? else { return Ok(None) };
        let to_sum = &outcomes[task.summed as usize..];
        if let Some(picks) = outline.picks {
            run.sums.extend(Outline::sums_of_turn(to_sum, model, schema));
            run.next_look = picks.after(run.next_look);
        }
        if !is_last {
            return Ok(None);
        }
        run.sums.extend(outline.sums_of_functions(to_sum));
        let cells = outcomes.iter().filter_map(|outcome| outcome.measured.cells.clone()).collect();
        let records = outcomes
            .into_iter()
            .map(|outcome| Record::of(outcome, task.batch.runs.batch(), model, schema))
            .collect();
        Ok(Some(Finished { records, sums: std::mem::take(&mut run.sums), cells }))
    }
}

/// A batch that is stopped sooner than this after it began is not worth a file.
const LEAST_TIME_TO_SAVE: Duration = Duration::from_millis(20);
