#pragma once

#include <chrono>
#include <string>

namespace hitscope {

/// Shows how far long work has come, on standard error if that is a terminal, and clears the line at the end.
/// Ctrl+C ends the work, and leaves every file whole, since each is replaced in one step.
class ProgressLine {
public:
    explicit ProgressLine(std::string activity) : m_activity(std::move(activity)) {}
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    /// `done` runs from 0 to 1.
    void show(double done);

private:
    std::string m_activity;
    std::chrono::steady_clock::time_point m_last = std::chrono::steady_clock::now();
    bool m_shown = false;
};

} // namespace hitscope
