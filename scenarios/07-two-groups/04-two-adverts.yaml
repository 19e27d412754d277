# yaml-language-server: $schema=../../scenario.schema.json
title: 'Practice: two adverts'
intro: Each visitor to a shop’s page is shown one of two adverts, chosen at random.
coins: [0.1, 0.2, 0.3]
outcomes: [clicked, left]
words: {hypothesis: level, trial: visitor, parameter: click rate}
groups:
  new: {clicked: 5, total: 15}
  old: {clicked: 2, total: 15}
questions: [{difference: {above: 0}}]
publish: practice
