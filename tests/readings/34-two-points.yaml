title: Only two measurements
model: normal
words: {parameter: boiling point, unit: kelvin}
data: [351.2, 352.0]
questions: [estimate, {interval: 0.95}, predict]
