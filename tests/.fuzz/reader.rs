//! Any bytes get one consistent answer, however they are split.

#![no_main]

use hanoi::{Solution, Verifier};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let solution = Solution::classic(3).unwrap();
    let check = |piece_size: usize| {
        let mut verifier = Verifier::new(&solution, None);
        bytes.chunks(piece_size).for_each(|piece| verifier.feed(piece));
        verifier.finish()
    };
    let answer = check(usize::MAX);
    assert_eq!(check(1 + bytes.len() % 7), answer);

    if let Ok(report) = answer {
        let (first, last) = (report.reading.first_line.unwrap(), report.reading.last_line.unwrap());
        let line_breaks = bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
        assert!(first <= last && last <= line_breaks as u64 + 1);
        assert!(report.reading.skipped_lines <= last - first + 1);
        assert_eq!(report.reading.skipped_lines > 0, report.reading.first_skipped_line.is_some());
        assert_eq!(report.fault.is_none(), report.legal_moves == report.moves_read);
        assert!(report.fault.is_none_or(|fault| (first..=last).contains(&fault.line)));
    }
});
