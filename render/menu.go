package render

// Menu is the one model behind the popup and the tray. A is what choosing an
// item stands for.
type Menu[A comparable] struct {
	Title     string
	TitleFont *Font // for a Title beyond CanDraw
	// Marks of MaxMarks small marks are filled in the header; MaxMarks may be 0.
	Marks, MaxMarks int
	Items           []Item[A]
}

// Item is one entry of a Menu. Its Label is plain text, never markup.
type Item[A comparable] struct {
	Kind     ItemKind
	Label    string
	Font     *Font // for a Label beyond CanDraw
	Symbol   Symbol
	Action   A
	Checked  bool
	Disabled bool
	Picture  *Picture // a portrait, for an item of a Gallery
	Children []Item[A]
}

// ItemKind is how an Item looks and acts.
type ItemKind int

// The kinds of Item. The tray shows each kind with Children as a submenu.
const (
	Button    ItemKind = iota
	Check              // on or off
	Separator          // a rule
	Choice             // exactly one or none of its Children is Checked
	Gallery            // Children with pictures, each on or off
	Submenu            // any number of Children, which the popup shows in place of its own items
)

// Symbol is the small icon beside an Item's label in the popup.
type Symbol int

// The symbols.
const (
	NoSymbol Symbol = iota
	SymbolWalk
	SymbolSleep
	SymbolWake
	SymbolEmote
	SymbolComputer
	SymbolRoutines
	SymbolGo
	SymbolSize
	SymbolStayPut
	SymbolGravity
	SymbolClickThrough
	SymbolReset
	SymbolBall
	SymbolSound
	SymbolCompanions
	SymbolHide
	SymbolQuit
)
