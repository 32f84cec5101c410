use core::fmt::{self, Debug, Display};
use core::hash::Hash;
use core::str::FromStr;

use crate::chart::data::Charted;
use crate::runtime::Shape;

/// The `State` enum of any machine, for generic code. Only `hsm!` implements it.
pub trait StateId:
    Shape + Charted + Debug + Display + Ord + Hash + FromStr<Err = ParseStateError>
{
    /// Every state, root first, in written order.
    const ALL: &'static [Self];

    /// The name that the chart gives this state.
    fn name(self) -> &'static str;

    /// The state that holds this one; `None` for the root.
    fn parent(self) -> Option<Self>;
}

/// The text given to `str::parse` is not the name of a state of that machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ParseStateError {
    pub(crate) machine: &'static str,
}

impl Display for ParseStateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` has no state of that name", self.machine)
    }
}

impl core::error::Error for ParseStateError {}
