//! One vehicle, and how it steers.

use fearless_simd::Simd;

use super::index::Index;
use super::lineage::Lineage;
use super::{Birth, Dna, Gene, Item, Point, VehicleId};
use crate::Turn;
use crate::random::Generator;

/// Also how near an item must be to be eaten.
pub(super) const TOP_SPEED: f32 = 5.0;
const TOP_FORCE: f32 = 0.1;
/// Nearer than this to an edge, a vehicle seeks the centre.
const MARGIN: f32 = 20.0;

/// In hundredths, so that no rounding decides a death.
type Health = i64;
const HEALTH_AT_BIRTH: Health = 100;
const HEALTH_A_TURN: Health = -1;
/// Of food, and of poison.
const NOURISHMENT: [Health; 2] = [50, -75];

/// A living vehicle.
#[derive(Clone, Debug)]
pub struct Vehicle {
    pub(super) position: Point,
    pub(super) velocity: Point,
    pub(super) health: Health,
    pub(super) birth: Birth,
    pub(super) lineage: Lineage,
}

impl Vehicle {
    pub(super) fn born(birth: Birth, lineage: Lineage, position: Point, generator: &mut Generator) -> Self {
        let [x, y] = [(); 2].map(|()| generator.within((-TOP_SPEED).into()..TOP_SPEED.into()) as f32);
        Self { position, velocity: Point { x, y }, health: HEALTH_AT_BIRTH, birth, lineage }
    }

    /// Its number.
    pub fn id(&self) -> VehicleId {
        self.birth.id
    }

    /// The turn in which it was born.
    pub fn born_in(&self) -> Turn {
        self.birth.turn
    }

    /// Its genes.
    #[inline]
    pub fn dna(&self) -> Dna {
        self.birth.dna
    }

    /// Where it is, which may be beyond an edge.
    #[inline]
    pub fn position(&self) -> Point {
        self.position
    }

    /// Its last step.
    #[inline]
    pub fn velocity(&self) -> Point {
        self.velocity
    }

    /// 1 at birth. It has no cap.
    #[inline]
    pub fn health(&self) -> f64 {
        self.health as f64 / HEALTH_AT_BIRTH as f64
    }

    /// Its last ten ancestors at most, from its parent back.
    pub fn ancestors(&self) -> impl Iterator<Item = &Birth> {
        self.lineage.known()
    }

    /// Eats, steers and moves, on a field whose far corner is `end`.
    #[inline(always)]
    pub(super) fn drive<S: Simd>(&mut self, simd: S, end: Point, [food, poison]: &mut [Index; 2]) {
        let mut force = Point::default();
        if !self.position.is_within([Point::both(MARGIN), end - Point::both(MARGIN)]) {
            force = self.seek(end * 0.5);
        }
        force = force + self.forage(simd, Item::Food, food);
        force = force + self.forage(simd, Item::Poison, poison);
        self.health += HEALTH_A_TURN;
        self.velocity = (self.velocity + force).limited(TOP_SPEED);
        self.position = self.position + self.velocity;
    }

    /// Eats what it can of one kind, and gives the force towards the nearest other that it perceives.
    #[inline(always)]
    fn forage<S: Simd>(&mut self, simd: S, item: Item, items: &mut Index) -> Point {
        let perception = self.birth.dna.get(Gene::Perception(item));
        let reach = perception * perception;
        loop {
            let nearest = items.nearest(simd, self.position, reach);
            let is_perceived = nearest.squared < reach;
            if !(is_perceived & (nearest.squared < TOP_SPEED * TOP_SPEED)) {
                // Whether it perceives any is a coin's toss, which would stall a branch.
                let affinity = self.birth.dna.get(Gene::Affinity(item)) * f32::from(u8::from(is_perceived));
                return self.seek(nearest.place) * affinity;
            }
            items.remove(nearest.place);
            self.health += NOURISHMENT[item as usize];
        }
    }

    #[inline(always)]
    fn seek(&self, target: Point) -> Point {
        ((target - self.position).limited(TOP_SPEED) - self.velocity).limited(TOP_FORCE)
    }
}
