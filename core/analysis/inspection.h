#pragma once

#include "core/collision/method.h"
#include "core/scene/tree.h"

namespace hitscope {

/// A pair to run methods on.
struct InspectionRequest {
    Scene scene{};
    NodePair pair{};
    MethodSettings settings{};
    /// The methods to run, and those of them to trace.
    std::vector<const Method*> methods{};
    std::vector<const Method*> traced{};
};

struct MethodRun {
    const Method* method = nullptr;
    Answer answer{};
    /// Empty unless it was asked for.
    Trace trace{};
    /// The time of the test alone, without a trace.
    double seconds = 0;
};

/// What the methods said about one snapshot.
struct Inspection {
    InspectionRequest request;
    std::vector<MethodRun> runs;

    /// Null if the method was not run.
    [[nodiscard]] const MethodRun* find(std::string_view methodId) const;
};

/// Runs the methods. The result is incomplete if `stop` is triggered.
Inspection inspect(InspectionRequest request, const std::stop_token& stop = {});

/// "hit", "miss" or "n/a".
std::string describeOutcome(const Answer& answer);
/// "1,024 pixels"; empty if the method did not apply.
std::string describeWork(const Answer& answer);
/// "350 ns", "12 µs", "4.2 ms" or "1.5 s".
std::string describeTime(double seconds);

} // namespace hitscope
