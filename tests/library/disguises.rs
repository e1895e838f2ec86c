//! A known list, in any mix of wording, draft, thinking, example and wrapper.

use std::cell::Cell;

use hanoi::Move;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;
use serde_json::json;

use crate::outputs::{check, classic, print, true_verdict};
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
    let other =
        (1..=disks, 0..3u8, 0..3u8).prop_map(|(disk, from, to)| oracle::a_move(disk, from, to));

    (0..6, any::<Index>(), other).prop_map(move |(fault, place, other)| {
        let mut moves = classic(disks);
        let at = place.index(moves.len());
        match fault {
            0 => drop(moves.remove(at)),
            1 => moves.insert(at + 1, other),
            2 => moves[at] = other,
            _ => {}
        }
        moves
    })
}

fn write(moves: &[Move], (header, line, names): Wording) -> String {
    header.to_owned() + print(moves, &[line], names).concat().trim_end_matches(", ") + "\n"
}

/// Runs `bodies`, each with its disks and the moves that its writer meant. Every verdict must be
/// the true one. Returns the share that got a verdict, in percent.
fn percent_judged(bodies: impl Strategy<Value = (u8, Vec<Move>, String)>) -> u32 {
    let cases = 1000;
    let verdicts = Cell::new(0);

    let outcome = TestRunner::new(seeded::config(cases)).run(&bodies, |(disks, moves, text)| {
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
    verdicts.get() * 100 / cases
}

#[test]
fn a_list_among_drafts_and_wrappers_gets_its_true_verdict_or_a_refusal() {
    let lists = (3..=5u8).prop_flat_map(|disks| (Just(disks), list(disks), list(disks)));
    let wordings = (select(WORDINGS), select(WORDINGS));
    let dress = (select(ABOVE), select(ANSWERS), select(BELOW), 0..4);

    let bodies = (lists, wordings, dress).prop_map(|(lists, wordings, dress)| {
        let (disks, moves, draft) = lists;
        let (wording, other_wording) = wordings;
        let (above, answer, below, wrapper) = dress;

        let draft = write(&draft, other_wording);
        let above = above
            .replace("{draft}", &draft)
            .replace("{example}", &write(&classic(2), other_wording));
        let text = above + &answer.replace("{}", &write(&moves, wording)) + below;

        let body = match wrapper {
            0 => json!({"id": 1, "text": text}).to_string(),
            1 => json!({"content": text, "reasoning": draft}).to_string(),
            _ => text,
        };
        (disks, moves, body)
    });

    let percent = percent_judged(bodies);
    assert!(percent >= 85, "only {percent}% got a verdict");
}

/// One line of a list for each move, as chat models write them.
const LINES: &[&str] = &[
    "Move disk {d} from {f} to {t}\n",
    "- Move disk {d} from peg {f} to peg {t}.\n",
    "{f} -> {t}\n",
    "Disk {d}: {f} → {t}\n\n",
    "Move disk {d} from {f} to {t}\nA: [3, 2]\nB: []\n",
    "{d},{f},{t}\n",
    "Lege Scheibe {d} von {f} auf {t}\n",
];

/// Other words for one move. Some of them are read, and the rest must not be passed over.
const OTHER_WORDS: &[&str] = &[
    "Now that the smaller disks are out of the way, move disk {d} from {f} to {t}.\n",
    "With that done, the next one can go from stick {f} to stick {t} (1 move)\n",
    "Next is {f} → {t}\n",
    "Put disk {d} to {t} from {f}\n",
    "Take disk {d} off {f} and drop it onto {t}.\n",
    "Then put disk {d} on {t}.\n",
    "Disk {d} goes to {t}\n",
    "{t} receives the top of {f}\n",
    "Move disk {d} form {f} too {t}\n",
    "Move disk {d} from the old peg to the new peg\n",
    "({d}, '{f}', '{t}')\n",
];

fn line_for(next: Move, words: &str) -> String {
    print(&[next], &[words], "A,B,C").concat()
}

#[test]
fn a_sound_list_with_one_move_in_other_words_passes_or_is_refused() {
    let choices = (2..=4u8, select(LINES), select(OTHER_WORDS), any::<Index>());
    let bodies = choices.prop_map(|(disks, line, other_words, place)| {
        let moves = classic(disks);
        let at = place.index(moves.len());

        let mut lines = print(&moves, &[line], "A,B,C");
        lines[at] = line_for(moves[at], other_words);
        (disks, moves, lines.concat())
    });

    let percent = percent_judged(bodies);
    assert!(percent >= 20, "only {percent}% got a verdict");
}

#[test]
fn a_sound_list_with_a_stray_move_never_passes() {
    let choices = (
        3..=4u8,
        select(LINES),
        select(OTHER_WORDS),
        any::<Index>(),
        0..3u8,
        1..3u8,
    );
    let bodies = choices.prop_filter_map(
        "an echo",
        |(disks, line, other_words, place, from, turn)| {
            let mut moves = classic(disks);
            let mut lines = print(&moves, &[line], "A,B,C");
            let at = place.index(moves.len() + 1);
            let stray = oracle::a_move(disks, from, (from + turn) % 3);

            // Beside the same move, it would only tell that move again.
            let neighbours = &moves[at.saturating_sub(1)..moves.len().min(at + 1)];
            if neighbours
                .iter()
                .any(|next| (next.from, next.to) == (stray.from, stray.to))
            {
                return None;
            }

            moves.insert(at, stray);
            lines.insert(at, line_for(stray, other_words));
            Some((disks, moves, lines.concat()))
        },
    );

    percent_judged(bodies);
}

#[test]
fn a_list_below_an_example_gets_its_true_verdict_or_a_refusal() {
    let lines = [LINES, &["{s}. Move disk {d} from {f} to {t}\n"]].concat();
    let between = [
        "\n\n\n",
        "Now for yours:\n",
        "\nThat was two. Here is the real one.\n\n",
    ];
    let choices = (3..=4u8).prop_flat_map(move |disks| {
        (
            Just(disks),
            select(lines.clone()),
            select(lines.clone()),
            select(between.to_vec()),
        )
    });

    let bodies = choices.prop_map(|(disks, example_line, line, between)| {
        let example = print(&classic(2), &[example_line], "A,B,C").concat();
        let answer = print(&classic(disks), &[line], "A,B,C").concat();
        (
            disks,
            classic(disks),
            format!("With two disks:\n{example}{between}{answer}"),
        )
    });

    let percent = percent_judged(bodies);
    assert!(percent >= 60, "only {percent}% got a verdict");
}
