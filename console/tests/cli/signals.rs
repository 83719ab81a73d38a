//! Signals, and pipes that keep the program waiting.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use crate::folder::{Folder, PROGRAM, Ran, shell, signal, wait_until};
use crate::pty::{TRUE_COLOUR, Terminal};

const ENDLESS: &str = "20 20 -1 0 0 --seed 1 --turns 999999999999";
const SCHEDULERS_SIGNALS: [(&str, i32); 3] = [("USR1", 138), ("USR2", 140), ("XCPU", 152)];

/// Whether `process` catches SIGINT. Linux tells that as a mask, with SIGINT in the second bit.
fn catches_interrupts(process: u32) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
    u128::from_str_radix(mask.trim(), 16).unwrap() & 2 != 0
}

/// The time that `process` has spent computing, in hundredths of a second.
fn cpu_ticks(process: u32) -> u64 {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    stat.split(' ').nth(13).unwrap().parse().unwrap()
}

/// Waits until the main thread of `child` sleeps, which a headless run does only for a pipe.
fn wait_until_blocked(child: &Child) {
    let mut looks_asleep = 0;
    wait_until(|| {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        looks_asleep = if stat.contains(") S ") { looks_asleep + 1 } else { 0 };
        looks_asleep >= 20
    });
}

/// Takes no output until the end, so that a full pipe stays full.
fn end_of(mut child: Child) -> Ran {
    wait_until(|| child.try_wait().unwrap().is_some());
    child.wait_with_output().unwrap().into()
}

fn folder_with_fifo() -> Folder {
    let folder = Folder::new();
    assert_eq!(shell(&folder, "mkfifo fifo").code, Some(0));
    folder
}

fn has_rows(folder: &Folder, file: &str) -> bool {
    folder.names().iter().any(|name| name.starts_with(file) && folder.bytes(name).len() > 1000)
}

#[test]
fn a_schedulers_signal_ends_each_world_with_its_checkpoint() {
    let worlds = [ENDLESS, "life --no-log --turns 999999999999", "vehicles --seed 1 --turns 999999999999"];
    for (name, code) in SCHEDULERS_SIGNALS {
        for world in worlds {
            let folder = Folder::new();
            let child = folder.command(&format!("{world} --save world --csv counts")).spawn().unwrap();
            wait_until(|| has_rows(&folder, "counts"));
            signal(child.id(), name);
            assert_eq!(end_of(child).code, Some(code), "{name} to {world}");
            let saved = folder.ok("resume world --turns 0 --csv -");
            assert_eq!(saved.lines().last(), folder.text("counts").lines().last());
        }
    }
}

#[test]
fn a_schedulers_signal_ends_a_sweep_with_whole_rows() {
    for (name, code) in SCHEDULERS_SIGNALS {
        let folder = Folder::new();
        let sweep = "sweep --size 8x8 --turns 20 --runs 1000000000 --threads 1 --out runs.csv";
        let child = folder.command(sweep).spawn().unwrap();
        wait_until(|| folder.bytes("runs.csv").len() > 1000);
        signal(child.id(), name);
        let ran = end_of(child);
        assert_eq!(ran.code, Some(code));
        assert!(ran.err.contains("--resume will finish runs.csv"), "{}", ran.err);
        assert!(folder.text("runs.csv").ends_with('\n'));
    }
}

#[test]
fn a_limit_on_cpu_time_ends_a_run_with_its_checkpoint() {
    let folder = Folder::new();
    let ran = shell(&folder, &format!("ulimit -S -t 1; exec \"$0\" {ENDLESS} --save world"));
    assert_eq!(ran.code, Some(152), "{}", ran.err);
    folder.ok("resume world --turns 1");
}

#[test]
fn ctrl_c_ends_the_wait_for_a_reader_and_the_other_files_are_completed() {
    for (run, output, is_opened) in [
        (ENDLESS, "--csv fifo", false),
        (ENDLESS, "--csv fifo", true),
        (ENDLESS, "--csv -", false),
        (ENDLESS, "--csv /dev/stdout", false),
        ("2000 2000 0 0 0 --turns 9", "--record -", false),
        ("20 20 0 0 0 --turns 9", "--png fifo", false),
    ] {
        let folder = folder_with_fifo();
        let child =
            folder.command(&format!("{run} {output} --save world --state cells.npy")).spawn().unwrap();
        let _idle_reader = is_opened.then(|| File::open(folder.path("fifo")).unwrap());
        wait_until_blocked(&child);
        signal(child.id(), "INT");
        let ran = end_of(child);
        assert_eq!(ran.code, Some(130), "{output}: {}", ran.err);
        assert!(ran.err.contains("interrupted while waiting for its reader"), "{output}: {}", ran.err);
        assert_eq!(folder.names(), ["cells.npy", "fifo", "world"]);
        folder.ok("resume world --turns 0 --state saved.npy");
        assert!(folder.bytes("saved.npy") == folder.bytes("cells.npy"), "{output}");
    }
}

#[test]
fn ctrl_c_ends_the_wait_of_a_sweep_and_of_the_solver() {
    let sweep = "sweep --size 4x4 --turns 1 --runs 1000000000 --threads 1";
    for line in [sweep, &format!("{sweep} --out fifo"), "flood solve boards --threads 1"] {
        let folder = folder_with_fifo();
        folder.write("boards", "3x1:012,2\n".repeat(20_000));
        let child = folder.command(line).spawn().unwrap();
        wait_until(|| catches_interrupts(child.id()));
        wait_until_blocked(&child);
        signal(child.id(), "INT");
        assert_eq!(end_of(child).code, Some(130), "{line}");
    }
}

#[test]
fn ctrl_c_ends_a_run_whose_messages_go_to_the_full_pipe_too() {
    let folder = Folder::new();
    let (_idle_reader, writer) = std::io::pipe().unwrap();
    let mut command = folder.command(&format!("{ENDLESS} --csv - --save world"));
    let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    wait_until_blocked(&child);
    signal(child.id(), "INT");
    assert_eq!(end_of(child).code, Some(130));
    folder.ok("resume world --turns 0");
}

#[test]
fn a_reader_that_keeps_reading_gets_every_row_after_a_signal() {
    let folder = folder_with_fifo();
    let child = folder.command(&format!("{ENDLESS} --csv fifo --save world")).spawn().unwrap();
    let mut reader = File::open(folder.path("fifo")).unwrap();
    reader.read_exact(&mut [0; 100_000]).unwrap();
    signal(child.id(), "TERM");
    let rows = std::io::read_to_string(reader).unwrap();
    assert_eq!(end_of(child).code, Some(143));
    assert_eq!(rows.lines().last(), folder.ok("resume world --turns 0 --csv -").lines().last());
}

#[test]
fn ctrl_c_ends_the_wait_for_a_writer() {
    for line in ["resume fifo --turns 1", "life -f fifo", "summarize fifo", "flood solve -", "race"] {
        let folder = folder_with_fifo();
        // Tests that a shell has started in the background would pass SIGINT on as ignored.
        let mut command = Command::new("env");
        command.args(["--default-signal=INT", PROGRAM]).args(line.split(' '));
        command.current_dir(folder.path("")).env("BIOTOPE_DATA", "data");
        let child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until_blocked(&child);
        signal(child.id(), "INT");
        assert_eq!(end_of(child).code, None, "{line}");
    }
}

#[test]
fn ctrl_c_ends_a_game_that_waits_to_read_a_fifo() {
    let mut terminal = Terminal::run("flood play --seed 1", (80, 24), TRUE_COLOUR);
    shell(&terminal.folder, "mkfifo fifo.flood");
    wait_until(|| terminal.screen().alternate_screen());
    terminal.type_until("ofifo", "fifo");
    terminal.press("\r", "");
    let fifo = terminal.folder.path("fifo.flood");
    let idle_writer = std::thread::spawn(|| File::create(fifo).unwrap());
    wait_until(|| idle_writer.is_finished());
    terminal.press("\x03", "");
    assert_eq!(terminal.ends_with(""), 130);
}

#[test]
fn a_second_ctrl_c_ends_a_long_turn_and_restores_the_terminal() {
    // The first turn has 2.7 thousand million events, and the checkpoint would have to wait for them.
    let run = "16384 16384 1 1 1 --engine exact --turns 1 --save world --speed max";
    for mode in ["", " --headless"] {
        let mut terminal = Terminal::run(&format!("{run}{mode}"), (80, 24), TRUE_COLOUR);
        let process = terminal.child.process_id().unwrap();
        wait_until(|| catches_interrupts(process));
        let before_the_turn = cpu_ticks(process);
        wait_until(|| cpu_ticks(process) > before_the_turn + 50);
        wait_until(|| {
            // The terminal has no reader once the program has ended.
            let _ = terminal.keys.write_all(b"\x03");
            terminal.child.try_wait().unwrap().is_some()
        });
        assert_eq!(terminal.ends_with(""), 130);
        assert!(!terminal.folder.path("world").exists(), "{mode}");
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_takes_it_again() {
    for (line, shown) in [
        ("60 40 0 0 0", "Esc"),
        ("life -s pulsar --turns 99999", "generation"),
        ("vehicles", "affinity"),
        ("flood play --seed 1", "Move"),
        ("race", "race"),
    ] {
        let mut terminal = Terminal::shell();
        let is_in_view = |terminal: &Terminal| {
            terminal.screen().alternate_screen() && terminal.screen().contents().contains(shown)
        };
        terminal.press(&format!("\"$BIOTOPE\" {line}\r"), "");
        for way in ["key", "signal", "key"] {
            wait_until(|| is_in_view(&terminal));
            assert_ne!(terminal.modes(), terminal.modes_at_first);
            match way {
                "key" => terminal.press("\x1a", ""),
                _ => signal(terminal.master.process_group_leader().unwrap() as u32, "TSTP"),
            }
            wait_until(|| {
                terminal.master.process_group_leader() == terminal.child.process_id().map(u32::cast_signed)
            });
            wait_until(|| !terminal.screen().alternate_screen() && !terminal.screen().hide_cursor());
            assert_eq!(terminal.modes(), terminal.modes_at_first, "{line}");
            terminal.press("fg; echo code $?\r", "");
        }
        wait_until(|| is_in_view(&terminal));
        terminal.type_until("\x03", "code 130");
    }
}

#[test]
fn ctrl_z_is_ignored_where_no_shell_could_continue_the_program() {
    let mut terminal = Terminal::run("60 40 0 0 0 --speed 0.01", (80, 24), TRUE_COLOUR);
    terminal.press("", "turn 0");
    terminal.press("\x1an", "turn 1");
    terminal.press("n", "turn 2");
}

#[test]
fn a_signal_in_a_turn_of_many_minutes_ends_the_run_at_the_turn_before() {
    let folder = Folder::new();
    let run = "lattice contact --size 100 --start stripes --set lambda=9e7 --seed 1 --engine exact";
    let child = folder.command(&format!("{run} --turns 1 --save stopped --csv c.csv")).spawn().unwrap();
    wait_until(|| catches_interrupts(child.id()) && cpu_ticks(child.id()) > 10);
    signal(child.id(), "TERM");
    assert_eq!(end_of(child).code, Some(143));
    folder.ok(&format!("{run} --turns 0 --save unstarted"));
    assert!(folder.bytes("stopped") == folder.bytes("unstarted"));
    assert_eq!(folder.text("c.csv"), "turn,empty,infected\n0,5000,5000\n");
}
