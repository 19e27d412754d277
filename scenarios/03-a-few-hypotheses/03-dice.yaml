# yaml-language-server: $schema=../../scenario.schema.json
title: Which die?
intro: |
  A box holds a six-sided, an eight-sided and a twelve-sided die. A friend picks one behind a
  screen, rolls it, and calls out the numbers. Watch for two effects. A number that is too large
  rules a die out. A number that fits several dice still favours the smallest of them, because
  a die with fewer faces stakes more on each.
hypotheses:
  d6: [1, 2, 3, 4, 5, 6]
  d8: [1, 2, 3, 4, 5, 6, 7, 8]
  d12: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
words: {hypothesis: [die, dice], trial: roll}
data: [1, 7]
questions:
  - most_likely
  - why: [d8, d12]
  - why: [d6, d8]
credit: After Allen Downey, *Think Bayes*.
