title: How often is the ferry?
model: uniform
values: {from: 0, to: 120}
words: {unit: minutes, trial: wait, parameter: interval between ferries}
data: [17]
questions: [estimate, {interval: 0.8}, {probability: {above: 30}, about: next}]
