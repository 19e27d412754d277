# yaml-language-server: $schema=../../scenario.schema.json
title: 'Practice: revision'
scaffold: givens
problems:
  - title: A bent coin
    coins: [0.2, 0.5, 0.8]
    prior: [1, 3, 1]
    data: {heads: 6, tails: 2}
    questions: [most_likely, {probability: {at_least: 0.5}}]
  - title: Waiting for a tram
    intro: Trams come at random, at a steady rate.
    model: exponential
    words: {unit: minutes}
    prior: {gamma: {shape: 3, rate: 24}}
    data: [4.5, 12, 7, 2.5]
    questions: [estimate]
publish: practice
