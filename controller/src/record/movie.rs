//! An animated GIF.

use std::io;

use biotope_model::Size;
use gif::{Encoder, EncodingError, Frame, Repeat};

use super::observer::Recorder;
use crate::picture::{Raster, Scheme, Viewport};
use crate::store::Sink;
use crate::{Destination, Error, Simulation};

/// In hundredths of a second: 25 frames a second.
const FRAME_DELAY: u16 = 4;

pub(crate) struct Movie {
    destination: Destination,
    encoder: Encoder<Sink>,
    viewport: Viewport,
    scale: usize,
    pixels: Size,
    shrunk: bool,
}

impl Movie {
    /// With `scale` pixels a cell, or as near as a side of `longest` pixels allows.
    pub(crate) fn open(
        destination: &Destination,
        world: &impl Simulation,
        scheme: Scheme,
        scale: u32,
        longest: u16,
    ) -> Result<Self, Error> {
        let (cells, longest) = (world.size(), u32::from(longest));
        let viewport = Viewport::whole(Size { width: longest, height: longest });
        let raster = viewport.raster_size(cells);
        let fitting = scale.min(longest / raster.width.max(raster.height));
        let pixels = Size { width: raster.width * fitting, height: raster.height * fitting };
        let palette = world.palette(scheme).bytes();
        let encoder =
            Encoder::new(destination.create()?, pixels.width as u16, pixels.height as u16, &palette)
                .and_then(|mut encoder| encoder.set_repeat(Repeat::Infinite).map(|()| encoder))
                .map_err(|error| destination.error(io_error(error)))?;
        let shrunk = raster != cells || fitting != scale;
        Ok(Self {
            destination: destination.clone(),
            encoder,
            viewport,
            scale: fitting as usize,
            pixels,
            shrunk,
        })
    }
}

impl<S: Simulation> Recorder<S> for Movie {
    fn record(&mut self, world: &S) -> Result<(), Error> {
        let raster = Raster::of(world, self.viewport);
        let mut pixels = Vec::with_capacity(self.pixels.area() as usize);
        for row in raster.states.chunks(raster.size.width as usize) {
            let start = pixels.len();
            pixels.extend(row.iter().flat_map(|&state| std::iter::repeat_n(state, self.scale)));
            (1..self.scale).for_each(|_| pixels.extend_from_within(start..start + row.len() * self.scale));
        }
        let (width, height) = (self.pixels.width as u16, self.pixels.height as u16);
        let frame = Frame { width, height, delay: FRAME_DELAY, buffer: pixels.into(), ..Frame::default() };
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

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
