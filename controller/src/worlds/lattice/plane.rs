//! The flat grid that a view shows of any space: a lattice itself, a layer of a cube, or a network's nodes in rows.

use biotope_model::lattice::Settings;
use biotope_model::{Dimensions, Size};

/// One layer of a cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer {
    /// The axis that it cuts across: 0 for x, 1 for y and 2 for z.
    pub axis: usize,
    /// Where it cuts that, from 0.
    pub index: u32,
}

impl Layer {
    /// What each axis is called.
    pub const AXES: [&str; 3] = ["x", "y", "z"];

    /// The layer across `axis` that has the middle of a cube of this `size`.
    pub fn middle(axis: usize, size: Dimensions) -> Self {
        Self { axis, index: size.sides()[axis] / 2 }
    }

    /// The axes that run across and down its picture.
    fn own_axes(self) -> [usize; 2] {
        [[2, 1], [0, 2], [0, 1]][self.axis]
    }
}

/// Which cell of a space stands at each column and row of a view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    /// A lattice of one layer.
    Flat(Size),
    /// A layer of a cube of this size.
    Layer(Dimensions, Layer),
    /// So many nodes, in the rows of a square.
    Nodes(u32),
}

impl Plane {
    /// The plane that is shown of a world with these `settings`. A cube shows the nearest that it has to `layer`, or else its middle one.
    pub fn of(settings: &Settings, layer: Option<Layer>) -> Self {
        let size = settings.size();
        if settings.is_network() {
            Self::Nodes(size.width)
        } else if size.depth == 1 {
            Self::Flat(size.layer())
        } else {
            let Layer { axis, index } = layer.unwrap_or(Layer::middle(2, size));
            Self::Layer(size, Layer { axis, index: index.min(size.sides()[axis] - 1) })
        }
    }

    /// Its columns and rows.
    pub fn size(self) -> Size {
        match self {
            Self::Flat(size) => size,
            Self::Layer(size, layer) => {
                let [width, height] = layer.own_axes().map(|axis| size.sides()[axis]);
                Size { width, height }
            }
            Self::Nodes(nodes) => {
                let width = (nodes - 1).isqrt() + 1;
                Size { width, height: nodes.div_ceil(width) }
            }
        }
    }

    /// The place in the world of a column and a row that it has. The last row of nodes may have none at its end.
    pub fn place(self, [column, row]: [u32; 2]) -> Option<[u32; 3]> {
        match self {
            Self::Flat(_) => Some([column, row, 0]),
            Self::Layer(_, layer) => {
                let mut place = [layer.index; 3];
                let [across, down] = layer.own_axes();
                (place[across], place[down]) = (column, row);
                Some(place)
            }
            Self::Nodes(nodes) => {
                Some([row * self.size().width + column, 0, 0]).filter(|&[node, ..]| node < nodes)
            }
        }
    }

    /// The column and the row of a `place` in the world, if it shows that.
    pub fn position(self, place: [u32; 3]) -> Option<[u32; 2]> {
        match self {
            Self::Flat(_) => Some([place[0], place[1]]),
            Self::Layer(_, layer) => {
                (place[layer.axis] == layer.index).then(|| layer.own_axes().map(|axis| place[axis]))
            }
            Self::Nodes(_) => Some([place[0] % self.size().width, place[0] / self.size().width]),
        }
    }

    /// "z = 12", if it is a layer.
    pub fn layer_name(self) -> Option<String> {
        let Self::Layer(_, Layer { axis, index }) = self else { return None };
        Some(format!("{} = {index}", Layer::AXES[axis]))
    }
}
