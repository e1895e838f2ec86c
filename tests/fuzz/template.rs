//! Any text is refused with a reason, or is a template whose moves get no wrong verdict with it.

#![no_main]

use hanoi::{Listing, Names, Solution, Template, Verdict, Verifier, VerifyOptions};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let template = match Template::parse(text) {
        Ok(template) => template,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    assert_eq!(
        Template::parse(&template.to_string()).as_ref(),
        Ok(&template)
    );

    let solution = Solution::classic(1 + (text.len() % 4) as u8).unwrap();
    let names = Names::letters(solution.start());
    let layout = hanoi::Layout::Template(template.clone());
    let listing = Listing::with_layout(&solution, &layout, &names, 0, None).unwrap();
    let written: Vec<u8> = listing.chunks().flatten().collect();
    assert_eq!(written.len() as u64, listing.byte_len());

    let mut options = VerifyOptions::default();
    options.template = Some(template);
    let mut verifier = Verifier::with_options(&solution, options).unwrap();
    verifier.feed(&written);

    // A template may have two meanings, or write what is taken for a byte-order mark.
    let writes_mark = text.starts_with('\u{feff}');
    if let Ok(report) = verifier.finish()
        && !writes_mark
    {
        assert_eq!(report.verdict, Verdict::Optimal);
    }
});
