#include "tilebase/pattern/partitions.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <numeric>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>

#include "tilebase/support/text.hpp"
#include "tilebase/table/layouts.hpp"
#include "tilebase/tableless/position.hpp"

namespace tilebase {

namespace {

/// The partitions that a build starts from. A picture has a word for each row of an upright shape,
/// a letter for each pattern, and a dot for the blank. The code below adds their mirror images and
/// all other partitions that their patterns make, and moves the blank to a goal's cell.
///
/// Compact patterns are the strongest, since their tiles get in each other's way the most. Those
/// for 5x5 were picked from 514 partitions, one at a time, as ruling out the most boards of real
/// searches for the look-ups that they add.
constexpr auto partition_pictures = std::to_array<std::string_view>({
    ".A AA AA AA BB BB BB",
    ".A AA AA AB BB BB BB",

    ".A AA AA AA BC CC CC CC",
    ".A AA AA AA BB CC CC CC",
    ".A AA BB BB BB CC CC CC",

    ".A AA AA AA BB BB BB CC CC",
    ".A AA AA AA BB BB CC CC CC",
    ".A AA AA BB BB BB CC CC CC",

    ".A AA AA AA BB BB BB CC CC CC",
    ".A AA AA BB BB BB BC CC CC CC",
    ".A AA BB BB BB CC CC CC DD DD",

    ".A AA AA BB BB BB CC CC CC DD DD",
    ".A AA AA BB BB CC CC CC DD DD DD",
    ".A AA BB BB BB CC CC CC DD DD DD",

    ".A AA AA BB BB BB CC CC CC DD DD DD",
    ".A AA BB BB BB CC CC CC DD DD DD EE",
    ".A BB BB BB CC CC CC DD DD DD EE EE",

    ".AA AAA BAA BBB BBB",
    ".AA AAA AAB BBB BBB",
    ".AA AAA ABA BBB BBB",

    ".AA AAA BBB BBB CCC CCC",
    ".AA AAA AAB BBB BCC CCC",
    ".AC AAC AAC BBC BBC BBC",
    ".AA CAA CAA CBB CBB CBB",

    ".AA AAA ABB BBB BBC CCC CCC",
    ".AA BBB BBB CCC CCC DDD DDD",
    ".AA AAA BBB BBB CCC CCC DDD",
    ".AB AAB AAB CCB CCB CCB DDD",

    ".AA AAA BBB BBB CCC CCC DDD DDD",
    ".AA BBB BBB CCC CCC DDD DDD EEE",
    ".AB AAB AAB CCB CCB CCB DDD DDD",
    ".AA AAA BCC BCC BCC BDD BDD BDD",

    ".AAA AAAA BBBB BBBB",

    ".AAA AAAA BBCC BBCC BBCC",
    ".ABB AABB AABB ACCC CCCC",
    ".AAB AAAB ABBB CCCB CCCB",
    ".AAA BAAA BBBC BBCC CCCC",

    ".ABB AABB AABB CCDD CCDD CCDD",
    ".AAB AAAB CCBB CCBB CCDD DDDD",
    ".AAA BBAA BBCC BBCC DDCC DDDD",
    ".AAB AAAB CCCB CCCB DDDB DDDB",
    ".ABB AABB AABB CCCC CCDD DDDD",

    ".AABB AAABB CCABB CCDDD CCDDD",
    ".AAAA AABBB CCBBB CCCCD DDDDD",
    ".AABB AAACB ADDCB DDCCB DDCCB",
    ".AAAB AACBB ACCBB DCCCB DDDDD",
    ".AAAB AAABB CCDDB CCDDB CCDDB",
    ".AAAB AAABB CCBBB DCCCC DDDDD",

    "AAAAA ABBBB CC.BB CCDDD CCDDD",
    "AAAAB CAABB CC.BB CCDDB CDDDD",
    "AAAAB CCAAB CC.BB CDDBB CDDDD",
});

/// A Sketch has a letter for each cell, in row order, and a dot for the blank.
using Sketch = std::string;

constexpr char blank_mark = '.';

Cell blank_of(const Sketch& sketch) { return static_cast<Cell>(sketch.find(blank_mark)); }

/// Slides the blank along its row and then its column. The tiles take their letters with them.
Sketch slid_to(Sketch sketch, Cell wanted, Shape shape) {
  for (Cell blank = blank_of(sketch); blank != wanted; blank = blank_of(sketch)) {
    const int across = shape.column(wanted) - shape.column(blank);
    const Move vertical = blank < wanted ? Move::down : Move::up;
    const Move sideways = across > 0 ? Move::right : Move::left;
    std::swap(sketch[number(blank)],
              sketch[number(beside(blank, across != 0 ? sideways : vertical, shape))]);
  }
  return sketch;
}

/// Turns the sketches in every way that brings their blank nearest the goal's, and slides it there.
std::vector<Sketch> fitted_to(const Board& goal, const std::vector<Sketch>& sketches) {
  const Shape shape = goal.shape();
  std::multimap<int, Sketch> by_steps;
  for (const Sketch& sketch : sketches) {
    for (const Symmetry symmetry : symmetries_of(shape)) {
      Sketch image = sketch;
      for (const Cell cell : shape.cells()) {
        image[number(symmetry.of(cell, shape))] = sketch[number(cell)];
      }
      by_steps.emplace(shape.steps_between(blank_of(image), goal.blank()), std::move(image));
    }
  }
  std::vector<Sketch> fitted;
  for (const auto& [steps, sketch] : by_steps) {
    if (steps == by_steps.begin()->first) {
      fitted.push_back(slid_to(sketch, goal.blank(), shape));
    }
  }
  return fitted;
}

Partition partition_of(const Sketch& sketch) {
  Partition partition(std::ranges::max(sketch) - 'A' + 1);
  for (std::size_t cell = 0; cell < sketch.size(); ++cell) {
    if (sketch[cell] != blank_mark) {
      partition[sketch[cell] - 'A'] |= only(static_cast<Cell>(cell));
    }
  }
  std::erase(partition, 0);
  return partition;
}

/// Returns the ways to divide the goal's tiles into these patterns, up to the most that are wanted.
std::vector<Partition> mixtures(const Board& goal, const std::vector<CellSet>& patterns,
                                std::size_t most) {
  std::vector<Partition> partitions;
  for (std::vector<Partition> begun(1); !begun.empty() && partitions.size() < most;) {
    const Partition parts = std::move(begun.back());
    begun.pop_back();
    const CellSet taken = std::reduce(parts.begin(), parts.end(), only(goal.blank()));
    taken == all_cells(goal.shape()) ? partitions.push_back(parts) : void();
    for (const CellSet pattern : patterns | std::views::reverse) {
      if (holds(pattern, first_cell(~taken)) && (pattern & taken) == 0) {
        begun.emplace_back(parts).push_back(pattern);
      }
    }
  }
  return partitions;
}

/// Returns the partitions of the sketches, as far as their patterns `is_usable`, and their
/// mixtures. Those cost a search no look-up, since it has the values of all the patterns anyway.
std::vector<Partition> partitions_of(const Board& goal, const std::vector<Sketch>& sketches,
                                     const std::function<bool(CellSet)>& is_usable) {
  PatternSet drawn{.goal = goal, .tables = {}, .partitions = {}};
  for (const Sketch& sketch : fitted_to(goal, sketches)) {
    const Partition& partition = drawn.partitions.emplace_back(partition_of(sketch));
    if (drawn.patterns().size() > max_patterns || !std::ranges::all_of(partition, is_usable)) {
      drawn.partitions.pop_back();
    }
  }
  return mixtures(goal, drawn.patterns(), max_partitions);
}

PatternSet set_of(const Board& goal, const std::vector<Sketch>& sketches) {
  return PatternSet::of(goal, partitions_of(goal, sketches, [](CellSet) { return true; }));
}

std::vector<Sketch> sketches_for(Shape shape) {
  std::vector<Sketch> sketches;
  for (const std::string_view picture : partition_pictures) {
    Sketch sketch = replaced(picture, " ", "");
    if (std::cmp_equal(picture.find(' '), shape.columns()) &&
        std::ssize(sketch) == shape.cell_count()) {
      sketches.push_back(std::move(sketch));
    }
  }
  return sketches;
}

void add_spare_table(CellSet pattern, Cell blank, PatternSet& set) {
  if (!set.table_for(pattern, blank)) {
    set.tables.push_back(pattern);
    set.other_blanks.push_back(blank);
  }
}

/// Adds each pattern of six tiles that holds a block of four and shuts no cell in.
void add_compact_tables(PatternSet& set) {
  const Lattice lattice(set.goal.shape());
  const CellSet all = all_cells(set.goal.shape());
  for (CellSet pattern = 0b111'111; pattern < all; pattern = next_of_same_size(pattern)) {
    const Cell blank = first_cell(~pattern & ~only(set.goal.blank()));
    if (lattice.joints(pattern) >= 6 && lattice.region(blank, all ^ pattern) == (all ^ pattern)) {
      add_spare_table(pattern, blank, set);
    }
  }
}

/// Cuts the cells into runs that lie close together, of which the first is `skipped` tiles short.
/// They follow row order on a narrow board. A wider one is taken in bands of two rows, column by
/// column, and each band turns back.
Sketch cut_into_runs(Shape shape, int run, int skipped) {
  std::vector<Cell> cells(shape.cells().begin() + 1, shape.cells().end());
  if (shape.columns() > 3) {
    std::ranges::stable_sort(cells, {}, [&](Cell cell) {
      const int band = shape.row(cell) / 2;
      return std::pair(band, band % 2 == 0 ? shape.column(cell) : -shape.column(cell));
    });
  }
  Sketch sketch(shape.cell_count(), blank_mark);
  for (int count = skipped; const Cell cell : cells) {
    sketch[number(cell)] = static_cast<char>('A' + (count++ / run));
  }
  return sketch;
}

}  // namespace

// The patterns are the half of the board that lacks the blank, and the rest. They come with their
// images in any mirror that keeps the blank on its cell.
PatternSet format_1_patterns(const Board& goal) {
  const CellSet eight = fifteen_puzzle.row(goal.blank()) >= 2 ? 0x00FF : 0xFF00;
  std::vector<Partition> partitions;
  for (const Symmetry symmetry : all_symmetries) {
    if (symmetry.of(goal.blank(), fifteen_puzzle) == goal.blank()) {
      const CellSet image = image_of(eight, symmetry, fifteen_puzzle);
      partitions.push_back({image, all_cells(fifteen_puzzle) ^ image ^ only(goal.blank())});
    }
  }
  return PatternSet::of(goal, std::move(partitions));
}

PatternSet stored_patterns(const Board& goal, const Metric& metric) {
  if (metric.is_multi_tile()) {
    return {goal, {0x00FF, 0x7F00}, {}, true};
  }
  const Shape shape = goal.shape();
  PatternSet set = set_of(goal, sketches_for(shape));
  // A search backwards ends with the blank on any cell, and only a square has few kinds of cell.
  for (const Cell blank : shape.cells()) {
    if (shape.rows() == shape.columns() && shape.row(blank) <= shape.column(blank) &&
        2 * shape.column(blank) < shape.columns()) {
      for (const CellSet pattern : set_of(goal.slid_from(blank), sketches_for(shape)).patterns()) {
        add_spare_table(pattern, blank, set);
      }
    }
  }
  shape == Shape(5, 5) ? add_compact_tables(set) : void();
  return set;
}

std::vector<Partition> partitions_towards(Cell blank, const PatternSet& set) {
  return partitions_of(set.goal.slid_from(blank), sketches_for(set.goal.shape()),
                       [&](CellSet pattern) { return set.table_for(pattern, blank).has_value(); });
}

std::vector<Partition> every_partition(const PatternSet& set) {
  const Board goal = set.target();
  std::vector<CellSet> patterns = set.patterns();
  for (const CellSet table : set.tables) {
    for (const Symmetry symmetry : symmetries_of(goal.shape())) {
      const CellSet image = image_of(table, symmetry, goal.shape());
      if (std::ranges::count(patterns, image) == 0 && set.table_for(image, goal.blank())) {
        patterns.push_back(image);
      }
    }
  }
  return mixtures(goal, patterns, 1000);
}

PatternSet quick_patterns(const Board& goal, const Metric& metric) {
  if (metric.is_multi_tile()) {
    return {goal, {0x003F, 0x3F00}, {}, true};
  }
  const Shape shape = goal.shape();
  if (shape == fifteen_puzzle) {
    // Of some forty choices, these gave the quickest proofs for their time to compute. Only with
    // the blank in a corner does the second need no table that the first lacks.
    std::vector<Sketch> sketches{".AAAAAABCCCBCCCB", ".AAABBCCBBCCBBCC"};
    sketches.resize(goal.blank() == Cell{} ? 2 : 1);
    return set_of(goal, sketches);
  }
  const int run = shape.cell_count() > 18 ? 5 : 6;
  std::vector sketches{cut_into_runs(shape, run, 1)};
  if (shape.rows() != shape.columns()) {
    sketches.push_back(cut_into_runs(shape, run, 3));  // A square has its transposition instead.
  }
  return set_of(goal, sketches);
}

}  // namespace tilebase
