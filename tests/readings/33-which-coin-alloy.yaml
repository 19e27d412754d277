title: Gold or tungsten?
model: {normal: {sd: 0.1}}
values: {gold: 19.32, tungsten: 19.25, lead: 11.34}
words: {hypothesis: metal, parameter: density, unit: g/ml}
data: [19.27, 19.30]
