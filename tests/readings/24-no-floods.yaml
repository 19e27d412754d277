title: No floods in twelve years
model: poisson
words: {unit: floods per year}
prior: {gamma: {shape: 2, rate: 10}}
data: {events: 0, exposure: 12}
questions: [estimate, {probability: {exactly: 0}, about: {next: 30}}, {predict: 30}]
