//! Which part of a model's reply is the list.

use hanoi::Verdict;

use crate::outputs::{check, check_with, options, printed};

const RIGHT: &str = "A->B\nA->C\nB->C";
const WRONG: &str = "A->C\nA->B";

#[test]
fn the_last_answer_that_holds_a_move_stands_for_the_body() {
    for text in [
        format!("moves = [[1,0,2]]\n<ANSWER>{RIGHT}</Answer>\n```\n{WRONG}\n```"),
        format!("<answer>{WRONG}</answer> No: <answer>\n{RIGHT}"),
        format!("In <answer> tags:\n{WRONG}\n<answer>{RIGHT}</answer> as <answer></answer> asks"),
        format!("```\n<answer>{WRONG}\n```\n{RIGHT}\n```</answer>\n```"),
        format!("<think><answer>{WRONG}</answer></think>{WRONG}</THINK>{RIGHT}"),
        format!("{}</think>{RIGHT}", format!("```\n{WRONG}\n").repeat(9999)),
    ] {
        let report = check(2, &text);
        assert_eq!((report.verdict, report.reading.doubt), (Verdict::Optimal, None), "{text:.200}");
    }
    assert!(check_with(2, &format!("{RIGHT}</think>No idea."), Default::default()).is_err());
}

#[test]
fn an_answer_s_wording_is_learned_however_much_comes_before_it() {
    let answer = printed(3, &["Schiebe {d} von {f} nach {t}\n"], "links,Mitte,rechts").concat();
    let text = format!(
        "{}<answer>{answer}</answer>",
        "Try this:\n```\nA->B\nA->C\nB->C\n```\n".repeat(9000)
    );
    let report = check_with(3, &text, options(true, None, None)).unwrap();
    assert_eq!((report.verdict, report.reading.first_line), (Verdict::Optimal, Some(54_001)));
}

#[test]
fn a_body_that_is_one_json_string_is_its_text() {
    let text = format!("{}\n<answer>\t\"A\" → B\r\nA->C\nB->C", "😀 é ".repeat(30_000));
    let ascii: String = text.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect();
    for body in [format!(" {}\n", serde_json::to_string(&text).unwrap()), format!("\"{ascii}\"")] {
        assert_eq!(check(2, &body), check(2, &text));
    }
    assert_eq!(check(2, &text).verdict, Verdict::Optimal);
    assert_eq!(check(2, r#""A->B\nA->C\nB->C" so"#).moves_read, 1);
    assert_eq!(check(2, "\"A->B\"\n\"A->C\"\n\"B->C\"").verdict, Verdict::Optimal);
}

#[test]
fn a_tool_call_is_a_move() {
    for call in [
        r#"{"type": "function", "function": {"name": "move", "arguments": "{\"from\": \"{f}\", \"to\": \"{t}\"}"}},"#,
        "{\n \"disk\": {d},\n \"input\": {\n  \"to\": \"{t}\",\n  \"from\": \"{f}\"\n },\n \"left\": []\n}\n",
    ] {
        let report =
            check(3, &format!("{{\"moves\": [{}]}}", printed(3, &[call], "A,B,C").concat()));
        assert_eq!((report.verdict, report.reading.skipped_lines), (Verdict::Optimal, 0), "{call}");
    }
}
