//! One decimal number, such as `-1_000.5e3`. A fraction has two of them.

use crate::Error;

/// What a number is for. This decides what `1,500` and `1.500` mean, because some countries put a
/// comma between thousands and a point before the decimals, and others do the opposite.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It has no decimals. So `1,500` is 1500, and `1.500` is unclear.
    Whole,
    /// It may have decimals. So `1.500` is 1.5, and `1,500` is unclear.
    Real,
    /// It is part of an English sentence. So `1,500` is 1500, and `1.500` is 1.5.
    Prose,
}

/// The value is `digits` × 10^`exponent`.
pub struct Decimal {
    is_negative: bool,
    /// It has no zeros at either end, so it is empty for the number 0.
    digits: String,
    pub exponent: i64,
}

impl Decimal {
    pub fn one() -> Self {
        Self { is_negative: false, digits: "1".to_owned(), exponent: 0 }
    }

    pub fn read(text: &str, kind: Kind) -> Result<Self, Error> {
        let (sign, unsigned) = split_sign(text.trim());
        let is_either_way = match kind {
            Kind::Whole => is_grouped(unsigned, '.'),
            Kind::Real => is_grouped(unsigned, ',') && unsigned.matches(',').count() == 1,
            Kind::Prose => false,
        };
        if !is_either_way && let Some(decimal) = Self::from_parts(sign, unsigned) {
            return Ok(decimal);
        }
        if ["nan", "inf", "infinity", "∞"].contains(&unsigned.to_lowercase().as_str()) {
            return Err(Error::NotFinite);
        }

        let mut spellings = Vec::new();
        for guess in guesses(unsigned) {
            let Some(decimal) = Self::from_parts(sign, &guess) else { continue };
            let spelling = format!("{sign}{}", without_final_zeros(&guess));
            let is_usable = kind != Kind::Whole || decimal.exponent >= 0;
            if is_usable && !guess.contains(',') && !spellings.contains(&spelling) {
                spellings.push(spelling);
            }
        }
        Err(if spellings.is_empty() { Error::NotANumber } else { Error::Unclear(spellings) })
    }

    fn from_parts(sign: &str, unsigned: &str) -> Option<Self> {
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let exponent: i32 = exponent.parse().ok()?;
        let (integer, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let separator = if is_grouped(integer, ',') { ',' } else { '_' };
        let integer = digits_between(integer, separator)?;
        let decimals = digits_between(decimals, '_')?;
        let all = integer + &decimals;
        if all.is_empty() {
            return None;
        }

        let digits = all.trim_matches('0').to_owned();
        let final_zeros = all.len() - all.trim_end_matches('0').len();
        let exponent = i64::from(exponent) + final_zeros as i64 - decimals.len() as i64;
        let exponent = if digits.is_empty() { 0 } else { exponent };
        Some(Self { is_negative: sign == "-", digits, exponent })
    }

    pub fn is_zero(&self) -> bool {
        self.digits.is_empty()
    }

    /// The signed digits with this many zeros after them, if that fits. It ignores the exponent.
    pub fn digits_with_zeros(&self, zeros: i64) -> Option<i128> {
        if self.is_zero() {
            return Some(0);
        }
        let scale = 10_i128.checked_pow(zeros.try_into().ok()?)?;
        let magnitude = self.digits.parse::<i128>().ok()?.checked_mul(scale)?;
        Some(if self.is_negative { -magnitude } else { magnitude })
    }

    /// The exact value, in a spelling that Rust's `f32` and `f64` can parse.
    pub fn plain(&self) -> String {
        let sign = if self.is_negative { "-" } else { "" };
        format!("{sign}0{}e{}", self.digits, self.exponent)
    }

    pub fn to_f64(&self) -> f64 {
        self.plain().parse().expect("it is digits and an exponent")
    }
}

/// The sign, which is `-` or empty, and the rest. The book prints a minus sign as `−`.
pub fn split_sign(text: &str) -> (&'static str, &str) {
    match text.strip_prefix(['-', '−']) {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    }
}

/// Whether `text` is a whole number with `separator` between its thousands, such as `12,345,678`.
pub fn is_grouped(text: &str, separator: char) -> bool {
    let Some((first, rest)) = text.split_once(separator) else { return false };
    let starts_well = is_digits(first) && first.len() <= 3 && !first.starts_with('0');
    starts_well && rest.split(separator).all(|group| is_digits(group) && group.len() == 3)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of `text`, which may be empty. Each `separator` must stand between two digits.
fn digits_between(text: &str, separator: char) -> Option<String> {
    let is_sound = text.is_empty() || text.split(separator).all(is_digits);
    is_sound.then(|| text.replace(separator, ""))
}

/// What the writer of a refused spelling may have meant. Some of these texts are not numbers.
fn guesses(unsigned: &str) -> Vec<String> {
    let text = unsigned.replace([' ', '\u{a0}', '\u{202f}', '\'', '’'], "");
    if let Some(thousands) = text.strip_suffix(['k', 'K']) {
        return vec![format!("{thousands}e3")];
    }
    if let Some(millions) = text.strip_suffix('M') {
        return vec![format!("{millions}e6")];
    }

    let mut guesses = Vec::new();
    // Commas between thousands, or in India's groups, as in `1,00,000`.
    let integer = text.split_once('.').map_or(text.as_str(), |(integer, _)| integer);
    if is_grouped(integer, ',') || integer.matches(',').count() > 1 {
        guesses.push(text.replace(',', ""));
    }
    // Points between thousands, and a comma before the decimals.
    let integer = text.split_once(',').map_or(text.as_str(), |(integer, _)| integer);
    if is_grouped(integer, '.') || !text.contains('.') {
        guesses.push(text.replace('.', "").replace(',', "."));
    }
    guesses.push(text);
    guesses
}

/// Turns `1.500` into `1.5`, and `1.000` into `1`.
fn without_final_zeros(text: &str) -> &str {
    let ends_in_decimals = text.contains('.') && !text.contains(['e', 'E']);
    let shorter = text.trim_end_matches(['0', '_']).trim_end_matches('.');
    match shorter {
        _ if !ends_in_decimals => text,
        "" => "0",
        _ => shorter,
    }
}
