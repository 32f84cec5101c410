//! The hidden items of `Drive` and `Handle`, by which `Crowd` and `HandleAll` run their loops. The traits
//! have defaults for those that a program lacks.

use proc_macro2::TokenStream;

use super::bodies::find;
use super::expressions::Printer;
use super::statements::block;
use super::tokens::only_if;
use super::traits::LoopItems;
use crate::lower::names::Method;

pub fn loop_items(printer: Printer<'_>) -> LoopItems {
    let (count, time) = (printer.plan.frames.len(), &printer.interface.time);
    let (context, event) =
        (printer.interface.context.clone().unwrap_or(code!(())), &printer.interface.event);
    let item = |method, signature: TokenStream, takes_self| {
        let Some(function) = find(printer, method) else { return TokenStream::new() };
        let (machine, body) =
            (only_if(takes_self, code!(let __machine = self;)), block(printer, &function.body));
        code!(#[inline(always)] #signature { #machine #body })
    };
    let frame_of = item(
        Method::FrameOf,
        code!(fn __frame_of(__position: __hsm::usize) -> __hsm::usize),
        false,
    );
    let frames = only_if(!frame_of.is_empty(), code!(const __FRAMES: __hsm::usize = #count;));
    let signature = code!(fn __run_frame<const __FRAME: __hsm::usize>(&mut self, __context: &mut #context, __dt: #time) -> __hsm::bool);
    let run_frame = item(Method::RunFrame, signature, true);

    let signature =
        code!(fn __consume(&mut self, __context: &mut #context, __event: &#event) -> __hsm::bool);
    let mut handle = item(Method::Consume, signature, true);
    handle.extend(item(
        Method::Forecast,
        code!(fn __forecast() -> __hsm::Option<__hsm::Forecast>),
        false,
    ));
    handle.extend(item(
        Method::Column,
        code!(fn __column(__event: &#event) -> __hsm::usize),
        false,
    ));
    handle.extend(item(
        Method::SetPosition,
        code!(fn __set_position(&mut self, __position: __hsm::usize)),
        true,
    ));
    LoopItems { drive: code!(#frames #frame_of #run_frame), handle }
}
