//! Copying and pasting between a real window and another program.
//!
//! The same tab is laid out without a display too, which tells where in the real window a button is.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use eframe::egui::Pos2;
use tempfile::TempDir;

use super::Window;

/// The program, which `cargo test --tests` builds in the folder above that of this test.
fn program() -> PathBuf {
    std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("biotope-gui")
}

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The window, alone on a display of its own.
struct Desktop {
    _window: Running,
    _server: Running,
    _data: TempDir,
    display: String,
}

impl Desktop {
    fn open(line: &str) -> Self {
        // The server picks a free display, and prints its number when it is ready.
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -noreset -screen 0 1280x800x24".split(' ')).stdout(Stdio::piped());
        let mut server = Running(server.spawn().unwrap());
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim().parse::<u32>().unwrap());

        let data = tempfile::tempdir().unwrap();
        let mut window = Command::new(program());
        window.args(line.split(' ')).env_remove("WAYLAND_DISPLAY").env("DISPLAY", &display);
        window.env("BIOTOPE_DATA", data.path()).env("WINIT_X11_SCALE_FACTOR", "1");
        Self { _window: Running(window.spawn().unwrap()), _server: server, _data: data, display }
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).env("DISPLAY", &self.display);
        command
    }

    /// Works the mouse or the keyboard, and gives the window a moment to follow.
    fn xdotool(&self, arguments: &str) {
        self.command("xdotool", arguments).output().unwrap();
        std::thread::sleep(Duration::from_millis(300));
    }

    fn click(&self, place: Pos2) {
        self.xdotool(&format!("mousemove {:.0} {:.0}", place.x, place.y));
        self.xdotool("click 1");
    }

    fn set_clipboard(&self, text: &str) {
        let mut xclip = self.command("xclip", "-selection clipboard -in");
        let mut xclip =
            xclip.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        xclip.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        assert!(xclip.wait().unwrap().success());
    }

    fn clipboard(&self) -> String {
        String::from_utf8(self.command("xclip", "-selection clipboard -out").output().unwrap().stdout)
            .unwrap()
    }

    /// Repeats `steps` until the clipboard starts with `expected`, since the window may not be up yet.
    /// Only a failure takes a minute.
    #[track_caller]
    fn expect_copied(&self, expected: &str, steps: impl Fn()) {
        let start = Instant::now();
        loop {
            steps();
            let copied = self.clipboard();
            if copied.starts_with(expected) {
                return;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "the clipboard holds {copied:?}");
        }
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and OpenGL"]
fn another_program_can_paste_an_experiments_command() {
    let line = "rps --window 1280x800";
    let mut layout = Window::open(line);
    let tab = layout.widget("Experiment").rect().center();
    layout.click("Experiment");
    let button = layout.widget("Copy the command").rect().center();

    let desktop = Desktop::open(line);
    desktop.expect_copied("biotope sweep --size 64x64 --mobility 2e-5:2e-3:log:12 --runs 256", || {
        desktop.click(tab);
        desktop.click(button);
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and OpenGL"]
fn a_board_pasted_from_another_program_is_copied_back_as_its_game_id() {
    let line = "flood --window 1280x800";
    let board = "0 1 2\n1 2 3\n2 3 0\n";
    let mut layout = Window::open(line);
    layout.paste_text(board);
    layout.wait_until(|window| window.says("3 × 3"));
    let button = layout.widget("Copy this game's ID").rect().center();

    let desktop = Desktop::open(line);
    desktop.expect_copied("3x3:012123230,", || {
        desktop.set_clipboard(board);
        // There is no window manager to give the window the keyboard.
        desktop.xdotool("search --onlyvisible --name ^Biotope$ windowfocus");
        desktop.xdotool("key ctrl+v");
        desktop.click(button);
    });
}
