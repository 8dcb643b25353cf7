//! The waits: a host's for a guest, with the addresses to give them, and a guest's for an answer.

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_versus::online::Invitation;

use crate::input::Event;
use crate::shell::Shell;
use crate::ui::shapes::{paragraph, spinner};
use crate::ui::theme::*;
use crate::ui::{self, Did, Menu, PAGE, Row, backdrop};

const ADVICE: &str = "Across the internet, your router must forward this UDP port to this machine, and your friend \
    needs the router's own address. A virtual network that you both join works too.";

pub(super) struct Invitations {
    list: Vec<Invitation>,
    menu: Menu,
}

impl Invitations {
    pub(super) fn new(list: Vec<Invitation>) -> Invitations {
        Invitations { list, menu: Menu::new(Rect::new(130.0, 226.0, 700.0, 310.0), 62.0).leaning() }
    }

    pub(super) fn port(&self) -> u16 {
        self.list.first().map_or(0, |first| first.address.port())
    }

    fn rows(&self) -> Vec<Row<usize>> {
        let row = |(index, one): (usize, &Invitation)| {
            Row::remark(index, one.address.to_string(), one.reach.to_string())
        };
        self.list.iter().enumerate().map(row).collect()
    }

    /// Returns whether the player has given up waiting.
    pub(super) fn handle(&mut self, event: &Event, shell: &mut Shell) -> bool {
        let did = self.menu.handle(event, &self.rows(), &mut shell.ui);
        if let Some(Did::Press(index)) = did {
            let address = self.list[index].address;
            shell.ui.copied = Some(address.to_string());
            shell.ui.notices.tell(format!("Copied {address}"));
        }
        did == Some(Did::Back)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, shell: &Shell) {
        backdrop::sky(canvas, &shell.ui);
        backdrop::heading(canvas, &shell.ui, "Host", "");
        ui::page(canvas, |canvas| {
            shell.draw_mascot(canvas, vec2(1040.0, 650.0), 440.0);
            let width =
                canvas.text("WAITING FOR A CHALLENGER", vec2(140.0, 150.0), DISPLAY.size(42.0));
            spinner(canvas, vec2(140.0 + width + 54.0, 152.0), shell.ui.time);
            canvas.text("GIVE YOUR FRIEND ONE OF THESE", vec2(138.0, 204.0), CAPTION);
            self.menu.draw(canvas, &self.rows(), &shell.ui);
            paragraph(
                canvas,
                ADVICE,
                Rect::new(64.0, 574.0, 740.0, 80.0),
                BODY.size(17.0).color(PAPER),
                24.0,
            );
        });
    }
}

/// A wait with nothing to do but cancel it.
pub(super) fn draw_wait(canvas: &mut Canvas, doing: &str, detail: &str, shell: &Shell) {
    backdrop::sky(canvas, &shell.ui);
    backdrop::heading(canvas, &shell.ui, "Online", "");
    ui::page(canvas, |canvas| {
        let middle = PAGE.w / 2.0;
        canvas.text(&doing.to_uppercase(), vec2(middle, 280.0), DISPLAY.align(Align::Center));
        canvas.text(detail, vec2(middle, 346.0), CENTERED.size(28.0).fit(1000.0));
        spinner(canvas, vec2(middle, 410.0), shell.ui.time);
    });
}
