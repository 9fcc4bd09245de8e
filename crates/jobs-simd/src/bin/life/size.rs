//! The value of `--size`.
//!
//! A pattern file always has a comma between the two sides, and [`Size`] parses that. A person may
//! also type a comma between thousands.

use anyhow::{Result, anyhow, bail};
use dotlings_kit::flags::numbers::{self, pair, whole};
use jobs_simd::life::Size;

/// Reads `800x600` or `800,600`, or `800` for a square.
pub fn parse(text: &str) -> Result<Size> {
    if let Some((width, height)) = text.split_once(['x', 'X', '×']) {
        let width = whole(width).map_err(|cause| not_a_size("the width", &cause))?;
        let height = whole(height).map_err(|cause| not_a_size("the height", &cause))?;
        return Ok(Size::new(width, height)?);
    }
    let square = whole(text).map(|side| Size::new(side, side));
    let oblong = pair(text).map(|[width, height]| Size::new(width, height));
    match (square, oblong) {
        (Ok(Ok(square)), Ok(Ok(oblong))) => {
            bail!("this could mean two sizes; write {square} or {oblong}")
        }
        (_, Ok(size)) | (Ok(size), _) => Ok(size?),
        (Err(cause), Err(_)) => Err(not_a_size("each side", &cause)),
    }
}

fn not_a_size(part: &str, cause: &numbers::Error) -> anyhow::Error {
    anyhow!("this is not a size such as 800x600; for {part}, {cause}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_is_read_only_where_it_can_mean_one_size() {
        for (text, size) in [
            ("800", "800x800"),
            ("200,100", "200x100"),
            ("2, 500", "2x500"),
            ("72,48", "72x48"),
            ("1920,1080", "1920x1080"),
            ("7,000", "7000x7000"),
            ("1,024", "1024x1024"),
            ("2,500 X 1e3", "2500x1000"),
            ("2_500", "2500x2500"),
        ] {
            assert_eq!(parse(text).unwrap().to_string(), size, "{text}");
        }
        for (text, says) in [
            ("2,500", "write 2500x2500 or 2x500"),
            ("2.500", "write 2500"),
            ("5x1.000", "for the height, this spelling could be misread; write 1000 or 1"),
            ("70,050", "70050x70050 grid is past the limit"),
            ("2,500,500", "past the limit"),
            ("5,0", "no cells"),
        ] {
            let message = parse(text).unwrap_err().to_string();
            assert!(message.contains(says), "{text}: {message}");
        }
    }
}
