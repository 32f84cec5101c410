//! Rules about tags.

use crate::diagnostics::Diagnostics;
use crate::model::{Chart, ROOT};
use crate::words::starts_lowercase;

pub fn tags_are_named_like_states(chart: &Chart, diagnostics: &mut Diagnostics) {
    for tag in &chart.tags {
        let (name, mut letters) = (&tag.name, tag.name.text.chars());
        if let (true, Some(first)) = (starts_lowercase(&name.text), letters.next()) {
            diagnostics
                .error(&name.at, &format!("the tag `{name}` starts with a lowercase letter"))
                .help(&format!("name it `{}{}`", first.to_uppercase(), letters.as_str()));
        } else if name.text == "ALL" {
            diagnostics
                .error(&name.at, "`ALL` is taken by `Tag::ALL`, the list of all tags")
                .help("name it `All`");
        } else if let Some(state) =
            chart.find(&name.text).filter(|&it| it != ROOT || !chart.is_part)
        {
            diagnostics
                .error(&name.at, &format!("`{name}` is the name of both a tag and a state"))
                .help("rename one; `is_in!` takes either")
                .note(&chart[state].name.at, "the state is here");
        }
    }
}
