//! How long a sweep will take, from a short trial of some of its points on this machine.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;
use std::time::Duration;

use biotope_model::lattice::{BatchRuns, EngineChoice, Replicas, Settings, Start, TimeAverages};
use biotope_model::{Dimensions, Size};
use futures_lite::future::{block_on, yield_now};
use web_time::Instant;

use super::progress::Work;
use super::running::bytes_a_thread;
use crate::error::Error;
use crate::jobs::{self, Event};
use crate::sweep::plan::checked::Plan;

const MOST_POINTS_TRIED: usize = 16;
const TIME_A_POINT: Duration = Duration::from_millis(40);
/// A larger world is tried at this size, since one batch of it would take long to set up, and much memory.
const LARGEST_TRIED: Size = Size { width: 512, height: 512 };
const LARGEST_TRIED_CUBE: Dimensions = Dimensions { width: 64, height: 64, depth: 64 };

/// So many batches share out evenly among the threads.
const MANY_BATCHES: u64 = 10_000;

/// About how long `plan` takes on all cores. It takes less if runs end early in a way that their first
/// turns do not show. The trial costs under a second of one core, and gives `None` if it is `cancelled`.
pub fn estimate_time(plan: &Plan, cancelled: &dyn Fn() -> bool) -> Result<Option<Duration>, Error> {
    block_on(estimate_time_in_slices(plan, cancelled))
}

/// As [`estimate_time`], for a [job](crate::Job::start_in_slices) that must run in a browser too.
pub async fn estimate_time_in_slices(
    plan: &Plan,
    cancelled: &dyn Fn() -> bool,
) -> Result<Option<Duration>, Error> {
    let threads = jobs::threads_that_fit(bytes_a_thread(plan));
    let work: Vec<f64> = (0..plan.points.len()).map(|point| work_a_batch(plan, point)).collect();
    let tried = points_to_try(&work);
    let try_point =
        async |point: usize, cancelled: &dyn Fn() -> bool| seconds_a_batch(plan, point, cancelled).await;
    let mut seconds = Vec::new();
    let consume = |event: Event<Result<f64, Error>>| {
        match event {
            Event::Result(result) => seconds.push(result?),
            Event::TimeToReport if cancelled() => return Ok(ControlFlow::Break(())),
            Event::TimeToReport => {}
        }
        Ok(ControlFlow::Continue(()))
    };
    let trials =
        jobs::for_each_in_order(tried.iter().copied(), threads, MOST_POINTS_TRIED, try_point, consume);
    if trials.await?.is_break() {
        return Ok(None);
    }

    // Each other point does its work at the pace of the nearest that was tried.
    let seconds_at = |point: usize| {
        let nearest = (0..tried.len()).min_by_key(|&trial| tried[trial].abs_diff(point)).unwrap_or(0);
        seconds[nearest] * work[point] / work[tried[nearest]]
    };
    let schedule = plan.schedule();
    let total = if plan.batches() > MANY_BATCHES {
        (0..work.len()).map(|point| seconds_at(point) * schedule.count(point) as f64).sum::<f64>()
            / threads as f64
    } else {
        finishing_time(schedule.batches().map(|batch| seconds_at(batch.point)), threads)
    };
    Ok(Some(Duration::try_from_secs_f64(total).unwrap_or(Duration::MAX)))
}

/// It counts the cells of turn 0 too, so it is never 0.
fn work_a_batch(plan: &Plan, point: usize) -> f64 {
    Work::of(plan, point).total() + plan.points[point].place.cells as f64
}

/// All of them if they are few, and otherwise those that divide the `work` into equal parts.
fn points_to_try(work: &[f64]) -> Vec<usize> {
    if work.len() <= MOST_POINTS_TRIED {
        return (0..work.len()).collect();
    }
    let part = work.iter().sum::<f64>() / MOST_POINTS_TRIED as f64;
    let mut points = Vec::new();
    let mut passed = 0.0;
    let mut next_middle = part / 2.0;
    for (point, work) in work.iter().enumerate() {
        passed += work;
        if passed >= next_middle {
            points.push(point);
            next_middle += part * (((passed - next_middle) / part).floor() + 1.0);
        }
    }
    points
}

/// When the last of so many `threads` is done, if each takes the next batch as soon as it is free.
fn finishing_time(batches: impl Iterator<Item = f64>, threads: usize) -> f64 {
    // The bits of numbers from 0 up are in the same order as those numbers.
    let mut free_at = BinaryHeap::from(vec![Reverse(0.0f64.to_bits()); threads]);
    for seconds in batches {
        if let Some(mut first) = free_at.peek_mut() {
            first.0 = (f64::from_bits(first.0) + seconds).to_bits();
        }
    }
    free_at.into_iter().map(|time| f64::from_bits(time.0)).fold(0.0, f64::max)
}

/// The settings with which `point` is tried.
fn trial_settings(plan: &Plan, point: usize) -> Result<Settings, Error> {
    let settings = &plan.points[point].settings;
    if settings.is_network() || settings.size().cells() <= LARGEST_TRIED.area() {
        return Ok(settings.clone());
    }
    let mut setup = settings.setup().clone();
    setup.size = if setup.size.depth > 1 { LARGEST_TRIED_CUBE } else { LARGEST_TRIED.into() };
    setup.maps.clear();
    setup.engine = EngineChoice::Only(settings.engine());
    if matches!(setup.start, Start::Cells(_)) {
        setup.start = Start::Random;
    }
    Ok(Settings::new(setup)?)
}

/// Runs whole batches while there is time. If not even the first ends, its pace is carried on to its end.
async fn seconds_a_batch(plan: &Plan, point: usize, cancelled: &dyn Fn() -> bool) -> Result<f64, Error> {
    let settings = trial_settings(plan, point)?;
    let dealing = settings.dealing();
    let began = Instant::now();
    let mut batches = 0;
    let mut seconds = 0.0;
    while batches == 0 || (began.elapsed() < TIME_A_POINT && !cancelled()) {
        let runs = dealing.runs_of(batches % dealing.batches(plan.request.runs), plan.request.runs);
        seconds += try_batch(plan, point, &settings, runs).await?;
        batches += 1;
        yield_now().await;
    }
    Ok(seconds / batches as f64)
}

/// The seconds that a batch of `point` takes, by a trial on `settings`.
async fn try_batch(plan: &Plan, point: usize, settings: &Settings, runs: BatchRuns) -> Result<f64, Error> {
    let request = &plan.request;
    let real = &plan.points[point];
    let more_cells = real.place.cells as f64 / settings.cells() as f64;
    let tried_work =
        settings.work(real.turns, request.runs) / settings.dealing().batches(request.runs) as f64;
    let more_work = Work::of(plan, point).running / tried_work;

    let began = Instant::now();
    let mut replicas = Replicas::new(settings.clone(), plan.seed, runs, &plan.recording())?;
    let setting_up = began.elapsed().as_secs_f64();

    let running = carried_on(TIME_A_POINT, || {
        replicas.advance(real.turns);
        if replicas.turn() >= real.turns || replicas.fault().is_some() {
            return 1.0;
        }
        (replicas.turn().0 as f64 + replicas.share_of_turn()) / real.turns.0 as f64
    })
    .await;
    let looking = carried_on(TIME_A_POINT / 4, || {
        if replicas.look(true) == Ok(None) { replicas.share_measured() } else { 1.0 }
    })
    .await;
    let looks = plan.outline(point).turns().max(1);
    let averaging =
        seconds_an_averaged_turn(plan, &mut replicas, runs, looking)? * real.averaged_turns(request) as f64;
    Ok((setting_up + looking * looks as f64 + averaging) * more_cells
        + running * if more_work.is_finite() { more_work } else { 1.0 })
}

/// The seconds that `replicas` take to add a turn to their time averages, if a look at them takes `seconds_a_look`.
fn seconds_an_averaged_turn(
    plan: &Plan,
    replicas: &mut Replicas,
    runs: BatchRuns,
    seconds_a_look: f64,
) -> Result<f64, Error> {
    const TURNS_TRIED: u64 = 8;
    let Plan { request, schema, points, .. } = plan;
    let model = points[0].settings.model();
    if !schema.has_averages || request.measuring.needs_pictures(model) {
        return Ok(if request.has_series() { 0.0 } else { seconds_a_look });
    }
    let mut averages = TimeAverages::new(
        model,
        points[0].place.cells,
        schema.measures.len(),
        runs.count() as usize,
        TURNS_TRIED,
    );
    let began = Instant::now();
    for _ in 0..TURNS_TRIED {
        replicas.average(&mut averages, 1)?;
    }
    Ok(began.elapsed().as_secs_f64() / TURNS_TRIED as f64)
}

/// The seconds that all of some work takes, if it keeps the pace of its first `time`. `step` does a
/// little more of it, and gives the share that is done.
async fn carried_on(time: Duration, mut step: impl FnMut() -> f64) -> f64 {
    let began = Instant::now();
    loop {
        let share = step();
        if share >= 1.0 || (share > 0.0 && began.elapsed() >= time) {
            return began.elapsed().as_secs_f64() / share;
        }
        yield_now().await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_batch_at_the_end_leaves_the_other_threads_idle() {
        assert_eq!(finishing_time([1.0, 1.0, 1.0, 1.0, 8.0].into_iter(), 2), 10.0);
        assert_eq!(finishing_time([8.0, 1.0, 1.0, 1.0, 1.0].into_iter(), 2), 8.0);
        assert_eq!(finishing_time([8.0, 1.0].into_iter(), 1), 9.0);
    }

    #[test]
    fn the_points_that_are_tried_stand_for_equal_parts_of_the_work() {
        assert_eq!(points_to_try(&[1.0, 100.0, 1.0]), [0, 1, 2]);
        assert_eq!(points_to_try(&[1.0; 64]), Vec::from_iter((1..64).step_by(4)));
        let mut lopsided = [1.0; 64];
        lopsided[40] = 1e6;
        assert_eq!(points_to_try(&lopsided), [40]);
    }
}
