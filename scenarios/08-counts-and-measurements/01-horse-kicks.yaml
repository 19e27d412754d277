# yaml-language-server: $schema=../../scenario.schema.json
title: Deaths by horse kick
detail: full
intro: |
  The Prussian army recorded how many soldiers in each corps were kicked to death by horses in
  each year. One corps, watched for one year, is a corps-year, and our table covers
  {{exposure}} of them. Nobody can count the kicks that did not happen, so there is no proportion
  to estimate. The unknown is a rate.
model: poisson
words: {unit: deaths per corps-year}
prior: {gamma: {mean: 1, sd: 1}}
data: {file: horse-kicks.csv, column: deaths, count: times}
questions:
  - estimate
  - interval: 0.95
  - predict: 1
    ask: How many such deaths should one corps expect next year?
outro: |
  We now know the rate well, and still cannot say what next year will bring. Nearly all the spread
  of the prediction is chance, which no further records would remove.
credit: The counts are from Ladislaus von Bortkiewicz, *Das Gesetz der kleinen Zahlen* (1898), for ten corps from 1875 to 1894. The prior is ours.
