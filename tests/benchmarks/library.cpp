// The library's own speed. scripts/benchmark runs this, and times whole processes.

#include <random>

#include <benchmark/benchmark.h>

#include "helpers/known.hpp"
#include "pattern/helpers.hpp"
#include "tilebase/pattern/multi_tile_search.hpp"
#include "tilebase/table/make_table.hpp"
#include "tilebase/textbook/astar.hpp"
#include "tilebase/textbook/backward_bfs.hpp"

namespace tilebase {
namespace {

/// Calls `work` on each board, and reports the time for one.
template <typename Work>
void for_each_board(benchmark::State& state, const std::vector<Board>& boards, Work work) {
  while (state.KeepRunningBatch(std::ssize(boards))) {
    for (const Board& board : boards) {
      benchmark::DoNotOptimize(work(board));
    }
  }
}

void table_3x3(benchmark::State& state) {
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(Oracle::in_memory(blank_last()));
  }
}

void table_3x3_textbook(benchmark::State& state) {
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(textbook::backward_bfs(blank_last()));
  }
}

void distance(benchmark::State& state) {
  const Oracle oracle = Oracle::in_memory(blank_last());
  for_each_board(state, test::random_boards(blank_last(), 181'440),
                 [&](const Board& board) { return oracle.distance(board); });
}

/// Every board once, from a table on which no path has been walked yet.
void path_first_time(benchmark::State& state) {
  const auto boards = test::random_boards(blank_last(), 181'440);
  while (state.KeepRunningBatch(std::ssize(boards))) {
    state.PauseTiming();
    const Oracle oracle = Oracle::in_memory(blank_last());
    state.ResumeTiming();
    for (const Board& board : boards) {
      benchmark::DoNotOptimize(oracle.path(board));
    }
  }
}

void path_again(benchmark::State& state) {
  const Oracle oracle = Oracle::in_memory(blank_last());
  for_each_board(state, test::random_boards(blank_last(), 181'440),
                 [&](const Board& board) { return oracle.path(board); });
}

// These boards are those of `tilebase sample --goal blank-first --count 1000`.
void astar_manhattan(benchmark::State& state) {
  const Board goal = blank_first();
  for_each_board(state, test::random_boards(goal, 1000),
                 [&](const Board& board) { return search(board, goal); });
}

void astar_manhattan_textbook(benchmark::State& state) {
  const Board goal = blank_first();
  const auto h = [&](const Board& board) { return estimate(Heuristic::manhattan, board, goal); };
  for_each_board(state, test::random_boards(goal, 1000),
                 [&](const Board& board) { return textbook::astar(board, goal, h); });
}

void astar_user_heuristic(benchmark::State& state) {
  const Board goal = blank_first();
  const auto h = [&](const Board& board) { return estimate(Heuristic::manhattan, board, goal); };
  for_each_board(state, test::random_boards(goal, 1000),
                 [&](const Board& board) { return search(board, goal, {.user_heuristic = h}); });
}

template <Heuristic Chosen>
void idastar(benchmark::State& state) {
  const Board goal = blank_first();
  for_each_board(state, test::random_boards(goal, 1000), [&](const Board& board) {
    return search(board, goal, {.algorithm = Algorithm::idastar, .heuristic = Chosen});
  });
}

void table_3x4(benchmark::State& state) {
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(
        compute_table(upright(blank_last({3, 4})), {.threads = static_cast<int>(state.range())}));
  }
}

void compute_each_time(benchmark::State& state, const PatternSet& set) {
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(compute_patterns(set, {.threads = static_cast<int>(state.range())}));
  }
}

void patterns_4x4(benchmark::State& state) {
  compute_each_time(state, stored_patterns(blank_last(fifteen_puzzle)));
}

void one_table_of_six_tiles_5x5(benchmark::State& state) {
  PatternSet set = stored_patterns(blank_first({5, 5}));
  set.tables.resize(1);
  set.other_blanks.clear();
  compute_each_time(state, set);
}

void search_each_time(benchmark::State& state, const test::ComputedPatterns& patterns,
                      const std::vector<test::Instance>& instances) {
  std::uint64_t expanded = 0;
  while (state.KeepRunning()) {
    expanded = 0;
    for (const auto& [board, distance] : instances) {
      const Proof proof = patterns.prove(board, {.threads = static_cast<int>(state.range())});
      expanded += proof.expanded;
      if (proof.distance != distance) {
        state.SkipWithError("a distance is wrong");
      }
    }
  }
  state.counters["expanded"] = static_cast<double>(expanded);
}

void korf100_search(benchmark::State& state) {
  static const test::ComputedPatterns patterns(stored_patterns(blank_first(fifteen_puzzle)));
  search_each_time(state, patterns, test::korf100());
}

void korf_felner_six_search(benchmark::State& state) {
  static const test::ComputedPatterns patterns(stored_patterns(blank_first({5, 5})));
  const auto all = test::korf_felner50();
  search_each_time(state, patterns, {all[37], all[39], all[43], all[24], all[0], all[31]});
}

void table_3x3_with_costs(benchmark::State& state) {
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(Oracle::in_memory(blank_last(), Metric::tile_number()));
  }
}

void multi_tile_table_3x4(benchmark::State& state) {
  const WorkOptions work{.threads = static_cast<int>(state.range())};
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(
        compute_table(upright(blank_last({3, 4})), work, Metric::multi_tile()));
  }
}

// These boards are those of `tilebase sample --size 4x4 --count 1000`.
void multi_tile_search_4x4(benchmark::State& state) {
  const Board goal = blank_last(fifteen_puzzle);
  static const PatternSet set = stored_patterns(goal, Metric::multi_tile());
  static const MultiTileSearch search(set, TableBytes(compute_patterns(set)));
  for_each_board(state, test::random_boards(goal, 1000),
                 [&](const Board& board) { return search.prove({board, goal}, {}, {}); });
}

void multi_tile_path_5x5(benchmark::State& state) {
  const Oracle oracle = Oracle::live(blank_last({5, 5}), Metric::multi_tile());
  const auto boards = test::random_boards(oracle.goal(), 100);
  double moves = 0;
  for_each_board(state, boards, [&](const Board& board) {
    return moves +=
           static_cast<double>(oracle.near_optimal(board, {.timeout = Seconds(0.2)}).upper_bound());
  });
  state.counters["moves"] = benchmark::Counter(moves, benchmark::Counter::kAvgIterations);
}

/// The machine's limit for a 4x4 look-up: independent reads at random from tables of that size.
void random_read(benchmark::State& state) {
  const Buffer buffer = dense_buffer(bytes_of(stored_patterns(blank_first(fifteen_puzzle))));
  const auto words = buffer.as<Word>();
  std::ranges::fill(words, 1);
  std::linear_congruential_engine<Word, 6364136223846793005, 1, 0> random;
  Word sum = 0;
  while (state.KeepRunning()) {
    sum += words[((random() >> 32U) * words.size()) >> 32U];
  }
  benchmark::DoNotOptimize(sum);
}

// The parameter's type has changed its name between versions of Google Benchmark.
constexpr auto on_one_and_two_threads = [](auto* benchmark) {
  benchmark->ArgName("threads")->Arg(1)->Arg(2)->UseRealTime();
};

BENCHMARK(random_read);
BENCHMARK(table_3x3)->Unit(benchmark::kMillisecond);
BENCHMARK(table_3x3_textbook)->Unit(benchmark::kMillisecond);
BENCHMARK(distance);
BENCHMARK(path_first_time);
BENCHMARK(path_again);
BENCHMARK(astar_manhattan)->Unit(benchmark::kMicrosecond);
BENCHMARK(astar_manhattan_textbook)->Unit(benchmark::kMicrosecond);
BENCHMARK(astar_user_heuristic)->Unit(benchmark::kMicrosecond);
BENCHMARK(idastar<Heuristic::manhattan>)->Unit(benchmark::kMicrosecond);
BENCHMARK(idastar<Heuristic::linear_conflict>)->Unit(benchmark::kMicrosecond);
BENCHMARK(patterns_4x4)->Apply(on_one_and_two_threads)->Unit(benchmark::kMillisecond);
BENCHMARK(table_3x4)->Apply(on_one_and_two_threads)->Unit(benchmark::kMillisecond);
BENCHMARK(one_table_of_six_tiles_5x5)->Apply(on_one_and_two_threads)->Unit(benchmark::kMillisecond);
BENCHMARK(table_3x3_with_costs)->Unit(benchmark::kMillisecond);
BENCHMARK(multi_tile_table_3x4)->Apply(on_one_and_two_threads)->Unit(benchmark::kMillisecond);
BENCHMARK(multi_tile_search_4x4)->Unit(benchmark::kMillisecond);
BENCHMARK(multi_tile_path_5x5)->Unit(benchmark::kMillisecond);
BENCHMARK(korf100_search)->Arg(1)->Unit(benchmark::kMillisecond);
BENCHMARK(korf_felner_six_search)->Apply(on_one_and_two_threads)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace tilebase
