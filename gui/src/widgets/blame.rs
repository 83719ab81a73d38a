//! Which row of a form a fault is about.

use biotope_model::quoted;

/// Words that end the subject of an error's sentence.
const AFTER_SUBJECT: [&str; 4] = [" must ", " is ", " may ", ":"];

/// A row's label, and how many rows above it have the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RowName {
    pub(super) label: String,
    pub(super) namesakes: usize,
}

/// A row as it was last drawn.
#[derive(Clone)]
pub(super) struct Row {
    pub(super) name: RowName,
    /// What is typed in it, if it has a text field.
    pub(super) text: Option<String>,
    pub(super) was_edited: bool,
}

impl Row {
    fn is_quoted_in(&self, fault: &str) -> bool {
        self.text.as_ref().is_some_and(|text| fault.contains(&quoted(text)))
    }

    fn is_subject_of(&self, fault: &str) -> bool {
        let Some(end) = AFTER_SUBJECT.iter().filter_map(|words| fault.find(words)).min() else {
            return false;
        };
        let subject = format!(" {} ", fault[..end].to_lowercase());
        subject.contains(&format!(" {} ", self.name.label.to_lowercase()))
    }
}

/// The row called `label`. Of several, it is the one that `fault` quotes, or else the one just edited.
pub(super) fn by_label(rows: &[Row], label: &str, fault: &str) -> RowName {
    // Of equals, `max_by_key` takes the last.
    let namesakes = rows.iter().rev().filter(|row| row.name.label == label);
    match namesakes.max_by_key(|row| (row.is_quoted_in(fault), row.was_edited)) {
        Some(row) => row.name.clone(),
        None => RowName { label: label.into(), namesakes: 0 },
    }
}

/// The row whose text `fault` quotes, or whose label is in the subject of its sentence.
pub(super) fn by_words(rows: &[Row], fault: &str) -> Option<RowName> {
    let quoted_rows = rows.iter().filter(|row| row.is_quoted_in(fault)).count();
    let is_suspect = |row: &&Row| {
        row.is_subject_of(fault) || (row.is_quoted_in(fault) && (quoted_rows == 1 || row.was_edited))
    };
    let evidence = |row: &&Row| {
        (row.is_quoted_in(fault), row.is_subject_of(fault), row.name.label.len(), row.was_edited)
    };
    rows.iter().rev().filter(is_suspect).max_by_key(evidence).map(|row| row.name.clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blamed(rows: &[[&str; 2]], fault: &str) -> Option<String> {
        let row = |&[label, text]: &[&str; 2]| Row {
            name: RowName { label: label.into(), namesakes: 0 },
            text: Some(text.into()),
            was_edited: false,
        };
        by_words(&Vec::from_iter(rows.iter().map(row)), fault).map(|name| name.label)
    }

    #[test]
    fn the_longest_label_in_the_subject_is_blamed() {
        let rows = [["Food", "x"], ["Food rate", "x"], ["To", "x"]];
        assert_eq!(blamed(&rows, "The food rate must be from 0 to 9, not 'x'").unwrap(), "Food rate");
        assert_eq!(blamed(&rows, "The amount of food must be from 0 to 9, not 'x'").unwrap(), "Food");
    }

    #[test]
    fn a_quoted_text_counts_before_a_label() {
        let rows = [["From", "7"], ["Size", "64"]];
        assert_eq!(blamed(&rows, "The mobility at this size must be below 1, not '7'").unwrap(), "From");
    }

    #[test]
    fn no_row_is_blamed_on_a_guess() {
        let rows = [["From", "7"], ["To", "7"]];
        assert_eq!(blamed(&rows, "The mobility must be from 0 to 1, not '7'"), None);
    }
}
