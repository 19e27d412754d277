title: A single flip
coins: {fair: 0.5, two-headed: 1}
prior: [999, 1]
data: H
questions: [most_likely, why, {separate: [fair, two-headed]}]
