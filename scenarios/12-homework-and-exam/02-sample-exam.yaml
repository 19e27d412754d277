# yaml-language-server: $schema=../../scenario.schema.json
title: A sample exam
intro: |
  Answer all four problems, and show your working. Keep at least three significant digits.
publish: lesson
scaffold: givens
problems:
  - title: A positive test
    scaffold: none
    vary:
      prevalence: [2%, 0.5%, 1%, 3%, 5%]
      caught: {from: 85%, to: 99%, step: 1%}
      alarms: [6%, 3%, 4%, 8%, 10%]
    intro: |
      A disease affects {{prevalence}} of people. A test is positive for {{caught}} of those who are
      ill, and for {{alarms}} of those who are healthy. A person chosen at random tests positive.
    hypotheses: [ill, healthy]
    prior: [prevalence, 1 - prevalence]
    tests: {screen: {sensitivity: caught, specificity: 1 - alarms}}
    data: {screen: positive}
    questions:
      - probability: {of: [ill]}
        ask: How probable is it that this person is ill?
        marks: 4
      - ask: In one sentence, why is your answer so far below the share of cases that the test finds?
        answer: Healthy people far outnumber the ill, so their false alarms make up much of all positives.
        marks: 2
  - title: Three coins
    intro: One of three bent coins is taken from a drawer and flipped.
    coins: [0.3, 0.5, 0.7]
    prior: [1, 2, 1]
    data: {heads: 9, tails: 3}
    show: []
    questions:
      - {most_likely: , marks: 3}
      - probability: {exactly: 1}
        about: next
        ask: How probable is it that the next flip shows heads?
        marks: 2
  - title: Seeds
    intro: A gardener sows seeds from an old packet, and counts those that sprout.
    coins: continuous
    outcomes: [sprouted, failed]
    words: {trial: seed, parameter: germination rate}
    prior: {beta: [3, 2]}
    data: {sprouted: 27, failed: 13}
    questions:
      - {estimate: , marks: 4}
  - title: A reference weight
    intro: A laboratory weighs one sample several times, on a balance whose error is known.
    model: {normal: {sd: 4}}
    words: {unit: mg, parameter: weight}
    prior: {normal: {mean: 100, sd: 5}}
    data: {n: 9, mean: 104.2}
    questions:
      - {interval: 0.95, marks: 5}
credit: The data are invented.
