//! Renders sounds to a WAV file: `render WHAT FILE.wav [DATA_DIR]`. `WHAT` is a track, `TRACK:last_round`,
//! `effects` for every shared effect in turn, or `FIGHTER:FIGHTER` for a round between two CPUs.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use hindsight_data::sound::{Sounds, Track};
use hindsight_data::{Files, Library, Problems};
use hindsight_play::{Cpu, Cue, Level, LocalMatch, Match, RenderFrame};
use hindsight_sim::{Events, FRAMES_PER_SECOND, Input, Side};
use hindsight_sound::{Mixer, OfflineRenderer, Volumes};

const USAGE: &str =
    "usage: render <TRACK[:last_round]|effects|FIGHTER:FIGHTER> FILE.wav [DATA_DIR]";
const SECONDS_PER_EFFECT: f64 = 1.5;
/// Enough to hear the loop come round.
const SECONDS_PAST_THE_END: f64 = 8.0;
const SEED: u64 = 1;
/// Ends a round that has no clock and no winner.
const MAX_ROUND_SECONDS: f64 = 300.0;

type Frames = Vec<[f32; 2]>;

fn main() -> ExitCode {
    if let Err(error) = render() {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn render() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let (Some(what), Some(out)) = (args.next(), args.next()) else { return Err(USAGE.into()) };
    let folder = args
        .next()
        .unwrap_or_else(|| concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets").to_owned());
    let files = Files::read(Path::new(&folder))?;
    let mut problems = Problems::default();
    let sounds = Sounds::load(&files, &mut problems);
    eprint!("{problems}");
    let (mixer, renderer) = Mixer::offline(&files, Volumes { music: 1.0, ..Volumes::default() });
    let mut studio = Studio { files, sounds, mixer, renderer };

    let frames = match what.split_once(':') {
        None if what == "effects" => studio.effects(),
        None => studio.music(&what)?,
        Some((track, "last_round")) => studio.last_round_music(track)?,
        Some((first, second)) => studio.round([first, second])?,
    };
    while let Some(notice) = studio.mixer.take_notice() {
        eprintln!("{notice}");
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

struct Studio {
    files: Files,
    sounds: Sounds,
    mixer: Mixer,
    renderer: OfflineRenderer,
}

impl Studio {
    fn effects(&mut self) -> Frames {
        let mut frames = Vec::new();
        for effect in self.sounds.effects() {
            println!("{:6.2} s  {:?} {:?}", seconds(&frames), effect.id, effect.weight);
            self.mixer.effect(effect.id, effect.weight);
            frames.extend(self.renderer.render(SECONDS_PER_EFFECT));
        }
        frames
    }

    fn track(&self, id: &str) -> Result<&Track, String> {
        Ok(self.sounds.track(id).ok_or_else(|| format!("there is no track called {id}"))?)
    }

    fn music(&mut self, id: &str) -> Result<Frames, Box<dyn Error>> {
        let length = self.track(id)?.seconds;
        self.mixer.music(Some(id));
        Ok(self.renderer.render(length + SECONDS_PAST_THE_END))
    }

    /// Shows the mixer a match whose score is level, one round from its end.
    fn last_round_music(&mut self, id: &str) -> Result<Frames, Box<dyn Error>> {
        let track = self.track(id)?;
        let length = track.last_round.as_deref().unwrap_or(track).seconds;
        let library = Library::load(self.files.clone())?;
        let anyone = library.fighters()[0].id.as_str();
        let data = library.match_data([anyone; 2], library.rules().options)?;
        let mut scene = data.scene(&data.start(SEED), Events::new());
        scene.round.wins = [data.options.rounds - 1; 2];
        self.mixer.music(Some(id));
        self.mixer.follow(&data, &RenderFrame::still(scene), &[], 0.0);
        Ok(self.renderer.render(length + SECONDS_PAST_THE_END))
    }

    fn round(&mut self, ids: [&str; 2]) -> Result<Frames, Box<dyn Error>> {
        let library = Library::load(self.files.clone())?;
        let mut data = library.match_data(ids, library.rules().options)?;
        data.options.rounds = 1;
        let cpus = Side::BOTH.map(|side| Some(Cpu::new(Level::Normal, side, SEED)));
        let mut fight = LocalMatch::new(Match::with_data(data.clone(), data.start(SEED)), cpus);
        let mut frames = Vec::new();
        while fight.game().outcome().is_none() && seconds(&frames) < MAX_ROUND_SECONDS {
            fight.tick(|_| Input::NEUTRAL);
            let cues = fight.cues();
            for cue in &cues {
                if let Cue::Start { event, .. } = cue
                    && let (Some(side), Some(action)) = (event.by, event.action)
                {
                    let (id, action) = (ids[side], &data.fighters[side][action].id);
                    println!("{:6.2} s  {id} {action} {}", seconds(&frames), event.name());
                }
            }
            self.mixer.follow(&data, &fight.render_frame(), &cues, 0.0);
            frames.extend(self.renderer.render(1.0 / f64::from(FRAMES_PER_SECOND)));
        }
        Ok(frames)
    }
}

fn seconds(frames: &Frames) -> f64 {
    frames.len() as f64 / f64::from(OfflineRenderer::SAMPLE_RATE)
}
