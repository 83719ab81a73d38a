//! A network as the engines read it.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Read, Write};
use std::sync::OnceLock;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::cells::rectangle::LONGEST_RING;
use crate::memory::OutOfMemory;
use crate::memory::growth::{read_list, zeroed};

pub(super) const MOST_NODES: u64 = LONGEST_RING;
/// A file may list each of half so many links both ways.
pub(super) const MOST_LINKS: u64 = 25_000_000;

/// What was left out of a network's list of links.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dropped {
    /// The links that had been listed before, either way round.
    pub repeats: usize,
    /// The links from a node to itself.
    pub loops: usize,
}

impl Dropped {
    /// Whether nothing was.
    pub fn is_nothing(self) -> bool {
        self == Self::default()
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |count: usize, one: &str, more: &str| match count {
            0 => None,
            1 => Some(format!("1 {one}")),
            _ => Some(format!("{count} {more}")),
        };
        let repeats = part(self.repeats, "link that was listed before", "links that were listed before");
        let loops = part(self.loops, "link of a node to itself", "links of nodes to themselves");
        write!(f, "left out {}", Vec::from_iter(repeats.into_iter().chain(loops)).join(" and "))
    }
}

/// Nodes, numbered from 0, and undirected links between them. No two links join the same nodes.
#[derive(Clone, Debug, Default)]
pub struct Network {
    /// In ascending order, each with its lower node first.
    links: Vec<[u32; 2]>,
    /// Where the neighbours of each node begin, and where those of the last end.
    starts: Vec<u32>,
    /// The neighbours of each node are in ascending order.
    neighbours: Vec<u32>,
    degrees: [usize; 2],
    weight_range: Option<[f64; 2]>,
    details: Details,
    pub(super) dropped: Dropped,
    layout: OnceLock<Vec<[f32; 2]>>,
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        (self.nodes(), &self.links, &self.details) == (other.nodes(), &other.links, &other.details)
    }
}

/// No weight or position is NaN.
impl Eq for Network {}

/// What a file says of a network besides its links. A list is empty if it says nothing of that.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Details {
    /// One for each link.
    pub(super) weights: Vec<f64>,
    /// Why its weights cannot be used, if they cannot.
    pub(super) wrong_weight: Option<String>,
    /// One for each node.
    pub(super) names: Vec<String>,
    pub(super) positions: Vec<[f32; 2]>,
}

impl Network {
    /// `links` must be as the field of that name has them.
    pub(super) fn of_sorted(nodes: usize, links: Vec<[u32; 2]>) -> Result<Self, OutOfMemory> {
        let mut starts: Vec<u32> = zeroed(nodes + 2)?;
        links.as_flattened().iter().for_each(|&node| starts[node as usize + 2] += 1);
        let degrees = || starts[2..].iter().map(|&degree| degree as usize);
        let degrees = [degrees().min(), degrees().max()].map(Option::unwrap_or_default);
        for node in 2..starts.len() {
            starts[node] += starts[node - 1];
        }
        // Each node's start stands one place too far, and has become that of the next once its neighbours are in.
        let mut neighbours: Vec<u32> = zeroed(2 * links.len())?;
        for &[low, high] in &links {
            for [node, other] in [[low, high], [high, low]] {
                let next = &mut starts[node as usize + 1];
                neighbours[*next as usize] = other;
                *next += 1;
            }
        }
        starts.pop();
        Ok(Self { links, starts, neighbours, degrees, ..Self::default() })
    }

    /// Nodes that have these `lists` of neighbours, whether or not those have them too. It has no [links](Network::links).
    pub(crate) fn of_lists(lists: &[Vec<u32>]) -> Self {
        let mut network = Self { starts: vec![0], ..Self::default() };
        for list in lists {
            network.neighbours.extend(list);
            network.starts.push(network.neighbours.len() as u32);
            network.degrees[1] = network.degrees[1].max(list.len());
        }
        network
    }

    /// How many nodes it has.
    pub fn nodes(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    /// Each link once, with its lower node first.
    pub fn links(&self) -> &[[u32; 2]] {
        &self.links
    }

    /// The nodes that are linked to `node`.
    #[inline(always)]
    pub fn neighbours(&self, node: u32) -> &[u32] {
        let node = node as usize;
        &self.neighbours[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// The fewest and the most neighbours that a node has.
    pub fn degrees(&self) -> [usize; 2] {
        self.degrees
    }

    /// What its file calls `node`, or else its number.
    pub fn name(&self, node: u32) -> Cow<'_, str> {
        self.details.names.get(node as usize).map_or_else(|| node.to_string().into(), Cow::from)
    }

    /// The x and the upward y of each node, if its file gives them all.
    pub fn positions(&self) -> Option<&[[f32; 2]]> {
        Some(&self.details.positions[..]).filter(|positions| !positions.is_empty())
    }

    /// Where a view has laid its nodes out, once one has. The next view need not do that again.
    pub fn layout(&self) -> &OnceLock<Vec<[f32; 2]>> {
        &self.layout
    }

    /// What was left out of its list of links.
    pub fn dropped(&self) -> Dropped {
        self.dropped
    }

    /// Whether any link has another weight than 1.
    pub(crate) fn has_weights(&self) -> bool {
        !self.details.weights.is_empty()
    }

    /// Why no rate may read its weights, if none may.
    pub(crate) fn wrong_weight(&self) -> Option<&str> {
        self.details.wrong_weight.as_deref()
    }

    /// The least and the greatest weight.
    pub(crate) fn weight_range(&self) -> [f64; 2] {
        self.weight_range.unwrap_or([1.0; 2])
    }

    /// This network with these `details`.
    pub(super) fn with(self, details: Details) -> Self {
        let weights = || details.weights.iter().copied();
        let weight_range = weights().reduce(f64::min).zip(weights().reduce(f64::max)).map(Into::into);
        Self { details, weight_range, ..self }
    }

    /// The weight of the link between two nodes.
    pub fn weight(&self, one: u32, other: u32) -> f64 {
        let place = self.links.binary_search(&[one.min(other), one.max(other)]).ok();
        place.and_then(|place| self.details.weights.get(place)).copied().unwrap_or(1.0)
    }
}

impl BorshSerialize for Network {
    fn serialize<W: Write>(&self, out: &mut W) -> io::Result<()> {
        let Details { weights, wrong_weight, names, positions } = &self.details;
        (self.nodes() as u32, &self.links, weights, wrong_weight, names, positions).serialize(out)
    }
}

impl BorshDeserialize for Network {
    fn deserialize_reader<R: Read>(file: &mut R) -> io::Result<Self> {
        let nodes = u32::deserialize_reader(file)?;
        let links: Vec<[u32; 2]> = list(file, MOST_LINKS)?;
        let details = Details {
            weights: list(file, MOST_LINKS)?,
            wrong_weight: BorshDeserialize::deserialize_reader(file)?,
            names: list(file, MOST_NODES)?,
            positions: list(file, MOST_NODES)?,
        };
        let is_sound = (2..=MOST_NODES).contains(&nodes.into())
            && links.is_sorted_by(|one, next| one < next)
            && links.iter().all(|&[low, high]| low < high && high < nodes)
            && [0, links.len()].contains(&details.weights.len())
            && details.weights.iter().all(|weight| weight.is_finite())
            && details.positions.as_flattened().iter().all(|place| place.is_finite())
            && [details.names.len(), details.positions.len()]
                .iter()
                .all(|len| [0, nodes as usize].contains(len));
        if !is_sound {
            return Err(damaged());
        }
        Ok(Self::of_sorted(nodes as usize, links)?.with(details))
    }
}

/// A list of up to so many items, as Borsh stores one.
fn list<T: BorshDeserialize>(file: &mut impl Read, most: u64) -> io::Result<Vec<T>> {
    match u32::deserialize_reader(file)? {
        count if u64::from(count) > most => Err(damaged()),
        count => read_list(count as usize, || T::deserialize_reader(file)),
    }
}

fn damaged() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "its network is damaged")
}
