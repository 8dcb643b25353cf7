//! Look and stage files as a designer might write them.

use hindsight_art::{ArtAssets, Canvas, MenuAnimation, Picture, Quality, check_look, vec2};
use hindsight_data::look::{Element, Looks};
use hindsight_data::{Files, Library, Problems, shipped};
use hindsight_sim::Facing;

const LOOK: &str = "fighters/newcomer/look.toml";
const STAGE: &str = "stages/yard.toml";
const YARD: &str = "name = 'Yard'\nsky = ['#102030']\nfloor = { edge = 0.7, colors = ['#405060'], tile = [80, 60], joints = '#000000' }\n";

fn load(path: &str, text: &str) -> Result<ArtAssets, Problems> {
    ArtAssets::load(&shipped().files().overlaid(&Files::from_texts([(path, text)])))
}

fn assert_refused(path: &str, text: &str, wanted: &str) {
    let summary = load(path, text).expect_err(text).summary();
    assert!(summary.starts_with(path) && summary.contains(wanted), "{summary}");
}

fn standing(assets: &ArtAssets, fighter: &str, palette: usize) -> Picture {
    let mut canvas = Canvas::new(180, 180);
    assets.model(fighter, palette).draw(
        &mut canvas,
        vec2(360.0, 700.0),
        3.0,
        Facing::Right,
        MenuAnimation::Idle,
        0.0,
    );
    Picture::of(&canvas)
}

fn silhouette(picture: &Picture) -> Vec<bool> {
    picture.pixels().iter().map(|&pixel| pixel != [0; 3]).collect()
}

#[test]
fn a_fighter_with_no_look_or_an_empty_one_is_the_generic_fighter() {
    let assets = load(LOOK, "").unwrap();
    let generic = standing(&assets, "nobody", 0);
    assert!(silhouette(&generic).iter().filter(|&&covered| covered).count() > 3000);
    assert!(standing(&assets, "newcomer", 0) == generic);
}

/// Each pair of different numbers below `count`.
fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(|first| (0..first).map(move |second| [first, second]))
}

#[test]
fn every_fighter_has_four_different_palettes_even_if_its_look_gives_one() {
    let assets = load(LOOK, "palette = { top = '#ff0000', trousers = '#ff0000' }").unwrap();
    let library = shipped();
    let shipped = library.fighters().iter().map(|fighter| fighter.id.as_str());
    for fighter in shipped.chain(["newcomer", "nobody"]) {
        for pair in pairs(ArtAssets::PALETTES) {
            let [first, second] = pair.map(|palette| standing(&assets, fighter, palette));
            let changed = first.pixels().iter().zip(second.pixels()).filter(|(a, b)| a != b);
            assert!(changed.count() > 2000, "{fighter} {pair:?}");
        }
    }
}

#[test]
fn the_first_three_elements_are_still_known_by_their_variants() {
    let element = |text: &str| {
        let files = shipped().files().overlaid(&Files::from_texts([(LOOK, text)]));
        let looks = Looks::load(&files).unwrap();
        looks.fighters().find(|&(id, _)| id == "newcomer").unwrap().1.element
    };
    assert_eq!(element("element = 'Wind'"), Some(Element::Wind));
    assert_eq!(element("element = 'snow'\n[elements.snow]"), None);
}

#[test]
fn a_look_that_disagrees_with_its_moves_is_warned_of() {
    let moves = "format = 2
        moves.far = { input = '5H', startup = 9, recovery = 9, hitbox = [200, 300, 100, 140] }
        moves.duck = { input = '5M', startup = 9, recovery = 20, hits = [] }
        moves.shrink = { input = '5L', startup = 9, recovery = 20, hurtbox = [{ during = 'all', box = [-30, 30, 0, 40] }] }";
    let look = "aura_gauges = ['rage']
        moves.duck.keys = [{ at = 0, from = 'crouch' }, { at = 3 }]
        moves.dukc.keys = [{ at = 1 }]";
    let added = Files::from_texts([("fighters/newcomer/moves.toml", moves), (LOOK, look)]);
    let library = Library::load(shipped().files().overlaid(&added)).unwrap();
    let assets = ArtAssets::load(library.files()).unwrap();
    let (fighter, table) = (library.fighter("newcomer"), library.move_table("newcomer"));
    let warnings = check_look(&assets, fighter.unwrap(), table.unwrap(), &[]).join("\n");
    for wanted in [
        "far: a limb stretches",
        "duck: the hurt box is far over",
        "shrink: the head or the hips are outside",
        "`dukc`, which is not a move",
        "`rage`, which is not a gauge",
    ] {
        assert!(warnings.contains(wanted), "{wanted}: {warnings}");
    }
}

#[test]
fn the_fighters_can_be_told_apart_as_silhouettes() {
    let assets = load(LOOK, "").unwrap();
    let library = shipped();
    for pair in pairs(library.fighters().len()) {
        let pair = pair.map(|index| &library.fighters()[index].id);
        let [a, b] = pair.map(|fighter| silhouette(&standing(&assets, fighter, 0)));
        let count = |keep: fn(bool, bool) -> bool| {
            a.iter().zip(&b).filter(|&(&a, &b)| keep(a, b)).count() as f32
        };
        assert!(count(|a, b| a && b) / count(|a, b| a || b) < 0.65, "{pair:?}");
    }
}

#[test]
fn a_mistake_in_a_look_is_named_with_its_line() {
    for (text, wanted) in [
        ("\n[build]\nsize = 9000", ":3: `size`: 9000 is out of range"),
        ("[build]\nthigh = nan", "out of range"),
        ("[poses.odd]\nhip = [4,5, 90]", "needs 2 numbers, and has 3"),
        ("[palette]\nskin = 'pink'", "not a colour"),
        ("[shapes]\nhaed = []", "did you mean `head`?"),
        ("[shapes]\nhead = [{ color = 'skn', oval = [0, 0, 9, 9] }]", "did you mean `skin`?"),
        ("[shapes]\nhead = [{ color = 'skin' }]", "exactly one of"),
        ("[shapes]\nhead = [{ color = 'skin', points = [[1], [2, 3]] }]", "2 to 3 entries"),
        ("[poses]\na = { from = 'b' }\nb = { from = 'a' }", "leads back to itself"),
        ("[poses]\nstance = { from = 'crouch' }", "leads back to itself"),
        ("[moves.jab]\nkeys = [{ at = 1, from = 'stanse' }]", "did you mean `stance`?"),
        ("[moves.jab]\nkeys = [{ at = 2 },\n{ at = 1 }]", ":3: `at` must be later"),
        ("[moves.jab]\nkeys = [{ lean = 4 }]", "needs `at`"),
        ("[states.idle]\nkeys = [{ at = 2 }]", "past the end"),
        ("[reactions.crumple]\nkeys = [{ at = 2 }]", "past the end"),
        ("[reactions.crumpel]\nkeys = [{ at = 1 }]", "did you mean `crumple`?"),
        ("format = 4", "newer"),
        (
            "[effects.x]\nfront = [{ oval = [0, 0, 999, 999], stream = { count = 9, to = [0, 0] } }]",
            "6 screens",
        ),
        ("element = 'fier'", "did you mean `fire`?"),
        ("[third_palette]\nskn = '#000000'", "did you mean `skin`?"),
        ("[poses]\nstance = { from = 'stance', props = ['none', 'axe'] }", "no prop `axe`"),
        ("[poses]\nodd = { effect = 'halo' }", "no effect `halo`"),
        ("[poses]\nodd = { hide = ['hat'] }", "no tag `hat`"),
        ("[props.axe]\nshapes = [{ color = 'skin' }]", "exactly one of"),
        ("[projectiles.x]\nflying = [{ oval = [0, 0, 1, 1], rock = [0, 0, 1] }]", "exactly one of"),
        ("[projectiles.x]\nflying = [{ oval = [0, 0, 1, 1], jitter = 3 }]", "have a `line`"),
        (
            "[effects.x]\nfront = [{ flame = [0, 0, 9, 9], stream = { count = 24, to = [0, 0] } }]",
            "limit",
        ),
        ("[moves.x]\nkeys = [{ at = 1 }]\nfreeze = [{ at = 2 }]", "past the end"),
        (
            "[moves.x]\nkeys = [{ at = 1 }]\ncamera = [{ at = 2 },\n{ at = 1 }]",
            ":4: `at` must be later",
        ),
    ] {
        assert_refused(LOOK, text, wanted);
    }
}

#[test]
fn a_mistake_in_a_stage_is_named() {
    let item = |item: &str| format!("{YARD}[[layers]]\nparallax = 0.5\nitems = [{{ {item} }}]");
    for (text, wanted) in [
        (item("color = '#ffffff'"), "exactly one of"),
        (item("prop = 'tree'"), "no prop `tree`"),
        (item("rect = [0, 0, 1, 1], grid = [2.5, 1, 0, 0]"), "whole numbers"),
        (item("rect = [0, 0, 1, 1], grid = [9999, 9999, 0, 0]"), "more than the limit"),
        (format!("{YARD}[props]\nloop = [{{ prop = 'loop' }}]"), "no prop `loop` above"),
        (YARD.replace("['#102030']", "[]"), "1 to 16 entries"),
    ] {
        assert_refused(STAGE, &text, wanted);
    }
}

#[test]
fn a_stage_that_would_take_seconds_to_draw_loads_with_a_warning() {
    let items = "items = [{ rect = [-900, -900, 1800, 1800], grid = [20, 20, 0, 0] }]";
    let text = format!("{YARD}[[layers]]\nparallax = 0.5\n{items}");
    let files = shipped().files().overlaid(&Files::from_texts([(STAGE, text.as_str())]));
    assert!(ArtAssets::load(&files).is_ok());
    let warnings = Library::load_all(files).unwrap().warnings().to_string();
    assert!(warnings.contains("fill about 400 screens"), "{warnings}");
}

#[test]
fn a_new_stage_is_listed_before_the_training_stage() {
    let assets = load(STAGE, YARD).unwrap();
    assert_eq!(
        assets.stages().map(|stage| &stage.id).collect::<Vec<_>>(),
        ["temple", "harbour", "summit", "garden", "depot", "opera", "yard", "training"]
    );
    let mut canvas = Canvas::new(64, 36);
    assets.draw_stage(&mut canvas, "yard", 0.0, Quality::High);
    assert_eq!(Picture::of(&canvas).pixels()[0], [0x10, 0x20, 0x30]);
}

#[test]
fn the_manuals_examples_load() {
    let manual = include_str!("../../../docs/looks.md");
    let examples: Vec<&str> =
        manual.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert_eq!(examples.len(), 3);
    for text in examples {
        load(LOOK, text).unwrap_or_else(|problems| panic!("{problems}"));
    }
}

/// Numbers from all over a shipped file are replaced, one at a time, by the extremes that a file
/// may hold.
#[test]
fn any_numbers_that_load_can_be_drawn() {
    let library = shipped();
    let fighter = library.fighter("indigo").unwrap();
    let mut loaded = 0;
    for path in ["fighters/indigo/look.toml", "stages/harbour.toml"] {
        let text = library.files().get(path).unwrap().text();
        let starts = text
            .match_indices([' ', '['])
            .map(|(at, _)| at + 1)
            .filter(|&at| text[at..].starts_with(|c: char| c.is_ascii_digit()));
        for (start, number) in
            starts.step_by(47).zip(["0", "-10000", "10000", "1", "0.0001"].iter().cycle())
        {
            let end =
                start + text[start..].find(|c: char| !c.is_ascii_digit() && c != '.').unwrap();
            let Ok(assets) = load(path, &format!("{}{number}{}", &text[..start], &text[end..]))
            else {
                continue;
            };
            let mut canvas = Canvas::new(64, 36);
            assets.draw_stage(&mut canvas, "harbour", 1.0, Quality::High);
            for (id, action) in fighter.each_move() {
                assets.model("indigo", 0).draw_move(
                    &mut canvas,
                    vec2(600.0, 600.0),
                    2.0,
                    fighter,
                    id,
                    action.startup,
                    Default::default(),
                );
            }
            assert!(
                canvas
                    .batches()
                    .flat_map(|batch| batch.vertices)
                    .all(|vertex| vertex.position.iter().all(|at| at.is_finite()))
            );
            loaded += 1;
        }
    }
    assert!(loaded > 20);
}
