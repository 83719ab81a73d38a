//! Reads a network from a file of either kind, which its first character tells.

use std::io::Read;

use super::builder::NetworkBuilder;
use super::graph::{MOST_LINKS, Network};
use super::{edge_list, graphml};
use crate::format_error::FormatError;
use crate::text;

const MOST_MEGABYTES: u64 = 500;
/// The lines of an edge list that may hold no link.
const MOST_OTHER_LINES: u64 = 1000;

impl Network {
    /// Reads an edge list or a GraphML file. The whole file is counted first, so one that is too long is refused at once.
    pub fn read(file: impl Read) -> Result<Self, FormatError> {
        let text = text::read(file, MOST_MEGABYTES, "a network")?;
        let mut network = NetworkBuilder::default();
        let is_graphml = text.trim_ascii_start().starts_with(b"<");
        let count = if is_graphml {
            memchr::memmem::find_iter(&text, b"<edge").count() as u64
        } else {
            (memchr::memchr_iter(b'\n', &text).count() as u64).saturating_sub(MOST_OTHER_LINES)
        };
        if count > MOST_LINKS {
            return Err(FormatError::Whole(format!(
                "it lists more than {MOST_LINKS} links, the limit for a network"
            )));
        }
        if is_graphml {
            graphml::read(&text, &mut network)?
        } else {
            edge_list::read(&text, &mut network)?
        }
        drop(text);
        network.finish().map_err(FormatError::whole)
    }
}
