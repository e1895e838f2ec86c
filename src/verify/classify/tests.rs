use super::{Disk, Item, Step, classify};
use crate::verify::grammar::Grammar;
use crate::verify::testing::{assert_table, task};

/// A move as `A>C`, after `3.` for a step and `d2` for a disk, with `?` where those are unsure.
fn show_with(line: &str, option: &str) -> String {
    let grammar = Grammar::given(&task(3, option));

    let show = |item: &Item| {
        let written = match item {
            Item::Move(written) => written,
            Item::Aside(aside) => return format!("{:?}", aside.kind),
        };
        let step = match written.step {
            Step::Numbered(step) => format!("{step}. "),
            Step::Perhaps(_) | Step::Unnumbered => String::new(),
        };
        let disk = match written.disk {
            Disk::Named(disk) => format!("d{disk} "),
            Disk::Perhaps(disk) => format!("d{disk}? "),
            Disk::InWords | Disk::Unnamed => String::new(),
        };
        format!(
            "{step}{disk}{}>{}",
            grammar.pegs.spell(written.from),
            grammar.pegs.spell(written.to)
        )
    };
    classify(line, &grammar)
        .iter()
        .map(show)
        .collect::<Vec<_>>()
        .join(", ")
}

fn show(line: &str) -> String {
    show_with(line, "")
}

#[test]
fn two_pegs_and_a_direction_are_a_move_anywhere_in_a_line() {
    assert_table(
        show,
        &[
            (
                "Now that the smaller disks are out of the way, move disk 3 from A to C.",
                "d3 A>C",
            ),
            ("Move it from Stick 1 to Stick 3 (1 move)", "1>3"),
            ("from the leftmost rod (A) to the middle one (B)", "A>B"),
            ("Take one from the top of A and put it on C", "A>C"),
            ("Put disk 1 to C from A", "d1 A>C"),
            ("Disk: 2, From: A, To: B", "d2 A>B"),
            ("C <- A", "A>C"),
            (
                "Move disk 2 from A to B (A to C would be illegal)",
                "d2 A>B",
            ),
            ("It cannot go from A to C, so move it from A to B", "A>B"),
            ("**A → B**: Move disk 1 from stick A to stick B.", "d1 A>B"),
            ("['A to B', 'A to B']", "A>B, A>B"),
            ("from A to C ⇒ (3, 2 | | 1)", "A>C"),
            ("P1 -> P3", "1>3"),
            ("The best way is A→B, then A→C.", "A>B, A>C"),
        ],
    );
}

#[test]
fn a_word_for_a_disk_is_no_peg() {
    assert_table(
        |line| show_with(line, "names=left,middle,right"),
        &[
            (
                "Move the middle disk from the left rod to the middle rod",
                "left>middle",
            ),
            ("Move disk C from left to right", "left>right"),
            ("Move the middle disk to the right rod", "SendsDisk"),
        ],
    );
}

#[test]
fn numbers_beside_a_move_are_its_step_or_its_disk() {
    assert_table(
        show,
        &[
            (
                "Step 4: Move the big disk (disk #3) from A to C",
                "4. d3 A>C",
            ),
            ("4. A → C (disk 3)", "4. d3 A>C"),
            ("4) 3: A → C", "4. d3? A>C"),
            ("A → C [3]", "d3? A>C"),
            ("A → B (frees disk 2)", "A>B"),
            ("With disk 2 free, move A to C", "A>C"),
        ],
    );
}

#[test]
fn data_and_rows_are_moves() {
    assert_table(
        show,
        &[
            ("[[1,0,2], [2,0,1]]", "d1? 0>2, d2? 0>1"),
            ("('a', 'c')", "A>C"),
            (
                r#"{"to_peg": "C", "step": 1, "fromPeg": "A", "disk_count": 3}"#,
                "1. A>C",
            ),
            ("4;3;A;C", "4. d3 A>C"),
            ("Disks? 1 3", "1>3"),
            ("AC, a-b", "A>C, A>B"),
            ("Move disk 1 from 0 to 2 [1,0,2]", "d1 0>2"),
        ],
    );
}

#[test]
fn a_template_fits_anywhere_and_nothing_else_is_a_move() {
    assert_table(
        |line| show_with(line, "template={step}{disk} {to} gets {from}"),
        &[("So: 121 c GETS a!", "12. d1 A>C"), ("A -> C", "SendsDisk")],
    );
}

#[test]
fn what_is_nearly_a_move_is_not_passed_over() {
    assert_table(
        show,
        &[
            ("Then put disk 3 on B.", "SendsDisk"),
            ("Move disk 3 from left to right", "SendsDisk"),
            ("Move disk 3 from A via B to C", "SendsDisk"),
            ("A -> C or B", "SendsDisk"),
            ("Don't move disk 1 from A to C", "Mention"),
            ("Move disk 1 from A not to B but to C", "SendsDisk"),
            ("A -> B -> C", "SendsDisk"),
            ("~~A -> C~~", "SendsDisk"),
            ("move 1 to tower 3", "SendsDisk"),
            ("A -> B, A -> ?", "A>B, SendsDisk"),
            ("A -> B (and then B -> C)", "A>B, SendsDisk"),
            ("[1,0,2], [2,0,null]", "d1? 0>2, SendsDisk"),
            ("A gives C one", "NamesTwoPegs"),
            ("2,A,", "Values"),
            ("7. Finish with the last one", "Mention"),
        ],
    );
}

#[test]
fn headings_drawings_and_prose_are_no_moves() {
    assert_table(
        show,
        &[
            (
                "Move the top two disks (disk 1 and disk 2) from A to B",
                "Heading",
            ),
            ("Move disk 1 and disk 2 from A to B", "Heading"),
            ("Move the tower from A to C", "Heading"),
            ("All disks have now moved from A to C.", "Heading"),
            ("Solving the Tower of Hanoi from A to C", "Heading"),
            ("The solution:", "Heading"),
            ("Peg 0: [3, 2, 1]", "Drawing"),
            ("State: [[3, 2], [], [1]]", "Drawing"),
            ("Entering hanoi(3, A, C, B)", "Trace"),
            ("That is all, and it is on C.", "NamesOnePeg"),
            ("That is all.", "Prose"),
            ("|  |  |", "Border"),
        ],
    );
}
