#include "hops/harness/show/context.h"

#include <benchmark/benchmark.h>
#include <hwy/highway.h>
#include <hwy/targets.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <string>

#include "hops/harness/standings/standings.h"

namespace hops::harness {
namespace {

std::string ProcessorName() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const size_t value = line.find(": ");
    if (line.starts_with("model name") && value != std::string::npos) return line.substr(value + 2);
  }
  return "unknown";
}

}  // namespace

void AddContext(const Plan& plan, const Options& options, const FileBuild& caller) {
  std::map<std::string, std::string> context = {
      {"hops_format", "1"},
      {"hops_commit", kBuild.commit},
      {"hops_compiler", kBuild.compiler},
      {"hops_flags", kBuild.flags},
      {"hops_build_type", kBuild.type},
      {"hops_program_build", caller.description},
      {"hops_vector_target", hwy::TargetName(hwy::SupportedAndGeneratedTargets().front())},
      {"hops_cpu", ProcessorName()},
      {"hops_seed", std::to_string(options.selection.seed)},
      {"hops_race_baseline", options.baseline.value_or("plain")},
      {"hops_tier", Name(plan.tier)},
  };
  const auto add_if_any = [&](const std::string& key, const std::string& value) {
    if (!value.empty()) context[key] = value;
  };
  size_t rows = 0;
  for (const Group& group : plan.groups) {
    rows += group.rows.size();
    if (group.dataset.digest) context["hops_digest/" + group.key()] = group.dataset.digest();
    add_if_any("hops_about/" + group.key(), group.dataset.about);
    if (group.of_containers()) {
      context["hops_sets_baseline/" + group.key()] = group.entrants[group.baseline].name;
      add_if_any("hops_sets_left_out", kBuild.containers_left_out);
      continue;
    }
    const bool raced = std::ranges::count(group.rows, Row::Kind::kRace, &Row::kind) > 0;
    const std::string explored = "hops_explored/" + group.puzzle;
    if (raced && plan.explored.at(group.puzzle) && !context.contains(explored))
      context[explored] = plan.explored.at(group.puzzle)();
    context["hops_race_baseline/" + group.key()] = group.entrants[group.baseline].name;
    context["hops_family/" + group.key()] = FamilyOf(group.dataset);
    add_if_any("hops_sweep/" + group.key(), group.dataset.sweep);
    add_if_any("hops_varied/" + group.key(), group.dataset.varied);
    for (const Entrant& entrant : group.entrants) {
      const std::string key = group.puzzle + "/" + entrant.name;
      context["hops_parent/" + key] = entrant.parent;
      context["hops_change/" + key] = entrant.change;
      add_if_any("hops_counts/" + key, std::string(entrant.traits.counts));
    }
  }
  if (options.shard) {
    context["hops_shard"] =
        std::to_string(options.shard->index) + "/" + std::to_string(options.shard->count);
    context["hops_shard_rows"] = std::to_string(rows);
    context["hops_plan"] = plan.digest;
  }
  for (const auto& [key, value] : context) benchmark::AddCustomContext(key, value);
}

}  // namespace hops::harness
