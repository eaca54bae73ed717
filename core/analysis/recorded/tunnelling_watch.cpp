#include "core/analysis/recorded/tunnelling_watch.h"

namespace hitscope {
namespace {

double longerSideOf(Point step)
{
    return std::max(std::abs(step.x), std::abs(step.y));
}

/// The first stretch of B's step on which both the art and the shapes met.
std::optional<JumpedSpan> spanOfContact(const GameFrame& frame, const Call& call, Point step, CallGeometry& geometry)
{
    std::optional<JumpedSpan> span;
    const int pixels = toPixel(length(step));
    for (int along = 1; along < pixels; ++along) {
        const Point back = step * (along / length(step) - 1);
        const Point shift{std::round(back.x), std::round(back.y)};
        if (geometry.artTouches(frame, call, shift) == true && geometry.shapesTouch(call, shift).value_or(true)) {
            span = JumpedSpan{length(step), span ? span->from : along - 0.5, along + 0.5};
        } else if (span) {
            break;
        }
    }
    return span;
}

/// Any moving game clips a corner now and then. To cross is to be wholly on one side, and then wholly on the other.
bool hasCrossed(const Call& call, Point step, CallGeometry& geometry)
{
    const Rect a = geometry.solidBoxOf(call.a);
    const Rect after = geometry.solidBoxOf(call.b);
    const Rect before = after.moved(-step);
    return (before.right <= a.left && after.left >= a.right) || (before.left >= a.right && after.right <= a.left) ||
           (before.bottom <= a.top && after.top >= a.bottom) || (before.top >= a.bottom && after.bottom <= a.top);
}

/// How far B's shape has got past the side of A's at which it came in. 0 if it was not outside before its step.
double depthSunk(const Call& call, Point step)
{
    const Rect& a = call.a.shape.box;
    const Rect& after = call.b.shape.box;
    const Rect before = after.moved(-step);
    if (std::abs(step.y) >= std::abs(step.x)) {
        return before.bottom <= a.top ? after.bottom - a.top : before.top >= a.bottom ? a.bottom - after.top : 0;
    }
    return before.right <= a.left ? after.right - a.left : before.left >= a.right ? a.right - after.left : 0;
}

} // namespace

std::optional<JumpedSpan> TunnellingWatch::spanJumped(const GameFrame& frame, const Call& call, CallGeometry& geometry)
{
    constexpr double slowest = 4;
    constexpr double longestStep = 4096;
    const Point velocity = velocityOf(call.b) - velocityOf(call.a);
    if (longerSideOf(velocity) < slowest || !call.a.picture || !call.b.picture ||
        !intersection(call.a.picture, call.b.picture->grown(2 * longerSideOf(velocity)))) {
        return std::nullopt;
    }
    // The pictures of a body may change in size from frame to frame, which is no move.
    const Point place = testsBodies(call) ? call.b.shape.box.centre() - call.a.shape.box.centre()
                                          : call.b.picture->centre() - call.a.picture->centre();
    const Approach now{frame.index, place, velocity};
    const auto entry = m_approaches.try_emplace({call.site, call.a.object, call.b.object}, now);
    const Approach before = std::exchange(entry.first->second, now);
    const Point step = now.place - before.place;
    // A leap that does not continue the motion is a respawn, or a wrap around the screen.
    if (entry.second || length(step - before.velocity) > length(step) / 2 + 1 || length(step) > longestStep) {
        return std::nullopt;
    }
    const double deepest = testsBodies(call) ? geometry.recording().site(call.site).deepestOverlap : 0;
    const bool hasSunk = deepest > 0 && depthSunk(call, step) > deepest;
    auto span = hasSunk || hasCrossed(call, step, geometry) ? spanOfContact(frame, call, step, geometry) : std::nullopt;
    if (span && hasSunk) {
        span->to = span->from + deepest;
    }
    return span;
}

void TunnellingWatch::endFrame(const GameFrame& frame)
{
    std::erase_if(m_approaches, [&](const auto& entry) { return entry.second.frame != frame.index; });
}

} // namespace hitscope
