//! Which worlds a lattice's page has.

use biotope_controller::laboratory::{Input, Subject};
use biotope_controller::lattice::View;
use biotope_model::lattice::Until;

use super::plan::Plan;

pub(super) enum PageState {
    /// No world has been made yet. This is the last plan that the form gave, if it has given one.
    Empty(Option<Plan>),
    /// The worlds only show how a run would begin. That run then has their seed.
    Preview(Worlds),
    /// The worlds are those of a run, under way or stopped.
    Run(Worlds),
}

/// What the page knows of the worlds on the controller's thread.
pub(super) struct Worlds {
    /// What made them, with their seed and their present values.
    pub(super) plan: Plan,
    /// What they were last told to look out for.
    pub(super) watch: Watch,
}

/// What running worlds look out for.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Watch {
    pub(super) pause_at: Option<Until>,
    pub(super) plotted: Subject,
    pub(super) view: View,
}

impl Watch {
    /// The inputs that give it to worlds that had the watch `before`, or to new ones.
    pub(super) fn inputs(self, before: Option<Self>) -> impl Iterator<Item = Input> {
        let is_new_event = before.is_none_or(|before| before.pause_at != self.pause_at);
        let is_new_plot = before.is_none_or(|before| before.plotted != self.plotted);
        let event = is_new_event.then_some(Input::PauseAt(self.pause_at));
        let view = (before.map(|before| before.view).unwrap_or_default() != self.view)
            .then_some(Input::View(self.view));
        event.into_iter().chain(is_new_plot.then_some(Input::Plot(Some(self.plotted)))).chain(view)
    }
}

impl PageState {
    /// The plan of the worlds, or else the last one that the form gave.
    pub(super) fn plan(&self) -> Option<&Plan> {
        match self {
            Self::Empty(plan) => plan.as_ref(),
            Self::Preview(worlds) | Self::Run(worlds) => Some(&worlds.plan),
        }
    }

    pub(super) fn worlds_mut(&mut self) -> Option<&mut Worlds> {
        match self {
            Self::Empty(_) => None,
            Self::Preview(worlds) | Self::Run(worlds) => Some(worlds),
        }
    }

    /// Whether its worlds are those of a run that `plan` may give.
    pub(super) fn has_worlds_of(&self, plan: &Plan) -> bool {
        match self {
            Self::Empty(_) => false,
            Self::Preview(worlds) | Self::Run(worlds) => plan.allows(&worlds.plan),
        }
    }

    /// The captions of two worlds.
    pub(super) fn differences(&self) -> &[String] {
        self.plan().map_or(&[], Plan::differences)
    }

    /// Makes the worlds of a preview those of a run.
    pub(super) fn end_preview(&mut self) {
        *self = match std::mem::replace(self, Self::Empty(None)) {
            Self::Preview(worlds) | Self::Run(worlds) => Self::Run(worlds),
            empty @ Self::Empty(_) => empty,
        };
    }
}
