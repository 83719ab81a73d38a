//! The time that the Experiment tab estimates for a sweep, beside the time that it then takes.

use std::ops::ControlFlow;
use std::time::Instant;

use biotope_controller::arguments::Values;
use biotope_controller::sweep::fields::FIELDS;
use biotope_controller::sweep::{Plan, Request, Sweep, estimate_time};

use crate::Outcome;
use crate::contest::median;

const ROUNDS: usize = 3;
/// In the last three, most runs can change no more long before their last turn.
const SWEEPS: [&str; 9] = [
    "--size 64 --mobility 2e-5:2e-3:log:12 --runs 256",
    "--size 32 --size 48 --size 64 --swap -1:1:0.2 --turns 1000 --runs 256",
    "--model may-leonard --size 64 --turns 1000 --runs 1024",
    "--model predator-prey --size 64 --set birth=0.5:4:0.5 --set death=0:1:0.2 --turns 300 --runs 256",
    "--model cyclic --size 128 --measure wavelength --turns 200 --runs 1024",
    "--model lizard-spock --size 1024 --turns 200 --runs 8",
    "--model contact --size 64 --set lambda=0:4:0.5 --turns 3000 --runs 256",
    "--model voter --size 16 --size 24 --size 32 --turns 20*N --runs 1024",
    "--model sir --size 128 --turns 1000 --runs 4096",
];

pub(crate) fn run() -> Outcome {
    println!(
        "\nSeconds that a sweep's trial takes, that it estimates, and that the sweep takes, on all cores"
    );
    println!("  {:>6} {:>9} {:>6} {:>6}  sweep", "trial", "estimate", "taken", "ratio");
    for line in SWEEPS {
        let plan = plan_of(line)?;
        let [mut trials, mut estimates, mut times, mut ratios] = [const { Vec::new() }; 4];
        for _ in 0..ROUNDS {
            let began = Instant::now();
            let estimate = estimate_time(&plan, &|| false)?.ok_or("the trial was cancelled")?.as_secs_f64();
            trials.push(began.elapsed().as_secs_f64());
            let began = Instant::now();
            let _ = Sweep::in_memory(plan.clone()).run(None, |_, _| ControlFlow::Continue(()))?;
            let time = began.elapsed().as_secs_f64();
            estimates.push(estimate);
            times.push(time);
            ratios.push(estimate / time);
        }
        let [trial, estimate, time, ratio] = [trials, estimates, times, ratios].map(median);
        println!("  {trial:>6.2} {estimate:>9.1} {time:>6.1} {ratio:>6.2}  {line}");
    }
    Ok(())
}

fn plan_of(line: &str) -> Outcome<Plan> {
    let mut values = Values::default();
    let words: Vec<&str> = line.split(' ').chain(["--seed", "1"]).collect();
    for [flag, value] in words.as_chunks().0 {
        let field = FIELDS.iter().find(|field| field.flag() == *flag).ok_or("a flag is not known")?;
        values.push(*field, value);
    }
    Ok(Plan::new(Request::parse(&values)?)?)
}
