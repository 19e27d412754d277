title: One failure among the pumps
model: exponential
words: {parameter: failure rate, unit: years, trial: pump}
values: {from: 0, to: 0.05}
data: {events: 1, exposure: 9}
questions: [estimate, {interval: 0.9}]
