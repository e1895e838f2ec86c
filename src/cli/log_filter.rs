//! `RUST_LOG`, read so that a slip of the keyboard does not silence the log.

use tracing_subscriber::filter::{LevelFilter, Targets};

/// The crates that log. The library would take any other bare word for a crate too, and then log
/// nothing but that.
const CRATES: [&str; 6] = ["hanoi", "axum", "h2", "hyper", "tokio_util", "tower_http"];

/// The filter, and a complaint if some of the text could not be read.
pub fn read(text: &str) -> (Targets, Option<String>) {
    let without_spaces = text.replace(' ', "");
    let entries = without_spaces.split(',').filter(|_| !without_spaces.is_empty());
    let (readable, unreadable): (Vec<&str>, Vec<&str>) =
        entries.partition(|entry| is_readable(entry));
    let used = if readable.is_empty() { "info".to_owned() } else { readable.join(",") };
    let complaint = (!unreadable.is_empty()).then(|| {
        format!(
            "RUST_LOG is {text:?}: cannot read {unreadable:?}, so using {used:?}. An entry is a \
             level (off, error, warn, info, debug or trace), or as in hanoi=debug"
        )
    });
    (used.parse().unwrap_or_default(), complaint)
}

fn is_readable(entry: &str) -> bool {
    let is_level = !entry.is_empty() && entry.parse::<LevelFilter>().is_ok();
    let names_a_crate = entry.split("::").next().is_some_and(|name| CRATES.contains(&name));
    let has_level = entry.split_once('=').is_some_and(|(_, level)| !level.is_empty());
    (is_level || names_a_crate || has_level) && entry.parse::<Targets>().is_ok()
}
