//! Whether a wording names the peg that a disk goes to before the one that it comes from.

#[rustfmt::skip]
const FROM: &[&str] = &[
    "from", "off", "source", "src", "von", "vom", "aus", "de", "desde", "del", "da", "dal",
    "dalla", "dallo", "du", "depuis", "van", "från", "fra", "od", "z", "ze", "с", "со",
    "из", "от", "з", "από", "dari", "từ", "من", "از", "从", "從", "由", "自",
];
#[rustfmt::skip]
const TO: &[&str] = &[
    "to", "onto", "nach", "zu", "zum", "auf", "hacia", "hasta", "al", "para", "vers", "sur",
    "verso", "naar", "till", "til", "na", "на", "в", "к", "ke", "sang", "đến", "إلى", "به",
    "到", "至", "往", "向",
];

/// Korean, Japanese, Hindi and Turkish say `from` after the peg.
const FROM_AFTER: [&str; 9] = ["에서", "부터", "から", "より", "से", "'dan", "'den", "'tan", "'ten"];

/// `before`, `between` and `after` are the text around the two pegs.
pub(super) fn is_reversed(before: &str, between: &str, after: &str) -> bool {
    let follows = |text: &str| FROM_AFTER.iter().any(|word| text.contains(word));
    let points_back =
        between.contains(['←', '⟵', '⇐', '⬅']) || between.contains('<') && !between.contains('>');
    let says_from = directions(between).reduce(|all, is_from| all && is_from) == Some(true);
    points_back
        || follows(after) && !follows(between)
        || says_from && directions(before).last() != Some(true)
}

/// For each word that tells a direction, whether it means `from`.
fn directions(text: &str) -> impl Iterator<Item = bool> {
    let is_ideograph = |character: char| ('\u{4e00}'..='\u{9fff}').contains(&character);
    let spaced =
        text.split(move |character: char| !character.is_alphabetic() || is_ideograph(character));
    spaced.chain(text.matches(is_ideograph)).filter(|word| !word.is_empty()).filter_map(|word| {
        let word = word.to_lowercase();
        let is_in = |words: &[&str]| words.contains(&word.as_str());
        is_in(FROM).then_some(true).or_else(|| is_in(TO).then_some(false))
    })
}
