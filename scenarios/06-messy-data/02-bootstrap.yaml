# yaml-language-server: $schema=../../scenario.schema.json
title: Resampled flips
intro: |
  Had we run the study on another day, the count would have been different. The bootstrap
  imitates those other days by drawing new samples from the one that we have. Each resample
  gives its own posterior, and their average shows how much the conclusion leans on the luck of
  this one sample.
coins: {points: 40}
data: {heads: 10, flips: 40}
questions:
  - estimate
  - bootstrap: {resamples: 2000, seed: 1}
show: []
credit: The bootstrap is due to Bradley Efron. The data are invented.
