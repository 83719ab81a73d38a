//! What the Experiment tab says of itself.

use crate::tabs::about::About;

pub(super) const ABOUT: About = About {
    what: &[
        "One run of a random model is not an answer. An experiment repeats a run many times at each value \
         of a setting, and plots a measure of them, such as how often a species died out.",
        "The bar at each point is a 95% interval. More runs make it shorter. Earlier curves stay in the \
         plot, dashed.",
    ],
    things_to_try: &[
        "Press Run. At which mobility does extinction become more likely than not?",
        "Click a point at each end of the curve, to watch one of its runs.",
        "Run it again with four times as many runs. How much shorter are the bars?",
        "Type 24 32 48 as the size. Does the curve move, or only change its steepness?",
        "Choose the model contact, and measure the share of infected. Where does the infection take hold?",
        "Choose ising at the sizes 8 16, and under Steady state the Binder cumulant. Where do the curves cross?",
        "Choose predator-prey, with a heat map. Where do both species last?",
        "Change a reaction in the Models tab, choose that tab's model here, and compare the curves.",
    ],
    source: &["The mobility experiment is that of T. Reichenbach, M. Mobilia and E. Frey, Nature 448, 1046 \
         (2007). The first tab converts a mobility into a rate in another way, so its numbers differ from \
         the paper's. The model may-leonard follows the paper."],
};
