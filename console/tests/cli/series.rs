//! A sweep's series over time, and its times to extinction and fixation.

use crate::folder::{Folder, number, numbers, rows};

/// ½ e^(−2t) (I₀(2t) + I₁(2t)), from the power series of the Bessel functions.
fn voter_interface(time: f64) -> f64 {
    let mut term = (-2.0 * time).exp() / 2.0;
    let mut sum = 0.0;
    for order in (1..1000).map(f64::from) {
        sum += term * (1.0 + time / order);
        term *= time * time / (order * order);
    }
    sum
}

#[test]
fn the_voter_models_interface_decays_by_its_exact_law() {
    assert!((voter_interface(10.0) - 0.088643).abs() < 1e-6);
    let folder = Folder::new();
    folder.write(
        "fast.toml",
        "states = ['a', 'b']\nreactions = ['a + b -> b + b @ 1.05', 'b + a -> a + a @ 1.05']",
    );
    let widest_gap = |model: &str, engine: &str, runs: u64| {
        let series = folder.ok(&format!(
            "sweep --model {model} --size 1000x1 --turns 100 --runs {runs} --engine {engine} --seed 1 \
             --measure interface --every log:9 --series - --out {model}-{engine}.csv"
        ));
        assert_eq!(numbers(&series, "turn"), [0.0, 1.0, 2.0, 3.0, 6.0, 10.0, 18.0, 32.0, 56.0, 100.0]);
        let gaps = rows(&series).into_iter().map(|row| {
            (number(&row, "interface_mean") - voter_interface(number(&row, "turn")))
                / number(&row, "interface_se")
        });
        gaps.map(f64::abs).fold(0.0, f64::max)
    };
    for (engine, runs) in [("literal", 500), ("exact", 500), ("batched", 8192)] {
        assert!(widest_gap("voter", engine, runs) < 4.0, "{engine}");
        assert!(widest_gap("fast.toml", engine, runs) > 4.0, "{engine}");
    }
}

#[test]
fn a_series_passes_through_the_summaries_of_shorter_sweeps_and_holds_a_stopped_run() {
    let folder = Folder::new();
    for model in ["--model may-leonard --until extinction", "--until fixation", "--engine exact"] {
        let sweep =
            format!("sweep {model} --size 8x8 --runs 2100 --seed 1 --measure interface correlation_length");
        let sweep = if model.contains("exact") { sweep } else { format!("{sweep} --engine batched") };
        let folder_of_its_own = Folder::new();
        let series =
            folder_of_its_own.ok(&format!("{sweep} --turns 60 --every 25 --series - --out runs.csv"));
        assert_eq!(numbers(&series, "turn"), [0.0, 25.0, 50.0, 60.0]);
        for row in &rows(&series)[1..] {
            folder.ok(&format!("{sweep} --turns {} --summary summary.csv", row["turn"]));
            let summary = folder.text("summary.csv");
            std::fs::remove_file(folder.path("summary.csv")).unwrap();
            for (name, value) in row.iter().filter(|(name, _)| !name.starts_with("surviving")) {
                assert_eq!(rows(&summary)[0][name], *value, "{name} of {model}");
            }
            let lost = number(&rows(&summary)[0], "p_extinct");
            assert!((number(row, "surviving") + lost - 1.0).abs() < 1e-12, "{model}");
        }
    }
}

#[test]
fn runs_that_never_got_there_are_censored_and_not_dropped() {
    let folder = Folder::new();
    let sweep = "sweep --model voter --size 6x6 --runs 1000 --seed 1 --engine batched --until fixation";
    let mut times =
        numbers(&folder.ok(&format!("{sweep} --turns 10000 --summary whole.csv")), "fixation_time");
    times.sort_by(f64::total_cmp);
    let whole = folder.text("whole.csv");
    let whole = &rows(&whole)[0];
    for (column, rank) in [("fixation_q1", 249), ("fixation_median", 499), ("fixation_q3", 749)] {
        assert!((number(whole, column) / times[rank] - 1.0).abs() < 1e-3, "{column}");
    }
    assert!((number(whole, "fixation_mean") - times.iter().sum::<f64>() / 1000.0).abs() < 1e-9);
    assert!(number(whole, "yes_alone_low") < 0.5 && 0.5 < number(whole, "yes_alone_high"));

    folder.ok(&format!("{sweep} --turns {} --summary cut.csv", times[600].ceil()));
    let cut = folder.text("cut.csv");
    let cut = &rows(&cut)[0];
    assert_eq!(
        [cut["fixation_q1"], cut["fixation_median"]],
        [whole["fixation_q1"], whole["fixation_median"]]
    );
    assert_eq!([cut["fixation_q3"], cut["fixation_mean"], cut["fixation_se"]], [""; 3]);
}

#[test]
fn shards_merge_to_the_same_digits_in_any_order() {
    let folder = Folder::new();
    let sweep = "sweep --model may-leonard --size 10x10 --set M=1e-3 M=0.02 --turns 40 --runs 2500 --seed 1 \
                 --engine batched --measure interface wavelength --every log:6";
    let tables = |name: &str| {
        format!("--summary {name}.summary --series {name}.series --correlation {name}.c --spectrum {name}.s")
    };
    folder.ok(&format!("{sweep} --out whole.csv {}", tables("whole")));
    for shard in 1..=3 {
        folder.ok(&format!("{sweep} --shard {shard}/3 --out {shard}.csv {}", tables(&shard.to_string())));
    }
    for files in ["1.csv 2.csv 3.csv", "3.csv 1.csv 2.csv", "whole.csv"] {
        folder.ok(&format!("summarize {files} {}", tables("merged")));
        for table in ["summary", "series", "c", "s"] {
            assert_eq!(
                folder.text(&format!("merged.{table}")),
                folder.text(&format!("whole.{table}")),
                "{files}"
            );
        }
    }
    std::fs::remove_file(folder.path("2.csv.sums")).unwrap();
    folder.fails("summarize 1.csv 2.csv 3.csv --series -", 1, "2.csv.sums is missing");
    folder.run("summarize 1.csv 2.csv 3.csv --series merged.series");
    assert_eq!(folder.text("merged.series"), folder.text("whole.series"));
    folder.ok("sweep --out 2.csv --resume");
    assert_eq!(folder.ok("summarize 1.csv 2.csv 3.csv --series -"), folder.text("whole.series"));
}

#[test]
fn runs_that_stopped_at_an_extinction_tell_no_winner() {
    let folder = Folder::new();
    let sweep = "sweep --model weakest --size 8x8 --turns 100000 --runs 50 --seed 1";
    let winner = |until: &str| {
        rows(&folder.ok(&format!("{sweep} --until {until} --out {until}.csv --summary -")))[0]["rock_alone"]
            .to_owned()
    };
    assert_eq!(winner("extinction"), "");
    assert!(winner("fixation").parse::<f64>().unwrap() > 0.5);
    folder.fails(&format!("{sweep} --until extinction --plot x.svg --y rock_alone"), 2, "its winner");
}

#[test]
fn a_mean_of_only_some_runs_says_how_many() {
    let folder = Folder::new();
    folder.ok("sweep --model cyclic --size 6x6 --turns 30 --runs 100 --seed 1 --every 30 --out runs.csv \
         --summary summary.csv --series series.csv --plot curve.svg --y wavelength");
    let with_value =
        rows(&folder.text("runs.csv")).iter().filter(|row| !row["wavelength"].is_empty()).count();
    assert!((1..100).contains(&with_value));
    assert_eq!(numbers(&folder.text("summary.csv"), "wavelength_runs"), [with_value as f64]);
    assert_eq!(numbers(&folder.text("series.csv"), "wavelength_runs"), [0.0, with_value as f64]);
    assert!(folder.text("curve.svg").contains(&format!("down to {with_value} runs")));
}
