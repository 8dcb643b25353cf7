//! The progress bar of a clip that is being saved, and then where it went or why it failed.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_clip::{ClipError, ClipFormat, ClipJob, ClipRequest};
use hindsight_data::printable;
use hindsight_sim::Frame;

use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::Dialog;
use crate::ui::shapes::{panel, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{self, Hint, Menu, MenuSound, Row, backdrop};

/// It is beside the folder of replays.
const FOLDER: &str = "clips";
/// How much of the replay's name goes into the clip's, which file systems limit to 255 bytes.
const MAX_STEM_BYTES: usize = 200;

const AREA: Rect = Rect::new(300.0, 200.0, 680.0, 270.0);
const BAR: Rect = Rect::new(340.0, 310.0, 600.0, 22.0);
const BUTTON: Rect = Rect::new(470.0, 398.0, 340.0, 50.0);

pub(super) struct SavingClipScreen {
    job: ClipJob,
    format: ClipFormat,
    path: PathBuf,
    menu: Menu,
}

/// A path in `folder` that no file has, such as `Comeback_600-900.gif`.
fn free_path(
    folder: &Path,
    replay: &Path,
    frames: &RangeInclusive<Frame>,
    format: ClipFormat,
) -> PathBuf {
    let stem = replay.file_stem().unwrap_or_default().to_string_lossy();
    let stem = &stem[..stem.floor_char_boundary(MAX_STEM_BYTES)];
    let name = format!("{stem}_{}-{}", frames.start(), frames.end());
    let extension = format.extension();
    let mut path = folder.join(format!("{name}.{extension}"));
    let mut number = 1;
    while path.exists() {
        number += 1;
        path = folder.join(format!("{name}_{number}.{extension}"));
    }
    path
}

impl SavingClipScreen {
    /// Starts to save `frames` of the replay at `replay`, as the player's settings would draw them.
    pub(super) fn start(
        replay: &Path,
        frames: RangeInclusive<Frame>,
        format: ClipFormat,
        shows_boxes: bool,
        context: &Context,
    ) -> SavingClipScreen {
        let folder = context.home.replays.with_file_name(FOLDER);
        let path = free_path(&folder, replay, &frames, format);
        let mut request =
            ClipRequest::new(replay.into(), context.assets.files().clone(), path.clone());
        request.from = *frames.start();
        request.to = Some(*frames.end());
        request.boxes = shows_boxes.then_some(context.box_colors());
        request.shake = context.settings.video.screen_shake;
        request.flashes = context.settings.video.flashes;
        let menu = Menu::new(BUTTON, BUTTON.h);
        SavingClipScreen { job: ClipJob::start(request), format, path, menu }
    }
}

fn rows() -> [Row<()>; 1] {
    [Row::button((), "Cancel")]
}

impl Screen for SavingClipScreen {
    fn name(&self) -> String {
        "Saving a clip".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if self.menu.handle(event, &rows(), &mut context.ui).is_some() {
            self.job.cancel();
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        match self.job.poll() {
            None => Transition::Stay,
            Some(Ok(())) => {
                context.ui.play(MenuSound::Accept);
                let text = format!("It is in\n{}", printable(&self.path.to_string_lossy()));
                Transition::push(Dialog::question("Clip saved", text, "OK", "Copy its path"))
            }
            Some(Err(ClipError::Cancelled)) => {
                context.ui.notices.info("The clip was cancelled, and nothing was saved.");
                Transition::POP
            }
            Some(Err(error)) => {
                context.ui.play(MenuSound::Error);
                let text = printable(&format!("Nothing was saved: {error}."));
                Transition::replace(Dialog::message("Cannot save the clip", text))
            }
        }
    }

    fn resume(&mut self, answer: Answer, context: &mut Context) -> Transition {
        if answer == Answer::Yes {
            context.ui.copy(self.path.display().to_string());
        }
        Transition::POP
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let progress = self.job.progress();
        backdrop::dim(canvas, &context.ui);
        ui::page(canvas, |canvas| {
            ui::slide(canvas, context.ui.entrance(0), 60.0, |canvas| {
                panel(canvas, AREA, RED);
                let title = format!("SAVING THE {}", self.format);
                canvas.text(&title, vec2(BAR.x, AREA.y + 52.0), DIALOG_TITLE);
                slanted_rect(canvas, BAR, EDGE);
                slanted_rect(canvas, Rect { w: BAR.w * progress, ..BAR }, GOLD);
                let y = BAR.bottom() + 26.0;
                let name = printable(&self.path.file_name().unwrap_or_default().to_string_lossy());
                canvas.text(&name, vec2(BAR.x, y), BODY.size(17.0).fit(BAR.w - 80.0));
                let percent = format!("{:.0}%", (progress * 100.0).floor());
                canvas.text(&percent, vec2(BAR.right(), y), STRONG.align(Align::Right));
            });
            self.menu.draw(canvas, &rows(), &context.ui);
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![context.hint(Nav::Back, "Cancel")]
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
