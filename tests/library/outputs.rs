//! What the tests of reading share: a program's output in any wording, and its check.

use hanoi::{Names, Refusal, Report, Solution, Template, Verifier, VerifyOptions};

/// The textbook's moves, from the first of `names` to the last. Disk 1 has the first of `lines`, and
/// the others the last. Each may hold `{s}`, `{d}`, `{f}` and `{t}`.
pub fn printed(disks: u8, lines: &[&str], names: &str) -> Vec<String> {
    let names: Vec<&str> = names.split(',').collect();
    let print = |(next, step): (hanoi::Move, u32)| {
        let line = if next.disk == 1 { lines[0] } else { lines[lines.len() - 1] };
        let [from, to] = [next.from, next.to].map(|peg| names[usize::from(peg.index())]);
        let line = line.replace("{s}", &step.to_string()).replace("{d}", &next.disk.to_string());
        line.replace("{f}", from).replace("{t}", to)
    };
    hanoi::textbook::iterative(disks).zip(1..).map(print).collect()
}

pub fn options(any_goal: bool, names: Option<&str>, template: Option<&str>) -> VerifyOptions {
    let mut options = VerifyOptions::default();
    options.any_goal = any_goal;
    options.names = names.map(|names| Names::parse(names, 3).unwrap());
    options.template = template.map(|template| Template::parse(template).unwrap());
    options
}

pub fn check_with(disks: u8, text: &str, options: VerifyOptions) -> Result<Report, Refusal> {
    let mut verifier = Verifier::with_options(&Solution::classic(disks).unwrap(), options).unwrap();
    verifier.feed(text.as_bytes());
    verifier.finish()
}

pub fn check(disks: u8, text: &str) -> Report {
    check_with(disks, text, VerifyOptions::default())
        .unwrap_or_else(|error| panic!("{text:?}: {error}"))
}
