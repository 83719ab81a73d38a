//! The tables and the figure that are made of a summary.

use std::io::Write;
use std::path::{Path, PathBuf};

use biotope_model::lattice::{Measure, Model, Until};
use biotope_model::{Setting, SettingError};

use super::fit_tables::Report;
use super::{plan_file, rows_file, state_files, tables};
use crate::arguments::named;
use crate::error::Error;
use crate::figure::file::Format;
use crate::figure::{PlotKind, PlotOptions, font};
use crate::picks::Every;
use crate::store::overwrite::{self, Output};
use crate::store::{Destination, Kind};
use crate::sweep::analysis::Analysis;
use crate::sweep::plan::checked::{MOST_TURNS_KEPT_UNASKED, Plan};
use crate::sweep::plan::fields;
use crate::sweep::plan::request::Request;
use crate::sweep::plot::unknown_fixation;
use crate::sweep::statistics::slope::FitRange;
use crate::sweep::statistics::summary::Summary;
use crate::worlds::lattice::functions::Function;

/// Where a summary goes. The default is nowhere.
#[derive(Clone, Debug, Default)]
pub struct Products {
    /// A CSV with a row for each point.
    pub summary: Option<Destination>,
    /// A figure, as PNG or SVG by the file's name.
    pub plot: Option<Destination>,
    /// What the figure shows, and how. Its `y` and its `x` hold for the crossings and the slopes too.
    pub figure: PlotOptions,
    /// A CSV with a row for each point and picked turn.
    pub series: Option<Destination>,
    /// A CSV of each point's mean C(r).
    pub correlation: Option<Destination>,
    /// A CSV of each point's mean S(k).
    pub spectrum: Option<Destination>,
    /// A CSV of each point's mean number of patches of each size.
    pub patches: Option<Destination>,
    /// A CSV of where the curves of each two successive sizes cross.
    pub crossings: Option<Destination>,
    /// The turns between which each point's series gets a slope, in the figure and in `slopes`.
    pub slope: Option<FitRange>,
    /// A CSV of those slopes.
    pub slopes: Option<Destination>,
    /// Whether rows that are [summarized](crate::sweep::summarize) count in the means of shares and measures only if their
    /// runs have lost no species, even if their sweep did not ask for that.
    pub survivors: bool,
}

impl Products {
    fn given(&self) -> impl Iterator<Item = (Setting, Kind, &Destination)> {
        [
            (named::SUMMARY, Kind::Summary, &self.summary),
            (named::SERIES, Kind::Series, &self.series),
            (named::CORRELATION, Kind::Correlation, &self.correlation),
            (named::SPECTRUM, Kind::Spectrum, &self.spectrum),
            (named::PATCHES, Kind::Patches, &self.patches),
            (named::CROSSINGS, Kind::Crossings, &self.crossings),
            (named::SLOPES, Kind::Slopes, &self.slopes),
            (named::PLOT, Kind::Picture, &self.plot),
        ]
        .into_iter()
        .filter_map(|(setting, kind, to)| Some((setting, kind, to.as_ref()?)))
    }

    /// Where each of them goes.
    pub fn destinations(&self) -> impl Iterator<Item = &Destination> {
        self.given().map(|(_, _, destination)| destination)
    }

    /// A sweep that writes its patches draws them too, unless it is told to draw something else.
    fn analysis(&self) -> Analysis {
        let mut figure = self.figure.clone();
        if self.patches.is_some() && figure.y.is_empty() && self.crossings.is_none() && self.slope.is_none() {
            figure.kind.get_or_insert(PlotKind::Patches);
        }
        Analysis { figure, marks_crossings: self.crossings.is_some(), slope: self.slope }
    }

    /// The kind of their figure, if they have one and it is no curve by default. The sweep is of `model`, if that is known.
    fn plot_kind(&self, model: Option<&Model>) -> Option<PlotKind> {
        let own_names = |model: &Model| {
            [model.counted_names(), model.measures().iter().map(Measure::to_string).collect()].concat()
        };
        self.analysis()
            .figure_request_among(model.map(own_names).unwrap_or_default())
            .options
            .kind
            .filter(|_| self.plot.is_some())
    }

    fn plotted_function(&self) -> Option<Function> {
        Function::plotted_by(&self.figure).filter(|_| self.plot.is_some())
    }

    fn file_of(&self, function: Function) -> Option<&Destination> {
        match function {
            Function::Correlation => self.correlation.as_ref(),
            Function::Spectrum => self.spectrum.as_ref(),
        }
    }

    fn functions(&self) -> impl Iterator<Item = Function> {
        Function::ALL
            .into_iter()
            .filter(|&function| self.file_of(function).is_some() || self.plotted_function() == Some(function))
    }

    fn need_series(&self) -> bool {
        self.series.is_some() || self.slope.is_some() || self.plot_kind(None) == Some(PlotKind::Series)
    }

    fn need_patches(&self, model: Option<&Model>) -> bool {
        self.patches.is_some() || self.plot_kind(model) == Some(PlotKind::Patches)
    }

    /// Whether any of them is made of a sweep's series, C(r), S(k) or patches, where it has those.
    pub fn use_curves(&self) -> bool {
        self.need_series()
            || self.need_patches(None)
            || self.functions().next().is_some()
            || self.plot_kind(None) == Some(PlotKind::Ternary)
    }

    /// Whether any of them is made of the columns that the figure's `y` names.
    fn use_y(&self) -> bool {
        self.plot.is_some() || self.crossings.is_some() || self.slopes.is_some()
    }

    /// Adds to `request` what they need to be measured: measures, C(r), S(k), patches, and a series of every turn.
    /// A sweep that is `resumed` gains nothing that it was begun without, and keeps its picked turns.
    pub fn ask_of(&self, request: &mut Request, resumed: Option<&Request>) {
        let model = request.setup().model;
        let earlier = resumed.map(|resumed| &resumed.measuring);
        for function in self.functions() {
            if earlier.is_none_or(|earlier| function.is_in(earlier)) {
                function.add_to(&mut request.measuring);
            }
        }
        request.measuring.patches |=
            self.need_patches(Some(&model)) && earlier.is_none_or(|earlier| earlier.patches);
        for measure in self.analysis().measures(&model).into_iter().filter(|_| self.use_y()) {
            if !request.measuring.measures.contains(&measure)
                && earlier.is_none_or(|it| it.measures.contains(&measure))
            {
                request.measuring.measures.push(measure);
            }
        }
        if self.need_series() {
            let usual = resumed.map_or(Some(Every::TURN), |resumed| resumed.every.clone());
            request.every = request.every.take().or(usual);
            request.keeps_series = resumed.map_or(Some(true), |resumed| resumed.keeps_series);
        }
    }

    /// Refuses to make anything of curves that the sweep with this `plan` does not have.
    pub fn check_curves(&self, plan: Option<&Plan>) -> Result<(), SettingError> {
        let request = plan.map(Plan::request);
        let model = request.map(|request| request.setup().model);
        let missing =
            |function: &Function| !request.is_some_and(|request| function.is_in(&request.measuring));
        let needs_sums =
            self.need_series() || self.need_patches(model.as_ref()) || self.functions().next().is_some();
        let setting = match self.functions().find(missing) {
            Some(Function::Correlation) => named::CORRELATION,
            Some(Function::Spectrum) => named::SPECTRUM,
            None if self.need_patches(model.as_ref()) && request.is_none_or(|it| !it.measuring.patches) => {
                named::PATCHES
            }
            None if self.need_series() && request.is_none_or(|request| request.every.is_none()) => {
                fields::EVERY.into()
            }
            None if self.need_series() && request.is_some_and(|request| !request.has_series()) => {
                let sentence = format!(
                    "this sweep has no series, since its time averages have more than {MOST_TURNS_KEPT_UNASKED} picked \
                     turns and it was run without {{}}"
                );
                return Err(SettingError::about(&sentence, [named::SERIES]));
            }
            None if needs_sums && self.survivors && request.is_some_and(|it| !it.survivors) => {
                fields::SURVIVORS.into()
            }
            None => return Ok(()),
        };
        let sentence = match request {
            Some(_) => "the rows alone do not tell that, and this sweep was run without {}",
            None => "the rows alone do not tell that: it needs the .json and .sums files of a sweep with {}",
        };
        Err(SettingError::about(sentence, [setting]))
    }

    fn outputs(&self) -> Vec<Output> {
        self.given().map(|(setting, kind, destination)| Output::new(setting, kind, destination)).collect()
    }

    /// All that a sweep into `out` writes.
    fn outputs_of_sweep(&self, out: &Destination, has_curves: bool) -> Vec<Output> {
        rows_file::outputs(out, has_curves).into_iter().chain(self.outputs()).collect()
    }

    /// Refuses to let a sweep into `out` write anything over a file that it reads, such as its
    /// dominance matrix. Call it for each such file.
    pub fn spare(&self, input: &Path, out: &Destination) -> Result<(), SettingError> {
        overwrite::protect_input("the file to read", input, &self.outputs_of_sweep(out, true))
    }

    /// Finds out before a sweep into `out` whatever would keep them from being written after it.
    /// Only a sweep that is resumed may replace them.
    pub fn check_for_sweep(&self, plan: &Plan, out: &Destination, resume: bool) -> Result<(), Error> {
        self.check_options()?;
        self.check_curves(Some(plan))?;
        let analysis = self.analysis();
        analysis.check_slopes(plan)?;
        if self.crossings.is_some() {
            analysis.check_crossings(plan)?;
        }
        if self.plot.is_some() {
            let Plan { request, schema, .. } = plan;
            let choice = analysis.choice(plan)?;
            let (needs_fixation, needs_its_time) = choice.needs_fixation();
            let stops_too_soon = request.until == Some(Until::Extinction) && schema.species.len() > 2;
            let has_no_time = !schema.tells_fixation() && request.until.is_none();
            if (needs_fixation && stops_too_soon) || (needs_its_time && has_no_time) {
                return Err(unknown_fixation().into());
            }
        }
        overwrite::check_distinct(&self.outputs_of_sweep(out, plan.request.has_curves()))?;
        overwrite::check(&self.outputs())?;
        match self.given().find(|(_, _, destination)| !resume && destination.is_taken()) {
            Some((setting, _, taken)) => {
                let advice = SettingError::about("choose another name for {}, or delete it", [setting]);
                Err(Error::Exists(advice.prefixed(format!("{taken} exists: "))))
            }
            None => Ok(()),
        }
    }

    /// Finds out whatever would keep them from being written after the rows in `files` are read.
    pub(crate) fn check_for_files(&self, files: &[PathBuf]) -> Result<(), Error> {
        let outputs = self.outputs();
        for file in files {
            overwrite::protect_input("a file to read", file, &outputs)?;
            overwrite::protect_input("the sweep's settings", &plan_file::path_beside(file), &outputs)?;
            overwrite::protect_input("the sweep's sums", &state_files::sums_path(file), &outputs)?;
        }
        self.check_options()?;
        overwrite::check(&outputs)
    }

    fn check_options(&self) -> Result<(), SettingError> {
        if self.slopes.is_some() && self.slope.is_none() {
            return Err(SettingError::about(
                "{} needs {} FROM:TO, the turns to fit between",
                [named::SLOPES, named::SLOPE],
            ));
        }
        if self.slope.is_some() && self.slopes.is_none() && self.plot_kind(None) != Some(PlotKind::Series) {
            return Err(SettingError::about(
                "{} needs {} FILE, or a {} of a series",
                [named::SLOPE, named::SLOPES, named::PLOT],
            ));
        }
        self.plot.iter().try_for_each(|plot| Format::of(plot).map(drop))
    }

    /// A warning, if the figure's font lacks letters of the names in `summary`.
    pub fn font_warning(&self, summary: &Summary) -> Option<String> {
        let Summary { schema, caption, .. } = summary;
        let names = schema.states.iter().chain(&*schema.parameters).chain(self.figure.words());
        font::warning(self.plot.as_ref()?, names.chain(caption.as_ref().map(|caption| &caption.setup)))
    }

    /// Writes them. It gives a sentence for each crossing and each slope that is not what a reader would expect.
    pub fn write(&self, summary: &Summary) -> Result<Vec<String>, Error> {
        overwrite::check_distinct(&self.outputs())?;
        if let Some(table) = &self.summary {
            table.write(Kind::Summary, |out| tables::write_summary(summary, out))?;
        }
        if let Some(table) = &self.series {
            table.write(Kind::Series, |out| tables::write_series(summary, out))?;
        }
        for function in Function::ALL {
            if let Some(table) = self.file_of(function) {
                table.write(function.kind(), |out| tables::write_function(function, summary, out))?;
            }
        }
        if let Some(table) = &self.patches {
            table.write(Kind::Patches, |out| tables::write_patches(summary, out))?;
        }
        let analysis = self.analysis();
        let mut all_notes = Vec::new();
        let mut write_report = |to: &Destination, kind: Kind, Report { table, notes }| {
            all_notes.extend(notes);
            to.write(kind, |out| out.write_all(table.as_bytes()))
        };
        if let Some(table) = &self.crossings {
            write_report(table, Kind::Crossings, analysis.crossings(summary)?)?;
        }
        if let Some(table) = &self.slopes {
            write_report(table, Kind::Slopes, analysis.slopes(summary)?)?;
        }
        if let Some(figure) = &self.plot {
            let not_drawn = |reason| Error::Refused(format!("{figure} was not drawn: {reason}"));
            analysis.sheet(summary)?.map_err(not_drawn)?.save(self.figure.size, figure)?;
        }
        Ok(all_notes)
    }
}
