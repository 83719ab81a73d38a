//! Any rule of nine cells, as a binary decision diagram that is evaluated for 1024 cells at once.
//!
//! Each gate looks at one of the nine cells, and passes on the value of one of two earlier gates. Equal
//! parts of the rule's truth table share a gate, so no rule needs more than 141.

use rustc_hash::FxHashMap;

use super::kernel::LANES;
use crate::life::hensel::ALL_NINE;
use crate::life::rule::Rule;

/// The words that go through a gate together.
pub(super) const BATCH: usize = 16;

pub(super) type Words = [u64; BATCH];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Gate {
    /// Which of the nine cells decides.
    cell: usize,
    /// Indices into [`Circuit::values`].
    if_dead: usize,
    if_alive: usize,
}

#[derive(Clone)]
pub(in crate::life) struct Circuit {
    gates: Vec<Gate>,
    /// All dead, all alive, and then what each gate gave last.
    values: Vec<Words>,
    output: usize,
}

impl Circuit {
    pub(super) fn new(rule: Rule) -> Self {
        let mut circuit = Self { gates: Vec::new(), values: vec![[0; BATCH], [u64::MAX; BATCH]], output: 0 };
        let mut known = FxHashMap::default();
        let mut table: Vec<usize> = (0..=ALL_NINE).map(|cells| rule.lives(cells).into()).collect();
        for cell in 0..9 {
            let join = |&[if_dead, if_alive]: &[usize; 2]| {
                if if_dead == if_alive {
                    return if_dead;
                }
                *known.entry(Gate { cell, if_dead, if_alive }).or_insert_with_key(|&gate| {
                    circuit.gates.push(gate);
                    circuit.values.push([0; BATCH]);
                    circuit.values.len() - 1
                })
            };
            table = table.as_chunks().0.iter().map(join).collect();
        }
        Self { output: table[0], ..circuit }
    }

    pub(super) fn gates(&self) -> usize {
        self.gates.len()
    }

    /// What becomes of the cells in `nine[4]`, whose neighbours are the same bits of the others.
    #[inline(always)]
    pub(super) fn next(&mut self, nine: &[Words; 9]) -> Words {
        for (gate, output) in self.gates.iter().zip(2..) {
            let cells = &nine[gate.cell];
            let mut value = self.values[gate.if_dead];
            let if_alive = &self.values[gate.if_alive];
            for word in 0..BATCH {
                value[word] ^= (value[word] ^ if_alive[word]) & cells[word];
            }
            self.values[output] = value;
        }
        self.values[self.output]
    }

    /// As [`super::kernel::step`].
    #[inline(always)]
    pub(super) fn step_lines<'a>(
        &mut self,
        lines: impl Iterator<Item = &'a mut [u64]>,
        last_cells: [u64; LANES],
    ) {
        let mut lines: Vec<&mut [u64]> = lines.collect();
        let words = lines[0].len() - 2;
        let padded = || vec![0; words.next_multiple_of(BATCH) + 2];
        // Copies of the lines above, at and below the one that is being replaced.
        let mut old = [padded(), padded(), padded()];
        for below in 0..lines.len() {
            old.rotate_left(1);
            old[2][..words + 2].copy_from_slice(lines[below]);
            if below < 2 {
                continue;
            }
            let row = &mut lines[below - 1][1..=words];
            for (cells, start) in row.chunks_mut(BATCH).zip((0..).step_by(BATCH)) {
                let mut nine = [[0; BATCH]; 9];
                for (line, [west, middle, east]) in old.iter().zip(nine.as_chunks_mut().0) {
                    let line = &line[start..start + BATCH + 2];
                    for word in 0..BATCH {
                        west[word] = line[word + 1] << 1 | line[word] >> 63;
                        middle[word] = line[word + 1];
                        east[word] = line[word + 1] >> 1 | line[word + 2] << 63;
                    }
                }
                cells.copy_from_slice(&self.next(&nine)[..cells.len()]);
            }
            for (cells, mask) in row[words - LANES..].iter_mut().zip(last_cells) {
                *cells &= mask;
            }
        }
    }
}
