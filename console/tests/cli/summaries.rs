//! The table and the figure of a sweep.

use crate::folder::{Folder, rows};

const FOUR_RUNS: &str = "\
xdim,ydim,swap,repr,selc,engine,seed,run,turn,empty,rock,paper,scissors,first_extinction,mobility
5,2,0.5,0,0,exact,1,1,9,0,10,0,0,4,
5,2,0.5,0,0,exact,1,2,9,1,2,3,4,,
5,2,0.5,0,0,exact,1,3,9,2,4,4,0,7,
5,2,0.5,0,0,exact,1,4,9,1,4,1,4,,
";

#[test]
fn a_summary_has_the_figures_worked_out_by_hand() {
    let folder = Folder::new();
    folder.write("runs.csv", FOUR_RUNS);
    let summary = folder.ok("summarize runs.csv");
    let expected = [
        ("runs", 4.0),
        ("extinct", 2.0),
        ("p_extinct", 0.5),
        ("p_low", 0.150_039),
        ("p_high", 0.849_961),
        ("rock_mean", 0.5),
        ("rock_se", 0.173_205),
        ("empty_mean", 0.1),
        ("rock_survives", 1.0),
        ("rock_alone", 0.25),
        ("paper_survives", 0.75),
        ("paper_alone", 0.0),
        ("scissors_survives", 0.5),
    ];
    for (column, value) in expected {
        assert!(
            (rows(&summary)[0][column].parse::<f64>().unwrap() - value).abs() < 1e-6,
            "{column} in {summary}"
        );
    }
}

#[test]
fn rows_saved_from_a_spreadsheet_give_the_same_summary() {
    let folder = Folder::new();
    folder.write("plain.csv", FOUR_RUNS);
    let saved = FOUR_RUNS.replace(',', ";").replace('.', ",").replace('\n', "\r\n;;\r\n").to_uppercase();
    folder.write("saved.csv", format!("\u{feff}My sweep, 2026\r\n\r\n{saved}"));
    assert_eq!(folder.ok("summarize saved.csv"), folder.ok("summarize plain.csv"));
}

#[test]
fn columns_are_found_by_name() {
    let folder = Folder::new();
    folder.write("plain.csv", FOUR_RUNS);
    let rearranged = |order: &[usize]| {
        let pick = |(line, remark): (&str, &str)| {
            let fields: Vec<&str> = line.split(',').chain([remark]).collect();
            order.iter().map(|&column| fields[column]).collect::<Vec<_>>().join(",") + "\n"
        };
        FOUR_RUNS.lines().zip(["remarks", "checked", "", "2", ""]).map(pick).collect::<String>()
    };
    let reversed = Vec::from_iter((0..16).rev());
    for order in [&reversed[..], &[9, 5, 13, 14, 11, 15, 3, 10, 7, 12, 6, 4, 2, 8, 0, 1]] {
        folder.write("moved.csv", rearranged(order).replace("first_extinction", "First Extinction"));
        assert_eq!(folder.ok("summarize moved.csv"), folder.ok("summarize plain.csv"));
    }
    for (text, message) in [
        (FOUR_RUNS.replace("engine", "motor"), "in any order, and this has no engine"),
        (FOUR_RUNS.replace("paper", "rock"), "line 1: two columns are called rock"),
        (FOUR_RUNS.replace("mobility", "mobility,seed"), "line 1: two columns are called seed"),
        (format!("{FOUR_RUNS}{}", rearranged(&reversed)), "line 6: this header differs from the first"),
    ] {
        folder.write("bad.csv", text);
        folder.fails("summarize bad.csv", 1, message);
    }
}

#[test]
fn a_plot_has_curves_for_one_rate_and_heat_maps_for_more() {
    for (settings, words) in [
        (
            "--size 6x6 9x9 --mobility 1e-4:1e-2:log:4",
            &["mobility M (ε = 2MN)", "1e-3", "6 × 6", "9 × 9", "within N turns"][..],
        ),
        (
            "--size 6x6 --selc -1:1:1 --turns 9",
            &["selection exponent", "swap 0, reproduction 0", "95% intervals"],
        ),
        (
            "--size 6x6 --swap 0 1 --repr 0 0.5 1 --turns 9",
            &["swap exponent", "reproduction exponent", "selection 0"],
        ),
        (
            "--size 6x6 --swap 0 1 -1 --repr 0 1 --selc 0 1 -1 --turns 9",
            &["6 × 6; within", "\nreproduction 0\n", "\nreproduction 1\n"],
        ),
        ("--size 6x6 --turns 0", &["cells"]),
    ] {
        let folder = Folder::new();
        folder.ok(&format!("sweep {settings} --runs 20 --out runs.csv --plot curve.svg"));
        let svg = folder.text("curve.svg");
        assert!(words.iter().all(|word| svg.contains(word)), "{settings}: {svg}");
    }
}

#[test]
fn a_png_plot_is_drawn_in_the_curves_colour() {
    let folder = Folder::new();
    folder.write("runs.csv", FOUR_RUNS);
    folder.ok("summarize runs.csv --plot curve.png");
    let mut picture = png::Decoder::new(std::io::Cursor::new(folder.bytes("curve.png"))).read_info().unwrap();
    let mut rgb = vec![0; picture.output_buffer_size().unwrap()];
    picture.next_frame(&mut rgb).unwrap();
    assert!(rgb.chunks(3).filter(|pixel| *pixel == [0x00, 0x72, 0xb2]).count() > 100);
}

/// The reference values are the shares of 256 runs that lost a species in a prototype of this engine.
#[test]
fn the_mobility_curve_agrees_with_the_recorded_one_and_another_conversion_does_not() {
    let recorded = [(1e-4, 0.219), (2e-4, 0.426), (4e-4, 0.805), (1e-3, 0.949)];
    let widest_gap = |factor: f64| {
        let mobilities = recorded.map(|(mobility, _)| (mobility * factor).to_string()).join(" ");
        let summary = Folder::new().ok(&format!(
            "sweep --size 40x40 --mobility {mobilities} --runs 1024 --seed 1 --out runs.csv --summary -"
        ));
        let gap = |(ours, theirs): (f64, f64)| {
            (ours - theirs).abs() / (theirs * (1.0 - theirs) * (1.0 / 256.0 + 1.0 / 1024.0)).sqrt()
        };
        let ours: Vec<f64> = rows(&summary).iter().map(|row| row["p_extinct"].parse().unwrap()).collect();
        assert_eq!(ours.len(), recorded.len());
        ours.into_iter().zip(recorded.map(|point| point.1)).map(gap).fold(0.0, f64::max)
    };
    assert!(widest_gap(1.0) < 4.0);
    assert!(widest_gap(0.25) > 4.0);
}

#[test]
fn a_file_cut_anywhere_in_its_last_row_gives_the_summary_of_the_whole_rows() {
    for rates in ["--swap 0.5", "--mobility 0.000125"] {
        let folder = Folder::new();
        let csv = folder.ok(&format!("sweep --size 6x6 {rates} --turns 900 --runs 3 --seed 1"));
        assert!(rows(&csv)[2]["first_extinction"].len() > 1, "no digit of it could be cut: {csv}");
        let last_row = csv.trim_end().rfind('\n').unwrap() + 1;
        let of_two_rows = folder.pipe("summarize -", &csv[..last_row]).out;
        for length in last_row + 1..csv.len() - 1 {
            folder.write("cut.csv", &csv[..length]);
            let ran = folder.run("summarize cut.csv");
            assert_eq!(ran.code, Some(0), "{}", ran.err);
            assert_eq!(ran.out, of_two_rows, "{}", &csv[..length]);
            assert!(ran.err.contains("cut.csv ends in the middle of line 4"), "{}", ran.err);
        }
        let unended = folder.pipe("summarize -", csv.trim_end());
        assert_eq!(rows(&unended.out)[0]["runs"], "3");
        assert!(!unended.err.contains("ends in"), "{}", unended.err);
    }
}

#[test]
fn with_the_settings_beside_it_a_cut_files_lost_runs_are_named() {
    let folder = Folder::new();
    folder.ok("sweep --size 6x6 --mobility 0.01 --turns 1 --runs 1 --out runs.csv");
    let csv = folder.text("runs.csv");
    for (length, note) in [
        (csv.len() - "0.01\n".len(), "in the middle of line 2"),
        (30, "before its first row"),
        (0, "before its first row"),
    ] {
        folder.write("runs.csv", &csv[..length]);
        folder.fails("summarize runs.csv", 1, note);
        folder.fails("summarize runs.csv", 1, "missing at 6 × 6, mobility 0.01: run 1");
    }
}

#[test]
fn a_short_row_that_has_its_line_end_is_still_an_error() {
    let folder = Folder::new();
    folder.write("runs.csv", format!("{FOUR_RUNS}5,2,0.5\n"));
    folder.fails("summarize runs.csv", 1, "cannot read runs.csv: line 6");
}
