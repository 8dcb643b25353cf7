//! Lets each player see their buttons light up before a match, and set them anew.

use hindsight_art::{Align, Canvas, Rect, Vec2, vec2};

use super::RebindScreen;
use crate::context::Context;
use crate::input::{Action, Device, InputMode, InputSource, UiEvent};
use crate::screen::{Screen, Transition};
use crate::ui::shapes::{panel, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{self, Hint, PAGE, backdrop, icons};

const DEVICE_PANEL: Vec2 = vec2(460.0, 400.0);
const DEVICE_PANEL_GAP: f32 = 40.0;
/// Holding an attack button for this long starts rebinding its device.
const HOLD_SECONDS: f32 = 1.5;
const BUTTONS: [Action; 7] = [
    Action::Light,
    Action::Medium,
    Action::Heavy,
    Action::Special,
    Action::Throw,
    Action::Parry,
    Action::Rewind,
];

pub(crate) struct ButtonCheckScreen {
    /// Each device, and how long one of its buttons has been held.
    devices: Vec<(Device, f32)>,
}

impl ButtonCheckScreen {
    pub(crate) fn new(devices: Vec<Device>) -> ButtonCheckScreen {
        ButtonCheckScreen { devices: devices.into_iter().map(|device| (device, 0.0)).collect() }
    }
}

/// Draws a panel with a device's stick and buttons, which are lit while they are held.
pub(super) fn draw_device_panel(
    canvas: &mut Canvas,
    device: Device,
    corner: Vec2,
    context: &Context,
) {
    panel(canvas, Rect::between(corner, corner + DEVICE_PANEL), GOLD);
    icons::device(canvas, device, corner + vec2(60.0, 46.0), PAPER);
    canvas.text(
        &context.devices.name(device),
        corner + vec2(106.0, 46.0),
        LABEL.fit(DEVICE_PANEL.x - 130.0),
    );

    draw_stick(canvas, device, corner + vec2(108.0, 232.0), context);
    draw_buttons(canvas, device, corner, context);
}

fn draw_stick(canvas: &mut Canvas, device: Device, stick: Vec2, context: &Context) {
    const DIRECTIONS: [(Action, Vec2); 4] = [
        (Action::Up, Vec2::NEG_Y),
        (Action::Down, Vec2::Y),
        (Action::Left, Vec2::NEG_X),
        (Action::Right, Vec2::X),
    ];
    canvas.circle(stick, 50.0, INK);
    canvas.ring(stick, Vec2::splat(50.0), 2.0, EDGE);
    let mut tilt = Vec2::ZERO;
    for (action, way) in DIRECTIONS {
        let glyph = context.devices.action_glyph(device, action, &context.settings.controls);
        icons::glyph(
            canvas,
            &glyph,
            stick + way * 74.0 - vec2(icons::glyph_width(&glyph) / 2.0, 0.0),
        );
        if context.devices.holds(InputSource::Only(device), action) {
            tilt += way;
        }
    }
    let ball = stick + tilt.normalize_or_zero() * 28.0;
    canvas.circle(ball, 22.0, if tilt == Vec2::ZERO { RED } else { GOLD });
    canvas.circle(ball - 7.0, 6.0, PAPER.fade(0.5));
}

fn draw_buttons(canvas: &mut Canvas, device: Device, corner: Vec2, context: &Context) {
    for (index, action) in BUTTONS.into_iter().enumerate() {
        let area = Rect::new(corner.x + 216.0, corner.y + 84.0 + index as f32 * 43.0, 224.0, 37.0);
        let is_held = context.devices.holds(InputSource::Only(device), action);
        let y = area.center().y;
        slanted_rect(canvas, area, if is_held { icons::action_color(action) } else { SURFACE });
        icons::action(canvas, action, vec2(area.x + 24.0, y), true);
        let glyph = context.devices.action_glyph(device, action, &context.settings.controls);
        let glyph_left = area.right() - 12.0 - icons::glyph_width(&glyph);
        icons::glyph(canvas, &glyph, vec2(glyph_left, y));
        let label_left = area.x + 44.0;
        let style = LABEL.size(18.0).color(if is_held { INK } else { PAPER });
        canvas.text(action.label(), vec2(label_left, y), style.fit(glyph_left - label_left - 6.0));
    }
}

impl Screen for ButtonCheckScreen {
    fn name(&self) -> String {
        "Button check".into()
    }

    fn handle(&mut self, event: &UiEvent, _context: &mut Context) -> Transition {
        if matches!(event, UiEvent::Pause(_) | UiEvent::PadLost(_)) {
            Transition::POP
        } else {
            Transition::Stay
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        for (device, held) in &mut self.devices {
            let is_held = BUTTONS
                .iter()
                .any(|&action| context.devices.holds(InputSource::Only(*device), action));
            *held = if is_held { *held + context.seconds() } else { 0.0 };
            if *held > HOLD_SECONDS {
                *held = 0.0;
                return Transition::push(RebindScreen::all(*device));
            }
        }
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        backdrop::sky(canvas, &context.ui);
        ui::page(canvas, |canvas| {
            canvas.text(
                "BUTTON CHECK",
                vec2(PAGE.w / 2.0, 120.0),
                DISPLAY.size(46.0).align(Align::Center),
            );
            let left = (PAGE.w - self.devices.len() as f32 * (DEVICE_PANEL.x + DEVICE_PANEL_GAP)
                + DEVICE_PANEL_GAP)
                / 2.0;
            for (index, &(device, held)) in self.devices.iter().enumerate() {
                let corner = vec2(left + index as f32 * (DEVICE_PANEL.x + DEVICE_PANEL_GAP), 176.0);
                draw_device_panel(canvas, device, corner, context);
                slanted_rect(
                    canvas,
                    Rect::new(
                        corner.x,
                        corner.y + DEVICE_PANEL.y + 8.0,
                        DEVICE_PANEL.x * held / HOLD_SECONDS,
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

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![context.pause_hint("Done")]
    }

    fn input_mode(&self) -> InputMode {
        InputMode::Play
    }
}
