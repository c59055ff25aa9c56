package e2e_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

var (
	repository = os.DirFS("../..")

	codeBlock     = regexp.MustCompile("(?ms)^```.*?^```")
	markdownLink  = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingLine   = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
	pathOfAPage   = regexp.MustCompile(`\bdocs/[\w/-]+\.md(#[\w-]+)?`)
)

// notCommitted are the folders whose files are fetched or generated, and may be stale.
var notCommitted = []string{".git", "node_modules", "gen"}

// repositoryFiles lists the files under a folder that have one of some extensions.
func repositoryFiles(t *testing.T, folder string, extensions ...string) []string {
	var names []string
	dt.Must(t, fs.WalkDir(repository, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains(notCommitted, entry.Name()) {
			return fs.SkipDir
		}
		if slices.Contains(extensions, path.Ext(name)) {
			names = append(names, name)
		}
		return nil
	}))
	return names
}

// prose is a page without its blocks of code.
func prose(t *testing.T, page string) string {
	text, err := fs.ReadFile(repository, page)
	dt.Must(t, err)
	return codeBlock.ReplaceAllString(strings.ReplaceAll(string(text), "\r", ""), "")
}

// checkLink wants the target to exist, and to have a heading for the anchor if there is one.
func checkLink(t *testing.T, from, target, anchor string) {
	if _, err := fs.Stat(repository, target); err != nil {
		t.Errorf("%s links to %s, which does not exist", from, target)
		return
	}
	if anchor == "" {
		return
	}
	for _, heading := range headingLine.FindAllStringSubmatch(prose(t, target), -1) {
		words := notInAnAnchor.ReplaceAllString(strings.ToLower(heading[1]), "")
		if strings.ReplaceAll(words, " ", "-") == anchor {
			return
		}
	}
	t.Errorf("%s links to %s, which has no heading for #%s", from, target, anchor)
}

func TestEveryLinkInTheManualResolves(t *testing.T) {
	t.Parallel()
	checked := 0
	for _, page := range append(repositoryFiles(t, "docs", ".md"), "README.md", "CHANGELOG.md") {
		for _, link := range markdownLink.FindAllStringSubmatch(prose(t, page), -1) {
			if strings.Contains(link[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			checkLink(t, page, target, anchor)
			checked++
		}
	}
	if checked < 100 {
		t.Errorf("only %d links were found", checked)
	}
}

func TestEveryPageOfTheManualThatTheSourceNamesExists(t *testing.T) {
	t.Parallel()
	checked := 0
	for _, name := range repositoryFiles(t, ".", ".go", ".proto", ".ts", ".tsx", ".yml") {
		source, err := fs.ReadFile(repository, name)
		dt.Must(t, err)
		for _, link := range pathOfAPage.FindAllString(string(source), -1) {
			target, anchor, _ := strings.Cut(link, "#")
			checkLink(t, name, target, anchor)
			checked++
		}
	}
	if checked < 10 {
		t.Errorf("only %d pages were named", checked)
	}
}
