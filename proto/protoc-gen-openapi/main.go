// Command protoc-gen-openapi is the buf plugin that writes the dealer's OpenAPI description.
//
// The gateway's own generator, protoc-gen-openapiv3, describes the routes and the messages. This program gives it the
// routes, which are not in the protos, and lays what it writes into proto/openapi.yaml, which has all the rest.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"

	"go.yaml.in/yaml/v4"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/pluginpb"
)

func main() {
	log.SetFlags(0)
	if err := run(os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(in io.Reader, out io.Writer) error {
	encoded, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	request := &pluginpb.CodeGeneratorRequest{}
	if err := proto.Unmarshal(encoded, request); err != nil {
		return err
	}
	description, err := describe(request)
	if err != nil {
		return err
	}
	encoded, err = proto.Marshal(&pluginpb.CodeGeneratorResponse{
		SupportedFeatures: new(uint64(pluginpb.CodeGeneratorResponse_FEATURE_PROTO3_OPTIONAL)),
		File:              []*pluginpb.CodeGeneratorResponse_File{{Name: new("openapi.json"), Content: &description}},
	})
	if err != nil {
		return err
	}
	_, err = out.Write(encoded)
	return err
}

func describe(request *pluginpb.CodeGeneratorRequest) (string, error) {
	var base settings
	if err := readYAML("proto/openapi.yaml", &base); err != nil {
		return "", err
	}
	files, err := protodesc.NewFiles(&descriptorpb.FileDescriptorSet{File: request.GetProtoFile()})
	if err != nil {
		return "", err
	}
	parts, err := generate(request)
	if err != nil {
		return "", err
	}
	document, err := base.complete(parts, files)
	if err != nil {
		return "", err
	}
	// Keys are written in order, so the same protos give the same bytes.
	text, err := json.MarshalIndent(document, "", "  ")
	return base.renameReferences(string(text)) + "\n", err
}

// readYAML fills a value as if the file were JSON.
func readYAML(path string, into any) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var value any
	if err := yaml.Unmarshal(text, &value); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	text, err = json.Marshal(value)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return json.Unmarshal(text, into)
}
