//! What the Rock-Paper-Scissors tab says of itself.

use crate::tabs::about::About;

pub(super) const ABOUT: About = About {
    what: &[
        "Three species live on a grid. Rock kills scissors, scissors kill paper, and paper kills rock. \
         Each also spreads into empty cells beside it, and swaps places with its neighbours.",
        "No species is the strongest. Whether all three survive depends on how much they move about.",
    ],
    things_to_try: &[
        "Choose Spirals and press Play. Zoom in on a border with the wheel: which way does it move, and \
         where are the empty cells?",
        "Stop, and choose Slow mixing. What happens to the size of the patches?",
        "Choose Extinction, and play it three times. Is the winner always the same? Is it the hunter of \
         the first to die, or its prey?",
        "Tick Adjust while running, and move Swap during a run.",
    ],
    source: &[
        "The rules and the three exponents are those of NetLogo's Rock Paper Scissors model.",
        "That mobility decides whether the species coexist: T. Reichenbach, M. Mobilia and E. Frey, Nature \
         448, 1046 (2007).",
    ],
};
