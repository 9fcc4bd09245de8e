//! Whole numbers, real numbers and pairs. Each number is a decimal, or a fraction of two decimals.

use crate::Error;
use crate::decimal::{Decimal, Kind, is_grouped, split_sign};

/// Reads a whole number, such as `100_000`, `100,000`, `1.5e3` or `8/2`. It never rounds.
///
/// # Errors
/// If the text is not clearly a whole number, or `T` cannot hold it.
pub fn whole<T: TryFrom<i128>>(text: &str) -> Result<T, Error> {
    let (top, bottom) = fraction(text, Kind::Whole)?;
    let bottom = bottom.unwrap_or_else(Decimal::one);
    let shift = top.exponent - bottom.exponent;
    let numerator = top.digits_with_zeros(shift.max(0)).ok_or(Error::TooLarge)?;
    let denominator = bottom.digits_with_zeros((-shift).max(0)).ok_or(Error::TooLarge)?;
    if numerator % denominator != 0 {
        let below = (numerator * denominator.signum()).div_euclid(denominator.abs());
        return Err(Error::NotWhole { below });
    }

    let value = numerator / denominator;
    let is_unsigned = T::try_from(-1).is_err();
    let refusal = if value < 0 && is_unsigned { Error::Negative } else { Error::TooLarge };
    T::try_from(value).map_err(|_| refusal)
}

/// Reads two whole numbers with a comma between them, such as `1,100` or `-1e3, 2_000`.
///
/// # Errors
/// If there are more or fewer commas than one, or [`whole`] refuses a number. Also for a text such
/// as `1,000`, whose zeros show that it was meant as one number.
pub fn pair<T: TryFrom<i128>>(text: &str) -> Result<[T; 2], Error> {
    let [first, second] = Vec::from_iter(text.split(','))[..] else { return Err(Error::NotAPair) };
    let (_, unsigned) = split_sign(text.trim());
    if is_grouped(unsigned, ',') && second.starts_with('0') {
        return Err(Error::NotAPair);
    }
    Ok([whole(first)?, whole(second)?])
}

/// Reads a finite number from an English sentence, in which `5,000` is five thousand.
///
/// # Errors
/// If the text is not clearly a finite number.
pub fn quantity(text: &str) -> Result<f64, Error> {
    let (top, bottom) = fraction(text, Kind::Prose)?;
    quotient(&top, &bottom.unwrap_or_else(Decimal::one))
}

/// A finite number, in a spelling that Rust's `f32` and `f64` can parse.
pub(crate) fn plain_real(text: &str) -> Result<String, Error> {
    match fraction(text, Kind::Real)? {
        (top, Some(bottom)) => Ok(quotient(&top, &bottom)?.to_string()),
        // It keeps all of its digits, so that an `f32` is rounded only once.
        (top, None) => quotient(&top, &Decimal::one()).map(|_| top.plain()),
    }
}

fn quotient(top: &Decimal, bottom: &Decimal) -> Result<f64, Error> {
    let divisor = bottom.to_f64();
    let value = top.to_f64() / divisor;
    if value.is_finite() && divisor.is_finite() { Ok(value) } else { Err(Error::TooLarge) }
}

/// The number before the `/`, and the number after it if there is one. That is never zero.
fn fraction(text: &str, kind: Kind) -> Result<(Decimal, Option<Decimal>), Error> {
    let Some((before, after)) = text.split_once('/') else {
        return Ok((Decimal::read(text, kind)?, None));
    };
    // Spellings for one half would be wrong as spellings for the whole fraction.
    let read = |half| match Decimal::read(half, kind) {
        Err(Error::Unclear(_)) => Err(Error::NotANumber),
        other => other,
    };
    let top = read(before)?;
    let bottom = read(after)?;
    if bottom.is_zero() { Err(Error::NotFinite) } else { Ok((top, Some(bottom))) }
}
