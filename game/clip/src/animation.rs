//! Encodes a clip as a GIF.
//!
//! All its pictures share one palette, or flat colours would flicker from one to the next. That also
//! lets a picture leave out each pixel that has not changed, which makes the file much smaller.

use std::io::{self, BufWriter, Write};

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Repeat};
use hindsight_sim::{FRAMES_PER_SECOND, Frame};

use crate::error::EncodeError;
use crate::job::Progress;
use crate::output::Output;
use crate::stretch::Stretch;

/// A GIF cannot run at 60 pictures a second: browsers slow down any delay under a fiftieth.
const FRAMES_PER_PICTURE: Frame = 2;
/// The last of a GIF's 256 colours is kept for a pixel that is as it was.
const UNCHANGED: u8 = 255;
/// The palette is chosen from about this many small pictures, spread over the clip.
const SAMPLES: Frame = 30;
const SAMPLE_SIZE: [u32; 2] = [240, 135];
/// NeuQuant learns from one in this many of their pixels.
const SAMPLE_FACTOR: i32 = 3;
/// Colours that agree in this many bits of each channel get the same one of the palette.
const LOOKUP_BITS: u32 = 6;

struct Palette {
    colors: NeuQuant,
    /// The answers so far, because a search for every pixel would take longer than drawing it.
    nearest: Vec<Option<u8>>,
}

impl Palette {
    fn of(stretch: &mut Stretch, progress: &Progress) -> Result<Palette, EncodeError> {
        let mut rgba = Vec::new();
        stretch.pictures(stretch.length().div_ceil(SAMPLES), SAMPLE_SIZE, progress, |picture| {
            rgba.extend(picture.pixels().iter().flat_map(|&[r, g, b]| [r, g, b, u8::MAX]));
            Ok(())
        })?;
        Ok(Palette {
            colors: NeuQuant::new(SAMPLE_FACTOR, UNCHANGED.into(), &rgba),
            nearest: vec![None; 1 << (3 * LOOKUP_BITS)],
        })
    }

    fn index_of(&mut self, [red, green, blue]: [u8; 3]) -> u8 {
        let high_bits = |channel: u8| usize::from(channel >> (u8::BITS - LOOKUP_BITS));
        let key =
            high_bits(red) << (2 * LOOKUP_BITS) | high_bits(green) << LOOKUP_BITS | high_bits(blue);
        *self.nearest[key]
            .get_or_insert_with(|| self.colors.index_of(&[red, green, blue, u8::MAX]) as u8)
    }
}

pub(crate) fn encode(
    stretch: &mut Stretch,
    output: &Output,
    progress: &Progress,
) -> Result<(), EncodeError> {
    let mut palette = Palette::of(stretch, progress)?;
    let [width, height] = stretch.size.map(|side| side as u16);
    let file = BufWriter::new(output.file());
    let mut encoder =
        Encoder::new(file, width, height, &palette.colors.color_map_rgb()).map_err(as_io)?;
    encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;

    // What a viewer shows after the pictures so far. At first no pixel has a colour.
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    let mut frame = 0;
    stretch.pictures(FRAMES_PER_PICTURE, stretch.size, progress, |picture| {
        let mut changes = Vec::with_capacity(shown.len());
        for (shown, &pixel) in shown.iter_mut().zip(picture.pixels()) {
            let index = palette.index_of(pixel);
            changes.push(if index == *shown { UNCHANGED } else { index });
            *shown = index;
        }
        let mut picture = gif::Frame::from_indexed_pixels(width, height, changes, Some(UNCHANGED));
        picture.dispose = DisposalMethod::Keep;
        picture.delay = delay(frame);
        encoder.write_frame(&picture).map_err(as_io)?;
        frame += FRAMES_PER_PICTURE;
        progress.add(FRAMES_PER_PICTURE);
        Ok(())
    })?;
    Ok(encoder.into_inner().map_err(as_io)?.flush()?)
}

/// How long the picture of `frame` is shown, in a GIF's hundredths of a second. A thirtieth is not a
/// whole number of them, so the delays go 3, 3, 4, and the clip keeps the match's speed.
fn delay(frame: Frame) -> u16 {
    let hundredths = |frame: Frame| frame * 100 / FRAMES_PER_SECOND;
    (hundredths(frame + FRAMES_PER_PICTURE) - hundredths(frame)) as u16
}

fn as_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
