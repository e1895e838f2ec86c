//! Listings in a caller's own template, with the caller's own names for the pegs.

use hanoi::{Format, Layout, Listing, ListingError, Move, Names, Solution, Template};
use proptest::prelude::*;
use proptest::sample::{Index, subsequence};

use crate::listings::{check_range, text};
use crate::{oracle, seeded};

const HOLES: [&str; 4] = ["{step}", "{disk}", "{from}", "{to}"];

/// A template and names, as plain text.
struct OwnWords {
    line: String,
    names: Vec<String>,
}

impl OwnWords {
    fn listing(&self, solution: &Solution, offset: u128, limit: Option<u128>) -> Listing {
        let layout = Layout::Template(Template::parse(&self.line).unwrap());
        let names = Names::parse(&self.names.join(","), self.names.len() as u8).unwrap();
        Listing::with_layout(solution, &layout, &names, offset, limit).unwrap()
    }

    /// The lines of `moves`, which follow `offset` others, by plain replacement.
    fn expected(&self, offset: u128, moves: impl Iterator<Item = Move>) -> String {
        let line = |(index, next): (usize, Move)| {
            let step = offset + index as u128 + 1;
            self.line
                .replace("{step}", &step.to_string())
                .replace("{disk}", &next.disk.to_string())
                .replace("{from}", &self.names[usize::from(next.from.index())])
                .replace("{to}", &self.names[usize::from(next.to.index())])
                + "\n"
        };
        moves.enumerate().map(line).collect()
    }
}

#[test]
fn the_longest_listing_with_names_of_unequal_length_has_an_exact_length() {
    let words = OwnWords {
        line: "{from}{to}".to_owned(),
        names: ["a", "bb", "cccc"].map(String::from).into(),
    };
    let listing = words.listing(&Solution::classic(44).unwrap(), 0, None);

    // Any three moves in a row use the three pairs of pegs, and so name each peg twice.
    let moves = (1 << 44) - 1;
    let name_bytes = moves / 3 * 2 * (1 + 2 + 4);
    assert_eq!(listing.byte_len(), name_bytes + moves);

    let last_line = listing.byte_range(listing.byte_len() - 7..).unwrap();
    assert_eq!(text(last_line), "bbcccc\n");
}

#[test]
fn there_must_be_one_name_for_each_peg() {
    let solution = Solution::classic(44).unwrap();
    let four = Names::parse("a,b,c,d", 4).unwrap();

    let mismatch = Listing::with_layout(&solution, &Layout::Format(Format::Csv), &four, 0, None);
    assert_eq!(mismatch.unwrap_err(), ListingError::WrongNumberOfNames);
}

#[test]
fn the_longest_lines_are_exact_with_the_holes_in_any_order() {
    let solution = Solution::classic(128).unwrap();

    for order in orders_of_holes() {
        let words = OwnWords {
            line: order.join(&"-".repeat(59)),
            names: vec!["a".to_owned(), "b".repeat(32), "c".repeat(31)],
        };

        for offset in [0, 10u128.pow(38) - 600, (1 << 127) - 600] {
            let moves = (offset + 1..=offset + 1200).map(|step| oracle::classic_move(128, step));
            let listing = words.listing(&solution, offset, Some(1200));
            assert!(
                text(listing.chunks()) == words.expected(offset, moves),
                "{order:?}"
            );
        }
    }
}

/// The 24 orders: of all numbers with four digits in base 4, those that have each digit.
fn orders_of_holes() -> impl Iterator<Item = [&'static str; 4]> {
    let choices = (0..256).map(|number: usize| [1, 4, 16, 64].map(|unit| HOLES[number / unit % 4]));
    choices.filter(|choice| HOLES.iter().all(|hole| choice.contains(hole)))
}

/// A template with its holes in any order, and any text around them.
fn line() -> impl Strategy<Value = String> {
    let holes = subsequence(&HOLES[..2], 0..=2)
        .prop_flat_map(|optional| Just([&optional, &HOLES[2..]].concat()).prop_shuffle());
    let gaps = prop::collection::vec("[ 0é\t<>]{0,12}", 5);

    (holes, gaps).prop_map(|(holes, gaps)| {
        let mut line = gaps[0].clone();
        for (hole, gap) in holes.into_iter().zip(&gaps[1..]) {
            line += hole;
            line += gap;
        }
        line
    })
}

proptest! {
    #![proptest_config(seeded::config(100))]

    #[test]
    fn templates_and_names_are_written_as_plain_replacement_writes_them(
        solution in seeded::any_solution(128),
        line in line(),
        stems in prop::collection::vec("[aé左]{0,10}", 9),
        random: u128,
        shift in 0..128,
        limit in 0..25_000usize,
        ends: [Index; 2],
    ) {
        let pegs = 0..solution.start().pegs();
        let names = pegs.zip(stems).map(|(peg, stem)| format!("{stem}{peg}")).collect();
        let words = OwnWords { line, names };

        let offset = seeded::step_in(&solution, random >> shift);
        let whole = words.expected(offset, solution.moves_after(offset).take(limit));
        let listing = words.listing(&solution, offset, Some(limit as u128));

        prop_assert_eq!(listing.byte_len(), whole.len() as u64);
        prop_assert!(text(listing.chunks()) == whole);
        check_range(&listing, &whole, ends);
    }
}
