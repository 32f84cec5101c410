//! Writes user code with its forms expanded.

use hsm_chart::diagnostics::Location;
use hsm_chart::model::{CodeId, LineId, ROOT};
use hsm_chart::syntax::user_code::Piece;
use hsm_chart::tokens::{follows_op, is_op, is_word, list, stream};
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{TokenStreamExt, quote_spanned};

use super::interface::Interface;
use super::names;
use super::tokens::{hygienic_at, located_at, number, only_if};
use crate::lower::program::{Failure, UserBlock};

const DEFAULT_QUEUE: usize = 8;

/// What to write in place of the pieces that depend on their line.
#[derive(Default)]
pub struct Fillers {
    /// What each `goto!` does before it ends the block.
    pub gotos: Vec<TokenStream>,
    pub event_type: TokenStream,
    /// The block returns a `Result`.
    pub can_fail: bool,
}

pub fn expression(interface: &Interface<'_>, code: CodeId) -> TokenStream {
    expand(interface, &interface.user_code.code[code], &Fillers::default())
}

pub fn expand(interface: &Interface<'_>, pieces: &[Piece], fillers: &Fillers) -> TokenStream {
    let mut output = TokenStream::new();
    for piece in pieces {
        match piece {
            Piece::Token(token) => output.append(token.clone()),
            Piece::Group { delimiter, span, pieces } => {
                let mut group = Group::new(*delimiter, expand(interface, pieces, fillers));
                group.set_span(*span);
                output.append(group);
            }
            Piece::Goto { goal, span } => {
                let note = fillers.gotos.get(*goal).cloned().unwrap_or_default();
                output.extend(quote_spanned!(hygienic_at(*span)=> { #note break 'handler }));
            }
            Piece::Pass(span) => {
                output.extend(
                    quote_spanned!(hygienic_at(*span)=> { __passed = true; break 'handler }),
                );
            }
            Piece::Raise { event, span } => {
                let (value, ty) = (expand(interface, event, fillers), raised_event(interface));
                // The `use` lines of a part may give the type's name another meaning.
                let ty = if interface.chart.has_imports() { code!(_) } else { ty };
                let name = &interface.chart[ROOT].name.text;
                let push = match interface.chart.settings.overflow {
                    Some(_) => code!(__hsm::Raised::push_or_drop(__raised, __waiting)),
                    None => {
                        quote_spanned!(hygienic_at(*span)=> __hsm::Raised::push(__raised, __waiting, #name))
                    }
                };
                output.extend(quote_spanned! {hygienic_at(*span)=>
                    { let __waiting: #ty = #value; #push }
                });
            }
            Piece::IsIn { name, span } => output.append(names::is_in(name, *span)),
            Piece::Elapsed(span) => output.append(Ident::new("__elapsed", hygienic_at(*span))),
            Piece::Return(span) => {
                output.append(Ident::new("return", *span));
                let finished = quote_spanned!(hygienic_at(*span)=> __hsm::Finished::finished());
                output.extend(only_if(fillers.can_fail, finished));
            }
            Piece::Try(token) if interface.error.is_some() => output.append(token.clone()),
            Piece::Await(tokens) if interface.chart.settings.is_async => {
                output.extend(stream(tokens))
            }
            // Indexing by what is faulty makes the operand faulty too.
            Piece::Try(_) | Piece::Await(_) => output.extend(code!([__hsm::faulty::<__Faulty>()])),
            Piece::EventType(_) if interface.is_for_editor => {
                output.extend(fillers.event_type.clone())
            }
            Piece::EventType(span) => output.extend(located_at(fillers.event_type.clone(), *span)),
            Piece::Unfinished(pieces) if interface.is_for_editor => {
                output.extend(expand(interface, pieces, fillers))
            }
            Piece::Faulty | Piece::Unfinished(_) => {
                output.extend(code!(__hsm::faulty::<__Faulty>()))
            }
        }
    }
    output
}

/// The event type, as a queue holds it.
pub fn stored_event(interface: &Interface<'_>) -> TokenStream {
    match &interface.chart.settings.event {
        Some(event) if event.can_be_stored => interface.ty(event),
        _ => code!(__Faulty),
    }
}

/// The same for a raised one. Where the type leaves out a lifetime, that is `'static`.
pub fn raised_event(interface: &Interface<'_>) -> TokenStream {
    match &interface.chart.settings.event {
        Some(event) if event.is_sized && !event.can_be_stored => {
            with_static_lifetimes(interface.ty(event))
        }
        _ => stored_event(interface),
    }
}

fn with_static_lifetimes(ty: TokenStream) -> TokenStream {
    let (tokens, mut output) = (list(ty), TokenStream::new());
    for (index, token) in tokens.iter().enumerate() {
        let (rest, after) = (&tokens[index..], &tokens[index + 1..]);
        match token {
            TokenTree::Group(group) => {
                output.append(Group::new(group.delimiter(), with_static_lifetimes(group.stream())))
            }
            _ if is_op(rest, "&") && !is_op(after, "'") => output.extend(code!(&'static)),
            _ if is_word(rest, "_") && follows_op(&tokens, index, "'") => {
                output.append(Ident::new("static", token.span()))
            }
            _ => output.append(token.clone()),
        }
    }
    output
}

/// The function that clones an event. If there is none, rustc points at the line that keeps one.
pub fn clone_event(interface: &Interface<'_>, line: LineId) -> TokenStream {
    let event = stored_event(interface);
    quote_spanned!(interface.chart[line].at.first=> <#event as ::core::clone::Clone>::clone)
}

/// Runs a block as a statement. `return`, `goto!` and `pass!` end it, and nothing around it.
pub fn run_block(
    interface: &Interface<'_>,
    block: &UserBlock,
    gotos: Vec<TokenStream>,
) -> TokenStream {
    let fillers = Fillers {
        gotos,
        event_type: TokenStream::new(),
        can_fail: !matches!(block.failure, Failure::Impossible),
    };
    let mut expanded = expand(interface, &interface.user_code.code[block.code], &fillers);
    if block.has_inner_attribute {
        // The block of an `if` takes none.
        expanded = code!({ #expanded });
    }
    // The `if` keeps a block that never ends from making the code after it look unreachable.
    // The `let` makes rustc blame a value at the end of the block, and not the `if`.
    let mut run = code!(let _: () = if true #expanded;);
    if block.can_leave {
        run = code!('handler: { #run };);
    }
    let error = &interface.error;
    let result = if block.can_await {
        code!(__hsm::fallible::<#error, _>(async { #run __hsm::Ok(()) }).await)
    } else {
        code!((|| -> __hsm::Result<(), #error> { #run __hsm::Ok(()) })())
    };
    match block.failure {
        Failure::Returned => code!(#result?;),
        Failure::Noted(state) => {
            let state = interface.state(state);
            code!({ let __result = #result; __hsm::Errors::note(__errors, #state, __result); })
        }
        // Closures are slow to compile, and most blocks cannot need one.
        Failure::Impossible if !block.can_return => run,
        Failure::Impossible if block.can_await => code!(let () = async { #run }.await;),
        Failure::Impossible => code!((|| -> () { #run })();),
    }
}

/// `if CONDITION { then }`, as a statement.
pub fn if_holds(
    interface: &Interface<'_>,
    condition: CodeId,
    (keyword, at): (&Location, &Location),
    then: &TokenStream,
) -> TokenStream {
    let (keyword, test) = (Ident::new("if", keyword.first), expression(interface, condition));
    let then = quote_spanned!(hygienic_at(at.last)=> { #then });
    code!(#keyword #test #then;)
}

/// The `queue` setting, as a const argument.
pub fn queue_room(interface: &Interface<'_>) -> TokenStream {
    let default = number(DEFAULT_QUEUE);
    let room = match &interface.chart.settings.queue {
        Some(queue) => interface.without_self(expression(interface, queue.room.id)),
        None => code!(#default),
    };
    code!({ #room })
}
