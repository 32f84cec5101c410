//! Durations. A number becomes a constant of the machine's type of time.

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};

use super::object::Entry;
use super::reader::Reader;
use crate::syntax::parser::Parsed;
use crate::syntax::timer::timer;
use crate::syntax::tree::{Expression, Timer};
use crate::tokens::{is_word, list, see_through, text_of};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Time {
    F32,
    F64,
    U32,
    U64,
    Duration,
}

/// In the order of `hsm_core`'s `Readings`.
const TIMES: [(&str, Time); 5] = [
    ("f32", Time::F32),
    ("f64", Time::F64),
    ("u32", Time::U32),
    ("u64", Time::U64),
    ("Duration", Time::Duration),
];

/// What is wrong with a number, and what to do.
type Misfit = (&'static str, &'static str);

const NEGATIVE: Misfit = ("is negative", "write zero or more");
const TOO_LARGE: Misfit = ("is too large for the machine's type of time", "write a smaller number");
const TOO_SMALL: Misfit =
    ("is too small for the machine's type of time", "write 0, or a larger number");
const FRACTION: Misfit = (
    "has a fraction, but this machine counts time in whole units",
    "write a whole number, in the unit that the program gives to `update`",
);

impl Reader<'_, '_> {
    /// Returns the text of its duration too.
    pub fn timer(&mut self, entry: Entry<'_>) -> Parsed<(Timer, String)> {
        let (Expression { code, text, .. }, constant) = self.duration_and_constant(entry)?;
        Ok((timer(entry.key == "every", code, &constant), text))
    }

    pub fn duration(&mut self, entry: Entry<'_>) -> Parsed<Expression> {
        Ok(self.duration_and_constant(entry)?.0)
    }

    /// A method has no constant.
    fn duration_and_constant(&mut self, entry: Entry<'_>) -> Parsed<(Expression, Vec<TokenTree>)> {
        let is_in_seconds = self.time() == Some(Time::Duration);
        let unit = if is_in_seconds { "seconds" } else { "the machine's unit of time" };
        let help = format!("write a number without a unit, such as 2, in {unit}");
        match self.number_unless_method(entry, &help)? {
            Some(number) => self.constant_duration(number, entry),
            None => Ok((self.value_of_method(entry)?, Vec::new())),
        }
    }

    /// `None` for an alias.
    fn time(&self) -> Option<Time> {
        self.settings.time.as_deref().map_or(Some(Time::F32), Time::named_by)
    }

    /// Also returns the number as it would be written in a chart.
    pub fn constant_duration(
        &mut self,
        number: &str,
        entry: Entry<'_>,
    ) -> Parsed<(Expression, Vec<TokenTree>)> {
        let (ty, time, span) = (self.settings.time.clone(), self.time(), self.hidden_span());
        // What no type can hold, `f64` cannot, so an alias is tried as that.
        let written =
            time.unwrap_or(Time::F64).constant(number, span).map_err(|(cause, help)| {
                self.fault(entry.offset(), format!("this duration {cause}"), help)
            })?;
        let tokens = list(written.clone());
        let (emitted, text) = match (time, ty) {
            (None, Some(alias)) => {
                (self.constant_of_alias(&alias, number, entry), number.to_owned())
            }
            (time, _) => (time.unwrap_or(Time::F64).with_path(&written, span), text_of(&tokens)),
        };
        let code = self.code(entry.offset(), written, emitted);
        Ok((Expression { code, text, is_constant: true }, tokens))
    }

    /// Only rustc knows what an alias stands for, so it is given the number as each type.
    fn constant_of_alias(
        &self,
        alias: &[TokenTree],
        number: &str,
        entry: Entry<'_>,
    ) -> TokenStream {
        let (span, position) = (self.hidden_span(), self.source.file_position(entry.offset()));
        let readings = TIMES.map(|(_, time)| match time.constant(number, span) {
            Ok(constant) => {
                let constant = time.with_path(&constant, span);
                quote_spanned!(span=> ::core::result::Result::Ok(#constant))
            }
            Err((cause, help)) => {
                let message = format!("{position}: this duration {cause}; {help}");
                quote_spanned!(span=> ::core::result::Result::Err(#message))
            }
        });
        quote_spanned!(span=> {
            const __HSM_TIME: #(#alias)* = __hsm::FileTime::<#(#alias)*>::pick((#(#readings),*));
            __HSM_TIME
        })
    }
}

impl Time {
    /// `None` for an alias.
    fn named_by(ty: &[TokenTree]) -> Option<Self> {
        let tokens = see_through(ty);
        let last = &tokens[tokens.len().saturating_sub(1)..];
        let is_standard = tokens.len() == 1
            || ["std::", "core::"]
                .iter()
                .any(|root| text_of(&tokens).trim_start_matches("::").starts_with(root));
        TIMES.into_iter().find(|(name, _)| is_standard && is_word(last, name)).map(|(_, time)| time)
    }

    /// The number as it would be written in a chart.
    fn constant(self, number: &str, span: Span) -> Result<TokenStream, Misfit> {
        let exact = Decimal::new(number);
        if number.starts_with('-') && !exact.digits.is_empty() {
            return Err(NEGATIVE);
        }
        let number = number.trim_start_matches('-');
        let in_range = |float: f64| match float {
            _ if float.is_infinite() => Err(TOO_LARGE),
            0.0 if !exact.digits.is_empty() => Err(TOO_SMALL),
            _ => Ok(float),
        };
        let literal = match self {
            Self::F32 => {
                let float = number.parse().unwrap_or(f32::INFINITY);
                in_range(float.into()).map(|_| Literal::f32_unsuffixed(float))?
            }
            Self::F64 => {
                Literal::f64_unsuffixed(in_range(number.parse().unwrap_or(f64::INFINITY))?)
            }
            Self::U32 => Literal::u32_unsuffixed(exact.whole()?.try_into().or(Err(TOO_LARGE))?),
            Self::U64 => Literal::u64_unsuffixed(exact.whole()?),
            Self::Duration => {
                let (constructor, count) = exact.as_duration()?;
                let (constructor, count) =
                    (Ident::new(constructor, span), Literal::u64_unsuffixed(count));
                return Ok(quote_spanned!(span=> Duration::#constructor(#count)));
            }
        };
        Ok(literal.into_token_stream())
    }

    fn with_path(self, constant: &TokenStream, span: Span) -> TokenStream {
        if self == Self::Duration {
            quote_spanned!(span=> ::core::time::#constant)
        } else {
            constant.clone()
        }
    }
}

/// The size of a JSON number, exactly: `digits` times ten to the power of `exponent`.
struct Decimal {
    /// Without zeros at either end.
    digits: String,
    exponent: i64,
}

impl Decimal {
    fn new(number: &str) -> Self {
        let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let beyond = if exponent.starts_with('-') { i32::MIN } else { i32::MAX };
        let exponent = i64::from(exponent.parse().unwrap_or(beyond));
        let all = format!("{whole}{fraction}");
        let significant = all.trim_end_matches('0');
        let exponent = exponent + (all.len() - significant.len()) as i64 - fraction.len() as i64;
        Self { digits: significant.trim_start_matches(['-', '0']).to_owned(), exponent }
    }

    /// Whether it has at most this many decimal places.
    fn fits_places(&self, places: i64) -> bool {
        self.digits.is_empty() || self.exponent + places >= 0
    }

    /// It times ten to the power of `places`, rounded.
    fn scaled(&self, places: i64) -> Result<u64, Misfit> {
        let point = self.digits.len() as i64 + self.exponent + places;
        if self.digits.is_empty() || point < 0 {
            return Ok(0);
        }
        let mut digits = self.digits.bytes().map(|digit| u64::from(digit - b'0'));
        let whole = (0..point)
            .try_fold(0_u64, |sum, _| sum.checked_mul(10)?.checked_add(digits.next().unwrap_or(0)));
        whole
            .and_then(|whole| whole.checked_add((digits.next() >= Some(5)).into()))
            .ok_or(TOO_LARGE)
    }

    fn whole(&self) -> Result<u64, Misfit> {
        if self.fits_places(0) { self.scaled(0) } else { Err(FRACTION) }
    }

    /// As seconds: a constructor of `Duration`, and its argument.
    fn as_duration(&self) -> Result<(&'static str, u64), Misfit> {
        let (constructor, places) = [("from_secs", 0), ("from_millis", 3), ("from_micros", 6)]
            .into_iter()
            .find(|(_, places)| self.fits_places(*places))
            .unwrap_or(("from_nanos", 9));
        match self.scaled(places)? {
            0 if !self.digits.is_empty() => Err(TOO_SMALL),
            count => Ok((constructor, count)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_type_of_time_reads_a_number_exactly_or_refuses_it() {
        for (time, number, expected) in [
            (Time::F32, "2", Ok("2.0")),
            (Time::F32, "0.1", Ok("0.1")),
            (Time::F32, "-0.0", Ok("0.0")),
            (Time::F32, "-1", Err(NEGATIVE)),
            (Time::F32, "1e39", Err(TOO_LARGE)),
            (Time::F32, "1e-60", Err(TOO_SMALL)),
            (Time::F64, "25E-1", Ok("2.5")),
            (Time::F64, "1e99999999999999999999", Err(TOO_LARGE)),
            (Time::U32, "2.0", Ok("2")),
            (Time::U32, "1.5e+3", Ok("1500")),
            (Time::U32, "0e99999999999", Ok("0")),
            (Time::U32, "0.5", Err(FRACTION)),
            (Time::U32, "4294967296", Err(TOO_LARGE)),
            (Time::U64, "18446744073709551615", Ok("18446744073709551615")),
            (Time::U64, "18446744073709551616", Err(TOO_LARGE)),
            (Time::U64, "1e99999999999", Err(TOO_LARGE)),
            (Time::Duration, "0", Ok("Duration::from_secs(0)")),
            (Time::Duration, "20.00", Ok("Duration::from_secs(20)")),
            (Time::Duration, "0.1", Ok("Duration::from_millis(100)")),
            (Time::Duration, "1.0005", Ok("Duration::from_micros(1000500)")),
            (Time::Duration, "0.016666666666666666", Ok("Duration::from_nanos(16666667)")),
            (Time::Duration, "5e-10", Ok("Duration::from_nanos(1)")),
            (Time::Duration, "4e-10", Err(TOO_SMALL)),
            (Time::Duration, "1e-99999999999", Err(TOO_SMALL)),
            (Time::Duration, "1e20", Err(TOO_LARGE)),
        ] {
            let constant = time.constant(number, Span::call_site());
            let text = constant.map(|tokens| text_of(&list(tokens)));
            assert_eq!(text, expected.map(str::to_owned), "{number}");
        }
    }
}
