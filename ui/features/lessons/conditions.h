#pragma once

#include "core/io/text/json.h"

#include <array>
#include <functional>

// A condition is an object of names. Each has the value that it must equal, or an object of bounds. A bound is a
// number, or the name of another value.
namespace hitscope {

inline constexpr std::array conditionBounds{"atLeast", "atMost", "above", "below"};

/// Gives null for a name that has no value.
using ValueReader = std::function<Json(const std::string&)>;

/// Reads from an object of values, which must outlive the reader.
ValueReader readerOf(const Json& values);

/// Whether all of its parts hold.
bool holds(const Json& condition, const ValueReader& read);

/// All the names that it reads. None for null.
std::vector<std::string> namesTestedBy(const Json& condition);

} // namespace hitscope
