# yaml-language-server: $schema=../../scenario.schema.json
title: Every bias at once
detail: full
intro: |
  [The bent coins](bent-coins) came in steps of a tenth, but pliers do not. Let the bias be any
  number from 0 to 1. There are now too many candidates for a table, and yet the work gets
  easier: the whole update comes down to two additions.
coins: continuous
data: TTTHTHTTTTTH
questions:
  - probability: {below: 0.5}
  - estimate
  - interval: 0.95
  - predict: 3
credit: After Brian Blais, *Statistical Inference for Everyone*.
