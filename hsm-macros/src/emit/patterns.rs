//! Patterns for events, and for errors.
//!
//! A variant is named through an alias of the event type. If that type is misspelt, rustc then says so
//! once, and not again at each variant. Where it can, the alias takes the type's own name, so that
//! messages about a variant read as usual.

use hsm_chart::model::{Line, Matches, Type};
use hsm_chart::tokens::{bare_path, is_op, list, see_through, stream};
use hsm_chart::words::is_keyword;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{TokenStreamExt, quote_spanned};

use super::interface::Interface;
use super::tokens::{ident, ident_at, rewritten};
use super::user_code::{Fillers, expand};

/// What stands before a `match` arm's `=>`, and the items that it needs in scope.
pub struct Printed {
    pub alias: TokenStream,
    pub tracer: TokenStream,
    pub pattern: TokenStream,
}

/// How to write an event that a chart file names.
#[derive(Clone, Copy, PartialEq)]
pub enum FromFile {
    Pattern,
    /// As `_ if test(event)`, for the sake of rustc's advice. See `through_derive`.
    Guard,
}

/// The event type as `Path<..>`, where an alias can stand for it.
struct Aliased {
    path: TokenStream,
    /// The alias's own parameters, and the type's arguments.
    params: TokenStream,
    arguments: TokenStream,
}

fn aliased(interface: &Interface<'_>, ty: &Type) -> Option<Aliased> {
    let tokens = see_through(&interface.user_code.types[ty.id]);
    let path = bare_path(&tokens).filter(|_| !interface.is_for_editor)?;
    let mut aliased =
        Aliased { path: stream(&path), params: code!(), arguments: stream(&tokens[path.len()..]) };
    if tokens.len() > path.len() && (ty.text.contains('\'') || !ty.can_be_stored) {
        // Only a list of lifetimes is simple to give names of the alias's own.
        let (mut rest, mut lifetimes) = (&tokens[path.len() + 1..], TokenStream::new());
        while is_op(rest, "'") && rest.len() > 2 {
            let lifetime = syn::Lifetime::new(&format!("'__l{}", rest.len()), rest[0].span());
            lifetimes.extend(code!(#lifetime,));
            rest = &rest[3..];
        }
        if !rest.is_empty() {
            return None;
        }
        (aliased.params, aliased.arguments) = (code!(<#lifetimes>), code!(<#lifetimes>));
    }
    if interface.is_generic(&ty.words) { None } else { Some(aliased) }
}

/// Of the event type, and of the error type.
pub fn aliases(interface: &Interface<'_>) -> TokenStream {
    let (settings, mut all) = (&interface.chart.settings, TokenStream::new());
    for (ty, name) in [(&settings.event, code!(__Event)), (&settings.error, code!(__Error))] {
        if let Some(Aliased { path, params, arguments }) =
            ty.as_ref().and_then(|ty| aliased(interface, ty))
        {
            all.extend(code!(type #name #params = #path #arguments;));
        }
    }
    all
}

/// What the line's pattern is matched against.
pub fn subject(interface: &Interface<'_>, line: &Line) -> TokenStream {
    match interface.chart.settings.is_event_mut {
        _ if line.is_catch() => code!(__error),
        true => code!(&mut *__event),
        false => code!(__event),
    }
}

/// What goes before a variant of the event type, or of the error type.
pub fn path_of_subject(interface: &Interface<'_>, is_for_error: bool) -> Option<TokenStream> {
    let ty = interface.chart.settings.subject(is_for_error)?;
    Some(stream(&bare_path(&interface.user_code.types[ty.id])?))
}

/// Whether an alias with the event type's own name would change nothing for the line's code.
fn can_share_name(interface: &Interface<'_>, line: &Line, event: &Type, name: &str) -> bool {
    // An alias does all that the type does, but for `use Event::*`.
    let word = if event.text == name { "use" } else { name };
    let mut code = line.deciding_code();
    code.extend(line.action());
    let mut is_named = code.iter().any(|code| code.calls_unknown_macro || code.words.has(word));
    is_named |= matches!(&line.pattern, Some(pattern) if pattern.words.has(word));
    for goal in &line.goals {
        for place in &goal.places {
            is_named |=
                interface.chart.params(place.state).iter().any(|param| param.ty.words.has(word));
        }
    }
    !is_named
        && !interface.chart.origins[line.origin].has_imports
        && !is_keyword(name)
        && !name.starts_with('$')
}

/// The line's pattern, or with `variant` one for all events of the variant that this alternative names.
pub fn pattern(
    interface: &Interface<'_>,
    line: &Line,
    variant: Option<usize>,
    from_file: FromFile,
) -> Printed {
    let mut printed = Printed { alias: code!(), tracer: code!(), pattern: code!(_) };
    let (Some(pattern), Some(event)) = (&line.pattern, interface.chart.subject(line)) else {
        return printed;
    };
    let (written, mut fillers) = (&interface.user_code.patterns[pattern.id], Fillers::default());
    let pieces = variant.map_or(&written.rust, |alternative| &written.variants[alternative]);
    let names_variant =
        pattern.alternatives.iter().any(|it| matches!(it.matches, Matches::Variant(_)));
    let mut print = |event_type| {
        fillers.event_type = event_type;
        expand(interface, pieces, &fillers)
    };
    let alias = Ident::new(if line.is_catch() { "__Error" } else { "__Event" }, event.at.last);
    let hidden = quote_spanned!(event.at.last=> #alias);
    printed.pattern = match (
        aliased(interface, event).filter(|_| names_variant),
        &event.name,
        &written.tracer,
    ) {
        (Some(_), _, Some(tracer)) if from_file == FromFile::Guard => {
            // A chart file's pattern binds nothing, so a function can test it.
            let (test, pattern) = (ident(&format!("__is_event{}", line.id.0)), print(hidden));
            let ty = ident(&alias.to_string());
            let function = code! {
                #[inline(always)]
                fn #test(__subject: &#ty) -> __hsm::bool { match __subject { #pattern => true, _ => false } }
            };
            printed.tracer = through_derive(tracer, &function);
            printed.pattern = code!(ref __subject if #test(__subject));
            return printed;
        }
        (Some(Aliased { params, .. }), Some(name), _)
            if can_share_name(interface, line, event, name) =>
        {
            let (declared, used) = (ident(name), ident_at(name, event.at.last));
            printed.alias = code!(type #declared #params = #alias #params;);
            print(code!(#used))
        }
        (Some(_), ..) => print(hidden),
        (None, ..) => print(path_of_subject(interface, line.is_catch()).unwrap_or_default()),
    };
    if let Some(tracer) = &written.tracer {
        let pattern = &printed.pattern;
        printed.tracer = code!(macro_rules! #tracer { () => { #pattern }; });
        printed.pattern = quote_spanned!(tracer.span()=> #tracer!());
    }
    printed
}

/// Has a derive with this name write the items. rustc offers no edit to what a derive wrote, which for a
/// chart file would be to put a similar name in place of the file's path.
fn through_derive(name: &Ident, items: &TokenStream) -> TokenStream {
    let carrier = ident(&format!("__{name}"));
    code!(use __hsm::Echo as #name; #[derive(#name)] #[echo(#items)] struct #carrier;)
}

/// What that derive writes: the items in the attribute.
pub fn echo(input: TokenStream) -> TokenStream {
    let inside = |tokens: TokenStream| match list(tokens).get(1) {
        Some(TokenTree::Group(group)) => group.stream(),
        _ => TokenStream::new(),
    };
    rewritten(inside(inside(input)), &|mut token, output| {
        token.set_span(Span::call_site());
        output.append(token);
    })
}

/// Runs `then` if the event or the error matches the line's pattern.
pub fn if_matches(interface: &Interface<'_>, line: &Line, then: &TokenStream) -> TokenStream {
    let Printed { alias, tracer, pattern } = pattern(interface, line, None, FromFile::Guard);
    let subject = subject(interface, line);
    code!({ #alias #tracer match #subject { #pattern => { #then } _ => {} }; })
}
