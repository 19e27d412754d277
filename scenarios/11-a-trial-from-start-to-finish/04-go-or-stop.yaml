# yaml-language-server: $schema=../../scenario.schema.json
title: 'Practice: go on or stop?'
intro: |
  Another trial is over. Developing this drug would cost 60 million, and bring back 1.5 million for
  each percentage point of the response rate.
coins: continuous
outcomes: [responded, did not respond]
words: {trial: patient, parameter: response rate}
prior: {beta: [2, 3]}
data: {responded: 14, total: 30}
questions:
  - estimate
  - decide: {gain: {develop: 150 * theta - 60, shelve: 0}}
publish: practice
