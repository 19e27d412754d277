title: Typos
model: poisson
words: {unit: typos per page}
data: [0, 2, 1, 0, 0, 3, 1]
