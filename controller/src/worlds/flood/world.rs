//! The game as a world: it takes orders, and has the solver work beside it.

use biotope_model::flood::solver::{Effort, Solution, solve_in_slices};
use biotope_model::flood::{Colour, Outcome, Recipe, Refusal};
use biotope_model::{Progress, Seed, SettingError, Turn};

use super::record::Record;
use super::{Advice, DealtGame, Scene, hinted};
use crate::jobs::Job;
use crate::picture::Viewport;
use crate::run::game::Game;
use crate::run::game::NOT_OVER;
use crate::run::speed::Speed;
use crate::run::world::{Background, World};
use crate::store::DataFolder;
use crate::text;

/// What a player can do.
#[derive(Clone, Debug)]
pub enum Input {
    /// A move.
    Play(Colour),
    /// Takes back a move.
    Undo,
    /// Plays an undone move again.
    Redo,
    /// Goes back to the first board.
    Restart,
    /// Asks the solver for the next move.
    Hint,
    /// Asks it for all of them. A game that is over starts again for that.
    Solve,
    /// Plays the solver's next move.
    Step,
    /// Stops a search that the player asked for, and hides the solver's advice.
    Cancel,
    /// Deals a new game, from this seed or a drawn one. To give up a game in progress, the very same
    /// order must come twice in a row.
    New(Recipe, Option<Seed>),
    /// Goes on with this game instead.
    Open(Box<DealtGame>),
    /// Deals a new game at once, for a view that has itself asked whether this one may be given up.
    Deal(Recipe, Option<Seed>),
}

impl Input {
    /// What a digit or a small letter does, in both views and in a pipe.
    pub fn of_key(letter: char) -> Option<Self> {
        Some(match letter {
            'u' => Self::Undo,
            'y' => Self::Redo,
            'r' => Self::Restart,
            'h' => Self::Hint,
            'v' => Self::Solve,
            'n' => Self::Step,
            digit => Self::Play(Colour::of(digit)?),
        })
    }
}

/// How much of a solution the player has asked to see.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HintLevel {
    Nothing,
    Hint,
    Solution,
    /// As a solution, whose first move is played when it comes.
    Step,
}

/// A game of Flood-It, with its solver and its scores.
pub struct Flood {
    start: DealtGame,
    folder: DataFolder,
    record: Record,
    /// From the present position. It is kept while the player follows it, so hints never go in circles.
    plan: Option<Solution>,
    asked: HintLevel,
    solving: Option<Job<Solution>>,
    dealing: Option<Job<Result<DealtGame, SettingError>>>,
    complaint: Option<String>,
    /// The new game that the last order asked for, if it was refused because this one is not over.
    refused: Option<(Recipe, Option<Seed>)>,
}

impl Flood {
    /// Its wins are entered in the scores in `folder`.
    pub fn new(mut start: DealtGame, folder: DataFolder) -> Self {
        if hinted::has(start.game.first_board(), &folder) {
            start.game.mark_assisted();
        }
        let record = Record::new(&start.game, folder.clone());
        Self {
            start,
            folder,
            record,
            plan: None,
            asked: HintLevel::Nothing,
            solving: None,
            dealing: None,
            complaint: None,
            refused: None,
        }
    }

    fn complain(&mut self, words: impl ToString) {
        self.complaint = Some(text::capitalised(&words.to_string()));
    }

    fn play(&mut self, colour: Colour) {
        if let Err(refusal) = self.start.game.play(colour) {
            let cost = if refusal == Refusal::Present(colour) { ", so that costs no move" } else { "" };
            return self.complain(format!("{refusal}{cost}"));
        }
        match &mut self.plan {
            Some(plan) if plan.moves[0] == colour && self.start.game.outcome().is_none() => {
                plan.moves.remove(0);
                self.asked = if self.asked == HintLevel::Hint { HintLevel::Nothing } else { self.asked };
            }
            _ => self.drop_plan(),
        }
        if self.start.game.outcome() == Some(Outcome::Won) {
            self.record.enter(&self.start.game);
        }
    }

    fn drop_plan(&mut self) {
        self.plan = None;
        self.solving = None;
        self.asked = HintLevel::Nothing;
    }

    fn restart(&mut self) {
        self.start.game.restart();
        self.drop_plan();
    }

    fn ask(&mut self, asked: HintLevel) {
        if self.start.game.outcome().is_some() {
            return self.complain(Refusal::Over);
        }
        self.asked = asked;
        if self.plan.is_some() {
            self.answer();
        } else if self.solving.is_none() {
            let board = self.start.game.board().clone();
            self.solving = Some(Job::start(async move |cancelled| {
                solve_in_slices(&board, Effort::Firm, cancelled).await
            }));
        }
    }

    fn answer(&mut self) {
        if !hinted::has(self.start.game.first_board(), &self.folder) {
            hinted::add(self.start.game.first_board(), &self.folder);
        }
        self.start.game.mark_assisted();
        if let Some(next) =
            self.plan.as_ref().filter(|_| self.asked == HintLevel::Step).map(|plan| plan.moves[0])
        {
            self.asked = HintLevel::Solution;
            self.play(next);
        }
    }

    fn open(&mut self, start: DealtGame) {
        *self = Self::new(start, self.folder.clone());
    }
}

impl World for Flood {
    type Input = Input;
    type Scene = Scene;

    fn take(&mut self, order: Input) {
        self.complaint = None;
        let refused = self.refused.take();
        let game = &self.start.game;
        let is_in_progress = !game.played().is_empty() && game.outcome().is_none();
        match order {
            Input::Play(colour) => self.play(colour),
            Input::Undo if self.start.game.undo() => self.drop_plan(),
            Input::Undo => self.complain("there is no move to undo"),
            Input::Redo => match self.start.game.undone().first() {
                Some(&colour) => self.play(colour),
                None => self.complain("there is no move to redo"),
            },
            Input::Restart => self.restart(),
            Input::Hint => self.ask(HintLevel::Hint),
            Input::Solve => {
                if self.start.game.outcome().is_some() {
                    self.restart();
                }
                self.ask(HintLevel::Solution);
            }
            Input::Step => self.ask(HintLevel::Step),
            Input::Cancel => (self.solving, self.dealing, self.asked) = (None, None, HintLevel::Nothing),
            Input::New(recipe, seed) if is_in_progress && refused != Some((recipe, seed)) => {
                self.refused = Some((recipe, seed));
                self.complain(NOT_OVER);
            }
            Input::New(recipe, seed) | Input::Deal(recipe, seed) => {
                self.dealing =
                    Some(Job::start(async move |cancelled| DealtGame::deal(recipe, seed, cancelled).await))
            }
            Input::Open(start) => self.open(*start),
        }
    }

    /// Only a move changes a board.
    fn advance(&mut self, _: Turn) -> Progress {
        Progress::WholeTurn
    }

    fn turn(&self) -> Turn {
        Turn(self.start.game.played().len() as u64)
    }

    fn scene(&self, _: Viewport) -> Scene {
        let game = &self.start.game;
        let par = self.record.par.as_ref();
        let advice = self.plan.as_ref().and_then(|plan| match self.asked {
            HintLevel::Nothing => None,
            HintLevel::Hint => Some(Advice::new(plan, 1)),
            HintLevel::Solution | HintLevel::Step => Some(Advice::new(plan, plan.moves.len())),
        });
        Scene {
            game: game.clone(),
            level: self.start.recipe.level(),
            identity: self.start.identity(),
            advice,
            // The par would be a hint, unless the game is over or cannot be won anyway.
            par: par
                .filter(|par| game.outcome().is_some() || par.moves.len() > game.limit())
                .map(|par| Advice::new(par, 0)),
            scores: self.record.scores.clone(),
            is_searching: self.solving.is_some() || self.dealing.is_some(),
            complaint: self.complaint.clone(),
        }
    }

    fn is_waiting(&self) -> bool {
        true
    }

    fn attend(&mut self) -> Background {
        if let Some(dealt) = Job::finished(&mut self.dealing) {
            match dealt {
                Ok(start) => self.open(start),
                Err(error) => self.complain(error),
            }
        } else if let Some(plan) = Job::finished(&mut self.solving) {
            self.plan = Some(plan);
            self.answer();
        } else if !self.record.attend() {
            let is_busy = self.solving.is_some() || self.dealing.is_some() || self.record.par.is_none();
            return if is_busy { Background::Busy } else { Background::Idle };
        }
        Background::Changed
    }
}

impl Game for Flood {
    const USUAL_SPEED: Speed = Speed::MAX;
}

#[cfg(test)]
mod tests {
    use biotope_model::Size;
    use biotope_model::flood::Level;

    use super::*;
    use crate::flood::open;

    fn start() -> DealtGame {
        open("3x3:012123230,6".as_ref()).unwrap().into()
    }

    fn play(flood: &mut Flood, digits: &str) {
        for digit in digits.chars() {
            flood.take(Input::Play(Colour::of(digit).unwrap()));
        }
    }

    #[test]
    fn a_search_that_is_cancelled_or_overtaken_by_a_move_gives_no_help() {
        let folder = tempfile::tempdir().unwrap();
        for (order, moves) in [(Input::Cancel, 0), (Input::Play(Colour::of('1').unwrap()), 1)] {
            let mut flood = Flood::new(start(), DataFolder::at(folder.path()));
            flood.take(Input::Hint);
            assert!(flood.scene(Viewport::whole(Size::ONE)).is_searching);
            flood.take(order);
            let scene = flood.settle();
            assert!(scene.advice.is_none());
            assert!(scene.par.is_none());
            assert!(!scene.game.is_assisted());
            assert_eq!(scene.game.played().len(), moves);
        }
    }

    #[test]
    fn a_game_in_progress_is_given_up_only_when_asked_twice() {
        let folder = tempfile::tempdir().unwrap();
        let mut flood = Flood::new(start(), DataFolder::at(folder.path()));
        play(&mut flood, "1");
        for moves_kept in [1, 0] {
            flood.take(Input::New(start().recipe, None));
            assert_eq!(flood.settle().game.played().len(), moves_kept);
        }
    }

    #[test]
    fn asking_for_another_level_confirms_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let mut flood = Flood::new(start(), DataFolder::at(folder.path()));
        play(&mut flood, "1");
        for level in [Level::Small, Level::Classic, Level::Small] {
            flood.take(Input::New(level.into(), None));
            assert_eq!(flood.settle().game.played().len(), 1);
        }
    }

    #[test]
    fn a_win_is_scored_though_the_game_is_left_before_its_par_has_come() {
        let folder = tempfile::tempdir().unwrap();
        let mut flood = Flood::new(start(), DataFolder::at(folder.path()));
        play(&mut flood, "31230");
        flood.take(Input::Open(start().into()));
        assert_eq!(flood.settle().scores.unwrap().scores[0].points, 1.0);
    }
}
