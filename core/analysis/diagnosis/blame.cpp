#include "core/analysis/diagnosis/blame.h"

#include "core/analysis/diagnosis/tested.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"

#include <limits>

namespace hitscope {
namespace {

/// The line from `inner`'s outline to the corner of `outer` that is furthest from it.
Edge furthestReach(const Polygons& outer, const Polygons& inner)
{
    // Traced bitmaps have thousands of corners, a pixel apart, so a share of them gives the same answer.
    constexpr std::size_t mostCorners = 200;
    std::vector<Point> corners;
    forEachEdge(allRingsOf(outer), true, [&](Point from, Point /*to*/) { corners.push_back(from); });
    const Polylines rings = allRingsOf(inner);
    Edge furthest{};
    for (std::size_t i = 0; i < corners.size(); i += corners.size() / mostCorners + 1) {
        Point nearest{};
        double least = std::numeric_limits<double>::max();
        forEachEdge(rings, true, [&](Point from, Point to) {
            const Point on = nearestOnSegment(corners[i], from, to);
            if (const double squared = dot(on - corners[i], on - corners[i]); squared < least) {
                least = squared;
                nearest = on;
            }
        });
        if (std::sqrt(least) > length(furthest.to - furthest.from)) {
            furthest = {nearest, corners[i]};
        }
    }
    return furthest;
}

std::string sideToward(Point direction)
{
    constexpr std::array names{"right", "lower right", "bottom", "lower left",
                               "left",  "upper left",  "top",    "upper right"};
    return names.at(static_cast<std::size_t>(std::lround(degreesOf(direction) / 45 + 8)) % names.size());
}

/// `inner` near a box, but all of it unless it is a level, whose far parts would cost much and change nothing.
Region regionAround(const SolidArt& inner, const Rect& box)
{
    constexpr std::size_t partsOfALevel = 64;
    std::optional<Rect> near = inner.figure.parts.size() > partsOfALevel ? std::optional(box.grown(32)) : std::nullopt;
    const auto all = inner.figure.box();
    while (near && intersection(near, all) != all && inner.figure.partsNear(*near).parts.empty()) {
        near = near->grown(near->width());
    }
    return regionOf(inner, near);
}

std::string blameText(const Case& wrong, const Blame& blame)
{
    const std::string name = pathOf(wrong.scene, blame.object) + (blame.object == wrong.pair.a ? " (A)" : " (B)");
    const auto standIn = wrong.ruleFor(blame.object).standIn;
    const std::string shape = standIn && standIn->causes.has(Cause::EmptyBox) ? "box" : "tested shape";
    if (!blame.distance) {
        return wrong.reference.hit ? "None of the art of " + name + " is tested."
                                   : name + " is tested, although none of it is visible.";
    }
    const std::string amount = formatNumber(*blame.distance, *blame.distance < 1 ? 2 : 1) + " px past its ";
    return (wrong.reference.hit ? "The art of " + name + " sticks out " + amount + shape
                                : "The " + shape + " of " + name + " sticks out " + amount + "art") +
           ", toward the " + blame.side + ".";
}

/// `contact` is the overlap that should not be, or that is not found.
std::vector<Blame> blameFor(const Case& wrong, const Contact& contact)
{
    const Region overlap(contact.overlap);
    std::vector<Blame> wholly;
    std::vector<Blame> partly;
    for (const NodeId object : {wrong.pair.a, wrong.pair.b}) {
        const Region inner = regionAround(wrong.reference.hit ? testedArt(wrong.scene, object, wrong.ruleFor(object))
                                                              : SolidArt::visible(wrong.scene, object),
                                          contact.rect().value_or(Rect{}));
        const Region outside = overlap.without(inner);
        if (outside.area() <= leastHitArea / 2) {
            continue;
        }
        Blame blame{object};
        if (!inner.isEmpty()) {
            const Edge reach = furthestReach(outside.polygons(), inner.polygons());
            // Every corner of a hole lies on the outline around it.
            const bool isHole = length(reach.to - reach.from) < regionTolerance;
            blame.distance =
                isHole ? outside.thickness(std::numeric_limits<double>::infinity()) / 2 : length(reach.to - reach.from);
            blame.side = isHole ? "middle" : sideToward(reach.to - reach.from);
        }
        blame.text = blameText(wrong, blame);
        (outside.area() >= contact.area - leastHitArea ? wholly : partly).push_back(std::move(blame));
    }
    // If one shape accounts for all of the overlap, the other's faults decide nothing.
    return wholly.empty() ? partly : wholly;
}

/// The part of an overlap that lies within `reach` of its first corner.
Contact sampleOf(const Contact& contact, double reach)
{
    const Point corner = contact.overlap.front().front().points.front();
    const auto window = Rect::spanning(corner, corner).grown(reach).corners();
    const Region part = Region(contact.overlap).intersected(Region(Polygons{{{{window.begin(), window.end()}, true}}}));
    return {.hit = true, .area = part.area(), .overlap = part.polygons()};
}

} // namespace

std::vector<Blame> assignBlame(const Case& wrong, const Contact& tested)
{
    if (tested.hit == wrong.reference.hit) {
        return {};
    }
    // A false positive's overlap lies outside some art, and a false negative's outside some tested shape.
    const Contact& contact = wrong.reference.hit ? wrong.reference : tested;
    try {
        return blameFor(wrong, contact);
    } catch (const RegionFailure&) {
        // Under a wide overlap there can be too much art to merge. Any part of the overlap still shows a fault.
        constexpr double reachOfASample = 64;
        if (wrong.stop.stop_requested() || contact.overlap.empty()) {
            throw;
        }
        return blameFor(wrong, sampleOf(contact, reachOfASample));
    }
}

std::vector<std::string> describe(const std::vector<Blame>& blames)
{
    std::vector<std::string> texts(blames.size());
    std::ranges::transform(blames, texts.begin(), &Blame::text);
    if (texts.empty()) {
        texts.emplace_back("Neither shape is at fault: the error lies in how the test compares them.");
    }
    return texts;
}

} // namespace hitscope
