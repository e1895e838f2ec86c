//! What the verifier takes for a move, and for the list.

use hanoi::{FirstPeg, Reason, Refusal, Report, Solution, Verdict, Verifier};

fn check(disks: u8, text: impl AsRef<[u8]>) -> Result<Report, Refusal> {
    let mut verifier = Verifier::new(&Solution::classic(disks).unwrap(), None);
    verifier.feed(text.as_ref());
    verifier.finish()
}

/// Each text must be read as exactly the three moves that solve two disks.
fn assert_optimal(texts: &[&str]) {
    for text in texts {
        let report = check(2, text).unwrap_or_else(|_| panic!("no move in {text:?}"));
        let outcome = (report.verdict, report.moves_read, report.reading.skipped_lines);
        assert_eq!(outcome, (Verdict::Optimal, 3, 0), "{text:?}");
    }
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
    ]);
}

#[test]
fn a_remark_is_not_a_second_move() {
    assert_optimal(&[
        "Move disk 1 from 0 to 1 [1,0,1]\nMove disk 2 from 0 to 2. [2,0,2]\nMove disk 1 from 1 to 2: [[1,1,2]]",
        "[1,0,1] - Move disk 1 from 0 to 1\n[2,0,2] (0 -> 2)\n[1,1,2] → [[],[],[2,1]]",
        "Move disk 1 from A to B → A=[2], B=[1]\nA -> C\nB -> C",
        "moves = [\n'Move disk 1 from A to B to clear disk 2',\n'A -> C: the big one',\n'B -> C']",
        "A -> B to free disk 2\nA -> C # not B -> A\nB -> C // done",
    ]);
}

#[test]
fn brackets() {
    assert_optimal(&[
        "((1, 'A', 'B'), (2, 'A', 'C'), (1, 'B', 'C'))",
        "[\n [\n  1,\n  0,\n  1\n ],\n [2, 0, 2,],\n [1, # disk\n 1, 2]\n]",
        "[[1.0, 0.0, 1.0], [2.00, 0, 2]]\n{\"disk\":1.0,\"from\":1.0,\"to\":2.0}",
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
        "to disk from\n2 1 1\n3 2 1\n3 1 2\n",
        "| From | To | Disk |\n|---|---|---|\n| A | B | 1 |\n| A | C | 2 |\n| B | C | 1 |",
        "Solution from start to finish\r  1   2\r  1   3  # the big one\r  2\u{a0} 3 \t\r",
        "From the start, to be quite safe, go slowly\n1,A,B\n2,A,C\n1,B,C",
    ]);
}

#[test]
fn prose_and_positions_hold_no_move() {
    for text in [
        "You could move disk 1 from A to C.",
        "Call hanoi(1, 0, 2), or use [1, 0, 2] (A -> C).",
        "A -> B -> C",
        "1 to 3 disks are easy",
        "Move disk 1 to 3",
        "Move 1 to C",
        "Move 2 disks from A to B",
        "Start: [[3,2,1],[],[]]\n[[3,2],[1],[]]",
        "[3, 2, 1] [] []\n[1] [] [3, 2]\nStep 0: [3,2] [1] []",
        "moves.append((1, 3))",
        "return [(a, c)]",
        "return [[1, a, c]]",
        "1,,2",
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
        assert_eq!(check(3, text).ok(), None, "{text:?}");
    }
}

#[test]
fn the_list_is_the_last_labelled_one_else_the_last_fenced_one() {
    assert_optimal(&[
        "C->A\n```\nA->C\n```\nor\n```text\nA->B\nA->C\nB->C\n```\n```\nprint(1)\n```\nC->A",
        "```\nA->C\n```\n~~~\nA->B\nA->C\nB->C",
        "```A->B, A->C, B->C```",
        r##"{"why":"moves = [[1,0,2]] fails, as #2 is stuck: http://a.example","moves":[[1,0,1],[2,0,2],[1,1,2]],"illegal moves":[[2,0,2]]}"##,
        "~~~~~~\nA->B\nA->C\nB->C\n~~~~~~\n",
        "```\nto,from,disk\nC,A,1\n```\n```\n1 2\n1 3\n2 3\n```",
        "moves=[[1,0,2]] no, moves =\n[[1,0,1],[2,0,2],[1,1,2]]\n[1,2,0]\n```\nA->C\n```",
        "{'moves': [[1,0,1],[2,0,2],[1,1,2]]}\nFirst moves: [[1,0,1]]\nall_moves = [[1,0,2]]",
        "moves = [[1,0,1],[2,0,2],[1,1,2]]\n# moves = [[1,0,2]]\nmoves = [[disk, from, to], ...]",
        "moves = [\n[1,0,1],\n[2,0,2],\n[1,1,2],\nand so on\n[1,2,0]]",
    ]);
}

#[test]
fn the_reading_tells_the_lines() {
    let text = "Title\r\n\r\n[1,\r0,1] first\n# note\noops\n;;\n...\nnext: [[2,0,2]]\n[1,\n1,0]\nThe end\n";
    let reading = check(2, text).unwrap().reading;
    assert_eq!((reading.first_line, reading.last_line), (Some(3), Some(11)));
    assert_eq!((reading.skipped_lines, reading.first_skipped_line), (2, Some(6)));
    assert_eq!(check(2, "A->B\n\n[\n'A','B']").unwrap().fault.unwrap().line, 3);
}

#[test]
fn a_broken_item_that_hides_the_rest_of_its_line_is_reported() {
    let list = "[[1,0,1],[2,0,2],[1,1,2],[1,2,null],[2,2,0]]";
    let report = check(2, format!("Here:\n{list}")).unwrap();
    assert_eq!(
        (report.moves_read, report.reading.skipped_lines, report.reading.first_skipped_line),
        (3, 1, Some(2))
    );
    assert_optimal(&[&format!("moves = {list}"), "[[1,0,1]], [[2,0,2]]\n[1,1,2], [[],[],[2,1]]"]);
}

#[test]
fn numbered_pegs_count_from_what_the_whole_list_shows() {
    for (text, first_peg) in [
        ("1 2\n1 3\n2 0", Some(FirstPeg::Zero)),
        ("[1,1,2]\n[2,1,3]", Some(FirstPeg::One)),
        ("[1,1,2]", Some(FirstPeg::Zero)),
        ("[1,2]", Some(FirstPeg::One)),
        ("1,1,2", Some(FirstPeg::One)),
        ("0 1\n```\n1 2\n```", Some(FirstPeg::One)),
        ("A B", None),
    ] {
        assert_eq!(check(2, text).unwrap().reading.first_peg, first_peg, "{text:?}");
    }
}

#[test]
fn a_fault_gives_the_first_reason_in_the_list_s_own_terms() {
    let huge = "9".repeat(400);
    for (text, reason, detail) in [
        ("X -> X", Reason::NoSuchPeg, "there is no peg X: the pegs are A to C"),
        ("1 -> 257", Reason::NoSuchPeg, "there is no peg 257: the pegs are 1 to 3"),
        (
            &format!("[1,0,{huge}]"),
            Reason::NoSuchPeg,
            "there is no peg 4294967295 or more: the pegs are 0 to 2",
        ),
        ("2,B,B", Reason::SamePeg, "the move starts and ends on peg B"),
        ("2,2,3", Reason::EmptyPeg, "peg 2 has no disk to move"),
        ("[257,0,2]", Reason::WrongDisk, "disk 257 is not on top of peg 0: disk 1 is"),
        ("A B\n1 A B", Reason::WrongDisk, "disk 1 is not on top of peg A: disk 2 is"),
        ("A B\nA B", Reason::LargerOnSmaller, "disk 2 cannot go on disk 1 on peg B"),
    ] {
        let fault = check(2, text).unwrap().fault.unwrap();
        assert_eq!((fault.reason, fault.detail.as_str()), (reason, detail));
    }
}

#[test]
fn a_move_is_at_most_four_kibibytes_however_it_is_indented() {
    for indent in [0, 256, 257, 40_000] {
        for (start, end) in [("[1,0,", "2]"), ("A ->", "C"), ("A", "C")] {
            let padded = |len: usize| {
                format!("{:indent$}{start:width$}{end}\n", "", width = len - end.len())
            };
            assert_eq!(check(1, padded(4096)).unwrap().verdict, Verdict::Optimal);
            assert!(check(1, padded(4097)).is_err());
        }
    }
    let long_remarks =
        format!("A->B {0}\nA->C # {0}\n{1}\nB->C", "a b ".repeat(20_000), " ".repeat(50_000));
    assert_optimal(&[&long_remarks]);
}

#[test]
fn a_text_without_moves_is_told_the_cause() {
    let bytes: Vec<u8> = "A -> C\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (text, cause) in [
        (&bytes[..], "UTF-16 without a byte-order mark"),
        (b" \n", "is empty"),
        (b"disk,from,to\n1,A,", "no row under the header"),
        (b"\n[[1,NaN,2]]", r#"begins "[[1,NaN,2]]""#),
    ] {
        let error = check(1, text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
