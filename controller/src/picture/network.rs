//! A network as a picture: where its nodes lie, and its pixels.

use biotope_model::Size;
use biotope_model::network::Network;
use fjadra::{Link, ManyBody, Node, PositionX, PositionY, SimulationBuilder};
use futures_lite::future::{block_on, yield_now};

use super::palette::BLANK;

/// What a picture has for a link.
pub(crate) const LINK: u8 = BLANK - 1;

const MOST_NODES: usize = 5000;
const MOST_LINKS: usize = 50_000;

/// How strongly the middle draws each node, which keeps the lone ones near.
const PULL: f64 = 0.03;

/// Whether `network` is small enough to be drawn with its links. A larger one is drawn as a grid of its nodes.
pub fn is_drawn(network: &Network) -> bool {
    network.nodes() <= MOST_NODES && network.links().len() <= MOST_LINKS
}

/// Where each node lies, across and up, if its file tells or it has been laid out.
pub fn positions(network: &Network) -> Option<&[[f32; 2]]> {
    network.positions().or(network.layout().get().map(Vec::as_slice))
}

/// Finds the [`positions`] of a network whose nodes repel each other, and whose links are springs. The same network
/// always gets the same ones. `show` sees each step, and stops the work if it gives false.
pub async fn lay_out(network: &Network, mut show: impl FnMut(Vec<[f32; 2]>) -> bool) {
    let links = network.links().iter().map(|&[one, other]| (one as usize, other as usize));
    let mut forces = SimulationBuilder::new()
        .build((0..network.nodes()).map(|_| Node::default()))
        .add_force("springs", Link::new(links).iterations(2))
        .add_force("repulsion", ManyBody::new())
        .add_force("x", PositionX::new().strength(PULL))
        .add_force("y", PositionY::new().strength(PULL));
    while positions(network).is_none() {
        forces.tick(1);
        let now = Vec::from_iter(forces.positions().map(|position| position.map(|side| side as f32)));
        if forces.is_finished() {
            network.layout().get_or_init(|| now);
        } else if !show(now) {
            return;
        }
        yield_now().await;
    }
}

/// Positions that have been fitted into a frame.
pub struct Fitted {
    /// The middle of each node, across and down.
    pub middles: Vec<[f32; 2]>,
    /// The radius of a node's disc.
    pub radius: f32,
}

impl Fitted {
    /// Enlarges `positions` until their discs fill a `frame` of this width and height, and centres them in it.
    pub fn of(positions: &[[f32; 2]], frame: [f32; 2]) -> Self {
        let shorter = frame[0].min(frame[1]);
        let radius = shorter * (0.19 / (positions.len() as f32).sqrt()).min(0.03);
        let ends = [0, 1].map(|axis| {
            let along = || positions.iter().map(|position| f64::from(position[axis]));
            [along().fold(f64::INFINITY, f64::min), along().fold(f64::NEG_INFINITY, f64::max)]
        });
        let room = |axis: usize| f64::from(frame[axis] - 3.0 * radius) / (ends[axis][1] - ends[axis][0]);
        let scale = Some(room(0).min(room(1))).filter(|scale| scale.is_finite()).unwrap_or(0.0);
        let fit = |position: &[f32; 2]| {
            [0, 1].map(|axis| {
                let offset = f64::from(position[axis]) - ends[axis][0].midpoint(ends[axis][1]);
                frame[axis] / 2.0 + [1.0, -1.0][axis] * (offset * scale) as f32
            })
        };
        Self { middles: positions.iter().map(fit).collect(), radius }
    }
}

/// The pixels of a picture of this `size`, in which each node has one of `states`. It lays the network out if need be.
pub(crate) fn draw(network: &Network, states: &[u8], size: Size) -> Vec<u8> {
    block_on(lay_out(network, |_| true));
    let Fitted { middles, radius } =
        Fitted::of(positions(network).unwrap_or_default(), [size.width as f32, size.height as f32]);
    let mut pixels = vec![BLANK; size.area() as usize];
    let mut put = |x: f32, y: f32, ink: u8| {
        if (0.0..size.width as f32).contains(&x) && (0.0..size.height as f32).contains(&y) {
            pixels[y as usize * size.width as usize + x as usize] = ink;
        }
    };
    for link in network.links() {
        let [from, to] = link.map(|node| middles[node as usize]);
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).ceil();
        for share in (0..steps as u32).map(|step| step as f32 / steps) {
            put(from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1]), LINK);
        }
    }
    let reach = radius.ceil() as i32;
    for (&[x, y], &state) in middles.iter().zip(states) {
        for (right, down) in
            (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |right| (right as f32, down as f32)))
        {
            if right * right + down * down <= radius * radius {
                put(x + right, y + down, state);
            }
        }
    }
    pixels
}
