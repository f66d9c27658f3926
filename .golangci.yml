version: "2"

run:
  build-tags: [release, godot]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - forbidigo
    - gocognit
    - gocritic
    - intrange
    - makezero
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - sloglint
    - sqlclosecheck
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      # Each layer lists the packages of internal/ that it may import. A name ending in $ is exact.
      rules:
        actor:
          files: ["**/internal/geom/**", "**/internal/sim/actor/**", "!$test"]
          deny: &inward
            - pkg: github.com/overworld-mmo/overworld/internal
              desc: imports point down the layers of docs/architecture.md
        space:
          files: ["**/internal/sim/space/**"]
          list-mode: lax
          deny: *inward
          allow:
            - github.com/overworld-mmo/overworld/internal/sim/actor
            - github.com/overworld-mmo/overworld/internal/geom
            - github.com/overworld-mmo/overworld/internal/sim/motion
            - github.com/overworld-mmo/overworld/internal/sim/space
        sim:
          files: ["**/internal/sim/**", "!$test"]
          list-mode: lax
          deny: *inward
          allow:
            - github.com/overworld-mmo/overworld/internal/geom
            - github.com/overworld-mmo/overworld/internal/sim/
            - github.com/overworld-mmo/overworld/internal/content$
        content:
          files: ["**/internal/content/**", "!$test"]
          list-mode: lax
          deny: *inward
          allow:
            - github.com/overworld-mmo/overworld/internal/content
            - github.com/overworld-mmo/overworld/internal/geom
            - github.com/overworld-mmo/overworld/internal/sim/rules
            - github.com/overworld-mmo/overworld/internal/sim/refusal
            - github.com/overworld-mmo/overworld/internal/sim/script
            - github.com/overworld-mmo/overworld/internal/sim/locale
        store:
          files: ["**/internal/store/**", "!$test"]
          list-mode: lax
          deny: *inward
          allow:
            - github.com/overworld-mmo/overworld/internal/store
            - github.com/overworld-mmo/overworld/internal/geom
            - github.com/overworld-mmo/overworld/internal/sim/rules
            - github.com/overworld-mmo/overworld/internal/sim/refusal
        service:
          files: ["**/internal/service/**", "!**/internal/service/admin/**", "!$test"]
          list-mode: lax
          deny: *inward
          allow:
            - github.com/overworld-mmo/overworld/internal/geom
            - github.com/overworld-mmo/overworld/internal/sim/
            - github.com/overworld-mmo/overworld/internal/content$
            - github.com/overworld-mmo/overworld/internal/store
            - github.com/overworld-mmo/overworld/internal/service
            - github.com/overworld-mmo/overworld/internal/gateway/openid
        admin:
          files: ["**/internal/service/admin/**", "!$test"]
          list-mode: lax
          deny: *inward
          allow:
            - github.com/overworld-mmo/overworld/internal/geom
            - github.com/overworld-mmo/overworld/internal/sim/
            - github.com/overworld-mmo/overworld/internal/content$
            - github.com/overworld-mmo/overworld/internal/store
            - github.com/overworld-mmo/overworld/internal/service
            - github.com/overworld-mmo/overworld/internal/gateway$
        gateway:
          files: ["**/internal/gateway/**", "!$test"]
          list-mode: lax
          deny: *inward
          allow:
            - github.com/overworld-mmo/overworld/internal/content$
            - github.com/overworld-mmo/overworld/internal/store
            - github.com/overworld-mmo/overworld/internal/service$
            - github.com/overworld-mmo/overworld/internal/service/account
            - github.com/overworld-mmo/overworld/internal/sim/refusal
            - github.com/overworld-mmo/overworld/internal/gateway
        cluster:
          files: ["**/internal/cluster/**", "!$test"]
          list-mode: lax
          deny: *inward
          allow:
            - github.com/overworld-mmo/overworld/internal/geom
            - github.com/overworld-mmo/overworld/internal/sim/
            - github.com/overworld-mmo/overworld/internal/content$
            - github.com/overworld-mmo/overworld/internal/store
            - github.com/overworld-mmo/overworld/internal/cluster
        node:
          files: ["**/internal/node/**", "!$test"]
          list-mode: lax
          deny: *inward
          allow:
            - github.com/overworld-mmo/overworld/internal/geom
            - github.com/overworld-mmo/overworld/internal/sim/
            - github.com/overworld-mmo/overworld/internal/content$
            - github.com/overworld-mmo/overworld/internal/store
            - github.com/overworld-mmo/overworld/internal/service
            - github.com/overworld-mmo/overworld/internal/gateway
            - github.com/overworld-mmo/overworld/internal/cluster
            - github.com/overworld-mmo/overworld/internal/node
        clients:
          files: ["**/client/**", "**/internal/tool/bots/**", "!$test"]
          list-mode: lax
          deny: *inward
          allow:
            - github.com/overworld-mmo/overworld/internal/geom
            - github.com/overworld-mmo/overworld/internal/sim/motion
        deterministic:
          files: ["**/internal/geom/**", "**/internal/sim/**", "**/internal/content/**"]
          deny:
            - { pkg: net, desc: &network the simulation does no networking }
            - { pkg: github.com/coder/websocket, desc: *network }
            - { pkg: github.com/gobwas/ws, desc: *network }
            - { pkg: database/sql, desc: &sql the simulation does no SQL }
            - { pkg: modernc.org/sqlite, desc: *sql }
            - { pkg: github.com/prometheus, desc: the node reports the simulation's figures }
        testkit:
          files: ["$all", "!$test", "!**/internal/testkit/**"]
          deny:
            - pkg: github.com/overworld-mmo/overworld/internal/testkit
              desc: only tests use the test kit
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.Sleep$
          msg: wait on a condition, a context or fake time
        - pattern: ^(actor\.(Send|SendAt|Post)|space\.Post|(send|post)Unchecked)$
          msg: use a typed send function from mail.go, so that the compiler checks the receiver
    gocognit:
      min-complexity: 30
    staticcheck:
      # The last four build SSA for every dependency, SQLite included, which takes most of a cold run.
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -SA4017, -SA4023, -SA4031, -SA5012]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,testing.TB" }]
        - name: early-return
        - name: error-return
        - name: error-strings
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-naming
  exclusions:
    generated: strict
    presets: [std-error-handling]
    rules:
      - { linters: [forbidigo], text: typed send function, path: '(/mail|/space/sim|_test)\.go$' }
    paths: [node_modules]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/overworld-mmo/overworld]
  exclusions:
    paths: [node_modules]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
