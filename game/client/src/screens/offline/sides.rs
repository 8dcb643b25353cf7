//! Who plays on which side: each device is pushed left or right.

use hindsight_art::{Align, Canvas, Paint, Rect, vec2};

use crate::input::{Action, Device, Event, Half, Nav};
use crate::screen::{Go, Screen};
use crate::shell::Shell;
use crate::ui::shapes::{pointer, slab};
use crate::ui::theme::*;
use crate::ui::{self, Hint, PAGE, Sound, backdrop, icons};

const COLUMN: f32 = 380.0;
const LIST: Rect = Rect::new(0.0, 220.0, PAGE.w, 420.0);

pub(crate) struct Sides {
    seats: [Option<Device>; 2],
    /// Where each device's card is drawn, on its way to -1, 0 or 1.
    drawn_at: Vec<(Device, f32)>,
}

/// The device in use, and the likeliest for a second player.
pub(crate) fn likely_devices(shell: &Shell) -> [Device; 2] {
    let last = shell.devices.last_used();
    let pad = shell
        .devices
        .all()
        .into_iter()
        .find(|&device| matches!(device, Device::Pad(_)) && device != last);
    match (last, pad) {
        (_, Some(pad)) => [last, pad],
        (Device::Pad(_), None) => [last, Device::Keys(Half::Left)],
        (Device::Keys(_), None) => Half::BOTH.map(Device::Keys),
    }
}

impl Sides {
    pub(crate) fn new(shell: &Shell) -> Sides {
        Sides { seats: likely_devices(shell).map(Some), drawn_at: Vec::new() }
    }

    /// -1 on the left, 1 on the right, 0 for a device that sits out.
    fn column(&self, device: Device) -> i32 {
        self.seats
            .iter()
            .position(|&seat| seat == Some(device))
            .map_or(0, |side| side as i32 * 2 - 1)
    }

    /// Whoever had that side goes back to the middle.
    fn send(&mut self, device: Device, column: i32, shell: &mut Shell) {
        self.seats = self.seats.map(|seat| seat.filter(|&seated| seated != device));
        if column != 0 {
            self.seats[usize::from(column > 0)] = Some(device);
        }
        shell.ui.play(Sound::Move);
    }

    fn pitch(&self) -> f32 {
        (LIST.h / self.drawn_at.len().max(1) as f32).min(104.0)
    }

    fn draw_card(&self, canvas: &mut Canvas, row: usize, shell: &Shell) {
        let ((device, column), pitch) = (self.drawn_at[row], self.pitch());
        let y = LIST.y + (row as f32 + 0.5) * pitch;
        let at = vec2(PAGE.w / 2.0 + column * COLUMN + (PAGE.h / 2.0 - y) * LEAN, y);
        canvas.placed(at, pitch / 104.0, |canvas| {
            let is_seated = self.column(device) != 0;
            slab(canvas, Rect::new(-150.0, -44.0, 300.0, 88.0), if is_seated { INK } else { SLAB });
            icons::device(canvas, device, vec2(-100.0, 0.0), if is_seated { SUN } else { MUTED });
            canvas.text(
                &shell.devices.name(device),
                vec2(-56.0, -18.0),
                LABEL.size(20.0).fit(195.0),
            );
            let glyph =
                |action| shell.devices.action_glyph(device, action, &shell.settings.controls);
            icons::glyphs(canvas, &[Action::Left, Action::Right].map(glyph), vec2(-56.0, 18.0));
            for way in [-1, 1].into_iter().filter(|&way| way != self.column(device)) {
                let reach = way as f32 * (172.0 + 4.0 * shell.ui.pulse());
                pointer(canvas, vec2(reach, 0.0), vec2(way as f32 * 10.0, 0.0), PAPER);
            }
        });
    }
}

impl Screen for Sides {
    fn name(&self) -> String {
        "Choose sides".into()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        match *event {
            Event::Nav(Nav::Back, _) => return Go::BACK,
            Event::Nav(Nav::Left, device) => {
                self.send(device, (self.column(device) - 1).max(-1), shell)
            }
            Event::Nav(Nav::Right, device) => {
                self.send(device, (self.column(device) + 1).min(1), shell)
            }
            Event::Nav(Nav::Extra, _) => self.seats.reverse(),
            Event::Nav(Nav::Confirm, _) => {
                if let [Some(left), Some(right)] = self.seats {
                    shell.ui.play(Sound::Accept);
                    return Go::push(super::versus([left, right], shell));
                }
                shell.ui.play(Sound::Error);
                shell.ui.notices.warn("Each side needs a device: push one left and one right.");
            }
            Event::Click(at) if LIST.contains(at) => {
                if let Some(&(device, _)) =
                    self.drawn_at.get(((at.y - LIST.y) / self.pitch()) as usize)
                {
                    self.send(device, ((at.x - PAGE.w / 2.0) / COLUMN).round() as i32, shell);
                }
            }
            _ => {}
        }
        Go::Stay
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        self.seats =
            self.seats.map(|seat| seat.filter(|&device| shell.devices.is_connected(device)));
        let remaining = (-22.0 * shell.seconds()).exp();
        let glide = |device| {
            let was = self.drawn_at.iter().find(|card| card.0 == device).map_or(0.0, |card| card.1);
            let goal = self.column(device) as f32;
            (device, goal + (was - goal) * remaining)
        };
        self.drawn_at = shell.devices.all().into_iter().map(glide).collect();
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        backdrop::sky(canvas, &shell.ui);
        ui::page(canvas, |canvas| {
            for (side, way) in [-1.0, 1.0].into_iter().enumerate() {
                ui::slide(canvas, shell.ui.entrance(0), way * 200.0, |canvas| {
                    let (x, color) = (PAGE.w / 2.0 + way * COLUMN, SIDES[side]);
                    let strength = if self.seats[side].is_some() { 0.8 } else { 0.25 };
                    let paint =
                        Paint::vertical(40.0, color.fade(0.05), 400.0, color.fade(strength));
                    slab(canvas, Rect::new(x - 195.0, -2.0, 390.0, PAGE.h + 4.0), paint);
                    let style = DISPLAY.size(54.0).color(PAPER).align(Align::Center);
                    canvas.text(&format!("PLAYER {}", side + 1), vec2(x + 46.0, 168.0), style);
                });
            }
            (0..self.drawn_at.len()).for_each(|row| self.draw_card(canvas, row, shell));
        });
        backdrop::heading(
            canvas,
            &shell.ui,
            "Versus",
            "Push your own left or right to take a side",
        );
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        vec![
            shell.hint(Nav::Confirm, "Go on"),
            shell.hint(Nav::Extra, "Swap sides"),
            shell.hint(Nav::Back, "Back"),
        ]
    }
}
