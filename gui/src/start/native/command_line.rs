//! What only a terminal asks for: help, completions, or a link to open.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use biotope_controller::{Error, arguments};
use biotope_model::SettingError;
use clap::{Arg, Command, value_parser};
use clap_complete::Shell;

use crate::app::launch::{self, Launch};

const COMPLETIONS: &str = "completions";

impl Launch {
    pub(crate) fn parse(line: impl IntoIterator<Item = OsString>) -> Result<Self, Error> {
        let line = Vec::from_iter(line);
        if let [_, first, rest @ ..] = &line[..]
            && let Some(fragment) = first.to_str().and_then(fragment_of_link)
        {
            if !rest.is_empty() {
                let advice = "a link stands alone: add options to its end, with + between the words";
                return Err(SettingError::new(advice).into());
            }
            return Self::of_link(fragment);
        }
        let names: Vec<&str> = launch::command_names().chain([COMPLETIONS]).collect();
        let matches = parser().get_matches_from(arguments::tidy(line, &names));
        if let Some(&shell) = matches.subcommand_matches(COMPLETIONS).and_then(|given| given.get_one("shell"))
        {
            print_completions(shell);
        }
        Self::of_matches(&matches)
    }
}

/// What follows the `#`, if `word` is a link or the ending of one, and no file's name.
fn fragment_of_link(word: &str) -> Option<&str> {
    let (address, fragment) = word.split_once('#')?;
    let is_link = address.is_empty() || address.starts_with("https://") || address.starts_with("http://");
    (is_link && !Path::new(word).exists()).then_some(fragment)
}

fn parser() -> Command {
    launch::parser().subcommand(
        Command::new(COMPLETIONS)
            .about("Print the script with which a shell completes these commands and options")
            .after_help("Example:\n  biotope-gui completions bash > biotope-gui.bash")
            .arg(Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(Shell))),
    )
}

/// Ends the program, as `--help` does.
fn print_completions(shell: Shell) -> ! {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut parser(), "biotope-gui", &mut script);
    // For bash, clap_complete spells the hyphen in our name in two ways, and so completes no option.
    let script = String::from_utf8_lossy(&script).replace("biotope__subcmd__gui", "biotope__gui");
    std::process::exit(i32::from(std::io::stdout().write_all(script.as_bytes()).is_err()))
}
