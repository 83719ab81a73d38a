//! Finds the site and the table of each step on any space but a square.
//!
//! The surroundings of a step are *unfolded* into a tree: its cell, the picked neighbour, the further neighbours of each, and
//! so on as far as the rates see. A cell that is reached in two ways stands twice. So the tree's form depends only on how many
//! neighbours its cells have, and one circuit serves all steps of a form, however their cells are linked.
//!
//! ```text
//! [ the cell | the picked neighbour | the others of the cell | those of the picked one | theirs … ]
//! ```

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::circuit::{Circuit, EvaluationPoint, Link};
use super::sites::{FETCH_AHEAD, MOST_BORDERS, Sites};
use crate::lattice::engine::channels::Channels;
use crate::lattice::engine::sliced::step_list::StepList;
use crate::lattice::model::expression::{Expression, Node, Reading, Reads, Unfolded, View};
use crate::lattice::space::steps::mark;
use crate::lattice::space::{BEYOND, Neighbours, Space};
use crate::network::Network;

/// No tree has more cells.
const MOST_CELLS: f64 = 4096.0;

/// How many steps `rate` sees from its cell, and from the picked neighbour.
fn depths(rate: &Expression) -> [u32; 2] {
    let [own, other] =
        rate.node().operands().map(depths).fold([0; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
    match rate.node() {
        Node::Of(Reading::Count, _) | Node::Seen(View::Sum | View::Highest, _) => [own + 1, other],
        Node::Seen(View::Other, _) => [0, own.max(other)],
        _ => [own, other],
    }
}

/// The form of a tree: whether it has a picked neighbour, and how many further neighbours each of its cells has.
type Form = Vec<u32>;

#[derive(Clone)]
struct Unfolder {
    /// How far the rates see from the two cells. Each is the other's neighbour, so they differ by 1 at most.
    depths: [u32; 2],
    /// The form of the latest tree.
    form: Form,
    /// How far the rates see from each of its cells.
    sights: Vec<u32>,
}

impl Unfolder {
    fn new(channels: &Channels) -> Self {
        let all = channels.all.iter().map(|channel| depths(&channel.rate));
        let [own, other] = all.fold([0; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
        let other = if channels.has_pairs() { other.max(own.saturating_sub(1)) } else { 0 };
        Self { depths: [own.max(other.saturating_sub(1)), other], form: Vec::new(), sights: Vec::new() }
    }

    /// Adds the cells of a tree to `near`. `around` adds the neighbours of a cell to a list.
    #[inline(always)]
    fn unfold(&mut self, pair: [u32; 2], near: &mut Vec<u32>, around: impl Fn(u32, &mut Vec<u32>)) {
        let (root, has_partner) = (near.len(), pair[1] != BEYOND);
        near.extend([pair[0], if has_partner { pair[1] } else { pair[0] }]);
        self.form.clear();
        self.form.push(has_partner.into());
        self.sights.clear();
        self.sights.extend([self.depths[0], if has_partner { self.depths[1] } else { 0 }]);
        let mut place = 0;
        while let Some(&sight) = self.sights.get(place) {
            let first = near.len();
            if sight > 0 {
                around(near[root + place], near);
            }
            // The two cells of the step have their places already.
            if let Some(at) = near[first..].iter().position(|&cell| place < 2 && cell == pair[1 - place]) {
                near.swap_remove(first + at);
            }
            self.form.push((near.len() - first) as u32);
            // Where the rates see one step, no later cell has neighbours in the tree.
            if self.depths[0].max(self.depths[1]) > 1 {
                self.sights.resize(near.len() - root, sight.saturating_sub(1));
            }
            place += 1;
        }
    }

    /// `channels` in the latest tree, and the link of its step.
    fn tree(&self, channels: &Channels) -> (Channels, Link) {
        let has_partner = self.form[0] == 1;
        let mut lists = if has_partner { vec![vec![1], vec![0]] } else { vec![Vec::new(); 2] };
        for (place, &count) in self.form[1..].iter().enumerate() {
            let first = lists.len() as u32;
            lists[place].extend(first..first + count);
            lists.resize((first + count) as usize, Vec::new());
        }
        let mut tree = channels.clone();
        tree.neighbours = Neighbours::new(&Space::of_network(Arc::new(Network::of_lists(&lists))));
        (tree, Link { cell: 0, direction: 0, other: if has_partner { 1 } else { BEYOND } })
    }
}

/// `channels` in the largest tree of their space with the link of its step, unless that has too many cells.
pub(super) fn largest(channels: &Channels) -> Option<(Channels, Link)> {
    let mut unfolder = Unfolder::new(channels);
    let degree = channels.neighbours.directions;
    if unfolder.depths.map(|depth| libm::pow(degree as f64, depth.into())).iter().sum::<f64>() > MOST_CELLS {
        return None;
    }
    let around = |cell: u32, near: &mut Vec<u32>| {
        near.extend([cell ^ 1].into_iter().chain(std::iter::repeat(2)).take(degree))
    };
    unfolder.unfold([0, if channels.has_pairs() { 1 } else { BEYOND }], &mut Vec::new(), around);
    Some(unfolder.tree(channels))
}

#[derive(Clone)]
pub(super) struct Trees {
    channels: Arc<Channels>,
    unfolder: Unfolder,
    /// The site of each form.
    sites: FxHashMap<Form, u32>,
    /// For each site, its channels and its link.
    trees: Vec<Arc<(Channels, Link)>>,
    /// Where each table begins, by its site and by what else the rates read of a step.
    tables: FxHashMap<[u32; 4], u32>,
}

impl Trees {
    pub(super) fn new(channels: Arc<Channels>) -> Self {
        let (sites, trees, tables) = Default::default();
        Self { unfolder: Unfolder::new(&channels), channels, sites, trees, tables }
    }

    /// Finds the cells, the site and the table of each step of `list`.
    pub(super) fn prepare(&mut self, sites: &mut Sites, list: &StepList) {
        if sites.borders.is_empty() || sites.borders.len() > MOST_BORDERS {
            sites.borders.clear();
            self.tables.clear();
        }
        let channels = self.channels.clone();
        let (world, has_pairs) = (&channels.neighbours, channels.has_pairs());
        let reads = |reads: Reads| u32::from(channels.reads.intersects(reads)).wrapping_neg();
        // With a place, the picked neighbour has one too.
        let counted = [
            reads(Reads::PLACE | Reads::WEIGHT),
            reads(Reads::FAR_PLACE | Reads::WEIGHT),
            reads(Reads::STEP),
        ];
        sites.near.clear();
        sites.roots.clear();
        sites.of_steps.iter_mut().for_each(Vec::clear);
        let mut latest = (Form::new(), u32::MAX, [u32::MAX; 4], 0);
        for step in 0..list.len {
            let (cell, marks, direction) = (list.first[step], list.marks[step], list.directions[step]);
            let other = if has_pairs && marks & !mark::LINK == 0 { list.second[step] } else { BEYOND };
            let root = sites.near.len();
            sites.roots.push(root as u32);
            self.unfolder.unfold([cell, other], &mut sites.near, |cell, near| world.add_to(cell, near));
            // Most steps are like the one before.
            if !self.unfolder.form.iter().eq(&latest.0) {
                latest.0.clone_from(&self.unfolder.form);
                latest.1 = self.site(sites);
            }
            let (site, on_a_link) = (latest.1, marks == mark::LINK);
            let key = [
                2 * site + u32::from(on_a_link),
                cell & counted[0],
                other & counted[1],
                direction & counted[2],
            ];
            if key != latest.2 {
                let table = self.tables.entry(key).or_insert_with(|| {
                    let (tree, link) = &*self.trees[site as usize];
                    let cells = &sites.near[root..].to_vec();
                    let unfolded = Some(Unfolded { cells, world });
                    let link = Link { direction: direction as usize, ..*link };
                    sites.add_table(
                        tree,
                        site,
                        EvaluationPoint { link, unfolded, turn: sites.turn },
                        on_a_link,
                    )
                });
                (latest.2, latest.3) = (key, *table);
            }
            sites.of_steps[0].push(site);
            sites.of_steps[1].push(latest.3);
        }
        sites.roots.resize(list.len + FETCH_AHEAD + 1, sites.near.len() as u32);
    }

    /// The number of the site of the latest tree.
    fn site(&mut self, sites: &mut Sites) -> u32 {
        if let Some(&site) = self.sites.get(&self.unfolder.form) {
            return site;
        }
        let (tree, link) = self.unfolder.tree(&self.channels);
        let circuit = Arc::new(Circuit::new(&tree, link));
        sites.nodes += circuit.nodes(&tree);
        let site = sites.add(circuit, tree.states, (link.other != BEYOND).into(), |cell| cell);
        self.trees.push(Arc::new((tree, link)));
        self.sites.insert(self.unfolder.form.clone(), site);
        site
    }
}
