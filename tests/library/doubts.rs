//! When a reading is doubted, and when it is not.

use crate::outputs::{check, printed};

fn list(line: &str, names: &str) -> String {
    printed(3, &[line], names).concat()
}

#[test]
fn a_text_that_may_mean_something_else_is_doubted_at_its_line() {
    let right = list("Move disk {d} from {f} to {t}\n", "A,B,C");
    for (text, words) in [
        (right.replace("3 from A to", "3 frm A t"), "Line 4 looks like a move"),
        (format!("{right}lastly C hands one to A"), "Line 8 looks like a move"),
        (format!("{right}<answer>\nsee above\n</answer>"), "answer that ends on line 10"),
        (list("{s}) {f} -> {t}\n", "A,B,C").replace("5)", "6)"), "jump at line 5"),
        (list("Move {s} from {f} to {t}\n", "A,B,C"), "line 3 the disks"),
        (right.replace("disk 1", "disk 0"), "line 1 the disks"),
        (list("{t} {f}\n", "A,B,C"), "line 1 the pegs"),
        (list("Move {d} to {t}\n", "1,2,3"), "line 2 the pegs"),
        (list("{f} -> {t}\n", "A,C,B"), "to=any"),
        (list("{f} -> {t}\n", "X,Y,Z"), "X, Z, Y"),
        (right.repeat(2), "before line 8"),
        (format!("Goal: A -> C\n{}", list("{f} -> {t}\n", "A,B,C")), "Line 1 was read as a move"),
        ("A -> C followed by A -> B".to_owned(), "Line 1 looks like a move"),
        (format!("\"{}", "A->B, B->A, ".repeat(9999)), "Line 1 starts a string"),
    ] {
        let report = check(3, &text);
        let doubt = report.reading.doubt.clone().unwrap_or_default();
        assert!(
            doubt.contains(words) && report.summary().ends_with(&doubt),
            "{text:.300}: {doubt}"
        );
    }
}

#[test]
fn titles_drawings_and_plain_mistakes_are_not_doubted() {
    let right = list("Move disk {d} from {f} to {t}\n", "A,B,C");
    for text in [
        format!("Moving 3 disks from A to C\n{right}That took 7 moves."),
        format!("From A to C:\n{right}\nA B C"),
        list("{d}: {f} -> {t}\nPeg A: 3 2\n2 1 0\n", "A,B,C"),
        list("1. {f} -> {t}\n", "1,2,3"),
        right.replace("3 from A to C", "3 from A to B"),
        right.replace("Move disk 3 from A to C\n", ""),
    ] {
        assert_eq!(check(3, &text).reading.doubt, None, "{text}");
    }
}
