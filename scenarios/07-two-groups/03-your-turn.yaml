# yaml-language-server: $schema=../../scenario.schema.json
title: Two reminder letters
intro: |
  A clinic wants fewer missed appointments. It sends some patients, chosen at random, a short
  reminder, and the rest its usual long letter. Work this one out yourself: the page and the
  worksheet give the problem, and no answers.
coins: continuous
outcomes: [attended, missed]
words: {trial: patient, parameter: attendance rate}
groups:
  short: {attended: 18, total: 20}
  long: {attended: 13, total: 20}
questions:
  - estimate
  - difference: {above: 0}
    ask: How probable is it that the short reminder works better?
publish: exercise
credit: The data are invented.
