//! Gives every flag of a command line the same spellings, whatever its own value parser is.

use std::any::TypeId;
use std::error::Error as _;
use std::ffi::OsString;
use std::num::{IntErrorKind, NonZero, ParseFloatError, ParseIntError};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser, ValueParser};
use clap::{Arg, ArgAction, Command};

use crate::Error;
use crate::number::{plain_real, whole};

/// Rewrites a number in the spelling that Rust's own `parse` reads.
type Respell = fn(&str) -> Result<String, Error>;

/// Like [`clap::Parser::try_parse_from`], but every number may have any of this crate's spellings,
/// and every choice may be in any letter case.
///
/// A flag's own value parser still decides which values are allowed. If that parser accepts the
/// text as it was typed, the text keeps that meaning.
///
/// A choice that is a `ValueEnum` or a `String` needs no care. A function that you `map` over a
/// `PossibleValuesParser` gets the choice as it was typed, so it must ignore the letter case.
///
/// # Errors
/// If the arguments are wrong, or ask for the help or the version.
pub fn parse_from<Flags: clap::Parser>(
    arguments: impl IntoIterator<Item: Into<OsString> + Clone>,
) -> Result<Flags, clap::Error> {
    let mut command = adapt_command(Flags::command());
    let mut matches = command.try_get_matches_from_mut(arguments)?;
    Flags::from_arg_matches_mut(&mut matches).map_err(|error| error.format(&mut command))
}

fn adapt_command(command: Command) -> Command {
    command.mut_args(adapt_arg).mut_subcommands(adapt_command)
}

fn adapt_arg(mut arg: Arg) -> Arg {
    if !arg.get_action().takes_values() {
        return arg;
    }
    let choices = arg.get_possible_values();
    if !choices.is_empty() {
        return in_any_case(arg, choices);
    }

    macro_rules! integers {
        ($($integer:ty)*) => {$(
            arg = in_any_spelling::<$integer>(arg, plain_whole);
            arg = in_any_spelling::<NonZero<$integer>>(arg, plain_whole);
        )*};
    }
    integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
    arg = in_any_spelling::<f32>(arg, plain_real);
    in_any_spelling::<f64>(arg, plain_real)
}

fn plain_whole(text: &str) -> Result<String, Error> {
    whole::<i128>(text).map(|number| number.to_string())
}

fn in_any_case(arg: Arg, choices: Vec<PossibleValue>) -> Arg {
    if arg.is_ignore_case_set() || needs_letter_case(&choices) {
        return arg;
    }
    let arg = arg.ignore_case(true);
    if arg.get_value_parser().type_id() != TypeId::of::<String>() {
        return arg;
    }

    // The program compares the string with its own spelling of each choice.
    let own_parser = arg.get_value_parser().clone();
    let parser = PossibleValuesParser::new(choices.clone()).try_map(move |typed| {
        let mut names = choices.iter().flat_map(PossibleValue::get_name_and_aliases);
        let name = names.find(|name| name.eq_ignore_ascii_case(&typed)).unwrap_or(&typed);
        run::<String>(&own_parser, name).map_err(|error| cause(&error))
    });
    arg.value_parser(parser)
}

/// Whether letter case is all that separates two of the choices, such as `m` and `M`.
fn needs_letter_case(choices: &[PossibleValue]) -> bool {
    let matches_of = |name| choices.iter().filter(|choice| choice.matches(name, true)).count();
    choices.iter().flat_map(PossibleValue::get_name_and_aliases).any(|name| matches_of(name) > 1)
}

/// Changes `arg` only if its value is a `T`.
fn in_any_spelling<T: Clone + Send + Sync + 'static>(mut arg: Arg, respell: Respell) -> Arg {
    if arg.get_value_parser().type_id() != TypeId::of::<T>() {
        return arg;
    }
    // Clap would take `-1/2` for a flag. The word after a flag with exactly one value cannot be one.
    let has_one_value = matches!(arg.get_action(), ArgAction::Set) && arg.get_num_args().is_none();
    if has_one_value && !arg.is_positional() {
        arg = arg.allow_hyphen_values(true);
    }
    let own_parser = arg.get_value_parser().clone();
    arg.value_parser(move |text: &str| read::<T>(&own_parser, respell, text))
}

fn read<T: Clone + Send + Sync + 'static>(
    own_parser: &ValueParser,
    respell: Respell,
    text: &str,
) -> Result<T, String> {
    let refusal = match run(own_parser, text) {
        Ok(value) => return Ok(value),
        Err(refusal) => refusal,
    };
    let is_from_std = refusal
        .source()
        .is_some_and(|source| source.is::<ParseIntError>() || source.is::<ParseFloatError>());
    match respell(text) {
        Ok(plain) => run(own_parser, &plain).map_err(|error| cause(&error)),
        // A message that was written for this flag says more than a general one.
        Err(Error::NotANumber | Error::NotFinite) if !is_from_std => Err(cause(&refusal)),
        Err(error) => Err(error.to_string()),
    }
}

/// Clap runs a `ValueParser` only as part of a command, so this makes a command with one argument.
fn run<T: Clone + Send + Sync + 'static>(
    parser: &ValueParser,
    text: &str,
) -> Result<T, clap::Error> {
    let arg = Arg::new("value").value_parser(parser.clone());
    let command = Command::new("parser").no_binary_name(true).arg(arg);
    let mut matches = command.try_get_matches_from(["--", text])?;
    Ok(matches.remove_one("value").expect("the command was given a value"))
}

/// Why a parser refused a text that is spelled correctly.
fn cause(error: &clap::Error) -> String {
    let Some(source) = error.source() else { return error.kind().to_string() };
    match source.downcast_ref().map(ParseIntError::kind) {
        Some(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => Error::TooLarge.to_string(),
        // To an unsigned type, the minus sign is an invalid digit.
        Some(IntErrorKind::InvalidDigit) => Error::Negative.to_string(),
        _ => source.to_string(),
    }
}
