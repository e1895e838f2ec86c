//! The service over loopback. Needs Linux, curl, go, h2load, nginx, python3 and wrk.
//!
//! Name sections to run only those: `cargo bench --bench service -- verify search`.
//! `HANOI` names another binary to measure.

mod client;
mod crowds;
mod fairness;
mod figures;
mod programs;
mod rival_axum;
mod rivals;
mod search;
mod server;
mod verify;

const SECTIONS: [(&str, fn()); 5] = [
    ("rivals", rivals::run),
    ("verify", verify::run),
    ("search", search::run),
    ("fairness", fairness::run),
    ("crowds", crowds::run),
];

fn main() {
    // Cargo adds `--bench`.
    let args: Vec<String> = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with("--"))
        .collect();
    if let [role, port] = &args[..]
        && role == rival_axum::ROLE
    {
        return rival_axum::serve(port.parse().unwrap());
    }
    let names = SECTIONS.map(|(name, _)| name);
    for arg in &args {
        assert!(
            names.contains(&arg.as_str()),
            "{arg} is not one of the sections {names:?}"
        );
    }
    for (name, run) in SECTIONS {
        if args.is_empty() || args.iter().any(|arg| arg == name) {
            println!("\n== {name}");
            run();
        }
    }
}
