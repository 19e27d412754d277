# yaml-language-server: $schema=../../scenario.schema.json
title: 'Practice: a rate and a mean'
problems:
  - title: Shooting stars
    intro: An observer counts shooting stars in each of several hours.
    model: poisson
    words: {unit: shooting stars per hour}
    prior: {gamma: {shape: 6, rate: 2}}
    data: [4, 7, 2, 5]
    questions: [estimate]
  - title: A pulse
    intro: A watch measures a resting pulse several times, with errors of a known size.
    model: {normal: {sd: 6}}
    words: {parameter: pulse, unit: beats per minute}
    prior: {normal: {mean: 70, sd: 8}}
    data: {n: 4, mean: 62.5}
    questions: [estimate]
publish: practice
