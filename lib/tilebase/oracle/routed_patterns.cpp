#include "tilebase/oracle/routed_patterns.hpp"

#include "tilebase/pattern/partitions.hpp"

namespace tilebase {

PatternSet RoutedPatterns::full_set() const { return stored_patterns(route_.table->upright_goal); }

// Stored tables are read as a search needs them, so only computed ones need room made for them.
std::shared_ptr<const Patterns> RoutedPatterns::get(TableForm form, const Stop& stop) const {
  TableCache& cache = *route_.cache;
  KnownTable& known = *route_.table;
  if (are_stored()) {
    auto opened = cache.get<Patterns>(known, TableForm::full, 0, stop, [&] {
      return std::make_shared<Patterns>(stored().patterns.value(),
                                        cache.database()->bytes(known.goal), stop);
    });
    if (opened->databases.bytes().has_room()) {
      return opened;
    }
    give_up_stored();
  }
  if (auto found = at_hand(form)) {
    return found;
  }
  const PatternSet set = form == TableForm::full ? full_set() : quick_patterns(known.upright_goal);
  return cache.get<Patterns>(known, form, bytes_of(set), stop, [&] {
    return std::make_shared<Patterns>(
        set, TableBytes(compute_patterns(set, cache.begin_computing(known, stop))), stop);
  });
}

std::chrono::duration<double> RoutedPatterns::time_to_read() const {
  constexpr double bytes_a_second = 1e9;
  const auto open = at_hand(TableForm::full);
  const std::size_t unread = stored().bytes() - (open ? open->held() : 0);
  return std::chrono::duration<double>(static_cast<double>(unread) / bytes_a_second);
}

void RoutedPatterns::read_whole(const Patterns& patterns, const Stop& stop) const {
  waiting_for_locks(stop, on_wait(),
                    [&] { static_cast<void>(patterns.databases.bytes().whole(stop)); });
}

Proof RoutedPatterns::prove(const Patterns& patterns, const Board& board,
                            const std::function<ProofRequest()>& next_request, const Stop& stop,
                            int threads) const {
  return waiting_for_locks(stop, on_wait(), [&] {
    ProofRequest request = next_request();
    if (request.on_each_path) {
      request.on_each_path = [this, give = request.on_each_path](Path path) {
        route_.translation.back(path);
        give(path);
      };
    }
    Proof proof = patterns.search.prove(trip_from(board), request, {.threads = threads});
    route_.translation.back(proof.moves);
    return proof;
  });
}

Path RoutedPatterns::shortened(const Patterns& patterns, const Board& board, const Path& path,
                               const PathRequest& request) const {
  Path shorter = waiting_for_locks(request.stop, on_wait(), [&] {
    return patterns.search.shorter_path(trip_from(board), static_cast<int>(path.size()), request);
  });
  route_.translation.back(shorter);
  return shorter.empty() ? path : shorter;
}

}  // namespace tilebase
