use crate::verify::document::judge;
use crate::verify::testing::{assert_table, task};

/// For two disks, `{right}` solves, `{wrong}` is illegal and `{short}` is unfinished.
fn outcome_with(text: &str, option: &str) -> String {
    let line_break = if text.starts_with("{\"") { "\\n" } else { "\n" };
    let lists = [
        ("{right}", "A->B|A->C|B->C"),
        ("{wrong}", "A->C|A->C|B->C"),
        ("{short}", "A->B|A->C"),
    ];

    let mut text = text.to_owned();
    for (hole, list) in lists {
        text = text.replace(hole, &list.replace('|', line_break));
    }
    match judge(&text, &task(2, option)) {
        Ok(report) => format!("{} {}", report.verdict.name(), report.moves_read),
        Err(refusal) => format!("{:?} {:?}", refusal.reason, refusal.lines),
    }
}

fn outcome(text: &str) -> String {
    outcome_with(text, "")
}

#[test]
fn the_answer_is_the_last_list_with_the_strongest_mark() {
    assert_table(
        outcome,
        &[
            ("{right}\n<answer>{wrong}</answer>", "illegal 3"),
            ("moves = [[1,0,2],[2,0,2]]\n\\boxed{{right}}", "optimal 3"),
            ("```\n{wrong}\n```\n{right}", "optimal 3"),
            ("{right}\n<answer>3</answer>", "optimal 3"),
        ],
    );
}

#[test]
fn a_recap_a_drawing_and_a_lone_move_in_prose_are_no_lists() {
    assert_table(
        outcome,
        &[
            (
                "<answer>{right}</answer>\nIt opens with\n{short}",
                "optimal 3",
            ),
            (
                "{right}\n\nThat is all.\nOne could have begun with A to C.",
                "optimal 3",
            ),
            (
                "Move A to B\n0 1 2\nMove A to C\n0 2 1\nMove B to C\n0 0 1",
                "optimal 3",
            ),
            (
                "It is long.\nThe big disk must go from A to C.\nThe rest is easy.",
                "NoMoves []",
            ),
            ("A -> B", "unfinished 1"),
        ],
    );
}

#[test]
fn an_answer_that_solves_is_refused_only_for_a_stray_line_or_a_later_list() {
    assert_table(
        outcome,
        &[
            ("A->B\nNow for the big one.\nA->C\nB->C", "optimal 3"),
            (
                "A->B\nA gave B one\nA->C\nA gave C one\nB->C\nB gave C one",
                "optimal 3",
            ),
            ("A->B\nThen put disk 2 on B.\nA->C\nB->C", "UnreadLine [2]"),
            ("{right}\n\nThen put disk 1 on B.", "UnreadLine [5]"),
            (
                "{right}\nFinal answer: disk 1 to B, then disk 2 to C",
                "UnreadLine [4]",
            ),
            (
                "{right}\nThen put disk 1 on B.\nThen put disk 2 on A.",
                "UnreadLine [4, 5]",
            ),
            (
                "<answer>{right}</answer>\n<answer>disk 1 to B</answer>\nmoves = [disk 1 to B]",
                "UnreadLine [4]",
            ),
            ("{right}\n```\n{wrong}", "SeveralLists [1, 5]"),
        ],
    );
}

#[test]
fn an_answer_that_fails_must_be_plain() {
    assert_table(
        outcome,
        &[
            ("A->C\nA: 2\nA->C\nA: 2\nB->C", "illegal 3"),
            ("1. A->C\nHmm.\n2. A->C", "illegal 2"),
            ("A->C\nHmm.\nA->B", "SeveralLists [1, 2]"),
            ("{short}\nThe small disk follows.", "UnreadLine [3]"),
            ("A->B\nOne might move B to A\nA->C\nB->C", "UnreadLine [2]"),
            ("```\n{short}\n```\n{wrong}", "SeveralLists [2, 5]"),
            (
                "<answer>{right}</answer>\n<answer>{wrong}</answer>",
                "SeveralLists [1, 4]",
            ),
            ("B A\nC A\nC B", "OtherReading [1]"),
        ],
    );
}

#[test]
fn a_title_or_a_total_never_stands_in_for_a_move() {
    let middle = "A->B\nC->B\nA->C\nB->A\nB->C";
    let outcome = |text: &str| match judge(&text.replace("{}", middle), &task(3, "")) {
        Ok(report) => report.verdict.name().to_owned(),
        Err(refusal) => format!("{:?} {:?}", refusal.reason, refusal.lines),
    };

    assert_table(
        outcome,
        &[
            ("Solving from A to C\n{}\nA->C", "UnreadLine [1]"),
            ("A->C\n{}\nTotal: 6 moves from A to C", "UnreadLine [7]"),
            (
                "Solving from A to C\nA->C\n{}\nA->C\nDone, from A to C",
                "optimal",
            ),
            ("A->C\n{}\nLast goes the small disk, from A to C", "optimal"),
            (
                "A->C\n{}\nA->C\nFinal answer: 7 moves, starting with A → C",
                "optimal",
            ),
            (
                "A->C\n{}\nA->C\n<answer>A->C, A->B</answer>",
                "SeveralLists [1, 8]",
            ),
        ],
    );
}

#[test]
fn lines_after_an_illegal_move_do_not_matter() {
    assert_table(
        outcome,
        &[
            ("{wrong}\nA -> ?", "illegal 3"),
            ("A -> ?\n{wrong}", "UnreadLine [1]"),
        ],
    );
}

#[test]
fn the_caller_may_choose_a_list_but_not_a_part_of_one() {
    let two = "```\n{right}\n```\n```\n{wrong}\n```";
    assert_table(
        |(text, option)| outcome_with(text, option),
        &[
            ((two, "list=1"), "optimal 3"),
            ((two, "list=last"), "illegal 3"),
            ((two, "list=3"), "NoMoves []"),
            (
                ("<answer>{right}</answer>\n{wrong}", "list=last"),
                "optimal 3",
            ),
            (
                ("1. A->B\n2. A->C\nPart two\n1. B->C\n2. C->A", "list=last"),
                "SeveralLists [1, 4]",
            ),
        ],
    );
}

#[test]
fn a_template_excuses_other_lines_only_if_its_own_solve() {
    assert_table(
        |text| outcome_with(text, "template=Move {from} to {to}"),
        &[
            ("Move A to B\nC -> A\nMove A to C\nMove B to C", "optimal 3"),
            ("Move A to B\nA -> C\nMove B to C", "UnreadLine [2]"),
        ],
    );
}

#[test]
fn own_names_need_a_free_goal_and_one_name_for_each_peg() {
    assert_table(
        |(text, option)| outcome_with(text, option),
        &[
            (("up->mid\nup->low\nmid->low", ""), "UnknownPegs [1]"),
            (("up->mid\nup->low\nmid->low", "to=any"), "optimal 3"),
            (
                ("up->mid\nup->low\nmid->lowest", "to=any"),
                "UnreadLine [3]",
            ),
        ],
    );
}

#[test]
fn the_lists_of_a_json_body_must_be_equal() {
    assert_table(
        outcome,
        &[
            (
                r#"{"one": "{right}", "other": [[1,2],[1,3],[2,3]]}"#,
                "optimal 3",
            ),
            (
                r#"{"one": "{wrong}", "other": "{right}"}"#,
                "SeveralLists [1]",
            ),
            (r#"{"moves": [], "example": "{right}"}"#, "SeveralLists [1]"),
        ],
    );
}

#[test]
fn a_refusal_quotes_its_line_and_names_its_json_string() {
    let body = "{\n\"id\": 1,\n\"reply\": {\"text\": \"A->B\\r\\nA->?\\r\\nB->C\"}}";
    let refusal = judge(body, &task(2, "")).unwrap_err();

    assert_eq!(refusal.lines, [2]);
    let ending =
        r#"Line 2 is "A->?". Lines count from the start of the JSON string at .reply.text."#;
    assert!(refusal.to_string().ends_with(ending), "{refusal}");
}
