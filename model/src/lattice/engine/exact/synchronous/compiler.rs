//! Compiles a synchronous model's rates for one turn.
//!
//! Most parts of a rate have only a few values. Such a part is a *table* over some layers of bytes, such as the states and
//! a count, and arithmetic on it is done once for each entry and not for each cell. A layer is made only where a neighbour's
//! value is needed, or where a table would grow too large. What has too many values even then becomes a layer of floats.

use rustc_hash::FxHashMap;

use super::program::{
    Bits, Border, ByteOperation, FloatOperation, Layer, Operation, Program, STATES, Whole, first_byte,
};
use crate::lattice::engine::channels::Channels;
use crate::lattice::engine::fault::{self, ROUNDING};
use crate::lattice::model::State;
use crate::lattice::model::expression::{
    Expression, Node, Operator, Pick, Reading, Reads, Site, Surroundings, View, choose,
};

/// A byte tells so many entries apart.
const MOST_ENTRIES: usize = 256;

/// `number` as it counts, or else NaN if it is no probability.
#[inline(always)]
pub(super) fn probability(number: f64) -> f64 {
    fault::checked(number).ok().filter(|&number| number <= 1.0 + ROUNDING).unwrap_or(f64::NAN)
}

/// The program for a turn that begins with the counts of `world`. It reads none of its cells.
pub(super) fn compile(channels: &Channels, world: &Surroundings) -> Program {
    let mut compiler =
        Compiler { channels, world, operations: Vec::new(), sizes: Vec::new(), known: FxHashMap::default() };
    compiler.emit(Operation::Bytes(ByteOperation::States), channels.states);
    for state in 0..channels.states as State {
        let mut sum = Value::number(0.0);
        for channel in channels.places_of(state) {
            let rate = compiler.value(&channels.all[channel].rate);
            let rate = compiler.as_probability(rate);
            let more = compiler.binary(Operator::Add, sum, rate);
            sum = compiler.as_probability(more);
            let border = compiler.border(&sum);
            compiler.emit(Operation::Decide { channel, border }, 0);
            if let Some(wrong) = compiler.where_nan(&sum) {
                compiler.emit(Operation::Check { channel, wrong }, 0);
            }
        }
    }
    Program::new(compiler.operations)
}

/// A number for each cell.
#[derive(Clone)]
enum Value {
    Table(Table),
    Floats(Layer),
}

/// An entry for each combination of the bytes of some layers. Those are in ascending order, and the last changes fastest.
#[derive(Clone)]
struct Table {
    keys: Vec<Layer>,
    entries: Vec<f64>,
}

impl Value {
    fn number(number: f64) -> Self {
        Self::Table(Table { keys: Vec::new(), entries: vec![number] })
    }

    fn by_byte(key: Layer, entries: Vec<f64>) -> Self {
        Self::Table(Table { keys: vec![key], entries })
    }

    fn as_table(&self) -> Option<&Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }
}

impl Table {
    /// Its different values in ascending order, with NaN last, and the place of each entry among them.
    fn ranked(&self) -> (Vec<f64>, Vec<u8>) {
        let plain = |entry: &f64| if entry.is_nan() { f64::NAN.abs() } else { *entry };
        let mut values: Vec<f64> = self.entries.iter().map(plain).collect();
        values.sort_by(f64::total_cmp);
        values.dedup_by_key(|value| value.to_bits());
        let rank = |entry| values.partition_point(|value| value.total_cmp(&plain(entry)).is_lt()) as u8;
        let ranks = self.entries.iter().map(rank).collect();
        (values, ranks)
    }

    fn bytes(&self, byte: impl Fn(f64) -> u8) -> Vec<u8> {
        self.entries.iter().map(|&entry| byte(entry)).collect()
    }

    fn bits(&self) -> Vec<Bits> {
        self.entries.iter().map(|entry| entry.to_bits()).collect()
    }
}

struct Compiler<'a> {
    channels: &'a Channels,
    world: &'a Surroundings<'a>,
    operations: Vec<Operation>,
    /// How many values each layer of bytes can have.
    sizes: Vec<usize>,
    known: FxHashMap<Operation, Layer>,
}

impl Compiler<'_> {
    /// The layer that `operation` makes. It is added unless it is there.
    fn emit(&mut self, operation: Operation, size: usize) -> Layer {
        *self.known.entry(operation).or_insert_with_key(|operation| {
            self.operations.push(operation.clone());
            self.sizes.push(size);
            self.operations.len() - 1
        })
    }

    fn value(&mut self, expression: &Expression) -> Value {
        let in_state = |state: State| {
            let own = Site { cell: 0, state };
            self.world.value(expression, own, &Pick::none(own))
        };
        let by_state = || Value::by_byte(STATES, (0..self.channels.states as State).map(in_state).collect());
        let is_well_mixed = self.channels.neighbours.space.is_well_mixed();
        match expression.node() {
            _ if !expression.reads().contains(Reads::CELL) => Value::number(in_state(0)),
            Node::Of(Reading::Count, _) | Node::Seen(..) if is_well_mixed => by_state(),
            Node::Of(Reading::Count, states) => {
                let is_counted = self.value(&Node::Of(Reading::Is, *states).into());
                self.seen(View::Sum, is_counted)
            }
            Node::Seen(view, inner) => {
                let inner = self.value(inner);
                self.seen(*view, inner)
            }
            &Node::Place(axis @ ..2) => self.floats(FloatOperation::Place(axis)),
            Node::Map(map) => {
                let maps = &self.channels.neighbours.space.maps;
                self.floats(FloatOperation::Map(maps.iter().take_while(|(_, known)| known != map).count()))
            }
            &Node::Unary(function, ref operand) => {
                let operand = self.value(operand);
                self.combined(
                    [operand],
                    |[it]| function.apply(it),
                    |[it]| FloatOperation::Unary(function, it),
                )
            }
            Node::Binary(operator, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.binary(*operator, left, right)
            }
            Node::If(condition, yes, no) => {
                let operands = [condition, yes, no].map(|operand| self.value(operand));
                self.combined(
                    operands,
                    |[c, yes, no]| choose(c, || yes, || no),
                    |[c, yes, no]| FloatOperation::If(c, yes, no),
                )
            }
            // What is left reads no more of a cell than its state.
            _ => by_state(),
        }
    }

    fn binary(&mut self, operator: Operator, left: Value, right: Value) -> Value {
        self.combined(
            [left, right],
            |[a, b]| operator.apply(a, b),
            |[a, b]| FloatOperation::Binary(operator, a, b),
        )
    }

    fn as_probability(&mut self, value: Value) -> Value {
        self.combined([value], |[it]| probability(it), |[it]| FloatOperation::Probability(it))
    }

    /// The `function` of some `operands`. If that cannot be a table, it is worked out `on_floats`.
    fn combined<const N: usize>(
        &mut self,
        mut operands: [Value; N],
        function: impl Fn([f64; N]) -> f64,
        on_floats: impl Fn([Layer; N]) -> FloatOperation,
    ) -> Value {
        while let Some(tables) = operands.iter().map(Value::as_table).collect::<Option<Vec<&Table>>>() {
            let mut keys: Vec<Layer> = tables.iter().flat_map(|table| table.keys.iter().copied()).collect();
            keys.sort_unstable();
            keys.dedup();
            let entries = keys.iter().map(|&key| self.sizes[key]).product();
            if entries <= MOST_ENTRIES {
                let entry = |index| function(std::array::from_fn(|at| self.entry(tables[at], &keys, index)));
                return Value::Table(Table { entries: (0..entries).map(entry).collect(), keys });
            }
            // The operand that repeats its values most gets a layer of its own, with a byte for each value.
            let repeats =
                |at: &usize| tables[*at].entries.len() * MOST_ENTRIES / tables[*at].ranked().0.len();
            let Some(at) = (0..N).max_by_key(repeats).filter(|at| repeats(at) > MOST_ENTRIES) else { break };
            let (values, ranks) = tables[at].ranked();
            operands[at] = Value::by_byte(self.look_up(&tables[at].keys, ranks), values);
        }
        let layers = operands.map(|operand| self.layer_of_floats(operand));
        self.floats(on_floats(layers))
    }

    /// What `table` has for the combination at `index` of these `keys`, which include its own.
    fn entry(&self, table: &Table, keys: &[Layer], mut index: usize) -> f64 {
        let (mut own_index, mut unit) = (0, 1);
        for key in keys.iter().rev() {
            let size = self.sizes[*key];
            if table.keys.contains(key) {
                own_index += index % size * unit;
                unit *= size;
            }
            index /= size;
        }
        table.entries[own_index]
    }

    /// The sum or the highest of `value` among each cell's neighbours.
    fn seen(&mut self, view: View, value: Value) -> Value {
        if let Value::Table(table) = &value {
            if view == View::Highest {
                let (values, ranks) = table.ranked();
                let ranks = self.look_up(&table.keys, ranks);
                return Value::by_byte(
                    self.emit(Operation::Bytes(ByteOperation::Seen(view, ranks)), values.len()),
                    values,
                );
            }
            let bytes = table.bytes(|entry| entry as u8);
            let most =
                usize::from(bytes.iter().copied().max().unwrap_or(0)) * self.channels.neighbours.directions;
            if most < MOST_ENTRIES
                && bytes.iter().map(|&byte| f64::from(byte)).eq(table.entries.iter().copied())
            {
                let terms = self.look_up(&table.keys, bytes);
                let sums = self.emit(Operation::Bytes(ByteOperation::Seen(view, terms)), most + 1);
                return Value::by_byte(sums, (0..=most).map(|sum| sum as f64).collect());
            }
        }
        let layer = self.layer_of_floats(value);
        self.floats(FloatOperation::Seen(view, layer))
    }

    fn floats(&mut self, operation: FloatOperation) -> Value {
        Value::Floats(self.emit(Operation::Floats(operation), 0))
    }

    fn layer_of_floats(&mut self, value: Value) -> Layer {
        match value {
            Value::Floats(layer) => layer,
            Value::Table(table) => {
                let (key, entries) = self.keyed(&table.keys, table.bits());
                self.emit(Operation::Floats(FloatOperation::LookUp(key, entries)), 0)
            }
        }
    }

    /// One layer that joins these `keys`, and the `entries` for it. With no keys, the states will do.
    fn keyed<T: Copy>(&mut self, keys: &[Layer], entries: Vec<T>) -> (Layer, Vec<T>) {
        let joined = keys.iter().copied().reduce(|high, low| {
            // A factor of 256 meets only a high part of 0.
            let join = ByteOperation::Join(high, self.sizes[low] as u8, low);
            self.emit(Operation::Bytes(join), self.sizes[high] * self.sizes[low])
        });
        match joined {
            Some(key) => (key, entries),
            None => (STATES, entries.repeat(self.channels.states)),
        }
    }

    /// The layer that has these `entries` for the combinations of `keys`.
    fn look_up(&mut self, keys: &[Layer], entries: Vec<u8>) -> Layer {
        let (key, entries) = self.keyed(keys, entries);
        if entries.iter().map(|&entry| usize::from(entry)).eq(0..entries.len()) {
            return key;
        }
        let size = usize::from(entries.iter().copied().max().unwrap_or(0)) + 1;
        self.emit(Operation::Bytes(ByteOperation::LookUp(key, entries)), size)
    }

    fn border(&mut self, sum: &Value) -> Border {
        match sum {
            Value::Table(table) if table.entries.iter().all(|&entry| entry >= 1.0) => Border::Always,
            Value::Table(table) if !table.entries.iter().any(|&entry| 0.0 < entry && entry < 1.0) => {
                Border::Certain(self.look_up(&table.keys, table.bytes(|entry| entry as u8)))
            }
            Value::Table(table) => {
                let (key, entries) = self.keyed(&table.keys, table.bits());
                let first_byte = self.look_up(&table.keys, table.bytes(first_byte));
                Border::Random { first_byte, whole: Whole::Table(key, entries) }
            }
            &Value::Floats(layer) => {
                let first_byte = self.emit(Operation::Bytes(ByteOperation::FirstByte(layer)), MOST_ENTRIES);
                Border::Random { first_byte, whole: Whole::Floats(layer) }
            }
        }
    }

    /// A layer that is 1 where `value` is not a number, unless it never is.
    fn where_nan(&mut self, value: &Value) -> Option<Layer> {
        match value {
            Value::Table(table) => {
                let are_nan = table.bytes(|entry| entry.is_nan().into());
                are_nan.contains(&1).then(|| self.look_up(&table.keys, are_nan))
            }
            &Value::Floats(layer) => Some(self.emit(Operation::Bytes(ByteOperation::IsNan(layer)), 2)),
        }
    }
}
