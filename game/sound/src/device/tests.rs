//! [`Output`] with a made-up device. `tests/pulseaudio` has a real one.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use hindsight_data::Files;
use hindsight_data::sound::EffectId;
use hindsight_sim::data::Weight;

use super::*;
use crate::command::{Command, PlayEffect};

const MISSING: &str = "There is no sound, because no device could be opened (no card).";
const WORKING: &str = "The sound device is working now.";
const NOTHING: [&str; 0] = [];

/// The effect is on the right. The music is on the left, and rests in the second of its two seconds.
const FILES: [(&str, &str); 3] = [
    (
        "sounds/effects.toml",
        "weights.light = { semitones = 0, length = 1, db = 0 }
         weights.heavy = { semitones = 0, length = 1, db = 0 }
         effects.ko = { db = -9, layers = [{ wave = 'sine', pan = 1, decay_ms = 2900, sustain = 1 }] }",
    ),
    ("sounds/instruments.toml", "instruments.pip = [{ wave = 'sine', decay_ms = 30 }]"),
    (
        "sounds/music/pips.toml",
        "tempo = 240
         loop = ['pips']
         parts.pip = { instrument = 'pip', db = -9, pan = -1 }
         sections.pips = { chords = 'C | C', play.pip = 'XXXXXXXXXXXXXXXX | ................' }",
    ),
];

#[derive(Default)]
struct Card {
    /// With none, the card is unplugged.
    sample_rate: Option<u32>,
    is_hung: bool,
    attempts: u32,
    renderer: Option<Renderer>,
    requests: u64,
    failure: Option<String>,
}

type Shared = Rc<RefCell<Card>>;

impl Device for Shared {
    type Stream = Shared;

    fn open(&mut self, connect: impl FnOnce(u32) -> Renderer) -> Result<Shared, String> {
        let mut card = self.borrow_mut();
        card.attempts += 1;
        card.renderer = Some(connect(card.sample_rate.ok_or("no card")?));
        card.requests = 0;
        card.failure = None;
        Ok(self.clone())
    }
}

impl Stream for Shared {
    fn requests(&self) -> u64 {
        self.borrow().requests
    }

    fn failure(&self) -> Option<String> {
        self.borrow().failure.clone()
    }
}

#[derive(Debug, Default, PartialEq)]
struct Heard {
    music: bool,
    effect: bool,
}

const SILENCE: Heard = Heard { music: false, effect: false };
const MUSIC: Heard = Heard { music: true, effect: false };

struct Machine {
    card: Shared,
    output: Output<Shared>,
    notices: Receiver<String>,
}

impl Machine {
    /// It has asked for music, and has tried its card once.
    fn new(sample_rate: Option<u32>) -> Machine {
        let card = Rc::new(RefCell::new(Card { sample_rate, ..Card::default() }));
        let (sender, notices) = mpsc::channel();
        let graph = AudioGraph::new(Volumes::default(), Synthesis::Inline, sender.clone());
        let mut output = Output::new(card.clone(), graph, sender);
        output.check();
        output.execute(Command::Load(Files::from_texts(FILES)), Duration::ZERO);
        output.execute(Command::SetMusic(Some("pips".to_owned())), Duration::ZERO);
        Machine { card, output, notices }
    }

    fn play_effect(&mut self, waited: Duration) {
        let effect = PlayEffect::shared(EffectId::Ko, Weight::Medium);
        self.output.execute(Command::Play(effect), waited);
    }

    /// Unplugs the card that is there, and plugs in one with this rate, if any.
    fn swap_card(&mut self, sample_rate: Option<u32>) {
        let mut card = self.card.borrow_mut();
        card.failure = Some("unplugged".to_owned());
        card.renderer = None;
        card.sample_rate = sample_rate;
    }

    /// Each check is a tenth of a second.
    fn run(&mut self, checks: u32) -> Heard {
        let mut heard = SILENCE;
        for _ in 0..checks {
            if let Card { sample_rate: Some(rate), is_hung: false, renderer, requests, .. } =
                &mut *self.card.borrow_mut()
                && let Some(renderer) = renderer
            {
                let mut frames = vec![[0.0; 2]; *rate as usize / 10];
                renderer.on_start_processing();
                renderer.process(frames.as_flattened_mut(), 2);
                *requests += 1;
                heard.music |= frames.iter().any(|[left, _]| *left > 0.1);
                heard.effect |= frames.iter().any(|[_, right]| *right > 0.1);
            }
            self.output.check();
        }
        heard
    }

    fn notices(&self) -> Vec<String> {
        self.notices.try_iter().collect()
    }
}

#[test]
fn a_missing_device_is_reported_once_and_tried_once_a_second() {
    let mut machine = Machine::new(None);
    machine.run(600);
    assert_eq!(machine.notices(), [MISSING]);
    assert_eq!(machine.card.borrow().attempts, 1 + 60);
}

#[test]
fn a_device_that_comes_later_gets_the_music_and_none_of_the_earlier_effects() {
    let mut machine = Machine::new(None);
    machine.play_effect(Duration::ZERO);
    machine.swap_card(Some(48_000));
    assert_eq!(machine.run(20), MUSIC);
    assert_eq!(machine.notices(), [MISSING, WORKING]);
    machine.play_effect(Duration::ZERO);
    assert!(machine.run(1).effect);
}

#[test]
fn another_device_takes_up_the_music_where_it_was_with_no_notice() {
    let mut machine = Machine::new(Some(48_000));
    machine.play_effect(Duration::ZERO);
    assert_eq!(machine.run(11), Heard { music: true, effect: true });
    machine.swap_card(Some(44_100));
    // One check finds the new card, and nine tenths of the music's rest are left.
    assert_eq!(machine.run(1 + 8), SILENCE);
    assert_eq!(machine.run(2), MUSIC);
    assert_eq!(machine.notices(), NOTHING);
}

#[test]
fn a_volume_that_was_set_with_no_device_holds_on_the_next() {
    let mut machine = Machine::new(None);
    let volumes = Volumes { music: 0.0, ..Volumes::default() };
    machine.output.execute(Command::SetVolumes(volumes), Duration::ZERO);
    machine.swap_card(Some(48_000));
    assert_eq!(machine.run(20), SILENCE);
    assert_eq!(machine.notices(), [MISSING, WORKING]);
}

#[test]
fn effects_do_not_pile_up_while_a_device_pauses() {
    let mut machine = Machine::new(Some(48_000));
    machine.card.borrow_mut().is_hung = true;
    machine.run(5);
    machine.play_effect(Duration::ZERO);
    machine.card.borrow_mut().is_hung = false;
    assert_eq!(machine.run(5), MUSIC);
    assert_eq!(machine.notices(), NOTHING);
}

#[test]
fn an_effect_that_has_waited_too_long_is_dropped() {
    let mut machine = Machine::new(Some(48_000));
    machine.play_effect(Duration::from_secs(1));
    assert_eq!(machine.run(5), MUSIC);
}

#[test]
fn a_device_that_opens_but_never_plays_is_reported_once() {
    let mut machine = Machine::new(Some(48_000));
    machine.card.borrow_mut().is_hung = true;
    machine.run(200);
    assert_eq!(machine.notices(), ["There is no sound, because the device has stopped playing."]);
    assert!(machine.card.borrow().attempts > 2);
}
