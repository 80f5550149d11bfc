package flatbuffer

import (
	"tosa-opt/internal/ir"
)

// scope is one reading of a block. Names that it does not define are those of the blocks around it.
type scope struct {
	*reader
	block   *block
	outer   *scope
	body    *ir.Block
	tensors map[string]*tensor
	values  map[string]*ir.Value
	// producers has the operator for each output. The order of a block need not be that of its data.
	producers map[string]*listedOperator
}

// listedOperator is an operator of a block, and how far reading it has got.
type listedOperator struct {
	table
	outputs       []string
	started, done bool
}

// readBlock returns a region whose one block takes the inputs of b, and gives its outputs to a terminator.
func (r *reader) readBlock(b *block, outer *scope, terminator *ir.OpDef) *ir.Region {
	loc := r.locate(b.table, place{"block", b.name, nil}, ir.UnknownLoc)
	if b.open {
		b.failf("the block is a body of one of its own operators")
	}
	r.nesting++
	if r.nesting > maxNesting {
		b.failf("bodies are nested more than %d deep", maxNesting)
	}
	b.open, b.used = true, true
	region := r.builder.NewRegion()
	s := &scope{
		reader: r, block: b, outer: outer, body: r.builder.NewBlock(region),
		tensors: map[string]*tensor{}, values: map[string]*ir.Value{}, producers: map[string]*listedOperator{},
	}
	s.declareTensors()
	for _, name := range b.names(blockInputs) {
		input := s.tensorNamed(b.table, name)
		if input.variable != nil {
			b.failf("the variable %q cannot be an input", name)
		}
		s.claim(b.table, name)
		s.values[name] = s.body.AddArg(input.typ, input.loc)
	}
	for _, o := range s.listOperators() {
		s.read(o)
	}
	outputs := s.valuesOf(b.table, b.names(blockOutputs))
	s.at(loc).Statement(terminator, outputs...)
	b.open = false
	r.nesting--
	return region
}

// at returns the builder, at the end of the block.
func (s *scope) at(loc ir.Loc) *ir.Builder {
	s.builder.MoveTo(ir.AtEnd(s.body))
	s.builder.Loc = loc
	return &s.builder
}

func (s *scope) listOperators() (all []*listedOperator) {
	for _, t := range s.block.children(blockOperators) {
		o := &listedOperator{table: t, outputs: t.names(operatorOutputs)}
		for _, name := range o.outputs {
			if s.tensorNamed(t, name).variable == nil {
				s.claim(t, name)
				s.producers[name] = o
			}
		}
		all = append(all, o)
	}
	return all
}

func (s *scope) claim(by table, name string) {
	if s.values[name] != nil || s.producers[name] != nil {
		by.failf("%q is given a value twice", name)
	}
}

// read adds an operator to the block, after those that it needs.
func (s *scope) read(o *listedOperator) {
	switch {
	case o.done:
		return
	case o.started:
		o.failf("the operator needs its own output")
	case s.waiting >= maxWaiting:
		o.failf("more than %d operators in a row are listed before their inputs", maxWaiting)
	}
	o.started = true
	s.waiting++
	s.readOperator(o)
	s.waiting--
	o.done = true
}

func (s *scope) tensorNamed(user table, name string) *tensor {
	for in := s; in != nil; in = in.outer {
		if t := in.tensors[name]; t != nil {
			return t
		}
	}
	user.failf("there is no tensor or shape %q", name)
	return nil
}

func (s *scope) valuesOf(user table, names []string) []*ir.Value {
	values := make([]*ir.Value, len(names))
	for i, name := range names {
		values[i] = s.valueOf(user, name)
	}
	return values
}

func (s *scope) valueOf(user table, name string) *ir.Value {
	if t := s.tensorNamed(user, name); t.variable != nil {
		return t.read(s.at(t.loc), t.typ)
	}
	for in := s; in != nil; in = in.outer {
		if o, t := in.producers[name], in.tensors[name]; o != nil {
			in.read(o)
		} else if in.values[name] == nil && t != nil && t.data.size > 0 {
			in.values[name] = in.newConstant(t, t.loc) // data makes a constant even without an operator
		}
		if v := in.values[name]; v != nil {
			return v
		}
	}
	user.failf("%q is neither an input nor the output of an operator", name)
	return nil
}
