//! What the Flood-It tab says of itself.

use crate::tabs::about::About;

pub(super) const ABOUT: About = About {
    what: &["A move repaints the region that holds the top left corner, which then joins its neighbours of \
         that colour. Fill the board with one colour within the limit."],
    things_to_try: &[
        "Play a small board, always taking the colour that gains the most cells.",
        "Restart, and head for the far corner first. Which way takes fewer moves?",
        "Press Solution, and compare its moves with yours.",
        "Copy the game's ID, and let a neighbour play the same board.",
    ],
    source: &[
        "A game ID has the form of Simon Tatham's puzzle Flood. The solver is tested on the boards of the \
         program ColorFill.",
    ],
};
