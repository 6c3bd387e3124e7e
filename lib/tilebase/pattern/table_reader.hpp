#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "tilebase/pattern/pattern_databases.hpp"

namespace tilebase {

/// A Lookup asks what becomes of one pattern when one of its tiles slides into the hole.
struct Lookup {
  PatternKey key;
  PatternKey* after;     ///< The new key is written here.
  PartitionSet* raised;  ///< If the value rises, the pattern's partitions are added to these.
  /// The pattern's number times 256, plus `number_of_slide`.
  std::size_t pattern_and_slide;

  [[nodiscard]] std::size_t pattern() const { return pattern_and_slide / 256; }
  [[nodiscard]] std::size_t slide() const { return pattern_and_slide % 256; }
};

/// Returns the partitions if the condition holds, and otherwise none. It takes no branch, since the
/// processor could not predict one.
inline PartitionSet only_if(bool condition, PartitionSet partitions) {
  return partitions & -static_cast<PartitionSet>(condition);
}

/// A TableReader answers batches of look-ups from the tables: `ask` for each, and then `answer`.
/// Each step of a look-up waits for memory. So each is a short loop of its own, and the processor
/// has many under way at once.
class TableReader {
 public:
  struct Read {
    Lookup lookup;
    std::size_t bit;  ///< Until the entry is found, this is the cell of the blank.
  };

  /// There must be room for every look-up of a batch.
  TableReader(const PatternDatabases& databases, std::span<Read> room)
      : databases_(databases),
        tables_(databases.bytes().data()),
        patterns_(databases.patterns().data()),
        first_(room.data()),
        end_(first_) {}

  [[gnu::always_inline]] void ask(const Lookup& lookup) { (end_++)->lookup = lookup; }

  /// Throws Stopped, and whatever reading a stored table may throw.
  [[gnu::always_inline]] void answer(const Stop& stop) {
    find_entries();
    if (!databases_.are_read()) {
      load({first_, end_}, databases_, stop);
    }
    const auto* const words = reinterpret_cast<const Word*>(tables_);
    for (const auto& [lookup, bit] : std::span(first_, end_)) {
      const PatternKey risen = lookup.key;
      const PatternKey after = risen.corrected(((words[bit / 64] >> (bit % 64)) & 1U) != 0);
      *lookup.raised |= only_if(after == risen, patterns_[lookup.pattern()].partitions);
      *lookup.after = after;
    }
    end_ = first_;
  }

 private:
  [[gnu::always_inline]] void find_entries() {
    const std::span<Read> reads(first_, end_);
    for (auto& [lookup, bit] : reads) {
      const PatternDatabases::Pattern& pattern = patterns_[lookup.pattern()];
      const PatternKey::Shift& shift = pattern.shifts[lookup.slide()];
      lookup.key = pattern.index->slide(lookup.key, shift);
      bit = shift.tile;
    }
    for (auto& [lookup, bit] : reads) {
      const PatternDatabases::Pattern& pattern = patterns_[lookup.pattern()];
      bit = pattern.first_bit + pattern.index->find(lookup.key, static_cast<Cell>(bit));
    }
    for (const Read& read : reads) {
      __builtin_prefetch(tables_ + (read.bit / 8));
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

  const PatternDatabases& databases_;
  const std::uint8_t* tables_;
  const PatternDatabases::Pattern* patterns_;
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

  /// Counts look-ups, and makes the cache, or a larger one, when they have become enough to pay.
  void count(std::size_t lookups) {
    constexpr std::size_t fewest_entries = 1U << 17U;
    constexpr std::size_t most_entries = 1U << 20U;
    lookups_ += lookups;
    const std::size_t next = memory_ ? most_entries : fewest_entries;
    if (lookups_ > 8 * next && entries().size() < next) {
      try {
        memory_ = dense_buffer(next * sizeof(Entry));
      } catch (const std::bad_alloc&) {
        lookups_ = 0;  // The lack of a cache only costs time.
      }
    }
  }

  /// Their number is 0 or a power of two.
  [[nodiscard]] std::span<Entry> entries() const {
    return memory_ ? memory_->as<Entry>() : std::span<Entry>();
  }

 private:
  std::uint64_t lookups_ = 0;
  std::optional<Buffer> memory_;
};

/// A CachedReader does what a TableReader does, but asks one only for what a cache lacks.
class CachedReader {
 public:
  struct Probe {
    Lookup lookup;
    SlideCache::Entry* entry;
  };

  /// The cache must have entries, and there must be room for every look-up of the batch.
  CachedReader(const PatternDatabases& databases, const SlideCache& cache, TableReader tables,
               std::span<Probe> probes, std::span<const Probe*> misses)
      : patterns_(databases.patterns().data()),
        entries_(cache.entries().data()),
        mask_(cache.entries().size() - 1),
        tables_(tables),
        first_(probes.data()),
        end_(first_),
        misses_(misses.data()) {}

  /// The look-ups of one key all have different places. So an entry needs to hold only the key, and
  /// is never taken for the answer to another pattern or slide.
  [[gnu::always_inline]] void ask(const Lookup& lookup) {
    SlideCache::Entry* entry =
        &entries_[((lookup.key.hash() >> 40U) + lookup.pattern_and_slide) & mask_];
    __builtin_prefetch(entry);
    *end_++ = {lookup, entry};
  }

  [[gnu::always_inline]] void answer(const Stop& stop) {
    const std::span<const Probe*> misses = answer_hits();
    for (const Probe* miss : misses) {
      tables_.ask(miss->lookup);
    }
    tables_.answer(stop);
    for (const Probe* miss : misses) {
      *miss->entry = {miss->lookup.key, *miss->lookup.after};
    }
    end_ = first_;
  }

 private:
  /// Whether an entry is the right one cannot be predicted. So each probe takes it for that, and is
  /// listed as a miss too. Only a true miss stays on the list, and is put right later.
  [[gnu::always_inline]] std::span<const Probe*> answer_hits() {
    const Probe** end = misses_;
    for (const Probe& probe : std::span(first_, end_)) {
      const Lookup& lookup = probe.lookup;
      const bool is_hit = probe.entry->before == lookup.key;
      const PatternKey after = probe.entry->after;
      *lookup.raised |= only_if(
          is_hit, only_if(after.is_above(lookup.key), patterns_[lookup.pattern()].partitions));
      *lookup.after = after;
      *end = &probe;
      end += is_hit ? 0 : 1;
    }
    return {misses_, end};
  }

  const PatternDatabases::Pattern* patterns_;
  SlideCache::Entry* entries_;
  std::size_t mask_;
  TableReader tables_;
  Probe* first_;
  Probe* end_;
  const Probe** misses_;
};

}  // namespace tilebase
