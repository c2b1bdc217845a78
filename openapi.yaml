openapi: 3.1.0
info:
  title: puzzle-judge
  version: 0.3.0
  description: 'Solves, judges, grades, validates and generates three contest puzzles. An option means the same in the query, in JSON and as a part of a form, and the body wins. Any body may be sent with `Content-Encoding: gzip`.'
  license:
    name: MIT
    identifier: MIT
servers:
- url: .
paths:
  /wipe:
    post:
      tags:
      - wipe
      operationId: solve_wipe
      summary: Blank out the unsupported words of a paragraph until none can fall
      security:
      - {}
      - token: []
      parameters:
      - name: format
        in: query
        description: '`text` gives `output` alone, as does an `Accept` that prefers `text/plain`.'
        schema:
          type: string
          enum:
          - json
          - text
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WipeRequest'
            example:
              input: |
                2
                ACM is
                **
                #
                in this world
                you are in*side
                the world
                *
                #
          text/plain:
            schema:
              type: string
            example: |
              2
              ACM is
              **
              #
              in this world
              you are in*side
              the world
              *
              #
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/WipeForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
            Puzzle-Judge-Warnings:
              description: 'With plain text: the codes of any warnings.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WipeAnswerReply'
              example:
                problem: wipe
                output: |
                  ACM
                  **
                  #

                  you       *
                  the
                  *
                  #
                answers:
                - lines:
                  - ACM
                  - '**'
                  wiped:
                  - is
                - lines:
                  - ''
                  - you       *
                  - the
                  - '*'
                  wiped:
                  - world
                  - side
                  - in
                  - are
                  - this
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
            text/plain:
              schema:
                type: string
              example: |
                ACM
                **
                #

                you       *
                the
                *
                #
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /wipe/judge:
    post:
      tags:
      - wipe
      operationId: judge_wipe
      summary: Judge a contestant's output
      security:
      - {}
      - token: []
      parameters:
      - name: failure
        in: query
        description: The verdict, with a score of 0, whatever the `output`.
        schema:
          $ref: '#/components/schemas/RunFailure'
      - name: pass_at
        in: query
        description: 'Makes a scored problem pass-fail: a test passes with this share of its score.'
        schema:
          type: number
          format: double
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JudgeRequest'
            example:
              input: |
                2
                ACM is
                **
                #
                in this world
                you are in*side
                the world
                *
                #
              output: |
                xCM
                **
                #

                you       *
                the
                *
                #
              expected: |
                ACM
                **
                #

                you       *
                the
                *
                #
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/JudgeForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JudgementReply'
              example:
                problem: wipe
                verdict: wrong_answer
                score: 0.0
                correct: 1
                total: 2
                first_difference:
                  case: 1
                  line: 1
                  column: 1
                  expected: ACM
                  found: xCM
                  reason: The word "ACM" stays at line 1, column 1 of the paragraph, and must be printed exactly, in its own case.
                  place:
                    line: 1
                    column: 1
                    lines: 1
                    columns: 3
                  case_input: |
                    1
                    ACM is
                    **
                    #
                feedback: 'Wrong answer: 1 of 2 right.'
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /wipe/grade:
    post:
      tags:
      - wipe
      operationId: grade_wipe
      summary: Judge one submission's outputs on many tests
      security:
      - {}
      - token: []
      parameters:
      - name: pass_at
        in: query
        description: 'Makes a scored problem pass-fail: a test passes with this share of its score.'
        schema:
          type: number
          format: double
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradeRequest'
            example:
              tests:
              - input: |
                  2
                  ACM is
                  **
                  #
                  in this world
                  you are in*side
                  the world
                  *
                  #
                output: |
                  xCM
                  **
                  #

                  you       *
                  the
                  *
                  #
                expected: |
                  ACM
                  **
                  #

                  you       *
                  the
                  *
                  #
              - recipe:
                  seed: 1
                  size: small
                  version: 5
                failure: time_limit_exceeded
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/GradeForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GradeReply'
              example:
                problem: wipe
                verdict: wrong_answer
                score: 0.0
                passed: 0
                total: 2
                first_failed: '1'
                feedback: 'Wrong answer: 0 of 2 tests passed, and the first to fail was number 1.'
                tests:
                - name: '1'
                  verdict: wrong_answer
                  score: 0.0
                  correct: 1
                  total: 2
                  first_difference:
                    case: 1
                    line: 1
                    column: 1
                    expected: ACM
                    found: xCM
                    reason: The word "ACM" stays at line 1, column 1 of the paragraph, and must be printed exactly, in its own case.
                    place:
                      line: 1
                      column: 1
                      lines: 1
                      columns: 3
                    case_input: |
                      1
                      ACM is
                      **
                      #
                - name: '2'
                  verdict: time_limit_exceeded
                  score: 0.0
                  correct: 0
                  total: 3
                  first_difference: null
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /wipe/validate:
    post:
      tags:
      - wipe
      operationId: validate_wipe
      summary: Check an input against the rules of the statement
      security:
      - {}
      - token: []
      parameters:
      - name: version
        in: query
        description: 'The generator whose bounds to hold it to: by default the newest.'
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WipeValidateRequest'
            example:
              input: |
                2
                ACM is
                **
                #
                in this world
                you are in*side
                the world
                *
                #
          text/plain:
            schema:
              type: string
            example: |
              2
              ACM is
              **
              #
              in this world
              you are in*side
              the world
              *
              #
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/WipeValidateForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ValidationReply'
              example:
                problem: wipe
                valid: true
                violations: []
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /wipe/generate:
    post:
      tags:
      - wipe
      operationId: generate_wipe
      summary: Generate a test, fresh or from a seed
      security:
      - {}
      - token: []
      parameters:
      - name: only
        in: query
        description: Gives that file alone, as plain text.
        schema:
          $ref: '#/components/schemas/Only'
      - name: seed
        in: query
        description: Up to 2^53-1. Needed to judge; otherwise drawn if absent.
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: size
        in: query
        description: 'A test for practice: `small`, the default, is readable, `edge` has corners, and `max` is large.'
        schema:
          $ref: '#/components/schemas/Size'
      - name: test
        in: query
        description: In place of `size`, the name of a test of the suite, such as `01-tiny`.
        schema:
          type: string
      - name: version
        in: query
        description: The generator. Needed to judge; otherwise the newest.
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: text
        in: query
        description: The line to make the test from, if the problem takes a text.
        schema:
          type: string
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Recipe'
            example:
              seed: 1
              size: small
              version: 5
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/GenerateForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
            Puzzle-Judge-Warnings:
              description: 'With plain text: the codes of any warnings.'
              schema:
                type: string
            Puzzle-Judge-Recipe:
              description: 'With `only`: the recipe, as it is written in a query.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GenerationReply'
              example:
                problem: wipe
                seed: 1
                size: small
                version: 5
                recipe:
                  seed: 1
                  size: small
                  version: 5
                input: "3\n qff * vzc*wnh  eulhx i  ojctl \n m * y*ljam hm  M I I*rmnwk*\n hq  wnh  r*HM f * s  j * uajx * \n  zsj * rs*yj t*xp I * olov \nvh * r nsi*lehg * hq*ywxtpf \n*** *     *   **     ** *    *\n#\n fpleiw  feocnn FPLEIW * x*FPLEIW \n kol ec  k*FPLEIW  KOL mxyxh \n  gnc*us * hiro qwhiiv * FEOCNN \n gowef*KOL * dtzsh lzqs  FPLEIW \nqts a * hwlk sogb  m * qf rvyj \n    *  ***      *          *  \n#\n n N t*a  tub  blwx*nywtni*\n pvxmi * pvxmi  ogp  nywtni xwu \nnywtni  hfz hlkw*n ewox  x tenn \n mmmcy * N bt*hfz wgc * lfwt  \ncml qsn*kcvohj fdlwn xwu uojgpo \n  *  *    *              *  **\n#\n"
                expected: |2
                   qff * vzc*wnh        i  ojctl
                     * y*ljam hm       *rmnwk*
                       wnh   *HM f *      * uajx *
                    zsj *   *yj t*xp   * olov
                  vh *      *lehg *   *ywxtpf
                  *** *     *   **     ** *    *
                  #
                   fpleiw  feocnn FPLEIW * x*FPLEIW
                   kol ec  k*FPLEIW  KOL mxyxh
                    gnc*us * hiro qwhiiv * FEOCNN
                   gowef*KOL * dtzsh lzqs  FPLEIW
                      a * hwlk sogb    *    rvyj
                      *  ***      *          *
                  #
                     N t*a  tub  blwx*nywtni*
                   pvxmi * pvxmi  ogp  nywtni
                  nywtni      hlkw*  ewox  x tenn
                   mmmcy * N bt*        * lfwt
                  cml qsn*kcvohj           uojgpo
                    *  *    *              *  **
                  #
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
            text/plain:
              schema:
                type: string
              example: "3\n qff * vzc*wnh  eulhx i  ojctl \n m * y*ljam hm  M I I*rmnwk*\n hq  wnh  r*HM f * s  j * uajx * \n  zsj * rs*yj t*xp I * olov \nvh * r nsi*lehg * hq*ywxtpf \n*** *     *   **     ** *    *\n#\n fpleiw  feocnn FPLEIW * x*FPLEIW \n kol ec  k*FPLEIW  KOL mxyxh \n  gnc*us * hiro qwhiiv * FEOCNN \n gowef*KOL * dtzsh lzqs  FPLEIW \nqts a * hwlk sogb  m * qf rvyj \n    *  ***      *          *  \n#\n n N t*a  tub  blwx*nywtni*\n pvxmi * pvxmi  ogp  nywtni xwu \nnywtni  hfz hlkw*n ewox  x tenn \n mmmcy * N bt*hfz wgc * lfwt  \ncml qsn*kcvohj fdlwn xwu uojgpo \n  *  *    *              *  **\n#\n"
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /wipe/suite:
    post:
      tags:
      - wipe
      operationId: suite_wipe
      summary: List the tests that a contest should use
      security:
      - {}
      - token: []
      parameters:
      - name: seed
        in: query
        description: Up to 2^53-1, and drawn if absent. Whoever knows it can make the tests.
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: version
        in: query
        description: 'The generator: by default the newest. With it, a seed gives the same bytes in every release.'
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WipeSuiteRequest'
            example: {}
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/WipeSuiteForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SuiteReply'
              example:
                problem: wipe
                seed: 1
                version: 5
                tests:
                - name: 01-tiny
                  description: Each paragraph of one or two lines of at most one character.
                  recipe:
                    seed: 1
                    test: 01-tiny
                    version: 5
                  output_limit_bytes: 17639
                - name: 02-rules
                  description: One rule of the statement in each paragraph.
                  recipe:
                    seed: 1
                    test: 02-rules
                    version: 5
                  output_limit_bytes: 18176
                - name: 03-supports
                  description: An asterisk or a word in each place under a word, and just beside it.
                  recipe:
                    seed: 1
                    test: 03-supports
                    version: 5
                  output_limit_bytes: 18835
                - name: 04-grids
                  description: Each grid of three lines and two columns, side by side.
                  recipe:
                    seed: 1
                    test: 04-grids
                    version: 5
                  output_limit_bytes: 21191
                - name: 05-grids
                  description: Each grid of three lines and two columns, side by side.
                  recipe:
                    seed: 1
                    test: 05-grids
                    version: 5
                  output_limit_bytes: 21210
                - name: 06-grids
                  description: Each grid of three lines and two columns, side by side.
                  recipe:
                    seed: 1
                    test: 06-grids
                    version: 5
                  output_limit_bytes: 21209
                - name: 07-grids
                  description: Each grid of three lines and two columns, side by side.
                  recipe:
                    seed: 1
                    test: 07-grids
                    version: 5
                  output_limit_bytes: 21198
                - name: 08-grids
                  description: Each grid of three lines and two columns, side by side.
                  recipe:
                    seed: 1
                    test: 08-grids
                    version: 5
                  output_limit_bytes: 21190
                - name: 09-lookalikes
                  description: Different words that a hash, a prefix or a search would take for one.
                  recipe:
                    seed: 1
                    test: 09-lookalikes
                    version: 5
                  output_limit_bytes: 18537
                - name: 10-chains
                  description: The longest and widest cascades that a small paragraph holds.
                  recipe:
                    seed: 1
                    test: 10-chains
                    version: 5
                  output_limit_bytes: 19622
                - name: 11-fresh-start
                  description: Each paragraph has the last one's words and places, with other fates.
                  recipe:
                    seed: 1
                    test: 11-fresh-start
                    version: 5
                  output_limit_bytes: 18644
                - name: 12-cascades
                  description: Small random paragraphs with many copies and many rounds.
                  recipe:
                    seed: 1
                    test: 12-cascades
                    version: 5
                  output_limit_bytes: 19981
                - name: 13-cascades
                  description: Small random paragraphs with many copies and many rounds.
                  recipe:
                    seed: 1
                    test: 13-cascades
                    version: 5
                  output_limit_bytes: 20282
                - name: 14-cascades
                  description: Small random paragraphs with many copies and many rounds.
                  recipe:
                    seed: 1
                    test: 14-cascades
                    version: 5
                  output_limit_bytes: 20422
                - name: 15-cascades
                  description: Small random paragraphs with many copies and many rounds.
                  recipe:
                    seed: 1
                    test: 15-cascades
                    version: 5
                  output_limit_bytes: 20147
                - name: 16-cascades
                  description: Small random paragraphs with many copies and many rounds.
                  recipe:
                    seed: 1
                    test: 16-cascades
                    version: 5
                  output_limit_bytes: 20195
                - name: 17-cascades
                  description: Small random paragraphs with many copies and many rounds.
                  recipe:
                    seed: 1
                    test: 17-cascades
                    version: 5
                  output_limit_bytes: 19827
                - name: 18-cascades
                  description: Small random paragraphs with many copies and many rounds.
                  recipe:
                    seed: 1
                    test: 18-cascades
                    version: 5
                  output_limit_bytes: 19964
                - name: 19-cascades
                  description: Small random paragraphs with many copies and many rounds.
                  recipe:
                    seed: 1
                    test: 19-cascades
                    version: 5
                  output_limit_bytes: 20057
                - name: 20-alone
                  description: An input of one paragraph.
                  recipe:
                    seed: 1
                    test: 20-alone
                    version: 5
                  output_limit_bytes: 17604
                - name: 21-margins
                  description: An input that starts and ends with an empty line, a blank one or no line.
                  recipe:
                    seed: 1
                    test: 21-margins
                    version: 5
                  output_limit_bytes: 17648
                - name: 22-margins
                  description: An input that starts and ends with an empty line, a blank one or no line.
                  recipe:
                    seed: 1
                    test: 22-margins
                    version: 5
                  output_limit_bytes: 17676
                - name: 23-margins
                  description: An input that starts and ends with an empty line, a blank one or no line.
                  recipe:
                    seed: 1
                    test: 23-margins
                    version: 5
                  output_limit_bytes: 17645
                - name: 24-keywords
                  description: Words that mean something to a programming language.
                  recipe:
                    seed: 1
                    test: 24-keywords
                    version: 5
                  output_limit_bytes: 17709
                - name: 25-medium
                  description: Random paragraphs that grow and shrink from one to the next.
                  recipe:
                    seed: 1
                    test: 25-medium
                    version: 5
                  output_limit_bytes: 116430
                - name: 26-collisions
                  description: Different words that share a well-known hash.
                  recipe:
                    seed: 1
                    test: 26-collisions
                    version: 5
                  output_limit_bytes: 34312
                - name: 27-each-column
                  description: Long words that differ in one column, and have a support in that one alone.
                  recipe:
                    seed: 1
                    test: 27-each-column
                    version: 5
                  output_limit_bytes: 224189
                - name: 28-long-words
                  description: Words up to a line long that differ little, or share a 64-bit hash.
                  recipe:
                    seed: 1
                    test: 28-long-words
                    version: 5
                  output_limit_bytes: 341602
                - name: 29-long-copies
                  description: Words up to a line long that fall with a copy in other columns.
                  recipe:
                    seed: 1
                    test: 29-long-copies
                    version: 5
                  output_limit_bytes: 230765
                - name: 30-counters
                  description: Words with more supports than 8 or 16 bits can count.
                  recipe:
                    seed: 1
                    test: 30-counters
                    version: 5
                  output_limit_bytes: 218364
                - name: 31-tallest
                  description: The most lines, in towers that fall and stand, with a line too wide to pad to.
                  recipe:
                    seed: 1
                    test: 31-tallest
                    version: 5
                  output_limit_bytes: 177463
                - name: 32-most-words
                  description: The most bytes, and the most words in one line, most of them copies of one.
                  recipe:
                    seed: 1
                    test: 32-most-words
                    version: 5
                  output_limit_bytes: 417484
                - name: 33-avalanche
                  description: The most different words, which all come loose in one round.
                  recipe:
                    seed: 1
                    test: 33-avalanche
                    version: 5
                  output_limit_bytes: 137602
                - name: 34-shelf
                  description: A line full of different words, which fall with the one word under them.
                  recipe:
                    seed: 1
                    test: 34-shelf
                    version: 5
                  output_limit_bytes: 217484
                - name: 35-bricks
                  description: The most words, each of which rests on two others.
                  recipe:
                    seed: 1
                    test: 35-bricks
                    version: 5
                  output_limit_bytes: 138284
                - name: 36-birthday
                  description: So many different words that two may well share any 30-bit hash.
                  recipe:
                    seed: 1
                    test: 36-birthday
                    version: 5
                  output_limit_bytes: 228484
                - name: 37-birthday
                  description: So many different words that two may well share any 30-bit hash.
                  recipe:
                    seed: 1
                    test: 37-birthday
                    version: 5
                  output_limit_bytes: 228484
                - name: 38-birthday
                  description: So many different words that two may well share any 30-bit hash.
                  recipe:
                    seed: 1
                    test: 38-birthday
                    version: 5
                  output_limit_bytes: 228484
                - name: 39-birthday
                  description: So many different words that two may well share any 30-bit hash.
                  recipe:
                    seed: 1
                    test: 39-birthday
                    version: 5
                  output_limit_bytes: 228484
                - name: 40-bridge
                  description: A line-long word that loses its supports one at a time, and stands or falls.
                  recipe:
                    seed: 1
                    test: 40-bridge
                    version: 5
                  output_limit_bytes: 317643
                - name: 41-bridge
                  description: A line-long word that loses its supports one at a time, and stands or falls.
                  recipe:
                    seed: 1
                    test: 41-bridge
                    version: 5
                  output_limit_bytes: 317642
                - name: 42-relay
                  description: A cascade from copy to copy, the longest for one order of rescanning.
                  recipe:
                    seed: 1
                    test: 42-relay
                    version: 5
                  output_limit_bytes: 287751
                - name: 43-relay
                  description: A cascade from copy to copy, the longest for one order of rescanning.
                  recipe:
                    seed: 1
                    test: 43-relay
                    version: 5
                  output_limit_bytes: 257839
                - name: 44-relay
                  description: A cascade from copy to copy, the longest for one order of rescanning.
                  recipe:
                    seed: 1
                    test: 44-relay
                    version: 5
                  output_limit_bytes: 257447
                - name: 45-deepest
                  description: Nearly the most words, in one chain of falls.
                  recipe:
                    seed: 1
                    test: 45-deepest
                    version: 5
                  output_limit_bytes: 200735
                - name: 46-most-letters
                  description: The most letters, in words that share no beginning.
                  recipe:
                    seed: 1
                    test: 46-most-letters
                    version: 5
                  output_limit_bytes: 417482
                - name: 47-solid-block
                  description: The most letters that have something right under them.
                  recipe:
                    seed: 1
                    test: 47-solid-block
                    version: 5
                  output_limit_bytes: 418110
                - name: 48-most-copies
                  description: The most words, all copies of one, and all in the last line.
                  recipe:
                    seed: 1
                    test: 48-most-copies
                    version: 5
                  output_limit_bytes: 107483
                - name: 49-most-falls
                  description: The most different words, in one line and in one round of falls.
                  recipe:
                    seed: 1
                    test: 49-most-falls
                    version: 5
                  output_limit_bytes: 134678
                - name: 50-most-contacts
                  description: The most words that rest on one word and hold another up.
                  recipe:
                    seed: 1
                    test: 50-most-contacts
                    version: 5
                  output_limit_bytes: 197473
                - name: 51-most-rounds
                  description: The longest cascade that the bounds allow, in the tallest towers.
                  recipe:
                    seed: 1
                    test: 51-most-rounds
                    version: 5
                  output_limit_bytes: 167482
                - name: 52-asterisks
                  description: More asterisks than the widest line has columns.
                  recipe:
                    seed: 1
                    test: 52-asterisks
                    version: 5
                  output_limit_bytes: 218891
                - name: 53-rubble-twice
                  description: Two large paragraphs of the same words, with other places and fates in each.
                  recipe:
                    seed: 1
                    test: 53-rubble-twice
                    version: 5
                  output_limit_bytes: 397884
                - name: 54-rubble-twice
                  description: Two large paragraphs of the same words, with other places and fates in each.
                  recipe:
                    seed: 1
                    test: 54-rubble-twice
                    version: 5
                  output_limit_bytes: 302520
                - name: 55-widest-twice
                  description: Two of the widest lines of the same words, with other fates in each.
                  recipe:
                    seed: 1
                    test: 55-widest-twice
                    version: 5
                  output_limit_bytes: 417481
                - name: 56-block-twice
                  description: Two paragraphs that share the most letters, with opposite fates.
                  recipe:
                    seed: 1
                    test: 56-block-twice
                    version: 5
                  output_limit_bytes: 417667
                - name: 57-twice
                  description: Two paragraphs that share the most copies, supports or rounds.
                  recipe:
                    seed: 1
                    test: 57-twice
                    version: 5
                  output_limit_bytes: 79493
                - name: 58-twice
                  description: Two paragraphs that share the most copies, supports or rounds.
                  recipe:
                    seed: 1
                    test: 58-twice
                    version: 5
                  output_limit_bytes: 413806
                - name: 59-twice
                  description: Two paragraphs that share the most copies, supports or rounds.
                  recipe:
                    seed: 1
                    test: 59-twice
                    version: 5
                  output_limit_bytes: 200535
                - name: 60-each-twice
                  description: The most paragraphs, two of each large kind, which share the most words.
                  recipe:
                    seed: 1
                    test: 60-each-twice
                    version: 5
                  output_limit_bytes: 208007
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /hangul:
    post:
      tags:
      - hangul
      operationId: solve_hangul
      summary: Read a simplified Korean word from a bitmap
      security:
      - {}
      - token: []
      parameters:
      - name: format
        in: query
        description: '`text` gives `output` alone, as does an `Accept` that prefers `text/plain`.'
        schema:
          type: string
          enum:
          - json
          - text
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HangulRequest'
            example:
              input: |
                5 29
                .............................
                .###.#..#...###.#....#...#...
                ...#.##.#.....#.#....##..#...
                ...#.#..###...#.###..#...###.
                .............................
                0 0
          text/plain:
            schema:
              type: string
            example: |
              5 29
              .............................
              .###.#..#...###.#....#...#...
              ...#.##.#.....#.#....##..#...
              ...#.#..###...#.###..#...###.
              .............................
              0 0
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/HangulForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
            Puzzle-Judge-Warnings:
              description: 'With plain text: the codes of any warnings.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HangulAnswerReply'
              example:
                problem: hangul
                output: |
                  gangnan
                answers:
                - sound: gangnan
                  letters:
                  - sound: g
                    jamo: ㄱ
                    block: 1
                    row: 2
                    column: 2
                    width: 3
                    height: 3
                  - sound: a
                    jamo: ㅏ
                    block: 2
                    row: 2
                    column: 6
                    width: 2
                    height: 3
                  - sound: n
                    jamo: ㄴ
                    block: 3
                    row: 2
                    column: 9
                    width: 3
                    height: 3
                  - sound: g
                    jamo: ㄱ
                    block: 4
                    row: 2
                    column: 13
                    width: 3
                    height: 3
                  - sound: n
                    jamo: ㄴ
                    block: 5
                    row: 2
                    column: 17
                    width: 3
                    height: 3
                  - sound: a
                    jamo: ㅏ
                    block: 6
                    row: 2
                    column: 22
                    width: 2
                    height: 3
                  - sound: n
                    jamo: ㄴ
                    block: 7
                    row: 2
                    column: 26
                    width: 3
                    height: 3
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
            text/plain:
              schema:
                type: string
              example: |
                gangnan
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /hangul/judge:
    post:
      tags:
      - hangul
      operationId: judge_hangul
      summary: Judge a contestant's output
      security:
      - {}
      - token: []
      parameters:
      - name: failure
        in: query
        description: The verdict, with a score of 0, whatever the `output`.
        schema:
          $ref: '#/components/schemas/RunFailure'
      - name: pass_at
        in: query
        description: 'Makes a scored problem pass-fail: a test passes with this share of its score.'
        schema:
          type: number
          format: double
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JudgeRequest'
            example:
              input: |
                5 29
                .............................
                .###.#..#...###.#....#...#...
                ...#.##.#.....#.#....##..#...
                ...#.#..###...#.###..#...###.
                .............................
                0 0
              output: |
                xangnan
              expected: |
                gangnan
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/JudgeForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JudgementReply'
              example:
                problem: hangul
                verdict: wrong_answer
                score: 0.0
                correct: 0
                total: 1
                first_difference:
                  case: 1
                  line: 1
                  column: 1
                  expected: gangnan
                  found: xangnan
                  reason: Letter 1 is the ㄱ in rows 2 to 4 and columns 2 to 4 of the image, which sounds "g".
                  place:
                    line: 2
                    column: 2
                    lines: 3
                    columns: 3
                  case_input: |
                    5 29
                    .............................
                    .###.#..#...###.#....#...#...
                    ...#.##.#.....#.#....##..#...
                    ...#.#..###...#.###..#...###.
                    .............................
                    0 0
                feedback: 'Wrong answer: 0 of 1 right.'
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /hangul/grade:
    post:
      tags:
      - hangul
      operationId: grade_hangul
      summary: Judge one submission's outputs on many tests
      security:
      - {}
      - token: []
      parameters:
      - name: pass_at
        in: query
        description: 'Makes a scored problem pass-fail: a test passes with this share of its score.'
        schema:
          type: number
          format: double
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradeRequest'
            example:
              tests:
              - input: |
                  5 29
                  .............................
                  .###.#..#...###.#....#...#...
                  ...#.##.#.....#.#....##..#...
                  ...#.#..###...#.###..#...###.
                  .............................
                  0 0
                output: |
                  xangnan
                expected: |
                  gangnan
              - recipe:
                  seed: 1
                  size: small
                  version: 5
                failure: time_limit_exceeded
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/GradeForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GradeReply'
              example:
                problem: hangul
                verdict: wrong_answer
                score: 0.0
                passed: 0
                total: 2
                first_failed: '1'
                feedback: 'Wrong answer: 0 of 2 tests passed, and the first to fail was number 1.'
                tests:
                - name: '1'
                  verdict: wrong_answer
                  score: 0.0
                  correct: 0
                  total: 1
                  first_difference:
                    case: 1
                    line: 1
                    column: 1
                    expected: gangnan
                    found: xangnan
                    reason: Letter 1 is the ㄱ in rows 2 to 4 and columns 2 to 4 of the image, which sounds "g".
                    place:
                      line: 2
                      column: 2
                      lines: 3
                      columns: 3
                    case_input: |
                      5 29
                      .............................
                      .###.#..#...###.#....#...#...
                      ...#.##.#.....#.#....##..#...
                      ...#.#..###...#.###..#...###.
                      .............................
                      0 0
                - name: '2'
                  verdict: time_limit_exceeded
                  score: 0.0
                  correct: 0
                  total: 3
                  first_difference: null
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /hangul/validate:
    post:
      tags:
      - hangul
      operationId: validate_hangul
      summary: Check an input against the rules of the statement
      security:
      - {}
      - token: []
      parameters:
      - name: version
        in: query
        description: 'The generator whose bounds to hold it to: by default the newest.'
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HangulValidateRequest'
            example:
              input: |
                5 29
                .............................
                .###.#..#...###.#....#...#...
                ...#.##.#.....#.#....##..#...
                ...#.#..###...#.###..#...###.
                .............................
                0 0
          text/plain:
            schema:
              type: string
            example: |
              5 29
              .............................
              .###.#..#...###.#....#...#...
              ...#.##.#.....#.#....##..#...
              ...#.#..###...#.###..#...###.
              .............................
              0 0
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/HangulValidateForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ValidationReply'
              example:
                problem: hangul
                valid: true
                violations: []
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /hangul/generate:
    post:
      tags:
      - hangul
      operationId: generate_hangul
      summary: Generate a test, fresh or from a seed
      security:
      - {}
      - token: []
      parameters:
      - name: only
        in: query
        description: Gives that file alone, as plain text.
        schema:
          $ref: '#/components/schemas/Only'
      - name: seed
        in: query
        description: Up to 2^53-1. Needed to judge; otherwise drawn if absent.
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: size
        in: query
        description: 'A test for practice: `small`, the default, is readable, `edge` has corners, and `max` is large.'
        schema:
          $ref: '#/components/schemas/Size'
      - name: test
        in: query
        description: In place of `size`, the name of a test of the suite, such as `01-tiny`.
        schema:
          type: string
      - name: version
        in: query
        description: The generator. Needed to judge; otherwise the newest.
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: text
        in: query
        description: The line to make the test from, if the problem takes a text.
        schema:
          type: string
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Recipe'
            example:
              seed: 1
              size: small
              version: 5
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/GenerateForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
            Puzzle-Judge-Warnings:
              description: 'With plain text: the codes of any warnings.'
              schema:
                type: string
            Puzzle-Judge-Recipe:
              description: 'With `only`: the recipe, as it is written in a query.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GenerationReply'
              example:
                problem: hangul
                seed: 1
                size: small
                version: 5
                recipe:
                  seed: 1
                  size: small
                  version: 5
                input: |
                  12 40
                  ........................................
                  .........................#..............
                  .#................###....#.......####...
                  .#......#..........#...###..........#...
                  .###...##..#.......#.....#..........#...
                  .#......#..#.......#.....#....#.....#...
                  .#.........#.......#..........#.....#...
                  ...........#...........#.....###........
                  ..#........######.#....#####..........#.
                  .##....#..........###..#.........######.
                  ..#...................................#.
                  ........................................
                  12 40
                  ........................................
                  .............#.................#........
                  .#...........#.......#..#......#........
                  .#....#####..#.......#..#......#........
                  .#......#....####...###.#......#........
                  ........#....#..........#.....##........
                  .#......#....#......#...###....#........
                  .#......#....#......#...#......#........
                  .##.....#...........#...#......#........
                  .#......#...........#...#......#........
                  .#......#...........#...#...............
                  ........................................
                  12 40
                  ........................................
                  ......#........#...###........#.........
                  ....#.#.......###...#.........#.........
                  ....#...............#.....#...#.........
                  ....#..........#..........#...#.........
                  ....#..........#..........#...#.........
                  .####.#####....#..........#...#.........
                  ....#...#.....##..........#...#.........
                  ....#...#......#...#####....#####.......
                  ....#..........#.....#..................
                  ....#..........#........................
                  ........................................
                  0 0
                expected: |
                  aeoeoinuneoaogeo
                  iauaoiaeo
                  eoiuoeouuio
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
            text/plain:
              schema:
                type: string
              example: |
                12 40
                ........................................
                .........................#..............
                .#................###....#.......####...
                .#......#..........#...###..........#...
                .###...##..#.......#.....#..........#...
                .#......#..#.......#.....#....#.....#...
                .#.........#.......#..........#.....#...
                ...........#...........#.....###........
                ..#........######.#....#####..........#.
                .##....#..........###..#.........######.
                ..#...................................#.
                ........................................
                12 40
                ........................................
                .............#.................#........
                .#...........#.......#..#......#........
                .#....#####..#.......#..#......#........
                .#......#....####...###.#......#........
                ........#....#..........#.....##........
                .#......#....#......#...###....#........
                .#......#....#......#...#......#........
                .##.....#...........#...#......#........
                .#......#...........#...#......#........
                .#......#...........#...#...............
                ........................................
                12 40
                ........................................
                ......#........#...###........#.........
                ....#.#.......###...#.........#.........
                ....#...............#.....#...#.........
                ....#..........#..........#...#.........
                ....#..........#..........#...#.........
                .####.#####....#..........#...#.........
                ....#...#.....##..........#...#.........
                ....#...#......#...#####....#####.......
                ....#..........#.....#..................
                ....#..........#........................
                ........................................
                0 0
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /hangul/suite:
    post:
      tags:
      - hangul
      operationId: suite_hangul
      summary: List the tests that a contest should use
      security:
      - {}
      - token: []
      parameters:
      - name: seed
        in: query
        description: Up to 2^53-1, and drawn if absent. Whoever knows it can make the tests.
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: version
        in: query
        description: 'The generator: by default the newest. With it, a seed gives the same bytes in every release.'
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HangulSuiteRequest'
            example: {}
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/HangulSuiteForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SuiteReply'
              example:
                problem: hangul
                seed: 1
                version: 5
                tests:
                - name: 01-tiny
                  description: Each letter, at each size and place, in the smallest image.
                  recipe:
                    seed: 1
                    test: 01-tiny
                    version: 5
                  output_limit_bytes: 59133
                - name: 02-strokes
                  description: Each letter with strokes of each length that a small image holds.
                  recipe:
                    seed: 1
                    test: 02-strokes
                    version: 5
                  output_limit_bytes: 167830
                - name: 03-pairs
                  description: Each two small letters side by side, at each height, one column apart.
                  recipe:
                    seed: 1
                    test: 03-pairs
                    version: 5
                  output_limit_bytes: 331902
                - name: 04-blocks
                  description: Each two small letters in a block, with either the wider.
                  recipe:
                    seed: 1
                    test: 04-blocks
                    version: 5
                  output_limit_bytes: 377267
                - name: 05-blocks
                  description: Each two small letters in a block, with either the wider.
                  recipe:
                    seed: 1
                    test: 05-blocks
                    version: 5
                  output_limit_bytes: 372203
                - name: 06-blocks
                  description: Each two small letters in a block, with either the wider.
                  recipe:
                    seed: 1
                    test: 06-blocks
                    version: 5
                  output_limit_bytes: 376011
                - name: 07-gaps
                  description: Two letters as far apart as a small image allows, in a row or in a block.
                  recipe:
                    seed: 1
                    test: 07-gaps
                    version: 5
                  output_limit_bytes: 200082
                - name: 08-crowds
                  description: Small random words of letters and blocks, in images of mixed sizes.
                  recipe:
                    seed: 1
                    test: 08-crowds
                    version: 5
                  output_limit_bytes: 450209
                - name: 09-alone
                  description: An input of one image.
                  recipe:
                    seed: 1
                    test: 09-alone
                    version: 5
                  output_limit_bytes: 52619
                - name: 10-medium
                  description: Random words in images that grow and shrink from one to the next.
                  recipe:
                    seed: 1
                    test: 10-medium
                    version: 5
                  output_limit_bytes: 431488
                - name: 11-extremes
                  description: The longest strokes and gaps, and letters in the far corners.
                  recipe:
                    seed: 1
                    test: 11-extremes
                    version: 5
                  output_limit_bytes: 642312
                - name: 12-powers-of-two
                  description: Strokes that are about as long as a power of two.
                  recipe:
                    seed: 1
                    test: 12-powers-of-two
                    version: 5
                  output_limit_bytes: 238645
                - name: 13-longest-words
                  description: The most letters in an image, and the longest sound.
                  recipe:
                    seed: 1
                    test: 13-longest-words
                    version: 5
                  output_limit_bytes: 66521
                - name: 14-most-images
                  description: The most images, with ink that comes back to a pixel after 256 of them.
                  recipe:
                    seed: 1
                    test: 14-most-images
                    version: 5
                  output_limit_bytes: 431497
                - name: 15-most-letters
                  description: The most letters, some of them as tall as fit in a block.
                  recipe:
                    seed: 1
                    test: 15-most-letters
                    version: 5
                  output_limit_bytes: 321504
                - name: 16-longest-output
                  description: The most images and the most letters, all with the longest sound.
                  recipe:
                    seed: 1
                    test: 16-longest-output
                    version: 5
                  output_limit_bytes: 482433
                - name: 17-most-bytes
                  description: The most bytes, in the largest images.
                  recipe:
                    seed: 1
                    test: 17-most-bytes
                    version: 5
                  output_limit_bytes: 1054427
                - name: 18-twice
                  description: Each kind of the fullest image, followed by another of that kind.
                  recipe:
                    seed: 1
                    test: 18-twice
                    version: 5
                  output_limit_bytes: 491081
                - name: 19-most-lines
                  description: The most lines and the most groups, in the narrowest images.
                  recipe:
                    seed: 1
                    test: 19-most-lines
                    version: 5
                  output_limit_bytes: 1179615
                - name: 20-most-ink
                  description: The most ink, in the tallest strokes.
                  recipe:
                    seed: 1
                    test: 20-most-ink
                    version: 5
                  output_limit_bytes: 1054434
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /fill:
    post:
      tags:
      - fill
      operationId: solve_fill
      summary: Restore the letters hidden by `#` in English prose
      security:
      - {}
      - token: []
      parameters:
      - name: format
        in: query
        description: '`text` gives `output` alone, as does an `Accept` that prefers `text/plain`. `restored` gives the text itself, with its blanks filled.'
        schema:
          type: string
          enum:
          - json
          - text
          - restored
      - name: blank
        in: query
        description: One character that marks a blank, so that `#` is ordinary text. It may be no letter, digit or whitespace.
        schema:
          description: The character that stands for a hidden letter.
          type: string
      - name: min_confidence
        in: query
        description: From 0, the default, to 1. A blank that is less sure keeps its mark.
        schema:
          type: number
          format: float
      - name: engine
        in: query
        description: By default `llm` or else `neural`, if it is set up, with `embedded` in its place if it fails or is late. For an engine that is named, those are errors.
        schema:
          $ref: '#/components/schemas/Engine'
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FillRequest'
            example:
              input: |
                Ada Lovel#ce (1815–1852) was an English mathematician, known #or her work on an early #omputer. She met Charles Babbage when she was sev#nteen, and he showed her a model of his calcul#ting machine. Ten years l#ter she transl#ted an article about his next d#sign, the Analytical Engine, and added no#es of her own that were much lo#ger than the article itself. One of th#m sets out, step by st#p, how the machine could work out a series of numb#rs. The engine was never b#ilt, but that note is oft#n called the first pub#ished program. She also s#ggested that such a machine might one day co#pose music. A programming lang#age is named aft#r her.
          text/plain:
            schema:
              type: string
            example: |
              Ada Lovel#ce (1815–1852) was an English mathematician, known #or her work on an early #omputer. She met Charles Babbage when she was sev#nteen, and he showed her a model of his calcul#ting machine. Ten years l#ter she transl#ted an article about his next d#sign, the Analytical Engine, and added no#es of her own that were much lo#ger than the article itself. One of th#m sets out, step by st#p, how the machine could work out a series of numb#rs. The engine was never b#ilt, but that note is oft#n called the first pub#ished program. She also s#ggested that such a machine might one day co#pose music. A programming lang#age is named aft#r her.
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/FillForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
            Puzzle-Judge-Warnings:
              description: 'With plain text: the codes of any warnings.'
              schema:
                type: string
            Puzzle-Judge-Engine:
              description: The engine that answered.
              schema:
                type: string
            Puzzle-Judge-Fallback:
              description: '`full` or `partial`, if the embedded engine had to answer for another.'
              schema:
                type: string
            Puzzle-Judge-Marks:
              description: How many marks were filled, kept and unsure, as in `filled=3, kept=1, unsure=0`.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FillAnswerReply'
              example:
                problem: fill
                engine: embedded
                output: |
                  a
                  f
                  c
                  e
                  a
                  a
                  a
                  e
                  t
                  n
                  e
                  e
                  e
                  u
                  e
                  l
                  u
                  m
                  u
                  e
                answers:
                - guess: afceaaaetneeeuelumue
                  text: Ada Lovelace (1815–1852) was an English mathematician, known for her work on an early computer. She met Charles Babbage when she was seventeen, and he showed her a model of his calculating machine. Ten years later she translated an article about his next design, the Analytical Engine, and added notes of her own that were much longer than the article itself. One of them sets out, step by step, how the machine could work out a series of numbers. The engine was never built, but that note is often called the first published program. She also suggested that such a machine might one day compose music. A programming language is named after her.
                  blanks:
                  - position: 10
                    line: 1
                    column: 10
                    word: Lovelace
                    kept: false
                    letter: a
                    confidence: 0.999
                    alternatives: []
                  - position: 62
                    line: 1
                    column: 62
                    word: for
                    kept: false
                    letter: f
                    confidence: 0.999
                    alternatives: []
                  - position: 87
                    line: 1
                    column: 87
                    word: computer
                    kept: false
                    letter: c
                    confidence: 0.999
                    alternatives: []
                  - position: 137
                    line: 1
                    column: 137
                    word: seventeen
                    kept: false
                    letter: e
                    confidence: 0.999
                    alternatives: []
                  - position: 184
                    line: 1
                    column: 184
                    word: calculating
                    kept: false
                    letter: a
                    confidence: 0.999
                    alternatives: []
                  - position: 210
                    line: 1
                    column: 210
                    word: later
                    kept: false
                    letter: a
                    confidence: 0.999
                    alternatives: []
                  - position: 225
                    line: 1
                    column: 225
                    word: translated
                    kept: false
                    letter: a
                    confidence: 0.999
                    alternatives: []
                  - position: 257
                    line: 1
                    column: 257
                    word: design
                    kept: false
                    letter: e
                    confidence: 0.999
                    alternatives: []
                  - position: 299
                    line: 1
                    column: 299
                    word: notes
                    kept: false
                    letter: t
                    confidence: 0.97
                    alternatives:
                    - letter: d
                      confidence: 0.022
                    - letter: s
                      confidence: 0.007
                  - position: 331
                    line: 1
                    column: 331
                    word: longer
                    kept: false
                    letter: n
                    confidence: 0.999
                    alternatives: []
                  - position: 370
                    line: 1
                    column: 370
                    word: them
                    kept: false
                    letter: e
                    confidence: 0.999
                    alternatives: []
                  - position: 393
                    line: 1
                    column: 393
                    word: step
                    kept: false
                    letter: e
                    confidence: 0.999
                    alternatives: []
                  - position: 444
                    line: 1
                    column: 444
                    word: numbers
                    kept: false
                    letter: e
                    confidence: 0.999
                    alternatives: []
                  - position: 471
                    line: 1
                    column: 471
                    word: built
                    kept: false
                    letter: u
                    confidence: 0.999
                    alternatives: []
                  - position: 497
                    line: 1
                    column: 497
                    word: often
                    kept: false
                    letter: e
                    confidence: 0.999
                    alternatives: []
                  - position: 520
                    line: 1
                    column: 520
                    word: published
                    kept: false
                    letter: l
                    confidence: 0.999
                    alternatives: []
                  - position: 546
                    line: 1
                    column: 546
                    word: suggested
                    kept: false
                    letter: u
                    confidence: 0.999
                    alternatives: []
                  - position: 591
                    line: 1
                    column: 591
                    word: compose
                    kept: false
                    letter: m
                    confidence: 0.999
                    alternatives: []
                  - position: 622
                    line: 1
                    column: 622
                    word: language
                    kept: false
                    letter: u
                    confidence: 0.999
                    alternatives: []
                  - position: 639
                    line: 1
                    column: 639
                    word: after
                    kept: false
                    letter: e
                    confidence: 0.999
                    alternatives: []
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
            text/plain:
              schema:
                type: string
              example: |
                a
                f
                c
                e
                a
                a
                a
                e
                t
                n
                e
                e
                e
                u
                e
                l
                u
                m
                u
                e
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /fill/judge:
    post:
      tags:
      - fill
      operationId: judge_fill
      summary: Judge a contestant's output
      security:
      - {}
      - token: []
      parameters:
      - name: failure
        in: query
        description: The verdict, with a score of 0, whatever the `output`.
        schema:
          $ref: '#/components/schemas/RunFailure'
      - name: pass_at
        in: query
        description: 'Makes a scored problem pass-fail: a test passes with this share of its score.'
        schema:
          type: number
          format: double
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JudgeRequest'
            example:
              input: |
                Ada Lovel#ce (1815–1852) was an English mathematician, known #or her work on an early #omputer. She met Charles Babbage when she was sev#nteen, and he showed her a model of his calcul#ting machine. Ten years l#ter she transl#ted an article about his next d#sign, the Analytical Engine, and added no#es of her own that were much lo#ger than the article itself. One of th#m sets out, step by st#p, how the machine could work out a series of numb#rs. The engine was never b#ilt, but that note is oft#n called the first pub#ished program. She also s#ggested that such a machine might one day co#pose music. A programming lang#age is named aft#r her.
              output: |
                x
                f
                c
                e
                a
                a
                a
                e
                t
                n
                e
                e
                e
                u
                e
                l
                u
                m
                u
                e
              expected: |
                a
                f
                c
                e
                a
                a
                a
                e
                t
                n
                e
                e
                e
                u
                e
                l
                u
                m
                u
                e
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/JudgeForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JudgementReply'
              example:
                problem: fill
                verdict: partially_accepted
                score: 0.95
                correct: 19
                total: 20
                first_difference:
                  case: 1
                  line: 1
                  column: 1
                  expected: a
                  found: x
                  reason: Blank 1 hides the "a" of "Lovelace", in "Ada Lovel#ce (1815–1852) was an".
                  place:
                    line: 1
                    column: 10
                    lines: 1
                    columns: 1
                  case_input: |
                    Ada Lovel#ce (1815–1852) was an English mathematician, known #or her work on an early #omputer. She met Charles Babbage when she was sev#nteen, and he showed her a model of his calcul#ting machine. Ten years l#ter she transl#ted an article about his next d#sign, the Analytical Engine, and added no#es of her own that were much lo#ger than the article itself. One of th#m sets out, step by st#p, how the machine could work out a series of numb#rs. The engine was never b#ilt, but that note is oft#n called the first pub#ished program. She also s#ggested that such a machine might one day co#pose music. A programming lang#age is named aft#r her.
                feedback: 'Partially accepted, with a score of 95%: 19 of 20 right.'
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /fill/grade:
    post:
      tags:
      - fill
      operationId: grade_fill
      summary: Judge one submission's outputs on many tests
      security:
      - {}
      - token: []
      parameters:
      - name: pass_at
        in: query
        description: 'Makes a scored problem pass-fail: a test passes with this share of its score.'
        schema:
          type: number
          format: double
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradeRequest'
            example:
              tests:
              - input: |
                  Ada Lovel#ce (1815–1852) was an English mathematician, known #or her work on an early #omputer. She met Charles Babbage when she was sev#nteen, and he showed her a model of his calcul#ting machine. Ten years l#ter she transl#ted an article about his next d#sign, the Analytical Engine, and added no#es of her own that were much lo#ger than the article itself. One of th#m sets out, step by st#p, how the machine could work out a series of numb#rs. The engine was never b#ilt, but that note is oft#n called the first pub#ished program. She also s#ggested that such a machine might one day co#pose music. A programming lang#age is named aft#r her.
                output: |
                  x
                  f
                  c
                  e
                  a
                  a
                  a
                  e
                  t
                  n
                  e
                  e
                  e
                  u
                  e
                  l
                  u
                  m
                  u
                  e
                expected: |
                  a
                  f
                  c
                  e
                  a
                  a
                  a
                  e
                  t
                  n
                  e
                  e
                  e
                  u
                  e
                  l
                  u
                  m
                  u
                  e
              - recipe:
                  seed: 1
                  size: small
                  version: 5
                failure: time_limit_exceeded
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/GradeForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GradeReply'
              example:
                problem: fill
                verdict: partially_accepted
                score: 0.475
                passed: 0
                total: 2
                first_failed: '1'
                feedback: 'Partially accepted, with a score of 47.5%: 0 of 2 tests passed, and the first to fail was number 1.'
                tests:
                - name: '1'
                  verdict: partially_accepted
                  score: 0.95
                  correct: 19
                  total: 20
                  first_difference:
                    case: 1
                    line: 1
                    column: 1
                    expected: a
                    found: x
                    reason: Blank 1 hides the "a" of "Lovelace", in "Ada Lovel#ce (1815–1852) was an".
                    place:
                      line: 1
                      column: 10
                      lines: 1
                      columns: 1
                    case_input: |
                      Ada Lovel#ce (1815–1852) was an English mathematician, known #or her work on an early #omputer. She met Charles Babbage when she was sev#nteen, and he showed her a model of his calcul#ting machine. Ten years l#ter she transl#ted an article about his next d#sign, the Analytical Engine, and added no#es of her own that were much lo#ger than the article itself. One of th#m sets out, step by st#p, how the machine could work out a series of numb#rs. The engine was never b#ilt, but that note is oft#n called the first pub#ished program. She also s#ggested that such a machine might one day co#pose music. A programming lang#age is named aft#r her.
                - name: '2'
                  verdict: time_limit_exceeded
                  score: 0.0
                  correct: 0
                  total: 10
                  first_difference: null
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /fill/validate:
    post:
      tags:
      - fill
      operationId: validate_fill
      summary: Check an input against the rules of the statement
      security:
      - {}
      - token: []
      parameters:
      - name: version
        in: query
        description: 'The generator whose bounds to hold it to: by default the newest.'
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: blank
        in: query
        description: One character that marks a blank, so that `#` is ordinary text. It may be no letter, digit or whitespace.
        schema:
          description: The character that stands for a hidden letter.
          type: string
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FillValidateRequest'
            example:
              input: |
                Ada Lovel#ce (1815–1852) was an English mathematician, known #or her work on an early #omputer. She met Charles Babbage when she was sev#nteen, and he showed her a model of his calcul#ting machine. Ten years l#ter she transl#ted an article about his next d#sign, the Analytical Engine, and added no#es of her own that were much lo#ger than the article itself. One of th#m sets out, step by st#p, how the machine could work out a series of numb#rs. The engine was never b#ilt, but that note is oft#n called the first pub#ished program. She also s#ggested that such a machine might one day co#pose music. A programming lang#age is named aft#r her.
          text/plain:
            schema:
              type: string
            example: |
              Ada Lovel#ce (1815–1852) was an English mathematician, known #or her work on an early #omputer. She met Charles Babbage when she was sev#nteen, and he showed her a model of his calcul#ting machine. Ten years l#ter she transl#ted an article about his next d#sign, the Analytical Engine, and added no#es of her own that were much lo#ger than the article itself. One of th#m sets out, step by st#p, how the machine could work out a series of numb#rs. The engine was never b#ilt, but that note is oft#n called the first pub#ished program. She also s#ggested that such a machine might one day co#pose music. A programming lang#age is named aft#r her.
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/FillValidateForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ValidationReply'
              example:
                problem: fill
                valid: true
                violations: []
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /fill/generate:
    post:
      tags:
      - fill
      operationId: generate_fill
      summary: Generate a test, fresh or from a seed
      security:
      - {}
      - token: []
      parameters:
      - name: only
        in: query
        description: Gives that file alone, as plain text.
        schema:
          $ref: '#/components/schemas/Only'
      - name: seed
        in: query
        description: Up to 2^53-1. Needed to judge; otherwise drawn if absent.
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: size
        in: query
        description: 'A test for practice: `small`, the default, is readable, `edge` has corners, and `max` is large.'
        schema:
          $ref: '#/components/schemas/Size'
      - name: test
        in: query
        description: In place of `size`, the name of a test of the suite, such as `01-tiny`.
        schema:
          type: string
      - name: version
        in: query
        description: The generator. Needed to judge; otherwise the newest.
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: text
        in: query
        description: The line to make the test from, if the problem takes a text.
        schema:
          type: string
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Recipe'
            example:
              seed: 1
              size: small
              version: 5
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/GenerateForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
            Puzzle-Judge-Warnings:
              description: 'With plain text: the codes of any warnings.'
              schema:
                type: string
            Puzzle-Judge-Recipe:
              description: 'With `only`: the recipe, as it is written in a query.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GenerationReply'
              example:
                problem: fill
                seed: 1
                size: small
                version: 5
                recipe:
                  seed: 1
                  size: small
                  version: 5
                input: |
                  The National Aeronautics and Space Administration (NASA) launched the two Voyager probes in 1977. Both flew past Jupiter and Saturn, and the second went #n to visit Ura#us and Ne#tune. Each #arries a gold-pl#ted recor# of sound# and picture# from #arth, in case it is ever found by another civi#isation.
                expected: |
                  o
                  n
                  p
                  c
                  a
                  d
                  s
                  s
                  e
                  l
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
            text/plain:
              schema:
                type: string
              example: |
                The National Aeronautics and Space Administration (NASA) launched the two Voyager probes in 1977. Both flew past Jupiter and Saturn, and the second went #n to visit Ura#us and Ne#tune. Each #arries a gold-pl#ted recor# of sound# and picture# from #arth, in case it is ever found by another civi#isation.
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /fill/suite:
    post:
      tags:
      - fill
      operationId: suite_fill
      summary: List the tests that a contest should use
      security:
      - {}
      - token: []
      parameters:
      - name: seed
        in: query
        description: Up to 2^53-1, and drawn if absent. Whoever knows it can make the tests.
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: version
        in: query
        description: 'The generator: by default the newest. With it, a seed gives the same bytes in every release.'
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: tests
        in: query
        description: 'How many tests to draw from `prose`: by default 50.'
        schema:
          type: integer
          format: int32
          minimum: 0
          maximum: 65535
      - name: practice
        in: query
        description: In place of either, the public practice paragraphs.
        schema:
          type: boolean
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FillSuiteRequest'
            example:
              practice: true
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/FillSuiteForm'
      responses:
        '200':
          description: Done.
          headers:
            Server-Timing:
              description: '`timing`, in milliseconds.'
              schema:
                type: string
            X-Request-Id:
              description: The request's id in the log.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FillSuiteReply'
              example:
                problem: fill
                seed: 1
                version: 5
                tests:
                - name: 01-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 01-practice
                    version: 5
                  output_limit_bytes: 33089
                - name: 02-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 02-practice
                    version: 5
                  output_limit_bytes: 33095
                - name: 03-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 03-practice
                    version: 5
                  output_limit_bytes: 33071
                - name: 04-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 04-practice
                    version: 5
                  output_limit_bytes: 33069
                - name: 05-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 05-practice
                    version: 5
                  output_limit_bytes: 33080
                - name: 06-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 06-practice
                    version: 5
                  output_limit_bytes: 33083
                - name: 07-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 07-practice
                    version: 5
                  output_limit_bytes: 33090
                - name: 08-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 08-practice
                    version: 5
                  output_limit_bytes: 33071
                - name: 09-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 09-practice
                    version: 5
                  output_limit_bytes: 33088
                - name: 10-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 10-practice
                    version: 5
                  output_limit_bytes: 33088
                - name: 11-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 11-practice
                    version: 5
                  output_limit_bytes: 33080
                - name: 12-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 12-practice
                    version: 5
                  output_limit_bytes: 33099
                - name: 13-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 13-practice
                    version: 5
                  output_limit_bytes: 33087
                - name: 14-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 14-practice
                    version: 5
                  output_limit_bytes: 33078
                - name: 15-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 15-practice
                    version: 5
                  output_limit_bytes: 33086
                - name: 16-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 16-practice
                    version: 5
                  output_limit_bytes: 33086
                - name: 17-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 17-practice
                    version: 5
                  output_limit_bytes: 33082
                - name: 18-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 18-practice
                    version: 5
                  output_limit_bytes: 33071
                - name: 19-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 19-practice
                    version: 5
                  output_limit_bytes: 33080
                - name: 20-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 20-practice
                    version: 5
                  output_limit_bytes: 33086
                - name: 21-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 21-practice
                    version: 5
                  output_limit_bytes: 33082
                - name: 22-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 22-practice
                    version: 5
                  output_limit_bytes: 33085
                - name: 23-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 23-practice
                    version: 5
                  output_limit_bytes: 33073
                - name: 24-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 24-practice
                    version: 5
                  output_limit_bytes: 33089
                - name: 25-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 25-practice
                    version: 5
                  output_limit_bytes: 33078
                - name: 26-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 26-practice
                    version: 5
                  output_limit_bytes: 33092
                - name: 27-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 27-practice
                    version: 5
                  output_limit_bytes: 33087
                - name: 28-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 28-practice
                    version: 5
                  output_limit_bytes: 33091
                - name: 29-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 29-practice
                    version: 5
                  output_limit_bytes: 33085
                - name: 30-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 1
                    test: 30-practice
                    version: 5
                  output_limit_bytes: 33091
                - name: 31-ends
                  description: The first letter is hidden, the last, and two side by side.
                  recipe:
                    seed: 1
                    test: 31-ends
                    version: 5
                  output_limit_bytes: 33086
                - name: 32-longest
                  description: A snippet of the most characters, and of more bytes than that.
                  recipe:
                    seed: 1
                    test: 32-longest
                    version: 5
                  output_limit_bytes: 34777
                warnings: []
                timing:
                  queue_us: 9
                  parse_us: 2
                  solve_us: 4
                  total_us: 15
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/SlowUpload'
        '413':
          $ref: '#/components/responses/OverLimit'
        '415':
          $ref: '#/components/responses/Unsupported'
        '422':
          $ref: '#/components/responses/Invalid'
        '500':
          $ref: '#/components/responses/Failed'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/Full'
        '504':
          $ref: '#/components/responses/PastDeadline'
  /problems:
    get:
      tags:
      - service
      operationId: problems
      summary: Each problem's statement, limits and samples
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Catalogue'
        '422':
          $ref: '#/components/responses/Invalid'
      parameters:
      - name: version
        in: query
        description: 'The generator whose bounds to state: by default the newest.'
        schema:
          type: integer
          format: int32
          minimum: 0
  /health:
    get:
      tags:
      - service
      operationId: health
      summary: Whether the service is up, however busy
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
  /ready:
    get:
      tags:
      - service
      operationId: ready
      summary: Whether the service takes new work
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Status'
        '503':
          $ref: '#/components/responses/Full'
  /metrics:
    get:
      tags:
      - service
      operationId: metrics
      summary: Prometheus metrics
      responses:
        '200':
          description: Done.
          content:
            application/openmetrics-text:
              schema:
                type: string
            text/plain:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Unauthorized'
      security:
      - {}
      - token: []
  /openapi.yaml:
    get:
      tags:
      - service
      operationId: openapi
      summary: This document
      responses:
        '200':
          description: Done.
          content:
            application/yaml:
              schema: {}
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Needed only if the service has `--token`.
  responses:
    Malformed:
      description: Broken JSON, multipart or gzip, or not exactly one `Host`.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    Unauthorized:
      description: The service has a token, and the request does not bear it.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    SlowUpload:
      description: The body took too long to arrive.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    OverLimit:
      description: The request is over the limit that `detail` names.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    Unsupported:
      description: An unknown content encoding or charset.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    Invalid:
      description: A bad puzzle, bad jury data, or an option that is unknown or has a bad value.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
          example:
            type: about:blank
            title: Unprocessable Entity
            status: 422
            code: invalid_character
            detail: 'unexpected character ''6'' (U+0036): a paragraph holds only letters, blanks and asterisks'
            case: 1
            line: 2
            column: 7
            request_id: 5e0c1a7b9d3f2468
    Failed:
      description: The service failed on this request.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    BadGateway:
      description: Another server, which this request needs, has failed.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    Full:
      description: The service is full, or is shutting down. Try again after `Retry-After` seconds.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    PastDeadline:
      description: The work passed its deadline.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
  schemas:
    Alternative:
      type: object
      properties:
        letter:
          type: string
          description: |-
            A plain letter in lower case, or a lost character as it is put in. Where several marks are one
            character, the first has it and the others are empty.
        confidence:
          type: number
          format: float
          description: The chance that it is right, from 0 to 1. For a real mark, the chance of that.
      required:
      - letter
      - confidence
    Area:
      type: object
      properties:
        line:
          type: integer
          format: int32
          minimum: 0
        column:
          type: integer
          format: int32
          minimum: 0
        lines:
          type: integer
          format: int32
          minimum: 0
        columns:
          type: integer
          format: int32
          minimum: 0
      required:
      - line
      - column
      - lines
      - columns
      description: 'A box in a paragraph, image or snippet: its first line and column, counted from 1, and its size.'
    Blank:
      type: object
      properties:
        position:
          type: integer
          format: int32
          minimum: 0
          description: Counted from 1 in the snippet as sent, in Unicode scalar values.
        line:
          type: integer
          format: int32
          minimum: 0
          description: The same place, as a line and a column from 1.
        column:
          type: integer
          format: int32
          minimum: 0
        word:
          type: string
          description: The restored word around it.
        kept:
          type: boolean
          description: |-
            Whether `text` still has the mark: it is real, or has no sure reading, or is under
            `min_confidence`.
        letter:
          type: string
          description: |-
            A plain letter in lower case, or a lost character as it is put in. Where several marks are one
            character, the first has it and the others are empty.
        confidence:
          type: number
          format: float
          description: The chance that it is right, from 0 to 1. For a real mark, the chance of that.
        alternatives:
          type: array
          items:
            $ref: '#/components/schemas/Alternative'
          description: Up to three other letters, likeliest first.
      required:
      - position
      - line
      - column
      - word
      - kept
      - letter
      - confidence
      - alternatives
    Catalogue:
      type: object
      properties:
        problems:
          type: array
          items:
            $ref: '#/components/schemas/ProblemDescription'
      required:
      - problems
    Code:
      type: string
      description: Later releases may add codes.
      examples:
      - invalid_encoding
      - empty_input
      - invalid_character
      - line_break_in_case
      - missing_terminator
      - trailing_text
      - out_of_bounds
      - not_utf8
      - byte_order_mark
      - carriage_return
      - blank_line
      - stray_whitespace
      - leading_zero
      - invalid_count
      - count_mismatch
      - no_break_space
      - invalid_size
      - wrong_row_count
      - wrong_row_length
      - empty_image
      - unknown_shape
      - too_many_stacked
      - misaligned_block
      - crowded_block
      - ink_on_border
      - even_stroke
      - stem_off_midpoint
      - wrapped_lines
      - no_blanks
      - suspect_blank
      - several_snippets
      - looks_encoded
      - no_second_opinion
      - jury_mismatch
      - missing_expected
      - invalid_expected
      - invalid_seed
      - unknown_version
      - invalid_text
      - invalid_test
      - unused
      - too_many_cases
      - too_many_lines
      - too_many_pixels
      - too_many_letters
      - too_many_characters
      - too_many_blanks
      - nested_too_deeply
      - too_many_tests
      - too_many_parts
      - too_much_work
      - body_too_large
      - over_budget
      - malformed_request
      - malformed_json
      - malformed_multipart
      - malformed_gzip
      - incomplete_body
      - unauthorized
      - not_found
      - method_not_allowed
      - upload_timeout
      - unsupported_encoding
      - unsupported_charset
      - invalid_request
      - invalid_query
      - form_body
      - engine_unavailable
      - internal_error
      - engine_failed
      - queue_full
      - buffers_full
      - deadline_exceeded
      - shutting_down
    Diagnostic:
      type: object
      properties:
        code:
          $ref: '#/components/schemas/Code'
        detail:
          type: string
        case:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
          description: Counted from 1.
        line:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
          description: Counted from 1 in the submitted text, or in the case if the request used `cases`.
        column:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
          description: Counted from 1, in Unicode scalar values.
        hint:
          type:
          - string
          - 'null'
          description: What to do about it.
        test:
          type:
          - string
          - 'null'
          description: In a grade, the name of the test that is at fault.
      required:
      - code
      - detail
    Difference:
      type: object
      properties:
        case:
          type: integer
          format: int32
          minimum: 0
        line:
          type: integer
          format: int32
          minimum: 0
          description: Counted within the contestant's output.
        column:
          type: integer
          format: int32
          minimum: 0
          description: 'Of the first difference that counts: never a blank that a right line could have there too.'
        expected:
          type:
          - string
          - 'null'
          description: The right line, cut to 200 characters around the column. Null if the output has too many.
        found:
          type:
          - string
          - 'null'
          description: The contestant's line, cut likewise. Null if the output has too few.
        reason:
          type:
          - string
          - 'null'
          description: One sentence on why, in the problem's terms. In a grade, only the first failed test has it.
        place:
          anyOf:
          - $ref: '#/components/schemas/Area'
          - type: 'null'
          description: The part of the case that `reason` speaks of, or null if it names none.
        case_input:
          type:
          - string
          - 'null'
          description: The failing case alone, as an input file. Null above 64 KiB, and wherever `reason` is.
        case_note:
          type:
          - string
          - 'null'
          description: To show with `case_input` if other cases came before it, since a program may pass it alone.
      required:
      - case
      - line
      - column
      - expected
      - found
      - reason
      - place
      - case_input
      description: Where an output first goes wrong. It gives away the answer, so it is for the jury.
    Engine:
      type: string
      enum:
      - embedded
      - neural
      - llm
    Error:
      type: object
      properties:
        type:
          type: string
          description: 'Always `about:blank`: `code` tells errors apart.'
        title:
          type: string
        status:
          type: integer
          format: int32
          minimum: 0
          maximum: 65535
        code:
          $ref: '#/components/schemas/Code'
        detail:
          type: string
        case:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
          description: Counted from 1.
        line:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
          description: Counted from 1 in the submitted text, or in the case if the request used `cases`.
        column:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
          description: Counted from 1, in Unicode scalar values.
        hint:
          type:
          - string
          - 'null'
          description: What to do about it.
        test:
          type:
          - string
          - 'null'
          description: In a grade, the name of the test that is at fault.
        request_id:
          type: string
          description: As in the `X-Request-Id` header and the log.
      required:
      - type
      - title
      - status
      - code
      - detail
      - request_id
      description: An error, as RFC 9457 describes.
    FillAnswer:
      type: object
      properties:
        guess:
          type: string
          description: Each blank's `letter`, as one string.
        text:
          type: string
          description: The snippet with each letter put back in its proper case, and the kept marks in place.
        blanks:
          type: array
          items:
            $ref: '#/components/schemas/Blank'
          description: One for each mark.
      required:
      - guess
      - text
      - blanks
      description: One snippet, restored.
    FillAnswerReply:
      type: object
      properties:
        problem:
          type: string
        engine:
          $ref: '#/components/schemas/Engine'
          description: The engine that answered.
        output:
          type: string
          description: Exactly what a contestant's program should print.
        answers:
          type: array
          items:
            $ref: '#/components/schemas/FillAnswer'
          description: One for each case.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Diagnostic'
          description: At most 100.
        warnings_omitted:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
          description: How many more there were, if any.
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - engine
      - output
      - answers
      - warnings
      - timing
    FillForm:
      type: object
      properties:
        input:
          type: string
          format: binary
        cases:
          type: string
          format: binary
        format:
          type: string
          examples:
          - ''
        blank:
          type: string
          examples:
          - ''
        min_confidence:
          type: string
          examples:
          - ''
        engine:
          type: string
          examples:
          - ''
      additionalProperties: false
    FillRequest:
      type: object
      properties:
        input:
          description: The problem text.
          anyOf:
          - type: string
          - type: 'null'
        cases:
          description: In place of `input`, bare cases with no count, size or terminator.
          anyOf:
          - type: array
            items:
              type: string
          - type: 'null'
        format:
          description: '`text` gives `output` alone, as does an `Accept` that prefers `text/plain`. `restored` gives the text itself, with its blanks filled.'
          anyOf:
          - type: string
            enum:
            - json
            - text
            - restored
          - type: 'null'
        blank:
          description: One character that marks a blank, so that `#` is ordinary text. It may be no letter, digit or whitespace.
          anyOf:
          - description: The character that stands for a hidden letter.
            type: string
          - type: 'null'
        min_confidence:
          description: From 0, the default, to 1. A blank that is less sure keeps its mark.
          anyOf:
          - type: number
            format: float
          - type: 'null'
        engine:
          description: By default `llm` or else `neural`, if it is set up, with `embedded` in its place if it fails or is late. For an engine that is named, those are errors.
          anyOf:
          - $ref: '#/components/schemas/Engine'
          - type: 'null'
      additionalProperties: false
    FillSuiteForm:
      type: object
      properties:
        seed:
          type: string
          examples:
          - ''
        version:
          type: string
          examples:
          - ''
        prose:
          type: string
          format: binary
        tests:
          type: string
          examples:
          - ''
        texts:
          type: string
          format: binary
        practice:
          type: string
          examples:
          - ''
      additionalProperties: false
    FillSuiteReply:
      type: object
      properties:
        problem:
          type: string
        seed:
          type: integer
          format: int64
          minimum: 0
        version:
          type: integer
          format: int32
          minimum: 0
        tests:
          type: array
          items:
            $ref: '#/components/schemas/SuiteTest'
          description: The smallest first. With an `output` added to each, they are the `tests` of a grade.
        training_text:
          type:
          - string
          - 'null'
          description: 'With `prose`: a text for contestants to learn from, which holds none of the tests.'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Diagnostic'
          description: At most 100.
        warnings_omitted:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
          description: How many more there were, if any.
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - seed
      - version
      - tests
      - warnings
      - timing
    FillSuiteRequest:
      type: object
      properties:
        seed:
          description: Up to 2^53-1, and drawn if absent. Whoever knows it can make the tests.
          anyOf:
          - type: integer
            format: int64
            minimum: 0
          - type: 'null'
        version:
          description: 'The generator: by default the newest. With it, a seed gives the same bytes in every release.'
          anyOf:
          - type: integer
            format: int32
            minimum: 0
          - type: 'null'
        prose:
          description: Running text that contestants cannot find, plain or Markdown, for the tests and a training text.
          anyOf:
          - type: string
          - type: 'null'
        tests:
          description: 'How many tests to draw from `prose`: by default 50.'
          anyOf:
          - type: integer
            format: int32
            minimum: 0
            maximum: 65535
          - type: 'null'
        texts:
          description: In place of `prose`, the text of a test on each line.
          anyOf:
          - type: string
          - type: 'null'
        practice:
          description: In place of either, the public practice paragraphs.
          anyOf:
          - type: boolean
          - type: 'null'
      additionalProperties: false
    FillValidateForm:
      type: object
      properties:
        version:
          type: string
          examples:
          - ''
        input:
          type: string
          format: binary
        cases:
          type: string
          format: binary
        blank:
          type: string
          examples:
          - ''
      additionalProperties: false
    FillValidateRequest:
      type: object
      properties:
        version:
          description: 'The generator whose bounds to hold it to: by default the newest.'
          anyOf:
          - type: integer
            format: int32
            minimum: 0
          - type: 'null'
        input:
          description: The problem text.
          anyOf:
          - type: string
          - type: 'null'
        cases:
          description: In place of `input`, bare cases with no count, size or terminator.
          anyOf:
          - type: array
            items:
              type: string
          - type: 'null'
        blank:
          description: One character that marks a blank, so that `#` is ordinary text. It may be no letter, digit or whitespace.
          anyOf:
          - description: The character that stands for a hidden letter.
            type: string
          - type: 'null'
      additionalProperties: false
    GenerateForm:
      type: object
      properties:
        only:
          type: string
          examples:
          - ''
        recipe:
          type: string
          format: binary
        seed:
          type: string
          examples:
          - ''
        size:
          type: string
          examples:
          - ''
        test:
          type: string
          examples:
          - ''
        version:
          type: string
          examples:
          - ''
        text:
          type: string
          examples:
          - ''
      additionalProperties: false
    GenerationReply:
      type: object
      properties:
        problem:
          type: string
        seed:
          type: integer
          format: int64
          minimum: 0
        size:
          anyOf:
          - $ref: '#/components/schemas/Size'
          - type: 'null'
          description: Absent for a test of the suite.
        test:
          type:
          - string
          - 'null'
          description: Its name, for a test of the suite.
        version:
          type: integer
          format: int32
          minimum: 0
        recipe:
          $ref: '#/components/schemas/Recipe'
          description: All that makes this test again. Send it as it is to `generate`, `judge` or `grade`.
        input:
          type: string
        expected:
          type: string
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Diagnostic'
          description: At most 100.
        warnings_omitted:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
          description: How many more there were, if any.
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - seed
      - version
      - recipe
      - input
      - expected
      - warnings
      - timing
    GradeForm:
      type: object
      properties:
        tests:
          type: string
          format: binary
        pass_at:
          type: string
          examples:
          - ''
        01.in:
          type: string
          format: binary
        01.ans:
          type: string
          format: binary
        01.recipe:
          type: string
          format: binary
        01.out:
          type: string
          format: binary
      additionalProperties:
        type: string
        format: binary
      description: The parts NAME.in, .ans, .recipe, .out, .failure and .weight make the test NAME.
      propertyNames:
        pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]*$
    GradeReply:
      type: object
      properties:
        problem:
          type: string
        verdict:
          $ref: '#/components/schemas/Verdict'
        score:
          type: number
          format: double
          description: |-
            The mean of the tests' scores if any has a `weight`, and for a scored problem with no `pass_at`. Otherwise
            1 if every test passes, or else 0.
        passed:
          type: integer
          format: int32
          minimum: 0
          description: The tests that were accepted.
        total:
          type: integer
          format: int32
          minimum: 0
        first_failed:
          type:
          - string
          - 'null'
          description: The name of the first test that failed, or else of the first that was skipped.
        feedback:
          type: string
          description: 'The verdict and how far the submission got: all of this reply that is safe to show a contestant.'
        tests:
          type: array
          items:
            $ref: '#/components/schemas/GradedTest'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Diagnostic'
          description: At most 100.
        warnings_omitted:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
          description: How many more there were, if any.
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - verdict
      - score
      - passed
      - total
      - first_failed
      - feedback
      - tests
      - warnings
      - timing
    GradeRequest:
      type: object
      properties:
        tests:
          description: Each is as for `judge`. A test of a suite needs only its `output` or `failure`.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/GradeTest'
            minItems: 1
            maxItems: 1000
          - type: 'null'
        pass_at:
          description: 'Makes a scored problem pass-fail: a test passes with this share of its score.'
          anyOf:
          - type: number
            format: double
          - type: 'null'
      additionalProperties: false
    GradeTest:
      type: object
      properties:
        name:
          description: The default is the test's number, from 1.
          anyOf:
          - type: string
          - type: 'null'
        description:
          description: As a suite gives it. It has no effect.
          anyOf:
          - type: string
          - type: 'null'
        input:
          description: The problem text.
          anyOf:
          - type: string
          - type: 'null'
        expected:
          description: The jury's answer. A scored problem needs it.
          anyOf:
          - type: string
          - type: 'null'
        recipe:
          description: A test, as the `recipe` that `generate` or `suite` gave for it.
          anyOf:
          - $ref: '#/components/schemas/Recipe'
          - type: 'null'
        output:
          description: 'What the contestant''s program printed: empty or null if nothing.'
          anyOf:
          - type: string
          - type: 'null'
        output_limit_bytes:
          description: As a suite gives it. A longer `output` is `output_limit_exceeded`.
          anyOf:
          - type: integer
            format: int32
            minimum: 0
          - type: 'null'
        failure:
          description: The verdict, with a score of 0, whatever the `output`.
          anyOf:
          - $ref: '#/components/schemas/RunFailure'
          - type: 'null'
        weight:
          description: 1 by default. With any, the score is the weighted mean.
          anyOf:
          - type: number
            format: double
          - type: 'null'
      additionalProperties: false
    GradedTest:
      type: object
      properties:
        name:
          type: string
        verdict:
          $ref: '#/components/schemas/Verdict'
        score:
          type: number
          format: double
          description: From 0 to 1.
        correct:
          type: integer
          format: int32
          minimum: 0
          description: The cases that are right, or for a scored problem the lines.
        total:
          type: integer
          format: int32
          minimum: 0
        first_difference:
          anyOf:
          - $ref: '#/components/schemas/Difference'
          - type: 'null'
          description: Null when accepted, and for a run that failed.
      required:
      - name
      - verdict
      - score
      - correct
      - total
      - first_difference
    HangulAnswer:
      type: object
      properties:
        sound:
          type: string
        letters:
          type: array
          items:
            $ref: '#/components/schemas/Letter'
      required:
      - sound
      - letters
      description: The word in one image.
    HangulAnswerReply:
      type: object
      properties:
        problem:
          type: string
        output:
          type: string
          description: Exactly what a contestant's program should print.
        answers:
          type: array
          items:
            $ref: '#/components/schemas/HangulAnswer'
          description: One for each case.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Diagnostic'
          description: At most 100.
        warnings_omitted:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
          description: How many more there were, if any.
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - output
      - answers
      - warnings
      - timing
    HangulForm:
      type: object
      properties:
        input:
          type: string
          format: binary
        cases:
          type: string
          format: binary
        format:
          type: string
          examples:
          - ''
      additionalProperties: false
    HangulRequest:
      type: object
      properties:
        input:
          description: The problem text.
          anyOf:
          - type: string
          - type: 'null'
        cases:
          description: In place of `input`, bare cases with no count, size or terminator.
          anyOf:
          - type: array
            items:
              type: array
              items:
                type: string
          - type: 'null'
        format:
          description: '`text` gives `output` alone, as does an `Accept` that prefers `text/plain`.'
          anyOf:
          - type: string
            enum:
            - json
            - text
          - type: 'null'
      additionalProperties: false
    HangulSuiteForm:
      type: object
      properties:
        seed:
          type: string
          examples:
          - ''
        version:
          type: string
          examples:
          - ''
      additionalProperties: false
    HangulSuiteRequest:
      type: object
      properties:
        seed:
          description: Up to 2^53-1, and drawn if absent. Whoever knows it can make the tests.
          anyOf:
          - type: integer
            format: int64
            minimum: 0
          - type: 'null'
        version:
          description: 'The generator: by default the newest. With it, a seed gives the same bytes in every release.'
          anyOf:
          - type: integer
            format: int32
            minimum: 0
          - type: 'null'
      additionalProperties: false
    HangulValidateForm:
      type: object
      properties:
        version:
          type: string
          examples:
          - ''
        input:
          type: string
          format: binary
        cases:
          type: string
          format: binary
      additionalProperties: false
    HangulValidateRequest:
      type: object
      properties:
        version:
          description: 'The generator whose bounds to hold it to: by default the newest.'
          anyOf:
          - type: integer
            format: int32
            minimum: 0
          - type: 'null'
        input:
          description: The problem text.
          anyOf:
          - type: string
          - type: 'null'
        cases:
          description: In place of `input`, bare cases with no count, size or terminator.
          anyOf:
          - type: array
            items:
              type: array
              items:
                type: string
          - type: 'null'
      additionalProperties: false
    JudgeForm:
      type: object
      properties:
        input:
          type: string
          format: binary
        expected:
          type: string
          format: binary
        recipe:
          type: string
          format: binary
        output:
          type: string
          format: binary
        failure:
          type: string
          examples:
          - ''
        pass_at:
          type: string
          examples:
          - ''
      additionalProperties: false
    JudgeRequest:
      type: object
      properties:
        input:
          description: The problem text.
          anyOf:
          - type: string
          - type: 'null'
        expected:
          description: The jury's answer. A scored problem needs it.
          anyOf:
          - type: string
          - type: 'null'
        recipe:
          description: A test, as the `recipe` that `generate` or `suite` gave for it.
          anyOf:
          - $ref: '#/components/schemas/Recipe'
          - type: 'null'
        output:
          description: 'What the contestant''s program printed: empty or null if nothing.'
          anyOf:
          - type: string
          - type: 'null'
        failure:
          description: The verdict, with a score of 0, whatever the `output`.
          anyOf:
          - $ref: '#/components/schemas/RunFailure'
          - type: 'null'
        pass_at:
          description: 'Makes a scored problem pass-fail: a test passes with this share of its score.'
          anyOf:
          - type: number
            format: double
          - type: 'null'
      additionalProperties: false
    JudgementReply:
      type: object
      properties:
        problem:
          type: string
        verdict:
          $ref: '#/components/schemas/Verdict'
        score:
          type: number
          format: double
          description: From 0 to 1.
        correct:
          type: integer
          format: int32
          minimum: 0
          description: The cases that are right, or for a scored problem the lines.
        total:
          type: integer
          format: int32
          minimum: 0
        first_difference:
          anyOf:
          - $ref: '#/components/schemas/Difference'
          - type: 'null'
          description: Null when accepted, and for a run that failed.
        feedback:
          type: string
          description: 'The verdict and how far the output got: all of this reply that is safe to show a contestant.'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Diagnostic'
          description: At most 100.
        warnings_omitted:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
          description: How many more there were, if any.
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - verdict
      - score
      - correct
      - total
      - first_difference
      - feedback
      - warnings
      - timing
    Letter:
      type: object
      properties:
        sound:
          type: string
        jamo:
          type: string
          minLength: 1
          maxLength: 1
        block:
          type: integer
          format: int32
          minimum: 0
          description: The number of its column group. Stacked letters share it.
        row:
          type: integer
          format: int32
          minimum: 0
        column:
          type: integer
          format: int32
          minimum: 0
        width:
          type: integer
          format: int32
          minimum: 0
        height:
          type: integer
          format: int32
          minimum: 0
      required:
      - sound
      - jamo
      - block
      - row
      - column
      - width
      - height
      description: A letter and its box in the image, counted from 1.
    Only:
      type: string
      enum:
      - input
      - expected
    ProblemDescription:
      type: object
      properties:
        name:
          type: string
          description: As in the problem's routes.
        title:
          type: string
        scored:
          type: boolean
          description: Whether a test can earn a part of its score.
        time_limit_ms:
          type: integer
          format: int32
          minimum: 0
          description: For a submission, on one test.
        memory_limit_mib:
          type: integer
          format: int32
          minimum: 0
        output_limit_bytes:
          type: integer
          format: int32
          minimum: 0
          description: The most to keep of a run on a test of your own. Each test of a suite states a lower limit.
        statement:
          type: string
          description: 'Plain text, whole: the title, the limits, the task and the explained samples.'
        statement_html:
          type: string
          description: The same below the title, as `h2`, `p`, `pre` and `code` elements to put in a page.
        samples:
          type: array
          items:
            $ref: '#/components/schemas/Test'
        engines:
          type: array
          items:
            $ref: '#/components/schemas/Engine'
          description: What a solve may ask of this server as `engine`, the default first. Only fill has any.
      required:
      - name
      - title
      - scored
      - time_limit_ms
      - memory_limit_mib
      - output_limit_bytes
      - statement
      - statement_html
      - samples
      - engines
      description: A problem, as a frontend shows it.
    Recipe:
      type: object
      properties:
        seed:
          description: Up to 2^53-1. Needed to judge; otherwise drawn if absent.
          anyOf:
          - type: integer
            format: int64
            minimum: 0
          - type: 'null'
        size:
          description: 'A test for practice: `small`, the default, is readable, `edge` has corners, and `max` is large.'
          anyOf:
          - $ref: '#/components/schemas/Size'
          - type: 'null'
        test:
          description: In place of `size`, the name of a test of the suite, such as `01-tiny`.
          anyOf:
          - type: string
          - type: 'null'
        version:
          description: The generator. Needed to judge; otherwise the newest.
          anyOf:
          - type: integer
            format: int32
            minimum: 0
          - type: 'null'
        text:
          description: The line to make the test from, if the problem takes a text.
          anyOf:
          - type: string
          - type: 'null'
      additionalProperties: false
    RunFailure:
      type: string
      enum:
      - time_limit_exceeded
      - memory_limit_exceeded
      - output_limit_exceeded
      - run_time_error
      - compile_error
      - skipped
      description: Why a run has no output to judge, as the frontend says. `skipped` is for a test that was not run.
    Size:
      type: string
      enum:
      - small
      - max
      - edge
      description: |-
        `small` is a few cases that a person can read, `max` is near the statement's bounds, and
        `edge` has the corners that wrong programs miss.
    Status:
      type: object
      required:
      - status
      - version
      properties:
        status:
          type: string
          const: ok
        version:
          type: string
    SuiteReply:
      type: object
      properties:
        problem:
          type: string
        seed:
          type: integer
          format: int64
          minimum: 0
        version:
          type: integer
          format: int32
          minimum: 0
        tests:
          type: array
          items:
            $ref: '#/components/schemas/SuiteTest'
          description: The smallest first. With an `output` added to each, they are the `tests` of a grade.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Diagnostic'
          description: At most 100.
        warnings_omitted:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
          description: How many more there were, if any.
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - seed
      - version
      - tests
      - warnings
      - timing
    SuiteTest:
      type: object
      properties:
        name:
          type: string
        description:
          type: string
          description: What the test is for.
        recipe:
          $ref: '#/components/schemas/Recipe'
        output_limit_bytes:
          type: integer
          format: int32
          minimum: 0
          description: A run that prints more is `output_limit_exceeded`. Outputs within these limits fit in one grade.
      required:
      - name
      - description
      - recipe
      - output_limit_bytes
    Test:
      type: object
      properties:
        input:
          type: string
        expected:
          type: string
      required:
      - input
      - expected
    Timing:
      type: object
      properties:
        queue_us:
          type: integer
          format: int64
          minimum: 0
        parse_us:
          type: integer
          format: int64
          minimum: 0
        solve_us:
          type: integer
          format: int64
          minimum: 0
        total_us:
          type: integer
          format: int64
          minimum: 0
      required:
      - queue_us
      - parse_us
      - solve_us
      - total_us
      description: In microseconds, from the end of the upload.
    ValidationReply:
      type: object
      properties:
        problem:
          type: string
        valid:
          type: boolean
        violations:
          type: array
          items:
            $ref: '#/components/schemas/Diagnostic'
          description: At most 100.
        violations_omitted:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
          description: How many more there were, if any.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Diagnostic'
          description: At most 100.
        warnings_omitted:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
          description: How many more there were, if any.
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - valid
      - violations
      - warnings
      - timing
    Verdict:
      type: string
      enum:
      - accepted
      - wrong_answer
      - partially_accepted
      - time_limit_exceeded
      - memory_limit_exceeded
      - output_limit_exceeded
      - run_time_error
      - compile_error
      - skipped
    WipeAnswer:
      type: object
      properties:
        lines:
          type: array
          items:
            type: string
          description: The lines, without trailing blanks.
        wiped:
          type: array
          items:
            type: string
          description: 'The distinct words that fell: round by round, and within a round by first occurrence.'
      required:
      - lines
      - wiped
      description: One paragraph after the wiping.
    WipeAnswerReply:
      type: object
      properties:
        problem:
          type: string
        output:
          type: string
          description: Exactly what a contestant's program should print.
        answers:
          type: array
          items:
            $ref: '#/components/schemas/WipeAnswer'
          description: One for each case.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Diagnostic'
          description: At most 100.
        warnings_omitted:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
          description: How many more there were, if any.
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - output
      - answers
      - warnings
      - timing
    WipeForm:
      type: object
      properties:
        input:
          type: string
          format: binary
        cases:
          type: string
          format: binary
        format:
          type: string
          examples:
          - ''
      additionalProperties: false
    WipeRequest:
      type: object
      properties:
        input:
          description: The problem text.
          anyOf:
          - type: string
          - type: 'null'
        cases:
          description: In place of `input`, bare cases with no count, size or terminator.
          anyOf:
          - type: array
            items:
              type: array
              items:
                type: string
          - type: 'null'
        format:
          description: '`text` gives `output` alone, as does an `Accept` that prefers `text/plain`.'
          anyOf:
          - type: string
            enum:
            - json
            - text
          - type: 'null'
      additionalProperties: false
    WipeSuiteForm:
      type: object
      properties:
        seed:
          type: string
          examples:
          - ''
        version:
          type: string
          examples:
          - ''
      additionalProperties: false
    WipeSuiteRequest:
      type: object
      properties:
        seed:
          description: Up to 2^53-1, and drawn if absent. Whoever knows it can make the tests.
          anyOf:
          - type: integer
            format: int64
            minimum: 0
          - type: 'null'
        version:
          description: 'The generator: by default the newest. With it, a seed gives the same bytes in every release.'
          anyOf:
          - type: integer
            format: int32
            minimum: 0
          - type: 'null'
      additionalProperties: false
    WipeValidateForm:
      type: object
      properties:
        version:
          type: string
          examples:
          - ''
        input:
          type: string
          format: binary
        cases:
          type: string
          format: binary
      additionalProperties: false
    WipeValidateRequest:
      type: object
      properties:
        version:
          description: 'The generator whose bounds to hold it to: by default the newest.'
          anyOf:
          - type: integer
            format: int32
            minimum: 0
          - type: 'null'
        input:
          description: The problem text.
          anyOf:
          - type: string
          - type: 'null'
        cases:
          description: In place of `input`, bare cases with no count, size or terminator.
          anyOf:
          - type: array
            items:
              type: array
              items:
                type: string
          - type: 'null'
      additionalProperties: false
