package dealer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/paigow/paigow/paigow/houseway"
)

// ReadConfig reads a YAML file. Paths in it are relative to the file.
func ReadConfig(path string) (Config, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return Config{}, configError{err}
	}
	var config Config
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&config); err != nil && !errors.Is(err, io.EOF) {
		return Config{}, badConfig("%s: %s", path, plainYAML(err))
	}
	if decoder.Decode(new(Config)) == nil {
		return Config{}, badConfig("%s: it holds more than one YAML document", path)
	}

	beside := func(file string) string {
		if file == "" || filepath.IsAbs(file) {
			return file
		}
		return filepath.Join(filepath.Dir(path), file)
	}
	for _, file := range []*string{&config.Data, &config.SigningKey, &config.TLSCert, &config.TLSKey} {
		*file = beside(*file)
	}
	for i, table := range config.Tables {
		if file := table.Options["way"]; slices.Contains([]string{".yaml", ".yml", ".csv"}, strings.ToLower(filepath.Ext(file))) {
			if config.Tables[i].Way, err = houseway.Load(beside(file), os.ReadFile); err != nil {
				return Config{}, badConfig("%s: table %s: %w", path, table.ID, err)
			}
			delete(table.Options, "way")
		}
	}
	return config, nil
}

var (
	unknownField = regexp.MustCompile(`field (\S+) not found in type \S+`)
	wrongType    = regexp.MustCompile("cannot unmarshal !!(\\w+)( `[^`]*`)? into (\\S+)")
)

// plainYAML puts the YAML library's error on one line, and in the file's terms.
func plainYAML(err error) string {
	text := strings.TrimPrefix(err.Error(), "yaml: ")
	if several, ok := errors.AsType[*yaml.TypeError](err); ok {
		text = strings.Join(several.Errors, "; ")
	}
	text = unknownField.ReplaceAllString(text, "there is no setting $1")
	return wrongType.ReplaceAllStringFunc(text, func(fault string) string {
		parts := wrongType.FindStringSubmatch(fault)
		wanted := map[string]string{"string": "one value", "bool": "true or false", "int": "a number", "int64": "a number", "time.Duration": "a time such as 30s"}[parts[3]]
		if strings.HasPrefix(parts[3], "[]") {
			wanted = "a list"
		}
		return fmt.Sprintf("expected %s here%s", cmp.Or(wanted, "keys and values"), strings.Replace(parts[2], " ", ", not ", 1))
	})
}
