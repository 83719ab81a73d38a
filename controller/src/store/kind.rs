//! The kinds of Biotope's files, and how each is recognised from its first bytes.
//!
//! File names are ignored, since the mistake to guard against is a wrong name. A table is recognised by
//! a column or two, so that a new parameter or a new state needs no change in this file.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use biotope_model::flood::Entry;
use biotope_model::lattice::Model;
use biotope_model::race::Roster;
use biotope_model::rps::Community;
use biotope_model::{Grid, Table, text};

/// How much of a file is looked at. It holds more than one row of the widest world.
const SAMPLE_BYTES: usize = 64 << 10;
/// How many rows of title may stand above a table's header.
pub(crate) const MOST_TITLE_ROWS: usize = 20;
/// A few digits that would pass for a smaller board are more likely something else.
const LEAST_BOARD_SIDE: u32 = 3;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Checkpoint,
    Counts,
    /// A lattice's states, a pattern of Life, or all that is on the vehicles' field.
    Cells,
    /// Life's log, or the vehicles' births.
    Log,
    /// A picture of a world, a screenshot or a plot.
    Picture,
    Movie,
    SweepRows,
    SweepSettings,
    /// The sums of a sweep's curves, or one of its batches.
    SweepState,
    Summary,
    Series,
    Correlation,
    Spectrum,
    Patches,
    Crossings,
    Slopes,
    FloodGame,
    /// A file of the data folder.
    UserData,
    Model,
    Dominance,
    Network, // Biotope reads the remaining kinds and never writes them.
    FloodBoards,
    Roster,
}

/// What a file of each kind may start with.
const SIGNATURES: &[(&[u8], Kind)] = &[
    (b"BIOTOPE\n\x01\0sweep ", Kind::SweepState),
    (super::checkpoint::MAGIC, Kind::Checkpoint),
    (b"\x89PNG", Kind::Picture),
    (b"<svg", Kind::Picture),
    (b"GIF89a", Kind::Movie),
    (b"\x93NUMPY", Kind::Cells),
    (b"kind,x,y,", Kind::Cells),
    (b"ncols ", Kind::Cells),
    (b"node,state", Kind::Cells),
    (b"#Life 1.0", Kind::Cells),
    (b"[M2]", Kind::Cells),
    (b"!Name", Kind::Cells),
    (b"!Rule", Kind::Cells),
    (b"GENERATION ", Kind::Log),
    (b"turn,id,parent,", Kind::Log),
    (b"# Flood-It.", Kind::FloodGame),
];

/// The strings that a JSON file of each kind has, all of them.
const JSON_STRINGS: &[(&[&str], Kind)] = &[
    (&["biotope sweep"], Kind::SweepSettings),
    (&["version", "scores"], Kind::UserData),
    (&["version", "settings"], Kind::UserData),
    (&["version", "hinted"], Kind::UserData),
    (&["version", "unsaved"], Kind::UserData),
    (&["world_size"], Kind::Cells),
];

/// The columns that a table of each kind has, all of them, in any order and among any others.
/// The first that fits counts.
const COLUMNS: &[(&[&str], Kind)] = &[
    (&["xdim", "run"], Kind::SweepRows),
    (&["xdim", "runs", "extinct"], Kind::Summary),
    (&["distance", "correlation"], Kind::Correlation),
    (&["distance", "correlation_mean"], Kind::Correlation),
    (&["wave_number", "spectrum"], Kind::Spectrum),
    (&["wave_number", "spectrum_mean"], Kind::Spectrum),
    (&["xdim", "runs"], Kind::Series),
    (&["xdim", "next_xdim", "crossing"], Kind::Crossings),
    (&["xdim", "slope", "slope_se"], Kind::Slopes),
    (&["state", "size", "patches"], Kind::Patches),
];

/// The first column of a run's counts has one of these names.
const TURN_COLUMNS: &[&str] = &["turn", "generation"];

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Checkpoint => "a checkpoint",
            Self::Counts => "a run's counts",
            Self::Cells => "a world's cells",
            Self::Log => "a run's log",
            Self::Picture => "a picture",
            Self::Movie => "an animated GIF",
            Self::SweepRows => "a sweep's rows",
            Self::SweepSettings => "a sweep's settings",
            Self::SweepState => "a sweep's saved work",
            Self::Summary => "a sweep's summary",
            Self::Series => "a sweep's series",
            Self::Correlation => "a correlation function",
            Self::Spectrum => "a spectrum",
            Self::Patches => "the sizes of patches",
            Self::Crossings => "a sweep's crossings",
            Self::Slopes => "a sweep's slopes",
            Self::FloodGame => "a game of Flood-It",
            Self::UserData => "Biotope's scores or settings",
            Self::FloodBoards => "several boards of Flood-It",
            Self::Dominance => "a dominance matrix",
            Self::Network => "a network",
            Self::Model => "a lattice model",
            Self::Roster => "a roster of the race",
        })
    }
}

impl Kind {
    /// The kind of the regular file at `path`, or `None` if it is no file of Biotope's.
    pub(crate) fn of_file(path: &Path) -> io::Result<Option<Self>> {
        let mut sample = Vec::new();
        File::open(path)?.take(SAMPLE_BYTES as u64).read_to_end(&mut sample)?;
        Ok(Self::of(&sample))
    }

    /// The kind of a file that starts with `sample`. The strictest tests come first.
    pub(crate) fn of(sample: &[u8]) -> Option<Self> {
        let signed = SIGNATURES.iter().find(|(signature, _)| sample.starts_with(signature));
        let lines = whole_lines(sample);
        signed
            .map(|&(_, kind)| kind)
            .or_else(|| of_text(&text::lossy(lines)))
            .or_else(|| of_table(lines))
            .or_else(|| of_input(lines))
    }
}

/// `sample` without the line that the limit on its length has cut short.
fn whole_lines(sample: &[u8]) -> &[u8] {
    match sample.iter().rposition(|&byte| byte == b'\n') {
        Some(last_line_end) if sample.len() == SAMPLE_BYTES => &sample[..=last_line_end],
        _ => sample,
    }
}

fn of_text(text: &str) -> Option<Kind> {
    if text.trim_start().starts_with('{') {
        let has = |string: &&str| text.contains(&format!("\"{string}\""));
        return JSON_STRINGS.iter().find(|(strings, _)| strings.iter().all(has)).map(|&(_, kind)| kind);
    }
    if text.trim_start().starts_with('<') && text.contains("<graphml") {
        return Some(Kind::Network);
    }
    let first = text.lines().find(|line| !line.starts_with('#'))?.replace(' ', "");
    let is_rle = first.starts_with("x=") && first.contains(",y=");
    let is_state = |field: &str| field == "NA" || field.parse::<u8>().is_ok();
    let is_grid = first.contains(',') && text.lines().all(|line| line.split(',').all(is_state));
    (is_rle || is_grid).then_some(Kind::Cells)
}

/// A table keeps its kind after a spreadsheet has saved it.
fn of_table(sample: &[u8]) -> Option<Kind> {
    let mut rows = Table::new(sample).ok()?.take(MOST_TITLE_ROWS).map_while(Result::ok);
    rows.find_map(|row| {
        let has = |name: &&str| row.fields.iter().any(|field| field.eq_ignore_ascii_case(name));
        let by_columns = COLUMNS.iter().find(|(names, _)| names.iter().all(has)).map(|&(_, kind)| kind);
        let starts_with_turn = TURN_COLUMNS.iter().any(|name| row.field(0).eq_ignore_ascii_case(name));
        let is_counts = row.line == 1 && starts_with_turn && row.fields.len() > 1;
        by_columns.or(is_counts.then_some(Kind::Counts))
    })
}

/// Files that users write have no signature, so their own readers judge them.
fn of_input(sample: &[u8]) -> Option<Kind> {
    if Model::read(sample).is_ok() {
        return Some(Kind::Model);
    }
    if Community::from_csv(sample).is_ok() {
        return Some(Kind::Dominance);
    }
    if Roster::from_csv(sample).is_ok() {
        return Some(Kind::Roster);
    }
    let mut boards = Entry::read_all(sample).ok()?.into_iter().map(Entry::into_board);
    let size = boards.next()?.size();
    let kind = if boards.next().is_some() { Kind::FloodBoards } else { Kind::FloodGame };
    (size.width.min(size.height) >= LEAST_BOARD_SIDE).then_some(kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_are_known_whatever_their_parameters_and_states() {
        for (text, kind) in [
            ("xdim,ydim,beta,engine,seed,run,turn,s,i,runs,first_extinction\n", Kind::SweepRows),
            ("\u{feff}My sweep\r\n\r\nRUN;XDIM;YDIM\r\n1;8;8\r\n2;8;8\r\n", Kind::SweepRows),
            ("xdim,ydim,beta,engine,seed,turn,runs,extinct\n", Kind::Summary),
            ("turn,susceptible,infected\n0,1,0\n1,0,1\n", Kind::Counts),
            ("states = ['a', 'b']\nreactions = ['a -> b @ 1']\n", Kind::Model),
            ("#N Glider\n#C A comment\nx=3, y=3\nbo$2bo$3o!\n", Kind::Cells),
        ] {
            assert_eq!(Kind::of(text.as_bytes()), Some(kind), "{text}");
        }
    }

    #[test]
    fn a_long_binary_file_is_known_by_its_whole_signature() {
        for (name, kind) in [("sweep batch", Kind::SweepState), ("life", Kind::Checkpoint)] {
            let file = tempfile::NamedTempFile::new().unwrap();
            let no_line_ends = vec![0; 2 * SAMPLE_BYTES];
            crate::store::checkpoint::write(name, 1, &file, |out| io::Write::write_all(out, &no_line_ends))
                .unwrap();
            assert_eq!(Kind::of_file(file.path()).unwrap(), Some(kind), "{name}");
        }
    }

    #[test]
    fn other_files_have_no_kind() {
        for text in
            ["", "\n", "older", "42\n", "turn left at the church\n", "{\"version\": 2}", "a,b\n3.5,7\n"]
        {
            assert_eq!(Kind::of(text.as_bytes()), None, "{text}");
        }
    }
}
