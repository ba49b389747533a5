# A table as a spreadsheet saved it: a title, semicolons, decimal commas, dates, free text and an identifier.
# All of that is inferred. Only what the file cannot show needs a key.
data:
  train: data/orders.csv
  missing: [-999]               # this file's code for an unknown weight
head: {target: Returned}
search: {time_limit: 5}
