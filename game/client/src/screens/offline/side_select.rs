//! Who plays on which side: each device is pushed left or right.

use hindsight_art::{Align, Canvas, Paint, Rect, vec2};

use crate::context::Context;
use crate::input::{Action, Device, Half, Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::ui::shapes::{pointer, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{self, Hint, MenuSound, PAGE, backdrop, icons};

/// The distance from the middle column to each side's.
const COLUMN: f32 = 380.0;
/// The distance between two cards. With many devices they shrink to fit.
const FULL_PITCH: f32 = 104.0;
/// How fast a card moves: its distance from its column shrinks by a factor of e this often a
/// second.
const GLIDE_RATE: f32 = 22.0;
const LIST: Rect = Rect::new(0.0, 220.0, PAGE.w, 420.0);
/// Each side's band begins below the screen's heading.
const BAND_TOP: f32 = 96.0;

pub(crate) struct SideSelectScreen {
    /// The device that has taken each side.
    devices: [Option<Device>; 2],
    cards: Vec<DeviceCard>,
}

#[derive(Clone, Copy)]
struct DeviceCard {
    device: Device,
    /// The column in which it is drawn, from -1 to 1. It has a fraction while the card moves.
    column: f32,
}

/// The device in use, and the likeliest for a second player.
pub(crate) fn likely_devices(context: &Context) -> [Device; 2] {
    let last = context.devices.last_used();
    let is_other_pad = |&device: &Device| matches!(device, Device::Pad(_)) && device != last;
    let pad = context.devices.all().into_iter().find(is_other_pad);
    match (last, pad) {
        (_, Some(pad)) => [last, pad],
        (Device::Pad(_), None) => [last, Device::Keys(Half::Left)],
        (Device::Keys(_), None) => Half::BOTH.map(Device::Keys),
    }
}

impl SideSelectScreen {
    pub(crate) fn new(context: &Context) -> SideSelectScreen {
        SideSelectScreen { devices: likely_devices(context).map(Some), cards: Vec::new() }
    }

    /// -1 for the left side, 1 for the right, and 0 for a device that has neither.
    fn column(&self, device: Device) -> i32 {
        if self.devices[0] == Some(device) {
            -1
        } else if self.devices[1] == Some(device) {
            1
        } else {
            0
        }
    }

    /// Moves `device` to `column`. A device that had that side goes back to the middle.
    fn move_to(&mut self, device: Device, column: i32, context: &mut Context) {
        for taken in &mut self.devices {
            taken.take_if(|taken| *taken == device);
        }
        if column != 0 {
            self.devices[usize::from(column > 0)] = Some(device);
        }
        context.ui.play(MenuSound::Move);
    }

    fn pitch(&self) -> f32 {
        (LIST.h / self.cards.len().max(1) as f32).min(FULL_PITCH)
    }

    fn draw_card(&self, canvas: &mut Canvas, row: usize, context: &Context) {
        let DeviceCard { device, column } = self.cards[row];
        let pitch = self.pitch();
        let y = LIST.y + (row as f32 + 0.5) * pitch;
        let at = vec2(PAGE.w / 2.0 + column * COLUMN + (PAGE.h / 2.0 - y) * LEAN, y);
        canvas.placed(at, pitch / FULL_PITCH, |canvas| {
            let has_side = self.column(device) != 0;
            slanted_rect(
                canvas,
                Rect::new(-150.0, -44.0, 300.0, 88.0),
                if has_side { INK } else { SURFACE },
            );
            icons::device(canvas, device, vec2(-100.0, 0.0), if has_side { SUN } else { MUTED });
            canvas.text(
                &context.devices.name(device),
                vec2(-56.0, -18.0),
                LABEL.size(20.0).fit(195.0),
            );
            let glyph =
                |action| context.devices.action_glyph(device, action, &context.settings.controls);
            icons::glyphs(canvas, &[Action::Left, Action::Right].map(glyph), vec2(-56.0, 18.0));
            for way in [-1, 1].into_iter().filter(|&way| way != self.column(device)) {
                let reach = way as f32 * (172.0 + 4.0 * context.ui.pulse());
                pointer(canvas, vec2(reach, 0.0), vec2(way as f32 * 10.0, 0.0), PAPER);
            }
        });
    }
}

impl Screen for SideSelectScreen {
    fn name(&self) -> String {
        "Choose sides".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match *event {
            UiEvent::Nav(Nav::Back, _) => return Transition::POP,
            UiEvent::Nav(Nav::Left, device) => {
                self.move_to(device, (self.column(device) - 1).max(-1), context)
            }
            UiEvent::Nav(Nav::Right, device) => {
                self.move_to(device, (self.column(device) + 1).min(1), context)
            }
            UiEvent::Nav(Nav::Extra, _) => self.devices.reverse(),
            UiEvent::Nav(Nav::Confirm, _) => {
                if let [Some(left), Some(right)] = self.devices {
                    context.ui.play(MenuSound::Accept);
                    return Transition::push(super::versus([left, right], context));
                }
                context.ui.play(MenuSound::Error);
                context.ui.notices.warn("Each side needs a device: push one left and one right.");
            }
            UiEvent::Click(at) if LIST.contains(at) => {
                let row = ((at.y - LIST.y) / self.pitch()) as usize;
                let column = ((at.x - PAGE.w / 2.0) / COLUMN).round() as i32;
                if let Some(card) = self.cards.get(row) {
                    self.move_to(card.device, column, context);
                }
            }
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        for taken in &mut self.devices {
            taken.take_if(|device| !context.devices.is_connected(*device));
        }
        let remaining = (-GLIDE_RATE * context.seconds()).exp();
        let glide = |device| {
            let old_card = self.cards.iter().find(|card| card.device == device);
            let from = old_card.map_or(0.0, |card| card.column);
            let goal = self.column(device) as f32;
            DeviceCard { device, column: goal + (from - goal) * remaining }
        };
        self.cards = context.devices.all().into_iter().map(glide).collect();
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        backdrop::sky(canvas, &context.ui);
        ui::page(canvas, |canvas| {
            for (side, way) in [-1.0, 1.0].into_iter().enumerate() {
                ui::slide(canvas, context.ui.entrance(0), way * 200.0, |canvas| {
                    let x = PAGE.w / 2.0 + way * COLUMN;
                    let color = SIDES[side];
                    let strength = if self.devices[side].is_some() { 0.8 } else { 0.25 };
                    let band = Rect::new(
                        x - 195.0 - BAND_TOP * LEAN / 2.0,
                        BAND_TOP,
                        390.0,
                        PAGE.h - BAND_TOP,
                    );
                    let paint =
                        Paint::vertical(BAND_TOP, color.fade(0.0), 400.0, color.fade(strength));
                    slanted_rect(canvas, band, paint);
                    let style = DISPLAY.size(54.0).color(PAPER).align(Align::Center);
                    canvas.text(&format!("PLAYER {}", side + 1), vec2(x + 46.0, 168.0), style);
                });
            }
            for row in 0..self.cards.len() {
                self.draw_card(canvas, row, context);
            }
        });
        backdrop::heading(
            canvas,
            &context.ui,
            "Versus",
            "Push your own left or right to take a side",
        );
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![
            context.hint(Nav::Confirm, "Go on"),
            context.hint(Nav::Extra, "Swap sides"),
            context.hint(Nav::Back, "Back"),
        ]
    }
}
