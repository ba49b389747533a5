#include <algorithm>
#include <cmath>

#include "estimator/report/findings/describe_search.h"
#include "estimator/report/html/chart.h"
#include "estimator/report/sections/sections.h"

namespace adanet::reporting {
namespace {

struct Box {
  static constexpr double height = 42;
  double left = 0;
  double width = 0;
  double middle = 0;

  Html html(std::string_view title, std::string_view remark) const {
    const auto characters = static_cast<std::size_t>(width / 7.5);
    return Html::of(
        R"(<rect class="box" x="{0}" y="{1}" width="{2}" height="{3}" rx="6"/><text class="ink" x="{4}" y="{5}">{6}</text><text x="{4}" y="{7}">{8}</text>)",
        left, middle - height / 2, width, height, left + width / 2, middle - 3, shortened(title, characters),
        middle + 13, shortened(remark, characters));
  }
};

Html flow(const Box& from, const Box& to, double thickness, std::size_t colour) {
  const double start = from.left + from.width;
  return Html::of(R"(<path class="flow c{0}" stroke-width="{1:.1f}" d="M{2} {3}C{4} {3} {4} {5} {6} {5}"/>)", colour,
                  thickness, start, from.middle, (start + to.left) / 2, to.middle, to.left);
}

/// The members in the diagram: the lightest of many stand as one.
std::vector<MemberFindings> drawn_members(const std::vector<MemberFindings>& members) {
  constexpr std::size_t most = 12;
  if (members.size() <= most) return members;
  std::vector<MemberFindings> drawn(members.begin(), members.begin() + most - 1);
  MemberFindings rest{.name = how_many(members.size() - drawn.size(), "lighter member"), .type = "together"};
  for (const MemberFindings& member : std::span(members).subspan(drawn.size())) rest.weight += member.weight;
  drawn.push_back(rest);
  return drawn;
}

Html diagram(const Findings& findings) {
  constexpr double pitch = 52;
  const std::vector<MemberFindings> members = drawn_members(findings.members);
  const double height = pitch * static_cast<double>(members.size());
  const Box input{1, 140, height / 2};
  const Box sum{720, 130, height / 2};
  const Box output{880, 143, height / 2};
  double heaviest = 0;
  for (const MemberFindings& member : members) heaviest = std::max(heaviest, std::abs(member.weight));

  Html parts = flow(sum, output, 2, grey);
  for (std::size_t j = 0; j < members.size(); ++j) {
    const MemberFindings& member = members[j];
    const Box box{230, 280, pitch * (static_cast<double>(j) + 0.5)};
    const Box weight{510, 72, box.middle};
    parts += flow(input, box, 1.5, grey) +
             flow(weight, sum, 1 + 19 * std::abs(member.weight) / heaviest, member.weight < 0 ? 1 : 0);
    parts += box.html(member.name, member.type + (member.residual ? ", correcting earlier members" : ""));
    parts += Html::of(R"(<text class="ink" x="{}" y="{}">× {:.3f}</text>)", weight.left + weight.width / 2,
                      box.middle + 4, member.weight);
  }
  const auto& targets = findings.targets;
  parts += input.html("Input", how_many(findings.data.column_count, "column"));
  parts += sum.html("Weighted sum", findings.has_bias ? "of logits + bias" : "of logits");
  parts += output.html("Prediction", targets.size() == 1 ? targets.front().name : how_many(targets.size(), "target"));
  return Html::of(
      R"(<figure class=scroll><svg style="min-width:720px" viewBox="0 0 1024 {}" text-anchor="middle" role="img" aria-label="The members and their weights">{}</svg></figure>)",
      height, parts);
}

Html learning_figure(const MemberFindings& member) {
  Chart chart{.x_title = "Step", .y_title = "Loss", .x_is_whole = true, .height = 220};
  for (const auto& [label, points, colour] :
       {std::tuple("training", member.training_loss, 0U), std::tuple("held-out", member.heldout_loss, 1U)}) {
    chart.series.push_back({label, points, points.size() == 1 ? Series::Mark::dots : Series::Mark::line, colour});
  }
  return figure(name(member.name), draw(chart));
}

}  // namespace

Html ensemble_section(const Findings& findings) {
  if (findings.members.empty()) return paragraph("The model has no members: it predicts a constant.");
  Grid grid({{"Member"},
             numeric("Weight"),
             numeric(average_loss_metric),
             numeric(name(findings.headline_metric)),
             numeric("Complexity"),
             numeric("Steps")});
  Grid options({{"Member"}, {"Options"}});
  for (const MemberFindings& member : at_most(findings.members, 60)) {
    grid.add({name(member.name), number(member.weight), number(member.standing.loss), number(member.standing.headline),
              number(member.complexity), grouped(static_cast<double>(member.kept_steps))});
    options.add({name(member.name), note(shortened(member.options, 700))});
  }
  return diagram(findings) + grid.html(12, findings.members.size(), "member") +
         folded("Their options", options.html()) +
         note(Html::of("Scores are each member's own, or for one that corrects earlier members, with them.{}",
                       findings.data.folds > 1
                           ? " A member is the mean of its folds' models, unless it was refit on all rows."
                           : ""));
}

Html learning_section(const Findings& findings) {
  if (findings.members.empty()) return {};
  Html figures;
  for (const MemberFindings& member : findings.members) {
    if (member.training_loss.size() + member.heldout_loss.size() > 0) figures += learning_figure(member);
  }
  if (figures.empty())
    return note(
        "There are none: they come from the run's TensorBoard summaries, which hold no losses for these members.");
  return note(Html::of("The loss of {} as it trained{}, on the scale of the logits. Held-out loss is checked only for "
                       "members that stop early.",
                       findings.members.size() > most_learning_curves
                           ? Html::of("each of the {} heaviest members", most_learning_curves)
                           : "each member",
                       findings.data.folds > 1 ? " in the first fold" : "")) +
         side_by_side(figures);
}

}  // namespace adanet::reporting
