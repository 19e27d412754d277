title: Two peaks
model: {formula: 1 / (pi * (1 + (y - theta)^2))}
values: {from: -8, to: 8, step: 0.5}
words: {parameter: position, trial: flash}
data: [-4, 4]
questions: [most_likely, estimate, {interval: 0.8}]
