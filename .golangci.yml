version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    depguard: # imports run one way: see docs/architecture.md
      rules:
        engines:
          list-mode: strict
          files: ["**/internal/{base,model,kernel,constraint,textbook,packed,cdcl,lp,heuristic,portfolio}/**", "!$test", "!**/sketch/**", "!**/*test/**"]
          allow: [$gostd, github.com/bits-and-blooms/bitset, golang.org/x/sync, golang.org/x/sys, github.com/whittle/whittle/csp, github.com/whittle/whittle/internal]
        model:
          files: ["**/internal/base/**", "!$test"]
          deny: [{pkg: github.com/whittle/whittle/internal/model}]
        kernel:
          files: ["**/internal/{base,model}/**", "!$test"]
          deny: [{pkg: github.com/whittle/whittle/internal/kernel}]
        constraint:
          files: ["**/internal/{base,model,kernel}/**", "!$test"]
          deny: [{pkg: github.com/whittle/whittle/internal/constraint}]
        textbook:
          files: ["**/internal/{base,model,kernel,constraint,packed,cdcl}/**", "!$test"]
          deny: [{pkg: github.com/whittle/whittle/internal/textbook}]
        packed:
          files: ["**/internal/{base,model,kernel,constraint,textbook,cdcl}/**", "!$test"]
          deny: [{pkg: github.com/whittle/whittle/internal/packed}]
        cdcl:
          files: ["**/internal/{base,model,kernel,constraint,textbook,packed}/**", "!$test"]
          deny: [{pkg: github.com/whittle/whittle/internal/cdcl}]
        lp:
          files: ["**/internal/{base,model,kernel,constraint,textbook,packed,cdcl}/**", "!$test"]
          deny: [{pkg: github.com/whittle/whittle/internal/lp}]
        heuristic:
          files: ["**/internal/{base,model,kernel,constraint,textbook,packed,cdcl,lp}/**", "!$test"]
          deny: [{pkg: github.com/whittle/whittle/internal/heuristic}]
        portfolio:
          files: ["**/internal/{base,model,kernel,constraint,textbook,packed,cdcl,lp,heuristic}/**", "!$test"]
          deny: [{pkg: github.com/whittle/whittle/internal/portfolio}]
        no-models:
          files: ["**/internal/{base,lp/simplex}/**", "!$test"]
          deny: [{pkg: github.com/whittle/whittle/csp}, {pkg: github.com/whittle/whittle/internal/model}, {pkg: github.com/whittle/whittle/internal/kernel}]
        public:
          files: ["**/{problems,examples}/**", "!$test", "!**/*test/**"]
          list-mode: lax
          allow:
            - github.com/whittle/whittle/internal/model/flatten # it reads the constraints' parameters, for flatzinc.Write
            - github.com/whittle/whittle/internal/model/inner # the typed language numbers its labels, and tells the command its edition
          deny: [{pkg: github.com/whittle/whittle/internal/}]
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
