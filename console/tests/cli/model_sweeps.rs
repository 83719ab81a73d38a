//! Sweeps of a model file.

use crate::folder::{Folder, rows};

const SWEEP: &str = "sweep --model may-leonard --size 8x8 12x1 --set M=0.002:0.2:log:3 --set mu=1 --set mu=2 \
                     --turns N --runs 300 --seed 4";

#[test]
fn every_combination_is_run_and_has_the_columns_of_its_model() {
    let out = Folder::new().ok(SWEEP);
    let header = "xdim,ydim,sigma,mu,M,engine,seed,run,turn,empty,rock,paper,scissors,first_extinction,fixation,\
                  rock_extinction,paper_extinction,scissors_extinction,first_extinction_time,fixation_time,batch,sweep";
    assert_eq!(out.lines().next(), Some(header));
    let rows = rows(&out);
    assert_eq!(rows.len(), 2 * 3 * 2 * 300);
    let at = |xdim, mobility| {
        rows.iter().filter(move |row| (row["xdim"], row["M"], row["mu"]) == (xdim, mobility, "2"))
    };
    assert_eq!(at("8", "0.02").filter(|row| row["turn"] == "64").count(), 300);
    assert_eq!(at("12", "0.2").filter(|row| row["turn"] == "12").count(), 300);
}

#[test]
fn a_row_is_replayed_on_each_engine() {
    let folder = Folder::new();
    for engine in ["exact", "batched", "literal"] {
        let out = folder.ok(&format!("{SWEEP} --engine {engine} --until fixation --edge wall"));
        for row in rows(&out).iter().step_by(433) {
            let replay = format!(
                "lattice may-leonard --size {}x{} --set M={} --set mu={} --edge wall --seed 4 --engine {engine} \
                 --run {} --turns {} --until fixation --csv -",
                row["xdim"], row["ydim"], row["M"], row["mu"], row["run"], row["turn"]
            );
            let expected = ["stopped", "empty", "rock", "paper", "scissors"].map(|name| row[name]).join(",");
            assert_eq!(folder.ok(&replay).lines().last(), Some(&expected[..]), "{replay}");
            assert_eq!(
                row["stopped"],
                if row["fixation"].is_empty() { row["turn"] } else { row["fixation"] }
            );
        }
    }
}

#[test]
fn threads_shards_and_a_resume_change_no_digit() {
    let folder = Folder::new();
    folder.write("mine.toml", folder.ok("models may-leonard"));
    folder.ok("lattice mine.toml --size 8x8 --turns 0 --seed 1 --state start.npy");
    let sweep = "sweep --model mine.toml --start start.npy --set M=0.01 M=0.1 --turns 2*L --runs 600 --seed 4 \
                 --engine batched --until fixation";
    folder.ok(&format!("{sweep} --threads 1 --out whole.csv --summary whole-summary.csv"));
    assert_eq!(folder.ok(&format!("{sweep} --threads 3")), folder.text("whole.csv"));
    for shard in 1..=2 {
        folder.ok(&format!("{sweep} --shard {shard}/2 --out {shard}.csv"));
    }
    assert_eq!(folder.ok("summarize 2.csv 1.csv"), folder.text("whole-summary.csv"));
    folder.write("alone.csv", folder.bytes("whole.csv"));
    assert_eq!(folder.ok("summarize alone.csv"), folder.text("whole-summary.csv"));

    folder.write("cut.csv", &folder.bytes("whole.csv")[..20_011]);
    folder.write("cut.csv.json", folder.bytes("whole.csv.json"));
    folder.write("mine.toml", folder.text("mine.toml").replace("@ mu", "@ 2 * mu"));
    folder.fails(&format!("{sweep} --out cut.csv --resume"), 2, "the model's file is not the same");
    std::fs::remove_file(folder.path("mine.toml")).unwrap();
    std::fs::remove_file(folder.path("start.npy")).unwrap();
    folder.ok("sweep --out cut.csv --resume");
    assert_eq!(folder.text("cut.csv"), folder.text("whole.csv"));
}

#[test]
fn a_row_cut_at_any_byte_is_never_counted_wrongly() {
    let folder = Folder::new();
    let whole = folder.ok("sweep --model lizard-spock --size 4x4 --turns 300 --runs 2 --seed 1");
    let last_row = whole.trim_end().rfind('\n').unwrap() + 1;
    let summary = |text: &str| folder.pipe("summarize -", text).out;
    let allowed = [summary(&whole[..last_row]), summary(&whole)];
    assert_ne!(allowed[0], allowed[1]);
    for end in last_row..whole.len() {
        assert!(allowed.contains(&summary(&whole[..end])), "{}", &whole[last_row..end]);
    }
}

#[test]
fn the_summary_counts_fixations_and_does_not_guess_those_of_runs_that_stopped_sooner() {
    let folder = Folder::new();
    let sweep = "sweep --model may-leonard --size 8x8 --set M=0.02 --turns 30 --runs 200 --seed 1";
    let out = folder.ok(&format!("{sweep} --summary summary.csv"));
    let fixed = rows(&out).iter().filter(|row| !row["fixation"].is_empty()).count();
    assert!((20..180).contains(&fixed), "{fixed}");
    assert_eq!(rows(&folder.text("summary.csv"))[0]["p_fixation"], (fixed as f64 / 200.0).to_string());

    folder.ok(&format!("{sweep} --until extinction --summary sooner.csv"));
    assert_eq!(rows(&folder.text("sooner.csv"))[0]["p_fixation"], "");
    folder.fails(
        &format!("{sweep} --until extinction --plot p.svg --y p_fixation"),
        2,
        "do not tell p_fixation",
    );
}

#[test]
fn a_plot_shows_the_named_column_against_the_parameters_that_vary() {
    let folder = Folder::new();
    folder.ok(&format!("{SWEEP} --out runs.csv --plot maps.svg --y p_fixation"));
    assert!(folder.text("maps.svg").contains("Probability of fixation"));
    assert!(folder.text("maps.svg").contains("σ = 1"));
    folder.ok("sweep --model contact --size 9x9 --set lambda=1:3:1 --turns 9 --runs 9 --plot c.svg --y infected_mean");
    assert!(folder.text("c.svg").contains("in the state infected"));
    folder.fails("summarize runs.csv --plot x.svg --y nothing", 2, "p_extinct, p_low, p_high, empty_mean");
}

#[test]
fn names_that_differ_in_letter_case_alone_stay_apart() {
    let folder = Folder::new();
    folder.write("m.toml", "states = ['R', 'S', 's']\nbackground = ['S']\nreactions = ['R -> S @ r', 's -> S @ 9']\nparameters.r = 0.5");
    folder.ok("sweep --model m.toml --size 5x5 --turns 1 --runs 9 --out runs.csv --summary summary.csv");
    assert_eq!(folder.ok("summarize runs.csv"), folder.text("summary.csv"));
    assert_eq!(folder.pipe("summarize -", &folder.text("runs.csv")).out, folder.text("summary.csv"));
}

#[test]
fn the_five_arguments_take_a_starts_size_and_keep_every_whole_row() {
    let folder = Folder::new();
    folder.ok("4 4 0 0 0 --seed 1 --turns 0 --state start.csv");
    let sweep = "sweep --start start.csv --turns 3000 --runs 4 --seed 1";
    let runs_in = |text: &str| rows(&folder.pipe("summarize -", text).out)[0]["runs"].to_string();
    assert_eq!(runs_in(folder.ok(&format!("{sweep} --until fixation")).trim_end()), "4");
    let with_a_users_column = folder.ok(sweep).replace('\n', ",no\n").replacen(",no", ",stopped", 1);
    assert_eq!(runs_in(&with_a_users_column), "4");
}

#[test]
fn wrong_settings_are_refused_before_any_run() {
    let folder = Folder::new();
    let sweep = "sweep --model contact --size 9x9 --runs 1";
    folder.fails(sweep, 2, "needs --turns N");
    folder.fails(&format!("{sweep} --turns 2.5"), 2, "a whole number");
    folder.fails(&format!("{sweep} --turns 10.000"), 2, "a whole number");
    folder.fails(&format!("{sweep} --turns 1-N"), 2, "is -80.0 at 9 × 9");
    folder.fails(&format!("{sweep} --turns n"), 2, "'n'");
    folder.fails(&format!("{sweep} --turns 1 --set lambda=-1:1:1"), 2, "lambda = -1");
    folder.fails(&format!("{sweep} --turns 1 --swap 1"), 2, "cannot be used with");
    folder.fails(&format!("{sweep} --turns 1 --engine tiled"), 2, "auto, exact, events, batched or literal");
}

#[test]
fn the_five_arguments_stop_early_on_their_own_batched_kernel() {
    let folder = Folder::new();
    let sweep = "sweep --size 32x32 --swap 1 --turns 400 --runs 256 --seed 1";
    let full = folder.ok(sweep);
    let stopped = folder.ok(&format!("{sweep} --until extinction --out runs.csv --summary summary.csv"));
    assert_eq!(stopped, "");
    for (full, stopped) in rows(&full).iter().zip(rows(&folder.text("runs.csv"))) {
        assert_eq!(stopped["engine"], "batched");
        assert_eq!(stopped["first_extinction"], full["first_extinction"]);
        assert_eq!(
            stopped["stopped"],
            Some(full["first_extinction"]).filter(|turn| !turn.is_empty()).unwrap_or("400")
        );
    }
    assert_eq!(folder.ok("summarize runs.csv"), folder.text("summary.csv"));
}

/// A new fixture is needed only for a new version of the format.
#[test]
fn a_stored_sweep_of_a_model_keeps_its_rows_and_gains_the_missing_runs() {
    let folder = Folder::new();
    folder.take("tests/cli/fixtures/v2-runs.csv");
    folder.take("tests/cli/fixtures/v2-runs.csv.json");
    let whole = folder.text("v2-runs.csv");
    folder.write("v2-runs.csv", &whole[..whole.len() / 2]);
    folder.ok("sweep --out v2-runs.csv --resume");
    let resumed = folder.text("v2-runs.csv");
    assert!(resumed.starts_with(&whole[..whole[..whole.len() / 2].rfind('\n').unwrap()]));
    let runs = |csv: &str| {
        Vec::from_iter(rows(csv).iter().map(|row| [row["lambda"], row["engine"], row["run"]].join(",")))
    };
    assert_eq!(runs(&resumed), runs(&whole));
}
