//! The numbers in `--components`. The library reads the list itself, with sizes in plain digits.

use anyhow::{Result, bail};
use dotlings_kit::flags::numbers::{Error, whole};
use ecs_basics::CHUNK_BYTES;

/// Rewrites sizes such as `1_024` and `1e3` in plain digits.
pub fn with_plain_sizes(list: &str) -> Result<String> {
    let is_separator = |c: char| c == ',' || c == ':' || c.is_whitespace();
    let mut plain = String::new();
    let mut rest = list;
    for piece in list.split_inclusive(is_separator) {
        rest = &rest[piece.len()..];
        let word = piece.trim_end_matches(is_separator);
        let separator = &piece[word.len()..];
        let is_name = separator == ":" || rest.trim_start().starts_with(':');
        // Digits stay as they are, so that the library can refuse the `024` of `1,024`.
        if is_name || word.bytes().all(|byte| byte.is_ascii_digit()) {
            plain += piece;
            continue;
        }
        match whole::<usize>(word) {
            Ok(size) => plain += &format!("{size}{separator}"),
            Err(Error::NotANumber) => plain += piece,
            Err(cause) => bail!("{word:?} is not a size in bytes: {cause}"),
        }
    }
    Ok(plain)
}

/// A note about two sizes, such as `1,500`, that may have been meant as one.
pub fn doubt(list: &str) -> Option<String> {
    let parts = Vec::from_iter(list.split(','));
    parts.array_windows().find_map(|[before, after]| {
        let first = before.rsplit([':', ' ']).next()?;
        let second = after.split(' ').next()?;
        let both = format!("{first},{second}");
        let size = whole::<usize>(&both).ok().filter(|&size| size < CHUNK_BYTES)?;
        Some(format!("note: {both} is read as two components. For one component, write {size}."))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_rewritten_and_names_and_types_are_not() {
        let plain = with_plain_sizes("1_024, Path:1e2 float3,1e3 :4,inf:024").unwrap();
        assert_eq!(plain, "1024, Path:100 float3,1e3 :4,inf:024");
        let message = with_plain_sizes("Map:1.024").unwrap_err().to_string();
        assert!(message.ends_with("write 1024"), "{message}");
    }

    #[test]
    fn a_comma_that_could_be_inside_a_size_gets_a_note() {
        assert!(doubt("12,Path:1,500").unwrap().ends_with("write 1500."));
        for list in ["12,12,4", "1, 500", "64,128", "float3,128", "4,Cold:128"] {
            assert_eq!(doubt(list), None, "{list}");
        }
    }
}
