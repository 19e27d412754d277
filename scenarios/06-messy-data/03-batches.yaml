# yaml-language-server: $schema=../../scenario.schema.json
title: Evidence in layers
intro: |
  The same coin is flipped on three days. Must we wait until the end, and analyse everything
  together? Or may we update each evening, starting from where the evening before left us? If the
  two gave different answers, science could not build on earlier studies.
coins: {points: 11}
batches:
  - {heads: 3, tails: 9}
  - HHTT
  - {file: third-day.csv, column: result}
questions: [most_likely, estimate]
show: [updates, explorer]
credit: The data are invented.
