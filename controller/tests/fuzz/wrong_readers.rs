//! The loop must find the faults of readers that are wrong on purpose.

use crate::campaign::fuzz;

#[test]
#[should_panic(expected = "the inputs at fault")]
fn it_finds_a_reader_that_overflows() {
    fuzz(&["width 3"], |input, _| {
        let width: u32 = String::from_utf8_lossy(input).trim_start_matches("width ").parse()?;
        Ok((width * width).to_string())
    });
}

#[test]
#[should_panic(expected = "the inputs at fault")]
fn it_finds_a_reader_that_repeats_a_control_code() {
    fuzz(&["name"], |input, _| Ok(String::from_utf8_lossy(input).chars().take(9).collect()));
}
