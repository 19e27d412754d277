title: Two adverts
detail: brief
coins: continuous
outcomes: [clicked, ignored]
words: {trial: visitor, parameter: click rate}
groups:
  blue: {clicked: 12, total: 300}
  green: {clicked: 12, total: 300}
questions: [estimate, {difference: {above: 0}}, {forecast: {total: 600, above: 0, level: 0.95}}]
