#include "core/io/qt_path.h"

namespace hitscope {
namespace {

/// Qt has no conics. One cubic is exact for weight 1; an arc is halved first, which keeps it within 5e-6 of its radius.
void addConic(QPainterPath& path, Point start, const Segment& conic, int halvings)
{
    const double w = conic.weight;
    if (w != 1 && halvings > 0) {
        const Point middle = conic.at(start, 0.5);
        const double halfWeight = std::sqrt((1 + w) / 2);
        addConic(path, start, Segment::conic((start + conic.control1 * w) / (1 + w), middle, halfWeight), halvings - 1);
        addConic(path, middle, Segment::conic((conic.end + conic.control1 * w) / (1 + w), conic.end, halfWeight),
                 halvings - 1);
        return;
    }
    const double reach = 4 * w / (3 * (1 + w));
    path.cubicTo(toQt(start + (conic.control1 - start) * reach), toQt(conic.end + (conic.control1 - conic.end) * reach),
                 toQt(conic.end));
}

} // namespace

QPainterPath toQt(const Path& path, FillRule rule)
{
    QPainterPath converted;
    converted.setFillRule(rule == FillRule::EvenOdd ? Qt::OddEvenFill : Qt::WindingFill);
    for (const Subpath& subpath : path.subpaths) {
        Point start = subpath.start;
        converted.moveTo(toQt(start));
        for (const Segment& segment : subpath.segments) {
            if (segment.kind == Segment::Kind::Line) {
                converted.lineTo(toQt(segment.end));
            } else if (segment.kind == Segment::Kind::Cubic) {
                converted.cubicTo(toQt(segment.control1), toQt(segment.control2), toQt(segment.end));
            } else {
                addConic(converted, start, segment, 1);
            }
            start = segment.end;
        }
        if (!subpath.isLoneMove() && converted.elementAt(converted.elementCount() - 1).isMoveTo()) {
            converted.lineTo(toQt(start + Point{1e-4, 0})); // Qt drops a line without length, but its caps are a dot.
        }
        if (subpath.closed) {
            converted.closeSubpath();
        }
    }
    return converted;
}

} // namespace hitscope
