//! What the Experiment tab says of itself.

use crate::tabs::about::About;

pub(super) const ABOUT: About = About {
    what: &[
        "One run of a random model is not an answer. An experiment repeats a run many times at each value \
         of a setting, and plots how often a species died out.",
        "The bar at each point is a 95% interval. More runs make it shorter.",
    ],
    things_to_try: &[
        "Press Run. At which mobility does extinction become more likely than not?",
        "Click a point at each end of the curve, to watch one of its runs.",
        "Run it again with four times as many runs. How much shorter are the bars?",
        "Try a smaller world. Does the curve move, or only change its steepness?",
    ],
    source: &["The mobility experiment is that of T. Reichenbach, M. Mobilia and E. Frey, Nature 448, 1046 \
         (2007). The paper converts a mobility into a rate in another way, so its numbers differ from \
         these."],
};
