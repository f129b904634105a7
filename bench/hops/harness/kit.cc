#include "hops/harness/kit.h"

#include <exception>
#include <iostream>

#include "absl/cleanup/cleanup.h"
#include "hops/datasets/support/digest.h"

namespace hops::harness {

void ReadAndReport(TextFile& file, const std::function<void()>& read) {
  const absl::Cleanup show = [&] {
    for (const std::string& note : file.notes()) std::cerr << "bench: " << note << '\n';
  };
  try {
    read();
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    file.Fail(0, error.what());
  }
}

std::string DigestOfText(std::string_view text) { return datasets::Digest().Add(text).Hex(); }

}  // namespace hops::harness
