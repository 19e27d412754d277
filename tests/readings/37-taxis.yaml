title: Taxis in a town
model: serial
values: {from: 1, to: 400}
prior: {formula: 1/theta}
replace: false
words: {trial: taxi, parameter: number of taxis}
data: [12, 88, 57, 103]
questions: [most_likely, estimate, {probability: {above: 200}}]
