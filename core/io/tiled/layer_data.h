#pragma once

#include "core/io/tiled/import_state.h"

#include <functional>

namespace hitscope::tiled {

/// Takes a cell's column, its row and its global tile id, with the flip bits.
using CellVisitor = std::function<void(int, int, std::uint32_t)>;

/// Visits the cells of a tile layer that are not empty, in file order, whatever its encoding and chunks.
void forEachCell(const Element& layer, ImportState& state, const CellVisitor& visit);

} // namespace hitscope::tiled
