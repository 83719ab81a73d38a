//! Each kind of figure, of a sweep and of a single run.

use crate::folder::Folder;

/// Draws a figure in both formats, and checks the words of the SVG.
#[track_caller]
fn check(folder: &Folder, command: &str, words: &[&str]) {
    folder.ok(&format!("{command} --plot figure.png"));
    assert!(folder.bytes("figure.png").starts_with(b"\x89PNG"));
    folder.ok(&format!("{command} --plot figure.svg"));
    let svg = folder.text("figure.svg");
    assert!(!svg.contains("NaN"), "{command}");
    for word in words {
        assert!(svg.lines().any(|line| line == *word), "{command} lacks {word}");
    }
}

#[test]
fn a_sweep_gives_each_kind_from_its_files() {
    let folder = Folder::new();
    folder.ok(
        "sweep --model may-leonard --size 8x8 12x12 --set M=1e-3 M=1e-2 M=0.1 --turns 5000 --runs 20 --seed 1 \
         --until fixation --measure clusters --every log:9 --correlation c.csv --spectrum s.csv --out runs.csv",
    );
    for (options, words) in [
        ("--y fixation_median", &["Median time to fixation", "M", "8 × 8"][..]),
        ("--y rock_alone --x size", &["Probability that rock alone is left", "M = 0.01"]),
        ("--y first_extinction_mean --x cells --log-axes xy", &["cells", "turns"]),
        ("--kind series --y clusters", &["turn", "1000", "12 × 12, M = 0.1"]),
        ("--kind ternary", &["rock", "paper", "scissors"]),
        ("--kind times --y fixation", &["Time to fixation"]),
        ("--y spectrum", &["S(k)"]),
    ] {
        check(&folder, &format!("summarize runs.csv {options}"), words);
    }
    folder.fails("summarize runs.csv --plot x.svg --kind space-time", 2, "single run");
    folder.fails("summarize runs.csv --plot x.svg --x tau", 2, "'tau'");
}

#[test]
fn a_single_run_takes_the_options_of_a_figure() {
    let folder = Folder::new();
    for (options, words) in [
        ("", &["rock", "turn"][..]),
        ("--measure interface --every log:9", &["interface density"]),
        ("--kind ternary", &["rock", "paper", "scissors"]),
        ("--kind space-time", &["Space against time", "cell", "turn"]),
        ("--y correlation", &["C(r)"]),
    ] {
        check(&folder, &format!("lattice cyclic --size 200x1 --turns 30 --seed 1 {options}"), words);
    }
    folder.fails("lattice voter --turns 3 --plot x.svg --kind ternary", 2, "three");
    folder.fails("lattice voter --turns 3 --plot x.svg --kind times", 2, "sweep");
}

#[test]
fn a_figure_says_what_it_leaves_out() {
    let folder = Folder::new();
    folder.ok("sweep --model cyclic --size 4x4 16x16 --set zeta=0 zeta=1 --turns 200 --runs 16 --seed 1 --out runs.csv");
    check(&folder, "summarize runs.csv --y first_extinction_mean", &["no value at 3 points"]);
    check(
        &folder,
        "summarize runs.csv --y rock --log-axes x",
        &["a logarithmic axis leaves out 2 points at 0 or below"],
    );
}
