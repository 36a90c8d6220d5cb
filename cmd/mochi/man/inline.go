package main

import (
	"regexp"
	"strings"
)

var (
	// span is, in this order: code, a picture or link, bold, emphasis.
	span = regexp.MustCompile("`([^`]+)`" + `|(!?)\[([^\]]*)\]\(([^)]+)\)|\*\*([^*]+)\*\*|\*([^* ][^*]*)\*`)
	// codeWord is a run that is either wholly a placeholder, like FILE, or not one, like $HOME and "DP-1".
	codeWord    = regexp.MustCompile(`"[^"]*"|[$\w]+(-\d+)?`)
	placeholder = regexp.MustCompile(`^[A-Z]+$`)

	escape = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "++", `+\+`).Replace
)

// inline converts the text of one block.
func inline(text string) string {
	var out strings.Builder
	for {
		at := span.FindStringIndex(text)
		if at == nil {
			return out.String() + escape(text)
		}
		out.WriteString(escape(text[:at[0]]))
		switch match := span.FindStringSubmatch(text); {
		case match[1] != "":
			out.WriteString(code(match[1]))
		case match[2] == "!":
		case match[4] != "":
			out.WriteString(link(match[3], match[4]))
		case match[5] != "":
			out.WriteString(styled("*", strings.ReplaceAll(match[5], "`", "")))
		default:
			out.WriteString(styled("_", strings.ReplaceAll(match[6], "`", "")))
		}
		text = text[at[1]:]
	}
}

// code follows man-pages(7): bold for what is typed as it stands, italics for what is replaced.
func code(text string) string {
	var out strings.Builder
	done := 0
	for _, at := range codeWord.FindAllStringIndex(text, -1) {
		if word := text[at[0]:at[1]]; placeholder.MatchString(word) {
			out.WriteString(styled("*", text[done:at[0]]) + styled("_", word))
			done = at[1]
		}
	}
	return out.String() + styled("*", text[done:])
}

func styled(mark, text string) string {
	core := strings.TrimSpace(text)
	if core == "" {
		return text
	}
	return strings.Replace(text, core, mark+escape(core)+mark, 1)
}

// link names the man page that a link leads to, or else the file or address.
func link(label, target string) string {
	file, _, _ := strings.Cut(target, "#")
	if file == "" {
		return styled("*", strings.ToUpper(strings.ReplaceAll(label, "`", "")))
	}
	place := styled("_", file)
	for _, p := range pages {
		if p.source == file {
			place = p.reference()
		}
	}
	if strings.Trim(label, "`") == file {
		return place
	}
	return inline(label) + " (" + place + ")"
}
