//! Plays a list's moves.

use super::game::{Game, NO_PEG};
use super::report::{Fault, FirstPeg, Reading, Reason, Report, Verdict};
use super::rules::Rules;
use super::vocabulary::Vocabulary;
use super::written::{Form, Label, Written};

/// Whether numbered pegs count from 0 or from 1 may show only in a list's last move, and a list is
/// read once. So from its first numbered move it is played both ways, until that is settled.
#[derive(Clone)]
pub(super) struct Replay {
    pub rules: Rules,
    pub moves_read: u64,
    games: [Game; 2],
    /// Given by the caller, or shown by a peg 0.
    settled: Option<FirstPeg>,
    /// What the numbered moves so far suggest, if there were any.
    likely: Option<FirstPeg>,
    has_given_names: bool,
    reads_numbers: bool,
    /// The list's own names as they appear, if its first move comes from no peg of the puzzle.
    pub own_names: Vec<Label>,
}

impl Replay {
    pub fn new(rules: Rules, first_peg: Option<FirstPeg>, vocabulary: &Vocabulary) -> Replay {
        Replay {
            rules,
            moves_read: 0,
            games: [Game::new(rules.start); 2],
            settled: first_peg,
            likely: None,
            has_given_names: vocabulary.given > 0,
            reads_numbers: !vocabulary.has_number(),
            own_names: Vec::new(),
        }
    }

    pub fn play(&mut self, written: Written, line: u64) {
        self.moves_read += 1;
        if self.moves_read == 1 || !self.own_names.is_empty() {
            self.meet(written);
        }
        match (written.from, written.to) {
            (Label::Number(from), Label::Number(to)) if self.reads_numbers => {
                self.count_pegs(from, to, written.form);
                if self.settled != Some(FirstPeg::One) {
                    self.games[0].play(written, [from, to], line);
                }
                if self.settled != Some(FirstPeg::Zero) {
                    self.games[1].play(written, [from.wrapping_sub(1), to.wrapping_sub(1)], line);
                }
            }
            (from, to) => {
                let places = [self.place(from), self.place(to)];
                self.games[0].play(written, places, line);
                if self.likely.is_some() {
                    self.games[1].play(written, places, line);
                }
            }
        }
    }

    /// Whether the list's own names stand for the pegs.
    pub fn learns_names(&self) -> bool {
        self.rules.goal.is_none() && !self.own_names.is_empty()
    }

    /// Whether a peg's letter, or any other, may be a peg of this list.
    pub fn has_usual_letters(&self) -> bool {
        !self.has_given_names && self.own_names.is_empty()
    }

    /// Whether a move's pegs are numbers, as such or as names.
    pub fn is_numbered(&self, written: Written) -> bool {
        written.from.is_number() || self.has_given_names && !self.reads_numbers
    }

    /// The game that counts, unless the other is still legal too and may yet count instead.
    pub fn only_game(&mut self) -> Option<&mut Game> {
        let index = self.game_index();
        let is_open = self.likely.is_some() && self.settled.is_none();
        (!is_open || self.games[1 - index].fault.is_some()).then(|| &mut self.games[index])
    }

    pub fn legal_moves(&self) -> u64 {
        self.game().legal_moves
    }

    fn meet(&mut self, written: Written) {
        let pegs = u32::from(self.rules.start.pegs());
        let is_peg = match (written.from, self.settled) {
            (Label::Number(number), Some(first)) => number.wrapping_sub(first as u32) < pegs,
            (Label::Number(number), None) => number <= pegs,
            (label, _) => self.place(label) < pegs,
        };
        if self.has_given_names || is_peg && self.own_names.is_empty() {
            return;
        }
        for label in [written.from, written.to] {
            if self.own_names.len() < pegs as usize && self.own_place(label).is_none() {
                self.own_names.push(label);
            }
        }
        self.reads_numbers = !self.learns_names();
    }

    fn own_place(&self, label: Label) -> Option<usize> {
        self.own_names.iter().position(|name| name.in_capitals() == label.in_capitals())
    }

    /// Which peg a letter or a name stands for, counted from 0.
    fn place(&self, label: Label) -> u32 {
        match label.in_capitals() {
            _ if self.learns_names() => {
                self.own_place(label).map_or(NO_PEG, |index| self.place_of_own(index))
            }
            Label::Letter(letter) if !self.has_given_names => u32::from(letter - b'A'),
            Label::Name(index) if self.has_given_names => index.into(),
            _ => NO_PEG,
        }
    }

    /// The first name is the start, and the others take the other pegs in order.
    fn place_of_own(&self, index: usize) -> u32 {
        let (index, start) =
            (index as u32, self.rules.start.tower_peg().map_or(0, |peg| peg.index().into()));
        if index == 0 { start } else { index - u32::from(index <= start) }
    }

    fn count_pegs(&mut self, from: u32, to: u32, form: Form) {
        if self.likely.is_none() {
            self.games[1] = self.games[0];
            self.likely = Some(if form == Form::Triple { FirstPeg::Zero } else { FirstPeg::One });
        }
        if self.settled.is_none() {
            let last = u32::from(self.rules.start.pegs());
            self.settled = (from == 0 || to == 0).then_some(FirstPeg::Zero);
            self.likely =
                if from == last || to == last { Some(FirstPeg::One) } else { self.likely };
        }
    }

    fn first_peg(&self) -> Option<FirstPeg> {
        self.likely.and(self.settled.or(self.likely))
    }

    fn game_index(&self) -> usize {
        self.first_peg().map_or(0, |first| first as usize)
    }

    fn game(&self) -> &Game {
        &self.games[self.game_index()]
    }

    /// The reading has only the counting and the names of the pegs.
    pub fn report(&self, vocabulary: &Vocabulary) -> Report {
        let Game { position, legal_moves, fault, .. } = *self.game();
        let (fewest_moves, remaining_moves) =
            (self.rules.fewest_moves, self.rules.remaining_moves(position));
        let verdict = match (fault, remaining_moves) {
            (Some(_), _) => Verdict::Illegal,
            (None, Some(0)) if u128::from(legal_moves) > fewest_moves => Verdict::Solved,
            (None, Some(0)) => Verdict::Optimal,
            (None, _) => Verdict::Unfinished,
        };
        let names = self.names(vocabulary);
        let fault = fault.map(|(written, places, line, reason)| {
            let detail = self.explain(written, places, reason, names.as_deref(), vocabulary);
            Fault { step: legal_moves + 1, line, reason, detail }
        });
        let reading = Reading { first_peg: self.first_peg(), names, ..Reading::default() };
        Report {
            verdict,
            moves_read: self.moves_read,
            legal_moves,
            fewest_moves,
            position,
            fault,
            reading,
            remaining_moves,
        }
    }

    fn names(&self, vocabulary: &Vocabulary) -> Option<Vec<String>> {
        let mut labels: Vec<Label> = match self.learns_names() {
            true => self.own_names.clone(),
            false => (0..vocabulary.given as u8).map(Label::Name).collect(),
        };
        labels.sort_by_key(|&label| self.place(label));
        (!labels.is_empty())
            .then(|| labels.into_iter().map(|label| vocabulary.spell(label)).collect())
    }

    /// Names the pegs as the list does.
    fn explain(
        &self,
        written: Written,
        places: [u32; 2],
        reason: Reason,
        names: Option<&[String]>,
        vocabulary: &Vocabulary,
    ) -> String {
        let pegs = u32::from(self.rules.start.pegs());
        let spell = |label: Label| {
            vocabulary.spell(if self.learns_names() { label } else { label.in_capitals() })
        };
        let (from, to) = (spell(written.from), spell(written.to));
        let [moved, below] = places.map(|place| self.game().top(place).unwrap_or_default());
        match reason {
            Reason::NoSuchPeg => {
                let all = match (self.first_peg().filter(|_| written.from.is_number()), names) {
                    (Some(first), _) => format!("{} to {}", first as u32, first as u32 + pegs - 1),
                    (None, Some(names)) => names.join(", "),
                    (None, None) => format!("A to {}", char::from(b'A' + pegs as u8 - 1)),
                };
                format!(
                    "there is no peg {}: the pegs are {all}",
                    if places[0] < pegs { to } else { from }
                )
            }
            Reason::SamePeg => format!("the move starts and ends on peg {from}"),
            Reason::EmptyPeg => format!("peg {from} has no disk to move"),
            Reason::WrongDisk => {
                let named = spell(Label::Number(written.disk.unwrap_or_default()));
                format!("disk {named} is not on top of peg {from}: disk {moved} is")
            }
            Reason::LargerOnSmaller => {
                format!("disk {moved} cannot go on disk {below} on peg {to}")
            }
        }
    }
}
