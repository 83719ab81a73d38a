//! Gathers nodes and links as a file or a program lists them.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::graph::{Details, Dropped, MOST_LINKS, MOST_NODES, Network};
use crate::memory::OutOfMemory;
use crate::memory::growth::{collected, grow_to, push};
use crate::setting_error::{SettingError, quoted};

const LONGEST_NAME: usize = 1000;
const UNSEEN: u32 = u32::MAX;

/// A network that is being listed. Its nodes are numbered as they first appear.
#[derive(Default)]
pub struct NetworkBuilder {
    /// The number of each node whose name is a small whole number, as in most large files. It fits a cache far better
    /// than the table of all others does.
    by_numeral: Vec<u32>,
    by_name: HashTable<u32>,
    nodes: u32,
    links: Vec<[u32; 2]>,
    loops: usize,
    /// Its weights reach only to the last link that has another than 1.
    details: Details,
}

impl NetworkBuilder {
    /// A network of so many `nodes`, which have no names.
    pub fn numbered(nodes: u64) -> Result<Self, SettingError> {
        check_nodes(nodes)?;
        Ok(Self { nodes: nodes as u32, ..Self::default() })
    }

    /// Refuses so many `links`, if they are too many to list.
    pub fn check_links(links: u64) -> Result<(), SettingError> {
        if links > MOST_LINKS {
            return Err(SettingError::new(format!(
                "a network may list up to {MOST_LINKS} links, not {links}"
            )));
        }
        Ok(())
    }

    /// The number of the node called `name`, which is added if it is new.
    pub fn node(&mut self, name: &str) -> Result<u32, SettingError> {
        let is_plain = name == "0" || name.starts_with(|first| ('1'..='9').contains(&first));
        if let Some(numeral) =
            name.parse::<usize>().ok().filter(|&numeral| is_plain && numeral < MOST_NODES as usize)
        {
            if self.by_numeral.len() <= numeral {
                grow_to(&mut self.by_numeral, numeral + 1)?;
                self.by_numeral.resize(numeral + 1, UNSEEN);
            }
            if self.by_numeral[numeral] == UNSEEN {
                self.by_numeral[numeral] = self.add(name)?;
            }
            return Ok(self.by_numeral[numeral]);
        }
        let hash = FxBuildHasher.hash_one(name);
        if let Some(&node) = self.by_name.find(hash, |&node| self.details.names[node as usize] == name) {
            return Ok(node);
        }
        let node = self.add(name)?;
        let hash_of = |&node: &u32| FxBuildHasher.hash_one(self.details.names[node as usize].as_str());
        self.by_name.try_reserve(1, hash_of).map_err(|_| OutOfMemory::of(10 * u64::from(node)))?;
        self.by_name.insert_unique(hash, node, hash_of);
        Ok(node)
    }

    fn add(&mut self, name: &str) -> Result<u32, SettingError> {
        if name.is_empty() || name.len() > LONGEST_NAME || name.contains(char::is_control) {
            let allowed = format!("1 to {LONGEST_NAME} bytes of text with no control code");
            return Err(SettingError::must_be("a node's name", &allowed, name));
        }
        check_nodes(u64::from(self.nodes) + 1)?;
        push(&mut self.details.names, name.into())?;
        self.nodes += 1;
        Ok(self.nodes - 1)
    }

    /// Adds a link between two nodes.
    pub fn link(&mut self, [one, other]: [u32; 2], weight: f64) -> Result<(), SettingError> {
        if one.max(other) >= self.nodes {
            let allowed = format!("below {}", self.nodes);
            return Err(SettingError::must_be("a node's number", &allowed, &one.max(other).to_string()));
        }
        if one == other {
            self.loops += 1;
            return Ok(());
        }
        Self::check_links(self.links.len() as u64 + 1)?;
        if !weight.is_finite() {
            self.distrust_weights(|| format!("a link has the weight {weight}"));
        } else if weight != 1.0 {
            let weights = &mut self.details.weights;
            grow_to(weights, self.links.len())?;
            weights.resize(self.links.len(), 1.0);
            push(weights, weight)?;
        }
        Ok(push(&mut self.links, [one.min(other), one.max(other)])?)
    }

    /// Notes why the weights cannot be used. That matters only to a model whose rates name them.
    pub fn distrust_weights(&mut self, reason: impl FnOnce() -> String) {
        self.details.wrong_weight.get_or_insert_with(reason);
    }

    /// Gives each node its x and its y. They count only if all nodes have finite ones.
    pub fn set_positions(&mut self, positions: Vec<[f32; 2]>) {
        self.details.positions = positions;
    }

    pub(super) fn nodes(&self) -> usize {
        self.nodes as usize
    }

    /// The network that has been listed.
    pub fn finish(mut self) -> Result<Network, SettingError> {
        if self.nodes < 2 {
            return Err(SettingError::new(format!("a network needs at least 2 nodes, not {}", self.nodes)));
        }
        (self.by_numeral, self.by_name) = Default::default();
        let listed = self.links.len();
        if self.details.weights.is_empty() {
            sort(&mut self.links);
            self.links.dedup();
        } else {
            self.sort_with_weights()?;
        }
        let positions = &mut self.details.positions;
        if positions.len() != self.nodes as usize || !positions.as_flattened().iter().all(|it| it.is_finite())
        {
            positions.clear();
        }
        let dropped = Dropped { repeats: listed - self.links.len(), loops: self.loops };
        let mut network = Network::of_sorted(self.nodes as usize, self.links)?.with(self.details);
        network.dropped = dropped;
        Ok(network)
    }

    fn sort_with_weights(&mut self) -> Result<(), OutOfMemory> {
        let weights = std::mem::take(&mut self.details.weights).into_iter().chain(std::iter::repeat(1.0));
        let mut weighted =
            collected(self.links.len(), std::mem::take(&mut self.links).into_iter().zip(weights))?;
        weighted.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        if let Some([one, other]) = weighted.array_windows().find(|[a, b]| a.0 == b.0 && a.1 != b.1) {
            let names = &self.details.names;
            let [low, high] =
                one.0.map(|node| names.get(node as usize).map_or(node.to_string(), |name| quoted(name)));
            self.distrust_weights(|| {
                format!("the link of {low} and {high} is listed with the weights {} and {}", one.1, other.1)
            });
        }
        weighted.dedup_by_key(|&mut (link, _)| link);
        self.links = collected(weighted.len(), weighted.iter().map(|&(link, _)| link))?;
        self.details.weights = collected(weighted.len(), weighted.iter().map(|&(_, weight)| weight))?;
        Ok(())
    }
}

fn check_nodes(nodes: u64) -> Result<(), SettingError> {
    if nodes > MOST_NODES {
        return Err(SettingError::new(format!("a network may have up to {MOST_NODES} nodes")));
    }
    Ok(())
}

/// Puts `links` in ascending order.
pub(super) fn sort(links: &mut [[u32; 2]]) {
    links.sort_unstable_by_key(|&[low, high]| u64::from(low) << 32 | u64::from(high));
}
