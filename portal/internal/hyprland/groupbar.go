package hyprland

const (
	barOption       = "group:groupbar:"
	askBarOption    = "j/getoption " + barOption
	groupBarRequest = "[[BATCH]]" + askBarOption + "enabled;" + askBarOption + "height;" +
		askBarOption + "indicator_height;" + askBarOption + "indicator_gap;" + askBarOption + "gaps_out;" +
		askBarOption + "keep_upper_gap;" + askBarOption + "render_titles;" + askBarOption + "gradients;" +
		askBarOption + "stacked;" + askBarOption + "disable_when_only"
)

// groupBar is the row of tabs above a group, which a window's geometry leaves out.
type groupBar struct {
	row, margin int
	stacked     bool
	notForOne   bool // from 0.56
}

func parseGroupBar(answer []byte) *groupBar {
	options := parseOptions(answer)
	get := func(name string) int { return options[barOption+name] }
	if get("enabled") == 0 {
		return &groupBar{}
	}
	bar := &groupBar{
		row:       get("gaps_out") + get("indicator_height") + get("indicator_gap"),
		margin:    get("gaps_out") * get("keep_upper_gap"),
		stacked:   get("stacked") != 0,
		notForOne: get("disable_when_only") != 0,
	}
	if get("render_titles") != 0 || get("gradients") != 0 {
		bar.row += get("height")
	}
	return bar
}

func (b *groupBar) height(tabs int) int {
	switch {
	case b == nil || tabs == 0 || tabs == 1 && b.notForOne:
		return 0
	case b.stacked:
		return b.margin + b.row*tabs
	}
	return b.margin + b.row
}
