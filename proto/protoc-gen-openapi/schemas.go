package main

import (
	"fmt"
	"regexp"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// addSchemas adds each of the generator's schemas, unless the document has its own.
func (s settings) addSchemas(parts []part, files *protoregistry.Files) error {
	schemas := s.Document["components"].(object)["schemas"].(object)
	requested := messagesInRequests(files)
	for _, part := range parts {
		for fullName, schema := range part.Components.Schemas {
			name := s.schemaName(fullName)
			if schemas[name] != nil {
				continue
			}
			found, err := files.FindDescriptorByName(protoreflect.FullName(fullName))
			if err != nil {
				return err
			}
			if message, ok := found.(protoreflect.MessageDescriptor); ok {
				explainAlternatives(schema, message)
				if !requested[message.FullName()] {
					requireFields(schema, message)
				}
			}
			schemas[name] = schema
		}
	}
	return listReasons(schemas["Reason"].(object), files)
}

func (s settings) schemaName(fullName string) string {
	if name, ok := s.Renamed[fullName]; ok {
		return name
	}
	return strings.ReplaceAll(strings.TrimPrefix(fullName, protoPackage), ".", "")
}

const schemaPrefix = "#/components/schemas/"

var schemaReference = regexp.MustCompile(schemaPrefix + `[\w.]+`)

func (s settings) renameReferences(text string) string {
	return schemaReference.ReplaceAllStringFunc(text, func(reference string) string {
		return schemaPrefix + s.schemaName(strings.TrimPrefix(reference, schemaPrefix))
	})
}

// messagesInRequests finds the messages that a client may send, in which it may leave out any field.
func messagesInRequests(files *protoregistry.Files) map[protoreflect.FullName]bool {
	found := map[protoreflect.FullName]bool{}
	var visit func(protoreflect.MessageDescriptor)
	visit = func(message protoreflect.MessageDescriptor) {
		if message == nil || found[message.FullName()] {
			return
		}
		found[message.FullName()] = true
		for i := range message.Fields().Len() {
			visit(message.Fields().Get(i).Message())
		}
	}
	for file := range files.RangeFiles {
		for i := range file.Services().Len() {
			methods := file.Services().Get(i).Methods()
			for j := range methods.Len() {
				visit(methods.Get(j).Input())
			}
		}
	}
	return found
}

// explainAlternatives puts a sentence in place of the generator's constraint for a oneof.
// From the constraint, clients' generators make a union of every alternative, in place of one plain type.
func explainAlternatives(schema object, message protoreflect.MessageDescriptor) {
	delete(schema, "oneOf")
	delete(schema, "allOf")
	for i := range message.Oneofs().Len() {
		fields := message.Oneofs().Get(i).Fields()
		var names []string
		for j := range fields.Len() {
			names = append(names, fields.Get(j).JSONName())
		}
		if len(names) > 1 {
			schema["description"] = fmt.Sprintf("%s At most one of these is set: %s.", schema["description"], strings.Join(names, ", "))
		}
	}
}

// requireFields marks the fields that the dealer writes even when they are zero or empty.
func requireFields(schema object, message protoreflect.MessageDescriptor) {
	var required []string
	for i := range message.Fields().Len() {
		if field := message.Fields().Get(i); !field.HasPresence() {
			required = append(required, field.JSONName())
		}
	}
	if len(required) > 0 {
		schema["required"] = required
	}
}

// listReasons gives a schema the reasons for a refusal, as an error spells them.
func listReasons(schema object, files *protoregistry.Files) error {
	found, err := files.FindDescriptorByName(protoPackage + ".Reason")
	if err != nil {
		return err
	}
	var reasons []string
	values := found.(protoreflect.EnumDescriptor).Values()
	for i := range values.Len() {
		if value := values.Get(i); value.Number() != 0 {
			reasons = append(reasons, strings.TrimPrefix(string(value.Name()), "REASON_"))
		}
	}
	schema["enum"] = reasons
	return nil
}
