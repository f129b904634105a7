// igraph's C library. igraph_get_shortest_path stops at the goal, and is quicker than igraph_bfs
// with a callback. It tells nothing of its work, so the counters stay 0 and the budget is charged
// the whole graph.

#include <igraph.h>

#include <algorithm>
#include <new>
#include <stdexcept>

#include "hops/harness/puzzles/word/stats.h"
#include "hops/support/array.h"
#include "peers/adapters.h"
#include "peers/peers.h"

namespace hops::peers {
namespace {

void Check(igraph_error_t error) {
  if (error == IGRAPH_ENOMEM) throw std::bad_alloc();
  if (error != IGRAPH_SUCCESS) throw std::runtime_error(igraph_strerror(error));
}

// One of igraph's objects, destroyed with this.
template <class T, void (*kDestroy)(T*)>
class Owned {
 public:
  explicit Owned(auto initialize, auto... arguments) { Check(initialize(&object_, arguments...)); }
  ~Owned() { kDestroy(&object_); }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;

  T* get() { return &object_; }
  const T* get() const { return &object_; }

 private:
  T object_;
};

struct Integers : Owned<igraph_vector_int_t, igraph_vector_int_destroy> {
  explicit Integers(size_t size = 0)
      : Owned(igraph_vector_int_init, static_cast<igraph_integer_t>(size)) {}
  std::span<igraph_integer_t> items() {
    return {VECTOR(*get()), static_cast<size_t>(igraph_vector_int_size(get()))};
  }
};

igraph_error_t Create(igraph_t* graph, const Arcs* arcs) {
  Integers ends(arcs->list.size() * (arcs->symmetric ? 1 : 2));
  igraph_integer_t* end = ends.items().data();
  for (const auto& [tail, head] : arcs->list) {
    if (arcs->symmetric && tail > head) continue;
    *end++ = tail;
    *end++ = head;
  }
  return igraph_create(graph, ends.get(), arcs->nodes, !arcs->symmetric);
}

// igraph allocates with malloc, which does not ask for huge pages as the harness's operator new
// does. The advice has to come before the first write, hence the copy.
void MoveToHugePages(igraph_vector_int_t& array) {
  const igraph_integer_t size = igraph_vector_int_size(&array);
  const size_t bytes = static_cast<size_t>(size) * sizeof(igraph_integer_t);
  if (bytes < internal::kHugePageBytes) return;
  Integers moved;
  Check(igraph_vector_int_reserve(moved.get(), size));
  internal::AdviseHugePages(VECTOR(*moved.get()), bytes);
  Check(igraph_vector_int_append(moved.get(), &array));
  std::swap(array, *moved.get());
}

class Igraph {
 public:
  struct Graph : Owned<igraph_t, igraph_destroy> {
    explicit Graph(const Arcs& arcs) : Owned(Create, &arcs) {
      igraph_t& graph = *get();
      for (auto* array : {&graph.from, &graph.to, &graph.oi, &graph.ii, &graph.os, &graph.is}) {
        MoveToHugePages(*array);
      }
    }
  };

  // It keeps four integers an edge and two a vertex.
  static size_t ForeignBytes(const Graph& graph) {
    return (4 * igraph_ecount(graph.get()) + 2 * igraph_vcount(graph.get())) *
           sizeof(igraph_integer_t);
  }

  explicit Igraph(const Graph& graph) : graph_(graph.get()) {}

  Verdict Route(std::span<const uint32_t> sources, std::span<const uint32_t> targets, Meter& meter,
                std::vector<uint32_t>& route) {
    for (const uint32_t source : sources) {
      for (const uint32_t target : targets) {
        meter.Spend(igraph_vcount(graph_) + igraph_ecount(graph_));
        Check(igraph_get_shortest_path(graph_, found_.get(), nullptr, source, target, IGRAPH_OUT));
        const auto found = found_.items();
        if (!found.empty() && (route.empty() || found.size() < route.size()))
          route.assign(found.begin(), found.end());
      }
    }
    return route.empty() ? Verdict::kUnreachable : Verdict::kFound;
  }

 private:
  const igraph_t* graph_;
  Integers found_;
};

// The graph, once the budget is known to cover a search from every word.
struct WholeGraph {
  WholeGraph(const Dictionary& dictionary, Meter& meter)
      : ours(dictionary, meter, word::Graph::Form::kAnArcAMove), theirs(ArcsOf(ours, meter)) {
    meter.Spend(uint64_t{ours.nodes()} * (ours.nodes() + ours.arcs()));
  }

  word::Graph ours;
  Igraph::Graph theirs;
};

std::vector<uint64_t> Distances(const Dictionary& dictionary, Meter& meter) {
  const WholeGraph graph(dictionary, meter);
  Owned<igraph_vector_t, igraph_vector_destroy> pairs(igraph_vector_init, 0);
  igraph_real_t unconnected = 0;
  Check(igraph_path_length_hist(graph.theirs.get(), pairs.get(), &unconnected, false));
  std::vector<uint64_t> distances = {0};
  for (igraph_integer_t i = 0; i < igraph_vector_size(pairs.get()); ++i) {
    distances.push_back(static_cast<uint64_t>(VECTOR(*pairs.get())[i]));
  }
  return distances;
}

Path<Word> HardestLadder(const Dictionary& dictionary, Meter& meter) {
  const WholeGraph graph(dictionary, meter);
  Integers route;
  igraph_real_t diameter = 0;
  Check(igraph_diameter(graph.theirs.get(), &diameter, nullptr, nullptr, route.get(), nullptr,
                        false, true));
  Path<Word> ladder;
  const std::vector<uint32_t> words(route.items().begin(), route.items().end());
  graph.ours.lexicon().AppendWords(words, ladder);
  return ladder;
}

}  // namespace

void AddIgraph(Suite& suite) {
  igraph_set_error_handler(igraph_error_handler_ignore);
  igraph_set_warning_handler(igraph_warning_handler_ignore);  // An unreachable goal is one.
  AddPeer<Igraph>(suite, "igraph", "igraph's search from one end, on its own prepared graph");
  auto& extras = suite.kit_for<Word>().kit.extras;
  extras.push_back(harness::DistancesExtra("igraph", false, Distances));
  extras.push_back(harness::DiameterExtra("igraph", HardestLadder));
}

}  // namespace hops::peers
