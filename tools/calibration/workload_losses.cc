// Benchmarks with the kinds of loss that a gate can easily miss. They are listed in the file
// PROGRAM.rows, so that copies of the program differ in their work but not in their machine code.
// A line of the file is
//
//   NAME KIND STEPS AMOUNT COUNT
//
// An iteration takes STEPS steps of about a nanosecond, and then whatever its KIND adds:
//
//   wait         sleeps for AMOUNT microseconds
//   helper       waits for another thread to take AMOUNT steps
//   seldom       takes AMOUNT more steps once in COUNT iterations
//   memory       holds AMOUNT blocks, after a set-up that allocates COUNT and frees each at once
//   repeats, iterations, min_time, real_time
//                nothing, but the library appends that suffix to the name, with COUNT
//   plain        nothing

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <memory_resource>
#include <string>
#include <thread>
#include <vector>

namespace hops::calibration {
namespace {

struct Row {
  std::string name;
  std::string kind;
  std::int64_t steps = 0;
  std::int64_t amount = 0;
  int count = 0;
};

class CountingHeap : public std::pmr::memory_resource, public benchmark::MemoryManager {
 public:
  void Start() override { allocations_ = peak_ = 0; }

  // Versions before 1.8 have the first, and later ones the second.
#ifdef __clang__
#pragma clang diagnostic ignored "-Winconsistent-missing-override"
#endif
  // NOLINTBEGIN(modernize-use-override)
  void Stop(Result* result) { Stop(*result); }
  void Stop(Result& result) {
    result.num_allocs = allocations_;
    result.max_bytes_used = peak_;
  }
  // NOLINTEND(modernize-use-override)

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    ++allocations_;
    held_ += static_cast<std::int64_t>(bytes);
    peak_ = std::max(peak_, held_);
    return std::pmr::new_delete_resource()->allocate(bytes, alignment);
  }

  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    held_ -= static_cast<std::int64_t>(bytes);
    std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
  }

  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::int64_t allocations_ = 0;
  std::int64_t held_ = 0;
  std::int64_t peak_ = 0;
};

CountingHeap heap;

[[gnu::noinline]] void Work(std::int64_t steps) {
  std::uint64_t sum = 1;
  for (std::int64_t step = 0; step < steps; ++step) {
    sum *= sum + 1;
    benchmark::DoNotOptimize(sum);
  }
}

void Hold(std::int64_t blocks, std::size_t bytes) {
  std::vector<std::pmr::vector<char>> held;
  for (std::int64_t block = 0; block < blocks; ++block) held.emplace_back(bytes, &heap);
}

void Run(benchmark::State& state, const Row& row) {
  constexpr std::size_t kBlockBytes = 64;
  const bool waits = row.kind == "wait";
  const bool helped = row.kind == "helper";
  const bool seldom = row.kind == "seldom";
  const bool allocates = row.kind == "memory";
  // The set-up's block is as large as `steps`, so that either it or the loop can set the peak.
  for (int block = 0; allocates && block < row.count; ++block) {
    Hold(1, static_cast<std::size_t>(row.steps));
  }
  for (std::int64_t iteration = 1; state.KeepRunning(); ++iteration) {
    Work(row.steps);
    if (waits) std::this_thread::sleep_for(std::chrono::microseconds(row.amount));
    if (helped) std::thread(Work, row.amount).join();
    if (seldom && iteration % row.count == 0) Work(row.amount);
    if (allocates) Hold(row.amount, kBlockBytes);
  }
}

bool RegisterRows(const std::string& path) {
  std::ifstream rows(path);
  for (Row row; rows >> row.name >> row.kind >> row.steps >> row.amount >> row.count;) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns it.
    auto* added = benchmark::RegisterBenchmark(row.name.c_str(), Run, row);
    if (row.kind == "repeats") added->Repetitions(row.count);
    if (row.kind == "iterations") added->Iterations(row.count);
    if (row.kind == "min_time") added->MinTime(row.count / 1000.0);
    if (row.kind == "real_time") added->UseRealTime();
    if (row.kind == "memory") benchmark::RegisterMemoryManager(&heap);
  }
  return rows.eof();
}

}  // namespace
}  // namespace hops::calibration

int main(int argc, char** argv) {
  const std::string path = std::string(argv[0]) + ".rows";
  if (!hops::calibration::RegisterRows(path)) {
    std::cerr << path << ": missing, or not a list of benchmarks\n";
    return 2;
  }
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
