//! The file formats of Life's patterns.

mod course_json;
mod folded;
mod line;
mod macrocell;
mod macrocell_writer;
mod pattern_file;
mod pictures;
mod read;
mod rle;
mod runs;
mod sparse;
mod write;

pub use folded::Folded;
pub use pattern_file::PatternFile;
pub use read::AnyPattern;
pub use write::PatternFormat;
