//! Texts of 2 MiB and more: what is read, and in how much memory.

use allocation_counter::measure;
use hanoi::{Format, Listing, Solution, Verdict, Verifier};

use crate::outputs::{assert_outcomes, check, classic, print, printed};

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
        let disks = match format {
            Format::Pairs => 20,
            Format::Arrow => 19,
            _ => 18,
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
                format!("{list}Lege 2 von C nach A\n"),
                "",
                "UnreadLine [131072]",
            ),
            (
                format!("{list}Final answer: A -> B"),
                "",
                "TooLong [131072]",
            ),
            (
                format!("{list}Final answer: disk 1 to B"),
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
fn a_fault_past_2_mib_is_found_at_its_line() {
    for line in [
        "[{d},{f},{t}],\n",
        "{s}. disk {d}: {f} -> {t}\n",
        "{\n\"disk\": {d}, \"from\": {f},\n\"to\": {t}},\n",
    ] {
        let mut moves = classic(18);
        moves[250_000].disk = 9;
        let text = print(&moves, &[line], "0,1,2").concat();

        let fault = check(18, &text, "").unwrap().fault.unwrap();
        let lines_each = line.matches('\n').count() as u64;
        assert_eq!(
            (fault.step, fault.line),
            (250_001, 250_000 * lines_each + 1),
            "{line}"
        );
    }
}

#[test]
fn a_list_on_one_line_goes_on_past_2_mib() {
    let items = [
        "[{d}, {f}, {t}], ",
        "{\"from\": {f}, \"to\": {t}}, ",
        "{f} -> {t} ",
    ];
    assert_outcomes(
        19,
        items.map(|item| (printed(19, item, "0,1,2"), "", "optimal 524287")),
    );
}

#[test]
fn a_long_list_may_have_drawings_and_may_be_told_twice() {
    let drawn = printed(17, "{f} -> {t}\nA: 3 2\n2 1 0\n", "A,B,C");
    assert_outcomes(17, [(drawn, "", "optimal 131071")]);

    let list = printed(13, "{f} -> {t}\n", "A,B,C");
    assert_outcomes(13, [(format!("{list}Again:\n{list}"), "", "optimal 8191")]);
}

#[test]
fn colours_change_nothing_wherever_the_pieces_of_a_long_list_break() {
    let solution = Solution::classic(16).unwrap();
    let text = printed(
        16,
        "Move disk {d} from \x1b[01;31m\x1b[K{f}\x1b[m\x1b[K to \x1b[31m{t}\x1b[m\r\n",
        "A,B,C",
    );
    assert!(text.len() > 3 * MIB);

    for piece_size in [7, 4099, 100_000] {
        let mut verifier = Verifier::new(&solution, None);
        text.as_bytes()
            .chunks(piece_size)
            .for_each(|piece| verifier.feed(piece));

        let report = verifier.finish().unwrap();
        assert_eq!(
            (report.verdict, report.reading.last_line),
            (Verdict::Optimal, Some(65_535))
        );
    }
}

#[test]
fn a_document_is_stored_as_it_is_and_read_in_little_more() {
    let solution = Solution::classic(20).unwrap();
    let in_json = format!("{{\"text\": \"{}\"}}", "A -> B\\n".repeat(MIB / 4 - 2));
    let nested = format!("{}1{}", "{\"a\":".repeat(MIB / 3), "}".repeat(MIB / 3));
    let texts = UNITS.iter().map(|unit| unit.repeat(2 * MIB / unit.len()));

    for text in texts.chain([in_json, nested]) {
        let start = &text[..20];
        let mut verifier = Verifier::new(&solution, None);

        let stored = measure(|| verifier.feed(text.as_bytes())).bytes_max;
        assert!(
            stored < (23 * MIB / 10) as u64,
            "{start:?} is stored in {stored} bytes"
        );

        // Each long list reserves room that it mostly leaves untouched.
        let read = measure(|| drop(verifier.finish())).bytes_max;
        assert!(
            read < 12 * MIB as u64,
            "{start:?} is read in {read} bytes more"
        );
    }
}

#[test]
fn a_stream_holds_next_to_nothing() {
    for unit in ["[1,0,2],\n", "AC\n", "A->B\nA->\n", "A->B, "] {
        let text = unit.repeat(5 * MIB / 2 / unit.len());
        let mut verifier = Verifier::new(&Solution::classic(20).unwrap(), None);

        let held = measure(|| verifier.feed(text.as_bytes())).bytes_current;
        let more = measure(|| verifier.feed(text.as_bytes())).bytes_current;
        assert!(
            held + more < 128 << 10,
            "{unit:?} streams in {held} + {more} bytes"
        );
    }
}
