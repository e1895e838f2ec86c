use crate::verify::testing::{assert_table, read, task};

/// Each list as the lines of its moves.
fn show(text: &str) -> String {
    let lists = read(text, &task(3, "")).grouped.lists;
    let lines_of = |list: &super::List| {
        let lines: Vec<String> = list
            .moves
            .iter()
            .map(|entry| entry.line.to_string())
            .collect();
        lines.join(" ")
    };
    lists.iter().map(lines_of).collect::<Vec<_>>().join(" & ")
}

#[test]
fn words_data_and_rows_make_separate_lists() {
    assert_table(
        show,
        &[
            ("A -> B\n[1,0,1]\nA -> C\n[2,0,2]", "1 3 & 2 4"),
            ("1 2\n1 1 3\n1 3", "1 3 & 2"),
            ("A -> B\nMove disk 2 from A to C", "1 2"),
        ],
    );
}

#[test]
fn a_list_ends_at_a_mark_a_fence_or_dots() {
    assert_table(
        show,
        &[
            ("A -> B\n<answer>A -> C</answer>\nB -> C", "1 & 2 & 3"),
            ("A -> B\n```\nA -> C\n```", "1 & 3"),
            ("A -> B\n```\n| | |\n```\nA -> C", "1 5"),
            ("A -> B\n...\nA -> C", "1 & 3"),
        ],
    );
}

#[test]
fn a_list_ends_where_steps_start_again() {
    assert_table(
        show,
        &[
            ("1. A -> B\n2. A -> C\nAgain\n1. A -> C", "1 2 & 4"),
            ("1. A -> B\n2. A -> C\n3. B -> C\n1. A -> C", "1 2 3 & 4"),
            ("1: A -> B\n\n2: A -> C\n\n1: B -> C", "1 3 5"),
        ],
    );
}

#[test]
fn a_list_ends_where_lines_begin_in_another_way_after_a_gap() {
    assert_table(
        show,
        &[
            (
                "Move A to B\nMove A to C\n\n- A -> B\n- B -> C",
                "1 2 & 4 5",
            ),
            ("Move A to B\nNow the big one\nThen move A to C", "1 3"),
            ("1. Move A to B\n\n2. Take it from A to C", "1 3"),
            (
                "- A -> B\n\nThe big one goes from A to C.\n\n- B -> C",
                "1 3 5",
            ),
        ],
    );
}

#[test]
fn an_echo_and_a_repeated_part_count_once() {
    assert_table(
        show,
        &[
            (
                "### Step 1: Move A to B\n- Move A to B\n\n### Step 2: Move A to C\n- Move A to C",
                "1 4",
            ),
            ("Move A to B\nMove A to B", "1 2"),
            ("Move A to B\n- A -> B\nMove A to B\n- A -> B", "1 3"),
            ("1. Move A to B\n2. A -> B", "1 2"),
            ("A -> B\nA -> C\nOnce more\nA -> B\nA -> C", "1 2"),
        ],
    );
}

#[test]
fn lines_with_words_between_the_moves_are_counted() {
    let skipped = |text| {
        let skipped = read(text, &task(3, "")).grouped.lists[0].asides.skipped;
        format!("{} from {:?}", skipped.count, skipped.first_line)
    };
    assert_table(
        skipped,
        &[
            (
                "Title\nA -> B\n\n# note\n---\nA -> C\nThe end",
                "0 from None",
            ),
            ("A -> B\n\nWell\nA: 2 1\nA -> C\nThe end", "2 from Some(3)"),
        ],
    );
}
