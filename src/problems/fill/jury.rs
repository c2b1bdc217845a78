//! The jury's accepted submission looks up each test's letters by a checksum of its input.

use crate::contest::generate::Test;

pub fn with_answers_of(tests: &[&Test], source: &str) -> String {
    let row = |test: &&Test| {
        format!("{} {}\n", crc32fast::hash(test.input.as_bytes()), test.expected.replace('\n', ""))
    };
    source.replace("ANSWERS_OF_THE_TESTS\n", &tests.iter().map(row).collect::<String>())
}
