//! A file with a node and its state in each row.

use std::borrow::Cow;
use std::io::{self, Read, Write};

use rustc_hash::FxHashMap;

use super::edge_list::node_name;
use super::graph::Network;
use crate::cells::{Cells, Legend, OUTSIDE};
use crate::format_error::FormatError;
use crate::grid::Dimensions;
use crate::memory::growth::{check_free, collected};
use crate::setting_error::quoted;
use crate::text::table::{Table, is_comment};

const MOST_ROW_MEGABYTES: u64 = 2;
/// A title and a header lie within so many rows.
const MOST_ROWS_ABOVE: usize = 20;

/// A spreadsheet would take a name that begins so for a formula, and our reader for a comment. It is written after an
/// apostrophe, and so is a name that begins with one.
fn needs_apostrophe(name: &str) -> bool {
    name.starts_with(['=', '+', '-', '@', '#', '\'']) && name.parse::<i64>().is_err()
}

impl Cells {
    /// Reads the state of each of so many `nodes`. They have the names of `network`, or else their numbers from 0.
    pub fn of_nodes(
        file: impl Read,
        nodes: u32,
        network: Option<&Network>,
        legend: &Legend,
    ) -> Result<Self, FormatError> {
        let name_of =
            |node: u32| network.map_or_else(|| node.to_string().into(), |network| network.name(node));
        check_free(80 * nodes as usize)?;
        let numbers: FxHashMap<Cow<str>, u32> = (0..nodes).map(|node| (name_of(node), node)).collect();
        let number_of = |field: &str| {
            let plain = field.strip_prefix('\'').filter(|name| needs_apostrophe(name)).unwrap_or(field);
            numbers.get(plain).or_else(|| numbers.get(&*node_name(plain))).copied()
        };
        let mut states = collected(nodes as usize, std::iter::repeat(OUTSIDE))?;
        let is_data = |line: &[u8]| line.first().is_some_and(|&first| first != b'#');
        let mut table = Table::open(file, is_data, MOST_ROW_MEGABYTES)?;
        let (mut rows_above, mut has_begun) = (0, false);
        let mut columns = None;
        while let Some(record) = table.next_record()? {
            let at_line = |fault: String| FormatError::AtLine(record.line, fault);
            let column_of = |heading: &str| {
                record.fields.iter().position(|field| field.trim().eq_ignore_ascii_case(heading))
            };
            // Two columns in the usual order need no header, and R may put its rows' numbers before them.
            if !has_begun
                && let (Some(node), Some(state)) = (column_of("node"), column_of("state"))
                && (record.fields.len() > 2 || state < node)
            {
                columns = Some([node, state]);
                continue;
            }
            let fields: Vec<&str> = match columns {
                Some(columns) => {
                    columns.map(|column| record.fields.get(column).unwrap_or_default().trim()).into()
                }
                None => {
                    record.fields.iter().map(str::trim).filter(|field| !field.is_empty()).take(4).collect()
                }
            };
            // pandas and R put the row's number first.
            let (name, state) = match fields[..] {
                [first, ..] if is_comment(first) => continue,
                [name, state] => (name, state),
                [row, name, state] if row.parse::<u64>().is_ok() => (name, state),
                _ => ("", ""),
            };
            let (node, found) = (number_of(name), legend.state_in(state));
            if !has_begun && node.is_none() && found.is_none() && rows_above < MOST_ROWS_ABOVE {
                rows_above += 1;
                continue;
            }
            has_begun = true;
            if name.is_empty() {
                return Err(at_line(
                    "a start on a network must have a node and its state in each row".into(),
                ));
            }
            let node = node.ok_or_else(|| at_line(format!("the network has no node {}", quoted(name))))?;
            let state = found.ok_or_else(|| {
                at_line(format!("the state of {} {}", quoted(name), legend.no_state(state)))
            })?;
            if std::mem::replace(&mut states[node as usize], state) != OUTSIDE {
                return Err(at_line(format!("the node {} has a row already", quoted(name))));
            }
        }
        if let Some(first) = states.iter().position(|&state| state == OUTSIDE) {
            let lacking = states.iter().filter(|&&state| state == OUTSIDE).count();
            return Err(FormatError::Whole(format!(
                "it gives no state to {lacking} of the {nodes} nodes, such as {}: give each a row with its name and its state",
                quoted(&name_of(first as u32))
            )));
        }
        Self::new(Dimensions::row(nodes), states).map_err(FormatError::whole)
    }
}

impl Network {
    /// Writes each node with its state in `states`, by that state's name among `names`.
    pub(crate) fn write_states(&self, states: &[u8], names: &[String], out: impl Write) -> io::Result<()> {
        let mut table = csv::Writer::from_writer(out);
        // This keeps the kind of a failed write, which tells a closed pipe from a fault.
        let failed = |error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        };
        table.write_record(["node", "state"]).map_err(failed)?;
        for (node, &state) in (0..).zip(states) {
            let name = self.name(node);
            let name = if needs_apostrophe(&name) { format!("'{name}").into() } else { name };
            table.write_record([&*name, &names[usize::from(state)]]).map_err(failed)?;
        }
        table.flush()
    }
}
