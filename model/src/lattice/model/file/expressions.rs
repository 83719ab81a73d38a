//! Reads an expression, by recursive descent. An error has the place of the word at fault.

use std::ops::Range;

use winnow::Parser as _;
use winnow::ascii::{digit0, digit1};
use winnow::combinator::{alt, opt};
use winnow::error::EmptyError;
use winnow::token::one_of;

use super::document::{Entry, has_decimal_comma};
use super::names::is_name_character;
use super::vocabulary::{self, Call, Purpose, Vocabulary};
use crate::format_error::FormatError;
use crate::lattice::model::Formula;
use crate::lattice::model::expression::{Expression, Function, Node, Operator, Reading, Reads, View};
use crate::setting_error::{SettingError, quoted};

/// Only an operator or a bracket takes the parser a level deeper, so this bounds its stack.
const MOST_SIGNS: usize = 100;
// These limits hold with all definitions written out.
const MOST_NODES: u32 = 10_000;
const MOST_DEPTH: u32 = 200;
const MOST_VIEWS: u32 = 4;

const ALLOWED: &str =
    "an expression has numbers, names, functions, + - * / ^, < <= > >= == != and round brackets";

const COMPARISONS: [(&str, Operator); 9] = [
    ("<=", Operator::Compare([true, true, false])),
    ("≤", Operator::Compare([true, true, false])),
    (">=", Operator::Compare([false, true, true])),
    ("≥", Operator::Compare([false, true, true])),
    ("==", Operator::Compare([false, true, false])),
    ("!=", Operator::Compare([true, false, true])),
    ("≠", Operator::Compare([true, false, true])),
    ("<", Operator::Compare([true, false, false])),
    (">", Operator::Compare([false, false, true])),
];
const SIGNS: [(&str, Operator); 3] =
    [("+", Operator::Add), ("-", Operator::Subtract), ("−", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 2] = [("*", Operator::Multiply), ("/", Operator::Divide)];

/// An expression whose `text` stands in `entry`.
pub(super) fn formula(
    text: &str,
    entry: Entry,
    vocabulary: Vocabulary,
    purpose: Purpose,
) -> Result<Formula, FormatError> {
    let expression = read(text, vocabulary, purpose)
        .map_err(|fault| entry.error_at(text, fault.span.clone(), fault.words(text)))?;
    Ok(Formula { expression, text: text.trim().into(), line: entry.line() })
}

/// The value of `entry`, which is `what` to an error: a number, or an expression in quotes.
pub(super) fn of_entry(
    entry: Entry,
    what: &str,
    vocabulary: Vocabulary,
    purpose: Purpose,
) -> Result<Formula, FormatError> {
    match (entry.as_text(), entry.as_number()) {
        (Some(text), _) => formula(text, entry, vocabulary, purpose),
        (_, Some(number)) => {
            Ok(Formula { expression: number.into(), text: entry.typed().into(), line: entry.line() })
        }
        _ => Err(entry.must_be(what, "a finite number, or an expression in quotes")),
    }
}

/// An expression that stands in no file.
pub(super) fn parse(
    text: &str,
    vocabulary: Vocabulary,
    purpose: Purpose,
) -> Result<Expression, SettingError> {
    read(text, vocabulary, purpose).map_err(|fault| SettingError::new(fault.words(text)))
}

struct Fault {
    /// The bytes of the text that are at fault.
    span: Range<usize>,
    cause: String,
}

impl Fault {
    fn words(&self, text: &str) -> String {
        format!("in {}, {}", quoted(text), self.cause)
    }
}

fn read(text: &str, vocabulary: Vocabulary, purpose: Purpose) -> Result<Expression, Fault> {
    let whole = |cause: String| Fault { span: 0..text.len(), cause };
    if text.matches(['+', '-', '−', '*', '/', '^', '(']).count() > MOST_SIGNS {
        return Err(whole(format!("there may be up to {MOST_SIGNS} operators and opening brackets")));
    }
    let mut parser = Parser { text, rest: text.trim_start(), vocabulary, purpose };
    let expression = parser.comparison()?;
    if !parser.rest.is_empty() {
        return Err(parser.unexpected_after_operand());
    }
    excess(&expression).map_or(Ok(expression), |cause| Err(whole(cause)))
}

/// The limit that `expression` is past, if it is past one.
fn excess(expression: &Expression) -> Option<String> {
    let extent = expression.extent();
    let written_out = "with its definitions written out";
    if extent.nodes > MOST_NODES {
        Some(format!("{written_out}, it has more than {MOST_NODES} numbers, names and operators"))
    } else if extent.depth > MOST_DEPTH {
        Some(format!("{written_out}, its operators nest more than {MOST_DEPTH} deep"))
    } else if extent.views > MOST_VIEWS {
        Some(format!("other, sum and highest may nest {MOST_VIEWS} deep, and no deeper"))
    } else {
        None
    }
}

struct Parser<'a> {
    text: &'a str,
    /// What has not been read. It begins with no space.
    rest: &'a str,
    vocabulary: Vocabulary<'a>,
    purpose: Purpose,
}

impl<'a> Parser<'a> {
    fn comparison(&mut self) -> Result<Expression, Fault> {
        let left = self.sum()?;
        let Some(operator) = self.operator(&COMPARISONS) else { return Ok(left) };
        let right = self.sum()?;
        let place = self.next_word();
        if self.operator(&COMPARISONS).is_some() {
            let cause = "comparisons make no chain: multiply them, as in (0 < x) * (x < 5)";
            return Err(Fault { span: place, cause: cause.into() });
        }
        Ok(Node::Binary(operator, left, right).into())
    }

    fn sum(&mut self) -> Result<Expression, Fault> {
        let mut sum = self.product()?;
        while let Some(operator) = self.operator(&SIGNS) {
            sum = Node::Binary(operator, sum, self.product()?).into();
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Expression, Fault> {
        let mut product = self.power()?;
        while let Some(operator) = self.operator(&PRODUCTS) {
            product = Node::Binary(operator, product, self.power()?).into();
        }
        Ok(product)
    }

    /// As in mathematics, -2^2 is -4, and 2^3^2 is 512.
    fn power(&mut self) -> Result<Expression, Fault> {
        match self.operator(&SIGNS) {
            Some(Operator::Subtract) => return Ok(Node::Unary(Function::Negative, self.power()?).into()),
            Some(_) => return self.power(),
            None => {}
        }
        let base = self.operand()?;
        Ok(if self.take("^") { Node::Binary(Operator::Power, base, self.power()?).into() } else { base })
    }

    fn operand(&mut self) -> Result<Expression, Fault> {
        if let Some(number) = self.number() {
            return Ok(number.into());
        }
        if self.take("(") {
            let inner = self.comparison()?;
            return self.close().map(|()| inner);
        }
        let (name, span) = self.name("a number or a name")?;
        let fault = |cause: String| Fault { span: span.clone(), cause };
        let is_call = self.rest.starts_with('(');
        let expression = match (vocabulary::function(name).filter(|_| is_call), self.vocabulary.value(name)) {
            (Some(call), _) => self.call(call, name, span.clone())?,
            (None, Some(value)) => value,
            (None, None) if is_call => return Err(fault(vocabulary::no_function(name))),
            (None, None) => return Err(fault(self.vocabulary.no_value(name, self.purpose))),
        };
        match self.purpose.objection(expression.reads()) {
            Some(objection) => Err(fault(format!("{} {objection}", quoted(name)))),
            None => Ok(expression),
        }
    }

    /// The brackets that follow the function called `name`, which stands at `span`.
    fn call(&mut self, call: Call, name: &str, span: Range<usize>) -> Result<Expression, Fault> {
        let text = self.rest;
        self.take("(");
        if let Call::OfStates(reading) = call {
            return self.of_states(reading, name);
        }
        let outer = self.purpose;
        if matches!((call, outer), (Call::Seen(View::Mean), Purpose::Measure)) {
            self.purpose = Purpose::Mean;
        }
        let mut operands = vec![self.comparison()?];
        while operands.len() <= MOST_SIGNS && self.take(",") {
            operands.push(self.comparison()?);
        }
        self.close()?;
        self.purpose = outer;
        let text = &text[..text.len() - self.rest.len()];
        let wrong = |needs: &str| {
            let advice =
                if has_decimal_comma(text) { ". A number needs a decimal point, not a comma" } else { "" };
            Err(Fault { span: span.clone(), cause: format!("{name} takes {needs}{advice}") })
        };
        match (call, &operands[..]) {
            (Call::Seen(View::Mean), [inner]) if has_mean(inner) => wrong("no other mean within it"),
            (Call::Seen(View::Sum | View::Highest), [inner]) if inner.reads().contains(Reads::WEIGHT) => {
                wrong(
                    "no weight: that is only of the link to the picked neighbour, so write a reaction per link",
                )
            }
            (Call::Seen(view), [inner]) => Ok(Node::Seen(view, inner.clone()).into()),
            (Call::OfOne(function), [operand]) => Ok(Node::Unary(function, operand.clone()).into()),
            (Call::If, [condition, yes, no]) => {
                Ok(Node::If(condition.clone(), yes.clone(), no.clone()).into())
            }
            // In max(0,5, x) one comma may be a decimal one.
            (Call::OfTwoOrMore(_), [_, _, _, ..]) if has_decimal_comma(text) && text.contains(", ") => {
                wrong("a space after each comma between its values")
            }
            (Call::OfTwoOrMore(operator), [first, others @ ..]) if !others.is_empty() => Ok(others
                .iter()
                .fold(first.clone(), |all, next| Node::Binary(operator, all, next.clone()).into())),
            (Call::OfTwoOrMore(_), _) => wrong("two values or more, with commas between them"),
            (Call::If, _) => wrong("a condition and two values, as in if(n(a) > 0, 1, 0.5)"),
            (Call::Seen(_) | Call::OfOne(_) | Call::OfStates(_), _) => wrong("one value"),
        }
    }

    fn of_states(&mut self, reading: Reading, function: &str) -> Result<Expression, Fault> {
        let (name, span) = self.name("a state's name")?;
        let Some(node) = self.vocabulary.of_states(reading, name) else {
            return Err(Fault { span, cause: self.vocabulary.no_states(name) });
        };
        if self.rest.starts_with([',', '+']) {
            return Err(
                self.fault(format!("{function} takes one name: add up {function}({name}) + {function}(…)"))
            );
        }
        self.close().map(|()| node.into())
    }

    /// Unlike winnow's own, this leaves the sign to [`Parser::power`], and `inf` and `nan` to the parameters.
    fn number(&mut self) -> Option<f64> {
        let digits = alt(((digit1::<_, EmptyError>, opt(('.', digit0))).void(), ('.', digit1).void()));
        let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-', '−'])), digit1);
        let (rest, typed) = (digits, opt(exponent)).take().parse_peek(self.rest).ok()?;
        self.rest = rest.trim_start();
        typed.replace('−', "-").parse().ok()
    }

    /// The next word, which must be a name. If the text has ended, `wanted` is missing.
    fn name(&mut self, wanted: &str) -> Result<(&'a str, Range<usize>), Fault> {
        let span = self.next_word();
        let name = &self.text[span.clone()];
        if name.is_empty() {
            return Err(self.fault(format!("{wanted} is missing at the end")));
        }
        if !name.starts_with(is_name_character) {
            return Err(self.out_of_place());
        }
        self.take(name);
        Ok((name, span))
    }

    fn operator(&mut self, choices: &[(&str, Operator)]) -> Option<Operator> {
        choices.iter().find(|(sign, _)| self.take(sign)).map(|&(_, operator)| operator)
    }

    fn close(&mut self) -> Result<(), Fault> {
        if self.take(")") { Ok(()) } else { Err(self.unexpected_after_operand()) }
    }

    /// Reads `word`, if it comes next.
    fn take(&mut self, word: &str) -> bool {
        self.rest.strip_prefix(word).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    /// Where the next name or the next other character stands.
    fn next_word(&self) -> Range<usize> {
        let start = self.text.len() - self.rest.len();
        let name = self.rest.len() - self.rest.trim_start_matches(is_name_character).len();
        start..start + name.max(self.rest.chars().next().map_or(0, char::len_utf8))
    }

    /// A fault of the next word, or of the last character if there is none.
    fn fault(&self, cause: String) -> Fault {
        let text = self.text.trim_end();
        let last = text.char_indices().next_back().map_or(0, |(start, _)| start)..text.len();
        Fault { span: if self.rest.is_empty() { last } else { self.next_word() }, cause }
    }

    fn out_of_place(&self) -> Fault {
        self.fault(format!("{} is out of place: {ALLOWED}", quoted(&self.text[self.next_word()])))
    }

    fn unexpected_after_operand(&self) -> Fault {
        let word = &self.text[self.next_word()];
        self.fault(match word {
            "" => "a closing bracket is missing at the end".into(),
            "," if has_decimal_comma(self.text) => "a number needs a decimal point, not a comma".into(),
            "=" => "'=' is out of place: write == to compare".into(),
            "and" | "&" => format!("{} is out of place: for both conditions, write (A) * (B)", quoted(word)),
            "or" | "|" => format!("{} is out of place: for either condition, write max(A, B)", quoted(word)),
            "per" => "'per' is out of place: a reaction of two cells may end with per link".into(),
            _ if word == "(" || word.starts_with(is_name_character) => {
                format!("an operator such as * is missing before {}", quoted(word))
            }
            _ => return self.out_of_place(),
        })
    }
}

/// A mean within a mean would read every cell for every cell.
fn has_mean(expression: &Expression) -> bool {
    matches!(expression.node(), Node::Seen(View::Mean, _)) || expression.node().operands().any(has_mean)
}
