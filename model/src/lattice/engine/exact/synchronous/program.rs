//! A synchronous model as a list of operations. Each makes a *layer*, which has a byte or a float for each cell of a patch.

use crate::lattice::model::expression::{Function, Operator, View};

/// The place in a program of the operation that makes a layer.
pub(super) type Layer = usize;
/// The first layer of every program.
pub(super) const STATES: Layer = 0;
/// A vector looks up so many entries of a table at once.
pub(super) const ENTRIES_AT_ONCE: usize = 16;

/// The bits of a float, which can be hashed.
pub(super) type Bits = u64;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    Bytes(ByteOperation),
    Floats(FloatOperation),
    /// Each cell that can take this channel and has taken no earlier one takes it, if its number is below the border.
    Decide {
        channel: usize,
        border: Border,
    },
    /// Looks for a cell that can take this channel, and for which this layer is not 0. Its probabilities are wrong.
    Check {
        channel: usize,
        wrong: Layer,
    },
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum ByteOperation {
    States,
    /// The first layer times the factor, plus the second.
    Join(Layer, u8, Layer),
    LookUp(Layer, Vec<u8>),
    /// The sum or the highest among each cell's neighbours.
    Seen(View, Layer),
    /// The [first byte](first_byte) of each float.
    FirstByte(Layer),
    /// 1 where a float is not a number.
    IsNan(Layer),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum FloatOperation {
    /// Each cell's column, or its row.
    Place(usize),
    /// Each cell's value in the map at this place among those of the space.
    Map(usize),
    /// From a layer of bytes.
    LookUp(Layer, Vec<Bits>),
    Unary(Function, Layer),
    Binary(Operator, Layer, Layer),
    If(Layer, Layer, Layer),
    Seen(View, Layer),
    /// Each float as a [probability](super::compiler::probability).
    Probability(Layer),
}

/// For each cell, the sum of its probabilities up to one channel.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Border {
    /// It is 1 for all.
    Always,
    /// It is 1 where this layer is, and otherwise 0.
    Certain(Layer),
    /// Its first byte, which decides for 255 in 256 cells, and its whole value for the rest.
    Random { first_byte: Layer, whole: Whole },
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Whole {
    Table(Layer, Vec<Bits>),
    Floats(Layer),
}

/// The first eight binary digits of `probability`.
#[inline(always)]
pub(super) fn first_byte(probability: f64) -> u8 {
    (256.0 * probability) as u8
}

impl Operation {
    fn inputs(&self) -> Vec<Layer> {
        use {ByteOperation as B, FloatOperation as F};
        match *self {
            Self::Bytes(B::States)
            | Self::Floats(F::Place(_) | F::Map(_))
            | Self::Decide { border: Border::Always, .. } => vec![],
            Self::Bytes(B::LookUp(only, _) | B::Seen(_, only) | B::FirstByte(only) | B::IsNan(only))
            | Self::Floats(
                F::LookUp(only, _) | F::Unary(_, only) | F::Seen(_, only) | F::Probability(only),
            )
            | Self::Decide { border: Border::Certain(only), .. }
            | Self::Check { wrong: only, .. } => vec![only],
            Self::Bytes(B::Join(one, _, other))
            | Self::Floats(F::Binary(_, one, other))
            | Self::Decide {
                border:
                    Border::Random { first_byte: one, whole: Whole::Table(other, _) | Whole::Floats(other) },
                ..
            } => {
                vec![one, other]
            }
            Self::Floats(F::If(condition, yes, no)) => vec![condition, yes, no],
        }
    }

    /// About how many processor cycles it takes for a cell.
    fn cycles(&self) -> f64 {
        match self {
            Self::Bytes(ByteOperation::LookUp(_, table)) => {
                0.05 * table.len().div_ceil(ENTRIES_AT_ONCE) as f64
            }
            Self::Bytes(_) | Self::Decide { .. } | Self::Check { .. } => 0.15,
            Self::Floats(FloatOperation::Unary(..) | FloatOperation::Binary(Operator::Power, ..)) => 30.0,
            Self::Floats(_) => 2.0,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Program {
    pub(super) operations: Vec<Operation>,
    /// For each layer, the number of its buffer among those of its kind. A buffer serves one layer after another.
    pub(super) buffers: Vec<usize>,
    /// How many buffers of bytes it needs, and how many of floats.
    pub(super) buffer_counts: [usize; 2],
    pub(super) needs_numbers: bool,
}

impl Program {
    pub(super) fn new(operations: Vec<Operation>) -> Self {
        let mut last_uses: Vec<Layer> = (0..operations.len()).collect();
        for (layer, operation) in operations.iter().enumerate() {
            operation.inputs().into_iter().for_each(|input| last_uses[input] = layer);
        }
        let kind = |layer: Layer| match operations[layer] {
            Operation::Bytes(_) => Some(0),
            Operation::Floats(_) => Some(1),
            Operation::Decide { .. } | Operation::Check { .. } => None,
        };
        let mut buffers = vec![0; operations.len()];
        let mut buffer_counts = [0; 2];
        let mut free = [Vec::new(), Vec::new()];
        for (layer, operation) in operations.iter().enumerate() {
            if let Some(kind) = kind(layer) {
                buffers[layer] = free[kind].pop().unwrap_or(buffer_counts[kind]);
                buffer_counts[kind] = buffer_counts[kind].max(buffers[layer] + 1);
            }
            for input in operation.inputs().into_iter().filter(|&input| input != STATES) {
                if let Some(kind) = kind(input).filter(|_| last_uses[input] == layer) {
                    free[kind].push(buffers[input]);
                    last_uses[input] = STATES;
                }
            }
        }
        let is_random =
            |it: &Operation| matches!(it, Operation::Decide { border: Border::Random { .. }, .. });
        Self { needs_numbers: operations.iter().any(is_random), operations, buffers, buffer_counts }
    }

    /// About how many processor cycles a cell takes.
    pub(super) fn cell_cycles(&self) -> f64 {
        0.8 + self.operations.iter().map(Operation::cycles).sum::<f64>()
    }
}
