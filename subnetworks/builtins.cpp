#include "subnetworks/builtins.h"

#include "adanet/debug/rules.h"
#include "subnetworks/auto/auto.h"
#include "subnetworks/bases/additive.h"
#include "subnetworks/derived/derived_features.h"
#include "subnetworks/generators/layerwise.h"
#include "subnetworks/generators/pool.h"
#include "subnetworks/generators/simple_dnn.h"
#include "subnetworks/generators/tune.h"
#include "subnetworks/networks/cnn.h"
#include "subnetworks/networks/dnn.h"
#include "subnetworks/networks/linear.h"
#include "subnetworks/networks/tabm.h"
#include "subnetworks/subset/subset_builder.h"
#include "subnetworks/trees/boosted_trees.h"
#include "subnetworks/trees/forest.h"
#include "subnetworks/wrappers/resampled.h"
#include "subnetworks/wrappers/saved_model.h"

namespace adanet {

void register_subnetworks(Registry& registry) {
  registry.describe(Optimizer());
  registry.describe(debug::Rule());

  registry.add<Builder, Linear, LinearOptions>("linear", "A linear model: logistic regression for classes.");
  registry.add<Builder, Dnn, DnnOptions>("dnn", "A fully connected network.");
  registry.add<Builder, Tabm, TabmOptions>("tabm", "An ensemble of networks that share weights and train as one.");
  registry.add<Builder, Additive, AdditiveOptions>(
      "additive", "A linear model, or a sum of smooth curves, that learns its own regularisation.");
  registry.add<Builder, Cnn, CnnOptions>("cnn", "A convolutional network, for images.");
  registry.add<Builder, BoostedTrees, BoostedTreesOptions>("boosted_trees", "Gradient-boosted trees.");
  registry.add<Builder, Forest, ForestOptions>("forest", "Extra trees, or a random forest.");
  registry.add<Builder, DerivedFeatures, DerivedFeaturesOptions>(
      DerivedFeatures::type, "Another builder, with formulas and target means that are chosen to help it.");
  registry.add<Builder, SubsetBuilder, SubsetOptions>(
      SubsetBuilder::type, "Another builder, on a sample of a long table's rows or the useful columns of a wide one.");
  registry.add<Builder, Resampled, ResampledOptions>(
      "resampled", "Another builder, on a bootstrap, a subsample or a file of its own.");
  registry.add<Builder, SavedModel, SavedModelOptions>("saved_model",
                                                       "An earlier search's model, which only predicts.");

  registry.add<Generator, Auto, AutoOptions>("auto", "Chooses candidates to suit the table and the time.");
  registry.add<Generator, Tune, TuneOptions>("tune", "Searches the ranges of the listed candidates' options.");
  registry.add<Generator, Pool, PoolOptions>("pool", "Trains the listed candidates afresh in every iteration.");
  registry.add<Generator, SimpleDnn, SimpleDnnOptions>(
      "simple_dnn", "Proposes a network as deep as the newest member, and one a layer deeper.");
  registry.add<Generator, Layerwise, SimpleDnnOptions>(
      "layerwise", "The same depths, reading the frozen members' layers and correcting the ensemble, as in the paper.");
}

}  // namespace adanet
