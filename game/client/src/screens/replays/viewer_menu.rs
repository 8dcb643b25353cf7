//! The rows of the viewer's menu.

use std::ops::RangeInclusive;

use hindsight_art::Rect;
use hindsight_clip::ClipFormat;
use hindsight_play::replay::{Header, clock_time};
use hindsight_sim::{FRAMES_PER_SECOND, Frame, Side};

use super::overlays::{Overlay, Overlays};
use crate::ui::{Menu, Row};

const AREA: Rect = Rect::new(48.0, 120.0, 420.0, 486.0);
const ROW_PITCH: f32 = 44.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Id {
    TakeOver(Side),
    Review,
    Mark,
    Overlay(Overlay),
    StartClip,
    EndClip,
    ClearClip,
    SaveClip(ClipFormat),
}

/// The menu, with its cursor on the row `id`.
pub(super) fn open_at(id: Id, rows: &[Row<Id>]) -> Menu {
    let mut menu = Menu::new(AREA, ROW_PITCH);
    menu.select(rows.iter().position(|row| row.id() == id).unwrap_or(0));
    menu
}

/// `clip` is the stretch that would be saved.
pub(super) fn rows(
    header: &Header,
    overlays: &Overlays,
    clip: RangeInclusive<Frame>,
    is_clip_marked: bool,
) -> Vec<Row<Id>> {
    let take_over = |side: Side| {
        let label = format!("Take over P{}", side.index() + 1);
        Row::remark(Id::TakeOver(side), label, &header.players[side].name)
            .help("Play on from this frame, against what the opponent really did")
    };
    let mut rows = Vec::from(Side::BOTH.map(take_over));
    rows.push(
        Row::button(Id::Review, "Review").help("The match in numbers, and its turning points"),
    );
    rows.push(
        Row::choice(Id::Mark, "Go to", "Round or combo").help("Jump along the marks of the bar"),
    );
    for overlay in Overlay::ALL {
        let help = match overlay {
            Overlay::Boxes => "Show where each fighter can hit, and be hit",
            Overlay::Inputs => "Show what each player pressed",
            Overlay::Meter => "Show what each fighter did on every frame",
        };
        let is_on = overlays.shows(overlay);
        rows.push(Row::switch(Id::Overlay(overlay), overlay.name(), is_on).help(help));
    }
    let seconds = (clip.end() - clip.start() + 1) as f32 / FRAMES_PER_SECOND as f32;
    let length = format!("{seconds:.1} s");
    rows.extend([
        Row::remark(Id::StartClip, "Start a clip here", clock_time(*clip.start()))
            .help("Mark this frame as the first of a clip"),
        Row::remark(Id::EndClip, "End the clip here", clock_time(*clip.end()))
            .help("Mark this frame as the last of a clip"),
        Row::remark(Id::SaveClip(ClipFormat::Gif), "Save it as a GIF", &length)
            .help("Save the green stretch of the bar as a silent loop"),
        Row::remark(Id::SaveClip(ClipFormat::Mp4), "Save it as a video", &length)
            .help("Save the green stretch of the bar as an MP4 with sound. It needs ffmpeg"),
    ]);
    if is_clip_marked {
        rows.push(Row::button(Id::ClearClip, "Clear the clip").help("Take away both of its marks"));
    }
    rows
}
