#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "tilebase/pattern/pattern_databases.hpp"

namespace tilebase {

/// A PatternStep has all that a look-up needs to know of one slide of one pattern's tiles.
struct alignas(32) PatternStep {
  const PatternIndex* index;
  PatternKey::Shift shift;  ///< As the table sees it.
  PartitionSet partitions;
  std::uint32_t first_word;
  Cell blank;  ///< The tile leaves this cell of the table.
};

/// A Lookup asks what becomes of one pattern when one of its tiles slides into the hole.
struct Lookup {
  const PatternStep* step;
  PatternKey* key;       ///< Is changed to the new key.
  PartitionSet* raised;  ///< If the value rises, the pattern's partitions are added to these.
};

/// A TableReader answers batches of look-ups from the tables: `ask` for each, and then `answer`.
/// Each step of a look-up waits for memory. So each is a short loop of its own, and the processor
/// has many under way at once.
struct TableReader {
  struct Read {
    Lookup lookup;
    PatternKey key;
    std::size_t bit;
  };

  const PatternDatabases& databases;
  Read* first;  ///< From here on there must be room for every look-up of a batch.
  Read* end = first;
  const Word* words = reinterpret_cast<const Word*>(databases.bytes().data());

  [[gnu::always_inline]] void ask(const Lookup& lookup, PatternKey before) {
    end->lookup = lookup;
    (end++)->key = before;
  }

  /// Throws Stopped, and whatever reading a stored table may throw.
  [[gnu::always_inline]] void answer(const Stop& stop) {
    const std::span<Read> reads(first, std::exchange(end, first));
    for (auto& [lookup, key, bit] : reads) {
      key = lookup.step->index->slide(key, lookup.step->shift);
    }
    for (auto& [lookup, key, bit] : reads) {
      bit = (std::size_t{64} * lookup.step->first_word) +
            lookup.step->index->find(key, lookup.step->blank);
    }
    for (const Read& read : reads) {
      __builtin_prefetch(words + (read.bit / 64));
    }
    if (!databases.are_read()) {
      load(reads, databases, stop);
    }
    for (auto [lookup, key, bit] : reads) {
      const std::uint32_t fell = key.correct(words[bit / 64] >> (bit % 64));
      *lookup.key = key;
      *lookup.raised |= lookup.step->partitions & (fell - 1);
    }
  }

  [[gnu::noinline]] static void load(std::span<const Read> reads, const PatternDatabases& databases,
                                     const Stop& stop) {
    stop.throw_if_due();
    if (databases.are_worth_reading()) {
      databases.read(stop);
    }
    for (const Read& read : reads) {
      static_cast<void>(databases.bytes().at(read.bit / 8));
    }
  }
};

/// A CachedReader does what a TableReader does, but asks one only for what is not in a cache of one
/// thread's recent look-ups.
///
/// A move changes only the patterns that hold its tile, so a long search meets the same state of a
/// pattern on a great many boards, and about nine in ten of its look-ups are repeats.
struct CachedReader {
  static constexpr std::size_t cache_size = 1U << 19U;

  struct Entry {
    PatternKey before;
    PatternKey after;
  };

  struct Probe {
    Lookup lookup;
    PatternKey before;
    Entry* entry;
  };

  TableReader tables;
  Entry* cache;
  Probe* first;  ///< Here and at `first_miss` there must be room for every look-up of a batch.
  const Probe** first_miss;
  Probe* end = first;

  /// The look-ups of one key all have different places, since their steps do. So an entry needs to
  /// hold only the key, and is never taken for the answer to another pattern or slide.
  [[gnu::always_inline]] void ask(const Lookup& lookup, PatternKey before) {
    const auto place = reinterpret_cast<std::uintptr_t>(lookup.step) / sizeof(*lookup.step);
    Entry* entry = &cache[((before.hash() >> 40U) + place) % cache_size];
    __builtin_prefetch(entry);
    *end++ = {lookup, before, entry};
  }

  [[gnu::always_inline]] void answer(const Stop& stop) {
    const std::span<const Probe*> misses = answer_hits();
    for (const Probe* miss : misses) {
      tables.ask(miss->lookup, miss->before);
    }
    tables.answer(stop);
    for (const Probe* miss : misses) {
      *miss->entry = {miss->before, *miss->lookup.key};
    }
    end = first;
  }

  /// Whether an entry is the right one cannot be predicted. So each probe takes it for that, and is
  /// listed as a miss too. Only a true miss stays on the list, and is put right later.
  [[nodiscard, gnu::always_inline]] std::span<const Probe*> answer_hits() const {
    const Probe** next_miss = first_miss;
    for (const Probe& probe : std::span(first, end)) {
      const auto [before, after] = *probe.entry;
      const PartitionSet is_hit = before == probe.before ? 1 : 0;
      const PartitionSet rose = is_hit & (after.is_above(before) ? 1 : 0);
      *probe.lookup.raised |= probe.lookup.step->partitions & -rose;
      *probe.lookup.key = after;
      *next_miss = &probe;
      next_miss += 1 - is_hit;
    }
    return {first_miss, next_miss};
  }
};

}  // namespace tilebase
