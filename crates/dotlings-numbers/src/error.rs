//! Why a number was refused, and what to write instead.

use std::fmt;

/// Why a number was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a number in any known spelling.
    NotANumber,
    /// The text is NaN or infinity, or it divides by zero.
    NotFinite,
    /// The text could be misread. These spellings of what it may mean are clear.
    Unclear(Vec<String>),
    /// A whole number is needed, and this number has a fractional part.
    NotWhole {
        /// The nearest whole number below it.
        below: i128,
    },
    /// The number is too far from zero for its type, or has too many digits.
    TooLarge,
    /// The number is negative, and its type is unsigned.
    Negative,
    /// The text is not two numbers with one comma between them.
    NotAPair,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotANumber => write!(f, "write a number, such as 250, 100_000 or 1e6"),
            Self::NotFinite => write!(f, "the number must be finite, such as 250 or 1e6"),
            Self::Unclear(spellings) => {
                write!(f, "this spelling could be misread; write {}", spellings.join(" or "))
            }
            Self::NotWhole { below } => {
                write!(f, "the number must be whole, such as {below} or {}", below + 1)
            }
            Self::TooLarge => write!(f, "the number is too large, or has too many digits"),
            Self::Negative => write!(f, "the number must not be negative"),
            Self::NotAPair => {
                write!(f, "write two whole numbers with one comma between them, such as 1_000,25")
            }
        }
    }
}

impl std::error::Error for Error {}
