//! The question that an experiment asks, as it is typed.

use biotope_controller::arguments::{self, Field, FieldKind};
use biotope_controller::sweep::Observable;
use biotope_controller::sweep::fields::{self as sweep_fields, RUNS, SEED};
use biotope_controller::text;
use biotope_model::lattice::{Model, Parameter, Setup};
use biotope_model::rps::Exponents;
use eframe::egui::{RichText, Ui};

use super::range::{FIRST, Range, SECOND, typed};
use super::steady_state::SteadyState;
use super::subject::{OtherTabs, Source, Subject};
use crate::tabs::form::Form;
use crate::tabs::memory::Memory;
use crate::widgets::{fields, theme, verdict};

pub(super) const SIZE: Field = sweep_fields::SIZE
    .with_tooltip("Width x height, or one side. Several, such as 32 48 64, give a curve each");
pub(super) const TURNS: Field = sweep_fields::TURNS;
pub(super) const MEASURE_LABEL: &str = "Measure";
pub(super) const MODEL_LABEL: &str = "Model";

const USUAL_SIZE: &str = "64x64";
const USUAL_SIZES: &str = "16 24 32 48";
const USUAL_TURNS: u64 = 1000;
const USUAL_RUNS: u64 = 256;

/// The setting on the horizontal axis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Varied {
    /// The mobility, which sets the five arguments' exponents.
    Mobility,
    /// The parameter at this place in the model's list.
    Parameter(usize),
    Size,
}

/// One of the model's parameters in the form.
#[derive(Clone, PartialEq)]
pub(super) struct Entry {
    pub(super) parameter: Parameter,
    pub(super) label: String,
    /// Its value while it is kept fixed.
    pub(super) text: String,
}

#[derive(Clone, PartialEq)]
pub(super) struct Question {
    pub(super) source: Source,
    pub(super) subject: Subject,
    /// Why its source has no subject now. It then keeps the last one, so that what was typed for that stays.
    pub(super) obstacle: Option<String>,
    pub(super) entries: Vec<Entry>,
    pub(super) varied: Varied,
    pub(super) range: Range,
    /// The place of a heat map's other parameter, and its values.
    pub(super) second: Option<(usize, Range)>,
    /// The observables that suit the model. There is always one.
    observables: Vec<Observable>,
    measured: usize,
    pub(super) steady_state: SteadyState,
    pub(super) form: Form,
}

impl Question {
    pub(super) fn new(others: &OtherTabs) -> Self {
        let mut form = Form::new(&[SIZE, TURNS, RUNS, SEED]);
        form.set(SIZE, USUAL_SIZE);
        form.set(RUNS, USUAL_RUNS);
        form.set(SEED, arguments::draw_seed());
        let source = Source::FiveArguments;
        let mut question = Self {
            source,
            subject: Subject::FiveArguments(others.rules.clone()),
            obstacle: None,
            entries: Vec::new(),
            varied: Varied::Mobility,
            range: Range::of_mobility(),
            second: None,
            observables: Vec::new(),
            measured: 0,
            steady_state: SteadyState::default(),
            form,
        };
        question.use_source(source, others);
        question
    }

    /// What the row Measure has.
    pub(super) fn measured(&self) -> &Observable {
        &self.observables[self.measured]
    }

    /// What is plotted: that, or a statistic of its time averages.
    pub(super) fn observable(&self) -> &Observable {
        self.steady_state.observable(self.measured()).unwrap_or(self.measured())
    }

    /// Takes up a change that was made to its model in another tab.
    pub(super) fn follow(&mut self, others: &OtherTabs) {
        if matches!(self.source, Source::BuiltIn(_)) {
            return;
        }
        let subject = self.source.subject(others);
        self.obstacle = subject.as_ref().err().cloned();
        if let Some(subject) = subject.ok().filter(|subject| *subject != self.subject) {
            self.use_subject(subject);
        }
    }

    fn use_source(&mut self, source: Source, others: &OtherTabs) {
        self.source = source;
        self.entries.clear();
        let subject = source.subject(others);
        self.obstacle = subject.as_ref().err().cloned();
        self.use_subject(subject.unwrap_or_else(|_| Subject::Model(Setup::new(Model::default()))));
    }

    /// What was typed for a parameter stays if `subject` has one of that name, unless its value has changed.
    fn use_subject(&mut self, subject: Subject) {
        let earlier = std::mem::take(&mut self.entries);
        for parameter in subject.parameters() {
            let is_same = |entry: &&Entry| {
                entry.parameter.name == parameter.name && entry.parameter.value == parameter.value
            };
            let text =
                earlier.iter().find(is_same).map_or(typed(parameter.value), |entry| entry.text.clone());
            let label = match subject {
                Subject::FiveArguments(_) => text::capitalised(&parameter.name),
                Subject::Model(_) => parameter.name.clone(),
            };
            self.entries.push(Entry { parameter, label, text });
        }
        let offered = Observable::of_model(&subject.model());
        // A model that brings a measure of its own is about that, and a magnet loses no species.
        let own = offered.iter().find(|it| it.is_models_own()).filter(|own| !self.observables.contains(own));
        let column = own.or(self.observables.get(self.measured)).map(|observable| observable.column.clone());
        self.observables = offered;
        self.measured =
            self.observables.iter().position(|known| Some(&known.column) == column.as_ref()).unwrap_or(0);
        self.subject = subject;

        let new_place = |place: usize| {
            let name = &earlier.get(place)?.parameter.name;
            self.entries.iter().position(|entry| entry.parameter.name == *name)
        };
        self.second = self.second.take().and_then(|(place, range)| Some((new_place(place)?, range)));
        let varied = match self.varied {
            Varied::Parameter(place) => new_place(place).map(Varied::Parameter),
            other @ (Varied::Mobility | Varied::Size) => {
                Some(other).filter(|_| !earlier.is_empty() && !self.subject.is_network())
            }
        };
        match varied {
            Some(varied) => self.varied = varied,
            None => self.vary(self.choices()[0]),
        }
    }

    /// What can be varied.
    fn choices(&self) -> Vec<Varied> {
        let mobility = matches!(self.subject, Subject::FiveArguments(_)).then_some(Varied::Mobility);
        mobility
            .into_iter()
            .chain((0..self.entries.len()).map(Varied::Parameter))
            .chain([Varied::Size])
            .collect()
    }

    pub(super) fn name_of(&self, varied: Varied) -> &str {
        match varied {
            Varied::Mobility => "mobility",
            Varied::Parameter(place) => &self.entries[place].parameter.name,
            Varied::Size => "world size",
        }
    }

    /// Fills in the usual range, and changes the sizes and turns where they do not suit.
    fn vary(&mut self, varied: Varied) {
        self.varied = varied;
        self.second = None;
        self.range = match varied {
            Varied::Parameter(place) => Range::of_parameter(&self.entries[place].parameter),
            Varied::Mobility | Varied::Size => Range::of_mobility(),
        };
        match (varied, self.form.text(SIZE)) {
            (Varied::Size, USUAL_SIZE) => self.form.set(SIZE, USUAL_SIZES),
            (Varied::Mobility | Varied::Parameter(_), USUAL_SIZES) => self.form.set(SIZE, USUAL_SIZE),
            _ => {}
        }
        if varied == Varied::Mobility {
            self.form.set(TURNS, "");
        } else if self.form.text(TURNS).trim().is_empty() {
            self.form.set(TURNS, USUAL_TURNS);
        }
    }

    /// The parameters that a heat map can have beside the varied one.
    fn second_choices(&self) -> Vec<Option<usize>> {
        let Varied::Parameter(first) = self.varied else { return vec![None] };
        [None].into_iter().chain((0..self.entries.len()).filter(|&place| place != first).map(Some)).collect()
    }

    pub(super) fn second_place(&self) -> Option<usize> {
        self.second.as_ref().map(|&(place, _)| place)
    }

    fn use_second(&mut self, place: Option<usize>) {
        if place != self.second_place() {
            self.second = place.map(|place| (place, Range::of_parameter(&self.entries[place].parameter)));
        }
    }

    /// Whether the parameter at this `place` has one value for all points.
    pub(super) fn is_fixed(&self, place: usize) -> bool {
        ![Varied::Mobility, Varied::Parameter(place)].contains(&self.varied)
            && self.second_place() != Some(place)
    }

    fn is_of_model(&self) -> bool {
        matches!(self.subject, Subject::Model(_))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, others: &OtherTabs) {
        theme::section(ui, "Question");
        self.model_and_measure(ui, others);
        theme::section(ui, "Vary");
        self.varied_rows(ui);
        self.second_rows(ui);
        let fixed: Vec<usize> = (0..self.entries.len()).filter(|&place| self.is_fixed(place)).collect();
        if !fixed.is_empty() {
            theme::section(ui, "Keep fixed");
        }
        verdict::group(ui, sweep_fields::SET.name, |ui| {
            for place in fixed {
                let Entry { parameter, label, text } = &mut self.entries[place];
                fields::text_row(ui, label, &parameter.about, text);
            }
        });
        theme::section(ui, "At each point");
        self.point_rows(ui);
        self.steady_state.show(ui, &self.observables[self.measured]);
    }

    fn model_and_measure(&mut self, ui: &mut Ui, others: &OtherTabs) {
        let mut source = self.source;
        let help =
            "The Rock-Paper-Scissors of the first tab, whatever is in the Models tab, or a built-in model";
        fields::choice_row(ui, [MODEL_LABEL, help], &mut source, &Source::all(), |source| {
            source.name().into()
        });
        if source != self.source {
            self.use_source(source, others);
        }
        if let Some(remark) = self.source.remark(others) {
            ui.label(RichText::new(remark).small().weak());
        }
        let places: Vec<usize> = (0..self.observables.len()).collect();
        let Observable { title, when_blank, .. } = self.observable();
        let help = format!("{title}. {when_blank}");
        let row = [MEASURE_LABEL, help.trim()];
        fields::choice_row(ui, row, &mut self.measured, &places, |place| {
            self.observables[place].label.clone()
        });
    }

    fn varied_rows(&mut self, ui: &mut Ui) {
        let label = if self.is_of_model() { "Parameter" } else { "Rate" };
        let help = match self.varied {
            Varied::Mobility => Exponents::MOBILITY_HELP,
            Varied::Parameter(place) if !self.entries[place].parameter.about.is_empty() => {
                &self.entries[place].parameter.about
            }
            Varied::Parameter(_) => "What changes along the horizontal axis",
            Varied::Size => "The sizes below lie along the horizontal axis",
        };
        let mut varied = self.varied;
        fields::choice_row(ui, [label, help], &mut varied, &self.choices(), |varied| {
            self.name_of(varied).into()
        });
        if varied != self.varied {
            self.vary(varied);
        }
        if self.varied != Varied::Size {
            let offers_scale = self.is_of_model();
            self.range.show(ui, &FIRST, offers_scale);
        }
    }

    fn second_rows(&mut self, ui: &mut Ui) {
        let obstacle = match self.varied {
            _ if self.entries.len() < 2 => Some("A heat map needs a model with two parameters."),
            Varied::Mobility => Some("The mobility sets all three rates. Vary one of those for a heat map."),
            Varied::Size => Some("Vary a parameter for a heat map. Each size then gets its own map."),
            Varied::Parameter(_) => None,
        };
        let mut second = self.second_place();
        let name = |place: Option<usize>| {
            place.map_or("none".into(), |place| format!("with {}", self.entries[place].parameter.name))
        };
        let row = ["Heat map", "Varies a second parameter too, and shows the measure as a colour"];
        fields::locked(ui, obstacle, |ui| {
            fields::choice_row(ui, row, &mut second, &self.second_choices(), name)
        });
        self.use_second(second);
        let offers_scale = self.is_of_model();
        if let Some((_, range)) = &mut self.second {
            range.show(ui, &SECOND, offers_scale);
        }
    }

    fn point_rows(&mut self, ui: &mut Ui) {
        match self.subject.size_of_files() {
            _ if self.subject.is_network() => {}
            None => self.form.rows(ui, &[SIZE]),
            Some(size) => {
                let mut text = size.typed();
                let reason = "The start or the map in the Models tab gives the size.";
                fields::locked(ui, Some(reason), |ui| {
                    fields::text_row(ui, SIZE.label, SIZE.tooltip, &mut text)
                });
            }
        }
        let turns = match self.varied {
            Varied::Mobility => TURNS,
            _ if self.is_of_model() => TURNS.given_as(FieldKind::Text).with_tooltip(
                "The length of each run: a number, or an expression in the cells N, the side L and the parameters",
            ),
            Varied::Parameter(_) | Varied::Size => TURNS.given_as(FieldKind::Text).with_tooltip("The length of each run"),
        };
        self.form.rows(ui, &[turns, RUNS]);
        let mut seed = self.form.text(SEED).to_owned();
        fields::row(ui, SEED.label, "The same seed and settings give the same runs", |ui| {
            let field = fields::text_field(ui, &mut seed, "");
            theme::tighten_buttons(ui, 4.0);
            if ui.add(fields::small_button(ui, "New")).on_hover_text("Draws another seed").clicked() {
                seed = arguments::draw_seed().to_string();
            }
            field
        });
        self.form.set(SEED, seed);
    }

    /// The model of the Models tab may be another next time, so what is typed for its parameters is not kept.
    pub(super) fn store_or_load(&mut self, memory: &mut Memory<'_>, others: &OtherTabs) {
        let mut source = self.source;
        let sources = Vec::from_iter(Source::all().into_iter().map(|source| (source, source.name())));
        memory.keep_choice("model", &mut source, &sources);
        if source != self.source {
            self.use_source(source, others);
        }
        let columns = self.observables.iter().map(|observable| observable.column.as_str());
        memory.keep_choice("measure", &mut self.measured, &Vec::from_iter(columns.enumerate()));
        if self.source != Source::ModelsTab {
            self.store_or_load_parameters(memory);
        }
        self.form.store_or_load(memory);
        self.steady_state.store_or_load(memory);
    }

    /// As [`Question::store_or_load`] for a link, which holds the Models tab's model too, and the seed.
    pub(super) fn store_or_load_all(&mut self, memory: &mut Memory<'_>, others: &OtherTabs) {
        self.store_or_load(memory, others);
        if self.source == Source::ModelsTab {
            self.store_or_load_parameters(memory);
            // What is varied may have changed the sizes and the turns.
            self.form.store_or_load(memory);
        }
        for seed in self.form.texts_mut(SEED) {
            memory.keep(SEED.name, seed);
        }
    }

    fn store_or_load_parameters(&mut self, memory: &mut Memory<'_>) {
        let is_of_model = self.is_of_model();
        let mut varied = self.varied;
        let choices = self.choices().into_iter().map(|varied| (varied, self.name_of(varied)));
        memory.keep_choice("rate", &mut varied, &Vec::from_iter(choices));
        if varied != self.varied {
            self.vary(varied);
        }
        self.range.store_or_load(memory, &FIRST, is_of_model);

        let mut second = self.second_place();
        let name = |place: Option<usize>| place.map_or("", |place| self.name_of(Varied::Parameter(place)));
        let choices = self.second_choices().into_iter().map(|place| (place, name(place)));
        memory.keep_choice("second", &mut second, &Vec::from_iter(choices));
        self.use_second(second);
        if let Some((_, range)) = &mut self.second {
            range.store_or_load(memory, &SECOND, is_of_model);
        }

        let prefix = if is_of_model { "parameter." } else { "" };
        for entry in &mut self.entries {
            memory.keep(&format!("{prefix}{}", entry.parameter.name), &mut entry.text);
        }
    }
}
