# yaml-language-server: $schema=../../scenario.schema.json
title: Two sleeping drugs
detail: full
intro: |
  Each of {{n}} patients tries two drugs. We record how many hours longer the patient sleeps with
  the second than with the first. Nobody can tell us how much patients differ, so the same few
  numbers must teach us both the average gain and the spread around it.
model: normal
words: {parameter: average gain, unit: hours}
data: [1.2, 2.4, 1.3, 1.3, 0, 1.0, 1.8, 0.8, 4.6, 1.4]
questions:
  - interval: 0.95
  - probability: {above: 0}
    ask: How probable is it that the second drug gives more sleep, on average?
  - probability: {above: 2}
    ask: How probable is it that the average gain is more than two hours?
show: [explorer]
outro: |
  Under this prior, the interval has the same ends as the confidence interval of a paired $t$ test.
  Here it can be read as most people wish to read that one: as a statement about where the mean
  probably lies.
credit: The data are from Cushny and Peebles (1905), as used by Student in “The probable error of a mean”, *Biometrika* (1908).
