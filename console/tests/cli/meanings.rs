//! What people type is taken as they mean it, or refused. What release 0.1 stored means what it did there.

use crate::folder::{Folder, numbers, rows};

const UNUSED: &str = "states = ['empty', 'a']\nreactions = ['a -> empty @ 1']\nparameters = { birth = 2 }";
const DUEL: &str =
    "states = ['empty', 'stag']\nreactions = ['stag + stag -> stag + empty @ 2']\nsize = '12x8'";

#[test]
fn a_parameter_that_would_change_nothing_cannot_be_set_or_swept() {
    let folder = Folder::new();
    folder.write("m.toml", UNUSED);
    folder.ok("lattice m.toml --size 8 --turns 1");
    folder.fails("lattice m.toml --set birth=2 --turns 1", 2, "no rate uses the parameter birth");
    folder.fails(
        "sweep --model m.toml --set birth=1:3:1 --turns 1 --runs 1",
        2,
        "no rate uses the parameter birth",
    );
    let by_turns = folder.ok("sweep --model m.toml --size 8 --set birth=1:2:1 --turns 5*birth --runs 1");
    assert_eq!(numbers(&by_turns, "turn").iter().sum::<f64>(), 15.0);
    let sir = "sweep --model sir --size 8 --set cases=1:3:1 --turns 1 --runs 1";
    folder.ok(sir);
    folder.fails(&format!("{sir} --start dot=infected"), 2, "every value of cases would give the same runs");
}

#[test]
fn a_sweep_refuses_what_could_be_a_list_or_another_languages_range() {
    let folder = Folder::new();
    for (option, advice) in [
        (
            "--model contact --set lambda=1,2",
            "write 'lambda=1.2' for one number, or 'lambda=1 lambda=2' for 2 values",
        ),
        ("--swap 0,1", "write '0.1' for one number, or '0 1' for 2 values"),
        ("--model contact --set lambda=0:0.1:2", "write 0:2:0.1"),
        ("--swap -1:0.5:1", "write -1:1:0.5"),
    ] {
        folder.fails(&format!("sweep --size 8 --turns 1 --runs 1 {option}"), 2, advice);
    }
    let run = |lambda| {
        folder.ok(&format!("lattice contact --size 8 --set lambda={lambda} --turns 5 --seed 1 --csv -"))
    };
    assert_eq!(run("1,2"), run("1.2"));
}

#[test]
fn every_whole_number_may_have_a_power_of_ten() {
    let folder = Folder::new();
    for line in [
        "1e1 2e1 0 0 0 --turns 1e2 --every 5e1 --seed 1e1 --csv -",
        "lattice contact --size 1e1x2e1 --turns 1e2 --seed 1e1 --csv -",
        "sweep --size 1e1 --turns 1e2 --runs 2e1 --seed 1e1 --threads 1e1",
        "sweep --model contact --size 1e1 --turns 1e2 --runs 2e1 --seed 1e1 --shard 1/1e1",
        "life -ws 2e1x1e1 -g 1e2 --seed 1e1 --no-log --csv -",
        "vehicles --vehicles 1e1 --turns 1e2 --seed 1e1 --csv -",
    ] {
        assert_eq!(folder.ok(line), folder.ok(&line.replace("e1", "0").replace("e2", "00")), "{line}");
    }
}

#[test]
fn a_sweep_until_an_event_needs_turns_only_for_a_series() {
    let folder = Folder::new();
    let sweep = "sweep --size 6 --runs 40 --seed 1 --engine exact --until extinction";
    let [open, limited] = ["", "--turns 100000"].map(|turns| folder.ok(&format!("{sweep} {turns}")));
    assert_eq!(numbers(&open, "stopped"), numbers(&limited, "first_extinction"));
    assert_eq!(rows(&folder.ok(&format!("{sweep} --mobility 1e-2")))[0]["turn"], "36");
    folder.fails(&format!("{sweep} --series s.csv"), 2, "a series needs --turns");
}

#[test]
fn a_world_in_which_no_neighbours_can_react_ends() {
    let folder = Folder::new();
    folder.write("duel.toml", DUEL);
    folder.fails("lattice duel.toml --until extinction --save w", 1, "no cell can change any more");
    folder.ok("resume w --turns 1");
    for engine in ["exact", "batched"] {
        let line =
            format!("sweep --model duel.toml --until extinction --runs 600 --engine {engine} --out {engine}");
        assert_eq!(numbers(&folder.ok(&format!("{line} --summary -")), "p_extinct"), [0.0]);
    }
}

#[test]
fn rows_whose_values_were_saved_with_fewer_digits_are_of_the_same_points() {
    let folder = Folder::new();
    let sweep = "sweep --model contact --size 8 --set lambda=1.3333333333333333 lambda=1.6666666666666665 --turns 3 \
                 --runs 9 --seed 1 --engine exact";
    let whole = folder.ok(&format!("{sweep} --out whole.csv --summary -"));
    for shard in [1, 2] {
        folder.ok(&format!("{sweep} --shard {shard}/2 --out {shard}.csv"));
    }
    let exact = folder.text("2.csv");
    for [third, two_thirds] in [["1.333333333", "1.666666667"], ["1.33333333333333", "1.66666666666667"]] {
        folder.write(
            "2.csv",
            exact.replace("1.3333333333333333", third).replace("1.6666666666666665", two_thirds),
        );
        assert_eq!(folder.ok("summarize 2.csv 1.csv"), whole);
    }
    for settings in ["1.csv.json", "2.csv.json"] {
        std::fs::remove_file(folder.path(settings)).unwrap();
    }
    assert_eq!(folder.ok("summarize 1.csv 2.csv"), whole);
    folder.write("whole.csv", folder.text("whole.csv").replace("1.3333333333333333", "1.3333"));
    folder.fails("summarize whole.csv", 1, "lambda 1.3333 is not a point of this sweep");
}

#[test]
fn a_caption_names_the_model_the_start_the_edge_the_turns_and_the_parameters_that_count() {
    let folder = Folder::new();
    let common = "--size 8 --start dot=infected:susceptible --edge wall --turns 7";
    folder.ok(&format!("sweep --model sir {common} --set beta=0:1:1 --runs 2 --out r.csv --plot sweep.svg"));
    folder.ok("summarize r.csv --plot again.svg");
    folder.ok(&format!("lattice sir {common} --plot run.svg"));
    for name in ["sweep.svg", "again.svg", "run.svg"] {
        let figure = folder.text(name);
        assert!(figure.contains("sir; from a dot of infected among susceptible; walls"), "{figure}");
        assert!(figure.contains("γ = 0.1") && !figure.contains("cases"), "{figure}");
    }
    assert!(folder.text("sweep.svg").contains("within 7 turns"));
    folder.write("duel.toml", DUEL);
    folder.ok("sweep --model duel.toml --until extinction --runs 2 --plot duel.svg");
    assert!(folder.text("duel.svg").contains("duel; random start; torus"));
    assert!(folder.text("duel.svg").contains("12 × 8; until extinction; 2 runs"));
}

#[test]
fn a_name_that_the_font_lacks_is_told_and_an_svg_links_its_picture_for_older_editors() {
    let folder = Folder::new();
    folder.write("m.toml", "states = ['λ', '草']\nreactions = ['λ -> 草 @ 1']\nsize = 8");
    for line in ["lattice m.toml --turns 2 --kind space-time", "sweep --model m.toml --turns 2 --runs 2"] {
        let folder_says = |file: &str| folder.run(&format!("{line} --plot {}{file}", &line[..1])).err;
        assert!(folder_says(".png").contains("lacks letters of '草'"));
        assert!(!folder_says(".svg").contains("lacks letters"));
    }
    assert!(
        folder
            .text("l.svg")
            .contains(r#"xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="data:image/png"#)
    );
}

#[test]
fn a_pattern_that_was_clipped_does_not_replace_its_file() {
    let folder = Folder::new();
    folder.write("line.rle", "x = 20, y = 1\n20o!");
    folder.fails("life -f line.rle -ws 10x10 --export line.rle", 2, "its clipped cells would be lost");
    assert_eq!(folder.text("line.rle"), "x = 20, y = 1\n20o!");
    folder.ok("life -f line.rle -ws 30x10 --export line.rle");
}

#[test]
fn cells_that_outgrow_their_format_are_kept_as_macrocell_and_replace_nothing() {
    let folder = Folder::new();
    folder.write("gliders.rle", "x = 13, y = 13\n3o$o$bo8$11bo$12bo$10b3o!");
    folder.write("far.mc", "mine");
    let run = "life -f gliders.rle --turns 1e6";
    folder.fails(&format!("{run} --export far.cells"), 1, "The cells are in far-2.mc");
    folder.ok(&format!("{run} --export asked.mc"));
    assert_eq!(folder.text("far-2.mc"), folder.text("asked.mc"));
    assert_eq!(folder.text("far.mc"), "mine");
}

fn folder_of_0_1() -> Folder {
    let folder = Folder::new();
    for name in [
        "model.toml",
        "v1.biotope",
        "v2.csv",
        "v2.csv.json",
        "v2.csv.sums",
        "v2-series.csv",
        "v2-stripes.csv",
        "v2-stripes.csv.json",
    ] {
        folder.take(&format!("tests/cli/fixtures/meanings/{name}"));
    }
    folder
}

#[test]
fn a_checkpoint_of_0_1_keeps_its_species_through_another_save() {
    let folder = folder_of_0_1();
    folder.fails("lattice model.toml --turns 1", 1, "changes no cell");
    assert_eq!(
        folder.ok("resume v1.biotope --turns 0 --csv - --save new"),
        "turn,Empty,grass,clover\n0,1,33,30\n"
    );
    assert!(folder.run("resume new --turns 100").err.contains("Empty died out"));
}

#[test]
fn a_sweep_of_0_1_keeps_its_sums_and_is_extended_from_the_start_that_it_had() {
    let folder = folder_of_0_1();
    let means = |series: &str| numbers(series, "grass_mean");
    assert_eq!(means(&folder.ok("summarize v2.csv --series -")), means(&folder.text("v2-series.csv")));
    let before = folder.text("v2.csv");
    folder.ok("sweep --out v2.csv --resume --runs 40");
    assert!(folder.text("v2.csv").starts_with(&before));
    let series = folder.ok("summarize v2.csv --series -");
    assert_eq!((rows(&series)[0]["runs"], rows(&series)[0]["Empty_mean"]), ("40", "0.015625"));

    folder.ok(
        "sweep --model contact --size 8 --start stripes --turns 0 --runs 3 --out v2-stripes.csv --resume",
    );
    assert_eq!(numbers(&folder.text("v2-stripes.csv"), "infected"), [64.0; 3]);
}
