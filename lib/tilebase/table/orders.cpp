#include "tilebase/table/orders.hpp"

#include "tilebase/os/vectorised.hpp"

namespace tilebase {

TILEBASE_VECTORISED void or_into(std::span<Word> out, std::span<const Word> source) {
  for (std::size_t i = 0; i < out.size(); ++i) {
    out[i] |= source[i];
  }
}

}  // namespace tilebase
