//! The program itself, with and without a display.
#![cfg(all(test, target_os = "linux"))]

use std::process::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_biotope-gui");

#[test]
fn with_no_display_it_names_the_console_program() {
    let output = Command::new(PROGRAM).env_clear().output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(1) && message.contains("biotope 100 40") && !message.contains(".rs"),
        "{message}"
    );
}

#[test]
fn a_wrong_argument_is_refused_before_any_window_opens() {
    let output = Command::new(PROGRAM).env_clear().args("100 40 -2 0 0".split(' ')).output().unwrap();
    assert!(output.status.code() == Some(2) && String::from_utf8(output.stderr).unwrap().contains("SWAP"));
}

#[test]
fn bash_completes_a_worlds_option() {
    let script = r#"eval "$("$0" completions bash)"; COMP_WORDS=(biotope-gui flood --le); COMP_CWORD=2
        _biotope__gui biotope-gui --le flood; echo "${COMPREPLY[*]}""#;
    assert_eq!(Command::new("bash").args(["-c", script, PROGRAM]).output().unwrap().stdout, b"--level\n");
}

#[test]
#[ignore = "needs xvfb-run and OpenGL"]
fn a_screenshot_of_a_real_window_shows_all_three_species() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("window.png");
    let mut command = Command::new("xvfb-run");
    command
        .args(["-a", "-s", "-screen 0 1400x900x24", PROGRAM])
        .args("--seed 1 --turns 100 --screenshot".split(' '));
    assert!(command.arg(&path).env_remove("WAYLAND_DISPLAY").status().unwrap().success());

    let mut picture =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap())).read_info().unwrap();
    let mut rgb = vec![0; picture.output_buffer_size().unwrap()];
    picture.next_frame(&mut rgb).unwrap();
    for species in [[0x2f, 0x6f, 0xed], [0x2f, 0xc1, 0x61], [0xe8, 0x3f, 0x3f]] {
        let near = |pixel: &&[u8]| pixel.iter().zip(species).all(|(seen, meant)| seen.abs_diff(meant) <= 2);
        assert!(rgb.chunks(3).filter(near).count() > 50_000, "{species:?}");
    }
}
