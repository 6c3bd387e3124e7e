#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "tilebase/pattern/expander.hpp"
#include "tilebase/tableless/optimal_search.hpp"
#include "tilebase/tableless/short_path.hpp"

namespace tilebase {

/// A pass is split into subtrees, even for one thread, if its forecast of nodes times the number of
/// patterns is this much. That is about a tenth of a second on any shape. Unlike the number of
/// threads, it can change which path is found.
inline constexpr std::uint64_t usual_least_to_split = 5'000'000;

/// A PatternSearch runs the searches over one set of pattern databases, for any shape. It is safe
/// to share between threads. Its calls throw what reading a stored table may throw, but a stop ends
/// them with the result that they have.
class PatternSearch {
 public:
  /// The databases must outlive this.
  explicit PatternSearch(const PatternDatabases& databases) : space_(databases) {}

  /// Runs IDA*, as `search_optimally` does, but the path that it returns is any optimal one, and
  /// `on_each_path` gets them in no order. A search with a limit of nodes uses one thread.
  [[nodiscard]] Proof prove(const Endpoints& ends, const Effort& effort,
                            const Watcher& watcher = {},
                            std::uint64_t least_to_split = usual_least_to_split) const;

  /// Looks for a path of fewer than `known` moves, and finds a shorter one for more effort. Returns
  /// no moves if it finds none.
  [[nodiscard]] Path shorter_path(const Endpoints& ends, int known, const Effort& effort,
                                  int lower_bound) const;

 private:
  struct Backwards {
    std::optional<PatternDatabases> databases;
    std::unique_ptr<PatternSearch> search;
  };

  /// Returns the search for a goal whose blank is on this cell or a symmetric one, or null if it
  /// would have no tables.
  [[nodiscard]] const PatternSearch* search_towards(Cell blank) const;
  void with_workspace(const auto& work) const;

  SearchSpace space_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Workspace>> idle_;
  mutable std::map<Cell, Backwards> towards_;
};

}  // namespace tilebase
