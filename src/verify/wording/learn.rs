//! Learns a passage's wordings: what is the same in a group's records is text, and the rest is holes.

use super::atoms::{Atom, Kind};
use super::direction::is_reversed;
use super::groups::{self, Group};
use super::opening::Opening;
use super::{Item, Wording};
use crate::verify::vocabulary::Vocabulary;

#[derive(Default)]
struct Lesson<'a> {
    wordings: Vec<Wording>,
    score: usize,
    names: Vec<&'a str>,
}

/// The one or two wordings that `text` repeats. Words that they use for pegs join `vocabulary`.
pub(in crate::verify) fn learn(text: &str, vocabulary: &mut Vocabulary, pegs: u8) -> Vec<Wording> {
    if text.len() < "A B\nA C\nB C".len() {
        return Vec::new();
    }
    let opening = Opening::of(text, vocabulary);
    if opening.records.len() < 3 {
        return Vec::new();
    }
    let plain = lesson(&opening, vocabulary, pegs);
    let words = opening.varying_words();
    drop(opening);
    if words.is_empty() {
        return plain.wordings;
    }
    let mut wider = vocabulary.clone();
    words.iter().for_each(|word| wider.add(word));
    let with_words = lesson(&Opening::of(text, &wider), &wider, pegs);
    if with_words.score <= plain.score {
        return plain.wordings;
    }
    with_words.names.iter().for_each(|name| vocabulary.add(name));
    with_words.wordings
}

fn lesson<'a>(opening: &Opening<'a>, vocabulary: &Vocabulary, pegs: u8) -> Lesson<'a> {
    let mut lesson = Lesson::default();
    for group in groups::best(opening, vocabulary, pegs) {
        lesson.score += group.score;
        lesson.wordings.push(wording(&group));
        let pegs = group.records().flat_map(|atoms| group.pegs.map(|peg| atoms[peg]));
        for name in pegs.filter(Atom::is_name).map(|atom| atom.span().of(opening.text)) {
            if !lesson.names.contains(&name) {
                lesson.names.push(name);
            }
        }
    }
    if let [first, second] = &mut lesson.wordings[..] {
        // The first may be the base case, which would read the other's lines without their disks.
        if second.items.contains(&Item::Disk) {
            std::mem::swap(first, second);
        }
    }
    lesson
}

fn wording(group: &Group) -> Wording {
    let (text, sample, [first, second]) = (group.opening.text, group.sample(), group.pegs);
    // Where the records go on differently, as with a drawing beside each move, the wording ends.
    let len = if group.is_uniform() { sample.len() } else { second + 1 };
    let before = &text[sample[0].span().start..sample[first].span().start];
    let after = &text[sample[second].span().end..sample[sample.len() - 1].span().end];

    let mut holes: Vec<Option<Item>> = (0..len).map(|index| hole(group, index)).collect();
    let pegs = if is_reversed(before, group.joint(), after) {
        [Item::To, Item::From]
    } else {
        [Item::From, Item::To]
    };
    (holes[first], holes[second]) = (Some(pegs[0]), Some(pegs[1]));
    keep_one(&mut holes, Item::Step, |index| {
        group.column(index).next().is_some_and(|step| step <= 4)
    });
    keep_one(&mut holes, Item::Disk, |index| {
        group.column(index).step_by(2).take(2).all(|disk| disk == 1)
    });

    let mut wording = Wording {
        is_numbered: Some(group.is_numbered()),
        spelled: group.spelled,
        runs_on: group.distances().any(|lines| lines == 0),
        has_gaps: group.distances().all(|lines| lines > 1),
        ..Wording::default()
    };
    let mut written = sample[0].span().start;
    for (atom, hole) in sample.iter().zip(holes).filter_map(|(atom, hole)| Some((atom, hole?))) {
        wording.push_text(&text[written..atom.span().start]);
        wording.push_hole(hole);
        written = atom.span().end;
    }
    wording.push_text(&text[written..sample[len - 1].span().end]);
    wording
}

/// What a column holds if it is no peg: a number that counts up is the step, and another the disk.
fn hole(group: &Group, index: usize) -> Option<Item> {
    let atom = group.sample()[index];
    let column = group.column(index);
    if column.clone().all(|value| value == atom.value) {
        return None;
    }
    let changes = || column.clone().zip(column.clone().skip(1));
    let mostly = |count: usize| count * 3 > (group.len() - 1) * 2;
    Some(match atom.kind {
        Kind::Label | Kind::Word => Item::OtherWord,
        Kind::Mark => Item::Marks(atom.span().of(group.opening.text).chars().next()?),
        // With two wordings, each has every other step.
        _ if [1, 2].into_iter().any(|by| {
            mostly(changes().filter(|(one, next)| next.wrapping_sub(*one) == by).count())
        }) =>
        {
            Item::Step
        }
        // A clock, or a countdown.
        _ if mostly(changes().filter(|(one, next)| next > one).count()) => Item::OtherNumber,
        _ if group.len() > 3 && changes().all(|(one, next)| next < one) => Item::OtherNumber,
        _ => Item::Disk,
    })
}

/// Where several columns could be `hole`, it is the first that `is_likely`.
fn keep_one(holes: &mut [Option<Item>], hole: Item, is_likely: impl Fn(usize) -> bool) {
    let columns: Vec<usize> =
        (0..holes.len()).filter(|&index| holes[index] == Some(hole)).collect();
    let kept = columns.iter().find(|&&index| columns.len() == 1 || is_likely(index));
    for index in columns.iter().filter(|&index| Some(index) != kept) {
        holes[*index] = Some(Item::OtherNumber);
    }
}
