//! The large picture of the fighter that a player has chosen, with its name and ratings.

use hindsight_art::{Align, Canvas, Color, MenuAnimation, Paint, Rect, Vec2, vec2};
use hindsight_play::MatchSetup;
use hindsight_sim::Side;
use hindsight_sim::data::{Class, FighterData};

use crate::assets::MenuFighter;
use crate::context::Context;
use crate::ui::shapes::{fitted_tag, paragraph, slanted_rect, tag};
use crate::ui::theme::*;
use crate::ui::{self, PAGE, ease_out};

const PANEL_WIDTH: f32 = 400.0;
/// A wider name shrinks, so that its tag is no wider than the card.
const MAX_NAME_WIDTH: f32 = 290.0;
/// The panel's band begins below the screen's heading.
const BAND_TOP: f32 = 96.0;
/// The card of a panel whose middle is at x = 0. The player's name is on a tag at its foot, so that
/// nothing is in the way of a pose.
const CARD: Rect = Rect::new(-165.0, 512.0, 330.0, 146.0);
const NAME_Y: f32 = 660.0;
const FEET_Y: f32 = 504.0;
/// The height of the tallest fighter, which leaves room above for a raised arm, a hat or a weapon.
const FIGHTER_HEIGHT: f32 = 308.0;
const SWATCHES_TOP: f32 = 566.0;
const SWATCH_PITCH: f32 = 74.0;
/// How many segments a rating's bar has. The roster's best fighter fills them all.
const RATING_SEGMENTS: u8 = 10;
/// How long the bars take to fill after the choice changes.
const RATING_FILL_SECONDS: f32 = 0.3;

/// A bar that compares a fighter with the rest of the roster.
struct Rating {
    name: &'static str,
    measure: fn(&FighterData) -> f32,
}

const RATINGS: [Rating; 3] = [
    Rating { name: "HEALTH", measure: |fighter| fighter.health as f32 },
    Rating { name: "POWER", measure: mean_normal_damage },
    Rating { name: "SPEED", measure: |fighter| fighter.walk_forward.to_num() },
];

fn mean_normal_damage(fighter: &FighterData) -> f32 {
    let normals = || fighter.moves.iter().filter(|normal| normal.class == Class::Normal);
    let damage: i32 =
        normals().flat_map(|normal| normal.attacks()).map(|attack| attack.damage).sum();
    damage as f32 / normals().count().max(1) as f32
}

/// The row of palettes from which a player is picking.
#[derive(Clone, Copy)]
pub(crate) struct ColorChoice {
    /// The one that the opponent has, if they have the same fighter.
    pub(crate) taken: Option<u8>,
}

/// The x of the middle of a side's panel.
pub(crate) fn middle(side: Side) -> f32 {
    PAGE.w / 2.0 + [-1.0, 1.0][side] * (PAGE.w - PANEL_WIDTH) / 2.0
}

/// Each palette of a side's [`ColorChoice`], and where it is on the page.
pub(crate) fn swatches(side: Side) -> impl Iterator<Item = (u8, Rect)> {
    let left = middle(side) - SWATCH_PITCH * f32::from(MatchSetup::PALETTES) / 2.0;
    (0..MatchSetup::PALETTES).map(move |palette| {
        let x = left + SWATCH_PITCH * f32::from(palette);
        (palette, Rect::new(x, SWATCHES_TOP, SWATCH_PITCH, SWATCH_PITCH).inset(5.0))
    })
}

/// Why a panel shows no fighter.
#[derive(Clone, Copy)]
pub(crate) enum Unseen {
    Random,
    /// It is the opponent's blind pick.
    Hidden,
    /// The opponent has a fighter that this side lacks.
    Missing,
    /// The opponent has another version of one of this side's fighters.
    AnotherVersion,
}

impl Unseen {
    /// What stands in for a fighter's name and description.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Unseen::Random => ("Random", "Leave it to chance: it could be anyone."),
            Unseen::Hidden => ("Hidden", "You will see who it is when you are both ready."),
            Unseen::Missing => {
                ("New fighter", "You do not have this fighter, but they can send it to you.")
            }
            Unseen::AnotherVersion => {
                ("Their version", "It plays differently from yours. They can send it to you.")
            }
        }
    }
}

/// One player's half of the screen.
pub(crate) struct FighterPanel<'a> {
    pub(crate) side: Side,
    pub(crate) player: &'a str,
    pub(crate) fighter: Option<&'a FighterData>,
    /// What is shown if there is no `fighter`.
    pub(crate) unseen: Unseen,
    pub(crate) palette: u8,
    /// While the player is picking colours, they are shown in place of the ratings.
    pub(crate) color_choice: Option<ColorChoice>,
    /// Seconds since the choice last changed.
    pub(crate) age: f32,
    /// A word such as "READY" to show in place of the ratings. The fighter then plays the win animation.
    pub(crate) badge: Option<&'a str>,
}

impl FighterPanel<'_> {
    /// It slides in from the window's edge, so `canvas` must be the whole window and not the page.
    pub(crate) fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let bleed = ui::margin(canvas) + 120.0;
        let color = SIDES[self.side];
        let outward = [-1.0, 1.0][self.side];
        let middle = middle(self.side);
        let band = Rect::new(middle - 170.0, BAND_TOP, 340.0, PAGE.h - BAND_TOP + 2.0);
        ui::page(canvas, |canvas| {
            ui::slide(canvas, context.ui.entrance(0), outward * bleed, |canvas| {
                let lit = if self.badge.is_some() { 0.85 } else { 0.5 };
                slanted_rect(
                    canvas,
                    band,
                    Paint::vertical(BAND_TOP, Color::CLEAR, 520.0, color.fade(lit)),
                );
                ui::slide(canvas, ease_out(0.3 + self.age / 0.22), outward * 70.0, |canvas| {
                    self.draw_fighter(canvas, vec2(middle, FEET_Y), context);
                });
                self.draw_card(canvas, Rect { x: middle + CARD.x, ..CARD }, color, context);
                let name_color = color.mix(PAPER, 0.3);
                fitted_tag(
                    canvas,
                    self.player,
                    vec2(middle - 16.0, NAME_Y),
                    17.0,
                    name_color,
                    MAX_NAME_WIDTH,
                );
            });
        });
    }

    fn draw_fighter(&self, canvas: &mut Canvas, feet: Vec2, context: &Context) {
        let Some(fighter) = self.fighter else {
            canvas.text("?", feet - vec2(0.0, 210.0), DISPLAY.size(260.0).align(Align::Center));
            return;
        };
        let animation = if self.badge.is_some() { MenuAnimation::Win } else { MenuAnimation::Idle };
        let menu_fighter = MenuFighter {
            fighter,
            side: self.side,
            palette: self.palette,
            animation,
            seconds: self.age,
        };
        context.assets.draw_fighter(canvas, &menu_fighter, feet, FIGHTER_HEIGHT);
    }

    fn draw_swatches(
        &self,
        canvas: &mut Canvas,
        fighter: &FighterData,
        choice: ColorChoice,
        context: &Context,
    ) {
        for (palette, area) in swatches(self.side) {
            let is_chosen = palette == self.palette;
            let glow = if is_chosen { SIDES[self.side] } else { EDGE };
            canvas.rect(area, Paint::vertical(area.y, SURFACE, area.bottom(), glow));
            context.assets.draw_portrait(canvas, fighter, palette, area);
            if Some(palette) == choice.taken {
                canvas.rect(area, INK.fade(0.75));
                canvas.text("TAKEN", area.center(), CENTERED.size(14.0).color(MUTED));
            }
            if is_chosen {
                let color = GOLD.mix(PAPER, 0.6 * context.ui.pulse());
                canvas.border(area.inset(-3.0), 2.0, 4.0, color);
            }
        }
    }

    fn draw_card(&self, canvas: &mut Canvas, card: Rect, color: Color, context: &Context) {
        slanted_rect(canvas, card, INK);
        let (name, description) =
            self.fighter.map_or(self.unseen.words(), |fighter| (&fighter.name, &fighter.about));
        canvas.text(
            &name.to_uppercase(),
            vec2(card.center().x + 12.0, card.y - 2.0),
            DISPLAY.size(52.0).align(Align::Center).fit(card.w),
        );
        let about = Rect::new(card.x + 26.0, card.y + 28.0, card.w - 40.0, 40.0);
        let about_style = BODY.size(15.0).color(PAPER);
        if let (Some(fighter), Some(choice)) = (self.fighter, self.color_choice) {
            let caption = CAPTION.size(14.0).align(Align::Center);
            canvas.text("CHOOSE YOUR COLOURS", vec2(card.center().x + 6.0, card.y + 42.0), caption);
            return self.draw_swatches(canvas, fighter, choice, context);
        }
        paragraph(canvas, description, about, about_style, 20.0);
        match (self.badge, self.fighter) {
            (Some(badge), _) => {
                let size = 32.0 + 14.0 * (1.0 - ease_out(self.age / 0.2));
                tag(canvas, badge, vec2(card.center().x - 6.0, card.y + 100.0), size, SUN);
            }
            (None, Some(fighter)) => self.draw_ratings(canvas, card, fighter, color, context),
            (None, None) => {}
        }
    }

    fn draw_ratings(
        &self,
        canvas: &mut Canvas,
        card: Rect,
        fighter: &FighterData,
        color: Color,
        context: &Context,
    ) {
        let growth = ease_out(self.age / RATING_FILL_SECONDS);
        for (row, Rating { name, measure }) in RATINGS.into_iter().enumerate() {
            let roster = context.assets.roster().iter();
            let best = roster.map(|other| measure(other)).fold(f32::EPSILON, f32::max);
            let at = vec2(card.x + 18.0 - row as f32 * 4.5, card.y + 82.0 + row as f32 * 18.0);
            canvas.text(name, at, CAPTION.size(12.0).color(MUTED));
            // The ratio is squared, so that small differences within a roster are plain to see.
            let share = (measure(fighter) / best).powi(2);
            let filled = (share * f32::from(RATING_SEGMENTS) * growth).round();
            for segment in (0..RATING_SEGMENTS).map(f32::from) {
                let area = Rect::new(at.x + 76.0 + segment * 21.5, at.y - 5.0, 18.0, 10.0);
                slanted_rect(
                    canvas,
                    area,
                    if segment < filled { color.mix(PAPER, 0.2) } else { SURFACE },
                );
            }
        }
    }
}
