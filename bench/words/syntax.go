package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"codetree/internal/code/facts"
	"codetree/internal/code/syntax"
	"codetree/internal/lang/all"
	"codetree/internal/lang/table"
	"codetree/query"
)

// parsedFile is a file's syntax tree. No extractor takes part, so what one overlooks is not overlooked here.
type parsedFile struct {
	path, source string
	// tree is nil for a file that has no grammar.
	tree *syntax.Tree
}

func parseFile(root, path string) *parsedFile {
	source, err := os.ReadFile(filepath.Join(root, path))
	f := &parsedFile{path: path, source: string(source)}
	if err != nil {
		return f
	}
	if parsed, err := all.Parse(table.DialectOf(path), f.source); err == nil {
		f.tree = parsed.Tree
	}
	return f
}

func set(list string) []string { return strings.Fields(list) }

// These have the names that the grammars of the corpora give to their nodes and fields.
var (
	textKinds = set(`string string_literal raw_string_literal interpreted_string_literal char_literal rune_literal
		template_string template_literal_type regex jsx_text system_lib_string raw_string heredoc_body shebang
		hash_bang_line`)
	codeInText = set(`interpolation template_substitution template_type command_substitution`)
	// declaringFields are those in which a name is given to something new.
	declaringFields = set(`name declarator pattern parameter alias label`)
	// usingParents have a field called name that refers to something.
	usingParents = set(`scoped_identifier scoped_type_identifier qualified_type qualified_identifier generic_type
		nested_type_identifier import_specifier export_specifier import_from_statement import_statement aliased_import
		jsx_opening_element jsx_closing_element jsx_self_closing_element struct_expression preproc_ifdef command
		function_call template_type template_function`)
	// patternKinds pass a declaration on to the names in them.
	patternKinds = set(`expression_list pattern_list tuple_pattern array_pattern object_pattern rest_pattern
		list_splat_pattern dictionary_splat_pattern ref_pattern mut_pattern reference_pattern variable_list
		object_assignment_pattern assignment_pattern pair_pattern tuple_struct_pattern match_pattern
		parenthesized_declarator`)
	parameterLists = set(`parameters formal_parameters lambda_parameters closure_parameters typed_parameter
		as_pattern_target`)
	declaringByLeft = set(`short_var_declaration range_clause assignment for_statement for_in_statement for_in_clause`)
	scopeKinds      = set(`function_declaration method_declaration func_literal function_definition function_item
		closure_expression arrow_function function_expression method_definition lambda list_comprehension
		generator_function generator_function_declaration macro_invocation macro_rule
		 for_in_statement generator_expression dictionary_comprehension`)
	memberFields = set(`field property attribute method`)
	callKinds    = set(`call call_expression function_call`)
)

// verdictAt says what the name at an offset is, if syntax alone shows that it is not a use of target.
func (f *parsedFile) verdictAt(offset int, target query.Symbol, isProjects func(string) bool) string {
	if f.tree == nil {
		return left
	}
	n := nodeAt(f.tree.Root(), offset)
	switch {
	case f.isText(n, offset):
		return inText
	case isOtherToken(n, target.Name):
		return otherWord
	case n.Text() != target.Name:
		return left
	case isKey(n, target) || isKeyInMacro(n, target):
		return keyOrPart
	case isDeclared(n):
		return declared
	case f.isLocal(n, target):
		return local
	case f.isImported(n, isProjects):
		return imported
	}
	return left
}

// isOtherToken is true of a keyword, a longer identifier such as $name, an HTML tag and a command's argument.
func isOtherToken(n syntax.Node, name string) bool {
	isLonger := n.Text() == "$"+name || n.Text() == "#"+name
	isTag := strings.HasPrefix(n.Parent().Kind(), "jsx_") && n.FieldName() == "name" && name == strings.ToLower(name)
	isArgument := n.Kind() == "word" && (n.Text() != name || n.Parent().Kind() == "case_item")
	isKeyword := n.Kind() == "" && n.Text() == name && n.Parent().Kind() != "token_tree"
	isCompilersOwn := slices.Contains(set(`inline cfg allow`), n.Parent().Previous().Text()) &&
		n.Parent().Parent().Kind() == "attribute"
	return isLonger || isTag || isArgument || isKeyword || isCompilersOwn
}

// neighbours gives the tokens around a name among a macro's arguments, which the grammar leaves unparsed.
func neighbours(n syntax.Node) (before, after string) {
	if n.Parent().Kind() != "token_tree" {
		return "", ""
	}
	for token := range n.Parent().Tokens() {
		if token.Start() > n.Start() {
			return before, token.Text()
		}
		if token != n {
			before = token.Text()
		}
	}
	return before, ""
}

func isKeyInMacro(n syntax.Node, target query.Symbol) bool {
	before, after := neighbours(n)
	isCalled := strings.HasPrefix(after, "(") || after == "::"
	return before == "." && (!isCalled || target.Kind != string(facts.Method)) || after == ":" && before != "|"
}

func nodeAt(n syntax.Node, offset int) syntax.Node {
	for child := range n.Tokens() {
		if child.Start() <= offset && offset < child.End() {
			return nodeAt(child, offset)
		}
	}
	return n
}

// literalsOfMacro matches the comments and strings in a macro's body, which the grammar leaves as one token.
var literalsOfMacro = regexp.MustCompile(`(?s)/\*.*?(?:\*/|$)|//[^\n]*|"(?:\\.|[^"\\])*"`)

// isText is false for code inside a string, and for a string that stands for a type.
func (f *parsedFile) isText(n syntax.Node, offset int) bool {
	if n.Kind() == "preproc_arg" {
		return slices.ContainsFunc(literalsOfMacro.FindAllStringIndex(n.Text(), -1), func(at []int) bool {
			return at[0] <= offset-n.Start() && offset-n.Start() < at[1]
		})
	}
	for ; n.Exists() && !slices.Contains(codeInText, n.Kind()); n = n.Parent() {
		if n.IsComment() {
			return true
		}
		if slices.Contains(textKinds, n.Kind()) {
			return !isAnnotation(n)
		}
	}
	return false
}

func isAnnotation(text syntax.Node) bool {
	for n := text.Parent(); n.Exists() && !slices.Contains(callKinds, n.Kind()); n = n.Parent() {
		if strings.HasPrefix(n.Text(), "Literal[") {
			return false
		}
		if n.Kind() == "type" {
			return !strings.HasPrefix(n.Parent().Parent().Text(), "Literal[")
		}
	}
	return false
}

func isDeclared(n syntax.Node) bool {
	before, after := neighbours(n)
	if before == "let" || before == "mut" && after == "=" || before == "|" && after == ":" {
		return true
	}
	for slices.Contains(patternKinds, n.Parent().Kind()) && !slices.Contains(set(`right type`), n.FieldName()) {
		n = n.Parent()
	}
	parent, field := n.Parent(), n.FieldName()
	// A bare name in a pattern is a constant's if it has a capital.
	if n.Kind() == "match_pattern" && n.Text() != strings.ToLower(n.Text()) && !strings.Contains(n.Text(), "(") {
		return false
	}
	// In "struct node *next" the name is a use, since no body follows.
	if strings.HasSuffix(parent.Kind(), "_specifier") && field == "name" && !parent.Field("body").Exists() {
		return false
	}
	isPattern := n.Kind() == "identifier" || strings.HasSuffix(n.Kind(), "_pattern")
	isUse := field == "name" && slices.Contains(usingParents, parent.Kind())
	return slices.Contains(declaringFields, field) && !isUse ||
		slices.Contains(parameterLists, parent.Kind()) && isPattern ||
		slices.Contains(declaringByLeft, parent.Kind()) && field == "left"
}

// isKey is true of a key in a literal, a named argument, a label, and a field where target cannot be one.
func isKey(n syntax.Node, target query.Symbol) bool {
	parent := n.Parent()
	isCalled := slices.Contains(callKinds, parent.Parent().Kind()) && parent.FieldName() == "function"
	switch {
	case n.Kind() == "field_identifier":
		// Go alone lets a method be named without calling it.
		mayBeMethod := isCalled || parent.Kind() == "selector_expression"
		isQualified := parent.Kind() == "selector_expression" && parent.First().Kind() == "identifier"
		isMethod := target.Kind == string(facts.Method)
		mayBeTarget := isMethod && mayBeMethod || !isMethod && isQualified ||
			target.Kind == string(facts.Macro) || target.Kind == string(facts.Field)
		return n.FieldName() != "name" && !mayBeTarget
	case parent.Kind() == "literal_element":
		isName := parent.Parent().Kind() == "keyed_element" && parent.Parent().First() == parent
		return isName && target.Kind != string(facts.Const) && target.Kind != "var" && target.Kind != "field"
	}
	return n.Kind() == "property_identifier" && (n.FieldName() == "key" || parent.Kind() == "jsx_attribute") ||
		parent.Kind() == "keyword_argument" && n.FieldName() == "name" ||
		slices.Contains(set(`statement_identifier label_name`), n.Kind()) || parent.Kind() == "lifetime"
}

// isLocal is true of a bare name that a function around it declares, unless that declares target itself.
func (f *parsedFile) isLocal(n syntax.Node, target query.Symbol) bool {
	if slices.Contains(memberFields, n.FieldName()) && n.Parent().Kind() != "shorthand_field_initializer" {
		return false
	}
	for scope := n.Parent(); scope.Exists(); scope = scope.Parent() {
		if !slices.Contains(scopeKinds, scope.Kind()) {
			continue
		}
		for at := scope.Start(); ; at++ {
			found := strings.Index(f.source[at:scope.End()], target.Name)
			if found < 0 {
				break
			}
			at += found
			d := nodeAt(scope, at)
			isOwnName := d.FieldName() == "name" && d.Parent() == scope || d.Parent().Kind() == "function_declarator"
			line := 1 + strings.Count(f.source[:at], "\n")
			isTarget := f.path == target.Path && line == target.LineStart
			if d.Text() == target.Name && isDeclared(d) && !isKey(d, target) && !isOwnName && !isTarget {
				return true
			}
		}
	}
	return false
}

// libraryImports each find the module that a name, put in place of NAME, is imported from.
var libraryImports = []string{
	`(?m)^\s*(?:import )?"((?:\w+/)*NAME)"$`,
	`(?m)^\s*import (NAME)\b`,
	`(?m)^\s*from (\w+)[\w.]* import (?:[^(\n]*|\([^)]*)\bNAME\b`,
	`import [^;'"]*\bNAME\b[^;'"]* from ['"]([^.'"][^'"]*)['"]`,
	`(?m)^\s*use (std)::[^;]*\bNAME\b`,
}

// isImported is true of a name that the file imports from outside the project, or that is reached through one.
func (f *parsedFile) isImported(n syntax.Node, isProjects func(string) bool) bool {
	qualified := set(`selector_expression qualified_type attribute member_expression scoped_identifier
		scoped_type_identifier nested_type_identifier`)
	if slices.Contains(qualified, n.Parent().Kind()) {
		n = n.Parent()
	}
	for slices.Contains(qualified, n.Kind()) {
		n = n.First()
	}
	if !identifier.MatchString(n.Text()) {
		return false
	}
	return n.Text() == "std" || slices.ContainsFunc(libraryImports, func(pattern string) bool {
		match := regexp.MustCompile(strings.ReplaceAll(pattern, "NAME", n.Text())).FindStringSubmatch(f.source)
		return match != nil && !isProjects(match[1])
	})
}
