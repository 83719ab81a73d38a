//! Past each limit in `docs/reference/limits.md` comes a refusal that names it, within a gigabyte of memory.

use crate::folder::{Folder, shell};

const HEADER: &str =
    "xdim,ydim,swap,repr,selc,engine,seed,run,turn,empty,rock,paper,scissors,first_extinction,mobility";

/// In `script`, `b` is the program.
#[track_caller]
fn assert_refused(script: &str, code: i32, message: &str) {
    let folder = Folder::new();
    let ran =
        shell(&folder, &format!("ulimit -v 1048576; b() {{ \"$0\" \"$@\"; }}; header={HEADER}; {script}"));
    assert_eq!(ran.code, Some(code), "{script} gave {:?}: {}", ran.code, ran.err);
    assert!(ran.err.contains(message), "{script} gave {:?}: {}", ran.code, ran.err);
}

#[test]
fn a_setting_past_its_limit_is_refused() {
    for (line, message) in [
        ("16385 9 0 0 0 --turns 1", "from 2 to 16384"),
        ("9 9 1.01 0 0 --turns 1", "from -1 to 1"),
        ("100 100 --mobility 11 --turns 1", "to 10,"),
        ("9 9 0 0 0 --species 16 --turns 1", "from 3 to 15"),
        ("9 9 0 0 0 --turns 1000000000000001", "to 1000000000000000,"),
        ("9 9 0 0 0 --turns 1 --seed 18446744073709551616", "to 18446744073709551615,"),
        ("9 9 0 0 0 --turns 1 --speed 2e9", "to 1000000000,"),
        ("9 9 0 0 0 --turns 1 --scale 1001 --png a.png", "from 1 to 1000"),
        ("1024 9 0 0 0 --turns 1 --scale 33 --png a.png", "from 1 to 32"),
        ("lattice contact --size 16385x2 --turns 1", "16384"),
        ("lattice contact --size 16777217x1 --turns 1", "16777216"),
        ("lattice contact --size 646x646x646 --turns 1", "268435456 cells"),
        ("lattice contact --radius 17 --turns 1", "to 16"),
        ("lattice contact --network random:16777217:2 --turns 1", "16777216"),
        ("lattice contact --network random:1e7:6 --turns 1", "25000000"),
        ("lattice contact --set lambda=1e12 --turns 1 --engine exact", "steps a turn"),
        ("lattice contact --set lambda=1e299 --turns 1", "1e300"),
        ("lattice contact --size 4097x4096 --turns 1 --measure clusters --csv -", "4096 × 4096"),
        ("lattice contact --turns 9 --every log:100001 --csv -", "100000"),
        ("life --memory 65537", "to 65536"),
        ("life -ws 32769x9", "to 32768"),
        ("life -ws 16385x16384", "16384 × 16384 in all"),
        ("life -ws 1027x1026 --export a.json", "1024 × 1024"),
        ("sweep --size 4097x4096 --turns 1 --runs 1 --engine batched", "up to 4096 × 4096"),
        ("flood solve 2x1:01,1 --threads 1025", "to 1024"),
        ("flood new a --size 65", "to 64"),
        ("flood new a --colours 11", "to 10"),
        ("flood new a --moves 10000", "to 9999"),
        ("flood play 65x1:0,1", "to 64"),
        ("vehicles --turns 1 --size 32001", "to 32000"),
        ("vehicles --turns 1 --vehicles 1000001", "to 1000000,"),
        ("vehicles --turns 1 --size 2000 --food 2000001", "to 2000000,"),
        ("vehicles --turns 1 --food-rate 10001", "to 10000,"),
        ("sweep --size 9x9 --turns 1 --runs 1000000001", "to 1000000000,"),
        ("sweep --size 9x9 --turns 1 --runs 1 --swap 0:1:1e-9", "more than 100000 values"),
        ("sweep --size 9x9 --turns 1 --runs 1 --swap 0:1:2e-5 --repr 0:1:2e-5 --selc 0:1:2e-5", "to 100000,"),
        ("sweep --size 9x9 --turns 1 --runs 1 --threads 1025", "to 1024"),
        ("sweep --size 9x9 --turns 1 --runs 1 --seed 1 --shard 1/1000001", "up to 1000000"),
        ("sweep --size $(seq 2 18) --swap 0 1 --turns 1 --runs 1 --plot a.png", "16 curves at most"),
    ] {
        assert_refused(&format!("b {line}"), 2, message);
    }
}

#[test]
fn a_file_without_end_is_refused() {
    for (script, message) in [
        ("b 9 9 0 0 0 --turns 1 --dominance /dev/zero", "more than 1 MB"),
        ("b lattice /dev/zero --turns 1", "more than 1 MB"),
        ("ln -s /dev/zero a.csv; b lattice contact --start a.csv --turns 1", "80 MB"),
        ("ln -s /dev/zero a.png; b lattice contact --start a.png --turns 1", "more than 500 MB"),
        ("b life -f /dev/zero", "more than 256 MB"),
        ("b flood play /dev/zero", "more than 64 MB"),
        ("b flood play 2x1:01,1 < /dev/zero", "a command has under 16384 bytes"),
        ("b race list --roster /dev/zero", "more than 4 MB"),
        ("b resume /dev/zero --turns 1", "not a Biotope checkpoint"),
        ("b summarize /dev/zero", "line 1: no row ends within 2 MB"),
        ("(echo $header; echo '\"'; yes) | b summarize -", "line 2: no row ends within 2 MB"),
        ("yes '' | b summarize -", "no row ends within 2 MB"),
        ("yes , | b summarize -", "more than 1048576 blank rows"),
        ("yes title | b summarize -", "not a sweep's rows"),
        ("echo $header > a; ln -s /dev/zero a.json; b summarize a", "more than 416 MB"),
        ("b lattice contact --network /dev/zero --turns 1", "more than 500 MB"),
        ("b lattice contact --map lambda=/dev/zero --turns 1", "80 MB"),
    ] {
        assert_refused(script, 1, message);
    }
}

#[test]
fn a_file_that_holds_too_much_is_refused() {
    for (script, message) in [
        ("yes 0 | head -16 | b 9 9 0 0 0 --turns 1 --dominance -", "2 to 15 species"),
        (
            "printf 'a,abcdefghijklmnopqrstuvwxy\\n0,1\\n0,0' | b 9 9 0 0 0 --turns 1 --dominance -",
            "up to 24",
        ),
        ("echo $header | sed s/rock/$(seq -s , -f s%g 14)/ | b summarize -", "2 to 15 species, not 16"),
        (
            "(echo $header; seq -f 2,2,%ge-6,0,0,exact,1,1,1,1,1,1,1 100001) | b summarize -",
            "up to 100000 points",
        ),
        ("yes 2x1:01,1 | head -1000001 > a; b flood play a", "1000000 boards at most"),
        ("seq -f N%g,1,2,3 10001 | b race list --roster -", "up to 10000 Pokémon"),
        ("echo N$(seq -s x 20),1,2,3 | b race list --roster -", "up to 40 letters"),
        ("echo 32769o! | b life --edge torus -f -", "32768 cells a side"),
        ("echo 64000032o! | b life -f -", "up to 2000000 squares"),
        ("(echo [M2]; yes '*' | head -2000001) | b life -f -", "up to 2000000 nodes"),
        (
            "(echo '{\"population\": {'; yes '\"0 0\":null,' | head -2097153) | b life -f -",
            "up to 2097152 cells",
        ),
    ] {
        assert_refused(script, 1, message);
    }
}

#[test]
fn a_world_that_does_not_fit_the_memory_is_refused() {
    assert_refused(
        "ulimit -v 200000; b 16384 16384 0 0 0 --engine exact --turns 1",
        1,
        "not enough free memory",
    );
}

#[test]
fn a_long_pattern_file_of_nonsense_takes_little_more_memory_than_its_size() {
    let many = |letter: &str| format!("head -c 30000000 /dev/zero | tr '\\0' '{letter}'");
    for (start, rest, message) in [
        ("?", many("\\r"), "its format is not known"),
        ("x = ", "yes 1 | head -c 30000000 | tr '\\n' ,".into(), "the header must be like"),
        ("#Life 1.06\\n\\302\\240", many("\\377"), "a line must be two whole numbers"),
    ] {
        assert_refused(&format!("ulimit -v 120000; (printf '{start}'; {rest}) | b life -f -"), 1, message);
    }
}
