//! Turns one word's candidates into questions for the masked model.
//!
//! A candidate of several word pieces is scored by the chain rule, one window for each piece:
//!
//! ```text
//! born in [MASK] [MASK] , Ohio      P(Ak)
//! born in Ak     [MASK] , Ohio      P(ron | Ak)
//! ```
//!
//! Candidates share the windows that are the same, and the pieces that they all have stay visible.

use super::bert::Query;

/// The text around a word, in pieces, with one spelling of one choice in it.
pub struct Window {
    pub choice: usize,
    pub pieces: Vec<u32>,
    /// Whether it is worth queries of its own. Any other is scored only if that costs nothing.
    pub is_leading: bool,
}

/// One spelling of one choice, whose log-probability is the sum over its steps.
pub struct Chain {
    pub choice: usize,
    /// A query's index, and the piece to look up in its prediction.
    pub steps: Vec<(usize, u32)>,
}

/// Adds the queries that the windows need. The leading windows come first.
pub fn chains(windows: &[Window], mask: u32, queries: &mut Vec<Query>) -> Vec<Chain> {
    let first = &windows[0].pieces;
    let leading = || windows.iter().filter(|window| window.is_leading).map(|window| &window.pieces);
    let shortest = leading().map(Vec::len).min().unwrap_or(0);
    let start = (1..shortest)
        .take_while(|&count| leading().all(|other| other.starts_with(&first[..count])))
        .count();
    let shares_end =
        |&count: &usize| leading().all(|other| other.ends_with(&first[first.len() - count..]));
    let end = (1..shortest - start).take_while(shares_end).count();
    let (before, after) = (&first[..start], &first[first.len() - end..]);

    let own_queries = queries.len();
    let chain = |window: &Window| {
        let middle = window.pieces.strip_prefix(before)?.strip_suffix(after)?;
        let step = |(known, &piece): (usize, &u32)| {
            let pieces =
                [before, &middle[..known], &vec![mask; middle.len() - known], after].concat();
            let query = Query { pieces, at: start + known };
            let index = match queries[own_queries..].iter().position(|other| *other == query) {
                Some(found) => own_queries + found,
                None if window.is_leading => {
                    queries.push(query);
                    queries.len() - 1
                }
                None => return None,
            };
            Some((index, piece))
        };
        let steps: Vec<_> = middle.iter().enumerate().map(step).collect::<Option<_>>()?;
        (!steps.is_empty()).then_some(Chain { choice: window.choice, steps })
    };
    windows.iter().filter_map(chain).collect()
}
