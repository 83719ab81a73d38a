//! Models whose rates see their surroundings, their own measures, and the true times of extinctions.

use crate::folder::{Folder, number, numbers, rows};

const DECAY: &str = "sweep --model contact --size 64x1 --set lambda=0 --start dot=infected:empty \
                     --until extinction --runs 4000 --seed 1";
/// A lone cell's rate is negative, and the line of cells decays until one is alone.
const WRONG_WHEN_ALONE: &str = "states = ['empty', 'a']\nsize = '12x1'\nstart = { a = 1 }\nreactions = [\n\
                                'a -> empty @ (n(a) - 0.5) / 20',\n]";

#[test]
fn one_cell_that_dies_at_rate_1_lasts_a_time_of_1_on_every_engine_and_its_whole_turns_do_not() {
    for engine in ["auto", "literal", "exact", "events", "batched"] {
        let folder = Folder::new();
        let summary = folder.ok(&format!("{DECAY} --engine {engine} --out runs.csv --summary -"));
        let [mean, error] =
            ["mean", "se"].map(|it| number(&rows(&summary)[0], &format!("first_extinction_{it}")));
        assert!((mean - 1.0).abs() < 4.0 * error && error < 0.05, "{mean} ± {error} on {engine}");

        let runs = folder.text("runs.csv");
        let turns = numbers(&runs, "first_extinction");
        assert_eq!(Vec::from_iter(numbers(&runs, "fixation_time").into_iter().map(f64::ceil)), turns);
        assert!(turns.iter().sum::<f64>() / 4000.0 > 1.0 + 4.0 * error);
        std::fs::remove_file(folder.path("runs.csv.json")).unwrap();
        assert_eq!(folder.ok("summarize runs.csv"), summary);
    }
}

#[test]
fn a_species_of_several_states_and_a_models_own_measure_have_their_columns() {
    let folder = Folder::new();
    let summary = folder.ok(
        "sweep --model disease --size 12 --turns 6 --runs 9 --seed 1 --measure sick --every 3 --out runs.csv \
         --summary - --series series.csv",
    );
    let single = folder.ok("lattice disease --size 12 --turns 6 --seed 1 --measure sick --csv -");
    let runs = folder.text("runs.csv");
    for row in rows(&runs).iter().chain(&rows(&single)) {
        assert_eq!(number(row, "rock"), number(row, "healthy_rock") + number(row, "sick_rock"));
        let sick: f64 = ["sick_rock", "sick_paper", "sick_scissors"].map(|it| number(row, it)).iter().sum();
        assert!((number(row, "sick") - sick / 144.0).abs() < 1e-9);
    }
    let mean = numbers(&runs, "rock").iter().sum::<f64>() / 9.0 / 144.0;
    assert!((number(&rows(&summary)[0], "rock_mean") - mean).abs() < 1e-9);
    assert_eq!(numbers(&folder.text("series.csv"), "sick_mean")[2], numbers(&summary, "sick_mean")[0]);
    std::fs::remove_file(folder.path("runs.csv.json")).unwrap();
    assert_eq!(folder.ok("summarize runs.csv"), summary);
}

#[test]
fn a_named_reaction_gives_its_events_a_turn_since_the_last_picked_turn() {
    let folder = Folder::new();
    folder.write("decay.toml", "states = ['empty', 'a']\nreactions = ['dies: a -> empty @ 0.1']\nsize = 20");
    let table = folder.ok("lattice decay.toml --turns 8 --every 4 --seed 1 --measure dies --csv -");
    let alive = numbers(&table, "a");
    let dies = Vec::from_iter(rows(&table).iter().map(|row| row["dies"].parse::<f64>().ok()));
    assert_eq!(dies, [None, Some((alive[0] - alive[1]) / 4.0), Some((alive[1] - alive[2]) / 4.0)]);
}

#[test]
fn shards_and_an_extension_of_such_models_give_the_rows_of_one_sweep() {
    for model in ["tasep --size 20x1 --measure leaves", "forest-fire --size 9", "zgb --size 9"] {
        let folder = Folder::new();
        let sweep = format!("sweep --model {model} --turns 9 --seed 3");
        let whole = folder.ok(&format!("{sweep} --runs 12 --out whole.csv --summary -"));
        for shard in [1, 2] {
            folder.ok(&format!("{sweep} --runs 5 --shard {shard}/2 --out {shard}.csv"));
            folder.ok(&format!("sweep --out {shard}.csv --resume --runs 12"));
        }
        assert_eq!(folder.ok("summarize 1.csv 2.csv"), whole, "{model}");
    }
}

#[test]
fn a_run_that_meets_a_negative_rate_ends_with_its_files_and_a_sweep_stops() {
    let folder = Folder::new();
    folder.write("wrong.toml", WRONG_WHEN_ALONE);
    for engine in ["auto", "literal", "exact", "events"] {
        let line = format!("lattice wrong.toml --turns 999 --seed 2 --engine {engine} --csv {engine}.csv");
        folder.fails(&line, 1, "line 5");
        assert!(numbers(&folder.text(&format!("{engine}.csv")), "a").last().is_some_and(|&left| left < 12.0));
    }
    folder.fails("sweep --model wrong.toml --turns 999 --runs 50 --seed 1 --out runs.csv", 1, "line 5");
}
