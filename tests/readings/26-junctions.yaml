title: Before and after a roundabout
model: poisson
words: {unit: crashes per month, parameter: crash rate}
prior: {gamma: {shape: 1, rate: 1}}
groups:
  after: {events: 5, exposure: 18}
  before: {events: 21, exposure: 36}
questions: [{ratio: {below: 1}}, {difference: {below: -0.25}}]
