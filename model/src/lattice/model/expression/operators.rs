//! Functions of one number and of two. What is not a number stays so through each of them, so that a rate of 0 / 0
//! cannot hide behind a comparison.

/// Two numbers are equal if they differ by no more than this share. So the rounding of a sum, which depends on the
/// order of its terms, does not decide a tie between two payoffs.
const TIE: f64 = 1.0 / (1u64 << 48) as f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::lattice) enum Function {
    Negative,
    Exp,
    Log,
    Sqrt,
    Abs,
    Tanh,
    Sin,
    Cos,
    Floor,
}

impl Function {
    #[inline]
    pub(in crate::lattice) fn apply(self, number: f64) -> f64 {
        match self {
            Self::Negative => -number,
            Self::Exp => libm::exp(number),
            Self::Log => libm::log(number),
            Self::Sqrt => number.sqrt(),
            Self::Abs => number.abs(),
            Self::Tanh => libm::tanh(number),
            Self::Sin => libm::sin(number),
            Self::Cos => libm::cos(number),
            Self::Floor => libm::floor(number),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::lattice) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
    Compare(Comparison),
}

/// What a comparison gives if its left side is below its right, equal to it, and above it.
pub(in crate::lattice) type Comparison = [bool; 3];

impl Operator {
    #[inline]
    pub(in crate::lattice) fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            // Adding zero turns -0 into 0.
            Self::Divide => left / (right + 0.0),
            _ if left.is_nan() || right.is_nan() => f64::NAN,
            Self::Power => libm::pow(left + 0.0, right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Compare(outcomes) => outcomes[order(left, right)].into(),
        }
    }
}

/// 0 if `left` is below `right`, 1 if they are equal, and 2 if it is above.
#[inline]
pub(super) fn order(left: f64, right: f64) -> usize {
    let is_tie = left == right || (left - right).abs() < TIE * left.abs().min(right.abs());
    if is_tie { 1 } else { 2 * usize::from(left > right) }
}

/// What `if` gives.
#[inline(always)]
pub(in crate::lattice) fn choose(condition: f64, yes: impl FnOnce() -> f64, no: impl FnOnce() -> f64) -> f64 {
    match condition {
        0.0 => no(),
        _ if condition.is_nan() => condition,
        _ => yes(),
    }
}
