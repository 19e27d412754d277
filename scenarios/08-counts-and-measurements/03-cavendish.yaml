# yaml-language-server: $schema=../../scenario.schema.json
title: Weighing the Earth
detail: full
intro: |
  Henry Cavendish measured the pull between lead balls, and from it the density of the Earth.
  Each run of the experiment gave a different answer. Suppose that the errors are normal, with a
  spread that we know, and that earlier work points to a density of about 5 grams per cubic
  centimetre. How should {{n}} measurements be weighed against that?
model: {normal: {sd: 0.2}}
words: {parameter: true density, unit: g/cm³}
prior: {normal: {mean: 5, sd: 0.5}}
data: {file: cavendish.csv, column: density}
questions:
  - estimate
  - interval: 0.95
  - predict: 1
    ask: What would one more run of the experiment give?
show: [explorer]
outro: |
  Today’s value, 5.51, lies just inside the interval. Averaging shrinks only the errors that change
  from run to run. A fault in the apparatus would shift every measurement alike, and this model
  would never notice.
credit: The measurements are Cavendish’s (1798), as given by Stephen Stigler, “Do robust estimators work with real data?”, *Annals of Statistics* (1977). The prior and the known spread are invented.
