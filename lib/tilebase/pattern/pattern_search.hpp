#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <mutex>
#include <vector>

#include "tilebase/pattern/workspace.hpp"
#include "tilebase/solver/optimal_search.hpp"
#include "tilebase/solver/short_path.hpp"

namespace tilebase {

/// This says how a proof shares its work out. Only `least_to_split` can change which path it finds.
struct Sharing {
  int threads = 1;
  /// A pass is split into subtrees, even for one thread, if its forecast of nodes times the number
  /// of patterns is this much. That is about a tenth of a second on any shape.
  std::uint64_t least_to_split = 5'000'000;
};

/// A PatternSearch runs the searches over one set of pattern databases, for any shape. It is safe
/// to share between threads. Its calls throw what reading a stored table may throw, but a stop ends
/// them with the result that they have.
class PatternSearch {
 public:
  /// The databases must outlive this.
  explicit PatternSearch(const PatternDatabases& databases) : space_(databases) {}

  /// Runs IDA*, as `search_optimally` does, but the path that it returns is any optimal one, and
  /// `on_each_path` gets them in no order. A search with a limit of nodes uses one thread.
  [[nodiscard]] Proof prove(const Trip& trip, const ProofRequest& request,
                            const Sharing& sharing = {}) const;

  /// Looks for a path of fewer than `known` moves, and finds a shorter one for more effort. Returns
  /// no moves if it finds none.
  [[nodiscard]] Path shorter_path(const Trip& trip, int known, const PathRequest& request) const;

 private:
  [[nodiscard]] std::unique_ptr<Workspace> take_workspace() const;
  void give_back(std::unique_ptr<Workspace> workspace) const;

  SearchSpace space_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Workspace>> idle_;
};

/// These do the work of the two calls, in deepening.cpp and shortening.cpp. They may throw Stopped,
/// and `proof` and `path` then hold what is known.
void deepen(Workspace& workspace, const Trip& trip, const ProofRequest& request,
            const Sharing& sharing, Proof& proof);
void shorten_by_beams(Workspace& workspace, const Trip& trip, int known, const PathRequest& request,
                      Path& path);

}  // namespace tilebase
