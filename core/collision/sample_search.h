#pragma once

#include "core/collision/method.h"

#include <functional>

// What the grid methods share.
namespace hitscope {

/// One axis of a grid: how many samples, and where each lies on the stage.
struct SampleAxis {
    double count = 0;
    std::function<double(int)> position{};
};

/// Runs the shape hitTestPoint on both objects at each sample, row by row, until one hits both.
/// A trace gets the whole grid. A grid past the limit on samples is refused.
Answer searchSamples(const Query& query, const SampleAxis& columns, const SampleAxis& rows, double spacing);

inline constexpr double defaultPrecision = 5;

Option precisionOption();

/// What the shape hitTestPoint takes as solid.
SolidRule shapeTestRule(const Query& query, NodeId object, const OptionValues& values);

/// The refusal of a precision that is not a positive, finite number, if it is not.
std::optional<Answer> refuseBadPrecision(double precision);

} // namespace hitscope
