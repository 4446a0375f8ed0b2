version: "2"

run:
  # As for the tests, so that linting needs no display libraries and shares their build cache.
  build-tags: [ci, window]
  allow-parallel-runners: true

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - makezero
    - mirror
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    gocritic:
      # Immutable data are copied by appending to a clipped or cloned slice.
      disabled-checks: [appendAssign]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: exported
          arguments: [disable-stuttering-check, disable-checks-on-methods]
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: time-naming
        - name: unreachable-code
        - name: var-naming
    staticcheck:
      # Errors are sentences for users, and may open with a name such as Praat.
      checks: [all, -ST1005, -ST1000, -ST1020, -ST1021, -ST1022]
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [revive]
        text: should be of the form

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
