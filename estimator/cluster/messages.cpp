#include "estimator/cluster/messages.h"

namespace adanet {

void JobOrder::archive(Archive& state) {
  state.field("iteration", iteration).field("builder", builder).field("hparams", hparams).field("fold", fold);
  state.field("effort", effort)
      .field("seconds", seconds)
      .field("seconds_to_deadline", seconds_to_deadline)
      .field("grace_seconds", grace_seconds);
  state.field("later_rows", later_rows)
      .field("cache_bytes", cache_bytes)
      .field("most_rows", most_rows)
      .field("saved_state", saved_state);
}

void SummaryCall::repeat_on(SummarySink& sink) const {
  if (kind == Kind::begin) sink.begin(step);
  if (kind == Kind::scalar) sink.scalar(tag, scalar, step);
  if (kind == Kind::histogram) sink.histogram(tag, values, step);
  if (kind == Kind::text) sink.text(tag, text, step);
}

void SummaryCall::archive(Archive& state) {
  state.field("kind", kind).field("tag", tag).field("step", step);
  state.field("scalar", scalar).field("values", values).field("text", text);
}

void JobEvent::archive(Archive& state) {
  state.field("kind", kind).field("contents", contents).field("summaries", summaries).field("files", files);
}

}  // namespace adanet
