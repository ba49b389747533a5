# With no generator, `auto` chooses trees and networks to suit the table and the time.
data: {train: ../examples/penguins/penguins.csv}
head: {target: body_mass_g}
search: {time_limit: 10}
