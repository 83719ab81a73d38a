//! The colours of cells.

/// A palette with a colour at this place draws it transparent.
pub const BLANK: u8 = biotope_model::OUTSIDE;

/// Red, green and blue, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// From `0xRRGGBB`.
    pub(crate) const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    /// This colour with a `share` of `other` in it.
    pub(crate) fn mixed(self, other: Self, share: f32) -> Self {
        let [own, other] = [self, other].map(|colour| colour.0.map(f32::from));
        Self(std::array::from_fn(|channel| {
            (own[channel] + share * (other[channel] - own[channel])).round() as u8
        }))
    }

    /// Whether black is easier to read on it than white.
    pub fn is_light(self) -> bool {
        let weighted =
            self.0.into_iter().zip([299, 587, 114]).map(|(channel, weight)| u32::from(channel) * weight);
        weighted.sum::<u32>() > 128_000
    }
}

/// Which set of colours a world is drawn in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scheme {
    /// The world's usual colours.
    #[default]
    Standard,
    /// Colours that differ in lightness too, and never by red against green.
    ColourBlind,
}

/// The colour of each state of a cell, from state 0 up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(pub Vec<Rgb>);

impl Palette {
    /// Whether it has a colour for [`BLANK`].
    pub fn has_blank(&self) -> bool {
        self.0.len() > usize::from(BLANK)
    }

    /// The colours as PNG and GIF store them: red, green and blue for each state.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|colour| colour.0).collect()
    }
}
