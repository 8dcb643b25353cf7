//! The bindings of one device at a time.

use hindsight_art::{Canvas, Rect, vec2};

use super::{ButtonCheck, Rebind, button_check};
use crate::input::{Action, Device, Event, Half, Nav, Seat};
use crate::screen::{Go, Screen};
use crate::shell::Shell;
use crate::ui::{self, Did, Hint, Menu, Row, backdrop, cycle};
use hindsight_settings::DEAD_ZONES;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Device,
    All,
    Bind(Action),
    DeadZone,
    Rumble,
    Reset,
}

pub(crate) struct ControlsScreen {
    device: Device,
    menu: Menu,
}

impl ControlsScreen {
    pub(crate) fn new(device: Device) -> ControlsScreen {
        ControlsScreen { device, menu: Menu::new(Rect::new(70.0, 108.0, 640.0, 556.0), 37.0) }
    }

    fn rows(&self, shell: &Shell) -> Vec<Row<Id>> {
        let (devices, controls) = (&shell.devices, &shell.settings.controls);
        let mut rows = vec![
            Row::choice(Id::Device, "Device", devices.name(self.device)),
            Row::button(Id::All, "Set every button"),
        ];
        rows.extend(Action::ALL.map(|action| {
            Row::controls(
                Id::Bind(action),
                action.label(),
                devices.action_glyphs(self.device, action, controls),
            )
        }));
        if matches!(self.device, Device::Pad(_)) {
            let percent = controls.dead_zone;
            rows.push(Row::slider(
                Id::DeadZone,
                "Dead zone",
                f32::from(percent) / 100.0,
                format!("{percent}%"),
            ));
            rows.push(Row::switch(Id::Rumble, "Rumble", controls.rumble));
        }
        rows.push(Row::button(Id::Reset, "Back to the defaults"));
        rows
    }
}

fn set_dead_zone(shell: &mut Shell, percent: i32) {
    shell.settings.controls.dead_zone =
        percent.clamp((*DEAD_ZONES.start()).into(), (*DEAD_ZONES.end()).into()) as u8;
}

impl Screen for ControlsScreen {
    fn name(&self) -> String {
        "Controls".into()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        if !shell.devices.is_connected(self.device) {
            self.device = Device::Keys(Half::Left);
        }
        if let Event::Nav(Nav::Extra, _) = event {
            return Go::push(ButtonCheck::new(vec![self.device]));
        }
        let dead_zone = i32::from(shell.settings.controls.dead_zone);
        match self.menu.handle(event, &self.rows(shell), &mut shell.ui) {
            Some(Did::Back) => return Go::BACK,
            Some(Did::Press(Id::All)) => return Go::push(Rebind::all(self.device)),
            Some(Did::Press(Id::Bind(action))) => {
                return Go::push(Rebind::one(self.device, action));
            }
            Some(Did::Press(_)) => match self.device {
                Device::Keys(half) => shell.settings.controls.reset_keys(half),
                Device::Pad(id) => {
                    shell
                        .settings
                        .controls
                        .reset_pad(shell.devices.pad(id).map_or("", |pad| &pad.model));
                }
            },
            Some(Did::Step(Id::Device, step)) => {
                self.device = cycle(&shell.devices.all(), &self.device, step)
            }
            Some(Did::Step(Id::DeadZone, step)) => set_dead_zone(shell, dead_zone + 5 * step),
            Some(Did::Slide(_, share)) => set_dead_zone(shell, (share * 100.0) as i32),
            Some(Did::Step(..)) => {
                shell.settings.controls.rumble ^= true;
                shell.rumble(Seat::Only(self.device), 1.0);
            }
            None => {}
        }
        Go::Stay
    }

    fn close(&mut self, shell: &mut Shell) {
        shell.save_settings();
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        backdrop::sky(canvas, &shell.ui);
        backdrop::heading(canvas, &shell.ui, "Controls", "Each device keeps its own buttons");
        ui::page(canvas, |canvas| {
            self.menu.draw(canvas, &self.rows(shell), &shell.ui);
            ui::slide(canvas, shell.ui.entrance(3), 120.0, |canvas| {
                button_check::draw_board(canvas, self.device, vec2(756.0, 108.0), shell);
            });
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        [shell.menu_hints(), vec![shell.hint(Nav::Extra, "Button check")]].concat()
    }
}
