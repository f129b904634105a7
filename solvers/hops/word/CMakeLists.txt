target_sources(hops_solvers PRIVATE
  astar.cc csr_graph.cc strategies.cc word.cc
  analysis/diameter.cc analysis/ladders.cc analysis/multi_source.cc analysis/subgraph.cc
  analysis/sweep.cc analysis/word_graph.cc
  labels/cover.cc labels/fringe.cc labels/hub_trees.cc labels/label_index.cc labels/labels.cc
  labels/packed_array.cc labels/pieces.cc labels/ranking.cc labels/sample.cc labels/wide_search.cc
  tuned/bucket_list.cc tuned/graph.cc tuned/level.cc tuned/lexicon.cc tuned/packing.cc
  tuned/peeling.cc tuned/renumber.cc tuned/search_graph.cc tuned/tuned.cc)
