//! What the Flood-It tab says of itself.

use crate::tabs::about::About;

pub(super) const ABOUT: About = About {
    what: &[
        "A move repaints the outlined region at the top left, which then joins its neighbours of that \
         colour. Fill the board with one colour within the limit.",
        "Point at a cell or a colour to see, hatched, what that move would take. Hint rings the cells of \
         the solver's next move.",
    ],
    things_to_try: &[
        "Choose Small, and always take the colour that gains the most cells. This is a greedy strategy. \
         How far over par do you end?",
        "Restart, and head for the middle of the board first. Which way takes fewer moves?",
        "Press Hint at each move. Find one where the solver takes fewer cells than it could, and say why.",
        "Copy the game's ID, and let a neighbour play the same board.",
    ],
    source: &[
        "A game ID has the form of Simon Tatham's puzzle Flood. The solver is tested on the boards of the \
         program ColorFill.",
        "The rules and the solver are in docs/flood.md, in Biotope's manual.",
    ],
};
