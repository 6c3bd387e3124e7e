#pragma once

#include <vector>

#include "tilebase/store/catalog.hpp"

namespace tilebase {

/// What a damaged database still says of its tables, which is enough to compute them again.
struct Salvaged {
  std::vector<Board> goals;
  /// Those goals whose id could be read too. Users' rows may refer to it.
  std::vector<StoredTable> ids;
};

/// The connection must tolerate damage.
Salvaged salvage_tables(const sqlite::Connection& damaged, const Stop& stop);

}  // namespace tilebase
