//! The one place that writes Tera source. Text becomes the code of a piece, and every tag a strict one.

mod calls;
mod expression;

use std::collections::HashMap;
use std::sync::Arc;

use super::index::{Fork, Index, Site, Text};
use super::library::chain::Chain;
use super::piece::Code;
use super::syntax::{Component, Expr, Form, Node, Scope, Span, Statement};
use super::wordings;
use crate::diagnostic::{Place, Source};

/// A lesson and the files that it draws on, ready for Tera.
#[derive(Default)]
pub(super) struct Program {
    /// The lesson's own file first.
    pub files: Vec<Compiled>,
    pub chains: Vec<Chain>,
    pub index: Index,
}

/// One file, as Tera compiles it.
pub(super) struct Compiled {
    pub source: Arc<Source>,
    pub code: String,
    /// By rising offset in `code`: what the author wrote for it.
    pub origins: Vec<(usize, Span)>,
}

/// What the files of a template know of one another.
pub(super) struct Links<'t, 'a> {
    /// Course paths, by the names in `include` tags.
    pub includes: &'t HashMap<String, String>,
    pub components: HashMap<&'t str, &'t Component<'a>>,
}

struct Printer<'t, 'a> {
    out: Compiled,
    index: &'t mut Index,
    chains: &'t mut Vec<Chain>,
    /// Where the call of a chain last ended in the code, and that chain's number.
    last_chain: Option<(usize, usize)>,
    links: &'t Links<'t, 'a>,
    /// The blocks that are open, each with its tag.
    open: Vec<&'t Node<'a>>,
    /// The `if`s among them, by their index.
    forks: Vec<usize>,
    /// The tag being printed stands in an `if`, or chooses its own words.
    is_branched: bool,
}

pub(super) fn print<'t, 'a>(
    source: &Arc<Source>,
    nodes: &'t [Node<'a>],
    links: &'t Links<'t, 'a>,
    Program { files, chains, index }: &'t mut Program,
) {
    let out = Compiled { source: Arc::clone(source), code: String::new(), origins: Vec::new() };
    index.branches.push(Vec::new());
    let mut printer = Printer {
        out,
        index,
        chains,
        last_chain: None,
        links,
        open: Vec::new(),
        forks: Vec::new(),
        is_branched: false,
    };
    printer.charge(nodes.len(), &(0..0));
    for (position, node) in nodes.iter().enumerate() {
        printer.index.note_names(&node.statement);
        printer.index.wordings.extend(wordings::of(&node.statement, source));
        match &node.statement {
            Statement::Text => {
                printer.text(node, position.checked_sub(1).map(|at| &nodes[at]), nodes.get(position + 1))
            }
            _ => printer.tag(node, &nodes[position..]),
        }
    }
    files.push(printer.out);
}

/// How many nodes the block has that `nodes` starts with.
fn length_of_block(nodes: &[Node]) -> usize {
    let mut depth = 0;
    let closes = |node: &Node| {
        depth += usize::from(node.statement.opens().is_some());
        depth -= usize::from(matches!(node.statement, Statement::End(_)));
        depth == 0
    };
    nodes.iter().position(closes).unwrap_or(nodes.len())
}

impl<'t, 'a> Printer<'t, 'a> {
    fn push(&mut self, code: &str) {
        self.out.code.push_str(code);
    }

    fn piece(&mut self, code: Code) {
        code.write(&mut self.out.code);
    }

    /// Blames `span` for whatever fails from here on.
    fn blame(&mut self, span: &Span) {
        self.out.origins.push((self.out.code.len(), span.clone()));
    }

    /// Counts the work of entering a file or a component, which can multiply like a loop's.
    fn charge(&mut self, nodes: usize, blamed: &Span) {
        self.push("{%if [0]");
        self.filter("_loop", blamed).bind("weight", (nodes + 20).into());
        self.push("%}{%endif%}");
    }

    fn is_inside(&self, block: Scope) -> bool {
        self.open.iter().any(|node| node.statement.opens() == Some(block))
    }

    fn site(&mut self, expression: &Span) -> usize {
        let (expression, is_branched) = (self.out.source.place(expression.clone()), self.is_branched);
        self.index.sites.push(Site {
            expression,
            is_branched,
            is_phrase: false,
            is_tight_literal: false,
            names: Vec::new(),
        });
        self.index.sites.len() - 1
    }

    fn text(&mut self, node: &Node, before: Option<&Node>, after: Option<&Node>) {
        let (source, mut span) = (&self.out.source, node.span.clone());
        // The line breaks around a component's body belong to its definition, not to the sentence that calls it.
        if matches!(before, Some(Node { statement: Statement::Component(_), .. })) {
            span.start += usize::from(source.text[span.clone()].starts_with('\n'));
        }
        if matches!(after, Some(Node { statement: Statement::End(Scope::Component), .. })) {
            span.end -= usize::from(source.text[span.clone()].ends_with('\n'));
        }
        let captor = self.open.iter().rfind(|node| matches!(node.statement.opens(), Some(Scope::Set | Scope::Call)));
        let margin = captor.map_or(0, |captor| source.place(captor.span.clone()).margin().len());
        let index = self.index.texts.len();
        let place = source.place(span);
        if self.is_inside(Scope::Component) {
            self.index.component_texts.push(place.clone());
        }
        self.index.texts.push(Text { place, margin, is_branched: self.is_inside(Scope::If) });
        self.in_every_branch(Some(index));
        self.piece(Code::Text(index));
    }

    fn in_every_branch(&mut self, text: Option<usize>) {
        self.index.branches.last_mut().expect("`print` has started the file").push(text);
    }

    /// `rest` starts with `node`.
    fn tag(&mut self, node: &'t Node<'a>, rest: &[Node]) {
        self.blame(&node.span);
        self.is_branched = self.is_inside(Scope::If);
        match &node.statement {
            Statement::Text => {}
            Statement::Cell(index, part) => self.piece(Code::Cell(*index, *part)),
            Statement::Print(expr) => self.print(expr, &node.span),
            Statement::If(condition) | Statement::Elif(condition) => {
                let opens = node.statement.opens().is_some();
                if opens {
                    self.open_fork(&condition.span);
                }
                self.push(if opens { "{%if " } else { "{%elif " });
                self.condition(condition);
                self.push(" %}");
                self.open_arm(&node.span);
            }
            Statement::Else => {
                self.push("{%else%}");
                if self.open.last().is_some_and(|block| block.statement.opens() == Some(Scope::If)) {
                    self.open_arm(&node.span);
                }
            }
            Statement::For(head) => {
                self.push("{%");
                self.loop_head(head, length_of_block(rest));
                self.push(" %}");
            }
            Statement::Break => self.push("{%break%}"),
            Statement::Continue => self.push("{%continue%}"),
            Statement::Set { name, is_global, value } => {
                self.out.code.extend([if *is_global { "{%set_global " } else { "{%set " }, name]);
                if let Some(value) = value {
                    self.index.definitions.push((name.to_string(), self.out.source.place(value.span.clone())));
                    self.push("=");
                    self.expression(value);
                    if self.open.is_empty() {
                        self.filter("_named", &value.span).bind("as", (*name).into());
                    }
                }
                self.push(" %}");
            }
            Statement::Include { name, .. } => {
                self.piece(Code::Enter);
                self.push("{%include ");
                self.quoted(&self.links.includes[name]);
                self.push("%}");
                self.piece(Code::Leave);
            }
            Statement::Component(component) => {
                self.component(component);
                self.charge(length_of_block(rest), &node.span);
            }
            Statement::Call(call) => {
                self.piece(Code::Enter);
                self.push("{% ");
                self.component_call(call);
                self.push("> %}");
            }
            Statement::End(Scope::If) => {
                self.close_arm(&node.span);
                self.forks.pop();
                self.end(Scope::If);
            }
            Statement::End(block) => self.end(*block),
        }
        self.open.extend(node.statement.opens().map(|_| node));
    }

    fn open_fork(&mut self, condition: &Span) {
        self.piece(Code::Branch(self.index.forks.len()));
        self.forks.push(self.index.forks.len());
        self.index.forks.push(Fork { condition: self.out.source.place(condition.clone()), arms: Vec::new() });
    }

    fn open_arm(&mut self, tag: &Span) {
        let arm = self.out.source.place(tag.end..tag.end);
        let arms = self.close_arm(tag);
        arms.push(arm);
        let number = arms.len();
        self.piece(Code::Arm(number));
    }

    /// Returns the arms of the innermost `if`.
    fn close_arm(&mut self, tag: &Span) -> &mut Vec<Place> {
        let arms = &mut self.index.forks[*self.forks.last().expect("the parser has matched the tags")].arms;
        if let Some(arm) = arms.last_mut() {
            arm.span.end = tag.start.max(arm.span.start);
        }
        arms
    }

    fn end(&mut self, block: Scope) {
        match self.open.pop().map(|opener| &opener.statement) {
            Some(Statement::Call(call)) => {
                self.out.code.extend(["{% </", &call.name, "> %}"]);
                self.piece(Code::Leave);
            }
            _ => self.out.code.extend(["{%end", block.name(), "%}"]),
        }
        if matches!(block, Scope::If | Scope::For) {
            self.piece(Code::Seam);
        }
    }

    /// Each call passes the defaults. Here Tera would take their types as binding, and refuse a rounded number.
    fn component(&mut self, component: &Component) {
        self.out.code.extend(["{%component ", &component.name, "("]);
        for (position, parameter) in component.parameters.iter().enumerate() {
            self.out.code.extend([if position == 0 { "" } else { "," }, parameter.prefix, parameter.name]);
            if let Some(default) = parameter.default.as_ref().filter(|_| parameter.prefix == "@") {
                self.out.code.extend(["=", &self.out.source.text[default.span.clone()]]);
            }
        }
        self.push(")%}");
    }

    fn print(&mut self, expr: &Expr<'a>, tag: &Span) {
        expr.walk(&mut |part| {
            self.is_branched |= matches!(part.form, Form::Ternary { .. });
        });
        if !["claim", "plot", "listing", "knob"].iter().any(|silent| expr.calls(silent)) {
            self.in_every_branch(None);
        }
        self.push("{{ ");
        self.expression(expr);
        let site = self.site(&expr.span);
        let is_literal = matches!(expr.form, Form::Number(_) | Form::Text(_) | Form::Negative(_) | Form::Truth(_));
        self.index.sites[site].is_tight_literal = is_literal && tag.len() == expr.span.len() + "{{}}".len();
        self.filter("_print", &expr.span).site = site;
        self.push(" }}");
    }
}
