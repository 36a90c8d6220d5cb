package cli

import (
	"os"
	"path/filepath"
	"strings"

	"mochi/behavior/work"
	"mochi/portal/control"
	"mochi/portal/pane"
	"mochi/portal/process"
)

// ownLineage is this process and its ancestors.
func ownLineage() []process.Process { return process.Lineage(os.Getpid(), work.MaxAncestors) }

// tellWork sends news, as from the first process of the lineage. With none, only the focus tells its window.
func tellWork(news work.News, lineage []process.Process) error {
	if news.Folder == "" {
		news.Folder, _ = os.Getwd() // a folder that has been deleted has no name
	}
	if news.Folder != "" {
		news.Folder = filepath.Base(news.Folder)
		news.Folder = strings.ToValidUTF8(news.Folder[:min(len(news.Folder), work.MaxNameLength)], "")
	}
	news.Namespace, news.Pane = process.Namespace(), pane.Of(lineage)
	if len(lineage) > 0 {
		news.Ancestors = process.IDs(lineage[1:])
	}
	for _, p := range lineage {
		if news.Terminal == 0 { // agents start their hooks without one
			news.Terminal = p.Terminal
		}
	}
	client, err := control.Dial()
	if err != nil {
		return err
	}
	defer client.Close()
	return client.TellWork(news)
}
