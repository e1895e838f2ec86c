use super::{Cursor, Mark};
use crate::verify::testing::assert_table;

/// Each line as `number/section: text`. `f` follows in a fence, `L` under a label and `F` under a
/// final mark.
fn show(text: &str) -> String {
    let mut cursor = Cursor::at(1);
    let mut rest = text;
    let mut shown = Vec::new();

    while !rest.is_empty() {
        let (lines, after) = cursor.read(rest, None);
        for line in lines {
            let fence = if line.setting.fence.is_some() {
                "f"
            } else {
                ""
            };
            let mark = match line.setting.mark {
                Mark::None => "",
                Mark::Label => "L",
                Mark::Final => "F",
            };
            shown.push(format!(
                "{}/{}{fence}{mark}: {}",
                line.number,
                line.setting.section,
                line.text.trim()
            ));
        }
        rest = after;
    }
    shown.join(" | ")
}

#[test]
fn any_line_break_counts_once_and_blank_lines_give_nothing() {
    assert_table(
        show,
        &[
            ("a\nb\r\nc\rd", "1/0: a | 2/0: b | 3/0: c | 4/0: d"),
            ("a\n \n\nb\n", "1/0: a | 4/0: b"),
        ],
    );
}

#[test]
fn a_mark_holds_until_it_is_closed() {
    assert_table(
        show,
        &[
            (
                "a <ANSWER>b\nc</answer> d",
                "1/0: a | 1/1F: b | 2/1F: c | 2/2: d",
            ),
            (
                r"$\boxed{\text{a}, b}$ c",
                r"1/0: $ | 1/1F: {\text{a}, b} | 1/2: $ c",
            ),
            ("moves = [[1],\n[2]] a", "1/1L: [[1], | 2/1L: [2]] | 2/2: a"),
            ("<result>moves = [a] b</result>", "1/2F: [a] | 1/3F: b"),
            ("# Final Answer\n```\na\n```\nb", "3/1fF: a | 5/1: b"),
            ("moves = 7", "1/0: moves = 7"),
        ],
    );
}

#[test]
fn dots_begin_a_section_only_where_they_stand_for_moves() {
    assert_table(
        show,
        &[
            ("a\n...\nb", "1/0: a | 3/1: b"),
            ("moves = [a, …, b]", "1/1L: [a, | 1/2: , b]"),
            ("a\n# ... and so on\nb", "1/0: a | 3/1: b"),
            ("A to C...\n...|...", "1/0: A to C... | 2/0: ...|..."),
        ],
    );
}

#[test]
fn comments_quotations_and_open_thinking_are_dropped() {
    assert_table(
        show,
        &[
            ("A -> C # not B\n// no\n# no", "1/0: A -> C"),
            (
                "## Step #1\n| # | disk # 1 |",
                "1/0: ## Step #1 | 2/0: | # | disk # 1 |",
            ),
            (
                "They showed `<answer>A, B` too",
                "1/0: They showed | 1/0: too",
            ),
            (
                "1. `A -> B`\nMove the disk `1` now",
                "1/0: 1. `A -> B` | 2/0: Move the disk `1` now",
            ),
            ("a <think>b\nc <answer>d", "1/0: a | 2/1F: d"),
        ],
    );
}

#[test]
fn an_item_on_several_lines_is_one_line() {
    assert_table(
        show,
        &[
            ("[\n{\nto: C\n},\nx", "1/0: [ | 2/0: {\nto: C\n}, | 5/0: x"),
            ("[1,\n0, 2]\nx", "1/0: [1,\n0, 2] | 3/0: x"),
            ("[\nA -> C\n]", "1/0: [ | 2/0: A -> C | 3/0: ]"),
        ],
    );
}

#[test]
fn a_long_line_is_cut_between_its_items() {
    for item in [
        "[1, 0, 2], ",
        "{\"from\": \"A\", \"to\": \"C\"}, ",
        "A -> C, ",
        "A -> C ",
    ] {
        let shown = show(&item.repeat(3000));
        let parts: Vec<&str> = shown.split(" | ").collect();
        let first = item.chars().next().unwrap();

        assert!(parts.len() > 2, "{item}");
        for part in parts {
            let text = part
                .strip_prefix("1/0: ")
                .unwrap()
                .trim_start_matches([',', ' ']);
            assert!(text.starts_with(first), "{item} is cut before {text:.20}");
        }
    }
}
