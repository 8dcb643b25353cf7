//! The bindings of one device at a time.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_settings::DEAD_ZONES;

use super::{ButtonCheckScreen, RebindScreen, button_check};
use crate::context::Context;
use crate::input::{ATTACK_BUTTONS, Action, CHORDS, Device, Half, InputSource, Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::ui::{self, Hint, Menu, MenuAction, Row, backdrop, cycle};

/// One press changes the dead zone by this many percent.
const DEAD_ZONE_STEP: i32 = 5;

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

    fn rows(&self, context: &Context) -> Vec<Row<Id>> {
        let devices = &context.devices;
        let controls = &context.settings.controls;
        let mut rows = vec![
            Row::choice(Id::Device, "Device", devices.name(self.device)),
            Row::button(Id::All, "Set every button"),
        ];
        rows.extend(Action::ALL.map(|action| {
            Row::controls(
                Id::Bind(action),
                label(action),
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

/// An action's name and, for a chord, the buttons that it presses.
fn label(action: Action) -> String {
    if !CHORDS.contains(&action) {
        return action.label().into();
    }
    let pressed = ATTACK_BUTTONS.into_iter().filter(|button| action.input().holds(button.input()));
    let initials: Vec<&str> = pressed.map(|button| &button.label()[..1]).collect();
    format!("{} ({})", action.label(), initials.join("+"))
}

fn set_dead_zone(context: &mut Context, percent: i32) {
    let (min, max) = DEAD_ZONES.into_inner();
    context.settings.controls.dead_zone = percent.clamp(min.into(), max.into()) as u8;
}

impl Screen for ControlsScreen {
    fn name(&self) -> String {
        "Controls".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if !context.devices.is_connected(self.device) {
            self.device = Device::Keys(Half::Left);
        }
        if let UiEvent::Nav(Nav::Extra, _) = event {
            return Transition::push(ButtonCheckScreen::new(vec![self.device]));
        }
        let dead_zone = i32::from(context.settings.controls.dead_zone);
        match self.menu.handle(event, &self.rows(context), &mut context.ui) {
            Some(MenuAction::Back) => return Transition::POP,
            Some(MenuAction::Press(Id::All)) => {
                return Transition::push(RebindScreen::all(self.device));
            }
            Some(MenuAction::Press(Id::Bind(action))) => {
                return Transition::push(RebindScreen::one(self.device, action));
            }
            Some(MenuAction::Press(_)) => match self.device {
                Device::Keys(half) => context.settings.controls.reset_keys(half),
                Device::Pad(id) => {
                    context.settings.controls.reset_pad(context.devices.pad_model(id))
                }
            },
            Some(MenuAction::Step(Id::Device, step)) => {
                self.device = cycle(&context.devices.all(), &self.device, step)
            }
            Some(MenuAction::Step(Id::DeadZone, step)) => {
                set_dead_zone(context, dead_zone + DEAD_ZONE_STEP * step)
            }
            Some(MenuAction::Slide(_, share)) => set_dead_zone(context, (share * 100.0) as i32),
            Some(MenuAction::Step(..)) => {
                context.settings.controls.rumble ^= true;
                context.rumble(InputSource::Only(self.device), 1.0);
            }
            None => {}
        }
        Transition::Stay
    }

    fn close(&mut self, context: &mut Context) {
        context.save_settings();
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        backdrop::sky(canvas, &context.ui);
        backdrop::heading(canvas, &context.ui, "Controls", "Each device keeps its own buttons");
        ui::page(canvas, |canvas| {
            self.menu.draw(canvas, &self.rows(context), &context.ui);
            ui::slide(canvas, context.ui.entrance(3), 120.0, |canvas| {
                button_check::draw_device_panel(canvas, self.device, vec2(756.0, 108.0), context);
            });
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        [context.menu_hints(), vec![context.hint(Nav::Extra, "Button check")]].concat()
    }
}
