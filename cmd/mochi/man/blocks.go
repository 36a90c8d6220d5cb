package main

import (
	"regexp"
	"slices"
	"strings"
)

const fence = "```"

var (
	heading  = regexp.MustCompile(`^(#+) +(.*)`)
	listItem = regexp.MustCompile(`^( *)([-*]|\d+\.) +(.*)`)
)

// convert turns the Markdown that the docs use into scdoc: headings, paragraphs,
// lists, fenced code and tables. The title and the pictures are left out.
func convert(markdown string) string {
	var blocks []string
	for lines := strings.Split(markdown, "\n"); len(lines) > 0; {
		n := blockLength(lines)
		if block := convertBlock(lines[:n]); block != "" {
			blocks = append(blocks, block)
		}
		lines = lines[n:]
	}
	return strings.Join(blocks, "\n\n")
}

// blockLength counts the lines of the first block.
func blockLength(lines []string) int {
	first := lines[0]
	if isBlank(first) || heading.MatchString(first) {
		return 1
	}
	for n := 1; n < len(lines); n++ {
		line := lines[n]
		switch {
		case isFence(first):
			if isFence(line) {
				return n + 1
			}
		case isBlank(line), isFence(line), heading.MatchString(line),
			strings.HasPrefix(line, "- ") && !listItem.MatchString(first):
			return n
		}
	}
	return len(lines)
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

func isFence(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), fence) }

func convertBlock(lines []string) string {
	switch first := lines[0]; {
	case isFence(first):
		return literal(slices.DeleteFunc(slices.Clone(lines), isFence))
	case heading.MatchString(first):
		return title(heading.FindStringSubmatch(first))
	case strings.HasPrefix(first, "|") && len(lines) > 1:
		return table(lines)
	case listItem.MatchString(first):
		return list(lines)
	default:
		return fill(inline(strings.Join(lines, " ")), "", "")
	}
}

func literal(lines []string) string {
	text := strings.NewReplacer(`\`, `\\`, "`", "\\`").Replace(strings.Join(lines, "\n"))
	return fence + "\n" + text + "\n" + fence
}

func title(match []string) string {
	text := strings.ReplaceAll(match[2], "`", "")
	switch len(match[1]) {
	case 1:
		return ""
	case 2:
		return "# " + strings.ToUpper(text)
	default:
		return "## " + text
	}
}

func list(lines []string) string {
	var items []string
	for len(lines) > 0 {
		n := 1
		for n < len(lines) && !listItem.MatchString(lines[n]) {
			n++
		}
		match := listItem.FindStringSubmatch(lines[0])
		indent, marker := "", "- "
		if match[1] != "" {
			indent = "\t"
		}
		if strings.HasSuffix(match[2], ".") {
			marker = ". "
		}
		text := match[3] + " " + strings.Join(lines[1:n], " ")
		items = append(items, fill(inline(text), indent+marker, indent+"  "))
		lines = lines[n:]
	}
	return strings.Join(items, "\n")
}

// table makes a tagged paragraph of each row, as man pages list their options:
// a table of sentences is unreadable in 80 columns.
func table(lines []string) string {
	header := cells(lines[0])
	var entries []string
	for _, line := range lines[2:] {
		row := cells(line)
		entry := fill(inline(row[0]), "", "")
		// After a forced break scdoc keeps the indent, and would print another tab.
		start := "\n\t"
		for _, text := range describe(header, row) {
			entry += fill(inline(text), start, "\t")
			start = "++\n"
		}
		entries = append(entries, entry)
	}
	return strings.Join(entries, "\n\n")
}

// describe gives the lines below a row's tag: its meaning, then the other cells named by their headers.
func describe(header, row []string) (lines []string) {
	for i := 1; i < min(len(header), len(row)); i++ {
		switch cell := row[i]; {
		case cell == "":
		case len(header) == 2 || header[i] == "Meaning":
			lines = slices.Insert(lines, 0, cell)
		case cell == "required":
			lines = append(lines, "Required.")
		default:
			lines = append(lines, header[i]+": "+cell)
		}
	}
	return lines
}

func cells(line string) []string {
	const escapedBar = "\x00"
	line = strings.ReplaceAll(strings.TrimSpace(line), `\|`, escapedBar)
	row := strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|")
	for i, cell := range row {
		row[i] = strings.ReplaceAll(strings.TrimSpace(cell), escapedBar, "|")
	}
	return row
}

// lineMarkup is what scdoc or roff takes for markup at the start of a line.
const lineMarkup = "#-.[]|:;'`"

// fill wraps text at scdoc's customary width, with a prefix for the first line
// and one for the rest.
func fill(text, first, rest string) string {
	const width = 76
	words := strings.Fields(text)
	if len(words) == 0 {
		return ""
	}
	if strings.ContainsAny(words[0][:1], lineMarkup) {
		first += "**" // empty bold; a backslash would hide a dot from scdoc, but not from roff
	}
	lines := []string{first + words[0]}
	for _, word := range words[1:] {
		line := &lines[len(lines)-1]
		if len(*line)+len(word) < width || strings.ContainsAny(word[:1], lineMarkup) {
			*line += " " + word
		} else {
			lines = append(lines, rest+word)
		}
	}
	return strings.Join(lines, "\n")
}
