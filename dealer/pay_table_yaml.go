package dealer

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/paigow/paigow/paigow/sidebet"
)

const (
	// These bound the work of aliases. A bet's own limits are tighter, and are checked when it is made.
	maxPayNodes   = 128
	maxPayKeyText = 2000
)

func textNode(text string, line int) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text, Line: line}
}

func mappingNode(line int, content ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Tag: "!!map", Line: line, Content: content}
}

// payTable respells a pay table as paigow.PayTable has it. A file keeps all of a shipped bet's
// pays together, and writes a line's conditions beside its name, as a house way's rule does.
func (c *yamlCheck) payTable(node *yaml.Node) *yaml.Node {
	if node.Kind != yaml.MappingNode || len(node.Content) > maxPayNodes {
		return node
	}
	if done := c.payTables[node]; done != nil {
		return done
	}
	table, lines := mappingNode(node.Line), &yaml.Node{Kind: yaml.SequenceNode, Tag: "!!seq", Line: node.Line}
	listed := false
	for entry := range slices.Chunk(node.Content, 2) {
		switch key, value := entry[0].Value, unalias(entry[1]); {
		case len(value.Content) > maxPayNodes:
			c.fault(value, "%.60s has more lines than any side bet", key)
		case key == "pays" && value.Kind == yaml.MappingNode:
			table.Content = append(table.Content, entry[0], c.wholePays(value, lines))
		case key == "lines" && value.Kind == yaml.SequenceNode && !listed:
			for _, line := range value.Content {
				lines.Content = append(lines.Content, c.payLine(unalias(line)))
			}
			listed, table.Content = true, append(table.Content, entry[0], lines)
		default:
			table.Content = append(table.Content, entry...)
		}
	}
	if len(lines.Content) > 0 && !listed {
		table.Content = append(table.Content, textNode("lines", node.Line), lines)
	}
	c.payTables[node] = table
	return table
}

// wholePays keeps the whole numbers, and moves the other pays to the lines.
func (c *yamlCheck) wholePays(pays, lines *yaml.Node) *yaml.Node {
	whole := mappingNode(pays.Line)
	for entry := range slices.Chunk(pays.Content, 2) {
		value := unalias(entry[1])
		if value.Kind != yaml.ScalarNode || isNull(value) || thousandsForm.MatchString(value.Value) || wholeNumber(value.Value) != nil {
			whole.Content = append(whole.Content, entry...)
			continue
		}
		lines.Content = append(lines.Content, mappingNode(value.Line,
			textNode("name", value.Line), entry[0], textNode("pays", value.Line), c.payout(entry[0].Value, value)))
	}
	return whole
}

func (c *yamlCheck) payout(key string, value *yaml.Node) *yaml.Node {
	text := value.Value
	if thousandsForm.MatchString(text) || wholeNumber(text) != nil {
		text = c.number(key, value).Value
	}
	if _, err := sidebet.ParsePayout(text); err != nil && !strings.EqualFold(text, sidebet.Drop) && !thousandsForm.MatchString(text) {
		c.fault(value, "%.60s: %v", key, err)
	}
	return textNode(text, value.Line)
}

func (c *yamlCheck) payLine(node *yaml.Node) *yaml.Node {
	if node.Kind != yaml.MappingNode || len(node.Content) > maxPayNodes {
		return node
	}
	line, when := mappingNode(node.Line), mappingNode(node.Line)
	for entry := range slices.Chunk(node.Content, 2) {
		switch key, value := entry[0].Value, unalias(entry[1]); key {
		case "pays":
			line.Content = append(line.Content, entry[0], c.payout(key, value))
		case "name", "when":
			line.Content = append(line.Content, entry...)
		default:
			when.Content = append(when.Content, entry[0], joinList(value))
		}
	}
	if len(when.Content) > 0 {
		line.Content = append(line.Content, textNode("when", node.Line), when)
	}
	return line
}

// joinList writes a list of plain values with commas, which means the same in a way. It leaves anything else alone.
func joinList(node *yaml.Node) *yaml.Node {
	if node.Kind != yaml.SequenceNode || len(node.Content) > maxPayNodes {
		return node
	}
	var texts []string
	size := 0
	for _, item := range node.Content {
		item = unalias(item)
		if size += len(item.Value); item.Kind != yaml.ScalarNode || size > maxPayKeyText {
			return node
		}
		texts = append(texts, item.Value)
	}
	return textNode(strings.Join(texts, ", "), node.Line)
}
