// Answers many boards at once, on all cores. The results are bytes, which the package hands to
// numpy without a copy. So the module is built without numpy, and works with any version.

#include <cstring>

#include "interpreter.hpp"
#include "module.hpp"
#include "tilebase/support/parallel.hpp"

namespace tilebase::python {
namespace {

/// An ArrayOfBoards reads the rows of a two-dimensional array of integers where they lie.
class ArrayOfBoards {
 public:
  ArrayOfBoards(const py::buffer& array, Shape shape)
      : view_(array.request()), shape_(shape), load_(loader_for(view_)) {
    if (view_.ndim != 2 || view_.shape[1] != shape.cell_count()) {
      throw InputError(ErrorCode::bad_option, "the array must have a row of cells for each board");
    }
  }

  [[nodiscard]] std::size_t size() const { return view_.shape[0]; }

  Board operator[](std::size_t index) const {
    TileBuffer buffer(shape_);
    const auto tiles = buffer.tiles();
    load_(
        static_cast<const char*>(view_.ptr) + (static_cast<py::ssize_t>(index) * view_.strides[0]),
        view_.strides[1], tiles);
    try {
      std::ranges::replace(tiles, -1, 0);  // The reader takes -1 for the blank too.
      return Board::from_tiles(shape_, tiles);
    } catch (const InputError& error) {
      throw at_index(index, error);
    }
  }

 private:
  using Loader = void (*)(const char* row, py::ssize_t stride, std::span<int> tiles);

  /// A cell that is too large for an int must stay out of range, and not wrap round to a tile.
  template <typename Integer>
  static void load(const char* row, py::ssize_t stride, std::span<int> tiles) {
    for (int& tile : tiles) {
      Integer cell{};
      std::memcpy(&cell, row, sizeof cell);
      tile = std::in_range<int>(cell) ? static_cast<int>(cell) : std::numeric_limits<int>::max();
      row += stride;
    }
  }

  template <typename... Signed>
  static constexpr std::array loaders_for{&load<Signed>..., &load<std::make_unsigned_t<Signed>>...};

  /// The formats are the letters of Python's struct module.
  static Loader loader_for(const py::buffer_info& view) {
    constexpr std::string_view formats = "bhilqBHILQ";
    constexpr auto loaders = loaders_for<signed char, short, int, long, long long>;
    const std::size_t place = view.format.size() == 1 ? formats.find(view.format) : formats.size();
    return place < formats.size()
               ? loaders.at(place)
               : throw InputError(ErrorCode::bad_option, "the array must hold native integers");
  }

  py::buffer_info view_;
  Shape shape_;
  Loader load_;
};

/// Puts `ask(oracle, board)` for each board in its place among the results.
template <typename Result, typename Boards, typename Ask>
void answer_each(const Oracle& oracle, const Boards& boards, std::span<Result> results,
                 const Ask& ask) {
  const auto timeout = Effort::usual_for(oracle.goal().shape(), oracle.metric()).timeout;
  const std::size_t a_job = capabilities(oracle.goal().shape()).is_searched ? 1 : 8192;
  const std::size_t jobs = (boards.size() + a_job - 1) / a_job;
  const auto answer_all = [&](const Oracle& stoppable) {
    parallel_for(jobs, jobs > 1 ? available_cores() : 1, [&](std::size_t job, int /*worker*/) {
      stoppable.stop().throw_if_due();
      const Oracle timed =
          timeout ? stoppable.with_stop(stoppable.stop().within(*timeout)) : stoppable;
      for (std::size_t i = job * a_job; i < std::min((job + 1) * a_job, boards.size()); ++i) {
        results[i] = ask(timed, boards[i]);
      }
    });
  };
  if (jobs > 1) {
    Caller::wait_for([&](Caller& caller) { answer_all(oracle.with_stop(caller.stop())); });
  } else {
    promptly(oracle, [&](const Oracle& stoppable) { return answer_all(stoppable), true; });
  }
}

/// The boards are a memoryview of an array, or else any iterable.
template <typename Result, typename Ask>
py::bytearray answer_batch(const Oracle& oracle, const py::object& boards, const Ask& ask) {
  const auto answers_to = [&](const auto& batch) {
    py::bytearray bytes(nullptr, batch.size() * sizeof(Result));
    auto* results = reinterpret_cast<Result*>(PyByteArray_AsString(bytes.ptr()));
    answer_each(oracle, batch, std::span(results, batch.size()), ask);
    return bytes;
  };
  return py::isinstance<py::memoryview>(boards)
             ? answers_to(ArrayOfBoards(boards, oracle.goal().shape()))
             : answers_to(boards_for(oracle, boards));
}

}  // namespace

void bind_batches(py::module_& module) {
  module.def("distances", [](const Oracle& oracle, const py::object& boards) {
    return answer_batch<std::int64_t>(oracle, boards, [](const Oracle& each, const Board& board) {
      return each.distance(board).value_or(-1);
    });
  });
  module.def("optimal_moves", [](const Oracle& oracle, const py::object& boards) {
    return answer_batch<MoveFlags>(oracle, boards, std::mem_fn(&Oracle::optimal_moves));
  });
}

}  // namespace tilebase::python
