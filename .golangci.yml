version: "2"
run:
  build-tags: [shared, browser, models]
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, misspell, nilerr, unconvert, unparam, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    # Imports run one way; docs/architecture.md draws the layers.
    depguard:
      rules:
        nouns:
          files: ["**/stat/*.go", "!$test"]
          deny:
            - { pkg: rigor/, desc: stat imports nothing of rigor's }
        below-the-core:
          files: ["**/querymap/**", "**/templates/**", "**/index/**", "**/internal/**", "!**/internal/eval/**", "!**/internal/jobs/**", "!$test"]
          deny:
            - { pkg: rigor/rig, desc: the core calls these packages }
            - { pkg: rigor/web, desc: doors call the core }
        below-mapping:
          files: ["**/index/**", "**/internal/{dataset,model,store,encoder,hub,quantity,period,markup,publish}/**", "!$test"]
          deny:
            - { pkg: rigor/querymap, desc: mapping calls these packages }
            - { pkg: rigor/templates, desc: templates call these packages }
            - { pkg: rigor/internal/claim, desc: the claim finder calls these packages }
            - { pkg: rigor/internal/verdict, desc: verdicts call these packages }
formatters:
  enable: [gofmt]
issues:
  max-same-issues: 0
  max-issues-per-linter: 0
