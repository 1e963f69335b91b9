version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam, usetesting, wastedassign]
  settings:
    revive:
      enable-default-rules: true
  exclusions:
    presets: [std-error-handling]
    rules:
      # The interface documents these one-line methods.
      - { path: ^loop/, linters: [revive], text: 'exported method \w+\.Pass ' }
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
