//! Keeps copies of unsaved work, and offers those that an earlier visit has left. A browser may reload a page
//! or take its graphics at any time, and a program may be killed.

use std::time::Duration;

use biotope_controller::{Autosave, DataFolder, Error, KEPT_MEGABYTES, arguments};
use eframe::egui::{Context, Sides, Ui};
use web_time::Instant;

use super::App;
use super::requests::Request;
use crate::host;
use crate::tabs::TABS;
use crate::tabs::opening::TabName;
use crate::tabs::session::NoCopy;
use crate::widgets::{fields, layout};

/// The time between two copies. One more is made when a page goes out of sight.
const INTERVAL: Duration = Duration::from_secs(5);

pub(super) struct Keeper {
    folder: DataFolder,
    visit: u64,
    /// The copies of this visit that the folder has.
    written: Vec<Autosave>,
    /// The work of other visits that the user has neither opened nor discarded, the latest last.
    offers: Vec<(TabName, Autosave)>,
    last_copy: Instant,
    has_warned: bool,
}

impl Keeper {
    pub(super) fn new(folder: DataFolder) -> Result<Self, Error> {
        let with_tab = |work: Autosave| Some((TABS.iter().find(|tab| tab.name.word == work.tab)?.name, work));
        Ok(Self {
            offers: Autosave::read_all(&folder)?.into_iter().filter_map(with_tab).collect(),
            folder,
            visit: arguments::draw_seed().0,
            written: Vec::new(),
            last_copy: Instant::now(),
            has_warned: false,
        })
    }

    /// Makes `work` the copy of its tab, or deletes that copy if `work` is empty. It tells whether there was room.
    fn update(&mut self, work: Autosave) -> Result<bool, Error> {
        let has_copy = self.written.iter().any(|written| written.tab == work.tab);
        if work.is_empty() && has_copy {
            work.delete(&self.folder)?;
        } else if !work.is_empty() && !work.write(&self.folder)? {
            return Ok(false);
        }
        self.written.retain(|written| written.tab != work.tab);
        self.written.extend((!work.is_empty()).then_some(work));
        Ok(true)
    }

    fn withdraw(&mut self, offer: &Autosave) -> Result<(), Error> {
        self.offers.retain(|(_, other)| other != offer);
        offer.delete(&self.folder)
    }
}

impl App {
    /// Call this once a frame.
    pub(super) fn keep_work_when_due(&mut self, context: &Context) {
        let Some(keeper) = &self.keeper else { return };
        if keeper.last_copy.elapsed() >= INTERVAL {
            self.copy_work(false);
        } else if !keeper.written.is_empty() || self.has_unsaved_work() {
            context.request_repaint_after(INTERVAL.saturating_sub(keeper.last_copy.elapsed()));
        }
    }

    /// Writes every copy anew, since this may be the last chance. Another page may have deleted one.
    pub(crate) fn keep_work(&mut self) {
        self.copy_work(true);
    }

    fn copy_work(&mut self, writes_all: bool) {
        let Some(keeper) = &mut self.keeper else { return };
        keeper.last_copy = Instant::now();
        for tab in TABS {
            let page = self.pages.get(tab.name);
            let unsaved = page.unsaved().filter(|_| !self.may_close);
            let description = unsaved.as_ref().map_or("", |unsaved| unsaved.description);
            let mut work = Autosave::new(keeper.visit, tab.name.word, description);
            let is_kept = match unsaved.map_or(Ok(()), |_| page.keep_work(&mut work)) {
                Ok(()) if !writes_all && keeper.written.contains(&work) => true,
                Ok(()) => keeper.update(work).unwrap_or(false),
                Err(NoCopy::Busy) => continue,
                Err(NoCopy::TooLarge) => false,
            };
            // A native window is not taken away unasked.
            if !is_kept && !host::IS_DESKTOP && !std::mem::replace(&mut keeper.has_warned, true) {
                self.notices.remark = Some(format!(
                    "The browser keeps up to {KEPT_MEGABYTES} MB of unsaved work, and has no room for this. Save it."
                ));
            }
        }
    }

    /// Offers the latest work that another visit has left.
    pub(super) fn offer_kept_work(&mut self, ui: &mut Ui) {
        let offer = self.keeper.as_ref().and_then(|keeper| keeper.offers.last());
        let offer = offer.map(|(tab, work)| (*tab, work.description.clone()));
        layout::footer(ui, "kept work", offer.is_none()).show(ui, |ui| {
            let Some((tab, description)) = offer else { return };
            let words = format!("Kept from an earlier visit, in {}: {description}", tab.label);
            let buttons = |ui: &mut Ui| {
                [ui.button("Delete it").clicked(), ui.add(fields::main_button(ui, "Open it")).clicked()]
            };
            let (_, [deletes, opens]) =
                Sides::new().shrink_left().wrap().show(ui, |ui| ui.label(words), buttons);
            let answered = self.keeper.as_ref().filter(|_| opens || deletes);
            match answered.and_then(|keeper| keeper.offers.last().cloned()) {
                Some((_, work)) if opens => self.request = Some(Request::Restore(tab, work)),
                Some((_, work)) => self.withdraw(&work),
                None => {}
            }
        });
    }

    fn withdraw(&mut self, offer: &Autosave) {
        if let Some(Err(error)) = self.keeper.as_mut().map(|keeper| keeper.withdraw(offer)) {
            self.notices.fail(error);
        }
    }

    pub(super) fn restore(&mut self, tab: TabName, work: &Autosave) {
        self.notices.clear();
        self.go_to(tab);
        self.page_mut().make_way();
        match self.page_mut().restore_work(work) {
            Ok(()) => {
                self.withdraw(work);
                self.keep_work();
            }
            Err(error) => self.notices.fail(error),
        }
    }
}
