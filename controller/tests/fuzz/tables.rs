//! The dominance matrix, and a sweep's rows and settings.

use biotope_controller::Destination;
use biotope_controller::sweep::{Products, Sweep, summarize};
use biotope_model::rps::{Community, Ecosystem, EngineChoice, Exponents, Rules, Settings};
use biotope_model::{Seed, Size, Turn};

use crate::campaign::{Answer, Scratch, fuzz};

const ROWS: &str =
    "xdim,ydim,swap,repr,selc,engine,seed,run,turn,empty,rock,paper,scissors,first_extinction,mobility
4,4,0.5,0,0,exact,9,1,5,1,5,6,4,,
4,4,0.5,0,0,exact,9,2,5,2,0,6,8,3,
4,4,-1,0,0,exact,9,1,5,0,16,0,0,0,
";
const SAVED_ROWS: &str = "\u{feff}A title\r\n\r\n;XDIM;ydim;swap;repr;selc;engine;seed;run;turn;empty;a;b;first_extinction;mobility;note\r
1;32;32;0,43;-0,87;-0,87;batched;9;1.0;50;250;235;539;NA;0,01;\"x;y\"\r
2;32;32;0,43;-0,87;-0,87;batched;9;7;50;0;0;1024;50;0,001\r\n";
const MODEL_ROWS: &str =
    "xdim,ydim,k,engine,seed,run,turn,empty,a,b,first_extinction,fixation,a_extinction,b_extinction,stopped
4,1,0.5,exact,9,1,5,1,2,1,,,,,5
4,1,0.5,exact,9,2,5,1,0,3,3,3,3,,3
";
const MEASURED_ROWS: &str =
    "xdim,ydim,engine,seed,run,turn,a,b,first_extinction,fixation,a_extinction,b_extinction,wavelength,clusters
4,1,batched,9,1,5,2,2,,,,,4.0000,2
4,1,batched,9,2,5,0,4,3,3,3,,,1
";
const AVERAGED_ROWS: &str = "xdim,ydim,engine,seed,run,turn,a,b,first_extinction,fixation,a_extinction,b_extinction,\
first_extinction_time,fixation_time,batch,sweep,burn_in,a_avg,a_avg2,a_avg4,a_drift,b_avg,b_avg2,b_avg4,b_drift
4,1,exact,9,1,5,2,2,,,,,,,1,bcdfghjk,2,0.5,0.25,0.0625,0.0,0.5,0.25,6.25e-2,0.000000000000
4,1,exact,9,2,5,1,3,,,,,,,2,bcdfghjk,2,0.3,0.1,0.01,-0.1,0.7,0.5,0.3,0.100000000000
";
const SETTINGS: &str = r#"{"format": "biotope sweep", "version": 1, "size": ["4x4"],
"swap": [0.5, -1.0], "repr": [0.0], "selc": [0.0], "mobility": [], "turns": 5, "runs": 2, "seed": 9,
"engine": "auto", "species": ["rock", "paper", "scissors"], "dominance": [[0, 0, 1], [1, 0, 0], [0, 1, 0]],
"neighbourhood": "von-neumann", "edge": "torus", "shard": "1/1"}"#;

#[test]
fn dominance() {
    let samples = [
        ",a,b,c\na,0,0,0.5\nb,1,0,0\nc,0.25,1,0\n",
        "\u{feff}Who wins, 2026\r\n\r\nWinner;A;B;C\r\nC;0,25;1;\r\n;;;\r\nA;-;0;0,5\r\nB;1;;0\r\nFrom class\r\n",
        "0 0 .5\n1 0 0\n.25 1 0",
        "\"big fish\"\tåt\n0\t1\n0\t0",
        "a,0,1\rb,0,0\r",
        ",0,1,2\n0,,0.2,0.7\n1,0.8,NaN,0.1\n2,30%,90%,50%\n",
        "     [,1] [,2]\n[1,]   NA  0.2\n[2,]  0.8   NA\n",
        "\"winner\" \"X11X\" \"b\"\n\"1\" \"11X\" 0 1\n\"2\" \"b\" 0 0\n",
        "# a,b\n[[0.  0.2]\n [0.8 0. ]]\n",
    ];
    fuzz(&samples, |input, _| {
        let rules = Rules { community: Community::from_csv(input)?, ..Rules::default() };
        let (names, probabilities) = rules.community.to_parts();
        for name in &names {
            assert!(name.starts_with(char::is_alphanumeric), "a formula: {name}");
            assert!(name.contains(char::is_alphabetic), "a number: {name}");
            assert!(!name.contains([',', '"']), "no single field: {name}");
        }
        assert_eq!(
            Community::new(names.clone(), probabilities).as_ref(),
            Ok(&rules.community),
            "it cannot be stored"
        );
        let size = Size { width: 3, height: 3 };
        Ecosystem::new(Settings::new(size, Exponents::default(), rules, EngineChoice::Auto)?, Seed(1))?
            .run_to(Turn(2));
        Ok(format!("'{}'", names.join(" ")))
    });
}

/// Summarises the rows in `runs.csv`, and opens them as a resume would.
fn read_sweep(scratch: &Scratch) -> Answer {
    let mut products = Products::default();
    let merged = summarize(&[scratch.path("runs.csv")], &products)?;
    products.summary = Some(Destination::File(scratch.path("summary.csv")));
    products.write(&merged.summary)?;
    let table = std::fs::read_to_string(scratch.path("summary.csv"))?;
    std::fs::remove_file(scratch.path("summary.csv"))?;
    assert!(!table.contains(['=', '@', '+', '"']), "a formula: {table}");
    if merged.plan.is_some() {
        let rows = Destination::File(scratch.path("runs.csv"));
        Sweep::open(Sweep::plan(None, &rows, true)?, &rows)?;
    }
    Ok(merged.faults.into_iter().next().unwrap_or_default())
}

#[test]
fn sweep_rows() {
    fuzz(&[ROWS, SAVED_ROWS, MODEL_ROWS, MEASURED_ROWS, AVERAGED_ROWS], |input, scratch| {
        scratch.file("runs.csv", input);
        let _ = std::fs::remove_file(scratch.path("runs.csv.json"));
        if input.starts_with(b"xdim,ydim,swap") && input.len() % 2 == 0 {
            scratch.file("runs.csv.json", SETTINGS.as_bytes());
        }
        read_sweep(scratch)
    });
}

#[test]
fn sweep_settings() {
    let more = r#""1/1", "every": "log:3", "spectrum": true,
"earlier": [{"size": ["4x4"], "values": [[0.5], [0.0], [0.0]], "runs": 1}]"#;
    let extended = SETTINGS.replace("\"version\": 1", "\"version\": 2").replace("\"1/1\"", more);
    fuzz(&[SETTINGS, &extended], |input, scratch| {
        scratch.file("runs.csv", &ROWS.as_bytes()[..[ROWS.len(), ROWS.find('\n').unwrap()][input.len() % 2]]);
        scratch.file("runs.csv.json", input);
        read_sweep(scratch)
    });
}
