//! Peak memory under each crowd of `crowds.py`.

use std::process::Command;

use crate::servers::Server;

pub fn run() {
    for crowd in script(&[]).lines() {
        for (budget, workers) in
            [("128M", "2"), ("128M", "16"), ("32M", "2"), ("32M", "16"), ("16M", "16")]
        {
            let variables = [
                ("HANOI_MAX_MEMORY", budget),
                ("TOKIO_WORKER_THREADS", workers),
                ("RUST_LOG", "info"),
            ];
            let hanoi = Server::hanoi_with(&variables);
            let report = script(&[&hanoi.port.to_string(), crowd]);
            let peak = hanoi.peak_resident_mib();
            println!(
                "{crowd}, {budget}, {workers} workers: peak resident {peak:.1} MiB, {}",
                report.trim()
            );
        }
    }
}

fn script(args: &[&str]) -> String {
    let output = Command::new("python3")
        .args(["-c", include_str!("crowds.py")])
        .args(args)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
