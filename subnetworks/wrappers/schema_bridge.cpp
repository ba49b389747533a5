#include "subnetworks/wrappers/schema_bridge.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/base/error.h"
#include "adanet/data/cells/notation.h"
#include "adanet/data/cells/text_map.h"
#include "adanet/data/datasets/encoder.h"
#include "adanet/graph/ops.h"
#include "adanet/options/declare.h"
#include "adanet/text/text.h"
#include "heads/tasks/logit_scale.h"
#include "subnetworks/networks/text_inputs.h"

namespace adanet {
namespace {

std::int32_t narrow(std::size_t value) { return static_cast<std::int32_t>(value); }

Value row_constant(Value beside, const std::vector<float>& values) {
  return constant(beside.graph(), {{values.size()}}, values);
}

std::optional<std::size_t> feature_like(const Schema& schema, const Feature& wanted) {
  const auto found = std::ranges::find_if(schema.features, [&](const Feature& own) {
    return own.name == wanted.name && own.type == wanted.type && own.part == wanted.part && own.word == wanted.word;
  });
  if (found == schema.features.end()) return std::nullopt;
  return found - schema.features.begin();
}

std::optional<TermList> terms_of(const Schema& schema, const std::string& column) {
  for (const TermList& list : term_lists(schema)) {
    if (schema.features[list.first].name == column) return list;
  }
  return std::nullopt;
}

/// A saved model's list of terms, from this search's. A term that only one of the two knows is left out.
Value recoded_terms(Value features, const Schema& schema, TermList own, const Schema& saved, TermList theirs) {
  TextMap<float> saved_codes;
  for (float code = 0; const std::string& term : saved.features[theirs.first].levels) saved_codes.emplace(term, ++code);
  std::vector<float> codes{0};
  for (const std::string& term : schema.features[own.first].levels) codes.push_back(saved_codes[term]);
  const Value listed = slice(features, 1, own.first, own.first + std::min(own.count, theirs.count));
  const Value recoded =
      embedding(listed, constant(features.graph(), {{codes.size(), 1}}, codes), {narrow(codes.size())});
  if (own.count >= theirs.count) return recoded;
  return concat(
      {recoded, for_each_row(row_constant(features, std::vector<float>(theirs.count - own.count)), features)});
}

/// Saved features from `index` on that follow from this search's terms: a list of terms, or the flag of a word that has
/// none here. Unset for any other.
Value from_terms(Value features, const Schema& schema, const Schema& saved, std::size_t index) {
  const Feature& wanted = saved.features[index];
  if (wanted.part != Part::term && (wanted.part != Part::word || feature_like(schema, wanted))) return {};
  const std::optional<TermList> own = terms_of(schema, wanted.name);
  if (!own) return {};
  if (wanted.part == Part::term) {
    const auto is_here = [index](TermList list) { return std::cmp_equal(list.first, index); };
    const std::vector<TermList> lists = term_lists(saved);
    return recoded_terms(features, schema, *own, saved, *std::ranges::find_if(lists, is_here));
  }
  const std::optional<std::size_t> code = code_of_word(schema, *own, wanted.word);
  if (!code) return {};
  return max(equal(slice(features, 1, own->first, own->first + own->count), static_cast<double>(*code)), 1, true);
}

std::size_t find_feature(const Schema& schema, const Feature& wanted) {
  if (const auto found = feature_like(schema, wanted)) return *found;
  throw InputError(fmt::format("it reads the {} column {}{}, which this search does not have", name_of(wanted.type),
                               in_quotes(wanted.name),
                               wanted.word.empty() ? "" : " for the word " + in_quotes(wanted.word)));
}

/// `value * factor + shift`.
struct Affine {
  double factor = 1;
  double shift = 0;
};

/// From what one feature or target encodes a number as to what the other does, whatever their units.
template <class Encoding>
Affine between(const Encoding& from, const Encoding& to) {
  const auto convert = [&](double value) {
    if (const std::optional<double> converted = value_in(to.notation, value, from.notation)) return *converted;
    throw InputError(
        fmt::format("it and this search have the column {} in units that cannot be converted", in_quotes(to.name)));
  };
  return {(convert(1) - convert(0)) * from.magnitude / to.magnitude, (convert(from.offset) - to.offset) / to.magnitude};
}

/// The loss of a target whose logit is no linear function of its prediction, or nothing.
std::string curved_loss_of(const Target& target, const Schema& schema) {
  const Setting& heads = schema.head["heads"];
  const std::string loss = (heads.is_null() ? schema.head : heads[target.head])["loss"].to_string();
  return loss == "poisson" || loss == "squared_log" || loss == "relative" ? loss : "";
}

/// Logit i is the saved logit sources[i], times factors[i], plus shifts[i].
struct LogitMap {
  std::vector<std::int32_t> sources;
  std::vector<float> factors;
  std::vector<float> shifts;

  void add(std::size_t source, double factor = 1, double shift = 0) {
    sources.push_back(narrow(source));
    factors.push_back(static_cast<float>(factor));
    shifts.push_back(static_cast<float>(shift));
  }

  void add_target(const Target& target, const Target& saved, Link link, std::string_view curved_loss) {
    const std::size_t first = sources.size();
    if (target.name != saved.name || target.task != saved.task ||
        !std::ranges::is_permutation(target.classes, saved.classes)) {
      throw InputError(fmt::format("its {} target {} is not this search's {} target {} with the same classes",
                                   name_of(saved.task), in_quotes(saved.name), name_of(target.task),
                                   in_quotes(target.name)));
    }
    if (target.task == Task::multiclass) {
      for (const std::string& name : target.classes)
        add(first + (std::ranges::find(saved.classes, name) - saved.classes.begin()));
    } else if (target.task == Task::binary) {
      add(first, target.classes == saved.classes ? 1 : -1);
    } else if (const auto [factor, shift] = between(saved, target); link == Link::log) {
      add(first, 1, std::log(factor * saved.mean / target.mean));
    } else if (!curved_loss.empty()) {
      const double added = curved_loss == "squared_log" ? 1 : 0;
      const LogitScale from = LogitScale::logarithmic(saved, added);
      const LogitScale to = LogitScale::logarithmic(target, added);
      add(first, from.unit / to.unit, (from.centre + std::log(factor) - to.centre) / to.unit);
    } else {
      add(first, factor * saved.scale / target.scale, (shift + factor * saved.mean - target.mean) / target.scale);
    }
  }
};

}  // namespace

Value features_for_saved(Value features, const Schema& schema, const Schema& saved) {
  std::vector<std::int32_t> numbers;
  std::vector<float> factors;
  std::vector<float> shifts;
  std::vector<std::int32_t> categories;
  std::vector<std::int32_t> sizes;
  std::vector<float> codes;
  std::vector<Value> of_text;
  enum Source : std::uint8_t { number, category, text };
  std::vector<Source> sources;
  while (sources.size() < saved.features.size()) {
    if (const Value part = from_terms(features, schema, saved, sources.size())) {
      of_text.push_back(part);
      sources.insert(sources.end(), part.width(), text);
      continue;
    }
    const Feature& wanted = saved.features[sources.size()];
    const std::size_t column = find_feature(schema, wanted);
    sources.push_back(wanted.type == ColumnType::numeric ? number : category);
    const Feature& own = schema.features[column];
    if (wanted.type == ColumnType::numeric) {
      numbers.push_back(narrow(column));
      const auto [factor, shift] = between(own, wanted);
      factors.push_back(to_float32(factor));
      shifts.push_back(to_float32(shift));
      continue;
    }
    categories.push_back(narrow(column));
    sizes.push_back(narrow(own.levels.size() + 1));
    codes.push_back(0);
    const LevelIndex index(wanted.levels);
    for (const std::string& level : own.levels) {
      const auto position = index.find(level);
      codes.push_back(position ? static_cast<float>(*position + 1) : 0);
    }
  }

  std::vector<std::int32_t> order;
  std::array next{0, narrow(numbers.size()), narrow(numbers.size() + categories.size())};
  for (const Source source : sources) order.push_back(next.at(source)++);
  std::vector<Value> parts;
  if (!numbers.empty()) {
    Value selected = select_columns(features, numbers);
    if (std::ranges::any_of(factors, [](float factor) { return factor != 1; }))
      selected = selected * row_constant(features, factors);
    parts.push_back(selected + row_constant(features, shifts));
  }
  if (!categories.empty()) {
    parts.push_back(
        embedding(select_columns(features, categories), constant(features.graph(), {{codes.size(), 1}}, codes), sizes));
  }
  parts.insert(parts.end(), of_text.begin(), of_text.end());
  return select_columns(concat(parts), order);
}

Value logits_from_saved(Value logits, const Schema& saved, const Problem& problem) {
  const Schema& schema = problem.schema;
  if (saved.targets.size() != schema.targets.size()) {
    throw InputError(
        fmt::format("it has {}, and this search {}", counted(saved.targets.size(), "target"), schema.targets.size()));
  }
  const std::vector<Link> links = problem.head->links();
  LogitMap map;
  bool same_links = true;
  for (std::size_t k = 0; k < schema.targets.size(); ++k) {
    const std::string curved_loss = curved_loss_of(schema.targets[k], schema);
    same_links = same_links && curved_loss == curved_loss_of(saved.targets[k], saved);
    map.add_target(schema.targets[k], saved.targets[k],
                   map.sources.size() < links.size() ? links[map.sources.size()] : Link::identity, curved_loss);
  }
  if (!same_links || map.sources.size() != logits.width() || map.sources.size() != problem.head->logits_dimension()) {
    throw InputError("its head's logits do not mean what this search's do");
  }
  return select_columns(logits, map.sources) * row_constant(logits, map.factors) + row_constant(logits, map.shifts);
}

}  // namespace adanet
