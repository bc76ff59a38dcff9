openapi: 3.1.0
info:
  description: Runs genetic algorithms and keeps every generation. In a request, null means absent, and
    an unknown field or parameter is refused.
  title: genepool
  version: '1'
servers:
- url: /
security:
- bearer: []
- basic: []
- {}
paths:
  /v1/runs:
    post:
      parameters:
      - in: query
        name: wait
        description: How many seconds to hold the answer for, until it has finished.
        schema:
          type: number
          default: 30.0
          minimum: 0.0
          maximum: 300.0
        required: false
      - name: Idempotency-Key
        in: header
        description: The same key and body give the same resource, for as long as it exists.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RunSpec'
            examples:
              'Flib: predict a repeating pattern':
                value:
                  problem:
                    type: flib
                    sequence: '010011'
                    repeat: 5
              'Flib: the classic algorithm':
                value:
                  preset: classic
                  problem:
                    type: flib
                    sequence: '010011'
                    repeat: 5
              'Flib: learn a rhythm':
                value:
                  problem:
                    type: flib
                    sequence: '0010110111'
                    repeat: 6
                    states: 6
                  ga:
                    population_size: 60
                    local_search: false
                    restart_after: 0
                  seed: 5
              'Flib: a long climb':
                value:
                  name: A long climb
                  problem:
                    type: flib
                    sequence: '11100111110101111001011101101101001111011011000011101100010000011011111100110010000011101001101000110010101000001100110110100111101001110100110010111100111110100'
                    repeat: 600
                    states: 24
                  ga:
                    population_size: 200
                    local_search: false
                    restart_after: 0
                  stop:
                    max_generations: 1000
                    max_seconds: 60
              'Flib: the weather, with a holdout':
                value:
                  problem:
                    type: flib
                    sequence: sun cloud cloud cloud cloud cloud cloud sun sun sun rain rain rain cloud
                      cloud cloud cloud cloud cloud cloud sun cloud cloud cloud cloud sun sun rain rain
                      rain rain sun rain sun sun sun rain rain rain rain rain sun sun sun sun sun sun
                      rain rain rain rain cloud cloud cloud sun rain rain rain sun sun rain rain rain
                      rain rain rain rain cloud cloud cloud rain cloud cloud cloud cloud sun sun sun cloud
                      cloud cloud cloud rain rain rain rain sun sun rain sun sun sun sun sun sun cloud
                      cloud rain rain rain rain rain rain cloud cloud cloud cloud rain sun sun cloud rain
                      rain sun sun cloud cloud cloud rain rain rain rain rain rain rain cloud cloud cloud
                      cloud rain rain rain cloud rain rain rain sun cloud rain rain rain rain rain cloud
                      rain cloud cloud rain rain sun sun sun cloud cloud cloud sun cloud cloud sun cloud
                      cloud rain rain rain rain cloud cloud cloud sun rain rain rain rain cloud cloud
                      sun sun rain rain rain rain cloud cloud cloud cloud cloud cloud sun sun rain rain
                      rain sun rain cloud cloud cloud sun sun sun sun sun sun sun sun sun sun sun cloud
                      cloud sun sun sun sun sun sun sun sun sun sun sun sun cloud cloud cloud cloud cloud
                      cloud cloud cloud sun rain rain rain sun sun sun sun cloud cloud cloud rain rain
                      rain rain rain cloud cloud cloud rain rain rain sun sun sun sun sun sun sun sun
                      sun sun sun cloud cloud cloud rain rain cloud cloud sun sun sun sun cloud sun sun
                      rain cloud rain cloud cloud cloud sun sun sun sun cloud cloud cloud cloud cloud
                      cloud rain rain rain rain sun sun sun cloud cloud cloud sun sun sun cloud cloud
                      cloud cloud cloud cloud sun sun sun sun sun cloud cloud cloud rain rain cloud cloud
                      cloud cloud cloud sun sun rain rain rain rain rain cloud cloud cloud rain cloud
                      rain cloud sun cloud rain rain sun sun sun sun sun sun sun sun sun sun sun rain
                      rain sun sun rain rain rain rain sun
                    split: words
                    holdout: 0.2
              'Expression: make 42':
                value:
                  problem:
                    type: expression
                    target: 42
              'Expression: the classic algorithm':
                value:
                  preset: classic
                  problem:
                    type: expression
                    target: 42
              'Expression: a large number':
                value:
                  problem:
                    type: expression
                    target: 123456789012
              'Expression: close in on 2027':
                value:
                  problem:
                    type: expression
                    target: 2027
                    length: 11
                    max_digits: 2
                  ga:
                    population_size: 60
                    local_search: false
                    restart_after: 0
                  seed: 5
              'Tiles: Countdown':
                value:
                  problem:
                    type: tiles
                    numbers:
                    - 25
                    - 50
                    - 75
                    - 100
                    - 3
                    - 6
                    target: 952
              'Tiles: the 24 game':
                value:
                  problem:
                    type: tiles
                    numbers:
                    - 3
                    - 3
                    - 8
                    - 8
                    target: 24
                    use: all
                    fractions: true
              'Tiles: Countdown by breeding alone':
                value:
                  problem:
                    type: tiles
                    numbers:
                    - 25
                    - 50
                    - 75
                    - 100
                    - 3
                    - 6
                    target: 641
                  ga:
                    population_size: 100
                    local_search: false
                    restart_after: 0
                  seed: 2
              'Your own: the lowest point of a formula':
                value:
                  problem:
                    type: custom
                    variables:
                      x:
                        type: real
                        min: -5
                        max: 5
                      y:
                        type: real
                        min: -5
                        max: 5
                    objectives:
                    - formula: 100*(y - x^2)^2 + (1 - x)^2
              'Your own: a knapsack':
                value:
                  problem:
                    type: custom
                    variables:
                      take:
                        type: boolean
                        size: 4
                    data:
                      worth:
                      - 10
                      - 40
                      - 30
                      - 50
                      weight:
                      - 5
                      - 4
                      - 6
                      - 3
                    objectives:
                    - name: worth
                      goal: maximize
                      formula: sum(take * worth)
                    constraints:
                    - name: weight
                      formula: sum(take * weight) <= 10
              'Your own: the least metal for a can':
                value:
                  problem:
                    type: custom
                    variables:
                      radius:
                        type: real
                        min: 1
                        max: 10
                      height:
                        type: real
                        min: 1
                        max: 10
                    objectives:
                    - name: metal
                      formula: 2*pi*radius*(radius + height)
                    constraints:
                    - name: holds 330 ml
                      formula: pi*radius^2*height >= 330
                  stop:
                    max_generations: 50
                  seed: 4
              'Your own: two objectives':
                value:
                  problem:
                    type: custom
                    variables:
                      radius:
                        type: real
                        min: 1
                        max: 10
                      height:
                        type: real
                        min: 1
                        max: 10
                    objectives:
                    - name: metal
                      formula: 2*pi*radius*(radius + height)
                    - name: volume
                      goal: maximize
                      formula: pi*radius^2*height
              'Your own: scored by workers':
                value:
                  problem:
                    type: custom
                    variables:
                      x:
                        type: real
                        min: -5
                        max: 5
                      y:
                        type: real
                        min: -5
                        max: 5
              'Formula: the diagonal of a rectangle':
                value:
                  problem:
                    type: regression
                    table: 'side,other_side,diagonal

                      3,4,5

                      5,12,13

                      8,15,17

                      7,24,25

                      20,21,29

                      12,35,37

                      9,40,41

                      28,45,53'
              'Formula: a bouncing spring':
                value:
                  problem:
                    type: regression
                    table: 'time,height

                      0.0,5.0

                      0.25,4.07

                      0.5,2.33

                      0.75,0.28

                      1.0,-1.54

                      1.25,-2.75

                      1.5,-3.16

                      1.75,-2.77

                      2.0,-1.79

                      2.25,-0.54

                      2.5,0.67

                      2.75,1.55

                      3.0,1.95

                      3.25,1.84

                      3.5,1.32

                      3.75,0.56

                      4.0,-0.22

                      4.25,-0.84

                      4.5,-1.18

                      4.75,-1.2

                      5.0,-0.94

                      5.25,-0.49

                      5.5,0.0

                      5.75,0.43

                      6.0,0.7

                      6.25,0.77

                      6.5,0.65

                      6.75,0.39

                      7.0,0.08

                      7.25,-0.2

                      7.5,-0.4

                      7.75,-0.48

                      8.0,-0.43

                      8.25,-0.3

                      8.5,-0.11

                      8.75,0.08

                      9.0,0.22

                      9.25,0.29

                      9.5,0.29

                      9.75,0.21'
                  ga:
                    population_size: 60
                    local_search: false
                  stop:
                    max_generations: 200
                  seed: 3
          multipart/form-data:
            schema:
              type: object
              properties:
                spec:
                  $ref: '#/components/schemas/RunSpec'
                file:
                  type: string
                  format: binary
                  description: The data, as it was saved.
              additionalProperties: false
              required:
              - spec
            encoding:
              spec:
                contentType: application/json
      summary: Start a run
      description: 'The answer is the finished run, unless it outlasts `wait`; it then carries on by itself.

        A run that workers score is answered at once.'
      tags:
      - runs
      operationId: createRun
      responses:
        '201':
          description: The finished run.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          headers:
            Location:
              description: The run's URL.
              schema:
                type: string
        '202':
          description: The run so far. It carries on.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          headers:
            Location:
              description: The run's URL.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '414':
          $ref: '#/components/responses/URITooLong'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    get:
      parameters:
      - in: query
        name: limit
        description: The most items in a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: cursor
        description: Where the page starts. Take it from `next`.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740992
        required: false
      - in: query
        name: q
        description: Only runs whose name and tags have words that begin with each of these.
        schema:
          type: string
          maxLength: 200
        required: false
      - in: query
        name: status
        description: Only runs with this status.
        schema:
          type: string
          enum:
          - queued
          - running
          - completed
          - cancelled
          - failed
        required: false
      - in: query
        name: type
        description: Only runs of this problem.
        schema:
          type: string
          enum:
          - flib
          - expression
          - tiles
          - custom
          - regression
        required: false
      - in: query
        name: solved
        description: Only solved runs, or only the others.
        schema:
          type: boolean
        required: false
      - in: query
        name: tag
        description: Only runs with this tag.
        schema:
          type: string
        required: false
      - in: query
        name: name
        description: Only runs with exactly this name.
        schema:
          type: string
        required: false
      - in: query
        name: sweep_id
        description: Only the runs of this sweep.
        schema:
          type: string
        required: false
      - in: query
        name: in_sweep
        description: Only the runs of sweeps, or only the others.
        schema:
          type: boolean
        required: false
      - in: query
        name: created_after
        description: Only runs created at or after this time. UTC unless it says otherwise.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: created_before
        description: Only runs created before this time.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: finished_after
        description: Only runs that finished at or after this time, which may be `now`, in order of finishing.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: wait
        description: How many seconds to hold the answer for, until a run has finished. It needs `finished_after`,
          and `next` is then never null.
        schema:
          type:
          - number
          - 'null'
          default: null
          minimum: 0.0
          maximum: 300.0
        required: false
      summary: List runs
      description: 'Newest first. Following `next` gives each run once, also while others arrive.

        With `finished_after` and `wait`, it gives each as it finishes, and never ends.'
      tags:
      - runs
      operationId: listRuns
      responses:
        '200':
          description: Matching runs.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RunSummaryPage'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/runs/{run_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: How many seconds to hold the answer for, until it has finished.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 300.0
        required: false
      summary: Get a run
      description: With `wait`, the answer is held until the run has finished.
      tags:
      - runs
      operationId: getRun
      responses:
        '200':
          description: The run.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
    delete:
      parameters: []
      summary: Delete a run
      description: It is stopped first. The space of its history comes back shortly after.
      tags:
      - runs
      operationId: deleteRun
      responses:
        '204':
          description: It is gone.
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/runs/{run_id}/cancel:
    post:
      parameters: []
      summary: Cancel a run
      description: Its history is kept. A finished run stays as it is.
      tags:
      - runs
      operationId: cancelRun
      responses:
        '200':
          description: The run.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/continue:
    post:
      parameters:
      - in: query
        name: wait
        description: How many seconds to hold the answer for, until it has finished.
        schema:
          type: number
          default: 30.0
          minimum: 0.0
          maximum: 300.0
        required: false
      - name: Idempotency-Key
        in: header
        description: The same key and body give the same resource, for as long as it exists.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Continuation'
            examples:
              longer:
                value:
                  stop:
                    max_generations: 100
      summary: Continue a run
      description: 'A new run starts from a finished one''s last population, with its settings unless
        the body

        overrides them. Its best is always kept. A smaller population takes the fittest.'
      tags:
      - runs
      operationId: continueRun
      responses:
        '201':
          description: The finished run.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          headers:
            Location:
              description: The run's URL.
              schema:
                type: string
        '202':
          description: The run so far. It carries on.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
          headers:
            Location:
              description: The run's URL.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '414':
          $ref: '#/components/responses/URITooLong'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/generations:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items in a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: after
        description: Only generations after this one.
        schema:
          type: integer
          default: -1
          minimum: -1
          maximum: 9007199254740992
        required: false
      - in: query
        name: every
        description: Only generations whose number is a multiple.
        schema:
          type: integer
          default: 1
          minimum: 1
          maximum: 9007199254740992
        required: false
      - in: query
        name: improved
        description: Only generations with a new best of the run.
        schema:
          type: boolean
          default: false
        required: false
      summary: List a run's generations
      description: Each has its statistics and its best genome.
      tags:
      - histories
      operationId: listGenerations
      responses:
        '200':
          description: Generations, in order.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GenerationPage'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/generations/{generation}:
    get:
      parameters: []
      summary: Get one generation
      description: Generation 0 is the first population.
      tags:
      - histories
      operationId: getGeneration
      responses:
        '200':
          description: The generation.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Generation'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
    - name: generation
      in: path
      description: The generation's number, from 0.
      schema:
        type: integer
        minimum: 0
      required: true
  /v1/runs/{run_id}/generations/{generation}/population:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items in a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: cursor
        description: Where the page starts. Take it from `next`.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740992
        required: false
      summary: List a generation's individuals
      description: 'A run with `history: summary` does not keep them. One with `lineage` has their parents
        too.'
      tags:
      - histories
      operationId: listPopulation
      responses:
        '200':
          description: Individuals, in the population's order.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IndividualPage'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
    - name: generation
      in: path
      description: The generation's number, from 0.
      schema:
        type: integer
        minimum: 0
      required: true
  /v1/runs/{run_id}/curve:
    get:
      parameters:
      - in: query
        name: first
        description: The first generation to show.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740992
        required: false
      - in: query
        name: last
        description: The last generation to show. By default, the newest.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740992
        required: false
      - in: query
        name: points
        description: The most points.
        schema:
          type: integer
          default: 1000
          minimum: 1
          maximum: 10000
        required: false
      summary: Get the fitness curves, thinned
      description: Each point has the extremes of a span of generations, so that no peak is lost.
      tags:
      - histories
      operationId: getCurve
      responses:
        '200':
          description: The thinned history.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Curve'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/events:
    get:
      parameters:
      - in: query
        name: after
        description: Only generations after this one.
        schema:
          type: integer
          default: -1
          minimum: -1
          maximum: 9007199254740992
        required: false
      - in: query
        name: every
        description: Only generations whose number is a multiple.
        schema:
          type: integer
          default: 1
          minimum: 1
          maximum: 9007199254740992
        required: false
      - in: query
        name: improved
        description: Only generations with a new best of the run.
        schema:
          type: boolean
          default: false
        required: false
      - name: Last-Event-ID
        in: header
        description: Resume after this generation. It overrides `after`.
        schema:
          type: string
          pattern: ^[0-9]{0,15}$
      summary: Follow a run live
      description: 'Each `generation` event has a generation as its data and its number as its id.

        The last event is `finished`, with the run as its data and its `generations` as its id.'
      tags:
      - histories
      operationId: streamEvents
      responses:
        '200':
          description: Server-sent events.
          content:
            text/event-stream:
              schema:
                $ref: '#/components/schemas/Event'
        '204':
          description: '`Last-Event-ID` is that of `finished`.'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/ancestry:
    get:
      parameters:
      - in: query
        name: limit
        description: The most ancestors.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: generation
        description: With `individual`, whom to trace in place of the best.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740992
        required: false
      - in: query
        name: individual
        description: Its place in that generation's population, from 0.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740992
        required: false
      summary: Trace the best back
      description: 'Each step goes to the parent that the child is most like, and skips the generations
        that passed

        the genome on unchanged. After millions of those a page ends early, and may be empty.'
      tags:
      - ancestry
      operationId: listAncestors
      responses:
        '200':
          description: Ancestors, newest first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AncestorPage'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/ancestry.svg:
    get:
      parameters:
      - in: query
        name: limit
        description: The most ancestors.
        schema:
          type: integer
          default: 12
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: generation
        description: With `individual`, whom to trace in place of the best.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740992
        required: false
      - in: query
        name: individual
        description: Its place in that generation's population, from 0.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740992
        required: false
      summary: Draw the best's family tree
      description: The same ancestors, with their mates, and with what changed marked in each genome.
      tags:
      - ancestry
      operationId: drawAncestors
      responses:
        '200':
          description: The family tree.
          content:
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/history.csv:
    get:
      parameters:
      - in: query
        name: individuals
        description: A row for each individual, not each generation.
        schema:
          type: boolean
          default: false
        required: false
      summary: Export a run's history
      description: A row for each generation or, with `individuals`, for each individual.
      tags:
      - exports
      operationId: exportHistoryCsv
      responses:
        '200':
          description: The table.
          content:
            text/csv:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/history.ndjson:
    get:
      parameters:
      - in: query
        name: individuals
        description: A row for each individual, not each generation.
        schema:
          type: boolean
          default: false
        required: false
      summary: Export a run's history
      description: A row for each generation or, with `individuals`, for each individual.
      tags:
      - exports
      operationId: exportHistoryNdjson
      responses:
        '200':
          description: The table.
          content:
            application/x-ndjson:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs.csv:
    get:
      parameters:
      - in: query
        name: q
        description: Only runs whose name and tags have words that begin with each of these.
        schema:
          type: string
          maxLength: 200
        required: false
      - in: query
        name: status
        description: Only runs with this status.
        schema:
          type: string
          enum:
          - queued
          - running
          - completed
          - cancelled
          - failed
        required: false
      - in: query
        name: type
        description: Only runs of this problem.
        schema:
          type: string
          enum:
          - flib
          - expression
          - tiles
          - custom
          - regression
        required: false
      - in: query
        name: solved
        description: Only solved runs, or only the others.
        schema:
          type: boolean
        required: false
      - in: query
        name: tag
        description: Only runs with this tag.
        schema:
          type: string
        required: false
      - in: query
        name: name
        description: Only runs with exactly this name.
        schema:
          type: string
        required: false
      - in: query
        name: sweep_id
        description: Only the runs of this sweep.
        schema:
          type: string
        required: false
      - in: query
        name: in_sweep
        description: Only the runs of sweeps, or only the others.
        schema:
          type: boolean
        required: false
      - in: query
        name: created_after
        description: Only runs created at or after this time. UTC unless it says otherwise.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: created_before
        description: Only runs created before this time.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: finished_after
        description: Only runs that finished at or after this time, which may be `now`, in order of finishing.
        schema:
          type: string
          format: date-time
        required: false
      summary: Export a list of runs
      description: A row for each matching run, with its settings.
      tags:
      - exports
      operationId: exportRunsCsv
      responses:
        '200':
          description: The table.
          content:
            text/csv:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/runs.ndjson:
    get:
      parameters:
      - in: query
        name: q
        description: Only runs whose name and tags have words that begin with each of these.
        schema:
          type: string
          maxLength: 200
        required: false
      - in: query
        name: status
        description: Only runs with this status.
        schema:
          type: string
          enum:
          - queued
          - running
          - completed
          - cancelled
          - failed
        required: false
      - in: query
        name: type
        description: Only runs of this problem.
        schema:
          type: string
          enum:
          - flib
          - expression
          - tiles
          - custom
          - regression
        required: false
      - in: query
        name: solved
        description: Only solved runs, or only the others.
        schema:
          type: boolean
        required: false
      - in: query
        name: tag
        description: Only runs with this tag.
        schema:
          type: string
        required: false
      - in: query
        name: name
        description: Only runs with exactly this name.
        schema:
          type: string
        required: false
      - in: query
        name: sweep_id
        description: Only the runs of this sweep.
        schema:
          type: string
        required: false
      - in: query
        name: in_sweep
        description: Only the runs of sweeps, or only the others.
        schema:
          type: boolean
        required: false
      - in: query
        name: created_after
        description: Only runs created at or after this time. UTC unless it says otherwise.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: created_before
        description: Only runs created before this time.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: finished_after
        description: Only runs that finished at or after this time, which may be `now`, in order of finishing.
        schema:
          type: string
          format: date-time
        required: false
      summary: Export a list of runs
      description: A row for each matching run, with its settings.
      tags:
      - exports
      operationId: exportRunsNdjson
      responses:
        '200':
          description: The table.
          content:
            application/x-ndjson:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/history.csv:
    get:
      parameters:
      - in: query
        name: q
        description: Only runs whose name and tags have words that begin with each of these.
        schema:
          type: string
          maxLength: 200
        required: false
      - in: query
        name: status
        description: Only runs with this status.
        schema:
          type: string
          enum:
          - queued
          - running
          - completed
          - cancelled
          - failed
        required: false
      - in: query
        name: type
        description: Only runs of this problem.
        schema:
          type: string
          enum:
          - flib
          - expression
          - tiles
          - custom
          - regression
        required: false
      - in: query
        name: solved
        description: Only solved runs, or only the others.
        schema:
          type: boolean
        required: false
      - in: query
        name: tag
        description: Only runs with this tag.
        schema:
          type: string
        required: false
      - in: query
        name: name
        description: Only runs with exactly this name.
        schema:
          type: string
        required: false
      - in: query
        name: sweep_id
        description: Only the runs of this sweep.
        schema:
          type: string
        required: false
      - in: query
        name: in_sweep
        description: Only the runs of sweeps, or only the others.
        schema:
          type: boolean
        required: false
      - in: query
        name: created_after
        description: Only runs created at or after this time. UTC unless it says otherwise.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: created_before
        description: Only runs created before this time.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: finished_after
        description: Only runs that finished at or after this time, which may be `now`, in order of finishing.
        schema:
          type: string
          format: date-time
        required: false
      summary: Export the histories of many runs
      description: A row for each generation of each matching run, with `run_id`.
      tags:
      - exports
      operationId: exportHistoriesCsv
      responses:
        '200':
          description: The table.
          content:
            text/csv:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/history.ndjson:
    get:
      parameters:
      - in: query
        name: q
        description: Only runs whose name and tags have words that begin with each of these.
        schema:
          type: string
          maxLength: 200
        required: false
      - in: query
        name: status
        description: Only runs with this status.
        schema:
          type: string
          enum:
          - queued
          - running
          - completed
          - cancelled
          - failed
        required: false
      - in: query
        name: type
        description: Only runs of this problem.
        schema:
          type: string
          enum:
          - flib
          - expression
          - tiles
          - custom
          - regression
        required: false
      - in: query
        name: solved
        description: Only solved runs, or only the others.
        schema:
          type: boolean
        required: false
      - in: query
        name: tag
        description: Only runs with this tag.
        schema:
          type: string
        required: false
      - in: query
        name: name
        description: Only runs with exactly this name.
        schema:
          type: string
        required: false
      - in: query
        name: sweep_id
        description: Only the runs of this sweep.
        schema:
          type: string
        required: false
      - in: query
        name: in_sweep
        description: Only the runs of sweeps, or only the others.
        schema:
          type: boolean
        required: false
      - in: query
        name: created_after
        description: Only runs created at or after this time. UTC unless it says otherwise.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: created_before
        description: Only runs created before this time.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: finished_after
        description: Only runs that finished at or after this time, which may be `now`, in order of finishing.
        schema:
          type: string
          format: date-time
        required: false
      summary: Export the histories of many runs
      description: A row for each generation of each matching run, with `run_id`.
      tags:
      - exports
      operationId: exportHistoriesNdjson
      responses:
        '200':
          description: The table.
          content:
            application/x-ndjson:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/runs/{run_id}/fitness.svg:
    get:
      parameters:
      - in: query
        name: first
        description: The first generation to show.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740992
        required: false
      - in: query
        name: last
        description: The last generation to show. By default, the newest.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740992
        required: false
      summary: Plot a run's fitness
      description: Best, mean and worst by generation. A long history is thinned without losing its peaks.
      tags:
      - pictures
      operationId: plotFitnessSvg
      responses:
        '200':
          description: The plot.
          content:
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/fitness.png:
    get:
      parameters:
      - in: query
        name: first
        description: The first generation to show.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740992
        required: false
      - in: query
        name: last
        description: The last generation to show. By default, the newest.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740992
        required: false
      summary: Plot a run's fitness
      description: Best, mean and worst by generation. A long history is thinned without losing its peaks.
      tags:
      - pictures
      operationId: plotFitnessPng
      responses:
        '200':
          description: The plot.
          content:
            image/png:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/sweeps/{sweep_id}/success.svg:
    get:
      parameters: []
      summary: Plot a sweep
      description: The share of runs solved against evaluations, for the eight best cells.
      tags:
      - pictures
      operationId: plotSuccessSvg
      responses:
        '200':
          description: The plot.
          content:
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: sweep_id
      in: path
      description: The sweep's id.
      schema:
        type: string
      required: true
  /v1/sweeps/{sweep_id}/success.png:
    get:
      parameters: []
      summary: Plot a sweep
      description: The share of runs solved against evaluations, for the eight best cells.
      tags:
      - pictures
      operationId: plotSuccessPng
      responses:
        '200':
          description: The plot.
          content:
            image/png:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: sweep_id
      in: path
      description: The sweep's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/front:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items in a page.
        schema:
          type: integer
          default: 1000
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: cursor
        description: Where the page starts. Take it from `next`.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740992
        required: false
      summary: List the front
      description: 'These are the feasible solutions that nothing evaluated beats on every objective,
        thinned

        evenly past 1,000. With one objective, that is the best. Formulas trade size against accuracy.'
      tags:
      - fronts
      operationId: listFront
      responses:
        '200':
          description: Solutions, the best on the first objective first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IndividualPage'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/front.csv:
    get:
      parameters: []
      summary: Export the front
      description: A row for each solution, with a column for each variable and result.
      tags:
      - fronts
      operationId: exportFrontCsv
      responses:
        '200':
          description: The table.
          content:
            text/csv:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/front.svg:
    get:
      parameters: []
      summary: Plot the front
      description: Each solution is a point or, with more than three objectives, a line.
      tags:
      - fronts
      operationId: plotFrontSvg
      responses:
        '200':
          description: The plot.
          content:
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/front.png:
    get:
      parameters: []
      summary: Plot the front
      description: Each solution is a point or, with more than three objectives, a line.
      tags:
      - fronts
      operationId: plotFrontPng
      responses:
        '200':
          description: The plot.
          content:
            image/png:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/sweeps:
    post:
      parameters:
      - in: query
        name: wait
        description: How many seconds to hold the answer for, until it has finished.
        schema:
          type: number
          default: 30.0
          minimum: 0.0
          maximum: 300.0
        required: false
      - name: Idempotency-Key
        in: header
        description: The same key and body give the same resource, for as long as it exists.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SweepRequest'
            examples:
              The two published flib settings:
                value:
                  spec:
                    name: Published settings
                    preset: classic
                    problem:
                      type: flib
                      sequence: '010011'
                      repeat: 5
                    seed: 0
                  grid:
                    ga:
                    - population_size: 12
                      kill_off: 2
                      mutation_rate: 0.1
                    - population_size: 25
                      kill_off: 5
                      mutation_rate: 0.2
                  seeds: 200
              Classic against tuned:
                value:
                  spec:
                    name: Classic against tuned
                    problem:
                      type: expression
                      target: 42
                  grid:
                    preset:
                    - classic
                    - tuned
                  seeds: 50
          multipart/form-data:
            schema:
              type: object
              properties:
                spec:
                  $ref: '#/components/schemas/SweepRequest'
                file:
                  type: string
                  format: binary
                  description: The data, as it was saved.
              additionalProperties: false
              required:
              - spec
            encoding:
              spec:
                contentType: application/json
      summary: Start a sweep
      description: Every cell of the grid runs on every seed. If one cell is invalid, nothing is made.
      tags:
      - sweeps
      operationId: createSweep
      responses:
        '201':
          description: The finished sweep.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sweep'
          headers:
            Location:
              description: The sweep's URL.
              schema:
                type: string
        '202':
          description: The sweep so far. It carries on.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sweep'
          headers:
            Location:
              description: The sweep's URL.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '414':
          $ref: '#/components/responses/URITooLong'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    get:
      parameters:
      - in: query
        name: limit
        description: The most items in a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: cursor
        description: Where the page starts. Take it from `next`.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740992
        required: false
      summary: List sweeps
      description: Newest first, without their specs, grids and results.
      tags:
      - sweeps
      operationId: listSweeps
      responses:
        '200':
          description: Sweeps.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SweepSummaryPage'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/sweeps/{sweep_id}:
    get:
      parameters:
      - in: query
        name: wait
        description: How many seconds to hold the answer for, until it has finished.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 300.0
        required: false
      summary: Get a sweep
      description: Its results cover the runs that have completed so far, and say if any were deleted.
      tags:
      - sweeps
      operationId: getSweep
      responses:
        '200':
          description: The sweep.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sweep'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: sweep_id
      in: path
      description: The sweep's id.
      schema:
        type: string
      required: true
    delete:
      parameters: []
      summary: Delete a sweep
      description: All its runs are deleted with it.
      tags:
      - sweeps
      operationId: deleteSweep
      responses:
        '204':
          description: It is gone.
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/sweeps/{sweep_id}/results.csv:
    get:
      parameters: []
      summary: Export a sweep's results
      description: A row for each cell, best first.
      tags:
      - sweeps
      operationId: exportResults
      responses:
        '200':
          description: The table.
          content:
            text/csv:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: sweep_id
      in: path
      description: The sweep's id.
      schema:
        type: string
      required: true
  /v1/sweeps/{sweep_id}/cancel:
    post:
      parameters: []
      summary: Cancel a sweep
      description: Its unfinished runs are cancelled. The completed ones still give results.
      tags:
      - sweeps
      operationId: cancelSweep
      responses:
        '200':
          description: The sweep.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sweep'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: sweep_id
      in: path
      description: The sweep's id.
      schema:
        type: string
      required: true
  /v1/problems:
    get:
      parameters: []
      summary: List the problems
      description: Each comes with an example and what the presets make of it. The server's limits come
        too.
      tags:
      - problems
      operationId: listProblems
      responses:
        '200':
          description: Problems and limits.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Problems'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/check:
    post:
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RunSpec'
            examples:
              'Flib: predict a repeating pattern':
                value:
                  problem:
                    type: flib
                    sequence: '010011'
                    repeat: 5
              'Flib: the classic algorithm':
                value:
                  preset: classic
                  problem:
                    type: flib
                    sequence: '010011'
                    repeat: 5
              'Flib: learn a rhythm':
                value:
                  problem:
                    type: flib
                    sequence: '0010110111'
                    repeat: 6
                    states: 6
                  ga:
                    population_size: 60
                    local_search: false
                    restart_after: 0
                  seed: 5
              'Flib: a long climb':
                value:
                  name: A long climb
                  problem:
                    type: flib
                    sequence: '11100111110101111001011101101101001111011011000011101100010000011011111100110010000011101001101000110010101000001100110110100111101001110100110010111100111110100'
                    repeat: 600
                    states: 24
                  ga:
                    population_size: 200
                    local_search: false
                    restart_after: 0
                  stop:
                    max_generations: 1000
                    max_seconds: 60
              'Flib: the weather, with a holdout':
                value:
                  problem:
                    type: flib
                    sequence: sun cloud cloud cloud cloud cloud cloud sun sun sun rain rain rain cloud
                      cloud cloud cloud cloud cloud cloud sun cloud cloud cloud cloud sun sun rain rain
                      rain rain sun rain sun sun sun rain rain rain rain rain sun sun sun sun sun sun
                      rain rain rain rain cloud cloud cloud sun rain rain rain sun sun rain rain rain
                      rain rain rain rain cloud cloud cloud rain cloud cloud cloud cloud sun sun sun cloud
                      cloud cloud cloud rain rain rain rain sun sun rain sun sun sun sun sun sun cloud
                      cloud rain rain rain rain rain rain cloud cloud cloud cloud rain sun sun cloud rain
                      rain sun sun cloud cloud cloud rain rain rain rain rain rain rain cloud cloud cloud
                      cloud rain rain rain cloud rain rain rain sun cloud rain rain rain rain rain cloud
                      rain cloud cloud rain rain sun sun sun cloud cloud cloud sun cloud cloud sun cloud
                      cloud rain rain rain rain cloud cloud cloud sun rain rain rain rain cloud cloud
                      sun sun rain rain rain rain cloud cloud cloud cloud cloud cloud sun sun rain rain
                      rain sun rain cloud cloud cloud sun sun sun sun sun sun sun sun sun sun sun cloud
                      cloud sun sun sun sun sun sun sun sun sun sun sun sun cloud cloud cloud cloud cloud
                      cloud cloud cloud sun rain rain rain sun sun sun sun cloud cloud cloud rain rain
                      rain rain rain cloud cloud cloud rain rain rain sun sun sun sun sun sun sun sun
                      sun sun sun cloud cloud cloud rain rain cloud cloud sun sun sun sun cloud sun sun
                      rain cloud rain cloud cloud cloud sun sun sun sun cloud cloud cloud cloud cloud
                      cloud rain rain rain rain sun sun sun cloud cloud cloud sun sun sun cloud cloud
                      cloud cloud cloud cloud sun sun sun sun sun cloud cloud cloud rain rain cloud cloud
                      cloud cloud cloud sun sun rain rain rain rain rain cloud cloud cloud rain cloud
                      rain cloud sun cloud rain rain sun sun sun sun sun sun sun sun sun sun sun rain
                      rain sun sun rain rain rain rain sun
                    split: words
                    holdout: 0.2
              'Expression: make 42':
                value:
                  problem:
                    type: expression
                    target: 42
              'Expression: the classic algorithm':
                value:
                  preset: classic
                  problem:
                    type: expression
                    target: 42
              'Expression: a large number':
                value:
                  problem:
                    type: expression
                    target: 123456789012
              'Expression: close in on 2027':
                value:
                  problem:
                    type: expression
                    target: 2027
                    length: 11
                    max_digits: 2
                  ga:
                    population_size: 60
                    local_search: false
                    restart_after: 0
                  seed: 5
              'Tiles: Countdown':
                value:
                  problem:
                    type: tiles
                    numbers:
                    - 25
                    - 50
                    - 75
                    - 100
                    - 3
                    - 6
                    target: 952
              'Tiles: the 24 game':
                value:
                  problem:
                    type: tiles
                    numbers:
                    - 3
                    - 3
                    - 8
                    - 8
                    target: 24
                    use: all
                    fractions: true
              'Tiles: Countdown by breeding alone':
                value:
                  problem:
                    type: tiles
                    numbers:
                    - 25
                    - 50
                    - 75
                    - 100
                    - 3
                    - 6
                    target: 641
                  ga:
                    population_size: 100
                    local_search: false
                    restart_after: 0
                  seed: 2
              'Your own: the lowest point of a formula':
                value:
                  problem:
                    type: custom
                    variables:
                      x:
                        type: real
                        min: -5
                        max: 5
                      y:
                        type: real
                        min: -5
                        max: 5
                    objectives:
                    - formula: 100*(y - x^2)^2 + (1 - x)^2
              'Your own: a knapsack':
                value:
                  problem:
                    type: custom
                    variables:
                      take:
                        type: boolean
                        size: 4
                    data:
                      worth:
                      - 10
                      - 40
                      - 30
                      - 50
                      weight:
                      - 5
                      - 4
                      - 6
                      - 3
                    objectives:
                    - name: worth
                      goal: maximize
                      formula: sum(take * worth)
                    constraints:
                    - name: weight
                      formula: sum(take * weight) <= 10
              'Your own: the least metal for a can':
                value:
                  problem:
                    type: custom
                    variables:
                      radius:
                        type: real
                        min: 1
                        max: 10
                      height:
                        type: real
                        min: 1
                        max: 10
                    objectives:
                    - name: metal
                      formula: 2*pi*radius*(radius + height)
                    constraints:
                    - name: holds 330 ml
                      formula: pi*radius^2*height >= 330
                  stop:
                    max_generations: 50
                  seed: 4
              'Your own: two objectives':
                value:
                  problem:
                    type: custom
                    variables:
                      radius:
                        type: real
                        min: 1
                        max: 10
                      height:
                        type: real
                        min: 1
                        max: 10
                    objectives:
                    - name: metal
                      formula: 2*pi*radius*(radius + height)
                    - name: volume
                      goal: maximize
                      formula: pi*radius^2*height
              'Your own: scored by workers':
                value:
                  problem:
                    type: custom
                    variables:
                      x:
                        type: real
                        min: -5
                        max: 5
                      y:
                        type: real
                        min: -5
                        max: 5
              'Formula: the diagonal of a rectangle':
                value:
                  problem:
                    type: regression
                    table: 'side,other_side,diagonal

                      3,4,5

                      5,12,13

                      8,15,17

                      7,24,25

                      20,21,29

                      12,35,37

                      9,40,41

                      28,45,53'
              'Formula: a bouncing spring':
                value:
                  problem:
                    type: regression
                    table: 'time,height

                      0.0,5.0

                      0.25,4.07

                      0.5,2.33

                      0.75,0.28

                      1.0,-1.54

                      1.25,-2.75

                      1.5,-3.16

                      1.75,-2.77

                      2.0,-1.79

                      2.25,-0.54

                      2.5,0.67

                      2.75,1.55

                      3.0,1.95

                      3.25,1.84

                      3.5,1.32

                      3.75,0.56

                      4.0,-0.22

                      4.25,-0.84

                      4.5,-1.18

                      4.75,-1.2

                      5.0,-0.94

                      5.25,-0.49

                      5.5,0.0

                      5.75,0.43

                      6.0,0.7

                      6.25,0.77

                      6.5,0.65

                      6.75,0.39

                      7.0,0.08

                      7.25,-0.2

                      7.5,-0.4

                      7.75,-0.48

                      8.0,-0.43

                      8.25,-0.3

                      8.5,-0.11

                      8.75,0.08

                      9.0,0.22

                      9.25,0.29

                      9.5,0.29

                      9.75,0.21'
                  ga:
                    population_size: 60
                    local_search: false
                  stop:
                    max_generations: 200
                  seed: 3
          multipart/form-data:
            schema:
              type: object
              properties:
                spec:
                  $ref: '#/components/schemas/RunSpec'
                file:
                  type: string
                  format: binary
                  description: The data, as it was saved.
              additionalProperties: false
              required:
              - spec
            encoding:
              spec:
                contentType: application/json
      summary: Check a spec
      description: It is validated, filled in and analysed, but not run.
      tags:
      - problems
      operationId: checkSpec
      responses:
        '200':
          description: The resolved spec.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Check'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '414':
          $ref: '#/components/responses/URITooLong'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/evaluate:
    post:
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EvaluationRequest'
            examples:
              flib:
                value:
                  problem:
                    type: flib
                    sequence: '010011'
                    repeat: 5
                  genome: 1B1C0C0B1A0A
              expression:
                value:
                  preset: classic
                  problem:
                    type: expression
                    target: 42
                  genome: 1+5*7
              tiles:
                value:
                  problem:
                    type: tiles
                    numbers:
                    - 3
                    - 3
                    - 8
                    - 8
                    target: 24
                    use: all
                    fractions: true
                  genome: c/a a-b a/a
              custom:
                value:
                  problem:
                    type: custom
                    variables:
                      x:
                        type: real
                        min: -5
                        max: 5
                      y:
                        type: real
                        min: -5
                        max: 5
                    objectives:
                    - formula: 100*(y - x^2)^2 + (1 - x)^2
                  genome: '{"x": 1, "y": 2}'
              regression:
                value:
                  problem:
                    type: regression
                    table:
                      side:
                      - 3
                      - 5
                      - 8
                      - 7
                      - 20
                      - 12
                      - 9
                      - 28
                      other_side:
                      - 4
                      - 12
                      - 15
                      - 24
                      - 21
                      - 35
                      - 40
                      - 45
                      diagonal:
                      - 5
                      - 13
                      - 17
                      - 25
                      - 29
                      - 37
                      - 41
                      - 53
                  genome: other_side + 0.3*side
      summary: Score one genome
      description: The problem's size comes from the genome.
      tags:
      - problems
      operationId: evaluateGenome
      responses:
        '200':
          description: The genome as a solution, with the resolved problem.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evaluation'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '414':
          $ref: '#/components/responses/URITooLong'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /healthz:
    get:
      parameters: []
      summary: Check that the server is alive
      description: This needs no token.
      tags:
      - health
      operationId: checkAlive
      responses:
        '200':
          description: It is alive.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security: []
  /readyz:
    get:
      parameters: []
      summary: Check that the server can run and store
      description: 'A 503 names the cause: the disk, the database, the kernels, a shutdown or the cluster.

        This needs no token.'
      tags:
      - health
      operationId: checkReady
      responses:
        '200':
          description: It can run and store.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security: []
  /metrics:
    get:
      parameters: []
      summary: Get Prometheus metrics
      description: They cover all workers, whichever one answers.
      tags:
      - health
      operationId: getMetrics
      responses:
        '200':
          description: The metrics.
          content:
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /v1/runs/{run_id}/predict:
    post:
      parameters: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PredictionRequest'
            examples:
              flib:
                value:
                  sequence: '0100'
                  ahead: 8
              regression:
                value:
                  table:
                    side:
                    - 6
                    other_side:
                    - 8
          multipart/form-data:
            schema:
              type: object
              properties:
                spec:
                  $ref: '#/components/schemas/PredictionRequest'
                file:
                  type: string
                  format: binary
                  description: The data, as it was saved.
              additionalProperties: false
            encoding:
              spec:
                contentType: application/json
      summary: Predict with a run's best
      description: 'The run''s problem decides which fields apply, and what the answer has. New data is
        read as the

        run read its own.'
      tags:
      - problems
      operationId: predictSequence
      responses:
        '200':
          description: The prediction.
          content:
            application/json:
              schema:
                oneOf:
                - $ref: '#/components/schemas/Prediction'
                - $ref: '#/components/schemas/TablePrediction'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '414':
          $ref: '#/components/responses/URITooLong'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/machine.svg:
    get:
      parameters: []
      summary: Draw the best flib
      description: An arrow reads input → output. It is red if it predicted wrongly, and grey if never
        used.
      tags:
      - pictures
      operationId: drawMachineSvg
      responses:
        '200':
          description: The diagram.
          content:
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/machine.dot:
    get:
      parameters: []
      summary: Draw the best flib
      description: An arrow reads input → output. It is red if it predicted wrongly, and grey if never
        used.
      tags:
      - pictures
      operationId: drawMachineDot
      responses:
        '200':
          description: The diagram.
          content:
            text/vnd.graphviz:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/ask:
    post:
      parameters:
      - in: query
        name: wait
        description: How many seconds to hold the answer for, until a candidate is free.
        schema:
          type: number
          default: 30.0
          minimum: 0.0
          maximum: 300.0
        required: false
      - name: Idempotency-Key
        in: header
        description: A request that is sent again with the same key gets the same candidates.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Ask'
      summary: Ask for candidates
      description: 'It waits while none is free, and may then be empty. A candidate whose lease runs out
        is offered

        again, and fails after the third time.'
      tags:
      - workers
      operationId: askForCandidates
      responses:
        '200':
          description: Candidates to score, if any were asked for.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Candidates'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '414':
          $ref: '#/components/responses/URITooLong'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/tell:
    post:
      parameters:
      - in: query
        name: wait
        description: How many seconds to hold the answer for, until a candidate is free.
        schema:
          type: number
          default: 30.0
          minimum: 0.0
          maximum: 300.0
        required: false
      - name: Idempotency-Key
        in: header
        description: A request that is sent again with the same key gets the same candidates.
        schema:
          type: string
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Tell'
            examples:
              one:
                value:
                  results:
                  - id: 0
                    objectives:
                    - 1.25
                  ask:
                    count: 1
      summary: Tell results
      description: 'They are on disk before it answers. The first result of a candidate counts, however
        late, and

        telling it again is harmless. One bad result refuses the whole request.'
      tags:
      - workers
      operationId: tellResults
      responses:
        '200':
          description: Candidates to score, if any were asked for.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Candidates'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '414':
          $ref: '#/components/responses/URITooLong'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/failures:
    get:
      parameters:
      - in: query
        name: limit
        description: The most items in a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: cursor
        description: Where the page starts. Take it from `next`.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740992
        required: false
      summary: List the candidates that workers could not score
      description: Each has its error.
      tags:
      - workers
      operationId: listFailures
      responses:
        '200':
          description: Failures, in order.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FailurePage'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/fit.svg:
    get:
      parameters: []
      summary: Plot a regression's fit
      description: A formula of one input is a curve through the rows. Any other has the target against
        its values.
      tags:
      - pictures
      operationId: plotFitSvg
      responses:
        '200':
          description: The plot.
          content:
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/fit.png:
    get:
      parameters: []
      summary: Plot a regression's fit
      description: A formula of one input is a curve through the rows. Any other has the target against
        its values.
      tags:
      - pictures
      operationId: plotFitPng
      responses:
        '200':
          description: The plot.
          content:
            image/png:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/residuals.svg:
    get:
      parameters: []
      summary: Plot a regression's residuals
      description: What the best formula leaves of the target, against its values.
      tags:
      - pictures
      operationId: plotResidualsSvg
      responses:
        '200':
          description: The plot.
          content:
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
  /v1/runs/{run_id}/residuals.png:
    get:
      parameters: []
      summary: Plot a regression's residuals
      description: What the best formula leaves of the target, against its values.
      tags:
      - pictures
      operationId: plotResidualsPng
      responses:
        '200':
          description: The plot.
          content:
            image/png:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '414':
          $ref: '#/components/responses/URITooLong'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '431':
          $ref: '#/components/responses/RequestHeaderFieldsTooLarge'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
    parameters:
    - name: run_id
      in: path
      description: The run's id.
      schema:
        type: string
      required: true
tags:
- name: runs
  description: Start runs, find them, stop them.
- name: histories
  description: Every generation of a run.
- name: ancestry
  description: 'For runs with `history: lineage`.'
- name: exports
  description: Streamed tables. In CSV, text that a spreadsheet would take for a formula, a number or
    a date has an apostrophe in front; NDJSON is never escaped.
- name: pictures
  description: Plots and state diagrams.
- name: fronts
  description: The trade-offs between a run's objectives.
- name: sweeps
  description: Find out which settings are better.
- name: problems
  description: Check specs and try genomes.
- name: health
  description: For monitors and orchestrators.
- name: predictions
  description: Use a run's best on new data.
- name: workers
  description: Score a run's candidates with your own code.
components:
  schemas:
    Fault:
      type: object
      properties:
        pointer:
          type: string
          description: A JSON pointer into the body, or to a parameter.
          examples:
          - /ga/kill_off
        detail:
          type: string
          description: What is wrong there.
          examples:
          - Must be less than population_size (12).
      required:
      - detail
      - pointer
      additionalProperties: false
    Error:
      type: object
      properties:
        title:
          type: string
          description: The status in words.
          examples:
          - Unprocessable Content
        status:
          type: integer
          description: The HTTP status.
          examples:
          - 422
        code:
          type: string
          description: A stable name for this kind of error.
          examples:
          - invalid_spec
        detail:
          type: string
          description: What happened, and how to mend it.
        errors:
          type: array
          description: The faults behind a 422, up to 100.
          items:
            $ref: '#/components/schemas/Fault'
      required:
      - code
      - detail
      - status
      - title
      additionalProperties: false
      description: An RFC 9457 problem.
    Transition:
      type: object
      properties:
        state:
          type: string
          description: The state that the flib is in. It starts in A.
          examples:
          - A
        input:
          type: string
          description: The symbol that it reads.
          examples:
          - '0'
        output:
          type: string
          description: The symbol that it expects next.
          examples:
          - '1'
        next:
          type: string
          description: The state that it moves to.
          examples:
          - B
      required:
      - input
      - next
      - output
      - state
      additionalProperties: false
    SequenceReading:
      type: object
      properties:
        split:
          type:
          - string
          - 'null'
          enum:
          - characters
          - words
          - lines
          - fasta
          - null
          description: 'How to cut a string into symbols: into `characters` (line breaks are dropped),
            into `words` (at white space, commas and semicolons), into `lines`, or as one `fasta` record.
            Needed only where the string could be read in two ways.'
        column:
          description: 'Take this column of a table: a number from 1, or a name.'
          anyOf:
          - type: integer
            minimum: 1
            maximum: 1000000
          - type: string
            minLength: 1
            maxLength: 200
          - type: 'null'
        header:
          type:
          - boolean
          - 'null'
          description: Whether the first row is a header. Needed only if unclear.
        separator:
          type:
          - string
          - 'null'
          enum:
          - "\t"
          - ;
          - '|'
          - ','
          - ' '
          - null
          description: What separates a table's cells. Needed only if unclear.
      additionalProperties: false
      description: How a string is cut into symbols.
    FlibProblem:
      type: object
      properties:
        split:
          type:
          - string
          - 'null'
          enum:
          - characters
          - words
          - lines
          - fasta
          - null
          description: 'How to cut a string into symbols: into `characters` (line breaks are dropped),
            into `words` (at white space, commas and semicolons), into `lines`, or as one `fasta` record.
            Needed only where the string could be read in two ways.'
        column:
          description: 'Take this column of a table: a number from 1, or a name.'
          anyOf:
          - type: integer
            minimum: 1
            maximum: 1000000
          - type: string
            minLength: 1
            maxLength: 200
          - type: 'null'
        header:
          type:
          - boolean
          - 'null'
          description: Whether the first row is a header. Needed only if unclear.
        separator:
          type:
          - string
          - 'null'
          enum:
          - "\t"
          - ;
          - '|'
          - ','
          - ' '
          - null
          description: What separates a table's cells. Needed only if unclear.
        reading:
          description: How the run's text was cut, which `/predict` follows. The server fills it in. It
            is not applied to `sequence`, which in a resolved spec is already cut.
          anyOf:
          - $ref: '#/components/schemas/SequenceReading'
          - type: 'null'
        type:
          type: string
          enum:
          - flib
          description: The type of problem.
        sequence:
          description: A string, or an array of strings or integers with one symbol each.
          examples:
          - '010011'
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
                minLength: 1
                maxLength: 200
              - type: integer
                minimum: -1.0e+29
                maximum: 1.0e+29
        repeat:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 9007199254740991
          description: How often the sequence is repeated. By default, once.
          examples:
          - 5
        states:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 9007199254740991
          description: 'From 1 to 256. To predict, the most that may be used: 64 by default. To reproduce,
            classic has 3, and tuned `min_states`, but at most 16 unless the sequence repeats.'
        goal:
          type:
          - string
          - 'null'
          enum:
          - reproduce
          - predict
          - null
          description: '`reproduce` fits this sequence as well as `states` allows. `predict` does best
            on what comes next, with only the states that the data supports. The default is `reproduce`
            if `states` is given, the preset is classic, the sequence repeats, or there is no holdout
            and 16 states make a perfect flib.'
        alphabet:
          description: By default, the symbols of the sequence, sorted.
          anyOf:
          - type: array
            items:
              anyOf:
              - type: string
                minLength: 1
                maxLength: 200
              - type: integer
                minimum: -1.0e+29
                maximum: 1.0e+29
            maxItems: 256
          - type: 'null'
        holdout:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: The share at the end that neither evolution nor analysis sees.
      required:
      - sequence
      - type
      additionalProperties: false
      description: Evolve a state machine that predicts the next symbol of a sequence.
    FlibEvaluation:
      type: object
      properties:
        generation:
          type: integer
          description: The generation in which it first appeared in its run.
        genome:
          type: string
          description: The genome, as the history spells it.
        fitness:
          type: number
          description: From 0 to 1. Only an exact solution has 1.
        type:
          type: string
          enum:
          - flib
          description: The type of problem.
        correct:
          type: integer
          description: Right predictions on the training part.
          examples:
          - 29
        total:
          type: integer
          description: All predictions on the training part.
          examples:
          - 29
        holdout_accuracy:
          type:
          - number
          - 'null'
          description: The share right on the holdout, if any. Copies made by `repeat` do not count.
        states_used:
          type: integer
          description: The states that the training part reaches. Runs stored by version 0.1.0 lack it.
          examples:
          - 3
        expected_accuracy:
          type:
          - number
          - 'null'
          description: An estimate for new data; null if `memorised`. Runs stored by version 0.1.0 lack
            it.
        memorised:
          type: boolean
          description: Whether it is too large for its data to say anything about new data. Runs stored
            by version 0.1.0 lack it.
        transitions:
          type: array
          description: The whole table. Lists of runs leave it out.
          items:
            $ref: '#/components/schemas/Transition'
        outputs:
          type: array
          description: The output for each input. Only evaluations have it.
          items:
            type: string
        problem:
          description: The resolved problem.
          $ref: '#/components/schemas/FlibProblem'
      required:
      - correct
      - fitness
      - genome
      - holdout_accuracy
      - problem
      - total
      - type
      additionalProperties: false
    ExpressionProblem:
      type: object
      properties:
        type:
          type: string
          enum:
          - expression
          description: The type of problem.
        target:
          description: 'An exact number: `42`, `-7`, `0.1` or `"22/7"`. It is answered as a string.'
          examples:
          - 42
          anyOf:
          - type: integer
          - type: number
          - type: string
        length:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 9007199254740991
          description: 'The most symbols. Classic: 9. Tuned: enough for the target.'
        max_digits:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 128
          description: 'Of one number. Classic: no limit. Tuned: 3.'
        min_operators:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 63
          description: 'Classic: 0. Tuned: 1, so that the target itself is no answer.'
        allow_restating:
          type:
          - boolean
          - 'null'
          description: 'Whether `22/7`, `44/14` or `22*1/7+0` solves the fraction 22/7. Classic: true.
            Tuned: false, unless `min_operators` is 0, or is given along with `length`.'
        encoding:
          type:
          - string
          - 'null'
          enum:
          - symbols
          - bits
          - null
          description: A gene is a symbol (tuned) or a bit (classic).
        operators:
          type:
          - string
          - 'null'
          pattern: ^[ ,]*[+\-*/−×÷][+\-*/−×÷ ,]*$
          description: The operators allowed. By default, all four.
          examples:
          - +-*/
        digits:
          type:
          - string
          - 'null'
          pattern: ^[ ,]*[0123456789][0123456789 ,]*$
          description: The digits allowed. By default, all ten.
        evaluation:
          type:
          - string
          - 'null'
          enum:
          - standard
          - left_to_right
          - null
          description: By `standard` precedence (tuned) or `left_to_right` (classic).
      required:
      - target
      - type
      additionalProperties: false
      description: Evolve arithmetic that equals a number.
    ExpressionEvaluation:
      type: object
      properties:
        generation:
          type: integer
          description: The generation in which it first appeared in its run.
        genome:
          type: string
          description: The genome, as the history spells it.
        fitness:
          type: number
          description: From 0 to 1. Only an exact solution has 1.
        expression:
          type:
          - string
          - 'null'
          description: Gives `value` in any calculator.
          examples:
          - (1+5)*7
        value:
          type:
          - string
          - 'null'
          description: The exact value, as an integer or a fraction.
          examples:
          - '42'
        error:
          type:
          - string
          - 'null'
          description: The exact distance from the target.
          examples:
          - '0'
        type:
          type: string
          enum:
          - expression
          description: The type of problem.
        valid:
          type: boolean
          description: Whether it is well formed. If not, it has no value and fitness 0.
        flaw:
          type: string
          description: Why it is not valid.
        bits:
          type: string
          description: Its genes, under the `bits` encoding.
        problem:
          description: The resolved problem.
          $ref: '#/components/schemas/ExpressionProblem'
      required:
      - error
      - expression
      - fitness
      - genome
      - problem
      - type
      - valid
      - value
      additionalProperties: false
    TilesProblem:
      type: object
      properties:
        type:
          type: string
          enum:
          - tiles
          description: The type of problem.
        numbers:
          type: array
          minItems: 2
          maxItems: 12
          description: The tiles. Each can be used once.
          examples:
          - - 25
            - 50
            - 75
            - 100
            - 3
            - 6
          items:
            type: integer
            minimum: 0
            maximum: 1000000000000000
        target:
          description: 'An exact number: `42`, `-7`, `0.1` or `"22/7"`. It is answered as a string.'
          examples:
          - 42
          anyOf:
          - type: integer
          - type: number
          - type: string
        operators:
          type:
          - string
          - 'null'
          pattern: ^[ ,]*[+\-*/−×÷][+\-*/−×÷ ,]*$
          description: The operators allowed. By default, all four.
          examples:
          - +-*/
        use:
          type:
          - string
          - 'null'
          enum:
          - any
          - all
          - null
          description: Whether `any` of the tiles will do (the default) or `all`.
        fractions:
          type:
          - boolean
          - 'null'
          description: 'By default false: every step is a positive integer.'
      required:
      - numbers
      - target
      - type
      additionalProperties: false
      description: Reach a number from given numbers, as in Countdown and the 24 game.
    TilesEvaluation:
      type: object
      properties:
        generation:
          type: integer
          description: The generation in which it first appeared in its run.
        genome:
          type: string
          description: The genome, as the history spells it.
        fitness:
          type: number
          description: From 0 to 1. Only an exact solution has 1.
        expression:
          type:
          - string
          - 'null'
          description: Gives `value` in any calculator.
          examples:
          - (1+5)*7
        value:
          type:
          - string
          - 'null'
          description: The exact value, as an integer or a fraction.
          examples:
          - '42'
        error:
          type:
          - string
          - 'null'
          description: The exact distance from the target.
          examples:
          - '0'
        type:
          type: string
          enum:
          - tiles
          description: The type of problem.
        valid:
          type: boolean
          description: Whether it keeps to the rules. If not, it has no value and fitness 0.
        steps:
          type:
          - array
          - 'null'
          description: One line a step.
          examples:
          - - 25 * 4 = 100
          items:
            type: string
        problem:
          description: The resolved problem.
          $ref: '#/components/schemas/TilesProblem'
      required:
      - error
      - expression
      - fitness
      - genome
      - problem
      - steps
      - type
      - valid
      - value
      additionalProperties: false
    RealVariable:
      type: object
      properties:
        type:
          type: string
          enum:
          - real
          description: The kind of variable.
        min:
          type: number
          minimum: -1.0e+100
          maximum: 1.0e+100
          description: The least value, which is included.
        max:
          type: number
          minimum: -1.0e+100
          maximum: 1.0e+100
          description: The greatest value, which is included.
        log:
          type:
          - boolean
          - 'null'
          description: Search it by ratios, not differences. `min` must be above 0.
        step:
          type:
          - number
          - 'null'
          minimum: -1.0e+100
          maximum: 1.0e+100
          description: Allow only `min` plus whole multiples of this.
        size:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: Makes it a vector of so many values.
      required:
      - max
      - min
      - type
      additionalProperties: false
    IntegerVariable:
      type: object
      properties:
        type:
          type: string
          enum:
          - integer
          description: The kind of variable.
        min:
          type: integer
          minimum: -1000000000000000
          maximum: 1000000000000000
          description: The least value, which is included.
        max:
          type: integer
          minimum: -1000000000000000
          maximum: 1000000000000000
          description: The greatest value, which is included.
        log:
          type:
          - boolean
          - 'null'
          description: Search it by ratios, not differences. `min` must be above 0.
        step:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000000000000000
          description: Allow only `min` plus multiples of this.
        size:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: Makes it a vector of so many values.
      required:
      - max
      - min
      - type
      additionalProperties: false
    BooleanVariable:
      type: object
      properties:
        type:
          type: string
          enum:
          - boolean
          description: The kind of variable.
        size:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: Makes it a vector of so many values.
      required:
      - type
      additionalProperties: false
    ChoiceVariable:
      type: object
      properties:
        type:
          type: string
          enum:
          - choice
          description: The kind of variable.
        values:
          type: array
          minItems: 1
          maxItems: 1000
          description: What it can be. Their order means nothing.
          examples:
          - - adam
            - sgd
          items:
            anyOf:
            - type: string
              maxLength: 200
            - type: number
              minimum: -9007199254740991
              maximum: 9007199254740991
            - type: boolean
            - type: 'null'
        size:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: Makes it a vector of so many values.
      required:
      - type
      - values
      additionalProperties: false
    PermutationVariable:
      type: object
      properties:
        type:
          type: string
          enum:
          - permutation
          description: The kind of variable.
        size:
          type: integer
          minimum: 1
          maximum: 1000
          description: It is an order of 0 to size - 1.
      required:
      - size
      - type
      additionalProperties: false
    Objective:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 100
          description: What to call it.
        goal:
          type:
          - string
          - 'null'
          enum:
          - minimize
          - maximize
          - null
          description: By default, `minimize`.
        formula:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 20000
          description: Gives one number. Without it, workers report that.
          examples:
          - sum(x^2)
      additionalProperties: false
    Constraint:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 100
          description: What to call it.
        formula:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 20000
          description: A comparison. Without it, workers report a number, and at most 0 is satisfied.
          examples:
          - x + y <= 1
      additionalProperties: false
    CustomProblem:
      type: object
      properties:
        type:
          type: string
          enum:
          - custom
          description: The type of problem.
        variables:
          description: By name, with at most 1,000 values in all.
          examples:
          - x:
              type: real
              min: -5
              max: 5
          type: object
          minProperties: 1
          propertyNames:
            minLength: 1
            maxLength: 100
          additionalProperties:
            oneOf:
            - $ref: '#/components/schemas/RealVariable'
            - $ref: '#/components/schemas/IntegerVariable'
            - $ref: '#/components/schemas/BooleanVariable'
            - $ref: '#/components/schemas/ChoiceVariable'
            - $ref: '#/components/schemas/PermutationVariable'
            discriminator:
              propertyName: type
              mapping:
                real: '#/components/schemas/RealVariable'
                integer: '#/components/schemas/IntegerVariable'
                boolean: '#/components/schemas/BooleanVariable'
                choice: '#/components/schemas/ChoiceVariable'
                permutation: '#/components/schemas/PermutationVariable'
        objectives:
          type:
          - array
          - 'null'
          minItems: 1
          maxItems: 8
          description: By default one, which is minimised and which workers report.
          items:
            $ref: '#/components/schemas/Objective'
        constraints:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 100
          description: A candidate that keeps to all of them beats any that does not.
          items:
            $ref: '#/components/schemas/Constraint'
        data:
          description: Numbers, vectors and matrices for the formulas.
          anyOf:
          - type: object
            minProperties: 0
            propertyNames:
              minLength: 1
              maxLength: 100
            additionalProperties:
              anyOf:
              - type: number
                minimum: -1.7976931348623157e+308
                maximum: 1.7976931348623157e+308
              - type: array
                items:
                  type: number
                  minimum: -1.7976931348623157e+308
                  maximum: 1.7976931348623157e+308
                minItems: 1
              - type: array
                items:
                  type: array
                  items:
                    type: number
                    minimum: -1.7976931348623157e+308
                    maximum: 1.7976931348623157e+308
                  minItems: 1
                minItems: 1
          - type: 'null'
        noisy:
          type:
          - boolean
          - 'null'
          description: Whether one point can give different results. If not, none is repeated.
      required:
      - type
      - variables
      additionalProperties: false
      description: Your own variables, objectives and constraints, scored by formulas or by your workers.
    CustomEvaluation:
      type: object
      properties:
        generation:
          type: integer
          description: The generation in which it first appeared in its run.
        genome:
          type: string
          description: The variables as JSON text, as the history spells them.
        fitness:
          type:
          - number
          - 'null'
          description: The first objective. Null if the candidate failed.
        type:
          type: string
          enum:
          - custom
          description: The type of problem.
        variables:
          type: object
          description: By name. Lists of runs leave out those of `best`.
          additionalProperties: {}
        objectives:
          type:
          - array
          - 'null'
          description: In the spec's order. Null if it failed.
          items:
            type: number
        constraints:
          type:
          - array
          - 'null'
          description: In the spec's order; at most 0 is satisfied.
          items:
            type: number
        feasible:
          type: boolean
          description: Whether it succeeded and keeps to every constraint.
        problem:
          description: The resolved problem.
          $ref: '#/components/schemas/CustomProblem'
      required:
      - constraints
      - feasible
      - fitness
      - genome
      - objectives
      - problem
      - type
      additionalProperties: false
    ColumnLeftOut:
      type: object
      properties:
        name:
          type: string
          minLength: 0
          maxLength: 200
          description: Its header.
        reason:
          type: string
          maxLength: 1000
          description: Why.
      required:
      - name
      - reason
      additionalProperties: false
    RowsLeftOut:
      type: object
      properties:
        reason:
          type: string
          maxLength: 1000
          description: Why.
        count:
          type: integer
          minimum: 1
          maximum: 9007199254740991
          description: How many.
        first:
          type: array
          minItems: 0
          maxItems: 100
          description: Their lines, or places in the lists.
          items:
            type: integer
            minimum: 1
            maximum: 9007199254740991
      required:
      - count
      - first
      - reason
      additionalProperties: false
    LeftOut:
      type: object
      properties:
        columns:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 1000
          description: As in the analysis.
          items:
            $ref: '#/components/schemas/ColumnLeftOut'
        rows:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 1000
          description: As in the analysis.
          items:
            $ref: '#/components/schemas/RowsLeftOut'
      additionalProperties: false
    RegressionProblem:
      type: object
      properties:
        separator:
          type:
          - string
          - 'null'
          enum:
          - "\t"
          - ;
          - '|'
          - ','
          - ' '
          - null
          description: What separates a table's cells. Needed only if unclear.
        type:
          type: string
          enum:
          - regression
          description: The type of problem.
        table:
          description: Delimited text with a header, or lists of numbers by name, in which null is a gap.
          examples:
          - 'x,y

            1,3

            2,5

            3,7

            4,9'
          anyOf:
          - type: string
          - type: object
            minProperties: 1
            additionalProperties:
              type: array
              items:
                type:
                - number
                - string
                - 'null'
        target:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 200
          description: The column to explain. By default, the last.
        inputs:
          type:
          - array
          - 'null'
          minItems: 1
          maxItems: 40
          description: The columns that a formula may use. By default, every other numeric one.
          items:
            type: string
            minLength: 0
            maxLength: 200
        functions:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 12
          description: What a formula may use besides + - * / and whole powers. `sqrt` allows halves as
            exponents, and `power` any number. By default, all.
          items:
            type: string
            enum:
            - sqrt
            - power
            - exp
            - log
            - sin
            - cos
            - tan
            - tanh
            - asin
            - acos
            - atan
            - abs
        max_size:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 200
          description: A formula's most nodes. By default 60 or more.
        holdout:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 0.9
          description: The share of rows that the search never sees, drawn by the seed.
        left_out:
          description: What the table lost when it was read. The server fills it in.
          anyOf:
          - $ref: '#/components/schemas/LeftOut'
          - type: 'null'
      required:
      - table
      - type
      additionalProperties: false
      description: Find the formula that gives one column of a table from the others.
    RegressionEvaluation:
      type: object
      properties:
        generation:
          type: integer
          description: The generation in which it first appeared in its run.
        genome:
          type: string
          description: The same as `formula`.
        fitness:
          type:
          - number
          - 'null'
          description: The same as `r2`.
        type:
          type: string
          enum:
          - regression
          description: The type of problem.
        formula:
          type: string
          description: Text that Python and SymPy read.
          examples:
          - 2*x + 1
        latex:
          type: string
          description: The formula in LaTeX.
          examples:
          - 2 \cdot x + 1
        size:
          type: integer
          description: Its constants, inputs, operators and functions.
          examples:
          - 5
        r2:
          type:
          - number
          - 'null'
          description: R² on the training rows. Null if it has no value on one.
        rmse:
          type:
          - number
          - 'null'
          description: The root mean square error on the training rows.
        holdout_r2:
          type:
          - number
          - 'null'
          description: R² on the held-out rows, if there are any.
        holdout_rows:
          type: integer
          description: How many those are. Only a run's best has it.
        expected_r2:
          type:
          - number
          - 'null'
          description: An estimate of R² on new rows of the same kind.
        problem:
          description: The resolved problem.
          $ref: '#/components/schemas/RegressionProblem'
      required:
      - expected_r2
      - fitness
      - formula
      - genome
      - holdout_r2
      - latex
      - problem
      - r2
      - rmse
      - size
      - type
      additionalProperties: false
    Evaluation:
      oneOf:
      - $ref: '#/components/schemas/FlibEvaluation'
      - $ref: '#/components/schemas/ExpressionEvaluation'
      - $ref: '#/components/schemas/TilesEvaluation'
      - $ref: '#/components/schemas/CustomEvaluation'
      - $ref: '#/components/schemas/RegressionEvaluation'
      discriminator:
        propertyName: type
        mapping:
          flib: '#/components/schemas/FlibEvaluation'
          expression: '#/components/schemas/ExpressionEvaluation'
          tiles: '#/components/schemas/TilesEvaluation'
          custom: '#/components/schemas/CustomEvaluation'
          regression: '#/components/schemas/RegressionEvaluation'
    Ga:
      type: object
      properties:
        population_size:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 9007199254740991
          description: Individuals in a generation.
        min_population_size:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 9007199254740991
          description: 'Only for the tuned search over `custom` numbers: the size that it starts with.
            Its restarts grow up to `population_size`. If only that is given, this equals it.'
        scheme:
          type:
          - string
          - 'null'
          enum:
          - generational
          - steady_state
          - null
          description: '`generational` breeds and mutates all but the elite. `steady_state` replaces the
            worst `kill_off` by children of the survivors, and mutates the survivors outside the elite
            or, if all of them are elite, the children.'
        kill_off:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 9007199254740991
          description: How many are replaced. Only under `steady_state`.
        elitism:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: How many of the best pass on unchanged.
        selection:
          type:
          - string
          - 'null'
          enum:
          - tournament
          - roulette
          - rank
          - uniform
          - null
          description: How parents are drawn.
        tournament_size:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000000
          description: Rivals in one. Only under `tournament`.
        crossover:
          type:
          - string
          - 'null'
          enum:
          - one_point
          - two_point
          - uniform
          - simulated_binary
          - null
          description: How two parents' genes are shared out. `simulated_binary` is for `custom`.
        crossover_rate:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: The chance that a couple is crossed, not copied.
        mutation:
          type:
          - string
          - 'null'
          enum:
          - one_gene
          - per_gene
          - null
          description: Under `one_gene` the rate is an individual's chance of one change; under `per_gene`
            it is each gene's chance.
        mutation_rate:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: The chance of a mutation.
        permutation_mutation:
          type:
          - string
          - 'null'
          enum:
          - inversion
          - insertion
          - swap
          - null
          description: How a `custom` permutation mutates.
        local_search:
          type:
          - boolean
          - 'null'
          description: Whether the problem's own improvement steps apply.
        restart_after:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Draw a new population after this many generations without progress; 0 is never.
        initial_population:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 1000000
          description: Genomes to start from, stored in generation 0 as given. The rest is drawn. Those
            of a `custom` problem are objects of its variables.
          items:
            anyOf:
            - type: string
            - type: object
      additionalProperties: false
      description: Each field overrides the preset.
    Stop:
      type: object
      properties:
        on_solution:
          type:
          - boolean
          - 'null'
          description: Stop at an exact solution. By default, true.
        target_fitness:
          type:
          - number
          - 'null'
          minimum: -1.7976931348623157e+308
          maximum: 1.7976931348623157e+308
          description: 'Stop at this fitness: from 0 to 1 or, for `custom`, the first objective''s value.'
        stagnation:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 9007199254740991
          description: Stop after this many generations without a new best.
        max_generations:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: 'Budget: the number of the last generation.'
        max_evaluations:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 9007199254740991
          description: 'Budget: stop with the generation that reaches it. `custom` never passes it.'
        max_seconds:
          type:
          - number
          - 'null'
          minimum: 0.001
          maximum: 1000000000
          description: 'Budget: processor time, without queueing or compiling.'
      additionalProperties: false
      description: Whichever comes first. Naming one budget lifts the others to the server's limits.
    RunSpec:
      type: object
      properties:
        ga:
          description: How the population evolves.
          anyOf:
          - $ref: '#/components/schemas/Ga'
          - type: 'null'
        stop:
          description: When the run ends.
          anyOf:
          - $ref: '#/components/schemas/Stop'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: The same seed gives the same history.
        history:
          type:
          - string
          - 'null'
          enum:
          - full
          - summary
          - lineage
          - null
          description: Keep every individual (`full`, the default), only the best (`summary`), or every
            individual with its parents (`lineage`).
        name:
          type:
          - string
          - 'null'
          maxLength: 1000
          description: Free text, to find the run again.
        tags:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 32
          description: Labels, to find the run again.
          items:
            type: string
            maxLength: 200
        problem:
          description: What to solve.
          oneOf:
          - $ref: '#/components/schemas/FlibProblem'
          - $ref: '#/components/schemas/ExpressionProblem'
          - $ref: '#/components/schemas/TilesProblem'
          - $ref: '#/components/schemas/CustomProblem'
          - $ref: '#/components/schemas/RegressionProblem'
          discriminator:
            propertyName: type
            mapping:
              flib: '#/components/schemas/FlibProblem'
              expression: '#/components/schemas/ExpressionProblem'
              tiles: '#/components/schemas/TilesProblem'
              custom: '#/components/schemas/CustomProblem'
              regression: '#/components/schemas/RegressionProblem'
        preset:
          type:
          - string
          - 'null'
          enum:
          - tuned
          - classic
          - null
          description: 'The defaults: `tuned`, our best search, or the published `classic` ones.'
      required:
      - problem
      additionalProperties: false
      description: Only `problem` is required. A run's `spec` has every setting that applies filled in.
    Accuracy:
      type: object
      properties:
        training:
          type: number
          description: The share right on the training part.
        holdout:
          type:
          - number
          - 'null'
          description: The share right on the holdout, if any. Copies made by `repeat` do not count.
      required:
      - holdout
      - training
      additionalProperties: false
    HistoryTableAccuracy:
      type: object
      properties:
        training:
          type: number
          description: The share right on the training part.
        holdout:
          type:
          - number
          - 'null'
          description: The share right on the holdout, if any. Copies made by `repeat` do not count.
        order:
          type: integer
          description: How many of the last symbols the table looks at.
      required:
      - holdout
      - order
      - training
      additionalProperties: false
    Baselines:
      type: object
      properties:
        commonest:
          description: Always predicting the commonest symbol.
          $ref: '#/components/schemas/Accuracy'
        repeat_last:
          description: Predicting that the last symbol comes again.
          $ref: '#/components/schemas/Accuracy'
        history_table:
          description: The best history table with no more states.
          $ref: '#/components/schemas/HistoryTableAccuracy'
      required:
      - commonest
      - history_table
      - repeat_last
      additionalProperties: false
    FlibAnalysis:
      type: object
      properties:
        type:
          type: string
          enum:
          - flib
          description: The type of problem.
        min_states:
          type: integer
          description: The fewest states of a perfect flib.
          examples:
          - 3
        perfect_possible:
          type: boolean
          description: Whether `states` is at least `min_states`.
        period:
          type:
          - integer
          - 'null'
          description: The length of a pattern that is seen through twice.
          examples:
          - 6
        baselines:
          description: What simple predictors achieve.
          $ref: '#/components/schemas/Baselines'
      required:
      - baselines
      - min_states
      - perfect_possible
      - period
      - type
      additionalProperties: false
    ExpressionAnalysis:
      type: object
      properties:
        type:
          type: string
          enum:
          - expression
          description: The type of problem.
      required:
      - type
      additionalProperties: false
    TilesAnalysis:
      type: object
      properties:
        type:
          type: string
          enum:
          - tiles
          description: The type of problem.
      required:
      - type
      additionalProperties: false
    CustomAnalysis:
      type: object
      properties:
        type:
          type: string
          enum:
          - custom
          description: The type of problem.
        genes:
          type: integer
          description: How many values the variables have in all.
          examples:
          - 2
        points:
          type:
          - integer
          - 'null'
          description: How many candidates there are; null past 2^53.
        scored_by:
          type: string
          enum:
          - server
          - workers
          description: Who scores them.
      required:
      - genes
      - points
      - scored_by
      - type
      additionalProperties: false
    RegressionAnalysis:
      type: object
      properties:
        type:
          type: string
          enum:
          - regression
          description: The type of problem.
        rows:
          type: integer
          description: The rows in use, with those of the holdout.
          examples:
          - 500
        holdout_rows:
          type: integer
          description: How many of them the search never sees.
          examples:
          - 0
        variables:
          type: object
          description: What formulas call each input.
          additionalProperties:
            type: string
        columns_left_out:
          type: array
          description: The columns that cannot be inputs, and why.
          items:
            $ref: '#/components/schemas/ColumnLeftOut'
        rows_left_out:
          type: array
          description: The rows with gaps, by the first column that has one.
          items:
            $ref: '#/components/schemas/RowsLeftOut'
      required:
      - columns_left_out
      - holdout_rows
      - rows
      - rows_left_out
      - type
      - variables
      additionalProperties: false
    FlibSolution:
      type: object
      properties:
        generation:
          type: integer
          description: The generation in which it first appeared in its run.
        genome:
          type: string
          description: The genome, as the history spells it.
        fitness:
          type: number
          description: From 0 to 1. Only an exact solution has 1.
        type:
          type: string
          enum:
          - flib
          description: The type of problem.
        correct:
          type: integer
          description: Right predictions on the training part.
          examples:
          - 29
        total:
          type: integer
          description: All predictions on the training part.
          examples:
          - 29
        holdout_accuracy:
          type:
          - number
          - 'null'
          description: The share right on the holdout, if any. Copies made by `repeat` do not count.
        states_used:
          type: integer
          description: The states that the training part reaches. Runs stored by version 0.1.0 lack it.
          examples:
          - 3
        expected_accuracy:
          type:
          - number
          - 'null'
          description: An estimate for new data; null if `memorised`. Runs stored by version 0.1.0 lack
            it.
        memorised:
          type: boolean
          description: Whether it is too large for its data to say anything about new data. Runs stored
            by version 0.1.0 lack it.
        transitions:
          type: array
          description: The whole table. Lists of runs leave it out.
          items:
            $ref: '#/components/schemas/Transition'
        outputs:
          type: array
          description: The output for each input. Only evaluations have it.
          items:
            type: string
      required:
      - correct
      - fitness
      - genome
      - holdout_accuracy
      - total
      - type
      additionalProperties: false
    ExpressionSolution:
      type: object
      properties:
        generation:
          type: integer
          description: The generation in which it first appeared in its run.
        genome:
          type: string
          description: The genome, as the history spells it.
        fitness:
          type: number
          description: From 0 to 1. Only an exact solution has 1.
        expression:
          type:
          - string
          - 'null'
          description: Gives `value` in any calculator.
          examples:
          - (1+5)*7
        value:
          type:
          - string
          - 'null'
          description: The exact value, as an integer or a fraction.
          examples:
          - '42'
        error:
          type:
          - string
          - 'null'
          description: The exact distance from the target.
          examples:
          - '0'
        type:
          type: string
          enum:
          - expression
          description: The type of problem.
        valid:
          type: boolean
          description: Whether it is well formed. If not, it has no value and fitness 0.
        flaw:
          type: string
          description: Why it is not valid.
        bits:
          type: string
          description: Its genes, under the `bits` encoding.
      required:
      - error
      - expression
      - fitness
      - genome
      - type
      - valid
      - value
      additionalProperties: false
    TilesSolution:
      type: object
      properties:
        generation:
          type: integer
          description: The generation in which it first appeared in its run.
        genome:
          type: string
          description: The genome, as the history spells it.
        fitness:
          type: number
          description: From 0 to 1. Only an exact solution has 1.
        expression:
          type:
          - string
          - 'null'
          description: Gives `value` in any calculator.
          examples:
          - (1+5)*7
        value:
          type:
          - string
          - 'null'
          description: The exact value, as an integer or a fraction.
          examples:
          - '42'
        error:
          type:
          - string
          - 'null'
          description: The exact distance from the target.
          examples:
          - '0'
        type:
          type: string
          enum:
          - tiles
          description: The type of problem.
        valid:
          type: boolean
          description: Whether it keeps to the rules. If not, it has no value and fitness 0.
        steps:
          type:
          - array
          - 'null'
          description: One line a step.
          examples:
          - - 25 * 4 = 100
          items:
            type: string
      required:
      - error
      - expression
      - fitness
      - genome
      - steps
      - type
      - valid
      - value
      additionalProperties: false
    CustomSolution:
      type: object
      properties:
        generation:
          type: integer
          description: The generation in which it first appeared in its run.
        genome:
          type: string
          description: The variables as JSON text, as the history spells them.
        fitness:
          type:
          - number
          - 'null'
          description: The first objective. Null if the candidate failed.
        type:
          type: string
          enum:
          - custom
          description: The type of problem.
        variables:
          type: object
          description: By name. Lists of runs leave out those of `best`.
          additionalProperties: {}
        objectives:
          type:
          - array
          - 'null'
          description: In the spec's order. Null if it failed.
          items:
            type: number
        constraints:
          type:
          - array
          - 'null'
          description: In the spec's order; at most 0 is satisfied.
          items:
            type: number
        feasible:
          type: boolean
          description: Whether it succeeded and keeps to every constraint.
      required:
      - constraints
      - feasible
      - fitness
      - genome
      - objectives
      - type
      additionalProperties: false
    RegressionSolution:
      type: object
      properties:
        generation:
          type: integer
          description: The generation in which it first appeared in its run.
        genome:
          type: string
          description: The same as `formula`.
        fitness:
          type:
          - number
          - 'null'
          description: The same as `r2`.
        type:
          type: string
          enum:
          - regression
          description: The type of problem.
        formula:
          type: string
          description: Text that Python and SymPy read.
          examples:
          - 2*x + 1
        latex:
          type: string
          description: The formula in LaTeX.
          examples:
          - 2 \cdot x + 1
        size:
          type: integer
          description: Its constants, inputs, operators and functions.
          examples:
          - 5
        r2:
          type:
          - number
          - 'null'
          description: R² on the training rows. Null if it has no value on one.
        rmse:
          type:
          - number
          - 'null'
          description: The root mean square error on the training rows.
        holdout_r2:
          type:
          - number
          - 'null'
          description: R² on the held-out rows, if there are any.
        holdout_rows:
          type: integer
          description: How many those are. Only a run's best has it.
        expected_r2:
          type:
          - number
          - 'null'
          description: An estimate of R² on new rows of the same kind.
      required:
      - expected_r2
      - fitness
      - formula
      - genome
      - holdout_r2
      - latex
      - r2
      - rmse
      - size
      - type
      additionalProperties: false
    CandidateCounts:
      type: object
      properties:
        free:
          type: integer
          description: Waiting for a worker.
        leased:
          type: integer
          description: With a worker now.
        failed:
          type: integer
          description: In the whole run. `/failures` lists them.
      required:
      - failed
      - free
      - leased
      additionalProperties: false
    Run:
      type: object
      properties:
        spec:
          description: Every setting that applies. Posting it repeats the run.
          $ref: '#/components/schemas/RunSpec'
        analysis:
          description: What the problem allows.
          oneOf:
          - $ref: '#/components/schemas/FlibAnalysis'
          - $ref: '#/components/schemas/ExpressionAnalysis'
          - $ref: '#/components/schemas/TilesAnalysis'
          - $ref: '#/components/schemas/CustomAnalysis'
          - $ref: '#/components/schemas/RegressionAnalysis'
          discriminator:
            propertyName: type
            mapping:
              flib: '#/components/schemas/FlibAnalysis'
              expression: '#/components/schemas/ExpressionAnalysis'
              tiles: '#/components/schemas/TilesAnalysis'
              custom: '#/components/schemas/CustomAnalysis'
              regression: '#/components/schemas/RegressionAnalysis'
        id:
          type: string
          description: A ULID.
          examples:
          - 01JGQ5Z3X8N4T6V2B9C7D1EFGH
        status:
          type: string
          enum:
          - queued
          - running
          - completed
          - cancelled
          - failed
          description: A finished run never changes.
        stop_reason:
          type:
          - string
          - 'null'
          enum:
          - solved
          - target_fitness
          - extinct
          - stagnation
          - max_generations
          - max_evaluations
          - exhausted
          - max_seconds
          - history_full
          - cancelled
          - null
          description: Why it ended.
        solved:
          type: boolean
          description: Whether `best` is an exact solution, or meets your own target.
        generations:
          type: integer
          description: How many are stored, counting generation 0.
          examples:
          - 4
        evaluations:
          type: integer
          description: Every scoring, those of local search too.
          examples:
          - 400
        seconds:
          type: number
          description: Processor time, without queueing or compiling.
          examples:
          - 0.002
        engine_version:
          type: integer
          description: A spec gives the same history under the same version.
          examples:
          - 1
        best:
          description: The best so far.
          anyOf:
          - oneOf:
            - $ref: '#/components/schemas/FlibSolution'
            - $ref: '#/components/schemas/ExpressionSolution'
            - $ref: '#/components/schemas/TilesSolution'
            - $ref: '#/components/schemas/CustomSolution'
            - $ref: '#/components/schemas/RegressionSolution'
            discriminator:
              propertyName: type
              mapping:
                flib: '#/components/schemas/FlibSolution'
                expression: '#/components/schemas/ExpressionSolution'
                tiles: '#/components/schemas/TilesSolution'
                custom: '#/components/schemas/CustomSolution'
                regression: '#/components/schemas/RegressionSolution'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When a runner first took it.
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        parent_id:
          type:
          - string
          - 'null'
          description: The run that this one continues.
        sweep_id:
          type:
          - string
          - 'null'
          description: The sweep that it belongs to.
        cell:
          type:
          - integer
          - 'null'
          description: Its settings' `cell` in that sweep's `results`.
        error:
          type:
          - string
          - 'null'
          description: Why it failed.
        candidates:
          description: If workers score the run. Lists leave it out.
          $ref: '#/components/schemas/CandidateCounts'
        compiling:
          type: boolean
          description: True while it waits for a first start to compile a search.
        links:
          type: object
          description: '`self`, and what can be read.'
          additionalProperties:
            type: string
      required:
      - analysis
      - best
      - cell
      - created_at
      - engine_version
      - error
      - evaluations
      - finished_at
      - generations
      - id
      - links
      - parent_id
      - seconds
      - solved
      - spec
      - started_at
      - status
      - stop_reason
      - sweep_id
      additionalProperties: false
    FlibProblemSummary:
      type: object
      properties:
        split:
          type:
          - string
          - 'null'
          enum:
          - characters
          - words
          - lines
          - fasta
          - null
          description: 'How to cut a string into symbols: into `characters` (line breaks are dropped),
            into `words` (at white space, commas and semicolons), into `lines`, or as one `fasta` record.
            Needed only where the string could be read in two ways.'
        column:
          description: 'Take this column of a table: a number from 1, or a name.'
          anyOf:
          - type: integer
            minimum: 1
            maximum: 1000000
          - type: string
            minLength: 1
            maxLength: 200
          - type: 'null'
        header:
          type:
          - boolean
          - 'null'
          description: Whether the first row is a header. Needed only if unclear.
        separator:
          type:
          - string
          - 'null'
          enum:
          - "\t"
          - ;
          - '|'
          - ','
          - ' '
          - null
          description: What separates a table's cells. Needed only if unclear.
        reading:
          description: How the run's text was cut, which `/predict` follows. The server fills it in. It
            is not applied to `sequence`, which in a resolved spec is already cut.
          anyOf:
          - $ref: '#/components/schemas/SequenceReading'
          - type: 'null'
        type:
          type: string
          enum:
          - flib
          description: The type of problem.
        repeat:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 9007199254740991
          description: How often the sequence is repeated. By default, once.
          examples:
          - 5
        states:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 9007199254740991
          description: 'From 1 to 256. To predict, the most that may be used: 64 by default. To reproduce,
            classic has 3, and tuned `min_states`, but at most 16 unless the sequence repeats.'
        goal:
          type:
          - string
          - 'null'
          enum:
          - reproduce
          - predict
          - null
          description: '`reproduce` fits this sequence as well as `states` allows. `predict` does best
            on what comes next, with only the states that the data supports. The default is `reproduce`
            if `states` is given, the preset is classic, the sequence repeats, or there is no holdout
            and 16 states make a perfect flib.'
        holdout:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: The share at the end that neither evolution nor analysis sees.
      required:
      - type
      additionalProperties: false
    CustomProblemSummary:
      type: object
      properties:
        type:
          type: string
          enum:
          - custom
          description: The type of problem.
        objectives:
          type:
          - array
          - 'null'
          minItems: 1
          maxItems: 8
          description: By default one, which is minimised and which workers report.
          items:
            $ref: '#/components/schemas/Objective'
        constraints:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 100
          description: A candidate that keeps to all of them beats any that does not.
          items:
            $ref: '#/components/schemas/Constraint'
        noisy:
          type:
          - boolean
          - 'null'
          description: Whether one point can give different results. If not, none is repeated.
      required:
      - type
      additionalProperties: false
    RegressionProblemSummary:
      type: object
      properties:
        separator:
          type:
          - string
          - 'null'
          enum:
          - "\t"
          - ;
          - '|'
          - ','
          - ' '
          - null
          description: What separates a table's cells. Needed only if unclear.
        type:
          type: string
          enum:
          - regression
          description: The type of problem.
        target:
          type:
          - string
          - 'null'
          minLength: 0
          maxLength: 200
          description: The column to explain. By default, the last.
        inputs:
          type:
          - array
          - 'null'
          minItems: 1
          maxItems: 40
          description: The columns that a formula may use. By default, every other numeric one.
          items:
            type: string
            minLength: 0
            maxLength: 200
        functions:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 12
          description: What a formula may use besides + - * / and whole powers. `sqrt` allows halves as
            exponents, and `power` any number. By default, all.
          items:
            type: string
            enum:
            - sqrt
            - power
            - exp
            - log
            - sin
            - cos
            - tan
            - tanh
            - asin
            - acos
            - atan
            - abs
        max_size:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 200
          description: A formula's most nodes. By default 60 or more.
        holdout:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 0.9
          description: The share of rows that the search never sees, drawn by the seed.
        left_out:
          description: What the table lost when it was read. The server fills it in.
          anyOf:
          - $ref: '#/components/schemas/LeftOut'
          - type: 'null'
      required:
      - type
      additionalProperties: false
    SpecSummary:
      type: object
      properties:
        ga:
          description: How the population evolves.
          anyOf:
          - $ref: '#/components/schemas/Ga'
          - type: 'null'
        stop:
          description: When the run ends.
          anyOf:
          - $ref: '#/components/schemas/Stop'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: The same seed gives the same history.
        history:
          type:
          - string
          - 'null'
          enum:
          - full
          - summary
          - lineage
          - null
          description: Keep every individual (`full`, the default), only the best (`summary`), or every
            individual with its parents (`lineage`).
        name:
          type:
          - string
          - 'null'
          maxLength: 1000
          description: Free text, to find the run again.
        tags:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 32
          description: Labels, to find the run again.
          items:
            type: string
            maxLength: 200
        problem:
          oneOf:
          - $ref: '#/components/schemas/FlibProblemSummary'
          - $ref: '#/components/schemas/ExpressionProblem'
          - $ref: '#/components/schemas/TilesProblem'
          - $ref: '#/components/schemas/CustomProblemSummary'
          - $ref: '#/components/schemas/RegressionProblemSummary'
          discriminator:
            propertyName: type
            mapping:
              flib: '#/components/schemas/FlibProblemSummary'
              expression: '#/components/schemas/ExpressionProblem'
              tiles: '#/components/schemas/TilesProblem'
              custom: '#/components/schemas/CustomProblemSummary'
              regression: '#/components/schemas/RegressionProblemSummary'
        preset:
          type:
          - string
          - 'null'
          enum:
          - tuned
          - classic
          - null
          description: 'The defaults: `tuned`, our best search, or the published `classic` ones.'
      required:
      - problem
      additionalProperties: false
      description: A spec without its problem's data and its initial population.
    RunSummary:
      type: object
      properties:
        spec:
          description: The settings.
          $ref: '#/components/schemas/SpecSummary'
        analysis:
          description: What the problem allows.
          oneOf:
          - $ref: '#/components/schemas/FlibAnalysis'
          - $ref: '#/components/schemas/ExpressionAnalysis'
          - $ref: '#/components/schemas/TilesAnalysis'
          - $ref: '#/components/schemas/CustomAnalysis'
          - $ref: '#/components/schemas/RegressionAnalysis'
          discriminator:
            propertyName: type
            mapping:
              flib: '#/components/schemas/FlibAnalysis'
              expression: '#/components/schemas/ExpressionAnalysis'
              tiles: '#/components/schemas/TilesAnalysis'
              custom: '#/components/schemas/CustomAnalysis'
              regression: '#/components/schemas/RegressionAnalysis'
        id:
          type: string
          description: A ULID.
          examples:
          - 01JGQ5Z3X8N4T6V2B9C7D1EFGH
        status:
          type: string
          enum:
          - queued
          - running
          - completed
          - cancelled
          - failed
          description: A finished run never changes.
        stop_reason:
          type:
          - string
          - 'null'
          enum:
          - solved
          - target_fitness
          - extinct
          - stagnation
          - max_generations
          - max_evaluations
          - exhausted
          - max_seconds
          - history_full
          - cancelled
          - null
          description: Why it ended.
        solved:
          type: boolean
          description: Whether `best` is an exact solution, or meets your own target.
        generations:
          type: integer
          description: How many are stored, counting generation 0.
          examples:
          - 4
        evaluations:
          type: integer
          description: Every scoring, those of local search too.
          examples:
          - 400
        seconds:
          type: number
          description: Processor time, without queueing or compiling.
          examples:
          - 0.002
        engine_version:
          type: integer
          description: A spec gives the same history under the same version.
          examples:
          - 1
        best:
          description: The best so far.
          anyOf:
          - oneOf:
            - $ref: '#/components/schemas/FlibSolution'
            - $ref: '#/components/schemas/ExpressionSolution'
            - $ref: '#/components/schemas/TilesSolution'
            - $ref: '#/components/schemas/CustomSolution'
            - $ref: '#/components/schemas/RegressionSolution'
            discriminator:
              propertyName: type
              mapping:
                flib: '#/components/schemas/FlibSolution'
                expression: '#/components/schemas/ExpressionSolution'
                tiles: '#/components/schemas/TilesSolution'
                custom: '#/components/schemas/CustomSolution'
                regression: '#/components/schemas/RegressionSolution'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When a runner first took it.
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        parent_id:
          type:
          - string
          - 'null'
          description: The run that this one continues.
        sweep_id:
          type:
          - string
          - 'null'
          description: The sweep that it belongs to.
        cell:
          type:
          - integer
          - 'null'
          description: Its settings' `cell` in that sweep's `results`.
        error:
          type:
          - string
          - 'null'
          description: Why it failed.
        candidates:
          description: If workers score the run. Lists leave it out.
          $ref: '#/components/schemas/CandidateCounts'
        compiling:
          type: boolean
          description: True while it waits for a first start to compile a search.
        links:
          type: object
          description: '`self`, and what can be read.'
          additionalProperties:
            type: string
      required:
      - analysis
      - best
      - cell
      - created_at
      - engine_version
      - error
      - evaluations
      - finished_at
      - generations
      - id
      - links
      - parent_id
      - seconds
      - solved
      - spec
      - started_at
      - status
      - stop_reason
      - sweep_id
      additionalProperties: false
      description: A run without its detail fields.
    RunSummaryPage:
      type: object
      properties:
        items:
          type: array
          description: One page.
          items:
            $ref: '#/components/schemas/RunSummary'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page, or null after the last.
      required:
      - items
      - next
      additionalProperties: false
    Continuation:
      type: object
      properties:
        ga:
          description: How the population evolves.
          anyOf:
          - $ref: '#/components/schemas/Ga'
          - type: 'null'
        stop:
          description: When the run ends.
          anyOf:
          - $ref: '#/components/schemas/Stop'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: The same seed gives the same history.
        history:
          type:
          - string
          - 'null'
          enum:
          - full
          - summary
          - lineage
          - null
          description: Keep every individual (`full`, the default), only the best (`summary`), or every
            individual with its parents (`lineage`).
        name:
          type:
          - string
          - 'null'
          maxLength: 1000
          description: Free text, to find the run again.
        tags:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 32
          description: Labels, to find the run again.
          items:
            type: string
            maxLength: 200
      additionalProperties: false
    Generation:
      type: object
      properties:
        generation:
          type: integer
          description: Its number. The first population is 0.
        best_fitness:
          type:
          - number
          - 'null'
          description: Its best individual's. All four are null if all failed.
        mean_fitness:
          type:
          - number
          - 'null'
          description: The mean.
        worst_fitness:
          type:
          - number
          - 'null'
          description: The worst.
        std_fitness:
          type:
          - number
          - 'null'
          description: The population's standard deviation.
        distinct:
          type: integer
          description: How many different genomes it holds.
        evaluations:
          type: integer
          description: The run's scorings up to and including this generation.
        best_genome:
          type: string
          description: The genome of its best individual.
      required:
      - best_fitness
      - best_genome
      - distinct
      - evaluations
      - generation
      - mean_fitness
      - std_fitness
      - worst_fitness
      additionalProperties: false
    GenerationPage:
      type: object
      properties:
        items:
          type: array
          description: One page.
          items:
            $ref: '#/components/schemas/Generation'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page, or null after the last.
      required:
      - items
      - next
      additionalProperties: false
    Individual:
      type: object
      properties:
        genome:
          type: string
          description: Its genome.
          examples:
          - 1B1C0C0B1A0A
        fitness:
          type:
          - number
          - 'null'
          description: Its fitness. Null if it failed.
          examples:
          - 1.0
        variables:
          type: object
          description: By name. Lists of runs leave out those of `best`.
          additionalProperties: {}
        objectives:
          type:
          - array
          - 'null'
          description: In the spec's order. Null if it failed.
          items:
            type: number
        constraints:
          type:
          - array
          - 'null'
          description: In the spec's order; at most 0 is satisfied.
          items:
            type: number
        feasible:
          type: boolean
          description: Whether it succeeded and keeps to every constraint.
        formula:
          type: string
          description: Text that Python and SymPy read.
          examples:
          - 2*x + 1
        latex:
          type: string
          description: The formula in LaTeX.
          examples:
          - 2 \cdot x + 1
        r2:
          type:
          - number
          - 'null'
          description: R² on the training rows. Null if it has no value on one.
        rmse:
          type:
          - number
          - 'null'
          description: The root mean square error on the training rows.
        size:
          type: integer
          description: Its constants, inputs, operators and functions.
          examples:
          - 5
        holdout_r2:
          type:
          - number
          - 'null'
          description: R² on the held-out rows, if there are any.
        expected_r2:
          type:
          - number
          - 'null'
          description: An estimate of R² on new rows of the same kind.
        origin:
          type: string
          enum:
          - drawn
          - given
          - kept
          - copied
          - crossed
          description: '`drawn` at random, `given` in `initial_population`, `kept` from the generation
            before, `copied` from one parent, or `crossed` from two.'
        mutated:
          type: boolean
          description: Whether mutation then changed it.
        improved:
          type: boolean
          description: Whether local search then changed it.
        parents:
          type: array
          description: 'Their places in the generation before, the one that it is most like first. This
            and the three fields before it need `history: lineage`.'
          items:
            type: integer
      required:
      - fitness
      - genome
      additionalProperties: false
      description: It has the fields of its own problem, which mean what they do in a solution.
    IndividualPage:
      type: object
      properties:
        items:
          type: array
          description: One page.
          items:
            $ref: '#/components/schemas/Individual'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page, or null after the last.
      required:
      - items
      - next
      additionalProperties: false
    CurvePoint:
      type: object
      properties:
        generation:
          type: integer
          description: The first generation of the span.
        best_high:
          type:
          - number
          - 'null'
          description: The highest `best_fitness` in the span.
        best_low:
          type:
          - number
          - 'null'
          description: The lowest `best_fitness`.
        mean:
          type:
          - number
          - 'null'
          description: The mean of `mean_fitness`.
        worst_high:
          type:
          - number
          - 'null'
          description: The highest `worst_fitness`.
        worst_low:
          type:
          - number
          - 'null'
          description: The lowest `worst_fitness`.
      required:
      - best_high
      - best_low
      - generation
      - mean
      - worst_high
      - worst_low
      additionalProperties: false
    Curve:
      type: object
      properties:
        generations:
          type: integer
          description: How many generations the points cover.
        span:
          type: integer
          description: How many generations one point stands for.
        maximized:
          type: boolean
          description: Whether more fitness is better.
        points:
          type: array
          description: In order.
          items:
            $ref: '#/components/schemas/CurvePoint'
      required:
      - generations
      - maximized
      - points
      - span
      additionalProperties: false
    Event:
      type: object
      properties:
        event:
          type: string
          enum:
          - generation
          - finished
          description: Its kind.
        id:
          type: string
          description: The generation's number; for `finished`, one more than the last.
        data:
          type: string
          description: A Generation or the Run, as JSON.
      required:
      - data
      - event
      additionalProperties: false
    Relative:
      type: object
      properties:
        generation:
          type: integer
          description: Its generation.
        individual:
          type: integer
          description: Its place in that population, from 0.
        genome:
          type: string
          description: Its genome.
          examples:
          - 1B1C0C0B1A0A
        fitness:
          type: number
          description: Its fitness.
          examples:
          - 1.0
      required:
      - fitness
      - generation
      - genome
      - individual
      additionalProperties: false
    Ancestor:
      type: object
      properties:
        generation:
          type: integer
          description: Its generation.
        individual:
          type: integer
          description: Its place in that population, from 0.
        genome:
          type: string
          description: Its genome.
          examples:
          - 1B1C0C0B1A0A
        fitness:
          type: number
          description: Its fitness.
          examples:
          - 1.0
        origin:
          type: string
          enum:
          - drawn
          - given
          - kept
          - copied
          - crossed
          description: '`drawn` at random, `given` in `initial_population`, `kept` from the generation
            before, `copied` from one parent, or `crossed` from two.'
        mutated:
          type: boolean
          description: Whether mutation then changed it.
        improved:
          type: boolean
          description: Whether local search then changed it.
        parents:
          type: array
          description: The next ancestor is where the first one's genome arose.
          items:
            $ref: '#/components/schemas/Relative'
      required:
      - fitness
      - generation
      - genome
      - improved
      - individual
      - mutated
      - origin
      - parents
      additionalProperties: false
    AncestorPage:
      type: object
      properties:
        items:
          type: array
          description: One page.
          items:
            $ref: '#/components/schemas/Ancestor'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page, or null after the last.
      required:
      - items
      - next
      additionalProperties: false
    SweepRequest:
      type: object
      properties:
        spec:
          description: What all cells share. Its `history` is `summary` unless it says otherwise.
          $ref: '#/components/schemas/RunSpec'
        grid:
          type:
          - object
          - 'null'
          description: The values of each field, named by its path. Every combination is a cell. To vary
            fields together, give whole objects for `ga`, `stop` or `problem`.
          examples:
          - ga.population_size:
            - 12
            - 25
          additionalProperties:
            type: array
            minItems: 1
            maxItems: 100000
            items: {}
        seeds:
          type:
          - integer
          - 'null'
          default: 20
          minimum: 1
          maximum: 9007199254740991
          description: Each cell runs on the seeds `spec.seed + i`.
      required:
      - spec
      additionalProperties: false
    SweepProgress:
      type: object
      properties:
        total:
          type: integer
          description: All runs of the sweep.
        queued:
          type: integer
          description: Not yet started.
        running:
          type: integer
          description: Started.
        completed:
          type: integer
          description: Ended by a stop rule. Only these count in the results.
        cancelled:
          type: integer
          description: Cancelled.
        failed:
          type: integer
          description: Failed.
      required:
      - cancelled
      - completed
      - failed
      - queued
      - running
      - total
      additionalProperties: false
    CellResult:
      type: object
      properties:
        cell:
          type: integer
          description: Its number, which each of its runs has as `cell`.
        params:
          type: object
          description: Its value of each field of the grid, cut if too long to repeat.
          additionalProperties: {}
        runs:
          type: integer
          description: Its completed runs.
        deleted:
          type: integer
          description: Its runs that were deleted, and are missing from these figures.
        infeasible:
          type: integer
          description: How many found nothing feasible. They have no fitness.
        solved:
          type: integer
          description: How many of them were solved.
        stop_reasons:
          type: object
          description: How they ended.
          additionalProperties:
            type: integer
        success_rate:
          type:
          - number
          - 'null'
          description: '`solved` over `runs`.'
        success_interval:
          type:
          - array
          - 'null'
          description: Its 95% Wilson interval.
          items:
            type: number
        median_evaluations:
          type:
          - number
          - 'null'
          description: Of the solved runs.
        expected_evaluations:
          type:
          - number
          - 'null'
          description: All evaluations spent, over `solved`.
        expected_interval:
          type:
          - array
          - 'null'
          description: Its interval, allowing for stuck runs.
          items:
            type: number
        mean_best_fitness:
          type:
          - number
          - 'null'
          description: The mean of each run's best.
        fitness_interval:
          type:
          - array
          - 'null'
          description: Its interval, from five runs on.
          items:
            type: number
        mean_holdout:
          type:
          - number
          - 'null'
          description: The mean score of each run's best on its holdout.
        holdout_interval:
          type:
          - array
          - 'null'
          description: Its interval, from five runs on.
          items:
            type: number
      required:
      - cell
      - deleted
      - expected_evaluations
      - expected_interval
      - fitness_interval
      - holdout_interval
      - infeasible
      - mean_best_fitness
      - mean_holdout
      - median_evaluations
      - params
      - runs
      - solved
      - stop_reasons
      - success_interval
      - success_rate
      additionalProperties: false
      description: An interval of evaluations, fitness or holdout holds in all cells at once, at 95%.
    Sweep:
      type: object
      properties:
        id:
          type: string
          description: A ULID.
        status:
          type: string
          enum:
          - queued
          - running
          - completed
          - cancelled
          description: It is completed when none of its runs is left.
        name:
          type:
          - string
          - 'null'
          description: The spec's name.
        seeds:
          type: integer
          description: Runs in each cell.
        progress:
          description: Its runs, by status.
          $ref: '#/components/schemas/SweepProgress'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        links:
          type: object
          description: '`self`, and what can be read.'
          additionalProperties:
            type: string
        spec:
          description: The shared spec as it was posted, with its seed and history.
          $ref: '#/components/schemas/RunSpec'
        grid:
          type: object
          description: The grid.
          additionalProperties: {}
        results:
          type: array
          description: Best first.
          items:
            $ref: '#/components/schemas/CellResult'
        ranked_by:
          type: string
          enum:
          - holdout
          - evaluations
          description: By holdout if every cell has one, then evaluations, feasibility, fitness.
        conclusive:
          type: boolean
          description: Whether the first cell is clearly ahead of every other.
        note:
          type:
          - string
          - 'null'
          description: Why the results cannot tell the settings apart.
      required:
      - conclusive
      - created_at
      - finished_at
      - grid
      - id
      - links
      - name
      - note
      - progress
      - ranked_by
      - results
      - seeds
      - spec
      - status
      additionalProperties: false
    SweepSummary:
      type: object
      properties:
        id:
          type: string
          description: A ULID.
        status:
          type: string
          enum:
          - queued
          - running
          - completed
          - cancelled
          description: It is completed when none of its runs is left.
        name:
          type:
          - string
          - 'null'
          description: The spec's name.
        seeds:
          type: integer
          description: Runs in each cell.
        progress:
          description: Its runs, by status.
          $ref: '#/components/schemas/SweepProgress'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        links:
          type: object
          description: '`self`, and what can be read.'
          additionalProperties:
            type: string
      required:
      - created_at
      - finished_at
      - id
      - links
      - name
      - progress
      - seeds
      - status
      additionalProperties: false
    SweepSummaryPage:
      type: object
      properties:
        items:
          type: array
          description: One page.
          items:
            $ref: '#/components/schemas/SweepSummary'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page, or null after the last.
      required:
      - items
      - next
      additionalProperties: false
    ProblemType:
      type: object
      properties:
        type:
          type: string
          description: The value of `problem.type`.
        description:
          type: string
          description: What it is for.
        example:
          description: A spec to post.
          $ref: '#/components/schemas/RunSpec'
        presets:
          type: object
          description: What each preset makes of the example.
          additionalProperties:
            description: The example, resolved.
            $ref: '#/components/schemas/RunSpec'
      required:
      - description
      - example
      - presets
      - type
      additionalProperties: false
    ServerLimits:
      type: object
      properties:
        body_bytes:
          type: integer
          description: Set by GENEPOOL_LIMIT_BODY_BYTES.
          examples:
          - 16777216
        table_bytes:
          type: integer
          description: Set by GENEPOOL_LIMIT_TABLE_BYTES.
          examples:
          - 67108864
        sequence_length:
          type: integer
          description: Set by GENEPOOL_LIMIT_SEQUENCE_LENGTH.
          examples:
          - 1000000
        alphabet_size:
          type: integer
          description: Set by GENEPOOL_LIMIT_ALPHABET_SIZE.
          examples:
          - 256
        states:
          type: integer
          description: Set by GENEPOOL_LIMIT_STATES.
          examples:
          - 256
        expression_length:
          type: integer
          description: Set by GENEPOOL_LIMIT_EXPRESSION_LENGTH.
          examples:
          - 128
        target_digits:
          type: integer
          description: Set by GENEPOOL_LIMIT_TARGET_DIGITS.
          examples:
          - 18
        population_size:
          type: integer
          description: Set by GENEPOOL_LIMIT_POPULATION_SIZE.
          examples:
          - 100000
        population_bytes:
          type: integer
          description: Set by GENEPOOL_LIMIT_POPULATION_BYTES.
          examples:
          - 16777216
        generation_steps:
          type: integer
          description: Set by GENEPOOL_LIMIT_GENERATION_STEPS.
          examples:
          - 1000000000
        generations:
          type: integer
          description: Set by GENEPOOL_LIMIT_GENERATIONS.
          examples:
          - 10000000
        run_seconds:
          type: integer
          description: Set by GENEPOOL_LIMIT_RUN_SECONDS.
          examples:
          - 3600
        history_bytes:
          type: integer
          description: Set by GENEPOOL_LIMIT_HISTORY_BYTES.
          examples:
          - 1073741824
        free_disk_bytes:
          type: integer
          description: Set by GENEPOOL_LIMIT_FREE_DISK_BYTES.
          examples:
          - 536870912
        queued_runs:
          type: integer
          description: Set by GENEPOOL_LIMIT_QUEUED_RUNS.
          examples:
          - 20000
        sweep_runs:
          type: integer
          description: Set by GENEPOOL_LIMIT_SWEEP_RUNS.
          examples:
          - 10000
      required:
      - alphabet_size
      - body_bytes
      - expression_length
      - free_disk_bytes
      - generation_steps
      - generations
      - history_bytes
      - population_bytes
      - population_size
      - queued_runs
      - run_seconds
      - sequence_length
      - states
      - sweep_runs
      - table_bytes
      - target_digits
      additionalProperties: false
    Problems:
      type: object
      properties:
        items:
          type: array
          description: One page.
          items:
            $ref: '#/components/schemas/ProblemType'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page, or null after the last.
        limits:
          description: The most that this server takes.
          $ref: '#/components/schemas/ServerLimits'
      required:
      - items
      - limits
      - next
      additionalProperties: false
    Check:
      type: object
      properties:
        spec:
          description: Every setting that applies. Posting it repeats the run.
          $ref: '#/components/schemas/RunSpec'
        analysis:
          description: What the problem allows.
          oneOf:
          - $ref: '#/components/schemas/FlibAnalysis'
          - $ref: '#/components/schemas/ExpressionAnalysis'
          - $ref: '#/components/schemas/TilesAnalysis'
          - $ref: '#/components/schemas/CustomAnalysis'
          - $ref: '#/components/schemas/RegressionAnalysis'
          discriminator:
            propertyName: type
            mapping:
              flib: '#/components/schemas/FlibAnalysis'
              expression: '#/components/schemas/ExpressionAnalysis'
              tiles: '#/components/schemas/TilesAnalysis'
              custom: '#/components/schemas/CustomAnalysis'
              regression: '#/components/schemas/RegressionAnalysis'
      required:
      - analysis
      - spec
      additionalProperties: false
    EvaluationRequest:
      type: object
      properties:
        problem:
          description: What to solve.
          oneOf:
          - $ref: '#/components/schemas/FlibProblem'
          - $ref: '#/components/schemas/ExpressionProblem'
          - $ref: '#/components/schemas/TilesProblem'
          - $ref: '#/components/schemas/CustomProblem'
          - $ref: '#/components/schemas/RegressionProblem'
          discriminator:
            propertyName: type
            mapping:
              flib: '#/components/schemas/FlibProblem'
              expression: '#/components/schemas/ExpressionProblem'
              tiles: '#/components/schemas/TilesProblem'
              custom: '#/components/schemas/CustomProblem'
              regression: '#/components/schemas/RegressionProblem'
        preset:
          type:
          - string
          - 'null'
          enum:
          - tuned
          - classic
          - null
          description: 'The defaults: `tuned`, our best search, or the published `classic` ones.'
        genome:
          type: string
          description: The genome to score.
          examples:
          - 1B1C0C0B1A0A
      required:
      - genome
      - problem
      additionalProperties: false
    Health:
      type: object
      properties:
        status:
          type: string
          description: Always `ok`; anything else is an error.
          examples:
          - ok
      required:
      - status
      additionalProperties: false
    PredictionRequest:
      type: object
      properties:
        separator:
          type:
          - string
          - 'null'
          enum:
          - "\t"
          - ;
          - '|'
          - ','
          - ' '
          - null
          description: What separates a table's cells. Needed only if unclear.
        table:
          description: For a regression. Delimited text with a header, or lists of numbers by name, in
            which null is a gap. By default, the run's own.
          anyOf:
          - type: string
          - type: object
            minProperties: 1
            additionalProperties:
              type: array
              items:
                type:
                - number
                - string
                - 'null'
          - type: 'null'
        split:
          type:
          - string
          - 'null'
          enum:
          - characters
          - words
          - lines
          - fasta
          - null
          description: 'How to cut a string into symbols: into `characters` (line breaks are dropped),
            into `words` (at white space, commas and semicolons), into `lines`, or as one `fasta` record.
            Needed only where the string could be read in two ways.'
        column:
          description: 'Take this column of a table: a number from 1, or a name.'
          anyOf:
          - type: integer
            minimum: 1
            maximum: 1000000
          - type: string
            minLength: 1
            maxLength: 200
          - type: 'null'
        header:
          type:
          - boolean
          - 'null'
          description: Whether the first row is a header. Needed only if unclear.
        sequence:
          description: A string, or an array of strings or integers with one symbol each. By default,
            the run's own.
          examples:
          - '0100'
          anyOf:
          - type: string
          - type: array
            items:
              anyOf:
              - type: string
                minLength: 1
                maxLength: 200
              - type: integer
                minimum: -1.0e+29
                maximum: 1.0e+29
          - type: 'null'
        ahead:
          type:
          - integer
          - 'null'
          default: 1
          minimum: 0
          maximum: 9007199254740991
          description: How many symbols to predict past its end.
        start:
          type:
          - string
          - 'null'
          minLength: 1
          description: '`beginning`, `end` (go on from the run''s own sequence) or a state. By default,
            whichever of the first two fits the symbols better, and `beginning` on a tie.'
      additionalProperties: false
    Prediction:
      type: object
      properties:
        start:
          type: string
          description: '`beginning`, `end`, or the state that was asked for.'
          examples:
          - beginning
        end_state:
          type: string
          description: The state after the sequence. As `start`, it goes on from here.
          examples:
          - B
        outputs:
          type: array
          description: The output for each input.
          items:
            type: string
        accuracy:
          type:
          - number
          - 'null'
          description: The share of outputs that equal the next input.
        next:
          type: array
          description: What follows, with the flib fed its own outputs.
          items:
            type: string
        probabilities:
          type: object
          description: Each symbol's chance of coming next.
          additionalProperties:
            type: number
        unseen:
          type: array
          description: The symbols that are not in the run's alphabet. Each is a miss.
          items:
            type: string
        uses:
          type: array
          description: For each of the run's `transitions`, how many predictions it made.
          items:
            type: integer
        misses:
          type: array
          description: For each, how many of those were wrong.
          items:
            type: integer
      required:
      - accuracy
      - end_state
      - misses
      - next
      - outputs
      - probabilities
      - start
      - unseen
      - uses
      additionalProperties: false
    TablePrediction:
      type: object
      properties:
        values:
          type: array
          description: For each row. Null if it has a gap, or the formula has no value there.
          items:
            type:
            - number
            - 'null'
      required:
      - values
      additionalProperties: false
    Ask:
      type: object
      properties:
        count:
          type:
          - integer
          - 'null'
          default: 1
          minimum: 1
          maximum: 100000
          description: The most candidates to take.
        lease_seconds:
          type:
          - number
          - 'null'
          default: 600
          minimum: 0.01
          maximum: 10000000
          description: How long until they are offered again.
      additionalProperties: false
    Candidate:
      type: object
      properties:
        id:
          type: integer
          description: Its number in the run.
          examples:
          - 17
        variables:
          type: object
          description: By name.
          examples:
          - x: 0.5
          additionalProperties: {}
      required:
      - id
      - variables
      additionalProperties: false
    Candidates:
      type: object
      properties:
        candidates:
          type: array
          description: Leased to you.
          items:
            $ref: '#/components/schemas/Candidate'
        finished:
          type: boolean
          description: Whether the run has ended.
      required:
      - candidates
      - finished
      additionalProperties: false
    Result:
      type: object
      properties:
        id:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The candidate's.
        objectives:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 1000
          description: In your own units and sign.
          items:
            type: number
            minimum: -1.7976931348623157e+308
            maximum: 1.7976931348623157e+308
        constraints:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 1000
          description: At most 0 is satisfied.
          items:
            type: number
            minimum: -1.7976931348623157e+308
            maximum: 1.7976931348623157e+308
        error:
          type:
          - string
          - 'null'
          minLength: 1
          description: Why it failed. 2,000 characters are kept.
      required:
      - id
      additionalProperties: false
      description: Numbers for all that has no formula, in the spec's order, or an error.
    Tell:
      type: object
      properties:
        results:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 100000
          description: What was measured.
          items:
            $ref: '#/components/schemas/Result'
        renew:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 100000
          description: Candidates whose leases begin again.
          items:
            type: integer
            minimum: 0
            maximum: 9007199254740991
        ask:
          description: Ask for more in the same request.
          anyOf:
          - $ref: '#/components/schemas/Ask'
          - type: 'null'
      additionalProperties: false
      description: Each part is optional.
    Failure:
      type: object
      properties:
        id:
          type: integer
          description: Its number in the run.
          examples:
          - 17
        variables:
          type: object
          description: By name.
          examples:
          - x: 0.5
          additionalProperties: {}
        generation:
          type: integer
          description: The generation that it belongs to.
        error:
          type: string
          description: What its worker said.
          examples:
          - diverged
      required:
      - error
      - generation
      - id
      - variables
      additionalProperties: false
    FailurePage:
      type: object
      properties:
        items:
          type: array
          description: One page.
          items:
            $ref: '#/components/schemas/Failure'
        next:
          type:
          - string
          - 'null'
          description: The URL of the next page, or null after the last.
      required:
      - items
      - next
      additionalProperties: false
  responses:
    BadRequest:
      description: The request or its JSON cannot be read.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    Unauthorized:
      description: The token is needed, and is missing or wrong.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    Forbidden:
      description: The request is from another site's page.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    NotFound:
      description: There is no such thing.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    Conflict:
      description: It is in the wrong state, or the Idempotency-Key was used with another body.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    ContentTooLarge:
      description: The body is too large.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    URITooLong:
      description: The URL is too long.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    UnsupportedMediaType:
      description: The body is compressed, or is a form where only JSON is taken.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    UnprocessableContent:
      description: '`invalid_request`: it does not fit this contract. `invalid_spec`: it fits, but its
        values conflict, cannot be read or pass a limit. `errors` lists the faults.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    TooManyRequests:
      description: The queue is full, or the server is busy. See Retry-After.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    RequestHeaderFieldsTooLarge:
      description: The headers are too large.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
    ServiceUnavailable:
      description: The store is unavailable or the disk is full. See Retry-After.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
    basic:
      type: http
      scheme: basic
