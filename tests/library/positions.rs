//! Reading and writing positions.

use hanoi::{Peg, Position, Solution};
use proptest::prelude::*;

use crate::seeded;

#[test]
fn every_spelling_of_a_position_is_read() {
    for text in [
        "3,2/1/",
        " 3 , 02 / 1 / ",
        "[[3,2],[1],[]]",
        " [ [3, 2] ,\n[1], [ ] ] ",
    ] {
        let position = Position::parse(text, 3, 3).unwrap();
        assert_eq!(position.stacks(), [vec![3, 2], vec![1], vec![]]);
    }

    assert_eq!(Position::parse(" d ", 2, 4).unwrap().to_string(), "///2,1");
    assert_eq!(Position::parse("//", 0, 3).unwrap().stacks(), [[0u8; 0]; 3]);
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    for (text, cause) in [
        ("3,2//", "disk 1 is missing"),
        ("3,2/2/1", "disk 2 is repeated on stack B"),
        (
            "3,2/1/4",
            "stack C holds an unknown disk '4': the disks are 1 to 3",
        ),
        ("3,2/1/0", "unknown disk '0'"),
        ("3,2/+1/", "unknown disk '+1'"),
        ("3,,2/1/", "unknown disk ''"),
        ("3/1,2/", "disk 2 is on the smaller disk 1 on stack B"),
        ("3,2/1", "3 stacks as in 3,2/1/, but found 2 stacks"),
        ("[[3,2],[1],[],[]]", "found 4 stacks"),
        ("2", "there is no peg 2"),
        ("D", "there is no peg D: the 3 pegs are A to C"),
        ("z", "there is no peg z"),
        ("[[3,2][1],[]]", "JSON array"),
        ("[[3,2],[1],[]", "JSON array"),
        ("[[3,2],[1],[],]", "JSON array"),
        ("[3,2,1]", "JSON array"),
    ] {
        let error = Position::parse(text, 3, 3).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_puzzle_out_of_range_is_refused() {
    let error = Solution::classic(129).unwrap_err().to_string();
    assert!(error.contains("0 to 128 disks, not 129"));

    let tower = |disks, pegs| Position::tower(disks, pegs, Peg::A);
    assert!(tower(3, 2).is_err());
    assert!(tower(3, 10).is_err());

    let mismatch = Solution::new(tower(3, 3).unwrap(), tower(4, 3).unwrap());
    assert!(mismatch.unwrap_err().to_string().contains("the goal has 4"));
}

proptest! {
    #![proptest_config(seeded::config(200))]

    #[test]
    fn a_position_reads_back_from_both_of_its_written_forms(
        solution in seeded::solution(128),
        random: u128,
    ) {
        let step = seeded::step_in(&solution, random);
        let position = solution.position_after(step).unwrap();
        let json = serde_json::to_string(&position.stacks()).unwrap();

        for text in [position.to_string(), json] {
            let read = Position::parse(&text, position.disks(), position.pegs());
            prop_assert_eq!(read, Ok(position));
        }
    }
}
