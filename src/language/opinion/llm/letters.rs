//! Reads a model's reply. All that can come of it is one letter for each number that was asked.

/// Open models put their reasoning between these. A chat template may have written the first itself.
const REASONING_START: &str = "<think>";
const REASONING_END: &str = "</think>";

/// The letter for each number from 1 to `count`, as written. Of two for one number, the later counts.
pub fn read(reply: &str, count: usize) -> Vec<Option<char>> {
    let mut letters = vec![None; count];
    for entry in without_reasoning(reply).split(['\n', '\r', ',', ';']) {
        for answer in answers_in(entry).unwrap_or_default() {
            if (1..=count).contains(&answer.number) {
                letters[answer.number - 1] = Some(answer.letter);
            }
        }
    }
    letters
}

struct Answer {
    number: usize,
    letter: char,
}

fn without_reasoning(reply: &str) -> &str {
    let after = reply.rsplit_once(REASONING_END).map_or(reply, |(_, after)| after);
    // Reasoning that was cut short has no end.
    after.split_once(REASONING_START).map_or(after, |(before, _)| before)
}

/// The entry must be numbers and letters in turn, with any punctuation: `3: f`, `[3] = "f"` or
/// `3 f 4 w`. So no letter is taken from a sentence such as `3 is a village`.
fn answers_in(entry: &str) -> Option<Vec<Answer>> {
    let mut words = entry.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut answers = Vec::new();
    while let Some(number) = words.next() {
        let number = number.parse().ok()?;
        let letter = words.next()?.parse().ok().filter(char::is_ascii_alphabetic)?;
        answers.push(Answer { number, letter });
    }
    Some(answers)
}

#[cfg(test)]
mod tests {
    use super::read;
    use crate::testing::for_all;

    fn three(reply: &str) -> String {
        read(reply, 3).into_iter().map(|letter| letter.unwrap_or('-')).collect()
    }

    #[test]
    fn answers_are_read_in_the_forms_that_models_give() {
        for reply in [
            "1: a\n2: B\n3: c",
            "3: c\r\n1: a\r\n2: B\r\n",
            "1. a\n2) B\n[3] c.",
            "1=a, 2=B, 3=c",
            "1:a 2:B 3:c",
            "- **1**: `a`\n| 2 | B |\n3 → c",
            "Here they are:\n```text\n1: a\n2: B\n3: c\n```\nI hope that helps.",
            "```json\n{\"1\": \"a\", \"2\": \"B\", \"3\": \"c\"}\n```",
            "<think>\n1: x\n</think>\n1: a\n2: B\n3: c",
            "First:\n1: x\nOn reflection:\n1: a\n2: B\n3: c",
        ] {
            assert_eq!(three(reply), "aBc", "{reply}");
        }
    }

    #[test]
    fn nothing_else_is_an_answer() {
        for wrong in [
            "2: ab",
            "2: é",
            "2: 7",
            "2: ?",
            "2:",
            "2: a or e",
            "2: a/e",
            "2 is a village",
            "2: a village",
            "0: x\n4: x\n99999999999999999999999: x",
            "<think>\n2: x",
        ] {
            assert_eq!(three(&format!("1: a\n3: c\n{wrong}")), "a-c", "{wrong}");
        }
        assert_eq!(three("2: x\n</think>\n1: a"), "a--");
    }

    #[test]
    fn any_reply_gives_only_plain_letters() {
        for_all("([0-4]|[a-cé日]|[:, \n]|</?think>|\\PC){0,40}", |reply| {
            let letters = read(&reply, 3);
            assert_eq!(letters.len(), 3);
            assert!(letters.iter().flatten().all(char::is_ascii_alphabetic));
        });
    }
}
