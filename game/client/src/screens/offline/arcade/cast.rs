//! Who is in the ladder's next fight, in which colours, and where.

use hindsight_art::{Canvas, MenuAnimation};
use hindsight_play::{FightKind, Ladder, MatchSetup};
use hindsight_sim::Side;

use crate::context::Context;
use crate::screens::posed_scene::Posed;

/// What the last opponent is called.
pub(crate) const DOUBLE_NAME: &str = "Hindsight";
/// The double trails fading copies of itself, as the game's logo does: this many, this far apart,
/// and each this far behind in time.
const ECHOES: u8 = 2;
const ECHO_SPACING: f32 = 34.0;
const ECHO_SECONDS: f32 = 0.15;

/// The player, who is player 1, and their opponent.
pub(super) struct Cast {
    pub(super) fighters: [String; 2],
    pub(super) palettes: [u8; 2],
    pub(super) stage: String,
    pub(super) kind: FightKind,
}

impl Cast {
    /// The cast of the next fight, or of the last once all are won.
    pub(super) fn of(fighter: &str, palette: u8, ladder: &Ladder, context: &Context) -> Cast {
        let index = ladder.wins().min(ladder.fights().len() - 1);
        Cast::of_fight(fighter, palette, ladder, index, context)
    }

    pub(super) fn of_fight(
        fighter: &str,
        palette: u8,
        ladder: &Ladder,
        index: usize,
        context: &Context,
    ) -> Cast {
        let opponent = &ladder.fights()[index].opponent;
        Cast {
            fighters: [fighter.to_owned(), opponent.clone()],
            palettes: MatchSetup::distinct_palettes([palette, 0], opponent == fighter),
            stage: home_stage(opponent, context),
            kind: ladder.kinds()[index],
        }
    }

    fn is_double(&self, side: Side) -> bool {
        side == Side::P2 && self.kind == FightKind::Double
    }

    pub(super) fn name<'a>(&self, side: Side, context: &'a Context) -> &'a str {
        if self.is_double(side) {
            DOUBLE_NAME
        } else {
            &context.assets.fighter_or_first(&self.fighters[side]).name
        }
    }

    pub(super) fn posed(&self, side: Side, animation: MenuAnimation, seconds: f32) -> Posed<'_> {
        let (id, palette) = (&self.fighters[side], self.palettes[side]);
        Posed { id, palette, facing_as: side, animation, seconds }
    }

    /// Draws one side standing ready at `x` on the page.
    pub(super) fn draw(&self, canvas: &mut Canvas, side: Side, x: f32, context: &Context) {
        let posed = |seconds: f32| self.posed(side, MenuAnimation::Idle, seconds.max(0.0));
        let echoes = if self.is_double(side) { ECHOES } else { 0 };
        for echo in (1..=echoes).rev().map(f32::from) {
            let earlier = posed(context.ui.time - echo * ECHO_SECONDS);
            canvas.faded(0.16 / echo, |canvas| {
                earlier.draw(canvas, x + echo * ECHO_SPACING, context)
            });
        }
        posed(context.ui.time).draw(canvas, x, context);
    }
}

/// The stage that a fighter's story names. One who has none gets a stage by their place in the roster.
fn home_stage(fighter: &str, context: &Context) -> String {
    let art = context.assets.art();
    let named = context.assets.stories().of(fighter).stage.as_deref();
    let home = art.stages().find(|stage| Some(stage.id.as_str()) == named).or_else(|| {
        let place = context.assets.roster_index(fighter).unwrap_or(0);
        let scenic: Vec<_> = art.stages().filter(|stage| !stage.training).collect();
        scenic.into_iter().cycle().nth(place)
    });
    home.unwrap_or(art.stage("")).id.clone()
}
