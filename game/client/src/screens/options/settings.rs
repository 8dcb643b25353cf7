//! The settings screen. A change applies at once, and is saved when the screen closes.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_data::MAX_NAME_CHARS;
use hindsight_online::Delay;
use hindsight_settings::{MAX_DELAY, Quality, Settings};

use super::{ControlsScreen, InputRulesScreen, InstalledScreen};
use crate::context::{Context, Lag};
use crate::input::UiEvent;
use crate::screen::{Answer, Screen, Transition};
use crate::screens::TextEntryScreen;
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{self, Menu, MenuAction, Row, TextBox, backdrop, cycle};

const FRAME_LIMITS: [Option<u16>; 7] =
    [None, Some(30), Some(60), Some(120), Some(144), Some(240), Some(360)];
/// One press changes a volume by this many percent.
const VOLUME_STEP: i32 = 5;
const ABOUT: Rect = Rect::new(800.0, 112.0, 416.0, 190.0);
/// The lag on show changes no more often than this, so that it can be read.
const LAG_SECONDS: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Name,
    Controls,
    InputRules,
    Master,
    Effects,
    Music,
    FullScreen,
    Vsync,
    FrameLimit,
    Quality,
    Shake,
    Flashes,
    Boxes,
    Chat,
    Delay,
    Installed,
}

pub(crate) struct SettingsScreen {
    menu: Menu,
    lag: Option<Lag>,
    /// The [`ui::Ui::time`] at which `lag` is next brought up to date.
    lag_due: f32,
}

/// The number of frames, or `None` if the delay is automatic.
fn delay_frames(delay: Delay) -> Option<u8> {
    match delay {
        Delay::Auto => None,
        Delay::Frames(frames) => Some(frames.min(MAX_DELAY.into()) as u8),
    }
}

/// The row that sets the player's own input delay: here, in the lobby and in a match's menu.
pub(crate) fn delay_row<Id>(id: Id, delay: Delay) -> Row<Id> {
    let value = delay_frames(delay).map_or_else(|| "Automatic".into(), crate::ui::frames);
    Row::choice(id, "Input delay", value)
        .help("Online, more delay means fewer corrections on screen, and later moves.")
}

/// The delay `step` places on from `delay`. Automatic, which is `None`, comes before 0 frames.
pub(crate) fn step_delay(delay: Delay, step: i32) -> Option<u8> {
    let mut delays = vec![None];
    delays.extend((0..=MAX_DELAY).map(Some));
    cycle(&delays, &delay_frames(delay), step)
}

fn rows(settings: &Settings) -> Vec<Row<Id>> {
    let Settings { name, video, sound, online, .. } = settings;
    let volume = |id, label, percent: u8| {
        Row::slider(id, label, f32::from(percent) / 100.0, format!("{percent}%"))
    };
    let limit = video.frame_limit.map_or("Automatic".into(), |limit| limit.to_string());
    vec![
        Row::remark(Id::Name, "Name", if name.is_empty() { "not set" } else { name })
            .help("What your opponent sees online, and what your replays call you."),
        Row::button(Id::Controls, "Controls")
            .help("Keys and buttons for each device, the stick's dead zone, and rumble."),
        Row::button(Id::InputRules, "Input rules")
            .help("Each player's own negative edge, and rule for opposite directions."),
        volume(Id::Master, "Volume", sound.master).help("How loud the whole game is."),
        volume(Id::Effects, "Effects", sound.effects).help("Hits, steps and menus."),
        volume(Id::Music, "Music", sound.music).help("The menu's theme and each stage's track."),
        Row::switch(Id::FullScreen, "Full screen", video.full_screen)
            .help("F11 switches this on any screen."),
        Row::switch(Id::Vsync, "Vsync", video.vsync).help(
            "Stops tearing, and adds a little lag. A change applies the next time the game starts.",
        ),
        Row::choice(Id::FrameLimit, "Frame limit", limit).help(
            "The most frames drawn in a second. The game itself runs at 60 whatever this is.",
        ),
        Row::choice(
            Id::Quality,
            "Quality",
            if video.quality == Quality::Low { "Low" } else { "High" },
        )
        .help(
            "Low leaves out some of the scenery and effects, for a machine with no graphics card.",
        ),
        Row::switch(Id::Shake, "Screen shake", video.screen_shake)
            .help("The camera jolts on heavy hits."),
        Row::switch(Id::Flashes, "Flashes", video.flashes)
            .help("The screen flashes for supers and knock-outs."),
        Row::choice(
            Id::Boxes,
            "Box colours",
            if video.color_blind_boxes { "Colour-blind safe" } else { "Standard" },
        )
        .help("The colours of hit and hurt boxes in training and replays."),
        Row::switch(Id::Chat, "Chat", online.chat)
            .help("Off hides all that other players write, in a lobby and in a party."),
        delay_row(Id::Delay, online.delay()),
        Row::button(Id::Installed, "Installed fighters")
            .help("The fighters that you have added from packs, and a way to remove them."),
    ]
}

fn volume(settings: &mut Settings, id: Id) -> Option<&mut u8> {
    match id {
        Id::Master => Some(&mut settings.sound.master),
        Id::Effects => Some(&mut settings.sound.effects),
        Id::Music => Some(&mut settings.sound.music),
        _ => None,
    }
}

fn step(settings: &mut Settings, id: Id, step: i32) {
    if let Some(volume) = volume(settings, id) {
        *volume = (i32::from(*volume) + step * VOLUME_STEP).clamp(0, 100) as u8;
    }
    let video = &mut settings.video;
    match id {
        Id::FullScreen => video.full_screen ^= true,
        Id::Vsync => video.vsync ^= true,
        Id::FrameLimit => video.frame_limit = cycle(&FRAME_LIMITS, &video.frame_limit, step),
        Id::Quality => video.quality = cycle(&[Quality::Low, Quality::High], &video.quality, step),
        Id::Shake => video.screen_shake ^= true,
        Id::Flashes => video.flashes ^= true,
        Id::Boxes => video.color_blind_boxes ^= true,
        Id::Chat => settings.online.chat ^= true,
        Id::Name
        | Id::Controls
        | Id::InputRules
        | Id::Master
        | Id::Effects
        | Id::Music
        | Id::Delay
        | Id::Installed => {}
    }
}

fn describe_lag(lag: Lag) -> String {
    let [waiting, drawing] =
        [lag.waiting, lag.drawing].map(|time| (time.as_secs_f32() * 1e3).round());
    let total = waiting + drawing;
    format!(
        "The game adds {total} ms of lag: {waiting} waiting for a frame, and {drawing} drawing it"
    )
}

impl SettingsScreen {
    pub(crate) fn new() -> SettingsScreen {
        let menu = Menu::new(Rect::new(70.0, 112.0, 680.0, 547.0), 34.1);
        SettingsScreen { menu, lag: None, lag_due: 0.0 }
    }
}

impl Screen for SettingsScreen {
    fn name(&self) -> String {
        "Settings".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let settings = &mut context.settings;
        match self.menu.handle(event, &rows(settings), &mut context.ui) {
            Some(MenuAction::Back) => return Transition::POP,
            Some(MenuAction::Press(Id::Name)) => {
                return Transition::push(TextEntryScreen::new(
                    "Your name",
                    TextBox::new(&settings.name, MAX_NAME_CHARS, ""),
                ));
            }
            Some(MenuAction::Press(Id::InputRules)) => {
                return Transition::push(InputRulesScreen::new());
            }
            Some(MenuAction::Press(Id::Installed)) => {
                return Transition::push(InstalledScreen::new());
            }
            Some(MenuAction::Press(_)) => {
                return Transition::push(ControlsScreen::new(context.devices.last_played()));
            }
            Some(MenuAction::Step(Id::Delay, by)) => {
                context.choose_delay(step_delay(context.settings.online.delay(), by))
            }
            Some(MenuAction::Step(id, by)) => step(settings, id, by),
            Some(MenuAction::Slide(id, share)) => {
                if let Some(volume) = volume(settings, id) {
                    *volume = (share * 100.0).round() as u8;
                }
            }
            None => return Transition::Stay,
        }
        context.apply_volumes();
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        if context.ui.time >= self.lag_due {
            self.lag = context.lag;
            self.lag_due = context.ui.time + LAG_SECONDS;
        }
        Transition::Stay
    }

    fn resume(&mut self, answer: Answer, context: &mut Context) -> Transition {
        if let Answer::Text(name) = answer {
            context.settings.name = name.trim().into();
        }
        Transition::Stay
    }

    fn close(&mut self, context: &mut Context) {
        context.save_settings();
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let rows = rows(&context.settings);
        let ui = &context.ui;
        backdrop::sky(canvas, ui);
        backdrop::heading(canvas, ui, "Settings", &self.lag.map(describe_lag).unwrap_or_default());
        ui::page(canvas, |canvas| {
            self.menu.draw(canvas, &rows, ui);
            let row = &rows[self.menu.cursor()];
            ui::slide(canvas, ui.entrance(3), 120.0, |canvas| {
                context.draw_favourite_fighter(canvas, vec2(ABOUT.center().x, 650.0), 300.0);
                panel(canvas, ABOUT, GOLD);
                canvas.text(
                    &row.label().to_uppercase(),
                    ABOUT.min() + vec2(28.0, 42.0),
                    HEADING.size(28.0),
                );
                let text =
                    Rect::between(ABOUT.min() + vec2(28.0, 72.0), ABOUT.max() - vec2(28.0, 10.0));
                paragraph(canvas, row.help_text(), text, BODY, 27.0);
            });
        });
    }
}
