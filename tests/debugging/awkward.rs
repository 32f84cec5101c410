//! A chart whose text means something to Mermaid, Graphviz, Markdown, JSON or HTML.

use hsm::{Recorder, hsm};

/// What the conditions ask.
pub struct Facts {
    /// Keeps the steps.
    pub recorder: Recorder<awkward::State, 64, String>,
    /// Begins like a web address.
    pub www: [u32; 2],
}

hsm! {
    /// Ends its comment inside a code block:
    /// ```text
    /// like so
    pub machine 怪物 {
        module awkward;
        context cx: Facts;
        event str;
        trace(step, event) { cx.recorder.record_with(step, event.map(str::to_owned).as_ref()); }
        initial Node;
        on "<b>bold</b> &amp; #58; <!--" if cx.www[0] < 1 && cx.www[1] | cx.www[0] > 3 => End;

        state Node {
            on "</script><script>document.title = 'run'</script>" => Note;
            on "a; b # c --> {d} %% e" if {
                let (a, b) = (&2, &3);
                *a * *b == 6
            } => Edge;
            on r"\N \G \l \\" | "\"quoted\"" | "[Vec] [x](y) `code` ``` _i_ **b** ~~s~~" => {}
        }
        state End {
            on "direction LR" if cx.www.map(|www| www.pow(2))[0] == 0 => Graph;
            on "style x:#f; classDef y:#f; [*] [[fork]] <<choice>> :::z" => {}
        }
        state Note {
            initial 巡逻_Ω if cx.www[0] == u32::from('"');
            initial State;
            state 巡逻_Ω { on "fa:fa-car $$x^2$$ http://x.y www.x.y a@b.c 看见" => Class; }
            state State {
                on "two
```
lines" => 巡逻_Ω;
            }
        }
        state Edge {
            on "note left of Edge" => Subgraph;
            on r"\\ \N [x](y) `c` _i_ **b** ~~s~~ style x:#f; [[fork]] :::z" => _Under_;
            on "fa:fa-car $$y^2$$ www.y.z direction TB <i>i</i> --> \"" => {}
            on "again" => within 怪物;
        }
        state _Under_;
        state Graph { on "%%{init: {}}%%" => Node; }
        state Class;
        final Subgraph;
    }
}

hsm! {
    /// Has what Markdown reads as emphasis in each kind of label.
    pub machine __Title__ {
        module emphasis;
        event str;
        initial _Parent_;

        state _Parent_ {
            initial __Plain__;
            on "*a*" => __Noted__;
            state __Plain__ { on "看_见_了" => 巡_逻_中; }
            state 巡_逻_中;
            state __Noted__ {
                on "`**b**` direction" => {}
                on "_c_ \n 看_见_了" => {}
            }
        }
    }
}
