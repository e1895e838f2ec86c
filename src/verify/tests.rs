//! The two promises that the public items cannot show: the fast path, and the bound on memory.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{Verifier, VerifyOptions};
use crate::{Names, Solution, Template};

const LINES: &[&str] = &[
    "Move disk {d} from {f} to {t}\n",
    "{s}. {f} -> {t}.\r\n",
    "{d}: {f} => {t}\n",
    "[{d},{f},{t}],\n",
    " ({f}, {t}),",
    "{s},{d},{f},{t}\n",
    "{f} {t}\n",
    "| {s} | {f} → {t} |\n",
    "{\"step\":{s},\n\"from\":\"{f}\",\"to\":\"{t}\"},\n",
    "第{s}次：{d}号环由{f}柱挪到{t}柱\n",
    "Put {d} on {t} from {f}\n",
    "{s}{d}{f}{t}\n",
];
const INTERRUPTIONS: &[&str] = &[
    "\n",
    "oops\n",
    "2 1 0\n",
    "```\n",
    "moves = [",
    "]",
    "<answer>",
    "</answer>",
    "</think>",
    "to,from\n",
    "\"",
    "# ",
];
const PEGS: &[[&str; 4]] = &[
    ["A", "B", "C", "D"],
    ["a", "b", "c", "A"],
    ["0", "1", "2", "3"],
    ["1", "2", "3", "0"],
    ["X", "Y", "Z", "1"],
    ["west", "mid", "east", "up"],
];

/// The solution for seven disks in one or two wordings, with a few things changed or put in.
fn body() -> impl Strategy<Value = (String, [&'static str; 4])> {
    let changes =
        prop::collection::vec((0..127usize, 0..6usize, 0..4usize, select(INTERRUPTIONS)), 0..4);
    (select(LINES), prop::option::weighted(0.2, select(LINES)), select(PEGS), changes).prop_map(
        |(line, base_case, pegs, changes)| {
            let mut text = String::new();
            for (index, next) in crate::textbook::iterative(7).enumerate() {
                let mut values =
                    [index + 1, next.disk.into(), next.from.index().into(), next.to.index().into()];
                for &(_, hole, value, interruption) in
                    changes.iter().filter(|change| change.0 == index)
                {
                    match values.get_mut(hole) {
                        Some(slot) => *slot = value,
                        None => text += interruption,
                    }
                }
                let line = base_case.filter(|_| next.disk == 1).unwrap_or(line);
                let line = line
                    .replace("{s}", &values[0].to_string())
                    .replace("{d}", &values[1].to_string());
                text += &line.replace("{f}", pegs[values[2]]).replace("{t}", pegs[values[3]]);
            }
            (text, pegs)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1883), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_fast_path_changes_no_answer(
        (text, pegs) in body(),
        (any_goal, is_named) in any::<(bool, bool)>(),
        template in prop::option::weighted(0.2, select(&["{from} {to}", "{step}{disk}{from}{to}", "{disk},{from},{to}"][..])),
    ) {
        let options = VerifyOptions {
            names: is_named.then(|| Names::parse(&pegs[..3].join(","), 3).unwrap()),
            template: template.map(|template| Template::parse(template).unwrap()),
            any_goal,
            ..Default::default()
        };
        let new = || Verifier::with_options(&Solution::classic(7).unwrap(), options.clone()).unwrap();
        let [fast, general] = [new(), new().without_shapes()].map(|mut verifier| {
            verifier.feed(text.as_bytes());
            verifier.finish()
        });
        prop_assert_eq!(fast, general);
    }
}

fn most_heap(text: &str, options: &VerifyOptions) -> usize {
    let solution = Solution::classic(128).unwrap();
    let measured = allocation_counter::measure(|| {
        let mut verifier = Verifier::with_options(&solution, options.clone()).unwrap();
        text.as_bytes().chunks(5000).for_each(|piece| verifier.feed(piece));
        drop(verifier.finish());
    });
    measured.bytes_max as usize
}

#[test]
fn a_verifier_holds_no_more_than_its_bound() {
    let long_words =
        |index: usize| ["w", "x", "y", "z"][index % 4].repeat(27) + &"q".repeat(index / 4 % 6);
    let lines: [&dyn Fn(usize) -> String; 6] = [
        &|index| format!("{} {} 1 2 3 1 2 3 1 {}\n", index % 3, index % 2, index % 7),
        &|index| format!("{}x{}y1z2w3v4u5t6s7r8\n", index % 3, (index + 1) % 3),
        &|index| format!("A ->{}B{}", " ".repeat(240 + index % 9), [",", "\n"][index / 3000]),
        &|index| {
            format!("{} {} onto {}\n", "long".repeat(450), long_words(index), long_words(index + 1))
        },
        &|index| {
            format!(
                "go {} via {}\n{}",
                long_words(index / 20 * 4 + index % 3),
                long_words(index / 20 * 4 + (index + 1) % 3),
                if index % 20 == 0 { "```\n" } else { "" }
            )
        },
        &|index| {
            format!(
                "A ->{}B\n{}",
                " ".repeat(240 + index % 9),
                if index % 99 == 0 {
                    "<answer>".to_owned() + &"1 2 3 4 5 6 7 8 9 10 x\n".repeat(99)
                } else {
                    String::new()
                }
            )
        },
    ];
    let template = Template::parse(&format!("{{from}}{{to}}{}", "x ".repeat(95))).unwrap();
    let names = Names::parse(&[0, 1, 2].map(long_words).join(","), 3).unwrap();
    let everything =
        VerifyOptions { names: Some(names), template: Some(template), ..Default::default() };
    for line in lines {
        let text: String = (0..600).map(line).collect();
        let as_string = serde_json::to_string(&text).unwrap();
        for options in [&VerifyOptions { any_goal: true, ..Default::default() }, &everything] {
            let most = most_heap(&text, options).max(most_heap(&as_string, options));
            assert!(most <= Verifier::MOST_BYTES, "{most} bytes for {:?}", line(1));
        }
    }
    assert!(most_heap("A->B, A->C, B->C", &VerifyOptions::default()) < Verifier::MOST_BYTES / 2);
    assert_eq!(size_of::<Verifier>(), size_of::<usize>());
}
