//! A figure's text, in a font that the program holds.
//!
//! In a browser, plotters can use no such font and draw no text into a picture. So its backends are
//! given a text style of ours, and a figure is the same file everywhere.

use std::convert::Infallible;

use ab_glyph::{Font, FontRef, GlyphId, ScaleFont};
use plotters_backend::text_anchor::Pos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontFamily,
    FontTransform,
};

/// The size that plotters gives a font, over its em.
const SIZE_AN_EM: f64 = 1.24;

/// A backend that measures and draws all text in `font`.
pub(super) struct Lettered<B> {
    pub(super) backend: B,
    pub(super) font: FontRef<'static>,
}

type Drawn<B, T = ()> = Result<T, DrawingErrorKind<<B as DrawingBackend>::ErrorType>>;

impl<B: DrawingBackend> DrawingBackend for Lettered<B> {
    type ErrorType = B::ErrorType;

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn<B> {
        self.backend.draw_text(text, &Lettering { style, font: &self.font }, at)
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Drawn<B, (u32, u32)> {
        self.backend.estimate_text_size(text, &Lettering { style, font: &self.font })
    }

    fn get_size(&self) -> (u32, u32) {
        self.backend.get_size()
    }

    fn ensure_prepared(&mut self) -> Drawn<B> {
        self.backend.ensure_prepared()
    }

    fn present(&mut self) -> Drawn<B> {
        self.backend.present()
    }

    fn draw_pixel(&mut self, at: BackendCoord, colour: BackendColor) -> Drawn<B> {
        self.backend.draw_pixel(at, colour)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn<B> {
        self.backend.draw_line(from, to, style)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn<B> {
        self.backend.draw_rect(from, to, style, fill)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn<B> {
        self.backend.draw_path(path, style)
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn<B> {
        self.backend.draw_circle(centre, radius, style, fill)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn<B> {
        self.backend.fill_polygon(corners, style)
    }
}

/// A text style, with its letters taken from `font`.
struct Lettering<'a, S> {
    style: &'a S,
    font: &'a FontRef<'static>,
}

impl<S: BackendTextStyle> Lettering<'_, S> {
    /// Each glyph of `text` with its distance from the left, and the width of them all.
    fn lay_out(&self, text: &str) -> (Vec<(GlyphId, f32)>, f32) {
        let font = self.font.as_scaled(self.size() as f32);
        let mut glyphs: Vec<(GlyphId, f32)> = Vec::new();
        let mut width = 0.0;
        for glyph in text.chars().map(|letter| font.glyph_id(letter)) {
            width += glyphs.last().map_or(0.0, |&(before, _)| font.kern(before, glyph));
            glyphs.push((glyph, width));
            width += font.h_advance(glyph);
        }
        (glyphs, width)
    }
}

impl<S: BackendTextStyle> BackendTextStyle for Lettering<'_, S> {
    type FontError = Infallible;

    fn layout_box(&self, text: &str) -> Result<(BackendCoord, BackendCoord), Infallible> {
        let (_, width) = self.lay_out(text);
        Ok(((0, 0), (width as i32, (self.size() / SIZE_AN_EM) as i32)))
    }

    fn draw<E, Plot: FnMut(i32, i32, BackendColor) -> Result<(), E>>(
        &self,
        text: &str,
        (left, top): BackendCoord,
        mut plot: Plot,
    ) -> Result<Result<(), E>, Infallible> {
        let size = self.size() as f32;
        let colour = self.color();
        let mut outcome = Ok(());
        for (glyph, offset) in self.lay_out(text).0 {
            let Some(outline) = self.font.outline_glyph(glyph.with_scale(size)) else { continue };
            let left = left + offset as i32;
            let top = top + (size / 2.0 + outline.px_bounds().min.y) as i32;
            outline.draw(|x, y, coverage| {
                if outcome.is_ok() {
                    let alpha = colour.alpha * f64::from(coverage);
                    outcome = plot(left + x as i32, top + y as i32, BackendColor { alpha, ..colour });
                }
            });
        }
        Ok(outcome)
    }

    fn color(&self) -> BackendColor {
        self.style.color()
    }

    fn size(&self) -> f64 {
        self.style.size()
    }

    fn transform(&self) -> FontTransform {
        self.style.transform()
    }

    fn anchor(&self) -> Pos {
        self.style.anchor()
    }

    fn family(&self) -> FontFamily<'_> {
        self.style.family()
    }
}
