//! The simulations' view in a terminal.

use vt100::Color;

use crate::folder::{Folder, signal, wait_until};
use crate::pty::{TRUE_COLOUR, Terminal, size, some};

const COLOURS: [Color; 4] = [
    Color::Default,
    Color::Rgb(0x2f, 0x6f, 0xed),
    Color::Rgb(0x2f, 0xc1, 0x61),
    Color::Rgb(0xe8, 0x3f, 0x3f),
];

impl Terminal {
    /// The state in each half of each place above the status line.
    fn cells(&self) -> Vec<Vec<usize>> {
        let screen = self.screen();
        let state = |x: u16, y: u16| {
            let cell = screen.cell(y / 2, x).unwrap();
            let colour = if cell.contents() == ["▀", "▄"][usize::from(y % 2)] {
                cell.fgcolor()
            } else {
                cell.bgcolor()
            };
            COLOURS.iter().position(|known| *known == colour).unwrap()
        };
        (0..2 * (screen.size().0.get() - 1))
            .map(|y| (0..screen.size().1.get()).map(|x| state(x, y)).collect())
            .collect()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            self.child.kill().unwrap();
        }
    }
}

#[test]
fn the_screen_shows_the_headless_runs_cells_after_each_step() {
    let world = "100 40 -0.02 0.75 0.00 --seed 1";
    let mut terminal = Terminal::run(&format!("{world} --speed 0.01"), (100, 21), TRUE_COLOUR);
    terminal.press("", "turn 0 ");
    terminal.press(" ", "paused");
    for turn in 1..4 {
        terminal.press("n", &format!("turn {turn} paused"));
        let shown: Vec<String> = terminal
            .cells()
            .iter()
            .map(|row| row.iter().map(usize::to_string).collect::<Vec<_>>().join(","))
            .collect();
        assert!(Folder::new().ok(&format!("{world} --turns {turn} --state -")).lines().eq(shown));
    }
    terminal.press("p", "Wrote biotope-1.png");
    terminal.folder.ok(&format!("{world} --turns 3 --png headless.png"));
    assert_eq!(terminal.folder.bytes("biotope-1.png"), terminal.folder.bytes("headless.png"));
    terminal.press("++-", "Speed 1/s");
    terminal.press(" ", "turn 4 ");
}

#[test]
fn the_status_line_has_the_turn_counts_engine_seed_and_keys_in_80_columns() {
    let mut terminal = Terminal::run("100 40 0 0 0 --seed 123456789 --speed 0.01", (80, 24), TRUE_COLOUR);
    terminal.press("", "Esc");
    let counts = Folder::new().ok("100 40 0 0 0 --seed 123456789 --turns 0 --csv -");
    let status = terminal.status();
    assert!(
        counts.lines().last().unwrap().split(',').skip(2).all(|count| status.contains(count)),
        "{status}"
    );
    assert!(
        ["turn 0", "exact", "seed 123456789", "Space pause", "Esc quit"]
            .iter()
            .all(|words| status.contains(words)),
        "{status}"
    );
    terminal.press("?", "n step  +/- speed  p PNG");
}

#[test]
fn a_large_world_is_scaled_to_fit_and_follows_a_resize() {
    let mut terminal = Terminal::run("400 200 0 0 0 --speed 0.01", (80, 24), TRUE_COLOUR);
    let extent = |terminal: &Terminal| {
        let cells = terminal.cells();
        let columns = (0..cells[0].len()).filter(|&x| cells.iter().any(|row| row[x] > 0)).count();
        (columns, cells.iter().filter(|row| row.iter().any(|&state| state > 0)).count())
    };
    wait_until(|| extent(&terminal) == (80, 40));
    for (columns, lines, expected) in
        [(120, 21, (80, 40)), (60, 40, (60, 30)), (1, 1, (0, 0)), (140, 50, (140, 70))]
    {
        terminal.parser.lock().unwrap().screen_mut().set_size(some(lines), some(columns));
        terminal.master.resize(size(columns, lines)).unwrap();
        wait_until(|| {
            lines == 1 || (extent(&terminal) == expected && terminal.status().starts_with("turn 0"))
        });
    }
    terminal.press("\x1b", "");
    assert_eq!(terminal.ends(), 0);
}

#[test]
fn every_way_out_restores_the_terminal_and_saves() {
    for (way, code) in [("\x1b", 0), ("\x03", 130), ("TERM", 143), ("HUP", 129)] {
        let mut terminal = Terminal::run("60 40 0 0 0 --save world", (80, 24), TRUE_COLOUR);
        terminal.press("", "turn ");
        assert!(terminal.screen().alternate_screen());
        assert!(format!("{:?}", terminal.master.get_termios()) != terminal.modes_at_first);
        match way.len() {
            1 => terminal.press(way, ""),
            _ => signal(terminal.child.process_id().unwrap(), way),
        }
        assert_eq!(terminal.ends(), code, "{way:?}");
        terminal.folder.ok("resume world --turns 1");
    }
}

#[test]
fn a_watched_run_stops_at_its_turn_with_the_headless_runs_rows() {
    let run = "60 40 0 0 0 --seed 1 --turns 200 --csv";
    let mut terminal = Terminal::run(&format!("{run} counts.csv --speed max"), (80, 24), TRUE_COLOUR);
    assert_eq!(terminal.ends(), 0);
    wait_until(|| terminal.screen().contents().contains("Turn 200: empty"));
    assert_eq!(terminal.folder.text("counts.csv"), Folder::new().ok(&format!("{run} -")));
}

#[test]
fn without_colour_species_are_glyphs_even_in_a_terminal_of_no_size() {
    let mut terminal = Terminal::run("30 20 0 0 0 --speed 0.01", (0, 0), ("NO_COLOR", "1"));
    terminal.press("", "turn 0");
    let screen = terminal.screen();
    assert!(["##", "..", "oo"].iter().all(|cell| screen.contents().contains(cell)));
    let plain =
        |y, x| screen.cell(y, x).is_some_and(|cell| [cell.fgcolor(), cell.bgcolor()] == [Color::Default; 2]);
    assert!((0..24).all(|y| (0..80).all(|x| plain(y, x))));
}

#[test]
fn a_small_life_is_spelled_out_in_colour_and_a_large_one_drawn_in_half_blocks() {
    let mut small = Terminal::run("life -s pulsar -ws 21x17 --speed 0.01", (80, 24), TRUE_COLOUR);
    small.press(&format!(" {}", "n".repeat(12)), "generation 12 ");
    let screen = small.screen();
    let lines: Vec<String> = screen
        .rows(0, 80)
        .map(|line| line.trim().into())
        .filter(|line: &String| line.starts_with('#'))
        .collect();
    assert_eq!(
        (lines.len(), &lines[0][..], &lines[2][..]),
        (17, "#####################", "#-----XPX---XPX-----#")
    );
    let places = (0..23).flat_map(|y| (0..80).map(move |x| (y, x))).filter_map(|(y, x)| screen.cell(y, x));
    let inks: std::collections::HashSet<_> =
        places.filter(|cell| cell.has_contents()).map(|cell| format!("{:?}", cell.fgcolor())).collect();
    assert_eq!(inks.len(), 4);

    let mut large = Terminal::run("life -s pulsar -g 3 --speed 0.01", (80, 24), TRUE_COLOUR);
    large.press("", "generation ");
    assert!(large.screen().contents().contains('▀'));
    large.press("nn", "");
    wait_until(|| {
        large.child.try_wait().unwrap().is_some()
            && large.screen().contents().contains("Generation 2: alive 72")
    });
    assert_eq!(large.folder.text("gol.log").lines().count(), 18);
}

#[test]
fn life_is_panned_zoomed_and_fitted_again() {
    let mut terminal = Terminal::run("life -s pulsar --edge open --speed 0.01", (80, 24), ("NO_COLOR", "1"));
    terminal.press("?", "wasd pan  i/o zoom  f fit");
    let columns = |terminal: &Terminal| -> Vec<usize> {
        let rows: Vec<String> = terminal.screen().rows(0, 80).take(23).collect();
        (0..80).filter(|&x| rows.iter().any(|row| row.as_bytes().get(x) == Some(&b'X'))).collect()
    };
    for (keys, first, last) in [("", 34, 46), ("d", 14, 26), ("aa", 54, 66), ("o", 47, 53), ("f", 34, 46)] {
        terminal.press(keys, "");
        wait_until(|| columns(&terminal).first() == Some(&first) && columns(&terminal).last() == Some(&last));
    }
}

#[test]
fn a_headless_run_shows_its_progress() {
    let mut terminal =
        Terminal::run("200 200 0 0 0 --headless --turns 1000000000", (80, 24), ("TERM", "xterm"));
    terminal.type_until("", " of 1000000000 turns, ");
    signal(terminal.child.process_id().unwrap(), "TERM");
    assert_eq!(terminal.ends(), 143);
    assert!(!terminal.screen().contents().contains(" left"));
}
