//! A form, made from the list of a world's settings. A value stays the text that was typed, so nothing is
//! clamped or misread in silence: the controller's parser reads it, and its refusal is shown.

use biotope_controller::arguments::{self, Field, FieldKind, SEED_FIELD, TURNS, TURNS_FIELD, Values};
use biotope_controller::lattice::fields::UNTIL;
use biotope_model::{Seed, SettingError};
use eframe::egui::Ui;

use super::memory::Memory;
use crate::widgets::layout::Verdict;
use crate::widgets::{fields, theme, verdict};

const SIDES: [&str; 2] = ["Width", "Height"];

#[derive(Clone, PartialEq)]
pub(crate) struct Form {
    /// A size has two entries, its width and its height. A switch is `true` or `false`.
    entries: Vec<(Field, String)>,
    /// Whether the next run repeats the seed that is displayed.
    pub(super) is_seed_pinned: bool,
}

impl Form {
    /// A blank form for those of `fields` that have a label. The others are for a command line only.
    /// At most one may be a size.
    pub(super) fn new(fields: &[Field]) -> Self {
        let mut entries = Vec::new();
        for &field in fields.iter().filter(|field| !field.label.is_empty()) {
            let count = if field.kind == FieldKind::Size { SIDES.len() } else { 1 };
            entries.extend(vec![(field, String::new()); count]);
        }
        Self { entries, is_seed_pinned: false }
    }

    /// As [`Form::new`], with a field for the number of turns.
    pub(super) fn with_turns(fields: &[Field]) -> Self {
        Self::new(&[fields, &[TURNS_FIELD]].concat())
    }

    pub(super) fn text(&self, field: Field) -> &str {
        self.texts(field).next().unwrap_or_default()
    }

    pub(super) fn texts(&self, field: Field) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(move |(own, _)| own.name == field.name).map(|(_, text)| text.as_str())
    }

    pub(super) fn texts_mut(&mut self, field: Field) -> impl Iterator<Item = &mut String> {
        self.entries.iter_mut().filter(move |(own, _)| own.name == field.name).map(|(_, text)| text)
    }

    /// Sets every entry of `field`.
    pub(super) fn set(&mut self, field: Field, value: impl ToString) {
        for text in self.texts_mut(field) {
            *text = value.to_string();
        }
    }

    pub(super) fn set_or_clear(&mut self, field: Field, value: Option<impl ToString>) {
        self.set(field, value.map_or(String::new(), |value| value.to_string()));
    }

    /// Fills in the fields that `values` have. A switch that they lack is turned off.
    pub(super) fn load(&mut self, values: &Values) {
        for (field, _) in self.entries.clone() {
            if field.is_switch() {
                self.set(field, values.has(field.name));
            } else {
                for (text, given) in self.texts_mut(field).zip(values.texts(field)) {
                    *text = given;
                }
            }
        }
    }

    /// Fills in the seed and the length of a run. A seed that is given is pinned.
    pub(super) fn set_seed_and_turns(&mut self, seed: Option<Seed>, turns: Option<u64>) {
        self.set_or_clear(SEED_FIELD, seed);
        self.set_or_clear(TURNS_FIELD, turns);
        self.is_seed_pinned = seed.is_some();
    }

    /// Displays the `seed` of a run that is about to start. A pinned one stays as it was typed.
    pub(super) fn show_seed(&mut self, seed: Seed) {
        if !self.is_seed_pinned {
            self.set(SEED_FIELD, seed);
        }
    }

    /// Has the next run take the seed that is displayed, or a new one if there is none.
    pub(super) fn pin_seed(&mut self) -> Result<(), SettingError> {
        self.show_seed(self.seed_on_show()?);
        self.is_seed_pinned = true;
        Ok(())
    }

    pub(super) fn values(&self) -> Values {
        let is_given = |(field, text): &&(Field, String)| match field.kind {
            FieldKind::Optional(_) | FieldKind::Choice(_) => !text.trim().is_empty(),
            FieldKind::Switch => text == "true",
            FieldKind::Seed => self.is_seed_pinned,
            FieldKind::Text | FieldKind::Size | FieldKind::Repeated | FieldKind::List => true,
        };
        self.entries.iter().filter(is_given).map(|(field, text)| (*field, text.into())).collect()
    }

    /// The verdict on `error`, at the row of the field that it carries.
    pub(super) fn fault(&self, error: &SettingError) -> Verdict {
        let own = self.entries.iter().find(|(field, _)| error.field() == Some(field.name));
        let label = own.and_then(|(field, _)| {
            if field.kind == FieldKind::Size { SIDES.get(error.entry()?).copied() } else { Some(field.label) }
        });
        label.map_or_else(|| Verdict::fault(error), |label| Verdict::fault_at(label, error))
    }

    /// The seed that is displayed, pinned or not. If there is none, it is a new one.
    pub(super) fn seed_on_show(&self) -> Result<Seed, SettingError> {
        let text = self.text(SEED_FIELD).trim();
        if text.is_empty() { Ok(arguments::draw_seed()) } else { arguments::seed(text) }
    }

    /// The turn at which the next run stops, if it has an end.
    pub(super) fn turns(&self) -> Result<Option<u64>, SettingError> {
        self.values().parse(TURNS_FIELD, |text| TURNS.parse(text))
    }

    /// Stores or loads every field but the seed and the event to pause at, which are for one sitting.
    /// A loaded choice that is not known leaves the field as it was.
    pub(super) fn store_or_load(&mut self, memory: &mut Memory<'_>) {
        let mut sides = SIDES.iter().map(|side| side.to_lowercase());
        for (field, text) in
            self.entries.iter_mut().filter(|(field, _)| ![SEED_FIELD.name, UNTIL.name].contains(&field.name))
        {
            let before = text.clone();
            let side = if field.kind == FieldKind::Size { sides.next() } else { None };
            memory.keep(side.as_deref().unwrap_or(field.name), text);
            if let FieldKind::Choice(words) = field.kind {
                let word = words.iter().find(|word| word.eq_ignore_ascii_case(text.trim()));
                *text = word.map_or(before, |word| word.to_string());
            }
        }
    }

    pub(super) fn rows(&mut self, ui: &mut Ui, shown: &[Field]) {
        for &field in shown {
            if let FieldKind::Choice(words) = field.kind {
                self.choice_row(ui, field, words, |word| word);
                continue;
            }
            // Only a size has a second entry.
            for (text, side) in self.texts_mut(field).zip(SIDES) {
                let label = if field.kind == FieldKind::Size { side } else { field.label };
                let hint = if let FieldKind::Optional(hint) = field.kind { hint } else { "" };
                if field.is_switch() {
                    let mut is_on = text == "true";
                    ui.checkbox(&mut is_on, label).on_hover_text(field.tooltip);
                    *text = is_on.to_string();
                } else {
                    fields::row(ui, label, field.tooltip, |ui| fields::text_field(ui, text, hint));
                }
            }
        }
    }

    /// A field as wide as the panel, with its label above it.
    pub(super) fn wide_row(&mut self, ui: &mut Ui, field: Field) {
        let label = ui.label(field.label).on_hover_text(field.tooltip);
        for text in self.texts_mut(field) {
            verdict::at_row(ui, field.label, |ui| {
                let input = fields::one_line(ui, text).desired_width(ui.available_width());
                ui.add(input).labelled_by(label.id).on_hover_text(field.tooltip)
            });
        }
    }

    /// A drop-down list of `words`, each shown as `display` gives it.
    pub(super) fn choice_row(
        &mut self,
        ui: &mut Ui,
        field: Field,
        words: &[&str],
        display: impl Fn(&str) -> &str,
    ) {
        let current = self.text(field).to_owned();
        let mut chosen = current.as_str();
        fields::choice_row(ui, [field.label, field.tooltip], &mut chosen, words, |word| display(word).into());
        self.set(field, chosen);
    }

    /// The section with the seed and the turns. The seed can be pinned during a run too.
    pub(super) fn run_section(&mut self, ui: &mut Ui, is_stopped: bool) {
        theme::section(ui, "Run");
        let lock = (!is_stopped).then_some(fields::STOP_FIRST);
        let mut seed = self.text(SEED_FIELD).to_owned();
        fields::row(ui, SEED_FIELD.label, SEED_FIELD.tooltip, |ui| {
            let response = fields::locked(ui, lock, |ui| fields::text_field(ui, &mut seed, "a new one"));
            if response.changed() {
                self.is_seed_pinned = !seed.trim().is_empty();
            }
            ui.checkbox(&mut self.is_seed_pinned, "Pin").on_hover_text("The next Play repeats this seed");
            response
        });
        self.set(SEED_FIELD, seed);
        fields::locked(ui, lock, |ui| self.rows(ui, &[TURNS_FIELD]));
    }
}
