#include "tilebase/pattern/expander.hpp"

#include <exception>
#include <new>
#include <utility>

#include "tilebase/os/vectorised.hpp"

namespace tilebase {

/// The stages of one batch. Each is inlined, so that it is compiled for the same processors as
/// `try_batch`, and so that the reader's state can stay in registers.
template <typename Reader>
struct ExpansionStages {
  using Prospect = Expander::Prospect;

  Expander& expander;
  Reader reader;
  const SearchSpace& space = expander.space;

  [[gnu::always_inline]] Nodes run(TranspositionTable& table, Visitor visitor, const Stop& stop) {
    const auto successors =
        std::span(expander.successors_).first(std::exchange(expander.count_, 0));
    ask_first_patterns(successors);
    reader.answer(stop);
    const auto alive = keep_new(keep_not_ruled_out(successors), table, visitor);
    const auto children = std::span(expander.children_).first(alive.size());
    expander.pool.take(children);
    for (std::size_t i = 0; i < alive.size(); ++i) {
      make_child(*alive[i], *children[i]);
      ask_other_patterns(*alive[i], *children[i]);
    }
    reader.answer(stop);
    return keep_within_bound(children);
  }

  /// Only a partition that has no slack can rule a move out, so one of those is asked first.
  [[gnu::always_inline]] void ask_first_patterns(std::span<Prospect> successors) {
    for (Prospect& successor : successors) {
      const PatternNode& parent = *successor.parent;
      const std::uint8_t home = parent.homes[number(successor.slide->tile)];
      const auto first =
          space.pattern_of[home][std::countr_zero(parent.slack.tight() | (1U << 31U))];
      successor.raised = 0;
      successor.pattern = first;
      successor.home = home;
      reader.ask({&successor.slide->steps[first], &successor.key, &successor.raised},
                 parent.keys[first]);
    }
  }

  [[gnu::always_inline]] std::span<Prospect*> keep_not_ruled_out(std::span<Prospect> successors) {
    Prospect** end = expander.alive_.data();
    for (Prospect& successor : successors) {
      *end = &successor;
      end += (successor.raised & successor.parent->slack.tight()) == 0 ? 1 : 0;
    }
    return {expander.alive_.data(), end};
  }

  [[gnu::always_inline]] std::span<Prospect*> keep_new(std::span<Prospect*> alive,
                                                       TranspositionTable& table,
                                                       Visitor visitor) const {
    for (Prospect* successor : alive) {
      const BoardCode code = successor->parent->code ^
                             space.placing(successor->home, successor->slide->tile).code ^
                             space.placing(successor->home, successor->slide->hole).code;
      table.prefetch(code);
      successor->code = code;
    }
    Prospect** end = alive.data();
    for (Prospect* successor : alive) {
      *end = successor;
      end += table.enter(successor->code, successor->parent->depth + 1, visitor) ? 1 : 0;
    }
    return {alive.data(), end};
  }

  [[gnu::always_inline]] void make_child(const Prospect& successor, PatternNode& child) const {
    const auto [tile, hole, move] = static_cast<Slide>(*successor.slide);
    const std::size_t home = successor.home;
    child.copy_from(*successor.parent, space.pattern_count);
    child.code = successor.code;
    child.score += space.placing(home, hole).score - space.placing(home, tile).score;
    child.raised = successor.raised;
    child.keys[successor.pattern] = successor.key;
    child.push(move);
    child.homes[number(hole)] = static_cast<std::uint8_t>(home);
    child.blank = static_cast<std::uint8_t>(tile);
  }

  [[gnu::always_inline]] void ask_other_patterns(const Prospect& successor, PatternNode& child) {
    const PatternStep* steps = successor.slide->steps;
    const PatternNode& parent = *successor.parent;
    const std::uint64_t asked = std::uint64_t{1} << successor.pattern;
    for (auto others = space.patterns_of[successor.home] ^ asked; others != 0;
         others &= others - 1) {
      const std::size_t other = std::countr_zero(others);
      reader.ask({&steps[other], &child.keys[other], &child.raised}, parent.keys[other]);
    }
  }

  [[gnu::always_inline]] Nodes keep_within_bound(std::span<PatternNode*> children) {
    const int for_a_rise = space.score_of_a_rise;
    const int if_half_rise = for_a_rise * space.partition_count / 2;
    PatternNode** kept = children.data();
    PatternNode** rejected = expander.rejected_.data();
    for (PatternNode* child : children) {
      child->score += (for_a_rise * std::popcount(child->raised)) - if_half_rise;
      const std::size_t is_within = child->slack.spend(child->raised) ? 1 : 0;
      *kept = child;
      *rejected = child;
      kept += is_within;
      rejected += 1 - is_within;
    }
    expander.pool.give_back({expander.rejected_.data(), rejected});
    return {children.data(), kept};
  }
};

namespace {

/// No exception may leave a function that is compiled twice, so this hands one over instead.
template <typename Reader>
TILEBASE_VECTORISED Nodes try_batch(ExpansionStages<Reader> stages, TranspositionTable& table,
                                    Visitor visitor, const Stop& stop,
                                    std::exception_ptr& failure) {
  try {
    return ExpansionStages<Reader>(stages).run(table, visitor, stop);
  } catch (...) {
    failure = std::current_exception();
    return {};
  }
}

}  // namespace

// Where a tile is in few patterns, nearly every look-up is a new one, and a cache would only cost.
Nodes Expander::finish(TranspositionTable& table, Visitor visitor, const Stop& stop) {
  constexpr std::size_t few_patterns = 8;
  lookups_ += space.pattern_count > few_patterns ? count_ * space.pattern_count / 8 : 0;
  if (lookups_ > 2 * CachedReader::cache_size && cache_.size() == 0) {
    try {
      cache_ = dense_buffer(CachedReader::cache_size * sizeof(CachedReader::Entry));
    } catch (const std::bad_alloc&) {
      lookups_ = 0;  // The lack of a cache only costs time.
    }
  }
  const TableReader tables{space.databases, reads_.data()};
  const CachedReader cached{tables, cache_.as<CachedReader::Entry>().data(), probes_.data(),
                            misses_.data()};
  std::exception_ptr failure;
  const Nodes children =
      cached.cache == nullptr
          ? try_batch<TableReader>({*this, tables}, table, visitor, stop, failure)
          : try_batch<CachedReader>({*this, cached}, table, visitor, stop, failure);
  failure ? std::rethrow_exception(failure) : void();
  return children;
}

}  // namespace tilebase
