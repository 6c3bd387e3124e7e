#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "tilebase/pattern/pattern_databases.hpp"

namespace tilebase {

/// A Lookup asks what becomes of one pattern when one of its tiles slides into the hole.
struct Lookup {
  const PatternDatabases::Step* step;
  PatternKey* key;       ///< Is changed to the new key.
  PartitionSet* raised;  ///< If the value rises, the pattern's partitions are added to these.
};

/// A TableReader answers batches of look-ups from the tables: `ask` for each, and then `answer`.
/// Each step of a look-up waits for memory. So each is a short loop of its own, and the processor
/// has many under way at once.
class TableReader {
 public:
  struct Read {
    Lookup lookup;
    PatternKey key;
    std::size_t bit;
  };

  /// There must be room for every look-up of a batch.
  TableReader(const PatternDatabases& databases, std::span<Read> room)
      : databases_(databases),
        words_(reinterpret_cast<const Word*>(databases.bytes().data())),
        first_(room.data()),
        end_(first_) {}

  [[gnu::always_inline]] void ask(const Lookup& lookup, PatternKey before) {
    end_->lookup = lookup;
    (end_++)->key = before;
  }

  /// Throws Stopped, and whatever reading a stored table may throw.
  [[gnu::always_inline]] void answer(const Stop& stop) {
    const std::span<Read> reads(first_, std::exchange(end_, first_));
    for (auto& [lookup, key, bit] : reads) {
      key = lookup.step->index->slide(key, lookup.step->shift);
    }
    for (auto& [lookup, key, bit] : reads) {
      bit = (std::size_t{64} * lookup.step->first_word) +
            lookup.step->index->find(key, lookup.step->blank);
    }
    for (const Read& read : reads) {
      __builtin_prefetch(words_ + (read.bit / 64));
    }
    if (!databases_.are_read()) {
      load(reads, databases_, stop);
    }
    for (auto [lookup, key, bit] : reads) {
      const std::uint32_t fell = key.correct(words_[bit / 64] >> (bit % 64));
      *lookup.key = key;
      *lookup.raised |= lookup.step->partitions & (fell - 1);
    }
  }

 private:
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

  const PatternDatabases& databases_;
  const Word* words_;
  Read* first_;
  Read* end_;
};

/// A SlideCache holds the answers to one thread's recent look-ups.
///
/// A move changes only the patterns that hold its tile, so a long search meets the same state of a
/// pattern on a great many boards, and about nine in ten of its look-ups are repeats.
class SlideCache {
 public:
  struct Entry {
    PatternKey before;
    PatternKey after;
  };

  /// Counts look-ups, and makes the cache when they have become enough to pay for it.
  void count(std::size_t lookups) try {
    constexpr std::size_t size = 1U << 19U;
    if (lookups_ += lookups; lookups_ > 2 * size && entries().empty()) {
      memory_ = dense_buffer(size * sizeof(Entry));
    }
  } catch (const std::bad_alloc&) {
    lookups_ = 0;  // The lack of a cache only costs time.
  }

  /// Their number is 0 or a power of two.
  [[nodiscard]] std::span<Entry> entries() const { return memory_.as<Entry>(); }

 private:
  std::uint64_t lookups_ = 0;
  Buffer memory_;
};

/// A CachedReader does what a TableReader does, but asks one only for what a cache lacks.
class CachedReader {
 public:
  struct Probe {
    Lookup lookup;
    PatternKey before;
    SlideCache::Entry* entry;
  };

  /// The cache must have entries, and there must be room for every look-up of the batch.
  CachedReader(const SlideCache& cache, TableReader tables, std::span<Probe> probes,
               std::span<const Probe*> misses)
      : entries_(cache.entries().data()),
        mask_(cache.entries().size() - 1),
        tables_(tables),
        first_(probes.data()),
        end_(first_),
        misses_(misses.data()) {}

  /// The look-ups of one key all have different places, since their steps do. So an entry needs to
  /// hold only the key, and is never taken for the answer to another pattern or slide.
  [[gnu::always_inline]] void ask(const Lookup& lookup, PatternKey before) {
    const auto place = reinterpret_cast<std::uintptr_t>(lookup.step) / sizeof(*lookup.step);
    SlideCache::Entry* entry = &entries_[((before.hash() >> 40U) + place) & mask_];
    __builtin_prefetch(entry);
    *end_++ = {lookup, before, entry};
  }

  [[gnu::always_inline]] void answer(const Stop& stop) {
    const std::span<const Probe*> misses = answer_hits();
    for (const Probe* miss : misses) {
      tables_.ask(miss->lookup, miss->before);
    }
    tables_.answer(stop);
    for (const Probe* miss : misses) {
      *miss->entry = {miss->before, *miss->lookup.key};
    }
    end_ = first_;
  }

 private:
  /// Whether an entry is the right one cannot be predicted. So each probe takes it for that, and is
  /// listed as a miss too. Only a true miss stays on the list, and is put right later.
  [[gnu::always_inline]] std::span<const Probe*> answer_hits() {
    const Probe** end = misses_;
    for (const Probe& probe : std::span(first_, end_)) {
      const auto [before, after] = *probe.entry;
      const PartitionSet is_hit = before == probe.before ? 1 : 0;
      const PartitionSet rose = is_hit & (after.is_above(before) ? 1 : 0);
      *probe.lookup.raised |= probe.lookup.step->partitions & -rose;
      *probe.lookup.key = after;
      *end = &probe;
      end += 1 - is_hit;
    }
    return {misses_, end};
  }

  SlideCache::Entry* entries_;
  std::size_t mask_;
  TableReader tables_;
  Probe* first_;
  Probe* end_;
  const Probe** misses_;
};

}  // namespace tilebase
