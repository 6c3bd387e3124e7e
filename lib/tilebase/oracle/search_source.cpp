#include "tilebase/oracle/search_source.hpp"

namespace tilebase {

void PathTally::add(const Path& path) {
  ++count;
  if (!path.empty()) {
    begins_a_path[number(path.front())] = true;
  }
  if (kept.size() < most_kept || (!kept.empty() && path < *kept.rbegin())) {
    kept.insert(path);
  }
  if (kept.size() > most_kept) {
    kept.erase(std::prev(kept.end()));
  }
}

ProofRequest Inquiry::request() {
  ProofRequest request = watch.request();
  if (every_path) {
    // A search that gave up may have found some of the paths, which the next will find again.
    every_path = PathTally{every_path->most_kept};
    request.on_each_path = [this](const Path& path) { every_path->add(path); };
  }
  return request;
}

Proof SearchSource::prove(Inquiry& inquiry) const {
  return search_optimally({inquiry.board, goal()}, inquiry.request());
}

Answer SearchSource::answer(const Board& board, const Effort& effort, const Stop& stop,
                            bool wants_path) const {
  if (!is_solvable(board, goal())) {
    return {.outcome = Outcome::unsolvable};
  }
  Inquiry inquiry{board, effort, stop, {board, goal(), effort, stop}, wants_path};
  Proof proof = prove(inquiry);
  return proof.is_complete ? Answer{Outcome::solved, proof.bound, std::move(proof.moves)}
                           : Answer{Outcome::limit, proof.bound};
}

Answer SearchSource::solve(const Board& board, const Effort& effort, const Stop& stop) const {
  return answer(board, effort, stop, true);
}

Measure SearchSource::measure(const Board& board, const Effort& effort, const Stop& stop) const {
  const Answer found = answer(board, effort, stop, false);
  return {found.outcome, found.distance};
}

MoveFlags SearchSource::optimal_moves(const Board& board, const Stop& stop) const {
  MoveFlags flags{};
  if (is_solvable(board, goal())) {
    const Analysis analysis = analyse(board, 0, no_limit(), stop);
    throw_at_limit(analysis.outcome, stop);
    for (const Option& option : analysis.options) {
      flags[number(option.move)] = option.distance < analysis.distance;
    }
  }
  return flags;
}

Analysis SearchSource::analyse(const Board& board, std::size_t max_solutions, const Effort& effort,
                               const Stop& stop) const {
  Inquiry inquiry{
      board, effort, stop, {board, goal(), effort, stop}, false, PathTally{max_solutions}};
  const Proof proof = prove(inquiry);
  if (!proof.is_complete) {
    return {.outcome = Outcome::limit, .distance = proof.bound};
  }
  const PathTally& paths = *inquiry.every_path;
  const auto distance_after = [&](Move move) {
    return proof.bound + (paths.begins_a_path[number(move)] ? -1 : 1);
  };
  return {Outcome::solved, proof.bound, ranked_options(board, distance_after), paths.count,
          std::vector(paths.kept.begin(), paths.kept.end())};
}

std::unique_ptr<DistanceSource> live_source(const Board& goal) {
  return std::make_unique<SearchSource>(goal);
}

}  // namespace tilebase
