//! The words that mean something to the reader.

use super::tokens::Kind;

/// The kind of a word, in any letter case.
pub(super) fn kind_of(word: &str) -> Kind {
    match word.to_lowercase().as_str() {
        "from" => Kind::From,
        "to" => Kind::To,
        "on" | "onto" | "into" => Kind::Onto,
        "source" | "src" | "origin" => Kind::Source,
        "target" | "destination" | "dest" | "dst" => Kind::Target,

        "disk" | "disc" | "ring" | "plate" => Kind::Disk,
        "disco" | "disque" | "scheibe" | "schijf" | "диск" => Kind::Disk,
        "disks" | "discs" | "rings" | "plates" | "everything" | "them" => Kind::Disks,
        "discos" | "disques" | "scheiben" | "schijven" | "дисков" => Kind::Disks,
        "small" | "smaller" | "smallest" | "medium" => Kind::Size,
        "large" | "larger" | "largest" | "big" | "bigger" | "biggest" => Kind::Size,

        "peg" | "rod" | "pole" | "stick" | "post" | "pillar" | "column" => Kind::Title,
        "tower" | "stack" | "pile" | "subtower" => Kind::Pile,

        "move" | "moved" | "moving" | "put" | "place" | "transfer" | "shift" => Kind::Move,
        "is" | "are" | "sits" | "rests" | "lies" | "stays" | "remains" | "has" => Kind::State,
        "step" => Kind::Step,
        "steps" | "moves" => Kind::Steps,

        "the" | "back" | "first" | "then" | "next" | "now" | "finally" | "lastly" => Kind::Filler,
        "not" | "never" | "cannot" | "forgot" => Kind::Not,
        contraction if contraction.ends_with("n't") || contraction.ends_with("n’t") => Kind::Not,
        "and" => Kind::And,
        "or" => Kind::Or,
        _ => Kind::Word,
    }
}
