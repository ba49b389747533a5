# Yes-or-no labels, a column each, any number of which can hold at once.
data: {train: data/days.csv, ignore: [hours, walkers]}
head: {type: multilabel, target: [umbrella, coat, sunglasses]}
search: {time_limit: 5}
