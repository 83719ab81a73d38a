//! The loop that feeds a reader, and what it counts as a fault.
//!
//! A fault is a panic, which includes an overflow and a reader's own assertions, a hang, or a message
//! that holds a control code or has no end. Under `ulimit -v`, a huge allocation is one too. An input
//! that gets a new kind of answer joins those that are mutated, which leads the loop deeper in.

use std::collections::HashSet;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{env, fs, panic, thread};

use super::mutator::Mutator;

/// Without `FUZZ_SECONDS`, each reader gets this many inputs.
const USUAL_INPUTS: u64 = 1000;
/// Only a hang takes so long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);
const LONGEST_MESSAGE: usize = 2000;
const LARGEST_CORPUS: usize = 2000;

/// What was read, in words, or why it was refused.
pub(crate) type Answer = Result<String, Box<dyn std::error::Error>>;

/// A file for the readers that take a path, in a folder of its own.
pub(crate) struct Scratch(PathBuf);

impl Scratch {
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub(crate) fn file(&self, name: &str, bytes: &[u8]) -> PathBuf {
        // Some file systems wait for the disk when a file is emptied and written again.
        let _ = fs::remove_file(self.path(name));
        fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }
}

/// Feeds `read` with mutations of `samples`, each of which it must accept as it is.
pub(crate) fn fuzz(samples: &[impl AsRef<[u8]>], read: fn(&[u8], &Scratch) -> Answer) {
    let mut temporary = tempfile::TempDir::with_prefix("biotope-fuzz-").unwrap();
    let folder = temporary.path().to_owned();
    let scratch = Scratch(temporary.path().into());
    let corpus = Vec::from_iter(samples.iter().map(|sample| sample.as_ref().to_vec()));
    // A long run's findings are kept. A short one finds them again at once.
    temporary.disable_cleanup(setting("FUZZ_SECONDS").is_some());
    println!("The inputs are in {folder:?}");
    let (pulse, pulses) = mpsc::sync_channel(1 << 12);
    let worker = thread::spawn(move || feed(corpus, read, &scratch, &pulse));
    let silence = loop {
        thread::sleep(Duration::from_millis(50));
        match pulses.recv_timeout(PATIENCE) {
            Ok(()) => pulses.try_iter().for_each(drop),
            Err(silence) => break silence,
        }
    };
    assert_eq!(silence, RecvTimeoutError::Disconnected, "it hangs on the file 'latest'");
    assert_eq!(worker.join().unwrap(), 0, "the inputs at fault are the files 'fault-N'");
}

fn setting(name: &str) -> Option<u64> {
    env::var(name).ok().map(|text| text.parse().unwrap())
}

/// Returns how many kinds of fault it found.
fn feed(
    mut corpus: Vec<Vec<u8>>,
    read: fn(&[u8], &Scratch) -> Answer,
    scratch: &Scratch,
    pulse: &SyncSender<()>,
) -> usize {
    for sample in &corpus {
        read(sample, scratch).unwrap();
    }
    let seconds = setting("FUZZ_SECONDS");
    let mut mutator = Mutator::new(setting("FUZZ_SEED").unwrap_or(0));
    let began = Instant::now();
    let mut inputs = 0;
    let mut accepted = 0;
    let mut answers = HashSet::new();
    let mut faults = HashSet::new();
    let samples = corpus.clone();
    let mut latest = Latest::new(scratch);
    while seconds.map_or(inputs < USUAL_INPUTS, |seconds| began.elapsed().as_secs() < seconds) {
        let input = mutator.input(if inputs % 2 == 0 { &samples } else { &corpus });
        latest.keep(&input);
        let _ = pulse.try_send(());
        inputs += 1;
        match panic::catch_unwind(|| checked(read(&input, scratch))) {
            Ok((is_accepted, words)) => {
                accepted += u64::from(is_accepted);
                if corpus.len() < LARGEST_CORPUS && answers.insert(kind(&words)) {
                    corpus.push(input);
                }
            }
            Err(panic) => {
                let words = panic.downcast_ref::<String>().map(String::as_str);
                if faults.insert(kind(words.or(panic.downcast_ref().copied()).unwrap_or_default())) {
                    scratch.file(&format!("fault-{}", faults.len()), &input);
                }
            }
        }
    }
    println!("{inputs} inputs, {accepted} accepted, {} kinds of answer", answers.len());
    faults.len()
}

/// The input that is being read, on disk, where it outlasts a hang or an abort.
struct Latest(fs::File);

impl Latest {
    fn new(scratch: &Scratch) -> Self {
        Self(fs::File::create(scratch.path("latest")).unwrap())
    }

    fn keep(&mut self, input: &[u8]) {
        self.0.rewind().and_then(|()| self.0.write_all(input)).unwrap();
        self.0.set_len(input.len() as u64).unwrap();
    }
}

fn checked(answer: Answer) -> (bool, String) {
    let is_accepted = answer.is_ok();
    let words = answer.unwrap_or_else(|error| error.to_string());
    assert!(!words.contains(|letter: char| letter.is_control() && letter != '\n'), "control code: {words:?}");
    assert!(
        words.len() <= LONGEST_MESSAGE,
        "endless message: {:?}",
        words.chars().take(60).collect::<String>()
    );
    (is_accepted, words)
}

/// A message without its numbers and what it quotes.
fn kind(words: &str) -> String {
    let start = words.find(['\'', '`']);
    let end = words.rfind(['\'', '`']);
    let rest = start.zip(end).map_or(words.into(), |(start, end)| [&words[..start], &words[end..]].concat());
    rest.chars().filter(char::is_ascii_alphabetic).take(160).collect()
}
