//! Each crowd of `crowds.py`, at two budgets and two numbers of workers.

use crate::programs::{hanoi, output, python};

/// The script's exit code for a broken promise. After any other failure it is not safe to go on.
const PROMISE_BROKEN: i32 = 3;

pub fn run() {
    let mut failures = 0;
    for crowd in output(python("crowds.py").arg("--list")).lines() {
        for (budget, workers) in [("128", "2"), ("128", "16"), ("16", "2"), ("16", "16")] {
            let mut command = python("crowds.py");
            command
                .args([crowd, "--budget", budget, "--workers", workers, "--hanoi"])
                .arg(hanoi());
            match command.status().unwrap().code() {
                Some(0) => {}
                Some(PROMISE_BROKEN) => failures += 1,
                _ => panic!("{command:?} was stopped"),
            }
        }
    }
    assert_eq!(failures, 0, "some crowds FAILED");
}
