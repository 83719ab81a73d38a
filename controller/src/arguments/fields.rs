//! A world's settings as data. Its flags, its form and what the window remembers all come from one list.

use biotope_model::{Setting, Term};

/// One setting: a flag on a command line, and a row of a form if it has a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// Its flag without the dashes, and its name among the remembered settings.
    pub name: &'static str,
    /// The letter that stands for it on a command line, if one does.
    pub short: Option<char>,
    /// What its value is called in a command's help. A switch has none.
    pub value: &'static str,
    /// What it does, for a command's help.
    pub help: &'static str,
    /// How its value is given.
    pub kind: FieldKind,
    /// Its label in a form. This is empty if no form has a row for it.
    pub label: &'static str,
    /// What it does, for the tooltip of that row.
    pub tooltip: &'static str,
}

/// How the value of a [`Field`] is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    /// As one piece of text.
    Text,
    /// As text that a form may leave blank. It then shows this hint.
    Optional(&'static str),
    /// As one of these words.
    Choice(&'static [&'static str]),
    /// As `WxH` on a command line, and as a width and a height in a form.
    Size,
    /// As a seed. A form shows that of the last run, and repeats it only if it is pinned.
    Seed,
    /// By naming the field, with no value.
    Switch,
    /// As one value, any number of times.
    Repeated,
    /// As one or more values, any number of times.
    List,
}

impl Field {
    /// A field of text that no form shows.
    pub const fn new(name: &'static str, value: &'static str, help: &'static str) -> Self {
        Self { name, short: None, value, help, kind: FieldKind::Text, label: "", tooltip: help }
    }

    /// This field, with its value given as `kind` says.
    pub const fn given_as(self, kind: FieldKind) -> Self {
        Self { kind, ..self }
    }

    /// This field, with a row in a form.
    pub const fn labelled(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    /// This field, with another help.
    pub const fn with_help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// This field, with another tooltip than its help.
    pub const fn with_tooltip(self, tooltip: &'static str) -> Self {
        Self { tooltip, ..self }
    }

    pub(crate) const fn with_short(self, short: char) -> Self {
        Self { short: Some(short), ..self }
    }

    /// Whether it takes no value. [`Values`](super::Values) then holds it with an empty one.
    pub fn is_switch(&self) -> bool {
        self.kind == FieldKind::Switch
    }

    /// Its spelling on a command line.
    pub fn flag(&self) -> String {
        format!("--{}", self.name)
    }
}

impl From<Field> for Setting {
    fn from(field: Field) -> Self {
        Self::new(field.name, if field.label.is_empty() { field.name } else { field.label })
    }
}

impl From<Field> for Term {
    fn from(field: Field) -> Self {
        Setting::from(field).into()
    }
}
