title: Which shop?
detail: brief
model: poisson
values: {village: 1.5, town: 4, city: 9}
words: {hypothesis: shop, unit: customers per minute}
batches: [[3, 2], [6], {events: 7, exposure: 2}]
questions: [most_likely, why, {most_likely: , after: 1}]
