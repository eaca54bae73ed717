#include "core/recording/recorded_body.h"

namespace hitscope {

RecordedBody RecordedBody::of(std::vector<Node> colliders, BodyTraits traits)
{
    constexpr double curveTolerance = 0.01;
    RecordedBody body{.colliders = std::move(colliders), .traits = std::move(traits)};
    std::optional<Rect> box;
    for (const Node& collider : body.colliders) {
        const auto& shape = std::get<Shape>(collider.content);
        const Matrix toBody = collider.placement.toMatrix();
        const double extent = shape.geometry.bounds().value_or(Rect{}).width();
        Polylines lines = flatten(shape.geometry.path(), std::max(curveTolerance, extent / 100'000));
        for (Polyline& line : lines) {
            line.closed = shape.fill && shape.geometry.kind() != Geometry::Kind::Segment;
            for (Point& point : line.points) {
                point = toBody.map(point);
                unite(box, point);
            }
        }
        body.outlines.push_back(std::move(lines));
    }
    body.box = box.value_or(Rect{});
    return body;
}

bool RecordedBody::isRay() const
{
    return traits.kind == BodyTraits::Kind::Unspecified && colliders.size() == 1 &&
           std::get<Shape>(colliders[0].content).geometry.kind() == Geometry::Kind::Segment;
}

} // namespace hitscope
