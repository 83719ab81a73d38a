//! A figure as a PNG or an SVG file.

use std::io::{self, Write};
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use biotope_model::{SettingError, Size};
use image::{ImageFormat, RgbImage, imageops};
use plotters::coord::Shift;
use plotters::prelude::*;

use super::lettering::Lettered;
use super::options::PlotOptions;
use crate::error::Error;
use crate::picture::{Photo, Rgb};
use crate::store::{Destination, Kind};

const FONT: &str = "sans-serif";
pub(crate) const INK: RGBColor = RGBColor(0x1b, 0x1f, 0x27);
pub(crate) const GRID: RGBColor = RGBColor(0xe4, 0xe6, 0xea);
/// A PNG has so many pixels for each of the figure's own lengths, unless its size is given.
const PNG_SCALE: f64 = 1.5;
/// A PNG is drawn this many times as large, and then shrunk, which smooths its lines.
const PNG_FINENESS: u32 = 2;
/// An SVG's coordinates are whole numbers, so it has this many for each of its pixels.
const SVG_FINENESS: u32 = 8;
pub(super) const USUAL_EXTENT: Size = Size { width: 900, height: 560 };
/// A line below the title has room for about so many letters.
pub(crate) const LONGEST_SUBTITLE: usize = 110;

pub(crate) type Drawn<Backend, T = ()> =
    Result<T, DrawingAreaErrorKind<<Backend as DrawingBackend>::ErrorType>>;

pub(crate) enum Format {
    Png,
    Svg,
}

impl Format {
    pub(crate) fn of(destination: &Destination) -> Result<Self, SettingError> {
        match (destination, destination.extension().as_deref()) {
            (Destination::Stdout, _) | (_, Some("svg")) => Ok(Self::Svg),
            (_, Some("png")) => Ok(Self::Png),
            _ => Err(SettingError::new(format!(
                "the file for a plot must end in .png or .svg, unlike {destination}"
            ))),
        }
    }
}

/// Turns the figure's own lengths into the backend's pixels.
#[derive(Clone, Copy)]
pub(crate) struct Zoom(f64);

impl Zoom {
    pub(crate) fn factor(self) -> f64 {
        self.0
    }

    pub(crate) fn of(self, length: u32) -> u32 {
        (f64::from(length) * self.0).round() as u32
    }

    /// An `offset` from some point, enlarged by this zoom.
    pub(crate) fn at(self, offset: i32) -> i32 {
        (f64::from(offset) * self.0).round() as i32
    }

    pub(crate) fn font(self, height: u32) -> TextStyle<'static> {
        (FONT, self.of(height)).into_font().color(&INK)
    }
}

/// A state's colour, darkened if it would not show on white.
pub(crate) fn on_white(colour: Rgb) -> RGBColor {
    let is_pale = colour.0.iter().map(|&channel| u32::from(channel)).sum::<u32>() > 490;
    let [red, green, blue] = colour.0.map(|channel| if is_pale { channel / 4 * 3 } else { channel });
    RGBColor(red, green, blue)
}

/// A picture that fills a rectangle of the figure, without being smoothed.
pub(crate) struct Inset {
    pub(crate) picture: RgbImage,
    /// The backend's pixels, across and down.
    pub(crate) place: (Range<i32>, Range<i32>),
}

/// What stands below a figure's titles.
pub(crate) trait Drawing {
    /// The whole figure's own width and height.
    fn extent(&self) -> Size {
        USUAL_EXTENT
    }

    /// The labels of the horizontal and the vertical axis, of each of its parts.
    fn labels(&mut self) -> Vec<[&mut String; 2]> {
        Vec::new()
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>, zoom: Zoom) -> Drawn<B, Option<Inset>>;
}

/// What stands above a figure.
#[derive(Clone, Debug)]
pub struct Titles {
    /// What it shows.
    pub title: String,
    /// The settings, in one line or two.
    pub subtitle: String,
    /// What the figure leaves out. It is mostly empty.
    pub caution: String,
}

/// The backend's pixels for a figure of `pixels` and this `fineness`, and the zoom of a drawing of this `extent` there.
///
/// Its letters grow with a figure that is larger than `extent`. In a smaller one they keep their size, as a column of a
/// paper needs, until they would leave too little room.
fn canvas(pixels: Size, fineness: u32, extent: Size) -> ((u32, u32), Zoom) {
    let fit = (f64::from(pixels.width) / f64::from(extent.width))
        .min(f64::from(pixels.height) / f64::from(extent.height));
    let scale = fit.max((1.6 * fit).min(1.0));
    ((pixels.width * fineness, pixels.height * fineness), Zoom(scale * f64::from(fineness)))
}

impl Titles {
    /// Gives these titles and the axes of `drawing` the words that `options` have for them.
    pub(crate) fn reword(&mut self, drawing: &mut impl Drawing, options: &PlotOptions) {
        if let Some(title) = &options.title {
            self.title.clone_from(title);
            if title.is_empty() {
                (self.subtitle, self.caution) = Default::default();
            }
        }
        for labels in drawing.labels() {
            for (label, own) in labels.into_iter().zip([&options.x_label, &options.y_label]) {
                own.iter().for_each(|own| label.clone_from(own));
            }
        }
    }

    /// Writes `drawing` under these titles, in the words and at the size that `options` ask for.
    pub(crate) fn save_as_asked(
        mut self,
        mut drawing: impl Drawing,
        options: &PlotOptions,
        destination: &Destination,
    ) -> Result<(), Error> {
        self.reword(&mut drawing, options);
        self.save(&drawing, options.size, destination)
    }

    /// Writes `drawing` under these titles. Without a `size` in pixels, it has that which suits it.
    pub(crate) fn save(
        &self,
        drawing: &impl Drawing,
        size: Option<Size>,
        destination: &Destination,
    ) -> Result<(), Error> {
        let failed = |fault: String| destination.error(io::Error::other(fault));
        let font = super::font::font().map_err(|_| failed("the font is not readable".into()))?;
        let extent = drawing.extent();
        match Format::of(destination)? {
            Format::Svg => {
                let size = size.unwrap_or(extent);
                let (units, zoom) = canvas(size, SVG_FINENESS, extent);
                let mut svg = String::new();
                let area =
                    Lettered { backend: SVGBackend::with_string(&mut svg, units), font }.into_drawing_area();
                if let Some(inset) =
                    self.draw(area, drawing, zoom).map_err(|error| failed(error.to_string()))?
                {
                    let element = inset.svg().map_err(|error| failed(error.to_string()))?;
                    svg = svg.replace("</svg>", &(element + "</svg>"));
                }
                let attributes = |(width, height)| format!("width=\"{width}\" height=\"{height}\"");
                let svg = svg.replacen(&attributes(units), &attributes((size.width, size.height)), 1);
                destination.write(Kind::Picture, |out| out.write_all(svg.as_bytes()))
            }
            Format::Png => {
                let usual = Zoom(PNG_SCALE);
                let size =
                    size.unwrap_or(Size { width: usual.of(extent.width), height: usual.of(extent.height) });
                let (pixels, zoom) = canvas(size, PNG_FINENESS, extent);
                let mut large = RgbImage::new(pixels.0, pixels.1);
                let area = Lettered { backend: BitMapBackend::with_buffer(&mut large, pixels), font }
                    .into_drawing_area();
                if let Some(inset) =
                    self.draw(area, drawing, zoom).map_err(|error| failed(error.to_string()))?
                {
                    inset.paste(&mut large);
                }
                Photo { size, rgb: imageops::thumbnail(&large, size.width, size.height).into_raw() }
                    .save(destination)
            }
        }
    }

    fn draw<B: DrawingBackend>(
        &self,
        whole: DrawingArea<B, Shift>,
        drawing: &impl Drawing,
        zoom: Zoom,
    ) -> Drawn<B, Option<Inset>> {
        whole.fill(&WHITE)?;
        let mut area = whole.margin(zoom.of(12), zoom.of(6), zoom.of(10), zoom.of(16));
        let remarks = self.subtitle.lines().chain(self.caution.lines()).map(|line| (line, zoom.font(17)));
        for (words, font) in [(self.title.as_str(), zoom.font(26))].into_iter().chain(remarks) {
            for line in wrapped(words, &font, &area)? {
                area = area.titled(&line, font.clone())?;
            }
        }
        let inset = drawing.draw(&area, zoom)?;
        whole.present()?;
        Ok(inset)
    }
}

/// The lines in which `words` fit the width of `area`.
fn wrapped<B: DrawingBackend>(
    words: &str,
    font: &TextStyle,
    area: &DrawingArea<B, Shift>,
) -> Drawn<B, Vec<String>> {
    let mut lines: Vec<String> = Vec::new();
    for word in words.split(' ').filter(|word| !word.is_empty()) {
        let longer = lines.last().map(|line| format!("{line} {word}"));
        match longer {
            Some(longer) if area.estimate_text_size(&longer, font)?.0 <= area.dim_in_pixel().0 => {
                lines.pop();
                lines.push(longer);
            }
            _ => lines.push(word.into()),
        }
    }
    Ok(lines)
}

impl Inset {
    fn svg(&self) -> image::ImageResult<String> {
        let mut png = io::Cursor::new(Vec::new());
        self.picture.write_to(&mut png, ImageFormat::Png)?;
        let (across, down) = &self.place;
        Ok(format!(
            "<image x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" preserveAspectRatio=\"none\" \
             style=\"image-rendering:pixelated\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             xlink:href=\"data:image/png;base64,{}\"/>\n",
            across.start,
            down.start,
            across.len(),
            down.len(),
            BASE64_STANDARD.encode(png.into_inner())
        ))
    }

    fn paste(&self, figure: &mut RgbImage) {
        let (across, down) = &self.place;
        let picture =
            imageops::resize(&self.picture, across.len() as u32, down.len() as u32, imageops::Nearest);
        imageops::replace(figure, &picture, across.start.into(), down.start.into());
    }
}
