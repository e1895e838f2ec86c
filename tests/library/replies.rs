//! Which part of a reply is the list.

use crate::outputs::{assert_outcomes, classic, print, printed};

/// In these rows, `{right}` solves two disks, `{wrong}` is illegal and `{short}` is unfinished.
fn assert_replies(rows: &[(&str, &'static str, &'static str)]) {
    let fill = |text: &str| {
        let line_break = if text.starts_with(['{', '[', '"']) && text.contains('"') {
            "\\n"
        } else {
            "\n"
        };
        let lists = [
            ("{right}", "A->B|A->C|B->C"),
            ("{wrong}", "A->C|A->C|B->C"),
            ("{short}", "A->B|A->C"),
        ];
        let fill = |text: String, (hole, list): &(&str, &str)| {
            text.replace(hole, &list.replace('|', line_break))
        };
        lists.iter().fold(text.to_owned(), fill)
    };
    assert_outcomes(
        2,
        rows.iter()
            .map(|&(text, query, expected)| (fill(text), query, expected)),
    );
}

#[test]
fn thinking_and_quotations_are_dropped() {
    assert_replies(&[
        (
            "<think><answer>{wrong}</answer></think>{wrong}</THINK>{right}",
            "",
            "optimal 3",
        ),
        ("{right}\n</reasoning>\n{short}", "", "unfinished 2"),
        ("{right}</think>No idea.", "", "NoMoves []"),
        ("<thinking>\n{right}", "", "NoMoves []"),
        ("<think>\n{wrong}\nFinal answer:\n{right}", "", "optimal 3"),
        ("{short}\n<think>\n{right}", "", "unfinished 2"),
        (
            "{right}\n\nDone. I left out `C -> A, A -> B` and `</think>`.",
            "",
            "optimal 3",
        ),
        (
            "First we move A -> B, and the rest is easy.\n\n{right}",
            "",
            "optimal 3",
        ),
        ("Final answer: `A->B, A->C, B->C`", "", "optimal 3"),
    ]);
}

#[test]
fn the_answer_is_the_last_list_with_the_strongest_mark() {
    assert_replies(&[
        (
            "<answer>{wrong}</answer> No: <ANSWER>\n{right}",
            "",
            "optimal 3",
        ),
        (
            "In <answer> tags:\n{wrong}\n<answer>{right}</answer> as <answer></answer> asks",
            "",
            "optimal 3",
        ),
        (
            "```\n{right}\n```\n**Final Answer**\n```\n{wrong}\n```",
            "",
            "illegal 3",
        ),
        ("```\n{wrong}\n```\nor\n~~~text\n{right}", "", "optimal 3"),
        ("{right}\nmoves = [[1,0,1],[2,0,2]]", "", "unfinished 2"),
        (
            "moves = [[1,0,1],[2,0,2],[1,1,2]]\n$\\boxed{[[1,0,2],[2,0,1]]}$",
            "",
            "unfinished 2",
        ),
    ]);
}

#[test]
fn a_mark_without_a_list_and_what_follows_a_marked_list_do_not_displace_it() {
    assert_replies(&[
        ("{right}\nIt takes $\\boxed{3}$ moves.", "", "optimal 3"),
        ("{right}\n<answer>3</answer>", "", "optimal 3"),
        (
            "{right}\nFinal answer:\nMove disk 2 to C",
            "",
            "UnreadLine [5]",
        ),
        ("{right}\nThe final answer is 3 moves.", "", "optimal 3"),
        (
            "moves =\n[[1,0,1],[2,0,2],[1,1,2]]\n# moves = [[1,0,2]]\nmoves = [[disk, from, to], ...]",
            "",
            "optimal 3",
        ),
        (
            "moves = [[1,0,1],[2,0,2],[1,1,2]]\nThe last ones:\n2 -> 3",
            "",
            "optimal 3",
        ),
        (
            "moves = [\n[1,0,1],\n# ... and so on\n[1,1,2]]",
            "",
            "unfinished 1",
        ),
        ("{short}\nIn short: [1,2], [1,3]", "", "SeveralLists [1, 3]"),
        ("{right}\nOnce more:\n{right}", "", "optimal 3"),
        (
            "A->B\nNow the large one.\n\nA->C\n```\n | | |\n```\nB->C",
            "",
            "optimal 3",
        ),
    ]);
}

#[test]
fn lists_that_differ_are_refused_until_one_is_chosen() {
    let (fenced, set_off) = (
        "```\n{right}\n```\n```\n{wrong}\n```",
        "{wrong}\nAgain:\n{right}",
    );
    assert_replies(&[
        (fenced, "", "SeveralLists [2, 7]"),
        (fenced, "list=1", "optimal 3"),
        (fenced, "list=last", "illegal 3"),
        (fenced, "list=3", "NoMoves []"),
        (set_off, "", "SeveralLists [1, 5]"),
        (set_off, "list=1", "illegal 3"),
        (set_off, "list=last", "optimal 3"),
        ("{right}\n\n{short}", "", "SeveralLists [1, 5]"),
        (
            "<answer>{right}</answer>\nOr rather:\n{wrong}",
            "",
            "SeveralLists [1, 5]",
        ),
        (
            "<answer>{short}</answer>\nOr rather:\n{right}",
            "",
            "SeveralLists [1, 4]",
        ),
        ("{short}\n...\nB->C", "", "SeveralLists [1, 4]"),
    ]);
}

#[test]
fn one_list_under_headings_that_each_count_from_1_gets_no_verdict_on_its_last_part() {
    let part = |moves| {
        format!(
            "Part:\n{}",
            print(moves, &["{s}. {f} -> {t}\n"], "A,B,C").concat()
        )
    };
    let moves = classic(4);
    let text = [&moves[..7], &moves[7..8], &moves[8..]].map(part).concat();
    let beside_more_disks = part(&moves[..2]) + &part(&moves);
    let marked = ["", "Final answer:\n", "<answer>"].map(|mark| format!("{mark}{text}"));
    assert_outcomes(4, marked.map(|text| (text, "", "SeveralLists")));
    assert_outcomes(3, [(beside_more_disks, "", "SeveralLists")]);
}

#[test]
fn a_list_that_fails_only_as_it_is_laid_out_gets_no_verdict() {
    let lines = |line| print(&classic(4), &[line], "A,B,C");
    let (cells, steps) = (
        lines("| {s} | {f} -> {t} "),
        lines("{s}. Scheibe {d} von {f} nach {t}\n"),
    );
    let side_by_side: String = (0..8)
        .map(|at| cells[at..].iter().step_by(8).cloned().collect::<String>() + "|\n")
        .collect();
    let redone = [&steps[..11].concat(), "Oops.\n", &steps[8..].concat()].concat();
    let (first, second) = (steps[..8].concat(), steps[8..].concat());
    let headed = format!(
        "Teil 1: 3 Scheiben von A nach B\n{first}\nTeil 2: 3 Scheiben von B nach C\n{second}"
    );
    assert_outcomes(
        4,
        [
            (side_by_side, "", "SeveralLists"),
            (redone, "", "SeveralLists"),
            (headed, "", "optimal 15"),
        ],
    );
}

#[test]
fn below_too_many_lists_only_the_answer_can_be_chosen() {
    let text = "```\nA -> B\n```\n".repeat(1100) + "A -> C";
    assert_outcomes(
        1,
        [(&text, "", "optimal 1"), (&text, "list=1", "SeveralLists")],
    );
}

#[test]
fn json_is_taken_apart() {
    assert_replies(&[
        (r#""{right}""#, "", "optimal 3"),
        (
            r#"{"text": "<think>{wrong}</think>{right}", "id": 7}"#,
            "",
            "optimal 3",
        ),
        (
            r#"{"content": "{short}", "Reasoning_content": "{right}"}"#,
            "",
            "unfinished 2",
        ),
        (
            r#"{"one": "{right}", "other": [[1,2],[1,3],[2,3]]}"#,
            "",
            "optimal 3",
        ),
        (
            r#"{"one": "{wrong}", "other": "{right}"}"#,
            "",
            "SeveralLists [1]",
        ),
        (
            r#"{"one": "{wrong}", "two": "{right}", "three": "{right}"}"#,
            "",
            "SeveralLists",
        ),
        (
            r#"{"choices": [{"text": "{wrong}"}, {"text": "{right}"}]}"#,
            "",
            "SeveralLists",
        ),
        (r#"{"moves": [], "example": "{right}"}"#, "", "SeveralLists"),
        (r#"{"moves": []}"#, "", "unfinished 0"),
        (
            r#"{"from": "A", "to": "C", "output": "{right}"}"#,
            "",
            "optimal 3",
        ),
    ]);
}

#[test]
fn a_json_array_of_lines_is_a_list() {
    assert_replies(&[
        (r#"["from,to", "A,B", "A,C", "B,C"]"#, "", "optimal 3"),
        (
            r#"["A\u2192B", "A\u2192C", "\u001b[1mB\u2192C"]"#,
            "",
            "optimal 3",
        ),
        (
            r#"[{"move": "A->B", "why": "to free it"}, {"move": "A->C", "why": "big"}, {"move": "B->C"}]"#,
            "",
            "optimal 3",
        ),
    ]);
}

#[test]
fn a_reply_that_is_still_in_pieces_gets_no_verdict() {
    let event =
        |piece| format!("data: {{\"choices\": [{{\"delta\": {{\"content\": \"{piece}\"}}}}]}}\n\n");
    let pieces = ["A to", " B, A to", " C", ", ", "B to C"]
        .map(event)
        .concat();
    assert_outcomes(2, [(pieces, "", "NoMoves")]);
}

#[test]
fn a_tool_call_is_a_move() {
    let calls = [
        r#"{"type": "function", "function": {"name": "move", "arguments": "{\"from\": \"{f}\", \"to\": \"{t}\"}"}},"#,
        "{\n \"disk\": {d},\n \"input\": {\n  \"to\": \"{t}\",\n  \"from\": \"{f}\"\n },\n \"left\": []\n},",
    ];
    let body = |call| {
        format!(
            "{{\"moves\": [{}]}}",
            printed(3, call, "A,B,C").trim_end_matches(',')
        )
    };
    assert_outcomes(3, calls.map(|call| (body(call), "", "optimal 7")));
    assert_outcomes(
        3,
        calls.map(|call| (printed(3, &format!("{call}\n"), "A,B,C"), "", "optimal 7")),
    );
}
