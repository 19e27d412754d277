title: One remarkable score
model: {normal: {variance: 100}}
words: {parameter: true score, unit: points}
prior: {normal: {mean: 100, sd: 5}}
data: [148]
questions: [estimate, {decide: {guess: absolute}}]
