openapi: 3.1.0
info:
  title: hanoi
  version: 0.2.0
  description: |
    The Tower of Hanoi, exact to 128 disks and at any move at once.

    Disk 1 is the smallest, and steps count from 1. Pegs are A, B, C and so on, unless `names` says
    otherwise. Counts and steps are exact integers of up to 39 digits; each total that can pass 2^53
    has a `_str` twin.

    An unknown, repeated or empty parameter is an error. A trailing slash, leading zeros, spaces
    around a value and a value in another letter case are not. Every GET also answers HEAD. Any
    origin may call the service.

    Errors are problem details, and responses carry `X-Request-Id`. The exception is a request
    whose head is malformed or too long: the HTTP library answers it with a bare 400, 414 or 431.

    Answers may gain members in later releases, so ignore those that you do not know.
servers:
  - url: .
security: []
paths:
  /hanoi/{n}:
    get:
      operationId: moves
      summary: The moves of a solution, streamed
      parameters:
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/pegs"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/names"
        - name: format
          in: query
          description: |
            Without it `Accept` picks: the highest q wins, and ties go in the order json, text,
            ndjson (also as `application/jsonl`), csv. A missing or malformed header gives json.
          schema:
            type: string
            enum: [json, ndjson, csv, text, sentence, arrow, pairs, triples]
        - name: template
          in: query
          description: |
            Writes each move as this line, in text/plain, regardless of `Accept`. It cannot be
            combined with `format`.
          schema: { $ref: "#/components/schemas/Template" }
        - name: offset
          in: query
          description: Moves to skip, up to 2^128 - 1; none by default. Past the end gives an empty list.
          schema: { $ref: "#/components/schemas/Digits" }
        - name: limit
          in: query
          description: |
            The most moves to send, up to 2^128 - 1; all by default. A response that would hold
            more than the server's `--max-moves` is refused, never cut.
          schema: { $ref: "#/components/schemas/Digits" }
        - name: Range
          in: header
          description: One range of bytes. Several ranges, or another unit, get the whole body.
          schema: { type: string }
          example: bytes=0-99
        - name: If-Range
          in: header
          description: An `ETag`. Unless it is this body's, `Range` is ignored.
          schema: { type: string }
        - name: If-Match
          in: header
          description: An `ETag`, several, or `*`. Unless one fits this body, the answer is 412.
          schema: { type: string }
        - name: If-None-Match
          in: header
          schema: { type: string }
      responses:
        "200":
          description: The moves. Every line ends in LF.
          headers:
            Content-Length: { $ref: "#/components/headers/Content-Length" }
            X-Total-Count: { $ref: "#/components/headers/X-Total-Count" }
            Link: { $ref: "#/components/headers/Link" }
            ETag: { $ref: "#/components/headers/ETag" }
            Cache-Control: { $ref: "#/components/headers/Cache-Control" }
            Vary: { $ref: "#/components/headers/Vary" }
            Accept-Ranges: { $ref: "#/components/headers/Accept-Ranges" }
            X-Accel-Buffering: { $ref: "#/components/headers/X-Accel-Buffering" }
            X-Content-Type-Options: { $ref: "#/components/headers/X-Content-Type-Options" }
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Moves" }
            application/x-ndjson:
              schema: { type: string }
              example: |
                {"step":1,"disk":1,"from":"A","to":"C"}
            text/csv:
              schema: { type: string }
              example: |
                step,disk,from,to
                1,1,A,C
            text/plain:
              schema: { type: string }
              examples:
                text: { value: "1:from A to C\n" }
                sentence: { value: "Move disk 1 from A to C\n" }
                arrow: { value: "A --> C\n" }
                pairs: { summary: "How many moves follow, then pegs from 1", value: "1\n1 3\n" }
        # With `content` here, a TypeScript client would not know the type of a 200's data.
        "206":
          description: The bytes that `Range` asked for, with the Content-Type of a 200.
          headers:
            Content-Range: { $ref: "#/components/headers/Content-Range" }
            Content-Length: { $ref: "#/components/headers/Content-Length" }
            X-Total-Count: { $ref: "#/components/headers/X-Total-Count" }
            Link: { $ref: "#/components/headers/Link" }
            ETag: { $ref: "#/components/headers/ETag" }
            Cache-Control: { $ref: "#/components/headers/Cache-Control" }
            Vary: { $ref: "#/components/headers/Vary" }
            Accept-Ranges: { $ref: "#/components/headers/Accept-Ranges" }
            X-Accel-Buffering: { $ref: "#/components/headers/X-Accel-Buffering" }
            X-Content-Type-Options: { $ref: "#/components/headers/X-Content-Type-Options" }
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
        "304":
          description: "`If-None-Match` names this body."
          headers:
            X-Total-Count: { $ref: "#/components/headers/X-Total-Count" }
            Link: { $ref: "#/components/headers/Link" }
            ETag: { $ref: "#/components/headers/ETag" }
            Cache-Control: { $ref: "#/components/headers/Cache-Control" }
            Vary: { $ref: "#/components/headers/Vary" }
            Accept-Ranges: { $ref: "#/components/headers/Accept-Ranges" }
            X-Accel-Buffering: { $ref: "#/components/headers/X-Accel-Buffering" }
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }
        "406": { $ref: "#/components/responses/NotAcceptable" }
        "412":
          description: "`If-Match` does not name this body."
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
        "416":
          description: The range is malformed or lies outside the body.
          headers:
            Content-Range: { $ref: "#/components/headers/Content-Range" }
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
        "500": { $ref: "#/components/responses/Bug" }
        "503": { $ref: "#/components/responses/Busy" }
  /count/{n}:
    get:
      operationId: count
      summary: How many moves the solution has
      parameters:
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/pegs"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/names"
        - $ref: "#/components/parameters/jsonOrText"
      responses:
        "200":
          description: The total. As text, the bare number and LF.
          headers:
            Cache-Control: { $ref: "#/components/headers/Cache-Control" }
            Vary: { $ref: "#/components/headers/Vary" }
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Count" }
            text/plain:
              schema: { type: string }
              example: "7\n"
        "400": { $ref: "#/components/responses/BadRequest" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }
        "406": { $ref: "#/components/responses/NotAcceptable" }
        "500": { $ref: "#/components/responses/Bug" }
        "503": { $ref: "#/components/responses/Busy" }
  /position/{n}/{step}:
    get:
      operationId: position
      summary: The pegs after that many moves
      parameters:
        - $ref: "#/components/parameters/n"
        - name: step
          in: path
          required: true
          description: From 0 to the total. Step 0 with `from` is a game's hint.
          schema: { $ref: "#/components/schemas/Digits" }
          example: "5"
        - $ref: "#/components/parameters/pegs"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/names"
        - $ref: "#/components/parameters/jsonOrText"
      responses:
        "200":
          description: The position. As text, a drawing.
          headers:
            Cache-Control: { $ref: "#/components/headers/Cache-Control" }
            Vary: { $ref: "#/components/headers/Vary" }
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Snapshot" }
            text/plain:
              schema: { type: string }
        "400": { $ref: "#/components/responses/BadRequest" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }
        "406": { $ref: "#/components/responses/NotAcceptable" }
        "500": { $ref: "#/components/responses/Bug" }
        "503": { $ref: "#/components/responses/Busy" }
  /verify/{n}:
    post:
      operationId: verify
      summary: Check a list of moves
      description: A verdict is given only where the body has one meaning. Otherwise the answer is 422.
      parameters:
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/pegs"
        - $ref: "#/components/parameters/from"
        - name: to
          in: query
          description: |
            Where the disks end; the last peg by default. `any` accepts the tower on every peg but
            the one it starts on, and needs `from` to be a whole tower. It also lets the list call
            the pegs what it likes, without `names`.
          schema: { $ref: "#/components/schemas/PegOrPosition" }
        - $ref: "#/components/parameters/names"
        - name: first_peg
          in: query
          description: The number of the first peg. Without it, the list itself decides.
          schema: { type: integer, enum: [0, 1] }
        - name: first_disk
          in: query
          description: The number of the smallest disk. Without it, 0 if the list names disk 0, and else 1.
          schema: { type: integer, enum: [0, 1] }
        - name: list
          in: query
          description: |
            `last` judges the answer, which is the last list with the strongest mark, whatever other
            lists say. A number judges that list, counted from 1.
          schema: { type: string, pattern: "^(last|[1-9][0-9]{0,8})$" }
        - name: template
          in: query
          description: The wording of a move. Only text that fits it is read as one.
          schema: { $ref: "#/components/schemas/Template" }
        - name: format
          in: query
          description: "`text` gives one line: the `summary`, or a 422's `detail`. The default is json, regardless of `Accept`."
          schema: { type: string, enum: [json, text] }
      requestBody:
        description: |
          Moves in any format that /hanoi writes, an everyday spelling of one, or a wording that the
          lines share, alone or among prose, thinking and drafts. It is read whatever its
          Content-Type: JSON is taken apart, and multipart/form-data with one part is that part.
          Past the first 2 MiB, only a list that is under way may go on. The JSON list below is
          only the form that suits generated clients.
        content:
          # Generators take the first type, and Python's drops an operation that has only text.
          application/json:
            schema:
              type: array
              items: { $ref: "#/components/schemas/ProposedMove" }
            example: [{ from: A, to: C }, { disk: 2, from: A, to: B }]
          text/plain:
            schema: { type: string }
            example: "A->C, A->B, C->B, A->C, B->A, B->C, A->C"
      responses:
        "200":
          description: The list was read, whatever its verdict. As text, the `summary` and LF.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Report" }
            text/plain:
              schema: { type: string }
        "400": { $ref: "#/components/responses/BadRequest" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }
        "408":
          description: The upload made no progress for the server's `--idle-timeout`.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
        "413":
          description: The body is over the server's `--max-body`.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
        "415":
          description: "`Content-Encoding` says that the body is compressed."
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
        "422":
          description: |
            The body has no one meaning. `reason` and `lines` say what is unclear, and `detail` what
            to send instead. As text, the `detail` and LF.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
            text/plain:
              schema: { type: string }
        "500": { $ref: "#/components/responses/Bug" }
        "503": { $ref: "#/components/responses/Busy" }
  /healthz:
    get:
      operationId: health
      summary: That the service is up
      description: Any query is ignored.
      responses:
        "200":
          description: It is.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [status, version]
                properties:
                  status: { type: string, const: ok }
                  version: { type: string }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }
        "500": { $ref: "#/components/responses/Bug" }
        "503": { $ref: "#/components/responses/Busy" }
  /metrics:
    get:
      operationId: metrics
      summary: Figures for Prometheus
      description: Any query is ignored.
      responses:
        "200":
          description: The exposition.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/openmetrics-text:
              schema: { type: string }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }
        "500": { $ref: "#/components/responses/Bug" }
        "503": { $ref: "#/components/responses/Busy" }
  /openapi.yaml:
    get:
      operationId: openapi
      summary: This file
      responses:
        "200":
          description: This file.
          headers:
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/yaml:
              schema: { type: string }
        "400": { $ref: "#/components/responses/BadRequest" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }
        "500": { $ref: "#/components/responses/Bug" }
        "503": { $ref: "#/components/responses/Busy" }
  /:
    get:
      operationId: index
      summary: The viewer page if `Accept` prefers text/html, else an index of the routes
      responses:
        "200":
          description: The page or the index. The page alone ignores any query, so shared links work.
          headers:
            Vary: { $ref: "#/components/headers/Vary" }
            X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                required: [name, version, routes]
                properties:
                  name: { type: string, const: hanoi }
                  version: { type: string }
                  routes:
                    type: array
                    items:
                      type: object
                      additionalProperties: true
                      required: [route, answer, example]
                      properties:
                        route: { type: string }
                        answer: { type: string }
                        example: { type: string }
            text/html:
              schema: { type: string }
        "400": { $ref: "#/components/responses/BadRequest" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }
        "500": { $ref: "#/components/responses/Bug" }
        "503": { $ref: "#/components/responses/Busy" }
components:
  parameters:
    n:
      name: n
      in: path
      required: true
      description: How many disks, up to the server's `--max-disks`.
      schema: { $ref: "#/components/schemas/Disks" }
      example: 3
    pegs:
      name: pegs
      in: query
      description: How many pegs; 3 by default.
      schema: { $ref: "#/components/schemas/Pegs" }
    from:
      name: from
      in: query
      description: Where the disks start; the first peg by default.
      schema: { $ref: "#/components/schemas/PegOrPosition" }
    to:
      name: to
      in: query
      description: Where the disks end; the last peg by default.
      schema: { $ref: "#/components/schemas/PegOrPosition" }
    names:
      name: names
      in: query
      description: |
        A name for each peg, in order and separated by commas, such as `left,middle,right`. They
        take the letters' place in `from`, `to`, moves, drawings and messages; `pairs` and `triples`
        keep their numbers. A name is 1 to 32 bytes: letters and digits in any script, and between
        them spaces, `_` or `-`. Letter case aside, no two may be equal, and none may be `any`.
      schema: { type: string, minLength: 1 }
    jsonOrText:
      name: format
      in: query
      description: Without it `Accept` picks, and json wins a tie.
      schema: { type: string, enum: [json, text] }
  headers:
    Accept-Ranges:
      required: true
      schema: { type: string, const: bytes }
    Cache-Control:
      required: true
      schema: { type: string, const: "public, max-age=86400" }
    Content-Length:
      description: Always there, and exact.
      required: true
      schema: { type: integer, format: int64 }
    Content-Range:
      required: true
      schema: { type: string }
    ETag:
      description: Strong, and equal on every replica. It changes when the bytes do.
      required: true
      schema: { type: string }
    Link:
      description: |
        The next page, when a positive `limit` leaves moves over. Its URL is only a query, which
        replaces that of the request.
      schema: { type: string }
    Vary:
      required: true
      schema: { type: string, const: Accept }
    X-Accel-Buffering:
      description: Only when the body is over 256 KiB. It stops nginx from buffering or caching it.
      schema: { type: string, const: "no" }
    X-Content-Type-Options:
      description: Sent with the output of a `template`, so that a browser shows it as text.
      schema: { type: string, const: nosniff }
    X-Request-Id:
      description: The request's own `X-Request-Id` if that is 1 to 128 ASCII characters, else a new one.
      required: true
      schema: { type: string }
    X-Total-Count:
      description: The moves in the whole solution.
      required: true
      schema: { $ref: "#/components/schemas/Digits" }
  responses:
    BadRequest:
      description: A bad value; an unknown, repeated or empty parameter; or two scattered positions that are too large to search.
      headers:
        X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    MethodNotAllowed:
      description: The route was called with another method.
      headers:
        Allow:
          required: true
          schema: { type: string }
        X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    NotAcceptable:
      description: "`Accept` allows none of the route's types."
      headers:
        X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Bug:
      description: The service failed on this request, which is a bug.
      headers:
        X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Busy:
      description: |
        Too many long transfers, uploads or HTTP/2 requests are under way, or a stalled upload made way
        for others. Past the cap on HTTP/2 requests, this answer has no body.
      headers:
        Retry-After:
          required: true
          schema: { type: integer }
        X-Request-Id: { $ref: "#/components/headers/X-Request-Id" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
  schemas:
    Disks: { type: integer, minimum: 0, maximum: 128 }
    Disk: { type: integer, minimum: 1, maximum: 128 }
    Pegs: { type: integer, minimum: 3, maximum: 9 }
    Peg:
      description: A letter from A to I, or one of `names`.
      type: string
      minLength: 1
      maxLength: 32
    Tally: { type: integer, format: int64, minimum: 0 }
    # `type: integer` would be 32 or 64 bits in Go and Java. Generators pass over `if` and `then`.
    Whole:
      description: An exact integer from 0 to 2^128 - 1.
      format: uint128
      if: {}
      then: { type: integer, minimum: 0 }
    Digits: { type: string, pattern: "^[0-9]+$" }
    Line: { type: [integer, "null"], format: int64, minimum: 1 }
    PegOrPosition:
      description: |
        A peg's letter or name, for a whole tower; or each peg's disks, bottom first, as `3,2/1/` or
        `[[3,2],[1],[]]`. A position has `pegs` stacks, holds each of 1 to n once, and has no disk
        on a smaller one.

        On more than three pegs, scattered disks at either end call for a search, which gives the
        shortest solution that sorts first by from-peg and then to-peg. The search reaches disk 10 on
        four pegs, 8 on five, 7 on six or seven, and 6 on eight or nine. If a larger disk is off its
        goal, `from` or `to` must have that disk and all smaller ones on one peg. The solution is then
        the best that we know.
      type: string
      minLength: 1
    Template:
      description: |
        A line such as `{step}. {from} => {to}`. It must hold `{from}` and `{to}`, may hold `{step}`
        and `{disk}`, and repeats none of them. Write a brace as `{{` or `}}`. The limit is 200
        bytes, tab is the only control character allowed, and spaces at its ends count.
      type: string
      minLength: 1
      maxLength: 200
    Position:
      description: Each peg's disks, bottom first.
      type: array
      minItems: 3
      maxItems: 9
      items:
        type: array
        items: { $ref: "#/components/schemas/Disk" }
    Move:
      type: object
      additionalProperties: true
      required: [step, disk, from, to]
      properties:
        step: { $ref: "#/components/schemas/Whole" }
        disk: { $ref: "#/components/schemas/Disk" }
        from: { $ref: "#/components/schemas/Peg" }
        to: { $ref: "#/components/schemas/Peg" }
    ProposedMove:
      type: object
      additionalProperties: true
      required: [from, to]
      properties:
        disk:
          description: If given, it must be the disk on top of `from`.
          type: integer
        from: { type: string }
        to: { type: string }
    # A `oneOf` with Triples would not compile in Java.
    Moves:
      description: An object, or with `format=triples` an array.
      if: { not: { type: object } }
      then: { $ref: "#/components/schemas/Triples" }
      additionalProperties: true
      required: [disks, pegs, total_moves, total_moves_str, moves]
      properties:
        disks: { $ref: "#/components/schemas/Disks" }
        pegs: { $ref: "#/components/schemas/Pegs" }
        total_moves: { $ref: "#/components/schemas/Whole" }
        total_moves_str: { $ref: "#/components/schemas/Digits" }
        moves:
          type: array
          items: { $ref: "#/components/schemas/Move" }
    Triples:
      description: Each move as disk, from and to, with pegs from 0.
      type: array
      items:
        type: array
        minItems: 3
        maxItems: 3
        items: { type: integer, minimum: 0 }
    Count:
      type: object
      additionalProperties: true
      required: [disks, pegs, total_moves, total_moves_str, proven_minimal, years_at_one_move_per_second]
      properties:
        disks: { $ref: "#/components/schemas/Disks" }
        pegs: { $ref: "#/components/schemas/Pegs" }
        total_moves: { $ref: "#/components/schemas/Whole" }
        total_moves_str: { $ref: "#/components/schemas/Digits" }
        proven_minimal:
          description: |
            True on three pegs, for a whole tower on four, and for a solution found by search. Otherwise
            the solution is the best that we know, and a shorter one may exist.
          type: boolean
        years_at_one_move_per_second:
          description: In years of 365 days.
          type: number
          format: double
    Snapshot:
      type: object
      additionalProperties: true
      required: [disks, pegs, step, step_str, remaining_moves, remaining_moves_str, position, next_move]
      properties:
        disks: { $ref: "#/components/schemas/Disks" }
        pegs: { $ref: "#/components/schemas/Pegs" }
        step: { $ref: "#/components/schemas/Whole" }
        step_str: { $ref: "#/components/schemas/Digits" }
        remaining_moves: { $ref: "#/components/schemas/Whole" }
        remaining_moves_str: { $ref: "#/components/schemas/Digits" }
        position: { $ref: "#/components/schemas/Position" }
        next_move:
          description: Null at the end.
          oneOf:
            - $ref: "#/components/schemas/Move"
            - type: "null"
    Report:
      type: object
      additionalProperties: true
      required:
        - verdict
        - solved
        - moves_read
        - legal_moves
        - fewest_moves
        - fewest_moves_str
        - position
        - fault
        - reading
        - remaining_moves
        - remaining_moves_str
        - summary
      properties:
        verdict:
          description: |
            `optimal` is solved in no more than `fewest_moves`, and `solved` in more. `unfinished`
            is all legal, short of the goal. `illegal` is any illegal move, even after the goal.
          type: string
          enum: [optimal, solved, unfinished, illegal]
        solved: { type: boolean }
        moves_read: { $ref: "#/components/schemas/Tally" }
        legal_moves: { $ref: "#/components/schemas/Tally" }
        fewest_moves: { $ref: "#/components/schemas/Whole" }
        fewest_moves_str: { $ref: "#/components/schemas/Digits" }
        position:
          $ref: "#/components/schemas/Position"
          description: After the last legal move.
        fault:
          description: The first illegal move, or null.
          oneOf:
            - $ref: "#/components/schemas/Fault"
            - type: "null"
        reading: { $ref: "#/components/schemas/Reading" }
        remaining_moves:
          description: |
            What /count gives from `position` to the goal, or null where /count refuses.
          format: uint128
          if: {}
          then: { type: [integer, "null"], minimum: 0 }
        remaining_moves_str: { type: [string, "null"], pattern: "^[0-9]+$" }
        summary:
          description: The verdict, as one line for a person to read.
          type: string
    Fault:
      type: object
      additionalProperties: true
      required: [step, line, reason, detail]
      properties:
        step: { type: integer, format: int64, minimum: 1 }
        line: { type: integer, format: int64, minimum: 1 }
        reason:
          description: The first of these that applies.
          type: string
          enum: [no_such_peg, same_peg, empty_peg, wrong_disk, larger_on_smaller]
        detail: { type: string }
    Reading:
      description: What was taken as the list. Its lines are null if it holds no move.
      type: object
      additionalProperties: true
      required: [first_line, last_line, first_peg, first_disk, skipped_lines, first_skipped_line, template, names, doubt]
      properties:
        first_line: { $ref: "#/components/schemas/Line" }
        last_line: { $ref: "#/components/schemas/Line" }
        first_peg:
          description: How numbered pegs were counted; null for letters.
          type: [integer, "null"]
          minimum: 0
          maximum: 1
        first_disk:
          description: How disks were counted; null if none is named.
          type: [integer, "null"]
          minimum: 0
          maximum: 1
        skipped_lines:
          $ref: "#/components/schemas/Tally"
          description: Lines between the moves that were not blank, a comment or a move.
        first_skipped_line: { $ref: "#/components/schemas/Line" }
        template:
          description: The template that was given or learned, or null.
          type: [string, "null"]
        names:
          description: The pegs' names, if they were given or learned, or null.
          type: [array, "null"]
          items: { type: string }
        doubt:
          description: Null, or an oddity that cannot change the verdict, such as step numbers that jump.
          type: [string, "null"]
    Problem:
      description: RFC 9457 problem details.
      type: object
      additionalProperties: true
      required: [title, status, detail]
      properties:
        title: { type: string }
        status: { type: integer }
        detail:
          description: What was found and what is allowed. The wording may change.
          type: string
        max_disks:
          description: The cap, when `n` is over it.
          type: integer
        max_moves:
          description: The cap, when the response would hold more moves.
          type: integer
          format: int64
        reason:
          description: In a 422, what is unclear.
          type: string
          enum: [no_moves, unread_line, several_lists, unknown_pegs, other_reading, too_long]
        lines:
          description: |
            In a 422, the first 100 lines that it concerns, ascending. Within a JSON string they count
            from the start of that string.
          type: array
          items: { type: integer, format: int64, minimum: 1 }
