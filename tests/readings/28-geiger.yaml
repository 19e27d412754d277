title: Clicks of a counter
model: exponential
words: {unit: seconds}
prior: {gamma: {shape: 2, scale: 0.5}}
data: [0.8, 2.4, 0.1, 1.7, 3.3]
questions: [estimate, predict, {quantile: 0.5, about: 1 / theta}, {test: 1}]
