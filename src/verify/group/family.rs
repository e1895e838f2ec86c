//! Which moves may be in one list at all.

use crate::verify::classify::{Aside, AsideKind, Form, Opening, WrittenMove};
use crate::verify::grammar::Grammar;

/// Moves of different families are never in one list: `A -> C`, `1 -> 3`, `[1,0,2]` and `1 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) struct Family {
    /// A template or a learned wording counts as `Words`. One without any word, such as
    /// `{from}-{to}`, counts as a row of no set length, `Row(0)`.
    pub form: Form,
    pub has_numbered_pegs: bool,
}

impl Family {
    pub fn of(written: &WrittenMove, grammar: &Grammar) -> Family {
        let form = match grammar.wording_of(written.form.wording()) {
            Some(wording) if wording.is_bare() => Form::Row(0),
            Some(_) => Form::Words,
            None => written.form,
        };

        // Under `names=3,2,1`, a number is a name like any other.
        let has_numbered_pegs = written.from.is_number() && !grammar.pegs.has_given_number();
        Family {
            form,
            has_numbered_pegs,
        }
    }

    /// `2 1` and `[3, 2, 1]` may as well be the disks on a peg.
    pub fn may_be_drawing(self) -> bool {
        self.form.is_bare() && self.has_numbered_pegs
    }

    /// What one of its moves is to a list of another family. All such asides count as beginning
    /// alike, so that they can be seen to recur.
    pub fn as_aside(self) -> Aside {
        let kind = if self.may_be_drawing() {
            AsideKind::Values
        } else {
            AsideKind::OtherMove
        };
        Aside {
            kind,
            opening: Some(Opening::default()),
        }
    }
}
