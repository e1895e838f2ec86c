//! Any bytes get one answer, however they are split, and it names only lines that they have.

#![no_main]

use hanoi::{Names, Refusal, Report, Solution, Template, Verifier, VerifyOptions, WhichList};

const NAMES: [&str; 3] = ["up,mid,low", "1,11,2nd", "左,to,é é"];
const TEMPLATES: [&str; 3] = [
    "{from} x {to}",
    "{step}{disk}{from}{to}",
    "\"é{to}#{from}\"",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, body)) = bytes.split_first() else {
        return;
    };

    let answer = check(body, usize::MAX, choice);
    assert_eq!(check(body, 1 + body.len() % 7, choice), answer);

    let lines = match answer {
        Ok(report) => {
            assert!(!report.summary().contains('\n'));
            Vec::from_iter(report.reading.last_line)
        }
        Err(refusal) => {
            assert!(!refusal.to_string().contains('\n'));
            refusal.lines
        }
    };

    // Each line break takes at least a byte, within a JSON string too.
    let most_lines = body.len() as u64 + 1;
    assert!(lines.iter().all(|line| (1..=most_lines).contains(line)));
});

/// The bits of `choice` pick the options.
fn check(body: &[u8], piece_size: usize, choice: u8) -> Result<Report, Refusal> {
    let choice = usize::from(choice);
    let names = NAMES.get(choice / 4 % 8);
    let template = TEMPLATES.get(choice / 32);

    let mut options = VerifyOptions::default();
    options.any_goal = choice % 2 == 1;
    options.list = (choice / 2 % 2 == 1).then_some(WhichList::Last);
    options.names = names.map(|names| Names::parse(names, 3).unwrap());
    options.template = template.map(|text| Template::parse(text).unwrap());

    let mut verifier = Verifier::with_options(&Solution::classic(2).unwrap(), options).unwrap();
    body.chunks(piece_size)
        .for_each(|piece| verifier.feed(piece));
    verifier.finish()
}
