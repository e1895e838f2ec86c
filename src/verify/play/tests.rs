use super::{Played, play};
use crate::verify::testing::{assert_table, read, task};

fn played(text: &str, option: &str, show: impl Fn(&Played) -> String) -> String {
    let task = task(2, option);
    let mut read = read(text, &task);
    let parts = play(read.grouped.lists.remove(0), &read.grammar, &task);
    parts.iter().map(show).collect::<Vec<_>>().join(" & ")
}

/// How many moves are legal, and why the next is not.
fn outcome(text: &str) -> String {
    played(text, "", |played| match &played.replay.fault {
        Some(fault) => format!("{} {}", played.replay.legal_moves, fault.reason.name()),
        None => format!(
            "{} to {}",
            played.replay.legal_moves, played.replay.position
        ),
    })
}

#[test]
fn pegs_count_as_the_whole_list_shows() {
    let source = |(text, option)| {
        played(text, option, |played| {
            format!("{:?}", played.replay.numbering.source)
        })
    };
    assert_table(
        source,
        &[
            (("1 2\n0 2", ""), "Counted(Zero)"),
            (("1 2", ""), "Counted(One)"),
            (("[1,1,2]", ""), "Counted(Zero)"),
            (("[1,1,2] [2,1,3]", ""), "Counted(One)"),
            (("3 -> 1", "names=3,2,1"), "Given"),
            (("A -> B\nA -> X\nB -> C", ""), "Given"),
            (("S -> A\nS -> D\nA -> D", ""), "Own"),
        ],
    );
}

#[test]
fn a_number_is_the_disk_if_it_varies_with_the_moves() {
    assert_table(
        outcome,
        &[
            ("1: A -> B\n2: A -> C\n3: B -> C", "3 to //2,1"),
            ("1: A -> B\n2: A -> C\n2: B -> C", "2 wrong_disk"),
            (
                "Move 1 piece from A to B\nMove 1 piece from A to C",
                "2 to /1/2",
            ),
            ("1 A B\n1 A C", "1 wrong_disk"),
            ("2 cm: A -> B\n3 cm: A -> C\n2 cm: B -> C", "3 to //2,1"),
            ("disk 0 from A to B\ndisk 1 from A to C", "2 to /1/2"),
        ],
    );
}

#[test]
fn another_reading_is_told_only_if_it_does_far_better() {
    let advice = |text| {
        played(text, "", |played| {
            played.other_reading.clone().unwrap_or_default()
        })
    };
    assert_table(
        advice,
        &[
            (
                "B A\nC A\nC B",
                "Send a template that shows where {from} and {to} stand.",
            ),
            ("B -> A\nC -> A\nC -> B", ""),
            (
                "2 A B\n1 A C\n2 B C",
                "If the largest disk has the lowest number, number them from the smallest.",
            ),
            ("[1,1,2] [2,1,2] [1,2,1]", ""),
        ],
    );
}

#[test]
fn a_failing_list_is_divided_where_a_part_solves_alone() {
    assert_table(
        outcome,
        &[
            (
                "A -> C\nA -> C\n\nA -> B\nA -> C\nB -> C",
                "1 larger_on_smaller & 3 to //2,1",
            ),
            (
                "A -> C\nA -> C\nA -> B\nA -> C\nB -> C",
                "1 larger_on_smaller",
            ),
            ("A -> C\n\nA -> B\nA -> C\nB -> C", "2 empty_peg"),
        ],
    );
}
