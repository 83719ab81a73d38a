//! Life coded cell by cell, with true ages. It shares no code with the engine.

use std::collections::HashMap;

use biotope_model::life::Edge;

pub(crate) struct Plain {
    pub(crate) size: (i64, i64),
    pub(crate) edge: Edge,
    pub(crate) birth: Vec<usize>,
    pub(crate) survival: Vec<usize>,
    /// The age of each live cell, by (x, y).
    pub(crate) ages: HashMap<(i64, i64), u64>,
}

impl Plain {
    pub(crate) fn may_live(&self, (x, y): (i64, i64)) -> bool {
        let rim = i64::from(self.edge == Edge::Rim);
        self.edge == Edge::Open
            || ((rim..self.size.0 - rim).contains(&x) && (rim..self.size.1 - rim).contains(&y))
    }

    pub(crate) fn step(&mut self) {
        let mut neighbours: HashMap<(i64, i64), usize> = self.ages.keys().map(|&cell| (cell, 0)).collect();
        if self.edge != Edge::Open {
            neighbours.extend((0..self.size.0).flat_map(|x| (0..self.size.1).map(move |y| ((x, y), 0))));
        }
        for &(x, y) in self.ages.keys() {
            for (right, down) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
                let cell = match self.edge {
                    Edge::Torus => ((x + right).rem_euclid(self.size.0), (y + down).rem_euclid(self.size.1)),
                    _ => (x + right, y + down),
                };
                *neighbours.entry(cell).or_default() += 1;
            }
        }
        let next = |(cell, count): ((i64, i64), usize)| match self.ages.get(&cell) {
            Some(age) => self.survival.contains(&count).then_some((cell, age + 1)),
            None => (self.birth.contains(&count) && self.may_live(cell)).then_some((cell, 1)),
        };
        self.ages = neighbours.into_iter().filter_map(next).collect();
    }

    /// 0 dead, 1 young, 2 elder, 3 prime elder, 4 rim.
    pub(crate) fn state(&self, (x, y): (i64, i64)) -> u8 {
        let in_world = (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y);
        match self.ages.get(&(x, y)) {
            None if in_world && !self.may_live((x, y)) => 4,
            None => 0,
            Some(..=5) => 1,
            Some(6..=10) => 2,
            Some(11..) => 3,
        }
    }
}
