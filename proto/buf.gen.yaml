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
  - local: [go, run, ./proto/protoc-gen-openapi]
    out: dealer/internal/rpc
    strategy: all
