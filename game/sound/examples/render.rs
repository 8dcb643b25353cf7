//! Renders a track, or every effect in turn, to a WAV file: `render <TRACK|effects> FILE.wav [DATA_DIR]`.

use std::error::Error;
use std::path::Path;

use hindsight_data::sound::Sounds;
use hindsight_data::{Files, Problems};
use hindsight_sound::{Mixer, OfflineRenderer, Volumes};

const SECONDS_PER_EFFECT: f64 = 1.5;
/// Enough to hear the loop come round.
const SECONDS_PAST_THE_END: f64 = 8.0;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let (Some(what), Some(out)) = (args.next(), args.next()) else {
        return Err("usage: render <TRACK|effects> FILE.wav [DATA_DIR]".into());
    };
    let folder = args
        .next()
        .unwrap_or_else(|| concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets").to_owned());
    let files = Files::read(Path::new(&folder))?;
    let mut problems = Problems::default();
    let sounds = Sounds::load(&files, &mut problems);
    eprint!("{problems}");
    let (mut mixer, mut renderer) =
        Mixer::offline(&files, Volumes { music: 1.0, ..Volumes::default() });

    let mut frames = Vec::new();
    if what == "effects" {
        for effect in sounds.effects() {
            println!(
                "{:5.1} s  {:?} {:?}",
                frames.len() as f64 / f64::from(OfflineRenderer::SAMPLE_RATE),
                effect.id,
                effect.weight
            );
            mixer.effect(effect.id, effect.weight);
            frames.extend(renderer.render(SECONDS_PER_EFFECT));
        }
    } else {
        let track =
            sounds.track(&what).ok_or_else(|| format!("there is no track called {what}"))?;
        mixer.music(Some(&what));
        frames = renderer.render(track.seconds + SECONDS_PAST_THE_END);
    }

    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: OfflineRenderer::SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(out, spec)?;
    for sample in frames.as_flattened() {
        wav.write_sample((sample * f32::from(i16::MAX)) as i16)?;
    }
    Ok(wav.finalize()?)
}
