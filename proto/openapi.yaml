# What the OpenAPI description says, beyond the protos and the routes. protoc-gen-openapi reads it.

# The calls that need no token. A test holds this list to the dealer.
public: [GetInfo, CreateGuest, RedeemLaunch, ListGames, ListTables, GetTable, GetCheckpoint, GetHouseCheckpoint, OpenRoundLink]

# A schema has its message's name, unless that would hide one of JavaScript's or TypeScript's own. A test looks for those.
renamed:
  google.rpc.Status: Status
  paigow.v1.Event: FeedEvent
  paigow.v1.Record: StoreRecord

# The description of every stream's reply.
stream: >-
  A stream of JSON objects, one on each line, so read it by lines and not as one JSON value. The schema is that of a line.
  Each has a `result`, except that a stream that fails ends with a line that has an `error`.

# The paths, and the schemas that are not here, are added to this.
document:
  openapi: 3.1.0
  info:
    title: paigow
    version: v1
    description: >-
      A Pai Gow dealer. Amounts are whole hundredths in every currency, 64-bit numbers are strings, and bytes are in base64.
      Unknown fields and query parameters are refused. A reply has every field but messages, optional fields and
      alternatives that are not set. A later version may add fields and enum values to replies.
  # A relative address stays right when a proxy serves the dealer under a path.
  servers: [{url: ., description: The dealer that serves this description.}]
  security: [{token: []}]
  tags:
    - name: Wallet
      description: >-
        The calls that the dealer makes to your wallet, each as POST {url}/NAME, where url is the config file's wallet.url.
        They are signed as Standard Webhooks says. Any call can come again, with the same id and body.

  webhooks:
    balance:
      post:
        operationId: WalletBalance
        tags: [Wallet]
        summary: Give a player's balance.
        security: []
        parameters: &signed
          - $ref: "#/components/parameters/WebhookId"
          - $ref: "#/components/parameters/WebhookTimestamp"
          - $ref: "#/components/parameters/WebhookSignature"
        requestBody:
          required: true
          content: {application/json: {schema: {$ref: "#/components/schemas/WalletBalanceRequest"}}}
        responses:
          "200": {$ref: "#/components/responses/WalletDone"}
          default: {description: Any other reply is a failure.}
    debit:
      post:
        operationId: WalletDebit
        tags: [Wallet]
        summary: Take a player's whole stake on one match.
        description: Move money once for each transactionId. Refuse a debit that has already been rolled back.
        security: []
        parameters: *signed
        requestBody:
          required: true
          content: {application/json: {schema: {$ref: "#/components/schemas/WalletDebitRequest"}}}
        responses:
          "200": {$ref: "#/components/responses/WalletDone"}
          "402":
            description: The stake is refused for good, and the player is shown the message.
            content: {application/json: {schema: {$ref: "#/components/schemas/WalletRefusal"}}}
          "429": {description: "The debit is sent again, while its timeout allows."}
          default: {description: "Any other reply is a failure. No stake is placed, and the debit is rolled back."}
    credit:
      post:
        operationId: WalletCredit
        tags: [Wallet]
        summary: Pay all that comes back, and close the debit.
        description: Move money once for each transactionId, and never refuse a credit.
        security: []
        parameters: *signed
        requestBody:
          required: true
          content: {application/json: {schema: {$ref: "#/components/schemas/WalletCreditRequest"}}}
        responses:
          "200": {$ref: "#/components/responses/WalletDone"}
          default: {description: "Any other reply is a failure, and the credit is sent again."}
    rollback:
      post:
        operationId: WalletRollback
        tags: [Wallet]
        summary: Undo a debit, if you made it.
        description: Accept the rollback of a debit that you never saw, and refuse that debit if it comes.
        security: []
        parameters: *signed
        requestBody:
          required: true
          content: {application/json: {schema: {$ref: "#/components/schemas/WalletRollbackRequest"}}}
        responses:
          "200":
            description: It is undone. The balance, or the whole body, may be left out.
            content:
              application/json:
                schema:
                  type: object
                  additionalProperties: false
                  properties:
                    balanceCents: &balance
                      description: The player's balance after the call, as a string or a whole number.
                      oneOf: [{type: string, format: int64}, {type: integer, format: int64}]
          "204": {description: It is undone.}
          default: {description: "Any other reply is a failure, and the rollback is sent again."}

  components:
    securitySchemes:
      token:
        type: http
        scheme: bearer
        description: A token that the dealer issued. Its role decides which calls it may make.
    parameters:
      WebhookId:
        name: webhook-id
        in: header
        required: true
        description: Names the call. It is the transactionId, for a call that has one.
        schema: {type: string}
      WebhookTimestamp:
        name: webhook-timestamp
        in: header
        required: true
        description: When this attempt was sent, in seconds since 1970.
        schema: {type: string, pattern: "^[0-9]+$"}
      WebhookSignature:
        name: webhook-signature
        in: header
        required: true
        description: >-
          "v1," and then the HMAC-SHA256 of ID.TIMESTAMP.BODY under the wallet's secret, in base64. While the secret is
          being changed there are two of these, with a space between them.
        schema: {type: string}
    responses:
      Refusal:
        description: The call was refused, or failed.
        content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}
      StreamRefusal:
        description: >-
          The call was refused, or failed before its first result. The status is under `error`, as in a stream's last line,
          unless the request was refused as it was being read.
        content:
          application/json:
            schema:
              oneOf:
                - {type: object, required: [error], properties: {error: {$ref: "#/components/schemas/Status"}}}
                - $ref: "#/components/schemas/Status"
      WalletDone:
        description: It is done, now or when the call first came.
        content: {application/json: {schema: {$ref: "#/components/schemas/WalletReply"}}}
    schemas:
      WalletReply:
        description: The body of a wallet's 200. One with any other field is a failure.
        type: object
        additionalProperties: false
        required: [balanceCents]
        properties: {balanceCents: *balance}
      Status:
        description: Why a call was refused, or failed.
        type: object
        required: [code, message]
        properties:
          code: {type: integer, format: int32, description: The gRPC status code.}
          message: {type: string, description: "The cause, for people. Its wording may change."}
          details:
            description: The cause, for programs. A request that could not be read may have none.
            type: array
            items:
              oneOf: [{$ref: "#/components/schemas/ErrorInfo"}, {$ref: "#/components/schemas/RetryInfo"}]
      ErrorInfo:
        description: The reason for a refusal.
        type: object
        required: ["@type", reason, domain]
        properties:
          "@type": {type: string, const: type.googleapis.com/google.rpc.ErrorInfo}
          reason: {$ref: "#/components/schemas/Reason"}
          domain: {type: string, const: paigow}
          metadata: {type: object, additionalProperties: {type: string}, description: "More about it, for some reasons."}
      RetryInfo:
        description: Says to wait, and then send the call again.
        type: object
        required: ["@type", retryDelay]
        properties:
          "@type": {type: string, const: type.googleapis.com/google.rpc.RetryInfo}
          retryDelay: {type: string, description: 'How long to wait, in seconds, such as "0.100s".'}
      Reason: # its values are added
        description: A kind of refusal. reason.proto explains each.
        type: string
