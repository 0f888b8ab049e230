package facts

import (
	"bytes"
	"reflect"
	"slices"
	"testing"
)

// sample uses every field that is stored.
func sample() (*Outline, *Uses) {
	exprs := Exprs{
		{}, {Op: OpImport}, {Op: OpMember, X: 1, Name: "Base"}, {Op: OpSymbol, N: 1, Name: "run"},
		{Op: OpName, N: 1, Name: "Base"}, {Op: OpFunc, X: 2, N: PackArity(1, true), List: []ExprID{2, 0}},
	}
	outline := &Outline{
		Language: "toy", Unparsed: "in part", Package: "a.b", ErrorLines: []int32{4, 9},
		Imports: []Import{{Module: "./base", Line: 1}},
		Symbols: []Symbol{
			{
				Name: "Job", Qualified: "Job", Kind: Class, Parent: -1, Ordinal: 1, Exported: true, Supers: 2,
				Start: Position{3, 0}, End: Position{12, 1}, NameLine: 4, NameColumn: 6, NameEnd: 9,
				Signature: "class Job",
				Doc:       "Runs.", DocStart: Position{1, 2}, DocEnd: Position{2, 8},
			},
			{
				Name: "run", Qualified: "Job::apart", Kind: Method, Ordinal: 2, Value: 5, Owner: 4,
				Start: Position{5, 2}, End: Position{7, 3}, NameLine: 5,
				Declaration: true, Local: true, SpanInDoubt: true, Minor: true,
			},
		},
		Bindings: []Binding{{Name: "Base", Parent: -1, Value: 2, Alias: true, Exported: true}, {Name: "size"}},
		Exprs:    exprs,
	}
	SetGaps(outline, []Gap{{4, 4, SyntaxError}, {9, 11, Conflict}})
	uses := &Uses{IgnoresCase: true, KeysMembers: true, Exprs: exprs, ModuleKeys: []string{"base"}, Refs: []Ref{
		{Expr: 2, Line: 1, From: -1, Role: RoleImport, Args: -1},
		{Expr: 3, Line: 6, From: 1, Role: RoleCall, Args: 2, ArgTypes: 5},
		{Expr: 4, Line: 6, From: 1, Role: RoleType, Args: -1},
		{Expr: 4, Line: 7, Column: 9, From: 1, Args: -1, Form: ShorthandValue, Writes: true, Into: 2},
	}}
	uses.Indirect = []Ref{{Expr: 3, Line: 8, From: 1, Role: RoleCall, Args: 1}}
	return outline, uses
}

func TestFactsSurviveStorage(t *testing.T) {
	outline, uses := sample()
	if got, err := DecodeOutline(outline.Encode()); err != nil || !reflect.DeepEqual(got, outline) {
		t.Errorf("the outline became %+v: %v", got, err)
	}
	if got, err := DecodeUses(uses.Encode()); err != nil || !reflect.DeepEqual(got, uses) {
		t.Errorf("the uses became %+v: %v", got, err)
	}
}

// A new field must be added to the sample, and then the test above fails until it is stored.
func TestTheSampleUsesEveryField(t *testing.T) {
	o, u := sample()
	for _, list := range []any{[]Outline{*o}, []Uses{*u}, o.Symbols, o.Imports, o.Bindings, o.Exprs, o.gaps, u.Refs} {
		items := reflect.ValueOf(list)
		for _, field := range reflect.VisibleFields(items.Type().Elem()) {
			isSet := false
			for _, item := range items.Seq2() {
				isSet = isSet || !item.FieldByIndex(field.Index).IsZero()
			}
			if !isSet {
				t.Errorf("the sample never sets %s.%s", items.Type().Elem().Name(), field.Name)
			}
		}
	}
}

func TestDamagedFactsAreRefusedOrSafeToUse(t *testing.T) {
	outline, uses := sample()
	for _, stored := range [][]byte{outline.Encode(), uses.Encode()} {
		for i := range stored {
			_, outlineErr := DecodeOutline(stored[:i])
			if _, usesErr := DecodeUses(stored[:i]); outlineErr == nil || usesErr == nil {
				t.Errorf("the first %d bytes were accepted", i)
			}
			for _, b := range []byte{0, 1, 0x7f, 0xff} {
				damaged := slices.Clone(stored)
				damaged[i] = b
				checkDecoders(t, damaged)
			}
		}
	}
}

// FuzzFacts feeds the decoders what a checksum would have stopped.
func FuzzFacts(f *testing.F) {
	outline, uses := sample()
	f.Add(outline.Encode())
	f.Add(uses.Encode())
	f.Fuzz(checkDecoders)
}

// checkDecoders holds whatever a decoder accepts to what readers of facts rely on.
func checkDecoders(t *testing.T, data []byte) {
	if o, err := DecodeOutline(data); err == nil {
		for i, s := range o.Symbols {
			if int(s.Parent) >= i {
				t.Errorf("symbol %d has the parent %d", i, s.Parent)
			}
			WholeDoc(&s, []byte("// a\n// b\n"))
		}
		for _, gap := range Gaps(o) {
			if gap.Last < gap.First || gap.Cause.String() == "" {
				t.Errorf("the gap %v", gap)
			}
		}
		checkExprs(t, o.Exprs)
		if again, err := DecodeOutline(o.Encode()); err != nil || !bytes.Equal(again.Encode(), o.Encode()) {
			t.Errorf("the outline does not survive storage: %v", err)
		}
	}
	if u, err := DecodeUses(data); err == nil {
		u.EachName(func(string, int) {})
		checkExprs(t, u.Exprs)
		if again, err := DecodeUses(u.Encode()); err != nil || !bytes.Equal(again.Encode(), u.Encode()) {
			t.Errorf("the uses do not survive storage: %v", err)
		}
	}
}

// Whoever follows expressions relies on their having no cycle.
func checkExprs(t *testing.T, exprs Exprs) {
	for id := 1; id < len(exprs); id++ {
		if latest := slices.Max(append([]ExprID{exprs[id].X}, exprs[id].List...)); int(latest) >= id {
			t.Errorf("expression %d refers to %d", id, latest)
		}
	}
}
