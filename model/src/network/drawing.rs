//! The four kinds of network that are drawn from a seed.

use borsh::{BorshDeserialize, BorshSerialize};
use rustc_hash::FxHashSet;

use super::builder::sort;
use super::graph::{MOST_LINKS, MOST_NODES, Network};
use crate::memory::OutOfMemory;
use crate::memory::growth::{collected, with_room, zeroed};
use crate::parameter::named_choices;
use crate::random::{Generator, Seed};
use crate::setting_error::SettingError;

type Link = [u32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(crate) enum Kind {
    /// Erdős and Rényi's, with a fixed number of links.
    Random,
    Regular,
    /// Watts and Strogatz's.
    SmallWorld,
    /// Barabási and Albert's.
    ScaleFree,
}

named_choices!(
    Kind, "the kind of network",
    Self::Random => "random",
    Self::Regular => "regular",
    Self::SmallWorld => "small-world",
    Self::ScaleFree => "scale-free"
);

impl Kind {
    /// The letter of each of its numbers.
    pub(crate) fn letters(self) -> &'static [&'static str] {
        match self {
            Self::Random | Self::Regular => &["N", "K"],
            Self::SmallWorld => &["N", "K", "P"],
            Self::ScaleFree => &["N", "M"],
        }
    }
}

/// A kind of network with its numbers, which have been checked.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize)]
pub(crate) struct Drawing {
    pub(crate) kind: Kind,
    numbers: [f64; 3],
}

impl BorshDeserialize for Drawing {
    fn deserialize_reader<R: std::io::Read>(file: &mut R) -> std::io::Result<Self> {
        let (kind, numbers) = <(Kind, [f64; 3])>::deserialize_reader(file)?;
        Self::new(kind, &numbers)
            .map_err(|error| std::io::Error::new(std::io::ErrorKind::InvalidData, error.to_string()))
    }
}

impl Drawing {
    /// `numbers` has one for each of the kind's [letters](Kind::letters).
    pub(crate) fn new(kind: Kind, numbers: &[f64]) -> Result<Self, SettingError> {
        let number = |place: usize| numbers.get(place).copied().unwrap_or(0.0);
        let wrong = |place: usize, allowed: String| {
            let name = format!("{} of a {kind} network", kind.letters()[place]);
            SettingError::must_be(&name, &allowed, &number(place).to_string())
        };
        // An expression such as 0.1 * 30 misses its whole number by rounding.
        let whole = |place: usize, least: f64, most: f64| {
            Some(libm::round(number(place)))
                .filter(|whole| (whole - number(place)).abs() < 1e-6 && (least..=most).contains(whole))
                .ok_or_else(|| wrong(place, format!("a whole number from {least} to {most}")))
        };
        let nodes = whole(0, 2.0, MOST_NODES as f64)?;
        let degree = match kind {
            Kind::Random if (0.0..=nodes - 1.0).contains(&number(1)) => number(1),
            Kind::Random => return Err(wrong(1, format!("a number from 0 to {}", nodes - 1.0))),
            Kind::Regular | Kind::SmallWorld | Kind::ScaleFree => whole(1, 1.0, nodes - 1.0)?,
        };
        let drawing = Self { kind, numbers: [nodes, degree, number(2)] };
        match kind {
            Kind::Regular if nodes * degree % 2.0 == 1.0 => Err(wrong(1, "even, since N is odd".into())),
            Kind::SmallWorld if degree % 2.0 == 1.0 => Err(wrong(1, "even".into())),
            Kind::SmallWorld if !(0.0..=1.0).contains(&number(2)) => {
                Err(wrong(2, "a number from 0 to 1".into()))
            }
            _ if drawing.links() > MOST_LINKS => Err(SettingError::new(format!(
                "a network may have up to {MOST_LINKS} links, and this {kind} one would have {}",
                drawing.links()
            ))),
            _ => Ok(drawing),
        }
    }

    pub(crate) fn nodes(self) -> u32 {
        self.numbers[0] as u32
    }

    pub(crate) fn links(self) -> u64 {
        let [nodes, degree, _] = self.numbers;
        libm::round(if self.kind == Kind::ScaleFree {
            (nodes - degree) * degree
        } else {
            nodes * degree / 2.0
        }) as u64
    }

    /// The fewest neighbours that a node can have, and about the most that one will.
    pub(crate) fn degrees(self) -> [usize; 2] {
        let [nodes, degree, rewiring] = self.numbers;
        let tail = |mean: f64| 6.0 * mean.sqrt() + 6.0;
        let [fewest, most] = match self.kind {
            Kind::Random => [0.0, degree + tail(degree)],
            Kind::Regular => [degree; 2],
            Kind::SmallWorld => [degree / 2.0, degree + tail(degree * rewiring / 2.0)],
            Kind::ScaleFree => [1.0, 2.0 * degree * nodes.sqrt()],
        };
        [fewest as usize, most.min(nodes - 1.0) as usize]
    }

    pub(crate) fn draw(self, seed: Seed) -> Result<Network, OutOfMemory> {
        let generator = &mut Generator::new(seed);
        let (nodes, degree, count) = (self.nodes(), self.numbers[1] as u32, self.links());
        let possible = u64::from(nodes) * u64::from(nodes - 1) / 2;
        // Among the links of a dense network it would take long to find a new one, so those that it lacks are drawn.
        let is_dense = 2 * count > possible;
        let mut links = match self.kind {
            Kind::Random if is_dense => {
                all_but(nodes, random(nodes, (possible - count) as usize, generator)?)?
            }
            Kind::Random => random(nodes, count as usize, generator)?,
            Kind::Regular if is_dense => all_but(nodes, regular(nodes, nodes - 1 - degree, generator)?)?,
            Kind::Regular => regular(nodes, degree, generator)?,
            Kind::SmallWorld => small_world(nodes, degree, self.numbers[2], generator)?,
            Kind::ScaleFree => scale_free(nodes, degree, generator)?,
        };
        sort(&mut links);
        Network::of_sorted(nodes as usize, links)
    }
}

fn link(one: u32, other: u32) -> Link {
    [one.min(other), one.max(other)]
}

/// Any of so many `nodes` but `own`.
fn other_node(own: u32, nodes: u32, generator: &mut Generator) -> u32 {
    (own + 1 + generator.below(u64::from(nodes) - 1) as u32) % nodes
}

fn set_with_room(links: usize) -> Result<FxHashSet<Link>, OutOfMemory> {
    let mut set = FxHashSet::default();
    set.try_reserve(links).map_err(|_| OutOfMemory::of(16 * links as u64))?;
    Ok(set)
}

fn all_but(nodes: u32, mut lacking: Vec<Link>) -> Result<Vec<Link>, OutOfMemory> {
    sort(&mut lacking);
    let count = nodes as usize * (nodes as usize - 1) / 2 - lacking.len();
    let mut lacking = lacking.into_iter().peekable();
    let all = (0..nodes).flat_map(|low| (low + 1..nodes).map(move |high| [low, high]));
    collected(count, all.filter(|link| lacking.next_if_eq(link).is_none()))
}

/// So many different links, in ascending order. Each is drawn evenly, and drawn again if it was there.
fn random(nodes: u32, count: usize, generator: &mut Generator) -> Result<Vec<Link>, OutOfMemory> {
    let mut links: Vec<Link> = with_room(count)?;
    while links.len() < count {
        let known = links.len();
        links.resize_with(count, || {
            let one = generator.below(nodes.into()) as u32;
            link(one, other_node(one, nodes, generator))
        });
        sort(&mut links[known..]);
        // This sort merges the two parts in one pass.
        links.sort();
        links.dedup();
    }
    Ok(links)
}

/// Pairs the ends of all links at random. A pair that makes a loop or a second link changes ends with another link.
fn regular(nodes: u32, degree: u32, generator: &mut Generator) -> Result<Vec<Link>, OutOfMemory> {
    const MOST_TRIES: usize = 1000;
    let count = nodes as usize * degree as usize / 2;
    let mut ends = collected(2 * count, (0..nodes).cycle())?;
    let (mut links, mut known) = (with_room(count)?, set_with_room(count)?);
    while links.len() < count {
        links.clear();
        known.clear();
        for last in 1..ends.len() {
            ends.swap(last, generator.below(last as u64 + 1) as usize);
        }
        let mut unfit = Vec::new();
        for &[one, other] in ends.as_chunks().0 {
            let is_new = one != other && known.insert(link(one, other));
            if is_new { links.push(link(one, other)) } else { unfit.push([one, other]) }
        }
        for [one, other] in unfit {
            let mut exchange = || {
                let end = generator.below(2 * links.len() as u64) as usize;
                let old: Link = *links.get(end / 2)?;
                let new = [link(one, old[end % 2]), link(other, old[1 - end % 2])];
                let fits =
                    new[0] != new[1] && new.iter().all(|link| link[0] != link[1] && !known.contains(link));
                fits.then_some((end / 2, new))
            };
            // Only a tiny network can get stuck, and it is then drawn anew.
            let Some((place, new)) = (0..MOST_TRIES).find_map(|_| exchange()) else { break };
            known.remove(&std::mem::replace(&mut links[place], new[0]));
            known.extend(new);
            links.push(new[1]);
        }
    }
    Ok(links)
}

/// Goes round the ring once for each distance, and moves the far end of each link with the probability `rewiring`.
fn small_world(
    nodes: u32,
    degree: u32,
    rewiring: f64,
    generator: &mut Generator,
) -> Result<Vec<Link>, OutOfMemory> {
    let count = nodes as usize * degree as usize / 2;
    let ring =
        (1..=degree / 2).flat_map(|distance| (0..nodes).map(move |node| [node, (node + distance) % nodes]));
    let mut known = set_with_room(count)?;
    known.extend(ring.clone().map(|[node, far]| link(node, far)));
    let mut degrees = collected(nodes as usize, std::iter::repeat(degree))?;
    let rewired = ring.map(|[node, far]| {
        if generator.fraction() >= rewiring || degrees[node as usize] == nodes - 1 {
            return link(node, far);
        }
        let mut candidates = std::iter::repeat_with(|| other_node(node, nodes, generator));
        let new = candidates.find(|&other| !known.contains(&link(node, other))).unwrap_or(far);
        known.remove(&link(node, far));
        known.insert(link(node, new));
        degrees[far as usize] -= 1;
        degrees[new as usize] += 1;
        link(node, new)
    });
    collected(count, rewired)
}

/// Begins with a star. Each further node links to so many different ones, each drawn by its degree.
fn scale_free(nodes: u32, each: u32, generator: &mut Generator) -> Result<Vec<Link>, OutOfMemory> {
    let mut links: Vec<Link> = with_room((nodes - each) as usize * each as usize)?;
    links.extend((1..=each).map(|leaf| [0, leaf]));
    let mut last_picked_by: Vec<u32> = zeroed(nodes as usize)?;
    for node in each + 1..nodes {
        let earlier = links.len();
        while links.len() < earlier + each as usize {
            let other = links.as_flattened()[generator.below(2 * earlier as u64) as usize];
            if std::mem::replace(&mut last_picked_by[other as usize], node) != node {
                links.push([other, node]);
            }
        }
    }
    Ok(links)
}
