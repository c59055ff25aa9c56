# Run from the root of the repository: buf generate --template proto/buf.gen.yaml
version: v2
plugins:
  - local: [go, tool, -modfile=proto/tools.mod, protoc-gen-go]
    out: .
    opt: module=github.com/paigow/paigow
  - local: [go, tool, -modfile=proto/tools.mod, protoc-gen-go-grpc]
    out: .
    opt: module=github.com/paigow/paigow
  - local: [go, tool, -modfile=proto/tools.mod, protoc-gen-grpc-gateway]
    out: .
    opt:
      - module=github.com/paigow/paigow
      - grpc_api_configuration=proto/routes.yaml
  - local: [go, tool, -modfile=proto/tools.mod, protoc-gen-openapiv2]
    out: dealer/internal/rpc
    strategy: all
    opt:
      - grpc_api_configuration=proto/routes.yaml
      - openapi_configuration=proto/openapi.yaml
      - allow_merge=true
      - merge_file_name=openapi
      - openapi_naming_strategy=simple
      - simple_operation_ids=true
