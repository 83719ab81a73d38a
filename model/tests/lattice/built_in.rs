//! The models that come with Biotope.

use biotope_model::lattice::Model;

use crate::files::species_names;

#[test]
fn all_models_say_what_they_show_and_what_their_parameters_are() {
    assert_eq!(Model::built_in_names().count(), 31);
    for name in Model::built_in_names() {
        let model = Model::built_in(name).unwrap();
        assert!(model.about().ends_with('.'), "{name}");
        for parameter in model.parameters() {
            assert_ne!(parameter.about, "", "{name}");
            let slider = parameter.min.unwrap()..=parameter.max.unwrap();
            assert!(slider.contains(&parameter.value), "{name}: {}", parameter.name);
        }
    }
}

#[test]
fn a_model_is_found_in_any_letter_case() {
    assert_eq!(Model::built_in("SIR").unwrap().states(), ["susceptible", "infected", "recovered"]);
}

#[test]
fn a_slip_gets_the_nearest_name_and_all_the_others() {
    let error = Model::built_in("may_lenard").unwrap_err().to_string();
    assert!(
        error.starts_with("there is no built-in model 'may_lenard' (did you mean 'may-leonard'?)"),
        "{error}"
    );
    for name in Model::built_in_names() {
        assert!(error.contains(name), "{error}");
    }
}

#[test]
fn only_what_can_die_out_is_a_species() {
    assert_eq!(species_names(&Model::built_in("sir").unwrap()), ["infected"]);
    assert_eq!(species_names(&Model::built_in("habitat").unwrap()), ["occupied"]);
}
