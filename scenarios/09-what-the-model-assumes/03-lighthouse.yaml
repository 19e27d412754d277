# yaml-language-server: $schema=../../scenario.schema.json
title: Where is the lighthouse?
detail: full
intro: |
  A lighthouse stands 1 km out to sea, opposite an unknown point $\theta$ of a straight shore. It
  sends narrow flashes in random directions, and detectors record the place $y$ where each one
  meets the shore. Most land nearby, but a flash that leaves almost parallel to the shore lands
  very far away. The geometry gives the formula below, which is called a Cauchy distribution.
model: {formula: 1 / (pi * (1 + (y - theta)^2))}
values: {from: -10, to: 20}
words: {parameter: position, trial: [flash, flashes], unit: km}
data: [1.2, 0.4, 2.1, 14.5, 1.6, -0.7, 1.0]
questions: [estimate, {interval: 0.95}]
show: [updates]
outro: |
  The flash at 14.5 km hardly moves our belief, because this model expects a stray now and then.
  Nobody had to call it an outlier and throw it away. Next, give
  [the same flashes to a normal model](04-wrong-model.yaml).
credit: The problem is from Stephen Gull, “Bayesian inductive inference and maximum entropy” (1988). The data are invented.
