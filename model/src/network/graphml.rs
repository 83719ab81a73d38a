//! GraphML, as networkx, igraph, Gephi and yEd write it.

use std::borrow::Cow;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::builder::NetworkBuilder;
use crate::format_error::FormatError;
use crate::memory::growth::grow_to;
use crate::setting_error::{SettingError, quoted};

const MOST_KEYS: usize = 10_000;

/// What the data under a key are to us.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Datum {
    Weight,
    /// A node's x or y.
    Position(usize),
}

/// The element whose data come next.
#[derive(Clone, Copy)]
enum Owner {
    None,
    Key(Option<Datum>),
    Node(u32),
    /// Its nodes and its weight.
    Edge([u32; 2], f64),
}

struct Graph<'a> {
    network: &'a mut NetworkBuilder,
    keys: Vec<(String, Datum)>,
    graphs: usize,
    is_directed: bool,
    default_weight: f64,
    owner: Owner,
    /// What the next text is.
    datum: Option<Datum>,
    positions: Vec<[f32; 2]>,
}

pub(super) fn read(text: &[u8], network: &mut NetworkBuilder) -> Result<(), FormatError> {
    let mut reader = Reader::from_reader(text);
    reader.config_mut().expand_empty_elements = true;
    let mut graph = Graph {
        network,
        keys: Vec::new(),
        graphs: 0,
        is_directed: false,
        default_weight: 1.0,
        owner: Owner::None,
        datum: None,
        positions: Vec::new(),
    };
    let mut depth = 0;
    loop {
        let taken = match reader.read_event() {
            Ok(Event::Start(element)) => {
                depth += 1;
                graph.begin(&element)
            }
            Ok(Event::End(element)) => {
                depth -= 1;
                graph.end(element.local_name().as_ref())
            }
            Ok(Event::Text(text)) => graph.take(&text),
            Ok(Event::CData(text)) => graph.take(&text),
            Ok(Event::Eof) if depth > 0 => Err(SettingError::new("it is cut short")),
            Ok(Event::Eof) => break,
            Ok(_) => Ok(()),
            Err(error) => Err(not_xml(error)),
        };
        taken.map_err(|error| {
            let before = text.get(..reader.buffer_position() as usize).unwrap_or(text);
            FormatError::AtLine(1 + memchr::memchr_iter(b'\n', before).count() as u64, error.to_string())
        })?;
    }
    if graph.graphs == 0 {
        return Err(FormatError::whole("it has no <graph>, so it is no GraphML file"));
    }
    graph.network.set_positions(graph.positions);
    Ok(())
}

fn not_xml(error: impl ToString) -> SettingError {
    let cause: String = error.to_string().replace(char::is_control, " ").chars().take(200).collect();
    SettingError::new(format!("this is not valid XML: {cause}"))
}

fn attribute<'a>(element: &'a BytesStart, name: &str) -> Result<Option<Cow<'a, str>>, SettingError> {
    let found = element.try_get_attribute(name).map_err(not_xml)?;
    found.map(|found| found.normalized_value(XmlVersion::Implicit1_0).map_err(not_xml)).transpose()
}

impl Graph<'_> {
    fn node(&mut self, element: &BytesStart, name: &str) -> Result<u32, SettingError> {
        let id = attribute(element, name)?
            .ok_or_else(|| SettingError::new(format!("this element has no {name}")))?;
        self.network.node(&id)
    }

    fn begin(&mut self, element: &BytesStart) -> Result<(), SettingError> {
        let directed = || {
            SettingError::new(
                "this graph is directed, and a network's links go both ways: save it as undirected, as networkx's \
                 to_undirected() makes it",
            )
        };
        match element.local_name().as_ref() {
            b"key" => self.begin_key(element)?,
            b"default" => self.datum = if let Owner::Key(datum) = self.owner { datum } else { None },
            b"graph" if self.graphs > 0 => {
                return Err(SettingError::new("this is a second graph, and a file may have one"));
            }
            b"graph" => {
                self.graphs += 1;
                self.is_directed =
                    attribute(element, "edgedefault")?.is_some_and(|it| it.eq_ignore_ascii_case("directed"));
            }
            b"hyperedge" => return Err(SettingError::new("a link joins two nodes, and this is a hyperedge")),
            b"node" => self.owner = Owner::Node(self.node(element, "id")?),
            b"edge" => {
                let own = attribute(element, "directed")?.map(|it| it == "true" || it == "1");
                if own.unwrap_or(self.is_directed) {
                    return Err(directed());
                }
                let nodes = [self.node(element, "source")?, self.node(element, "target")?];
                self.owner = Owner::Edge(nodes, self.default_weight);
            }
            b"data" => {
                let key = attribute(element, "key")?.unwrap_or_default();
                self.datum = self.keys.iter().find(|(id, _)| *id == key).map(|&(_, datum)| datum);
            }
            // yEd keeps a node's position here, with y growing downwards.
            b"Geometry" => {
                for (axis, name, sign) in [(0, "x", 1.0), (1, "y", -1.0)] {
                    let place = attribute(element, name)?.and_then(|it| it.parse::<f32>().ok());
                    self.place(axis, sign * place.unwrap_or(f32::NAN))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn begin_key(&mut self, element: &BytesStart) -> Result<(), SettingError> {
        let id = attribute(element, "id")?.unwrap_or_default();
        let datum = match attribute(element, "attr.name")?.unwrap_or(id.clone()).to_lowercase().as_str() {
            "weight" => Some(Datum::Weight),
            "x" | "lon" | "longitude" => Some(Datum::Position(0)),
            "y" | "lat" | "latitude" => Some(Datum::Position(1)),
            _ => None,
        };
        let is_of_nodes = attribute(element, "for")?.is_some_and(|owner| owner == "node");
        let datum = datum.filter(|&datum| !(datum == Datum::Weight && is_of_nodes));
        self.keys.extend(datum.filter(|_| self.keys.len() < MOST_KEYS).map(|datum| (id.into(), datum)));
        self.owner = Owner::Key(datum);
        Ok(())
    }

    fn take(&mut self, text: &[u8]) -> Result<(), SettingError> {
        let Some(datum) = self.datum.filter(|_| !text.trim_ascii().is_empty()) else { return Ok(()) };
        let text = String::from_utf8_lossy(text.trim_ascii());
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
        match (datum, &mut self.owner, number) {
            (Datum::Position(axis), ..) => self.place(axis, number.unwrap_or(f64::NAN) as f32)?,
            (Datum::Weight, Owner::Key(_), Some(number)) => self.default_weight = number,
            (Datum::Weight, Owner::Edge(_, weight), Some(number)) => *weight = number,
            (Datum::Weight, Owner::Key(_) | Owner::Edge(..), None) => {
                self.network.distrust_weights(|| format!("its file has the weight {}", quoted(&text)));
            }
            (Datum::Weight, Owner::Node(_) | Owner::None, _) => {}
        }
        Ok(())
    }

    fn place(&mut self, axis: usize, place: f32) -> Result<(), SettingError> {
        if let Owner::Node(node) = self.owner {
            grow_to(&mut self.positions, self.network.nodes())?;
            self.positions.resize(self.network.nodes(), [f32::NAN; 2]);
            self.positions[node as usize][axis] = place;
        }
        Ok(())
    }

    fn end(&mut self, name: &[u8]) -> Result<(), SettingError> {
        self.datum = None;
        if !matches!(name, b"key" | b"node" | b"edge") {
            return Ok(());
        }
        match std::mem::replace(&mut self.owner, Owner::None) {
            Owner::Edge(nodes, weight) => self.network.link(nodes, weight),
            Owner::None | Owner::Key(_) | Owner::Node(_) => Ok(()),
        }
    }
}
