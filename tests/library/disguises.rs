//! A known list, in any mix of wording, draft, thinking, example and wrapper.

use std::cell::Cell;

use hanoi::Move;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use crate::outputs::{check, classic, print};
use crate::{oracle, seeded};

/// A header, a move's line and the pegs.
type Wording = (&'static str, &'static str, &'static str);

const WORDINGS: &[Wording] = &[
    ("", "Move disk {d} from {f} to {t}\n", "A,B,C"),
    (
        "",
        "{s}. **Move disk {d}** from peg {f} to peg {t}.\n",
        "0,1,2",
    ),
    ("", "- {f} → {t} (disk {d})\n", "A,B,C"),
    ("", "{d}: {f} -> {t}, ", "a,b,c"),
    ("", "[{d}, {f}, {t}],\n", "0,1,2"),
    (
        "",
        "{\"to\": \"{t}\", \"disk\": {d}, \"from\": \"{f}\"}\n",
        "A,B,C",
    ),
    ("step;disk;from;to\n", "{s};{d};{f};{t}\r\n", "A,B,C"),
    ("", "{d} {f} {t}\n", "1,2,3"),
    ("", "Lege Scheibe {d} von {f} auf {t}\n", "A,B,C"),
    (
        "",
        "Step {s}: disk {d} from {f} to {t}\nA: 3 2\nB: 1\n\n",
        "A,B,C",
    ),
];

/// What may stand before the answer. `{draft}` is another try, and `{example}` is for two disks.
const ABOVE: &[&str] = &[
    "",
    "Here is my solution.\n\n",
    "<think>\n{draft}</think>\n",
    "{draft}</reasoning>",
    "A first try:\n```\n{draft}```\nThat needs another look.\n",
    "For two disks:\n{example}\nNow for yours:\n",
];
const ANSWERS: &[&str] = &[
    "{}",
    "```\n{}```\n",
    "<answer>\n{}</answer>\n",
    "## Final answer\n{}",
];
const BELOW: &[&str] = &[
    "",
    "\nThat is all.",
    "\nAs asked, I avoided `A -> B, B -> A` here.",
];

/// The shortest solution, perhaps with one move lost, added or changed.
fn list(disks: u8) -> impl Strategy<Value = Vec<Move>> {
    (0..6, any::<Index>(), 1..=disks, 0..3u8, 0..3u8).prop_map(
        move |(fault, at, disk, from, to)| {
            let (mut moves, other) = (classic(disks), oracle::a_move(disk, from, to));
            match (fault, at.index(moves.len())) {
                (0, at) => drop(moves.remove(at)),
                (1, at) => moves.insert(at + 1, other),
                (2, at) => moves[at] = other,
                _ => {}
            }
            moves
        },
    )
}

fn true_verdict(disks: u8, moves: &[Move]) -> &'static str {
    let mut stacks = [(1..=disks).rev().collect(), vec![], vec![]];
    match moves.iter().all(|&next| oracle::play(&mut stacks, next)) {
        false => "illegal",
        true if stacks[2].len() < disks.into() => "unfinished",
        true if moves.len() < 1 << disks => "optimal",
        true => "solved",
    }
}

fn write(moves: &[Move], (header, line, names): Wording) -> String {
    header.to_owned() + print(moves, &[line], names).concat().trim_end_matches(", ") + "\n"
}

#[test]
fn the_answer_is_the_true_verdict_or_a_refusal() {
    let lists = (3..=5u8).prop_flat_map(|disks| (Just(disks), list(disks), list(disks)));
    let dress = (select(ABOVE), select(ANSWERS), select(BELOW), 0..4);
    let (cases, verdicts) = (1000, Cell::new(0));
    let bodies = (lists, select(WORDINGS), select(WORDINGS), dress);
    let outcome = TestRunner::new(seeded::config(cases)).run(&bodies, |body| {
        let ((disks, moves, draft), wording, other, (above, answer, below, wrapper)) = body;
        // Nothing tells a failing list from more moves of an example in the same words.
        let is_sound = true_verdict(disks, &moves) == "optimal";
        let is_one_list = above.contains("{example}") && answer == "{}" && !is_sound;
        let above = above.replace("{draft}", &write(&draft, other));
        let above = above.replace(
            "{example}",
            &if is_one_list {
                String::new()
            } else {
                write(&classic(2), other)
            },
        );
        let text = above + &answer.replace("{}", &write(&moves, wording)) + below;
        let text = match wrapper {
            0 => serde_json::json!({"id": 1, "text": text}).to_string(),
            1 => {
                serde_json::json!({"content": text, "reasoning": write(&draft, other)}).to_string()
            }
            _ => text,
        };
        if let Ok(report) = check(disks, &text, "") {
            let found = (report.verdict.name(), report.moves_read);
            prop_assert_eq!(
                found,
                (true_verdict(disks, &moves), moves.len() as u64),
                "{}",
                text
            );
            verdicts.set(verdicts.get() + 1);
        }
        Ok(())
    });
    outcome.unwrap_or_else(|error| panic!("{error}"));
    assert!(
        verdicts.get() * 10 > cases * 9,
        "only {} verdicts",
        verdicts.get()
    );
}
