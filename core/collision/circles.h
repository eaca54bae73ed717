#pragma once

#include "core/collision/method.h"

namespace hitscope {

struct CircleOptions {
    /// The most circles for each object.
    int count = 8;
    /// The least alpha that is solid; the scene's solidAlpha if absent.
    std::optional<int> threshold{};
};

/// Covers each object's visible art with circles, as fitCircles does, and looks for two that overlap.
/// `point` lies in both of them.
Answer testCircles(const Query& query, const CircleOptions& options = {});

Method circlesMethod();

} // namespace hitscope
