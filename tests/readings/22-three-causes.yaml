title: A fever with three causes
hypotheses: [flu, malaria, dengue]
prior: [80%, 5%, 15%]
tests:
  smear: {flu: {positive: 1, negative: 99}, malaria: {positive: 90, negative: 10}, dengue: {positive: 2, negative: 98}}
data: {smear: positive}
