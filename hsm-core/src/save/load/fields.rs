//! Reads the parameters and `let`s of one state.

use core::fmt::{self, Formatter};
use core::iter::empty;
use core::marker::PhantomData;
use core::ops::Range;

use serde::Deserializer;
use serde::de::value::MapDeserializer;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};

use super::Load;
use super::absent::Absent;
use super::drain::{OnError, Value};
use super::parts::Name;
use crate::save::outline::{ROOT, held_fields, name};
use crate::save::{AliasOutline, DeserializeIf, FieldOutline, Holding, Outline};

/// How to read a field. The draft implements it for each that has `with` or `skip`.
pub trait ReadField<'de, const STATE: usize, const FIELD: usize> {
    type Value;

    fn read<D: Deserializer<'de>>(value: D) -> Result<Self::Value, D::Error>;
}

struct Plain<T>(PhantomData<T>);

impl<'de, T: DeserializeIf<'de, true>> ReadField<'de, 0, 0> for Plain<T> {
    type Value = T;

    fn read<D: Deserializer<'de>>(value: D) -> Result<T, D::Error> {
        T::deserialize(value)
    }
}

struct Seed<R, const STATE: usize, const FIELD: usize>(PhantomData<R>, OnError);

impl<'de, R: ReadField<'de, STATE, FIELD>, const STATE: usize, const FIELD: usize>
    DeserializeSeed<'de> for Seed<R, STATE, FIELD>
{
    type Value = R::Value;

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<R::Value, D::Error> {
        R::read(Value(value, self.1))
    }
}

/// The saved fields of a state. Each `next_field` is followed by one `read`.
///
/// After the last, each field that has no default comes once more, to be `None` if it is absent.
pub struct Fields<A> {
    map: A,
    state: &'static str,
    index: usize,
    outlines: &'static [FieldOutline],
    aliases: &'static [AliasOutline],
    held: Range<usize>,
    holding: Holding,
    on_error: OnError,
    current: usize,
    is_past_end: bool,
    /// The fields that are yet to come once more.
    maybe_absent: Range<usize>,
    /// The last in the chart of the fields that were read.
    highest: Option<usize>,
}

impl<'de, A: MapAccess<'de>> Fields<A> {
    /// Whether these are just the parameters of a state that is recorded, or of the root.
    pub fn are_kept(&self) -> bool {
        self.holding == Holding::Kept
    }

    pub fn next_field(&mut self) -> Result<Option<usize>, A::Error> {
        let (state, outlines) = (self.state, self.outlines);
        let noun = if self.are_kept() { "parameter" } else { "field" };
        while !self.is_past_end {
            let find = |name: &str| {
                let aliased = self.aliases.iter().filter(|alias| {
                    alias.is_enabled && alias.state == self.index && alias.name == name
                });
                let named = self.held.clone().find(|&field| outlines[field].name == name);
                named.or_else(|| {
                    aliased.filter_map(|alias| alias.field).find(|field| self.held.contains(field))
                })
            };
            let found = (self.map).next_key_seed(Name {
                complaint: format_args!("`{state}` has no {noun}"),
                find: &find,
            })?;
            let Some(field) = found else { break };
            self.current = field;
            if !outlines[field].is_skipped {
                self.highest = self.highest.max(Some(field));
                return Ok(Some(field));
            }
            self.read::<IgnoredAny>(&mut None)?;
        }
        self.is_past_end = true;
        let field = self.maybe_absent.find(|&field| !outlines[field].has_default);
        self.current = field.unwrap_or(0);
        Ok(field)
    }

    pub fn read<T: DeserializeIf<'de, true>>(
        &mut self,
        place: &mut Option<T>,
    ) -> Result<(), A::Error> {
        self.read_with::<Plain<T>, 0, 0>(place)
    }

    pub fn read_with<R: ReadField<'de, STATE, FIELD>, const STATE: usize, const FIELD: usize>(
        &mut self,
        place: &mut Option<R::Value>,
    ) -> Result<(), A::Error> {
        if self.is_past_end {
            if place.is_none() {
                *place = R::read(Absent::<A::Error>(PhantomData)).ok();
            }
            return Ok(());
        }
        let (state, field) = (self.state, self.outlines[self.current].name);
        if place.is_some() {
            refuse!("the save has `{state}.{field}` twice")
        }
        match self.map.next_value_seed(Seed::<R, STATE, FIELD>(PhantomData, self.on_error)) {
            Ok(value) => *place = Some(value),
            Err(error) => refuse!("in `{state}.{field}`: {error}"),
        }
        Ok(())
    }

    /// For a state that has no fields: any that is saved is an error.
    pub fn expect_none(&mut self) -> Result<(), A::Error> {
        self.next_field().map(drop)
    }
}

pub fn require<O: Outline, T, E: Error>(
    state: usize,
    field: usize,
    value: Option<T>,
) -> Result<T, E> {
    let (state, field) = (name::<O>(state), O::STATES[state].fields[field].name);
    let Some(value) = value else {
        refuse!("the save lacks `{state}.{field}`, which has no `#[serde(default)]`")
    };
    Ok(value)
}

pub(super) fn read<'de, L: Load<'de>, D: Deserializer<'de>>(
    draft: &mut L,
    state: usize,
    holding: Holding,
    map: D,
    on_error: OnError,
) -> Result<(), D::Error> {
    map.deserialize_map(Reader::new(draft, state, holding, on_error)).map(drop)
}

/// Reads the machine's parameters. Returns one that has become a `let`, if there is any.
pub(super) fn read_params<'de, L: Load<'de>, D: Deserializer<'de>>(
    draft: &mut L,
    map: D,
    on_error: OnError,
) -> Result<Option<&'static str>, D::Error> {
    let (highest, root) =
        (map.deserialize_map(Reader::new(draft, ROOT, Holding::Kept, on_error))?, &L::STATES[ROOT]);
    Ok(highest.filter(|&field| field >= root.param_count).map(|field| root.fields[field].name))
}

/// Stores an active state for which the save has no fields.
pub(super) fn read_none<'de, L: Load<'de>, E: Error>(draft: &mut L, state: usize) -> Result<(), E> {
    Reader::new(draft, state, Holding::Active, OnError::Stop).visit_nothing()
}

/// A field of the root is absent only if neither `params` nor `states` had it.
pub(super) fn finish_root<'de, L: Load<'de>, E: Error>(draft: &mut L) -> Result<(), E> {
    let reader = Reader::new(draft, ROOT, Holding::Active, OnError::Stop);
    Reader { maybe_absent: reader.held.clone(), ..reader }.visit_nothing()
}

struct Reader<'a, L> {
    draft: &'a mut L,
    state: usize,
    holding: Holding,
    on_error: OnError,
    held: Range<usize>,
    maybe_absent: Range<usize>,
}

impl<'a, 'de, L: Load<'de>> Reader<'a, L> {
    fn new(draft: &'a mut L, state: usize, holding: Holding, on_error: OnError) -> Self {
        let held = held_fields::<L>(state, holding);
        // The root's parameters may have been `let`s, and the reverse.
        let (held, maybe_absent) = if state == ROOT {
            (0..L::STATES[ROOT].fields.len(), 0..0)
        } else {
            (held.clone(), held)
        };
        Self { draft, state, holding, on_error, held, maybe_absent }
    }

    fn visit_nothing<E: Error>(self) -> Result<(), E> {
        self.visit_map(MapDeserializer::new(empty::<((), ())>())).map(drop)
    }
}

impl<'de, L: Load<'de>> Visitor<'de> for Reader<'_, L> {
    /// The last in the chart of the fields that were read.
    type Value = Option<usize>;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "a map of the fields of `{}`", name::<L>(self.state))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Option<usize>, A::Error> {
        let Self { draft, state, holding, on_error, held, maybe_absent } = self;
        let mut fields = Fields {
            map,
            state: name::<L>(state),
            index: state,
            outlines: L::STATES[state].fields,
            aliases: L::ALIASES,
            held,
            holding,
            on_error,
            current: 0,
            is_past_end: false,
            maybe_absent,
            highest: None,
        };
        draft.fields(state, &mut fields)?;
        Ok(fields.highest)
    }
}
