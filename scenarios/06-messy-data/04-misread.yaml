# yaml-language-server: $schema=../../scenario.schema.json
title: Prevalence through an imperfect test
intro: |
  A survey tests a sample of people for a past infection. The test misses some real cases, and
  flags some people who were never infected. So the share of positive results is not the
  prevalence. When a disease is rare, the false alarms can make up much of what is counted.
coins: {points: 101}
outcomes: [positive, negative]
words: {hypothesis: population, trial: test, parameter: prevalence}
misread: {positive: 0.1, negative: 0.05}
data: {positive: 12, total: 100}
questions: [estimate, {interval: 0.95}, predict]
credit: The data and the error rates are invented.
