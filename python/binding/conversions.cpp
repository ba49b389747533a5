#include "python/binding/conversions.h"

#include <nanobind/stl/string.h>

namespace adanet::python {
namespace {

constexpr const char* stream_capsule = "arrow_array_stream";

nb::object converted(const Setting& setting) {
  if (setting.is_null()) return nb::none();
  if (setting.is_flag()) return nb::bool_(setting.flag());
  if (setting.is_integer()) return nb::int_(setting.integer());
  if (setting.is_number()) return nb::float_(setting.number());
  if (setting.is_text()) return str_of(setting.text());
  if (setting.is_list()) {
    nb::list items;
    for (const Setting& item : setting.items()) items.append(converted(item));
    return items;
  }
  nb::dict entries;
  for (const auto& [key, item] : setting.entries()) entries[str_of(key)] = converted(item);
  return entries;
}

}  // namespace

Setting setting_of(nb::handle value) {
  if (value.is_none()) return {};
  if (nb::isinstance<nb::bool_>(value)) return nb::cast<bool>(value);
  if (nb::isinstance<nb::float_>(value)) return nb::cast<double>(value);
  if (std::int64_t whole = 0; nb::isinstance<nb::int_>(value) && nb::try_cast(value, whole)) return whole;
  if (nb::isinstance<nb::list>(value)) {
    Setting::List items;
    for (const nb::handle item : value) items.push_back(setting_of(item));
    return items;
  }
  if (!nb::isinstance<nb::dict>(value)) return nb::cast<std::string>(nb::str(value));
  Setting::Map entries;
  for (const auto [key, item] : nb::borrow<nb::dict>(value))
    entries.emplace_back(nb::cast<std::string>(nb::str(key)), setting_of(item));
  return entries;
}

nb::any object_of(const Setting& setting) { return nb::borrow<nb::any>(converted(setting)); }

nb::str str_of(std::string_view text) {
  PyObject* const decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace");
  return decoded == nullptr ? throw nb::python_error() : nb::steal<nb::str>(decoded);
}

nb::list list_of(const std::vector<std::string>& texts) {
  nb::list items;
  for (const std::string& text : texts) items.append(str_of(text));
  return items;
}

Doubles array_of(host::Grid grid) {
  using Values = std::vector<double>;
  auto* const values = new Values(std::move(grid.values));
  const nb::capsule owner(values, [](void* kept) noexcept { delete static_cast<Values*>(kept); });
  return {values->data(), {grid.rows, grid.columns}, owner};
}

ArrowStream stream_of(nb::handle producer) {
  const nb::object capsule = producer.attr("__arrow_c_stream__")();
  auto* const stream = static_cast<ArrowArrayStream*>(PyCapsule_GetPointer(capsule.ptr(), stream_capsule));
  if (stream == nullptr) throw nb::python_error();
  if (stream->release == nullptr) throw nb::value_error("the Arrow stream has already been read");
  return ArrowStream(*stream);
}

nb::capsule ArrowProducer::hand_over() {
  // The struct is all that an ArrowStream holds, and one that a consumer has emptied releases nothing.
  static_assert(std::is_standard_layout_v<ArrowStream>);
  return {new ArrowStream(std::move(stream)), stream_capsule,
          [](void* kept) noexcept { delete static_cast<ArrowStream*>(kept); }};
}

}  // namespace adanet::python
