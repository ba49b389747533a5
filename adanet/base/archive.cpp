#include "adanet/base/archive.h"

#include <bit>
#include "adanet/base/error.h"

namespace adanet {
namespace {

static_assert(std::endian::native == std::endian::little, "archives hold numbers as they lie in memory");

[[noreturn]] void malformed() { throw InputError("its contents are malformed"); }

void put(std::string& bytes, std::string_view piece) {
  std::uint64_t size = piece.size();
  bytes.append(Archive::encode(size)).append(piece);
}

std::string_view take(std::string_view& bytes) {
  std::uint64_t size = 0;
  Archive::decode(bytes.substr(0, sizeof size), size);
  bytes.remove_prefix(sizeof size);
  if (size > bytes.size()) malformed();
  const std::string_view piece = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return piece;
}

// A setting's archive has one field, named after its kind.
template <class T, class Get>
void describe_as(Archive& parts, const char* kind, Setting& setting, bool holds, Get get) {
  if (!(parts.is_loading() ? parts.has(kind) : holds)) return;
  T value = parts.is_loading() ? T() : T((setting.*get)());
  parts.field(kind, value);
  if (parts.is_loading()) setting = std::move(value);
}

}  // namespace

Archive::Archive(std::string_view bytes) : loading_(true) {
  while (!bytes.empty()) {
    std::string& contents = fields_[std::string(take(bytes))];
    contents = take(bytes);
  }
}

std::string Archive::bytes() const {
  std::size_t size = 0;
  for (const auto& [name, contents] : fields_) size += name.size() + contents.size() + 2 * sizeof(std::uint64_t);
  std::string bytes;
  bytes.reserve(size);
  for (const auto& [name, contents] : fields_) {
    put(bytes, name);
    put(bytes, contents);
  }
  return bytes;
}

Archive& Archive::in_place(const std::string& name, std::span<float> values) {
  if (loading_) {
    copy(find(name), values.data(), values.size_bytes());
  } else {
    fields_[name].assign(reinterpret_cast<const char*>(values.data()), values.size_bytes());
  }
  return *this;
}

void Archive::copy(std::string_view bytes, void* destination, std::size_t size) {
  if (bytes.size() != size) malformed();
  if (size > 0) std::memcpy(destination, bytes.data(), size);
}

const std::string& Archive::find(const std::string& name) const {
  const auto found = fields_.find(name);
  if (found == fields_.end()) throw InputError("it lacks the field '" + name + "'");
  return found->second;
}

void Archive::describe(Matrix& matrix) {
  std::size_t rows = matrix.rows();
  std::size_t columns = matrix.columns();
  field("rows", rows).field("columns", columns);
  if (loading_) {
    if (columns > 0 && rows > find("values").size() / columns) malformed();
    matrix = Matrix(rows, columns);
  }
  in_place("values", matrix.flat());
}

void Archive::describe(Setting& setting) {
  if (loading_) setting = {};
  describe_as<bool>(*this, "flag", setting, setting.is_flag(), &Setting::flag);
  describe_as<std::int64_t>(*this, "integer", setting, setting.is_integer(), &Setting::integer);
  describe_as<double>(*this, "number", setting, setting.is_number() && !setting.is_integer(), &Setting::number);
  describe_as<std::string>(*this, "text", setting, setting.is_text(), &Setting::text);
  describe_as<Setting::List>(*this, "list", setting, setting.is_list(), &Setting::items);
  describe_as<Setting::Map>(*this, "map", setting, setting.is_map(), &Setting::entries);
}

}  // namespace adanet
