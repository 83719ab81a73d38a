//! What a move would do, before it is made.

use biotope_controller::text;
use biotope_model::flood::{Colour, Game, Outcome};

pub(super) struct Preview {
    pub(super) colour: Colour,
    /// For each cell, whether the flood would hold it.
    pub(super) flooded: Vec<bool>,
    /// The cells that would join the flood.
    pub(super) gained: Vec<usize>,
    outcome: Option<Outcome>,
}

impl Preview {
    /// Plays `colour` on a copy of the game. There is nothing to show of a move that it refuses.
    pub(super) fn of(game: &Game, colour: Colour) -> Option<Self> {
        let mut copy = game.clone();
        copy.play(colour).ok()?;
        let before = game.board().flooded();
        let flooded = copy.board().flooded();
        let gained = (0..flooded.len()).filter(|&index| flooded[index] && !before[index]).collect();
        Some(Self { colour, flooded, gained, outcome: copy.outcome() })
    }

    /// "Takes 7 cells".
    pub(super) fn caption(&self) -> String {
        match (self.outcome, self.gained.len()) {
            (Some(Outcome::Won), _) => "Wins the game".into(),
            (Some(Outcome::Lost), _) => "Loses the game".into(),
            (None, 0) => "Takes no cell".into(),
            (None, count) => format!("Takes {}", text::counted(count as u64, "cell")),
        }
    }
}
