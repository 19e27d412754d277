# The JSON Schema of a scenario, for editors. Models, priors, questions and views add their own parts.
# `bentcoin check` is the authority: it also accepts
# keys in any letter case, and checks how the keys fit together.
$schema: http://json-schema.org/draft-07/schema#
title: A bentcoin scenario
description: A lesson in Bayesian inference, a sheet of problems or a page of prose.
type: object
additionalProperties: false
required: [title]
if: {anyOf: [{required: [problems]}, {required: [text]}]}
then:
  oneOf:
    - {required: [problems], propertyNames: {enum: [title, intro, outro, credit, publish, practice, scaffold, problems]}}
    - {required: [text], propertyNames: {enum: [title, text, credit, publish]}}
else: {$ref: "#/definitions/solvable"}
properties:
  title: {$ref: "#/definitions/name", description: The title of the lesson.}
  intro: {$ref: "#/definitions/prose", description: Markdown that opens the lesson and the worksheet.}
  outro: {$ref: "#/definitions/prose", description: Markdown that closes the lesson. An exercise leaves it out.}
  credit: {$ref: "#/definitions/prose", description: Markdown that says where the example or the data come from.}
  words:
    description: The nouns of the generated text. Give [singular, plural] for an irregular one.
    type: object
    additionalProperties: false
    properties:
      hypothesis: {$ref: "#/definitions/noun", description: What one candidate is called.}
      trial: {$ref: "#/definitions/noun", description: What one observation is called.}
      parameter: {$ref: "#/definitions/noun", description: What the unknown is called.}
      unit: {$ref: "#/definitions/name", description: "The unit of a measurement or a wait, such as cm. For counts, what is counted and in what, such as goals per match."}
  show:
    description: The optional sections to include, in place of the default set.
    anyOf:
      - {type: array, items: &view {$ref: "#/definitions/view"}}
      - *view
  digits: {type: integer, minimum: 1, maximum: 12, default: 3, description: Significant digits shown.}
  publish:
    description: "lesson: all is public. exercise: the site has no answers. practice: a page that marks answers. draft: only the preview shows it."
    enum: [lesson, exercise, practice, draft]
  practice: {type: integer, minimum: 1, maximum: 50, default: 10, description: "Under publish: practice, how many rounds there are."}
  detail: {enum: [full, brief], description: "full teaches each step. brief gives the table, a figure and the answers."}
  verbal: {type: boolean, description: Whether probabilities are also put into words.}
  scaffold:
    description: "What a student is given. steps: a table to fill in. givens: the numbers, but no table or typed likelihoods. none: your intro and the questions."
    enum: [steps, givens, none]
  vary:
    description: Names that may stand for any number. The lesson has the first value of each, and variants draw them.
    type: object
    minProperties: 1
    properties:
      data: {enum: [prior, posterior], description: "Simulate each variant's data from this belief. Otherwise they stay as written."}
    additionalProperties:
      anyOf:
        - {$ref: "#/definitions/number"}
        - {type: array, minItems: 1, items: {$ref: "#/definitions/number"}}
        - type: object
          additionalProperties: false
          required: [from, to]
          properties:
            from: {$ref: "#/definitions/number", description: The first value.}
            to: {$ref: "#/definitions/number", description: The last value.}
            step: {$ref: "#/definitions/number", description: "The distance between values. For whole numbers, 1 by default."}
  prior: {$ref: "#/definitions/prior", description: Belief before the data. By default uniform.}
  priors:
    description: Several named priors to compare. The first leads the lesson.
    type: object
    additionalProperties: {$ref: "#/definitions/prior"}
  data: {$ref: "#/definitions/data", description: "Outcomes or numbers in order, counts, a summary, a data file or typed likelihoods."}
  batches:
    description: Data that arrive in turn. Each batch's posterior is the next one's prior.
    type: array
    minItems: 1
    items: {$ref: "#/definitions/data"}
  groups:
    description: From 2 to 12 independent groups, each with its own data. Name them, or split a file.
    anyOf:
      - type: object
        minProperties: 2
        maxProperties: 12
        additionalProperties:
          anyOf:
            - {$ref: "#/definitions/data"}
            - type: object
              description: A group with a prior of its own.
              required: [data]
              additionalProperties: false
              properties: {data: {$ref: "#/definitions/data"}, prior: {$ref: "#/definitions/prior"}}
      - {$ref: "#/definitions/file", required: [by]}
  questions:
    description: What to ask. Without this key the lesson asks what suits its kind.
    type: array
    items: {anyOf: [{$ref: "#/definitions/bare_question"}, {$ref: "#/definitions/question"}]}
  problems:
    description: "The problems of a sheet: scenarios of the course, by name, or written here."
    type: array
    minItems: 1
    items:
      anyOf:
        - {$ref: "#/definitions/name"}
        - type: object
          additionalProperties: false
          required: [use]
          properties:
            use: {$ref: "#/definitions/name", description: "A scenario, named as in a link."}
            title: {$ref: "#/properties/title"}
            scaffold: {$ref: "#/properties/scaffold"}
            marks: {type: [array, number], description: A mark for each of its questions.}
        - {$ref: "#/definitions/problem"}
  text:
    description: The Markdown of a page of prose, or the file that holds it.
    type: [string, object]
    additionalProperties: false
    required: [file]
    properties: {file: {type: string}}
definitions:
  solvable:
    allOf:
      - oneOf: [{required: [coins]}, {required: [hypotheses]}, {required: [model]}]
      - oneOf: [{required: [data]}, {required: [batches]}, {required: [groups]}]
  problem: {type: object, additionalProperties: false, allOf: [{$ref: "#/definitions/solvable"}]}
  number: {type: [number, string], description: "A number such as 0.3, 3/10 or 30%."}
  name: {type: [string, number, boolean]}
  prose: {type: [string, "null"]}
  pair: {type: array, minItems: 2, maxItems: 2, items: {$ref: "#/definitions/name"}}
  noun: {anyOf: [{type: string}, {$ref: "#/definitions/pair"}]}
  question:
    type: object
    additionalProperties: false
    properties:
      ask: {$ref: "#/definitions/name", description: The question in your own words.}
      note: {$ref: "#/definitions/prose", description: Markdown shown with the answer.}
      answer: {$ref: "#/definitions/prose", description: "For a question of your own, which has only ask: its answer in Markdown."}
      after: {$ref: "#/definitions/number", description: Answer as of this many batches or observations. 0 is before any data.}
      about:
        description: "Ask about next, {next: 10} or a formula in theta, in place of the unknown."
        type: [string, object]
        additionalProperties: false
        required: [next]
        properties:
          next: {$ref: "#/definitions/number", description: The number of further observations.}
      marks: {$ref: "#/definitions/number", description: What the question is worth.}
  file:
    type: object
    additionalProperties: false
    required: [file]
    properties:
      file: {type: string, description: "A CSV or .xlsx file, relative to this scenario."}
      column: {$ref: "#/definitions/name", description: The heading of the column of data.}
      by: {$ref: "#/definitions/name", description: "Under groups, the column that names each row's group."}
      count: {$ref: "#/definitions/name", description: "The column that says how many observations a row stands for, or none."}
      codes: {type: object, description: "What the cells mean, as in {1: male, 2: female}."}
      where: {type: object, description: "Only the rows with these values, as in {arm: drug}."}
      ignore: {type: [array, string, number, boolean], description: Cells to leave out.}
      sheet: {$ref: "#/definitions/name", description: The sheet of a workbook. By default the first.}
      encoding: {type: [string, number], description: "The encoding of a CSV file, such as cp1251."}
      decimal: {enum: [point, comma], description: "The decimal mark of a column of numbers, if its cells cannot tell."}
  data:
    anyOf:
      - {$ref: "#/definitions/file"}
      - {$ref: "#/definitions/name"}
      - &results {type: object, additionalProperties: {anyOf: [{$ref: "#/definitions/name"}, {type: array, items: {$ref: "#/definitions/name"}}]}}
      - {type: array, minItems: 1, items: {anyOf: [{$ref: "#/definitions/name"}, *results]}}
      - type: object
        additionalProperties: {anyOf: [&number {$ref: "#/definitions/number"}, {type: object, additionalProperties: *number}]}
        properties:
          until: {$ref: "#/definitions/name", description: The outcome whose count ended the trials.}
          total: {<<: *number, description: The number of trials.}
          events: {<<: *number, description: "Under poisson or exponential, how many events came in all."}
          exposure: {<<: *number, description: "Under poisson or exponential, the total time or amount that was watched."}
          "n": {<<: *number, description: "How many numbers the summary stands for."}
          largest: {<<: *number, description: "Under uniform or serial, the largest of the numbers."}
          mean: {<<: *number, description: "Under normal, the mean of the measurements."}
          sd: {<<: *number, description: "Under normal with an unknown spread, the standard deviation of the measurements, with n − 1 as the divisor."}
          likelihood: {type: [object, array, number], description: A likelihood for each candidate.}
