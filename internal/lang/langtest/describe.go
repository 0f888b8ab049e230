package langtest

import (
	"fmt"
	"strings"

	"codetree/internal/code/facts"
)

// Describe prints facts as the golden files hold them.
func Describe(o *facts.Outline, u *facts.Uses) string {
	var out strings.Builder
	note := func(set bool, format string, args ...any) {
		if set {
			fmt.Fprintf(&out, format, args...)
		}
	}
	note(true, "language %s\n", o.Language)
	note(o.Package != "", "package %s\n", o.Package)
	note(o.Unparsed != "", "unparsed %s\n", o.Unparsed)
	note(len(o.ErrorLines) > 0, "errors %v\n", o.ErrorLines)
	for _, gap := range facts.Gaps(o) {
		note(true, "gap %d-%d %s\n", gap.First, gap.Last, gap.Cause)
	}
	for _, imported := range o.Imports {
		note(true, "import %d %s\n", imported.Line, imported.Module)
	}
	for _, s := range o.Symbols {
		note(true, "%s %d-%d", strings.TrimPrefix(s.ID(""), facts.Separator), s.Start.Line, s.End.Line)
		note(s.Exported, " exported")
		note(s.SpanInDoubt, " in doubt")
		note(s.Declaration, " declaration")
		note(true, " `%s`\n", s.Signature)
		note(s.Doc != "", "  doc %q\n", s.Doc)
		note(s.Owner != 0, "  owner %s\n", show(o, o.Exprs, s.Owner))
		note(s.Supers != 0, "  supers %s\n", show(o, o.Exprs, s.Supers))
		note(s.Value != 0, "  value %s\n", show(o, o.Exprs, s.Value))
	}
	for _, b := range o.Bindings {
		note(b.Exported, "exported ")
		note(b.Alias, "alias ")
		note(!b.Alias, "variable ")
		if b.Parent >= 0 {
			note(true, "%s::", o.Symbols[b.Parent].Qualified)
		}
		note(true, "%s = %s\n", b.Name, show(o, o.Exprs, b.Value))
	}
	for i, ref := range u.Refs {
		if i == 0 || ref.Line != u.Refs[i-1].Line {
			note(i > 0, "\n")
			note(true, "%d:", ref.Line)
		}
		note(true, " %s%s", [...]string{"", "call=", "type=", "import="}[ref.Role], show(o, u.Exprs, ref.Expr))
		note(ref.Writes, "=")
		note(ref.Into != 0 && u.Exprs.At(ref.Into).Op != facts.OpParam, "->%s", show(o, u.Exprs, ref.Into))
	}
	note(len(u.Refs) > 0, "\n")
	return out.String()
}

var opNames = map[facts.Op]string{
	facts.OpValueOf: "typeof", facts.OpSuper: "super", facts.OpList: "list", facts.OpMap: "map", facts.OpUnion: "union",
	facts.OpAll: "all", facts.OpRecord: "record", facts.OpElement: "element", facts.OpIndex: "index",
	facts.OpKey:    "key",
	facts.OpUnwrap: "unwrap",
}

func show(o *facts.Outline, exprs facts.Exprs, id facts.ExprID) string {
	e := exprs.At(id)
	if e.Op == facts.OpUnknown {
		return "?"
	}
	operand := show(o, exprs, e.X)
	var items []string
	for _, item := range e.List {
		items = append(items, show(o, exprs, item))
	}
	list := strings.Join(items, ",")
	switch e.Op {
	case facts.OpName:
		return e.Name
	case facts.OpMember:
		return operand + "." + e.Name
	case facts.OpCall:
		return operand + "()"
	case facts.OpInstance:
		return "<" + operand + ">"
	case facts.OpFunc:
		return "func(" + list + ")" + operand
	case facts.OpParam:
		return fmt.Sprintf("param%d(%s)", e.N, operand)
	case facts.OpItem:
		return fmt.Sprintf("item%d(%s)", e.N, operand)
	case facts.OpMarked:
		return fmt.Sprintf("%s^%x", operand, e.N)
	case facts.OpBuiltin:
		return "%" + e.Name
	case facts.OpSymbol:
		return "@" + e.Name
	case facts.OpImport:
		return "'" + o.Imports[e.N].Module + "'"
	case facts.OpRoot:
		return "root"
	case facts.OpApply:
		return operand + "[" + list + "]"
	case facts.OpTypeVar:
		return "$" + e.Name
	case facts.OpField:
		return e.Name + ":" + operand
	}
	if e.X != 0 {
		items = append(items, operand)
	}
	return opNames[e.Op] + "(" + strings.Join(items, ",") + ")"
}
