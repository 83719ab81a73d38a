//! An edge list: two nodes in each row, and perhaps a weight.

use std::borrow::Cow;

use super::builder::NetworkBuilder;
use crate::format_error::FormatError;
use crate::setting_error::quoted;
use crate::text::table::{Row, Table, is_comment};

const MOST_ROW_MEGABYTES: u64 = 2;
/// A title and a header lie within so many rows, which also show what the columns hold.
const FIRST_ROWS: usize = 64;

/// What programs call the two columns of nodes, in lower case and without spaces or signs.
const HEADINGS: [[&str; 2]; 14] = [
    ["source", "target"],
    ["from", "to"],
    ["v1", "v2"],
    ["x1", "x2"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["id1", "id2"],
    ["vertex1", "vertex2"],
    ["src", "dst"],
    ["sourceid", "targetid"],
    ["fromnodeid", "tonodeid"],
    ["sender", "receiver"],
    ["ego", "alter"],
    ["tail", "head"],
];
const WEIGHT_HEADINGS: [&str; 4] = ["weight", "weights", "v3", "x3"];
const ADVICE: &str = "put a header such as source,target,weight above the links";

/// Where a row has what. Columns count from 0.
#[derive(Clone, Copy)]
struct Columns {
    nodes: [usize; 2],
    weight: Option<usize>,
    /// The most fields that a row may have.
    count: usize,
}

impl Columns {
    const PLAIN: Self = Self { nodes: [0, 1], weight: Some(2), count: 3 };

    fn has_headings(row: &Row) -> bool {
        let has = |wanted: &&str| row.fields.iter().any(|name| plain(name) == *wanted);
        HEADINGS.iter().any(|pair| pair.iter().all(has))
    }

    /// Those that `header` names. `first` is the row below it.
    fn named(header: &Row, first: Option<&Row>) -> Option<Self> {
        let mut names: Vec<String> = header.fields.iter().map(|name| plain(name)).collect();
        // R's write.table gives the column of its rows' numbers no heading.
        if first.is_some_and(|first| first.fields.len() == names.len() + 1 && first.field(0) == "1") {
            names.insert(0, String::new());
        }
        let place = |wanted: &str| names.iter().position(|name| name == wanted);
        let is_numbered = header.field(0).is_empty()
            && header.fields.len() >= 3
            && first.is_none_or(|first| !Self::has_headings(first));
        let known = HEADINGS.iter().find_map(|&[one, other]| Some([place(one)?, place(other)?]));
        let nodes = known.or(is_numbered.then_some([1, 2]))?;
        // pandas numbers the columns of a table that has no names for them.
        let third = (known.is_none() && names[1..] == ["0", "1", "2"]).then_some(3);
        Some(Self {
            nodes,
            weight: WEIGHT_HEADINGS.into_iter().find_map(place).or(third),
            count: names.len(),
        })
    }
}

/// A heading as [`HEADINGS`] has them.
fn plain(name: &str) -> String {
    name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}

fn number(field: &str) -> Option<f64> {
    field.parse().ok().or_else(|| field.replace(',', ".").parse().ok())
}

/// NumPy and R may write the node 100000 as `1e+05` or `100000.0`.
pub(super) fn node_name(field: &str) -> Cow<'_, str> {
    let is_float = field.starts_with(|first: char| first.is_ascii_digit()) && field.contains(['.', '+']);
    let whole =
        is_float.then(|| field.parse::<f64>().ok()).flatten().filter(|it| it.fract() == 0.0 && *it < 1e15);
    whole.map_or(field.into(), |number| number.to_string().into())
}

/// The fields of a row that is no comment. networkx ends a row with a dictionary, which counts as one field.
fn fields<'a>(record: &'a csv::StringRecord, is_spaced: bool, found: &mut Vec<&'a str>) -> Option<String> {
    found.clear();
    let mut all = record.iter().map(str::trim).filter(|field| !(is_spaced && field.is_empty()));
    while let Some(field) = all.next() {
        if found.is_empty() && (is_comment(field) || field.starts_with('%')) {
            return None;
        }
        if field.starts_with('{') && found.len() >= 2 {
            return Some(Vec::from_iter([field].into_iter().chain(all)).join(" "));
        }
        found.push(field);
    }
    while found.pop_if(|field| field.is_empty()).is_some() {}
    None
}

/// What a `dictionary` such as `{'weight': 0.5}` has under that key. NumPy's numbers stand in brackets.
fn weight_in(dictionary: &str) -> &str {
    let Some((_, rest)) = dictionary.split_once("'weight':").or(dictionary.split_once("\"weight\":")) else {
        return "";
    };
    let value = rest.trim_start().split([' ', '}']).next().unwrap_or_default().trim_end_matches(',');
    value.split_once('(').map_or(value, |(_, inner)| inner.trim_end_matches(')'))
}

/// Calls `visit` with the line, the fields and any dictionary of each row of `text`, as long as that gives true.
fn for_each_row(
    text: &[u8],
    mut visit: impl FnMut(u64, &[&str], Option<&str>) -> Result<bool, FormatError>,
) -> Result<(), FormatError> {
    // The commas within a dictionary set no fields apart.
    let is_data = |line: &[u8]| line.first().is_some_and(|first| !b"#%".contains(first));
    let mut table = Table::open_up_to(text, is_data, b'{', MOST_ROW_MEGABYTES)?;
    let is_spaced = table.delimiter() == b' ';
    while let Some(record) = table.next_record()? {
        let mut found = Vec::with_capacity(4);
        let dictionary = fields(record.fields, is_spaced, &mut found);
        if !found.is_empty() && !visit(record.line, &found, dictionary.as_deref())? {
            break;
        }
    }
    Ok(())
}

/// The columns of a file that begins with these `rows`, and the line of its first link.
fn layout(rows: &[Row]) -> Result<(Columns, u64), FormatError> {
    let is_numeric =
        |row: &Row| row.fields.len() >= 2 && row.fields[..2].iter().all(|it| number(it).is_some());
    let Some(last) = rows.last() else { return Err(FormatError::whole("it holds no links")) };
    // A title has one field, or else words where the links have numbers.
    let is_title = |row: &Row| {
        row.fields.len() == 1 || (is_numeric(last) && row.fields.iter().all(|it| number(it).is_none()))
    };
    let titles = rows.iter().take_while(|row| is_title(row)).count();
    for (place, row) in rows.iter().enumerate().take(titles.max(3) + 1) {
        // A spreadsheet may have a row that groups the columns, with blanks between its words.
        let is_no_link = |above: &Row| {
            is_title(above)
                || above.fields.len() != last.fields.len()
                || above.fields.contains(&String::new())
        };
        let is_first = rows[..place].iter().all(is_no_link);
        if let Some(columns) = Columns::named(row, rows.get(place + 1)).filter(|_| is_first) {
            if columns.nodes == [1, 2]
                && row.fields.len() > 3
                && rows[place + 1..].iter().zip(&row.fields[1..]).all(|(below, name)| below.field(0) == name)
                && rows.len() > place + 3
                && columns.weight.is_none()
            {
                return Err(row.error(
                    "this heads a matrix, and a network is a list of links: write two nodes in each row",
                ));
            }
            return Ok((columns, row.line + 1));
        }
    }
    let links = &rows[titles..];
    let Some(first) = links.first() else { return Err(rows[0].error(too_few(&rows[0].fields[0]))) };
    let has_named_nodes =
        rows[..titles].iter().any(|row| row.fields.len() > 1) && !links.iter().all(is_numeric);
    if has_named_nodes {
        return Ok((Columns::PLAIN, rows[rows.iter().take_while(|row| row.fields.len() == 1).count()].line));
    }
    if links.len() > 1
        && number(first.field(2)).is_none()
        && !first.field(2).is_empty()
        && number(last.field(2)).is_some()
    {
        return Ok((Columns::PLAIN, first.line + 1));
    }
    Ok((Columns::PLAIN, first.line))
}

fn too_few(field: &str) -> String {
    format!("a link needs two nodes, and this row has only {}", quoted(field))
}

/// What could make a file with no header mean something else, as long as it still could.
struct Ambiguities {
    /// The first row, while neither of its nodes has come again and they are no numbers. It may be a header.
    lone_words: Option<u64>,
    /// The next number, while the first of three columns of whole numbers counts the rows.
    next_number: Option<u64>,
    rows: u64,
}

impl Ambiguities {
    fn note(&mut self, line: u64, fields: &[&str], nodes: [u32; 2]) {
        let whole = |column: usize| fields.get(column).and_then(|field| field.parse::<u64>().ok());
        if self.rows == 0 {
            self.lone_words = fields[..2].iter().all(|field| number(field).is_none()).then_some(line);
            self.next_number = whole(0).filter(|&first| first <= 1);
        } else if nodes[0].min(nodes[1]) < 2 {
            self.lone_words = None;
        }
        if self.next_number.is_some() {
            self.next_number = self
                .next_number
                .filter(|&next| whole(0) == Some(next) && whole(2).is_some())
                .map(|it| it + 1);
        }
        self.rows += 1;
    }

    fn check(&self, first_line: u64) -> Result<(), FormatError> {
        let unclear =
            |line: u64, what: &str| Err(FormatError::AtLine(line, format!("{what}: {ADVICE}, and no other")));
        match (self.lone_words, self.next_number) {
            (Some(line), _) if self.rows > 2 => {
                unclear(line, "neither of these names comes again, so this row could be a link or a header")
            }
            (_, Some(_)) if self.rows > 3 => unclear(
                first_line,
                "the first column counts up, so it could be nodes or the numbers of the rows",
            ),
            _ => Ok(()),
        }
    }
}

pub(super) fn read(text: &[u8], network: &mut NetworkBuilder) -> Result<(), FormatError> {
    let mut rows = Vec::new();
    for_each_row(text, |line, fields, _| {
        rows.push(Row { line, fields: fields.iter().map(|&field| field.into()).collect() });
        Ok(rows.len() < FIRST_ROWS)
    })?;
    let (columns, first_line) = layout(&rows)?;
    let has_header = rows.iter().any(|row| row.line < first_line && row.fields.len() > 1);
    let mut ambiguities = Ambiguities { lone_words: None, next_number: None, rows: 0 };
    for_each_row(text, |line, fields, dictionary| {
        if line < first_line {
            return Ok(true);
        }
        let at_line = |fault: String| FormatError::AtLine(line, fault);
        if fields.len() > columns.count.max(columns.nodes[1] + 1)
            || (dictionary.is_some() && fields.len() > 2)
        {
            return Err(at_line(format!(
                "this row has {} fields, and a link has two nodes and perhaps a weight. Put a name with spaces in \
                 quotes, or {ADVICE}",
                fields.len() + usize::from(dictionary.is_some())
            )));
        }
        let field = |column: usize| fields.get(column).copied().unwrap_or_default();
        let names = columns.nodes.map(field);
        if names.contains(&"") {
            return Err(at_line(too_few(&names.concat())));
        }
        let mut node =
            |name: &str| network.node(&node_name(name)).map_err(|error| at_line(error.to_string()));
        let nodes = [node(names[0])?, node(names[1])?];
        let typed = dictionary.map_or_else(|| columns.weight.map_or("", field), weight_in);
        let weight = if typed.is_empty() { Some(1.0) } else { number(typed).filter(|it| it.is_finite()) };
        if weight.is_none() && !has_header && dictionary.is_none() {
            return Err(at_line(format!(
                "the third field must be a weight, not {}: {ADVICE}",
                quoted(typed)
            )));
        } else if weight.is_none() {
            network.distrust_weights(|| format!("line {line} of its file has the weight {}", quoted(typed)));
        }
        if !has_header {
            ambiguities.note(line, fields, nodes);
        }
        network.link(nodes, weight.unwrap_or(1.0)).map_err(|error| at_line(error.to_string()))?;
        Ok(true)
    })?;
    ambiguities.check(first_line)
}
