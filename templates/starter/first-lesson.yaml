title: Is the coin bent?
intro: |
  A drawer holds a fair coin and two bent ones. You take one without looking, and flip it.
coins: {tail-heavy: 0.2, fair: 0.5, head-heavy: 0.8}
data: HHTHHHTH
questions:
  - most_likely
  - why
  - predict
credit: The data are invented.
