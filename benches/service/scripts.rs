//! The sections that are Python scripts.

use std::process::Command;

use crate::programs::{hanoi, output, python};

/// A script's exit code for a broken promise. After any other failure it is not safe to go on.
const PROMISE_BROKEN: i32 = 3;

/// Many ordinary callers at once, made with real clients.
pub fn callers() {
    let is_good = keeps_promises(&mut python("callers.py"));
    assert!(is_good, "some callers FAILED");
}

/// Each crowd at the default budget, with few and many workers, and at the smallest budget.
pub fn crowds() {
    let mut failures = 0;
    for crowd in output(python("crowds.py").arg("--list")).lines() {
        // The smallest budget never has more than two workers.
        for (budget, workers) in [("128", "2"), ("128", "16"), ("16", "2")] {
            let mut command = python("crowds.py");
            command.args([crowd, "--budget", budget, "--workers", workers]);
            if !keeps_promises(&mut command) {
                failures += 1;
            }
        }
    }
    assert_eq!(failures, 0, "some crowds FAILED");
}

fn keeps_promises(script: &mut Command) -> bool {
    let status = script.arg("--hanoi").arg(hanoi()).status().unwrap();
    match status.code() {
        Some(0) => true,
        Some(PROMISE_BROKEN) => false,
        _ => panic!("{script:?} was stopped"),
    }
}
