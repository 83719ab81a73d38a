//! Copying a link, and taking up the options that only links need.

use biotope_controller::{Error, RunState};
use biotope_model::SettingError;
use eframe::egui::Context;

use super::App;
use super::launch::{PLAY, PRESENT};
use crate::host;
use crate::tabs::experiment::Experiment;
use crate::tabs::lattice::LatticePage;
use crate::tabs::link::Link;
use crate::tabs::opening::Named;
use crate::tabs::rps::RpsPage;
use crate::widgets::layout;

impl App {
    pub(super) fn copy_link(&mut self, context: &Context) {
        self.notices.clear();
        match self.link(context) {
            Ok(fragment) => self.notices.remark = Some(host::share_link(context, &fragment)),
            Err(error) => self.notices.fail(Error::Refused(format!("no link was copied: {error}"))),
        }
    }

    /// The part after the `#`. That of an experiment begins as that of its model's tab.
    fn link(&mut self, context: &Context) -> Result<String, Error> {
        let mut link = Link::default();
        if self.tab == Experiment::NAME {
            let tab = self.pages.of_type::<Experiment>().and_then(|experiment| experiment.tab_of_model());
            link.add(tab.unwrap_or(RpsPage::NAME).word);
            if let Some(tab) = tab {
                self.pages.get(tab).add_to_link(&mut link)?;
            }
        } else {
            link.add(self.tab.word);
        }
        self.page().add_to_link(&mut link)?;
        if self.page().controls().is_some_and(|controls| controls.state() == RunState::Playing) {
            link.add(PLAY.flag());
        }
        if layout::is_presenting(context) {
            link.add(PRESENT.flag());
        }
        Ok(link.encode()?)
    }

    /// Sets a second world beside that of the tab on show.
    pub(super) fn compare(&mut self, difference: &str) -> Result<(), SettingError> {
        let compared = match self.tab {
            LatticePage::NAME => self.pages.of_type::<LatticePage>().map(|page| page.compare(difference)),
            RpsPage::NAME => self.pages.of_type::<RpsPage>().map(|page| page.compare(difference)),
            _ => None,
        };
        compared.unwrap_or_else(|| Err(SettingError::new("only a lattice can have a second world")))
    }

    /// Shows the Experiment, with these settings.
    pub(super) fn ask_experiment(&mut self, settings: &[String]) -> Result<(), SettingError> {
        self.share_rules();
        self.pages.of_type::<Experiment>().map_or(Ok(()), |experiment| experiment.ask(settings))?;
        self.go_to(Experiment::NAME);
        Ok(())
    }
}
