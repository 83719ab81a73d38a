//! Sweeps with settings of each version keep their rows and sums, and can be summarized, finished and extended.
//!
//! The releases that wrote them also wrote the summaries beside them, and each `NAME-finished.csv`.

use std::path::Path;

use crate::folder::{Folder, assert_has_columns, number, numbers, rows};

/// A copy of all the stored sweeps.
fn stored() -> Folder {
    fn copy(from: &Path, to: &Path) {
        std::fs::create_dir_all(to).unwrap();
        for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
            let target = to.join(entry.file_name());
            if entry.path().is_dir() {
                copy(&entry.path(), &target);
            } else {
                std::fs::copy(entry.path(), target).unwrap();
            }
        }
    }
    let folder = Folder::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/fixtures/sweeps"), &folder.path(""));
    folder
}

fn is_an_error(column: &str) -> bool {
    ["_se", "_low", "_high", "effective_runs", "error_method"].iter().any(|ending| column.ends_with(ending))
}

/// Every value of `then` is in `now`. Its errors are too, unless it is of fewer than eight batches.
#[track_caller]
fn assert_same_table(now: &str, then: &str) {
    assert_eq!(now.lines().count(), then.lines().count());
    for (now, then) in rows(now).iter().zip(rows(then)) {
        let runs = number(now, "runs");
        let is_dealt = then.get("error_method") == Some(&"batches");
        let lacks_errors = now["engine"] == "batched" && 1.0 < runs && runs < 2048.0 && !is_dealt;
        for (column, value) in then {
            let expected = if lacks_errors && is_an_error(column) { "" } else { value };
            // The intervals that were stored have a Student's t that is good to 1%.
            let allowed = if column.ends_with("_low") || column.ends_with("_high") { 1e-3 } else { 1e-12 };
            let is_close = now[column]
                .parse::<f64>()
                .is_ok_and(|found| (found - number_or_nan(expected)).abs() < allowed);
            assert!(now[column] == expected || is_close, "{column} is {}, not {expected}", now[column]);
        }
    }
}

fn number_or_nan(text: &str) -> f64 {
    text.parse().unwrap_or(f64::NAN)
}

#[test]
fn a_stored_sweep_has_its_own_summary_but_no_error_that_was_not_measured() {
    let folder = stored();
    for name in
        ["v1-exact", "v1-rules", "v1-auto", "v1-batched", "v1-finished", "v1-eight-batches", "v2-finished"]
    {
        assert_same_table(
            &folder.ok(&format!("summarize {name}.csv")),
            &folder.text(&format!("{name}-summary.csv")),
        );
    }
    for table in ["series", "correlation"] {
        let now = folder.ok(&format!("summarize v2-finished.csv --{table} -"));
        assert_same_table(&now, &folder.text(&format!("v2-finished-{table}.csv")));
    }
}

#[test]
fn blank_errors_come_with_the_way_to_get_them_and_that_way_works() {
    let folder = stored();
    let before = folder.text("v2-finished.csv");
    let ran = folder.run("summarize v2-finished.csv --plot curve.svg");
    assert!(ran.code == Some(0) && ran.err.contains("--resume --runs 2048"), "{}", ran.err);

    let ran = folder.run("sweep --out v2-finished.csv --resume --runs 2048 --summary - --series series.csv");
    assert!(!ran.err.contains("blank"), "{}", ran.err);
    assert_eq!(rows(&ran.out)[0]["error_method"], "batches");
    assert!(folder.text("v2-finished.csv").starts_with(&before));
    assert_eq!(numbers(&folder.text("series.csv"), "runs"), [2048.0; 3]);
    assert!(numbers(&folder.text("series.csv"), "infected_se")[2] > 0.0);
    assert_eq!(folder.ok("summarize v2-finished.csv"), ran.out);
}

#[test]
fn without_their_settings_stored_batched_rows_get_no_guessed_errors() {
    let folder = stored();
    std::fs::remove_file(folder.path("v1-eight-batches.csv.json")).unwrap();
    let ran = folder.run("summarize v1-eight-batches.csv");
    assert_eq!([rows(&ran.out)[0]["empty_se"], rows(&ran.out)[0]["p_low"]], ["", ""]);
    assert!(ran.err.contains("each with its FILE.json beside it"), "{}", ran.err);
}

#[test]
fn stored_shards_keep_their_batches_and_a_new_point_is_dealt_to_eight() {
    let folder = stored();
    assert_eq!(numbers(&folder.ok("summarize v2-shard-1.csv v2-shard-2.csv"), "runs"), [12.0; 4]);
    let before = folder.text("v1-shard.csv");
    folder.ok("sweep --out v1-shard.csv --resume");
    assert_eq!(folder.text("v1-shard.csv"), before);

    for shard in [1, 2] {
        folder.ok(&format!(
            "sweep --model may-leonard --size 32x32 6x6 40x40 --set M=1e-4 M=1e-2 --turns 50 --runs 300 --seed 4 \
             --shard {shard}/2 --out v2-shard-{shard}.csv --resume"
        ));
    }
    let summary = folder.ok("summarize v2-shard-1.csv v2-shard-2.csv");
    let how =
        Vec::from_iter(rows(&summary).iter().map(|row| [row["xdim"], row["engine"], row["error_method"]]));
    let expected = [["6", "exact", "independent"], ["32", "batched", ""], ["40", "batched", "batches"]];
    assert_eq!(how, expected.map(|point| [point; 2]).concat());
    assert_eq!(numbers(&summary, "runs"), [300.0; 6]);
}

#[test]
fn a_stored_sweep_that_was_cut_short_keeps_its_rows() {
    let folder = stored();
    let before = folder.text("v1-cut.csv");
    folder.ok("sweep --out v1-cut.csv --resume");
    let after = folder.text("v1-cut.csv");
    assert!(after.starts_with(&before[..before.rfind('\n').unwrap()]) && after.len() > before.len());
    folder.ok("summarize v1-cut.csv");
}

/// The rows that a stored sweep ends with, with its saved batches and without them.
fn endings(name: &str) -> [String; 2] {
    [true, false].map(|keeps_batches| {
        let folder = stored();
        if !keeps_batches {
            std::fs::remove_dir_all(folder.path(&format!("{name}.csv.batches"))).unwrap();
        }
        folder.ok(&format!("sweep --out {name}.csv --resume"));
        folder.ok(&format!("summarize {name}.csv"));
        folder.text(&format!("{name}.csv"))
    })
}

#[test]
fn a_batch_that_was_saved_between_two_turns_goes_on_from_its_cells() {
    for name in ["v1-stopped-exact", "v2-stopped", "v2-stopped-shared"] {
        let [gone_on, run_again] = endings(name);
        assert_ne!(gone_on, run_again, "{name}");
    }
    // What had happened by the time of the save stays.
    let finished = stored().text("v1-stopped-batched-finished.csv");
    let kept = |rows_now: &str| {
        let pairs =
            numbers(rows_now, "first_extinction").into_iter().zip(numbers(&finished, "first_extinction"));
        pairs.filter(|(now, then)| now == then).count()
    };
    let [gone_on, run_again] = endings("v1-stopped-batched");
    assert!(kept(&gone_on) > 0 && kept(&run_again) == 0);
}

#[test]
fn a_batch_that_was_saved_within_a_turn_is_run_again_and_a_finished_one_is_kept() {
    let [with_batch, without] = endings("v2-stopped-mid-turn");
    assert_eq!(with_batch, without);
    let finished = stored().text("v2-stopped-waiting-finished.csv");
    let [with_batch, without] = endings("v2-stopped-waiting");
    assert_eq!(with_batch.lines().last(), finished.lines().last());
    assert_ne!(without.lines().last(), finished.lines().last());
}

#[test]
fn a_sweep_of_version_3_or_later_has_its_own_tables_and_ends_as_it_would_have() {
    let folder = stored();
    for version in ["v3", "v4", "v5"] {
        let finished = |ending: &str| folder.text(&format!("{version}-finished{ending}"));
        assert_same_table(
            &folder.ok(&format!("summarize {version}-finished.csv")),
            &finished("-summary.csv"),
        );
        let series = folder.ok(&format!("summarize {version}-finished.csv --series -"));
        assert_has_columns(&series, &finished("-series.csv"));

        let series = folder.ok(&format!("sweep --out {version}-stopped.csv --resume --series -"));
        assert_eq!(folder.text(&format!("{version}-stopped.csv")), finished(".csv"));
        assert_has_columns(&series, &finished("-series.csv"));
    }
    let patches = folder.ok("summarize v5-finished.csv --patches -");
    assert_has_columns(&patches, &folder.text("v5-finished-patches.csv"));
}
