use crate::verify::grammar::Label;
use crate::verify::testing::{assert_table, read, task};

/// The wordings that a text teaches, each with `!` if it tells its direction.
fn wordings(text: &str) -> String {
    let grammar = read(text, &task(3, "")).grammar;
    let show = |wording: &crate::verify::grammar::Wording| {
        format!("{wording}{}", if wording.is_directed { "!" } else { "" })
    };
    grammar
        .learned
        .iter()
        .map(show)
        .collect::<Vec<_>>()
        .join(" & ")
}

/// Which of some words a text makes names of pegs.
fn names(text: &str) -> String {
    let pegs = read(text, &task(3, "")).grammar.pegs;
    let is_name = |word: &&str| {
        pegs.names_starting(word)
            .any(|(label, _)| Label::is_name(label))
    };
    let words = ["left", "middle", "right", "one", "goes", "small"];
    words
        .into_iter()
        .filter(is_name)
        .collect::<Vec<_>>()
        .join(",")
}

/// The columns of `from`, `to` and the disk.
fn header(text: &str) -> String {
    match read(text, &task(3, "")).grammar.header {
        Some(header) => format!(
            "{:?} {} {} {:?}",
            header.separator, header.from, header.to, header.disk
        ),
        None => String::new(),
    }
}

#[test]
fn three_lines_make_a_wording() {
    assert_table(
        wordings,
        &[
            (
                "Lege 1 von A auf B\nLege 2 von A auf C\nLege 1 von B auf C",
                "Lege {disk} von {from} auf {to}!",
            ),
            ("Lege 1 von A auf B\nLege 2 von A auf C", ""),
            (
                "n? nach B von A\nnach C von A\nnach C von B",
                "nach {to} von {from}!",
            ),
            ("f(1, 2); f(1, 3); f(2, 3);", "f({from}, {to})"),
            (
                "7) 1 Stein: A gibt B\n8) 1 Stein: A gibt C\n9) 1 Stein: B gibt C",
                "{step}) 1 Stein: {from} gibt {to}",
            ),
        ],
    );
}

#[test]
fn traces_drawings_and_headings_teach_nothing() {
    assert_table(
        wordings,
        &[
            (
                "solve(A, B, C)\nsolve(A, C, B)\nsolve(B, A, C)\nsolve(C, B, A)",
                "",
            ),
            (
                "solve 1 2 3 now\nsolve 1 3 2 now\nsolve 2 1 3 now\nsolve 3 2 1 now",
                "",
            ),
            ("Tower A: [3, 2]\nTower B: [2, 1]\nTower C: [3, 1]", ""),
            (
                "2 Scheiben von A nach B\n2 Scheiben von B nach C\n2 Scheiben von C nach A",
                "",
            ),
        ],
    );
}

#[test]
fn a_word_that_disks_go_to_and_from_is_a_name() {
    assert_table(
        names,
        &[
            (
                "from the left rod to the middle rod\nLeft → Right\nMove middle to right",
                "left,middle,right",
            ),
            (
                "left -> middle\nleft -> right\nmiddle -> right",
                "left,middle,right",
            ),
            (
                "left -> middle\nleft -> right\nmiddle -> right\nso it goes to middle",
                "left,middle,right",
            ),
            ("Small -> middle\nSmall -> right\nMiddle disk -> right", ""),
            ("from one peg to another\nfrom left to right", ""),
        ],
    );
}

#[test]
fn a_header_names_one_column_for_each_peg() {
    assert_table(
        header,
        &[
            ("to;from;disk", "';' 1 0 Some(2)"),
            ("| # | Source peg | Target peg |", "'|' 2 3 None"),
            ("total,to_peg,from_peg", "',' 2 1 None"),
            ("Solution from start to finish", ""),
            ("From the start, to be quite safe and slow, go", ""),
            ("from: left, to: right", ""),
            ("from,to\nA,B\nto,from", ""),
            ("('disk', 1, 'from', 'A', 'to', 'C')", ""),
        ],
    );
}
