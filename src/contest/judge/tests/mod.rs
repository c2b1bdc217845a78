//! Verdicts, reasons and the cache, for every problem.

mod reasons;
mod verdicts;

use serde_json::Value;

use super::{JuryData, TestCache};
use crate::contest::generate::{Recipe, Size, Test};
use crate::testing::{PROBLEMS, files, generated, judged_with};

/// One of a few tests, given in one of several ways, with an output that is sometimes wrong.
fn judge_variant(number: usize, cache: &TestCache) -> Value {
    let problem = PROBLEMS[number % 3];
    let seed = number as u64 % 5;
    let version = 1 + number as u32 % 2;
    let size = if number.is_multiple_of(11) { Size::Edge } else { Size::Small };
    let Test { input, expected } = generated(problem, seed, size, version);
    let jury = match number % 4 {
        0 | 1 => JuryData::Recipe(Recipe { seed, size, test: None, version, text: None }),
        2 => files(&input, Some(&expected)),
        _ if number.is_multiple_of(5) => files(&input, Some("")),
        _ => files(&input, None),
    };
    let output = if number % 7 < 5 { &expected } else { &expected[1..] };
    judged_with(problem, &jury, output.as_bytes(), cache)
}

/// Many threads judge few tests, so that they race to make, find and evict the same keys.
#[test]
fn no_verdict_depends_on_the_cache() {
    const ROOM_FOR_ALL: usize = 4 << 20;
    let uncached: Vec<Value> =
        (0..200).map(|number| judge_variant(number, &TestCache::default())).collect();
    for most_bytes in [0, 100, 2000, ROOM_FOR_ALL] {
        let cache = TestCache::new(most_bytes);
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    for (number, expected) in uncached.iter().enumerate() {
                        assert_eq!(&judge_variant(number, &cache), expected);
                    }
                });
            }
        });
        let usage = cache.usage();
        assert!(usage.bytes <= most_bytes as u64);
        if most_bytes == ROOM_FOR_ALL {
            assert!(usage.hits > 300);
        }
    }
}
