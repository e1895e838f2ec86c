//! What a caller probably meant. A near miss stays an error, whose detail names it.

use axum::http::Uri;

use super::accept::JSON_OR_TEXT;
use super::params::is_digits;
use crate::encode::Format;

/// Each route's name, and what callers may call the numbers in its path.
const ROUTES: [(&str, &[&[&str]]); 7] = [
    ("hanoi", &[DISKS]),
    ("count", &[DISKS]),
    ("position", &[DISKS, &["step"]]),
    ("verify", &[DISKS]),
    ("healthz", &[]),
    ("metrics", &[]),
    ("openapi.yaml", &[]),
];
const DISKS: &[&str] = &["n", "disks", "discs"];

/// Words that mean one of ours, and are not spelled like it.
const SYNONYMS: [(&str, &str); 3] =
    [("jsonl", "ndjson"), ("plain", "text"), ("openapi.json", "openapi.yaml")];

/// A longer URL is not repeated to its caller.
const LONGEST_URL: usize = 200;

/// The one of `known` that is a slip of the keyboard away from `found`.
pub(super) fn word<'a>(found: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let found = Some(found).filter(|found| found.len() <= 16)?.to_ascii_lowercase();
    let found =
        SYNONYMS.iter().find(|(other, _)| *other == found).map_or(&*found, |(_, ours)| ours);
    let distances = known.into_iter().map(|word| (strsim::osa_distance(found, word), word));
    distances.filter(|&(slips, word)| slips <= 1 && word.len() > 2).min().map(|(_, word)| word)
}

/// The URL with its route spelled right, its numbers in the path and its extension as a `format`.
pub(super) fn url(uri: &Uri) -> Option<String> {
    let path = uri.path().trim_matches('/');
    let offered = if path.starts_with("hanoi") { Format::ALL } else { JSON_OR_TEXT };
    let as_format = |(stem, extension)| {
        Some((stem, word(extension, offered.iter().map(|format| format.name()))?))
    };
    let extension =
        path.rsplit_once('.').and_then(as_format).filter(|_| !path.starts_with("openapi"));
    let mut segments =
        extension.map_or(path, |(stem, _)| stem).split('/').filter(|part| !part.is_empty());
    let name = word(segments.next()?, ROUTES.map(|(name, _)| name))?;
    let (_, numbers) = ROUTES.iter().find(|(route, _)| *route == name)?;

    let mut query: Vec<&str> =
        uri.query().unwrap_or("").split('&').filter(|pair| !pair.is_empty()).collect();
    let mut meant = format!("/{name}");
    for &names in *numbers {
        let mut from_query = || {
            let is_named =
                |pair: &&str| pair.split_once('=').is_some_and(|(name, _)| names.contains(&name));
            Some(query.remove(query.iter().position(is_named)?).split_once('=')?.1)
        };
        let first_step = (names != DISKS).then_some("0");
        let number = segments
            .next()
            .or_else(&mut from_query)
            .or(first_step)
            .filter(|text| is_digits(text))?;
        meant = format!("{meant}/{number}");
    }
    let format = extension.map(|(_, format)| format!("format={format}"));
    if !numbers.is_empty() && !query.iter().any(|pair| pair.starts_with("format=")) {
        query.extend(format.as_deref());
    }
    let is_other_path = meant.trim_matches('/') != path;
    if !query.is_empty() {
        meant = format!("{meant}?{}", query.join("&"));
    }
    (is_other_path && segments.next().is_none() && meant.len() <= LONGEST_URL).then_some(meant)
}
