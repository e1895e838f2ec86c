//! Properties of the verifier.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use hanoi::{Format, Listing, Move, Refusal, Report, Solution, Unclear, Verdict, Verifier};
use proptest::prelude::*;

use crate::{oracle, outputs, seeded};

fn check<'a>(
    solution: &Solution,
    pieces: impl IntoIterator<Item = &'a [u8]>,
) -> Result<Report, Refusal> {
    let mut verifier = Verifier::new(solution, None);
    pieces.into_iter().for_each(|piece| verifier.feed(piece));
    verifier.finish()
}

/// Text that is dense in the things the reader cares about.
fn jumble() -> impl Strategy<Value = String> {
    let pieces = "A -> B|1 → 3|Move disk 2 from A to C|[1,0,2]|{\"from\":\"A\",\"to\":\"C\"}|1,A,B|from,to|moves = [|```|\
                  \n|\n|\r\n|\r| |,|;|.|[|]|(|)|{|}|\"|#|//|3|b|step|é|😀|...|[[2],[1],[]]|\
                  <answer>|</answer>|<think>|</think>|final answer|\\boxed{|`|or|:|A|AC|0|9999999999|disk |\t|\x1b[1;31m|\x1b]|A gives B\nA gives C\nB gives C\n|\\n";
    let piece = prop::sample::select(pieces.split('|').collect::<Vec<_>>());
    let run = (piece, prop_oneof![40 => Just(1), 1 => 1..6000usize])
        .prop_map(|(piece, times)| piece.repeat(times));
    prop::collection::vec(run, 0..120).prop_map(|runs| runs.concat())
}

#[test]
fn a_verifier_can_be_sent_shared_and_unwound() {
    fn is_plain<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug>(value: T) -> String {
        format!("{value:?}")
    }
    assert_eq!(
        is_plain(Verifier::new(&Solution::classic(1).unwrap(), None)),
        "Verifier { .. }"
    );
}

#[test]
fn lines_that_were_joined_hold_no_move() {
    for format in [
        Format::Csv,
        Format::Text,
        Format::Sentence,
        Format::Arrow,
        Format::Pairs,
    ] {
        for solution in (2..9).map(|disks| Solution::classic(disks).unwrap()) {
            let chunks = Listing::new(&solution, format, 0, None).unwrap().chunks();
            let joined: Vec<u8> = chunks.flatten().filter(|&byte| byte != b'\n').collect();
            assert_eq!(check(&solution, [&joined[..]]).ok(), None, "{format:?}");
        }
    }
}

#[test]
fn endless_junk_of_any_kind_holds_no_move() {
    for unit in [
        "[",
        "7",
        "word",
        "{\"a\":",
        "(",
        "-",
        " ",
        "\n",
        "~~~ a ",
        "[#",
        "move ",
        "[[],",
        "[] ",
        "a [(",
        "{\"a\":[",
        "\u{0}\u{7f}é",
    ] {
        let junk = unit.repeat(300_000 / unit.len());
        assert!(
            check(&Solution::classic(3).unwrap(), [junk.as_bytes()]).is_err(),
            "{unit:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded::config(200))]

    #[test]
    fn whatever_a_listing_writes_is_optimal(solution in seeded::solution(11), format in seeded::format()) {
        let chunks: Vec<Vec<u8>> = Listing::new(&solution, format, 0, None).unwrap().chunks().collect();
        let report = check(&solution, chunks.iter().map(Vec::as_slice)).unwrap();
        prop_assert_eq!((report.verdict, report.reading.skipped_lines), (Verdict::Optimal, 0));
        prop_assert_eq!(u128::from(report.moves_read), solution.total_moves());
    }

    #[test]
    fn neither_the_encoding_nor_where_chunks_split_changes_the_answer(text in jumble(), size in 1..9usize) {
        let solution = Solution::classic(2).unwrap();
        let expected = check(&solution, [text.as_bytes()]);
        let marked = format!("\u{feff}{text}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        for bytes in [text.clone().into_bytes(), marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            prop_assert_eq!(&check(&solution, bytes.chunks(size)), &expected);
        }
    }

    #[test]
    fn blank_lines_above_change_only_the_line_numbers(format in seeded::format(), above in 20_000..25_000usize) {
        let text = "\n".repeat(above) + &oracle::listing(format, (6, 3, 63), 0, &outputs::classic(6));
        let report = check(&Solution::classic(6).unwrap(), [text.as_bytes()]).unwrap();
        let lines = report.reading.first_line.zip(report.reading.last_line).unwrap();
        prop_assert_eq!((report.verdict, lines.1 - lines.0), (Verdict::Optimal, 62));
        prop_assert!([1, 2].contains(&(lines.0 - above as u64)));
    }

    #[test]
    fn a_changed_move_is_caught_where_a_plain_replay_catches_it(
        disks in 2..=8u8,
        format in prop::sample::select(&[Format::Json, Format::Csv, Format::Sentence, Format::Triples][..]),
        changed: prop::sample::Index,
        (disk, from, to) in (1..=3u8, 0..3u8, 0..3u8),
    ) {
        let solution = Solution::classic(disks).unwrap();
        let mut moves: Vec<Move> = outputs::classic(disks);
        *changed.get_mut(&mut moves) = oracle::a_move(disk, from, to);
        let mut stacks = solution.start().stacks();
        let illegal = moves.iter().position(|&next| !oracle::play(&mut stacks, next)).map(|index| index as u64 + 1);

        let report = match check(&solution, [oracle::listing(format, (disks, 3, 0), 0, &moves).as_bytes()]) {
            Err(refusal) if refusal.reason == Unclear::OtherReading => return Ok(()),
            answer => answer.unwrap(),
        };
        let head_lines = u64::from(format != Format::Sentence);
        prop_assert_eq!(report.fault.map(|fault| (fault.step, fault.line - head_lines)), illegal.zip(illegal));
        prop_assert_eq!(report.verdict.is_solved(), illegal.is_none() && stacks[2].len() == usize::from(disks));
        prop_assert_eq!((report.position.stacks(), report.moves_read), (stacks, moves.len() as u64));
    }

    #[test]
    fn arbitrary_bytes_get_an_answer_that_names_only_their_own_lines(
        text in jumble(),
        noise in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..20),
        query in prop::sample::select(&["", "to=any", "list=2", "names=1,é,to", "template=\"{step}{from}{to}"][..]),
    ) {
        let mut bytes = text.into_bytes();
        for (place, byte) in noise {
            bytes.insert(place.index(bytes.len() + 1), byte);
        }
        let mut verifier = Verifier::with_options(&Solution::classic(3).unwrap(), outputs::options(query)).unwrap();
        verifier.feed(&bytes);

        let lines_named = match verifier.finish() {
            Ok(report) => [report.reading.last_line, report.fault.map(|fault| fault.line)].into_iter().flatten().collect(),
            Err(refusal) => refusal.lines,
        };
        let breaks = bytes.iter().filter(|byte| b"\n\r".contains(byte)).count() as u64;
        prop_assert!(lines_named.iter().all(|line| (1..=breaks + 1).contains(line)), "{:?}", lines_named);
    }
}
