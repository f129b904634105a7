target_sources(hops_datasets PRIVATE catalogue.cc generate.cc reference.cc reference_parser.cc
  structured.cc)
