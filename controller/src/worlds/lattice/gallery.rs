//! The built-in models, each with a picture and a sentence.

use biotope_model::lattice::{Lattice, Model, NetworkChoice, Settings, Setup, Start};
use biotope_model::{Seed, Size, Turn};
use futures_lite::future::yield_now;

use super::picture::{Picture, View};
use crate::error::Error;
use crate::picture::{Raster, Viewport};

const THUMBNAIL: Size = Size { width: 128, height: 80 };
/// By then every built-in model has its pattern, and the epidemic is still spreading.
const TURNS: Turn = Turn(100);

/// A thumbnail has room for so many nodes, and so few are soon all in one state.
const NODES: u32 = 48;
const TURNS_ON_A_NETWORK: Turn = Turn(1);

/// A built-in model as a gallery shows it.
#[derive(Clone, Debug)]
pub struct GalleryEntry {
    /// The model's name.
    pub name: &'static str,
    /// The field that it is listed under. The entries of one field follow each other.
    pub field: &'static str,
    /// The model itself.
    pub model: Model,
    /// The first sentence of its `about`.
    pub sentence: String,
    /// A small world of it, after some turns.
    pub thumbnail: Raster,
}

impl GalleryEntry {
    /// Runs each built-in model for its thumbnail, in slices, which takes about a second in all.
    pub async fn all() -> Result<Vec<Self>, Error> {
        let mut entries = Vec::new();
        for (field, names) in Model::built_in_fields() {
            for name in names {
                entries.push(Self::of(field, name).await?);
            }
        }
        Ok(entries)
    }

    async fn of(field: &'static str, name: &'static str) -> Result<Self, Error> {
        let model = Model::built_in(name)?;
        let mut setup = Setup::new(model.clone());
        setup.size = THUMBNAIL.into();
        let mut turns = TURNS;
        if let Some(NetworkChoice::Drawn(recipe)) = &mut setup.network {
            *recipe = model.network_recipe(&recipe.with_nodes(NODES))?;
            setup.start = Start::Weights(vec![1.0; model.states().len()]);
            turns = TURNS_ON_A_NETWORK;
        }
        let mut world = Lattice::new(Settings::new(setup)?, Seed(1))?;
        while world.turn() < turns {
            world.advance(turns);
            yield_now().await;
        }
        let about = model.about().replace('\n', " ");
        // The stop in "E. coli" ends no sentence.
        let ends_sentence = |&(stop, _): &(usize, &str)| about[stop + 2..].starts_with(char::is_uppercase);
        let end = about.match_indices(". ").find(ends_sentence).map_or(about.len(), |(stop, _)| stop + 1);
        let thumbnail = Picture::of(&world, View::default()).raster(Viewport::whole(THUMBNAIL));
        Ok(Self { name, field, model, sentence: about[..end].into(), thumbnail })
    }
}

#[cfg(test)]
mod tests {
    use futures_lite::future::block_on;

    use super::*;

    #[test]
    fn each_has_one_sentence_and_a_picture_in_which_no_species_is_missing() {
        for GalleryEntry { name, model, sentence, thumbnail, .. } in block_on(GalleryEntry::all()).unwrap() {
            assert!((40..150).contains(&sentence.len()), "{sentence}");
            assert!(sentence.ends_with('.'), "{sentence}");
            assert!(
                model
                    .species()
                    .iter()
                    .all(|species| species.states().any(|state| thumbnail.states.contains(&state))),
                "{name}"
            );
        }
    }
}
