#include "tilebase/pattern/pattern_databases.hpp"

#include <algorithm>
#include <utility>

#include "tilebase/pattern/multi_tile_patterns.hpp"
#include "tilebase/table/bfs.hpp"
#include "tilebase/table/state_space.hpp"

namespace tilebase {
namespace {

/// Computes each table in the zeroed words that `room(first_byte, bytes)` returns, and then calls
/// `done`.
void for_each_table(const PatternSet& set, const WorkOptions& options, const auto& room,
                    const auto& done) {
  const auto total = static_cast<double>(bytes_of(set));
  for (std::size_t first = 0, n = 0; const CellSet table : set.tables) {
    const std::size_t bytes = pattern_table_bytes(set, table);
    const auto progress = [&](double fraction) {
      options.report((static_cast<double>(first) + (fraction * static_cast<double>(bytes))) /
                     total);
    };
    const WorkOptions work{options.threads, progress, options.stop};
    options.stop.throw_if_due();
    set.is_multi_tile
        ? record_multi_tile_codes(set.goal, table, work, room(first, bytes))
        : record_second_bits(StateSpace(set.goal_of(n++), table, options.stop), work, room(first, bytes));
    done();
    first += bytes;
  }
}

}  // namespace

void stream_patterns(const PatternSet& set, const WorkOptions& options,
                     const std::function<void(std::span<const std::uint8_t>)>& take) {
  Buffer table;
  const auto room = [&](std::size_t, std::size_t bytes) {
    return (table = dense_buffer(bytes)).as<Word>();
  };
  for_each_table(set, options, room, [&] { take(std::exchange(table, {}).as()); });
}

Buffer compute_patterns(const PatternSet& set, const WorkOptions& options) {
  Buffer tables = dense_buffer(bytes_of(set));
  const auto room = [&](std::size_t first, std::size_t) {
    return tables.as<Word>().subspan(first / sizeof(Word));
  };
  for_each_table(set, options, room, [] {});
  return tables;
}

PatternDatabases::PatternDatabases(PatternSet set, TableBytes bytes, const Stop& stop)
    : set_(std::move(set)),
      lattice_(shape()),
      shared_(std::make_shared<Shared>(Shared{std::move(bytes)})) {
  for (const CellSet table : set_.tables) {
    shared_->indexes.try_emplace(std::popcount(table), shape(), std::popcount(table), stop);
  }
  list_patterns();
}

PatternDatabases::PatternDatabases(const PatternDatabases& other, std::vector<Partition> partitions)
    : set_(other.set_), lattice_(shape()), shared_(other.shared_) {
  set_.partitions = std::move(partitions);
  list_patterns();
}

void PatternDatabases::list_patterns() {
  std::vector<std::size_t> firsts{0};
  for (const CellSet table : set_.tables) {
    firsts.push_back(firsts.back() + pattern_table_bytes(set_, table));
  }
  for (const CellSet cells : set_.patterns()) {
    const auto [table, symmetry] = set_.table_for(cells, set_.target().blank()).value();
    const std::size_t size = firsts[table + 1] - firsts[table];
    bytes_in_use_ += tables_in_use_.emplace(firsts[table], size).second ? size : 0;
    Pattern pattern{&shared_->indexes.at(std::popcount(cells)),
                    8 * firsts[table],
                    0,
                    symmetry,
                    shifts_for(symmetry),
                    cells,
                    set_.goal_of(table)};
    for (std::size_t n = 0; n < set_.partitions.size(); ++n) {
      pattern.partitions |= std::ranges::count(set_.partitions[n], cells) > 0 ? 1U << n : 0;
    }
    patterns_.push_back(pattern);
  }
  are_read_ = bytes().is_whole();
}

void PatternDatabases::read(const Stop& stop) const {
  for (const auto& [first, size] : tables_in_use_) {
    bytes().read(first, size, stop);
  }
  are_read_ = true;
}

const PatternKey::Shift* PatternDatabases::shifts_for(Symmetry symmetry) {
  auto& shifts = shifts_[std::ranges::find(all_symmetries, symmetry) - all_symmetries.begin()];
  shifts.resize(shape().cell_count() * all_moves.size());
  for (const Cell hole : shape().cells()) {
    for (const Move move : all_moves) {
      if (const auto tile = shape().neighbour(hole, move)) {
        shifts[number_of_slide(hole, move)] =
            PatternKey::Shift::of(symmetry.of(*tile, shape()), symmetry.of(hole, shape()));
      }
    }
  }
  return shifts.data();
}

/// A table ranks the order of the tiles by their numbers in its goal.
PatternKey PatternDatabases::key_of(const Pattern& pattern, const Position& position) const {
  std::array<Tile, max_pattern_cells> tiles{};
  CellSet free = all_cells(shape());
  for (const Cell cell : shape().cells()) {
    if (const Cell home = position.home_at(cell); holds(pattern.cells, home)) {
      tiles[number(pattern.symmetry.of(cell, shape()))] =
          pattern.goal.at(pattern.symmetry.of(home, shape()));
      free ^= only(pattern.symmetry.of(cell, shape()));
    }
  }
  const auto order = order_of(std::span(tiles).first(shape().cell_count()), free);
  return {free, lehmer::rank_of(order, pattern.index->tile_count()), 0};
}

bool PatternDatabases::bit(const Pattern& pattern, PatternKey key, Cell blank) const {
  const std::size_t bit = pattern.first_bit + pattern.index->find(key, blank);
  return ((bytes().at(bit / 8) >> (bit % 8)) & 1U) != 0;
}

/// Moves to a neighbour whose value is one less, if there is one.
bool PatternDatabases::step_down(const Pattern& pattern, PatternKey& key, Cell& blank) const {
  const PatternKey start = key;
  const Layout layout{.free = key.free(), .region = lattice_.region(blank, key.free())};
  for_each_slide(shape(), layout, [&](Slide slide) {
    if (key != start) {
      return;
    }
    const PatternKey risen =
        pattern.index->slide(start, PatternKey::Shift::of(slide.tile, slide.hole));
    if (const PatternKey next = risen.corrected(bit(pattern, risen, slide.tile)); next != risen) {
      key = next;
      blank = slide.tile;
    }
  });
  return key != start;
}

PatternDatabases::State PatternDatabases::state_of(const Pattern& pattern,
                                                   const Position& position) const {
  const PatternKey home = key_of(pattern, Position(set_.goal, set_.goal));
  PatternKey key = key_of(pattern, position);
  Cell blank = pattern.symmetry.of(position.blank(), shape());
  const int low_bits =
      (bit(pattern, key, blank) ? 2 : 0) + (lattice_.is_odd(key.free() ^ home.free()) ? 1 : 0);
  key = PatternKey(key.free(), key.rank(), low_bits);
  State state{.key = key, .value = 0};
  while (state.value <= max_pattern_distance && step_down(pattern, key, blank)) {
    ++state.value;
  }
  if (key != home || state.value > max_pattern_distance ||
      !holds(lattice_.region(blank, home.free()),
             pattern.symmetry.of(position.home_of_blank(), shape()))) {
    bytes().report_damage("a pattern does not lead down to the goal");
  }
  return state;
}

}  // namespace tilebase
