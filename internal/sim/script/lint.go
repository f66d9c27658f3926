package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// questKind is not among a World's names, as the scripts define the quests.
const questKind Kind = "quest"

func init() {
	// count is checked only on a player, because strings have a method of that name too.
	maps.Copy(firstArguments, map[string]Kind{
		"give": ItemKind, "take": ItemKind, "cast": AbilityKind, "spawn": MobKind,
		"signal": AreaKind, "set_door": DoorKind, "teleport": PlaceKind,
		"quest": questKind, "start_quest": questKind, "advance": questKind, "complete_quest": questKind,
	})
}

// Lint finds errors that would stop a handler at run time: an unknown field or method, an assignment to a field,
// wrong arguments, and a literal id that the world lacks.
func (p *Program) Lint(sources map[string][]byte) (mistakes []*Mistake) {
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		file, err := dialect.Parse(name, sources[name], 0)
		if err != nil || resolve.File(file, builtins().Has, starlark.Universe.Has) != nil {
			continue // Compile has reported it.
		}
		known := p.findReceivers(file)
		called := map[syntax.Expr]*syntax.CallExpr{}
		syntax.Walk(file, func(node syntax.Node) bool {
			switch n := node.(type) {
			case *syntax.CallExpr:
				called[n.Fn] = n
				if err := checkOwnCall(n, known); err != nil {
					mistakes = append(mistakes, mistakeOf(sourceOf(n.Lparen), err))
				}
			case *syntax.AssignStmt:
				if dot, ok := unparen(n.LHS).(*syntax.DotExpr); ok {
					mistakes = append(mistakes, mistakeOf(sourceOf(dot.Dot), fmt.Errorf("the field %s cannot be assigned to", dot.Name.Name)))
				}
			case *syntax.DotExpr:
				if err := p.lintMember(n, called[n], known); err != nil {
					mistakes = append(mistakes, mistakeOf(sourceOf(n.Dot), err))
				}
			}
			return len(mistakes) < maxLintMistakes
		})
	}
	return mistakes
}

// maxLintMistakes ends the search in thoroughly broken scripts.
const maxLintMistakes = 500

// anyMembers are the members of all values together. Scripts define no types of their own.
var anyMembers = sync.OnceValue(func() []string {
	names := slices.Concat(starlark.String("").AttrNames(), new(starlark.List).AttrNames(), new(starlark.Dict).AttrNames())
	for _, c := range classes {
		_, signatures := c.class.signatures()
		names = append(names, slices.Sorted(maps.Keys(signatures))...)
	}
	return names
})

// lintMember checks a field or method. call is nil if the member is only read.
func (p *Program) lintMember(dot *syntax.DotExpr, call *syntax.CallExpr, known *receivers) error {
	name := dot.Name.Name
	if known.asked[name] {
		return nil
	}
	if err := p.among("field or method", name, anyMembers()); err != nil {
		return err
	}
	class, signatures := known.classOf(dot.X)
	if signatures != nil {
		signature, has := signatures[name]
		if !has {
			return fmt.Errorf("there is no field or method %q of a %s", name, class)
		}
		if call != nil {
			if err := checkArguments(name, signature, call.Args); err != nil {
				return err
			}
			if item, isText := textArgument(call, 0); isText && name == "count" {
				_, err := p.known(ItemKind, item)
				return err
			}
		}
	}
	if call == nil {
		return nil
	}
	if name == "affect" {
		return p.lintAffect(class, call)
	}
	return p.lintCall(call)
}

// checkOwnCall compares a call with the def in the same file that it names.
func checkOwnCall(call *syntax.CallExpr, known *receivers) error {
	variable := variableOf(call.Fn)
	def := known.defs[variable]
	if def == nil || def.Name != variable || known.fed[variable] { // The name may hold another value.
		return nil
	}
	var parameters []string
	for _, parameter := range def.Params {
		switch p := parameter.(type) {
		case *syntax.Ident:
			parameters = append(parameters, p.Name)
		case *syntax.BinaryExpr:
			parameters = append(parameters, p.X.(*syntax.Ident).Name+" = ...")
		default: // *args or **kwargs.
			return nil
		}
	}
	return checkArguments(def.Name.Name, def.Name.Name+"("+strings.Join(parameters, ", ")+")", call.Args)
}

// checkArguments compares a call with a Member's Signature.
func checkArguments(name, signature string, args []syntax.Expr) error {
	if signature[len(name)] == ':' {
		return fmt.Errorf("%s is a field, and takes no parentheses", name)
	}
	positional, named := 0, map[string]bool{}
	for _, arg := range args {
		if spread, ok := arg.(*syntax.UnaryExpr); ok && (spread.Op == syntax.STAR || spread.Op == syntax.STARSTAR) {
			return nil
		} else if pair, ok := arg.(*syntax.BinaryExpr); ok && pair.Op == syntax.EQ {
			named[pair.X.(*syntax.Ident).Name] = true
		} else {
			positional++
		}
	}
	fits := true
	for parameter := range strings.SplitSeq(signature[len(name)+1:strings.LastIndex(signature, ")")], ", ") {
		switch key, _, _ := strings.Cut(strings.TrimSuffix(parameter, " = ..."), ":"); {
		case key == "":
		case key[0] == '*':
			positional = 0
		case positional > 0:
			positional--
		case named[key]:
			delete(named, key)
		default:
			fits = fits && strings.Contains(parameter, "=")
		}
	}
	if !fits || positional+len(named) > 0 {
		return fmt.Errorf("these are not the arguments of %s", signature)
	}
	return nil
}

func (p *Program) lintCall(call *syntax.CallExpr) (err error) {
	method, isMethod := call.Fn.(*syntax.DotExpr)
	if isMethod && method.Name.Name == "post" {
		return p.lintPost(call)
	}
	id, isText := textArgument(call, 0)
	if !isMethod || !isText {
		return nil
	}
	switch kind := firstArguments[method.Name.Name]; kind {
	case "":
	case questKind:
		_, err = p.findQuest(id)
	case hintKind:
		_, err = p.knownHint(id)
	case PlaceKind:
		if place, isText := textArgument(call, 1); isText {
			_, err = p.known(kind, id+"/"+place)
		}
	default:
		_, err = p.known(kind, id)
	}
	return err
}

func textArgument(call *syntax.CallExpr, index int) (text string, isText bool) {
	if index < len(call.Args) {
		if literal, ok := call.Args[index].(*syntax.Literal); ok {
			text, isText = literal.Value.(string)
		}
	}
	return text, isText
}
