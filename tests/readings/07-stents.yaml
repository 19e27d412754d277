title: A treatment that may harm
coins: continuous
outcomes: [stroke, no stroke]
words: {trial: patient, parameter: stroke rate}
groups:
  stent: {stroke: 33, total: 224}
  medicine: {stroke: 13, total: 227}
questions: [{difference: {above: 0}}, {ratio: {above: 2}}, {needed_to_treat: no stroke}]
