openapi: 3.1.0
info:
  title: puzzle-judge
  version: 0.1.0
  description: 'Solves, judges, grades, validates and generates three contest puzzles. Any body may be sent with `Content-Encoding: gzip`.'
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
        description: '`text` gives `output` alone, as does an `Accept` that prefers `text/plain`. For fill, `restored` gives the text as it was sent, with its blanks filled.'
        schema:
          $ref: '#/components/schemas/Format'
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: true
        content:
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
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PuzzleForm'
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
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: true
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
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradeRequest'
            example:
              tests:
              - name: '01'
                recipe:
                  seed: 1
                  size: small
                  version: 3
                output: |2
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
              - name: '02'
                recipe:
                  seed: 2
                  size: small
                  version: 3
                output: |
                  xordl  uxhsz*qly QLY uydfm*
                   *wmezg mxgi ynaovh*uxhsz *
                     *uydfm*aclnec ORDL       *
                     *    * jjma nqfr*
                               xgobnk       niq
                       *        *             *
                  #
                  trtg    mikm*MIKM wyhcop     *
                  aqe *    MIKM luwg wwlvoc
                    tdub  MIKM * ukgxiw  qyamxj
                    g  aqe * cgzlv * n*dkhzu
                    oef*wwlvoc*   jobbd zge
                   * *  *     *  *    * *  *
                  #
                                pu*       *
                               fgvlj rlddm
                    aox      b v*g * hhgsqt        *
                    xwtmb AGFM*dcn  kdq
                   spsm*pk vonfp*tlpgju
                    *   **** ** * *    ** **  **
                  #
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/GradeForm'
            example:
              01.in: |
                2
                ACM is
                **
                #
                in this world
                you are in*side
                the world
                *
                #
              01.ans: |
                ACM
                **
                #

                you       *
                the
                *
                #
              01.out: |
                ACM
                **
                #

                you       *
                the
                *
                #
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
                passed: 1
                total: 2
                first_failed: '02'
                tests:
                - name: '01'
                  verdict: accepted
                  score: 1.0
                  correct: 3
                  total: 3
                  first_difference: null
                - name: '02'
                  verdict: wrong_answer
                  score: 0.0
                  correct: 2
                  total: 3
                  first_difference:
                    case: 1
                    line: 1
                    column: 1
                    expected: ' ordl  uxhsz*qly QLY uydfm*'
                    found: xordl  uxhsz*qly QLY uydfm*
                    reason: There is nothing at line 1, column 1 of the paragraph, and words never move.
                    place:
                      line: 1
                      column: 1
                      lines: 1
                      columns: 1
                    case_input: "1\n ordl  uxhsz*qly QLY uydfm*\no*wmezg mxgi ynaovh*uxhsz * \n bz*uydfm*aclnec ORDL gwfli * \nhn * qa * jjma nqfr*ngvf  \n mzvh kc ccc xgobnk  ngvf niq \n     *        *             * \n#\n"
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
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: false
        content:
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
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PuzzleForm'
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
        description: As in the body, which wins if it has one too.
        schema:
          type: integer
          format: uint64
          minimum: 0
      - name: size
        in: query
        description: As in the body, which wins if it has one too.
        schema:
          $ref: '#/components/schemas/Size'
      - name: test
        in: query
        description: As in the body, which wins if it has one too.
        schema:
          type: string
      - name: version
        in: query
        description: As in the body, which wins if it has one too.
        schema:
          type: integer
          format: uint32
          minimum: 0
      - name: text
        in: query
        description: As in the body, which wins if it has one too.
        schema:
          type: string
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Recipe'
            example:
              seed: 1
              size: small
              version: 3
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
              description: 'With `only`: the recipe, as a query.'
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
                version: 3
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
        description: As in the body, which wins if it has one too.
        schema:
          type: integer
          format: uint64
          minimum: 0
      - name: version
        in: query
        description: As in the body, which wins if it has one too.
        schema:
          type: integer
          format: uint32
          minimum: 0
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SuiteRequest'
            example:
              seed: 7
              version: 3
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
                seed: 7
                version: 3
                tests:
                - name: 01-tiny
                  description: Each paragraph of one or two lines of at most one character.
                  recipe:
                    seed: 7
                    test: 01-tiny
                    version: 3
                - name: 02-rules
                  description: One rule of the statement in each paragraph.
                  recipe:
                    seed: 7
                    test: 02-rules
                    version: 3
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
        description: '`text` gives `output` alone, as does an `Accept` that prefers `text/plain`. For fill, `restored` gives the text as it was sent, with its blanks filled.'
        schema:
          $ref: '#/components/schemas/Format'
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: true
        content:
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
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PuzzleForm'
            example:
              input: |
                5 29
                .............................
                .###.#..#...###.#....#...#...
                ...#.##.#.....#.#....##..#...
                ...#.#..###...#.###..#...###.
                .............................
                0 0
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
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: true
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
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradeRequest'
            example:
              tests:
              - name: '01'
                recipe:
                  seed: 1
                  size: small
                  version: 3
                output: |
                  aeoeoinuneoaogeo
                  iauaoiaeo
                  eoiuoeouuio
              - name: '02'
                recipe:
                  seed: 2
                  size: small
                  version: 3
                output: |
                  xioeouauaeoeo
                  ueoaeongina
                  iiuugougno
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/GradeForm'
            example:
              01.in: |
                5 29
                .............................
                .###.#..#...###.#....#...#...
                ...#.##.#.....#.#....##..#...
                ...#.#..###...#.###..#...###.
                .............................
                0 0
              01.ans: |
                gangnan
              01.out: |
                gangnan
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
                passed: 1
                total: 2
                first_failed: '02'
                tests:
                - name: '01'
                  verdict: accepted
                  score: 1.0
                  correct: 3
                  total: 3
                  first_difference: null
                - name: '02'
                  verdict: wrong_answer
                  score: 0.0
                  correct: 2
                  total: 3
                  first_difference:
                    case: 1
                    line: 1
                    column: 1
                    expected: iioeouauaeoeo
                    found: xioeouauaeoeo
                    reason: Letter 1 is the ㅣ in rows 7 to 10 and column 2 of the image, which sounds "i".
                    place:
                      line: 7
                      column: 2
                      lines: 4
                      columns: 1
                    case_input: |
                      12 40
                      ........................................
                      ...............#..#####........#........
                      ....#..........#....#..........#........
                      ....#..........#....#...#####.##........
                      ..........######....#.....#....#........
                      ......#........#....#..........#........
                      .#....#........#....#...................
                      .#..#####......#........#........#......
                      .#................#.....####..####......
                      .#................##....#........#......
                      ..................#.....................
                      ........................................
                      0 0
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
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: false
        content:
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
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PuzzleForm'
            example:
              input: |
                5 29
                .............................
                .###.#..#...###.#....#...#...
                ...#.##.#.....#.#....##..#...
                ...#.#..###...#.###..#...###.
                .............................
                0 0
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
        description: As in the body, which wins if it has one too.
        schema:
          type: integer
          format: uint64
          minimum: 0
      - name: size
        in: query
        description: As in the body, which wins if it has one too.
        schema:
          $ref: '#/components/schemas/Size'
      - name: test
        in: query
        description: As in the body, which wins if it has one too.
        schema:
          type: string
      - name: version
        in: query
        description: As in the body, which wins if it has one too.
        schema:
          type: integer
          format: uint32
          minimum: 0
      - name: text
        in: query
        description: As in the body, which wins if it has one too.
        schema:
          type: string
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Recipe'
            example:
              seed: 1
              size: small
              version: 3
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
              description: 'With `only`: the recipe, as a query.'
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
                version: 3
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
        description: As in the body, which wins if it has one too.
        schema:
          type: integer
          format: uint64
          minimum: 0
      - name: version
        in: query
        description: As in the body, which wins if it has one too.
        schema:
          type: integer
          format: uint32
          minimum: 0
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SuiteRequest'
            example:
              seed: 7
              version: 3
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
                seed: 7
                version: 3
                tests:
                - name: 01-tiny
                  description: Each letter, at each size and place, in the smallest image.
                  recipe:
                    seed: 7
                    test: 01-tiny
                    version: 3
                - name: 02-strokes
                  description: Each letter with strokes of each length that a small image holds.
                  recipe:
                    seed: 7
                    test: 02-strokes
                    version: 3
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
        description: '`text` gives `output` alone, as does an `Accept` that prefers `text/plain`. For fill, `restored` gives the text as it was sent, with its blanks filled.'
        schema:
          $ref: '#/components/schemas/Format'
      - name: engine
        in: query
        description: '`neural` needs `--neural-model`.'
        schema:
          $ref: '#/components/schemas/Engine'
      - name: blank
        in: query
        description: Marks a blank in place of `#`, which is then ordinary text. It may be no letter, digit or whitespace. The body's wins over the query's.
        schema:
          type: string
          minLength: 1
          maxLength: 1
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: true
        content:
          text/plain:
            schema:
              type: string
            example: |
              Ada Lovel#ce was an English mathematician, known #or her work on an early #omputer.
          application/json:
            schema:
              $ref: '#/components/schemas/FillRequest'
            example:
              input: |
                Ada Lovel#ce was an English mathematician, known #or her work on an early #omputer.
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PuzzleForm'
            example:
              input: |
                Ada Lovel#ce was an English mathematician, known #or her work on an early #omputer.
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
                $ref: '#/components/schemas/FillAnswerReply'
              example:
                problem: fill
                engine: embedded
                output: |
                  a
                  f
                  c
                answers:
                - guess: afc
                  text: Ada Lovelace was an English mathematician, known for her work on an early computer.
                  blanks:
                  - position: 10
                    letter: a
                    confidence: 0.999
                    alternatives: []
                  - position: 50
                    letter: f
                    confidence: 0.999
                    alternatives: []
                  - position: 75
                    letter: c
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
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JudgeRequest'
            example:
              input: |
                Ada Lovel#ce was an English mathematician, known #or her work on an early #omputer.
              output: |
                x
                f
                c
              expected: |
                a
                f
                c
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/JudgeForm'
            example:
              input: |
                Ada Lovel#ce was an English mathematician, known #or her work on an early #omputer.
              output: |
                x
                f
                c
              expected: |
                a
                f
                c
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
                score: 0.6666666666666666
                correct: 2
                total: 3
                first_difference:
                  case: 1
                  line: 1
                  column: 1
                  expected: a
                  found: x
                  reason: Blank 1 hides the "a" of "Lovelace", in "Ada Lovel#ce was an English".
                  place:
                    line: 1
                    column: 10
                    lines: 1
                    columns: 1
                  case_input: |
                    Ada Lovel#ce was an English mathematician, known #or her work on an early #omputer.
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
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradeRequest'
            example:
              tests:
              - name: '01'
                recipe:
                  seed: 1
                  size: small
                  version: 3
                output: |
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
              - name: '02'
                recipe:
                  seed: 2
                  size: small
                  version: 3
                output: |
                  x
                  h
                  c
                  i
                  h
                  c
                  s
                  r
                  i
                  t
                  o
                  s
                  r
                  e
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/GradeForm'
            example:
              01.in: |
                Ada Lovel#ce was an English mathematician, known #or her work on an early #omputer.
              01.ans: |
                a
                f
                c
              01.out: |
                a
                f
                c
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
                score: 0.9642857142857143
                passed: 1
                total: 2
                first_failed: '02'
                tests:
                - name: '01'
                  verdict: accepted
                  score: 1.0
                  correct: 10
                  total: 10
                  first_difference: null
                - name: '02'
                  verdict: partially_accepted
                  score: 0.9285714285714286
                  correct: 13
                  total: 14
                  first_difference:
                    case: 1
                    line: 1
                    column: 1
                    expected: r
                    found: x
                    reason: Blank 1 hides the "r" of "dark", in "Basalt is a da#k volcanic rock t#at".
                    place:
                      line: 1
                      column: 15
                      lines: 1
                      columns: 1
                    case_input: |
                      Basalt is a da#k volcanic rock t#at forms when lava rich in iron and magnesium #ools quickly. #t makes up most of t#e o#ean floor, as well as the plain# that can be seen on the Moon. Thick flows often c#ack #nto #all c#lumns a# they shrink, as at the Giant's Causeway on the coast of No#thern Ir#land.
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
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: false
        content:
          text/plain:
            schema:
              type: string
            example: |
              Ada Lovel#ce was an English mathematician, known #or her work on an early #omputer.
          application/json:
            schema:
              $ref: '#/components/schemas/FillRequest'
            example:
              input: |
                Ada Lovel#ce was an English mathematician, known #or her work on an early #omputer.
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PuzzleForm'
            example:
              input: |
                Ada Lovel#ce was an English mathematician, known #or her work on an early #omputer.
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
        description: As in the body, which wins if it has one too.
        schema:
          type: integer
          format: uint64
          minimum: 0
      - name: size
        in: query
        description: As in the body, which wins if it has one too.
        schema:
          $ref: '#/components/schemas/Size'
      - name: test
        in: query
        description: As in the body, which wins if it has one too.
        schema:
          type: string
      - name: version
        in: query
        description: As in the body, which wins if it has one too.
        schema:
          type: integer
          format: uint32
          minimum: 0
      - name: text
        in: query
        description: As in the body, which wins if it has one too.
        schema:
          type: string
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Recipe'
            example:
              seed: 1
              size: small
              version: 3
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
              description: 'With `only`: the recipe, as a query.'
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
                version: 3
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
        description: As in the body, which wins if it has one too.
        schema:
          type: integer
          format: uint64
          minimum: 0
      - name: version
        in: query
        description: As in the body, which wins if it has one too.
        schema:
          type: integer
          format: uint32
          minimum: 0
      - name: X-Request-Id
        in: header
        description: Your id for the request, in the log.
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SuiteRequest'
            example:
              seed: 7
              version: 3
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
                problem: fill
                seed: 7
                version: 3
                tests:
                - name: 01-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 7
                    test: 01-practice
                    version: 3
                - name: 02-practice
                  description: A public practice paragraph, with one letter in twenty hidden.
                  recipe:
                    seed: 7
                    test: 02-practice
                    version: 3
                warnings:
                - code: public_tests
                  detail: these tests are made from the public practice paragraphs, so a program that looks those up gets every letter
                  hint: for a contest, make secret tests with `package --prose`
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
      description: A bad puzzle, bad jury data, or JSON of the wrong shape.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
          example:
            type: about:blank
            title: Unprocessable Entity
            status: 422
            detail: 'unexpected character ''6'' (U+0036): a paragraph holds only letters, blanks and asterisks'
            code: invalid_character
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
          minLength: 1
          maxLength: 1
          description: In lower case.
        confidence:
          type: number
          format: float
          description: The chance that the letter is right, from 0 to 1.
      required:
      - letter
      - confidence
    Area:
      type: object
      properties:
        line:
          type: integer
          format: uint
          minimum: 0
        column:
          type: integer
          format: uint
          minimum: 0
        lines:
          type: integer
          format: uint
          minimum: 0
        columns:
          type: integer
          format: uint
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
          format: uint
          minimum: 0
          description: Counted from 1 in the snippet as sent, in Unicode scalar values.
        letter:
          type: string
          minLength: 1
          maxLength: 1
          description: In lower case.
        confidence:
          type: number
          format: float
          description: The chance that the letter is right, from 0 to 1.
        alternatives:
          type: array
          items:
            $ref: '#/components/schemas/Alternative'
          description: Up to three other letters, likeliest first.
      required:
      - position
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
    Diagnostic:
      type: object
      properties:
        code:
          $ref: '#/components/schemas/PuzzleCode'
        detail:
          type: string
        case:
          type:
          - integer
          - 'null'
          format: uint
          minimum: 0
          description: Counted from 1.
        line:
          type:
          - integer
          - 'null'
          format: uint
          minimum: 0
          description: Counted from 1 in the submitted text, or in the case if the request used `cases`.
        column:
          type:
          - integer
          - 'null'
          format: uint
          minimum: 0
          description: Counted from 1, in Unicode scalar values.
        hint:
          type:
          - string
          - 'null'
          description: What to do about it.
      required:
      - code
      - detail
    Difference:
      type: object
      properties:
        case:
          type: integer
          format: uint
          minimum: 0
        line:
          type: integer
          format: uint
          minimum: 0
          description: Counted within the contestant's output.
        column:
          type: integer
          format: uint
          minimum: 0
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
          description: One sentence on why, in the problem's terms. In a grade, null after the first failed test.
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
          format: uint16
          minimum: 0
          maximum: 65535
        detail:
          type: string
        code:
          $ref: '#/components/schemas/ErrorCode'
        case:
          type:
          - integer
          - 'null'
          format: uint
          minimum: 0
          description: Counted from 1.
        line:
          type:
          - integer
          - 'null'
          format: uint
          minimum: 0
          description: Counted from 1 in the submitted text, or in the case if the request used `cases`.
        column:
          type:
          - integer
          - 'null'
          format: uint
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
      - detail
      - code
      - request_id
      description: An error, as RFC 9457 describes.
    ErrorCode:
      anyOf:
      - $ref: '#/components/schemas/HttpCode'
      - $ref: '#/components/schemas/PuzzleCode'
    FillAnswer:
      type: object
      properties:
        guess:
          type: string
          description: The letters as one string, in lower case.
        text:
          type: string
          description: The snippet with each letter put back in its proper case.
        blanks:
          type: array
          items:
            $ref: '#/components/schemas/Blank'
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
          anyOf:
          - $ref: '#/components/schemas/Engine'
          - type: 'null'
          description: For fill alone.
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
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - output
      - answers
      - warnings
      - timing
    FillRequest:
      description: Either the problem text as `input`, or bare `cases`.
      type: object
      properties:
        input:
          type: string
        cases:
          type: array
          items:
            type: string
        blank:
          description: Marks a blank in place of `#`, which is then ordinary text. It may be no letter, digit or whitespace. The body's wins over the query's.
          type: string
          minLength: 1
          maxLength: 1
      minProperties: 1
      maxProperties: 2
      additionalProperties: false
    Format:
      type: string
      enum:
      - json
      - text
      - restored
    GenerationReply:
      type: object
      properties:
        problem:
          type: string
        seed:
          type: integer
          format: uint64
          minimum: 0
        size:
          $ref: '#/components/schemas/Size'
          description: For a test of the suite, the size that bounds its cost.
        test:
          type:
          - string
          - 'null'
          description: Its name, for a test of the suite.
        version:
          type: integer
          format: uint32
          minimum: 0
        input:
          type: string
        expected:
          type: string
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Diagnostic'
          description: About the request, such as a query key that means nothing here. Absent if there are none.
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - seed
      - size
      - version
      - input
      - expected
      - timing
      description: The reply to anything but a solve.
    GradeForm:
      description: The parts NAME.in, NAME.ans, NAME.recipe, NAME.out, NAME.failure, NAME.weight make the test NAME, and `pass_at` is the pass mark.
      properties:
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
        pass_at:
          description: Fill's pass mark.
          type: string
          examples:
          - ''
      additionalProperties:
        type: string
        format: binary
      type: object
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
            The mean of the tests' scores if any has a `weight`, and for fill with no `pass_at`. Otherwise
            1 if every test passes, or else 0.
        passed:
          type: integer
          format: uint
          minimum: 0
          description: The tests that were accepted.
        total:
          type: integer
          format: uint
          minimum: 0
        first_failed:
          type:
          - string
          - 'null'
          description: The name of the first test that was not.
        tests:
          type: array
          items:
            $ref: '#/components/schemas/GradedTest'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Diagnostic'
          description: About the request, such as a query key that means nothing here. Absent if there are none.
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - verdict
      - score
      - passed
      - total
      - first_failed
      - tests
      - timing
      description: The reply to anything but a solve.
    GradeRequest:
      type: object
      additionalProperties: false
      properties:
        tests:
          type: array
          items:
            $ref: '#/components/schemas/GradeTest'
          minItems: 1
          maxItems: 1000
        pass_at:
          type:
          - number
          - 'null'
          format: double
          description: 'Makes fill pass-fail: a test passes with this share of its letters, and then scores 1.'
          maximum: 1
          exclusiveMinimum: 0
      required:
      - tests
    GradeTest:
      type: object
      additionalProperties: false
      properties:
        name:
          type:
          - string
          - 'null'
          description: The default is the test's number, from 1.
        description:
          type:
          - string
          - 'null'
          description: Ignored.
        input:
          type:
          - string
          - 'null'
        expected:
          type:
          - string
          - 'null'
        recipe:
          anyOf:
          - $ref: '#/components/schemas/Recipe'
          - type: 'null'
        output:
          type:
          - string
          - 'null'
          description: An empty string if the program printed nothing.
        failure:
          anyOf:
          - $ref: '#/components/schemas/RunFailure'
          - type: 'null'
          description: In place of `output`. It is the test's verdict, with a score of 0.
        weight:
          type:
          - number
          - 'null'
          format: double
          description: 1 by default. If any test has one, the score is the weighted mean of the tests' scores.
          minimum: 0
      description: As for `judge`, with a name. A test of a suite is one, once it has an `output` or a `failure`.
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
          format: uint
          minimum: 0
          description: The cases that are right, or for fill the letters.
        total:
          type: integer
          format: uint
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
        engine:
          anyOf:
          - $ref: '#/components/schemas/Engine'
          - type: 'null'
          description: For fill alone.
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
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - output
      - answers
      - warnings
      - timing
    HangulRequest:
      description: Either the problem text as `input`, or bare `cases`.
      type: object
      properties:
        input:
          type: string
        cases:
          type: array
          items:
            description: A case's lines, with no count, size or terminator.
            type: array
            items:
              type: string
      minProperties: 1
      maxProperties: 1
      additionalProperties: false
    HttpCode:
      type: string
      description: A fault in a request, or in the service. Later releases may add codes.
      examples:
      - malformed_request
      - malformed_json
      - malformed_multipart
      - malformed_gzip
      - incomplete_body
      - unauthorized
      - not_found
      - method_not_allowed
      - upload_timeout
      - body_too_large
      - unsupported_encoding
      - unsupported_charset
      - invalid_request
      - invalid_query
      - form_body
      - engine_unavailable
      - internal_error
      - queue_full
      - buffers_full
      - deadline_exceeded
      - over_budget
      - shutting_down
    JudgeForm:
      required:
      - output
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
        pass_at:
          description: Fill's pass mark.
          type: string
          examples:
          - ''
      type: object
      propertyNames:
        pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]*$
    JudgeRequest:
      type: object
      additionalProperties: false
      properties:
        input:
          type:
          - string
          - 'null'
          description: The problem text.
        expected:
          type:
          - string
          - 'null'
          description: The jury's answer to `input`. Fill needs it; otherwise it is checked against the solver's.
        recipe:
          anyOf:
          - $ref: '#/components/schemas/Recipe'
          - type: 'null'
          description: 'In place of `input` and `expected`: what `generate` made them from.'
        output:
          type: string
          description: What the contestant printed.
        pass_at:
          type:
          - number
          - 'null'
          format: double
          description: 'Makes fill pass-fail: the output is accepted with this share of its letters.'
          maximum: 1
          exclusiveMinimum: 0
      required:
      - output
      description: One test, as `input` or as `recipe`, and the contestant's output.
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
          format: uint
          minimum: 0
          description: The cases that are right, or for fill the letters.
        total:
          type: integer
          format: uint
          minimum: 0
        first_difference:
          anyOf:
          - $ref: '#/components/schemas/Difference'
          - type: 'null'
          description: Null when accepted, and for a run that failed.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Diagnostic'
          description: About the request, such as a query key that means nothing here. Absent if there are none.
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - verdict
      - score
      - correct
      - total
      - first_difference
      - timing
      description: The reply to anything but a solve.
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
          format: uint32
          minimum: 0
          description: The number of its column group. Stacked letters share it.
        row:
          type: integer
          format: uint32
          minimum: 0
        column:
          type: integer
          format: uint32
          minimum: 0
        width:
          type: integer
          format: uint32
          minimum: 0
        height:
          type: integer
          format: uint32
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
          format: uint32
          minimum: 0
          description: For a submission, on one test.
        memory_limit_mib:
          type: integer
          format: uint32
          minimum: 0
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
      - statement
      - statement_html
      - samples
      - engines
      description: A problem, as a frontend shows it.
    PuzzleCode:
      type: string
      description: A fault in a puzzle or in a jury's data. Later releases may add codes.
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
      - unknown_query
      - unused
      - jury_mismatch
      - missing_expected
      - invalid_expected
      - invalid_seed
      - unknown_version
      - invalid_text
      - invalid_test
      - old_generator
      - public_tests
      - too_many_cases
      - too_many_lines
      - too_many_pixels
      - too_many_letters
      - too_many_characters
      - too_many_blanks
      - too_many_tests
    PuzzleForm:
      required:
      - input
      properties:
        input:
          type: string
          format: binary
      type: object
      propertyNames:
        pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]*$
    Recipe:
      type: object
      additionalProperties: false
      properties:
        seed:
          type: integer
          format: uint64
          minimum: 0
          description: Needed to judge. To generate, the service draws one if there is none.
          maximum: 9007199254740991
        size:
          $ref: '#/components/schemas/Size'
          description: The default is `small`.
        test:
          type:
          - string
          - 'null'
          description: In place of `size`, the name of a test of the suite. It needs version 3 or later.
        version:
          type: integer
          format: uint32
          minimum: 1
          description: Which generator to use. The default is 1 with a seed, and the newest without one.
        text:
          type:
          - string
          - 'null'
          description: |-
            For fill, the line to hide letters in: up to 2000 characters, with a letter and no `#`.
            The default is a built-in practice paragraph.
      description: What to generate. The same recipe always gives the same test.
    RunFailure:
      type: string
      enum:
      - time_limit_exceeded
      - memory_limit_exceeded
      - output_limit_exceeded
      - run_time_error
      description: How a run ended badly, as the frontend that ran it says.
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
          format: uint64
          minimum: 0
        version:
          type: integer
          format: uint32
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
          description: About the request, such as a query key that means nothing here. Absent if there are none.
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - seed
      - version
      - tests
      - timing
      description: The reply to anything but a solve.
    SuiteRequest:
      type: object
      additionalProperties: false
      properties:
        seed:
          type: integer
          format: uint64
          minimum: 0
          description: The service draws one if there is none. Whoever knows it can make the tests.
          maximum: 9007199254740991
        version:
          type: integer
          format: uint32
          minimum: 3
          description: Which generator to use. The default is the newest.
      description: Which suite to list.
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
      required:
      - name
      - description
      - recipe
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
          format: uint64
          minimum: 0
        parse_us:
          type: integer
          format: uint64
          minimum: 0
        solve_us:
          type: integer
          format: uint64
          minimum: 0
        total_us:
          type: integer
          format: uint64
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
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Diagnostic'
          description: About the request, such as a query key that means nothing here. Absent if there are none.
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - valid
      - violations
      - timing
      description: The reply to anything but a solve.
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
        engine:
          anyOf:
          - $ref: '#/components/schemas/Engine'
          - type: 'null'
          description: For fill alone.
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
        timing:
          $ref: '#/components/schemas/Timing'
      required:
      - problem
      - output
      - answers
      - warnings
      - timing
    WipeRequest:
      description: Either the problem text as `input`, or bare `cases`.
      type: object
      properties:
        input:
          type: string
        cases:
          type: array
          items:
            description: A case's lines, with no count, size or terminator.
            type: array
            items:
              type: string
      minProperties: 1
      maxProperties: 1
      additionalProperties: false
