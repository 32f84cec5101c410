//! A type for each kind of id. Each indexes a `Vec` directly.

use std::ops::{Index, IndexMut};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
        pub struct $name(pub usize);

        impl<T> Index<$name> for Vec<T> {
            type Output = T;

            fn index(&self, id: $name) -> &T {
                &self.as_slice()[id.0]
            }
        }

        impl<T> IndexMut<$name> for Vec<T> {
            fn index_mut(&mut self, id: $name) -> &mut T {
                &mut self.as_mut_slice()[id.0]
            }
        }
    )*};
}

ids! {
    /// States are numbered root first, in written order, so each one's descendants follow it.
    StateId,
    /// Lines are numbered state by state: `initial` lines, then handlers.
    LineId,
    /// Fields are numbered state by state: parameters, then `let`s.
    FieldId,
    /// Tags are numbered in the order of their names.
    TagId,
    /// Whose text something is: the machine's, or that of a part as one host uses it.
    OriginId,
    /// A block or an expression of the user's.
    CodeId,
    /// A type of the user's.
    TypeId,
    /// The pattern of an `on` line.
    PatternId,
    /// The attributes of one item. The default stands for none.
    AttrsId,
}

pub const ROOT: StateId = StateId(0);
/// The text that stands in the macro itself.
pub const OWN_TEXT: OriginId = OriginId(0);
