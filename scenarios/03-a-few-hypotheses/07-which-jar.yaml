# yaml-language-server: $schema=../../scenario.schema.json
title: 'Practice: which jar?'
vary:
  chance: [30%, 20%, 40%, 60%, 75%]
  first: [7, 6, 8, 9]
  second: [2, 3, 4]
intro: |
  Each of two jars holds ten sweets, some lemon and the rest mint. The tall jar has {{first}} lemon
  sweets, and the wide jar has {{second}}. You are handed one of them, and it is the tall one with
  probability {{chance}}. With your eyes shut you draw from it, putting each sweet back.
hypotheses:
  tall: {lemon: first, mint: 10 - first}
  wide: {lemon: second, mint: 10 - second}
words: {hypothesis: jar, trial: draw}
prior: [chance, 1 - chance]
data: [lemon, mint, lemon]
questions:
  - probability: {of: [tall]}
  - probability: {of: [lemon]}
    about: next
publish: practice
