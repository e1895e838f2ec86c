//! What the tests of reading share: a program's output in any wording, and its check.

use hanoi::{
    FirstDisk, FirstPeg, Move, Names, Refusal, Report, Solution, Template, Verifier, VerifyOptions,
    WhichList,
};

use crate::oracle;

pub fn classic(disks: u8) -> Vec<Move> {
    (1..1 << disks)
        .map(|step| oracle::classic_move(disks, step))
        .collect()
}

/// Disk 1 has the first of `lines`, and the others the last. Each may hold `{s}`, `{d}`, `{f}` and
/// `{t}`.
pub fn print(moves: &[Move], lines: &[&str], names: &str) -> Vec<String> {
    let names: Vec<&str> = names.split(',').collect();
    let print = |(next, step): (&Move, u32)| {
        let line = if next.disk == 1 {
            lines[0]
        } else {
            lines[lines.len() - 1]
        };
        line.replace("{s}", &step.to_string())
            .replace("{d}", &next.disk.to_string())
            .replace("{f}", names[usize::from(next.from.index())])
            .replace("{t}", names[usize::from(next.to.index())])
    };
    moves.iter().zip(1..).map(print).collect()
}

/// What a plain replay says of `moves`.
pub fn true_verdict(disks: u8, moves: &[Move]) -> &'static str {
    let mut stacks = [(1..=disks).rev().collect(), vec![], vec![]];
    let is_legal = moves.iter().all(|&next| oracle::play(&mut stacks, next));

    if !is_legal {
        "illegal"
    } else if stacks[2].len() < disks.into() {
        "unfinished"
    } else if moves.len() < 1 << disks {
        "optimal"
    } else {
        "solved"
    }
}

/// The shortest solution, from the first of `names` to the last.
pub fn printed(disks: u8, line: &str, names: &str) -> String {
    print(&classic(disks), &[line], names).concat()
}

/// Options as a query writes them, such as `to=any&list=last`, with no escapes.
pub fn options(query: &str) -> VerifyOptions {
    let mut options = VerifyOptions::default();
    for (name, value) in query.split('&').filter_map(|pair| pair.split_once('=')) {
        match (name, value) {
            ("to", "any") => options.any_goal = true,
            ("names", _) => options.names = Some(Names::parse(value, 3).unwrap()),
            ("template", _) => options.template = Some(Template::parse(value).unwrap()),
            ("first_peg", "0") => options.first_peg = Some(FirstPeg::Zero),
            ("first_peg", "1") => options.first_peg = Some(FirstPeg::One),
            ("first_disk", "0") => options.first_disk = Some(FirstDisk::Zero),
            ("first_disk", "1") => options.first_disk = Some(FirstDisk::One),
            ("list", "last") => options.list = Some(WhichList::Last),
            ("list", _) => options.list = Some(WhichList::Number(value.parse().unwrap())),
            _ => panic!("no option {name}={value}"),
        }
    }
    options
}

pub fn check(disks: u8, text: &str, query: &str) -> Result<Report, Refusal> {
    let solution = Solution::classic(disks).unwrap();
    let mut verifier = Verifier::with_options(&solution, options(query)).unwrap();
    verifier.feed(text.as_bytes());
    verifier.finish()
}

/// Such as `optimal 7`, with the moves read, or `UnreadLine [4]`, with the lines.
pub fn outcome(disks: u8, text: &str, query: &str) -> String {
    match check(disks, text, query) {
        Ok(report) => format!("{} {}", report.verdict.name(), report.moves_read),
        Err(refusal) => format!("{:?} {:?}", refusal.reason, refusal.lines),
    }
}

/// Each row is a text, a query and its outcome. A refusal may be given by its reason alone. All
/// rows that fail are shown.
pub fn assert_outcomes<T: AsRef<str>>(
    disks: u8,
    rows: impl IntoIterator<Item = (T, &'static str, &'static str)>,
) {
    let mut misses = Vec::new();
    for (text, query, expected) in rows {
        let text = text.as_ref();
        let found = outcome(disks, text, query);
        let reason = found.split_once(" [").map(|(reason, _)| reason);

        if found != expected && reason != Some(expected) {
            misses.push(format!(
                "{found}, not {expected}: {query} {:?}",
                text.chars().take(400).collect::<String>()
            ));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}
