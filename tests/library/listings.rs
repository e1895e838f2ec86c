use hanoi::{Format, Layout, Listing, ListingError, Move, Names, Solution, Template, textbook};
use proptest::prelude::*;

use crate::{oracle, seeded};

fn text(chunks: hanoi::Chunks) -> String {
    String::from_utf8(chunks.collect::<Vec<_>>().concat()).unwrap()
}

/// Checks the bytes and the announced length of a window, and returns it with its text.
fn check(solution: &Solution, format: Format, offset: u128, moves: &[Move]) -> (Listing, String) {
    let listing = Listing::new(solution, format, offset, Some(moves.len() as u128)).unwrap();
    let puzzle = (
        solution.start().disks(),
        solution.start().pegs(),
        solution.total_moves(),
    );
    let (actual, expected) = (
        text(listing.chunks()),
        oracle::listing(format, puzzle, offset, moves),
    );
    let first_difference = || {
        actual
            .lines()
            .zip(expected.lines())
            .find(|(ours, theirs)| ours != theirs)
    };
    assert!(
        actual == expected,
        "{format:?} from {offset}: {:?}",
        first_difference()
    );
    assert_eq!(
        listing.byte_len(),
        expected.len() as u64,
        "{format:?} from {offset}"
    );
    (listing, expected)
}

fn check_classic(disks: u8, format: Format, offset: u128, limit: u128) {
    let solution = Solution::classic(disks).unwrap();
    let done = offset..offset.saturating_add(limit).min(solution.total_moves());
    let moves: Vec<Move> = done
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
    let powers = (1..=38)
        .map(|exponent| 10u128.pow(exponent))
        .chain((1..128).map(|exponent| 1 << exponent));
    for power in powers.chain([u128::MAX]) {
        for &format in Format::ALL {
            check_classic(128, format, power.saturating_sub(3), 6);
        }
        // Long enough on both sides for the fast path.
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
    check(
        &solution,
        Format::Csv,
        0,
        &solution.moves_after(0).collect::<Vec<_>>(),
    );
}

#[test]
fn a_window_stops_at_the_end_without_overflow() {
    let solution = Solution::classic(128).unwrap();
    let arrows = |offset, limit| {
        text(
            Listing::new(&solution, Format::Arrow, offset, limit)
                .unwrap()
                .chunks(),
        )
    };
    assert_eq!(arrows(u128::MAX - 1, Some(u128::MAX)), "B --> C\n");
    assert_eq!(arrows(u128::MAX, None), "");
    assert_eq!(arrows(5, Some(0)), "");
}

#[test]
fn the_longest_listing_has_an_exact_length_and_a_reachable_end() {
    let (solution, most) = (
        Solution::classic(128).unwrap(),
        u128::from(Listing::MAX_MOVES),
    );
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
    let (solution, most) = (Solution::classic(44).unwrap(), Listing::MAX_MOVES.into());
    for &format in Format::ALL {
        let listing = Listing::new(&solution, format, 0, Some(most)).unwrap();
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
    for &format in Format::ALL {
        let (listing, whole) = check(
            &solution,
            format,
            511,
            &[512, 513].map(|step| oracle::classic_move(10, step)),
        );
        for start in 0..=whole.len() {
            for end in start..=whole.len() {
                assert_eq!(
                    text(listing.byte_range(start as u64..end as u64).unwrap()),
                    whole[start..end]
                );
            }
        }
    }
}

#[test]
fn the_longest_listing_with_names_of_unequal_length_has_an_exact_length() {
    let (solution, names) = (
        Solution::classic(44).unwrap(),
        Names::parse("a,bb,cccc", 3).unwrap(),
    );
    let template = Template::parse("{from}{to}").unwrap();
    let listing = Listing::with_layout(
        &solution,
        &Layout::Template(template.clone()),
        &names,
        0,
        None,
    )
    .unwrap();
    // A move names every peg but one, and those that leave out A, B and C follow in turn.
    let (moves, all_names) = ((1 << 44) - 1, 1 + 2 + 4);
    assert_eq!(listing.byte_len(), moves / 3 * 2 * all_names + moves);
    assert_eq!(
        text(listing.byte_range(listing.byte_len() - 7..).unwrap()),
        "bbcccc\n"
    );

    let four = Names::parse("a,b,c,d", 4).unwrap();
    let mismatch = Listing::with_layout(&solution, &Layout::Format(Format::Csv), &four, 0, None);
    assert_eq!(mismatch.unwrap_err(), ListingError::WrongNumberOfNames);
}

/// Where the step stands among the holes decides how a list is printed.
#[test]
fn the_longest_lines_are_exact_with_the_holes_in_any_order() {
    let names = ["a".to_owned(), "b".repeat(32), "c".repeat(31)];
    let (holes, solution) = (
        ["{step}", "{disk}", "{from}", "{to}"],
        seeded::towers(128, 3, 0, 2),
    );
    let orders = (0..256).map(|order: usize| [0, 2, 4, 6].map(|shift| holes[order >> shift & 3]));
    for order in orders.filter(|order| holes.iter().all(|hole| order.contains(hole))) {
        let line = order.join(&"-".repeat(59));
        for offset in [0, 10u128.pow(38) - 600, (1 << 127) - 600] {
            let expected = (offset + 1..=offset + 1200).map(|step| {
                let Move { disk, from, to } = oracle::classic_move(128, step);
                line.replace("{step}", &step.to_string())
                    .replace("{disk}", &disk.to_string())
                    .replace("{from}", &names[usize::from(from.index())])
                    .replace("{to}", &names[usize::from(to.index())])
                    + "\n"
            });
            let (template, names) = (
                Template::parse(&line).unwrap(),
                Names::parse(&names.join(","), 3).unwrap(),
            );
            let listing = Listing::with_layout(
                &solution,
                &Layout::Template(template.clone()),
                &names,
                offset,
                Some(1200),
            );
            assert!(
                text(listing.unwrap().chunks()) == expected.collect::<String>(),
                "{order:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded::config(100))]

    #[test]
    fn deep_windows_are_exact(disks in 20..=128u8, format in seeded::format(), random: u128, limit in 0..12_000u128) {
        check_classic(disks, format, random >> (128 - disks), limit);
    }

    #[test]
    fn templates_and_names_are_written_as_plain_replacement_writes_them(
        solution in seeded::any_solution(128),
        holes in prop::sample::subsequence(&["{step}", "{disk}"], 0..=2)
            .prop_flat_map(|holes| Just([holes, vec!["{from}", "{to}"]].concat()).prop_shuffle()),
        gaps in prop::collection::vec("[ 0é\t<>]{0,12}", 5),
        stems in prop::collection::vec("[aé左]{0,10}", 9),
        (random, shift, limit) in (any::<u128>(), 0..128, 0..25_000usize),
        ends: [prop::sample::Index; 2],
    ) {
        let pegs = solution.start().pegs();
        let names: Vec<String> = (0..pegs).zip(stems).map(|(peg, stem)| format!("{stem}{peg}")).collect();
        let line: String = gaps.iter().zip(holes.iter().chain(&[""])).flat_map(|(gap, hole)| [gap, *hole]).collect();
        let offset = seeded::step_in(&solution, random >> shift);
        let whole: String = solution.moves_after(offset).take(limit).enumerate().map(|(index, next)| {
            line.replace("{step}", &(offset + index as u128 + 1).to_string())
                .replace("{disk}", &next.disk.to_string())
                .replace("{from}", &names[usize::from(next.from.index())])
                .replace("{to}", &names[usize::from(next.to.index())]) + "\n"
        }).collect();

        let (template, names) = (Template::parse(&line).unwrap(), Names::parse(&names.join(","), pegs).unwrap());
        let listing = Listing::with_layout(&solution, &Layout::Template(template.clone()), &names, offset, Some(limit as u128)).unwrap();
        prop_assert_eq!(listing.byte_len(), whole.len() as u64);
        prop_assert!(text(listing.chunks()) == whole);
        let mut ends = ends.map(|end| end.index(whole.len() + 1));
        ends.sort();
        let part: Vec<u8> = listing.byte_range(ends[0] as u64..ends[1] as u64).unwrap().flatten().collect();
        prop_assert!(part == whole.as_bytes()[ends[0]..ends[1]]);
    }

    #[test]
    fn any_byte_range_of_any_puzzle_is_that_slice(
        solution in seeded::any_solution(128),
        format in seeded::format(),
        (random, limit) in (any::<u128>(), 0..12_000usize),
        ends: [prop::sample::Index; 2],
    ) {
        let offset = seeded::step_in(&solution, random);
        let moves: Vec<Move> = solution.moves_after(offset).take(limit).collect();
        let (listing, whole) = check(&solution, format, offset, &moves);
        let mut ends = ends.map(|end| end.index(whole.len() + 1));
        ends.sort();
        prop_assert!(text(listing.byte_range(ends[0] as u64..ends[1] as u64).unwrap()) == whole[ends[0]..ends[1]]);
    }
}
