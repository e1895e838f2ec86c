//! The signs that a text may mean something other than what was read.
//!
//! Some are always told. The rest are told only of a list that fails, since a misreading does not
//! solve the puzzle by chance.

use super::characters::is_cased;
use super::likeness::{Likeness, Looks};
use super::list::Lines;
use super::replay::Replay;
use super::report::{Reason, Report};
use super::vocabulary::Vocabulary;
use super::written::{Label, Written};

/// What is kept of one list for its doubt. Most fields are the line of a first sign.
#[derive(Default)]
pub(super) struct Signs {
    first_move: Option<Written>,
    above: Option<(u64, Likeness)>,
    pub after_first_move: Likeness,
    /// A line in or beside the list that looks like a move.
    pub unread: Option<u64>,
    /// The same further below, which is in the list only if that goes on.
    unread_below: Option<u64>,
    faint: Option<u64>,
    pub empty_answer: Option<u64>,
    /// By how much the step numbers are ahead of the count of moves.
    step_lead: Option<u64>,
    jump: Option<u64>,
    has_no_steps: bool,
    /// The least and the greatest disk named.
    pub disks: Option<(u32, u32)>,
    same_pegs: u64,
    /// A bit for each form that the moves have.
    forms: u8,
    /// The line and step of the last move, up to any fault, that had a new form or text before it.
    oddity: Option<(u64, u64)>,
}

impl Signs {
    pub fn new(above: Option<(u64, Likeness)>) -> Signs {
        Signs { above, ..Signs::default() }
    }

    /// Before the move is played.
    pub fn note_move(&mut self, written: Written, line: u64, is_amid_text: bool, replay: &Replay) {
        let is_new_form = self.forms != 0 && self.forms >> written.form as u8 & 1 == 0;
        if (is_new_form || is_amid_text) && replay.legal_moves() == replay.moves_read {
            self.oddity = Some((line, replay.moves_read + 1));
        }
        self.forms |= 1 << written.form as u8;
        self.first_move.get_or_insert(written);
        if let Some(lead) = written.step.map(|step| step.wrapping_sub(replay.moves_read))
            && self.step_lead != Some(lead)
            && self.step_lead.replace(lead).is_some()
        {
            self.jump.get_or_insert(line);
            // Numbers that go 1, 2, 1 are disks, and those that go 1, 1, 1 are bullets.
            self.has_no_steps |= replay.moves_read == 2
                && written.step == self.first_move.and_then(|first| first.step);
        }
        if let Some(disk) = written.disk {
            let (least, most) = self.disks.unwrap_or((disk, disk));
            self.disks = Some((least.min(disk), most.max(disk)));
        }
        self.same_pegs += u64::from(written.from.in_capitals() == written.to.in_capitals());
    }

    pub fn step_lead(&self) -> Option<u64> {
        self.step_lead.filter(|_| !self.has_no_steps)
    }

    pub fn note_unread(&mut self, line: u64, likeness: Likeness, is_beside: bool, replay: &Replay) {
        let looks = self.first_move.map_or(Looks::Unlike, |first| likeness.looks(first, replay));
        if looks == Looks::Like {
            if is_beside { &mut self.unread } else { &mut self.unread_below }.get_or_insert(line);
        }
        if looks > Looks::Unlike {
            self.faint.get_or_insert(line);
        }
    }

    pub fn note_list_goes_on(&mut self) {
        self.unread = self.unread.or(self.unread_below);
    }

    /// The doubt, if there is any. An error if the pegs are words whose meaning cannot be told.
    pub fn doubt(
        &self,
        report: &Report,
        replay: &Replay,
        lines: Lines,
        vocabulary: &Vocabulary,
    ) -> Result<Option<String>, String> {
        if !replay.own_names.is_empty() && !replay.learns_names() {
            let names: Vec<String> =
                replay.own_names.iter().map(|&name| vocabulary.spell(name)).collect();
            let advice = format!(
                "From line {} the list calls its pegs {}: add to=any, or give them as names, with the start first and the goal last.",
                lines.first,
                names.join(", ")
            );
            let is_word = matches!(replay.own_names[0], Label::Name(_))
                && names.iter().any(|name| name.chars().count() > 1 || !name.starts_with(is_cased));
            return if is_word { Err(advice) } else { Ok(Some(advice)) };
        }
        let has_failed = !report.verdict.is_solved();
        let looks = |likeness: Likeness| {
            self.first_move.map_or(Looks::Unlike, |first| likeness.looks(first, replay))
        };
        let above =
            |least: Looks| self.above.filter(|above| looks(above.1) >= least).map(|above| above.0);
        let is_crowded = report.moves_read == 1 && looks(self.after_first_move) > Looks::Unlike;
        let faint = above(Looks::Faintly).or(self.faint).or(is_crowded.then_some(lines.first));
        let faint = faint.filter(|&line| {
            has_failed && report.fault.as_ref().is_none_or(|fault| line <= fault.line)
        });
        let starts_late = self.first_move.and_then(|first| first.step).is_some_and(|step| step > 1);
        let jump = self.jump.or((has_failed && starts_late).then_some(lines.first));

        Ok(if let Some(line) = above(Looks::Like).or(self.unread) {
            Some(unread(line))
        } else if let Some(line) = self.empty_answer {
            Some(format!(
                "The answer that ends on line {line} holds no move that is read, so an earlier list was judged: send the answer alone, with a template."
            ))
        } else if let Some(line) = jump.filter(|_| !self.has_no_steps) {
            Some(format!(
                "The step numbers jump at line {line}: send one whole list, with its moves in order."
            ))
        } else {
            self.about_failure(report, lines).filter(|_| has_failed).or(faint.map(unread))
        })
    }

    /// The failures that a list has if its pegs, its disks or its extent were misread.
    fn about_failure(&self, report: &Report, lines: Lines) -> Option<String> {
        let Some(fault) = &report.fault else {
            let is_tower = report.position.tower_peg().is_some()
                && u128::from(report.moves_read) >= report.fewest_moves;
            return is_tower.then(|| format!("By line {} the whole tower is on a peg that is not the goal: if it was meant to be, give that peg as to, or add to=any.", lines.last));
        };
        let (step, line, disks) = (fault.step, fault.line, u32::from(report.position.disks()));
        let is_wrong_disk = fault.reason == Reason::WrongDisk;
        let are_disks_odd = self.disks.is_some_and(|(least, most)| {
            least == 0 || most > disks || is_wrong_disk && (least == most || step == 1)
        });
        Some(if are_disks_odd && fault.reason != Reason::NoSuchPeg {
            format!(
                "At line {line} the disks seem to be numbered otherwise than from 1, the smallest, to {disks}: check their number, or give a template that has {{step}} in place of {{disk}}."
            )
        } else if step == 1 || step == 2 && fault.reason == Reason::NoSuchPeg || self.same_pegs > 1
        {
            format!(
                "At line {line} the pegs seem to be named or ordered otherwise: give names, from or first_peg, or a template that shows where {{from}} and {{to}} stand."
            )
        } else if report.remaining_moves == Some(0) && report.moves_read > step {
            format!(
                "The goal is reached before line {line}, where a second list seems to start: send one list, or put the final one in <answer> tags."
            )
        } else {
            let (line, _) = self.oddity.filter(|&(_, odd)| step <= odd + 2)?;
            format!(
                "Line {line} was read as a move, but is not written like the others: if it is none, leave it out."
            )
        })
    }
}

fn unread(line: u64) -> String {
    format!(
        "Line {line} looks like a move, but was not read as one: write it like the others, or leave it out."
    )
}
