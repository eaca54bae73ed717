#include "core/recording/recording.h"

namespace hitscope {

std::string GameFrame::nameOf(const CallSide& side) const
{
    if (side.object == ObjectId::None) {
        return side.shape.kind == TestedShape::Kind::Point ? "point" : "zone";
    }
    const auto found = std::ranges::find(objects, side.object, &ShownObject::object);
    return found != objects.end() ? found->name : "object";
}

std::vector<PosedImage> CallSide::pictures() const
{
    std::vector<PosedImage> all = parts;
    if (image != ImageId::None) {
        all.insert(all.begin(), *this);
    }
    return all;
}

Result<GameFrame> Recording::frame(std::size_t index) const
{
    GameFrame found;
    const Status read = readFrames(index, [&](const GameFrame& visited) {
        found = visited;
        return false;
    });
    return read ? Result(std::move(found)) : read.error();
}

std::size_t Recording::indexOfFrame(std::int64_t number) const
{
    std::size_t notLater = 0;
    for (std::size_t later = frameCount(); later - notLater > 1;) {
        const std::size_t middle = (notLater + later) / 2;
        (frameNumber(middle) <= number ? notLater : later) = middle;
    }
    return notLater;
}

} // namespace hitscope
