//! What each spelling means, by example and for seeded random numbers.

use clap::Parser;
use dotlings_numbers::{Error, pair, parse_from, quantity, whole};
use fastrand::Rng;

#[derive(Parser, Debug)]
struct Flags {
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: Option<u32>,
    #[arg(long)]
    seed: Option<u64>,
    #[arg(long)]
    dt: Option<f32>,
    #[arg(long, value_parser = |text: &str| u32::from_str_radix(text, 16).map_err(|_| "not hex"))]
    colour: Option<u32>,
    #[arg(long, value_delimiter = ',')]
    modes: Vec<Mode>,
    #[arg(long, value_parser = ["dead", "wrap"])]
    edges: Option<String>,
    #[arg(long, value_parser = ["m", "M"])]
    unit: Option<String>,
    #[arg(long)]
    json: bool,
    #[command(subcommand)]
    command: Option<Inner>,
}

#[derive(clap::Subcommand, Debug, PartialEq)]
enum Inner {
    Profile { frames: usize },
}

#[derive(clap::ValueEnum, Clone, Debug, PartialEq)]
enum Mode {
    Wander,
    Boids,
}

fn flags(arguments: &[&str]) -> Result<Flags, String> {
    parse_from(["program"].iter().chain(arguments)).map_err(|error| error.to_string())
}

fn dt(text: &str) -> Result<f32, String> {
    flags(&["--dt", text]).map(|flags| flags.dt.unwrap())
}

fn unclear(spellings: &[&str]) -> Error {
    Error::Unclear(spellings.iter().map(|&spelling| spelling.to_owned()).collect())
}

fn in_thousands(number: u64, separator: &str) -> String {
    match number / 1000 {
        0 => number.to_string(),
        rest => format!("{}{separator}{:03}", in_thousands(rest, separator), number % 1000),
    }
}

#[test]
fn a_whole_number_is_exact() {
    for (text, number) in [
        ("100_000", 100_000),
        ("2,500", 2500),
        ("1E6", 1_000_000),
        ("1.5e3", 1500),
        ("1.500e3", 1500),
        ("1e19", 10_000_000_000_000_000_000),
        ("1.8446744073709551615e19", u64::MAX),
        ("9007199254740993.0", 9_007_199_254_740_993),
        ("8/2", 4),
        ("1/0.25", 4),
        (" +007 ", 7),
        ("-0", 0),
        ("0e999", 0),
    ] {
        assert_eq!(whole(text), Ok(number), "{text}");
    }
    assert_eq!(whole("−1_000"), Ok(-1000));
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, error) in [
        ("1.000", unclear(&["1000", "1"])),
        ("2.500", unclear(&["2500"])),
        ("1.000.000", unclear(&["1000000"])),
        ("1,00,000", unclear(&["100000"])),
        ("100 000", unclear(&["100000"])),
        ("1.5k", unclear(&["1.5e3"])),
        ("7/2", Error::NotWhole { below: 3 }),
        ("7/-2", Error::NotWhole { below: -4 }),
        ("1.0000000000000000001", Error::NotWhole { below: 1 }),
        ("18446744073709551616", Error::TooLarge),
        ("1e999", Error::TooLarge),
        ("-1", Error::Negative),
        ("NaN", Error::NotFinite),
        ("-inf", Error::NotFinite),
        ("1/0", Error::NotFinite),
    ] {
        assert_eq!(whole::<u64>(text), Err(error), "{text}");
    }
    for text in ["", ".", "e3", "1e", "_1", "1__0", "1,5", "0x10", "--1", "1/2/3", "1.000/2"] {
        assert_eq!(whole::<u64>(text), Err(Error::NotANumber), "{text}");
    }
}

#[test]
fn a_comma_in_a_real_number_must_be_clear() {
    for (text, number) in [("1,000,000", 1e6), ("5,000.5", 5000.5), ("1.500", 1.5), ("-1/4", -0.25)]
    {
        assert_eq!(dt(text), Ok(number), "{text}");
    }
    for (text, advice) in [
        ("1,500", "write 1500 or 1.5\n"),
        ("-0,500", "write -0.5\n"),
        ("1.000,5", "write 1000.5\n"),
        ("1/0", "finite"),
        ("1_0e999", "too large"),
    ] {
        let message = dt(text).unwrap_err();
        assert!(message.contains(advice), "{text}: {message}");
    }
    assert_eq!(quantity("1,500"), Ok(1500.0));
    assert_eq!(quantity("0,500"), Err(unclear(&["0.5"])));
}

#[test]
fn the_comma_of_a_pair_is_between_its_numbers() {
    for (text, both) in [("1,100", [1, 100]), ("-1e3, 2_000", [-1000, 2000]), ("001,002", [1, 2])] {
        assert_eq!(pair(text), Ok(both), "{text}");
    }
    for text in ["3", "1,000", "-1,024", "1,500,2"] {
        assert_eq!(pair::<i32>(text), Err(Error::NotAPair), "{text}");
    }
}

#[test]
fn every_flag_gets_the_spellings_and_keeps_its_own_rules() {
    let line =
        "--count 1e6 --colour 1e6 --modes BOIDS,Wander --edges WRAP --unit M --json profile 1_000";
    let read = flags(&Vec::from_iter(line.split(' '))).unwrap();
    assert_eq!(read.count, Some(1_000_000));
    assert_eq!(read.colour, Some(0x1e6));
    assert_eq!(read.modes, [Mode::Boids, Mode::Wander]);
    assert_eq!(read.edges.as_deref(), Some("wrap"));
    assert_eq!(read.unit.as_deref(), Some("M"));
    assert_eq!(read.command, Some(Inner::Profile { frames: 1000 }));

    for (flag, text, says) in [
        ("--count", "2e6", "2000000 is not in 1..=1000000"),
        ("--count", "7/2", "such as 3 or 4"),
        ("--count", "many", "write a number"),
        ("--count", "", "write a number"),
        ("--seed", "-1_000", "must not be negative"),
        ("--seed", "2e19", "too large"),
        ("--seed", "inf", "must be finite"),
        ("--colour", "red", "not hex"),
        ("--edges", "round", "dead, wrap"),
    ] {
        let message = flags(&[flag, text]).unwrap_err();
        assert!(message.contains(flag) && message.contains(says), "{message}");
    }
}

#[test]
fn any_whole_number_reads_back_from_each_spelling() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let number = rng.u64(..) >> rng.u32(..64);
        let divisor = rng.u128(2..1000);
        let multiple = u128::from(number) * divisor;
        for text in [
            in_thousands(number, "_"),
            in_thousands(number, ","),
            format!("{number:e}"),
            format!("{number}00e-2"),
            format!("{multiple}/{divisor}"),
        ] {
            assert_eq!(flags(&["--seed", &text]).unwrap().seed, Some(number), "{text}");
        }
        let inexact = format!("{}/{divisor}", multiple + rng.u128(1..divisor));
        assert_eq!(whole::<u64>(&inexact), Err(Error::NotWhole { below: number.into() }));
    }
}

#[test]
fn a_real_number_has_the_bits_that_rust_gives_it() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..500 {
        let top = rng.u16(..);
        let bottom = rng.u16(1..);
        assert_eq!(dt(&format!("{top}/{bottom}")), Ok(f32::from(top) / f32::from(bottom)));

        let integer = rng.u64(1000..1 << 40);
        let rest = format!(".{}e{}", rng.u64(..), rng.i32(-40..20));
        let expected = format!("{integer}{rest}").parse().unwrap();
        assert_eq!(dt(&(in_thousands(integer, "_") + &rest)), Ok(expected));
    }
}

#[test]
fn any_text_keeps_rusts_meaning_and_any_suggestion_works() {
    let alphabet = Vec::from_iter("00001125..,,_e-+/ k−".chars());
    let mut rng = Rng::with_seed(3);
    let mut suggestions = 0;
    for _ in 0..50_000 {
        let length = rng.usize(..9);
        let text = String::from_iter((0..length).map(|_| alphabet[rng.usize(..alphabet.len())]));
        if let Ok(number) = text.parse::<i64>() {
            assert_eq!(whole(&text), Ok(number), "{text}");
        }
        if let Some(number) = text.parse().ok().filter(|number: &f64| number.is_finite()) {
            assert_eq!(quantity(&text), Ok(number), "{text}");
        }
        if let Err(Error::Unclear(spellings)) = whole::<i128>(&text) {
            for spelling in spellings {
                let read = whole::<i128>(&spelling);
                assert!(matches!(read, Ok(_) | Err(Error::TooLarge)), "{text}: {spelling}");
                suggestions += 1;
            }
        }
        if let Err(Error::Unclear(spellings)) = quantity(&text) {
            for spelling in spellings {
                assert!(dt(&spelling).is_ok(), "{text}: {spelling}");
            }
        }
    }
    assert!(suggestions > 1000, "{suggestions}");
}
