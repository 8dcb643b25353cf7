//! The screens, and getting between them with each kind of device.

use hindsight_art::{Canvas, Picture};
use hindsight_settings::Store;
use proptest::prelude::*;

use super::*;
use crate::input::PadButton::{Down, East, Right, South, Up};
use crate::input::{Action, Control, Half, PadAxis};

/// The screen that each row of the title opens.
const OPENED: [&str; 9] = [
    "Online",
    "Choose sides",
    "Character select",
    "Character select",
    "Character select",
    "Replays",
    "Character select",
    "Learn",
    "Settings",
];

#[test]
fn every_entry_of_the_title_opens_and_goes_back_with_keyboard_pad_and_mouse() {
    let mut game = Game::title();
    game.plug(0);
    for (row, name) in OPENED.into_iter().enumerate() {
        game.press("Enter").until(name).press("Escape").assert_on("Title");
        game.press_pad(0, &[South]).until(name).press_pad(0, &[East]).assert_on("Title");
        game.open(row).until(name).send(RawEvent::RightClick).assert_on("Title").press("Down");
    }
    assert!(!game.press("Enter").app.is_running());
}

#[test]
fn the_footer_can_be_clicked() {
    let mut game = Game::title();
    game.open(LEARN)
        .press("Up Enter")
        .assert_on("How to play")
        .click(360.0, 700.0)
        .assert_on("Learn");
}

#[test]
fn a_changed_setting_is_saved_on_leaving_the_screen() {
    let mut game = Game::title();
    game.open(SETTINGS)
        .press("Enter")
        .assert_on("Your name")
        .type_text("Zoë")
        .press("Enter Down Down Down Left Escape");
    let saved = fs::read_to_string(game.home.path().join("settings.toml")).unwrap();
    assert!(saved.contains("name = \"Zoë\"") && saved.contains("master = 75"), "{saved}");
}

#[test]
fn a_pad_can_type_a_name() {
    let mut game = Game::title();
    game.plug(0)
        .open(SETTINGS)
        .press_pad(0, &[South, Down, South, Right, South, Up, Up, PadButton::Left, South]);
    assert_eq!(game.assert_on("Settings").app.context.settings.name, "qw");
}

#[test]
fn the_player_is_told_of_damaged_settings() {
    assert!(Game::new("name = ", Start::Title).has_notice("settings.damaged.toml"));
}

#[test]
fn an_unmapped_stick_is_set_up_by_pressing_its_buttons_and_is_remembered() {
    let mut game = Game::title();
    game.plug(0).press_pad(0, &[PadButton::Raw(1)]).assert_on("Press a button for Up");
    for (axis, end) in [(17, -1.0), (17, 1.0), (16, -1.0), (16, 1.0)] {
        game.send(RawEvent::PadAxis(0, PadAxis::Raw(axis), end)).send(RawEvent::PadAxis(
            0,
            PadAxis::Raw(axis),
            0.0,
        ));
    }
    game.press_pad(0, &[1, 1, 2, 3, 4].map(PadButton::Raw))
        .assert_on("Press a button for Throw")
        .until("Title");
    game.press_pad(0, &[PadButton::Raw(1)]).assert_on("Online");

    let saved = fs::read_to_string(game.home.path().join("settings.toml")).unwrap();
    let controls = Game::new(&saved, Start::Title).app.context.settings.controls;
    assert_eq!(
        controls.pad("test").action(Control::Button(PadButton::Raw(2))),
        Some(Action::Medium)
    );
}

#[test]
fn a_rebinding_that_is_given_up_changes_nothing() {
    let mut game = Game::title();
    let before = game.app.context.settings.clone();
    game.open(SETTINGS)
        .press("Down Enter Down Enter X Y")
        .assert_on("Press a button for Left")
        .press("Escape");
    assert_eq!(game.assert_on("Controls").app.context.settings, before);
}

#[test]
fn holding_a_button_in_the_button_check_rebinds_that_device() {
    let mut game = Game::title();
    game.open(VERSUS)
        .press("Enter Tab")
        .assert_on("Button check")
        .press("J")
        .wait(2.0)
        .assert_on("Button check");
    game.send(RawEvent::KeyDown(Key::J, Modifiers::default()))
        .wait(2.0)
        .assert_on("Press a button for Up");
}

#[test]
fn menus_move_at_one_speed_on_any_display() {
    let pictures = [30, 60, 240].map(|rate| {
        let mut game = Game::title();
        game.send(RawEvent::PointerDown(vec2(170.0, 594.0))).assert_on("Settings").frame =
            Duration::from_secs(1) / rate;
        // The screen is still sliding in. A small picture hides differences of a fraction of a
        // pixel.
        let mut canvas = Canvas::new(160, 90);
        game.wait(0.2).app.draw(&mut canvas);
        Picture::of(&canvas).pixels().to_vec()
    });
    for picture in &pictures[1..] {
        let bytes = picture.as_flattened().iter().zip(pictures[0].as_flattened());
        assert!(bytes.map(|(a, b)| a.abs_diff(*b)).max() < Some(8));
    }
}

/// Any one thing that a player might do with a key, a pad or the mouse.
fn any_input() -> impl Strategy<Value = Vec<RawEvent>> {
    let keys =
        "Up Down Down Left Right Enter Enter Enter Escape Tab F J W F1 F4 F6 Backspace PageDown";
    let keys: Vec<Key> = keys.split(' ').filter_map(Key::named).collect();
    let buttons =
        vec![Up, Down, Right, South, East, PadButton::North, PadButton::Start, PadButton::Raw(3)];
    let info = PadInfo { name: "W".repeat(60), model: "test".into(), brand: Brand::Nintendo };
    prop_oneof![
        8 => prop::sample::select(keys).prop_map(|key| vec![RawEvent::KeyDown(key, Modifiers::default()), RawEvent::KeyUp(key)]),
        3 => prop::sample::select(buttons).prop_map(|b| vec![RawEvent::PadButton(0, b, true), RawEvent::PadButton(0, b, false)]),
        3 => (-99f32..1400.0, 0f32..720.0).prop_map(|(x, y)| vec![RawEvent::PointerDown(vec2(x, y)), RawEvent::PointerMoved(vec2(y, x)), RawEvent::PointerUp]),
        1 => prop::sample::select(vec![RawEvent::PadConnected(0, info), RawEvent::PadDisconnected(0), RawEvent::Wheel(-1.0), RawEvent::Typed('é')]).prop_map(|raw| vec![raw]),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(32) })]

    #[test]
    fn mashing_breaks_no_screen_and_leaves_settings_that_read_back(
        row in 1..9usize,
        mashing in prop::collection::vec(any_input(), 60),
    ) {
        let (mut game, mut canvas) = (Game::title(), Canvas::default());
        game.plug(0).open(row).frame = Duration::from_millis(120);
        // Stopping at the title keeps the test away from the network.
        for raw_events in mashing {
            if game.screen() == "Title" {
                game.open(row);
            }
            for raw in raw_events {
                if game.screen() != "Title" {
                    game.send(raw);
                }
            }
            canvas.begin(320, 200);
            game.step().app.draw(&mut canvas);
        }
        game.app.close();
        let (_, saved, warning) = Store::open(game.app.context.home.settings.clone());
        prop_assert_eq!((saved, warning), (game.app.context.settings, None));
    }
}

#[test]
fn setting_every_key_ends_with_parry_and_rewind() {
    let mut game = Game::title();
    game.open(SETTINGS).press("S Enter S Enter W S A D F G H T R");
    game.assert_on("Press a button for Parry").press("Q E").assert_on("Controls");
    let saved = Store::peek(&game.app.context.home.settings).controls;
    let actions = [Key::Q, Key::E].map(|key| saved.keys(Half::Left).action(Control::Key(key)));
    assert_eq!(actions, [Some(Action::Parry), Some(Action::Rewind)]);
}
