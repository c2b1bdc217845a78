//! Lists a word's candidates. Where format 1 only spells, it also asks the table of rare words about
//! every way to fill the blanks, so a known name is found however oddly it spells.

use crate::language::format1::candidates::{BlankedWord, Cut, SHORTLIST};
use crate::language::format1::spelling;
use crate::language::format1::tables::Tables;
use crate::language::text::{Snippet, blanks};

/// Each blank, up to so many, makes room for another shortlist of candidates.
const MAX_SHORTLISTS: usize = 3;
/// The table is asked about so many blanks at most. Three would take 17,576 questions, and eight of
/// the answers would be false.
const MAX_ASKED_BLANKS: usize = 2;

pub fn propose(tables: &Tables, snippet: &Snippet, index: usize) -> BlankedWord {
    let pattern = snippet.word(index);
    let blanks = blanks(pattern).count();
    let shortlist = Cut { count: SHORTLIST.count * blanks.clamp(1, MAX_SHORTLISTS), ..SHORTLIST };
    let mut word = BlankedWord::with_common(tables, snippet, index, shortlist);
    if word.could_be_uncommon() {
        word.add_spelled(tables, snippet);
        if blanks <= MAX_ASKED_BLANKS {
            let mut rare = tables.lexicon.rare_matches(pattern);
            rare.retain(|rare| word.candidates.iter().all(|listed| listed.word != *rare));
            for found in spelling::score(&tables.spelling, &rare) {
                word.add_uncommon(tables, snippet, found);
            }
        }
    }
    word.finished(shortlist)
}
