//! Time averages, survivors, crossings, slopes and patches, through files. The package's tests hold their values to NumPy's.

use crate::folder::{Folder, numbers, rows};

const SWEEP: &str = "sweep --model contact --set lambda=1.6 lambda=2.4 --turns 40 --burn-in 10 --every 5 --seed 1 \
                     --measure interface --survivors";
const TABLES: [&str; 5] = ["summary", "series", "patches", "crossings", "slopes"];

/// Runs `line`, and gives all the tables that it makes.
#[track_caller]
fn tables(folder: &Folder, line: &str) -> [String; 5] {
    let options: String = TABLES.iter().map(|table| format!(" --{table} {table}.csv")).collect();
    folder.ok(&format!("{line}{options} --y infected --slope 5:40"));
    TABLES.map(|table| {
        let text = folder.text(&format!("{table}.csv"));
        std::fs::remove_file(folder.path(&format!("{table}.csv"))).unwrap();
        assert!(text.lines().count() > 1, "{table}");
        text
    })
}

#[test]
fn shards_and_extensions_give_the_tables_of_one_sweep() {
    for engine in ["exact", "batched"] {
        let folder = Folder::new();
        let sweep = format!("{SWEEP} --engine {engine}");
        let whole = tables(&folder, &format!("{sweep} --size 6 10 --runs 300 --out whole.csv"));
        assert_eq!(tables(&folder, "summarize whole.csv"), whole);
        for shard in 1..=3 {
            folder.ok(&format!("{sweep} --size 6 10 --runs 300 --shard {shard}/3 --out {shard}.csv --patches {shard}-patches.csv"));
        }
        assert_eq!(tables(&folder, "summarize 3.csv 1.csv 2.csv"), whole);
        folder.ok(&format!("{sweep} --size 6 --runs 37 --out grown.csv --patches grown-patches.csv"));
        assert_eq!(
            tables(&folder, &format!("{sweep} --size 6 10 --runs 300 --out grown.csv --resume")),
            whole
        );
    }
}

#[cfg(unix)]
#[test]
fn a_batch_that_is_stopped_goes_on_with_its_averages_and_its_patches() {
    use crate::folder::{signal, wait_until};

    for (engine, size, runs) in [("exact", 32, 1), ("batched", 12, 16)] {
        let folder = Folder::new();
        let sweep = format!(
            "sweep --size {size} --turns 30000 --burn-in 0 --until extinction --runs {runs} --seed 3 --engine {engine} \
             --model contact --set lambda=1.85 --threads 1"
        );
        folder.ok(&format!("{sweep} --out whole.csv --patches whole-patches.csv"));
        let line = format!("{sweep} --out runs.csv --patches patches.csv --resume --save-every 1ms");
        let child = folder.command(&line).spawn().unwrap();
        wait_until(|| folder.path("runs.csv.batches").exists());
        signal(child.id(), "INT");
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
        folder.ok(&line);
        assert_eq!(folder.text("runs.csv"), folder.text("whole.csv"));
        assert_eq!(folder.text("patches.csv"), folder.text("whole-patches.csv"));
    }
}

#[test]
fn the_rows_alone_give_the_summary_and_a_cut_row_is_noticed() {
    let folder = Folder::new();
    for model in ["--swap 0", "--model ising --measure m"] {
        let sweep = format!("sweep {model} --size 6 --turns 30 --burn-in 9 --runs 16 --seed 1");
        let csv = folder.ok(&sweep);
        for survivors in ["", "--survivors"] {
            let summary = folder.ok(&format!("{sweep} {survivors} --out runs.csv --summary -"));
            assert_eq!(folder.text("runs.csv"), csv);
            assert_eq!(folder.pipe(&format!("summarize - {survivors}"), &csv).out, summary);
            let saved = csv.replace(',', ";").replace('.', ",").replace('\n', "\r\n");
            assert_eq!(folder.pipe(&format!("summarize - {survivors}"), saved.trim_end()).out, summary);
            std::fs::remove_file(folder.path("runs.csv")).unwrap();
        }
        for lost in [2, 15, 40] {
            let ran = folder.pipe("summarize -", &csv[..csv.len() - lost]);
            assert!(ran.err.contains("ends in the middle of line 17"), "{}", ran.err);
        }
    }
}

#[test]
fn a_frozen_world_is_averaged_over_any_number_of_turns_at_once() {
    for engine in ["exact", "events", "batched", "literal"] {
        let line = format!(
            "sweep --model sir --size 6 --turns 1e14 --burn-in 3 --every 7 --runs 8 --seed 1 --engine {engine}"
        );
        let csv = Folder::new().ok(&line);
        for (average, count) in numbers(&csv, "recovered_avg").into_iter().zip(numbers(&csv, "recovered")) {
            assert!((average - count / 36.0).abs() < 1e-9, "{engine}");
        }
    }
}

#[test]
fn many_picked_turns_make_a_series_only_if_that_is_asked_for() {
    let folder = Folder::new();
    let sweep = "sweep --model voter --size 4 --turns 4000 --burn-in 9 --every 2 --runs 2 --seed 1";
    folder.ok(&format!("{sweep} --out plain.csv"));
    folder.fails(
        "summarize plain.csv --series -",
        2,
        "more than 1000 picked turns and it was run without --series",
    );
    assert_eq!(rows(&folder.ok(&format!("{sweep} --out asked.csv --series -"))).len(), 2001);
    assert_eq!(folder.text("plain.csv"), folder.text("asked.csv"));
    assert!(!folder.path("plain.csv.sums").exists());
}

#[test]
fn our_columns_give_way_to_a_models_own() {
    let folder = Folder::new();
    folder.write(
        "model.toml",
        "states = ['a', 'a_avg', 'burn_in']\n\
         reactions = ['a -> a_avg @ patches + settled', 'a_avg -> a @ slope + surviving + crossing']\n\
         parameters = { patches = 1, settled = 1, slope = 1, surviving = 1, crossing = 1 }",
    );
    let line = "sweep --model model.toml --size 4 6 --set patches=1:2:0.5 --turns 9 --burn-in 1 --runs 4 --seed 1 --out runs.csv";
    let options: String = TABLES.iter().map(|table| format!(" --{table} {table}.csv")).collect();
    folder.ok(&format!("{line}{options} --y a --slope 1:9"));
    for (table, ours) in [
        ("runs", ",burn_in_,a_avg_,"),
        ("summary", ",a_avg_mean_,a_avg_se_,"),
        ("summary", ",settled_\n"),
        ("series", ",surviving_,surviving_low,"),
        ("patches", ",state,size,patches_\n"),
        ("crossings", ",crossing_,crossing_low,"),
        ("slopes", ",slope_,slope_se\n"),
    ] {
        assert!(folder.text(&format!("{table}.csv")).contains(ours), "{table}");
    }
    assert_eq!(folder.pipe("summarize -", &folder.text("runs.csv")).out, folder.text("summary.csv"));
}

#[test]
fn what_could_not_be_made_is_refused_before_the_sweep() {
    let folder = Folder::new();
    for (options, message) in [
        ("--burn-in 50", "the burn-in must be below the last picked turn, which is 50 at 4 × 4"),
        ("--burn-in 2.5", "the burn-in must be a whole number"),
        ("--burn-in 2*M", "in the burn-in"),
        ("--burn-in 30 --every at:10,20", "which is 20"),
        ("--every at:10,60", "from 0 to 50, not '60'"),
        (
            "--y infected_binder --plot a.svg",
            "infected_binder is made of time averages, so the sweep needs --burn-in",
        ),
        ("--crossings a.csv", "--crossings needs curves: two sizes or more"),
        ("--size 5 --set lambda=1:2:1 --y infected_se --crossings a.csv", "infected_se is none"),
        ("--slopes a.csv", "--slopes needs --slope FROM:TO"),
        ("--slope 1:9", "--slope needs --slopes FILE"),
        ("--slope 0:9 --slopes a.csv", "two whole numbers from 1 up"),
        ("--slope 11:19 --every 10 --slopes a.csv", "needs two picked turns from turn 11 to 19"),
        ("--plot a.svg --figure-size 6x4", "the figure's width in pixels must be a whole number from 300"),
        ("--plot a.svg --y correlation infected", "takes one name in --y"),
    ] {
        folder.fails(
            &format!("sweep --model contact --size 4 --turns 50 --runs 2 --out runs.csv {options}"),
            2,
            message,
        );
    }
    assert!(folder.names().is_empty());
}

#[test]
fn a_figure_has_the_users_words_and_size_and_what_was_fitted() {
    let folder = Folder::new();
    folder.ok(
        "sweep --model ising --size 4 8 --set T=1.8:2.8:0.25 --start dot=up:up --turns 400 --burn-in 50 --every 1 --runs 64 \
         --seed 1 --out runs.csv --y m_binder m_susceptibility --plot both.svg",
    );
    let both = folder.text("both.svg");
    for words in
        ["Binder cumulant U", "susceptibility χ", "4 × 4 and 8 × 8 cross at 2.", "burn-in 50 of 400 turns"]
    {
        assert!(both.contains(words), "{words}");
    }
    // The rows may stand after the names of what is plotted.
    let line = "summarize --slope 1:20 --title <b>&é --x-label t --y-label m --figure-size 640x480 --y m runs.csv --plot";
    folder.ok(&format!("{line} own.svg"));
    let own = folder.text("own.svg");
    assert!(own.starts_with("<svg width=\"640\" height=\"480\""), "{}", &own[..80]);
    assert!(
        own.contains("&lt;b&gt;&amp;é") && own.contains("T = 1.8, slope -0.0") && !own.contains("\nturn\n")
    );
    folder.ok(&format!("{line} own.png"));
    let picture = png::Decoder::new(std::io::Cursor::new(folder.bytes("own.png"))).read_info().unwrap();
    assert_eq!(picture.info().size(), (640, 480));
}

#[test]
fn every_kind_of_figure_fits_the_smallest_and_the_oddest_sizes() {
    let folder = Folder::new();
    folder.ok(
        "sweep --size 6 8 --swap 0 1 --repr 0 1 --turns 20 --burn-in 5 --every 5 --runs 2 --seed 1 --out runs.csv --patches p.csv",
    );
    let title = "long_".repeat(40);
    for size in ["300x200", "6000x200", "300x6000"] {
        let sweep = [
            "--y rock_avg p_extinct",
            "--x swap --y rock_avg p_extinct runs",
            "--kind ternary",
            "--kind patches --y rock",
        ];
        let run = ["--kind space-time", "--y rock interface clusters", "--kind ternary", "--y patches"];
        let lines = sweep.map(|it| format!("summarize runs.csv {it}")).into_iter();
        for line in lines.chain(run.map(|it| format!("8 8 0 0 0 --turns 9 --headless {it}"))) {
            folder.ok(&format!("{line} --plot a.svg --figure-size {size} --title {title}"));
        }
    }
}
