//! An animated GIF.

use std::io;

use biotope_model::Size;
use gif::{Encoder, EncodingError, Frame, Repeat};

use crate::error::Error;
use crate::picture::{BLANK, Raster, Scheme, Viewport};
use crate::run::observer::Recorder;
use crate::run::world::Simulation;
use crate::store::{Destination, Kind, Sink};

/// In hundredths of a second: 25 frames a second.
const FRAME_DELAY: u16 = 4;

pub(crate) struct Movie {
    destination: Destination,
    encoder: Encoder<Sink>,
    pixels: Size,
    /// The colour that is transparent, if one is.
    blank: Option<u8>,
    shrunk: bool,
}

impl Movie {
    /// `scale` gives the pixels per cell for the world's size. It is lowered if a side would exceed `longest`.
    pub(crate) fn open(
        destination: &Destination,
        world: &impl Simulation,
        scheme: Scheme,
        scale: impl FnOnce(Size) -> u32,
        longest: u16,
    ) -> Result<Self, Error> {
        let longest = u32::from(longest);
        let cells = world.staged(Viewport::whole(Size::ONE)).region.size;
        let raster = Viewport::whole(Size { width: longest, height: longest }).raster_size(cells);
        let scale = scale(cells);
        let fitting = scale.min(longest / raster.width.max(raster.height));
        let pixels = Size { width: raster.width * fitting, height: raster.height * fitting };
        let palette = world.picture_palette(scheme);
        let failed = |error| destination.error(io_error(error));
        let file = destination.create(Kind::Movie)?;
        let mut encoder = Encoder::new(file, pixels.width as u16, pixels.height as u16, &palette.bytes())
            .map_err(failed)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
        let shrunk = raster != cells || fitting != scale;
        Ok(Self {
            destination: destination.clone(),
            encoder,
            pixels,
            blank: palette.has_blank().then_some(BLANK),
            shrunk,
        })
    }
}

impl<S: Simulation> Recorder<S> for Movie {
    fn record(&mut self, world: &S) -> Result<(), Error> {
        let pixels = enlarged(world.staged(Viewport::whole(self.pixels)), self.pixels);
        let width = self.pixels.width as u16;
        let height = self.pixels.height as u16;
        let frame = Frame {
            width,
            height,
            delay: FRAME_DELAY,
            transparent: self.blank,
            buffer: pixels.into(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(|error| self.destination.error(io_error(error)))
    }

    fn close(self: Box<Self>) -> Result<String, Error> {
        self.encoder
            .into_inner()
            .map_err(io_error)
            .and_then(Sink::commit)
            .map_err(|error| self.destination.error(error))?;
        let note = if self.shrunk { format!(" (shrunk to {})", self.pixels) } else { String::new() };
        Ok(format!("{}{note}", self.destination))
    }
}

/// The pixels of `raster`, enlarged to fit `frame` and centred in it. So a growing world appears to zoom out.
fn enlarged(raster: Raster, frame: Size) -> Vec<u8> {
    if raster.size == frame {
        return raster.states;
    }
    let room = |pixels: u32, cells: u32| f64::from(pixels) / f64::from(cells);
    let factor = room(frame.width, raster.size.width).min(room(frame.height, raster.size.height));
    let sources = |pixels: u32, cells: u32| -> Vec<Option<usize>> {
        let cell =
            |pixel: u32| (f64::from(pixel) + 0.5 - f64::from(pixels) / 2.0) / factor + f64::from(cells) / 2.0;
        (0..pixels)
            .map(|pixel| (0.0..f64::from(cells)).contains(&cell(pixel)).then(|| cell(pixel) as usize))
            .collect()
    };
    let columns = sources(frame.width, raster.size.width);
    let width = raster.size.width as usize;
    let mut pixels = Vec::with_capacity(frame.area() as usize);
    for row in sources(frame.height, raster.size.height) {
        pixels.extend(
            columns.iter().map(|&column| row.zip(column).map_or(0, |(y, x)| raster.states[y * width + x])),
        );
    }
    pixels
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
