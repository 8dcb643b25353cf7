//! What is recorded, where it goes, and what happens when it cannot be written.

use std::sync::mpsc;

use hindsight_sim::{EventKind, Side};

use super::*;
use crate::replay::{FileDefect, MarkKind, list};

#[test]
fn every_scene_of_every_pairing_comes_back_exactly_and_verifies() {
    let library = shipped();
    let ids: Vec<&str> = library.fighters().iter().map(|fighter| fighter.id.as_str()).collect();
    for (seed, (p1, p2)) in (0..).zip(ids.iter().zip(ids.iter().cycle().skip(1))) {
        let game = TestMatch::new(&library, [p1, p2], seed);
        let recording = game.record(&library, Frame::MAX);
        let replay = recording.replay();
        assert!(replay.full_scenes(&game.data).eq(recording.scenes), "{p1} vs {p2}");
        assert!(replay.result().unwrap().outcome.is_some());
        replay.verify(true).unwrap();
    }
}

#[test]
fn a_match_that_is_left_is_no_contest_and_verifies() {
    let replay = SHORT.replay();
    assert_eq!((replay.frames(), replay.defect()), (250, None));
    assert_eq!(replay.result().unwrap().describe(replay.header()), "no contest");
    replay.verify(false).unwrap();
}

#[test]
fn a_replay_holds_only_the_files_of_its_match() {
    let replay = SHORT.replay();
    let holds = |path| replay.files().get(path).is_some();
    assert!(
        holds("rules.toml")
            && holds("fighters/ember/moves.toml")
            && holds("fighters/basalt/moves.toml")
    );
    assert!(!holds("fighters/gale/moves.toml") && !holds("sounds/effects.toml"));
}

#[test]
fn each_round_is_marked_where_it_is_announced() {
    let announces = |scene: &&FullScene| {
        scene.events.iter().any(|event| matches!(event.kind, EventKind::RoundStart { .. }))
    };
    let rounds: Vec<_> = WHOLE
        .scenes
        .iter()
        .filter(announces)
        .map(|scene| (scene.frame, MarkKind::Round(scene.round.number)))
        .collect();
    let replay = WHOLE.replay();
    let marks = replay.marks().iter().filter(|mark| matches!(mark.kind, MarkKind::Round(_)));
    assert!(rounds.len() >= 2);
    assert_eq!(marks.map(|mark| (mark.frame, mark.kind)).collect::<Vec<_>>(), rounds);
}

#[test]
fn only_big_combos_are_marked_at_their_first_hit() {
    let mut mark_finder = crate::replay::marks::MarkFinder::default();
    let mut scene = SHORT.scenes[0].clone();
    scene.events.clear();
    let half = scene.fighters[Side::P2].health / 2;
    let suffered =
        [(1, 100), (2, 200), (0, 0), (1, half), (0, 0), (1, 100), (2, half), (1, 10), (5, 50)];
    for (frame, combo) in (1..).zip(suffered) {
        let victim = &mut scene.fighters[Side::P2];
        (victim.combo_hits, victim.combo_damage) = combo;
        scene.frame = frame;
        mark_finder.push(&scene);
    }
    let combo = |hits, damage| MarkKind::Combo { by: Side::P1, hits, damage };
    let marks: Vec<_> = mark_finder.finish().iter().map(|mark| (mark.frame, mark.kind)).collect();
    assert_eq!(marks, [(6, combo(2, half)), (8, combo(5, 50))]);
}

#[test]
fn a_full_disk_gets_one_message_and_what_fitted_still_plays() {
    let game = TestMatch::usual();
    let disk = Disk::with_capacity(WHOLE.bytes.len() - 2000);
    let mut recorder = Recorder::to(disk.clone(), &game.header, shipped().files());
    assert_eq!(game.play(Frame::MAX, &mut recorder), WHOLE.scenes);
    recorder.close();
    assert_eq!(
        recorder.take_notice().unwrap(),
        "The rest of this match could not be recorded: the disk is full."
    );
    assert_eq!(recorder.take_notice(), None);

    let replay = Replay::from_bytes(&disk.bytes()).unwrap();
    assert_eq!(replay.defect(), Some(FileDefect::CutShort(replay.frames())));
    assert!(replay.frames() as usize > WHOLE.scenes.len() / 2);
}

#[test]
fn a_disk_too_full_for_one_second_of_play_leaves_no_file() {
    struct Limited(std::fs::File, usize);
    impl Write for Limited {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            if self.1 == 0 {
                return Err(io::ErrorKind::StorageFull.into());
            }
            let written = self.0.write(&bytes[..bytes.len().min(self.1)])?;
            self.1 -= written;
            Ok(written)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let game = TestMatch::usual();
    for (free, is_kept) in [(0, false), (5, false), (2000, false), (WHOLE.bytes.len() - 2000, true)]
    {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("match.hsreplay");
        let out = Limited(std::fs::File::create(&path).unwrap(), free);
        let mut recorder =
            Recorder::spawn(out, Some(path.clone()), &game.header, shipped().files());
        game.play(Frame::MAX, &mut recorder);
        recorder.close();
        assert_eq!((path.exists(), recorder.path().is_some()), (is_kept, is_kept), "{free}");
        assert!(recorder.take_notice().unwrap().ends_with("the disk is full."));
    }
}

#[test]
fn a_disk_that_hangs_does_not_hold_up_the_match() {
    struct Stuck(mpsc::Receiver<()>, Disk);
    impl Write for Stuck {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            _ = self.0.recv();
            self.1.write(bytes)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let game = TestMatch::usual();
    let disk = Disk::with_capacity(usize::MAX);
    // The disk hangs until the sender is dropped.
    let (hold, held) = mpsc::channel();
    let mut recorder = Recorder::to(Stuck(held, disk.clone()), &game.header, shipped().files());
    game.play(Frame::MAX, &mut recorder);
    assert!(disk.bytes().is_empty());
    drop(hold);
    recorder.close();
    Replay::from_bytes(&disk.bytes()).unwrap().verify(false).unwrap();
}

#[test]
fn a_folder_that_cannot_be_made_gets_a_message_and_the_match_goes_on() {
    let game = TestMatch::usual();
    let in_the_way = tempfile::NamedTempFile::new().unwrap();
    let mut recorder =
        Recorder::start(&in_the_way.path().join("replays"), &game.header, shipped().files());
    assert_eq!(game.play(250, &mut recorder), SHORT.scenes);
    assert!(
        recorder
            .take_notice()
            .unwrap()
            .starts_with("This match is not being recorded: cannot write in ")
    );
    assert_eq!(recorder.path(), None);
}

#[test]
fn no_name_leaves_the_folder_or_replaces_a_file() {
    let mut game = TestMatch::usual();
    let folder = tempfile::tempdir().unwrap();
    let long = "𝓦".repeat(300);
    let names = ["../../up", "C:\\nul", "", "a\0b\n*?", "Zoë 李", "Zoë 李", &long];
    for name in names {
        for player in &mut game.header.players {
            player.name = name.to_owned();
        }
        let mut recorder = Recorder::start(folder.path(), &game.header, shipped().files());
        game.play(1, &mut recorder);
        let path = recorder.path().unwrap();
        assert_eq!(path.parent(), Some(folder.path()));
        assert!(
            path.file_stem()
                .unwrap()
                .to_str()
                .unwrap()
                .chars()
                .all(|c| c.is_alphanumeric() || "_-".contains(c))
        );
    }
    assert_eq!(list(folder.path()).unwrap().len(), names.len());
}

#[test]
fn a_match_with_no_frames_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    drop(Recorder::start(folder.path(), &TestMatch::usual().header, shipped().files()));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_listing_is_newest_first_and_says_how_each_ended() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    let cut = SHORT.with_header(|header| header.started_ms = 2);
    write("a.hsreplay", b"not one");
    write("b.hsreplay", &WHOLE.with_header(|header| header.started_ms = 3));
    write("c.HSREPLAY", &SHORT.with_header(|header| header.started_ms = 1));
    write("d.hsreplay", &cut[..cut.len() - 1]);
    write("notes.txt", b"");

    let entries = list(folder.path()).unwrap().into_iter();
    let results: Vec<_> = entries
        .map(|entry| {
            entry.summary.map_or_else(|error| error.to_string(), |summary| summary.result())
        })
        .collect();
    let whole = WHOLE.replay();
    let won = whole.result().unwrap().describe(whole.header());
    assert_eq!(results, [&won, "cut short", "no contest", "it is not a Hindsight replay"]);
    assert!(list(&folder.path().join("missing")).unwrap().is_empty());
}

#[test]
fn three_minutes_of_mashing_take_under_200_kb() {
    let mut game = TestMatch::usual();
    game.data.options.rounds = Options::MAX_ROUNDS;
    let recording = game.record(&shipped(), 180 * 60);
    assert_eq!(recording.scenes.len(), 180 * 60);
    assert!(recording.bytes.len() < 200_000, "{} bytes", recording.bytes.len());
}

#[test]
fn an_offline_match_that_is_left_has_a_result_only_once_it_is_decided() {
    use crate::{LocalMatch, MatchSetup};

    // With one second on the clock, the only round ends on frame 160.
    for (frames, is_decided) in [(159, false), (160, true), (300, true)] {
        let folder = tempfile::tempdir().unwrap();
        let options = Options { rounds: 1, round_seconds: 1, ..shipped().rules().options };
        let fighters = ["ember", "gale"].map(String::from);
        let setup = MatchSetup::new(Mode::Local, fighters, "temple".into(), options);
        let game = setup.start(&shipped(), Some(folder.path())).unwrap();
        let mut local = LocalMatch::new(game, [None, None]);
        for _ in 0..frames {
            local.tick(|_| Input::NEUTRAL);
        }
        let path = local.game().replay_path().unwrap().to_owned();
        drop(local);
        let replay = Replay::open(&path).unwrap();
        assert_eq!(replay.result().unwrap().outcome.is_some(), is_decided, "after {frames}");
        replay.verify(false).unwrap();
    }
}
