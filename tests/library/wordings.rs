//! Wordings that are learned or given, and pegs with other names.

use hanoi::{
    Format, Listing, Names, Position, Refusal, Report, Solution, Template, Unclear, Verdict,
    Verifier, VerifyOptions, VerifyOptionsError,
};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::outputs::{assert_outcomes, check, classic, options, outcome, print, printed};
use crate::seeded;

/// What a program prints before its moves, its one or two lines, and its pegs.
const PROGRAMS: &[(&str, &[&str], &str)] = &[
    ("円盤の枚数: ", &["円盤{d}を{f}から{t}へ移動\n"], "A,B,C"),
    ("", &["{t}へ{f}から円盤{d}を移す\n"], "A,B,C"),
    ("", &["डिस्क {d} को {f} से {t} पर ले जाएं\n"], "1,2,3"),
    ("", &["Μετακίνηση δίσκου {d} από {f} σε {t}\n"], "Α,Β,Γ"),
    ("", &["把{d}号盘从{f}移到{t}\n"], "甲柱,乙柱,丙柱"),
    ("", &["[12:00:0{d}] INFO {f} => {t}\n"], "Src,Aux,Dst"),
    (
        "",
        &["Take disk {d} from {f} and put it on {t}\n"],
        "source,auxiliary,target",
    ),
    ("", &["Move disk {d} from {f} to {t}\n"], "from,via,to"),
    (
        "Quanti dischi? ",
        &["Sposto il disco {d} da {f} a {t}\n"],
        "sinistra,centro,destra",
    ),
    (
        "Height: ",
        &["Move disk {d} from {f} to {t}\n"],
        "Alpha peg,Beta peg,Gamma peg",
    ),
    ("", &["{f} ---> {t}\n"], "I,II,III"),
    ("", &["{f} auf {t}\n"], "start,hilfe,ziel"),
    ("", &["{t} <- {f}\n"], "x,y,z"),
    ("", &["Move {d} to {t} from {f}\n"], "1,2,3"),
    ("", &["Bewege Scheibe {d} nach {t} von {f}\n"], "0,1,2"),
    (
        "n? ",
        &[
            "Mueva el de arriba de {f} a {t}\n",
            "Pasar disco {d} desde la torre {f} hasta la torre {t}\n",
        ],
        "1,2,3",
    ),
    (
        "n = ",
        &[
            "Move disk 1 from rod {f} to rod {t}\n",
            "Hauling {d}: {f} over to {t}\n",
        ],
        "A,B,C",
    ),
    (
        "",
        &["- ring {d}: {f} onto {t}\n", "--- ring {d}: {f} onto {t}\n"],
        "A,B,C",
    ),
    (
        "",
        &["Mover {d} de {f} para {t}\n| 3 2 |\n3 2 1\n[2, 1]\n"],
        "1,2,3",
    ),
    ("Enter # of disks: ", &["Move #{s}: {f} -> {t}\n"], "A,B,C"),
    ("Date 2024-11-25\n", &["{f}-{t}\n"], "1,2,3"),
    ("Moves: ", &["({f},{t}) "], "1,2,3"),
    ("[", &["('{f}', '{t}'), "], "left,mid,right"),
    ("Disks >> ", &["Disk {d} moved from {f} to {t}\n"], "A,B,C"),
    (
        "",
        &["Sposta il disco {d} dall'asta {f} all'asta {t}\n"],
        "A,B,C",
    ),
    (
        "",
        &["[hanoi] Move top disk of tower from {f} to {t}\n"],
        "A,B,C",
    ),
    ("n=", &["{f}{t}\n"], "a,b,c"),
    ("", &["move {f} to {t}\n"], "source,spare,dest"),
    ("", &["{f} => {t} (disk {d})\n"], "rod1,rod2,rod3"),
    (
        "",
        &["Move {f} -> {t}\n1: 3 2\n2: 2 1\n3: 3 1\n\n"],
        "1,2,3",
    ),
    (
        "Number of disks",
        &["Move disk {d}from {f} to {t}\n"],
        "A,B,C",
    ),
    (
        "",
        &["\x1b[32mTaking\x1b[0m {d} \x1b[1m{f}\x1b[0m ~> {t}\n"],
        "A,B,C",
    ),
];

#[test]
fn a_program_s_output_is_optimal_and_fails_without_any_one_move() {
    let mut misses = Vec::new();
    for &(head, lines, names) in PROGRAMS {
        for (disks, query) in [(3, "to=any".to_owned()), (4, format!("names={names}"))] {
            let moves = print(&classic(disks), lines, names);
            let text = head.to_owned() + &moves.concat();
            let found = outcome(disks, &text, &query);
            if found != format!("optimal {}", moves.len()) {
                misses.push(format!("{found}: {query} {text:?}"));
            }
            for lost in 0..moves.len() {
                let text = head.to_owned() + &moves[..lost].concat() + &moves[lost + 1..].concat();
                let report = check(disks, &text, &query);
                assert!(
                    !report.is_ok_and(|report| report.verdict.is_solved()),
                    "{text}"
                );
            }
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn the_template_that_was_learned_is_told() {
    for (line, template) in [
        (
            "({s}) Lift {d} {f} over {t}!\n",
            Some("({step}) Lift {disk} {from} over {to}!"),
        ),
        ("{t} gets 1 from {f}\n", Some("{to} gets 1 from {from}")),
        ("{{f}|{t}}\n", Some("{{{from}|{to}}}")),
        ("{f}{d} ~ {t}{d}\n", Some("{from}{disk} ~ {to}…")),
        ("{s}. Move disk {d} from {f} to {t}\n", None),
    ] {
        let report = check(3, &printed(3, line, "A,B,C"), "").unwrap();
        let found = (report.verdict, report.reading.template.as_deref());
        assert_eq!(found, (Verdict::Optimal, template));
    }
}

#[test]
fn echoes_traces_and_drawings_are_no_moves() {
    let lines = [
        "Move disk {d} from {f} to {t}\n  so {f} gives {t} one\n",
        "call({d}, A, B, C)\n{f} gives {t} one\n",
        "{d}: {f} -> {t}\nPeg A: 3 2\n2 1 0\n",
        "3 2 1\n{f} -> {t}\n",
        "{s}. Move disk {d} from {f} to {t}\n   [{d}, 0, 2]\n",
        "Mover de {f} a {t}  [[3], [2], [1]]\n",
        "{\"from\": \"{f}\", \"to\": \"{t}\", \"state\": [[1, 2], [3], []]}\n",
        "Disk {d}: {f} -> {t}\nLeft: [3, 2]\nRight: [1]\n",
    ];
    assert_outcomes(
        3,
        lines.map(|line| (printed(3, line, "A,B,C"), "", "optimal 7")),
    );
}

#[test]
fn the_names_that_a_refusal_suggests_can_be_sent() {
    for (text, names) in [
        ("up -> low\nup -> mid\nlow -> mid", "up,low,mid"),
        ("X -> C\nC -> X", "X,C,"),
    ] {
        let refusal = check(2, text, "").unwrap_err();
        let detail = refusal.to_string();
        let suggested = detail
            .split(' ')
            .find(|word| word.starts_with("names="))
            .unwrap();
        assert!(
            refusal.reason == Unclear::UnknownPegs && suggested.contains(names),
            "{detail}"
        );
        assert!(check(2, text, suggested).is_ok(), "{detail}");
    }
}

#[test]
fn own_names_start_at_the_start() {
    let mut verifier =
        Verifier::with_options(&seeded::towers(2, 3, 1, 1), options("to=any")).unwrap();
    verifier.feed(b"q -> p\nq -> r\np -> r\n");
    let report = verifier.finish().unwrap();
    assert_eq!(report.position.stacks(), [vec![], vec![], vec![2, 1]]);
    assert_eq!(report.reading.names.unwrap(), ["P", "Q", "R"]);
}

#[test]
fn names_replace_the_letters_but_not_the_numbers() {
    let fault = check(1, "L -> C", "names=l,m,r").unwrap().fault.unwrap();
    assert_eq!(fault.detail, "there is no peg C: the pegs are l, m, r");
    assert_outcomes(
        1,
        [
            ("1 3", "names=l,m,r", "optimal 1"),
            ("3 1", "names=3,2,1", "optimal 1"),
            ("TOP -> Bottom", "names=top,middle,bottom", "optimal 1"),
        ],
    );
}

#[test]
fn a_template_fits_anywhere_in_any_case_with_any_spaces_and_nothing_else_looks_like_a_move() {
    let text = "So GIB  a nach\tB und gib A nach C.\n# gib C nach A\nC -> A\nund gibB nach C";
    let report = check(2, text, "template=gib{from} nach {to}").unwrap();
    assert_eq!(
        (report.verdict, report.reading.skipped_lines),
        (Verdict::Optimal, 1)
    );
}

#[test]
fn options_that_do_not_suit_the_puzzle_are_refused() {
    let scattered = Position::parse("2/1/", 2, 3).unwrap();
    let refusal =
        |solution: Solution, options| Verifier::with_options(&solution, options).unwrap_err();
    assert_eq!(
        refusal(
            Solution::new(scattered, scattered).unwrap(),
            options("to=any")
        ),
        VerifyOptionsError::ScatteredStart
    );
    assert_eq!(
        refusal(seeded::towers(2, 4, 0, 3), options("names=l,m,r")),
        VerifyOptionsError::NameCount
    );
}

/// Nine names, so that there are enough for any puzzle.
fn names() -> impl Strategy<Value = Vec<&'static str>> {
    let sets = [
        "A,B,C,D,E,F,G,H,I",
        "9,8,7,6,5,4,3,2,1",
        "1,2,3,0,11,12,007,x,1 2",
        "from,via,to,disk,move,or,a,b,a to b",
        "left,Far Left,mid,top,Tower 1,T2,x-ray,the_end,peg",
        "左,中間,Восток,ΟΔΌΣ,पहला,é,A기둥,z,step",
    ];
    select(sets.map(|set| set.split(',').collect::<Vec<_>>()).to_vec()).prop_shuffle()
}

/// Holes in any order, with or without text between them.
fn template() -> impl Strategy<Value = Template> {
    let texts = "| |\t|, |->| to |#|// |\"|'|[|]|{{|}}|```|moves = [|<answer>|</think>|é|移|\\n|Move |.|-|*|_|(|)|7 |11011011011011011011|\u{a0}";
    let text = prop::collection::vec(select(texts.split('|').collect::<Vec<_>>()), 0..3);
    let holes = subsequence(vec!["{step}", "{disk}"], 0..=2)
        .prop_map(|holes| [holes, vec!["{from}", "{to}"]].concat());
    (holes.prop_shuffle(), prop::collection::vec(text, 5)).prop_map(|(holes, texts)| {
        let pieces = texts
            .iter()
            .zip(holes.iter().chain([&""]))
            .map(|(text, hole)| text.concat() + hole);
        Template::parse(&pieces.collect::<String>()).unwrap()
    })
}

fn read_back(
    solution: &Solution,
    listing: &Listing,
    options: VerifyOptions,
) -> Result<Report, Refusal> {
    let mut verifier = Verifier::with_options(solution, options).unwrap();
    listing.chunks().for_each(|chunk| verifier.feed(&chunk));
    verifier.finish()
}

/// Whether one name may be taken for a number, for part of another, or for a word of the wording.
fn may_be_confused(names: &Names) -> bool {
    names
        .iter()
        .any(|name| name.starts_with(char::is_numeric) || name == "a to b")
}

fn beginning(listing: &Listing) -> String {
    String::from_utf8_lossy(&listing.chunks().flatten().take(300).collect::<Vec<u8>>()).into()
}

proptest! {
    #![proptest_config(seeded::config(1000))]

    #[test]
    fn what_a_template_writes_is_read_back_with_it(solution in seeded::solution(7), template in template(), names in prop::option::of(names())) {
        let pegs = solution.start().pegs();
        let mut options = VerifyOptions::default();
        options.names = names.map(|names| Names::parse(&names[..pegs.into()].join(","), pegs).unwrap());
        let names = options.names.clone().unwrap_or(Names::letters(solution.start()));
        let listing = Listing::with_layout(&solution, &hanoi::Layout::Template(template.clone()), &names, 0, None).unwrap();
        options.template = Some(template);
        match read_back(&solution, &listing, options) {
            Ok(report) => prop_assert_eq!((report.verdict, report.moves_read.into()), (Verdict::Optimal, solution.total_moves()), "{}", beginning(&listing)),
            Err(refusal) => prop_assert!(may_be_confused(&names), "{refusal} {}", beginning(&listing)),
        }
    }

    #[test]
    fn what_a_format_writes_under_any_names_is_optimal_or_has_two_meanings(solution in seeded::solution(6), format in seeded::format(), names in names()) {
        let pegs = solution.start().pegs();
        let names = Names::parse(&names[..pegs.into()].join(","), pegs).unwrap();
        let listing = Listing::with_layout(&solution, &hanoi::Layout::Format(format), &names, 0, None).unwrap();
        let mut options = VerifyOptions::default();
        options.names = Some(names.clone());
        let has_two_meanings = match format {
            Format::Pairs | Format::Triples => names.iter().any(|name| name.parse::<u8>().is_ok()),
            Format::Text | Format::Sentence => names.find("a to b").is_some(),
            _ => false,
        };
        match read_back(&solution, &listing, options) {
            Ok(report) => prop_assert_eq!((report.verdict, report.moves_read.into()), (Verdict::Optimal, solution.total_moves()), "{}", beginning(&listing)),
            Err(refusal) => prop_assert!(has_two_meanings, "{refusal} {}", beginning(&listing)),
        }
    }
}
