//! The text of a pattern file, which may be compressed with gzip.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use dotlings_kit::flags::read_text_from;
use flate2::read::MultiGzDecoder;
use jobs_simd::life::Pattern;

/// The largest pattern file, compressed or not. A random 32768x32768 grid saves as 0.8 GiB.
pub const MAX_FILE_MIB: u64 = 1024;

/// How many bytes we look at before we read the rest.
const START_LENGTH: u64 = 8192;
/// The first bytes of every gzip file.
const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];

pub fn read(path: &Path) -> Result<String> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    ensure!(length <= MAX_FILE_MIB << 20, "the file is past the limit of {MAX_FILE_MIB} MiB");
    unpack(file, MAX_FILE_MIB)
}

fn unpack(mut file: impl Read, max_mib: u64) -> Result<String> {
    let start = read_start(&mut file)?;
    let whole = start.as_slice().chain(file);
    if start.starts_with(&GZIP_SIGNATURE) {
        text(MultiGzDecoder::new(whole), max_mib).context("while unpacking gzip")
    } else {
        text(whole, max_mib)
    }
}

fn text(mut file: impl Read, max_mib: u64) -> Result<String> {
    let start = read_start(&mut file)?;
    ensure!(
        !is_binary(&read_text_from(start.as_slice(), max_mib)?),
        "the file is binary, not UTF-8 text; if it is an archive such as a .zip, unpack it first"
    );
    Ok(read_text_from(start.as_slice().chain(file), max_mib)?)
}

fn read_start(file: impl Read) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    file.take(START_LENGTH).read_to_end(&mut start)?;
    Ok(start)
}

/// Judges by the start of a file. A pattern may have any bytes in a comment, or after its end.
fn is_binary(start: &str) -> bool {
    start.starts_with(char::REPLACEMENT_CHARACTER)
        || (start.contains('\0') && Pattern::parse(start).is_err())
}

#[cfg(test)]
mod tests {
    use std::io::{self, Write};

    use flate2::Compression;
    use flate2::write::GzEncoder;

    use super::*;

    const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";

    fn gzip(bytes: &[u8]) -> Vec<u8> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    }

    fn refusal(file: impl Read) -> String {
        format!("{:#}", unpack(file, 1).unwrap_err())
    }

    #[test]
    fn a_compressed_file_gives_the_same_text() {
        let long = format!("{}{GLIDER}", "#C comment\n".repeat(1000));
        for text in [GLIDER, &long, "o!\0\0\0"] {
            let utf16: Vec<u8> =
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
            let (first, second) = text.as_bytes().split_at(3);
            let in_two_parts = [gzip(first), gzip(second)].concat();
            for file in [text.into(), gzip(text.as_bytes()), gzip(&utf16), in_two_parts] {
                assert_eq!(unpack(file.as_slice(), 1).unwrap(), text);
            }
        }
    }

    #[test]
    fn unpacking_stops_at_the_limit() {
        let file = gzip(&[b'b'; 1 << 16]).repeat(10_000);
        let mut unread = file.as_slice();
        let message = refusal(&mut unread);
        assert_eq!(message, "while unpacking gzip: the file is past the limit of 1 MiB");
        assert!(unread.len() > file.len() * 9 / 10, "{} of {} are left", unread.len(), file.len());
    }

    #[test]
    fn a_binary_file_is_refused_from_its_start_alone() {
        for (signature, filler) in [(&b"PK\x03\x04"[..], 0), (b"", 0), (b"", 0xff)] {
            let mut rest = io::repeat(filler).take(1 << 30);
            assert!(refusal(signature.chain(&mut rest)).starts_with("the file is binary"));
            assert!((1 << 30) - rest.limit() <= START_LENGTH);
        }
        assert!(refusal(gzip(&[0; 100]).as_slice()).contains("the file is binary"));
    }

    #[test]
    fn a_damaged_gzip_file_never_gives_another_text() {
        let sound = gzip(GLIDER.as_bytes());
        for length in GZIP_SIGNATURE.len()..sound.len() {
            assert!(refusal(&sound[..length]).starts_with("while unpacking gzip: "), "{length}");
        }
        for bit in GZIP_SIGNATURE.len() * 8..sound.len() * 8 {
            let mut damaged = sound.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            // Some bits, such as those of the file's date, do not matter.
            assert!(unpack(damaged.as_slice(), 1).ok().is_none_or(|text| text == GLIDER), "{bit}");
        }
    }
}
