#include "adanet/events/encoding.h"

#include <chrono>
#include <cstring>
#include <optional>

#include "adanet/base/error.h"
#include "adanet/events/records.h"
#include "adanet/text/valid_utf8.h"
#include "event.pb.h"

namespace adanet::events {
namespace {

wire::Value& add_value(const std::string& tag, wire::Event& event) {
  wire::Value& value = *event.mutable_summary()->add_value();
  value.set_tag(valid_utf8(tag));  // or TensorBoard would read no further
  return value;
}

wire::Tensor& add_tensor(const std::string& plugin, const std::string& note, wire::Value& value) {
  wire::Metadata& metadata = *value.mutable_metadata();
  metadata.set_data_class(wire::Metadata::TENSOR);
  metadata.mutable_plugin_data()->set_plugin_name(plugin);
  metadata.mutable_plugin_data()->set_content(note);
  return *value.mutable_tensor();
}

void encode(const std::string& tag, float scalar, wire::Event& event) {
  add_value(tag, event).set_simple_value(scalar);
}

void encode(const std::string& tag, const Histogram& histogram, wire::Event& event) {
  wire::Histogram& stored = *add_value(tag, event).mutable_histo();
  stored.set_min(histogram.min);
  stored.set_max(histogram.max);
  stored.set_num(histogram.count);
  stored.set_sum(histogram.sum);
  stored.set_sum_squares(histogram.sum_squares);
  stored.mutable_bucket_limit()->Add(histogram.limits.begin(), histogram.limits.end());
  stored.mutable_bucket()->Add(histogram.counts.begin(), histogram.counts.end());
}

void encode(const std::string& tag, const Text& text, wire::Event& event) {
  wire::Tensor& stored = add_tensor("text", "", add_value(tag, event));
  stored.set_dtype(wire::Tensor::STRING);
  stored.add_string_val(valid_utf8(text.markdown));
}

void encode(const std::string& tag, const Tensor& tensor, wire::Event& event) {
  wire::Tensor& stored = add_tensor(tensor.plugin, tensor.note, add_value(tag, event));
  stored.set_dtype(wire::Tensor::FLOAT);
  for (const std::size_t size : tensor.dimensions) {
    stored.mutable_tensor_shape()->add_dim()->set_size(static_cast<std::int64_t>(size));
  }
  stored.set_tensor_content(tensor.values.data(), tensor.values.size() * sizeof(float));
}

void encode(const std::string& /*tag*/, SessionStart /*start*/, wire::Event& event) {
  event.mutable_session_log()->set_status(wire::SessionLog::START);
}

Histogram decode(const wire::Histogram& stored) {
  return {stored.min(),
          stored.max(),
          stored.num(),
          stored.sum(),
          stored.sum_squares(),
          {stored.bucket_limit().begin(), stored.bucket_limit().end()},
          {stored.bucket().begin(), stored.bucket().end()}};
}

Tensor decode(const wire::Tensor& stored, const wire::Metadata::PluginData& reader) {
  const std::string& bytes = stored.tensor_content();
  Tensor tensor{.values = std::vector<float>(bytes.size() / sizeof(float)),
                .plugin = reader.plugin_name(),
                .note = reader.content()};
  std::size_t size = sizeof(float);
  for (const auto& dimension : stored.tensor_shape().dim()) {
    size *= tensor.dimensions.emplace_back(static_cast<std::size_t>(dimension.size()));
  }
  if (size != bytes.size()) throw InputError("a tensor's values do not make its shape");
  if (size > 0) std::memcpy(tensor.values.data(), bytes.data(), size);
  return tensor;
}

std::optional<decltype(Event::value)> decode(const wire::Value& value) {
  if (value.has_simple_value()) return value.simple_value();
  if (value.has_histo()) return decode(value.histo());
  const wire::Tensor& tensor = value.tensor();
  if (tensor.string_val_size() == 1) return Text{tensor.string_val(0)};
  if (tensor.has_dtype() && tensor.has_tensor_content()) return decode(tensor, value.metadata().plugin_data());
  return std::nullopt;
}

void append_stamped(wire::Event& event, std::string& file) {
  event.set_wall_time(wall_time());
  append_record(event.SerializeAsString(), file);
}

}  // namespace

double wall_time() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

std::string file_header() {
  wire::Event event;
  event.set_file_version("brain.Event:2");
  std::string file;
  append_stamped(event, file);
  return file;
}

void append_event(const Event& event, std::string& file) {
  wire::Event stored;
  stored.set_step(event.step);
  std::visit([&](const auto& value) { encode(event.tag, value, stored); }, event.value);
  append_stamped(stored, file);
}

std::vector<Event> decode_events(std::string_view file) {
  std::vector<Event> events;
  while (const auto payload = take_record(file)) {
    wire::Event stored;
    if (!stored.ParseFromArray(payload->data(), static_cast<int>(payload->size()))) {
      throw InputError("a record holds no event");
    }
    if (stored.session_log().has_status()) events.push_back({stored.step(), "", SessionStart()});
    for (const wire::Value& value : stored.summary().value()) {
      if (auto decoded = decode(value)) events.push_back({stored.step(), value.tag(), std::move(*decoded)});
    }
  }
  return events;
}

}  // namespace adanet::events
