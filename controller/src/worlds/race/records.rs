//! The best scores of each difficulty.

use biotope_model::race::{Difficulty, Game};

use crate::DataFolder;
use crate::scores::{Best, League, Score, Standings};

/// The best wins, one for each Pokémon that the player has won with.
#[derive(Clone, Debug, PartialEq)]
pub struct Records {
    /// In the order of the difficulties.
    tables: Vec<Standings>,
    trouble: Option<String>,
}

fn league(level: Difficulty) -> League {
    League { game: "race", level: level.to_string(), best: Best::Highest }
}

impl Records {
    pub(super) fn read(data: &DataFolder) -> Self {
        match Difficulty::ALL.iter().map(|&level| league(level).standings(data)).collect() {
            Ok(tables) => Self { tables, trouble: None },
            Err(error) => Self {
                tables: vec![Standings::default(); Difficulty::ALL.len()],
                trouble: Some(error.to_string()),
            },
        }
    }

    /// Keeps the last round's score.
    pub(super) fn enter(&mut self, game: &Game, data: &DataFolder) {
        let (Some(round), level) = (game.rounds().last(), game.difficulty()) else { return };
        let score = Score::new(f64::from(round.score.tenths()) / 10.0, game.player().name.to_string(), false);
        match league(level).enter(&score, data) {
            Ok(standings) => (self.tables[level as usize], self.trouble) = (standings, None),
            Err(error) => self.trouble = Some(format!("this score was not kept: {error}")),
        }
    }

    /// The table of one difficulty.
    pub fn of(&self, level: Difficulty) -> &Standings {
        &self.tables[level as usize]
    }

    /// Why the scores could not be read or kept, if they could not. The game goes on without them.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }
}
