# yaml-language-server: $schema=../../scenario.schema.json
title: 'Homework: three updates'
intro: |
  Show the prior, the likelihood and the posterior in each problem. A calculator is enough, except
  where a problem gives a spreadsheet formula.
publish: exercise
scaffold: givens
problems:
  - title: Which bag?
    scaffold: steps
    intro: A friend picks one of two bags in the dark, and draws beads from it, putting each one back.
    hypotheses:
      small: {red: 3, blue: 1}
      large: {red: 4, blue: 6}
    words: {hypothesis: bag, trial: draw}
    data: [red, blue, red]
    questions:
      - {probability: {of: [small]}, marks: 2}
      - {probability: {of: [red]}, about: next, marks: 2}
  - title: Calls to a help desk
    intro: A help desk counts the calls that it gets in each of five hours.
    model: poisson
    words: {unit: calls per hour}
    prior: {gamma: {shape: 4, rate: 1}}
    data: [3, 6, 2, 5, 7]
    questions:
      - {estimate: , marks: 3}
  - {use: your-turn, marks: [4, 3]}
credit: The data are invented.
