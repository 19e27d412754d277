# A sheet of problems: homework, a quiz or an exam. It is in private/, which git ignores.
#   bentcoin handouts FILE --variants 30       worksheets, keys and answers.csv
#   bentcoin export FILE --to moodle --variants 30       or canvas
title: 'TITLE'
intro: Answer every problem, and show your working.

# steps: a table to fill in. givens: only the numbers. none: only your own text.
scaffold: givens

problems:
  # A scenario of the course, by its name:
  # - first-lesson

  # Or one written here. Each variant draws its own data.
  - title: Three coins
    coins: [0.2, 0.5, 0.8]
    data: HHTHHHTHHH
    questions:
      - {most_likely: , marks: 2}
      - {probability: {above: 0.5}, marks: 3}

  # Or its own numbers, which your sentences then show.
  - title: A positive test
    vary:
      prevalence: [1%, 0.5%, 2%, 5%]
      caught: {from: 80%, to: 99%, step: 1%}
    intro: A disease affects {{prevalence}} of people, and a test finds {{caught}} of cases.
    hypotheses: [ill, healthy]
    prior: [prevalence, 1 - prevalence]
    tests: {screen: {sensitivity: caught, specificity: 93%}}
    data: {screen: positive}
    questions:
      - {probability: {of: [ill]}, marks: 3}
      - {ask: 'What would you tell this person?', marks: 2}
