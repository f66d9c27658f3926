version: v2
plugins:
  - local: ["go", "tool", "protoc-gen-go"]
    out: wire
    opt: paths=source_relative
  - local: ../web/node_modules/.bin/protoc-gen-es
    out: ../web/sdk/src/wire
    opt: target=ts,import_extension=ts
  - local: ["go", "run", "../scripts/protoc-gen-gdscript"]
    out: ../sdk/godot/addons/overworld/wire
    strategy: all
