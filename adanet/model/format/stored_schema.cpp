#include "adanet/model/format/stored_schema.h"

#include <cmath>

#include "adanet/data/limits.h"
#include "adanet/graph/op.h"
#include "adanet/options/declare.h"
#include "adanet/options/json.h"
#include "model.pb.h"

namespace adanet {
namespace {

template <class Enum>
Enum load_enum(const std::string& name) {
  const Enum value = Field<Enum>::read(name);
  require(static_cast<std::size_t>(value) < names_of(value).size(), "the schema has an unknown type");
  return value;
}

// An enum's first value is stored as nothing, where most columns have it.
template <class Enum>
std::string brief_name(Enum value) {
  return value == Enum() ? "" : name_of(value);
}

template <class Enum>
Enum load_brief(const std::string& name) {
  return name.empty() ? Enum() : load_enum<Enum>(name);
}

void store_rules(const Notation& notation, stored::CellRules& kept) {
  kept.set_converts_units(notation.converts_units);
  kept.set_holds_fractions(notation.holds_fractions);
  kept.set_fractions_below(notation.fractions_below);
  kept.set_colon_follows_hours(notation.colon_follows_hours);
  kept.set_words_are_missing(notation.words_are_missing);
}

/// For a feature or a target.
template <class Source, class Message>
void store_reading(const Source& source, Message& kept) {
  kept.set_style(brief_name(source.notation.style));
  kept.set_unit(source.notation.unit);
  if (source.notation != Notation()) store_rules(source.notation, *kept.mutable_rules());
  if (source.magnitude != 1) kept.set_magnitude(source.magnitude);
}

Notation load_notation(const std::string& style, const std::string& unit, const stored::CellRules& rules) {
  return {.style = load_brief<NumberStyle>(style),
          .unit = unit,
          .converts_units = rules.converts_units(),
          .holds_fractions = rules.holds_fractions(),
          .fractions_below = rules.fractions_below(),
          .colon_follows_hours = rules.colon_follows_hours(),
          .words_are_missing = rules.words_are_missing()};
}

double load_magnitude(bool is_stored, double magnitude) {
  require(!is_stored || magnitude > 0, "the schema has a magnitude that is not positive");
  return is_stored ? magnitude : 1;
}

void store_feature(const Feature& feature, stored::Feature& kept) {
  kept.set_name(feature.name);
  kept.set_type(name_of(feature.type));
  kept.set_has_missing(feature.has_missing);
  kept.set_offset(feature.offset);
  for (const std::string& level : feature.levels) kept.add_levels(level);
  kept.set_part(brief_name(feature.part));
  kept.set_word(feature.word);
  store_reading(feature, kept);
  kept.set_date_order(brief_name(feature.dates.order));
  kept.set_dotted_date_order(brief_name(feature.dates.dotted_order));
  if (feature.dates.last_short_year) kept.set_last_short_year(*feature.dates.last_short_year);
  kept.set_zones(brief_name(feature.zones));
  if (feature.monotone) kept.set_monotone(name_of(*feature.monotone));
}

Feature load_feature(const stored::Feature& kept) {
  Feature feature{.name = kept.name(),
                  .type = load_enum<ColumnType>(kept.type()),
                  .has_missing = kept.has_missing(),
                  .offset = kept.offset(),
                  .levels = {kept.levels().begin(), kept.levels().end()},
                  .part = load_brief<Part>(kept.part()),
                  .word = kept.word(),
                  .notation = load_notation(kept.style(), kept.unit(), kept.rules()),
                  .dates = {load_brief<DateOrder>(kept.date_order()), load_brief<DateOrder>(kept.dotted_date_order())},
                  .zones = load_brief<Zones>(kept.zones()),
                  .magnitude = load_magnitude(kept.has_magnitude(), kept.magnitude())};
  if (kept.has_last_short_year()) {
    require(kept.last_short_year() > 1900 && kept.last_short_year() < 2300, "two-digit years are out of range");
    feature.dates.last_short_year = kept.last_short_year();
  }
  if (!kept.monotone().empty()) feature.monotone = load_enum<Trend>(kept.monotone());
  require(feature.part == Part::whole || feature.type == ColumnType::numeric, "a part of a column is not numeric");
  return feature;
}

void store_target(const Target& target, stored::Target& kept) {
  kept.set_name(target.name);
  kept.set_task(name_of(target.task));
  for (const std::string& name : target.classes) kept.add_classes(name);
  kept.set_offset(target.offset);
  kept.set_mean(target.mean);
  kept.set_scale(target.scale);
  if (target.floor) kept.set_floor(*target.floor);
  kept.set_head(target.head);
  store_reading(target, kept);
  if (target.decision.threshold) kept.set_threshold(*target.decision.threshold);
  kept.mutable_class_offsets()->Assign(target.decision.offsets.begin(), target.decision.offsets.end());
  kept.mutable_class_costs()->Assign(target.decision.costs.begin(), target.decision.costs.end());
}

Decision load_decision(const stored::Target& kept, Task task) {
  constexpr double largest_offset = 100;
  Decision decision{.offsets = {kept.class_offsets().begin(), kept.class_offsets().end()},
                    .costs = {kept.class_costs().begin(), kept.class_costs().end()}};
  if (kept.has_threshold()) decision.threshold = kept.threshold();
  require(!decision.threshold || (task == Task::binary && kept.threshold() >= 0 && kept.threshold() <= 1),
          "the threshold does not suit its target");
  require(decision.offsets.empty() ||
              (task == Task::multiclass && kept.class_offsets_size() == kept.classes_size() &&
               std::ranges::all_of(decision.offsets, [](double each) { return std::abs(each) <= largest_offset; })),
          "the classes' offsets do not suit their target");
  const auto classes = static_cast<std::size_t>(kept.classes_size());
  require(decision.costs.empty() ||
              (task == Task::multiclass && decision.offsets.empty() && decision.costs.size() == classes * classes &&
               std::ranges::all_of(decision.costs, [](double each) { return std::isfinite(each); })),
          "the classes' costs do not suit their target");
  return decision;
}

Target load_target(const stored::Target& kept) {
  const auto task = load_enum<Task>(kept.task());
  const int classes = kept.classes_size();
  require(task == Task::regression ? classes == 0 : classes == 2 || (classes > 2 && task == Task::multiclass),
          "the classes do not suit the task");
  return {.name = kept.name(),
          .task = task,
          .classes = {kept.classes().begin(), kept.classes().end()},
          .offset = kept.offset(),
          .mean = kept.mean(),
          .scale = kept.scale(),
          .head = kept.head(),
          .notation = load_notation(kept.style(), kept.unit(), kept.rules()),
          .floor = kept.has_floor() ? std::optional(kept.floor()) : std::nullopt,
          .magnitude = load_magnitude(kept.has_magnitude(), kept.magnitude()),
          .decision = load_decision(kept, task)};
}

}  // namespace

void store_schema(const Schema& schema, stored::Schema& message) {
  for (const Feature& feature : schema.features) store_feature(feature, *message.add_features());
  for (const Target& target : schema.targets) store_target(target, *message.add_targets());
  message.set_weight_column(schema.weight_column);
  message.set_weight_style(brief_name(schema.weight_notation.style));
  message.set_weight_unit(schema.weight_notation.unit);
  if (schema.weight_notation != Notation()) store_rules(schema.weight_notation, *message.mutable_weight_rules());
  if (schema.weight_magnitude != 1) message.set_weight_magnitude(schema.weight_magnitude);
  if (const auto& image = schema.image) {
    for (const std::size_t size : {image->height, image->width, image->channels}) {
      message.add_image(static_cast<std::uint32_t>(size));
    }
  }
  for (const std::string& cell : schema.missing) message.add_missing(cell);
  message.set_head_json(to_json(schema.head));
  message.set_metrics_json(to_json(schema.metrics));
  message.set_unnamed_columns(static_cast<std::uint32_t>(schema.unnamed_columns));
  message.set_metric(schema.metric);
}

Schema load_schema(const stored::Schema& message) {
  Schema schema{.weight_column = message.weight_column(),
                .weight_notation = load_notation(message.weight_style(), message.weight_unit(), message.weight_rules()),
                .weight_magnitude = load_magnitude(message.has_weight_magnitude(), message.weight_magnitude()),
                .missing = {message.missing().begin(), message.missing().end()},
                .head = parse_json(message.head_json()),
                .metrics = parse_json(message.metrics_json()),
                .unnamed_columns = message.unnamed_columns(),
                .metric = message.metric()};
  require(schema.unnamed_columns <= most_file_columns, "the schema has too many columns");
  for (const stored::Feature& kept : message.features()) schema.features.push_back(load_feature(kept));
  for (const stored::Target& kept : message.targets()) schema.targets.push_back(load_target(kept));
  require(!schema.features.empty() && !schema.targets.empty(), "the schema has no features or no targets");
  if (const auto& sizes = message.image(); !sizes.empty()) {
    require(sizes.size() == 3 && 1.0 * sizes[0] * sizes[1] * sizes[2] == message.features_size(),
            "the image does not match the columns");
    schema.image = ImageShape{sizes[0], sizes[1], sizes[2]};
  }
  return schema;
}

}  // namespace adanet
