//! A stage sheet: the views of a stage that a designer must check, on one picture.

use glam::vec2;
use hindsight_play::{Cue, CueId, RenderFrame};
use hindsight_sim::data::{MatchData, Weight};
use hindsight_sim::{Action, CounterState, Event, EventKind, Facing, Fx, RoundPhase, Side, Vec2};

use super::cost::Cost;
use crate::convert::FPS;
use crate::theme::{INK, PAPER};
use crate::{
    ArtAssets, Canvas, Color, Font, MatchView, Picture, Quality, Rect, TextStyle, ViewOptions,
};

const COLUMNS: u32 = 2;
/// The strip over each view, and its text, in pixels.
const CAPTION_HEIGHT: u32 = 24;
const CAPTION: TextStyle = TextStyle::new(Font::Bold, 15.0).color(PAPER);
const CAPTION_MARGIN: f32 = 8.0;
/// It is under each view, so that a gap in the scenery stands out.
const GAP: Color = Color::hex(0xff00ff);
/// The height of the jump in the view that is zoomed out.
const JUMP_HEIGHT: i32 = 220;
/// The frames for which a view runs before its picture is taken: long enough for the crowd to rise,
/// and after a K.O. for its close-up to end.
const FRAMES_AFTER_HIT: u32 = 32;
const FRAMES_AFTER_KO: u32 = 240;

/// Where the fighters stand.
#[derive(Clone, Copy)]
enum Place {
    Middle,
    /// With this side's back to its wall.
    Wall(Side),
    /// As far apart as they can be, with one in the air.
    Apart,
}

#[derive(Clone, Copy)]
struct View {
    caption: &'static str,
    place: Place,
    /// What has just happened.
    event: Option<EventKind>,
    is_last_round: bool,
    quality: Quality,
}

const CALM: View = View {
    caption: "Calm",
    place: Place::Middle,
    event: None,
    is_last_round: false,
    quality: Quality::High,
};
const HIT: Option<EventKind> = Some(EventKind::Hit { damage: 0, timing: CounterState::Plain });
const KO: Option<EventKind> = Some(EventKind::Ko);
const VIEWS: [View; 8] = [
    CALM,
    View { caption: "After a K.O.", event: KO, ..CALM },
    View { caption: "Left wall", place: Place::Wall(Side::P1), ..CALM },
    View {
        caption: "Right wall, after a heavy hit",
        place: Place::Wall(Side::P2),
        event: HIT,
        ..CALM
    },
    View { caption: "Last round", is_last_round: true, ..CALM },
    View {
        caption: "Last round, zoomed out, after a K.O.",
        place: Place::Apart,
        event: KO,
        is_last_round: true,
        ..CALM
    },
    View { caption: "Zoomed out", place: Place::Apart, ..CALM },
    View { caption: "Low quality", quality: Quality::Low, ..CALM },
];

/// Draws the stage called `id` calm, cheering and in the last round, at both walls, zoomed out and on
/// low quality. Each view is `width` by `height` pixels, and has the fighters of `data` for scale.
pub fn stage_sheet(
    assets: &ArtAssets,
    data: &MatchData,
    id: &str,
    [width, height]: [u32; 2],
) -> Picture {
    let mut data = data.clone();
    data.options.practice = false;
    data.options.rounds = 2;
    let row_height = height + CAPTION_HEIGHT;
    let sheet_height = row_height * (VIEWS.len() as u32).div_ceil(COLUMNS);
    let mut canvas = Canvas::new(width * COLUMNS, sheet_height);
    canvas.tile(canvas.bounds(), INK);
    canvas.placed(vec2(0.0, 0.0), Canvas::HEIGHT / sheet_height as f32, |canvas| {
        for (index, view) in (0..).zip(VIEWS) {
            let (x, y) = ((index % COLUMNS * width) as f32, (index / COLUMNS * row_height) as f32);
            let mut caption = view.caption.to_owned();
            if index == 0 || view.quality == Quality::Low {
                let Cost { triangles, fill } = Cost::of(assets.scenery(id), view.quality);
                caption += &format!(": up to {triangles} triangles, filling {fill:.2} screens");
            }
            let style = CAPTION.fit(width as f32 - CAPTION_MARGIN * 2.0);
            canvas.text(&caption, vec2(x + CAPTION_MARGIN, y + CAPTION_HEIGHT as f32 / 2.0), style);

            let area = Rect::new(x, y + CAPTION_HEIGHT as f32, width as f32, height as f32);
            let options =
                ViewOptions { quality: view.quality, shake: false, ..ViewOptions::default() };
            canvas.tile(area, GAP);
            canvas.viewport(area, |canvas| view.play(assets, &data, id).draw(canvas, &options));
        }
    });
    Picture::of(&canvas)
}

impl View {
    fn play(self, assets: &ArtAssets, data: &MatchData, id: &str) -> MatchView {
        let frame = self.frame(data);
        let mut view = MatchView::new(id);
        let cue = self.event.map(|kind| {
            // It happens far under the floor, so that its sparks hide nothing.
            let at = Vec2 { x: Fx::ZERO, y: -data.rules.stage.wall };
            let event = Event {
                kind,
                by: None,
                action: None,
                hit: 0,
                began: 0,
                frame: 0,
                at,
                facing: Facing::Right,
                weight: Weight::Heavy,
            };
            Cue::Start { id: CueId(0), event, late: 0 }
        });
        view.show(assets, data, &frame, cue.as_slice(), 0.0);
        for _ in 0..if self.event == KO { FRAMES_AFTER_KO } else { FRAMES_AFTER_HIT } {
            view.show(assets, data, &frame, &[], 1.0 / FPS);
        }
        view
    }

    fn frame(self, data: &MatchData) -> RenderFrame {
        let rules = &data.rules.stage;
        let mut state = data.start(1);
        match self.place {
            Place::Middle => {}
            Place::Wall(side) => data.place(&mut state, rules.start_distance, Some(side)),
            Place::Apart => data.place(&mut state, rules.max_distance, None),
        }
        let mut scene = data.scene(&state, Default::default());
        scene.round.phase = RoundPhase::Fight;
        scene.round.wins = [u8::from(self.is_last_round); 2];
        for fighter in &mut scene.fighters {
            fighter.action = Action::Stand;
        }
        if let Place::Apart = self.place {
            scene.fighters[Side::P2].position.y = Fx::from_num(JUMP_HEIGHT);
        }
        RenderFrame::still(scene)
    }
}
