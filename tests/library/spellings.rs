//! What the verifier takes for a move.

use hanoi::{FirstPeg, Reason};

use crate::outputs::{assert_outcomes, check, classic, outcome, print, printed};

/// Each text must be read as exactly the three moves that solve two disks.
fn assert_optimal(texts: &[&str]) {
    assert_outcomes(2, texts.iter().map(|text| (text, "", "optimal 3")));
}

#[test]
fn sentences_and_arrows() {
    assert_optimal(&[
        "MOVE DISK 1 FROM TOWER A TO TOWER B\nMOVE DISK 2 FROM TOWER A TO TOWER C\nMOVE DISK 1 FROM TOWER B TO TOWER C",
        "Step 1: A -> B\nStep 2: A => C\nStep 3 - B ⟶ C",
        "1) move 1 from 1 to 2\n2) move 2 from 1 to 3\n3) move 1 from 2 to 3",
        "Move 7: from A to B\nMove 8: A -> C\nMove 9. Move the top disk from B to C",
        "* **Disk 1**: A → B\n• Disk 2 (large) moved from A to C\n> `B->C`",
        "A to B\nA to C\nB to C",
        "Move disk 1 from A to B. Move disk 2 from A to C, then move disk 1 from B to C.",
        "A->B (disk 1); A->C (disk 2); B->C (disk 1)",
        "A->B A->C B->C",
        "_Move disk 1 from the peg A to the peg B_\n2. __A -> C__\nB ➡\u{fe0f} C",
        "\x1b[1;32mA -> B\x1b[0m\nA -> \x1b[31mC\x1b[m\nB -> C",
        "1.0 -> 1\n2.0 -> 2\n3.1 -> 2",
        "| Step | Move |\n|---|---|\n| 1 | A → B |\n| 2 | A → C |\n| 3 | B → C |",
        r#"["Move disk 1 from A to B.", "Move disk 2 from A to C.", "Move disk 1 from B to C."]"#,
        "### Step 1: A -> B\n### Step 2: A -> C\n### Step 3: B -> C",
        "#1 A -> B\n#2 A -> C\n#3 B -> C",
        r"\(A \to B\), \(A \Rightarrow C\), \(B \longrightarrow C\)",
        "ab ac bc",
        "Move disk #1 from A to B\nMove disk #2 from A to C\nMove disk #1 from B to C",
        "1. Move the smallest disk from A to B.\n2. Move the largest disk from A to C.\n3. Move the smallest disk from B to C.",
        "First, move disk 1 from A to B.\nNext, move disk 2 from A to C.\nFinally, move disk 1 from B to C.",
        "Move disk 1 from A (source) to B (spare)\nMove disk 2 from A to C\nMove disk 1 from B to C!",
        "1. `A -> B`\n2. `A -> C`\n3. `B -> C`",
        "<ol>\n<li>A -> B</li>\n<li>A -> C</li>\n<li>B -> C</li>\n</ol>",
        "1. A -> B 2. A -> C 3. B -> C",
    ]);
}

#[test]
fn a_remark_is_not_a_second_move() {
    assert_optimal(&[
        "Move disk 1 from 0 to 1 [1,0,1]\nMove disk 2 from 0 to 2. [2,0,2]\nMove disk 1 from 1 to 2: [[1,1,2]]",
        "[1,0,1] - Move disk 1 from 0 to 1\n[2,0,2] (0 -> 2)\n1 -> 2 → [[],[],[2,1]]",
        "Move disk 1 from A to B → A=[2], B=[1]\nA -> C\nB -> C",
        "moves = [\n'Move disk 1 from A to B to clear disk 2',\n'A -> C: the big one',\n'B -> C']",
        "A -> B to free disk 2\nA -> C # not B -> A\nB -> C // done",
        "A -> B (frees disk 2)\nA -> C\nB -> C (onto disk 2)",
        "A to B... done\nA to C ... done\nB to C ...",
        "A -> B # ...\nA -> C\n# <think>\nB -> C",
        "A -> B, 2 left\nA -> C, 1 left\nB -> C, 0 left",
        "A -> B\n# A -> C\n// C -> A\nA -> C\nB -> C",
    ]);
}

#[test]
fn brackets() {
    assert_optimal(&[
        "((1, 'A', 'B'), (2, 'A', 'C'), (1, 'B', 'C'))",
        r#"1. {"source":"A","target":"B"} 2. {"from":"A","to":"C"} Step 3: {"from":"B","destination":"C"}"#,
        r#"{"disks":2,"from":"A","to":"C","solution":[[1,0,1],[2,0,2],[1,1,2]]}"#,
        "solution = ((1,2),(1,3),(2,3))",
        "So: [('a','b'),('a','c'),('b','c')]",
        "[(a,b),(a,c),(b,c)]",
        "[[1 0 1]\n [2 0 2]\n [1 1 2]]",
        "1. [1, 0, 1]\n2. [2, 0, 2]\n- [\"1\", \"1\", \"2\"]",
        "The answer is [[1,0,1],[2,0,2],[1,1,2]], I think.",
        r##"{"total":9,"to_peg":"B","fromPeg":"A","why":"#1, \"small\"","state":[[2],[1],[]]}{'from':'A','to':'C'}{from:"peg B",to:"peg C",disk:1}"##,
        r#"{"from":"A","to":"C","moves":[["A","B"],["A","C"],["B","C"]]}"#,
        "[[1.0, 0.0, 1.0], [2.00, 0, 2], [1, 1, 2]]",
        "[\n [\n  1,\n  0,\n  1\n ],\n [2, 0, 2,],\n [1,\n 1, 2]\n]",
        "```json\n[\n {\n  \"from\": \"A\",\n  \"to\": \"B\"\n },\n {\"from\": \"A\", \"to\": \"C\"},\n {\"from\": \"B\", \"to\": \"C\"}\n]\n```",
    ]);
}

#[test]
fn rows_as_people_save_them() {
    assert_optimal(&[
        "1\t1\tA\tB\n2\t2\tA\tC\n3\t1\tB\tC\n",
        "My solution,,\r\n,,\r\nDISK,FROM,TO\r\n1,a,b\r\n,,\r\n2,a,c\r\n1,b,c\r\n\x1a",
        "sep=;\n\"From peg\";\"To peg\";\"Note\"\n\"A\";\"B\";\"small; first, #1\"\n\"A\";\"C\";\nB;C",
        ",1,A,B,\n,2,A,C,\n,1,B,C,\n",
        "\tto\tfrom\n0\tB\tA\n1\tC\tA\n2\tC\tB\n",
        "1.0,0.0,1.0\n2.0,0.0,2.0\n1.0,1.0,2.0",
        "Move #,From,To\n1,A,B\n2,A,C\n3,B,C",
        "#;Source;Destination\n1;A;B\n2;A;C\n3;B;C",
        "| # | From | To |\n|-|-|-|\n| 1 | A | B |\n| 2 | A | C |\n| 3 | B | C |",
        "Format: from to\n# from left, to right\n1 2\n1 3\n2 3",
        "total,to,from\n3,B,A\n3,C,A\n3,C,B\n",
        "tocol,fromcol\nB,A\nC,A\nC,B\n",
        "to disk from\n2 1 1\n3 2 1\n3 1 2\n",
        "| From | To | Disk |\n|---|---|---|\n| A | B | 1 |\n| A | C | 2 |\n| B | C | 1 |",
        "Solution from start to finish\r  1   2\r  1   3  # the big one\r  2\u{a0} 3 \t\r",
        "From the start, to be quite safe, go slowly\n1,A,B\n2,A,C\n1,B,C",
        "Step,Disk,From,To\n1,1,A,B\n#REF!,2,A,C\n3,1,B,C",
        "Step Disk From To\n1 1 A B\n2 2 A C\n3 1 B C",
        "Disk,From,To\nDisk 1,Peg A,Peg B\nDisk 2,Peg A,Peg C\nDisk 1,Peg B,Peg C\nTotal,3,",
        "1 | A | B\n2 | A | C\n1 | B | C",
        "1, A, B\n2, A, C\n3, B, C",
    ]);
}

#[test]
fn prose_and_positions_hold_no_move() {
    for text in [
        "If you were to ask me how to begin, I would say that you could move disk 1 from A to C.",
        "Call hanoi(1, 0, 2).",
        "A -> B -> C",
        "1 to 3 disks are easy",
        "Move disk 1 to 3",
        "Move 1 to C",
        "Move 2 disks from A to B",
        "Start: [[3,2,1],[],[]]\n[[3,2],[1],[]]",
        "[3, 2, 1] [] []\n[1] [] [3, 2]\nStep 0: [3,2] [1] []",
        "def solve():\n    moves.append((1, 3))\n    return moves",
        "def solve(a, c):\n    return [(a, c)]\nprint(solve)",
        "disk,from,to\n1,0",
        "1 12",
        "[1,0,2,1]",
        "[1,0,2)",
        "[1.05,2]",
        "1,0,2.5",
        "A -> Cé",
        "# A -> C",
        "1:from A to B2:from A to C3:from B to C",
        "A --> BA --> CB --> C",
        "31 21 32 3",
        "step,disk,from,to1,1,A,B2,2,A,C3,1,B,C",
    ] {
        assert_eq!(check(3, text, "").ok(), None, "{text:?}");
    }
}

#[test]
fn a_number_that_varies_with_the_moves_is_the_disk() {
    for line in [
        "{d}: {f} -> {t}\n",
        "{s}. {f} -> {t} (disk {d})\n",
        "{f} -> {t} [{d}]\n",
        "{s}) Ring {d}: {f} to {t}\n",
        "{d}:{f}{t}\n",
        "{s};{d};{f};{t}\n",
        "{\"ring\": {d}, \"from\": \"{f}\", \"to\": \"{t}\"}\n",
        "{f} gives {t} number {d}\n",
    ] {
        let mut moves = classic(3);
        moves[3].disk = 2;
        let wrong = print(&moves, &[line], "A,B,C").concat();
        let fault = check(3, &wrong, "").unwrap().fault.unwrap();

        assert_eq!(
            (fault.step, fault.reason),
            (4, Reason::WrongDisk),
            "{wrong}"
        );
        assert_outcomes(3, [(printed(3, line, "A,B,C"), "", "optimal 7")]);
    }
}

#[test]
fn a_wrong_disk_is_the_fault_wherever_it_is_named() {
    for line in [
        "[{d},{f},{t}],",
        "{d}: {f} -> {t}\n",
        "{f} -> {t} with disk {d}\n",
        "{f} -> {t} (disk {d} moved)\n",
        "{f} -> {t} (disk {d}, step {s})\n",
        "Disk {d} goes: {f} -> {t}\n",
        "Disk: {d}, From: {f}, To: {t}\n",
        "Lege Scheibe {d} von {f} auf {t}\n",
        r#"{"disk": {d}, "move": "{f} -> {t}"},"#,
    ] {
        for disk in [2, 4] {
            let mut moves = classic(3);
            moves[3].disk = disk;
            let text = print(&moves, &[line], "0,1,2").concat();
            let text = match text.strip_suffix(',') {
                Some(items) => format!("[{items}]"),
                None => text,
            };

            let fault = check(3, &text, "").expect(&text).fault.expect(&text);
            assert_eq!((fault.step, fault.reason), (4, Reason::WrongDisk), "{text}");
        }
    }
}

/// Each text has one line that may be a move and cannot be read.
fn assert_unread(rows: &[(&str, u64)]) {
    for &(text, line) in rows {
        assert_eq!(
            outcome(2, text, ""),
            format!("UnreadLine [{line}]"),
            "{text}"
        );
    }
}

#[test]
fn words_that_are_nearly_a_move_withhold_the_verdict() {
    assert_unread(&[
        ("A -> B\nA -> \nB -> C", 2),
        ("A -> B\nA -> C\nB -> C or A", 3),
        ("A -> B\nA -> C/B\nB -> C", 2),
        ("A -> B\nA -> C -> B\nB -> C", 2),
        ("A -> B\n~~A -> C~~\nB -> C", 2),
        ("A ~ B\nA -> C\nB -> C", 1),
        ("A -> B\nA -> C\nB -> C\nso C hands one to A", 4),
        ("A -> B, A -> ?, B -> C", 1),
        ("A -> B, A -> C, B ->", 1),
        ("A -> B\nA ~ C  [[], [1], [2]]\nB -> C", 2),
        (
            "Disk 1 from A to B\nPhase 2: from A to C\nDisk 2 from A to C",
            2,
        ),
        ("A -> B\nA -> C\nB -> C\nReturn disk 1 from C to A", 4),
    ]);
}

#[test]
fn a_broken_row_or_item_withholds_the_verdict() {
    assert_unread(&[
        ("1,1,A,B\n#REF!,2,A,C\n3,1,B,C", 2),
        ("1\t1\t0\t1\n#REF!\t2\t0\t2\n3\t1\t1\t2", 2),
        ("disk,from,to\n1,A,B\n2,A,\n1,B,C", 3),
        ("disk,from,to\n1,A,B\n#N/A,A,C\n1,B,C", 3),
        ("1,0,1\n2,0\n1,1,2", 2),
        ("1 2\n1 x\n2 3", 2),
        ("[[1,0,1],[2,0,2],[1,1,2],[1,2,null]]", 1),
        ("[[1,0,1],[2,0],[1,1,2]]", 1),
        ("[[1,0,1,1],[2,0,2],[1,1,2]]", 1),
        ("[\n[1,0,1],\n[2,0,?],\n[1,1,2]\n]", 3),
        (
            r#"[{"from":"A","to":"B"},{"from":"A"},{"from":"B","to":"C"}]"#,
            1,
        ),
        (r#"[{"from":"A","to":"B"},{"from":"A","to":null}]"#, 1),
        (r#"[{"from":"A","to":"B"},{"from":null,"to":null}]"#, 1),
        (r#"["A -> B", "A -> ?", "B -> C"]"#, 1),
    ]);
}

#[test]
fn titles_and_totals_do_no_harm() {
    assert_optimal(&[
        "Homework 2\n1 2\n1 3\n2 3\nTotal 3",
        "Moving 2 disks from A to C\nA -> B\nA -> C\nB -> C\nThat took 3 moves.",
        "From A to C:\nA -> B\nA -> C\nB -> C\nA B C",
        "A -> B\nA -> C\nB -> C\nNow both disks are on C.",
        "A -> B\nA -> C\nB -> C\n<answer>see above</answer>",
        "A -> B followed by A -> C\nB -> C",
    ]);
}

#[test]
fn a_plain_mistake_gets_its_verdict() {
    let rows = [
        (
            "1. A -> B\n2. Move disk 2 from A to B\n3. A -> C\n4. B -> C",
            "illegal 4",
        ),
        (
            "A -> C # not the final answer\nA -> B\nA -> C\nB -> C",
            "illegal 4",
        ),
        ("A -> B\nA -> B\nA -> \nB -> C", "illegal 3"),
    ];
    assert_outcomes(2, rows.map(|(text, expected)| (text, "", expected)));
}

#[test]
fn a_list_that_does_far_better_when_read_otherwise_is_refused_until_that_is_settled() {
    let (pairs, swapped) = (
        printed(3, "{f} {t}\n", "1,2,3"),
        printed(3, "{t} {f}\n", "A,B,C"),
    );
    let largest_first = "3 A C\n2 A B\n3 C B\n1 A C\n3 B A\n2 B C\n3 A C";
    assert_outcomes(
        3,
        [
            (swapped.as_str(), "", "OtherReading [1]"),
            (&swapped, "template={to} {from}", "optimal 7"),
            (&pairs, "first_peg=0", "illegal 7"),
            (largest_first, "", "OtherReading [1]"),
            (largest_first, "first_disk=1", "illegal 7"),
            (
                &printed(3, "Move {d} to {t}\n", "1,2,3"),
                "",
                "OtherReading",
            ),
            (
                &printed(3, "[{d},{f},{t}]\n", "0,1,2"),
                "names=1,2,3",
                "optimal 7",
            ),
        ],
    );
    assert_outcomes(
        1,
        [
            ("[1,1,2]", "to=any", "OtherReading [1]"),
            ("[1,1,2]", "to=any&first_peg=1", "optimal 1"),
        ],
    );
}

#[test]
fn the_reading_tells_the_lines() {
    let text = "Title\r\n\r\n[1,\r0,1]\n# note\noops\n;;\nnext: [[2,0,2]]\n[1,\n1,2]\nThe end\n";
    let reading = check(2, text, "").unwrap().reading;
    assert_eq!((reading.first_line, reading.last_line), (Some(3), Some(9)));
    assert_eq!(
        (reading.skipped_lines, reading.first_skipped_line),
        (1, Some(6))
    );
    let doubt = check(1, "1. A -> B\n3. B -> C", "").unwrap().reading.doubt;
    assert_eq!(doubt.unwrap(), "The step numbers jump at line 2.");
}

#[test]
fn numbered_pegs_count_from_what_the_whole_list_shows() {
    for (text, first_peg) in [
        ("0 1\n0 2", Some(FirstPeg::Zero)),
        ("[1,1,2]\n[2,1,3]", Some(FirstPeg::One)),
        ("[1,1,2]", Some(FirstPeg::Zero)),
        ("[1,2]", Some(FirstPeg::One)),
        ("1,1,2", Some(FirstPeg::One)),
        ("A B", None),
    ] {
        assert_eq!(
            check(2, text, "").unwrap().reading.first_peg,
            first_peg,
            "{text:?}"
        );
    }
}

#[test]
fn a_fault_gives_the_first_reason_in_the_list_s_own_terms() {
    let huge = "9".repeat(400);
    for (text, reason, detail) in [
        (
            "A -> X",
            Reason::NoSuchPeg,
            "there is no peg X: the pegs are A, B, C",
        ),
        (
            "1 -> 257",
            Reason::NoSuchPeg,
            "there is no peg above 9: the pegs are 1, 2, 3",
        ),
        (
            &format!("[1,0,{huge}]"),
            Reason::NoSuchPeg,
            "there is no peg above 9: the pegs are 0, 1, 2",
        ),
        (
            "2,B,B",
            Reason::SamePeg,
            "the move starts and ends on peg B",
        ),
        ("2,2,3", Reason::EmptyPeg, "peg 2 has no disk to move"),
        (
            "[257,0,2]",
            Reason::WrongDisk,
            "the disk that it names is not on top of peg 0: disk 1 is",
        ),
        (
            "1 A B\n1 A B",
            Reason::WrongDisk,
            "disk 1 is not on top of peg A: disk 2 is",
        ),
        (
            "A B\nA B",
            Reason::LargerOnSmaller,
            "disk 2 cannot go on disk 1 on peg B",
        ),
    ] {
        let fault = check(2, text, "").unwrap().fault.unwrap();
        assert_eq!((fault.reason, fault.detail.as_str()), (reason, detail));
    }
}

#[test]
fn long_remarks_and_deep_indents_change_nothing() {
    let (remark, indent) = ("so it goes ".repeat(9000), " ".repeat(50_000));
    assert_optimal(&[&format!("A->B {remark}\nA->C # {remark}\n{indent}B->C")]);
}
