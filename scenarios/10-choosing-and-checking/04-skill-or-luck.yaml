# yaml-language-server: $schema=../../scenario.schema.json
title: 'Practice: skill or luck?'
intro: |
  A taster says that she can tell two teas apart. On one view she guesses. On the other, any
  success rate is as plausible as any other.
coins: continuous
outcomes: [right, wrong]
words: {trial: cup, parameter: success rate}
priors: {any rate: uniform, guessing: {at: 0.5}}
data: {right: 11, total: 14}
questions: [compare]
publish: practice
