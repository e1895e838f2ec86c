//! Listings in each format: their bytes, their lengths and their ranges.

use hanoi::{Chunks, Format, Listing, ListingError, Move, Solution, textbook};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{oracle, seeded};

pub fn text(chunks: Chunks) -> String {
    String::from_utf8(chunks.collect::<Vec<_>>().concat()).unwrap()
}

/// Checks the bytes between two random `ends` of `listing`, whose text is `whole`.
pub fn check_range(listing: &Listing, whole: &str, ends: [Index; 2]) {
    let mut ends = ends.map(|end| end.index(whole.len() + 1));
    ends.sort();
    let [start, end] = ends;

    let chunks = listing.byte_range(start as u64..end as u64).unwrap();
    let part: Vec<u8> = chunks.flatten().collect();
    assert!(part == whole.as_bytes()[start..end], "{start}..{end}");
}

/// Checks the bytes and the announced length of a window, and returns it with its text.
fn check(solution: &Solution, format: Format, offset: u128, moves: &[Move]) -> (Listing, String) {
    let start = solution.start();
    let puzzle = (start.disks(), start.pegs(), solution.total_moves());
    let expected = oracle::listing(format, puzzle, offset, moves);

    let listing = Listing::new(solution, format, offset, Some(moves.len() as u128)).unwrap();
    let actual = text(listing.chunks());

    // The texts are too long to show whole.
    let label = format!("{format:?} from {offset}");
    let mut lines = actual.lines().zip(expected.lines());
    assert!(
        actual == expected,
        "{label}: {:?}",
        lines.find(|(ours, theirs)| ours != theirs)
    );
    assert_eq!(listing.byte_len(), expected.len() as u64, "{label}");

    (listing, expected)
}

fn check_classic(disks: u8, format: Format, offset: u128, limit: u128) {
    let solution = Solution::classic(disks).unwrap();
    let end = offset.saturating_add(limit).min(solution.total_moves());
    let moves: Vec<Move> = (offset..end)
        .map(|done| oracle::classic_move(disks, done + 1))
        .collect();

    check(&solution, format, offset, &moves);
}

#[test]
fn every_format_matches_both_textbook_solvers() {
    for disks in [0, 1, 2, 3, 4, 9, 10, 15, 16] {
        let mut recursive = Vec::new();
        textbook::recursive(disks, |next| recursive.push(next));

        for moves in [recursive, textbook::iterative(disks).collect()] {
            for &format in Format::ALL {
                check(&Solution::classic(disks).unwrap(), format, 0, &moves);
            }
        }
    }
}

#[test]
fn the_json_formats_are_json() {
    for (format, disks) in [
        (Format::Json, 0),
        (Format::Json, 4),
        (Format::Triples, 0),
        (Format::Triples, 4),
    ] {
        let listing = Listing::new(&Solution::classic(disks).unwrap(), format, 0, None).unwrap();
        let value: serde_json::Value = serde_json::from_str(&text(listing.chunks())).unwrap();
        let moves = value.get("moves").unwrap_or(&value).as_array().unwrap();
        assert_eq!(moves.len(), (1 << disks) - 1);
    }
}

/// Step 2^9 is the first move of a two-digit disk, and 2^99 the first of a three-digit one.
#[test]
fn windows_across_every_power_of_ten_and_of_two_are_exact() {
    let of_ten = (1..=38).map(|exponent| 10u128.pow(exponent));
    let of_two = (1..128).map(|exponent| 1 << exponent);

    for power in of_ten.chain(of_two).chain([u128::MAX]) {
        for &format in Format::ALL {
            check_classic(128, format, power.saturating_sub(3), 6);
        }

        // This window is long enough on both sides for lines to be copied.
        check_classic(128, Format::Csv, power.saturating_sub(1500), 6000);
    }
}

#[test]
fn leading_digits_carry_in_a_long_window() {
    check_classic(127, Format::Text, 1_999_999_999_999_970_000, 70_000);
}

#[test]
fn a_whole_solution_on_four_pegs_is_exact() {
    let solution = seeded::towers(105, 4, 0, 3);
    let moves: Vec<Move> = solution.moves_after(0).collect();
    check(&solution, Format::Csv, 0, &moves);
}

#[test]
fn a_window_stops_at_the_end_without_overflow() {
    let solution = Solution::classic(128).unwrap();
    let arrows = |offset, limit| {
        let listing = Listing::new(&solution, Format::Arrow, offset, limit);
        text(listing.unwrap().chunks())
    };

    assert_eq!(arrows(u128::MAX - 1, Some(u128::MAX)), "B --> C\n");
    assert_eq!(arrows(u128::MAX, None), "");
    assert_eq!(arrows(5, Some(0)), "");
}

#[test]
fn the_longest_listing_has_an_exact_length_and_a_reachable_end() {
    let solution = Solution::classic(128).unwrap();
    let most = u128::from(Listing::MAX_MOVES);

    let listing = Listing::new(&solution, Format::Text, u128::MAX - most, None).unwrap();
    let last_line = format!("{}:from B to C\n", u128::MAX);
    assert_eq!(listing.byte_len(), (1 << 44) * last_line.len() as u64);
    assert_eq!(
        text(listing.byte_range(listing.byte_len() - 52..).unwrap()),
        last_line
    );

    assert_eq!(
        Listing::new(&solution, Format::Text, 0, Some(most + 1)).unwrap_err(),
        ListingError::TooManyMoves
    );
    assert_eq!(
        listing.byte_range(..=listing.byte_len()).unwrap_err(),
        ListingError::OutOfRange
    );
}

#[test]
fn a_short_range_at_either_end_of_the_longest_listing_needs_little_memory() {
    let solution = Solution::classic(44).unwrap();

    for &format in Format::ALL {
        let listing = Listing::new(&solution, format, 0, None).unwrap();
        let len = listing.byte_len();
        assert_eq!(text(listing.byte_range(len - 1..).unwrap()), "\n");

        for range in (0..8).flat_map(|bytes| [0..bytes, len - bytes..len, len - 8..len - bytes]) {
            let wanted = (range.end - range.start) as usize;
            let memory = allocation_counter::measure(|| {
                assert_eq!(text(listing.byte_range(range).unwrap()).len(), wanted);
            });
            assert!(memory.bytes_max < 64 * 1024, "{format:?}");
        }
    }
}

#[test]
fn every_byte_range_of_a_short_listing_is_that_slice() {
    let solution = Solution::classic(10).unwrap();
    let moves = [512, 513].map(|step| oracle::classic_move(10, step));

    for &format in Format::ALL {
        let (listing, whole) = check(&solution, format, 511, &moves);
        for start in 0..=whole.len() {
            for end in start..=whole.len() {
                let part = listing.byte_range(start as u64..end as u64).unwrap();
                assert_eq!(text(part), whole[start..end]);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded::config(100))]

    #[test]
    fn deep_windows_are_exact(
        disks in 20..=128u8,
        format in seeded::format(),
        random: u128,
        limit in 0..12_000u128,
    ) {
        check_classic(disks, format, random >> (128 - disks), limit);
    }

    #[test]
    fn any_byte_range_of_any_puzzle_is_that_slice(
        solution in seeded::any_solution(128),
        format in seeded::format(),
        random: u128,
        limit in 0..12_000usize,
        ends: [Index; 2],
    ) {
        let offset = seeded::step_in(&solution, random);
        let moves: Vec<Move> = solution.moves_after(offset).take(limit).collect();

        let (listing, whole) = check(&solution, format, offset, &moves);
        check_range(&listing, &whole, ends);
    }
}
