//! Lets each player see their buttons light up before a match, and set them anew.

use hindsight_art::{Align, Canvas, Rect, Vec2, vec2};

use super::Rebind;
use crate::input::{Action, Device, Event, Mode, Seat};
use crate::screen::{Go, Screen};
use crate::shell::Shell;
use crate::ui::shapes::{panel, slab};
use crate::ui::theme::*;
use crate::ui::{self, Hint, PAGE, backdrop, icons};

const BOARD: Vec2 = vec2(460.0, 400.0);
const HOLD_SECONDS: f32 = 1.5;
const BUTTONS: [Action; 5] =
    [Action::Light, Action::Medium, Action::Heavy, Action::Special, Action::Throw];

pub(crate) struct ButtonCheck {
    /// Each device, and how long one of its buttons has been held.
    devices: Vec<(Device, f32)>,
}

impl ButtonCheck {
    pub(crate) fn new(devices: Vec<Device>) -> ButtonCheck {
        ButtonCheck { devices: devices.into_iter().map(|device| (device, 0.0)).collect() }
    }
}

/// A device's stick and buttons, lit while they are held.
pub(super) fn draw_board(canvas: &mut Canvas, device: Device, corner: Vec2, shell: &Shell) {
    let holds = |action| shell.devices.holds(Seat::Only(device), action);
    let glyphs = |action| shell.devices.action_glyphs(device, action, &shell.settings.controls);
    panel(canvas, Rect::between(corner, corner + BOARD), GOLD);
    icons::device(canvas, device, corner + vec2(60.0, 46.0), PAPER);
    canvas.text(
        &shell.devices.name(device),
        corner + vec2(106.0, 46.0),
        LABEL.fit(BOARD.x - 130.0),
    );

    let stick = corner + vec2(112.0, 232.0);
    canvas.circle(stick, 50.0, INK);
    canvas.ring(stick, Vec2::splat(50.0), 2.0, EDGE);
    let mut tilt = Vec2::ZERO;
    for (action, way) in Action::ALL.into_iter().zip([-Vec2::Y, Vec2::Y, -Vec2::X, Vec2::X]) {
        let glyph = shell.devices.action_glyph(device, action, &shell.settings.controls);
        icons::glyph(
            canvas,
            &glyph,
            stick + way * 74.0 - vec2(icons::glyph_width(&glyph) / 2.0, 0.0),
        );
        tilt += if holds(action) { way } else { Vec2::ZERO };
    }
    let ball = stick + tilt.normalize_or_zero() * 28.0;
    canvas.circle(ball, 22.0, if tilt == Vec2::ZERO { RED } else { GOLD });
    canvas.circle(ball - 7.0, 6.0, PAPER.fade(0.5));

    for (index, action) in BUTTONS.into_iter().enumerate() {
        let area = Rect::new(corner.x + 228.0, corner.y + 96.0 + index as f32 * 56.0, 208.0, 48.0);
        let (is_held, y) = (holds(action), area.center().y);
        slab(canvas, area, if is_held { icons::action_color(action) } else { SLAB });
        icons::action(canvas, action, vec2(area.x + 24.0, y), true);
        canvas.text(
            action.label(),
            vec2(area.x + 44.0, y),
            LABEL.size(18.0).color(if is_held { INK } else { PAPER }),
        );
        if let Some(glyph) = glyphs(action).first() {
            icons::glyph(canvas, glyph, vec2(area.right() - 12.0 - icons::glyph_width(glyph), y));
        }
    }
}

impl Screen for ButtonCheck {
    fn name(&self) -> String {
        "Button check".into()
    }

    fn handle(&mut self, event: &Event, _shell: &mut Shell) -> Go {
        if matches!(event, Event::Pause(_) | Event::PadLost(_)) { Go::BACK } else { Go::Stay }
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        for (device, held) in &mut self.devices {
            let is_held =
                BUTTONS.iter().any(|&action| shell.devices.holds(Seat::Only(*device), action));
            *held = if is_held { *held + shell.seconds() } else { 0.0 };
            if *held > HOLD_SECONDS {
                *held = 0.0;
                return Go::push(Rebind::all(*device));
            }
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        backdrop::dim(canvas, &shell.ui);
        ui::page(canvas, |canvas| {
            canvas.text(
                "BUTTON CHECK",
                vec2(PAGE.w / 2.0, 120.0),
                DISPLAY.size(46.0).align(Align::Center),
            );
            let left = (PAGE.w - self.devices.len() as f32 * (BOARD.x + 40.0) + 40.0) / 2.0;
            for (index, &(device, held)) in self.devices.iter().enumerate() {
                let corner = vec2(left + index as f32 * (BOARD.x + 40.0), 176.0);
                draw_board(canvas, device, corner, shell);
                slab(
                    canvas,
                    Rect::new(
                        corner.x,
                        corner.y + BOARD.y + 8.0,
                        BOARD.x * held / HOLD_SECONDS,
                        6.0,
                    ),
                    GOLD,
                );
            }
            canvas.text(
                "Hold any attack button to set your buttons anew",
                vec2(PAGE.w / 2.0, 620.0),
                CENTERED,
            );
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        vec![shell.pause_hint("Done")]
    }

    fn mode(&self) -> Mode {
        Mode::Play
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
