//! Files that are cut short, damaged, tampered with or made up.

use hindsight_sim::{Action, Side};
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::replay::{FORMAT_VERSION, FileDefect, MAX_FILE_BYTES, ReplayError, VerifyError};

fn verify_bytes(bytes: &[u8]) -> Result<(), VerifyError> {
    Replay::from_bytes(bytes)?.verify(false)
}

/// Where the first block begins, after the header and the files.
fn first_block_offset() -> usize {
    SHORT.with_chunks(|chunks| chunks.truncate(2)).len()
}

/// Every byte of the blocks, the result and the file's start, and a sample of the data files between.
fn byte_offsets() -> impl Iterator<Item = usize> {
    let blocks = first_block_offset();
    (0..SHORT.bytes.len())
        .filter(move |&offset| offset < 40 || offset >= blocks || offset % 97 == 0)
}

#[test]
fn a_file_cut_anywhere_plays_its_whole_blocks() {
    let data = TestMatch::usual().data;
    let mut longest = 0;
    for length in byte_offsets() {
        let Ok(replay) = Replay::from_bytes(&SHORT.bytes[..length]) else {
            assert_eq!(longest, 0, "a shorter cut than {length} could be played");
            continue;
        };
        assert_eq!(replay.defect(), Some(FileDefect::CutShort(replay.frames())));
        if replay.frames() != longest {
            assert_eq!(replay.frames(), (longest + 60).min(250));
            assert!(
                replay
                    .full_scenes(&data)
                    .eq(SHORT.scenes[..replay.frames() as usize].iter().cloned())
            );
            longest = replay.frames();
        }
    }
    assert_eq!(longest, 250);
}

#[test]
fn a_changed_bit_anywhere_is_called_damage_and_fails_to_verify() {
    for offset in byte_offsets() {
        let mut bytes = SHORT.bytes.clone();
        bytes[offset] ^= 1 << (offset % 8);
        if let Ok(replay) = Replay::from_bytes(&bytes) {
            assert!(
                matches!(replay.verify(false), Err(VerifyError::Flaw(FileDefect::Damaged(_)))),
                "byte {offset}"
            );
        }
    }
}

#[test]
fn bytes_after_the_result_are_damage() {
    let bytes = [&SHORT.bytes[..], b"\n"].concat();
    assert!(matches!(verify_bytes(&bytes), Err(VerifyError::Flaw(FileDefect::Damaged(250)))));
}

#[test]
fn a_block_that_is_taken_out_is_damage() {
    let [from, to] = [3, 4].map(|count| SHORT.with_chunks(|chunks| chunks.truncate(count)).len());
    let bytes = [&SHORT.bytes[..from], &SHORT.bytes[to..]].concat();
    assert!(matches!(verify_bytes(&bytes), Err(VerifyError::Flaw(FileDefect::Damaged(60)))));
}

#[test]
fn a_forgery_with_right_checksums_fails_to_verify() {
    let swapped = WHOLE.with_chunks(|chunks| chunks.swap(10, 11));
    assert!(matches!(verify_bytes(&swapped), Err(VerifyError::Scene(481))));
    let other_state = WHOLE.with_chunks(|chunks| chunks[3].1[0] ^= 1);
    assert!(matches!(verify_bytes(&other_state), Err(VerifyError::Checksum(120))));
    let other_winner = WHOLE.with_chunks(|chunks| chunks.last_mut().unwrap().1[4] ^= 3);
    assert!(matches!(verify_bytes(&other_winner), Err(VerifyError::Result)));
    assert!(matches!(
        verify_bytes(&WHOLE.with_header(|header| header.seed += 1)),
        Err(VerifyError::Checksum(60))
    ));
}

#[test]
fn a_newer_format_and_other_files_are_refused_by_name() {
    let mut newer = SHORT.bytes.clone();
    newer[14..16].copy_from_slice(&(FORMAT_VERSION + 1).to_le_bytes());
    assert!(matches!(Replay::from_bytes(&newer), Err(ReplayError::Newer(_))));
    assert!(matches!(Replay::from_bytes(b""), Err(ReplayError::NotAReplay)));
    assert!(matches!(Replay::open(&std::env::temp_dir()), Err(ReplayError::NotAReplay)));
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let mut huge = SHORT.bytes.clone();
    huge.resize(MAX_FILE_BYTES as usize + 1, 0);
    assert!(matches!(Replay::from_bytes(&huge), Err(ReplayError::TooLarge)));
    let inflates = SHORT.with_chunks(|chunks| chunks[3].1.resize(ChunkKind::BLOCK.limit() + 1, 0));
    assert_eq!(Replay::from_bytes(&inflates).unwrap().defect(), Some(FileDefect::Damaged(60)));
}

#[test]
fn what_a_later_release_adds_is_ignored() {
    let bytes = SHORT.with_chunks(|chunks| {
        chunks[0].1.splice(1..1, *br#""weather":"rain","#);
        chunks[2].1.extend([1, 1, 0, 2]);
        chunks.insert(3, (ChunkKind(b'c'), b"commentary".to_vec()));
    });
    verify_bytes(&bytes).unwrap();
}

#[test]
fn names_in_a_file_cannot_hold_control_characters() {
    let bytes = SHORT
        .with_header(|header| header.players[0].name = format!("\x1b[2J\n{}", "A".repeat(999)));
    let name = Replay::from_bytes(&bytes).unwrap().header().players[0].name.clone();
    assert!(name.chars().count() <= 64 && !name.contains(char::is_control), "{name:?}");
}

proptest! {
    #![proptest_config(seeded(300))]

    /// The checksums are right, so the changes reach every decoder behind them.
    #[test]
    fn no_content_makes_a_scene_that_cannot_be_drawn(
        chunk in prop_oneof![1 => 0..2usize, 9 => 2..8usize],
        changes in prop::collection::vec((any::<Index>(), any::<u8>()), 1..4),
    ) {
        let bytes = SHORT.with_chunks(|chunks| {
            if chunk != 1 {
                chunks[1].1 = b"{}".to_vec();
            }
            for (offset, byte) in changes {
                *offset.get_mut(&mut chunks[chunk].1) = byte;
            }
        });
        let Ok(replay) = Replay::from_bytes(&bytes) else { return Ok(()) };
        let data = TestMatch::usual().data;
        for scene in replay.full_scenes(&data) {
            prop_assert!(scene.pace.0 < scene.pace.1);
            for side in Side::BOTH {
                let fighter = &scene.fighters[side];
                prop_assert!(fighter.health >= 0 && fighter.position.x.abs() <= 10_000);
                if let Action::Move(id) | Action::Throwing(id) = fighter.action {
                    prop_assert!(usize::from(id.0) < data.fighters[side].moves.len());
                }
            }
        }
        _ = replay.verify(false);
    }
}
