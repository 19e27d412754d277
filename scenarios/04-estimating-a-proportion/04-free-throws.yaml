# yaml-language-server: $schema=../../scenario.schema.json
title: Free throws
intro: |
  A professional basketball player takes some free throws. We have never seen this player
  before, but we know the league: professionals typically score about three times in four. A
  Beta prior can hold that knowledge, as a most plausible rate and a weight that says how many
  throws the knowledge is worth.
coins: continuous
outcomes: [scored, missed]
words: {trial: throw, parameter: scoring rate}
prior: {beta: {mode: 0.75, weight: 25}}
data: {scored: 17, throws: 20}
questions:
  - estimate
  - interval: 0.95
  - predict: 10
credit: After John Kruschke, *Doing Bayesian Data Analysis*, chapter 6. The data are a teaching example.
