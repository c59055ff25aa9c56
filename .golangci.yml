version: "2"
run:
  allow-serial-runners: true
  build-tags: [long, browser]
linters:
  default: standard
  enable: [depguard, errorlint, misspell, revive, unconvert, rowserrcheck]
  settings:
    errcheck:
      # A failed write to the terminal has nowhere to be reported.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    revive:
      rules:
        - name: exported
          arguments: [disable-stuttering-check]
        - name: package-comments
        - name: context-as-argument
        - name: error-return
        - name: indent-error-flow
        - name: var-naming
    depguard:
      rules:
        rules-stand-alone:
          files:
            - "**/paigow/**/*.go"
            - "**/internal/{chance,counting,glyph,option,risk,sim,waylang,workers}/**.go"
            - "!**/cmd/**"
            - "!**/dealer/**"
            - "!**/api/**"
            # A checkout is often named paigow too.
            - "!**/internal/{cell,housefile,messages,reconcile,workbook,yamlfile}/**"
          deny:
            - {pkg: github.com/paigow/paigow/dealer, desc: the rules know nothing of the dealer}
            - {pkg: github.com/paigow/paigow/api, desc: the rules know nothing of protobuf}
            - {pkg: google.golang.org, desc: the rules know nothing of protobuf}
            - {pkg: database/sql, desc: the rules know nothing of storage}
            - {pkg: net, desc: the rules know nothing of the network}
            - {pkg: time, desc: the rules know nothing of clocks}
            - {pkg: crypto/rand, desc: chance is an argument}
        fair-stands-alone:
          files: ["**/dealer/fair/*.go", "!$test"]
          list-mode: lax
          allow: [github.com/paigow/paigow/internal/chance]
          deny:
            - {pkg: github.com/paigow/paigow, desc: anyone can read the shuffle on its own}
        audit-is-handed-entries:
          files: ["**/dealer/audit/**/*.go", "**/dealer/audit/*.go", "!$test"]
          deny:
            - {pkg: github.com/paigow/paigow/dealer/internal/store, desc: an audit trusts no store}
            - {pkg: database/sql, desc: an audit trusts no store}
        client-stands-alone:
          files: ["**/api/**/*.go", "**/api/*.go", "!$test"]
          deny:
            - {pkg: github.com/paigow/paigow/dealer, desc: a client needs no dealer}
formatters:
  enable: [gofmt]
