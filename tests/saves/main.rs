//! Saving and loading machines.

mod aliases;
mod boss;
mod chart_changes;
mod damage;
mod every_call;
mod fields;
mod formats;
mod generics;
mod guard;
mod header;
mod line_changes;
mod mutations;
mod named_timers;
mod other_formats;
mod root_fields;
mod round_trips;
mod stack_damage;
mod timer_changes;
mod timer_pairing;
mod version_1;
mod version_2;
