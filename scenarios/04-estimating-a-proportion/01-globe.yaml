# yaml-language-server: $schema=../../scenario.schema.json
title: Tossing the globe
intro: |
  How much of the Earth is under water? Throw an inflatable globe into the air, catch it, and
  note whether your right index finger is on water or on land. A handful of tosses says little,
  but you also know something already: there is more sea than land. A prior can say exactly
  that, and no more.
coins: {points: 101}
outcomes: [water, land]
words: {hypothesis: globe, trial: toss, parameter: share of water}
prior: {between: [0.5, 1]}
data: LWWLWWW
questions: [most_likely, estimate, {interval: 0.89}]
outro: A prior of 0 is a promise that no data can change your mind. Use it only for what you really know.
credit: After Richard McElreath, *Statistical Rethinking*, exercise 2M2.
