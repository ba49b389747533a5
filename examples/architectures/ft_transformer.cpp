// The FT-Transformer of Gorishniy et al. (2021): each column is a token, and one more gathers them to predict.

#include <adanet/plugin.h>

using namespace adanet;

struct TransformerOptions {
  int width = 32;
  int blocks = 2;
  int heads = 4;
  double dropout = 0.1;
  double learning_rate = 0.001;
  Stopping stopping{.patience = 8, .check_every = 50};

  void declare(OptionList& options) {
    options.add("width", width, "Values in each token.").between(2, 1024);
    options.add("blocks", blocks, "Rounds of attention.").between(1, 16);
    options.add("heads", heads, "They must divide the width.").between(1, 64);
    options.add("dropout", dropout, "Of the attention weights and the hidden units.").at_least(0).below(1);
    options.add("learning_rate", learning_rate, "AdamW's rate.").above(0);
    stopping.declare(options);
  }

  Problems check() const { return width % heads == 0 ? Problems() : Problems{"`heads` must divide `width`"}; }
};

class Transformer final : public Builder {
 public:
  explicit Transformer(const TransformerOptions& options) : options_(options) {}

  std::string name() const override { return "ft_transformer"; }
  Setting hparams() const override { return with_type("ft_transformer", to_setting(options_)); }

  void check(const Problem& problem) const override {
    if (problem.schema.image) throw InputError("ft_transformer is for tables: a token for each pixel is too slow");
  }

  Subnetwork build(BuildContext& context) const override {
    const std::size_t width = options_.width;
    const Value summary = normal_parameter(context.graph(), "summary", {{width}}, 0.1);
    Value x = concat({reshape(for_each_row(summary, context.features()), {1, width}), context.column_tokens(width)}, 1);
    for (int i = 0; i < options_.blocks; ++i) x = block(x, i);
    const Value last = relu(layer_norm(reshape(x, {width}), "final_norm"));
    return {.last_layer = last, .logits = dense(last, context.logits_dimension(), "logits"), .complexity = 2};
  }

  TrainOpSpec train_op(TrainContext& context) const override {
    return minimize(context, context.loss(), AdamW{.learning_rate = options_.learning_rate, .weight_decay = 1e-5},
                    {.size = 256, .stopping = options_.stopping, .shard_rows = 32});
  }

 private:
  Value block(Value x, int number) const {
    const std::string path = "block_" + std::to_string(number);
    const Value all = number == 0 ? x : layer_norm(x, path + "/attention_norm");
    // Only the summary token is read after the last block, so only it is computed there.
    const auto kept = [&](Value tokens) { return number + 1 < options_.blocks ? tokens : slice(tokens, 1, 0, 1); };
    const auto heads = static_cast<std::size_t>(options_.heads);
    x = kept(x) + attention(kept(all), path + "/attention", {heads, options_.dropout, all});

    const Value normed = layer_norm(x, path + "/norm");
    const std::size_t hidden = options_.width * 4 / 3;
    const Value gated = project(normed, hidden, path + "/value") * relu(project(normed, hidden, path + "/gate"));
    return x + project(dropout(gated, options_.dropout), options_.width, path + "/output");
  }

  TransformerOptions options_;
};

ADANET_PLUGIN(registry) {
  registry.add<Builder, Transformer, TransformerOptions>("ft_transformer", "Attention between the columns.");
}
