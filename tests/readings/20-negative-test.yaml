title: A negative result
hypotheses: [infected, clear]
prior: [60%, 40%]
tests: {swab: {sensitivity: 70%, specificity: 99%}}
data: {swab: negative}
