//! Whether a world is what its settings and its seed give.

use borsh::{BorshDeserialize, BorshSerialize};

/// What has happened to a world that its settings and its seed would not repeat.
///
/// Checkpoints store it. A change to its fields needs a new version of those.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Provenance {
    /// Whether cells were set, or items added, from outside the model.
    pub is_painted: bool,
    /// Whether a rate was changed after the start.
    pub is_adjusted: bool,
    /// Whether it was read from a file that does not tell how it came to be.
    pub is_unknown: bool,
}

impl Provenance {
    /// The provenance of a world from a file that records none.
    pub const UNKNOWN: Self = Self { is_painted: false, is_adjusted: false, is_unknown: true };

    /// Whether the world's settings and seed give this very world again.
    pub fn is_repeatable(self) -> bool {
        self == Self::default()
    }

    /// What follows the seed in a heading, as in ", painted, rates changed". `painted` is this world's word.
    pub fn suffix(self, painted: &str) -> String {
        let remarks =
            [(self.is_unknown, "reopened"), (self.is_painted, painted), (self.is_adjusted, "rates changed")];
        remarks.into_iter().filter(|&(holds, _)| holds).map(|(_, words)| format!(", {words}")).collect()
    }
}
