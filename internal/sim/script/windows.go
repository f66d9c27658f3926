package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"google.golang.org/protobuf/proto"

	"github.com/overworld-mmo/overworld/internal/sim/refusal"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// A window is a view function and a form. The engine calls the view whenever the window may have changed,
// in a call of its own, so a view always shows what has been committed.

// The engine's own events for windows. Each Call has a View.
const (
	DrawWindow  Event = "draw_window"
	PressWindow Event = "press_window"
)

// The verbs for windows. Each has the view as its Name.
const (
	OpenWindow   Verb = "open_window"   // Form
	CloseWindow  Verb = "close_window"  //
	RedrawWindow Verb = "redraw_window" // No Name means all.
	ShowWindow   Verb = "show_window"   // Form, Drawing
	SaveForm     Verb = "save_form"     // Form
)

const (
	maxFormBytes = 16 << 10
	// maxWindowBytes keeps a window to what one frame can carry.
	maxWindowBytes = 48 << 10
	maxMenus       = 16
)

// WindowCall is the part of a Call that only a window's has.
type WindowCall struct {
	View string
	// Updates are JSON objects, whose entries go into the form before a press is handled.
	Updates [][]byte
}

// WindowAction is the part of an Action that only the verbs for windows use.
type WindowAction struct {
	Form    []byte
	Drawing *Drawing
}

// A Drawing is what a view has returned.
type Drawing struct {
	// Window is an encoded wire.Window with a title and widgets.
	Window  []byte
	Presses []Press
	Inputs  []Input
}

// A Press is something that a window offers to do.
type Press struct {
	ID string
	// Then has no function if the press only changes the form. Set is a JSON object of such changes.
	Then Call
	Set  []byte
}

// An Input is a value of the form that a window lets the player change.
type Input struct {
	Name, Label string
	Kind        wire.WidgetKind
	// Low and High are as in a wire.Widget.
	Low, High int32
	Options   []string
}

// A Menu is a window that a player can open at any time.
type Menu struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Key   string `json:"key,omitempty"`
}

func init() {
	playerClass.add(
		Member[*run]{"open(view: Callable, form: dict = None)",
			"Opens the window that `view(p, form)` returns, or gives the open one a new form. The view runs again after each press, and when the bag changes.", (*run).openWindow},
		Member[*run]{"close(view: Callable)", "Closes a window, if it is open.", withView(CloseWindow)},
		Member[*run]{"refresh(view: Callable = None)", "Runs the view of an open window again. Without `view`, it refreshes all open windows.", withView(RedrawWindow)},
	)
	functions.add(Member[*run]{"menu(title: str, view: Callable, key: str = None)",
		"Adds a button that opens a window to the game's menu bar. `key` is a letter that does the same, unless the game uses it.", declaration((*run).declareMenu)})
	addArgument(func(r *run, call *Call) starlark.Value {
		if call.View == "" {
			return nil
		}
		return r.form
	})
	engineCalls[DrawWindow], engineCalls[PressWindow] = (*run).drawWindow, (*run).pressWindow
}

// HasMenu reports whether a view is in the menu. The program may be nil.
func (p *Program) HasMenu(view string) bool {
	return p != nil && slices.ContainsFunc(p.Menus, func(m Menu) bool { return m.ID == view })
}

func (r *run) declareMenu(source string, args Args) error {
	var m Menu
	var view *starlark.Function
	if err := args.Into(&m.Title, &view, &m.Key); err != nil {
		return err
	}
	m.ID, m.Title, m.Key = nameOf(view), valid(m.Title), strings.ToUpper(m.Key)
	r.Menus, r.compiler.menuViews = append(r.Menus, m), append(r.compiler.menuViews, hook{fn: view, source: source})
	if m.Key != "" && (len(m.Key) > 1 || m.Key < "A" || m.Key > "Z") {
		return fmt.Errorf("the key is %q, and must be a letter from A to Z", m.Key)
	}
	return errors.Join(inRange("the length of the title", int64(len(m.Title)), 1, 64), inRange("the number of menus", int64(len(r.Menus)), 1, maxMenus))
}

// checkMenus waits until all files have loaded, as only then are their top-level functions known.
func (c *compiler) checkMenus() {
	for _, view := range c.menuViews {
		if _, err := newRun(c.Program, 0).viewName(view.fn); err != nil {
			c.mistakes = append(c.mistakes, mistakeOf(view.source, err))
		}
	}
}

func (r *run) viewName(view *starlark.Function) (string, error) {
	if r.functions[nameOf(view)] != view || !accepts(view, 2) {
		return "", fmt.Errorf("a view takes (p, form) and is defined at the top level of a file, and %s is not such a function", view.Name())
	}
	return nameOf(view), nil
}

func (r *run) openWindow(args Args) (_ any, err error) {
	var view *starlark.Function
	a, form := Action{Verb: OpenWindow}, new(starlark.Dict)
	if err := args.Into(&view, &form); err != nil {
		return nil, err
	}
	if a.Name, err = r.viewName(view); err == nil {
		a.Form, err = r.encode(form, maxFormBytes)
	}
	return nil, errors.Join(err, r.act(a))
}

func withView(verb Verb) func(*run, Args) (any, error) {
	return func(r *run, args Args) (_ any, err error) {
		var view *starlark.Function
		a := Action{Verb: verb}
		if err = args.Into(&view); err == nil && view != nil {
			a.Name, err = r.viewName(view)
		}
		return nil, errors.Join(err, r.act(a))
	}
}

// readForm reports false if the window has closed since the call was queued.
func (r *run) readForm(call *Call) (open bool, err error) {
	if r.Form == nil || r.functions[call.View] == nil {
		return false, nil
	}
	r.form = new(starlark.Dict)
	for _, data := range slices.Concat([][]byte{r.Form}, call.Updates) {
		value, err := r.decode(data)
		if err != nil {
			return false, err
		}
		r.form = r.form.Union(value.(*starlark.Dict))
	}
	return true, nil
}

func (r *run) formAction(verb Verb, view string) (a Action, err error) {
	a = Action{Verb: verb, Name: view}
	if a.Form, err = r.encode(r.form, maxFormBytes); err != nil {
		err = fmt.Errorf("the form: %w", err)
	}
	return a, err
}

func (r *run) pressWindow(call *Call) error {
	open, err := r.readForm(call)
	if !open {
		return cmp.Or[error](err, ErrNotOffered)
	}
	if call.Function != "" {
		if err := r.callHandlers(call); err != nil {
			return err
		}
	}
	save, err := r.formAction(SaveForm, call.View)
	r.result.Actions = slices.Insert(r.result.Actions, 0, save) // First, so that the handler's own open wins.
	return err
}

// ErrNotOffered refuses a press that the window does not have now.
var ErrNotOffered = refusal.New("no_such_choice", "That is no longer on offer.")

var errViewActs = errors.New("a view can only read, and change its form: do the rest in a button's function")

func (r *run) needView() error {
	if !r.drawing {
		return errors.New("this can only be called in a view")
	}
	return nil
}

func (r *run) drawWindow(call *Call) error {
	if open, err := r.readForm(call); !open {
		return err
	}
	view := r.functions[call.View]
	r.source, r.drawing = sourceOf(view.Position()), true
	value, err := starlark.Call(r.thread, view, starlark.Tuple{playerClass.New(r), r.form}, nil)
	if err != nil {
		return err
	}
	if err := errors.Join(r.closeItems(), r.closeRecords()); err != nil {
		return err
	}
	// Reading a state that is out of date migrates it, which is no change of the view's.
	r.result.Rows = slices.DeleteFunc(r.result.Rows, func(row rules.Row) bool { return slices.Contains(r.migratedRows, row.Key) })
	if r.records, r.items = nil, (itemPlan{}); r.result.Writes() || len(r.result.Actions) > r.count(Print) {
		return errViewActs
	} else if value == starlark.None {
		return r.act(Action{Verb: CloseWindow, Name: call.View})
	}
	root, isWidget := value.(*object[*widget])
	if !isWidget || !root.self.isWindow {
		return fmt.Errorf("%s returned a %s, and must return ui.window(…) or None", view.Name(), value.Type())
	}
	show, err := r.formAction(ShowWindow, call.View)
	if err != nil {
		return err
	}
	show.Drawing, err = root.self.drawing()
	return errors.Join(err, r.act(show))
}

func (w *widget) drawing() (*Drawing, error) {
	window, err := proto.MarshalOptions{Deterministic: true}.Marshal(&wire.Window{Title: w.Text, Widgets: w.Children})
	return &Drawing{Window: window, Presses: w.presses, Inputs: w.inputs}, errors.Join(err, inRange("the size of the window in bytes", int64(len(window)), 0, maxWindowBytes))
}
