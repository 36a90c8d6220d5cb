package render

// Theme is the menu's colour scheme.
type Theme int

// The themes.
const (
	Light Theme = iota
	Dark
)

// Colours of the built-in creatures.
const (
	ink        argb = 0xff3b2139
	plum       argb = 0xff7d4660
	rosewood   argb = 0xffb67f84
	doughDeep  argb = 0xffe2b2b2
	doughShade argb = 0xfff5d5c3
	dough      argb = 0xfffdeedb
	sheen      argb = 0xfffffefa
	blush      argb = 0xffffb5bc
	heart      argb = 0xfff56f8f
	heartEdge  argb = 0xffc4456f
	leafEdge   argb = 0xff32705a
	leafShade  argb = 0xff62ad5c
	leafLight  argb = 0xffb2dd78
	propEdge   argb = 0xff666fb8
	propFill   argb = 0xffb4c2f4
	pollen     argb = 0xffffcf5c
	mantle     argb = 0xffff8f2e
)

// scheme says what has which colour. As on the creatures, the light comes from
// the upper left.
type scheme struct {
	edgeLit, edgeShaded    argb
	card, cardLit, cardDim argb
	band, bandLit, bandDim argb // the header
	title, text, faintText argb
	rule, well             argb
	hover, hoverEdge       argb
	chosen, chosenEdge     argb
	chosenText             argb
	tile, tileEdge         argb // of a companion that is out
	offEdge, knob          argb
	emptyMark              argb
}

func (t Theme) scheme() scheme {
	if t == Dark {
		return scheme{
			edgeLit: rosewood, edgeShaded: 0xff96607a,
			card: 0xff2c1a2e, cardLit: 0xff43283f, cardDim: 0xff211323,
			band: 0xff693a57, bandLit: 0xff8a4f6a, bandDim: 0xff4d2b46,
			title: sheen, text: dough, faintText: 0xff94707f,
			rule: 0xff56324c, well: 0xff3b2339,
			hover: 0xff603651, hoverEdge: 0xff8a4f6a,
			chosen: blush, chosenEdge: heart, chosenText: ink,
			tile: 0xff4a2b44, tileEdge: rosewood,
			offEdge: plum, knob: doughDeep,
			emptyMark: ink,
		}
	}
	return scheme{
		edgeLit: rosewood, edgeShaded: plum,
		card: 0xfffff6e9, cardLit: sheen, cardDim: doughShade,
		band: 0xffffc9cb, bandLit: 0xffffe6e0, bandDim: 0xfff2a3b0,
		title: ink, text: ink, faintText: 0xffb98f92,
		rule: 0xffecc4bb, well: 0xfff9e4d1,
		hover: 0xffffdad6, hoverEdge: blush,
		chosen: heartEdge, chosenEdge: ink, chosenText: sheen,
		tile: sheen, tileEdge: doughDeep,
		offEdge: doughDeep, knob: sheen,
		emptyMark: 0xfffff0e6,
	}
}
