package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

const protoPackage = "paigow.v1"

// settings is proto/openapi.yaml, which explains each of these.
type settings struct {
	Public   []string
	Renamed  map[string]string
	Stream   string
	Document object
}

// complete adds the generator's tags, paths and schemas to the document.
func (s settings) complete(parts []part, files *protoregistry.Files) (object, error) {
	tags := s.Document["tags"].([]any)
	paths := map[string]map[string]object{}
	for _, part := range parts {
		if part.Tags[0].(object)["name"] == standIn {
			continue
		}
		tags = append(tags, part.Tags...)
		for path, operations := range part.Paths {
			path = camelCase(path)
			if paths[path] == nil {
				paths[path] = map[string]object{}
			}
			for verb, operation := range operations {
				if err := s.completeOperation(operation, files); err != nil {
					return nil, err
				}
				paths[path][verb] = operation
			}
		}
	}
	s.Document["tags"] = tags
	s.Document["paths"] = paths
	return s.Document, s.addSchemas(parts, files)
}

func (s settings) completeOperation(operation object, files *protoregistry.Files) error {
	service, name, _ := strings.Cut(operation["operationId"].(string), "_")
	method, err := files.FindDescriptorByName(protoreflect.FullName(protoPackage + "." + service + "." + name))
	if err != nil {
		return fmt.Errorf("%s.%s: %w", service, name, err)
	}
	operation["operationId"] = name
	parameters, _ := operation["parameters"].([]any)
	for _, parameter := range parameters {
		parameter.(object)["name"] = camelCase(parameter.(object)["name"].(string))
	}
	if slices.Contains(s.Public, name) {
		operation["security"] = []object{{}, {"token": []string{}}}
	}
	responses := operation["responses"].(object)
	responses["default"] = object{"$ref": "#/components/responses/Refusal"}
	if method.(protoreflect.MethodDescriptor).IsStreamingServer() {
		responses["default"] = object{"$ref": "#/components/responses/StreamRefusal"}
		success := responses["200"].(object)
		success["description"] = s.Stream
		delete(success["content"].(object)["application/json"].(object)["schema"].(object), "title")
	}
	return nil
}

var laterWord = regexp.MustCompile(`_[a-z]`)

// camelCase spells a path's parameters as every other field is spelled.
func camelCase(text string) string {
	return laterWord.ReplaceAllStringFunc(text, func(start string) string { return strings.ToUpper(start[1:]) })
}
