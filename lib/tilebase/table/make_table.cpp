#include "tilebase/table/make_table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <ranges>
#include <tuple>
#include <utility>
#include <vector>

#include "tilebase/os/vectorised.hpp"
#include "tilebase/table/dijkstra.hpp"
#include "tilebase/table/multi_tile_bfs.hpp"

namespace tilebase {
namespace {

static_assert(std::endian::native == std::endian::little, "words are copied to and from bytes");

constexpr int entry_bits = 8;
constexpr int distance_planes = entry_bits - entry_move_bits;

/// Planes hold a segment's entries sliced by bit: plane n is a bitset of bit n of every entry.
using Planes = std::array<SegmentWords, entry_bits>;

/// Exchanges the bits of `low` that lie `shift` above the mask with those of `high` under it.
TILEBASE_VECTORISED void exchange_bits(std::span<Word> low, std::span<Word> high, Word mask,
                                       int shift) {
  for (std::size_t i = 0; i < low.size(); ++i) {
    const Word difference = ((low[i] >> shift) ^ high[i]) & mask;
    low[i] ^= difference << shift;
    high[i] ^= difference;
  }
}

/// Turns the planes into bytes. Word i of the eight planes holds 64 entries, a bit of each in each
/// plane. Afterwards word i of plane n holds entries 8n to 8n + 7 of those, a byte each. That takes
/// two transpositions of 8 by 8: of the bits in each byte, and then of the bytes in each word.
void planes_to_bytes(Planes& planes, std::size_t length) {
  for (const int unit : {1, 8}) {
    for (const int apart : {1, 2, 4}) {
      const Word mask = ~Word{0} / ((Word{1} << (unit * apart)) + 1);
      for (int n = 0; n < entry_bits; ++n) {
        if ((n & apart) == 0) {
          exchange_bits(std::span(planes[n]).first(length), planes[n + apart], mask, unit * apart);
        }
      }
    }
  }
}

/// A TableMaker collects what the BFS reports in bitsets called planes, so that nothing is ever
/// done for a single board. Plane n holds bit n of half of each board's distance.
struct TableMaker {
  TableMaker(const Board& goal, const WorkOptions& options)
      : space(goal, all_cells(goal.shape()) & ~only(goal.blank())) {
    std::ranges::fill(halves.live, 1);
    const auto record = [&](std::size_t segment, int distance, std::span<const Word> reached) {
      for (unsigned bits = distance / 2; bits != 0; bits &= bits - 1) {
        or_into(plane(std::countr_zero(bits), segment), reached);
      }
    };
    backward_bfs(space, options, record);
  }

  /// Writes a segment's entries at the start of `out`.
  void write(std::size_t segment, std::span<std::uint8_t> out) const {
    alignas(64) Planes planes;
    write_parent_moves(segment, planes);
    for (int n = 0; n < distance_planes; ++n) {
      std::ranges::copy(plane(n, segment), planes[entry_move_bits + n].begin());
    }
    planes_to_bytes(planes, halves.length);
    // Only 60 of the 64 bytes from each word are entries. The next word overwrites the other four.
    std::array<std::uint8_t, sizeof planes> entries;
    for (std::size_t i = 0; i < halves.length; ++i) {
      for (int n = 0; n < entry_bits; ++n) {
        std::memcpy(&entries[(i * ranks_per_word) + (n * sizeof(Word))], &planes[n][i],
                    sizeof(Word));
      }
    }
    std::memcpy(out.data(), entries.data(), segment_bytes);
  }

  [[nodiscard]] std::span<Word> plane(int n, std::size_t segment) const {
    return halves[(n * space.segment_count()) + segment];
  }

  /// A neighbour is one move nearer or one farther, and plane 0 tells which, since those distances
  /// differ by 2. So pulling that plane along each edge finds the parent moves of a whole segment.
  void write_parent_moves(std::size_t segment, Planes& moves) const {
    std::fill_n(moves.begin(), entry_move_bits, SegmentWords{});
    const auto own = plane(0, segment);
    const Word nearer_if_same = space.has_odd_distances(segment) ? ~Word{0} : 0;
    for (const auto& edge : space.edges(segment) | std::views::reverse) {
      SegmentWords theirs{};
      std::ignore = space.pull(edge, halves, segment, std::span(theirs).first(own.size()));
      for (int bit = 0; bit < entry_move_bits; ++bit) {
        const Word value = ((number(edge.move) >> bit) & 1) != 0 ? ~Word{0} : 0;
        for (std::size_t i = 0; i < own.size(); ++i) {
          const Word nearer = theirs[i] ^ own[i] ^ nearer_if_same;
          moves[bit][i] = (moves[bit][i] & ~nearer) | (value & nearer);
        }
      }
    }
  }

  StateSpace space;
  /// Has the segments of each plane in turn.
  Bitset halves{distance_planes * space.segment_count(), space.orders};
  std::size_t segment_bytes = space.orders.ranks(space.orders.segment_tiles());
};

/// A board's first move is vertical, or else it is one more than the depth of its row class.
Buffer multi_tile_table(const Board& goal, const WorkOptions& options) {
  const Shape shape = goal.shape();
  MultiTileBfs search(goal, all_cells(shape) & ~only(goal.blank()), options);
  const std::size_t ranks = search.space.orders.ranks(search.space.orders.segment_tiles());
  Buffer table = dense_buffer(solvable_count(shape));
  const Bitset seen(shape.cell_count() * search.space.row_segments(), search.space.orders);
  const auto on_boards = [&](Cell blank, std::size_t segment, int distance, auto boards) {
    segment += number(blank) * search.space.row_segments();
    Word* const known = seen[segment].data();
    std::uint8_t* const entries = &table.as()[segment * ranks];
    for (std::size_t i = 0; i < boards.size(); ++i) {
      for (Word fresh = boards[i] & ~std::exchange(known[i], known[i] | boards[i]); fresh != 0;
           fresh &= fresh - 1) {
        entries[(i * ranks_per_word) + std::countr_zero(fresh)] =
            static_cast<std::uint8_t>(distance);
      }
    }
  };
  const auto on_classes = [&](Cell first, std::size_t segment, int depth, auto classes) {
    for (const Cell blank : shape.cells().subspan(number(first), shape.columns())) {
      on_boards(blank, segment, depth + 1, classes);
    }
  };
  search.run(max_table_moves, on_classes, on_boards);
  return table;
}

}  // namespace

Buffer compute_table(const Board& goal, const WorkOptions& options, const Metric& metric) {
  if (!metric.is_single_tile()) {
    return metric.has_costs() ? backward_dijkstra(goal, metric, options)
                              : multi_tile_table(goal, options);
  }
  const TableMaker maker(goal, options);
  Buffer table = dense_buffer(solvable_count(goal.shape()));
  for_each_segment(maker.space.segment_count(), options, [&](std::size_t segment) {
    maker.write(segment, table.as().subspan(segment * maker.segment_bytes));
  });
  return table;
}

void stream_table(const Board& goal, const WorkOptions& options, const ByteSink& sink) {
  const TableMaker maker(goal, options);
  const std::size_t length = maker.segment_bytes;
  const std::size_t total = maker.space.segment_count();
  // A piece is the fewest segments that fill whole chunks, which is 5 MB for a large table.
  const std::size_t per_piece = std::min(total, chunk_bytes / std::gcd(chunk_bytes, length));
  Buffer next = dense_buffer(per_piece * length);
  Buffer made = dense_buffer(per_piece * length);
  std::span<const std::uint8_t> piece;
  for (std::size_t first = 0; first < total; first += per_piece) {
    options.stop.throw_if_due();
    const std::size_t count = std::min(per_piece, total - first);
    parallel_for(count + 1, options.threads, [&](std::size_t item, int) {
      if (item > 0) {
        maker.write(first + item - 1, next.as().subspan((item - 1) * length));
      } else if (!piece.empty()) {
        sink(piece);
      }
    });
    std::swap(made, next);
    piece = made.as().first(count * length);
  }
  sink(piece);
}

}  // namespace tilebase
