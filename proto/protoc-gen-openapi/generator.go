package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"google.golang.org/genproto/googleapis/api/annotations"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/pluginpb"
)

// An object is any JSON object.
type object = map[string]any

// A part is what the gateway's generator writes for one proto file.
type part struct {
	Tags []any
	// Paths has each path's operations, by verb.
	Paths      map[string]map[string]object
	Components struct{ Schemas map[string]object }
}

// generate runs the gateway's generator.
func generate(request *pluginpb.CodeGeneratorRequest) ([]part, error) {
	request = proto.CloneOf(request)
	if err := addRoutes(request); err != nil {
		return nil, err
	}
	input, err := proto.Marshal(request)
	if err != nil {
		return nil, err
	}
	generator := exec.Command("go", "tool", "-modfile=proto/tools.mod", "protoc-gen-openapiv3")
	generator.Stdin = bytes.NewReader(input)
	generator.Stderr = os.Stderr
	output, err := generator.Output()
	if err != nil {
		return nil, err
	}
	response := &pluginpb.CodeGeneratorResponse{}
	if err := proto.Unmarshal(output, response); err != nil {
		return nil, err
	}
	if response.Error != nil {
		return nil, errors.New(response.GetError())
	}
	parts := make([]part, len(response.GetFile()))
	for i, file := range response.GetFile() {
		if err := json.Unmarshal([]byte(file.GetContent()), &parts[i]); err != nil {
			return nil, err
		}
	}
	return parts, nil
}

// addRoutes puts each route on its call as an annotation, which is the only place where the generator looks.
func addRoutes(request *pluginpb.CodeGeneratorRequest) error {
	var config struct{ HTTP json.RawMessage }
	if err := readYAML("proto/routes.yaml", &config); err != nil {
		return err
	}
	routes := &annotations.Http{}
	if err := protojson.Unmarshal(config.HTTP, routes); err != nil {
		return fmt.Errorf("proto/routes.yaml: %w", err)
	}
	rules := map[string]*annotations.HttpRule{}
	for _, rule := range routes.GetRules() {
		rules[rule.GetSelector()] = rule
	}
	for _, file := range request.GetProtoFile() {
		for _, service := range file.GetService() {
			for _, method := range service.GetMethod() {
				if rule, ok := rules[file.GetPackage()+"."+service.GetName()+"."+method.GetName()]; ok {
					annotate(method, rule)
				}
			}
		}
		if file.GetName() == "paigow/v1/wallet.proto" {
			addStandIn(file)
		}
	}
	return nil
}

func annotate(method *descriptorpb.MethodDescriptorProto, rule *annotations.HttpRule) {
	if method.Options == nil {
		method.Options = &descriptorpb.MethodOptions{}
	}
	proto.SetExtension(method.Options, annotations.E_Http, rule)
}

// standIn names a service that does not exist. The generator describes only the messages that some call uses,
// and no call uses the wallet's.
const standIn = "StandIn"

// addStandIn gives each of a file's messages a call.
func addStandIn(file *descriptorpb.FileDescriptorProto) {
	service := &descriptorpb.ServiceDescriptorProto{Name: new(standIn)}
	for _, message := range file.GetMessageType() {
		name := "." + file.GetPackage() + "." + message.GetName()
		method := &descriptorpb.MethodDescriptorProto{Name: message.Name, InputType: &name, OutputType: &name}
		annotate(method, &annotations.HttpRule{Pattern: &annotations.HttpRule_Post{Post: "/" + message.GetName()}, Body: "*"})
		service.Method = append(service.Method, method)
	}
	file.Service = append(file.Service, service)
}
