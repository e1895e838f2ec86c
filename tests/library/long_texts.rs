//! Texts of 2 MiB and more: what is read, and in how much memory.

use hanoi::{Format, Listing, Solution, Verdict, Verifier};

use crate::outputs::{assert_outcomes, check, outcome, printed};

const MIB: usize = 1 << 20;

/// What a text of 2 MiB may repeat to make work.
const UNITS: &[&str] = &[
    "[1,0,2],\n",
    "AC\n",
    "[",
    "[[1,0,2],{",
    "{\"a\":",
    "<answer>",
    "</think>",
    "<",
    "a\n",
    "```\nA->B\n",
    "A->B\n1 3\n",
    "A->B\n[A,C]\nB to C\n",
    "A->B, ",
    "A->B\n\n",
    "A->\n",
    "so A gives B 1\nso B gives C 2\nso C gives A 1\n",
];

#[test]
fn a_list_goes_on_past_2_mib_in_every_format() {
    for &format in Format::ALL {
        let disks = if matches!(format, Format::Pairs) {
            20
        } else {
            18 + u8::from(format == Format::Arrow)
        };
        let solution = Solution::classic(disks).unwrap();
        let listing = Listing::new(&solution, format, 0, None).unwrap();
        assert!(
            listing.byte_len() > (2 * MIB + MIB / 8) as u64,
            "{format:?}"
        );
        let mut verifier = Verifier::new(&solution, None);
        listing.chunks().for_each(|chunk| verifier.feed(&chunk));
        let report = verifier.finish().unwrap();
        assert_eq!(
            (report.verdict, report.moves_read),
            (Verdict::Optimal, (1 << disks) - 1)
        );
    }
}

#[test]
fn past_2_mib_nothing_but_one_list_is_read() {
    let list = printed(17, "Lege {d} von {f} auf {t}\n", "A,B,C");
    let prose = "Let me think about it.\n".repeat(100_000);
    assert_outcomes(
        17,
        [
            (
                format!("<think>A -> B</think>\n```\n{list}```\nDone."),
                "",
                "optimal 131071",
            ),
            (format!("{list}Lege 2 von C auf A\n"), "", "illegal 131072"),
            (
                format!("{list}Lege 2 von C auf\n"),
                "",
                "UnreadLine [131072]",
            ),
            (
                format!("{list}Final answer: A -> B"),
                "",
                "TooLong [131072]",
            ),
            (format!("{list}Again:\n{list}"), "", "SeveralLists"),
            (format!("{list}</think>A -> B"), "", "TooLong"),
            (format!("{prose}A -> B"), "", "TooLong"),
            (serde_json::to_string(&list).unwrap(), "", "TooLong"),
        ],
    );
}

#[test]
fn long_lists_of_triples_are_read_alike_with_and_without_the_shortcut() {
    let rows = [(",\n", "[18,"), (",\n", "[x,"), (",", "[19,")];
    for (separator, changed) in rows {
        let text = printed(19, &format!("[{{d}},{{f}},{{t}}]{separator}"), "0,1,2");
        let text = text.replace("[19,", changed);
        assert_eq!(
            check(19, &text, ""),
            check(19, &text.replace("],", "] ,"), ""),
            "{changed}"
        );
    }
}

#[test]
fn a_long_list_that_is_told_twice_gets_no_verdict_as_one() {
    let list = printed(13, "{f} -> {t}\n", "A,B,C");
    assert!(outcome(13, &format!("{list}Again:\n{list}"), "").starts_with("SeveralLists"));
}

#[test]
fn memory_is_bounded_while_storing_reading_and_streaming() {
    let solution = Solution::classic(20).unwrap();
    let in_json = format!("{{\"text\": \"{}\"}}", "A -> B\\n".repeat(MIB / 4 - 2));
    let texts = UNITS.iter().map(|unit| unit.repeat(2 * MIB / unit.len()));
    for text in texts.chain([in_json]) {
        let (mut verifier, start) = (Verifier::new(&solution, None), &text[..20]);
        let stored = allocation_counter::measure(|| verifier.feed(text.as_bytes())).bytes_max;
        assert!(
            stored < (22 * MIB / 10) as u64,
            "{start:?} is stored in {stored} bytes"
        );
        let read = allocation_counter::measure(|| drop(verifier.finish())).bytes_max;
        assert!(
            read < 5 * MIB as u64,
            "{start:?} is read in {read} bytes more"
        );
    }
    for unit in ["[1,0,2],\n", "AC\n", "A->B\nA->\n"] {
        let (mut verifier, text) = (
            Verifier::new(&solution, None),
            unit.repeat(5 * MIB / 2 / unit.len()),
        );
        let held = allocation_counter::measure(|| verifier.feed(text.as_bytes())).bytes_current;
        let more = allocation_counter::measure(|| verifier.feed(text.as_bytes())).bytes_max;
        assert!(
            held as u64 + more < 2 * MIB as u64,
            "{unit:?} streams in {held} + {more} bytes"
        );
    }
}
