//! The service over loopback. Needs Linux, curl, go, h2load, nginx, node, python3 and wrk, and
//! what `callers.py` names.
//!
//! Name sections to run only those: `cargo bench --bench service -- verify search`.
//! `HANOI` names another binary to measure.

mod client;
mod earlier;
mod fairness;
mod figures;
mod load;
mod programs;
mod rival_axum;
mod rivals;
mod scripts;
mod search;
mod server;
mod verify;

const SECTIONS: [(&str, fn()); 7] = [
    ("rivals", rivals::run),
    ("earlier", earlier::run),
    ("verify", verify::run),
    ("search", search::run),
    ("fairness", fairness::run),
    ("callers", scripts::callers),
    ("crowds", scripts::crowds),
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
