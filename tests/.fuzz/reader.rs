//! Any bytes get one consistent answer, however they are split.

#![no_main]

use hanoi::{Names, Solution, Template, Verifier, VerifyOptions};

const NAMES: [&str; 3] = ["up,mid,low", "1,11,2nd", "左,to,é é"];
const TEMPLATES: [&str; 3] = [
    "{from} x {to}",
    "{step}{disk}{from}{to}",
    "\"é{to}#{from}\"",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else {
        return;
    };
    let choice = usize::from(choice);
    let mut options = VerifyOptions::default();
    options.any_goal = choice % 2 == 1;
    options.names = NAMES
        .get(choice / 2 % 8)
        .map(|names| Names::parse(names, 3).unwrap());
    options.template = TEMPLATES
        .get(choice / 16)
        .map(|text| Template::parse(text).unwrap());
    let solution = Solution::classic(3).unwrap();
    let check = |piece_size: usize| {
        let mut verifier = Verifier::with_options(&solution, options.clone()).unwrap();
        bytes
            .chunks(piece_size)
            .for_each(|piece| verifier.feed(piece));
        verifier.finish()
    };
    let answer = check(usize::MAX);
    assert_eq!(check(1 + bytes.len() % 7), answer);

    if let Ok(report) = answer {
        let (first, last) = (report.reading.first_line, report.reading.last_line);
        assert!(!report.summary().contains('\n'));
        assert_eq!(first.is_some(), report.moves_read > 0);
        assert_eq!(
            report.reading.skipped_lines > 0,
            report.reading.first_skipped_line.is_some()
        );
        assert_eq!(
            report.fault.is_none(),
            report.legal_moves == report.moves_read
        );
        assert_eq!(first.is_some(), last.is_some());
    }
});
