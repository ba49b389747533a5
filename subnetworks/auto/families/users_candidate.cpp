#include "subnetworks/auto/families/users_candidate.h"

#include <algorithm>

namespace adanet::automatic {
namespace {

class UsersCandidate final : public Family {
 public:
  explicit UsersCandidate(const CandidateSpace& candidate)
      : written_(candidate), varied_(candidate.has_ranges() ? candidate : candidate.widened()) {}

  std::string_view type() const override { return written_.space()["type"].text(); }
  bool owns(const Report& report) const override { return candidate_of(report.name) == written_.name(); }

  // The first goes right after the first trees, so that even a search of one iteration tries it. The middle of the
  // user's ranges may be a poor place, so two more start from elsewhere.
  std::vector<Recipe> portfolio(const Standing& standing) const override {
    std::vector<Recipe> recipes{recipe(15, written_.first_options(), 0)};
    Random random = Random(standing.seed).fork(written_.name());
    std::vector<Setting> offered{written_.first_options()};
    for (const int rank : {55, 95}) {
      const std::optional<Setting> options =
          written_.options_at([&](const std::string& /*path*/, std::size_t /*choices*/) { return random.uniform(); });
      if (options && std::ranges::count(offered, *options) == 0)
        recipes.push_back(recipe(rank, offered.emplace_back(*options), recipes.size()));
    }
    return recipes;
  }

  std::shared_ptr<const Builder> vary(const Trial& parent, std::size_t number, Mutation& mutation,
                                      const DataShape& /*data*/, const JobBudget& budget) const override {
    // With few ranges, chance alone would often change nothing.
    const int attempts = mutation.seeks_change() ? 20 : 1;
    const Point origin = varied_.locate(*parent.report).value_or(Point());
    const auto mutate = [&](const std::string& path, std::size_t choices) {
      const auto found = origin.find(path);
      return mutation.position(found == origin.end() ? std::nullopt : std::optional(found->second.position), choices);
    };
    const Setting unchanged = varied_.options_of(*parent.report);
    Setting options = unchanged;
    for (int attempt = 0; options == unchanged && attempt < attempts; ++attempt) {
      options = varied_.options_at(mutate).value_or(unchanged);
    }
    return varied_.trial(options, numbers_for_recipes + number, limits_for(budget));
  }

  // Its steps are the builder's own affair, so more time helps only one that the clock stopped.
  bool would_use_more_time(const Trial& trial) const override {
    return trial.report->stopped_for(StopReason::deadline) && trial.wanted_more();
  }

  void check(const Problem& problem) const override { written_.check(problem); }

 private:
  static constexpr std::size_t numbers_for_recipes = 3;

  static TrialLimits limits_for(const JobBudget& budget) {
    return {.seconds = budget.timed ? std::optional(budget.seconds) : std::nullopt};
  }

  Recipe recipe(int rank, const Setting& options, std::size_t number) const {
    return {rank, trial_name(written_.name(), number),
            [=, this](const JobBudget& budget) { return written_.trial(options, number, limits_for(budget)); }};
  }

  CandidateSpace written_;
  CandidateSpace varied_;
};

}  // namespace

std::shared_ptr<const Family> family_of(const CandidateSpace& candidate) {
  return std::make_shared<UsersCandidate>(candidate);
}

}  // namespace adanet::automatic
