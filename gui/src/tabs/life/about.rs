//! What the Life tab says of itself.

use crate::tabs::about::About;

pub(super) const ABOUT: About = About {
    what: &[
        "Each cell is alive or dead, and looks at its eight neighbours. A dead cell with exactly three \
         live ones is born. A live cell with two or three survives. All others die or stay dead.",
        "Nothing is left to chance after the start. The colours show age, which changes nothing in who \
         lives.",
    ],
    things_to_try: &[
        "Press Play, and wait for the world to settle. Which shapes stand still, and which repeat?",
        "Stop, press Clear, and draw three cells in a row. Press Step. Then try four, and five.",
        "Place two gliders so that they collide. R turns the one that you hold.",
        "Set the edge to torus, and follow a glider over the side.",
        "Change the rule to B36/S23, in which six neighbours give birth too, and press Random.",
    ],
    source: &["This is Conway's Life. Where a pattern goes in a bounded world follows the program Golly."],
};
