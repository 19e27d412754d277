title: A cold night
model: {normal: {sd: 1.5}}
words: {parameter: temperature, unit: °C, trial: reading}
prior: {normal: {mean: 2, sd: 3}}
data: [-1.2, 0.4, -2.1]
questions: [{probability: {below: 0}}, {interval: 0.95}, predict]
