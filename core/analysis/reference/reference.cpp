#include "core/analysis/reference/reference.h"

#include "core/analysis/reference/part_pairs.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

bool reachesEveryPart(const Rect& near, const Figure& figure)
{
    return std::ranges::all_of(figure.parts, [&](const Part& part) {
        const auto box = boundsOf(part.content);
        return (!box || intersection(near, part.toStage.mapBox(*box))) &&
               std::ranges::all_of(part.clips, [&](const auto& clip) { return reachesEveryPart(near, *clip); });
    });
}

std::string absenceOf(const std::string& letter, const SolidArt& art)
{
    return letter + (art.figure.box() ? " shows no art of alpha " + std::to_string(lowestOf(art.texels)) + " or more"
                                      : " shows nothing");
}

/// An object's region, built only as far out from the other object's box as it has been asked for.
class GrowingRegion {
public:
    GrowingRegion(const SolidArt& art, const Rect& otherBox) : m_art(art), m_otherBox(otherBox) {}

    const Region& within(double reach)
    {
        if (!m_whole) {
            m_whole = reachesEveryPart(m_otherBox.grown(reach), m_art.figure);
            m_region = regionOf(m_art, m_otherBox.grown(reach));
        }
        return m_region;
    }
    [[nodiscard]] bool isWhole() const { return m_whole; }
    [[nodiscard]] const SolidArt& art() const { return m_art; }

private:
    const SolidArt& m_art;
    Rect m_otherBox;
    Region m_region;
    bool m_whole = false;
};

/// The contact of two regions that have `common` in common, if that is enough for a hit.
std::optional<Contact> hitOn(const Region& common, std::int64_t corners = 0)
{
    if (common.area() <= leastHitArea) {
        return std::nullopt;
    }
    return Contact{.hit = true, .area = common.area(), .overlap = common.polygons(), .corners = corners};
}

/// Whether so many parts lie near a box that merging them is slow.
bool hasManyPartsNear(const SolidArt& art, const Rect& near)
{
    return std::ssize(art.figure.parts) > manyParts && std::ranges::count_if(art.figure.parts, [&](const Part& part) {
                                                           const auto box = boundsOf(part.content);
                                                           return box && intersection(near, part.toStage.mapBox(*box));
                                                       }) > manyParts;
}

/// The contact, with no parts merged but those that may meet. Nothing if PartPairs cannot tell it.
std::optional<Contact> contactByParts(const SolidArt& a, const SolidArt& b, Gap gap)
{
    const PartPairs pairs(a, b);
    const auto [ofA, ofB] = pairs.partsThatMayMeet();
    if (!ofA.figure.parts.empty() && !ofB.figure.parts.empty()) {
        const Region nearA = regionOf(ofA, ofB.figure.box());
        const Region nearB = regionOf(ofB, ofA.figure.box());
        const std::int64_t corners = gap == Gap::Skipped ? 0 : nearA.cornerCount() + nearB.cornerCount();
        const Region common = nearA.intersected(nearB);
        if (auto hit = hitOn(common, corners)) {
            return hit;
        }
        if (gap == Gap::Measured && common.area() > 0) {
            return Contact{.nearest = common.nearestTo(common), .corners = corners};
        }
    }
    if (gap == Gap::Skipped) {
        return Contact{};
    }
    const auto nearest = pairs.nearest();
    return nearest ? std::optional(Contact{.nearest = nearest->line, .corners = nearest->corners}) : std::nullopt;
}

/// Takes in more of the two until the nearest art lies within what was taken, or `shortcut` knows the contact.
Contact measuredContact(GrowingRegion& a, GrowingRegion& b,
                        const std::function<std::optional<Contact>(double reach)>& shortcut)
{
    constexpr double firstReach = 16;
    Contact contact;
    for (double reach = firstReach;;) {
        if (auto found = shortcut(reach)) {
            return std::move(*found);
        }
        const Region& nearA = a.within(reach);
        const Region& nearB = b.within(reach);
        contact.corners = nearA.cornerCount() + nearB.cornerCount();
        const bool lacksA = nearA.isEmpty() && (a.isWhole() || std::isinf(reach));
        if (lacksA || (nearB.isEmpty() && (b.isWhole() || std::isinf(reach)))) {
            contact.absence = lacksA ? absenceOf("A", a.art()) : absenceOf("B", b.art());
            return contact;
        }
        if (nearA.isEmpty() || nearB.isEmpty()) {
            reach *= 4;
            continue;
        }
        const Region common = reach == firstReach ? nearA.intersected(nearB) : Region();
        if (auto hit = hitOn(common, contact.corners)) {
            return std::move(*hit);
        }
        contact.nearest = common.area() > 0 ? common.nearestTo(common) : nearA.nearestTo(nearB);
        if (*contact.gap() <= reach || (a.isWhole() && b.isWhole())) {
            return contact;
        }
        reach = *contact.gap() + 1;
    }
}

} // namespace

std::optional<double> Contact::gap() const
{
    if (!nearest) {
        return hit ? std::optional(0.0) : std::nullopt;
    }
    const double distance = length(nearest->to - nearest->from);
    return distance < 1e-9 ? 0 : distance;
}

double Contact::margin(double enough) const
{
    return hit ? Region(overlap).thickness(enough) : gap().value_or(std::numeric_limits<double>::infinity());
}

Contact contactOf(const SolidArt& a, const SolidArt& b, Gap gap)
{
    const auto boxA = a.figure.box();
    const auto boxB = b.figure.box();
    if (!boxA || !boxB) {
        return {.absence = boxA ? absenceOf("B", b) : absenceOf("A", a)};
    }
    // It is tried once, as soon as the search takes in many parts.
    auto byParts = [&, wasTried = false](double reach) mutable {
        const bool isDue =
            !wasTried && (hasManyPartsNear(a, boxB->grown(reach)) || hasManyPartsNear(b, boxA->grown(reach)));
        wasTried = wasTried || isDue;
        return isDue ? contactByParts(a, b, gap) : std::nullopt;
    };
    GrowingRegion growingA(a, *boxB);
    GrowingRegion growingB(b, *boxA);
    if (gap == Gap::Measured) {
        return measuredContact(growingA, growingB, byParts);
    }
    if (auto found = byParts(1)) {
        return std::move(*found);
    }
    return hitOn(growingA.within(1).intersected(growingB.within(1))).value_or(Contact{});
}

std::string describe(const Contact& contact)
{
    if (contact.hit) {
        return "the art overlaps by " + formatMeasure(contact.area) + " px²";
    }
    if (!contact.gap()) {
        return contact.absence;
    }
    return *contact.gap() > 0 ? "the art is " + formatMeasure(*contact.gap()) + " px apart" : "the art only touches";
}

std::string formatMeasure(double value)
{
    if (value >= 100) {
        return formatCount(std::llround(std::min(value, 1e18)), "");
    }
    return formatNumber(value, value > 0 ? std::clamp(1 - toPixel(std::floor(std::log10(value))), 2, 10) : 0);
}

} // namespace hitscope
