//! The figures at the top of the training room, and what is being done to time.

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_sim::{FRAMES_PER_SECOND, Side};
use hindsight_workshop::Training;

use crate::ui::shapes::tag;
use crate::ui::theme::*;
use crate::ui::{PAGE, Ui};

const PLATE: Rect = Rect::new(370.0, 126.0, 540.0, 54.0);

pub(super) fn draw(canvas: &mut Canvas, session: &Training, advantage: Option<i32>) {
    let readout = session.readout();
    let [own, theirs] = Side::BOTH.map(|side| session.state().fighter(side).position.x);
    let tone =
        advantage.map_or(PAPER, |frames| [RED, PAPER, GREEN][(frames.signum() + 1) as usize]);
    let figures = [
        ("DAMAGE", readout.damage.to_string(), PAPER),
        ("HITS", readout.combo_hits.to_string(), PAPER),
        ("COMBO", readout.combo_damage.to_string(), SUN),
        ("BEST", readout.best_damage.to_string(), PAPER),
        ("FRAMES", advantage.map_or("–".into(), |frames| format!("{frames:+}")), tone),
        ("DISTANCE", format!("{:.0}", (own - theirs).abs()), PAPER),
    ];
    canvas.rounded(PLATE, 6.0, INK.fade(0.8));
    let pitch = PLATE.w / figures.len() as f32;
    for (place, (caption, value, color)) in figures.into_iter().enumerate() {
        let x = PLATE.x + (place as f32 + 0.5) * pitch;
        canvas.text(caption, vec2(x, PLATE.y + 14.0), CAPTION.size(12.0).align(Align::Center));
        canvas.text(&value, vec2(x, PLATE.y + 36.0), CENTERED.color(color).fit(pitch - 8.0));
    }
}

pub(super) fn draw_status(canvas: &mut Canvas, session: &Training, ui: &Ui) {
    let (text, color) = match (session.recorded_frames(), session.drill.speed) {
        (Some(0), _) => ("YOU ARE THE DUMMY: RECORDING STARTS WHEN YOU MOVE".into(), RED),
        (Some(frames), _) => {
            let seconds = frames as f32 / FRAMES_PER_SECOND as f32;
            (format!("RECORDING {seconds:.1} s"), RED.mix(PAPER, 0.3 * ui.pulse()))
        }
        _ if session.is_paused => (format!("FROZEN ON FRAME {}", session.state().frame()), CYAN),
        (_, speed @ ..100) => (format!("{speed}% SPEED"), CYAN),
        _ => return,
    };
    tag(canvas, &text, vec2(PAGE.center().x, PLATE.bottom() + 22.0), 16.0, color);
}
