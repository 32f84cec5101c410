//! Comparing, hashing and showing all that a machine holds.

use hsm_chart::model::ROOT;
use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;

use super::names;
use super::tokens::{hygienic_at, located_at, number, ranges};
use crate::lower::names::{Func, View};
use crate::lower::program::Storage;
use crate::lower::views::all_views;
use crate::plan::{Idle, Plan};

/// A body with more steps than this is cut into functions of this many.
const MAX_STEPS: usize = 64;

#[derive(Clone, Copy)]
enum Held {
    Lane(usize),
    View(View),
    /// Deferred or buffered events.
    Events(Storage),
}

fn all_held(plan: &Plan<'_>) -> Vec<Held> {
    let mut all = Vec::new();
    for lane in 0..plan.lanes.leaves.len() {
        all.push(Held::Lane(lane));
    }
    for &view in &all_views(plan) {
        all.push(Held::View(view));
    }
    if plan.features.defers {
        all.push(Held::Events(Storage::Deferred));
    }
    if !plan.features.buffers.is_empty() {
        all.push(Held::Events(Storage::Buffers));
    }
    all
}

/// Where to report that it lacks a trait.
fn span(plan: &Plan<'_>, held: Held) -> Span {
    match (held, &plan.chart.settings.event) {
        (Held::View(View::Field(field) | View::Kept(field)), _) => {
            hygienic_at(plan.chart[field].ty.at.first)
        }
        (Held::Events(_), Some(event)) => hygienic_at(event.at.first),
        _ => Span::mixed_site(),
    }
}

fn read(plan: &Plan<'_>, held: Held, machine: &TokenStream) -> TokenStream {
    let name = match held {
        Held::Lane(lane) => names::lane_member(lane),
        Held::View(view) => names::function(plan.chart, Func::View(view)),
        Held::Events(storage) => names::storage_member(storage),
    };
    let value = match held {
        Held::Lane(_) => code!((#machine.#name as __hsm::u16)),
        Held::View(_) => code!(Self::#name(#machine)),
        Held::Events(_) => code!(#machine.#name),
    };
    located_at(value, span(plan, held))
}

/// A step for each thing held. If there are many, `cut` wraps each run of them.
fn steps(
    plan: &Plan<'_>,
    step: &dyn Fn(Held) -> TokenStream,
    cut: fn(TokenStream) -> TokenStream,
) -> TokenStream {
    let (all, mut run, mut runs) = (all_held(plan), TokenStream::new(), TokenStream::new());
    for (index, &held) in all.iter().enumerate() {
        run.extend(step(held));
        if all.len() > MAX_STEPS && (index % MAX_STEPS == MAX_STEPS - 1 || index == all.len() - 1) {
            runs.extend(cut(std::mem::take(&mut run)));
        }
    }
    code!(#runs #run)
}

fn apart(run: TokenStream) -> TokenStream {
    code!(__hsm::apart(|| { #run });)
}

pub fn eq_body(plan: &Plan<'_>) -> TokenStream {
    let compare = |held| {
        let (own, other) = (read(plan, held, &code!(__machine)), read(plan, held, &code!(__other)));
        quote_spanned!(span(plan, held)=> if !::core::cmp::PartialEq::eq(&#own, &#other) { return false })
    };
    let tests =
        steps(plan, &compare, |run| code!(if !__hsm::apart(|| { #run true }) { return false }));
    code!(#tests true)
}

pub fn hash_body(plan: &Plan<'_>) -> TokenStream {
    let hash = |held| {
        let value = read(plan, held, &code!(__machine));
        quote_spanned!(span(plan, held)=> ::core::hash::Hash::hash(&#value, __hasher);)
    };
    steps(plan, &hash, apart)
}

pub fn debug_body(plan: &Plan<'_>) -> TokenStream {
    let chart = plan.chart;
    let show = |held| {
        let (span, value) = (span(plan, held), read(plan, held, &code!(__machine)));
        let label = match held {
            Held::View(View::Field(id) | View::Kept(id)) => {
                format!("{}.{}", chart[chart[id].state].name, chart.label(&chart[id]))
            }
            Held::View(View::Age(state)) => format!("age of {}", chart[state].name),
            Held::View(View::Record(state)) => format!("history of {}", chart[state].name),
            Held::View(View::Cooldown(state)) => {
                let label = format!("cooldown of {}", chart[state].name);
                return quote_spanned!(span=> if let __hsm::Some((__clock, __due)) = #value {
                    if __clock.0 < __due.0 {
                        __fields.field(#label, &__hsm::Clock::__minus(__due.0, __clock.0));
                    }
                });
            }
            Held::View(View::Shelf(state)) => {
                let label = format!("under {}", chart[state].name);
                return quote_spanned!(span=> if #value.iter().any(__hsm::Option::is_some) {
                    __fields.field(#label, &__hsm::path::<__State>(#value));
                });
            }
            Held::Events(storage) => {
                let label = storage.name();
                return quote_spanned!(span=> __fields.field(#label, &#value););
            }
            Held::View(View::Timer(_) | View::Count(_) | View::Buffered(_)) | Held::Lane(_) => {
                return TokenStream::new();
            }
        };
        quote_spanned!(span=> if let __hsm::Some(__value) = #value { __fields.field(#label, &__value); })
    };
    let (name, fields) = (&chart[ROOT].name.text, steps(plan, &show, apart));
    let phase = by_phase(
        plan,
        &code!(__fields.field("path", &Self::path(__machine))),
        &code!(__fields.field("phase", &"new")),
        &code!(__fields.field("phase", &"stopped")),
        &code!(__fields.field("phase", &"interrupted")),
    );
    code!(let __fields = &mut __f.debug_struct(#name); #phase; #fields __fields.finish())
}

/// One of these, by whether any state of `__machine` is active, and if not, why.
pub fn by_phase(
    plan: &Plan<'_>,
    active: &TokenStream,
    new: &TokenStream,
    stopped: &TokenStream,
    interrupted: &TokenStream,
) -> TokenStream {
    let (lane, leaves) =
        (names::lane_member(0), ranges(std::slice::from_ref(&plan.lanes.range[ROOT])));
    let idle = |idle| number(plan.lanes.idle_position(0, idle));
    let (is_new, is_stopped) = (idle(Idle::New), idle(Idle::Stopped));
    code!(match __machine.#lane as __hsm::usize { #leaves => #active, #is_new => #new, #is_stopped => #stopped, _ => #interrupted })
}
