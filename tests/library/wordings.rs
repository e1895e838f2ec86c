//! Wordings that are learned or given, and pegs with other names.

use hanoi::{
    Format, Listing, Names, Position, Reason, Solution, Template, Verdict, Verifier, VerifyOptions,
    VerifyOptionsError,
};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::outputs::{check, check_with, options, printed};
use crate::seeded;

/// What a program prints before its moves, its one or two lines, and its pegs.
const PROGRAMS: &[(&str, &[&str], &str)] = &[
    ("円盤の枚数: ", &["円盤{d}を{f}から{t}へ移動\n"], "A,B,C"),
    ("", &["{t}へ{f}から円盤{d}を移す\n"], "A,B,C"),
    ("", &["डिस्क {d} को {f} से {t} पर ले जाएं\n"], "1,2,3"),
    ("", &["Μετακίνηση δίσκου {d} από {f} σε {t}\n"], "Α,Β,Γ"),
    ("", &["把{d}号盘从{f}移到{t}\n"], "起始柱,辅助柱,目标柱"),
    ("", &["{f}에서 {t}까지\n"], "왼쪽,가운데,오른쪽"),
    ("Quanti dischi? ", &["Sposto il disco {d} da {f} a {t}\n"], "sinistra,centro,destra"),
    ("Height: ", &["Move disk {d} from {f} to {t}\n"], "Alpha peg,Beta peg,Gamma peg"),
    ("", &["{f} ---> {t}\n"], "I,II,III"),
    ("", &["{f} auf {t}\n"], "start,hilfe1,ziel"),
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
    ("n = ", &["Move disk 1 from rod {f} to rod {t}\n", "Hauling {d}: {f} over to {t}\n"], "A,B,C"),
    ("", &["- ring {d}: {f} onto {t}\n", "--- ring {d}: {f} onto {t}\n"], "A,B,C"),
    ("", &["Mover {d} de {f} para {t}\n| 3 2 |\n3 2 1\n[2, 1]\n"], "1,2,3"),
    ("Enter # of disks: ", &["Move #{s}: {f} -> {t}\n"], "A,B,C"),
    ("Date 2024-01-05\n", &["{f}-{t}\n"], "1,2,3"),
    ("Moves: ", &["({f},{t}) "], "1,2,3"),
    ("[", &["('{f}', '{t}'), "], "left,mid,right"),
    ("Number of disks", &["Move disk {d}from {f}to {t}\n"], "A,B,C"),
    ("", &["\x1b[32mTaking\x1b[0m {d} \x1b[1m{f}\x1b[0m ~> {t}\n"], "A,B,C"),
];

#[test]
fn a_program_s_output_is_optimal_and_fails_without_any_one_move() {
    for &(head, lines, names) in PROGRAMS {
        for (disks, options) in
            [(3, options(true, None, None)), (4, options(false, Some(names), None))]
        {
            let moves = printed(disks, lines, names);
            let text = head.to_owned() + &moves.concat();
            let report = check_with(disks, &text, options.clone())
                .unwrap_or_else(|error| panic!("{text}{error}"));
            assert_eq!(
                (report.verdict, report.moves_read),
                (Verdict::Optimal, moves.len() as u64),
                "{text}"
            );
            for lost in 0..moves.len() {
                let text = head.to_owned() + &moves[..lost].concat() + &moves[lost + 1..].concat();
                let report = check_with(disks, &text, options.clone());
                assert!(!report.is_ok_and(|report| report.verdict.is_solved()), "{text}");
            }
        }
    }
}

#[test]
fn a_prompt_may_run_into_the_first_of_only_three_moves() {
    for line in ["Move disk {d} from {f} to {t}\n", "Scheibe {d}: {f} nach {t}\n"] {
        let text = "Disks? ".to_owned() + &printed(2, &[line], "A,B,C").concat();
        assert_eq!(check(2, &text).verdict, Verdict::Optimal, "{text}");
    }
}

#[test]
fn the_template_that_was_learned_is_told() {
    for (line, template) in [
        ("({s}) Lift {d}: {f} over {t}!\n", Some("({step}) Lift {disk}: {from} over {to}!")),
        ("{t} gets 1 from {f}\n", Some("{to} gets 1 from {from}")),
        ("{{f}|{t}}\n", Some("{{{from}|{to}}}")),
        ("{f}{d} ~ {t}{d}\n", Some("{from}{disk} ~ {to}…")),
        ("{s}. Move disk {d} from {f} to {t}\n", None),
    ] {
        let report = check(3, &printed(3, &[line], "A,B,C").concat());
        assert_eq!(
            (report.verdict, report.reading.template.as_deref()),
            (Verdict::Optimal, template)
        );
    }
}

#[test]
fn no_reading_is_chosen_for_making_the_moves_legal() {
    let backwards = printed(3, &["{t} takes {f}\n"], "A,B,C").concat();
    assert_eq!(check(3, &backwards).fault.unwrap().reason, Reason::EmptyPeg);
    let wrong_disk =
        printed(3, &["Ring {d}: {f} auf {t}\n"], "A,B,C").concat().replace("Ring 3", "Ring 2");
    assert_eq!(check(3, &wrong_disk).fault.unwrap().reason, Reason::WrongDisk);
}

#[test]
fn an_echo_or_a_trace_is_no_second_wording() {
    for line in [
        "Move disk {d} from {f} to {t}\n  so {f} gives {t} one\n",
        "call({d}, A, B, C)\n{f} gives {t} one\n",
    ] {
        let report = check(3, &printed(3, &[line], "A,B,C").concat());
        assert_eq!((report.verdict, report.moves_read), (Verdict::Optimal, 7), "{line}");
    }
}

#[test]
fn own_names_start_at_the_start() {
    let mut verifier =
        Verifier::with_options(&seeded::towers(2, 3, 1, 1), options(true, None, None)).unwrap();
    verifier.feed(b"q -> p\nq -> r\np -> r\n");
    let report = verifier.finish().unwrap();
    assert_eq!(
        (report.verdict, report.position.stacks()),
        (Verdict::Optimal, vec![vec![], vec![], vec![2, 1]])
    );
    assert_eq!(report.reading.names.unwrap(), ["p", "q", "r"]);
}

#[test]
fn own_names_in_a_known_spelling_need_no_wording() {
    let objects =
        printed(2, &["{\n \"from\": \"{f}\",\n \"to\": \"{t}\"\n}\n"], "up,mid,low").concat();
    for (disks, text) in
        [(1, "up -> low"), (1, "Move disk 1 from peg up to peg low."), (2, &objects)]
    {
        assert_eq!(
            check_with(disks, text, options(true, None, None)).unwrap().verdict,
            Verdict::Optimal
        );
        let error = check_with(disks, text, options(false, None, None)).unwrap_err().to_string();
        assert!(error.contains("calls its pegs up, "), "{error}");
    }
}

#[test]
fn a_letter_among_words_is_still_the_puzzle_s_peg() {
    let report = check(3, &printed(3, &["Lege {d} von {f} auf {t}\n"], "A,hilf,C").concat());
    assert_eq!(report.fault.unwrap().detail, "there is no peg hilf: the pegs are A to C");
}

#[test]
fn names_replace_the_letters_but_not_the_numbers() {
    let named = |names, text| check_with(1, text, options(false, Some(names), None)).unwrap();
    assert_eq!(
        named("l,m,r", "A -> R").fault.unwrap().detail,
        "there is no peg A: the pegs are l, m, r"
    );
    assert_eq!(named("l,m,r", "1 3").verdict, Verdict::Optimal);
    assert_eq!(named("3,2,1", "3 1").verdict, Verdict::Optimal);
    assert_eq!(named("top,middle,bottom", "TOP -> Bottom").verdict, Verdict::Optimal);
}

#[test]
fn a_template_fits_anywhere_in_any_case_with_any_spaces() {
    let text = "So GIB  a nach\tB und gib A nach C.\n# gib C nach A\nC -> A\ngibB nach C";
    let report = check_with(2, text, options(false, None, Some("gib{from} nach {to}"))).unwrap();
    assert_eq!((report.verdict, report.reading.skipped_lines), (Verdict::Optimal, 1));
}

#[test]
fn a_template_s_own_digits_may_touch_its_holes() {
    let zeros = "0".repeat(30);
    for (line, names) in [
        ("{s}{f}1{t}".to_owned(), "A,B,C"),
        (format!("{{d}}{{s}}{zeros}{{f}}{{t}}{zeros}"), "1,2,3"),
    ] {
        let text = printed(4, &[&line], names).join("\n");
        let template = line
            .replace("{s", "{step")
            .replace("{d", "{disk")
            .replace("{f", "{from")
            .replace("{t", "{to");
        let report = check_with(4, &text, options(false, Some(names), Some(&template))).unwrap();
        assert_eq!((report.verdict, report.reading.doubt), (Verdict::Optimal, None), "{template}");
    }
}

#[test]
fn options_that_do_not_suit_the_puzzle_are_refused() {
    let scattered = Position::parse("2/1/", 2, 3).unwrap();
    let refusal =
        |solution: Solution, options| Verifier::with_options(&solution, options).unwrap_err();
    assert_eq!(
        refusal(Solution::new(scattered, scattered).unwrap(), options(true, None, None)),
        VerifyOptionsError::ScatteredStart
    );
    assert_eq!(
        refusal(seeded::towers(2, 4, 0, 3), options(false, Some("l,m,r"), None)),
        VerifyOptionsError::NameCount
    );
}

/// Nine names, so that there are enough for any puzzle.
fn names() -> impl Strategy<Value = Vec<&'static str>> {
    let sets = [
        "A,B,C,D,E,F,G,H,I",
        "9,8,7,6,5,4,3,2,1",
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
        let pieces =
            texts.iter().zip(holes.iter().chain([&""])).map(|(text, hole)| text.concat() + hole);
        Template::parse(&pieces.collect::<String>()).unwrap()
    })
}

fn read_back(
    solution: &Solution,
    listing: &Listing,
    options: VerifyOptions,
) -> Result<(), TestCaseError> {
    let text: Vec<u8> = listing.chunks().flatten().collect();
    let mut verifier = Verifier::with_options(solution, options).unwrap();
    verifier.feed(&text);
    let outcome = verifier
        .finish()
        .map(|report| (report.verdict, u128::from(report.moves_read), report.reading.doubt));
    prop_assert_eq!(
        outcome,
        Ok((Verdict::Optimal, solution.total_moves(), None)),
        "{:.300}",
        String::from_utf8_lossy(&text)
    );
    Ok(())
}

proptest! {
    #![proptest_config(seeded::config(1000))]

    #[test]
    fn what_a_template_writes_is_read_back_with_it(solution in seeded::solution(10), template in template(), names in prop::option::of(names())) {
        let pegs = solution.start().pegs();
        let mut options = VerifyOptions::default();
        options.names = names.map(|names| Names::parse(&names[..pegs.into()].join(","), pegs).unwrap());
        let names = options.names.clone().unwrap_or(Names::letters(solution.start()));
        let listing = Listing::with_template(&solution, &template, &names, 0, None).unwrap();
        options.template = Some(template);
        read_back(&solution, &listing, options)?;
    }

    #[test]
    fn what_a_format_writes_with_names_is_read_back_with_them(solution in seeded::solution(6), format in seeded::format(), names in names()) {
        let pegs = solution.start().pegs();
        let are_numbers = names[0].parse::<u8>().is_ok();
        let format = if are_numbers && matches!(format, Format::Pairs | Format::Triples) { Format::Csv } else { format };
        let names = Names::parse(&names[..pegs.into()].join(","), pegs).unwrap();
        let listing = Listing::with_names(&solution, format, &names, 0, None).unwrap();
        let mut options = VerifyOptions::default();
        options.names = Some(names);
        read_back(&solution, &listing, options)?;
    }
}
