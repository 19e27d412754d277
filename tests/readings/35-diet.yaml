title: A diet
detail: brief
model: normal
words: {parameter: mean change in weight, unit: kg, trial: [woman, women]}
prior: {normal: {mean: 0, sd: 2}}
data: {n: 25, mean: -1.4, sd: 3.1}
questions: [{probability: {below: 0}}, {test: 0}, {quantile: 0.1}]
