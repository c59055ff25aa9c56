# Types only: the page speaks JSON, so no protobuf code reaches the bundle.
version: v2
clean: true
plugins:
  - local: protoc-gen-es
    out: src/gen
    opt: [target=dts, json_types=true]
