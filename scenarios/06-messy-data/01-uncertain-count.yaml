# yaml-language-server: $schema=../../scenario.schema.json
title: An uncertain count
detail: full
intro: |
  In [points and distributions](points-to-distributions) the count was known exactly. Suppose now
  that the tally sheet is smudged, as a diagnosis can be borderline, and all we have is a belief
  about what the count was. The data are then a distribution too, and that doubt should be
  carried through to the answer.
coins: {points: 21}
data: {heads: {7: 1, 10: 2, 13: 1}, flips: 40}
questions: [estimate, {interval: 0.9}]
show: []
credit: The data are invented. Averaging posteriors over uncertain evidence is known as Jeffrey’s rule, after Richard Jeffrey.
