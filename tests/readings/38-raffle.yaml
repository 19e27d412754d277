title: A raffle ticket
model: serial
values: [10, 50, 100]
words: {hypothesis: book, trial: ticket}
data: [10, 7]
