#pragma once

#include <set>

#include "tilebase/oracle/distance_source.hpp"
#include "tilebase/tableless/optimal_search.hpp"

namespace tilebase {

/// A PathTally counts a board's optimal paths, which may come in any order, and keeps the
/// alphabetically first few.
struct PathTally {
  std::size_t most_kept;
  const Metric* metric;
  WantedPaths wanted = WantedPaths::all;
  std::uint64_t count = 0;
  std::set<Path> first_moves = {};
  std::set<Path> kept = {};

  void add(const Path& path) {
    ++count;
    if (!path.empty()) {
      first_moves.emplace(path.begin(), path.begin() + std::ssize(metric->first_move(path)));
    }
    if (kept.size() < most_kept || (!kept.empty() && path < *kept.rbegin())) {
      kept.insert(path);
    }
    if (kept.size() > most_kept) {
      kept.erase(std::prev(kept.end()));
    }
  }
};

/// An Inquiry is one question about a solvable board, which may take several searches in turn. It
/// tells the Effort's callbacks how they are getting on.
class Inquiry {
 public:
  /// The arguments must outlive this. If a tally is given, it gets the paths that it wants.
  Inquiry(const Board& start, const DistanceSource& source, const Effort& given, PathTally* tally)
      : board(start), effort(given), source_(source), tally_(tally) {}

  /// Returns `search(effort, watcher)`, with this limit of nodes, and from the bound so far.
  Proof attempt(std::uint64_t max_nodes, const auto& search) {
    earlier_nodes_ += std::exchange(nodes_, 0);
    Effort part = effort;
    part.max_nodes = max_nodes;
    part.on_bound = [this](int bound) {
      if (bound > std::exchange(bound_, std::max(bound_, bound)) && effort.on_bound) {
        effort.on_bound(bound);
      }
    };
    Watcher watcher{.lower_bound = lower_bound()};
    if (effort.on_progress) {
      watcher.on_nodes = std::bind_front(&Inquiry::on_nodes, this);
    }
    if (tally_ != nullptr) {
      // A search that gave up may have found some of the paths, which the next will find again.
      *tally_ = PathTally{tally_->most_kept, tally_->metric, tally_->wanted};
      watcher.wanted = tally_->wanted;
      watcher.on_each_path = std::bind_front(&PathTally::add, tally_);
    }
    return search(part, watcher);
  }

  Proof without_table(std::uint64_t max_nodes) {
    return attempt(max_nodes, [&](const Effort& part, const Watcher& watcher) {
      return search_optimally({board, source_.goal, source_.metric}, part, watcher, source_.metric);
    });
  }

  [[nodiscard]] int lower_bound() const { return std::max(bound_, 0); }

  const Board& board;
  const Effort& effort;
  /// Set if the answer is one of the optimal paths, so that it matters which search finds it.
  bool wants_path = false;

 private:
  /// A proof has no path until it ends, so we look for short ones ourselves. Each such search takes
  /// a twelfth of the time so far, and the next waits four times as long.
  void on_nodes(std::uint64_t nodes) {
    nodes_ = nodes;
    began_ = began_.value_or(Stop::Clock::now());
    const Seconds time = Stop::Clock::now() - *began_;
    if (time < next_report_) {
      return;
    }
    if (time >= next_path_) {
      const Effort pause{.stop = effort.stop.within(std::min(time / 12, Seconds(2)))};
      Path path = find_short_path(board, source_.goal, source_.metric, pause, bound_);
      if (const auto length = source_.metric.length(board, path); length < best_length_) {
        best_length_ = length;
        best_path_ = std::move(path);
      }
      next_path_ = 4 * time;
    }
    next_report_ = time + std::chrono::milliseconds(100);
    effort.on_progress({bound_, earlier_nodes_ + nodes, time, best_path_, best_length_});
  }

  const DistanceSource& source_;
  PathTally* tally_;
  int bound_ = -1;
  std::uint64_t earlier_nodes_ = 0;  ///< Those of the searches before this one.
  std::uint64_t nodes_ = 0;
  std::optional<Stop::Clock::time_point> began_;
  Seconds next_report_{0.5};
  Seconds next_path_{0};
  Path best_path_;
  std::int64_t best_length_ = INT64_MAX;
};

/// A SearchSource proves each answer by IDA*, whose every pass proves a bound. By itself it has no
/// table, and uses linear conflicts.
class SearchSource : public DistanceSource {
 public:
  using DistanceSource::DistanceSource;

  [[nodiscard]] Answer solve(const Board& board, const Effort& effort) const override {
    return inquire(board, effort, nullptr, true);
  }

  [[nodiscard]] Answer measure(const Board& board, const Effort& effort) const override {
    return inquire(board, effort, nullptr);
  }

  /// The search tries the moves alphabetically, so the path that it finds is the first.
  [[nodiscard]] Answer first_solution(const Board& board, const Effort& effort) const override {
    return solve(board, effort);
  }

  [[nodiscard]] MoveFlags optimal_moves(const Board& board, const Stop& stop) const override {
    return unless_at_limit(label(board, {.stop = stop}), stop).optimal_moves;
  }

  [[nodiscard]] Label label(const Board& board, const Effort& effort) const override {
    PathTally paths{0, &metric, WantedPaths::first_moves};
    Label found{inquire(board, effort, &paths)};
    for (const Path& move : paths.first_moves) {
      found.optimal_moves[number(move.front())] = found.distance.has_value();
    }
    return found;
  }

  /// One search finds every optimal path, and so the distance after each move that begins one. Any
  /// other can be taken back, and in the single-tile metric that is the best to do. In the rest, a
  /// search must rule out anything better.
  [[nodiscard]] Analysis analyse(const Board& board, const Effort& effort,
                                 std::size_t max_solutions) const override {
    PathTally paths{max_solutions, &metric};
    const Answer answer = inquire(board, effort, &paths);
    if (!answer.distance) {
      return {answer};
    }
    Effort quietly{.max_nodes = effort.max_nodes, .threads = effort.threads, .stop = effort.stop};
    const auto distance_after = [&](const Successor& next) -> std::optional<int> {
      if (paths.first_moves.contains(Path(next.tiles, next.move))) {
        return *answer.distance - next.cost;
      }
      const auto back = metric.length(next.board, Path(next.tiles, opposite(next.move)));
      const int most = *answer.distance + static_cast<int>(back);
      quietly.longest = most - 1;
      const Answer found =
          metric.is_single_tile() ? Answer{.lower_bound = most} : measure(next.board, quietly);
      return found.lower_bound >= most ? most : found.distance;
    };
    const auto options = ranked_options(board, metric, distance_after);
    if (std::ranges::any_of(options, [](const Successor& next) { return !next.distance; })) {
      return {{.lower_bound = answer.lower_bound}};
    }
    return {answer, options, paths.count, std::vector(paths.kept.begin(), paths.kept.end())};
  }

 protected:
  [[nodiscard]] Answer inquire(const Board& board, const Effort& effort, PathTally* tally,
                               bool wants_path = false) const {
    Inquiry inquiry(board, *this, effort, tally);
    inquiry.wants_path = wants_path;
    return is_solvable(board, goal) ? prove(inquiry) : Answer{Outcome::unsolvable};
  }

  [[nodiscard]] virtual Answer prove(Inquiry& inquiry) const {
    return inquiry.without_table(inquiry.effort.max_nodes);
  }
};

}  // namespace tilebase
