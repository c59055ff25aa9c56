# What the description of the JSON routes says, beyond the protos' own comments.
openapiOptions:
  file:
    - file: paigow/v1/advisor.proto # the first, whose options the merged file takes
      option:
        info: {title: paigow, version: v1, description: "A Pai Gow dealer. Amounts are whole cents, and 64-bit numbers are strings."}
        securityDefinitions:
          security:
            token: {type: TYPE_API_KEY, in: IN_HEADER, name: Authorization, description: '"Bearer" and then a token.'}
        security:
          - securityRequirement: {token: {}}
