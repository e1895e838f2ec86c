//! Finds the records of an opening that share a shape with two pegs in it.

use super::atoms::{Atom, Kind, mix};
use super::opening::Opening;
use crate::verify::spelling::{self, Place, Tokens};
use crate::verify::vocabulary::Vocabulary;
use crate::verify::written::{Form, Span};

/// How many of a record's numbers and labels are looked at, and how many may be between its pegs.
const MOST_SLOTS: usize = 10;
const MOST_BETWEEN: usize = 3;

const MOST_GROUPS: usize = 32;

/// Records that have one shape up to their second peg.
pub(super) struct Group<'a> {
    pub opening: &'a Opening<'a>,
    /// A bit for each record.
    members: u128,
    /// Which atoms are the pegs, in the order in which they are written.
    pub pegs: [usize; 2],
    pub spelled: Option<Form>,
    /// How much it looks like a list of moves. Whether those are legal has no part in it.
    pub score: usize,
}

/// The likeliest group, and the one that takes turns with it, if there is one.
pub(super) fn best<'a>(opening: &'a Opening, vocabulary: &Vocabulary, pegs: u8) -> Vec<Group<'a>> {
    let mut prefixes = Vec::with_capacity(opening.records.len() * (MOST_SLOTS - 1));
    for record in 0..opening.records.len() {
        let hashes = opening.atoms(record).iter().zip(0u8..).scan(0, |hash, (atom, index)| {
            *hash = mix(*hash, atom.shape());
            Some(atom.is_slot().then_some((*hash, index, record as u8)))
        });
        prefixes.extend(hashes.flatten().take(MOST_SLOTS).skip(1));
    }
    prefixes.sort_unstable();

    let mut groups = Vec::new();
    for same in prefixes
        .chunk_by(|one, other| (one.0, one.1) == (other.0, other.1))
        .filter(|same| same.len() >= 2)
    {
        let members = same.iter().fold(0, |members, prefix| members | 1 << prefix.2);
        let (second, sample) = (usize::from(same[0].1), opening.atoms(same[0].2.into()));
        let firsts = (0..second).rev().filter(|&first| sample[first].kind == sample[second].kind);
        let candidates = firsts.take(MOST_BETWEEN + 1).filter_map(|first| {
            Group { opening, members, pegs: [first, second], spelled: None, score: 0 }
                .scored(vocabulary, pegs)
        });
        groups.extend(candidates.max_by_key(Group::rank).filter(|_| groups.len() < MOST_GROUPS));
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.rank()));
    let Some(first) = groups.iter().position(|group| group.len() >= 3) else { return Vec::new() };
    let first = groups.remove(first);
    let second = groups.into_iter().find(|second| first.takes_turns_with(second, pegs));
    [first].into_iter().chain(second).collect()
}

fn each(mut members: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let record = (members != 0).then(|| members.trailing_zeros() as usize);
        members &= members.wrapping_sub(1);
        record
    })
}

/// A bit for each value. Larger ones than any letter or name share bits, which is near enough.
fn set(values: impl Iterator<Item = u32>) -> u64 {
    values.fold(0, |set, value| set | 1 << (value % 61))
}

impl<'a> Group<'a> {
    pub fn len(&self) -> usize {
        self.members.count_ones() as usize
    }

    pub fn records(&self) -> impl Iterator<Item = &'a [Atom]> + Clone + use<'a> {
        let opening = self.opening;
        each(self.members).map(|record| opening.atoms(record))
    }

    pub fn sample(&self) -> &'a [Atom] {
        self.opening.atoms(self.members.trailing_zeros() as usize)
    }

    pub fn column(&self, index: usize) -> impl Iterator<Item = u32> + Clone + use<'a> {
        self.records().map(move |atoms| atoms[index].value)
    }

    /// How many lines each record is below the one before it.
    pub fn distances(&self) -> impl Iterator<Item = u16> {
        let lines = each(self.members).map(|record| self.opening.records[record].line);
        lines.clone().zip(lines.skip(1)).map(|(above, below)| below - above)
    }

    /// Whether the records have one shape to their ends.
    pub fn is_uniform(&self) -> bool {
        let shape = |atoms: &'a [Atom]| atoms[self.pegs[1]..].iter().map(Atom::shape);
        self.records().all(|atoms| shape(atoms).eq(shape(self.sample())))
    }

    /// The text between the two pegs.
    pub fn joint(&self) -> &'a str {
        let [first, second] = self.pegs.map(|peg| self.sample()[peg].span());
        Span { start: first.end, end: second.start }.of(self.opening.text)
    }

    pub fn is_numbered(&self) -> bool {
        self.sample()[self.pegs[0]].kind == Kind::Number
    }

    fn values(&self) -> [u64; 2] {
        self.pegs.map(|peg| set(self.column(peg)))
    }

    /// Of equals, numbered pegs are the later pair, as in `disk, from, to`, and others the earlier,
    /// as in `from, to, spare`.
    fn rank(&self) -> (usize, usize, usize) {
        let [first, second] = self.pegs;
        (self.score, if self.is_numbered() { second } else { usize::MAX - second }, first)
    }

    /// Two columns hold pegs if both vary over the same few values, and seldom agree or stand still.
    fn scored(mut self, vocabulary: &Vocabulary, pegs: u8) -> Option<Group<'a>> {
        let [first, second] = self.values();
        let (len, count) = (self.len(), (first | second).count_ones());
        let do_vary = first.count_ones() > 1 && second.count_ones() > 1;
        (do_vary && (first & second != 0 || len == 2) && count <= u32::from(pegs) + 1)
            .then_some(())?;
        let pairs = self.column(self.pegs[0]).zip(self.column(self.pegs[1]));
        let agreeing = pairs.clone().filter(|(first, second)| first == second).count();
        let still =
            pairs.clone().zip(pairs.clone().skip(1)).filter(|(one, next)| one == next).count();
        (agreeing * 5 <= len && still * 3 <= len).then_some(())?;

        let is_numbered = self.is_numbered();
        let is_worded =
            self.joint().contains(|found: char| found.is_alphabetic() || "<>←→⇒".contains(found));
        // The disks of a drawn stack are numbers in a row too.
        let is_stack = || !self.is_uniform() || pairs.clone().all(|(first, second)| first > second);
        // As in `Peg 1: [2]`, or `[3, 2], Peg 1: [1]`.
        let opens_stack = self.joint().rfind('[') > self.joint().rfind(']')
            && (!is_worded || self.joint().contains(|found: char| found.is_ascii_digit()));
        (!is_numbered || !opens_stack && (is_worded || !is_stack())).then_some(())?;

        self.spelled = self.spelling(vocabulary);
        let is_solid = self.distances().all(|distance| distance == 1);
        // The smallest disk is in every other move, and no peg is.
        let looks_like_disk =
            |&peg: &usize| is_numbered && self.column(peg).step_by(2).all(|value| value == 1);
        // Words between the pegs, and lines that a spelling reads, count for most.
        let factors = [
            (is_worded, 4),
            (!is_numbered, 2),
            (!self.names_third_peg(), 4),
            (self.spelled.is_some() && (is_worded || is_solid), 2),
            (self.spelled.is_some() && is_solid && !is_worded, 4),
        ];
        let weight: usize =
            factors.iter().filter(|factor| factor.0).map(|factor| factor.1).product();
        self.score =
            weight * (4 * (len - agreeing) - self.pegs.into_iter().filter(looks_like_disk).count());
        Some(self)
    }

    /// The spelling that reads the first few records, any of which may open a list.
    fn spelling(&self, vocabulary: &Vocabulary) -> Option<Form> {
        let form = |atoms: &[Atom]| {
            let rest = &self.opening.text[atoms[0].span().start..];
            let read = |text| {
                let mut tokens = Tokens::new(text, vocabulary, false);
                spelling::a_move(tokens.peek(), &mut tokens, Place::LineStart, None)
            };
            read(rest).or_else(|| read(rest.strip_prefix(['[', '('])?)).map(|parts| parts.form)
        };
        self.records().take(3).map(form).reduce(Option::and)?
    }

    /// As a trace of the recursion's calls does.
    fn names_third_peg(&self) -> bool {
        let [first, second] = self.values();
        let labels = |atoms: &[Atom]| {
            set(atoms.iter().filter(|atom| atom.kind == Kind::Label).map(|atom| atom.value))
        };
        let constant = self.records().map(labels).fold(u64::MAX, |all, labels| all & labels);
        !self.is_numbered() && (constant & (first | second)).count_ones() >= 3
    }

    /// The recursion's base case has every other move. An echo of each move is no second wording.
    fn takes_turns_with(&self, other: &Group, pegs: u8) -> bool {
        let [first, second] = [self, other].map(|group| group.values()[0] | group.values()[1]);
        let share_pegs = self.is_numbered() == other.is_numbered()
            && (first | second).count_ones() <= u32::from(pegs) + 1;
        if self.members & other.members != 0 || !share_pegs || other.names_third_peg() {
            return false;
        }
        let moves = each(self.members | other.members).map(|record| {
            let is_other = other.members >> record & 1 == 1;
            let mut pair = if is_other { other } else { self }
                .pegs
                .map(|peg| self.opening.atoms(record)[peg].value);
            pair.sort_unstable();
            (is_other, pair)
        });
        let turns = moves
            .clone()
            .zip(moves.skip(1))
            .filter(|(one, next)| one.0 != next.0 && one.1 != next.1);
        turns.count() * 5 > (self.len() + other.len() - 1) * 3
    }
}
