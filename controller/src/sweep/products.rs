//! The table and the figure that are made of a summary.

use super::plot::{self, Layout};
use super::{Plan, Summary, plan_file};
use crate::store::check_distinct;
use crate::{Destination, Error};

/// Where a summary goes. The default is nowhere.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Products {
    /// A CSV with a row for each point.
    pub summary: Option<Destination>,
    /// A figure of the extinction probability, as PNG or SVG by the file's name.
    pub plot: Option<Destination>,
}

impl Products {
    fn by_flag(&self) -> impl Iterator<Item = (&str, &Destination)> {
        [("--summary", &self.summary), ("--plot", &self.plot)]
            .into_iter()
            .filter_map(|(flag, to)| Some((flag, to.as_ref()?)))
    }

    /// Finds out before a sweep into `out` whatever would keep them from being written after it.
    /// Only a sweep that is resumed may replace them.
    pub fn check_for_sweep(&self, plan: &Plan, out: &Destination, resume: bool) -> Result<(), Error> {
        self.check_beside("--out", out)?;
        if self.plot.is_some() {
            Layout::of(plan.points.iter().map(|point| point.place))?;
        }
        match self.by_flag().find(|(_, destination)| !resume && destination.is_taken()) {
            Some((flag, taken)) => {
                Err(Error::Refused(format!("{taken} exists: choose another name for {flag}, or delete it")))
            }
            None => Ok(()),
        }
    }

    /// Refuses to write over `rows` or their settings.
    pub(super) fn check_beside(&self, role: &str, rows: &Destination) -> Result<(), Error> {
        let settings = match rows {
            Destination::File(path) => Some(Destination::File(plan_file::path_beside(path))),
            Destination::Stdout => None,
        };
        let settings = settings.iter().map(|settings| ("the sweep's settings", settings));
        check_distinct([(role, rows)].into_iter().chain(settings).chain(self.by_flag()))?;
        self.plot.iter().try_for_each(|plot| plot::Format::of(plot).map(drop))?;
        self.by_flag().try_for_each(|(_, destination)| destination.check())
    }

    /// Writes them.
    pub fn write(&self, summary: &Summary) -> Result<(), Error> {
        check_distinct(self.by_flag())?;
        self.summary.iter().try_for_each(|table| table.write(|out| summary.write(out)))?;
        self.plot.iter().try_for_each(|figure| plot::write(summary, figure))
    }
}
