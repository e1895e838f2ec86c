use super::texts;
use crate::verify::lines::END_OF_ITEM;
use crate::verify::testing::assert_table;

/// Each text that is not empty, after its path or else its first line. `|` ends an array's item.
fn show(body: &str) -> String {
    let texts = texts(body, None);
    let mut shown = Vec::new();

    for text in texts.all.iter().filter(|text| !text.content.is_empty()) {
        let place = text.path.clone().unwrap_or(text.first_line.to_string());
        shown.push(format!(
            "{place}={}",
            text.content.replace(END_OF_ITEM, "|")
        ));
    }
    if texts.has_empty_list {
        shown.push("an empty list".to_owned());
    }
    shown.join(" & ")
}

#[test]
fn only_colour_codes_are_removed() {
    assert_table(
        show,
        &[
            ("A -> \x1b[01;31m\x1b[KC\x1b[m\x1b[K", "1=A -> C"),
            ("\x1b[H\x1b[2JA\x1b(B\x1b[m -> C", "1=A -> C"),
            ("A -> C\n\x1b]\nC -> A", "1=A -> C\n]\nC -> A"),
            ("\x1b[A -> C", "1=[A -> C"),
        ],
    );
}

#[test]
fn finished_thinking_is_dropped_and_its_lines_still_count() {
    assert_table(
        show,
        &[
            ("<think>\nA -> B\n</think>A -> C", "3=A -> C"),
            ("A -> B</THINKING>\r\nB -> A</reasoning>A -> C", "2=A -> C"),
            ("A -> C, and no `</think>`", "1=A -> C, and no `</think>`"),
        ],
    );
}

#[test]
fn each_json_string_is_a_text() {
    assert_table(
        show,
        &[
            (r#""A -> B\nB \u2192 C""#, ".=A -> B\nB → C"),
            (
                r#"{"id": 7, "reply": {"text": "A -> C"}}"#,
                ".reply.text=A -> C",
            ),
            (
                r#"{"choices": [{"text": "A\nB"}, {"text": "C\nD"}]}"#,
                ".choices[0].text=A\nB & .choices[1].text=C\nD",
            ),
            (
                r#"{"text": "<think>A -> B</think>\u001b[1mA -> C"}"#,
                ".text=A -> C",
            ),
        ],
    );
}

#[test]
fn an_array_is_one_text_with_the_lines_of_the_body() {
    assert_table(
        show,
        &[
            (r#"["A -> B", "A -> C"]"#, "1=A -> B|A -> C|"),
            (
                "{\"moves\": [\n\"A -> B\",\n\n{\"from\":\n\"A\"}]}",
                "1=\nA -> B|\n\n{from: A}|",
            ),
            ("{\"n\": 1,\n\"moves\": [[1,0,2]]}", "2=[[1,0,2]]"),
            (
                r#"{"from": "A", "to": "C"}"#,
                r#"1={"from": "A", "to": "C"}"#,
            ),
            ("[ ]", "an empty list"),
            (r#"{"moves": []}"#, "an empty list"),
        ],
    );
}

#[test]
fn thinking_in_json_is_dropped() {
    assert_table(
        show,
        &[
            (
                r#"{"reasoning_content": "A -> B", "content": "A -> C"}"#,
                ".content=A -> C",
            ),
            (
                r#"[{"type": "reasoning", "text": "A\nB"}, "A\nC"]"#,
                "[1]=A\nC",
            ),
            (
                r#"[{"text": "A -> B", "thought": true}, {"text": "A -> C"}]"#,
                "1=|{text: A -> C}|",
            ),
            (r#"[{"to": "C", "reasoning": "A -> B"}]"#, "1={to: C}|"),
        ],
    );
}
