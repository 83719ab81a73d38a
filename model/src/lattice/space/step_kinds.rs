//! What [random steps](super::steps) have in common on every space.

/// Steps drawn at once.
pub(in crate::lattice) const GROUP: usize = 16;

/// The bits of a step's marks. Most steps have none.
pub(in crate::lattice) mod mark {
    /// The second cell lies beyond the right edge, as the first one sees it. Off a square, this marks any
    /// step that finds no neighbour.
    pub(in crate::lattice) const RIGHT: u32 = 1;
    /// It lies beyond the left edge.
    pub(in crate::lattice) const LEFT: u32 = 2;
    /// It lies beyond the bottom edge.
    pub(in crate::lattice) const DOWN: u32 = 4;
    /// Nothing happens in this step.
    pub(in crate::lattice) const VOID: u32 = 8;
    /// It is along a link that was drawn evenly.
    pub(in crate::lattice) const LINK: u32 = 16;
}

/// The kinds of step that a model needs on a network.
#[derive(Clone, Copy)]
pub(in crate::lattice) struct Mix {
    /// The share of them that [go along a link](super::steps::link_share).
    pub(in crate::lattice) link_share: f64,
    /// Whether the others need a neighbour. Finding one in a large network is most of their cost.
    pub(in crate::lattice) needs_picks: bool,
    /// Whether every second step goes along a link, in the place of that share by chance.
    pub(in crate::lattice) alternates: bool,
}
