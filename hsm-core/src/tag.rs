use core::fmt::{self, Display};

/// The text given to `str::parse` is not the name of a tag of that machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ParseTagError {
    machine: &'static str,
}

impl Display for ParseTagError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` has no tag of that name", self.machine)
    }
}

impl core::error::Error for ParseTagError {}

/// `FromStr` for any machine's `Tag`.
pub fn parse_tag<T: Copy>(
    all: &[T],
    name_of: fn(T) -> &'static str,
    machine: &'static str,
    name: &str,
) -> Result<T, ParseTagError> {
    all.iter().copied().find(|&tag| name_of(tag) == name).ok_or(ParseTagError { machine })
}
