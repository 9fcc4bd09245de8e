//! Finding the number in the words of a prediction.

use dotlings_numbers::{Error, quantity};

/// Words that multiply the number before them.
const SCALES: [&str; 6] = ["dozen", "hundred", "thousand", "million", "billion", "trillion"];

/// Reads `about 5,000 chunks`, `~1.5x`, `40%` or `1/60`, but not `1,5`, `5k` or `2 to 3`.
pub fn number_in(words: &str) -> Result<f64, Error> {
    let words = Vec::from_iter(words.split_whitespace());
    let is_scale = |word: &&str| {
        let word = word.to_lowercase();
        word == "k" || SCALES.iter().any(|scale| word.contains(scale))
    };
    let first = words.iter().position(|word| has_digit(word)).ok_or(Error::NotANumber)?;
    let last = words.iter().rposition(|word| has_digit(word)).unwrap_or(first);
    if words.iter().any(is_scale) {
        return Err(Error::NotANumber);
    }
    quantity(words[first..=last].join(" ").trim_matches(['~', 'x', '×', '%', '?']))
}

/// Tells the learner how their words were read, unless that is obvious.
pub fn remark(words: &str) -> Option<String> {
    match number_in(words) {
        Ok(number) if words.contains(&number.to_string()) && !words.contains('/') => None,
        Ok(number) => Some(format!("Its number is {number}.")),
        Err(Error::Unclear(spellings)) => {
            Some(format!("Kept as words. To get a chart, write {}.", spellings.join(" or ")))
        }
        Err(_) => Some(
            "Kept as words. Only one number, such as 1.5, 100_000 or 1e6, gets a chart.".to_owned(),
        ),
    }
}

pub fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prediction_has_a_number_only_where_that_is_beyond_doubt() {
        for (words, number) in [
            ("128", 128.0),
            (" 5,000.5 chunks", 5000.5),
            ("about 5,000 chunks", 5000.0),
            ("1.5x", 1.5),
            ("40%", 40.0),
            ("about ~290", 290.0),
            ("100_000", 1e5),
            ("1e6 fish", 1e6),
            ("1/60 s", 1.0 / 60.0),
        ] {
            assert_eq!(number_in(words), Ok(number), "{words}");
        }
        for words in
            ["1,5", "5k", "5 K", "2 to 3", "2 3", "2 Million", "lots", "inf", "NaN", "1/0", ""]
        {
            assert!(number_in(words).is_err(), "{words}");
        }
    }

    #[test]
    fn the_learner_is_told_what_was_read_or_what_to_write() {
        assert_eq!(remark("about 1.5x"), None);
        for (words, says) in [
            ("50/50", "number is 1."),
            ("1,5x", "write 1.5."),
            ("100 000 fish", "write 100000."),
            ("2 to 3", "Only one number"),
        ] {
            assert!(remark(words).unwrap().contains(says), "{words}");
        }
    }
}
