//! The obstacle race, from its first screen to its best scores.

mod editor;
mod lane;
mod records;
mod scene;
mod start;
#[cfg(test)]
mod tests;
pub mod words;

use std::sync::Arc;

use biotope_model::race::{self, Difficulty, Roster, Stage, Track};
use biotope_model::{Progress, Seed, SettingError, Turn};
pub use editor::Edit;
use editor::Editor;
pub use lane::Lane;
pub use records::Records;
pub use scene::{Contest, Scene, Step};
pub use start::{FLAGS, ROSTER, SEED, Start, read_roster};

use crate::picture::Viewport;
use crate::{DataFolder, Game, Speed, World};

/// A race lasts this many turns for each obstacle, whatever the runners' times.
const TURNS_AN_OBSTACLE: u64 = 30;

/// What a player can do. A move that does not fit the moment changes nothing, and the scene says why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Move {
    /// Goes on to what comes next. During a race, that is its end.
    Proceed,
    /// Goes back a step, until a Pokémon is picked.
    Back,
    /// Goes to the choice of a difficulty. To give up a game that is not over, it must come twice in a row.
    NewGame,
    /// Chooses a difficulty.
    Choose(Difficulty),
    /// Picks the Pokémon of this name, and draws its rival.
    Pick(String),
    /// Changes the player's track.
    Edit(Edit),
    /// Makes this the player's whole track for the coming round, and settles it.
    Submit(Track),
    /// Starts afresh with another roster and seed.
    Open(Start),
    /// Sets the seed of the game that is being chosen.
    Reseed(Seed),
}

/// A player's games, one after another.
pub struct Race {
    roster: Arc<Roster>,
    seed: Seed,
    step: Step<Box<race::Game>>,
    editor: Editor,
    turn: Turn,
    /// When the last race began.
    set_off: Turn,
    complaint: Option<String>,
    is_giving_up: bool,
    data: DataFolder,
    records: Arc<Records>,
}

impl Race {
    /// The first screen. The best scores are kept in `data`.
    pub fn new(start: Start, data: DataFolder) -> Self {
        let (editor, turn, set_off, complaint, is_giving_up) = Default::default();
        let (roster, seed, records) = (start.roster.into(), start.seed, Records::read(&data).into());
        Self {
            roster,
            seed,
            step: Step::Welcome,
            editor,
            turn,
            set_off,
            complaint,
            is_giving_up,
            data,
            records,
        }
    }

    fn make(&mut self, wanted: Move) -> Result<(), SettingError> {
        let refuse = |reason: &str| Err(SettingError::new(reason));
        let was_giving_up = std::mem::take(&mut self.is_giving_up);
        match (wanted, &mut self.step) {
            (Move::Open(start), _) => *self = Self { turn: self.turn, ..Self::new(start, self.data.clone()) },
            (Move::NewGame, Step::Game(game)) if !game.stage().is_over() && !was_giving_up => {
                self.is_giving_up = true;
                return refuse("this game is not over: ask for a new one again to give it up");
            }
            (Move::NewGame, _) | (Move::Proceed, Step::Welcome) | (Move::Back, Step::Pick(_)) => {
                self.new_game()
            }
            (Move::Proceed, Step::Game(_)) => return self.proceed(),
            (Move::Edit(edit), Step::Game(game)) => return self.editor.apply(edit, game),
            (Move::Submit(track), Step::Game(game)) => {
                if game.stage() == Stage::Missed {
                    game.proceed()?;
                }
                return self.editor.lay(track, game).and_then(|()| self.proceed());
            }
            (_, Step::Game(_)) => {
                return refuse("the difficulty, the Pokémon and the seed stay for the whole game");
            }
            (Move::Back, _) => self.step = Step::Welcome,
            (Move::Reseed(seed), _) => self.seed = seed,
            (Move::Choose(level), _) => self.step = Step::Pick(level),
            (Move::Pick(name), &mut Step::Pick(level)) => {
                self.step = Step::Game(race::Game::new(&self.roster, level, &name, self.seed)?.into());
            }
            (_, Step::Pick(_)) => return refuse("choose a Pokémon first"),
            (_, Step::Welcome | Step::Difficulty) => return refuse("choose a difficulty first"),
        }
        Ok(())
    }

    fn new_game(&mut self) {
        if let Step::Game(_) = std::mem::replace(&mut self.step, Step::Difficulty) {
            self.seed = Seed(self.seed.0.wrapping_add(1));
        }
        (self.editor, self.records) = (Editor::default(), Records::read(&self.data).into());
    }

    fn proceed(&mut self) -> Result<(), SettingError> {
        let Step::Game(game) = &mut self.step else { return Ok(()) };
        game.proceed()?;
        (self.editor, self.set_off) = (Editor::default(), self.turn);
        if game.stage() == Stage::Won {
            Arc::make_mut(&mut self.records).enter(game, &self.data);
        }
        Ok(())
    }

    /// How much of the race in progress is run, from 0 to 1, if one is.
    fn share_run(&self) -> Option<f32> {
        let Step::Game(game) = &self.step else { return None };
        let turns = TURNS_AN_OBSTACLE * game.difficulty().obstacles() as u64;
        (game.stage() == Stage::Racing).then(|| (self.turn.0 - self.set_off.0) as f32 / turns as f32)
    }
}

impl World for Race {
    type Input = Move;
    type Scene = Scene;

    fn take(&mut self, wanted: Move) {
        self.complaint = self.make(wanted).err().map(|error| error.to_string());
    }

    fn advance(&mut self, _next_look: Turn) -> Progress {
        self.turn = self.turn.next();
        if self.share_run().is_some_and(|share| share >= 1.0) {
            self.take(Move::Proceed);
        }
        Progress::WholeTurn
    }

    fn turn(&self) -> Turn {
        self.turn
    }

    fn scene(&self, _viewport: Viewport) -> Scene {
        let step = match &self.step {
            Step::Welcome => Step::Welcome,
            Step::Difficulty => Step::Difficulty,
            Step::Pick(level) => Step::Pick(*level),
            Step::Game(game) => Step::Game(Contest::of(game, self.editor.caret(), self.share_run()).into()),
        };
        let (roster, records) = (self.roster.clone(), self.records.clone());
        Scene { step, roster, seed: self.seed, complaint: self.complaint.clone(), records }
    }

    fn is_waiting(&self) -> bool {
        self.share_run().is_none()
    }
}

impl Game for Race {
    const USUAL_SPEED: Speed = Speed::turns_a_second(40);
}
