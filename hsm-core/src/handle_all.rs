use crate::Handle;
use crate::runtime::STOPPED;
use crate::slices::{one_by_one, one_by_one_apart, with_forecast};

/// Gives a slice of events to any machine that implements [`Handle`].
///
/// ```
/// use hsm::{HandleAll, hsm};
///
/// hsm! {
///     machine Line {
///         context words: u32;
///         event u8;
///         initial Space;
///         on b'\n' => End;
///         state Space { on b'a'..=b'z' => Word; }
///         state Word { enter { *words += 1; } on b' ' => Space; }
///         final End;
///     }
/// }
///
/// let mut words = 0;
/// assert_eq!(Line::new().handle_all(&mut words, b"two words\nand more"), 10);
/// assert_eq!(words, 2);
/// ```
pub trait HandleAll<Cx: ?Sized, Event>: Handle<Cx, Event> {
    /// Does what [`handle`](Handle::handle) would for each event in turn, also if the chart's code panics.
    ///
    /// It stops once the machine is over or stopped, or at an event that is [`Full`](crate::Outcome::Full).
    /// Returns how many events it consumed: one that ends the machine counts, and one that is `Full` does
    /// not.
    fn handle_all(&mut self, cx: &mut Cx, events: &[Event]) -> usize;
}

impl<M: Handle<Cx, Event>, Cx: ?Sized, Event> HandleAll<Cx, Event> for M {
    #[inline]
    fn handle_all(&mut self, cx: &mut Cx, events: &[Event]) -> usize {
        match M::__forecast() {
            _ if self.__position() == STOPPED => 0,
            // A forecast is many small steps, which only an optimiser makes quick.
            Some(forecast) if events.len() >= forecast.fewest_events && !cfg!(debug_assertions) => {
                with_forecast(self, cx, events)
            }
            Some(_) => one_by_one_apart(self, cx, events),
            None => one_by_one(self, cx, events),
        }
    }
}
